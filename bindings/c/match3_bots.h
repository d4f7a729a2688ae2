/* ---- Match-3 bots. None sees the real refills or the move limit. ---- */

enum { NORIPAN_MATCH3_BOT_RANDOM, NORIPAN_MATCH3_BOT_GREEDY, NORIPAN_MATCH3_BOT_SEARCH };

enum { NORIPAN_MATCH3_ILLEGAL_MOVE = -30 /* a status: a policy chose none of its moves */ };

typedef struct noripan_match3_hint_options {
  int64_t struct_size;
  int64_t bot;  /* A NORIPAN_MATCH3_BOT_ value. */
  double skill; /* From 0, which is random play, to 1, the bot at its best. */
} noripan_match3_hint_options;

/* Writes the default options: the greedy bot. */
NORIPAN_API int32_t noripan_match3_hint_defaults(noripan_match3_hint_options *options, int32_t size);

/* Writes the move that a bot would play, and returns 1. Returns 0 when the game is over. Progress counts that move. */
NORIPAN_API int32_t noripan_match3_game_hint(noripan_context *context, const noripan_match3_hint_options *options,
                                             const void *level, int64_t level_size, const void *game,
                                             int64_t game_size, uint8_t *move, noripan_error *error);

/* Returns the index of one of `count` moves. `board` has the colors, and `random` is a fresh draw from the bot's own
 * stream. `game` has neither events nor history. It holds the real refills: a fair policy plays ahead only on a copy
 * that it has reseeded. */
typedef int32_t (*noripan_match3_choose_fn)(void *user, const void *game, int64_t game_size, const uint8_t *board,
                                            int32_t height, int32_t width, const uint8_t *moves, int32_t count,
                                            uint64_t random);

typedef struct noripan_match3_simulate_options {
  int64_t struct_size;
  int64_t bot;                     /* A NORIPAN_MATCH3_BOT_ value. */
  noripan_match3_choose_fn policy; /* Null, or a function that plays in place of the bot. */
  void *user;                      /* What `policy` gets first. */
  double skill; /* From 0, which is random play, to 1, the bot at its best. A policy chooses this share of the moves. */
  int64_t games_per_deal; /* Above 1, game `i` has the opening board of `i / games_per_deal`, and its own refills. */
  int64_t booster; /* 0, or a NORIPAN_MATCH3_USE_ booster. It is used before the last move, where it does most. */
  int64_t special; /* 0, or a NORIPAN_MATCH3_SPECIAL_ that each game starts with, if the level has specials. */
} noripan_match3_simulate_options;

/* Writes the default options: the random bot. */
NORIPAN_API int32_t noripan_match3_simulate_defaults(noripan_match3_simulate_options *options, int32_t size);

/* Plays games `first` onward to their end. For each, it writes a struct of `result_size` bytes to `results`, and
 * `goal_count` numbers to `goals_left`, which may be null when that is 0. `heat` (may be null) is two grids that are
 * added to: the swaps at each cell, and the lost games that left a floor, a blocker or a countdown there. Progress
 * counts moves. */
NORIPAN_API int32_t noripan_match3_simulate_games(noripan_context *context,
                                                  const noripan_match3_simulate_options *options, const void *level,
                                                  int64_t level_size, uint64_t seed, uint64_t first, int64_t count,
                                                  noripan_match3_game_info *results, int32_t result_size,
                                                  int32_t *goals_left, int32_t goal_count, int64_t *heat,
                                                  noripan_error *error);

/* Plays game `index` as noripan_match3_simulate_games does. Returns how many moves it took, and writes the first
 * `capacity` of them. With a `capacity` of 0, `moves` may be null. A booster or a special is not among them. */
NORIPAN_API int32_t noripan_match3_simulate_moves(noripan_context *context,
                                                  const noripan_match3_simulate_options *options, const void *level,
                                                  int64_t level_size, uint64_t seed, uint64_t index, uint8_t *moves,
                                                  int32_t capacity, noripan_error *error);
