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
  u32x4 even = {0}, odd = {0}, *found = (u32x4 *)classes;
  for (; members; members &= members - 1) {
    u32x4 pairs = (u32x4)(*(const u16x8 *)(words + lowest_bit(members) * length));
    even |= powers_of_two(pairs & 31);
    odd |= powers_of_two(pairs >> 16 & 31);
  }
  found[0] |= shuffled(even, odd, 0, 4, 1, 5);
  found[1] |= shuffled(even, odd, 2, 6, 3, 7);
#endif
}

#endif
