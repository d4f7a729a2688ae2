/* ---- Yut Nori ----
 *
 * Stations: 0 is waiting, 1 to 19 the ring, 20 the start and finish corner, 21 to 29 the diagonals, and 30 finished.
 * A throw is given as its `steps`: -1 for back-do, 1 to 5 for do to mo, and 0 for nak. Tables that have an entry for
 * each throw keep back-do at index 0. A side is a player or a team: player p plays for side p % sides.
 */

enum {
  NORIPAN_YUT_WAITING = 0,
  NORIPAN_YUT_FINISHED = 30,
  NORIPAN_YUT_STATIONS = 31,
  NORIPAN_YUT_MAX_SIDES = 4,
  NORIPAN_YUT_MAX_PLAYERS = 16,
  NORIPAN_YUT_MAX_PIECES = 4,
  NORIPAN_YUT_MAX_MOVES = 42,  /* legal at one time */
  NORIPAN_YUT_MAX_EVENTS = 12, /* from one call */
  NORIPAN_YUT_MAX_PENDING = 16, /* throws owed, plus throws under yut in the bank */
  NORIPAN_YUT_MAX_BANKED = 255, /* throws of one kind in the bank */
  NORIPAN_YUT_OWN_STICKS = 6   /* in place of a throw: use the game's random stream */
};

/* What a capture earns. */
enum {
  NORIPAN_YUT_CAPTURE_UNDER_YUT = 0, /* one throw, unless it was made with a yut or a mo */
  NORIPAN_YUT_CAPTURE_EVERY = 1,
  NORIPAN_YUT_CAPTURE_PER_PIECE = 2,
  NORIPAN_YUT_CAPTURE_NONE = 3
};

/* The house rules. Null stands for the defaults, unless a comment says otherwise. */
typedef struct noripan_yut_rules_options {
  int64_t struct_size;
  int64_t players;        /* From 2 to 4, or up to 16 in teams. */
  int64_t pieces;         /* The pieces of each side, from 1 to 4. */
  noripan_flag at_once;   /* Spend each throw as it falls, in place of banking them. */
  double flat;            /* The chance that a stick falls flat side up, from 0.01 to 0.99. */
  noripan_flag back_do;   /* The marked stick alone is back-do, and not do. The back_do_ options need it. */
  int64_t teams;          /* From 2 to 4 equal teams that share pieces. Unset, each player is a side. */
  int64_t capture_throws; /* What a capture earns: a NORIPAN_YUT_CAPTURE_ value. */
  noripan_flag finish_on_landing;  /* Reaching station 20 is enough to finish. */
  noripan_flag exact_finish;       /* A throw that overshoots cannot be played. */
  noripan_flag optional_shortcuts; /* From 5, 10 and 23 a piece may also go straight on. */
  noripan_flag back_do_retraces;   /* From 15, 20 and 23, back-do goes back the way the stack came. */
  noripan_flag back_do_finishes;   /* Back-do finishes a piece from station 1. */
  noripan_flag back_do_enters;     /* Back-do enters a waiting piece on station 20. Not with finish_on_landing. */
  double nak;                      /* The chance that a throw is lost, from 0 to 0.9. */
} noripan_yut_rules_options;

/* Writes the default rules: two players, four pieces, banked throws, fair sticks and back-do. */
NORIPAN_API int32_t noripan_yut_rules_defaults(noripan_yut_rules_options *options, int32_t size);

/* Checks rules, and returns their number of sides. */
NORIPAN_API int32_t noripan_yut_rules_check(const noripan_yut_rules_options *rules, noripan_error *error);

/* Writes the chances of back-do, do, gae, geol, yut, mo and nak: 7 values. */
NORIPAN_API int32_t noripan_yut_rules_chances(const noripan_yut_rules_options *rules, double *chances,
                                              noripan_error *error);

/* Writes the stations that a throw can take a piece to, shortcut first, and returns how many: 0 to 2. `came_from` is
 * an earlier station of the piece, or NORIPAN_UNSET. */
NORIPAN_API int32_t noripan_yut_rules_destinations(const noripan_yut_rules_options *rules, int32_t station,
                                                   int32_t steps, int32_t came_from, int32_t *targets,
                                                   noripan_error *error);

/* A moment of a game. The defaults are its start. */
typedef struct noripan_yut_position_options {
  int64_t struct_size;
  const int32_t *stations; /* The station of each piece, side after side. With null, all are waiting. */
  int64_t station_count;   /* The length of `stations`: the rules' sides times their pieces. */
  int64_t player;          /* Whose turn it is. */
  const int32_t *bank;     /* The steps of each throw that the player has yet to spend, or null for none. */
  int64_t bank_count;      /* The length of `bank`. */
  int64_t owed; /* The throws that the player has yet to make. Unset, it is 1 with an empty bank, and otherwise 0. */
  const int32_t *came_by; /* For back_do_retraces: pairs of a stack's station and one that it came through, which is
                             25, 27 or 29. Null for none. */
  int64_t came_by_count;  /* The number of those pairs. */
  const uint64_t *streams; /* The four words of noripan_yut_game_info's `streams`. With null, the game keeps its own. */
} noripan_yut_position_options;

/* Writes the default position. */
NORIPAN_API int32_t noripan_yut_position_defaults(noripan_yut_position_options *options, int32_t size);

