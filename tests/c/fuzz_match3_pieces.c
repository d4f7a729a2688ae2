/* Levels for the match-3 fuzz targets, of random traits, flow, spawners and goals.
 *
 * Few levels drawn whole would be accepted. So a level grows by one random change at a time, and keeps those that the
 * kernel takes: the fuzzer needs no copy of the rules. */
#include "fuzz_match3.h"

enum { SIDE = NORIPAN_MATCH3_MAX_SIDE, CELLS = SIDE * SIDE, OWN = NORIPAN_MATCH3_PIECE_OWN };

typedef struct {
  noripan_match3_level_options options;
  noripan_match3_kind kinds[NORIPAN_MATCH3_MAX_KINDS];
  noripan_match3_spawner spawners[NORIPAN_MATCH3_MAX_SPAWNERS];
  int64_t goals[NORIPAN_MATCH3_ALL_GOALS], points[NORIPAN_MATCH3_ALL_GOALS], stars[NORIPAN_MATCH3_MAX_STARS];
  int32_t portals[4 * CELLS], conveyors[4 * CELLS];
  uint8_t pieces[NORIPAN_MATCH3_MAX_KINDS * CELLS], cells[CELLS], specials[CELLS], durability[CELLS], cages[CELLS];
  uint8_t jelly[CELLS], crates[CELLS], spreaders[CELLS], timers[CELLS], directions[CELLS], spawns[CELLS], exits[CELLS];
} Draft;

static Draft draft;
static noripan_match3_level_options *const options = &draft.options;

static int area(void) { return options->height * options->width; }
static int some_cell(void) { return between(0, area() - 1); }
static int some_piece(void) { return between(one_in(2) ? 1 : OWN - 1, OWN - 1 + options->kind_count); }

static void sprinkle(uint8_t *grid, int low, int high) {
  for (int count = one_in(4) ? between(1, 3 * area()) : between(1, 3); count; count--)
    grid[some_cell()] = between(low, high);
}

/* Many tries, since most fall on a cell that is taken. */
static void place_kind(int index) {
  const noripan_match3_kind *kind = draft.kinds + index;
  uint8_t *grid = draft.pieces + index * area();
  for (int tries = one_in(5) ? 12 : 2; tries; tries--) {
    uint8_t before[CELLS];
    int top = between(0, options->height - kind->height), left = between(0, options->width - kind->width);
    int layers = one_in(2) ? 1 : between(1, NORIPAN_MATCH3_MAX_LAYERS), bottom = top + kind->height;
    if (kind->where == NORIPAN_MATCH3_WHERE_EDGE && one_in(2)) layers *= 16;
    if (kind->height == 1 && one_in(4)) bottom = between(bottom, options->height);
    memcpy(before, grid, area());
    for (int row = top; row < bottom && row < options->height; row++)
      for (int col = left; col < left + kind->width && col < options->width; col++)
        grid[row * options->width + col] = layers;
    if (noripan_match3_level_make(options, NULL, 0, NULL) < 0) memcpy(grid, before, area());
  }
}

static void draw_traits(noripan_match3_kind *kind) {
  kind->where = one_in(2) ? NORIPAN_MATCH3_WHERE_TILE : number(0, NORIPAN_MATCH3_WHERE_EDGE);
  int in_tile = kind->where == NORIPAN_MATCH3_WHERE_TILE || one_in(30);
  if (one_in(3)) kind->layers = number(1, NORIPAN_MATCH3_MAX_LAYERS);
  if (one_in(5)) kind->height = number(1, 3), kind->width = number(1, 3), in_tile = 0;
  if (in_tile) {
    kind->falls = one_in(2), kind->swaps = one_in(2), kind->colored = one_in(3), kind->exits = kind->falls && one_in(3);
    if (one_in(4)) kind->emits = some_piece() + one_in(4);
    if (one_in(6)) kind->countdown = number(1, 9);
  }
  kind->holds = kind->where == NORIPAN_MATCH3_WHERE_COVER && one_in(2), kind->stops_blasts = one_in(5);
  if (one_in(4)) kind->hit_by = number(0, 7);
  if (one_in(8)) kind->color = number(1, options->colors);
  if (one_in(5)) kind->key = some_piece() + one_in(4);
  if (one_in(4)) kind->becomes = some_piece() + one_in(2);
  if (one_in(4)) kind->blast = number(1, NORIPAN_MATCH3_BLAST_BOARD);
  if (one_in(4)) kind->spreads = number(1, NORIPAN_MATCH3_SPREADS_UNDER_MATCHES);
  if (kind->emits || kind->spreads) kind->every = one_in(2) ? 1 : number(1, 3), kind->unless_hit = one_in(3);
}

