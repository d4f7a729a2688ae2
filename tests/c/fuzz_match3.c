/* Fuzz targets: match-3 scans and games. */
#include "fuzz_grids.h"

static void fuzz_scans(void) {
  int32_t h = side(), w = side(), size;
  int64_t count = batch(), n = cells(count, h, w);
  void *boards = wide_cells(n, &size);
  CALL(match3_scan, context(), OR_NULL(boards), size, count, h, w, OR_NULL(OUTPUT(uint8_t, n)));
  CALL(match3_match_types, context(), OR_NULL(boards), size, count, h, w, OR_NULL(OUTPUT(uint8_t, n)));
  CALL(match3_run_lengths, context(), OR_NULL(boards), size, count, h, w, OR_NULL(OUTPUT(int32_t, n)),
       OR_NULL(OUTPUT(int32_t, n)));
}

static noripan_match3_design *some_design(void) {
  noripan_match3_design *design = ZEROS(noripan_match3_design, 1);
  *design = (noripan_match3_design){.version = NORIPAN_MATCH3_DESIGN_VERSION, .height = between(1, 16),
                                    .width = between(1, 16), .move_limit = between(1, 8), .specials = !one_in(4)};
  design->homing = design->specials && one_in(2);
  design->slide = one_in(2);
  int colors = between(one_in(10) ? 2 : 4, 7), rarity = between(3, 60);
  for (int color = 0; color < colors; color++) design->weights[color] = one_in(4) ? between(1, 9) : 1;
  if (one_in(2)) design->goals[between(0, NORIPAN_MATCH3_GOALS - 1)] = number(0, 20);
  for (int row = 0; row < design->height; row++) {
    for (int col = 0; col < design->width; col++) {
      const int most[NORIPAN_MATCH3_LAYERS] = {colors, 6 * design->specials, 3, 1, 3, 3, 1};
      int layer = between(0, NORIPAN_MATCH3_LAYERS - 1);
      design->cells[row][col] = !one_in(rarity);
      if (design->cells[row][col] && one_in(rarity)) design->layers[layer][row][col] = between(0, most[layer]);
    }
  }
  if (one_in(3)) damage(design, sizeof *design);
  return design;
}

static int32_t match3_policy(void *user, const noripan_match3_game *game, const uint8_t *board, int32_t height,
                             int32_t width, const uint8_t *moves, int32_t count, uint64_t random) {
  (void)user, (void)game, (void)random;
  require(board[height * width - 1] <= NORIPAN_MATCH3_MAX_COLORS && moves[4 * count - 1] < width,
          "a policy's view is sound");
  return number(0, count - 1);
}

static void swap_at_random(const noripan_match3_level *level, noripan_match3_game *game, noripan_match3_tiles *tiles) {
  uint8_t *moves = INPUT(4 * NORIPAN_MATCH3_MAX_LEGAL_MOVES, 17);
  int32_t count = CALL(match3_legal_moves, OR_NULL(game), OR_NULL(moves)), capacity = between(0, 600), at[4];
  const uint8_t *move = moves + 4 * between(0, count - 1);
  for (int i = 0; i < 4; i++) at[i] = one_in(30) ? number(0, 17) : move[i];
  noripan_match3_game before = *game;
  int32_t events = CALL(match3_swap, OR_NULL(level), OR_NULL(game), tiles, at[0], at[1], at[2], at[3],
                        OR_NULL(OUTPUT(noripan_match3_event, capacity)), one_in(30) ? -1 : capacity);
  require((events >= 0 && events <= capacity) || !memcmp(&before, game, sizeof before),
          "a refused swap changes nothing");
  if (one_in(4)) CALL(match3_replay, context(), OR_NULL(level), OR_NULL(game), OR_NULL(moves), between(-1, 9));
}

static void step_a_batch(const noripan_match3_level *level) {
  int32_t count = between(-1, 3), n = level->height * level->width, games = cells(count, 1, 1);
  noripan_match3_game *states = OUTPUT(noripan_match3_game, games);
  uint64_t *seeds = OUTPUT(uint64_t, games), *indexes = OUTPUT(uint64_t, games);
  int32_t *actions = OUTPUT(int32_t, games);
  for (int i = 0; i < games; i++) noripan_match3_start(level, states + i, NULL, draw(), 0, NULL);
  for (int step = 0; step < 6; step++) {
    for (int i = 0; i < games; i++) actions[i] = one_in(10) ? NORIPAN_MATCH3_ACTION_DEAL : number(0, 2 * n);
    CALL(match3_step_games, context(), OR_NULL(level), OR_NULL(states), count, OR_NULL(actions), OR_NULL(seeds),
         OR_NULL(indexes), OR_NULL(OUTPUT(noripan_match3_step, games)));
  }
  CALL(match3_observe, OR_NULL(level), OR_NULL(states), count,
       OR_NULL(OUTPUT(uint8_t, games * n * NORIPAN_MATCH3_OBSERVED_GRIDS)), OR_NULL(OUTPUT(int8_t, games * 2 * n)),
       OR_NULL(OUTPUT(int32_t, games * NORIPAN_MATCH3_GOALS)));
}

static void fuzz_match3(void) {
  noripan_match3_level *level = OUTPUT(noripan_match3_level, 1);
  noripan_match3_game *game = OUTPUT(noripan_match3_game, 1);
  noripan_match3_tiles *tiles = one_in(3) ? NULL : OUTPUT(noripan_match3_tiles, 1);
  if (CALL(match3_prepare, OR_NULL(some_design()), OR_NULL(level)) < 0) return;
  int32_t n = level->height * level->width, count = between(-1, 2);
  noripan_match3_bot bot = {one_in(3) ? match3_policy : NULL, NULL, number(0, one_in(30) ? 3 : 1)};
  noripan_context *steer = context();
  steer->budget = between(1, 40);
  CALL(match3_fillable, OR_NULL(level), OR_NULL(OUTPUT(uint8_t, n)));
  if (level->move_limit < 100)
    CALL(match3_simulate, steer, OR_NULL(level), OR_NULL(&bot), draw(), draw(), count,
         OR_NULL(OUTPUT(noripan_match3_result, cells(count, 1, 1))), OR_NULL(ZEROS(int64_t, 2 * n)));
  if (level->move_limit < 100 && one_in(3))
    CALL(match3_moves_played, context(), OR_NULL(level), OR_NULL(&bot), draw(), draw(),
         OR_NULL(OUTPUT(uint8_t, 4 * level->move_limit)));
  if (one_in(3)) step_a_batch(level);
  uint8_t *board = one_in(4) ? INPUT(n, 1) : NULL;
  if (board) damage(board, n);
  if (CALL(match3_start, OR_NULL(level), OR_NULL(game), tiles, draw(), draw(), board) < 0) return;
  for (int move = 0; move < 8; move++) {
    CALL(match3_hint, OR_NULL(level), OR_NULL(game), number(0, one_in(60) ? 3 : 1), OR_NULL(OUTPUT(uint8_t, 4)));
    swap_at_random(level, game, tiles);
    if (one_in(8)) CALL(match3_reseed, OR_NULL(game), draw());
  }
  CALL(match3_read, OR_NULL(level), OR_NULL(game), number(0, NORIPAN_MATCH3_LAYERS), OR_NULL(OUTPUT(uint8_t, n)));
  CALL(match3_goals_left, OR_NULL(level), OR_NULL(game), OR_NULL(OUTPUT(int32_t, NORIPAN_MATCH3_GOALS)));
}

const Target MATCH3_TARGETS[] = {TARGET(scans), TARGET(match3), {NULL, NULL}};
