/* Noripan: tile-game kernels.
 *
 * A grid is `height` rows of `width` cells, row 0 first, with no padding; a batch is `count` grids in a row.
 * The caller owns every buffer. A function returns a negative status on failure, and otherwise NORIPAN_OK or the
 * count that its comment names. Calls that share no writable buffer may run on any threads at once.
 * A pointer may be null only where its comment says so, and a `context` always may. The library keeps no state
 * between calls, and all functions use the platform's C calling convention.
 */
#ifndef NORIPAN_H
#define NORIPAN_H

#include <stdint.h>

#ifndef NORIPAN_API
#define NORIPAN_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Versions, status codes and the context ---- */

/* Goes up whenever a struct's layout, a function's signature or a constant's value changes. */
enum { NORIPAN_ABI_VERSION = 1 };

/* Returns the NORIPAN_ABI_VERSION that the library was built with. Use the library only if it equals your header's. */
NORIPAN_API int32_t noripan_abi_version(void);

/* Returns the instruction level in use, "avx2" or "baseline". Every level gives the same bytes. NORIPAN_ISA=baseline
 * in the environment of the first call forces that level. */
NORIPAN_API const char *noripan_isa_name(void);

enum {
  NORIPAN_OK = 0,
  NORIPAN_BAD_ARGUMENT = -1,
  NORIPAN_NO_MEMORY = -2,
  NORIPAN_CANCELED = -3,
  NORIPAN_BUDGET_SPENT = -4,
  NORIPAN_NO_SOLUTION = -5
};

/* Returns a constant sentence in ASCII for any status, never null. */
NORIPAN_API const char *noripan_status_message(int32_t status);

enum { NORIPAN_MAX_SIDE = 16384 };

/* Returns 16-byte-aligned memory, or null. */
typedef void *(*noripan_allocate_fn)(void *user, uint64_t size);
typedef void (*noripan_release_fn)(void *user, void *memory);

/* Steers one long call. A null pointer, or a struct of zeros, means malloc and no limit. */
typedef struct noripan_context {
  int64_t cancel;   /* set it from any thread, and the call returns NORIPAN_CANCELED */
  int64_t progress; /* the call adds the work it does, in cells unless its comment says otherwise */
  int64_t budget;   /* when positive, the call returns NORIPAN_BUDGET_SPENT soon after `progress` passes it */
  noripan_allocate_fn allocate; /* set both or neither */
  noripan_release_fn release;
  void *user;
} noripan_context;

/* ---- Grids. `connectivity` is 4 or 8. Any nonzero byte is a wall. ---- */

/* Writes 1 to `mask` over the region of cells equal to the one at (row, col). `mask` must come zeroed, so that a
 * small region costs little. `cell_size` is 1, 2, 4 or 8 bytes. */
NORIPAN_API int32_t noripan_grid_flood_fill(noripan_context *context, const void *cells, int32_t cell_size,
                                            int32_t height, int32_t width, int32_t row, int32_t col,
                                            int32_t connectivity, uint8_t *mask);

/* Writes, for each grid, 1 when its floor has at most one region and 0 otherwise. */
NORIPAN_API int32_t noripan_grid_is_connected(noripan_context *context, const uint8_t *walls, int64_t count,
                                              int32_t height, int32_t width, int32_t connectivity,
                                              uint8_t *connected);

/* Numbers the regions of nonzero cells from 1 in raster order, with 0 elsewhere. Returns how many there are. */
NORIPAN_API int32_t noripan_grid_label(noripan_context *context, const uint8_t *mask, int32_t height, int32_t width,
                                       int32_t connectivity, int32_t *labels);

/* Writes the steps from the nearest source, or -1. `sources` holds (row, col) pairs; one on a wall reaches nothing. */
NORIPAN_API int32_t noripan_grid_distances(noripan_context *context, const uint8_t *walls, int32_t height,
                                           int32_t width, const int32_t *sources, int64_t source_count,
                                           int32_t *steps);

