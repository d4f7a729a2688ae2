/* 128-bit vectors, for every level but AVX2. The compiler's own vector types become SSE2, NEON or SIMD128, so a
 * platform's name appears only here, for the few steps that those types cannot spell. */
#ifndef NORIPAN_VECTORS_H
#define NORIPAN_VECTORS_H

#include <stdint.h>
#ifdef NORIPAN_AVX2
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

/* Any of these may point into any array of its lanes. */
#define VECTOR_OF(lane) __attribute__((vector_size(16), aligned(sizeof(lane)), may_alias)) lane
typedef VECTOR_OF(uint8_t) u8x16;
typedef VECTOR_OF(int8_t) i8x16;
typedef VECTOR_OF(uint16_t) u16x8;
typedef VECTOR_OF(int16_t) i16x8;
typedef VECTOR_OF(uint32_t) u32x4;
typedef VECTOR_OF(int32_t) i32x4;
typedef VECTOR_OF(uint64_t) u64x2;
typedef VECTOR_OF(float) f32x4;

static inline int any_bit(u64x2 words) {
#ifdef __SSE2__
  return _mm_movemask_epi8(_mm_cmpeq_epi8((__m128i)words, _mm_setzero_si128())) != 0xFFFF;
#elif defined(__aarch64__)
  return vgetq_lane_u64((uint64x2_t)vpmaxq_u32((uint32x4_t)words, (uint32x4_t)words), 0) != 0;
#elif defined(__wasm_simd128__)
  return wasm_v128_any_true((v128_t)words);
#else
  return (words[0] | words[1]) != 0;
#endif
}

#endif
