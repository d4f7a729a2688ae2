/* ---- Match-3 ---- */

enum { NORIPAN_MATCH3_DESIGN_VERSION = 1 };

/* Writes 1 where a cell is in a run of 3 or more, and 0 elsewhere. */
NORIPAN_API int32_t noripan_match3_scan(noripan_context *context, const void *boards, int32_t cell_size,
                                        int64_t count, int32_t height, int32_t width, uint8_t *matched);

/* Writes the length of the horizontal and of the vertical run through each cell, or 0 under 3. */
NORIPAN_API int32_t noripan_match3_run_lengths(noripan_context *context, const void *boards, int32_t cell_size,
                                               int64_t count, int32_t height, int32_t width, int32_t *across,
                                               int32_t *down);

/* Writes each cell's NORIPAN_MATCH_ type. */
NORIPAN_API int32_t noripan_match3_match_types(noripan_context *context, const void *boards, int32_t cell_size,
                                               int64_t count, int32_t height, int32_t width, uint8_t *types);

/* A level as designed. Python's Level.to_bytes() gives these very bytes. */
typedef struct noripan_match3_design {
  int32_t version; /* NORIPAN_MATCH3_DESIGN_VERSION */
  int32_t height;
  int32_t width;
  int32_t move_limit;
  int32_t specials; /* flags, 0 or 1 */
  int32_t homing;
  int32_t slide;
  int32_t weights[7]; /* of colors 1 to 7 in a refill; at least two are positive */
  int32_t goals[NORIPAN_MATCH3_GOALS];
  uint8_t cells[16][16]; /* 0 is a hole */
  uint8_t layers[NORIPAN_MATCH3_LAYERS][16][16];
} noripan_match3_design;

/* A design made ready to play. Any number of games and threads may share one. Read only its size. */
typedef struct noripan_match3_level {
  uint16_t shape[4][16];
  uint16_t thresholds[6][16];
  uint16_t start[14][16];
  int32_t height;
  int32_t width;
  int32_t move_limit;
  int32_t features;
  int32_t refill_colors;
  int32_t colors;
  int32_t goals[NORIPAN_MATCH3_GOALS];
} noripan_match3_level;

/* A whole game. Copy it to clone it, or to undo a move later. */
typedef struct noripan_match3_game {
  uint16_t planes[16][16]; /* see noripan_match3_read */
  uint64_t rng[2];
  int64_t score;
  int64_t tiles_cleared;
  int32_t to_collect[9]; /* see noripan_match3_goals_left */
  int32_t ingredients_due;
  int32_t moves_used;
  int32_t shuffles;
  int32_t outcome; /* a NORIPAN_MATCH3_OUTCOME_ */
  int32_t reserved;
} noripan_match3_game;

/* Tile ids, which only a game that reports events needs. 0 is no tile. */
typedef struct noripan_match3_tiles {
  uint32_t ids[16][16];
  uint32_t last_id;
} noripan_match3_tiles;

typedef struct noripan_match3_result {
  int64_t score;
  int64_t tiles_cleared;
  int32_t moves_used;
  int32_t shuffles;
  int32_t outcome;
  int32_t goals_left[NORIPAN_MATCH3_GOALS];
} noripan_match3_result;

/* Returns the index of one of `count` moves. `board` has the colors, and `random` is a fresh draw from the bot's own
 * stream. `game` holds the refill stream too: a fair policy does not play ahead on it. */
typedef int32_t (*noripan_match3_policy_fn)(void *user, const noripan_match3_game *game, const uint8_t *board,
                                            int32_t height, int32_t width, const uint8_t *moves, int32_t count,
                                            uint64_t random);

typedef struct noripan_match3_bot {
  noripan_match3_policy_fn policy; /* when null, `kind` plays */
  void *user;
  int64_t kind; /* a NORIPAN_MATCH3_BOT_ */
} noripan_match3_bot;

/* Checks a design, and prepares its level. */
NORIPAN_API int32_t noripan_match3_prepare(const noripan_match3_design *design, noripan_match3_level *level);

/* Deals game `index` of `seed`. The nonzero cells of `board` (may be null) fix colors, and must form no match.
 * `tiles` may be null. */
NORIPAN_API int32_t noripan_match3_start(const noripan_match3_level *level, noripan_match3_game *game,
                                         noripan_match3_tiles *tiles, uint64_t seed, uint64_t index,
                                         const uint8_t *board);

/* Writes the legal moves, at most NORIPAN_MATCH3_MAX_LEGAL_MOVES, upper or left cell first. Returns how many. */
NORIPAN_API int32_t noripan_match3_legal_moves(const noripan_match3_game *game, uint8_t *moves);

/* Moves the tile at (row, col) to (to_row, to_col), or returns NORIPAN_MATCH3_ILLEGAL_MOVE and changes nothing.
 * With `tiles`, returns the number of events. If that is more than `capacity`, nothing has changed: call again with
 * more room. Without `tiles`, returns 0. */
NORIPAN_API int32_t noripan_match3_swap(const noripan_match3_level *level, noripan_match3_game *game,
                                        noripan_match3_tiles *tiles, int32_t row, int32_t col, int32_t to_row,
                                        int32_t to_col, noripan_match3_event *events, int32_t capacity);

/* Plays moves until one is illegal, and returns how many were played. Progress counts moves. */
NORIPAN_API int32_t noripan_match3_replay(noripan_context *context, const noripan_match3_level *level,
                                          noripan_match3_game *game, const uint8_t *moves, int32_t count);

/* Writes one NORIPAN_MATCH3_LAYER_ as a grid. */
NORIPAN_API int32_t noripan_match3_read(const noripan_match3_level *level, const noripan_match3_game *game,
                                        int32_t layer, uint8_t *grid);

/* Writes what is left of each of the NORIPAN_MATCH3_GOALS goals. Jelly and blockers count layers. */
NORIPAN_API int32_t noripan_match3_goals_left(const noripan_match3_level *level, const noripan_match3_game *game,
                                              int32_t *left);

/* Writes a grid with 1 where refills can reach once all blockers are gone. */
NORIPAN_API int32_t noripan_match3_fillable(const noripan_match3_level *level, uint8_t *grid);

/* Writes the move that a NORIPAN_MATCH3_BOT_ would play. Returns NORIPAN_NO_SOLUTION when the game is over. */
NORIPAN_API int32_t noripan_match3_hint(const noripan_match3_level *level, const noripan_match3_game *game,
                                        int32_t bot, uint8_t *move);

/* Plays game `index` as noripan_match3_simulate does. Writes its moves (room for the move limit). Returns how many. */
NORIPAN_API int32_t noripan_match3_moves_played(noripan_context *context, const noripan_match3_level *level,
                                                const noripan_match3_bot *bot, uint64_t seed, uint64_t index,
                                                uint8_t *moves);

/* Plays games `first` onward to their end. `heat` (may be null) is two grids that are added to: the swaps at each
 * cell, and the lost games that left jelly or a blocker there. Progress counts moves. Returns
 * NORIPAN_MATCH3_ILLEGAL_MOVE if a policy's index is out of range. */
NORIPAN_API int32_t noripan_match3_simulate(noripan_context *context, const noripan_match3_level *level,
                                            const noripan_match3_bot *bot, uint64_t seed, uint64_t first,
                                            int64_t count, noripan_match3_result *results, int64_t *heat);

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
