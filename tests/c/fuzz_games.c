/* Fuzz targets: match-3 and Yut games. */
#include "fuzz.h"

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

void fuzz_match3(void) {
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

static noripan_yut_rules some_rules(int32_t most_sides, int32_t most_pieces) {
  int32_t sides = between(2, most_sides);
  noripan_yut_rules rules = {share(), one_in(4) ? share() : 0, sides * between(1, 4), sides, number(1, most_pieces),
                             number(0, 3), number(0, 255) | !one_in(4) * NORIPAN_YUT_BACK_DO};
  if (one_in(20)) damage(&rules, sizeof rules);
  return rules;
}

static int32_t yut_policy(void *user, const noripan_yut_game *game, const noripan_yut_move *moves, int32_t count,
                          uint64_t random) {
  (void)user, (void)game, (void)random;
  require(moves[count - 1].target <= NORIPAN_YUT_FINISHED, "a policy's moves are sound");
  return one_in(20) ? number(0, count) : 0;
}

static void place_at_random(noripan_yut_game *game) {
  int32_t pieces = game->board.rules.sides * game->board.rules.pieces;
  CALL(yut_set_position, OR_NULL(game), OR_NULL(INPUT(pieces, 32)), OR_NULL(INPUT(pieces, one_in(4) ? 9 : 1)),
       number(0, 2), OR_NULL(INPUT(6, one_in(20) ? 256 : between(1, 3))), number(0, one_in(4) ? 17 : 1));
}

void fuzz_yut(void) {
  noripan_yut_rules rules = some_rules(4, 4);
  noripan_yut_game *game = OUTPUT(noripan_yut_game, 1);
  noripan_yut_move *moves = ZEROS(noripan_yut_move, NORIPAN_YUT_MAX_MOVES);
  noripan_yut_event *events = OUTPUT(noripan_yut_event, NORIPAN_YUT_MAX_EVENTS);
  noripan_yut_lineup lineup = {.alternate = number(0, 1), .policy = OR_NULL(yut_policy)};
  for (int i = 0; i < NORIPAN_YUT_MAX_PLAYERS; i++) lineup.bots[i] = one_in(10) ? number(0, 5) : between(0, 1);
  int32_t count = between(-1, 3);
  noripan_context *steer = context();
  steer->budget = between(1, 3000);
  CALL(yut_default_rules, OR_NULL(OUTPUT(noripan_yut_rules, 1)));
  CALL(yut_chances, OR_NULL(&rules), OR_NULL(OUTPUT(double, 7)));
  CALL(yut_destinations, OR_NULL(&rules), number(0, 31), number(-1, 6), number(-1, 31), OR_NULL(OUTPUT(int32_t, 2)));
  CALL(yut_simulate, steer, OR_NULL(&rules), OR_NULL(&lineup), draw(), draw(), count,
       OR_NULL(OUTPUT(noripan_yut_result, cells(count, 1, 1))), one_in(20) ? OUTPUT(double, cells(count, 2, 1)) : NULL);
  if (CALL(yut_start, OR_NULL(game), OR_NULL(&rules), draw(), draw()) < 0) return;
  for (int step = 0; step < 100; step++) {
    if (one_in(15)) place_at_random(game);
    CALL(yut_throw, OR_NULL(game), number(-1, 7), OR_NULL(events));
    noripan_yut_move move = moves[between(0, CALL(yut_legal_moves, OR_NULL(game), OR_NULL(moves)) - 1)];
    if (one_in(10)) CALL(yut_hint, context(), OR_NULL(game), OR_NULL(&lineup));
    if (one_in(10)) move = (noripan_yut_move){number(-1, 6), number(0, 31), number(0, 31)};
    CALL(yut_play, OR_NULL(game), move.steps, move.source, move.target, OR_NULL(events));
  }
}

/* The table's values are anything, as those of a damaged file would be. */
void fuzz_yut_solver(void) {
  noripan_yut_rules rules = some_rules(2, 1);
  noripan_yut_layout layout;
  noripan_yut_game *game = OUTPUT(noripan_yut_game, 1);
  if (CALL(yut_measure, OR_NULL(&rules), OR_NULL(&layout)) < 0 || rules.pieces > 1) return;
  void *plan = buffer(layout.plan_bytes, 8, 256), *table = buffer(layout.table_bytes, 8, one_in(2) ? 256 : 1);
  if (CALL(yut_plan, OR_NULL(&rules), OR_NULL(plan), layout.plan_bytes - one_in(20)) < 0) return;
  int32_t first = number(0, layout.blocks - 1);
  noripan_yut_wave wave = {first, number(1, 1), number(0, 1), OR_NULL(buffer(layout.table_bytes, 8, 1))};
  CALL(yut_sweep, context(), OR_NULL(plan), OR_NULL(&wave), one_in(10) ? number(0, layout.blocks) : first,
       OR_NULL(table), OR_NULL(buffer(layout.store_bytes, 8, 1)), OR_NULL(buffer(layout.scratch_bytes, 8, 1)),
       OR_NULL(OUTPUT(float, 1)));
  if (CALL(yut_start, game, &rules, draw(), 0) < 0) return;
  place_at_random(game);
  noripan_yut_lineup lineup = {.table = table, .table_bytes = layout.table_bytes};
  lineup.bots[game->state.player] = NORIPAN_YUT_BOT_PERFECT;
  CALL(yut_advise, context(), OR_NULL(game), OR_NULL(table), layout.table_bytes - one_in(20),
       OR_NULL(OUTPUT(double, 1)), OR_NULL(OUTPUT(double, NORIPAN_YUT_MAX_MOVES)));
  CALL(yut_hint, context(), game, &lineup);
}