/* Checks what a position must satisfy under any rules, and returns the throws that it owes. */
NORIPAN_API int64_t noripan_yut_position_check(const noripan_yut_position_options *position, noripan_error *error);

typedef struct noripan_yut_move {
  int32_t steps;
  int32_t source;
  int32_t target;
} noripan_yut_move;

enum {
  NORIPAN_YUT_EVENT_THROW = 0,   /* steps */
  NORIPAN_YUT_EVENT_MOVE = 1,    /* steps, source, target, pieces */
  NORIPAN_YUT_EVENT_STACK = 2,   /* target, and the pieces now on it */
  NORIPAN_YUT_EVENT_CAPTURE = 3, /* target, and the side and pieces sent home */
  NORIPAN_YUT_EVENT_FINISH = 4,  /* pieces */
  NORIPAN_YUT_EVENT_LAPSE = 5,   /* steps: all such throws in the bank are lost */
  NORIPAN_YUT_EVENT_TURN = 6,    /* the player and side whose turn begins */
  NORIPAN_YUT_EVENT_WIN = 7
};

/* `player` and `side` are the mover's unless the kind says otherwise. Fields that a kind does not name are 0. */
typedef struct noripan_yut_event {
  int32_t kind;
  int32_t player;
  int32_t side;
  int32_t steps;
  int32_t source;
  int32_t target;
  int32_t pieces;
} noripan_yut_event;

/* Where a game stands. Later releases only append fields. */
typedef struct noripan_yut_game_info {
  int32_t player;      /* whose turn it is */
  int32_t side;        /* that player's */
  int32_t winner;      /* a side, or -1 */
  int32_t must_throw;  /* 1 when a throw is due; 0 when a move is, or the game is over */
  int32_t owed;        /* throws that the player has yet to make */
  int32_t sides;       /* of the game's rules */
  int32_t bank[6];     /* unspent throws of each kind */
  uint64_t streams[4]; /* the luck to come: two words for the sticks, then two for the bots' choices */
} noripan_yut_game_info;

/* The bits of a trail: the stack came into 15 from 25, into 23 from 27, into 20 from 29. */
enum { NORIPAN_YUT_BY_25 = 1, NORIPAN_YUT_BY_27 = 2, NORIPAN_YUT_BY_29 = 4 };

/* Fills `game`, with player 0 to throw. Its throws are those of game `index` of a simulation with this seed. A game
 * never grows, and only advice from a table allocates. */
NORIPAN_API int64_t noripan_yut_game_start(const noripan_yut_rules_options *rules, uint64_t seed, uint64_t index,
                                           void *game, int64_t game_size, noripan_error *error);

/* Puts a game in any position. Under at_once a yut or mo in the bank keeps its extra throw, even if `owed` is 0. A bank
 * that cannot be played lapses at once. On failure the game is unchanged. */
NORIPAN_API int32_t noripan_yut_game_set_position(void *game, int64_t game_size,
                                                  const noripan_yut_position_options *position, noripan_error *error);

/* Writes the game's rules over `rules`, which noripan_yut_rules_defaults has filled. */
NORIPAN_API int32_t noripan_yut_game_rules(const void *game, int64_t game_size, noripan_yut_rules_options *rules,
                                           noripan_error *error);

/* Writes `info`, whose `sizeof` is `info_size`. */
NORIPAN_API int32_t noripan_yut_game_describe(const void *game, int64_t game_size, noripan_yut_game_info *info,
                                          int32_t info_size, noripan_error *error);

/* Writes to `pieces` how many each side has on each station: a row of NORIPAN_YUT_STATIONS for each side of the rules.
 * Writes one such row to `trails`: that of each stack, kept only under back_do_retraces. Either may be null. */
NORIPAN_API int32_t noripan_yut_game_board(const void *game, int64_t game_size, uint8_t *pieces, uint8_t *trails,
                                           noripan_error *error);

/* Writes up to MAX_MOVES moves, and returns how many. There are none when a throw is due or the game is over. They are
 * ordered by throw and then by source, and those that pass a shortcut by come after the rest of their throw. */
NORIPAN_API int32_t noripan_yut_game_legal_moves(const void *game, int64_t game_size, noripan_yut_move *moves,
                                                 noripan_error *error);

/* Takes a throw of real sticks, or NORIPAN_YUT_OWN_STICKS. Writes up to MAX_EVENTS events, unless `events` is null, and
 * returns how many there were. A throw that is not due is a bad argument, and changes nothing. */
NORIPAN_API int32_t noripan_yut_game_throw(void *game, int64_t game_size, int32_t steps, noripan_yut_event *events,
                                           noripan_error *error);

/* Makes a move, with events as for a throw. An illegal move is a bad argument, and changes nothing. */
NORIPAN_API int32_t noripan_yut_game_play(void *game, int64_t game_size, int32_t steps, int32_t source, int32_t target,
                                          noripan_yut_event *events, noripan_error *error);

/* Fills `data` with the rules, the position and the luck to come, as every host loads them. It needs no alignment. */
NORIPAN_API int64_t noripan_yut_game_save(const void *game, int64_t game_size, void *data, int64_t data_size,
                                          noripan_error *error);

/* Fills `game` from saved bytes, all of which it checks. On failure `game` is unchanged. */
NORIPAN_API int64_t noripan_yut_game_load(const void *data, int64_t data_size, void *game, int64_t game_size,
                                          noripan_error *error);

#include "yut_solver.h"
#include "yut_bots.h"
