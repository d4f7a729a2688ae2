/* The headline work, timed through the C library alone, so that one program serves every platform.
 *
 *   platforms [ROW...]
 *
 * For each row, or for all, it prints the name, the least seconds for one item, and a hash of the results. Run it from
 * the project's folder, where it finds the word lists. platforms.py builds it and compares the platforms. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "noripan.h"

#define WORD_LISTS "src/noripan/crossword/data/"
#define SECONDS_PER_ROW 0.1
#define CACHE_LINE 64
#define LENGTH(array) (int)(sizeof(array) / sizeof *(array))

/* One lap of a row. Only the calls in TIMED count. The first lap makes the inputs, and hashes the results. */
static struct {
  int first;
  double seconds;
  uint64_t hash, random;
} lap;
static noripan_error error;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

static int64_t checked(int64_t result) {
  if (result >= 0) return result;
  fprintf(stderr, "%s\n", *error.message ? error.message : noripan_status_message(result));
  exit(1);
}

#define TIMED(call) (lap.seconds -= now(), checked(call), lap.seconds += now())

static void hash(const void *data, size_t size) { /* FNV-1a */
  for (size_t i = 0; lap.first && i < size; i++) lap.hash = (lap.hash ^ ((const uint8_t *)data)[i]) * 0x100000001B3;
}

/* Each byte is one of the digits, at random. */
static void draw(uint8_t *bytes, size_t size, const char *digits) {
  for (size_t i = 0, count = strlen(digits); lap.first && i < size; i++) {
    lap.random = lap.random * 6364136223846793005 + 1442695040888963407;
    bytes[i] = digits[(lap.random >> 32) * count >> 32] - '0';
  }
}

static void *zeros(size_t size) {
  void *memory = aligned_alloc(CACHE_LINE, (size / CACHE_LINE + 1) * CACHE_LINE);
  if (!memory) checked(NORIPAN_NO_MEMORY);
  return memset(memory, 0, size);
}

/* ---- The rows. Each returns how many items it did. ---- */

static int64_t flood_fill(void) {
  enum { GRIDS = 4, SIDE = 1024 };
  static uint8_t walls[GRIDS][SIDE * SIDE], mask[SIDE * SIDE];
  for (int i = 0; i < GRIDS; i++) {
    draw(walls[i], sizeof walls[i], "00011");
    memset(walls[i] + SIDE / 2 * SIDE, 0, SIDE); /* so that the start is in the largest region, and not in a pocket */
    memset(mask, 0, sizeof mask);
    TIMED(noripan_grid_fill_region(NULL, NULL, walls[i], 1, SIDE, SIDE, SIDE / 2, SIDE / 2, mask, &error));
    hash(mask, sizeof mask);
  }
  return GRIDS;
}

static uint8_t maps[500][64 * 64];

static int64_t scatter(void) {
  noripan_maps_scatter_options options;
  noripan_maps_scatter_defaults(&options, sizeof options);
  options.width = options.height = 64;
  options.fraction = 0.4;
  TIMED(noripan_maps_make_scatter(NULL, &options, 1, 0, LENGTH(maps), *maps, &error));
  hash(maps, sizeof maps);
  return LENGTH(maps);
}

static int64_t caves(void) {
  noripan_maps_caves_options options;
  noripan_maps_caves_defaults(&options, sizeof options);
  options.width = options.height = 64;
  TIMED(noripan_maps_make_caves(NULL, &options, 1, 0, LENGTH(maps), *maps, &error));
  hash(maps, sizeof maps);
  return LENGTH(maps);
}

static int64_t match3_play(void) {
  static noripan_match3_game_info games[1000];
  noripan_match3_level_options options;
  noripan_match3_level_defaults(&options, sizeof options);
  int64_t moves = 0, size = checked(noripan_match3_level_make(&options, NULL, 0, &error));
  void *level = zeros(size);
  checked(noripan_match3_level_make(&options, level, size, &error));
  TIMED(noripan_match3_simulate_games(NULL, NULL, level, size, 1, 0, LENGTH(games), games, sizeof *games, NULL, 0, NULL,
                                      &error));
  hash(games, sizeof games);
  free(level);
  for (int i = 0; i < LENGTH(games); i++) moves += games[i].moves_used;
  return moves;
}

