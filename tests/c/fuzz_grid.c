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
}

static int32_t *some_cells(int64_t count, int32_t h, int32_t w) {
  int32_t *pairs = OUTPUT(int32_t, 2 * count);
  for (int i = 0; i < 2 * count; i++) pairs[i] = inside(i % 2 ? w : h);
  return pairs;
}

static double *some_costs(int64_t count) {
  double *costs = one_in(2) ? NULL : OUTPUT(double, count);
  for (int64_t i = 0; costs && i < count; i++) costs[i] = between(1, 9) / 4.0;
  if (costs && one_in(4)) damage(costs, 8 * count);
  return costs;
}

static void fuzz_paths(void) {
  int32_t h = side(), w = side(), size = 1, capacity = between(-1, 90), sources = between(0, 3);
  int64_t n = cells(1, h, w), count = batch(), all = cells(count, h, w), items = cells(count, 1, 1);
  void *walls = one_in(4) ? wide_cells(n, &size) : some_walls(n);
  noripan_grid_path_options options;
  DEFAULTS(grid_path, &options);
  options.connectivity = connectivity(), options.clearance = one_in(2) ? 1 : number(1, 3);
  TRY(grid_find_path, context(), OR_NULL(&options), OR_NULL(walls), size, some_costs(n), h, w, inside(h), inside(w),
      inside(h), inside(w), OR_NULL(OUTPUT(int32_t, cells(capacity, 2, 1))), capacity, OR_NULL(OUTPUT(double, 1)));
  TRY(grid_find_paths, context(), OR_NULL(&options), OR_NULL(walls), size, some_costs(n), h, w,
      OR_NULL(some_cells(items, h, w)), OR_NULL(some_cells(items, h, w)), count,
      OR_NULL(OUTPUT(int32_t, cells(capacity, 2, 1))), capacity, OR_NULL(OUTPUT(int32_t, items)),
      OR_NULL(OUTPUT(double, items)));
  TRY(grid_measure_distances, context(), OR_NULL(&options), OR_NULL(some_walls(all)), some_costs(all), count, h, w,
      OR_NULL(some_cells(items * sources, h, w)), one_in(30) ? -1 : sources, one_in(2) ? NULL : OUTPUT(int32_t, all),
      OR_NULL(OUTPUT(double, all)));
}

const Target GRID_TARGETS[] = {TARGET(grid), TARGET(paths), {NULL, NULL}};
