/* The place of a word's nth set bit, counting from 0. The word has more than n bits set. */
#ifndef NORIPAN_YUT_PICKING_H
#define NORIPAN_YUT_PICKING_H

#include "common/primitives.h"

static inline int nth_bit(uint64_t word, int n) {
#ifdef __BMI2__
  return lowest_bit(_pdep_u64((uint64_t)1 << n, word));
#else
  for (int i = 0; i < 3; i++) word &= word - (i < n); /* no branch, which a random n would mispredict */
  for (; n > 3; n--) word &= word - 1;
  return lowest_bit(word);
#endif
}

#endif
