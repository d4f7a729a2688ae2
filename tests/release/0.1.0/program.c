/* A program written against release 0.1.0, which calls each of its functions.
 *
 *   program LEVEL.bytes WORDS.nwl
 *
 * It prints what may never change. Of a search's result it prints only that it is valid. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <noripan.h>

enum { H = 13, W = 17, N = H * W, MAX_EVENTS = 1 << 14 };

static uint64_t hash = 1;

static void add(int64_t value) { hash = ((hash << 5 | hash >> 59) ^ (uint64_t)value) * UINT64_C(0x100000001b3); }
#define ADD_ALL(array, count) for (int each = 0; each < (count); each++) add((array)[each])
#define ADD(...) do { int64_t values[] = {__VA_ARGS__}; ADD_ALL(values, (int)(sizeof values / 8)); } while (0)

/* Prints the hash of all that was added since the last time. */
static void show(const char *name) {
  printf("%s %016" PRIx64 "\n", name, hash);
  hash = 1;
}

static void valid(const char *name) { printf("%s valid\n", name); }

static int64_t within(int64_t found, int64_t low, int64_t high, const char *code, int line) {
  if (found >= low && found <= high) return found;
  fprintf(stderr, "line %d: %s gave %" PRId64 "\n", line, code, found);
  exit(1);
}
#define COUNT(call) within(call, 0, INT64_MAX, #call, __LINE__)
#define GIVES(wanted, call) within(call, wanted, wanted, #call, __LINE__)
#define OK(call) within(call, NORIPAN_OK, NORIPAN_OK, #call, __LINE__)
#define BAD(call) within(call, NORIPAN_BAD_ARGUMENT, NORIPAN_BAD_ARGUMENT, #call, __LINE__)
#define HOLDS(claim) within(!!(claim), 1, 1, #claim, __LINE__)

static void *read_file(const char *path, int64_t *size) {
  FILE *file = fopen(path, "rb");
  HOLDS(file && !fseek(file, 0, SEEK_END));
  void *data = malloc(*size = ftell(file));
  rewind(file);
  HOLDS(fread(data, *size, 1, file) == 1);
  fclose(file);
  return data;
}

static void about(void) {
  GIVES(NORIPAN_ABI_VERSION, noripan_abi_version());
  HOLDS(*noripan_isa_name());
  for (int status = -40; status <= 1; status++) HOLDS(*noripan_status_message(status));
  HOLDS(strcmp(noripan_status_message(NORIPAN_BAD_ARGUMENT), noripan_status_message(NORIPAN_CANCELED)));
  printf("abi %d\n", noripan_abi_version());
}

typedef struct {
  int failing, calls, held;
} Heap;

static void *allocate(void *user, uint64_t size) {
  Heap *heap = user;
  heap->calls++;
  if (heap->failing) return NULL;
  heap->held++;
  return malloc(size);
}

static void release(void *user, void *memory) {
  ((Heap *)user)->held--;
  free(memory);
}

static void contexts(void) {
  enum { SIDE = 300, MAPS = 8 };
  static uint8_t walls[MAPS * SIDE * SIDE];
  Heap heap = {0, 0, 0};
  noripan_context own = {0, 0, 0, allocate, release, &heap}, canceled = {.cancel = 1}, brief = {.budget = 1};
  OK(noripan_maps_scatter(&own, SIDE, SIDE, 0.5, 0, 1, 0, MAPS, walls));
  HOLDS(heap.calls > 0 && heap.held == 0 && own.progress > 0);
  ADD_ALL(walls, MAPS * SIDE * SIDE);
  show("context");
  heap.failing = 1;
  GIVES(NORIPAN_NO_MEMORY, noripan_maps_scatter(&own, SIDE, SIDE, 0.5, 0, 1, 0, MAPS, walls));
  GIVES(NORIPAN_CANCELED, noripan_maps_scatter(&canceled, SIDE, SIDE, 0.5, 0, 1, 0, MAPS, walls));
  GIVES(NORIPAN_BUDGET_SPENT, noripan_maps_scatter(&brief, SIDE, SIDE, 0.5, 0, 1, 0, MAPS, walls));
}

static void grids(void) {
  uint8_t walls[N], connected, mask[N];
  int32_t numbers[N], path[2 * N], sources[] = {H / 2, W / 2};
  OK(noripan_maps_scatter(NULL, H, W, 0.5, 0, 2, 0, 1, walls));
  for (int connectivity = 4; connectivity <= 8; connectivity += 4) {
    OK(noripan_grid_is_connected(NULL, walls, 1, H, W, connectivity, &connected));
    ADD(connected, COUNT(noripan_grid_label(NULL, walls, H, W, connectivity, numbers)));
    ADD_ALL(numbers, N);
    OK(noripan_grid_flood_fill(NULL, numbers, 4, H, W, H / 2, W / 2, connectivity, memset(mask, 0, N)));
    ADD_ALL(mask, N);
  }
  show("grid regions");
  OK(noripan_grid_distances(NULL, walls, H, W, sources, 1, numbers));
  ADD_ALL(numbers, N);
  show("grid distances");
  int far = 0, wall = (uint8_t *)memchr(walls, 1, N) - walls;
  for (int cell = 0; cell < N; cell++) far = numbers[cell] > numbers[far] ? cell : far;
  int length = GIVES(numbers[far] + 1, noripan_grid_path(numbers, H, W, far / W, far % W, path, N));
  for (int32_t i = 0, *at = path; i < length; i++, at += 2)
    HOLDS(numbers[at[0] * W + at[1]] == length - 1 - i && (!i || abs(at[0] - at[-2]) + abs(at[1] - at[-1]) == 1));
  printf("grid path %d\n", length);
  GIVES(NORIPAN_NO_SOLUTION, noripan_grid_path(numbers, H, W, wall / W, wall % W, path, N));
  BAD(noripan_grid_path(numbers, H, W, far / W, far % W, path, length - 1));
  BAD(noripan_grid_flood_fill(NULL, walls, 3, H, W, 0, 0, 4, mask));
  BAD(noripan_grid_flood_fill(NULL, walls, 1, H, W, H, 0, 4, mask));
  BAD(noripan_grid_is_connected(NULL, walls, 1, H, W, 6, &connected));
  BAD(noripan_grid_is_connected(NULL, NULL, 1, H, W, 4, &connected));
  BAD(noripan_grid_label(NULL, walls, 0, W, 4, numbers));
  BAD(noripan_grid_distances(NULL, walls, 2, 2, sources, 1, numbers));
}

