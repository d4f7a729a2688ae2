/* ---- Yut Nori ----
 *
 * Stations: 0 is waiting, 1 to 19 the ring, 20 the start and finish corner, 21 to 29 the diagonals, and 30 finished.
 * A throw is given as its `steps`: -1 for back-do, 1 to 5 for do to mo, and 0 for nak. Tables that have an entry for
 * each throw keep back-do at index 0. A side is a player or a team: player p plays for side p % sides.
 */

enum {
  NORIPAN_YUT_WAITING = 0,
  NORIPAN_YUT_FINISHED = 30,
  NORIPAN_YUT_MAX_SIDES = 4,
  NORIPAN_YUT_MAX_PLAYERS = 16,
  NORIPAN_YUT_MAX_PIECES = 4,
  NORIPAN_YUT_MAX_MOVES = 42,  /* legal at one time */
  NORIPAN_YUT_MAX_EVENTS = 12, /* from one call */
  NORIPAN_YUT_MAX_PENDING = 16, /* throws owed, plus throws under yut in the bank */
  NORIPAN_YUT_OWN_STICKS = 6   /* in place of a throw: use the game's random stream */
};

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

/* What a capture earns. */
enum {
  NORIPAN_YUT_CAPTURE_UNDER_YUT = 0, /* one throw, unless it was made with a yut or a mo */
  NORIPAN_YUT_CAPTURE_EVERY = 1,
  NORIPAN_YUT_CAPTURE_PER_PIECE = 2,
  NORIPAN_YUT_CAPTURE_NONE = 3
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

/* The bits of a trail: the stack came into 15 from 25, into 23 from 27, into 20 from 29. */
enum { NORIPAN_YUT_BY_25 = 1, NORIPAN_YUT_BY_27 = 2, NORIPAN_YUT_BY_29 = 4 };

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

#include "yut_solver.h"
#include "yut_bots.h"
