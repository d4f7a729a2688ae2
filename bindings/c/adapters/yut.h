/* ---- Yut Nori ---- */

/* The bits of `flags`. */
enum {
  NORIPAN_YUT_AT_ONCE = 1,            /* spend each throw as it falls */
  NORIPAN_YUT_BACK_DO = 2,            /* the next three need this one */
  NORIPAN_YUT_BACK_DO_RETRACES = 4,   /* from 15, 20 and 23 it goes back the way the stack came */
  NORIPAN_YUT_BACK_DO_FINISHES = 8,   /* from station 1 */
  NORIPAN_YUT_BACK_DO_ENTERS = 16,    /* a waiting piece, on station 20; not with FINISH_ON_LANDING */
  NORIPAN_YUT_OPTIONAL_SHORTCUTS = 32,
  NORIPAN_YUT_FINISH_ON_LANDING = 64, /* reaching station 20 is enough */
  NORIPAN_YUT_EXACT_FINISH = 128      /* a throw that overshoots cannot be played */
};

typedef struct noripan_yut_rules {
  double flat;     /* the chance that a stick falls flat side up: 0.01 to 0.99 */
  double nak;      /* the chance that a throw is lost: 0 to 0.9 */
  int32_t players; /* a multiple of `sides` */
  int32_t sides;   /* 2 to 4 */
  int32_t pieces;  /* 1 to 4 a side */
  int32_t capture_throws;
  int32_t flags;
} noripan_yut_rules;

typedef struct noripan_yut_state {
  uint32_t stations[NORIPAN_YUT_MAX_SIDES]; /* bit s: the side has a piece on station s, from 0 to 29 */
  uint8_t waiting[NORIPAN_YUT_MAX_SIDES];
  uint8_t finished[NORIPAN_YUT_MAX_SIDES];
  uint8_t stack[32]; /* the pieces on each of stations 1 to 29 */
  uint8_t trail[32]; /* of the stack on each station; kept only under BACK_DO_RETRACES */
  uint8_t bank[8];   /* unspent throws of each kind, up to 255 */
  int32_t held;      /* bit k: bank[k] is not zero */
  int32_t owed;      /* throws that the player has yet to make */
  int32_t player;
  int32_t side;
  int32_t winner; /* a side, or -1 */
} noripan_yut_state;

/* The rules as tables. A "way" is a station, plus 32 for passing its shortcut by. */
typedef struct noripan_yut_board {
  noripan_yut_rules rules;
  uint64_t playable[6]; /* bit w: the throw can be played on way w */
  uint32_t limits[6];   /* the chance of this throw or an earlier one, out of 2^31; nak has the rest */
  uint8_t target[6][64];
  int16_t effort[32]; /* hundredths of a throw that a lone piece needs to finish, roughly */
} noripan_yut_board;

/* A whole game. Copy it and read it freely; only these functions may write it, but for restoring the two streams. */
typedef struct noripan_yut_game {
  noripan_yut_state state;
  noripan_yut_board board;
  uint64_t sticks[2];  /* the random stream of the throws */
  uint64_t choices[2]; /* and that of the bots */
} noripan_yut_game;

/* Writes the default rules: two players, four pieces, banked throws, fair sticks and back-do. */
NORIPAN_API int32_t noripan_yut_default_rules(noripan_yut_rules *rules);

/* Writes the chances of back-do, do, gae, geol, yut, mo and nak: 7 values. */
NORIPAN_API int32_t noripan_yut_chances(const noripan_yut_rules *rules, double *chances);

/* Writes the stations that a throw can take a piece to, and returns how many: 0 to 2. `came_from` is an earlier station
 * of the piece, or -1. */
NORIPAN_API int32_t noripan_yut_destinations(const noripan_yut_rules *rules, int32_t station, int32_t steps,
                                             int32_t came_from, int32_t *targets);

/* Starts a game with player 0 to throw. Its throws are those of game `index` of a simulation with this seed. */
NORIPAN_API int32_t noripan_yut_start(noripan_yut_game *game, const noripan_yut_rules *rules, uint64_t seed,
                                      uint64_t index);

/* Puts a started game in any position. `stations` and `trails` (or null) have an entry for each piece, side by side,
 * and `bank` has 6 counts. Under AT_ONCE a yut or mo in the bank keeps its extra throw, even if `owed` is 0. A bank
 * that cannot be played lapses at once. On failure the game is unchanged. */
NORIPAN_API int32_t noripan_yut_set_position(noripan_yut_game *game, const uint8_t *stations, const uint8_t *trails,
                                             int32_t player, const uint8_t *bank, int32_t owed);

/* Writes up to MAX_MOVES moves, and returns how many. There are none when a throw is due or the game is over. */
NORIPAN_API int32_t noripan_yut_legal_moves(const noripan_yut_game *game, noripan_yut_move *moves);

/* Each of these writes up to MAX_EVENTS events, unless `events` is null, and returns how many there were. A throw that
 * is not due, or an illegal move, is a bad argument and changes nothing. */
NORIPAN_API int32_t noripan_yut_throw(noripan_yut_game *game, int32_t steps, noripan_yut_event *events);
NORIPAN_API int32_t noripan_yut_play(noripan_yut_game *game, int32_t steps, int32_t source, int32_t target,
                                     noripan_yut_event *events);

/* A table here is the bare values that yut_solver.h describes, with no header. */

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

/* Returns the index, in noripan_yut_legal_moves, of the move that the player's bot makes. Only `choices` changes. */
NORIPAN_API int32_t noripan_yut_hint(noripan_context *context, noripan_yut_game *game,
                                     const noripan_yut_lineup *lineup);

/* Plays games `first` to `first + count - 1`. `given_away` is null, or takes two values a game: for each side, the sum
 * over its moves of the winning chance lost to the best move. That needs the table. Work is counted in turns, and in
 * positions searched. */
NORIPAN_API int32_t noripan_yut_simulate(noripan_context *context, const noripan_yut_rules *rules,
                                         const noripan_yut_lineup *lineup, uint64_t seed, uint64_t first,
                                         int64_t count, noripan_yut_result *results, double *given_away);
