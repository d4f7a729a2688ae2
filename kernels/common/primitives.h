/* What Cython cannot spell. Every vector form has a portable twin that gives the same result. */
#ifndef NORIPAN_PRIMITIVES_H
#define NORIPAN_PRIMITIVES_H

#include <stdint.h>
#include <string.h>

#include "common/vectors.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Noripan's bit grids need a little-endian CPU"
#endif

#define BYTE_LOWS 0x0101010101010101ULL
#define BYTE_HIGHS 0x8080808080808080ULL
#define OWN_BITS 0x8040201008040201ULL /* bit i of byte i */
#define rarely(condition) __builtin_expect(!!(condition), 0)
#define prefetch(address) __builtin_prefetch(address)
#define load_shared(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define store_shared(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)

static inline int lowest_bit(uint64_t word) { return __builtin_ctzll(word); }
static inline int highest_bit(uint64_t word) { return 63 - __builtin_clzll(word); }

static inline int count_bits(uint64_t word) {
#if defined(__x86_64__) && !defined(NORIPAN_AVX2) && !defined(__POPCNT__)
  word -= (word >> 1) & 0x5555555555555555ULL;
  word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL);
  return (int)((((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fULL) * BYTE_LOWS) >> 56);
#else
  return __builtin_popcountll(word);
#endif
}

/* The place of set bit number n, from 0. The word has more than n bits set. */
static inline int nth_bit(uint64_t word, int n) {
#ifdef NORIPAN_AVX2
  return lowest_bit(_pdep_u64((uint64_t)1 << n, word));
#else
  for (int i = 0; i < 3; i++) word &= word - (i < n); /* no branch, which a random n would mispredict */
  for (; n > 3; n--) word &= word - 1;
  return lowest_bit(word);
#endif
}

static inline uint64_t load_word(const void *bytes) {
  uint64_t word;
  memcpy(&word, bytes, 8);
  return word;
}

/* Bit i says whether byte i of the word is nonzero. */
static inline uint64_t nonzero_in_word(uint64_t word) {
  return (((((word & ~BYTE_HIGHS) + ~BYTE_HIGHS) | word) >> 7 & BYTE_LOWS) * 0x0102040810204080ULL) >> 56;
}

/* Bit i says whether byte i of 64 is nonzero. */
static inline uint64_t nonzero_bytes(const uint8_t *bytes) {
#ifdef NORIPAN_AVX2
  __m256i zero = _mm256_setzero_si256();
  uint32_t low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)bytes), zero));
  uint32_t high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)bytes + 1), zero));
  return ~(low | (uint64_t)high << 32);
#else
  uint64_t bits = 0;
  for (int i = 0; i < 64; i += 8) bits |= nonzero_in_word(load_word(bytes + i)) << i;
  return bits;
#endif
}

/* Bit i is byte i of 64 flags, each 0 or 255. */
static inline uint64_t bits_of_flags(const uint8_t *flags) {
  uint64_t bits = 0;
#ifdef NORIPAN_AVX2
  for (int i = 0; i < 64; i += 32)
    bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_loadu_si256((const __m256i *)(flags + i))) << i;
#elif defined(__SSE2__)
  for (int i = 0; i < 64; i += 16)
    bits |= (uint64_t)_mm_movemask_epi8(_mm_loadu_si128((const __m128i *)(flags + i))) << i;
#else
  for (int i = 0; i < 64; i += 8) bits |= ((load_word(flags + i) & OWN_BITS) * BYTE_LOWS >> 56) << i;
#endif
  return bits;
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
  for (int i = 0; i < 64; i += 8) {
    uint64_t spread = __builtin_bswap64((word >> i & 255) * OWN_BITS >> 7 & BYTE_LOWS); /* copies 9 bits apart */
    memcpy(bytes + i, &spread, 8);
  }
#endif
}

/* Bit i says whether byte i of 16 equals `value`. */
static inline uint32_t bytes_equal(const int8_t *bytes, int8_t value) {
#ifdef NORIPAN_AVX2
  return _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)bytes), _mm_set1_epi8(value)));
#else
  uint64_t values = (uint8_t)value * BYTE_LOWS;
  return (nonzero_in_word(load_word(bytes) ^ values) | nonzero_in_word(load_word(bytes + 8) ^ values) << 8) ^ 0xFFFF;
#endif
}

/* For 16 lanes: shift each left, and set its low bit where the lane's byte equals `value`. */
static inline void shift_in_equal(uint16_t *lanes, const int8_t *bytes, int8_t value) {
#ifdef NORIPAN_AVX2
  __m256i equal = _mm256_cvtepi8_epi16(_mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)bytes), _mm_set1_epi8(value)));
  __m256i old = _mm256_loadu_si256((const __m256i *)lanes);
  _mm256_storeu_si256((__m256i *)lanes, _mm256_sub_epi16(_mm256_add_epi16(old, old), equal));
#else
  for (int i = 0; i < 16; i++) lanes[i] = (uint16_t)(lanes[i] << 1 | (bytes[i] == value));
#endif
}

/* Bit i says whether value i of 3 is zero. A fourth value must be readable. */
static inline uint32_t zeros_of_three(const uint32_t *values) {
#ifdef NORIPAN_AVX2
  __m128i zeros = _mm_cmpeq_epi32(_mm_loadu_si128((const __m128i *)values), _mm_setzero_si128());
  return _mm_movemask_ps(_mm_castsi128_ps(zeros)) & 7;
#else
  return (values[0] == 0) | (values[1] == 0) << 1 | (values[2] == 0) << 2;
#endif
}

/* For 8 cells: out[i] is 0 where bit i of `present` is clear, and otherwise values[k], where k counts the bits of
 * `steps` up to and including i. k stays under 8, and 8 values must be readable. */
static inline void spread_values(int32_t *out, const int32_t *values, uint8_t steps, uint8_t present) {
#ifdef NORIPAN_AVX2
  __m256i lanes = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
  __m256i index = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(_pdep_u64(steps, BYTE_LOWS) * BYTE_LOWS));
  __m256i keep = _mm256_cmpeq_epi32(_mm256_and_si256(_mm256_set1_epi32(present), lanes), lanes);
  __m256i picked = _mm256_permutevar8x32_epi32(_mm256_loadu_si256((const __m256i *)values), index);
  _mm256_storeu_si256((__m256i *)out, _mm256_and_si256(picked, keep));
#else
  for (int i = 0; i < 8; i++) {
    values += (steps >> i) & 1;
    out[i] = *values & -(int32_t)((present >> i) & 1);
  }
#endif
}

#endif
