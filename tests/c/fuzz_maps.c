/* Fuzz targets: map generators, the editor, metrics and repair. */
#include "fuzz_grids.h"

static void require_connected(int64_t status, const uint8_t *walls, int64_t count, int32_t h, int32_t w) {
  uint8_t connected = 1;
  if (status >= 0 && count > 0) noripan_grid_is_connected(NULL, walls, 1, h, w, 4, &connected);
  require(connected, "a generated map is connected");
}

static void require_passable(int64_t status, const uint8_t *walls, int64_t count, int32_t h, int32_t w, int64_t unit) {
  noripan_maps_metrics_options options;
  noripan_maps_metrics found;
  require_connected(status, walls, count, h, w);
  if (status < 0 || count <= 0) return;
  noripan_maps_metrics_defaults(&options, sizeof options);
  options.clearance = unit;
  noripan_maps_find_metrics(NULL, &options, walls, 1, h, w, &found, NULL);
  require(found.regions == 1, "the places of a unit in a generated map are one region");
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

static void fuzz_options(void) {
  int32_t h = side(), w = one_in(4) ? h : side(), capacity = between(0, 5);
  int64_t n = cells(1, h, w), count = batch();
  uint64_t seed = one_in(2) ? draw() : draw() % 1000, first = one_in(10) ? UINT64_MAX - draw() % 3 : draw() % 9;
  uint8_t *walls = OUTPUT(uint8_t, cells(count, h, w)), *fixed = ZEROS(uint8_t, n);
  for (int i = n ? between(0, one_in(4) ? (int32_t)n : 4) : 0; i > 0; i--)
    fixed[draw() % n] = one_in(200) ? between(0, 5) : one_in(8) ? NORIPAN_CELL_FLOOR : NORIPAN_CELL_WALL;

  noripan_maps_scatter_options scatter;
  DEFAULTS(maps_scatter, &scatter);
  scatter.height = h, scatter.width = w, scatter.fraction = share(), scatter.exact = one_in(2);
  scatter.dotnet = one_in(4), scatter.symmetry = number(0, 6), scatter.fixed = one_in(3) ? NULL : fixed;
  if (one_in(2)) scatter.keep_row = inside(h), scatter.keep_col = inside(w);
  require_connected(TRY(maps_make_scatter, context(), OR_NULL(&scatter), seed, first, count, OR_NULL(walls)), walls,
                    count, h, w);

  noripan_maps_caves_options caves;
  DEFAULTS(maps_caves, &caves);
  caves.height = h, caves.width = w, caves.fraction = share(), caves.steps = number(0, 6);
  caves.corridor_width = number(1, 4);
  require_connected(TRY(maps_make_caves, context(), OR_NULL(&caves), seed, first, count, OR_NULL(walls)), walls, count,
                    h, w);

  noripan_maps_rooms_options rooms;
  DEFAULTS(maps_rooms, &rooms);
  rooms.height = h, rooms.width = w, rooms.corridor_width = number(1, 3), rooms.loops = share();
  rooms.shrink_rooms = one_in(2);
  if (one_in(2)) rooms.min_room = number(1, 6);
  if (one_in(2)) rooms.max_room = number(2, 12);
  int32_t *counts = OUTPUT(int32_t, cells(count, 1, 1)), most = TRY(maps_max_rooms, &rooms);
  int64_t status = TRY(maps_make_rooms, context(), &rooms, seed, first, count, OR_NULL(walls),
                       OR_NULL(OUTPUT(int32_t, cells(count, capacity, 4))), one_in(30) ? -1 : capacity, counts);
  require_connected(status, walls, count, h, w);
  require(status < 0 || count == 0 || counts[0] <= most, "a map has no more rooms than noripan_maps_max_rooms says");

  noripan_maps_maze_options maze;
  DEFAULTS(maps_maze, &maze);
  maze.height = h, maze.width = w, maze.corridor_width = number(1, 4), maze.loops = share();
  require_connected(TRY(maps_make_maze, context(), OR_NULL(&maze), seed, first, count, OR_NULL(walls)), walls, count, h,
                    w);
}

/* A caller with an older struct gets a unit of one cell, whatever follows that struct in memory. */
#define UNIT_OF(options) ((options).struct_size == sizeof(options) ? (options).clearance : 1)

static void fuzz_clearance(void) {
  int32_t h = side(), w = one_in(4) ? h : side(), unit = number(1, 4);
  int64_t count = batch(), status;
  uint8_t *walls = OUTPUT(uint8_t, cells(count, h, w));

  noripan_maps_scatter_options scatter;
  DEFAULTS(maps_scatter, &scatter);
  scatter.height = h, scatter.width = w, scatter.fraction = share(), scatter.exact = one_in(3);
  scatter.symmetry = one_in(2) ? 0 : number(0, 5), scatter.clearance = unit;
  status = TRY(maps_make_scatter, context(), &scatter, draw(), 0, count, walls);
  require_passable(status, walls, count, h, w, UNIT_OF(scatter));

  noripan_maps_caves_options caves;
  DEFAULTS(maps_caves, &caves);
  caves.height = h, caves.width = w, caves.fraction = share(), caves.clearance = unit;
  require_passable(TRY(maps_make_caves, context(), &caves, draw(), 0, count, walls), walls, count, h, w, UNIT_OF(caves));

  noripan_maps_maze_options maze;
  DEFAULTS(maps_maze, &maze);
  maze.height = h, maze.width = w, maze.clearance = unit, maze.openings = one_in(2);
  require_passable(TRY(maps_make_maze, context(), &maze, draw(), 0, count, walls), walls, count, h, w, UNIT_OF(maze));
  TRY(maps_maze_openings, OR_NULL(&maze), OR_NULL(OUTPUT(int32_t, 4)));

  uint8_t *stack = some_walls(cells(count, h, w)), *one = some_walls(cells(1, h, w));
  noripan_maps_repair_options repair;
  DEFAULTS(maps_repair, &repair);
  repair.clearance = unit;
  walls = one_in(4) ? stack : walls;
  status = TRY(maps_repair_batch, context(), OR_NULL(&repair), OR_NULL(stack), count, h, w, OR_NULL(walls));
  require_connected(status, walls, count, h, w);
  TRY(maps_find_blocked, context(), OR_NULL(one), h, w, unit, OR_NULL(OUTPUT(uint8_t, cells(1, h, w))));
}

static void fuzz_chunks(void) {
  int32_t h = side(), w = side(), kind = number(0, 3);
  int64_t count = batch(), *positions = OUTPUT(int64_t, cells(count, 1, 2));
  uint8_t *walls = OUTPUT(uint8_t, cells(count, h, w));
  noripan_maps_chunk_options options;
  DEFAULTS(maps_chunk, &options);
  options.height = h, options.width = w, options.clearance = number(1, 3);
  if (one_in(kind < 2 ? 2 : 30)) options.fraction = share();
  if (one_in(kind == NORIPAN_CHUNK_SCATTER ? 2 : 30)) options.exact = 1;
  if (one_in(kind == NORIPAN_CHUNK_CAVES ? 2 : 30)) options.steps = number(0, 6);
  if (one_in(kind == NORIPAN_CHUNK_SCATTER ? 30 : 2)) options.corridor_width = number(1, 4);
  if (one_in(kind == NORIPAN_CHUNK_ROOMS ? 3 : 30)) options.min_room = number(1, 6), options.max_room = number(2, 12);
  if (one_in(kind < 2 ? 30 : 2)) options.loops = share();
  int64_t status = TRY(maps_make_chunks, context(), OR_NULL(&options), kind, draw(), OR_NULL(positions), count,
                       OR_NULL(walls));
  require_passable(status, walls, count, h, w, UNIT_OF(options));
}

static void fuzz_edit(void) {
  int32_t h = side(), w = side();
  int64_t n = cells(1, h, w), size = TRY(maps_edit_start, NULL, NULL, h, w, NULL, 0);
  size = size < 0 ? 0 : size - one_in(20);
  void *editor = buffer(size, 8, 256);
  uint8_t *walls = OUTPUT(uint8_t, n), *placeable = OUTPUT(uint8_t, n);
  if (TRY(maps_edit_start, context(), OR_NULL(INPUT(n, between(1, 4))), h, w, editor, size) < 0) return;
  for (int step = 0; step < 60; step++) {
    TRY(maps_edit_can_place, OR_NULL(editor), size - one_in(40), inside(h), inside(w));
    TRY(maps_edit_place, OR_NULL(editor), size, inside(h), inside(w));
    if (one_in(3)) TRY(maps_edit_remove, context(), OR_NULL(editor), size, inside(h), inside(w));
  }
  TRY(maps_edit_read, context(), OR_NULL(editor), size, OR_NULL(walls), OR_NULL(placeable));
  require_connected(noripan_maps_edit_read(NULL, editor, size, walls, NULL, NULL), walls, 1, h, w);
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

  noripan_maps_metrics_options options;
  DEFAULTS(maps_metrics, &options);
  options.exact = one_in(2), options.clearance = number(1, 3);
  TRY(maps_find_metrics, context(), OR_NULL(&options), OR_NULL(stack), count, h, w,
      OR_NULL(OUTPUT(noripan_maps_metrics, cells(count, 1, 1))));
  TRY(maps_join_regions, context(), OR_NULL(walls), h, w, one_in(40) ? walls : OR_NULL(OUTPUT(uint8_t, n)));
}

const Target MAPS_TARGETS[] = {TARGET(generators), TARGET(options), TARGET(editor), TARGET(edit),
                               TARGET(any_map),    TARGET(clearance), TARGET(chunks), {NULL, NULL}};
