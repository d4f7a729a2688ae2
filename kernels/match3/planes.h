/* A set of cells of a 16x16 board in one vector. planes.pxd draws the layout. */
#include "common/primitives.h"

typedef uint16_t Plane __attribute__((vector_size(32), aligned(2), may_alias));
typedef int16_t signed_lanes __attribute__((vector_size(32)));
typedef uint64_t plane_words __attribute__((vector_size(32)));

#define PLANE_INLINE static inline __attribute__((always_inline))

PLANE_INLINE Plane in_each_column(uint16_t rows) { return (Plane){0} + rows; }
PLANE_INLINE Plane north(Plane cells) { return cells << 1; }
PLANE_INLINE Plane south(Plane cells) { return cells >> 1; }
PLANE_INLINE Plane add_columns(Plane a, Plane b) { return a + b; }
PLANE_INLINE Plane columns_above(Plane a, Plane b) { return (Plane)((signed_lanes)a > (signed_lanes)b); }
PLANE_INLINE Plane from_words(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
  return (Plane)(plane_words){a, b, c, d};
}

PLANE_INLINE Plane east(Plane cells) {
#ifdef NORIPAN_AVX2
  return (Plane)_mm256_alignr_epi8((__m256i)cells, _mm256_permute2x128_si256((__m256i)cells, (__m256i)cells, 0x08), 14);
#else
  plane_words words = (plane_words)cells;
  return (Plane)(words << 16 | (plane_words){0, words[0], words[1], words[2]} >> 48);
#endif
}

PLANE_INLINE Plane west(Plane cells) {
#ifdef NORIPAN_AVX2
  return (Plane)_mm256_alignr_epi8(_mm256_permute2x128_si256((__m256i)cells, (__m256i)cells, 0x81), (__m256i)cells, 2);
#else
  plane_words words = (plane_words)cells;
  return (Plane)(words >> 16 | (plane_words){words[1], words[2], words[3], 0} << 48);
#endif
}

PLANE_INLINE int any_cell(Plane cells) {
#ifdef NORIPAN_AVX2
  return !_mm256_testz_si256((__m256i)cells, (__m256i)cells);
#else
  plane_words words = (plane_words)cells;
  return (words[0] | words[1] | words[2] | words[3]) != 0;
#endif
}

PLANE_INLINE int count_cells(Plane cells) {
  plane_words words = (plane_words)cells;
  return count_bits(words[0]) + count_bits(words[1]) + count_bits(words[2]) + count_bits(words[3]);
}

/* The given rows of the columns from `first` to `last`. */
PLANE_INLINE Plane block(uint16_t rows, int first, int last) {
  signed_lanes columns = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return (Plane)(((columns - (int16_t)first) | ((int16_t)last - columns)) >> 15 ^ -1) & rows;
}

/* The low byte of each column. */
PLANE_INLINE void store_columns(uint8_t *bytes, Plane values) {
  typedef uint8_t narrow __attribute__((vector_size(16)));
  narrow packed = __builtin_convertvector(values, narrow);
  memcpy(bytes, &packed, 16);
}

PLANE_INLINE Plane row_as_flags(Plane cells, int row) { return cells >> (15 - row) & 1; }
