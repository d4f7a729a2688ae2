/* Fuzz targets: crossword layouts, word lists and searches, and the first release's game. */
#include "fuzz.h"

void fuzz_crossword_stored(void); /* in fuzz_crossword_stored.c */

enum { LONGEST = 6 };

typedef struct {
  uint32_t *letters;
  uint8_t *lengths;
  int32_t count, total;
} Words;

static int32_t side(void) { return number(2, one_in(30) ? 66 : 9); }

static void fuzz_layout(void) {
  int32_t size = side(), h = side(), w = side(), longest = number(1, 6), count = between(-1, 2), slots = between(-1, 2);
  int64_t most = CALL(crossword_max_slots, size), n = cells(count, slots, 1);
  CALL(crossword_layout, context(), size, number(2, 4), number(2, 9), draw(), draw(), count,
       OR_NULL(OUTPUT(int8_t, cells(count, size, size))), OR_NULL(OUTPUT(int8_t, cells(count, most, 4))),
       OR_NULL(OUTPUT(int32_t, cells(count, 1, 1))));
  int8_t *marks = buffer(cells(count, h, w), 1, one_in(10) ? 256 : 2), *fields[4];
  for (int i = 0; i < 4; i++) fields[i] = buffer(n, 1, one_in(20) ? 256 : i == 3 ? 2 : 4);
  CALL(crossword_empty_runs, context(), OR_NULL(marks), count, h, w, slots, OR_NULL(fields[0]), OR_NULL(fields[1]),
       OR_NULL(fields[2]), OR_NULL(fields[3]), longest, OR_NULL(OUTPUT(int8_t, cells(n, longest, 2))));
  TRY(crossword_find_empty_runs, context(), OR_NULL(marks), count, h, w, slots, OR_NULL(fields[0]), OR_NULL(fields[1]),
      OR_NULL(fields[2]), OR_NULL(fields[3]), longest, OR_NULL(OUTPUT(int8_t, cells(n, longest, 2))));

  noripan_crossword_layout_options options;
  DEFAULTS(crossword_layout, &options);
  options.size = size, options.min_length = number(2, 4), options.max_length = number(2, 9);
  most = TRY(crossword_layout_capacity, &options);
  TRY(crossword_make_layouts, context(), OR_NULL(&options), draw(), draw(), count,
      OR_NULL(OUTPUT(int8_t, cells(count, size, size))), OR_NULL(OUTPUT(int8_t, cells(count, most, 4))),
      OR_NULL(OUTPUT(int32_t, cells(count, 1, 1))));
}

/* Distinct words over a small alphabet, which are now and then damaged. */
static Words some_words(int32_t most) {
  uint32_t letters[400 * LONGEST], alphabet = between(2, 6), first = one_in(2) ? 'A' : 0xAC00;
  uint8_t lengths[400];
  Words made = {0};
  for (uint32_t length = 2, spellings = alphabet * alphabet; length <= LONGEST; length++, spellings *= alphabet) {
    int step = 1 + 2 * LONGEST * spellings / most;
    for (uint32_t spelling = draw() % step; spelling < spellings && made.count < most; spelling += between(1, step)) {
      for (uint32_t i = 0, rest = spelling; i < length; i++, rest /= alphabet)
        letters[made.total++] = first + rest % alphabet;
      lengths[made.count++] = length;
    }
  }
  made.letters = memcpy(ZEROS(uint32_t, made.total), letters, 4 * made.total);
  made.lengths = memcpy(ZEROS(uint8_t, made.count), lengths, made.count);
  if (one_in(8)) damage(made.letters, 4 * made.total);
  if (one_in(20) && made.count) made.lengths[0] = between(0, 1);
  return made;
}

/* Renews a list's checksum, as kernels/crossword/words.pyx works it out, so that damage meets the checks behind it. */
static void seal(uint32_t *list, int64_t size) {
  uint64_t state = 1;
  for (int64_t i = 3; i < size / 4; i++) {
    state = (state ^ list[i]) * 0x9E3779B97F4A7C15;
    state ^= state >> 32;
  }
  if (size >= 12) list[2] = state;
}

