/* Steps on 128-bit vectors that lean on a platform's float instructions. Each gives the same bits on all of them. */
#ifndef NORIPAN_FLOATS_H
#define NORIPAN_FLOATS_H

#include "common/vectors.h"

/* ARMv7's NEON takes denormals for zero, so there the arithmetic goes lane by lane, hidden from the vectorizer. */
#if defined(__arm__) && defined(__ARM_NEON)
static inline float kept_scalar(float value) {
  __asm__("" : "+t"(value));
  return value;
}
#define ONE_LANE(a, sign, b, i) kept_scalar(kept_scalar((a)[i]) sign kept_scalar((b)[i]))
#define EXACTLY(a, sign, b) \
  ((f32x4){ONE_LANE(a, sign, b, 0), ONE_LANE(a, sign, b, 1), ONE_LANE(a, sign, b, 2), ONE_LANE(a, sign, b, 3)})
#define IS_ABOVE(a, b) ((i32x4)EXACTLY(a, -, b) > 0) /* of finite values */
#else
#define EXACTLY(a, sign, b) ((a)sign(b))
#define IS_ABOVE(a, b) ((a) > (b))
#endif

static inline f32x4 added_floats(f32x4 a, f32x4 b) { return EXACTLY(a, +, b); }
static inline f32x4 multiplied_floats(f32x4 a, f32x4 b) { return EXACTLY(a, *, b); }
static inline f32x4 float_distances(f32x4 a, f32x4 b) { return (f32x4)((i32x4)EXACTLY(a, -, b) & INT32_MAX); }

/* `marked` where the mask is all ones, and `plain` where it is 0. */
static inline f32x4 picked_floats(f32x4 plain, f32x4 marked, i32x4 mask) {
  return (f32x4)(((i32x4)marked & mask) | ((i32x4)plain & ~mask));
}

/* Of two zeros these give `b`. NEON's own maximum and minimum would go by their signs. */
static inline f32x4 larger_floats(f32x4 a, f32x4 b) {
#ifdef __SSE2__
  return _mm_max_ps(a, b);
#elif defined(__wasm_simd128__)
  return (f32x4)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
  return picked_floats(b, a, IS_ABOVE(a, b));
#endif
}

static inline f32x4 smaller_floats(f32x4 a, f32x4 b) {
#ifdef __SSE2__
  return _mm_min_ps(a, b);
#elif defined(__wasm_simd128__)
  return (f32x4)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
  return picked_floats(b, a, IS_ABOVE(b, a));
#endif
}

/* The nearest integers, with ties to even, of values within 2^23 of zero. */
static inline i32x4 rounded_floats(f32x4 values) {
#ifdef __SSE2__
  return (i32x4)_mm_cvtps_epi32(values);
#else /* from 2^23 on, a float has no fraction, and its bits count up by one */
  i32x4 signs = (i32x4)values >> 31, sizes = (i32x4)((f32x4)((i32x4)values & INT32_MAX) + 0x1p23f) - 0x4B000000;
  return (sizes ^ signs) - signs;
#endif
}

/* 1 << n for each n under 32. SSE2 and SIMD128 shift all lanes alike, so they convert a float with that exponent: a
 * negative one, since 2^31 is too large. */
static inline u32x4 powers_of_two(u32x4 exponents) {
#if defined(__SSE2__) || defined(__wasm_simd128__)
  return -(u32x4) __builtin_convertvector((f32x4)((exponents + (256 + 127)) << 23), i32x4);
#else
  return 1 << exponents;
#endif
}

#endif
