/* 256 bits as one value. The portable form gives the same results as the vector form. */
#ifndef NORIPAN_FLOOD_VECTORS_H
#define NORIPAN_FLOOD_VECTORS_H

#include "common/primitives.h"

#ifdef NORIPAN_AVX2
typedef __m256i_u Bits;

static inline Bits repeated(uint64_t word) { return _mm256_set1_epi64x((int64_t)word); }
static inline Bits both(Bits a, Bits b) { return _mm256_and_si256(a, b); }
static inline Bits either(Bits a, Bits b) { return _mm256_or_si256(a, b); }
static inline Bits differing(Bits a, Bits b) { return _mm256_xor_si256(a, b); }
static inline Bits without(Bits a, Bits b) { return _mm256_andnot_si256(b, a); }
static inline Bits words_up(Bits a, int by) { return _mm256_slli_epi64(a, by); }
static inline Bits words_down(Bits a, int by) { return _mm256_srli_epi64(a, by); }
static inline int overlap(Bits a, Bits b) { return !_mm256_testz_si256(a, b); }
static inline int covers(Bits a, Bits b) { return _mm256_testc_si256(a, b); }

static inline Bits only_lane(int lane) { /* a shift by under 0 or over 63 gives 0 */
  return _mm256_sllv_epi64(repeated(1), _mm256_sub_epi64(repeated(lane), _mm256_setr_epi64x(0, 64, 128, 192)));
}
#else
typedef struct {
  uint64_t word[4];
} Bits;

#define EACH_WORD(value) \
  Bits out; \
  for (int i = 0; i < 4; i++) out.word[i] = (value); \
  return out

static inline Bits repeated(uint64_t word) { EACH_WORD(word); }
static inline Bits both(Bits a, Bits b) { EACH_WORD(a.word[i] & b.word[i]); }
static inline Bits either(Bits a, Bits b) { EACH_WORD(a.word[i] | b.word[i]); }
static inline Bits differing(Bits a, Bits b) { EACH_WORD(a.word[i] ^ b.word[i]); }
static inline Bits without(Bits a, Bits b) { EACH_WORD(a.word[i] & ~b.word[i]); }
static inline Bits words_up(Bits a, int by) { EACH_WORD(a.word[i] << by); }
static inline Bits words_down(Bits a, int by) { EACH_WORD(a.word[i] >> by); }
static inline Bits only_lane(int lane) { EACH_WORD((uint64_t)(lane >> 6 == i) << (lane & 63)); }
static inline int is_empty(Bits a) { return !(a.word[0] | a.word[1] | a.word[2] | a.word[3]); }
static inline int overlap(Bits a, Bits b) { return !is_empty(both(a, b)); }
static inline int covers(Bits a, Bits b) { return is_empty(without(b, a)); }
#endif

#endif