/* A list that has passed the check, perhaps with damage that the check allows, or else null. */
static void *some_list(int64_t *size, int damaged) {
  Words words = some_words(between(1, 400));
  int64_t capacity = CALL(crossword_words_capacity, one_in(40) ? -1 : words.count, words.total);
  uint8_t *scores = INPUT(words.count, 256);
  int64_t measured = TRY(crossword_list_build, NULL, words.letters, words.lengths, scores, words.count, NULL, 0);
  capacity = capacity < 0 ? 0 : one_in(20) ? between(0, capacity) : measured > 0 ? measured : capacity;
  void *built = buffer(capacity, 4, 256);
  *size = one_in(2) ? CALL(crossword_words_build, context(), OR_NULL(words.letters), OR_NULL(words.lengths),
                           OR_NULL(scores), words.count, OR_NULL(built), capacity)
                    : TRY(crossword_list_build, context(), OR_NULL(words.letters), OR_NULL(words.lengths),
                          OR_NULL(scores), words.count, built, capacity);
  if (*size < 0) return NULL;
  uint32_t checksum = ((uint32_t *)built)[2];
  seal(built, *size);
  require(((uint32_t *)built)[2] == checksum, "the fuzzer works out a checksum as the library does");
  if (damaged && one_in(8)) *size = between(0, *size);
  void *list = memcpy(buffer(*size, 4, 1), built, *size);
  if (damaged) damage(list, *size);
  if (damaged && !one_in(8)) seal(list, *size);
  if (one_in(2)) return TRY(crossword_list_check, context(), OR_NULL(list), *size) < 0 ? NULL : list;
  return CALL(crossword_words_check, context(), OR_NULL(list), *size) < 0 ? NULL : list;
}

static void play(const uint32_t *grid, const uint8_t *blanks, const uint32_t *tray, int32_t size) {
  noripan_crossword_game *game = OUTPUT(noripan_crossword_game, 1);
  int32_t n = size * size;
  if (CALL(crossword_start, OR_NULL(game), OR_NULL(grid), OR_NULL(blanks), OR_NULL(tray), size, size,
           number(0, 5)) < 0)
    return;
  for (int step = 0; step < 40; step++) {
    CALL(crossword_place, OR_NULL(game), number(0, game->tiles), number(0, n));
    CALL(crossword_remove, OR_NULL(game), number(0, n));
    CALL(crossword_complete, OR_NULL(game), number(0, n));
    if (one_in(5)) CALL(crossword_hint, OR_NULL(game), one_in(2) ? -1 : number(0, n));
  }
}

static void make_stage(const void *list, int64_t size) {
  noripan_crossword_options options = {5, 2, 4, 100, 50};
  CALL(crossword_default_options, OR_NULL(list), size, one_in(20) ? INT64_MAX : number(0, 1000), OR_NULL(&options));
  if (one_in(2))
    options = (noripan_crossword_options){side(), number(2, 3), number(2, 7), number(1, 100), number(1, 100)};
  int32_t count = one_in(10) ? between(-1, 0) : between(1, 2);
  int64_t n = cells(count, options.size, options.size);
  uint32_t *grid = OUTPUT(uint32_t, n), *tray = OUTPUT(uint32_t, n);
  uint8_t *blanks = OUTPUT(uint8_t, n);
  int32_t status = CALL(crossword_generate, context(), OR_NULL(list), size, OR_NULL(&options), draw(), draw(), count,
                        OR_NULL(grid), OR_NULL(blanks), OR_NULL(tray));
  if (status < 0 || count == 0) return;
  if (one_in(5)) damage(one_in(2) ? (void *)blanks : one_in(2) ? grid : tray, n);
  play(grid, blanks, tray, options.size);
}

static void make_stages(const void *list, int64_t size) {
  noripan_crossword_stage_options options;
  DEFAULTS(crossword_stage, &options);
  options.stage = one_in(20) ? INT64_MAX : number(0, 1000);
  if (!one_in(4)) options.size = side();
  if (one_in(2)) options.min_length = number(2, 4);
  if (one_in(2)) options.max_length = number(2, 7);
  if (one_in(2)) options.vocabulary = number(1, 100), options.hidden = number(1, 100);
  if (one_in(3)) options.min_score = number(0, 255);
  int32_t count = one_in(10) ? between(-1, 0) : between(1, 2), side = TRY(crossword_stage_size, &options);
  int64_t n = cells(count, side, side);
  TRY(crossword_make_stages, context(), &options, OR_NULL(list), size, draw(), draw(), count,
      OR_NULL(OUTPUT(uint32_t, n)), OR_NULL(OUTPUT(uint8_t, n)), OR_NULL(OUTPUT(uint32_t, n)));
}

static void make_pack(const void *list, int64_t size, int32_t words) {
  noripan_crossword_pack_options options;
  DEFAULTS(crossword_pack, &options);
  options.size = side(), options.gap = one_in(20) ? INT64_MAX : number(0, 3), options.ramp = number(1, 6);
  if (one_in(2)) options.min_length = number(2, 4);
  if (one_in(2)) options.max_length = number(2, 7);
  if (one_in(3)) options.min_score = number(0, 255);
  noripan_crossword_word_use *uses = ZEROS(noripan_crossword_word_use, words);
  if (one_in(3)) damage(uses, words * sizeof *uses);
  int32_t count = one_in(10) ? between(-1, 0) : between(1, 3);
  int32_t room = options.size > 11 ? options.size : 11; /* a shorter struct gets the default size */
  int64_t n = cells(count, room, room);
  TRY(crossword_make_pack_stages, context(), &options, OR_NULL(list), size, draw(), number(0, 5), count, OR_NULL(uses),
      OR_NULL(OUTPUT(uint32_t, n)), OR_NULL(OUTPUT(uint8_t, n)), OR_NULL(OUTPUT(uint32_t, n)),
      OR_NULL(OUTPUT(double, cells(count, 1, 1))));
}

