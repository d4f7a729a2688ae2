/* ---- Crossword puzzles. A grid holds a code point for each letter, and 0 where there is none. ---- */

/* The searches count `progress` in steps of roughly a nanosecond. */

typedef struct noripan_crossword_entry {
  int16_t number;
  int8_t row;
  int8_t col;
  int8_t length;
  int8_t across;
} noripan_crossword_entry;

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
 * too few words that cross. */
NORIPAN_API int32_t noripan_crossword_generate(noripan_context *context, const void *words, int64_t words_size,
                                               const noripan_crossword_options *options, uint64_t seed, uint64_t first,
                                               int64_t count, uint32_t *grids, uint8_t *blanks, uint32_t *trays);

enum {
  NORIPAN_CROSSWORD_OPEN = 1, /* in a pattern, a cell to fill */
  NORIPAN_CROSSWORD_THEME = 1 /* a flag: an entry that the pattern spells out need not be in the list */
};

/* Fills the open cells of `grid` with distinct words, preferring high scores. Every open cell must be part of an
 * entry. NORIPAN_NO_SOLUTION is a proof that no fill exists. On any failure the grid is left as it was. The search can
 * take very long, so give the context a budget. */
NORIPAN_API int32_t noripan_crossword_fill(noripan_context *context, const void *words, int64_t words_size,
                                           int32_t height, int32_t width, int32_t flags, uint64_t seed,
                                           uint32_t *grid);

enum { NORIPAN_CROSSWORD_MAX_ARRANGED = 10000 };

/* Lays out as many as it can of `count` distinct words, given one after another in `letters`, in one compact piece
 * at the top left of `grid`. It improves the layout for `effort` steps. `bridges` is null, or a word list from which
 * it may add words to link the others. Writes 1 in `placed` for each word placed, and returns how many are. */
NORIPAN_API int32_t noripan_crossword_arrange(noripan_context *context, const uint32_t *letters,
                                              const uint8_t *lengths, int32_t count, const void *bridges,
                                              int64_t bridges_size, int32_t height, int32_t width, int64_t effort,
                                              uint64_t seed, uint32_t *grid, uint8_t *placed);
