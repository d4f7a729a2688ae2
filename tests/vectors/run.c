/* Reads vectors from standard input, and prints each one's hash from the C library. See conformance.py. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "noripan.h"

enum { MAX_CELLS = 1 << 14, MAX_EVENTS = 1 << 16, MAX_STATE = 1 << 17, SIMULATED_GAMES = 5, ADDED_MOVES = 3 };

typedef struct {
  uint64_t seed, index;
  int width, height, option;
} Vector;

static uint64_t hash;
static uint8_t bytes[2][MAX_CELLS];
static int32_t numbers[MAX_CELLS];
static noripan_match3_level exported_level;
static noripan_match3_event match3_events[MAX_EVENTS];
static uint64_t level_with_pieces[MAX_STATE / 8];
static void *words;
static int64_t words_size;

static void add(int64_t value) { hash = ((hash << 5 | hash >> 59) ^ (uint64_t)value) * UINT64_C(0x100000001b3); }
#define ADD_ALL(array, count) for (int each = 0; each < (count); each++) add((array)[each])
#define ADD(...) do { int64_t values[] = {__VA_ARGS__}; ADD_ALL(values, (int)(sizeof values / 8)); } while (0)

static int32_t ok(int32_t status) {
  if (status >= 0) return status;
  fprintf(stderr, "%s\n", noripan_status_message(status));
  exit(1);
}

static void *read_file(const char *path, int64_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file || fseek(file, 0, SEEK_END)) exit(2);
  void *data = malloc(*size = ftell(file));
  rewind(file);
  if (fread(data, *size, 1, file) != 1) exit(2);
  fclose(file);
  return data;
}

static void scatter_with(Vector v, int flags) {
  ok(noripan_maps_scatter(NULL, v.height, v.width, v.option / 100.0, flags, v.seed, v.index, 1, bytes[0]));
  ADD_ALL(bytes[0], v.width * v.height);
}

static void scatter(Vector v) { scatter_with(v, 0); }
static void scatter_exact(Vector v) { scatter_with(v, NORIPAN_SCATTER_EXACT); }
static void scatter_dotnet(Vector v) { scatter_with(v, NORIPAN_SCATTER_DOTNET); }

static void caves(Vector v) {
  ok(noripan_maps_caves(NULL, v.height, v.width, 0.45, 4, v.option, v.seed, v.index, 1, bytes[0]));
  ADD_ALL(bytes[0], v.width * v.height);
}

static void rooms(Vector v) {
  ok(noripan_maps_rooms(NULL, v.height, v.width, 4, 10, v.option, 0.2, v.seed, v.index, 1, bytes[0], NULL, 0, NULL));
  ADD_ALL(bytes[0], v.width * v.height);
}

static void maze(Vector v) {
  ok(noripan_maps_maze(NULL, v.height, v.width, v.option, 0.1, v.seed, v.index, 1, bytes[0]));
  ADD_ALL(bytes[0], v.width * v.height);
}

static void chunks(Vector v) {
  int64_t position[] = {-(int64_t)v.index, (int64_t)v.index};
  noripan_maps_chunk_options options;
  noripan_maps_chunk_defaults(&options, sizeof options);
  options.width = v.width, options.height = v.height, options.clearance = v.option;
  for (int kind = NORIPAN_CHUNK_SCATTER; kind <= NORIPAN_CHUNK_MAZE; kind++) {
    ok(noripan_maps_make_chunks(NULL, &options, kind, v.seed, position, 1, bytes[0], NULL));
    ADD_ALL(bytes[0], v.width * v.height);
  }
}

static void measure(Vector v) {
  noripan_maps_metrics m;
  ok(noripan_maps_scatter(NULL, v.height, v.width, 0.5, 0, v.seed, v.index, 1, bytes[0]));
  ok(noripan_maps_measure(NULL, bytes[0], 1, v.height, v.width, v.option, &m));
  ADD(m.regions, m.dead_ends, m.loops, m.chokepoints, m.start[0], m.start[1], m.goal[0], m.goal[1], m.path_length);
}

static void grid(Vector v) {
  int cells = v.width * v.height;
  int32_t center[] = {v.height / 2, v.width / 2};
  uint8_t *walls = bytes[0], *mask = memset(bytes[1], 0, cells), connected;
  ok(noripan_maps_scatter(NULL, v.height, v.width, 0.5, 0, v.seed, v.index, 1, walls));
  ok(noripan_grid_is_connected(NULL, walls, 1, v.height, v.width, v.option, &connected));
  ADD(connected, ok(noripan_grid_label(NULL, walls, v.height, v.width, v.option, numbers)));
  ADD_ALL(numbers, cells);
  ok(noripan_grid_distances(NULL, walls, v.height, v.width, center, 1, numbers));
  ADD_ALL(numbers, cells);
  for (int cell = 0; cell < cells; cell++) walls[cell] = numbers[cell] / 8 % 2;
  ok(noripan_grid_flood_fill(NULL, walls, 1, v.height, v.width, center[0], center[1], v.option, mask));
  ADD_ALL(mask, cells);
}

static void flood(Vector v) {
  uint8_t *board = bytes[0], *moves = bytes[1];
  int32_t par;
  noripan_flood_result result;
  noripan_flood_game game;
  ok(noripan_flood_generate(NULL, v.height, v.width, v.option, 0, 0, -1, 0, NULL, v.seed, v.index, 1, board, &par,
                            moves));
  ADD_ALL(board, v.width * v.height);
  ok(noripan_flood_solve(NULL, board, 1, v.height, v.width, 0, 0, NULL, moves, &result));
  ADD(par, result.lower_bound);
  ok(noripan_flood_start(NULL, &game, board, numbers, v.height, v.width, 0, 0));
  for (int i = 0; i < result.length; i++) ADD(moves[i], ok(noripan_flood_play(NULL, &game, board, numbers, moves[i])));
}

static void add_match3_events(int32_t count) {
  for (noripan_match3_event *e = match3_events; e < match3_events + ok(count); e++)
    ADD(e->kind, e->wave, e->tile, e->row, e->col, e->to_row, e->to_col, e->color, e->special, e->left);
}

static void play_match3(Vector v, const noripan_match3_level *level) {
  noripan_match3_game game;
  noripan_match3_tiles tiles;
  uint8_t moves[NORIPAN_MATCH3_MAX_LEGAL_MOVES][4];
  ok(noripan_match3_start(level, &game, &tiles, v.seed, v.index, NULL));
  while (game.outcome == NORIPAN_MATCH3_OUTCOME_PLAYING) {
    const uint8_t *m = moves[7 * game.moves_used % ok(noripan_match3_legal_moves(&game, moves[0]))];
    add_match3_events(noripan_match3_swap(level, &game, &tiles, m[0], m[1], m[2], m[3], match3_events, MAX_EVENTS));
  }
  ok(noripan_match3_read(level, &game, NORIPAN_MATCH3_LAYER_COLOR, bytes[0]));
  ADD_ALL(bytes[0], level->width * level->height);
  ADD(game.score, game.outcome);
}

static void match3(Vector v) {
  noripan_match3_design design = {
      .version = NORIPAN_MATCH3_DESIGN_VERSION, .height = v.height, .width = v.width, .move_limit = 30, .specials = 1};
  noripan_match3_level level;
  for (int color = 0; color < v.option; color++) design.weights[color] = 1;
  for (int row = 0; row < v.height; row++) memset(design.cells[row], 1, v.width);
  ok(noripan_match3_prepare(&design, &level));
  play_match3(v, &level);
}

static void match3_level(Vector v) { play_match3(v, &exported_level); }

#define LEVEL level_with_pieces, sizeof level_with_pieces
#define GAME LEVEL, game, sizeof game
#define EVENTS match3_events, MAX_EVENTS, NULL

static void match3_pieces(Vector v) {
  static uint64_t game[MAX_STATE / 8];
  uint8_t moves[NORIPAN_MATCH3_MAX_LEGAL_MOVES][4];
  noripan_match3_level_info level;
  noripan_match3_game_info info;
  ok(noripan_match3_level_describe(LEVEL, &level, sizeof level, NULL));
  ok(noripan_match3_game_start(NULL, LEVEL, v.seed, v.index, game, sizeof game, NULL));
  ok(noripan_match3_game_add_moves(GAME, ADDED_MOVES, NULL));
  add_match3_events(noripan_match3_game_add_special(GAME, NORIPAN_MATCH3_SPECIAL_AREA, EVENTS));
  for (int n = 0, count; (count = ok(noripan_match3_game_legal_moves(GAME, moves[0], NULL))); n++) {
    const uint8_t *m = moves[n % 3 ? 7 * n % count : count - 1];
    add_match3_events(noripan_match3_game_swap(GAME, m[0], m[1], m[2], m[3], EVENTS));
    ok(noripan_match3_game_describe(GAME, &info, sizeof info, NULL));
    if (n % v.option || info.outcome != NORIPAN_MATCH3_OUTCOME_PLAYING) continue;
    int booster = NORIPAN_MATCH3_USE_HAMMER + n / v.option % 6, row = 5 * n % level.height, col = n % (level.width - 1);
    add_match3_events(noripan_match3_game_use(GAME, booster, row, col, row, col + 1, EVENTS));
  }
  int cells = level.width * level.height;
  ok(noripan_match3_game_read(GAME, NORIPAN_MATCH3_LAYER_COLOR, bytes[0], NULL));
  ok(noripan_match3_game_read_pieces(GAME, 0, bytes[0] + cells, NULL));
  ADD_ALL(bytes[0], 2 * cells);
  ok(noripan_match3_game_describe(GAME, &info, sizeof info, NULL));
  ADD(info.score, info.stars, info.moves_left, info.outcome);
  for (int kind = 0; kind < level.kind_count; kind++) {
    ok(noripan_match3_game_read_pieces(GAME, NORIPAN_MATCH3_PIECE_OWN + kind, bytes[0], NULL));
    ADD_ALL(bytes[0], cells);
  }
  ok(noripan_match3_game_goals_left(GAME, numbers, NORIPAN_MATCH3_ALL_GOALS, NULL));
  for (int goal = 0; goal < NORIPAN_MATCH3_ALL_GOALS; goal++)
    if (numbers[goal]) add(numbers[goal]);
}

static void match3_bots(Vector v) {
  noripan_match3_bot bot = {.kind = v.option};
  noripan_match3_result results[SIMULATED_GAMES];
  ok(noripan_match3_simulate(NULL, &exported_level, &bot, v.seed, v.index, SIMULATED_GAMES, results, NULL));
  for (noripan_match3_result *r = results; r < results + SIMULATED_GAMES; r++)
    ADD(r->outcome, r->moves_used, r->score, r->tiles_cleared);
}

static void crossword(Vector v) {
  static uint32_t letters[MAX_CELLS], tray[MAX_CELLS];
  noripan_crossword_stage_options options;
  ok(noripan_crossword_stage_defaults(&options, sizeof options));
  options.stage = v.option, options.size = v.width;
  ok(noripan_crossword_make_stages(NULL, &options, words, words_size, v.seed, v.index, 1, letters, bytes[0], tray, NULL));
  ADD_ALL(letters, v.width * v.width);
  ADD_ALL(bytes[0], v.width * v.width);
  for (uint32_t *tile = tray; tile < tray + v.width * v.width && *tile; tile++) add(*tile);
}

static void yut(Vector v) {
  noripan_yut_rules rules;
  noripan_yut_game game;
  noripan_yut_lineup lineup = {.bots = {v.option, v.option, v.option, v.option}};
  noripan_yut_move moves[NORIPAN_YUT_MAX_MOVES];
  noripan_yut_event events[NORIPAN_YUT_MAX_EVENTS];
  ok(noripan_yut_default_rules(&rules));
  rules.players = rules.sides = v.width;
  rules.pieces = v.height;
  rules.flat = 0.6;
  ok(noripan_yut_start(&game, &rules, v.seed, v.index));
  while (game.state.winner < 0) {
    int count;
    if (ok(noripan_yut_legal_moves(&game, moves))) {
      noripan_yut_move m = moves[ok(noripan_yut_hint(NULL, &game, &lineup))];
      count = ok(noripan_yut_play(&game, m.steps, m.source, m.target, events));
    } else {
      count = ok(noripan_yut_throw(&game, NORIPAN_YUT_OWN_STICKS, events));
    }
    for (noripan_yut_event *e = events; e < events + count; e++)
      ADD(e->kind, e->player, e->side, e->steps, e->source, e->target, e->pieces);
  }
}

static void yut_expert(Vector v) {
  static uint64_t game[MAX_STATE / 8];
  noripan_yut_rules_options rules;
  noripan_yut_bot_options bot;
  noripan_yut_game_info info;
  noripan_yut_move m;
  double chance, chances[NORIPAN_YUT_MAX_MOVES];
  ok(noripan_yut_rules_defaults(&rules, sizeof rules));
  ok(noripan_yut_bot_defaults(&bot, sizeof bot));
  rules.players = v.width, rules.pieces = v.height, bot.bot = NORIPAN_YUT_BOT_EXPERT, bot.skill = v.option / 100.0;
  int64_t size = ok((int32_t)noripan_yut_game_start(&rules, v.seed, v.index, game, sizeof game, NULL));
  while (ok(noripan_yut_game_describe(game, size, &info, sizeof info, NULL)), info.winner < 0) {
    if (info.must_throw) {
      ok(noripan_yut_game_throw(game, size, NORIPAN_YUT_OWN_STICKS, NULL, NULL));
      continue;
    }
    int count = ok(noripan_yut_game_advise(NULL, NULL, game, size, &chance, NULL, chances, NULL));
    for (int i = 0; i < count; i++) add((int64_t)(chances[i] * (1 << 24)));
    ok(noripan_yut_game_hint(NULL, &bot, game, size, &m, NULL));
    ADD(m.steps, m.source, m.target);
    ok(noripan_yut_game_play(game, size, m.steps, m.source, m.target, NULL, NULL));
  }
}

#define KIND(name) {#name, name}
static const struct {
  const char *name;
  void (*run)(Vector);
} KINDS[] = {KIND(scatter), KIND(scatter_exact), KIND(scatter_dotnet), KIND(caves),     KIND(rooms),
             KIND(maze),    KIND(measure),       KIND(grid),           KIND(flood),     KIND(match3),
             KIND(yut),     KIND(match3_level),  KIND(match3_bots),    KIND(crossword), KIND(match3_pieces),
             KIND(chunks),  KIND(yut_expert)};

static void load(const noripan_match3_design *design, void *word_list, int32_t size, void *pieces, int32_t pieces_size) {
  ok(noripan_match3_prepare(design, &exported_level));
  ok(noripan_match3_level_load(pieces, pieces_size, LEVEL, NULL));
  ok(noripan_crossword_words_check(NULL, words = word_list, words_size = size));
}

static uint64_t hash_of(const char *kind, uint64_t seed, uint64_t index, int width, int height, int option) {
  hash = 1;
  for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++)
    if (strcmp(kind, KINDS[i].name) == 0) KINDS[i].run((Vector){seed, index, width, height, option});
  return hash;
}

int main(int count, char **paths) {
  int64_t size, pieces_size;
  if (count != 4 || noripan_abi_version() != NORIPAN_ABI_VERSION) return 2;
  noripan_match3_design *design = read_file(paths[1], &size);
  if (size != sizeof *design) return 2;
  void *word_list = read_file(paths[2], &size), *pieces = read_file(paths[3], &pieces_size);
  load(design, word_list, (int32_t)size, pieces, (int32_t)pieces_size);
  printf("%s\n", noripan_isa_name());
  char kind[32];
  Vector v;
  while (scanf("%31s %" SCNu64 " %" SCNu64 " %d %d %d", kind, &v.seed, &v.index, &v.width, &v.height, &v.option) == 6)
    printf("%016" PRIx64 "\n", hash_of(kind, v.seed, v.index, v.width, v.height, v.option));
  free(design);
  free(word_list);
  free(pieces);
  return 0;
}