/* Walks down the `steps` of noripan_grid_distances from (row, col) to the nearest source, and writes the cells passed
 * to `path` as (row, col) pairs, both ends included. Returns how many: the cell's steps plus one, which `capacity`
 * must reach. Returns NORIPAN_NO_SOLUTION where no source reaches the cell. */
NORIPAN_API int32_t noripan_grid_path(const int32_t *steps, int32_t height, int32_t width, int32_t row, int32_t col,
                                      int32_t *path, int64_t capacity);

/* ---- Flood-It ---- */

enum { NORIPAN_FLOOD_OWNED = -3 };

/* A game is this struct, its unchanged starting `board`, and `links`: one int32 a cell, which is NORIPAN_FLOOD_OWNED
 * where the player owns the cell. Read them freely; only these functions may write them. */
typedef struct noripan_flood_game {
  int32_t height;
  int32_t width;
  int32_t color; /* of the owned region */
  int32_t owned; /* cells; the game is won at height * width */
  int32_t border[256];
} noripan_flood_game;

/* Starts a game that owns the region at (row, col). Returns the cells owned. If the context stops it, start again. */
NORIPAN_API int32_t noripan_flood_start(noripan_context *context, noripan_flood_game *game, const uint8_t *board,
                                        int32_t *links, int32_t height, int32_t width, int32_t row, int32_t col);

/* Plays a color from 0 to 255. Returns the cells gained. If the context stops it, the move is part made, and playing
 * the same color finishes it. */
NORIPAN_API int32_t noripan_flood_play(noripan_context *context, noripan_flood_game *game, const uint8_t *board,
                                       int32_t *links, int32_t color);

enum { NORIPAN_FLOOD_MAX_SIDE = 64, NORIPAN_FLOOD_MAX_COLORS = 35, NORIPAN_FLOOD_PADDING = 255 };

enum {
  NORIPAN_FLOOD_OPTIMAL = 0, /* search until the solution is proven shortest */
  NORIPAN_FLOOD_FAST = 1     /* one beam search */
};

/* How hard to search one board. A null pointer, or a struct of zeros, means an optimal search within 2 GB. */
typedef struct noripan_flood_options {
  int64_t work;   /* when positive, the search stops soon after it has examined this many positions */
  int64_t memory; /* bytes for the positions, or 0 for 2 GB. The board's own tables add at most 4 MB */
  int32_t mode;
  int32_t beam; /* the positions that the first beam search keeps after each move, or 0 for the default */
} noripan_flood_options;

/* The solution is proven shortest when `length` equals `lower_bound`. */
typedef struct noripan_flood_result {
  int64_t work;        /* positions examined */
  int32_t length;      /* moves */
  int32_t lower_bound; /* no solution is shorter */
} noripan_flood_result;

/* Solves `count` boards of up to 35 distinct colors each, from (row, col). `moves` has height * width bytes for each
 * board: its solution, then NORIPAN_FLOOD_PADDING. Running out of the options' work or memory is no failure: the best
 * solution found is written. The board in hand gets one even on NORIPAN_CANCELED and NORIPAN_BUDGET_SPENT.
 * The context counts positions. The call takes up to 64 KB of stack. */
NORIPAN_API int32_t noripan_flood_solve(noripan_context *context, const uint8_t *boards, int64_t count, int32_t height,
                                        int32_t width, int32_t row, int32_t col, const noripan_flood_options *options,
                                        uint8_t *moves, noripan_flood_result *results);

/* Writes levels `first` to `first + count - 1`: boards of colors 0 to colors - 1, their pars, and shortest solutions
 * from (row, col), laid out as noripan_flood_solve does. A negative `par` takes random boards as they come. Otherwise
 * each is changed up to `attempts` times to reach `par`, or the status is NORIPAN_NO_SOLUTION. The status is
 * NORIPAN_BUDGET_SPENT when the options' budgets cannot prove a par. A level that fails has the status as its par. */
NORIPAN_API int32_t noripan_flood_generate(noripan_context *context, int32_t height, int32_t width, int32_t colors,
                                           int32_t row, int32_t col, int32_t par, int32_t attempts,
                                           const noripan_flood_options *options, uint64_t seed, uint64_t first,
                                           int64_t count, uint8_t *boards, int32_t *pars, uint8_t *moves);