static int64_t match3_scan(void) {
  enum { BOARDS = 20000, SIDE = 9 };
  static uint8_t boards[BOARDS * SIDE * SIDE], matched[sizeof boards];
  draw(boards, sizeof boards, "123456");
  TIMED(noripan_match3_find_matches(NULL, boards, 1, BOARDS, SIDE, SIDE, matched, &error));
  hash(matched, sizeof matched);
  return BOARDS;
}

static int64_t flood_solve(void) {
  enum { BOARDS = 30, SIDE = 14 };
  static uint8_t boards[BOARDS * SIDE * SIDE], moves[sizeof boards];
  static noripan_flood_result results[BOARDS];
  draw(boards, sizeof boards, "012345");
  TIMED(noripan_flood_find_solutions(NULL, NULL, boards, BOARDS, SIDE, SIDE, 0, 0, moves, results, &error));
  hash(moves, sizeof moves);
  hash(results, sizeof results);
  return BOARDS;
}

typedef struct {
  void *data;
  int64_t size;
} WordList;

/* Each line is a word in UTF-8, a semicolon and a score. */
static WordList read_words(const char *path) {
  enum { MOST_WORDS = 100000 };
  static uint32_t letters[16 * MOST_WORDS];
  static uint8_t lengths[MOST_WORDS], scores[MOST_WORDS];
  char word[NORIPAN_CROSSWORD_MAX_SIDE + 1];
  int count = 0, total = 0;
  FILE *file = fopen(path, "r");
  if (!file) perror(path), exit(1);
  for (; count < MOST_WORDS && total + LENGTH(word) < LENGTH(letters); count++) {
    if (fscanf(file, " %64[^;];%hhu", word, scores + count) != 2) break;
    int first = total;
    for (const uint8_t *byte = (const uint8_t *)word; *byte; byte++) {
      if (*byte >> 6 == 2) letters[total - 1] = letters[total - 1] << 6 | (*byte & 0x3F);
      else letters[total++] = *byte & (*byte < 0x80 ? 0x7F : 0x1F);
    }
    lengths[count] = total - first;
  }
  fclose(file);
  int64_t room = checked(noripan_crossword_list_build(NULL, letters, lengths, scores, count, NULL, 0, &error));
  WordList words = {zeros(room), 0};
  words.size = checked(noripan_crossword_list_build(NULL, letters, lengths, scores, count, words.data, room, &error));
  return words;
}

static int64_t crossword_fill(void) {
  enum { FILLS = 5, SIDE = 15 };
  static WordList words;
  uint32_t grid[SIDE * SIDE];
  if (!words.data) words = read_words(WORD_LISTS "en.txt");
  for (int seed = 0; seed < FILLS; seed++) {
    for (int i = 0; i < LENGTH(grid); i++) grid[i] = (i / SIDE + i % SIDE) % 6 == 2 ? 0 : NORIPAN_CROSSWORD_OPEN;
    TIMED(noripan_crossword_fill_pattern(NULL, NULL, words.data, words.size, seed, grid, SIDE, SIDE, &error));
    hash(grid, sizeof grid);
  }
  return FILLS;
}

static int64_t crossword_stage(void) {
  enum { STAGES = 150, SIDE = 11 };
  static WordList words;
  static uint32_t grids[STAGES * SIDE * SIDE], trays[LENGTH(grids)];
  static uint8_t blanks[LENGTH(grids)];
  noripan_crossword_stage_options options;
  noripan_crossword_stage_defaults(&options, sizeof options);
  options.size = SIDE;
  if (!words.data) words = read_words(WORD_LISTS "ko.txt");
  TIMED(noripan_crossword_make_stages(NULL, &options, words.data, words.size, 1, 0, STAGES, grids, blanks, trays,
                                      &error));
  hash(grids, sizeof grids);
  hash(blanks, sizeof blanks);
  hash(trays, sizeof trays);
  return STAGES;
}

static int64_t yut_play(void) {
  static noripan_yut_result games[5000];
  int64_t moves = 0;
  TIMED(noripan_yut_simulate_games(NULL, NULL, NULL, 1, 0, LENGTH(games), games, NULL, &error));
  hash(games, sizeof games);
  for (int i = 0; i < LENGTH(games); i++) moves += games[i].moves_used;
  return moves;
}

typedef struct {
  noripan_yut_solver_layout layout;
  uint8_t *solver, *values, *store, *scratch;
} Solve;

