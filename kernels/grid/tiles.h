/* Steps within 8x8 bit tiles, which fill.pyx draws. The macros take one tile, or a vector of them. */
#include "common/primitives.h"

#define with_north_and_south(cells) ((cells) | ((cells) << 1 & ~BYTE_LOWS) | ((cells) >> 1 & ~BYTE_HIGHS))
#define with_east_and_west(cells) ((cells) | (cells) << 8 | (cells) >> 8)
#define with_neighbors(cells, diagonal)                          \
  ((diagonal) ? with_east_and_west(with_north_and_south(cells)) \
              : with_east_and_west(cells) | with_north_and_south(cells))

#ifdef NORIPAN_AVX2
typedef uint64_t Tiles __attribute__((vector_size(32), aligned(8)));

static inline Tiles tiles_at(const uint64_t *values, const uint32_t *at) {
  return (Tiles){values[at[0]], values[at[1]], values[at[2]], values[at[3]]};
}
static inline int any_in_tiles(Tiles tiles) { return !_mm256_testz_si256((__m256i)tiles, (__m256i)tiles); }
#else
typedef u64x2 Tiles;

static inline Tiles tiles_at(const uint64_t *values, const uint32_t *at) {
  return (Tiles){values[at[0]], values[at[1]]};
}
static inline int any_in_tiles(Tiles tiles) { return any_bit(tiles); }
#endif

enum { TILES_PER_VECTOR = sizeof(Tiles) / sizeof(uint64_t) };
