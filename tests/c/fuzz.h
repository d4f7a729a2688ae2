/* What the fuzz targets share. Each case has its own random stream, and buffers of just the size that the header asks
 * for, so that the address sanitizer sees any step past one. */
#include <stdint.h>
#include <string.h>

#include "noripan.h"

uint64_t draw(void);
/* From `low` to `high`, both included. */
int32_t between(int32_t low, int32_t high);
int one_in(int32_t cases);
/* Mostly from `low` to `high`, and now and then a value that is either out of all range or just under `low`. */
int32_t number(int32_t low, int32_t high);
/* Mostly from 0 to 1, and now and then negative, huge or NaN. */
double share(void);
/* The product of three arguments, or 0 when one is so wrong that the call must touch no buffer. */
int64_t cells(int64_t count, int32_t height, int32_t width);

/* Memory that lasts until the case ends, aligned no better than `alignment`, and full of bytes under `bound`. */
void *buffer(int64_t size, int alignment, int bound);
#define OUTPUT(type, count) ((type *)buffer((count) * sizeof(type), _Alignof(type), 256))
#define ZEROS(type, count) ((type *)buffer((count) * sizeof(type), _Alignof(type), 1))
#define INPUT(count, bound) ((uint8_t *)buffer(count, 1, bound))
#define OR_NULL(pointer) (one_in(40) ? NULL : (pointer))
void damage(void *bytes, int64_t size);

/* A context with a budget, whose allocator may fail at any point, and which is now and then canceled. */
noripan_context *context(void);

/* Passes a status on, and counts it. Fails on one that has no message, or if memory from the context is still held. */
int64_t called(const char *name, int64_t status);
#define CALL(function, ...) called(#function, noripan_##function(__VA_ARGS__))
/* The same for a function that words its failures: it gets its `error`, and must leave a sentence just when it fails. */
noripan_error *fresh_error(void);
int64_t explained(const char *name, int64_t status);
#define TRY(function, ...) explained(#function, noripan_##function(__VA_ARGS__, fresh_error()))
/* Fills a struct of options by `noripan_<name>_defaults`: now and then as an older or a newer header would. */
int32_t options_size(int32_t size);
#define DEFAULTS(name, options)                                  \
  (noripan_##name##_defaults(options, sizeof *(options)),        \
   CALL(name##_defaults, OR_NULL(options), options_size(sizeof *(options))))
/* Gives stored bytes a right checksum again, so that damage reaches the checks of their content. */
void reseal(void *bytes, int64_t size);
void require(int holds, const char *claim);

typedef struct {
  const char *name;
  void (*run)(void);
} Target;
#define TARGET(name) {#name, fuzz_##name}

/* Each game's file lists its targets, and ends the list with nulls. */
extern const Target GRID_TARGETS[], MAPS_TARGETS[], FLOOD_TARGETS[], MATCH3_TARGETS[], CROSSWORD_TARGETS[],
    YUT_TARGETS[], PACK_TARGETS[], MAPS_LEVEL_TARGETS[];