/* ---- Connected maps. A generator writes items `first` to `first + count - 1`, with 1 for a wall. ---- */

enum {
  NORIPAN_SCATTER_DOTNET = 1, /* shuffle as .NET's System.Random(seed + item) does; `seed` holds a signed int32 */
  NORIPAN_SCATTER_EXACT = 2   /* `fraction` counts walls, not attempts */
};

/* Scatters walls in random order, skipping the center and any cell that would cut the floor. */
NORIPAN_API int32_t noripan_maps_scatter(noripan_context *context, int32_t height, int32_t width, double fraction,
                                         int32_t flags, uint64_t seed, uint64_t first, int64_t count,
                                         uint8_t *walls);

enum { NORIPAN_CELL_FREE = 0, NORIPAN_CELL_FLOOR = 1, NORIPAN_CELL_WALL = 2 };

enum {
  NORIPAN_SYMMETRY_NONE = 0,
  NORIPAN_SYMMETRY_LEFT_RIGHT = 1,
  NORIPAN_SYMMETRY_TOP_BOTTOM = 2,
  NORIPAN_SYMMETRY_BOTH = 3,
  NORIPAN_SYMMETRY_ROTATE_180 = 4,
  NORIPAN_SYMMETRY_ROTATE_90 = 5 /* square maps only */
};

/* Scatters walls around fixed cells, each wall together with its images under `symmetry`. `fixed` holds a
 * NORIPAN_CELL_ value for each cell. It must have that symmetry and at least one floor cell, and its walls must not
 * part its floor cells; free cells that they seal off become walls. An exact count includes the fixed walls, and may
 * fall short by less than one wall's images. Returns NORIPAN_NO_SOLUTION when an item cannot reach that count. */
NORIPAN_API int32_t noripan_maps_scatter_around(noripan_context *context, int32_t height, int32_t width,
                                                double fraction, int32_t flags, int32_t symmetry, const uint8_t *fixed,
                                                uint64_t seed, uint64_t first, int64_t count, uint8_t *walls);

/* Caves, rooms and mazes have a border of wall, except across a side of under 3 cells. `corridor_width` must fit
 * inside that border. */

enum { NORIPAN_CAVES_MAX_STEPS = 1000 };

/* Makes `fraction` of the cells walls at random (in 256ths), smooths them `steps` times by the majority of each 3x3
 * block, and joins the caverns by tunnels. A map with no floor left gets its center opened. */
NORIPAN_API int32_t noripan_maps_caves(noripan_context *context, int32_t height, int32_t width, double fraction,
                                       int32_t steps, int32_t corridor_width, uint64_t seed, uint64_t first,
                                       int64_t count, uint8_t *walls);

/* Rooms with sides from `min_room` to `max_room`, or as long as the map allows, joined by corridors no wider than
 * `min_room`. `loops` is the chance of a second corridor between two parts of the map. Unless they are null,
 * `room_counts` gets each map's number of rooms, and `rooms` gets `room_capacity` rectangles for each map:
 * (row, col, height, width) of its first rooms, and then zeros. */
NORIPAN_API int32_t noripan_maps_rooms(noripan_context *context, int32_t height, int32_t width, int32_t min_room,
                                       int32_t max_room, int32_t corridor_width, double loops, uint64_t seed,
                                       uint64_t first, int64_t count, uint8_t *walls, int32_t *rooms,
                                       int32_t room_capacity, int32_t *room_counts);

/* A depth-first maze, with the share `loops` of its remaining inner walls opened. Rows and columns that are left over
 * thicken the bottom and right border. */
NORIPAN_API int32_t noripan_maps_maze(noripan_context *context, int32_t height, int32_t width, int32_t corridor_width,
                                      double loops, uint64_t seed, uint64_t first, int64_t count, uint8_t *walls);

/* ---- Any map. Any nonzero byte is a wall, and steps go up, down, left and right. ---- */