static void generators(void) {
  enum { ROOMS = 5 };
  uint8_t walls[2 * N], fixed[N] = {0};
  int32_t rooms[2 * ROOMS * 4], room_counts[2];
  for (int flags = 0; flags <= (NORIPAN_SCATTER_DOTNET | NORIPAN_SCATTER_EXACT); flags++) {
    OK(noripan_maps_scatter(NULL, H, W, 0.6, flags, 3, 5, 2, walls));
    ADD_ALL(walls, 2 * N);
  }
  show("maps scatter");
  fixed[N / 2] = NORIPAN_CELL_FLOOR;
  fixed[0] = fixed[W - 1] = fixed[N - W] = fixed[N - 1] = NORIPAN_CELL_WALL;
  for (int symmetry = NORIPAN_SYMMETRY_NONE; symmetry <= NORIPAN_SYMMETRY_ROTATE_180; symmetry++) {
    OK(noripan_maps_scatter_around(NULL, H, W, 0.4, NORIPAN_SCATTER_EXACT, symmetry, fixed, 4, 1, 2, walls));
    ADD_ALL(walls, 2 * N);
  }
  show("maps scatter_around");
  for (int corridor = 1; corridor <= 2; corridor++) {
    OK(noripan_maps_caves(NULL, H, W, 0.5, 3, corridor, UINT64_MAX, 1, 2, walls));
    ADD_ALL(walls, 2 * N);
    show("maps caves");
    OK(noripan_maps_rooms(NULL, H, W, 2, 4, corridor, 0.5, 6, 1, 2, walls, rooms, ROOMS, room_counts));
    ADD_ALL(walls, 2 * N);
    ADD_ALL(rooms, 2 * ROOMS * 4);
    ADD_ALL(room_counts, 2);
    show("maps rooms");
    OK(noripan_maps_maze(NULL, H, W, corridor, 0.2, 7, UINT64_C(1) << 40, 2, walls));
    ADD_ALL(walls, 2 * N);
    show("maps maze");
  }
  /* Zeros are values here, and not a request for defaults. */
  OK(noripan_maps_caves(NULL, H, W, 0, 0, 1, 0, 0, 1, walls));
  OK(noripan_maps_rooms(NULL, H, W, 3, 5, 1, 0, 0, 0, 1, walls + N, NULL, 0, NULL));
  ADD_ALL(walls, 2 * N);
  show("maps with zeros");
  BAD(noripan_maps_scatter(NULL, H, W, 1.5, 0, 1, 0, 1, walls));
  BAD(noripan_maps_scatter(NULL, H, W, 0.5, 0, 1, 0, -1, walls));
  BAD(noripan_maps_scatter(NULL, H, NORIPAN_MAX_SIDE + 1, 0.5, 0, 1, 0, 1, walls));
  BAD(noripan_maps_scatter_around(NULL, H, W, 0.4, 0, NORIPAN_SYMMETRY_ROTATE_90, fixed, 1, 0, 1, walls));
  BAD(noripan_maps_caves(NULL, H, W, 0.5, NORIPAN_CAVES_MAX_STEPS + 1, 1, 1, 0, 1, walls));
  BAD(noripan_maps_rooms(NULL, H, W, 5, 4, 1, 0.2, 1, 0, 1, walls, NULL, 0, NULL));
  BAD(noripan_maps_rooms(NULL, H, W, 0, 0, 1, 0.2, 1, 0, 1, walls, NULL, 0, NULL));
  BAD(noripan_maps_maze(NULL, H, W, 0, 0, 1, 0, 1, walls));
}

static void any_map(void) {
  uint8_t walls[N], repaired[N], placeable[N];
  noripan_maps_metrics m;
  OK(noripan_maps_scatter(NULL, H, W, 0.4, 0, 8, 0, 1, walls));
  OK(noripan_maps_measure(NULL, walls, 1, H, W, 1, &m));
  printf("maps measure %d %d %d %d %d (%d, %d) (%d, %d) %d %d\n", m.walls, m.regions, m.dead_ends, m.loops,
         m.chokepoints, m.start[0], m.start[1], m.goal[0], m.goal[1], m.path_length, m.diameter_estimate);
  memset(walls + 4 * W, 1, W);
  add(COUNT(noripan_maps_repair(NULL, walls, H, W, repaired)));
  ADD_ALL(repaired, N);
  show("maps repair");

  int64_t length = COUNT(noripan_maps_editor_length(H, W));
  uint32_t *editor = malloc(4 * length), *snapshot = malloc(4 * length);
  uint8_t cells[N] = {NORIPAN_CELL_FLOOR, NORIPAN_CELL_WALL};
  OK(noripan_maps_editor_open(NULL, editor, length, cells, H, W));
  for (int step = 0; step < 400; step++) {
    int row = step * 7 % H, col = step * step % 101 % W;
    if (step == 200) memcpy(snapshot, editor, 4 * length);
    int free_floor = COUNT(noripan_maps_editor_can_place(editor, row, col));
    add(GIVES(free_floor, noripan_maps_editor_place(editor, row, col)));
    if (step % 3 == 0) add(COUNT(noripan_maps_editor_remove(NULL, editor, col % H, row)));
  }
  OK(noripan_maps_editor_read(NULL, editor, walls, placeable));
  OK(noripan_maps_editor_read(NULL, snapshot, repaired, NULL));
  for (int cell = 0; cell < N; cell++) ADD(walls[cell], placeable[cell], repaired[cell]);
  show("maps editor");
  BAD(noripan_maps_measure(NULL, walls, 1, H, W, 0, NULL));
  BAD(noripan_maps_repair(NULL, walls, -1, W, repaired));
  BAD(noripan_maps_editor_length(0, W));
  BAD(noripan_maps_editor_can_place(editor, H, 0));
  BAD(noripan_maps_editor_place(editor, 0, -1));
  BAD(noripan_maps_editor_remove(NULL, editor, 0, W));
  BAD(noripan_maps_editor_read(NULL, NULL, walls, NULL));
  BAD(noripan_maps_editor_open(NULL, editor, 1, cells, H, W));
  memset(cells + 4 * W, NORIPAN_CELL_WALL, W);
  GIVES(NORIPAN_NO_SOLUTION, noripan_maps_editor_open(NULL, editor, length, cells, H, W));
  free(editor);
  free(snapshot);
}

