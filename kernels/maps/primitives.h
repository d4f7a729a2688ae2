/* What the map kernels need beyond common/primitives.h. Every vector form has a portable twin. */
#ifndef NORIPAN_MAPS_PRIMITIVES_H
#define NORIPAN_MAPS_PRIMITIVES_H

#include "common/primitives.h"

/* Bit 3 * row + col says whether that value of a 3x3 block is zero. A fourth column must be readable. */
static inline uint64_t zeros_of_nine(const uint16_t *center, int64_t stride) {
#ifdef NORIPAN_AVX2
  __m128i zero = _mm_setzero_si128();
  __m128 top = _mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(center - stride - 1)));
  __m128i upper = _mm_castps_si128(_mm_loadh_pi(top, (const __m64 *)(center - 1)));
  __m128i bytes = _mm_packs_epi16(upper, _mm_loadl_epi64((const __m128i *)(center + stride - 1)));
  return _pext_u32(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, zero)), 0x777);
#else
  const uint64_t lows = 0x7FFF7FFF7FFFULL, highs = 0x800080008000ULL;
  uint64_t zeros = 0;
  for (int row = 0; row < 3; row++) {
    uint64_t word = load_word(center + (row - 1) * stride - 1);
    zeros |= (~(((word & lows) + lows) | word) & highs) >> (15 - 3 * row);
  }
  return (zeros | zeros >> 15 | zeros >> 30) & 511;
#endif
}

#endif