typedef struct noripan_maps_metrics {
  int32_t walls;
  int32_t regions;
  int32_t dead_ends;         /* floor cells with one floor neighbor */
  int32_t loops;             /* islands of wall that the floor goes all the way around */
  int32_t chokepoints;       /* floor cells where a wall would split a region */
  int32_t start[2];          /* (row, col) of two far-apart cells of the largest region; -1 with no floor */
  int32_t goal[2];
  int32_t path_length;       /* the steps between them */
  int32_t diameter_estimate; /* what two searches find: at most that region's diameter, and at least half of it */
} noripan_maps_metrics;

/* Measures each map. With `exact` nonzero, start and goal are as far apart as any two cells of their region. */
NORIPAN_API int32_t noripan_maps_measure(noripan_context *context, const uint8_t *walls, int64_t count, int32_t height,
                                         int32_t width, int32_t exact, noripan_maps_metrics *metrics);

/* Writes the map with a few walls opened so that its floor is one region, and returns how many. `repaired` may not
 * overlap `walls`. */
NORIPAN_API int32_t noripan_maps_repair(noripan_context *context, const uint8_t *walls, int32_t height, int32_t width,
                                        uint8_t *repaired);

/* ---- An editor keeps a map's floor in one region. Its state is an array with no pointers, so a copy is a snapshot.
 * Only opening one allocates. ---- */

/* Returns the length of an editor's array. */
NORIPAN_API int64_t noripan_maps_editor_length(int32_t height, int32_t width);

/* Starts from `cells`, a NORIPAN_CELL_ value for each cell: a wall, free floor, or floor that is to stay open.
 * Returns NORIPAN_NO_SOLUTION unless the floor is exactly one region. */
NORIPAN_API int32_t noripan_maps_editor_open(noripan_context *context, uint32_t *editor, int64_t length,
                                             const uint8_t *cells, int32_t height, int32_t width);

/* Returns 1 when a wall may go on the cell: it is free floor, not the last floor, and cuts nothing off. Else 0.
 * This and the next take near-constant time. */
NORIPAN_API int32_t noripan_maps_editor_can_place(uint32_t *editor, int32_t row, int32_t col);

/* Places a wall if it may go there, and returns 1 if it did. */
NORIPAN_API int32_t noripan_maps_editor_place(uint32_t *editor, int32_t row, int32_t col);

/* Removes a wall that has floor beside it, and returns 1 if it did. It takes time in proportion to the map, unless
 * the wall stands alone. A call that is stopped leaves the wall in place. */
NORIPAN_API int32_t noripan_maps_editor_remove(noripan_context *context, uint32_t *editor, int32_t row, int32_t col);

/* Writes 1 for each wall to `walls`, and 1 for each cell where a wall may go to `placeable`. Either may be null. */
NORIPAN_API int32_t noripan_maps_editor_read(noripan_context *context, uint32_t *editor, uint8_t *walls,
                                             uint8_t *placeable);

/* ---- Match-3 scans. 0 is an empty cell. `cell_size` is 1, 2, 4 or 8 bytes. ---- */

/* A run of 5 or more counts as FIVE. Only a cell where two runs cross has a combined type. */
enum {
  NORIPAN_MATCH_NONE = 0,
  NORIPAN_MATCH_THREE = 3,
  NORIPAN_MATCH_FOUR = 4,
  NORIPAN_MATCH_FIVE = 5,
  NORIPAN_MATCH_THREE_THREE = 6,
  NORIPAN_MATCH_THREE_FOUR = 7,
  NORIPAN_MATCH_THREE_FIVE = 8,
  NORIPAN_MATCH_FOUR_FIVE = 9,
  NORIPAN_MATCH_FOUR_FOUR = 10,
  NORIPAN_MATCH_FIVE_FIVE = 11
};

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

/* ---- Match-3 games. docs/match3-rules.md has the rules. A move is 4 bytes: row, col, row, col. ---- */

enum {
  NORIPAN_MATCH3_MAX_SIDE = 16,
  NORIPAN_MATCH3_MAX_COLORS = 7,
  NORIPAN_MATCH3_MAX_WEIGHT = 1000,
  NORIPAN_MATCH3_MAX_MOVE_LIMIT = 1000000,
  NORIPAN_MATCH3_MAX_LEGAL_MOVES = 512,
  NORIPAN_MATCH3_DESIGN_VERSION = 1,
  NORIPAN_MATCH3_ILLEGAL_MOVE = -30 /* a status */
};

