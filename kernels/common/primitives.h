/* What Cython cannot spell. An AVX2 form gives the same result as the 128-bit form beside it.
 * None uses PDEP or PEXT, which AMD CPUs before Zen 3 run in microcode. */
#ifndef NORIPAN_PRIMITIVES_H
#define NORIPAN_PRIMITIVES_H

#include <stdint.h>
#include <string.h>

#include "common/vectors.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Noripan's bit grids need a little-endian CPU"
#endif

#define rarely(condition) __builtin_expect(!!(condition), 0)
#define prefetch(address) __builtin_prefetch(address)
#define load_shared(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define store_shared(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)

static inline int lowest_bit(uint64_t word) { return __builtin_ctzll(word); }
static inline int highest_bit(uint64_t word) { return 63 - __builtin_clzll(word); }

static inline int count_bits(uint64_t word) {
#if defined(NORIPAN_AVX2) || defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__)
  return __builtin_popcountll(word);
#else
  word -= (word >> 1) & 0x5555555555555555ULL;
  word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL);
  return (int)((((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fULL) * BYTE_LOWS) >> 56);
#endif
}

/* The place of set bit number n, from 0. The word has more than n bits set. */
static inline int nth_bit(uint64_t word, int n) {
  for (; rarely(n > 3); n--) word &= word - 1;
  uint64_t rest = word;
  for (int i = 0; i < 3; i++) {
    rest &= rest - 1;
    __asm__ volatile("" : "+r"(rest), "+r"(n)); /* keeps the choice from becoming a branch, which n would mispredict */
    word = n > i ? rest : word;
  }
  return lowest_bit(word);
}

static inline uint64_t load_word(const void *bytes) {
  uint64_t word;
  memcpy(&word, bytes, 8);
  return word;
}

/* Bit i says whether byte i of 64 is nonzero. */
static inline uint64_t nonzero_bytes(const uint8_t *bytes) {
#ifdef NORIPAN_AVX2
  __m256i zero = _mm256_setzero_si256();
  uint32_t low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)bytes), zero));
  uint32_t high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)bytes + 1), zero));
  return ~(low | (uint64_t)high << 32);
#else
  const i8x16 *parts = (const i8x16 *)bytes;
  return ~bits_of_64(parts[0] == 0, parts[1] == 0, parts[2] == 0, parts[3] == 0);
#endif
}

/* Byte i of 64 becomes bit i of the word. */
static inline void bytes_of_bits(uint8_t *bytes, uint64_t word) {
#ifdef NORIPAN_AVX2
  __m256i source = _mm256_setr_epi64x(0, BYTE_LOWS, 2 * BYTE_LOWS, 3 * BYTE_LOWS), all = _mm256_set1_epi64x(word);
  for (int i = 0; i < 64; i += 32) {
    __m256i spread = _mm256_shuffle_epi8(all, _mm256_add_epi8(source, _mm256_set1_epi8(i / 8)));
    spread = _mm256_min_epu8(_mm256_and_si256(spread, _mm256_set1_epi64x(OWN_BITS)), _mm256_set1_epi8(1));
    _mm256_storeu_si256((__m256i *)(bytes + i), spread);
  }
#else
  u8x16 *parts = (u8x16 *)bytes, own = own_bits();
  u8x16 once = (u8x16)(u64x2){word, 0}; /* doubled in steps, as SSE2 has no byte shuffle */
  u16x8 twice = (u16x8)shuffled(once, once, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7);
  u32x4 low = (u32x4)shuffled(twice, twice, 0, 0, 1, 1, 2, 2, 3, 3);
  u32x4 high = (u32x4)shuffled(twice, twice, 4, 4, 5, 5, 6, 6, 7, 7);
  parts[0] = excess_over((u8x16)shuffled(low, low, 0, 0, 1, 1) & own, own - 1);
  parts[1] = excess_over((u8x16)shuffled(low, low, 2, 2, 3, 3) & own, own - 1);
  parts[2] = excess_over((u8x16)shuffled(high, high, 0, 0, 1, 1) & own, own - 1);
  parts[3] = excess_over((u8x16)shuffled(high, high, 2, 2, 3, 3) & own, own - 1);
#endif
}

/* Bit i says whether byte i of 16 equals `value`. */
static inline uint32_t bytes_equal(const int8_t *bytes, int8_t value) {
  return bits_of_16(*(const i8x16 *)bytes == value);
}

