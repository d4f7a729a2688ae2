/* Fuzz targets: levels. */
#include "fuzz_grids.h"

/* Marks a cell as held, which it must not yet be. */
static void hold(uint8_t *held, int32_t h, int32_t w, const int32_t *cell) {
  require(cell[0] >= 0 && cell[0] < h && cell[1] >= 0 && cell[1] < w, "a level's cells are inside its map");
  require(!held[cell[0] * w + cell[1]], "a level's cells are floor, and hold one thing each");
  held[cell[0] * w + cell[1]] = 1;
}

static int64_t within(int64_t value, int64_t most) { return value < 0 || value > most ? 0 : value; }

static void fuzz_populate(void) {
  int32_t h = side(), w = side(), kind_count = one_in(40) ? -1 : between(0, 3), kinds[6];
  int64_t n = cells(1, h, w), count = batch(), spawn_count = 0;
  uint8_t *walls = some_walls(cells(count, h, w)), *joined = OUTPUT(uint8_t, n);
  for (int64_t i = 0; n && i < count && !one_in(20); i++)
    if (noripan_maps_join_regions(NULL, walls + i * n, h, w, joined, NULL) >= 0) memcpy(walls + i * n, joined, n);
  for (int i = 0; i < kind_count; i++) {
    kinds[2 * i] = number(0, 6), kinds[2 * i + 1] = number(0, 3);
    spawn_count += within(kinds[2 * i], NORIPAN_MAPS_MAX_SPAWNS);
  }

  noripan_maps_populate_options options;
  DEFAULTS(maps_populate, &options);
  options.locks = number(0, one_in(10) ? 64 : 3), options.max_door = number(1, one_in(4) ? 64 : 12);
  options.clearance = one_in(4) ? number(1, 3) : 1, options.skip_unfit = one_in(2);
  if (one_in(3)) options.safe_distance = number(0, 9);
  int64_t locks = within(options.locks, NORIPAN_MAPS_MAX_LOCKS), door = within(options.max_door, NORIPAN_MAPS_MAX_DOOR);
  int64_t items = count > 0 ? count : 0;
  if (options.struct_size != sizeof options) door = NORIPAN_MAPS_MAX_DOOR; /* an older header gets the default */
  noripan_maps_level *levels = OUTPUT(noripan_maps_level, items);
  int32_t *keys = OUTPUT(int32_t, 2 * items * locks), *doors = OUTPUT(int32_t, 2 * items * locks * door);
  int32_t *spawns = OUTPUT(int32_t, 2 * items * spawn_count);
  int64_t status = TRY(maps_populate, context(), &options, OR_NULL(walls), count, h, w, OR_NULL(kinds), kind_count,
                       draw(), draw(), OR_NULL(levels), OR_NULL(keys), OR_NULL(doors), OR_NULL(spawns));
  if (status < 0 || count == 0 || levels->solution_length < 0 || options.struct_size != sizeof options) return;
  require(status == spawn_count, "a level has all its spawns");
  hold(walls, h, w, levels->start), hold(walls, h, w, levels->goal);
  for (int64_t i = 0; i < locks; i++) hold(walls, h, w, keys + 2 * i);
  for (int64_t i = 0; i < spawn_count; i++) hold(walls, h, w, spawns + 2 * i);
  for (int64_t i = 0; i < locks * door; i++)
    if (i % door == 0 || doors[2 * i] >= 0) hold(walls, h, w, doors + 2 * i);
}

const Target MAPS_LEVEL_TARGETS[] = {TARGET(populate), {NULL, NULL}};