enum { FH = 7, FW = 9, FN = FH * FW };

static void require_floods(const uint8_t *board, const uint8_t *moves, int length) {
  noripan_flood_game game;
  int32_t links[FN];
  COUNT(noripan_flood_start(NULL, &game, board, links, FH, FW, 1, 2));
  for (int i = 0; i < length; i++) COUNT(noripan_flood_play(NULL, &game, board, links, moves[i]));
  HOLDS(game.owned == FN && moves[length] == NORIPAN_FLOOD_PADDING);
}

static void flood(void) {
  uint8_t boards[2 * FN], moves[2 * FN];
  int32_t pars[2], links[FN], cloned_links[FN];
  noripan_flood_result results[2];
  noripan_flood_options zeros = {0, 0, 0, 0}, fast = {1000, 1 << 20, NORIPAN_FLOOD_FAST, 4}, wrong = {.work = -1};
  OK(noripan_flood_generate(NULL, FH, FW, 5, 1, 2, -1, 0, NULL, 9, 3, 2, boards, pars, moves));
  ADD_ALL(boards, 2 * FN);
  show("flood boards");
  printf("flood pars %d %d\n", pars[0], pars[1]);
  require_floods(boards + FN, moves + FN, pars[1]);
  OK(noripan_flood_solve(NULL, boards, 2, FH, FW, 1, 2, &zeros, moves, results));
  for (int i = 0; i < 2; i++) {
    HOLDS(results[i].length == pars[i] && results[i].lower_bound == pars[i] && results[i].work > 0);
    require_floods(boards + i * FN, moves + i * FN, pars[i]);
  }
  OK(noripan_flood_solve(NULL, boards, 1, FH, FW, 1, 2, &fast, moves, results));
  HOLDS(results[0].lower_bound <= pars[0] && pars[0] <= results[0].length);
  require_floods(boards, moves, results[0].length);
  noripan_context canceled = {.cancel = 1};
  GIVES(NORIPAN_CANCELED, noripan_flood_solve(&canceled, boards, 1, FH, FW, 1, 2, NULL, moves, results));
  require_floods(boards, moves, results[0].length);
  valid("flood solutions");

  noripan_flood_game game, clone;
  add(COUNT(noripan_flood_start(NULL, &game, boards, links, FH, FW, 1, 2)));
  for (int move = 0; move < 12; move++) {
    clone = game;
    memcpy(cloned_links, links, sizeof links);
    int gained = COUNT(noripan_flood_play(NULL, &game, boards, links, move % 6));
    GIVES(gained, noripan_flood_play(NULL, &clone, boards, cloned_links, move % 6));
    ADD(gained, game.height, game.width, game.color, game.owned);
    for (int cell = 0; cell < FN; cell++) add(links[cell] == NORIPAN_FLOOD_OWNED);
  }
  show("flood game");
  BAD(noripan_flood_play(NULL, &game, boards, links, 256));
  BAD(noripan_flood_start(NULL, &game, boards, links, FH, FW, FH, 0));
  BAD(noripan_flood_solve(NULL, boards, 1, FH, FW, 0, 0, &wrong, moves, results));
  BAD(noripan_flood_generate(NULL, FH, FW, NORIPAN_FLOOD_MAX_COLORS + 1, 0, 0, -1, 0, NULL, 1, 0, 1, boards, pars,
                             moves));
  OK(noripan_flood_generate(NULL, FH, FW, 5, 1, 2, 9, 2000, NULL, 9, 0, 1, boards, pars, moves));
  require_floods(boards, moves, GIVES(9, pars[0]));
  GIVES(NORIPAN_NO_SOLUTION, noripan_flood_generate(NULL, FH, FW, 2, 1, 2, 40, 3, NULL, 9, 0, 1, boards, pars, moves));
  GIVES(NORIPAN_NO_SOLUTION, pars[0]);
  valid("flood par");
}

static void scans(void) {
  uint16_t board[N];
  uint8_t matched[N], types[N];
  int32_t across[N], down[N];
  for (uint32_t cell = 0, word = 1; cell < N; cell++) board[cell] = ((word = word * 69069 + 1) >> 20) % 3 * 300;
  OK(noripan_match3_scan(NULL, board, 2, 1, H, W, matched));
  OK(noripan_match3_run_lengths(NULL, board, 2, 1, H, W, across, down));
  OK(noripan_match3_match_types(NULL, board, 2, 1, H, W, types));
  for (int cell = 0; cell < N; cell++) ADD(matched[cell], across[cell], down[cell], types[cell]);
  show("match3 scans");
  BAD(noripan_match3_scan(NULL, board, 3, 1, H, W, matched));
  BAD(noripan_match3_run_lengths(NULL, board, 2, 1, 0, W, across, down));
  BAD(noripan_match3_match_types(NULL, board, 2, -1, H, W, types));
}