static void add_kind(void) {
  if (options->kind_count == NORIPAN_MATCH3_MAX_KINDS) return;
  noripan_match3_kind *kind = draft.kinds + options->kind_count;
  TRY(match3_kind_defaults, OR_NULL(kind), options_size(sizeof *kind) % (sizeof *kind + 1));
  noripan_match3_kind_defaults(kind, sizeof *kind, NULL);
  memset(kind->name, 'A' + options->kind_count, one_in(8) ? NORIPAN_MATCH3_MAX_NAME - between(0, 1) : 1);
  draw_traits(kind);
  options->kind_count++;
  if (noripan_match3_level_make(options, NULL, 0, NULL) >= 0) place_kind(options->kind_count - 1);
}

/* Some turn every refill into a piece, with no limit. */
static void add_spawner(void) {
  if (options->spawner_count == NORIPAN_MATCH3_MAX_SPAWNERS) return;
  noripan_match3_spawner *spawner = draft.spawners + options->spawner_count++;
  TRY(match3_spawner_defaults, OR_NULL(spawner), options_size(sizeof *spawner) % (sizeof *spawner + 1));
  noripan_match3_spawner_defaults(spawner, sizeof *spawner, NULL);
  spawner->piece = one_in(20) ? number(0, 50) : some_piece(), spawner->chance = one_in(4) ? 1 : share() / between(1, 9);
  if (one_in(3)) spawner->every = number(0, 3);
  if (one_in(3)) spawner->least = number(0, one_in(3) ? 300 : 3);
  if (one_in(3)) spawner->most = number(0, 9);
  if (one_in(3)) spawner->limit = number(0, 9);
  if (one_in(4)) spawner->chosen = spawner->cells[0][between(0, options->width - 1)] = 1;
}

static void add_link(int32_t *links, int64_t *count, int from, int to) {
  const int32_t width = options->width, link[] = {from / width, from % width, to / width, to % width};
  if (*count < CELLS) memcpy(links + 4 * (*count)++, link, sizeof link);
  if (one_in(200)) links[between(0, 4 * *count - 1)] = number(0, SIDE);
}

/* Along a row, down a column, or all over. */
static void add_circle(int32_t *links, int64_t *count) {
  int first = some_cell(), length = between(2, 6), step = one_in(2) ? 1 : one_in(2) ? options->width : some_cell();
  for (int i = 0; i < length; i++)
    add_link(links, count, (first + i * step) % area(), (first + (i + 1) % length * step) % area());
}

static void add_portals(void) {
  int col = between(0, options->width - 1), to = one_in(2) ? col : some_cell();
  if (one_in(3)) add_circle(draft.portals, &options->portal_count);
  else add_link(draft.portals, &options->portal_count, one_in(2) ? area() - options->width + col : some_cell(), to);
}

static void add_conveyor(void) { add_circle(draft.conveyors, &options->conveyor_count); }

static void change_flow(void) {
  int way = between(0, NORIPAN_MATCH3_RIGHT + one_in(20)), from = some_cell();
  switch (between(0, 3)) {
    case 0: options->directions = draft.directions, sprinkle(draft.directions, 0, way); break;
    case 1: options->directions = draft.directions, memset(draft.directions + from, way, area() - from); break;
    case 2: options->spawn_cells = draft.spawns, sprinkle(draft.spawns, 1, 1 + one_in(20)); break;
    default: options->exits = draft.exits, sprinkle(draft.exits, 1, 1 + one_in(20));
  }
}

static void change_layers(void) {
  switch (between(0, 7)) {
    case 0: draft.cells[some_cell()] = 0; break;
    case 1: sprinkle(draft.specials, 1, NORIPAN_MATCH3_SPECIAL_INGREDIENT); break;
    case 2: sprinkle(draft.durability, 1, 4); break;
    case 3: sprinkle(draft.cages, 1, 1); break;
    case 4: sprinkle(draft.jelly, 1, 3); break;
    case 5: sprinkle(one_in(2) ? draft.crates : draft.spreaders, 1, 1); break;
    default:
      options->timers = draft.timers;
      for (int i = 0; i < options->kind_count * area(); i++)
        if (draft.pieces[i] && (draft.kinds[i / area()].emits || draft.kinds[i / area()].countdown))
          draft.timers[i % area()] = between(0, NORIPAN_MATCH3_MAX_TIMER + 1);
  }
}

static void change_scoring(void) {
  int goal = one_in(2) ? NORIPAN_MATCH3_GOAL_PIECE + some_piece() : between(0, NORIPAN_MATCH3_ALL_GOALS - 1);
  switch (between(0, 4)) {
    case 0: draft.points[goal] = one_in(3) ? 1000000 : number(0, 500); break;
    case 1: options->tile_points = options->move_points = one_in(3) ? 1000000 : number(0, 50); break;
    case 2:
      options->star_count = between(0, NORIPAN_MATCH3_MAX_STARS);
      for (int i = 0; i < options->star_count; i++) draft.stars[i] = 300LL * i + number(1, 300);
      break;
    default: draft.goals[goal] = one_in(3) ? NORIPAN_MATCH3_ALL_OF_THEM : one_in(4) ? INT32_MAX : number(1, 40);
  }
}