enum {
  NORIPAN_MATCH3_LAYER_COLOR,   /* 1 to 7; 0 is none, and in a design it is dealt at random */
  NORIPAN_MATCH3_LAYER_SPECIAL, /* a NORIPAN_MATCH3_SPECIAL_ */
  NORIPAN_MATCH3_LAYER_ARMOR,   /* 0 to 3: durability - 1 */
  NORIPAN_MATCH3_LAYER_CAGE,    /* 0 or 1 */
  NORIPAN_MATCH3_LAYER_JELLY,   /* 0 to 3 */
  NORIPAN_MATCH3_LAYER_CRATE,   /* 0 to 3 */
  NORIPAN_MATCH3_LAYER_SPREADER, /* 0 or 1 */
  NORIPAN_MATCH3_LAYERS
};

enum {
  NORIPAN_MATCH3_SPECIAL_NONE,
  NORIPAN_MATCH3_SPECIAL_ROW,
  NORIPAN_MATCH3_SPECIAL_COLUMN,
  NORIPAN_MATCH3_SPECIAL_AREA,
  NORIPAN_MATCH3_SPECIAL_HOMING,
  NORIPAN_MATCH3_SPECIAL_COLOR,     /* has no color of its own */
  NORIPAN_MATCH3_SPECIAL_INGREDIENT /* has no color, and never fires */
};

/* Indexes of goals. Goal c, from 1 to 7, is the tiles of color c to collect. */
enum {
  NORIPAN_MATCH3_GOAL_SCORE = 0,
  NORIPAN_MATCH3_GOAL_INGREDIENTS = 8,
  NORIPAN_MATCH3_GOAL_JELLY = 9,     /* nonzero: clear all jelly */
  NORIPAN_MATCH3_GOAL_BLOCKERS = 10, /* nonzero: clear all crates, cages and spreaders */
  NORIPAN_MATCH3_GOALS = 11
};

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

enum { NORIPAN_MATCH3_BOT_RANDOM, NORIPAN_MATCH3_BOT_GREEDY, NORIPAN_MATCH3_BOT_SEARCH };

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


/* ---- Crossword layouts. A mark is 0 free, 1 letter or -1 blocked. ---- */

enum { NORIPAN_CROSSWORD_MAX_SIDE = 64 };

/* For `slots` slots on each of `count` grids, writes the room for a crossing word before and after each letter.
 * `room` takes `max_length` pairs a slot, with zeros past the slot's length. A slot of length 0 is padding. */
NORIPAN_API int32_t noripan_crossword_empty_runs(noripan_context *context, const int8_t *marks, int64_t count,
                                                 int32_t height, int32_t width, int64_t slots, const int8_t *rows,
                                                 const int8_t *cols, const int8_t *lengths, const int8_t *across,
                                                 int32_t max_length, int8_t *room);

/* Returns the most slots that a layout of this size has. */
NORIPAN_API int32_t noripan_crossword_max_slots(int32_t size);

/* Lays out square grids of crossing slots. Each item gets noripan_crossword_max_slots(size) records of
 * (row, col, length, across) in `slots`, zeros after the last one used, and the number used in `slot_counts`. */
NORIPAN_API int32_t noripan_crossword_layout(noripan_context *context, int32_t size, int32_t min_length,
                                             int32_t max_length, uint64_t seed, uint64_t first, int64_t count,
                                             int8_t *marks, int8_t *slots, int32_t *slot_counts);

/* ---- Crossword word lists. A letter is one Unicode code point, and fills one cell. ----
 *
 * A list is one flat, indexed, little-endian buffer with no pointers, aligned to 4 bytes. Python's `WordList.save`
 * writes one. Give a buffer that came from a file to noripan_crossword_words_check once: the other functions check
 * only its header and its size. They only read it, so threads may share it. */