static void add_position(const noripan_match3_level *level, const noripan_match3_game *game) {
  uint8_t grid[256];
  int32_t left[NORIPAN_MATCH3_GOALS];
  for (int layer = 0; layer < NORIPAN_MATCH3_LAYERS; layer++) {
    OK(noripan_match3_read(level, game, layer, grid));
    ADD_ALL(grid, level->height * level->width);
  }
  OK(noripan_match3_goals_left(level, game, left));
  ADD_ALL(left, NORIPAN_MATCH3_GOALS);
  ADD(game->score, game->tiles_cleared, game->moves_used, game->shuffles, game->outcome);
}

static void match3_game(const noripan_match3_level *level) {
  static noripan_match3_event events[MAX_EVENTS];
  static uint8_t moves[NORIPAN_MATCH3_MAX_LEGAL_MOVES][4], played[100][4];
  noripan_match3_game game, first, clone;
  noripan_match3_tiles tiles;
  uint8_t hint[4], grid[256];
  OK(noripan_match3_fillable(level, grid));
  ADD_ALL(grid, level->height * level->width);
  OK(noripan_match3_start(level, &game, &tiles, 10, 2, NULL));
  first = game;
  for (int bot = NORIPAN_MATCH3_BOT_RANDOM; bot <= NORIPAN_MATCH3_BOT_SEARCH; bot++) {
    clone = game;
    OK(noripan_match3_hint(level, &game, bot, hint));
    OK(noripan_match3_swap(level, &clone, NULL, hint[0], hint[1], hint[2], hint[3], NULL, 0));
  }
  GIVES(NORIPAN_MATCH3_ILLEGAL_MOVE, noripan_match3_swap(level, &game, &tiles, 1, 1, 3, 3, events, MAX_EVENTS));
  while (game.outcome == NORIPAN_MATCH3_OUTCOME_PLAYING) {
    int count = COUNT(noripan_match3_legal_moves(&game, moves[0]));
    for (int i = 0; i < count; i++) ADD_ALL(moves[i], 4);
    const uint8_t *m = memcpy(played[game.moves_used], moves[5 * game.moves_used % count], 4);
    count = COUNT(noripan_match3_swap(level, &game, &tiles, m[0], m[1], m[2], m[3], events, 1));
    GIVES(count, noripan_match3_swap(level, &game, &tiles, m[0], m[1], m[2], m[3], events, count));
    for (noripan_match3_event *e = events; e < events + count; e++)
      ADD(e->kind, e->wave, e->tile, e->row, e->col, e->to_row, e->to_col, e->color, e->special, e->left);
    add_position(level, &game);
  }
  for (int row = 0; row < level->height; row++) ADD_ALL(tiles.ids[row], level->width);
  add(tiles.last_id);
  show("match3 game");
  GIVES(0, noripan_match3_legal_moves(&game, moves[0]));
  GIVES(NORIPAN_NO_SOLUTION, noripan_match3_hint(level, &game, NORIPAN_MATCH3_BOT_GREEDY, hint));
  clone = first;
  GIVES(game.moves_used, noripan_match3_replay(NULL, level, &clone, played[0], game.moves_used));
  HOLDS(clone.score == game.score && clone.outcome == game.outcome);
  clone = first;
  OK(noripan_match3_reseed(&clone, 11));
  GIVES(1, noripan_match3_replay(NULL, level, &clone, played[0], 1));
  add_position(level, &clone);
  show("match3 reseeded");
  BAD(noripan_match3_start(NULL, &game, NULL, 1, 0, NULL));
  BAD(noripan_match3_legal_moves(&first, NULL));
  BAD(noripan_match3_swap(level, NULL, NULL, 0, 0, 0, 1, NULL, 0));
  BAD(noripan_match3_replay(NULL, level, &first, played[0], -1));
  BAD(noripan_match3_read(level, &first, -1, grid));
  BAD(noripan_match3_goals_left(level, &first, NULL));
  BAD(noripan_match3_fillable(level, NULL));
  BAD(noripan_match3_hint(level, &first, -1, hint));
  BAD(noripan_match3_reseed(NULL, 1));
}

/* It looks ahead on a copy of the game. With no level it answers out of range. */
static int32_t match3_policy(void *level, const noripan_match3_game *game, const uint8_t *board, int32_t height,
                             int32_t width, const uint8_t *moves, int32_t count, uint64_t random) {
  if (!level) return count;
  noripan_match3_game guess = *game;
  OK(noripan_match3_reseed(&guess, random));
  GIVES(1, noripan_match3_replay(NULL, level, &guess, moves, 1));
  return (random % 1000 + guess.score + game->moves_used + board[height * width / 2] + moves[4 * count - 1]) % count;
}

