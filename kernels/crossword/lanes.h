/* The classes of the letters that a set of words has at each position. The portable form gives the same result. */
#ifndef NORIPAN_CROSSWORD_LANES_H
#define NORIPAN_CROSSWORD_LANES_H

#include "common/primitives.h"

/* For each word named by a bit of `members`, and each of the first `lanes` positions (at most 8), set bit
 * `letter % 32` of classes[position]. Words are `length` letters apart. It may read and write all 8 positions. */
static inline void add_classes(uint32_t *classes, const uint16_t *words, int length, int lanes, uint64_t members) {
#ifdef NORIPAN_AVX2
  __m256i found = _mm256_loadu_si256((const __m256i *)classes);
  (void)lanes;
  for (; members; members &= members - 1) {
    __m256i letters = _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(words + lowest_bit(members) * length)));
    letters = _mm256_and_si256(letters, _mm256_set1_epi32(31));
    found = _mm256_or_si256(found, _mm256_sllv_epi32(_mm256_set1_epi32(1), letters));
  }
  _mm256_storeu_si256((__m256i *)classes, found);
#else
  for (; members; members &= members - 1) {
    const uint16_t *word = words + lowest_bit(members) * length;
    for (int i = 0; i < lanes; i++) classes[i] |= 1u << (word[i] & 31);
  }
#endif
}

#endif
