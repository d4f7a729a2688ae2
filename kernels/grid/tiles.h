/* Steps within 8x8 bit tiles, which fill.pyx draws. The macros take one tile, or a vector of four. */
#include "common/primitives.h"

#define with_north_and_south(cells) ((cells) | ((cells) << 1 & ~BYTE_LOWS) | ((cells) >> 1 & ~BYTE_HIGHS))
#define with_east_and_west(cells) ((cells) | (cells) << 8 | (cells) >> 8)
#define with_neighbors(cells, diagonal)                          \
  ((diagonal) ? with_east_and_west(with_north_and_south(cells)) \
              : with_east_and_west(cells) | with_north_and_south(cells))

typedef uint64_t Four __attribute__((vector_size(32), aligned(8)));

static inline Four four(uint64_t a, uint64_t b, uint64_t c, uint64_t d) { return (Four){a, b, c, d}; }

static inline int any_in_four(Four tiles) {
#ifdef NORIPAN_AVX2
  return !_mm256_testz_si256((__m256i)tiles, (__m256i)tiles);
#else
  return (tiles[0] | tiles[1] | tiles[2] | tiles[3]) != 0;
#endif
}
