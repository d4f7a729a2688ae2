/* ---- Crossword layouts. A mark is 1 for a letter, -1 for a blocked cell, and otherwise free. ---- */

enum { NORIPAN_CROSSWORD_MAX_SIDE = 64, NORIPAN_CROSSWORD_MAX_CELLS = 4096 };

/* For `slots` slots on each of `count` grids, writes the room for a crossing word before and after each letter.
 * `room` takes `max_length` pairs a slot, with zeros past the slot's length. A slot of length 0 is padding. */
NORIPAN_API int32_t noripan_crossword_find_empty_runs(noripan_context *context, const int8_t *marks, int64_t count,
                                                      int32_t height, int32_t width, int64_t slots, const int8_t *rows,
                                                      const int8_t *cols, const int8_t *lengths, const int8_t *across,
                                                      int32_t max_length, int8_t *room, noripan_error *error);

typedef struct noripan_crossword_layout_options {
  int64_t struct_size;
  int64_t size;       /* The side of the square grid. It has no default. */
  int64_t min_length; /* The length of the shortest slot, from 2 to the side. */
  int64_t max_length; /* The length of the longest slot, up to 64. */
} noripan_crossword_layout_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_crossword_layout_defaults(noripan_crossword_layout_options *options, int32_t size);

/* Returns the most slots that a layout of these options has. */
NORIPAN_API int32_t noripan_crossword_layout_capacity(const noripan_crossword_layout_options *options,
                                                      noripan_error *error);

/* Lays out square grids of crossing slots. Each item gets noripan_crossword_layout_capacity records of
 * (row, col, length, across) in `slots`, zeros after the last one used, and the number used in `slot_counts`. With a
 * `count` of 0 the outputs may be null. */
NORIPAN_API int32_t noripan_crossword_make_layouts(noripan_context *context,
                                                   const noripan_crossword_layout_options *options, uint64_t seed,
                                                   uint64_t first, int64_t count, int8_t *marks, int8_t *slots,
                                                   int32_t *slot_counts, noripan_error *error);

#include "crossword_words.h"
#include "crossword_puzzles.h"
#include "crossword_stored.h"
#include "crossword_game.h"
