/* Sixteen positions at a time, for the solver. Every vector form has a portable twin that gives the same result.
 *
 * In a table, a line of 16 values from -0.5 to 0.5 is either 16 floats, or "packed": 24-bit fixed point, as 16 high
 * halves followed by 16 low bytes. */
#ifndef NORIPAN_YUT_LANES_H
#define NORIPAN_YUT_LANES_H

#include "common/primitives.h"

#define PACKED_SCALE 16777214.0f /* 0.5 becomes the largest 24-bit integer */
#define ROUNDER 6755399441055744.0 /* adding and taking away 1.5 * 2^52 rounds a double to an integer */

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

/* `marked` where the mark is negative, and `plain` elsewhere. */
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
typedef Line Lanes;

#define EACH_LANE(value) Lanes out; for (int i = 0; i < 16; i++) out.at[i] = (value); return out
static inline Lanes lanes_load(const Line *line) { return *line; }
static inline void lanes_store(Line *line, Lanes a) { *line = a; }
static inline Lanes lanes_of(float value) { EACH_LANE(value); }
static inline Lanes lanes_add(Lanes a, Lanes b) { EACH_LANE(a.at[i] + b.at[i]); }
static inline Lanes lanes_times(Lanes a, Lanes b) { EACH_LANE(a.at[i] * b.at[i]); }
static inline Lanes lanes_max(Lanes a, Lanes b) { EACH_LANE(a.at[i] > b.at[i] ? a.at[i] : b.at[i]); }
static inline Lanes lanes_min(Lanes a, Lanes b) { EACH_LANE(a.at[i] < b.at[i] ? a.at[i] : b.at[i]); }
static inline Lanes lanes_distance(Lanes a, Lanes b) { EACH_LANE(__builtin_fabsf(a.at[i] - b.at[i])); }
static inline Lanes lanes_pick(Lanes plain, Lanes marked, Lanes marks) {
  EACH_LANE(marks.at[i] < 0 ? marked.at[i] : plain.at[i]);
}
static inline Lanes lanes_unpack(const uint8_t *line) { EACH_LANE(packed_value(line, i)); }

static inline void lanes_pack(uint8_t *line, Lanes a) {
  for (int i = 0; i < 16; i++) {
    double scaled = a.at[i] * PACKED_SCALE;
    int32_t whole = (int32_t)(scaled + ROUNDER - ROUNDER);
    int16_t high = (int16_t)(whole >> 8);
    memcpy(line + 2 * i, &high, 2);
    line[32 + i] = (uint8_t)whole;
  }
}

static inline void swap_sides(Line *out, const Line *in) {
  for (int i = 0; i < 16; i++)
    for (int j = 0; j < 16; j++) out[i].at[j] = -in[j].at[i];
}
#endif

#endif