/* Returns the largest change. Each block is a batch of its own. */
static float sweep(const Solve *solve, int mover_finished, int opponent_finished) {
  const noripan_yut_solver_layout *layout = &solve->layout;
  const int32_t *groups = layout->groups[opponent_finished];
  static uint8_t snapshot[16 * 16 * sizeof(float)];
  noripan_yut_sweep_options batch;
  noripan_yut_sweep_defaults(&batch, sizeof batch);
  batch.mover_finished = mover_finished;
  batch.snapshot = snapshot;
  batch.snapshot_size = layout->tile_size;
  float change, largest = 0;
  for (int waiting = NORIPAN_YUT_MAX_PIECES; waiting >= 0; waiting--)
    for (batch.first_block = groups[waiting]; batch.first_block < groups[waiting + 1]; batch.first_block++) {
      memcpy(snapshot, solve->values + batch.first_block * (layout->blocks + 1) * layout->tile_size, layout->tile_size);
      checked(noripan_yut_solver_sweep(NULL, &batch, solve->solver, layout->solver_size, batch.first_block,
                                       solve->values, layout->values_size, solve->store, layout->store_size,
                                       solve->scratch, layout->scratch_size, &change, &error));
      if (change > largest) largest = change;
    }
  return largest;
}

static int32_t solve_stages(const Solve *solve, int pieces, float tolerance) {
  for (int one = pieces - 1; one >= 0; one--)
    for (int other = pieces - 1; other >= one; other--)
      for (int moving = 1; moving;) {
        moving = sweep(solve, one, other) >= tolerance;
        if (one != other) moving |= sweep(solve, other, one) >= tolerance;
      }
  return NORIPAN_OK;
}

static int64_t yut_solve(int at_once, float tolerance) {
  noripan_yut_rules_options rules;
  noripan_yut_rules_defaults(&rules, sizeof rules);
  rules.pieces = 2;
  rules.at_once = at_once;
  noripan_yut_solver_layout layout;
  checked(noripan_yut_solver_measure(&rules, &layout, sizeof layout, &error));
  Solve solve = {layout, zeros(layout.solver_size), zeros(layout.values_size), zeros(layout.store_size),
                 zeros(layout.scratch_size)};
  TIMED(noripan_yut_solver_start(NULL, &rules, solve.solver, layout.solver_size, &error));
  TIMED(solve_stages(&solve, rules.pieces, tolerance));
  hash(solve.values, layout.values_size);
  free(solve.solver), free(solve.values), free(solve.store), free(solve.scratch);
  return 1;
}

static int64_t yut_solve_at_once(void) { return yut_solve(1, 1e-7f); }
static int64_t yut_solve_banked(void) { return yut_solve(0, 1); } /* a sweep of each stage: all take many seconds */

#define ROW(function) {#function, function}
static const struct {
  const char *name;
  int64_t (*run)(void);
} ROWS[] = {
  ROW(flood_fill), ROW(scatter), ROW(caves), ROW(match3_play), ROW(match3_scan), ROW(flood_solve), ROW(crossword_fill),
  ROW(crossword_stage), ROW(yut_play), ROW(yut_solve_at_once), ROW(yut_solve_banked),
};

static void measure(int row) {
  double least = 1e9, spent = 0;
  lap.hash = 0xCBF29CE484222325, lap.random = 1;
  for (int laps = 0; laps < 2 || spent < SECONDS_PER_ROW; laps++, spent += lap.seconds) {
    lap.first = laps == 0, lap.seconds = 0;
    int64_t items = ROWS[row].run();
    if (lap.seconds / items < least) least = lap.seconds / items;
  }
  printf("%s %.4g %016llx\n", ROWS[row].name, least, (unsigned long long)lap.hash);
}

int main(int argc, char **argv) {
  for (int row = 0; argc == 1 && row < LENGTH(ROWS); row++) measure(row);
  for (int i = 1; i < argc; i++) {
    int row = 0;
    while (row < LENGTH(ROWS) && strcmp(ROWS[row].name, argv[i])) row++;
    if (row == LENGTH(ROWS)) {
      fprintf(stderr, "there is no row %s; the rows are", argv[i]);
      for (row = 0; row < LENGTH(ROWS); row++) fprintf(stderr, " %s", ROWS[row].name);
      fputc('\n', stderr);
      return 2;
    }
    measure(row);
  }
  return 0;
}