enum {
  NORIPAN_CROSSWORD_WORDS_VERSION = 1,
  NORIPAN_CROSSWORD_MAX_WORDS = 2000000,
  NORIPAN_CROSSWORD_MAX_LETTERS = 65000
};

/* Returns the bytes that are enough to build a list of `count` words with `total_length` letters in all. */
NORIPAN_API int64_t noripan_crossword_words_capacity(int32_t count, int64_t total_length);

/* Builds a list from distinct words of 2 to 64 letters, given one after another in `letters`. A higher score marks a
 * commoner word. Returns the bytes of `words` that the list takes. */
NORIPAN_API int64_t noripan_crossword_words_build(noripan_context *context, const uint32_t *letters,
                                                  const uint8_t *lengths, const uint8_t *scores, int32_t count,
                                                  void *words, int64_t capacity);

/* Checks every byte of a list, and returns the number of words. */
NORIPAN_API int32_t noripan_crossword_words_check(noripan_context *context, const void *words, int64_t words_size);

/* Returns how many words have this length. */
NORIPAN_API int32_t noripan_crossword_words_count(const void *words, int64_t words_size, int32_t length);

/* Writes `count` of the words of one length, from rank `first` on. Rank 0 is the commonest. */
NORIPAN_API int32_t noripan_crossword_words_get(const void *words, int64_t words_size, int32_t length, int32_t first,
                                                int32_t count, uint32_t *letters);

/* Returns a word's rank among those of its length, or NORIPAN_NO_SOLUTION when the list lacks it. */
NORIPAN_API int32_t noripan_crossword_words_find(const void *words, int64_t words_size, const uint32_t *letters,
                                                 int32_t length);

/* ---- Crossword puzzles. A grid holds a code point for each letter, and 0 where there is none. ---- */

/* The searches count `progress` in steps of roughly a nanosecond. */

typedef struct noripan_crossword_entry {
  int16_t number;
  int8_t row;
  int8_t col;
  int8_t length;
  int8_t across;
} noripan_crossword_entry;

/* Writes each run of two or more letters, by number and with across first, and returns how many there are.
 * `height * width` entries are always enough. */
NORIPAN_API int32_t noripan_crossword_entries(const uint32_t *grid, int32_t height, int32_t width,
                                              noripan_crossword_entry *entries);

typedef struct noripan_crossword_options {
  int32_t size;       /* the side of the square grid */
  int32_t min_length; /* of a word */
  int32_t max_length;
  int32_t vocabulary; /* words come from the commonest so many percent of the list where they can, 1 to 100 */
  int32_t hidden;     /* the percent of letters to hide, before some are revealed again, 1 to 100 */
} noripan_crossword_options;

/* Sets the options of a stage, counted from 1, with word lengths that suit the list. Stage 0 is a middling one. */
NORIPAN_API int32_t noripan_crossword_default_options(const void *words, int64_t words_size, int64_t stage,
                                                      noripan_crossword_options *options);

/* Makes stages whose tray fits the blanks in exactly one way. Each output takes `size * size` values an item: the
 * grid, 1 for each blank cell, and the shuffled tray with zeros after it. NORIPAN_NO_SOLUTION means that the list has
 * too few words that cross. */
NORIPAN_API int32_t noripan_crossword_generate(noripan_context *context, const void *words, int64_t words_size,
                                               const noripan_crossword_options *options, uint64_t seed, uint64_t first,
                                               int64_t count, uint32_t *grids, uint8_t *blanks, uint32_t *trays);

enum {
  NORIPAN_CROSSWORD_OPEN = 1, /* in a pattern, a cell to fill */
  NORIPAN_CROSSWORD_THEME = 1 /* a flag: an entry that the pattern spells out need not be in the list */
};

/* Fills the open cells of `grid` with distinct words, preferring high scores. Every open cell must be part of an
 * entry. NORIPAN_NO_SOLUTION is a proof that no fill exists. On any failure the grid is left as it was. The search can
 * take very long, so give the context a budget. */
NORIPAN_API int32_t noripan_crossword_fill(noripan_context *context, const void *words, int64_t words_size,
                                           int32_t height, int32_t width, int32_t flags, uint64_t seed,
                                           uint32_t *grid);

