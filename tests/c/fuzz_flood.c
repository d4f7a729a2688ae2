/* Fuzz targets: Flood-It. */
#include "fuzz_grids.h"

static void fuzz_flood_adapters(void) {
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

static void fuzz_flood_searches(void) {
  int32_t h = number(1, one_in(20) ? 66 : 9), w = number(1, one_in(20) ? 66 : 9);
  int32_t colors = one_in(8) ? between(1, 60) : between(1, 6), unsolved = one_in(8);
  int64_t n = cells(1, h, w), count = batch(), items = cells(count, 1, 1);
  uint8_t *moves = OUTPUT(uint8_t, items * n);
  noripan_flood_solve_options solve;
  DEFAULTS(flood_solve, &solve);
  solve.fast = one_in(2), solve.brief = one_in(2), solve.memory_budget = number(1, 1 << 20);
  if (one_in(2)) solve.work_budget = number(1, 500);
  if (one_in(2)) solve.beam = number(1, 20);
  noripan_context *steer = context();
  steer->budget = between(1, 3000);
  TRY(flood_find_solutions, steer, OR_NULL(&solve), OR_NULL(INPUT(items * n, colors)), count, h, w, inside(h),
      inside(w), unsolved ? NULL : OR_NULL(moves), unsolved ? NULL : OR_NULL(OUTPUT(noripan_flood_result, items)));

  noripan_flood_generate_options level;
  DEFAULTS(flood_generate, &level);
  level.height = h, level.width = w, level.colors = number(1, colors), level.attempts = number(0, 20);
  level.start_row = inside(h), level.start_col = inside(w), level.memory_budget = number(1, 1 << 20);
  if (one_in(2)) level.par = number(0, 12);
  if (one_in(2)) level.work_budget = number(1, 500);
  context()->budget = between(1, 3000);
  TRY(flood_make_levels, steer, OR_NULL(&level), draw(), draw(), count, OR_NULL(OUTPUT(uint8_t, items * n)),
      unsolved ? NULL : OR_NULL(OUTPUT(int32_t, items)), unsolved ? NULL : OR_NULL(moves));
}

static void fuzz_flood_simulate(void) {
  int32_t h = number(1, one_in(20) ? 66 : 12), w = number(1, one_in(20) ? 66 : 12);
  int32_t colors = one_in(8) ? between(1, 60) : between(1, 6);
  int64_t count = batch(), items = cells(count, 1, 1);
  noripan_flood_simulate_options options;
  DEFAULTS(flood_simulate, &options);
  options.skill = between(-1, 21) / 20.0;
  if (one_in(2)) options.move_limit = number(0, 30);
  TRY(flood_simulate_games, context(), OR_NULL(&options), OR_NULL(INPUT(cells(1, h, w), colors)), h, w, inside(h),
      inside(w), draw(), draw(), count, OR_NULL(OUTPUT(uint8_t, items)), OR_NULL(OUTPUT(int32_t, items)));
}

typedef struct {
  void *state;
  int64_t size;
} Game;

#define GAME OR_NULL(game.state), one_in(40) ? between(-1, (int32_t)game.size) : game.size

static void play_on(Game game, int32_t h, int32_t w, int32_t colors, int steps) {
  int64_t n = cells(1, h, w);
  uint8_t *board = OUTPUT(uint8_t, n), *owned = OUTPUT(uint8_t, n), *first = OUTPUT(uint8_t, n);
  uint8_t *listed = OUTPUT(uint8_t, 256);
  noripan_flood_game_info *info = OUTPUT(noripan_flood_game_info, 1);
  noripan_flood_hint_options hint;
  DEFAULTS(flood_hint, &hint);
  hint.work_budget = number(1, 500), hint.memory_budget = number(1, 1 << 20);
  if (one_in(2)) hint.skill = between(-1, 21) / 20.0, hint.seed = draw();
  while (steps--) {
    int32_t color = number(0, colors), room = between(-1, 256);
    if (one_in(6)) {
      noripan_context *steer = context();
      steer->budget = between(1, 3000);
      color = TRY(flood_game_hint, steer, OR_NULL(&hint), GAME);
    }
    TRY(flood_game_play, context(), GAME, color);
    if (one_in(5)) TRY(flood_game_undo, context(), GAME);
    if (!one_in(4)) continue;
    TRY(flood_game_outcome, GAME);
    TRY(flood_game_describe, GAME, OR_NULL(info), options_size(sizeof *info));
    TRY(flood_game_moves, GAME, OR_NULL(listed + 256 - (room < 0 ? 0 : room)), room);
    int64_t left = TRY(flood_game_finish, GAME, OR_NULL(listed + 256 - (room < 0 ? 0 : room)), room);
    if (left >= 0 && left <= room) TRY(flood_game_set_finish, GAME, OR_NULL(listed + 256 - room), left - one_in(4));
    TRY(flood_game_useful_colors, context(), GAME, OR_NULL(listed + 256 - (room < 0 ? 0 : room)), room);
    TRY(flood_game_read, context(), GAME, h + one_in(30), w, OR_NULL(board), OR_NULL(owned), OR_NULL(first));
    TRY(flood_game_cell, context(), GAME, inside(h), inside(w));
  }
}

static void save_and_load(Game game, int32_t h, int32_t w, int32_t colors) {
  int64_t length = TRY(flood_game_save, context(), GAME, NULL, 0);
  if (length < 0) return;
  length -= one_in(20);
  uint8_t *data = OUTPUT(uint8_t, length), *again = OUTPUT(uint8_t, length);
  if (TRY(flood_game_save, context(), GAME, data, length) < 0) return;
  int whole = one_in(2);
  if (!whole) damage(data, length);
  if (!whole && !one_in(5)) reseal(data, length);
  Game loaded = {NULL, TRY(flood_game_load, NULL, data, length, NULL, 0)};
  require(loaded.size > 0 || !whole, "a saved game loads");
  if (loaded.size < 0) return;
  loaded.size -= one_in(20);
  loaded.state = buffer(loaded.size, 8, 256);
  if (TRY(flood_game_load, context(), OR_NULL(data), length - one_in(30), loaded.state, loaded.size) < 0) return;
  int64_t saved = TRY(flood_game_save, NULL, loaded.state, loaded.size, again, length);
  require(!whole || (saved == length && !memcmp(data, again, length)), "a loaded game saves to the same bytes");
  play_on(loaded, h, w, colors, 10);
}

static void fuzz_flood_game(void) {
  int32_t h = number(1, one_in(20) ? 70 : 9), w = number(1, one_in(20) ? 70 : 9), row = inside(h), col = inside(w);
  int32_t colors = one_in(8) ? between(1, 60) : between(1, 6);
  noripan_flood_game_options options;
  DEFAULTS(flood_game, &options);
  options.history = !one_in(5);
  if (one_in(3)) options.move_limit = number(0, 30);
  Game game = {NULL, TRY(flood_game_start, context(), &options, NULL, h, w, row, col, NULL, 0)};
  if (game.size < 0 || game.size > 1 << 20) return;
  game.size -= one_in(30);
  game.state = buffer(game.size, one_in(30) ? 4 : 8, 256);
  uint8_t *board = INPUT(cells(1, h, w), colors);
  if (TRY(flood_game_start, context(), &options, OR_NULL(board), h, w, row, col, game.state, game.size) < 0) return;
  play_on(game, h, w, colors, one_in(20) ? 700 : between(0, 30));
  save_and_load(game, h, w, colors);
  damage(game.state, game.size);
  play_on(game, h, w, colors, 10);
  TRY(flood_game_save, context(), GAME, OUTPUT(uint8_t, game.size), game.size);
}

const Target FLOOD_TARGETS[] = {TARGET(flood_adapters), TARGET(flood_searches), TARGET(flood_simulate),
                                TARGET(flood_game), {NULL, NULL}};
