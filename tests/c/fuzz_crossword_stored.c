/* Fuzz targets: stored crossword puzzles, and games of them. */
#include "fuzz.h"

typedef struct {
  void *at;
  int64_t size;
} Bytes;

static Bytes copy_of(Bytes bytes, int64_t size, int alignment) {
  Bytes copy = {buffer(size, alignment, 256), size};
  memcpy(copy.at, bytes.at, size < bytes.size ? size : bytes.size);
  return copy;
}

static Bytes damaged(Bytes bytes) {
  bytes = copy_of(bytes, one_in(8) ? between(0, bytes.size) : bytes.size, 1);
  if (bytes.size && one_in(2)) ((uint8_t *)bytes.at)[draw() % bytes.size] ^= 1 << between(0, 2);
  else damage(bytes.at, bytes.size);
  if (!one_in(8)) reseal(bytes.at, bytes.size);
  return bytes;
}

static void add_texts(noripan_crossword_puzzle_options *options, const uint32_t *grid, int32_t n, int32_t entries) {
  enum { MOST = 20, PIECE = 6 };
  int32_t keys[3 * MOST], count = 0;
  uint8_t texts[MOST * PIECE];
  for (int kind = NORIPAN_CROSSWORD_TEXT_CLUE; kind <= NORIPAN_CROSSWORD_TEXT_METADATA; kind++) {
    int32_t limit = kind == NORIPAN_CROSSWORD_TEXT_CLUE || kind == NORIPAN_CROSSWORD_TEXT_ENUMERATION ? entries
                    : kind == NORIPAN_CROSSWORD_TEXT_REBUS ? n : 1;
    for (int index = between(0, 1), made = 0; index < limit && made < 2; index += between(1, 3), made++) {
      if (kind == NORIPAN_CROSSWORD_TEXT_REBUS && !grid[index]) continue;
      if (kind == NORIPAN_CROSSWORD_TEXT_LINK && !one_in(8)) continue; /* these letters are no link, and are refused */
      keys[3 * count] = kind, keys[3 * count + 1] = index, keys[3 * count + 2] = PIECE;
      memcpy(texts + PIECE * count++, "a\xC3\xA9\xEA\xB0\x80", PIECE);
    }
  }
  if (count && one_in(15)) keys[3 * between(0, count - 1) + between(0, 1)] = number(0, 8);
  if (count && one_in(15)) keys[3 * between(0, count - 1) + 2] = between(-1, PIECE);
  if (one_in(15)) damage(texts, PIECE * count);
  options->texts = OR_NULL(memcpy(ZEROS(uint8_t, PIECE * count), texts, PIECE * count));
  options->text_keys = OR_NULL(memcpy(ZEROS(int32_t, 3 * count), keys, 12 * count));
  options->text_count = count;
}

