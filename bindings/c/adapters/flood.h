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
