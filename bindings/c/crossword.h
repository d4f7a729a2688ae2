/* ---- Crossword layouts. A mark is 0 free, 1 letter or -1 blocked. ---- */

enum { NORIPAN_CROSSWORD_MAX_SIDE = 64 };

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

#include "crossword_words.h"
#include "crossword_puzzles.h"
#include "crossword_game.h"