static void match3_bots(noripan_match3_level *level) {
  noripan_match3_bot bots[] = {{NULL, NULL, NORIPAN_MATCH3_BOT_RANDOM}, {match3_policy, level, 0},
                               {NULL, NULL, NORIPAN_MATCH3_BOT_GREEDY}, {NULL, NULL, NORIPAN_MATCH3_BOT_SEARCH}};
  noripan_match3_bot faulty = {match3_policy, NULL, 0}, unknown = {NULL, NULL, -1};
  noripan_match3_result results[2];
  noripan_match3_game game;
  uint8_t moves[4 * 100];
  for (noripan_match3_bot *bot = bots; bot < bots + 4; bot++) {
    int64_t heat[2 * 256] = {0};
    OK(noripan_match3_simulate(NULL, level, bot, 12, 4, 2, results, heat));
    int count = GIVES(results[1].moves_used, noripan_match3_moves_played(NULL, level, bot, 12, 5, moves));
    OK(noripan_match3_start(level, &game, NULL, 12, 5, NULL));
    GIVES(count, noripan_match3_replay(NULL, level, &game, moves, count));
    HOLDS(game.score == results[1].score && game.outcome == results[1].outcome && game.outcome);
    if (bot->kind != NORIPAN_MATCH3_BOT_RANDOM) {
      valid("match3 bot");
      continue;
    }
    for (noripan_match3_result *r = results; r < results + 2; r++) {
      ADD(r->score, r->tiles_cleared, r->moves_used, r->shuffles, r->outcome);
      ADD_ALL(r->goals_left, NORIPAN_MATCH3_GOALS);
    }
    ADD_ALL(heat, 2 * 256);
    show(bot->policy ? "match3 policy" : "match3 random bot");
  }
  GIVES(NORIPAN_MATCH3_ILLEGAL_MOVE, noripan_match3_simulate(NULL, level, &faulty, 1, 0, 1, results, NULL));
  BAD(noripan_match3_simulate(NULL, level, &unknown, 1, 0, 1, results, NULL));
  BAD(noripan_match3_moves_played(NULL, level, &unknown, 1, 0, moves));
}

static void match3_batch(const noripan_match3_level *level) {
  static uint8_t grids[2 * NORIPAN_MATCH3_OBSERVED_GRIDS * 256];
  int n = level->height * level->width;
  noripan_match3_game games[2];
  noripan_match3_step steps[2];
  int32_t actions[] = {NORIPAN_MATCH3_ACTION_DEAL, NORIPAN_MATCH3_ACTION_DEAL}, left[2 * NORIPAN_MATCH3_GOALS];
  uint64_t seeds[] = {13, 14}, indexes[] = {0, 7};
  int8_t legal[2 * 2 * 256];
  for (int step = 0; step < 5; step++) {
    OK(noripan_match3_step_games(NULL, level, games, 2, actions, seeds, indexes, steps));
    OK(noripan_match3_observe(level, games, 2, grids, legal, left));
    ADD_ALL(grids, 2 * NORIPAN_MATCH3_OBSERVED_GRIDS * n);
    ADD_ALL(legal, 4 * n);
    ADD_ALL(left, 2 * NORIPAN_MATCH3_GOALS);
    for (int i = 0; i < 2; i++) {
      noripan_match3_step s = steps[i];
      ADD(s.score, s.tiles_cleared, s.moves_left, s.outcome, s.illegal, indexes[i], games[i].score);
      for (actions[i] = 0; actions[i] < 2 * n - 1 && legal[2 * n * i + actions[i]] == (step == 2);) actions[i]++;
    }
  }
  show("match3 batch");
  BAD(noripan_match3_step_games(NULL, level, games, -1, actions, seeds, indexes, steps));
  BAD(noripan_match3_observe(level, games, 2, NULL, legal, left));
}

static void match3(const char *path) {
  int64_t size;
  noripan_match3_design *stored = read_file(path, &size);
  noripan_match3_design own = {NORIPAN_MATCH3_DESIGN_VERSION, 6, 7, 8, 1, 1, 0, {2, 1, 1, 1, 1}, {0}, {{0}}, {{{0}}}};
  noripan_match3_level level, copy;
  noripan_match3_game game;
  HOLDS(size == sizeof *stored);
  for (int row = 0; row < own.height; row++) memset(own.cells[row], 1, own.width);
  own.goals[NORIPAN_MATCH3_GOAL_JELLY] = own.layers[NORIPAN_MATCH3_LAYER_JELLY][0][0] = 1;
  for (int i = 0; i < 2; i++) {
    OK(noripan_match3_prepare(i ? &own : stored, &level));
    printf("match3 level %d %d %d\n", level.height, level.width, level.move_limit);
    copy = level;
    memset(&level, 0, sizeof level);
    match3_game(&copy);
    match3_bots(&copy);
    match3_batch(&copy);
  }
  uint8_t board[6 * 7] = {1, 1, 2, 1};
  OK(noripan_match3_start(&copy, &game, NULL, 1, 0, board));
  add_position(&copy, &game);
  show("match3 fixed board");
  board[2] = 1;
  BAD(noripan_match3_start(&copy, &game, NULL, 1, 0, board));
  own.version = 0;
  BAD(noripan_match3_prepare(&own, &level));
  free(stored);
}

static void crossword_layouts(void) {
  enum { SIDE = 9 };
  int32_t most = COUNT(noripan_crossword_max_slots(SIDE)), used;
  int8_t marks[SIDE * SIDE], *s = malloc(4 * most), room[2 * SIDE];
  OK(noripan_crossword_layout(NULL, SIDE, 2, 5, 15, 1, 1, marks, s, &used));
  ADD(most, used);
  ADD_ALL(marks, SIDE * SIDE);
  ADD_ALL(s, 4 * most);
  show("crossword layout");
  OK(noripan_crossword_empty_runs(NULL, marks, 1, SIDE, SIDE, 1, s, s + 1, s + 2, s + 3, SIDE, room));
  ADD_ALL(room, 2 * SIDE);
  show("crossword empty_runs");
  BAD(noripan_crossword_max_slots(NORIPAN_CROSSWORD_MAX_SIDE + 1));
  BAD(noripan_crossword_layout(NULL, SIDE, 5, 2, 1, 0, 1, marks, s, &used));
  BAD(noripan_crossword_empty_runs(NULL, marks, 1, SIDE, SIDE, 1, s, s + 1, s + 2, s + 3, 1, room));
  free(s);
}

