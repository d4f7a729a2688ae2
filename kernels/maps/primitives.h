/* What the map kernels need beyond common/primitives.h. */
#ifndef NORIPAN_MAPS_PRIMITIVES_H
#define NORIPAN_MAPS_PRIMITIVES_H

#include "common/primitives.h"

/* Bit 3 * row + col says whether that value of a 3x3 block is zero. The value before the middle row must be readable,
 * and the one after each of the others. */
static inline uint64_t zeros_of_nine(const uint16_t *center, int64_t stride) {
  u64x2 upper = {load_word(center - stride - 1), load_word(center - 2)}, lower = {load_word(center + stride - 1), 0};
  i8x16 rows = narrowed((i16x8)upper, (i16x8)lower); /* a b c .   . d e f   g h i . */
#ifdef NORIPAN_AVX2
  __m128i order = _mm_setr_epi8(0, 1, 2, 5, 6, 7, 8, 9, 10, -1, -1, -1, -1, -1, -1, -1);
  return bits_of_16((i8x16)_mm_shuffle_epi8((__m128i)(rows == 0), order));
#else
  uint64_t zeros = bits_of_16(rows == 0);
  return ((zeros & 0x7E7) + 3 * (zeros & 7)) >> 2; /* the addition closes the gap */
#endif
}

#endif
