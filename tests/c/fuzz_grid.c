/* Fuzz targets: regions, distances and paths. */
#include "fuzz_grids.h"

static int32_t connectivity(void) { return one_in(20) ? number(0, 9) : 4 * between(1, 2); }

static void fuzz_grid(void) {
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

  noripan_grid_options options;
  DEFAULTS(grid, &options);
  options.connectivity = connectivity();
  TRY(grid_fill_region, context(), OR_NULL(&options), OR_NULL(values), size, h, w, inside(h), inside(w),
      OR_NULL(ZEROS(uint8_t, n)));
  TRY(grid_check_connected, context(), OR_NULL(&options), OR_NULL(stack), count, h, w,
      OR_NULL(INPUT(cells(count, 1, 1), 2)));
  TRY(grid_label_regions, context(), OR_NULL(&options), OR_NULL(walls), h, w, OR_NULL(steps));
  TRY(grid_find_distances, context(), OR_NULL(walls), h, w, OR_NULL(pairs), one_in(30) ? -1 : sources, OR_NULL(steps));
  TRY(grid_find_path, context(), OR_NULL(walls), h, w, inside(h), inside(w), inside(h), inside(w),
      OR_NULL(OUTPUT(int32_t, 2 * capacity)), capacity);
}

const Target GRID_TARGETS[] = {TARGET(grid), {NULL, NULL}};
