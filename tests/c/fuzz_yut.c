/* Fuzz targets: Yut games, tables and the solver, by the functions of the first release and then by today's. */
#include "fuzz.h"

#include <stdio.h>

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

static void fuzz_yut_adapters(void) {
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
static void fuzz_yut_solver_adapters(void) {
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

static noripan_yut_rules_options some_options(int32_t most_sides, int32_t most_pieces) {
  noripan_yut_rules_options rules;
  DEFAULTS(yut_rules, &rules);
  rules.players = number(2, most_sides), rules.pieces = number(1, most_pieces), rules.capture_throws = number(0, 3);
  if (one_in(3)) rules.teams = rules.players, rules.players *= between(1, 4);
  rules.flat = share(), rules.nak = one_in(4) ? share() : 0, rules.at_once = number(0, 1), rules.back_do = !one_in(8);
  rules.finish_on_landing = one_in(4), rules.exact_finish = one_in(4), rules.optional_shortcuts = one_in(3);
  rules.back_do_retraces = one_in(4), rules.back_do_finishes = one_in(4), rules.back_do_enters = one_in(4);
  if (one_in(30)) damage(&rules, sizeof rules);
  return rules;
}

static int32_t *numbers(int64_t count, int32_t low, int32_t high) {
  int32_t *made = OUTPUT(int32_t, count);
  for (int64_t i = 0; i < count; i++) made[i] = one_in(4) ? number(low, high) : between(low, high);
  return made;
}

static void set_some_position(void *game, int64_t size, int32_t pieces) {
  noripan_yut_position_options position;
  DEFAULTS(yut_position, &position);
  position.station_count = pieces + one_in(20), position.stations = OR_NULL(numbers(position.station_count, 0, 30));
  position.bank_count = between(0, 2), position.bank = OR_NULL(numbers(position.bank_count, one_in(4) ? -1 : 1, 5));
  position.came_by_count = one_in(6), position.came_by = OR_NULL(numbers(2 * position.came_by_count, 25, 29));
  position.player = number(0, 1);
  if (one_in(2)) position.owed = number(0, one_in(4) ? 17 : 1);
  if (one_in(4)) position.streams = buffer(4 * sizeof(uint64_t), 8, one_in(2) ? 256 : 1);
  if (one_in(30)) position.bank_count = -1;
  TRY(yut_position_check, OR_NULL(&position));
  TRY(yut_game_set_position, OR_NULL(game), size, OR_NULL(&position));
}

static int32_t choose(void *user, const void *game, int64_t size, const noripan_yut_move *moves, int32_t count,
                      uint64_t random) {
  noripan_yut_move legal[NORIPAN_YUT_MAX_MOVES];
  (void)user, (void)random;
  require(noripan_yut_game_legal_moves(game, size, legal, NULL) == count, "a policy can read its game");
  require(!memcmp(legal, moves, count * sizeof *moves), "a policy gets the legal moves");
  return one_in(20) ? number(0, count) : 0;
}

static void save_and_load(void *game, int64_t size) {
  int64_t length = TRY(yut_game_save, OR_NULL(game), size, NULL, 0);
  if (length < 0) return;
  int64_t room = length - one_in(20);
  uint8_t *data = INPUT(room, 256);
  if (TRY(yut_game_save, game, size, data, room) < 0) return;
  void *twin = buffer(size, 8, 256);
  require(TRY(yut_game_load, data, length, twin, size) == size && !memcmp(twin, game, size), "a save loads as it was");
  damage(data, length);
  if (!one_in(5)) reseal(data, length);
  TRY(yut_game_load, OR_NULL(data), one_in(20) ? between(-1, length) : length, OR_NULL(game), size - one_in(20));
}

static void read_game(const void *game, int64_t size, noripan_yut_rules_options *rules) {
  noripan_yut_game_info *info = OUTPUT(noripan_yut_game_info, 1);
  noripan_yut_rules_options maybe;
  DEFAULTS(yut_rules, &maybe);
  TRY(yut_game_rules, OR_NULL(game), size, OR_NULL(&maybe));
  noripan_yut_rules_defaults(rules, sizeof *rules);
  TRY(yut_game_rules, game, size, rules);
  TRY(yut_game_describe, OR_NULL(game), size, OR_NULL(info), options_size(sizeof *info));
  int64_t sides = TRY(yut_rules_check, rules);
  TRY(yut_game_board, OR_NULL(game), size, OR_NULL(INPUT(sides * NORIPAN_YUT_STATIONS, 256)),
      OR_NULL(INPUT(NORIPAN_YUT_STATIONS, 256)));
}

static void fuzz_yut(void) {
  noripan_yut_rules_options rules = some_options(4, 4);
  noripan_yut_move *moves = ZEROS(noripan_yut_move, NORIPAN_YUT_MAX_MOVES);
  noripan_yut_event *events = OUTPUT(noripan_yut_event, NORIPAN_YUT_MAX_EVENTS);
  noripan_yut_simulate_options seats;
  noripan_yut_bot_options bot;
  DEFAULTS(yut_simulate, &seats);
  DEFAULTS(yut_bot, &bot);
  seats.bot = number(0, 5), seats.alternate = number(0, 1), seats.policy = bot.policy = OR_NULL(choose);
  if (one_in(2)) seats.skill = bot.skill = share();
  if (one_in(4)) seats.skills = buffer(NORIPAN_YUT_MAX_PLAYERS * sizeof(double), 8, one_in(2) ? 256 : 1);
  if (one_in(2)) seats.bots = numbers(NORIPAN_YUT_MAX_PLAYERS, 0, 1);
  int32_t count = between(-1, 3);
  noripan_context *steer = context();
  steer->budget = between(1, 3000);
  TRY(yut_rules_check, OR_NULL(&rules));
  TRY(yut_expert_covers, OR_NULL(&rules));
  TRY(yut_rules_chances, OR_NULL(&rules), OR_NULL(OUTPUT(double, 7)));
  TRY(yut_rules_destinations, OR_NULL(&rules), number(0, 31), number(-1, 6), one_in(2) ? NORIPAN_UNSET : number(0, 31),
      OR_NULL(OUTPUT(int32_t, 2)));
  TRY(yut_simulate_games, steer, OR_NULL(&rules), OR_NULL(&seats), draw(), draw(), count,
      OR_NULL(OUTPUT(noripan_yut_result, cells(count, 1, 1))), one_in(20) ? OUTPUT(double, cells(count, 2, 1)) : NULL);
  int64_t size = TRY(yut_game_start, &rules, 0, 0, NULL, 0);
  if (size < 0) return;
  size -= one_in(30);
  void *game = buffer(size, 8, 256);
  if (TRY(yut_game_start, &rules, draw(), draw(), game, size) < 0) return;
  for (int step = 0; step < 100; step++) {
    if (one_in(15)) save_and_load(game, size);
    if (one_in(15)) {
      read_game(game, size, &rules);
      set_some_position(game, size, TRY(yut_rules_check, &rules) * rules.pieces);
    }
    TRY(yut_game_throw, OR_NULL(game), size - one_in(40), number(-1, 7), OR_NULL(events));
    noripan_yut_move move = moves[between(0, TRY(yut_game_legal_moves, OR_NULL(game), size, OR_NULL(moves)) - 1)];
    bot.bot = number(0, 5);
    if (one_in(40))
      TRY(yut_game_advise, context(), NULL, game, size, OUTPUT(double, 1), NULL, OUTPUT(double, NORIPAN_YUT_MAX_MOVES));
    if (one_in(10)) TRY(yut_game_hint, context(), OR_NULL(&bot), OR_NULL(game), size, OR_NULL(&move));
    if (one_in(10)) move = (noripan_yut_move){number(-1, 6), number(0, 31), number(0, 31)};
    TRY(yut_game_play, OR_NULL(game), size, move.steps, move.source, move.target, OR_NULL(events));
  }
}

/* Writes a header for one piece, and now and then damages its line before or after sealing it. */
static void write_header(char *file, const noripan_yut_rules_options *rules, int64_t checksum) {
  memset(file, ' ', NORIPAN_YUT_TABLE_HEADER_SIZE);
  int length = sprintf(file,
                       "{\"format\": \"noripan-yut-table\", \"version\": 1, \"rules\": {\"pieces\": 1, "
                       "\"flat\": %.17g, \"throws\": \"%s\", \"teams\": null, \"back_do\": true}, \"stages_left\": %d, "
                       "\"sweeps\": 3, \"residual\": 1e-08, \"by\": [{\"a\\\"\": 1}], \"checksum\": %lld}",
                       rules->flat, rules->at_once ? "at_once" : "banked", one_in(10), (long long)checksum);
  if (one_in(4)) damage(file, length);
  if (one_in(4)) file[between(0, length - 1)] = "\"\\{}[],:e-.9 "[between(0, 12)];
  if (one_in(10)) length = between(0, length);
  uint32_t crc = ~0u;
  for (int i = 0; i < 8 * length; i++) crc = crc >> 1 ^ ((crc ^ (uint8_t)file[i / 8] >> i % 8) & 1 ? 0xEDB88320 : 0);
  memset(file + length, ' ', NORIPAN_YUT_TABLE_HEADER_SIZE - length);
  file[length + sprintf(file + length, "\n%08x", ~crc)] = ' ';
  if (one_in(20)) damage(file, length + 9);
}

/* The table's values are anything, as those of a damaged file would be. */
static void fuzz_yut_table(void) {
  noripan_yut_rules_options rules, other = some_options(2, 1), found;
  noripan_yut_solver_layout layout;
  noripan_yut_table_options options;
  noripan_yut_bot_options bot;
  noripan_yut_simulate_options seats;
  noripan_yut_rules_defaults(&rules, sizeof rules);
  rules.pieces = 1, rules.flat = between(30, 70) / 100.0, rules.at_once = one_in(2);
  TRY(yut_solver_measure, &rules, &layout, sizeof layout);
  int64_t length = NORIPAN_YUT_TABLE_HEADER_SIZE + layout.values_size;
  char *file = buffer(length, 1, one_in(2) ? 256 : 1), *values = file + NORIPAN_YUT_TABLE_HEADER_SIZE;
  write_header(file, &rules,
               TRY(yut_table_checksum, context(), one_in(10) ? &other : &rules, OR_NULL(values),
                   layout.values_size - one_in(20)));
  DEFAULTS(yut_rules, &found);
  DEFAULTS(yut_table, &options);
  options.rules = one_in(2) ? NULL : one_in(4) ? &other : &rules;
  options.verify = one_in(2), options.unfinished = one_in(2);
  int64_t given = one_in(5) ? between(0, 600) : length;
  if (one_in(5)) options.file_size = length;
  TRY(yut_table_check, context(), OR_NULL(&options), OR_NULL(memcpy(INPUT(given, 1), file, given)), given,
      OR_NULL(&found), OR_NULL(OUTPUT(noripan_yut_table_info, 1)), options_size(sizeof(noripan_yut_table_info)));

  int64_t size = TRY(yut_game_start, &rules, 0, 0, NULL, 0);
  void *game = buffer(size, 8, 256);
  TRY(yut_game_start, &rules, draw(), 0, game, size);
  set_some_position(game, size, 2);
  DEFAULTS(yut_bot, &bot);
  DEFAULTS(yut_simulate, &seats);
  seats.bot = bot.bot = NORIPAN_YUT_BOT_PERFECT;
  if (one_in(2)) seats.skill = bot.skill = share();
  seats.table_rules = bot.table_rules = one_in(2) ? NULL : one_in(4) ? &other : &rules;
  seats.table = bot.table = OR_NULL(bot.table_rules ? values : file);
  seats.table_size = bot.table_size = (bot.table_rules ? layout.values_size : length) - one_in(20);
  TRY(yut_game_advise, context(), OR_NULL(&bot), OR_NULL(game), size, OR_NULL(OUTPUT(double, 1)),
      OR_NULL(OUTPUT(noripan_yut_move, NORIPAN_YUT_MAX_MOVES)), OR_NULL(OUTPUT(double, NORIPAN_YUT_MAX_MOVES)));
  TRY(yut_game_hint, context(), &bot, game, size, NULL);
  TRY(yut_simulate_games, context(), &rules, &seats, draw(), 0, 1, OUTPUT(noripan_yut_result, 1), OUTPUT(double, 2));
}

static void fuzz_yut_solver(void) {
  noripan_yut_rules_options rules = some_options(2, 1);
  noripan_yut_solver_layout layout;
  noripan_yut_sweep_options batch;
  TRY(yut_solver_measure, OR_NULL(&rules), OR_NULL(&layout), options_size(sizeof layout));
  if (TRY(yut_solver_measure, &rules, &layout, sizeof layout) < 0 || layout.blocks > 4) return;
  int64_t size = TRY(yut_solver_start, NULL, &rules, NULL, 0) - one_in(20);
  void *solver = buffer(size, 8, 256);
  if (TRY(yut_solver_start, context(), &rules, solver, size) < 0) return;
  DEFAULTS(yut_sweep, &batch);
  batch.first_block = number(0, layout.blocks - 1), batch.block_count = number(1, 2);
  batch.mover_finished = number(0, 0);
  batch.snapshot_size = layout.tile_size * between(1, 4), batch.snapshot = OR_NULL(buffer(batch.snapshot_size, 8, 1));
  int64_t values_size = layout.values_size - one_in(20), scratch_size = layout.scratch_size - one_in(20);
  TRY(yut_solver_sweep, context(), OR_NULL(&batch), OR_NULL(solver), size - one_in(20),
      one_in(10) ? number(0, layout.blocks) : batch.first_block, OR_NULL(buffer(values_size, 8, one_in(2) ? 256 : 1)),
      values_size, OR_NULL(buffer(layout.store_size, 8, 1)), layout.store_size, OR_NULL(buffer(scratch_size, 8, 1)),
      scratch_size, OR_NULL(OUTPUT(float, 1)));
}

const Target YUT_TARGETS[] = {TARGET(yut_adapters), TARGET(yut_solver_adapters), TARGET(yut), TARGET(yut_table),
                              TARGET(yut_solver),   {NULL, NULL}};
