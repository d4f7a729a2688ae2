/* All that the kernels use of the C library. It stands in for the headers of Microsoft, Apple and Android. */
#include <stddef.h>

void *malloc(size_t), *memchr(const void *, int, size_t), *memset(void *, int, size_t);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t), free(void *);
int memcmp(const void *, const void *, size_t), strcmp(const char *, const char *), abs(int);
int snprintf(char *, size_t, const char *, ...);
char *strcat(char *, const char *), *strcpy(char *, const char *), *strchr(const char *, int), *getenv(const char *);
size_t strlen(const char *);
double fabs(double), strtod(const char *, char **);
long long llabs(long long);
void *_aligned_malloc(size_t, size_t), _aligned_free(void *); /* for Clang's own immintrin.h */
