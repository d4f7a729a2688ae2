/* Random sizes, cells and grids, for the targets that take any grid. */
#include "fuzz.h"

static inline int32_t side(void) { return number(1, one_in(6) ? 140 : one_in(2) ? 4 : 24); }
static inline int64_t batch(void) { return one_in(20) ? between(-1, 0) : between(1, 3); }
static inline int32_t inside(int32_t length) { return one_in(30) ? length : number(0, length > 0 ? length - 1 : 0); }

/* Any bytes, from nearly all floor to nearly all wall. */
static inline uint8_t *some_walls(int64_t size) {
  uint8_t *walls = INPUT(size, 256);
  int floor = between(0, 256);
  for (int64_t i = 0; i < size; i++) walls[i] *= walls[i] >= floor;
  return walls;
}

static inline void *wide_cells(int64_t count, int32_t *size) {
  int bytes = 1 << between(0, 3), colors = between(1, 4);
  uint8_t *values = buffer(count * bytes, bytes, 1);
  for (int64_t i = 0; i < count; i++) values[i * bytes + bytes - 1] = draw() % colors;
  *size = one_in(30) ? 3 * between(-1, 3) : bytes;
  return values;
}
