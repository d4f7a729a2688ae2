/* A set of cells of a 16x16 board in one vector. planes.pxd draws the layout.
 *
 * Without AVX2 the compiler splits &, |, ^, ~, +, - and shifts into two 128-bit halves. It may do other steps lane by
 * lane, comparisons among them, so those name the halves themselves. */
#include "common/primitives.h"

typedef uint16_t Plane __attribute__((vector_size(32), aligned(2), may_alias));
typedef int16_t signed_lanes __attribute__((vector_size(32)));

#define PLANE_INLINE static inline __attribute__((always_inline))

#ifdef NORIPAN_AVX2
typedef uint64_t plane_words __attribute__((vector_size(32)));

PLANE_INLINE u16x8 west_half(Plane cells) { return (u16x8)_mm256_castsi256_si128((__m256i)cells); }
PLANE_INLINE u16x8 east_half(Plane cells) { return (u16x8)_mm256_extracti128_si256((__m256i)cells, 1); }
PLANE_INLINE Plane in_each_column(uint16_t rows) { return (Plane){0} + rows; }
PLANE_INLINE Plane columns_above(Plane a, Plane b) { return (Plane)((signed_lanes)a > (signed_lanes)b); }
PLANE_INLINE int any_cell(Plane cells) { return !_mm256_testz_si256((__m256i)cells, (__m256i)cells); }

PLANE_INLINE int count_cells(Plane cells) {
  plane_words words = (plane_words)cells;
  return count_bits(words[0]) + count_bits(words[1]) + count_bits(words[2]) + count_bits(words[3]);
}

PLANE_INLINE Plane from_words(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
  return (Plane)(plane_words){a, b, c, d};
}

PLANE_INLINE Plane east(Plane cells) {
  return (Plane)_mm256_alignr_epi8((__m256i)cells, _mm256_permute2x128_si256((__m256i)cells, (__m256i)cells, 0x08), 14);
}

PLANE_INLINE Plane west(Plane cells) {
  return (Plane)_mm256_alignr_epi8(_mm256_permute2x128_si256((__m256i)cells, (__m256i)cells, 0x81), (__m256i)cells, 2);
}
#else
typedef union { Plane whole; u16x8 half[2]; } Halves;

PLANE_INLINE u16x8 west_half(Plane cells) { return (Halves){cells}.half[0]; }
PLANE_INLINE u16x8 east_half(Plane cells) { return (Halves){cells}.half[1]; }
PLANE_INLINE Plane from_halves(u16x8 low, u16x8 high) { return (Halves){.half = {low, high}}.whole; }
PLANE_INLINE Plane in_each_column(uint16_t rows) { return from_halves((u16x8){0} + rows, (u16x8){0} + rows); }

/* By the sign of b - a, which must fit. Clang would join comparisons of the halves, and part them lane by lane. */
PLANE_INLINE Plane columns_above(Plane a, Plane b) { return (Plane)((signed_lanes)(b - a) >> 15); }
PLANE_INLINE int any_cell(Plane cells) { return any_bit((u64x2)(west_half(cells) | east_half(cells))); }

PLANE_INLINE int count_cells(Plane cells) {
  return count_bits_of_two((u64x2)west_half(cells), (u64x2)east_half(cells));
}

PLANE_INLINE Plane from_words(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
  return from_halves((u16x8)(u64x2){a, b}, (u16x8)(u64x2){c, d});
}

PLANE_INLINE Plane east(Plane cells) {
  u16x8 low = west_half(cells), high = east_half(cells), none = {0};
  return from_halves((u16x8)bytes_from(none, low, 14), (u16x8)bytes_from(low, high, 14));
}

PLANE_INLINE Plane west(Plane cells) {
  u16x8 low = west_half(cells), high = east_half(cells), none = {0};
  return from_halves((u16x8)bytes_from(low, high, 2), (u16x8)bytes_from(high, none, 2));
}
#endif

PLANE_INLINE Plane north(Plane cells) { return cells << 1; }
PLANE_INLINE Plane south(Plane cells) { return cells >> 1; }
PLANE_INLINE Plane add_columns(Plane a, Plane b) { return a + b; }
PLANE_INLINE Plane row_as_flags(Plane cells, int row) { return cells >> (15 - row) & 1; }

/* The given rows of the columns from `first` to `last`. */
PLANE_INLINE Plane block(uint16_t rows, int first, int last) {
  Plane columns = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  Plane outside = columns_above(in_each_column(first), columns) | columns_above(columns, in_each_column(last));
  return in_each_column(rows) & ~outside;
}

PLANE_INLINE Plane only(int cell) {
  static const uint16_t one_column[31] = {[15] = 0xFFFF};
  return *(const Plane *)(one_column + 15 - (cell >> 4 & 15)) & in_each_column(1 << (cell & 15));
}

PLANE_INLINE i8x16 column_bytes(Plane values) { return narrowed((i16x8)west_half(values), (i16x8)east_half(values)); }

/* A byte for each column, whose value must be under 128. */
PLANE_INLINE void store_columns(uint8_t *bytes, Plane values) { *(i8x16 *)bytes = column_bytes(values); }

/* There must be one. */
PLANE_INLINE int first_cell(Plane cells) {
  int column = lowest_bit(~bits_of_16(column_bytes(cells) == 0));
  return 16 * column + lowest_bit(cells[column]);
}

/* How many of eight rising values are below the number. The last is not. */
PLANE_INLINE int count_below(const int16_t *eight, int number) {
  return lowest_bit(~bits_of_16((i8x16)(*(const i16x8 *)eight < (int16_t)number))) >> 1;
}

/* The three digits of each cell's color, from columns of 16 bytes that have bit c set for color c. */
PLANE_INLINE void digits_of_seats(Plane *digits, const uint8_t *seats, int stride, int width) {
  static const int8_t colors_with[3] = {(int8_t)0xAA, (int8_t)0xCC, (int8_t)0xF0};
  for (int digit = 0; digit < 3; digit++) {
    uint16_t columns[16] = {0};
    for (int col = 0; col < width; col++)
      columns[col] = (uint16_t)~bits_of_16((*(const i8x16 *)(seats + col * stride) & colors_with[digit]) == 0);
    memcpy(digits + digit, columns, sizeof columns);
  }
}

/* `count` is a constant. For a whole game, memset and memcpy are string instructions or calls, and slow to start. */
PLANE_INLINE void clear_planes(Plane *to, int count) {
#pragma GCC unroll 32
  for (int i = 0; i < count; i++) to[i] = in_each_column(0);
}

PLANE_INLINE void copy_planes(Plane *to, const Plane *source, int count) {
#pragma GCC unroll 32
  for (int i = 0; i < count; i++) to[i] = source[i];
}

/* Without AVX2, GCC returns a plane through memory, with a warning about the ABI that no pragma reaches. This inlines
 * each function that returns one. Wherever else the name stands, the attribute is ignored. */
#if !defined(NORIPAN_AVX2) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wattributes"
#define Plane __attribute__((always_inline)) Plane
#endif
