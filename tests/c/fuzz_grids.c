/* Fuzz targets: grids, maps, Flood-It and match-3 scans. */
#include "fuzz.h"

static int32_t side(void) { return number(1, one_in(6) ? 140 : one_in(2) ? 4 : 24); }
static int64_t batch(void) { return one_in(20) ? between(-1, 0) : between(1, 3); }
static int32_t connectivity(void) { return one_in(20) ? number(0, 9) : 4 * between(1, 2); }
static int32_t inside(int32_t length) { return one_in(30) ? length : number(0, length > 0 ? length - 1 : 0); }

/* Any bytes, from nearly all floor to nearly all wall. */
static uint8_t *some_walls(int64_t size) {
  uint8_t *walls = INPUT(size, 256);
  int floor = between(0, 256);
  for (int64_t i = 0; i < size; i++) walls[i] *= walls[i] >= floor;
  return walls;
}

static void *wide_cells(int64_t count, int32_t *size) {
  int bytes = 1 << between(0, 3), colors = between(1, 4);
  uint8_t *values = buffer(count * bytes, bytes, 1);
  for (int64_t i = 0; i < count; i++) values[i * bytes + bytes - 1] = draw() % colors;
  *size = one_in(30) ? 3 * between(-1, 3) : bytes;
  return values;
}

void fuzz_grid(void) {
  int32_t h = side(), w = side(), size, sources = between(0, 3);
  int64_t n = cells(1, h, w), count = batch();
  uint8_t *walls = some_walls(n), *stack = some_walls(cells(count, h, w));
  void *values = wide_cells(n, &size);
  int32_t *steps = OUTPUT(int32_t, n), *pairs = OUTPUT(int32_t, 2 * sources), capacity = between(0, 60);
  for (int i = 0; i < 2 * sources; i++) pairs[i] = inside(i % 2 ? w : h);
  CALL(grid_flood_fill, context(), OR_NULL(values), size, h, w, inside(h), inside(w), connectivity(),
       OR_NULL(ZEROS(uint8_t, n)));
  CALL(grid_is_connected, context(), OR_NULL(stack), count, h, w, connectivity(),
       OR_NULL(INPUT(cells(count, 1, 1), 2)));
  CALL(grid_label, context(), OR_NULL(walls), h, w, connectivity(), OR_NULL(steps));
  CALL(grid_distances, context(), OR_NULL(walls), h, w, OR_NULL(pairs), one_in(30) ? -1 : sources, OR_NULL(steps));
  if (one_in(4)) damage(steps, 4 * n);
  CALL(grid_path, OR_NULL(steps), h, w, inside(h), inside(w), OR_NULL(OUTPUT(int32_t, 2 * capacity)), capacity);
  CALL(maps_measure, context(), OR_NULL(stack), count, h, w, number(0, 1),
       OR_NULL(OUTPUT(noripan_maps_metrics, cells(count, 1, 1))));
  CALL(maps_repair, context(), OR_NULL(walls), h, w, OR_NULL(OUTPUT(uint8_t, n)));
}

static void require_connected(int64_t status, const uint8_t *walls, int64_t count, int32_t h, int32_t w) {
  uint8_t connected = 1;
  if (status >= 0 && count > 0) noripan_grid_is_connected(NULL, walls, 1, h, w, 4, &connected);
  require(connected, "a generated map is connected");
}

void fuzz_generators(void) {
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

void fuzz_editor(void) {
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

void fuzz_flood(void) {
  int32_t h = number(1, one_in(20) ? 66 : 9), w = number(1, one_in(20) ? 66 : 9);
  int32_t colors = one_in(8) ? between(1, 40) : between(1, 6);
  int64_t n = cells(1, h, w), count = batch(), items = cells(count, 1, 1);
  noripan_flood_options options = {one_in(30) ? -1 : between(1, 500), number(0, 1 << 20), number(0, 1), number(0, 20)};
  noripan_context *steer = context();
  steer->budget = between(1, 3000);
  uint8_t *moves = OUTPUT(uint8_t, items * n), *board = INPUT(n, colors);
  CALL(flood_solve, steer, OR_NULL(INPUT(items * n, colors)), count, h, w, inside(h), inside(w), OR_NULL(&options),
       OR_NULL(moves), OR_NULL(OUTPUT(noripan_flood_result, items)));
  context()->budget = between(1, 3000);
  CALL(flood_generate, steer, h, w, number(1, colors), inside(h), inside(w), one_in(2) ? -1 : number(0, 12),
       number(0, 20), OR_NULL(&options), draw(), draw(), count, OR_NULL(OUTPUT(uint8_t, items * n)),
       OR_NULL(OUTPUT(int32_t, items)), OR_NULL(moves));
  noripan_flood_game *game = OUTPUT(noripan_flood_game, 1);
  int32_t *links = OUTPUT(int32_t, n);
  if (CALL(flood_start, context(), OR_NULL(game), OR_NULL(board), OR_NULL(links), h, w, inside(h), inside(w)) < 0)
    return;
  for (int move = 0; move < 30; move++)
    CALL(flood_play, context(), OR_NULL(game), OR_NULL(board), OR_NULL(links), number(0, colors));
}

void fuzz_scans(void) {
  int32_t h = side(), w = side(), size;
  int64_t count = batch(), n = cells(count, h, w);
  void *boards = wide_cells(n, &size);
  CALL(match3_scan, context(), OR_NULL(boards), size, count, h, w, OR_NULL(OUTPUT(uint8_t, n)));
  CALL(match3_match_types, context(), OR_NULL(boards), size, count, h, w, OR_NULL(OUTPUT(uint8_t, n)));
  CALL(match3_run_lengths, context(), OR_NULL(boards), size, count, h, w, OR_NULL(OUTPUT(int32_t, n)),
       OR_NULL(OUTPUT(int32_t, n)));
}
