/* ---- Yut Nori: bots and simulation ---- */

enum {
  NORIPAN_YUT_BOT_RANDOM = 0,
  NORIPAN_YUT_BOT_HEURISTIC = 1,
  NORIPAN_YUT_BOT_SEARCH = 2,
  NORIPAN_YUT_BOT_PERFECT = 3, /* needs the lineup's table */
  NORIPAN_YUT_BOT_POLICY = 4   /* needs the lineup's policy */
};

/* A caller's own bot. It returns an index into `moves`; any other result ends the call with NORIPAN_BAD_ARGUMENT. It is
 * asked even when there is one move. `random` is a fresh word of the game's `choices` stream. */
typedef int32_t (*noripan_yut_policy_fn)(void *user, const noripan_yut_game *game, const noripan_yut_move *moves,
                                         int32_t count, uint64_t random);

/* Who plays. A struct of zeros is random bots, with player 0 first. */
typedef struct noripan_yut_lineup {
  int32_t bots[NORIPAN_YUT_MAX_PLAYERS];
  int32_t alternate; /* when not zero, player i % players starts game i of a simulation */
  noripan_yut_policy_fn policy;
  void *user;
  const void *table; /* solved for the game's rules, or null */
  int64_t table_bytes;
} noripan_yut_lineup;

typedef struct noripan_yut_result {
  int32_t winner; /* a side */
  int32_t moves_used;
  int32_t turns;
  int32_t captures;
} noripan_yut_result;

/* Returns the index, in noripan_yut_legal_moves, of the move that the player's bot makes. Only `choices` changes. */
NORIPAN_API int32_t noripan_yut_hint(noripan_context *context, noripan_yut_game *game,
                                     const noripan_yut_lineup *lineup);

/* Plays games `first` to `first + count - 1`. `given_away` is null, or takes two values a game: for each side, the sum
 * over its moves of the winning chance lost to the best move. That needs the table. Work is counted in turns, and in
 * positions searched. */
NORIPAN_API int32_t noripan_yut_simulate(noripan_context *context, const noripan_yut_rules *rules,
                                         const noripan_yut_lineup *lineup, uint64_t seed, uint64_t first,
                                         int64_t count, noripan_yut_result *results, double *given_away);
