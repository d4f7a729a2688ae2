/* ---- Match-3 games. A game is opaque state that is tied to its level: each call takes both, and refuses a level that
 * plays differently. A move is 4 bytes: row, col, row, col.
 *
 * A game's history is at its end. A call that has no room there returns NORIPAN_NO_ROOM: copy the game to the start of
 * a larger buffer, and call again. ---- */

enum { NORIPAN_MATCH3_MAX_LEGAL_MOVES = 512 };

enum {
  NORIPAN_MATCH3_OUTCOME_PLAYING,
  NORIPAN_MATCH3_OUTCOME_WON,
  NORIPAN_MATCH3_OUTCOME_OUT_OF_MOVES,
  NORIPAN_MATCH3_OUTCOME_NO_MOVES, /* no shuffle gave a legal move */
  NORIPAN_MATCH3_OUTCOME_ENDLESS   /* one move cascaded 256 times */
};

/* `tile`, `color` and `special` describe the tile at (row, col): as it is before SWAP, FIRE, CLEAR, FALL, COLLECT,
 * SHUFFLE and SPREAD, and after the others. */
enum {
  NORIPAN_MATCH3_EVENT_SWAP,     /* the tiles at (row, col) and (to_row, to_col) trade places */
  NORIPAN_MATCH3_EVENT_FIRE,     /* a special fires; `to` is its partner in a combo, or where it homes */
  NORIPAN_MATCH3_EVENT_CLEAR,    /* a tile leaves the board */
  NORIPAN_MATCH3_EVENT_CRACK,    /* a tile has `left` durability */
  NORIPAN_MATCH3_EVENT_UNCAGE,   /* a cage breaks */
  NORIPAN_MATCH3_EVENT_JELLY,    /* `left` layers remain */
  NORIPAN_MATCH3_EVENT_CRATE,    /* `left` layers remain */
  NORIPAN_MATCH3_EVENT_UNSPREAD, /* a spreader breaks */
  NORIPAN_MATCH3_EVENT_SPAWN,    /* a new tile: a refill, or a special that a match made */
  NORIPAN_MATCH3_EVENT_CHANGE,   /* a tile takes a new color or special */
  NORIPAN_MATCH3_EVENT_FALL,     /* one leg of a tile's path: straight down, or one diagonal step */
  NORIPAN_MATCH3_EVENT_COLLECT,  /* an ingredient leaves the board */
  NORIPAN_MATCH3_EVENT_SPREAD,   /* a spreader replaces a tile */
  NORIPAN_MATCH3_EVENT_SHUFFLE   /* a tile moves to `to`; the moves of one shuffle happen at once */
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

/* Writes the legal moves, upper or left cell first, and returns how many. `moves` has room for
 * NORIPAN_MATCH3_MAX_LEGAL_MOVES. A game that is over has none. */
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

/* Plays moves until one is not legal, and returns how many were played. Progress counts moves. A call that is stopped
 * leaves the game after the last move that it played. */
NORIPAN_API int32_t noripan_match3_game_replay(noripan_context *context, const void *level, int64_t level_size,
                                               void *game, int64_t game_size, const uint8_t *moves, int32_t count,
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
} noripan_match3_game_info;

/* Writes how a game stands. `info_size` is `sizeof` the struct. */
NORIPAN_API int32_t noripan_match3_game_describe(const void *level, int64_t level_size, const void *game,
                                                 int64_t game_size, noripan_match3_game_info *info, int32_t info_size,
                                                 noripan_error *error);

/* Writes one NORIPAN_MATCH3_LAYER_ as a grid. */
NORIPAN_API int32_t noripan_match3_game_read(const void *level, int64_t level_size, const void *game,
                                             int64_t game_size, int32_t layer, uint8_t *grid, noripan_error *error);

/* Writes a grid of the ids that events name, with 0 where there is no tile. They are the same whether or not earlier
 * moves reported their events. */
NORIPAN_API int32_t noripan_match3_game_tile_ids(const void *level, int64_t level_size, const void *game,
                                                 int64_t game_size, uint32_t *ids, noripan_error *error);

/* Writes what is left of the first `goal_count` goals, by their NORIPAN_MATCH3_GOAL_ index. Jelly and blockers count
 * layers. */
NORIPAN_API int32_t noripan_match3_game_goals_left(const void *level, int64_t level_size, const void *game,
                                                   int64_t game_size, int32_t *goals_left, int32_t goal_count,
                                                   noripan_error *error);

/* ---- These need a game that keeps its history. ---- */

/* Writes the arguments that the game started with, and returns 1 if they had a board. `board` may be null. */
NORIPAN_API int32_t noripan_match3_game_read_deal(const void *level, int64_t level_size, const void *game,
                                                  int64_t game_size, uint64_t *seed, uint64_t *index, uint8_t *board,
                                                  noripan_error *error);

/* Returns how many moves were played, and writes the first `capacity` of them. With a `capacity` of 0, `moves` may be
 * null. */
NORIPAN_API int32_t noripan_match3_game_read_moves(const void *level, int64_t level_size, const void *game,
                                                   int64_t game_size, uint8_t *moves, int32_t capacity,
                                                   noripan_error *error);

/* Takes back the last move, and writes it to `move`, which may be null. It plays the earlier moves again, and progress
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
