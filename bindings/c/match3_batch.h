/* ---- Match-3: many games of one level in step, as a learning agent plays them.
 *
 * `games` is `count` equal parts, each aligned to 8 bytes, and each one game.
 *
 * An action is (down * height + row) * width + col. It swaps (row, col) with the cell to its right, or with the one
 * below it when `down` is 1. In a level with `tap`, a `down` of 2 taps the cell. ---- */

enum {
  NORIPAN_MATCH3_ACTION_DEAL = -1, /* in place of an action: start a new game */
  NORIPAN_MATCH3_OBSERVED_GRIDS = 8 /* the NORIPAN_MATCH3_LAYERS, then 1 on each cell that is no hole */
};

/* What one action did. */
typedef struct noripan_match3_step {
  int64_t score; /* gained */
  int32_t tiles_cleared;
  int32_t moves_left;
  int32_t outcome; /* a NORIPAN_MATCH3_OUTCOME_ */
  int32_t illegal; /* 1 when the action was no legal move, and so changed nothing */
} noripan_match3_step;

/* Plays one action in each game. NORIPAN_MATCH3_ACTION_DEAL makes game i the game `indexes[i]` of `seeds[i]`, and adds
 * 1 to that index. Each game must begin so, or by noripan_match3_game_start with neither events nor history, which
 * also gives the bytes that one takes. Progress counts games. */
NORIPAN_API int32_t noripan_match3_batch_step(noripan_context *context, const void *level, int64_t level_size,
                                              void *games, int64_t games_size, int64_t count, const int32_t *actions,
                                              const uint64_t *seeds, uint64_t *indexes, noripan_match3_step *steps,
                                              noripan_error *error);

/* Writes, for each game: its first `grid_count` grids to `grids`, 2 * height * width bytes to `legal` (3 times with
 * `tap`; 1 for each legal action), and `goal_count` numbers to `goals_left`. The NORIPAN_MATCH3_OBSERVED_GRIDS come
 * first. Then come the layers of each of the level's own kinds, two grids for an edge, and last the timers if a kind
 * has one. A buffer whose count is 0 may be null. Progress counts games. */
NORIPAN_API int32_t noripan_match3_batch_observe(noripan_context *context, const void *level, int64_t level_size,
                                                 const void *games, int64_t games_size, int64_t count, uint8_t *grids,
                                                 int32_t grid_count, int8_t *legal, int32_t *goals_left,
                                                 int32_t goal_count, noripan_error *error);
