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
  int64_t min_score;  /* The least score of a word to draw on, from 0 to 255. Unset, it is the list's floor. */
} noripan_crossword_stage_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_crossword_stage_defaults(noripan_crossword_stage_options *options, int32_t size);

/* Returns the side of the stages of these options. */
NORIPAN_API int32_t noripan_crossword_stage_size(const noripan_crossword_stage_options *options, noripan_error *error);

/* Makes stages that forced steps finish: at each point, some blank has only one letter that the tray holds and that the
 * list has words for. So the tray fits the blanks in exactly one way. Each output takes a value for each cell of each
 * item: the grid, 1 for each blank cell, and the shuffled tray with zeros after it. With a `count` of 0 they may be null.
 * Returns NORIPAN_NO_SOLUTION when the list is too small for the size, and NORIPAN_NOT_FOUND when too few words cross. */
NORIPAN_API int32_t noripan_crossword_make_stages(noripan_context *context,
                                                  const noripan_crossword_stage_options *options, const void *words,
                                                  int64_t words_size, uint64_t seed, uint64_t first, int64_t count,
                                                  uint32_t *grids, uint8_t *blanks, uint32_t *trays,
                                                  noripan_error *error);

typedef struct noripan_crossword_pack_options {
  int64_t struct_size;
  int64_t gap;        /* A word stays out of so many stages after one that has it. */
  int64_t ramp;       /* The number of the first stage that is as hard as they get. */
  int64_t size;       /* The side of the square that every stage fits in. */
  int64_t min_length; /* The length of the shortest word. Unset, it is as for a stage. */
  int64_t max_length; /* The length of the longest word. Unset, it is as for a stage. */
  int64_t min_score;  /* The least score of a word to draw on, from 0 to 255. Unset, it is the list's floor. */
} noripan_crossword_pack_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_crossword_pack_defaults(noripan_crossword_pack_options *options, int32_t size);

/* How a pack has used a word so far. */
typedef struct noripan_crossword_word_use {
  int32_t count; /* the stages that have it; negative keeps the word out */
  int32_t last;  /* the number, from 1, of the latest of them */
} noripan_crossword_word_use;

/* Makes the next `count` stages of a pack that has `first` already. `uses` has a record for each word of the list, by
 * length and then by rank, which starts as zeros and which the call keeps up. The outputs are those of
 * noripan_crossword_make_stages for the side `size`, and each stage's difficulty, from 0 to 1. */
NORIPAN_API int32_t noripan_crossword_make_pack_stages(noripan_context *context,
                                                       const noripan_crossword_pack_options *options, const void *words,
                                                       int64_t words_size, uint64_t seed, int32_t first, int32_t count,
                                                       noripan_crossword_word_use *uses, uint32_t *grids,
                                                       uint8_t *blanks, uint32_t *trays, double *difficulty,
                                                       noripan_error *error);

enum { NORIPAN_CROSSWORD_OPEN = 1 }; /* in a pattern, a cell to fill */

typedef struct noripan_crossword_fill_options {
  int64_t struct_size;
  noripan_flag theme;  /* Let an entry that the pattern spells out be missing from the list. */
  int64_t work_budget; /* The most steps of search. A context's budget holds as well. */
  int64_t min_score;   /* The least score of a word to fill with, from 0 to 255. Unset, any word will do. */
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
  int64_t min_score; /* The least score of a bridge, from 0 to 255. Unset, it is the floor of their list. */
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
