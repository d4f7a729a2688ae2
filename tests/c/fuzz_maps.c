/* Fuzz targets: map generators, the editor, metrics and repair. */
#include "fuzz_grids.h"

static void require_connected(int64_t status, const uint8_t *walls, int64_t count, int32_t h, int32_t w) {
  uint8_t connected = 1;
  if (status >= 0 && count > 0) noripan_grid_is_connected(NULL, walls, 1, h, w, 4, &connected);
  require(connected, "a generated map is connected");
}

static void fuzz_generators(void) {
  int32_t h = side(), w = one_in(4) ? h : side(), capacity = between(0, 5);
  int64_t n = cells(1, h, w), count = batch(), status;
  uint64_t seed = one_in(2) ? draw() : draw() % 1000, first = one_in(10) ? UINT64_MAX - draw() % 3 : draw() % 9;
  uint8_t *walls = OUTPUT(uint8_t, cells(count, h, w)), *fixed = INPUT(n, one_in(3) ? between(2, 4) : 1);
  if (n) fixed[0] = fixed[w - 1] = fixed[n - w] = fixed[n - 1] = NORIPAN_CELL_FLOOR;
  status = CALL(maps_scatter, context(), h, w, share(), number(0, 3), seed, first, count, OR_NULL(walls));
  require_connected(status, walls, count, h, w);
  status = CALL(maps_scatter_around, context(), h, w, share(), number(0, 3), number(0, 6), OR_NULL(fixed), seed, first,
                count, OR_NULL(walls));
  require_connected(status, walls, count, h, w);
  status = CALL(maps_caves, context(), h, w, share(), number(0, 6), number(1, 4), seed, first, count, OR_NULL(walls));
  require_connected(status, walls, count, h, w);
  status = CALL(maps_rooms, context(), h, w, number(1, 6), number(2, 12), number(1, 3), share(), seed, first, count,
                OR_NULL(walls), OR_NULL(OUTPUT(int32_t, cells(count, capacity, 4))), one_in(30) ? -1 : capacity,
                OR_NULL(OUTPUT(int32_t, cells(count, 1, 1))));
  require_connected(status, walls, count, h, w);
  status = CALL(maps_maze, context(), h, w, number(1, 4), share(), seed, first, count, OR_NULL(walls));
  require_connected(status, walls, count, h, w);
}

static void fuzz_editor(void) {
  int32_t h = side(), w = side();
  int64_t n = cells(1, h, w), length = CALL(maps_editor_length, h, w);
  length = length < 0 ? 0 : length - one_in(20);
  uint32_t *editor = OUTPUT(uint32_t, length);
  uint8_t *walls = OUTPUT(uint8_t, n), *placeable = OUTPUT(uint8_t, n);
  if (CALL(maps_editor_open, context(), OR_NULL(editor), length, OR_NULL(INPUT(n, between(1, 4))), h, w) < 0) return;
  for (int step = 0; step < 60; step++) {
    CALL(maps_editor_can_place, OR_NULL(editor), inside(h), inside(w));
    CALL(maps_editor_place, OR_NULL(editor), inside(h), inside(w));
    if (one_in(3)) CALL(maps_editor_remove, context(), OR_NULL(editor), inside(h), inside(w));
  }
  CALL(maps_editor_read, context(), OR_NULL(editor), OR_NULL(walls), OR_NULL(placeable));
  require_connected(noripan_maps_editor_read(NULL, editor, walls, NULL), walls, 1, h, w);
}

static void fuzz_any_map(void) {
  int32_t h = side(), w = side();
  int64_t n = cells(1, h, w), count = batch();
  uint8_t *walls = some_walls(n), *stack = some_walls(cells(count, h, w));
  CALL(maps_measure, context(), OR_NULL(stack), count, h, w, number(0, 1),
       OR_NULL(OUTPUT(noripan_maps_metrics, cells(count, 1, 1))));
  CALL(maps_repair, context(), OR_NULL(walls), h, w, OR_NULL(OUTPUT(uint8_t, n)));
}

const Target MAPS_TARGETS[] = {TARGET(generators), TARGET(editor), TARGET(any_map), {NULL, NULL}};