enum { NORIPAN_CROSSWORD_MAX_ARRANGED = 10000 };

/* Lays out as many as it can of `count` distinct words, given one after another in `letters`, in one compact piece
 * at the top left of `grid`. It improves the layout for `effort` steps. `bridges` is null, or a word list from which
 * it may add words to link the others. Writes 1 in `placed` for each word placed, and returns how many are. */
NORIPAN_API int32_t noripan_crossword_arrange(noripan_context *context, const uint32_t *letters,
                                              const uint8_t *lengths, int32_t count, const void *bridges,
                                              int64_t bridges_size, int32_t height, int32_t width, int64_t effort,
                                              uint64_t seed, uint32_t *grid, uint8_t *placed);

/* ---- Playing a crossword with a tray. A cell's index is `row * width + col`. ---- */

enum {
  NORIPAN_CROSSWORD_MAX_CELLS = 4096,
  NORIPAN_CROSSWORD_DOWN = 1, /* bits that name the words through a cell */
  NORIPAN_CROSSWORD_ACROSS = 2
};

/* Read it and copy it freely, but change it only through the functions below. */
typedef struct noripan_crossword_game {
  int32_t height;
  int32_t width;
  int32_t tiles;      /* the size of the tray */
  int32_t unsolved;   /* the blanks that are empty or wrong; the game is won at 0 */
  int32_t hints_left;
  uint32_t answers[NORIPAN_CROSSWORD_MAX_CELLS];
  uint32_t shown[NORIPAN_CROSSWORD_MAX_CELLS];  /* the letter that each cell shows, or 0 */
  uint32_t tray[NORIPAN_CROSSWORD_MAX_CELLS];   /* the letter of each tile */
  int16_t cell_of[NORIPAN_CROSSWORD_MAX_CELLS]; /* the cell that each tile lies on, or -1 in the tray */
  uint8_t movable[NORIPAN_CROSSWORD_MAX_CELLS]; /* 1 for a blank that no hint has filled */
} noripan_crossword_game;

/* Starts a game. `tray` has a letter for each blank, and must hold just the blanks' letters, in any order. */
NORIPAN_API int32_t noripan_crossword_start(noripan_crossword_game *game, const uint32_t *grid, const uint8_t *blanks,
                                            const uint32_t *tray, int32_t height, int32_t width, int32_t hints);

/* Puts a tile on a movable cell. The tile that lay there goes back to the tray. Returns the bits of the words through
 * the cell that are now complete. */
NORIPAN_API int32_t noripan_crossword_place(noripan_crossword_game *game, int32_t tile, int32_t cell);

/* Takes the tile on a movable cell back to the tray, and returns it, or NORIPAN_NO_SOLUTION when the cell is empty. */
NORIPAN_API int32_t noripan_crossword_remove(noripan_crossword_game *game, int32_t cell);

/* Returns the bits of the words through a cell that show all their right letters. */
NORIPAN_API int32_t noripan_crossword_complete(const noripan_crossword_game *game, int32_t cell);

/* Spends a hint to fix the right letter on an empty or wrong blank, and returns that cell. With a `cell` of -1 it
 * takes the first such blank. Returns NORIPAN_BUDGET_SPENT with no hint left, and NORIPAN_NO_SOLUTION when there is
 * nothing to put right. */
NORIPAN_API int32_t noripan_crossword_hint(noripan_crossword_game *game, int32_t cell);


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

/* ---- Yut Nori: the exact solution for two sides, under any rules but BACK_DO_RETRACES ----
 *
 * The placings of one side's pieces are numbered in blocks of 16. A table is `blocks` by `blocks` tiles: the opponent's
 * block, then the mover's. To solve, zero a table and take the pairs (a, b) of finished counts from the largest sum
 * down. For each pair, sweep the opponent's blocks with a finished and the mover's b, and the other way around, until
 * the changes are small. Within a sweep, take the opponent's groups from the most pieces waiting to the fewest.
 */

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



#ifdef __cplusplus
}
#endif

#endif
