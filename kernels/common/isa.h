/* Which build of the kernels this CPU runs. The answer is found once and never changes. */
#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <cpuid.h>

static inline int cpu_has_avx2_level(void) {
  unsigned a, b, c, d;
  int lzcnt = __get_cpuid(0x80000001, &a, &b, &c, &d) && (c & bit_LZCNT);
  __builtin_cpu_init();
  return lzcnt && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("popcnt");
}
#else
static inline int cpu_has_avx2_level(void) { return 0; }
#endif

/* 0 is baseline and 1 is AVX2 with BMI2. */
static inline int noripan_isa(void) {
  static int known = -1;
  int level = __atomic_load_n(&known, __ATOMIC_RELAXED);
  if (__builtin_expect(level < 0, 0)) {
    const char *wanted = getenv("NORIPAN_ISA");
    level = !(wanted && strcmp(wanted, "baseline") == 0) && cpu_has_avx2_level();
    __atomic_store_n(&known, level, __ATOMIC_RELAXED);
  }
  return level;
}