/* Requires that each entry is in the list, and returns how many there are. */
static int words_in(const uint32_t *grid, int side, const void *words, int64_t size) {
  noripan_crossword_entry entries[256];
  uint32_t word[16];
  int count = COUNT(noripan_crossword_entries(grid, side, side, entries));
  for (noripan_crossword_entry *e = entries; e < entries + count; e++) {
    for (int i = 0; i < e->length; i++) word[i] = grid[e->row * side + e->col + i * (e->across ? 1 : side)];
    COUNT(noripan_crossword_words_find(words, size, word, e->length));
  }
  return count;
}

static void crossword_searches(const void *words, int64_t size, const uint32_t *letters, const uint8_t *lengths) {
  enum { SIDE = 7, CELLS = SIDE * SIDE, O = NORIPAN_CROSSWORD_OPEN };
  static noripan_crossword_game game;
  noripan_crossword_options options;
  uint32_t grid[CELLS], tray[CELLS];
  uint8_t blanks[CELLS], placed[6];
  OK(noripan_crossword_default_options(words, size, 1, &options));
  HOLDS(options.min_length <= options.max_length && options.vocabulary >= 1 && options.hidden <= 100);
  options.size = SIDE;
  OK(noripan_crossword_generate(NULL, words, size, &options, 16, 2, 1, grid, blanks, tray));
  HOLDS(words_in(grid, SIDE, words, size) > 1);
  OK(noripan_crossword_start(&game, grid, blanks, tray, SIDE, SIDE, CELLS));
  HOLDS(game.unsolved > 0);
  while (game.unsolved) COUNT(noripan_crossword_hint(&game, -1));
  valid("crossword stage");
  int count = COUNT(noripan_crossword_arrange(NULL, letters, lengths, 6, words, size, SIDE, SIDE, 100000, 1, grid,
                                              placed));
  HOLDS(count > 1 && count == placed[0] + placed[1] + placed[2] + placed[3] + placed[4] + placed[5]);
  HOLDS(words_in(grid, SIDE, words, size) >= count);
  valid("crossword arrangement");
  uint32_t ring[] = {O, O, O, O, 0, O, O, O, O}, themed[] = {'z', 'z', 'a', 0, 0, O, 0, 0, O};
  OK(noripan_crossword_fill(NULL, words, size, 3, 3, 0, 1, ring));
  GIVES(4, words_in(ring, 3, words, size));
  GIVES(NORIPAN_NO_SOLUTION, noripan_crossword_fill(NULL, words, size, 3, 3, 0, 1, themed));
  OK(noripan_crossword_fill(NULL, words, size, 3, 3, NORIPAN_CROSSWORD_THEME, 1, themed));
  HOLDS(themed[0] == 'z' && themed[8] >= 'a');
  valid("crossword fill");
  options.hidden = 101;
  BAD(noripan_crossword_generate(NULL, words, size, &options, 1, 0, 1, grid, blanks, tray));
  BAD(noripan_crossword_default_options(words, size, -1, &options));
  BAD(noripan_crossword_fill(NULL, words, size, 0, 3, 0, 1, ring));
  BAD(noripan_crossword_arrange(NULL, letters, lengths, -1, NULL, 0, SIDE, SIDE, 1, 1, grid, placed));
}

static void crossword_words(const char *path) {
  enum { WORDS = 400 };
  uint32_t letters[4 * WORDS], found[64];
  uint8_t lengths[WORDS], scores[WORDS];
  int total = 0;
  for (int i = 0; i < WORDS; i++) {
    lengths[i] = i < 200 ? 3 : 4;
    scores[i] = 200 - i % 200;
    for (int at = 0, rest = i * 37; at < lengths[i]; at++, rest /= 9) letters[total++] = 'a' + rest % 9;
  }
  int64_t capacity = COUNT(noripan_crossword_words_capacity(WORDS, total));
  void *words = malloc(capacity);
  int64_t size = COUNT(noripan_crossword_words_build(NULL, letters, lengths, scores, WORDS, words, capacity));
  GIVES(WORDS, noripan_crossword_words_check(NULL, words, size));
  GIVES(200, noripan_crossword_words_count(words, size, 3));
  COUNT(noripan_crossword_words_get(words, size, 3, 5, 2, found));
  HOLDS(!memcmp(found, letters + 15, 6 * sizeof *found));
  GIVES(6, noripan_crossword_words_find(words, size, found + 3, 3));
  GIVES(NORIPAN_NO_SOLUTION, noripan_crossword_words_find(words, size, found, 2));
  crossword_searches(words, size, letters, lengths);
  BAD(noripan_crossword_words_capacity(-1, 0));
  BAD(noripan_crossword_words_check(NULL, words, size / 2));
  BAD(noripan_crossword_words_count(NULL, size, 3));
  BAD(noripan_crossword_words_get(words, size, 3, 200, 1, found));
  BAD(noripan_crossword_words_find(words, size, NULL, 3));
  BAD(noripan_crossword_words_build(NULL, letters, lengths, scores, WORDS, words, 8));
  free(words);
  words = read_file(path, &size);
  add(COUNT(noripan_crossword_words_check(NULL, words, size)));
  for (int length = 2; length < 8; length++) {
    for (int rank = 0; rank < COUNT(noripan_crossword_words_count(words, size, length)); rank++) {
      COUNT(noripan_crossword_words_get(words, size, length, rank, 1, found));
      ADD_ALL(found, length);
    }
  }
  show("crossword stored words");
  free(words);
}

