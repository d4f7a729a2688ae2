/* ---- Match-3 games. A game is opaque state that is tied to its level: each call takes both, and refuses a level that
 * plays differently. A move is 4 bytes: row, col, row, col. The same cell twice is a tap.
 *
 * A history has 4 bytes for each action. They are a move's, with 16 times a NORIPAN_MATCH3_USE_ added to the first.
 *
 * A game's history is at its end. A call that has no room there returns NORIPAN_NO_ROOM: copy the game to the start of
 * a larger buffer, and call again. ---- */

enum { NORIPAN_MATCH3_MAX_LEGAL_MOVES = 512 };

enum {
  NORIPAN_MATCH3_OUTCOME_PLAYING,
  NORIPAN_MATCH3_OUTCOME_WON,
  NORIPAN_MATCH3_OUTCOME_OUT_OF_MOVES,
  NORIPAN_MATCH3_OUTCOME_NO_MOVES, /* no shuffle gave a legal move */
  NORIPAN_MATCH3_OUTCOME_ENDLESS,  /* one move cascaded 256 times */
  NORIPAN_MATCH3_OUTCOME_EXPLODED  /* a countdown reached 0 */
};

/* What a player can do besides a move. None uses a move. */
enum {
  NORIPAN_MATCH3_USE_HAMMER = 1, /* blasts a cell */
  NORIPAN_MATCH3_USE_ROW,        /* blasts a cell's row */
  NORIPAN_MATCH3_USE_COLUMN,
  NORIPAN_MATCH3_USE_COLOR,     /* blasts every tile of a cell's color */
  NORIPAN_MATCH3_USE_FREE_SWAP, /* swaps two neighbors, with or without a match */
  NORIPAN_MATCH3_USE_SHUFFLE,
  NORIPAN_MATCH3_USE_MOVES,  /* only in a history, where the other 3 bytes are the count, lowest first */
  NORIPAN_MATCH3_USE_SPECIAL /* only in a history, where the second byte is the special */
};

/* `tile`, `color` and `special` describe the tile at (row, col): as it is before SWAP, FIRE, CLEAR, FALL, COLLECT,
 * SHUFFLE, SPREAD, TELEPORT and CARRY, and after the others. `special` is a piece's number, which in HIT, PLACE and a
 * kind's FIRE is that of the piece that the event is about.
 *
 * A tile is what has a color, falls or swaps, and has an id. Every other piece is a fixture, known by its cells: `to`
 * is the bottom right one of a large piece, or the other side of an edge. */
enum {
  NORIPAN_MATCH3_EVENT_SWAP,     /* the tiles at (row, col) and (to_row, to_col) trade places */
  NORIPAN_MATCH3_EVENT_FIRE,     /* a special or a cleared piece fires; `to` is its partner, or where it homes */
  NORIPAN_MATCH3_EVENT_CLEAR,    /* a tile leaves the board */
  NORIPAN_MATCH3_EVENT_CRACK,    /* a tile has `left` durability */
  NORIPAN_MATCH3_EVENT_UNCAGE,   /* a cage breaks */
  NORIPAN_MATCH3_EVENT_JELLY,    /* `left` layers remain */
  NORIPAN_MATCH3_EVENT_CRATE,    /* `left` layers remain */
  NORIPAN_MATCH3_EVENT_UNSPREAD, /* a spreader breaks */
  NORIPAN_MATCH3_EVENT_SPAWN,    /* a new tile; one of the level's own kinds has `left` layers */
  NORIPAN_MATCH3_EVENT_CHANGE,   /* a tile takes a new color, special or kind, and likewise */
  NORIPAN_MATCH3_EVENT_FALL,     /* one leg of a tile's path: straight on, or one diagonal step */
  NORIPAN_MATCH3_EVENT_COLLECT,  /* a tile leaves by an exit */
  NORIPAN_MATCH3_EVENT_SPREAD,   /* a spreader replaces a tile */
  NORIPAN_MATCH3_EVENT_SHUFFLE,  /* a tile moves to `to`; the moves of one shuffle happen at once */
  NORIPAN_MATCH3_EVENT_HIT,      /* a fixture of the level's own has `left` layers, and is gone at 0 */
  NORIPAN_MATCH3_EVENT_PLACE,    /* a new fixture, with `left` layers */
  NORIPAN_MATCH3_EVENT_TICK,     /* the timer of what is in the tile's place shows `left` */
  NORIPAN_MATCH3_EVENT_TELEPORT, /* a tile goes through a portal */
  NORIPAN_MATCH3_EVENT_CARRY,    /* all that is in or over a cell moves to `to`; one move's happen at once */
  NORIPAN_MATCH3_EVENT_USE       /* the booster `left` is used; a tap has 0 */
};

typedef struct noripan_match3_event {
  uint32_t tile;
  uint16_t wave; /* 0 for the swap, then 1 for the first clearing and what falls after it, and so on */
  uint8_t kind;  /* a NORIPAN_MATCH3_EVENT_ */
  uint8_t row;
  uint8_t col;
  uint8_t to_row;
  uint8_t to_col;
  uint8_t color;
  uint8_t special;
  uint8_t left;
  uint16_t reserved;
} noripan_match3_event;

