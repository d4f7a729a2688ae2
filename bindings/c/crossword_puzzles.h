/* ---- Making crosswords. A grid holds a code point for each letter, and 0 where there is none. The searches count
 * `progress` in steps of roughly a nanosecond. ---- */

/* The place of a word: a whole run of two or more letters. */
typedef struct noripan_crossword_entry {
  int16_t number;
  int8_t row;
  int8_t col;
  int8_t length;
  int8_t across;
} noripan_crossword_entry;

/* Writes a grid's entries, by number and with across first, and returns how many there are. `height * width` entries
 * are always enough. */
NORIPAN_API int32_t noripan_crossword_find_entries(const uint32_t *grid, int32_t height, int32_t width,
                                                   noripan_crossword_entry *entries, noripan_error *error);

typedef struct noripan_crossword_stage_options {
  int64_t struct_size;
  int64_t stage; /* The stage's number, from 1. Later stages are harder, and 0 is a middling one. */
  int64_t size;  /* The side of the square grid. Unset, it is from 8 to 11, by the stage. */
  int64_t min_length; /* The length of the shortest word. Unset, it is 3, or what suits the list and the size. */
  int64_t max_length; /* The length of the longest word. Unset, it is 4 syllables or 7 letters, or any for a small
                         list. */
  int64_t vocabulary; /* Words come from the commonest so many percent of the list where they can, from 1 to 100. Unset,
                         it follows the stage. */
  int64_t hidden;     /* The percent of letters to hide, before some are revealed again, from 1 to 100. Unset, it
                         follows the stage. */
} noripan_crossword_stage_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_crossword_stage_defaults(noripan_crossword_stage_options *options, int32_t size);

/* Returns the side of the stages of these options. */
NORIPAN_API int32_t noripan_crossword_stage_size(const noripan_crossword_stage_options *options, noripan_error *error);

/* Makes stages whose tray fits the blanks in exactly one way. Each output takes a value for each cell of each item: the
 * grid, 1 for each blank cell, and the shuffled tray with zeros after it. With a `count` of 0 they may be null. Returns
 * NORIPAN_NO_SOLUTION when the list is too small for the size, and NORIPAN_NOT_FOUND when too few words cross. */
NORIPAN_API int32_t noripan_crossword_make_stages(noripan_context *context,
                                                  const noripan_crossword_stage_options *options, const void *words,
                                                  int64_t words_size, uint64_t seed, uint64_t first, int64_t count,
                                                  uint32_t *grids, uint8_t *blanks, uint32_t *trays,
                                                  noripan_error *error);

enum { NORIPAN_CROSSWORD_OPEN = 1 }; /* in a pattern, a cell to fill */

typedef struct noripan_crossword_fill_options {
  int64_t struct_size;
  noripan_flag theme;  /* Let an entry that the pattern spells out be missing from the list. */
  int64_t work_budget; /* The most steps of search. A context's budget holds as well. */
} noripan_crossword_fill_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_crossword_fill_defaults(noripan_crossword_fill_options *options, int32_t size);

/* Fills the open cells of `grid` with distinct words, preferring high scores. Every cell but a block must be part of an
 * entry. NORIPAN_NO_SOLUTION is a proof that no fill exists. On any failure the grid is left as it was. */
NORIPAN_API int32_t noripan_crossword_fill_pattern(noripan_context *context,
                                                   const noripan_crossword_fill_options *options, const void *words,
                                                   int64_t words_size, uint64_t seed, uint32_t *grid, int32_t height,
                                                   int32_t width, noripan_error *error);

enum { NORIPAN_CROSSWORD_MAX_ARRANGED = 10000 };

typedef struct noripan_crossword_arrange_options {
  int64_t struct_size;
  int64_t width;  /* The most columns to take. */
  int64_t height; /* The most rows to take. */
  int64_t effort; /* The steps spent on a better layout. Unset, it is 100 million, or 250 million with bridges. */
} noripan_crossword_arrange_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_crossword_arrange_defaults(noripan_crossword_arrange_options *options, int32_t size);

/* Lays out as many as it can of `count` distinct words, given one after another in `letters`, in one compact piece at
 * the top left of `grid`, which has the height and width of the options. `bridges` is null, or a word list from which
 * it may add words to link the others. Writes 1 in `placed` for each word placed, and returns how many are: 0 only when
 * no word fits. */
NORIPAN_API int32_t noripan_crossword_arrange_words(noripan_context *context,
                                                    const noripan_crossword_arrange_options *options,
                                                    const uint32_t *letters, const uint8_t *lengths, int32_t count,
                                                    const void *bridges, int64_t bridges_size, uint64_t seed,
                                                    uint32_t *grid, uint8_t *placed, noripan_error *error);
