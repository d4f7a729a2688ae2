/* ---- Match-3: many games of one level in step, as a learning agent plays them.
 *
 * An action is (down * height + row) * width + col. It swaps (row, col) with the cell to its right, or with the one
 * below it when `down` is 1. ---- */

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

/* Plays one action in each of `count` games. NORIPAN_MATCH3_ACTION_DEAL makes game i the game `indexes[i]` of
 * `seeds[i]`, and adds 1 to that index; every game must begin so, or by noripan_match3_start. Progress counts games. */
NORIPAN_API int32_t noripan_match3_step_games(noripan_context *context, const noripan_match3_level *level,
                                              noripan_match3_game *games, int64_t count, const int32_t *actions,
                                              const uint64_t *seeds, uint64_t *indexes, noripan_match3_step *steps);

/* Writes, for each game, NORIPAN_MATCH3_OBSERVED_GRIDS grids to `grids`, 2 * height * width bytes to `legal` (1 for
 * each legal action), and NORIPAN_MATCH3_GOALS values to `goals_left`. */
NORIPAN_API int32_t noripan_match3_observe(const noripan_match3_level *level, const noripan_match3_game *games,
                                           int64_t count, uint8_t *grids, int8_t *legal, int32_t *goals_left);

/* Replaces a game's refills to come with those of `seed`. On a copy, that lets a policy look ahead without cheating. */
NORIPAN_API int32_t noripan_match3_reseed(noripan_match3_game *game, uint64_t seed);
