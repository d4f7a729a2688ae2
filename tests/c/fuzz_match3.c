/* Fuzz targets: match-3 scans and games. */
#include "fuzz_match3.h"

static void fuzz_scans(void) {
  int32_t h = side(), w = side(), size;
  int64_t count = batch(), n = cells(count, h, w);
  void *boards = wide_cells(n, &size);
  CALL(match3_scan, context(), OR_NULL(boards), size, count, h, w, OR_NULL(OUTPUT(uint8_t, n)));
  CALL(match3_match_types, context(), OR_NULL(boards), size, count, h, w, OR_NULL(OUTPUT(uint8_t, n)));
  CALL(match3_run_lengths, context(), OR_NULL(boards), size, count, h, w, OR_NULL(OUTPUT(int32_t, n)),
       OR_NULL(OUTPUT(int32_t, n)));
  TRY(match3_find_matches, context(), OR_NULL(boards), size, count, h, w, OR_NULL(OUTPUT(uint8_t, n)));
  TRY(match3_find_match_types, context(), OR_NULL(boards), size, count, h, w, OR_NULL(OUTPUT(uint8_t, n)));
  TRY(match3_find_run_lengths, context(), OR_NULL(boards), size, count, h, w, OR_NULL(OUTPUT(int32_t, n)),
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

static const uint8_t *sparse_grid(int64_t n, int usual, int most) {
  uint8_t *grid = OUTPUT(uint8_t, n);
  for (int i = 0; i < n; i++) grid[i] = one_in(40) ? between(0, most + one_in(20)) : usual;
  return one_in(4) ? grid : NULL;
}

/* Its size is negative when the options or the bytes were refused. */
static Bytes some_level(void) {
  if (one_in(2)) return some_level_with_pieces();
  if (one_in(2)) {
    Bytes stored = {some_design(), sizeof(noripan_match3_design)};
    Bytes level = room(TRY(match3_level_load, GIVEN(stored), NULL, 0));
    return (Bytes){level.at, TRY(match3_level_load, EXACTLY(stored), EXACTLY(level))};
  }
  noripan_match3_level_options options;
  DEFAULTS(match3_level, &options);
  options.height = number(1, 16), options.width = number(1, 16), options.colors = number(4, 7);
  options.move_limit = number(1, 8), options.homing = one_in(3), options.slide = one_in(2);
  options.specials = !one_in(8);
  options.weight_count = one_in(8) ? between(-1, 9) : options.colors % 9, options.goal_count = between(-1, 12);
  int64_t *weights = OUTPUT(int64_t, cells(options.weight_count, 1, 1));
  int64_t *goals = OUTPUT(int64_t, cells(options.goal_count, 1, 1));
  for (int i = 0; i < options.weight_count; i++) weights[i] = number(1, 4);
  for (int i = 0; i < options.goal_count; i++) goals[i] = one_in(6) ? number(0, 30) : 0;
  options.weights = one_in(4) ? weights : NULL, options.goals = one_in(2) ? goals : NULL;
  int64_t n = options.height > 16 || options.width > 16 ? 0 : cells(1, options.height, options.width);
  options.cells = sparse_grid(n, 1, 1), options.board = sparse_grid(n, 0, 4);
  options.special_tiles = sparse_grid(n, 0, 6), options.durability = sparse_grid(n, 1, 4);
  options.cages = sparse_grid(n, 0, 1), options.jelly = sparse_grid(n, 0, 3);
  options.crates = sparse_grid(n, 0, 3), options.spreaders = sparse_grid(n, 0, 1);
  Bytes level = room(TRY(match3_level_make, OR_NULL(&options), NULL, 0));
  return (Bytes){level.at, TRY(match3_level_make, &options, EXACTLY(level))};
}

static noripan_match3_level_info info_of(Bytes level) {
  noripan_match3_level_info info;
  require(noripan_match3_level_describe(EXACTLY(level), &info, sizeof info, NULL) >= 0, "a level can be described");
  return info;
}

static int32_t cells_of(Bytes level) {
  noripan_match3_level_info info = info_of(level);
  return info.height * info.width;
}

static int32_t some_goal_count(void) { return between(-1, NORIPAN_MATCH3_ALL_GOALS + 1); }
static int32_t some_piece(void) { return number(0, NORIPAN_MATCH3_PIECE_OWN + (one_in(4) ? 33 : 3)); }

static int32_t choose_any(void *user, const void *game, int64_t game_size, const uint8_t *board, int32_t height,
                          int32_t width, const uint8_t *moves, int32_t count, uint64_t random) {
  const Bytes *level = user; /* null when the options were cut short */
  require(!level || noripan_match3_game_can_swap(EXACTLY(*level), game, game_size, moves[0], moves[1], moves[2],
                                                 moves[3], NULL) == 1,
          "a policy's game is a game of its level");
  return match3_policy(NULL, NULL, board, height, width, moves, count, random);
}

static void play_with_bots(Bytes level) {
  noripan_match3_simulate_options options;
  DEFAULTS(match3_simulate, &options);
  options.bot = number(0, one_in(60) ? 2 : 1), options.policy = one_in(3) ? choose_any : NULL, options.user = &level;
  if (one_in(2)) options.skill = share();
  if (one_in(3)) options.games_per_deal = number(1, 3), options.booster = number(0, 6), options.special = number(0, 5);
  int32_t count = between(-1, 2), size = 8 * between(0, 5), goals = some_goal_count(), capacity = between(-1, 9);
  noripan_context *steer = context();
  steer->budget = between(1, 40);
  TRY(match3_simulate_games, steer, OR_NULL(&options), GIVEN(level), draw(), draw(), count,
      OR_NULL(buffer(cells(count, size, 1), 8, 256)), size, OR_NULL(OUTPUT(int32_t, cells(count, goals, 1))), goals,
      OR_NULL(ZEROS(int64_t, 2 * cells_of(level))));
  steer = context();
  steer->budget = between(1, 40);
  TRY(match3_simulate_moves, steer, OR_NULL(&options), GIVEN(level), draw(), draw(),
      OR_NULL(OUTPUT(uint8_t, cells(capacity, 4, 1))), capacity);
}

static void play_in_step(Bytes level) {
  noripan_match3_game_options bare;
  noripan_match3_game_defaults(&bare, sizeof bare);
  bare.events = bare.history = 0;
  noripan_match3_level_info info = info_of(level);
  int32_t count = between(-1, 3), n = cells_of(level), total = cells(count, 1, 1), choices = (2 + info.tap) * n;
  int32_t grids = between(-1, info.observed_grids + 1), goals = some_goal_count(), *actions = OUTPUT(int32_t, total);
  Bytes games = room(total * noripan_match3_game_start(&bare, EXACTLY(level), 0, 0, NULL, 0, NULL));
  uint64_t *seeds = OUTPUT(uint64_t, total), *indexes = OUTPUT(uint64_t, total);
  for (int step = 0; step < 6; step++) {
    for (int i = 0; i < total; i++) actions[i] = one_in(1 + 3 * step) ? NORIPAN_MATCH3_ACTION_DEAL : number(0, 3 * n);
    TRY(match3_batch_step, context(), GIVEN(level), GIVEN(games), count, OR_NULL(actions), OR_NULL(seeds),
        OR_NULL(indexes), OR_NULL(OUTPUT(noripan_match3_step, total)));
  }
  TRY(match3_batch_observe, context(), GIVEN(level), GIVEN(games), count,
      OR_NULL(OUTPUT(uint8_t, cells(total, grids, n))), grids, OR_NULL(OUTPUT(int8_t, total * choices)),
      OR_NULL(OUTPUT(int32_t, cells(total, goals, 1))), goals);
}

static void read_parts(Bytes level) {
  int32_t part = number(0, NORIPAN_MATCH3_PARTS), size = options_size(sizeof(noripan_match3_kind));
  Bytes data = room(TRY(match3_level_part, GIVEN(level), part, NULL, 0));
  TRY(match3_level_part, EXACTLY(level), part, EXACTLY(data));
  TRY(match3_level_kind, GIVEN(level), some_piece(), OR_NULL(buffer(size, 4, 256)), size);
  TRY(match3_level_flow, GIVEN(level), number(0, NORIPAN_MATCH3_FLOW_LOOPS + 1),
      OR_NULL(OUTPUT(uint8_t, cells_of(level))));
  require(strlen(noripan_match3_goal_name(number(0, NORIPAN_MATCH3_ALL_GOALS))) < NORIPAN_MATCH3_MAX_NAME,
          "any number has a name, if only an empty one");
}

static void fuzz_match3_levels(void) {
  Bytes level = some_level();
  if (level.size < 0) return;
  int32_t n = cells_of(level), size = 4 * between(0, sizeof(noripan_match3_level_info) / 4 + 1);
  TRY(match3_level_describe, GIVEN(level), OR_NULL(buffer(size, 4, 256)), size);
  TRY(match3_level_read, GIVEN(level), number(0, NORIPAN_MATCH3_LAYERS), OR_NULL(OUTPUT(uint8_t, n)));
  TRY(match3_level_shape, GIVEN(level), OR_NULL(OUTPUT(uint8_t, n)), OR_NULL(OUTPUT(uint8_t, n)));
  Bytes stored = room(TRY(match3_level_save, GIVEN(level), NULL, 0));
  if (TRY(match3_level_save, EXACTLY(level), EXACTLY(stored)) > 0)
    require(noripan_match3_level_load(EXACTLY(stored), NULL, 0, NULL) == level.size, "a saved level loads");
  read_parts(level);
  play_with_bots(level);
  play_in_step(level);
}

/* A tap, a booster, or an added special or moves. */
static void do_something_else(Bytes level, Bytes game) {
  noripan_match3_level_info info = info_of(level);
  int32_t row = number(0, info.height - 1), col = number(0, info.width - 1), capacity = between(-1, 600), result;
  int32_t down = one_in(2), to_row = one_in(20) ? number(0, 17) : row % 99 + down, to_col = col % 99 + !down;
  noripan_match3_event *events = one_in(2) ? OUTPUT(noripan_match3_event, cells(capacity, 1, 1)) : NULL;
  uint8_t *before = memcpy(ZEROS(uint8_t, game.size), game.at, game.size);
  switch (between(0, 5)) {
    case 0: result = TRY(match3_game_tap, GIVEN(level), GIVEN(game), row, col, events, capacity); break;
    case 1: result = TRY(match3_game_add_special, GIVEN(level), GIVEN(game), number(1, 6), events, capacity); break;
    case 2: result = TRY(match3_game_add_moves, GIVEN(level), GIVEN(game), number(1, 5)), events = NULL; break;
    default:
      result = TRY(match3_game_use, GIVEN(level), GIVEN(game), number(1, NORIPAN_MATCH3_USE_MOVES), row, col, to_row,
                   to_col, events, capacity);
  }
  int played = result > 0 && (!events || result <= capacity);
  require(played == !!memcmp(before, game.at, game.size), "a game changes just when an action is played");
  for (int i = 0; played && events && i < result; i++)
    require(events[i].row < info.height && events[i].to_row < info.height && events[i].col < info.width &&
                events[i].to_col < info.width && events[i].special < NORIPAN_MATCH3_PIECE_OWN + info.kind_count,
            "an event is on the board, and about one of the level's pieces");
  if (one_in(4)) {
    uint8_t *action = INPUT(4, 4);
    action[0] += 16 * between(0, 15);
    noripan_match3_verdict *verdict = OUTPUT(noripan_match3_verdict, 1);
    result = TRY(match3_game_verify, context(), EXACTLY(level), EXACTLY(game), action, 1, OR_NULL(verdict),
                 sizeof *verdict);
    require(result < 0 || result == !verdict->reason[0], "just an illegal action has a reason");
  }
}

static void play_a_move(Bytes level, Bytes game) {
  while (one_in(3)) do_something_else(level, game);
  uint8_t *moves = INPUT(4 * NORIPAN_MATCH3_MAX_LEGAL_MOVES, 17), *before = OUTPUT(uint8_t, game.size);
  int32_t count = TRY(match3_game_legal_moves, GIVEN(level), GIVEN(game), OR_NULL(moves)), at[4];
  int32_t capacity = between(-1, 200);
  const uint8_t *move = moves + 4 * (count > 0 ? between(0, count - 1) : 0);
  for (int i = 0; i < 4; i++) at[i] = one_in(30) ? number(0, 17) : move[i];
  noripan_match3_event *events = one_in(2) ? OUTPUT(noripan_match3_event, cells(capacity, 1, 1)) : NULL;
  memcpy(before, game.at, game.size);
  int32_t legal = TRY(match3_game_can_swap, GIVEN(level), GIVEN(game), at[0], at[1], at[2], at[3]);
  int32_t result = TRY(match3_game_swap, GIVEN(level), GIVEN(game), at[0], at[1], at[2], at[3], events, capacity);
  int played = result > 0 && (!events || result <= capacity);
  require(played ? legal != 0 : !memcmp(before, game.at, game.size), "only a legal swap changes a game");
  if (one_in(4)) TRY(match3_game_replay, context(), GIVEN(level), GIVEN(game), OR_NULL(moves), between(-1, 9));
  if (one_in(5)) TRY(match3_game_undo, context(), GIVEN(level), GIVEN(game), OR_NULL(OUTPUT(uint8_t, 4)));
  if (one_in(25)) TRY(match3_game_reseed, GIVEN(level), one_in(8) ? NULL : game.at, game.size, draw());
}

static void save_and_load(Bytes level, Bytes game) {
  Bytes stored = room(TRY(match3_game_save, GIVEN(level), GIVEN(game), NULL, 0));
  if (TRY(match3_game_save, EXACTLY(level), EXACTLY(game), EXACTLY(stored)) < 0) return;
  int damaged = one_in(2), from = one_in(3) ? 0 : one_in(2) ? between(0, stored.size - 1) : stored.size - 80;
  if (damaged) damage((uint8_t *)stored.at + from, stored.size - from);
  if (damaged && !one_in(4)) reseal(EXACTLY(stored));
  Bytes its_level = room(noripan_match3_level_load(EXACTLY(stored), NULL, 0, NULL));
  if (TRY(match3_level_load, GIVEN(stored), EXACTLY(its_level)) < 0 || one_in(4)) its_level = level;
  uint64_t seed, index;
  int32_t capacity = between(-1, 9);
  TRY(match3_read_replay, GIVEN(its_level), GIVEN(stored), OR_NULL(&seed), &index, OR_NULL(OUTPUT(uint8_t, 256)),
      OR_NULL(OUTPUT(uint8_t, cells(capacity, 4, 1))), capacity);
  Bytes loaded = room(TRY(match3_game_load, NULL, GIVEN(its_level), GIVEN(stored), NULL, 0));
  if (TRY(match3_game_load, context(), EXACTLY(its_level), EXACTLY(stored), EXACTLY(loaded)) < 0) return;
  noripan_match3_game_info was, is;
  noripan_match3_game_describe(EXACTLY(level), EXACTLY(game), &was, sizeof was, NULL);
  noripan_match3_game_describe(EXACTLY(its_level), EXACTLY(loaded), &is, sizeof is, NULL);
  require(damaged || !memcmp(&was, &is, sizeof was), "a loaded game stands as it did");
  play_a_move(its_level, loaded);
}

static void fuzz_match3_games(void) {
  Bytes level = some_level();
  if (level.size < 0) return;
  int32_t n = cells_of(level), size = 8 * between(0, 6), goals = some_goal_count(), capacity = between(-1, 9);
  noripan_match3_game_options options;
  noripan_match3_hint_options hint;
  DEFAULTS(match3_game, &options);
  DEFAULTS(match3_hint, &hint);
  options.events = !one_in(4), options.history = !one_in(6), options.board = sparse_grid(n, 0, 7);
  Bytes game = room(TRY(match3_game_start, &options, GIVEN(level), 0, 0, NULL, 0));
  if (TRY(match3_game_start, OR_NULL(&options), EXACTLY(level), draw(), draw(), EXACTLY(game)) < 0) return;
  for (int move = 0; move < 6; move++) {
    hint.bot = number(0, one_in(60) ? 3 : 1), hint.skill = one_in(2) ? 1 : share();
    TRY(match3_game_hint, context(), OR_NULL(&hint), GIVEN(level), GIVEN(game), OR_NULL(OUTPUT(uint8_t, 4)));
    play_a_move(level, game);
  }
  TRY(match3_game_describe, GIVEN(level), GIVEN(game), OR_NULL(buffer(size, 8, 256)), size);
  TRY(match3_game_read, GIVEN(level), GIVEN(game), number(0, NORIPAN_MATCH3_LAYERS), OR_NULL(OUTPUT(uint8_t, n)));
  TRY(match3_game_read_pieces, GIVEN(level), GIVEN(game), some_piece(), OR_NULL(OUTPUT(uint8_t, n)));
  TRY(match3_game_tile_ids, GIVEN(level), GIVEN(game), OR_NULL(OUTPUT(uint32_t, n)));
  TRY(match3_game_goals_left, GIVEN(level), GIVEN(game), OR_NULL(OUTPUT(int32_t, cells(goals, 1, 1))), goals);
  TRY(match3_game_read_deal, GIVEN(level), GIVEN(game), OR_NULL(OUTPUT(uint64_t, 1)), OR_NULL(OUTPUT(uint64_t, 1)),
      OR_NULL(OUTPUT(uint8_t, n)));
  TRY(match3_game_read_moves, GIVEN(level), GIVEN(game), OR_NULL(OUTPUT(uint8_t, cells(capacity, 4, 1))), capacity);
  save_and_load(level, game);
}

const Target MATCH3_TARGETS[] = {
    TARGET(scans), TARGET(match3), TARGET(match3_levels), TARGET(match3_games), {NULL, NULL}};
