/* Sixteen positions at a time, for the solver.
 *
 * In a table, a line of 16 values from -0.5 to 0.5 is either 16 floats, or "packed": 24-bit fixed point, as 16 high
 * halves followed by 16 low bytes. */
#ifndef NORIPAN_YUT_LANES_H
#define NORIPAN_YUT_LANES_H

#include "common/floats.h"
#include "common/primitives.h"

#define PACKED_SCALE 16777214.0f /* 0.5 becomes the largest 24-bit integer */

typedef struct { float at[16]; } Line; /* in memory */

static inline float packed_value(const uint8_t *line, int lane) {
  int16_t high;
  memcpy(&high, line + 2 * lane, 2);
  return (float)(high * 256 + line[32 + lane]) * (1 / PACKED_SCALE);
}

#ifdef NORIPAN_AVX2
typedef struct { __m256 low, high; } Lanes; /* in registers */

#define BOTH_HALVES(operation, a, b) ((Lanes){operation(a.low, b.low), operation(a.high, b.high)})
static inline Lanes lanes_load(const Line *line) {
  return (Lanes){_mm256_loadu_ps(line->at), _mm256_loadu_ps(line->at + 8)};
}
static inline void lanes_store(Line *line, Lanes a) {
  _mm256_storeu_ps(line->at, a.low), _mm256_storeu_ps(line->at + 8, a.high);
}
static inline Lanes lanes_of(float value) { return (Lanes){_mm256_set1_ps(value), _mm256_set1_ps(value)}; }
static inline Lanes lanes_add(Lanes a, Lanes b) { return BOTH_HALVES(_mm256_add_ps, a, b); }
static inline Lanes lanes_times(Lanes a, Lanes b) { return BOTH_HALVES(_mm256_mul_ps, a, b); }
static inline Lanes lanes_max(Lanes a, Lanes b) { return BOTH_HALVES(_mm256_max_ps, a, b); }
static inline Lanes lanes_min(Lanes a, Lanes b) { return BOTH_HALVES(_mm256_min_ps, a, b); }

static inline Lanes lanes_distance(Lanes a, Lanes b) {
  Lanes sign = lanes_of(-0.0f), gap = BOTH_HALVES(_mm256_sub_ps, a, b);
  return BOTH_HALVES(_mm256_andnot_ps, sign, gap);
}

static inline Lanes lanes_either(Lanes a, Lanes b) { return BOTH_HALVES(_mm256_or_ps, a, b); }

/* `marked` where all the mark's bits are set, and `plain` where none is. */
static inline Lanes lanes_pick(Lanes plain, Lanes marked, Lanes marks) {
  return (Lanes){_mm256_blendv_ps(plain.low, marked.low, marks.low),
                 _mm256_blendv_ps(plain.high, marked.high, marks.high)};
}

static inline __m256 unpack_half(const uint8_t *line, int half) {
  __m256i high = _mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)line + half));
  __m256i low = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(line + 32 + 8 * half)));
  __m256 whole = _mm256_cvtepi32_ps(_mm256_or_si256(_mm256_slli_epi32(high, 8), low));
  return _mm256_mul_ps(whole, _mm256_set1_ps(1 / PACKED_SCALE));
}

static inline Lanes lanes_unpack(const uint8_t *line) { return (Lanes){unpack_half(line, 0), unpack_half(line, 1)}; }

static inline void lanes_pack(uint8_t *line, Lanes a) {
  a = lanes_times(a, lanes_of(PACKED_SCALE));
  __m256i first = _mm256_cvtps_epi32(a.low), second = _mm256_cvtps_epi32(a.high), byte = _mm256_set1_epi32(255);
  __m256i high = _mm256_packs_epi32(_mm256_srai_epi32(first, 8), _mm256_srai_epi32(second, 8));
  __m256i low = _mm256_packs_epi32(_mm256_and_si256(first, byte), _mm256_and_si256(second, byte));
  low = _mm256_permute4x64_epi64(low, 0xD8);
  _mm256_storeu_si256((__m256i *)line, _mm256_permute4x64_epi64(high, 0xD8));
  _mm_storeu_si128((__m128i *)line + 2,
                   _mm_packus_epi16(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1)));
}

/* out[i].at[j] = -in[j].at[i], for 16 lines. */
static inline void swap_sides(Line *out, const Line *in) {
  __m256 sign = _mm256_set1_ps(-0.0f), r[4];
  for (int i = 0; i < 16; i += 4)
    for (int j = 0; j < 16; j += 8) {
      for (int k = 0; k < 4; k++) {
        __m256 pair = _mm256_castps128_ps256(_mm_loadu_ps(in[j + k].at + i));
        r[k] = _mm256_xor_ps(_mm256_insertf128_ps(pair, _mm_loadu_ps(in[j + k + 4].at + i), 1), sign);
      }
      __m256 a = _mm256_unpacklo_ps(r[0], r[1]), b = _mm256_unpacklo_ps(r[2], r[3]);
      __m256 c = _mm256_unpackhi_ps(r[0], r[1]), d = _mm256_unpackhi_ps(r[2], r[3]);
      _mm256_storeu_ps(out[i].at + j, _mm256_shuffle_ps(a, b, 0x44));
      _mm256_storeu_ps(out[i + 1].at + j, _mm256_shuffle_ps(a, b, 0xEE));
      _mm256_storeu_ps(out[i + 2].at + j, _mm256_shuffle_ps(c, d, 0x44));
      _mm256_storeu_ps(out[i + 3].at + j, _mm256_shuffle_ps(c, d, 0xEE));
    }
}
#else
typedef struct { f32x4 a, b, c, d; } Lanes; /* GCC would pass an array of them through the stack */

