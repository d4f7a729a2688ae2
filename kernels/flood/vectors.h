/* 256 bits as one value. */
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
typedef struct { u64x2 low, high; } Bits;

static inline Bits repeated(uint64_t word) { return (Bits){{word, word}, {word, word}}; }
static inline Bits both(Bits a, Bits b) { return (Bits){a.low & b.low, a.high & b.high}; }
static inline Bits either(Bits a, Bits b) { return (Bits){a.low | b.low, a.high | b.high}; }
static inline Bits differing(Bits a, Bits b) { return (Bits){a.low ^ b.low, a.high ^ b.high}; }
static inline Bits without(Bits a, Bits b) { return (Bits){a.low & ~b.low, a.high & ~b.high}; }
static inline Bits words_up(Bits a, int by) { return (Bits){a.low << by, a.high << by}; }
static inline Bits words_down(Bits a, int by) { return (Bits){a.low >> by, a.high >> by}; }
static inline int overlap(Bits a, Bits b) { return any_bit((a.low & b.low) | (a.high & b.high)); }
static inline int covers(Bits a, Bits b) { return !any_bit((b.low & ~a.low) | (b.high & ~a.high)); }

static inline Bits only_lane(int lane) {
  u32x4 places = {0, 1, 2, 3};
  uint32_t place = lane >> 5, own = 1u << (lane & 31);
  return (Bits){(u64x2)((u32x4)(places == place) & own), (u64x2)((u32x4)(places + 4 == place) & own)};
}
#endif

#endif
