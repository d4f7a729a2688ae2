/* What the map kernels need beyond common/primitives.h. Every vector form has a portable twin. */
#ifndef NORIPAN_MAPS_PRIMITIVES_H
#define NORIPAN_MAPS_PRIMITIVES_H

#include "common/primitives.h"

/* Byte i of 64 becomes bit i of the word. */
static inline void bytes_of_bits(uint8_t *bytes, uint64_t word) {
#ifdef __AVX2__
  __m256i source = _mm256_setr_epi64x(0, BYTE_LOWS, 2 * BYTE_LOWS, 3 * BYTE_LOWS);
  __m256i own_bit = _mm256_set1_epi64x(0x8040201008040201ULL);
  for (int i = 0; i < 64; i += 32) {
    __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32((uint32_t)(word >> i)), source);
    _mm256_storeu_si256((__m256i *)(bytes + i), _mm256_min_epu8(_mm256_and_si256(spread, own_bit), _mm256_set1_epi8(1)));
  }
#else
  for (int i = 0; i < 64; i += 8) {
    uint64_t spread = ((((word >> i & 255) * BYTE_LOWS & 0x8040201008040201ULL) + ~BYTE_HIGHS) >> 7) & BYTE_LOWS;
    memcpy(bytes + i, &spread, 8);
  }
#endif
}

#endif