/* For 16 lanes: shift each left, and set its low bit where the lane's byte equals `value`. */
static inline void shift_in_equal(uint16_t *lanes, const int8_t *bytes, int8_t value) {
#ifdef NORIPAN_AVX2
  __m256i equal = _mm256_cvtepi8_epi16(_mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)bytes), _mm_set1_epi8(value)));
  __m256i old = _mm256_loadu_si256((const __m256i *)lanes);
  _mm256_storeu_si256((__m256i *)lanes, _mm256_sub_epi16(_mm256_add_epi16(old, old), equal));
#else
  i8x16 equal = *(const i8x16 *)bytes == value;
  u16x8 *halves = (u16x8 *)lanes;
  halves[0] += halves[0] - (u16x8)shuffled(equal, equal, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7);
  halves[1] += halves[1] - (u16x8)shuffled(equal, equal, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15);
#endif
}

/* Bit i says whether value i of 3 is zero. A fourth value must be readable. */
static inline uint32_t zeros_of_three(const uint32_t *values) { return bits_of_4(*(const i32x4 *)values == 0) & 7; }

/* Tables, whose entries are a macro of their index. */
#define FOUR_FROM(entry, n) entry((n)), entry((n + 1)), entry((n + 2)), entry((n + 3))
#define SIXTEEN_FROM(entry, n) \
  FOUR_FROM(entry, n), FOUR_FROM(entry, n + 4), FOUR_FROM(entry, n + 8), FOUR_FROM(entry, n + 12)
#define SIXTY_FOUR_FROM(entry, n) \
  SIXTEEN_FROM(entry, n), SIXTEEN_FROM(entry, n + 16), SIXTEEN_FROM(entry, n + 32), SIXTEEN_FROM(entry, n + 48)

/* Byte i counts the bits up to and including bit i. */
#define COUNTS_THROUGH(bits) ((((bits * BYTE_LOWS & OWN_BITS) + ~BYTE_HIGHS) >> 7 & BYTE_LOWS) * BYTE_LOWS)
#define LANES_OF(bits) {-((bits) & 1), -((bits) >> 1 & 1), -((bits) >> 2 & 1), -((bits) >> 3 & 1)}
#define LATER_RUNS(bits) ((((bits) | ((bits) - 1)) + 1) & (bits))
#define TWO_RUNS(bits) {LANES_OF((bits) ^ LATER_RUNS(bits)), LANES_OF(LATER_RUNS(bits))}

/* Four cells hold at most two runs, which get the two values. */
static inline i32x4 paint_four(const int32_t *values, unsigned present) {
  static const i32x4 runs[16][2] __attribute__((aligned(32))) = {SIXTEEN_FROM(TWO_RUNS, 0)};
  return (runs[present][0] & values[0]) | (runs[present][1] & values[1]);
}

/* For 8 cells: out[i] is 0 where bit i of `present` is clear, and otherwise values[k], where k counts the bits of
 * `starts` up to and including i. `starts` has the first cell of each run of `present`, but for a run that began
 * before cell 0. 8 values must be readable. */
static inline void paint_runs(int32_t *out, const int32_t *values, uint8_t starts, uint8_t present) {
#ifdef NORIPAN_AVX2
  static const uint64_t counts[256] = {
    SIXTY_FOUR_FROM(COUNTS_THROUGH, 0), SIXTY_FOUR_FROM(COUNTS_THROUGH, 64), SIXTY_FOUR_FROM(COUNTS_THROUGH, 128),
    SIXTY_FOUR_FROM(COUNTS_THROUGH, 192)};
  __m256i lanes = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
  __m256i index = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(counts + starts)));
  __m256i keep = _mm256_cmpeq_epi32(_mm256_and_si256(_mm256_set1_epi32(present), lanes), lanes);
  __m256i picked = _mm256_permutevar8x32_epi32(_mm256_loadu_si256((const __m256i *)values), index);
  _mm256_storeu_si256((__m256i *)out, _mm256_and_si256(picked, keep));
#else
  unsigned fresh = ~present | starts, begun = !!(starts & 3) + !!(starts & 12);
  ((i32x4 *)out)[0] = paint_four(values + (fresh & 1), present & 15);
  ((i32x4 *)out)[1] = paint_four(values + begun + (fresh >> 4 & 1), present >> 4);
#endif
}

#endif
