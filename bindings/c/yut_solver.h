/* ---- Yut Nori: the exact solution for two sides, under any rules but BACK_DO_RETRACES ----
 *
 * The placings of one side's pieces are numbered in blocks of 16. A table is `blocks` by `blocks` tiles: the opponent's
 * block, then the mover's. To solve, zero a table and take the pairs (a, b) of finished counts from the largest sum
 * down. For each pair, sweep the opponent's blocks with a finished and the mover's b, and the other way around, until
 * the changes are small. Within a sweep, take the opponent's groups from the most pieces waiting to the fewest.
 */

typedef struct noripan_yut_layout {
  int64_t table_bytes;
  int64_t plan_bytes;
  int64_t store_bytes;   /* values in mid-turn, which the calls of one sweep share; may be 0 */
  int64_t scratch_bytes; /* for each call that runs at one time */
  int32_t blocks;
  int32_t tile_bytes;
  int32_t groups[5][6]; /* [finished][waiting]: the group's first block. The next entry of the row is its end */
} noripan_yut_layout;

/* Blocks of one group that may be swept in any order, on any threads, with the same result. */
typedef struct noripan_yut_wave {
  int32_t first;
  int32_t count;
  int32_t mover_finished;
  const void *snapshot; /* a copy, from before the wave, of the count by count tiles where its blocks meet */
} noripan_yut_wave;

NORIPAN_API int32_t noripan_yut_measure(const noripan_yut_rules *rules, noripan_yut_layout *layout);

/* Fills `plan`, which is 8-byte aligned, with every move of every placing. */
NORIPAN_API int32_t noripan_yut_plan(const noripan_yut_rules *rules, void *plan, int64_t plan_bytes);

/* Improves one block of a wave, and writes the largest change of a winning chance. The buffers have the sizes in the
 * layout, and are fastest when 64-byte aligned. Work is counted in lines of 16 positions. */
NORIPAN_API int32_t noripan_yut_sweep(noripan_context *context, const void *plan, const noripan_yut_wave *wave,
                                      int32_t block, void *table, void *store, void *scratch, float *change);

/* With best play from here on: writes the winning chance of the side to play to `chance`, and, unless `move_chances` is
 * null, its chance after each move of noripan_yut_legal_moves. Returns the number of moves. The table must be solved
 * for the game's rules. The rest of the turn is searched, with memory from the context when the turn is a long one. */
NORIPAN_API int32_t noripan_yut_advise(noripan_context *context, const noripan_yut_game *game, const void *table,
                                       int64_t table_bytes, double *chance, double *move_chances);
