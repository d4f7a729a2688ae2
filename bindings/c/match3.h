/* ---- Match-3 scans. 0 is an empty cell. `cell_size` is 1, 2, 4 or 8 bytes. ---- */

/* A run of 5 or more counts as FIVE. Only a cell where two runs cross has a combined type. */
enum {
  NORIPAN_MATCH_NONE = 0,
  NORIPAN_MATCH_THREE = 3,
  NORIPAN_MATCH_FOUR = 4,
  NORIPAN_MATCH_FIVE = 5,
  NORIPAN_MATCH_THREE_THREE = 6,
  NORIPAN_MATCH_THREE_FOUR = 7,
  NORIPAN_MATCH_THREE_FIVE = 8,
  NORIPAN_MATCH_FOUR_FIVE = 9,
  NORIPAN_MATCH_FOUR_FOUR = 10,
  NORIPAN_MATCH_FIVE_FIVE = 11
};

/* Writes 1 where a cell is in a run of 3 or more, and 0 elsewhere. */
NORIPAN_API int32_t noripan_match3_find_matches(noripan_context *context, const void *boards, int32_t cell_size,
                                                int64_t count, int32_t height, int32_t width, uint8_t *matched,
                                                noripan_error *error);

/* Writes the length of the horizontal and of the vertical run through each cell, or 0 under 3. */
NORIPAN_API int32_t noripan_match3_find_run_lengths(noripan_context *context, const void *boards, int32_t cell_size,
                                                    int64_t count, int32_t height, int32_t width, int32_t *across,
                                                    int32_t *down, noripan_error *error);

/* Writes each cell's NORIPAN_MATCH_ type. */
NORIPAN_API int32_t noripan_match3_find_match_types(noripan_context *context, const void *boards, int32_t cell_size,
                                                    int64_t count, int32_t height, int32_t width, uint8_t *types,
                                                    noripan_error *error);

#include "match3_pieces.h"
#include "match3_level.h"
#include "match3_game.h"
#include "match3_bots.h"
#include "match3_batch.h"
