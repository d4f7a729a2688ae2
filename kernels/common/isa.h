/* Which build of the kernels this CPU runs. The answer is found once and never changes. */
#ifdef __x86_64__
#include <cpuid.h>

/* __builtin_cpu_supports would need a runtime library that clang-cl does not link. */
static int cpu_has_avx2_level(void) {
  const unsigned basic = bit_POPCNT | bit_OSXSAVE | bit_AVX, later = bit_AVX2 | bit_BMI | bit_BMI2, wide_registers = 6;
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic) return 0;
  __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0)); /* the registers that the system saves for a thread */
  if ((a & wide_registers) != wide_registers) return 0;
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & later) != later) return 0;
  return __get_cpuid(0x80000001, &a, &b, &c, &d) && (c & bit_LZCNT);
}

static inline int uses_avx2(void) {
  static int known = -1;
  int answer = __atomic_load_n(&known, __ATOMIC_RELAXED);
  if (__builtin_expect(answer < 0, 0)) {
    const char *wanted = getenv("NORIPAN_ISA");
    answer = !(wanted && strcmp(wanted, "baseline") == 0) && cpu_has_avx2_level();
    __atomic_store_n(&known, answer, __ATOMIC_RELAXED);
  }
  return answer;
}

#define FOR_THIS_CPU(function, ...) (uses_avx2() ? function##_avx2 __VA_ARGS__ : function##_baseline __VA_ARGS__)
#else
#define FOR_THIS_CPU(function, ...) function##_baseline __VA_ARGS__
#endif
