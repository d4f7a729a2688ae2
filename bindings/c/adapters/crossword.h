/* ---- Crossword layouts ---- */

/* For `slots` slots on each of `count` grids, writes the room for a crossing word before and after each letter.
 * `room` takes `max_length` pairs a slot, with zeros past the slot's length. A slot of length 0 is padding. */
NORIPAN_API int32_t noripan_crossword_empty_runs(noripan_context *context, const int8_t *marks, int64_t count,
                                                 int32_t height, int32_t width, int64_t slots, const int8_t *rows,
                                                 const int8_t *cols, const int8_t *lengths, const int8_t *across,
                                                 int32_t max_length, int8_t *room);

/* Returns the most slots that a layout of this size has. */
NORIPAN_API int32_t noripan_crossword_max_slots(int32_t size);

/* Lays out square grids of crossing slots. Each item gets noripan_crossword_max_slots(size) records of
 * (row, col, length, across) in `slots`, zeros after the last one used, and the number used in `slot_counts`. */
NORIPAN_API int32_t noripan_crossword_layout(noripan_context *context, int32_t size, int32_t min_length,
                                             int32_t max_length, uint64_t seed, uint64_t first, int64_t count,
                                             int8_t *marks, int8_t *slots, int32_t *slot_counts);

/* ---- Crossword word lists ---- */

/* Returns the bytes that are enough to build a list of `count` words with `total_length` letters in all. */
NORIPAN_API int64_t noripan_crossword_words_capacity(int32_t count, int64_t total_length);

/* Builds a list from distinct words of 2 to 64 letters, given one after another in `letters`. A higher score marks a
 * commoner word. Returns the bytes of `words` that the list takes. */
NORIPAN_API int64_t noripan_crossword_words_build(noripan_context *context, const uint32_t *letters,
                                                  const uint8_t *lengths, const uint8_t *scores, int32_t count,
                                                  void *words, int64_t capacity);

/* Checks every byte of a list, and returns the number of words. */
NORIPAN_API int32_t noripan_crossword_words_check(noripan_context *context, const void *words, int64_t words_size);

/* Returns how many words have this length. */
NORIPAN_API int32_t noripan_crossword_words_count(const void *words, int64_t words_size, int32_t length);

/* Writes `count` of the words of one length, from rank `first` on. Rank 0 is the commonest. */
NORIPAN_API int32_t noripan_crossword_words_get(const void *words, int64_t words_size, int32_t length, int32_t first,
                                                int32_t count, uint32_t *letters);

/* Returns a word's rank among those of its length, or NORIPAN_NO_SOLUTION when the list lacks it. */
NORIPAN_API int32_t noripan_crossword_words_find(const void *words, int64_t words_size, const uint32_t *letters,
                                                 int32_t length);

/* ---- Crossword puzzles ---- */

/* Writes each run of two or more letters, by number and with across first, and returns how many there are.
 * `height * width` entries are always enough. */
NORIPAN_API int32_t noripan_crossword_entries(const uint32_t *grid, int32_t height, int32_t width,
                                              noripan_crossword_entry *entries);

typedef struct noripan_crossword_options {
  int32_t size;       /* the side of the square grid */
  int32_t min_length; /* of a word */
  int32_t max_length;
  int32_t vocabulary; /* words come from the commonest so many percent of the list where they can, 1 to 100 */
  int32_t hidden;     /* the percent of letters to hide, before some are revealed again, 1 to 100 */
} noripan_crossword_options;

/* Sets the options of a stage, counted from 1, with word lengths that suit the list. Stage 0 is a middling one. */
NORIPAN_API int32_t noripan_crossword_default_options(const void *words, int64_t words_size, int64_t stage,
                                                      noripan_crossword_options *options);

/* Makes stages whose tray fits the blanks in exactly one way. Each output takes `size * size` values an item: the
 * grid, 1 for each blank cell, and the shuffled tray with zeros after it. NORIPAN_NO_SOLUTION means that the list has
 * too few words that cross. These options do not hold the stage's number, so it cannot enter the random stream as it
 * does in noripan_crossword_make_stages: give each stage its own `first`. */