static void crossword_game(void) {
  static noripan_crossword_game game, clone;
  const uint32_t grid[] = {'c', 'a', 't', 0, 0, 'o', 0, 0, 'p'}, tray[] = {'p', 'c', 't'};
  const uint8_t blanks[] = {1, 0, 1, 0, 0, 0, 0, 0, 1};
  noripan_crossword_entry entries[9];
  GIVES(2, noripan_crossword_entries(grid, 3, 3, entries));
  for (noripan_crossword_entry *e = entries; e < entries + 2; e++) ADD(e->number, e->row, e->col, e->length, e->across);
  OK(noripan_crossword_start(&game, grid, blanks, tray, 3, 3, 1));
  GIVES(0, noripan_crossword_place(&game, 0, 0));
  clone = game;
  GIVES(0, noripan_crossword_remove(&game, 0));
  GIVES(NORIPAN_NO_SOLUTION, noripan_crossword_remove(&game, 0));
  GIVES(0, noripan_crossword_hint(&game, -1));
  GIVES(NORIPAN_BUDGET_SPENT, noripan_crossword_hint(&game, -1));
  GIVES(NORIPAN_CROSSWORD_ACROSS, noripan_crossword_place(&game, 2, 2));
  GIVES(NORIPAN_CROSSWORD_DOWN, noripan_crossword_place(&game, 0, 8));
  GIVES(NORIPAN_CROSSWORD_ACROSS | NORIPAN_CROSSWORD_DOWN, noripan_crossword_complete(&game, 2));
  GIVES(0, noripan_crossword_place(&clone, 2, 2));
  GIVES(NORIPAN_NO_SOLUTION, noripan_crossword_hint(&clone, 2));
  for (int i = 0; i < 2; i++) {
    const noripan_crossword_game *g = i ? &clone : &game;
    ADD(g->height, g->width, g->tiles, g->unsolved, g->hints_left);
    for (int cell = 0; cell < 9; cell++) ADD(g->answers[cell], g->shown[cell], g->movable[cell]);
    for (int tile = 0; tile < g->tiles; tile++) ADD(g->tray[tile], g->cell_of[tile]);
  }
  show("crossword game");
  BAD(noripan_crossword_entries(grid, 0, 3, entries));
  BAD(noripan_crossword_place(&clone, 0, 1));
  BAD(noripan_crossword_remove(&game, 0));
  BAD(noripan_crossword_complete(&game, 9));
  BAD(noripan_crossword_hint(&clone, 9));
  BAD(noripan_crossword_start(&game, grid, blanks, grid, 3, 3, 1));
}

static void add_state(const noripan_yut_game *game) {
  const noripan_yut_state *s = &game->state;
  ADD(s->held, s->owed, s->player, s->side, s->winner);
  ADD_ALL(s->bank, 6);
  for (int side = 0; side < game->board.rules.sides; side++) {
    ADD(s->stations[side], s->waiting[side], s->finished[side]);
    for (int at = 1; at < NORIPAN_YUT_FINISHED; at++)
      if (s->stations[side] >> at & 1) ADD(s->stack[at], s->trail[at]);
  }
}

static void play_yut(noripan_yut_game *game) {
  noripan_yut_move moves[NORIPAN_YUT_MAX_MOVES];
  noripan_yut_event events[NORIPAN_YUT_MAX_EVENTS];
  for (int step = 0; game->state.winner < 0; step++) {
    int count = COUNT(noripan_yut_legal_moves(game, moves));
    for (noripan_yut_move *m = moves; m < moves + count; m++) ADD(m->steps, m->source, m->target);
    if (count) {
      noripan_yut_move m = moves[step % count];
      count = COUNT(noripan_yut_play(game, m.steps, m.source, m.target, events));
    } else {
      count = COUNT(noripan_yut_throw(game, NORIPAN_YUT_OWN_STICKS, events));
    }
    for (noripan_yut_event *e = events; e < events + count; e++)
      ADD(e->kind, e->player, e->side, e->steps, e->source, e->target, e->pieces);
    add_state(game);
  }
}

/* It plays on a copy of the game. With no counter it answers out of range. */
static int32_t yut_policy(void *calls, const noripan_yut_game *game, const noripan_yut_move *moves, int32_t count,
                          uint64_t random) {
  if (!calls) return count;
  noripan_yut_game copy = *game;
  int events = COUNT(noripan_yut_play(&copy, moves->steps, moves->source, moves->target, NULL));
  return (random % 1000 + ++*(int *)calls + game->state.player + events) % count;
}