static void start_draft(void) {
  memset(&draft, 0, sizeof draft);
  memset(draft.cells, 1, CELLS), memset(draft.durability, 1, CELLS);
  noripan_match3_level_defaults(options, sizeof *options);
  int largest = one_in(8);
  options->height = largest ? SIDE : between(1, 11), options->width = largest ? SIDE : between(1, 11);
  options->colors = between(one_in(10) ? 2 : 4, 7), options->move_limit = between(1, 12);
  options->specials = !one_in(8), options->homing = options->specials && one_in(3), options->tap = one_in(2);
  options->slide = one_in(2), options->through_holes = one_in(2);
  options->cells = draft.cells, options->special_tiles = draft.specials, options->durability = draft.durability;
  options->cages = draft.cages, options->jelly = draft.jelly, options->crates = draft.crates;
  options->spreaders = draft.spreaders, options->pieces = draft.pieces, options->stars = draft.stars;
  options->portals = draft.portals, options->conveyors = draft.conveyors;
  options->kinds = draft.kinds, options->kind_size = sizeof *draft.kinds;
  options->spawners = draft.spawners, options->spawner_size = sizeof *draft.spawners;
  options->goals = draft.goals, options->points = draft.points;
  options->goal_count = options->point_count = NORIPAN_MATCH3_ALL_GOALS;
  /* The most legal moves that a board can have. */
  if (one_in(largest ? 4 : 40)) memset(draft.specials, between(1, NORIPAN_MATCH3_SPECIAL_COLOR), CELLS);
}

static void *copy_of(const void *items, int64_t size, int alignment) {
  return items ? memcpy(buffer(size, alignment, 1), items, size) : NULL;
}

/* Each array in a buffer of just its size. */
static noripan_match3_level_options fitted(void) {
  noripan_match3_level_options fit = *options;
  const uint8_t **grids[] = {&fit.timers, &fit.directions, &fit.spawn_cells, &fit.exits};
  for (int i = 0; i < 4; i++) *grids[i] = copy_of(*grids[i], area(), 1);
  fit.pieces = copy_of(fit.pieces, fit.kind_count * area(), 1);
  fit.kinds = copy_of(fit.kinds, fit.kind_count * fit.kind_size, 4);
  fit.spawners = copy_of(fit.spawners, fit.spawner_count * fit.spawner_size, 8);
  fit.portals = copy_of(fit.portals, 16 * fit.portal_count, 4);
  fit.conveyors = copy_of(fit.conveyors, 16 * fit.conveyor_count, 4);
  fit.stars = copy_of(fit.stars, 8 * fit.star_count, 8);
  int64_t *counts[] = {&fit.kind_count,     &fit.kind_size,    &fit.spawner_count, &fit.spawner_size,
                       &fit.conveyor_count, &fit.portal_count, &fit.point_count,   &fit.star_count};
  if (one_in(20)) *counts[between(0, 7)] = one_in(2) ? -1 : one_in(2) ? INT64_MAX : 0;
  return fit;
}

static Bytes damaged_copy(Bytes level) {
  Bytes stored = room(noripan_match3_level_save(EXACTLY(level), NULL, 0, NULL));
  if (noripan_match3_level_save(EXACTLY(level), EXACTLY(stored), NULL) < 0) return level;
  int64_t past_design = sizeof(noripan_match3_design);
  int64_t from = one_in(4) || stored.size <= past_design ? 0 : between(past_design, stored.size - 1);
  damage((uint8_t *)stored.at + from, stored.size - from);
  if (one_in(10)) stored.size = between(0, stored.size), stored.at = copy_of(stored.at, stored.size, 1);
  if (!one_in(8)) reseal(EXACTLY(stored));
  Bytes loaded = room(TRY(match3_level_load, EXACTLY(stored), NULL, 0));
  return TRY(match3_level_load, EXACTLY(stored), EXACTLY(loaded)) < 0 ? level : loaded;
}

Bytes some_level_with_pieces(void) {
  void (*const changes[])(void) = {add_kind,     add_kind,    add_kind,      add_spawner,   add_portals,
                                   add_conveyor, change_flow, change_layers, change_layers, change_scoring};
  static Draft before;
  start_draft();
  int only_kinds = one_in(60);
  for (int count = only_kinds ? 80 : between(1, 20); count; count--) {
    before = draft;
    changes[only_kinds ? 0 : between(0, sizeof changes / sizeof *changes - 1)]();
    if (TRY(match3_level_make, options, NULL, 0) < 0) draft = before;
  }
  noripan_match3_level_options fit = fitted();
  Bytes level = room(TRY(match3_level_make, &fit, NULL, 0));
  level.size = TRY(match3_level_make, &fit, EXACTLY(level));
  return level.size >= 0 && one_in(3) ? damaged_copy(level) : level;
}
