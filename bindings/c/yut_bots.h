/* ---- Yut Nori: bots and simulation ---- */

enum {
  NORIPAN_YUT_BOT_RANDOM = 0,
  NORIPAN_YUT_BOT_HEURISTIC = 1,
  NORIPAN_YUT_BOT_SEARCH = 2,
  NORIPAN_YUT_BOT_PERFECT = 3, /* needs the options' table */
  NORIPAN_YUT_BOT_POLICY = 4,  /* needs the options' policy */
  NORIPAN_YUT_BOT_EXPERT = 5
};

/* Returns 1 if the expert bot's evaluation was made for these rules: the defaults, with any `pieces`, either throw
 * mode, and two players or teams. Under others it returns 0: the expert still plays, and its chances are rough. */
NORIPAN_API int32_t noripan_yut_expert_covers(const noripan_yut_rules_options *rules, noripan_error *error);

/* A caller's own bot. It returns an index into `moves`; any other result ends the call with NORIPAN_BAD_ARGUMENT. It is
 * asked even when there is one move. It may read `game`, or play on a copy. `random` is a fresh word of the game's
 * stream for the bots. */
typedef int32_t (*noripan_yut_choose_fn)(void *user, const void *game, int64_t game_size, const noripan_yut_move *moves,
                                         int32_t count, uint64_t random);

typedef struct noripan_yut_bot_options {
  int64_t struct_size;
  int64_t bot;                  /* A NORIPAN_YUT_BOT_ value. */
  noripan_yut_choose_fn policy; /* The function of NORIPAN_YUT_BOT_POLICY, or null. */
  void *user;                   /* What the policy gets as its first argument. */
  const void *table;  /* The bytes of a finished table file for the game's rules, or null. Each call checks its header
                         and length, and only noripan_yut_table_check its values. */
  int64_t table_size; /* The length of `table`. */
  const noripan_yut_rules_options *table_rules; /* Null for a file. Otherwise `table` is bare values, as the solver
                                                   leaves them, and these are their rules. */
  double skill; /* From 0, which is random play, to 1, the bot at its best. It does not affect a policy. */
} noripan_yut_bot_options;

/* Writes the default options: the search bot at its best, and no table. */
NORIPAN_API int32_t noripan_yut_bot_defaults(noripan_yut_bot_options *options, int32_t size);

/* Returns the index, among the legal moves, of the move that a bot makes, and writes it to `move` unless that is null.
 * Only the game's stream for the bots changes. Work is counted in positions searched. */
NORIPAN_API int32_t noripan_yut_game_hint(noripan_context *context, const noripan_yut_bot_options *options, void *game,
                                          int64_t game_size, noripan_yut_move *move, noripan_error *error);

/* With best play from here on: writes the winning chance of the side to play to `chance`, and returns the number of
 * legal moves. Unless they are null, `moves` gets those, and `move_chances` the side's chance after each: up to
 * MAX_MOVES. By the options' table the chances are exact, and a long turn takes memory from the context. With no table
 * they are the expert bot's estimates: see noripan_yut_expert_covers. */
NORIPAN_API int32_t noripan_yut_game_advise(noripan_context *context, const noripan_yut_bot_options *options,
                                            const void *game, int64_t game_size, double *chance,
                                            noripan_yut_move *moves, double *move_chances, noripan_error *error);

typedef struct noripan_yut_simulate_options {
  int64_t struct_size;
  int64_t bot;                  /* The NORIPAN_YUT_BOT_ value of every player, when `bots` is null. */
  const int32_t *bots;          /* Null, or such a value for each player of the rules. */
  noripan_flag alternate;       /* Player i % players starts game i, in place of player 0. */
  noripan_yut_choose_fn policy; /* The function of NORIPAN_YUT_BOT_POLICY, or null. */
  void *user;                   /* What the policy gets as its first argument. */
  const void *table;  /* The bytes of a finished table file for the game's rules, or null. Each call checks its header
                         and length, and only noripan_yut_table_check its values. */
  int64_t table_size; /* The length of `table`. */
  const noripan_yut_rules_options *table_rules; /* Null for a file. Otherwise `table` is bare values, as the solver
                                                   leaves them, and these are their rules. */
  double skill;         /* That of every player, from 0 to 1, when `skills` is null. It does not affect a policy. */
  const double *skills; /* Null, or a skill for each player of the rules. */
} noripan_yut_simulate_options;

/* Writes the default options: random bots, with player 0 first. */
NORIPAN_API int32_t noripan_yut_simulate_defaults(noripan_yut_simulate_options *options, int32_t size);

typedef struct noripan_yut_result {
  int32_t winner; /* a side */
  int32_t moves_used;
  int32_t turns;
  int32_t captures;
} noripan_yut_result;

/* Plays games `first` to `first + count - 1`. With a `count` of 0 it only checks, and `results` may be null.
 * `given_away` is null, or takes two values a game: for each side, the sum over its moves of the winning chance lost to
 * the best move. That needs the table. Work is counted in turns, and in positions searched. */
NORIPAN_API int32_t noripan_yut_simulate_games(noripan_context *context, const noripan_yut_rules_options *rules,
                                               const noripan_yut_simulate_options *options, uint64_t seed,
                                               uint64_t first, int64_t count, noripan_yut_result *results,
                                               double *given_away, noripan_error *error);