typedef struct noripan_match3_game_options {
  int64_t struct_size;
  noripan_flag events;  /* Give the tiles ids, so that moves can report events. */
  noripan_flag history; /* Keep the deal and the moves, so that the game can undo and be saved. */
  const uint8_t *board; /* Null, or a grid whose nonzero cells fix colors. They must form no match. */
} noripan_match3_game_options;

/* Writes the default options: with events and history. */
NORIPAN_API int32_t noripan_match3_game_defaults(noripan_match3_game_options *options, int32_t size);

/* Fills `game` with game number `index` of `seed`. */
NORIPAN_API int64_t noripan_match3_game_start(const noripan_match3_game_options *options, const void *level,
                                              int64_t level_size, uint64_t seed, uint64_t index, void *game,
                                              int64_t game_size, noripan_error *error);

/* Writes the legal moves, upper or left cell first and then any taps, and returns how many. `moves` has room
 * for NORIPAN_MATCH3_MAX_LEGAL_MOVES. A game that is over has none. */
NORIPAN_API int32_t noripan_match3_game_legal_moves(const void *level, int64_t level_size, const void *game,
                                                    int64_t game_size, uint8_t *moves, noripan_error *error);

/* Returns 1 when swapping two cells is a legal move, and 0 for any other two cells, on the board or off it. */
NORIPAN_API int32_t noripan_match3_game_can_swap(const void *level, int64_t level_size, const void *game,
                                                 int64_t game_size, int32_t row, int32_t col, int32_t to_row,
                                                 int32_t to_col, noripan_error *error);

/* Moves the tile at (row, col) to its neighbor's cell, and returns the number of events, or 1 when `events` is null.
 * If there are more than `capacity`, nothing has changed: call again with more room. A swap that is not legal returns
 * 0 and changes nothing. Cells that are not neighbors on the board, and a game that is over, are refused. */
NORIPAN_API int32_t noripan_match3_game_swap(const void *level, int64_t level_size, void *game, int64_t game_size,
                                             int32_t row, int32_t col, int32_t to_row, int32_t to_col,
                                             noripan_match3_event *events, int32_t capacity, noripan_error *error);

/* Fires the special on a cell, in a level that allows it, and returns as a swap does. So does a swap of a cell with
 * itself there. */
NORIPAN_API int32_t noripan_match3_game_tap(const void *level, int64_t level_size, void *game, int64_t game_size,
                                            int32_t row, int32_t col, noripan_match3_event *events, int32_t capacity,
                                            noripan_error *error);

/* Uses a booster, from NORIPAN_MATCH3_USE_HAMMER to _SHUFFLE, and returns as a swap does: 0 for a hole, a cell with
 * no color to take, or tiles that cannot swap. Only the free swap reads the second cell, and the shuffle neither. */
NORIPAN_API int32_t noripan_match3_game_use(const void *level, int64_t level_size, void *game, int64_t game_size,
                                            int32_t booster, int32_t row, int32_t col, int32_t to_row, int32_t to_col,
                                            noripan_match3_event *events, int32_t capacity, noripan_error *error);

/* Before the first move, turns a random ordinary tile into a special. Returns as a swap does, and 0 with no such
 * tile. */
NORIPAN_API int32_t noripan_match3_game_add_special(const void *level, int64_t level_size, void *game,
                                                    int64_t game_size, int32_t special, noripan_match3_event *events,
                                                    int32_t capacity, noripan_error *error);

/* Raises the move limit of a game that is being played or is out of moves, and returns 1. */
NORIPAN_API int32_t noripan_match3_game_add_moves(const void *level, int64_t level_size, void *game, int64_t game_size,
                                                  int32_t count, noripan_error *error);

/* Plays a history's actions until one is not legal, and returns how many were played. Progress counts them. A call
 * that is stopped leaves the game after the last one that it played. */
NORIPAN_API int32_t noripan_match3_game_replay(noripan_context *context, const void *level, int64_t level_size,
                                               void *game, int64_t game_size, const uint8_t *moves, int32_t count,
                                               noripan_error *error);

/* What the actions of a replay came to. Later releases only append fields. */
typedef struct noripan_match3_verdict {
  int64_t added_moves;
  int32_t boosters[NORIPAN_MATCH3_USE_MOVES];          /* the uses of each, by its NORIPAN_MATCH3_USE_ value */
  int32_t specials[NORIPAN_MATCH3_SPECIAL_INGREDIENT]; /* those added, by their NORIPAN_MATCH3_SPECIAL_ value */
  char reason[NORIPAN_MAX_MESSAGE]; /* why the next action is not legal, or empty if all were played */
  int32_t reserved;
} noripan_match3_verdict;

