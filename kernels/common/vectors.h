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

/* Lanes of `a` and `b` by constant numbers, with those of `b` numbered after those of `a`. */
#ifdef __clang__
#define shuffled(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define shuffled(a, b, ...) \
  __builtin_shuffle(a, b, (__typeof__(((a) == (b))[0]) __attribute__((vector_size(sizeof(a))))){__VA_ARGS__})
#endif

/* The 16 bytes that begin a constant `first` bytes into `a`, and go on into `b`. */
#define FOUR_ON(first) (first), (first) + 1, (first) + 2, (first) + 3
#define SIXTEEN_ON(first) FOUR_ON(first), FOUR_ON((first) + 4), FOUR_ON((first) + 8), FOUR_ON((first) + 12)
#ifdef __SSE2__
#define bytes_from(a, b, first) \
  ((u8x16)(_mm_srli_si128((__m128i)(a), first) | _mm_slli_si128((__m128i)(b), 16 - (first))))
#elif defined(__wasm_simd128__) /* Clang would renumber the lanes of a zero vector, and engines then miss the pattern */
#define bytes_from(a, b, first) ((u8x16)__builtin_wasm_shuffle_i8x16((i8x16)(a), (i8x16)(b), SIXTEEN_ON(first)))
#else
#define bytes_from(a, b, first) shuffled((u8x16)(a), (u8x16)(b), SIXTEEN_ON(first))
#endif

#define BYTE_LOWS 0x0101010101010101ULL
#define BYTE_HIGHS 0x8080808080808080ULL
#define OWN_BITS 0x8040201008040201ULL /* bit i of byte i */

static inline u8x16 own_bits(void) { return (u8x16)(u64x2){OWN_BITS, OWN_BITS}; }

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

#ifdef __ARM_NEON
/* The sums of neighboring bytes, of `a` and then of `b`. */
static inline u8x16 pair_sums(u8x16 a, u8x16 b) {
#ifdef __aarch64__
  return (u8x16)vpaddq_u8((uint8x16_t)a, (uint8x16_t)b);
#else
  return (u8x16)vcombine_u8(vpadd_u8(vget_low_u8((uint8x16_t)a), vget_high_u8((uint8x16_t)a)),
                            vpadd_u8(vget_low_u8((uint8x16_t)b), vget_high_u8((uint8x16_t)b)));
#endif
}
#endif

/* Bit i is flag i. A flag is 0 or -1, as a comparison gives. */
static inline uint32_t bits_of_16(i8x16 flags) {
#ifdef __SSE2__
  return (uint32_t)_mm_movemask_epi8((__m128i)flags);
#elif defined(__ARM_NEON)
  u8x16 bits = (u8x16)flags & own_bits();
  bits = pair_sums(bits, bits);
  bits = pair_sums(bits, bits);
  return ((u16x8)pair_sums(bits, bits))[0];
#elif defined(__wasm_simd128__)
  return wasm_i8x16_bitmask((v128_t)flags);
#else
  u64x2 bits = (u64x2)((u8x16)flags & own_bits()) * BYTE_LOWS >> 56;
  return (uint32_t)(bits[0] | bits[1] << 8);
#endif
}

static inline uint64_t bits_of_64(i8x16 a, i8x16 b, i8x16 c, i8x16 d) {
#ifdef __ARM_NEON
  u8x16 own = own_bits();
  u8x16 bits = pair_sums(pair_sums((u8x16)a & own, (u8x16)b & own), pair_sums((u8x16)c & own, (u8x16)d & own));
  return ((u64x2)pair_sums(bits, bits))[0];
#else
  return (bits_of_16(a) | bits_of_16(b) << 16) | (uint64_t)(bits_of_16(c) | bits_of_16(d) << 16) << 32;
#endif
}

static inline uint32_t bits_of_4(i32x4 flags) {
#ifdef __SSE2__
  return (uint32_t)_mm_movemask_ps((__m128)flags);
#elif defined(__aarch64__)
  return vaddvq_u32((uint32x4_t)(flags & (i32x4){1, 2, 4, 8}));
#elif defined(__wasm_simd128__)
  return wasm_i32x4_bitmask((v128_t)flags);
#else
  flags &= (i32x4){1, 2, 4, 8};
  flags |= shuffled(flags, flags, 2, 3, 0, 1);
  return (uint32_t)(flags[0] | flags[1]);
#endif
}

/* The lanes of `a` and then of `b`, each held to the range of a signed byte. */
static inline i8x16 narrowed(i16x8 a, i16x8 b) {
#ifdef __SSE2__
  return (i8x16)_mm_packs_epi16((__m128i)a, (__m128i)b);
#elif defined(__ARM_NEON)
  return (i8x16)vcombine_s8(vqmovn_s16((int16x8_t)a), vqmovn_s16((int16x8_t)b));
#elif defined(__wasm_simd128__)
  return (i8x16)wasm_i8x16_narrow_i16x8((v128_t)a, (v128_t)b);
#else
  i8x16 bytes;
  for (int i = 0; i < 16; i++) {
    int lane = i < 8 ? a[i] : b[i - 8];
    bytes[i] = (int8_t)(lane < -128 ? -128 : lane > 127 ? 127 : lane);
  }
  return bytes;
#endif
}

static inline __attribute__((always_inline)) int count_bits_of_two(u64x2 a, u64x2 b) {
#if defined(__SSE2__) && !defined(__POPCNT__)
  a -= a >> 1 & 0x55 * BYTE_LOWS, b -= b >> 1 & 0x55 * BYTE_LOWS;
  u64x2 mask = (u64x2){0} + 0x33 * BYTE_LOWS, nibbles = (a & mask) + (a >> 2 & mask) + (b & mask) + (b >> 2 & mask);
  u64x2 bytes = (nibbles & 15 * BYTE_LOWS) + (nibbles >> 4 & 15 * BYTE_LOWS);
  i32x4 sums = (i32x4)_mm_sad_epu8((__m128i)bytes, _mm_setzero_si128());
  return (sums + shuffled(sums, sums, 2, 3, 0, 1))[0];
#elif defined(__aarch64__)
  return vaddlvq_u8(vcntq_u8((uint8x16_t)a) + vcntq_u8((uint8x16_t)b));
#elif defined(__ARM_NEON)
  uint64x2_t sums = vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)a) + vcntq_u8((uint8x16_t)b))));
  return (int)(sums[0] + sums[1]);
#else
  return __builtin_popcountll(a[0]) + __builtin_popcountll(a[1]) + __builtin_popcountll(b[0]) +
         __builtin_popcountll(b[1]);
#endif
}

/* Each byte of `a` less that of `b`, or 0 if that is more. */
static inline u8x16 excess_over(u8x16 a, u8x16 b) {
#ifdef __SSE2__
  return (u8x16)_mm_subs_epu8((__m128i)a, (__m128i)b);
#elif defined(__ARM_NEON)
  return (u8x16)vqsubq_u8((uint8x16_t)a, (uint8x16_t)b);
#elif defined(__wasm_simd128__)
  return (u8x16)wasm_u8x16_sub_sat((v128_t)a, (v128_t)b);
#else
  return (a - b) & (u8x16)(a > b);
#endif
}

#endif