#define ALL_QUARTERS(step, x, y) ((Lanes){step(x.a, y.a), step(x.b, y.b), step(x.c, y.c), step(x.d, y.d)})
static inline Lanes lanes_load(const Line *line) {
  const f32x4 *at = (const f32x4 *)line;
  return (Lanes){at[0], at[1], at[2], at[3]};
}
static inline void lanes_store(Line *line, Lanes x) {
  f32x4 *at = (f32x4 *)line;
  at[0] = x.a, at[1] = x.b, at[2] = x.c, at[3] = x.d;
}
static inline Lanes lanes_of(float value) {
  f32x4 all = {value, value, value, value};
  return (Lanes){all, all, all, all};
}
static inline Lanes lanes_add(Lanes x, Lanes y) { return ALL_QUARTERS(added_floats, x, y); }
static inline Lanes lanes_times(Lanes x, Lanes y) { return ALL_QUARTERS(multiplied_floats, x, y); }
static inline Lanes lanes_max(Lanes x, Lanes y) { return ALL_QUARTERS(larger_floats, x, y); }
static inline Lanes lanes_min(Lanes x, Lanes y) { return ALL_QUARTERS(smaller_floats, x, y); }
static inline Lanes lanes_distance(Lanes x, Lanes y) { return ALL_QUARTERS(float_distances, x, y); }

static inline f32x4 either_of_four(f32x4 x, f32x4 y) { return (f32x4)((i32x4)x | (i32x4)y); }
static inline Lanes lanes_either(Lanes x, Lanes y) { return ALL_QUARTERS(either_of_four, x, y); }

static inline Lanes lanes_pick(Lanes plain, Lanes marked, Lanes marks) {
  return (Lanes){picked_floats(plain.a, marked.a, (i32x4)marks.a), picked_floats(plain.b, marked.b, (i32x4)marks.b),
                 picked_floats(plain.c, marked.c, (i32x4)marks.c), picked_floats(plain.d, marked.d, (i32x4)marks.d)};
}

/* Four values, each in the top 24 bits of its lane. */
static inline f32x4 unpack_four(u16x8 halves) {
  return __builtin_convertvector((i32x4)halves, f32x4) * (1 / PACKED_SCALE / 256);
}

static inline Lanes lanes_unpack(const uint8_t *line) {
  const u8x16 *parts = (const u8x16 *)line, zero = {0}, bytes = parts[2];
  u16x8 high = (u16x8)parts[0], next_high = (u16x8)parts[1];
  u16x8 low = (u16x8)shuffled(zero, bytes, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  u16x8 next_low = (u16x8)shuffled(zero, bytes, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
  return (Lanes){unpack_four(shuffled(low, high, 0, 8, 1, 9, 2, 10, 3, 11)),
                 unpack_four(shuffled(low, high, 4, 12, 5, 13, 6, 14, 7, 15)),
                 unpack_four(shuffled(next_low, next_high, 0, 8, 1, 9, 2, 10, 3, 11)),
                 unpack_four(shuffled(next_low, next_high, 4, 12, 5, 13, 6, 14, 7, 15))};
}

/* Writes the high halves of eight values, and returns their low bytes as signed numbers. */
static inline i16x8 pack_eight(uint8_t *out, f32x4 first, f32x4 second) {
  i16x8 x = (i16x8)((u32x4)rounded_floats(first * PACKED_SCALE) << 8);
  i16x8 y = (i16x8)((u32x4)rounded_floats(second * PACKED_SCALE) << 8);
  *(u8x16 *)out = (u8x16)shuffled(x, y, 1, 3, 5, 7, 9, 11, 13, 15);
  return shuffled(x, y, 0, 2, 4, 6, 8, 10, 12, 14) >> 8;
}

static inline void lanes_pack(uint8_t *line, Lanes x) {
  *(i8x16 *)(line + 32) = narrowed(pack_eight(line, x.a, x.b), pack_eight(line + 16, x.c, x.d));
}

static inline void swap_sides(Line *out, const Line *in) {
  for (int i = 0; i < 16; i += 4)
    for (int j = 0; j < 16; j += 4) {
      f32x4 r[4];
      for (int k = 0; k < 4; k++) r[k] = -*(const f32x4 *)(in[j + k].at + i);
      f32x4 a = shuffled(r[0], r[2], 0, 4, 1, 5), b = shuffled(r[1], r[3], 0, 4, 1, 5);
      f32x4 c = shuffled(r[0], r[2], 2, 6, 3, 7), d = shuffled(r[1], r[3], 2, 6, 3, 7);
      *(f32x4 *)(out[i].at + j) = shuffled(a, b, 0, 4, 1, 5);
      *(f32x4 *)(out[i + 1].at + j) = shuffled(a, b, 2, 6, 3, 7);
      *(f32x4 *)(out[i + 2].at + j) = shuffled(c, d, 0, 4, 1, 5);
      *(f32x4 *)(out[i + 3].at + j) = shuffled(c, d, 2, 6, 3, 7);
    }
}
#endif

#endif