/* As noripan_match3_game_replay, and writes a verdict on what was played. `verdict_size` is `sizeof` the struct. */
NORIPAN_API int32_t noripan_match3_game_verify(noripan_context *context, const void *level, int64_t level_size,
                                               void *game, int64_t game_size, const uint8_t *moves, int32_t count,
                                               noripan_match3_verdict *verdict, int32_t verdict_size,
                                               noripan_error *error);

/* Replaces the refills to come with those of `seed`. On a copy, that lets a policy look ahead without cheating. The
 * game keeps no history from then on. */
NORIPAN_API int32_t noripan_match3_game_reseed(const void *level, int64_t level_size, void *game, int64_t game_size,
                                               uint64_t seed, noripan_error *error);

/* How a game stands. Later releases only append fields. */
typedef struct noripan_match3_game_info {
  int64_t score;
  int64_t tiles_cleared;
  int32_t moves_used;
  int32_t moves_left;
  int32_t shuffles;
  int32_t outcome; /* a NORIPAN_MATCH3_OUTCOME_ */
  int32_t stars;   /* that the score has reached */
  int32_t actions; /* moves, boosters and all else that a history holds */
} noripan_match3_game_info;

/* Writes how a game stands. `info_size` is `sizeof` the struct. */
NORIPAN_API int32_t noripan_match3_game_describe(const void *level, int64_t level_size, const void *game,
                                                 int64_t game_size, noripan_match3_game_info *info, int32_t info_size,
                                                 noripan_error *error);

/* Writes one NORIPAN_MATCH3_LAYER_ as a grid. */
NORIPAN_API int32_t noripan_match3_game_read(const void *level, int64_t level_size, const void *game,
                                             int64_t game_size, int32_t layer, uint8_t *grid, noripan_error *error);

/* Writes the layers of a kind as a grid, with edges as in a level's options. With a `piece` of 0, writes the timers. */
NORIPAN_API int32_t noripan_match3_game_read_pieces(const void *level, int64_t level_size, const void *game,
                                                    int64_t game_size, int32_t piece, uint8_t *grid,
                                                    noripan_error *error);

/* Writes a grid of the ids that events name, with 0 where there is no tile. They are the same whether or not earlier
 * moves reported their events. */
NORIPAN_API int32_t noripan_match3_game_tile_ids(const void *level, int64_t level_size, const void *game,
                                                 int64_t game_size, uint32_t *ids, noripan_error *error);

/* Writes what is left of the first `goal_count` goals, by their NORIPAN_MATCH3_GOAL_ index. A goal to clear all of
 * something counts layers. */
NORIPAN_API int32_t noripan_match3_game_goals_left(const void *level, int64_t level_size, const void *game,
                                                   int64_t game_size, int32_t *goals_left, int32_t goal_count,
                                                   noripan_error *error);

/* ---- These need a game that keeps its history. ---- */

/* Writes the arguments that the game started with, and returns 1 if they had a board. `board` may be null. */
NORIPAN_API int32_t noripan_match3_game_read_deal(const void *level, int64_t level_size, const void *game,
                                                  int64_t game_size, uint64_t *seed, uint64_t *index, uint8_t *board,
                                                  noripan_error *error);

/* Returns how many actions were played, and writes the first `capacity` of them. With a `capacity` of 0, `moves` may be
 * null. */
NORIPAN_API int32_t noripan_match3_game_read_moves(const void *level, int64_t level_size, const void *game,
                                                   int64_t game_size, uint8_t *moves, int32_t capacity,
                                                   noripan_error *error);

/* Takes back the last action, and writes it to `move`, which may be null. It plays the earlier ones again, and progress
 * counts them. A call that is stopped changes nothing. */
NORIPAN_API int32_t noripan_match3_game_undo(noripan_context *context, const void *level, int64_t level_size,
                                             void *game, int64_t game_size, uint8_t *move, noripan_error *error);

/* Fills `data` with the game's stored bytes: its level, its deal and its moves. docs/match3.md specifies them. */
NORIPAN_API int64_t noripan_match3_game_save(const void *level, int64_t level_size, const void *game,
                                             int64_t game_size, void *data, int64_t data_size, noripan_error *error);

/* Fills `game`, with events and history, by playing the stored moves. Progress counts them, and they are not checked
 * when `game` is null. The game must be one of `level`: load that from the same bytes, or give the level that you
 * expect. A call that fails changes nothing. */
NORIPAN_API int64_t noripan_match3_game_load(noripan_context *context, const void *level, int64_t level_size,
                                             const void *data, int64_t data_size, void *game, int64_t game_size,
                                             noripan_error *error);

/* Reads a stored game of `level` as a replay, whose actions need not be legal. Writes its deal, with zeros to `board` if
 * it had none, and the first `capacity` of its actions, and returns how many there are. `board` may be null, and so may
 * `moves` with a `capacity` of 0. */
NORIPAN_API int32_t noripan_match3_read_replay(const void *level, int64_t level_size, const void *data,
                                               int64_t data_size, uint64_t *seed, uint64_t *index, uint8_t *board,
                                               uint8_t *moves, int32_t capacity, noripan_error *error);
