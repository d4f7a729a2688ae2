/* Fuzz targets: Yut games and their solver. */
#include "fuzz.h"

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

static void fuzz_yut(void) {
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
static void fuzz_yut_solver(void) {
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

const Target YUT_TARGETS[] = {TARGET(yut), TARGET(yut_solver), {NULL, NULL}};