static Bytes some_puzzle(void) {
  int32_t h = number(1, one_in(40) ? 66 : 6), w = number(1, one_in(40) ? 66 : 6), n = cells(1, h, w), tiles = 0;
  uint32_t *grid = ZEROS(uint32_t, n), first = one_in(2) ? 'A' : one_in(2) ? 0xAC00 : 0x1F600;
  uint8_t *blanks = ZEROS(uint8_t, n);
  for (int32_t i = 0; i < n; i++) {
    grid[i] = one_in(4) ? 0 : first + between(0, 3);
    tiles += blanks[i] = grid[i] && !one_in(4);
  }
  uint32_t *tray = ZEROS(uint32_t, tiles);
  int32_t *order = ZEROS(int32_t, tiles), *circles = ZEROS(int32_t, 2);
  for (int32_t i = 0, left = tiles; i < n; i++)
    if (blanks[i]) order[--left] = i, tray[left] = grid[i];
  if (one_in(15)) damage(one_in(2) ? (void *)grid : one_in(2) ? (void *)tray : order, 4 * tiles);

  noripan_crossword_puzzle_options options;
  DEFAULTS(crossword_puzzle, &options);
  noripan_crossword_entry *entries = OUTPUT(noripan_crossword_entry, n);
  int32_t count = noripan_crossword_find_entries(grid, h, w, entries, NULL);
  if (count >= 0 && one_in(2)) {
    options.entries = OR_NULL(entries), options.entry_count = count = between(0, count);
    if (one_in(10)) damage(entries, count * sizeof *entries);
  }
  if (count >= 0 && one_in(2)) options.bridges = INPUT(count, one_in(10) ? 3 : 2);
  if (one_in(2)) options.blank_order = order;
  if (one_in(2)) circles[0] = number(0, n), options.circles = OR_NULL(circles), options.circle_count = between(0, 2);
  if (!one_in(4)) add_texts(&options, grid, n, count);
  int64_t size =
      TRY(crossword_puzzle_save, &options, OR_NULL(grid), OR_NULL(blanks), h, w, OR_NULL(tray), tiles, NULL, 0);
  if (size < 0) return (Bytes){NULL, 0};
  if (one_in(20)) size = between(1, size);
  void *data = buffer(size, 1, 256);
  if (TRY(crossword_puzzle_save, &options, grid, blanks, h, w, tray, tiles, data, size) < 0) return (Bytes){NULL, 0};
  require(noripan_crossword_puzzle_open(data, size, NULL, 0, NULL) == NORIPAN_OK, "a saved puzzle opens");
  return (Bytes){data, size};
}

/* The functions that read a puzzle must stay inside one that did not open, too. */
static void read_puzzle(Bytes puzzle) {
  enum { MOST = NORIPAN_CROSSWORD_MAX_CELLS };
  noripan_crossword_puzzle_info info;
  int32_t short_size = between(0, 28);
  TRY(crossword_puzzle_open, OR_NULL(puzzle.at), puzzle.size, buffer(short_size, 4, 256), short_size);
  int sound = TRY(crossword_puzzle_open, puzzle.at, puzzle.size, &info, sizeof info) >= 0;
  if (!sound) info = (noripan_crossword_puzzle_info){64, 64, MOST, MOST, 0};
  int32_t n = info.height * info.width;
  if (sound || one_in(4))
    TRY(crossword_puzzle_read, OR_NULL(puzzle.at), puzzle.size, OR_NULL(OUTPUT(uint32_t, n)),
        OR_NULL(OUTPUT(uint8_t, n)), OR_NULL(OUTPUT(uint32_t, info.tiles)),
        OR_NULL(OUTPUT(noripan_crossword_entry, info.entries)), OR_NULL(OUTPUT(uint8_t, info.entries)));
  for (int step = 0; step < 12; step++) {
    int32_t capacity = between(0, 9), kind = number(0, NORIPAN_CROSSWORD_TEXT_METADATA), index = one_in(2) * number(0, 9);
    TRY(crossword_puzzle_cells, puzzle.at, puzzle.size, number(0, 1), OR_NULL(OUTPUT(int32_t, capacity)), capacity);
    int64_t size = TRY(crossword_puzzle_text, puzzle.at, puzzle.size, kind, index, NULL, 0);
    if (size < 0) continue;
    size -= one_in(10);
    char *text = OUTPUT(char, size);
    if (TRY(crossword_puzzle_text, puzzle.at, puzzle.size, kind, index, text, size) > 0)
      require(text[size - 1] == 0, "a text ends in a zero byte");
  }
}

