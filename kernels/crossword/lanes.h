/* The classes of the letters that a set of words has at each position. */
#ifndef NORIPAN_CROSSWORD_LANES_H
#define NORIPAN_CROSSWORD_LANES_H

#include "common/floats.h"
#include "common/primitives.h"

/* For each word named by a bit of `members`, and each of 8 positions, set bit `letter % 32` of classes[position].
 * Words are `length` letters apart, and 8 letters of each must be readable. */
static inline void add_classes(uint32_t *classes, const uint16_t *words, int length, uint64_t members) {
#ifdef NORIPAN_AVX2
  __m256i found = _mm256_loadu_si256((const __m256i *)classes);
  for (; members; members &= members - 1) {
    __m256i letters = _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(words + lowest_bit(members) * length)));
    letters = _mm256_and_si256(letters, _mm256_set1_epi32(31));
    found = _mm256_or_si256(found, _mm256_sllv_epi32(_mm256_set1_epi32(1), letters));
  }
  _mm256_storeu_si256((__m256i *)classes, found);
#else
  u32x4 *found = (u32x4 *)classes, low = found[0], high = found[1];
  for (; members; members &= members - 1) {
    u16x8 zero = {0}, letters = *(const u16x8 *)(words + lowest_bit(members) * length) & 31;
    low |= powers_of_two((u32x4)shuffled(letters, zero, 0, 8, 1, 9, 2, 10, 3, 11));
    high |= powers_of_two((u32x4)shuffled(letters, zero, 4, 12, 5, 13, 6, 14, 7, 15));
  }
  found[0] = low, found[1] = high;
#endif
}

#endif