NORIPAN_API int32_t noripan_crossword_generate(noripan_context *context, const void *words, int64_t words_size,
                                               const noripan_crossword_options *options, uint64_t seed, uint64_t first,
                                               int64_t count, uint32_t *grids, uint8_t *blanks, uint32_t *trays);

enum { NORIPAN_CROSSWORD_THEME = 1 }; /* a flag: an entry that the pattern spells out need not be in the list */

/* Fills the open cells of `grid` with distinct words, preferring high scores. Every open cell must be part of an
 * entry. NORIPAN_NO_SOLUTION is a proof that no fill exists. On any failure the grid is left as it was. The search can
 * take very long, so give the context a budget. */
NORIPAN_API int32_t noripan_crossword_fill(noripan_context *context, const void *words, int64_t words_size,
                                           int32_t height, int32_t width, int32_t flags, uint64_t seed,
                                           uint32_t *grid);

/* Lays out as many as it can of `count` distinct words, given one after another in `letters`, in one compact piece
 * at the top left of `grid`. It improves the layout for `effort` steps. `bridges` is null, or a word list from which
 * it may add words to link the others. Writes 1 in `placed` for each word placed, and returns how many are. */
NORIPAN_API int32_t noripan_crossword_arrange(noripan_context *context, const uint32_t *letters,
                                              const uint8_t *lengths, int32_t count, const void *bridges,
                                              int64_t bridges_size, int32_t height, int32_t width, int64_t effort,
                                              uint64_t seed, uint32_t *grid, uint8_t *placed);

/* ---- Playing a crossword with a tray. A cell's index is `row * width + col`. ---- */

/* Read it and copy it freely, but change it only through the functions below. */
typedef struct noripan_crossword_game {
  int32_t height;
  int32_t width;
  int32_t tiles;      /* the size of the tray */
  int32_t unsolved;   /* the blanks that are empty or wrong; the game is won at 0 */
  int32_t hints_left;
  uint32_t answers[NORIPAN_CROSSWORD_MAX_CELLS];
  uint32_t shown[NORIPAN_CROSSWORD_MAX_CELLS];  /* the letter that each cell shows, or 0 */
  uint32_t tray[NORIPAN_CROSSWORD_MAX_CELLS];   /* the letter of each tile */
  int16_t cell_of[NORIPAN_CROSSWORD_MAX_CELLS]; /* the cell that each tile lies on, or -1 in the tray */
  uint8_t movable[NORIPAN_CROSSWORD_MAX_CELLS]; /* 1 for a blank that no hint has filled */
} noripan_crossword_game;

/* Starts a game. `tray` has a letter for each blank, and must hold just the blanks' letters, in any order. */
NORIPAN_API int32_t noripan_crossword_start(noripan_crossword_game *game, const uint32_t *grid, const uint8_t *blanks,
                                            const uint32_t *tray, int32_t height, int32_t width, int32_t hints);

/* Puts a tile on a movable cell. The tile that lay there goes back to the tray. Returns the bits of the words through
 * the cell that are now complete. */
NORIPAN_API int32_t noripan_crossword_place(noripan_crossword_game *game, int32_t tile, int32_t cell);

/* Takes the tile on a movable cell back to the tray, and returns it, or NORIPAN_NO_SOLUTION when the cell is empty. */
NORIPAN_API int32_t noripan_crossword_remove(noripan_crossword_game *game, int32_t cell);

/* Returns the bits of the words through a cell that show all their right letters. */
NORIPAN_API int32_t noripan_crossword_complete(const noripan_crossword_game *game, int32_t cell);

/* Spends a hint to fix the right letter on an empty or wrong blank, and returns that cell. With a `cell` of -1 it
 * takes the first such blank. Returns NORIPAN_BUDGET_SPENT with no hint left, and NORIPAN_NO_SOLUTION when there is
 * nothing to put right. */
NORIPAN_API int32_t noripan_crossword_hint(noripan_crossword_game *game, int32_t cell);