static Bytes play(Bytes game) {
  noripan_crossword_game_info info;
  if (TRY(crossword_game_describe, game.at, game.size - one_in(40) * game.size, OR_NULL(&info), sizeof info) < 0)
    return game;
  int32_t n = info.height * info.width;
  for (int step = 0; step < 30; step++) {
    int32_t row = number(0, info.height - 1), col = number(0, info.width - 1), tile = number(0, info.tiles);
    int32_t letter = TRY(crossword_game_shown, OR_NULL(game.at), game.size, row, col);
    if (TRY(crossword_game_place, OR_NULL(game.at), game.size, row, col, tile) == NORIPAN_NO_ROOM)
      game = copy_of(game, game.size + between(1, 80), 8);
    if (one_in(2)) letter = number('A', 'D');
    if (one_in(2)) TRY(crossword_game_place_letter, OR_NULL(game.at), game.size, row, col, letter);
    if (one_in(3)) TRY(crossword_game_remove, OR_NULL(game.at), game.size, row, col);
    if (one_in(5)) TRY(crossword_game_undo, OR_NULL(game.at), game.size);
    if (one_in(12)) TRY(crossword_game_hint, OR_NULL(game.at), game.size);
    if (one_in(12)) TRY(crossword_game_hint_at, OR_NULL(game.at), game.size, row, col);
    TRY(crossword_game_cell_flags, OR_NULL(game.at), game.size, row, col);
    TRY(crossword_game_cell_of, OR_NULL(game.at), game.size, tile);
  }
  int32_t capacity = between(0, 9);
  TRY(crossword_game_won, OR_NULL(game.at), game.size);
  TRY(crossword_game_read, OR_NULL(game.at), game.size, OR_NULL(OUTPUT(uint32_t, n)), OR_NULL(OUTPUT(uint8_t, n)),
      OR_NULL(OUTPUT(uint32_t, info.tiles)));
  TRY(crossword_game_moves, OR_NULL(game.at), game.size, OR_NULL(OUTPUT(int32_t, 4 * capacity)), capacity);
  int64_t size = TRY(crossword_game_puzzle, OR_NULL(game.at), game.size, NULL, 0) - one_in(10);
  if (size > 0) TRY(crossword_game_puzzle, game.at, game.size, buffer(size, 1, 256), size);
  return game;
}

static void require_same_position(Bytes one, Bytes other) {
  noripan_crossword_game_info a, b;
  noripan_crossword_game_describe(one.at, one.size, &a, sizeof a, NULL);
  noripan_crossword_game_describe(other.at, other.size, &b, sizeof b, NULL);
  require(!memcmp(&a, &b, sizeof a), "a loaded game has the saved one's counts");
  for (int32_t tile = 0; tile < a.tiles; tile++)
    require(noripan_crossword_game_cell_of(one.at, one.size, tile, NULL) ==
                noripan_crossword_game_cell_of(other.at, other.size, tile, NULL),
            "a loaded game has each tile where it was");
}

static void save_and_load(Bytes game) {
  int64_t size = TRY(crossword_game_save, OR_NULL(game.at), game.size, NULL, 0) - one_in(20);
  if (size < 0) return;
  Bytes data = {buffer(size, 1, 256), size};
  if (TRY(crossword_game_save, game.at, game.size, data.at, data.size) < 0) return;
  int spoiled = one_in(2);
  if (spoiled) data = damaged(data);
  noripan_crossword_game_options options;
  noripan_crossword_game_defaults(&options, sizeof options);
  options.history = one_in(2);
  size = TRY(crossword_game_load, &options, data.at, data.size, NULL, 0);
  Bytes loaded = {buffer(size < 0 ? 0 : size, 8, 256), size < 0 ? 0 : size};
  size = TRY(crossword_game_load, &options, data.at, data.size, loaded.at, loaded.size);
  require(spoiled || size > 0, "a saved game loads");
  if (!spoiled) require_same_position(game, loaded);
  if (size > 0) play(loaded);
}

void fuzz_crossword_stored(void) {
  Bytes puzzle = some_puzzle();
  if (!puzzle.at) return;
  if (one_in(3)) puzzle = damaged(puzzle);
  read_puzzle(puzzle);
  noripan_crossword_game_options options;
  DEFAULTS(crossword_game, &options);
  options.hints = number(0, 5), options.history = one_in(2);
  int64_t size = TRY(crossword_game_start, &options, OR_NULL(puzzle.at), puzzle.size, NULL, 0) - one_in(20);
  if (size < 0) return;
  Bytes game = {buffer(size, 8, 256), size};
  if (TRY(crossword_game_start, &options, puzzle.at, puzzle.size, game.at, game.size) > 0) save_and_load(play(game));
}