static void yut(void) {
  noripan_yut_rules rules, wrong = {0.5, 0, 2, 2, 0, 0, 0};
  noripan_yut_rules teams = {0.6, 0.1, 4, 2, 3, NORIPAN_YUT_CAPTURE_PER_PIECE,
                             NORIPAN_YUT_BACK_DO | NORIPAN_YUT_BACK_DO_RETRACES | NORIPAN_YUT_OPTIONAL_SHORTCUTS};
  noripan_yut_game game, clone;
  noripan_yut_move moves[NORIPAN_YUT_MAX_MOVES];
  noripan_yut_result results[20];
  double chances[7];
  int32_t targets[2];
  OK(noripan_yut_default_rules(&rules));
  printf("yut rules %g %g %d %d %d %d %d\n", rules.flat, rules.nak, rules.players, rules.sides, rules.pieces,
         rules.capture_throws, rules.flags);
  OK(noripan_yut_chances(&teams, chances));
  for (int i = 0; i < 7; i++) printf("yut chance %.6f\n", chances[i]);
  for (int station = 0; station < NORIPAN_YUT_FINISHED; station++) {
    for (int steps = 1; steps <= 5; steps++) {
      int count = COUNT(noripan_yut_destinations(&teams, station, steps, -1, targets));
      ADD_ALL(targets, count);
    }
  }
  show("yut destinations");
  OK(noripan_yut_start(&game, &rules, 17, 3));
  clone = game;
  play_yut(&game);
  show("yut game");
  OK(noripan_yut_start(&game, &rules, 99, 0));
  memcpy(game.sticks, clone.sticks, sizeof game.sticks);
  memcpy(game.choices, clone.choices, sizeof game.choices);
  play_yut(&game);
  show("yut game, from restored streams");
  play_yut(&clone);
  show("yut game, from a copy");
  const uint8_t stations[] = {0, 5, 15, 3, 3, 30}, trails[] = {0, 0, NORIPAN_YUT_BY_25, 0, 0, 0};
  const uint8_t bank[] = {1, 0, 1, 0, 1, 0};
  OK(noripan_yut_start(&game, &teams, 18, 0));
  BAD(noripan_yut_play(&game, 1, 0, 1, NULL));
  COUNT(noripan_yut_throw(&game, 3, NULL));
  BAD(noripan_yut_throw(&game, 3, NULL));
  OK(noripan_yut_set_position(&game, stations, trails, 2, bank, 0));
  for (int bot = NORIPAN_YUT_BOT_RANDOM; bot <= NORIPAN_YUT_BOT_SEARCH; bot++) {
    noripan_yut_lineup lineup = {.bots = {bot, bot, bot, bot}};
    clone = game;
    HOLDS(COUNT(noripan_yut_hint(NULL, &clone, &lineup)) < noripan_yut_legal_moves(&game, moves));
    OK(noripan_yut_simulate(NULL, &rules, &lineup, 1, 0, 1, results, NULL));
    HOLDS((results->winner == 0 || results->winner == 1) && results->moves_used > 0);
    valid("yut bot");
  }
  play_yut(&game);
  show("yut position");
  int calls = 0;
  noripan_yut_lineup lineups[] = {{.bots = {0}}, {{NORIPAN_YUT_BOT_POLICY}, 1, yut_policy, &calls, NULL, 0}};
  for (int i = 0; i < 2; i++) {
    OK(noripan_yut_simulate(NULL, &rules, lineups + i, 19, 2, 20, results, NULL));
    for (noripan_yut_result *r = results; r < results + 20; r++) ADD(r->winner, r->moves_used, r->turns, r->captures);
    show(i ? "yut policy" : "yut random bots");
  }
  lineups[1].user = NULL;
  BAD(noripan_yut_simulate(NULL, &rules, lineups + 1, 1, 0, 1, results, NULL));
  BAD(noripan_yut_default_rules(NULL));
  BAD(noripan_yut_chances(&wrong, chances));
  BAD(noripan_yut_destinations(&rules, 31, 1, -1, targets));
  BAD(noripan_yut_start(&clone, &wrong, 1, 0));
  BAD(noripan_yut_set_position(&game, stations, NULL, 4, bank, 0));
  BAD(noripan_yut_legal_moves(NULL, moves));
  BAD(noripan_yut_hint(NULL, NULL, lineups));
}

static void yut_solver(void) {
  noripan_yut_rules rules = {0.5, 0, 2, 2, 1, NORIPAN_YUT_CAPTURE_UNDER_YUT, NORIPAN_YUT_BACK_DO};
  noripan_yut_layout layout;
  OK(noripan_yut_measure(&rules, &layout));
  void *plan = malloc(layout.plan_bytes), *store = calloc(layout.store_bytes + 1, 1);
  char *table = calloc(layout.table_bytes, 1), *scratch = calloc(layout.scratch_bytes, 1);
  char *snapshot = malloc(layout.tile_bytes);
  OK(noripan_yut_plan(&rules, plan, layout.plan_bytes));
  noripan_yut_wave wave = {0, 1, 0, snapshot};
  float change, largest = 1;
  for (int sweeps = 0; largest > 1e-7; sweeps++) {
    HOLDS(sweeps < 10000);
    largest = 0;
    for (int waiting = 1; waiting >= 0; waiting--) {
      for (wave.first = layout.groups[0][waiting]; wave.first < layout.groups[0][waiting + 1]; wave.first++) {
        memcpy(snapshot, table + wave.first * (layout.blocks + 1) * layout.tile_bytes, layout.tile_bytes);
        OK(noripan_yut_sweep(NULL, plan, &wave, wave.first, table, store, scratch, &change));
        largest = change > largest ? change : largest;
      }
    }
  }
  noripan_yut_game game;
  noripan_yut_result result;
  noripan_yut_lineup lineup = {{NORIPAN_YUT_BOT_PERFECT}, 0, NULL, NULL, table, layout.table_bytes};
  double chance, move_chances[NORIPAN_YUT_MAX_MOVES], given_away[2];
  OK(noripan_yut_start(&game, &rules, 1, 0));
  GIVES(0, noripan_yut_advise(NULL, &game, table, layout.table_bytes, &chance, NULL));
  printf("yut first player wins %.4f\n", chance);
  COUNT(noripan_yut_throw(&game, 5, NULL));
  COUNT(noripan_yut_throw(&game, 2, NULL));
  GIVES(2, noripan_yut_advise(NULL, &game, table, layout.table_bytes, &chance, move_chances));
  printf("yut advice %.4f %.4f %.4f\n", chance, move_chances[0], move_chances[1]);
  GIVES(move_chances[1] > move_chances[0], noripan_yut_hint(NULL, &game, &lineup));
  OK(noripan_yut_simulate(NULL, &rules, &lineup, 1, 0, 1, &result, given_away));
  HOLDS(given_away[0] < 1e-5 && given_away[1] >= 0);
  BAD(noripan_yut_advise(NULL, &game, table, layout.table_bytes - 1, &chance, NULL));
  BAD(noripan_yut_sweep(NULL, plan, &wave, -1, table, store, scratch, &change));
  BAD(noripan_yut_plan(&rules, plan, 8));
  rules.players = rules.sides = 3;
  BAD(noripan_yut_measure(&rules, &layout));
  free(plan), free(store), free(table), free(scratch), free(snapshot);
}

int main(int count, char **paths) {
  HOLDS(count == 3);
  about();
  contexts();
  grids();
  generators();
  any_map();
  flood();
  scans();
  match3(paths[1]);
  crossword_layouts();
  crossword_words(paths[2]);
  crossword_game();
  yut();
  yut_solver();
  return 0;
}
