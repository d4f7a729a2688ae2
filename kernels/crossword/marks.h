/* The empty-run search of lines.pxd on a grid of up to 16x16, in vectors. A line is 16 bits of letters, and above them
 * 16 of blocked cells. Line i is at index i + 1. */
#ifndef NORIPAN_CROSSWORD_MARKS_H
#define NORIPAN_CROSSWORD_MARKS_H

#include "common/primitives.h"

/* Writes the grid's rows, and 16 columns. Up to 15 bytes past the grid must be readable. */
static inline void pack_small_grid(const int8_t *marks, int height, int width, uint32_t *rows, uint32_t *columns) {
  i8x16 inside = (i8x16){SIXTEEN_ON(0)} < (int8_t)width;
#ifdef NORIPAN_AVX2
  __m256i wanted = _mm256_setr_m128i(_mm_set1_epi8(1), _mm_set1_epi8(-1)), halves[2] = {{0}};
  __m256i kept = _mm256_broadcastsi128_si256((__m128i)inside);
  for (int half = 0; half < 2; half++) {
    for (int row = (height < 8 * half + 8 ? height : 8 * half + 8) - 1; row >= 8 * half; row--) {
      __m256i cells = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(marks + row * width)));
      __m256i found = _mm256_and_si256(_mm256_cmpeq_epi8(cells, wanted), kept);
      rows[row + 1] = (uint32_t)_mm256_movemask_epi8(found);
      halves[half] = _mm256_sub_epi8(_mm256_add_epi8(halves[half], halves[half]), found);
    }
  }
  __m256i left = _mm256_unpacklo_epi8(halves[0], halves[1]), right = _mm256_unpackhi_epi8(halves[0], halves[1]);
  __m256i letters = _mm256_permute4x64_epi64(_mm256_permute2x128_si256(left, right, 0x20), 0xD8);
  __m256i blocked = _mm256_permute4x64_epi64(_mm256_permute2x128_si256(left, right, 0x31), 0xD8);
  _mm256_storeu_si256((__m256i *)(columns + 1), _mm256_unpacklo_epi16(letters, blocked));
  _mm256_storeu_si256((__m256i *)(columns + 9), _mm256_unpackhi_epi16(letters, blocked));
#else
  uint16_t letters[16] = {0}, blocked[16] = {0};
  for (int row = height - 1; row >= 0; row--) {
    i8x16 cells = *(const i8x16 *)(marks + row * width) & inside;
    rows[row + 1] = bits_of_16(cells == 1) | bits_of_16(cells == -1) << 16;
    shift_in_equal(letters, (const int8_t *)&cells, 1);
    shift_in_equal(blocked, (const int8_t *)&cells, -1);
  }
  for (int col = 0; col < 16; col++) columns[col + 1] = letters[col] | (uint32_t)blocked[col] << 16;
#endif
}

/* Of numbers from 1 to 2 to the 24th, which a float holds exactly. */
static inline u32x4 highest_bits(u32x4 numbers) {
  return ((u32x4)__builtin_convertvector((i32x4)numbers, f32x4) >> 23) - 127;
}

/* The room before and after the cell `at` of four lines from `first` on, a byte each. */
static inline uint64_t small_rooms(const uint32_t *lines, int first, int at, int length) {
  u32x4 own = *(const u32x4 *)(lines + first + 1), letters = own & 0xFFFF;
  u32x4 stops = (*(const u32x4 *)(lines + first) | own | *(const u32x4 *)(lines + first + 2) | own >> 16) & 0xFFFF;
  u32x4 before = (uint32_t)at - highest_bits(((stops | letters << 1) << 1 | 1) & ((2u << at) - 1));
  u32x4 ahead = (stops | letters >> 1) >> (at + 1) | 1u << (length - 1 - at);
  u16x8 rooms = (u16x8)(before | highest_bits(ahead & -ahead) << 8);
  return ((u64x2)shuffled(rooms, rooms, 0, 2, 4, 6, 0, 2, 4, 6))[0];
}

#endif