static void fill(const void *list, int64_t size) {
  int32_t h = side(), w = side(), rarity = between(2, 12);
  int64_t n = cells(1, h, w);
  uint32_t *grid = OUTPUT(uint32_t, n);
  for (int64_t i = 0; i < n; i++) grid[i] = one_in(rarity) ? 0 : one_in(20) ? 'A' : NORIPAN_CROSSWORD_OPEN;
  if (one_in(10)) damage(grid, 4 * n);
  CALL(crossword_entries, OR_NULL(grid), h, w, OR_NULL(OUTPUT(noripan_crossword_entry, n)));
  TRY(crossword_find_entries, OR_NULL(grid), h, w, OR_NULL(OUTPUT(noripan_crossword_entry, n)));
  noripan_crossword_fill_options options;
  DEFAULTS(crossword_fill, &options);
  options.theme = one_in(2), options.work_budget = number(1, 1000000);
  if (one_in(2)) options.min_score = number(0, 255);
  if (one_in(2)) TRY(crossword_fill_pattern, context(), &options, OR_NULL(list), size, draw(), OR_NULL(grid), h, w);
  CALL(crossword_fill, context(), OR_NULL(list), size, h, w, number(0, 1), draw(), OR_NULL(grid));
}

static void arrange(const void *list, int64_t size) {
  Words words = some_words(between(1, 30));
  int32_t h = side(), w = side();
  CALL(crossword_arrange, context(), OR_NULL(words.letters), OR_NULL(words.lengths), one_in(30) ? -1 : words.count,
       one_in(2) ? list : NULL, size, h, w, number(0, 100000), draw(), OR_NULL(OUTPUT(uint32_t, cells(1, h, w))),
       OR_NULL(OUTPUT(uint8_t, words.count)));
  noripan_crossword_arrange_options options;
  DEFAULTS(crossword_arrange, &options);
  options.height = h, options.width = w, options.effort = number(0, 100000);
  if (one_in(4)) options.min_score = number(0, 255);
  if (options.struct_size < (int64_t)sizeof options) h = w = 66; /* it may get the default size, or keep a wrong one */
  TRY(crossword_arrange_words, context(), &options, OR_NULL(words.letters), OR_NULL(words.lengths),
      one_in(30) ? -1 : words.count, one_in(2) ? list : NULL, size, draw(), OR_NULL(OUTPUT(uint32_t, cells(1, h, w))),
      OR_NULL(OUTPUT(uint8_t, words.count)));
}

static void use_list(int damaged) {
  int64_t size;
  void *list = some_list(&size, damaged);
  if (!list) return;
  int32_t words = noripan_crossword_list_check(NULL, list, size, NULL);
  if (one_in(3)) TRY(crossword_list_set_floor, OR_NULL(list), size, number(0, 255));
  TRY(crossword_list_scores, OR_NULL(list), size, OR_NULL(OUTPUT(uint8_t, words)));
  if (one_in(2)) make_pack(list, size, words);
  int32_t length = number(2, LONGEST + 1), count = between(-1, 3);
  uint32_t *letters = OUTPUT(uint32_t, cells(count > 0 ? count : 1, length, 1));
  int32_t known = CALL(crossword_words_count, OR_NULL(list), size, length);
  CALL(crossword_words_get, OR_NULL(list), size, length, number(0, known), count, OR_NULL(letters));
  CALL(crossword_words_find, OR_NULL(list), size, OR_NULL(letters), length);
  TRY(crossword_list_count, OR_NULL(list), size, length);
  TRY(crossword_list_get, OR_NULL(list), size, length, number(0, known), count, OR_NULL(letters));
  TRY(crossword_list_find, OR_NULL(list), size, OR_NULL(letters), length);
  (one_in(2) ? make_stage : make_stages)(list, size);
  fill(list, size);
  arrange(list, size);
}

static void fuzz_words(void) { use_list(1); }
static void fuzz_puzzles(void) { use_list(0); }

const Target CROSSWORD_TARGETS[] = {TARGET(layout), TARGET(words), TARGET(puzzles), TARGET(crossword_stored),
                                    {NULL, NULL}};
