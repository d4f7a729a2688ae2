/* ---- Flood-It. A board has a color from 0 to 255 in each cell. The player owns the region at the start cell, and a
 * move recolors that region and takes in the cells of its new color that it touches. ---- */

/* The limits of the solver, and so of levels and hints. The padding fills a row of moves after its last. */
enum { NORIPAN_FLOOD_MAX_SIDE = 64, NORIPAN_FLOOD_MAX_COLORS = 35, NORIPAN_FLOOD_PADDING = 255 };

typedef struct noripan_flood_solve_options {
  int64_t struct_size;
  noripan_flag fast;     /* Make one beam search, in place of searching until the solution is proven shortest. */
  int64_t work_budget;   /* The positions to examine for each board. Unset, there is no limit. */
  int64_t memory_budget; /* The bytes for each board's positions. The board's own tables add at most 4 MB. */
  int64_t beam;          /* The positions that the first beam search keeps after each move. Unset, it is 64 for a fast
                            search and 32 otherwise. */
  noripan_flag brief;    /* Take an unset work_budget as about a second's work, as a hint does. */
} noripan_flood_solve_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_flood_solve_defaults(noripan_flood_solve_options *options, int32_t size);

/* The solution is proven shortest when `length` equals `lower_bound`. */
typedef struct noripan_flood_result {
  int64_t work;        /* positions examined */
  int32_t length;      /* moves */
  int32_t lower_bound; /* no solution is shorter */
} noripan_flood_result;

/* Solves `count` boards from (row, col). `moves` has height * width bytes for each board: its solution, then
 * NORIPAN_FLOOD_PADDING. Running out of the options' budgets is no failure: the best solution found is written. The
 * board in hand gets one even when the context stops the call. With `moves` and `results` both null, it only checks the
 * other arguments and every board's colors. The context counts positions. The call takes up to 64 KB of stack. */
NORIPAN_API int32_t noripan_flood_find_solutions(noripan_context *context, const noripan_flood_solve_options *options,
                                                 const uint8_t *boards, int64_t count, int32_t height, int32_t width,
                                                 int32_t row, int32_t col, uint8_t *moves,
                                                 noripan_flood_result *results, noripan_error *error);

typedef struct noripan_flood_generate_options {
  int64_t struct_size;
  int64_t width;     /* The number of columns. It has no default. */
  int64_t height;    /* The number of rows. It has no default. */
  int64_t colors;    /* The number of colors, which count from 0. It has no default. */
  int64_t par;       /* The moves that a shortest solution must have. Unset, random boards are taken as they come. */
  int64_t start_row; /* The row of the start cell. */
  int64_t start_col; /* The column of the start cell. */
  int64_t attempts;  /* How many times a board may be changed to reach the par. */
  int64_t work_budget;   /* The positions to examine for each proof. Unset, it is about a minute's work. */
  int64_t memory_budget; /* The bytes for each proof's positions. */
} noripan_flood_generate_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_flood_generate_defaults(noripan_flood_generate_options *options, int32_t size);

/* Writes levels `first` to `first + count - 1`: their boards, their proven pars, and shortest solutions laid out as
 * noripan_flood_find_solutions does. Returns NORIPAN_NO_SOLUTION when no board can have the par, NORIPAN_NOT_FOUND when
 * a level runs out of attempts, and NORIPAN_BUDGET_SPENT when a proof runs out of a budget; such a level has the status
 * as its par. If the par is unset, `pars` and `moves` may both be null: the same boards then come with no search. With
 * a `count` of 0 it only checks its options, and every buffer may be null. The context counts positions. */
NORIPAN_API int32_t noripan_flood_make_levels(noripan_context *context, const noripan_flood_generate_options *options,
                                              uint64_t seed, uint64_t first, int64_t count, uint8_t *boards,
                                              int32_t *pars, uint8_t *moves, noripan_error *error);

typedef struct noripan_flood_simulate_options {
  int64_t struct_size;
  double skill;       /* From 0, which is random play among the colors that gain a cell, to 1, the player at its best. */
  int64_t move_limit; /* The moves that may be played. Unset, there is no limit. The player does not see it. */
} noripan_flood_simulate_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_flood_simulate_defaults(noripan_flood_simulate_options *options, int32_t size);

/* Has a model of a person, who looks one move ahead and does not count exactly, play games `first` onward from
 * (row, col). For each it writes 1 or 0 to `won`, and the moves that it used. The board has the solver's limits. With a
 * `count` of 0 it only checks its arguments, and the outputs may be null. The context counts moves. */
NORIPAN_API int32_t noripan_flood_simulate_games(noripan_context *context,
                                                 const noripan_flood_simulate_options *options, const uint8_t *board,
                                                 int32_t height, int32_t width, int32_t row, int32_t col, uint64_t seed,
                                                 uint64_t first, int64_t count, uint8_t *won, int32_t *moves_used,
                                                 noripan_error *error);

/* ---- A game, on a board of any size. Only a hint allocates. A call that the context stops changes nothing that can be
 * seen, but the next one that needs the owned cells takes as long as an undo. ---- */

typedef struct noripan_flood_game_options {
  int64_t struct_size;
  int64_t move_limit;   /* The moves that may be played. Unset, there is no limit. */
  noripan_flag history; /* Keep the moves. A game without them never needs more room, but it cannot list or undo its
                           moves, be saved, remember a hint or be stopped in a move. */
} noripan_flood_game_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_flood_game_defaults(noripan_flood_game_options *options, int32_t size);

/* Fills `game` with a copy of `board`, on which the player owns the region at (row, col). Any bytes past those that it
 * takes are room for more moves. `board` may be null when `game` is. If the context stops it, start again. */
NORIPAN_API int64_t noripan_flood_game_start(noripan_context *context, const noripan_flood_game_options *options,
                                             const uint8_t *board, int32_t height, int32_t width, int32_t row,
                                             int32_t col, void *game, int64_t game_size, noripan_error *error);

/* Plays a color, and returns the cells gained. The color already owned changes nothing and uses no move; any other is
 * refused at the move limit. Each move takes a byte: on NORIPAN_NO_ROOM, copy the game to the start of a larger buffer
 * and call again. It takes time in proportion to the cells gained. */
NORIPAN_API int32_t noripan_flood_game_play(noripan_context *context, void *game, int64_t game_size, int32_t color,
                                            noripan_error *error);

/* Takes back the last move, and returns its color. It takes time in proportion to the board and the moves. */
NORIPAN_API int32_t noripan_flood_game_undo(noripan_context *context, void *game, int64_t game_size,
                                            noripan_error *error);

typedef struct noripan_flood_hint_options {
  int64_t struct_size;
  int64_t work_budget;   /* The positions to examine. Unset, it is about a second's work. */
  int64_t memory_budget; /* The bytes for the positions. */
  double skill;  /* Under 1, the hint may be another color that gains a cell, most often one that looks good. At 0 it is
                    any of them. */
  uint64_t seed; /* For a skill under 1. The same seed gives the same hint in the same position. */
} noripan_flood_hint_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_flood_hint_defaults(noripan_flood_hint_options *options, int32_t size);

enum { NORIPAN_FLOOD_NO_HINT = 256 };

/* Returns the next color of the shortest finish that a search finds, or NORIPAN_FLOOD_NO_HINT once the game is won.
 * The game remembers that finish, and while play follows it the answer needs no search and ignores the context.
 * The context counts positions. The call takes up to 72 KB of stack. */
NORIPAN_API int32_t noripan_flood_game_hint(noripan_context *context, const noripan_flood_hint_options *options,
                                            void *game, int64_t game_size, noripan_error *error);

/* Returns the moves that are left of the finish that the game remembers, or 0 if play does not follow one, and writes
 * the first `capacity` of them. For a level of a pack, they are its par and its solution. */
NORIPAN_API int64_t noripan_flood_game_finish(const void *game, int64_t game_size, uint8_t *moves, int64_t capacity,
                                              noripan_error *error);

/* Has the game remember a finish from where it stands, for its hints and its stored bytes. Each of the `count` moves
 * must gain a cell, and the last must win. The game must keep its moves, and have the solver's limit on its sides. */
NORIPAN_API int32_t noripan_flood_game_set_finish(void *game, int64_t game_size, const uint8_t *moves, int64_t count,
                                                  noripan_error *error);

enum { NORIPAN_FLOOD_PLAYING = 0, NORIPAN_FLOOD_WON = 1, NORIPAN_FLOOD_OUT_OF_MOVES = 2 };

/* Returns one of the three values above. */
NORIPAN_API int32_t noripan_flood_game_outcome(const void *game, int64_t game_size, noripan_error *error);

/* How a game stands. Later releases only append fields. */
typedef struct noripan_flood_game_info {
  int64_t height;
  int64_t width;
  int64_t start_row;
  int64_t start_col;
  int64_t move_limit; /* or NORIPAN_UNSET */
  int64_t moves_used;
  int64_t color; /* of the owned region */
  int64_t owned; /* cells */
} noripan_flood_game_info;

/* Fills `info`, whose `sizeof` is `info_size`. */
NORIPAN_API int32_t noripan_flood_game_describe(const void *game, int64_t game_size, noripan_flood_game_info *info,
                                            int32_t info_size, noripan_error *error);

/* Returns the number of moves played, and writes the colors of the first `capacity` of them. `moves` may be null when
 * that is 0. */
NORIPAN_API int64_t noripan_flood_game_moves(const void *game, int64_t game_size, uint8_t *moves, int64_t capacity,
                                             noripan_error *error);

/* Writes three grids, of which any may be null: the colors as they stand, 1 for each owned cell, and the board that the
 * game started from. `height` and `width` must be the game's. */
NORIPAN_API int32_t noripan_flood_game_read(noripan_context *context, void *game, int64_t game_size, int32_t height,
                                            int32_t width, uint8_t *board, uint8_t *owned, uint8_t *first_board,
                                            noripan_error *error);

enum { NORIPAN_FLOOD_CELL_OWNED = 256 };

/* Returns the color that a cell shows, plus NORIPAN_FLOOD_CELL_OWNED if the player owns it. */
NORIPAN_API int32_t noripan_flood_game_cell(noripan_context *context, void *game, int64_t game_size, int32_t row,
                                            int32_t col, noripan_error *error);

/* For each color from 0 to `colors - 1`, writes 1 if playing it would gain a cell, and else 0. Once the game is over,
 * none would. */
NORIPAN_API int32_t noripan_flood_game_useful_colors(noripan_context *context, void *game, int64_t game_size,
                                                     uint8_t *useful, int32_t colors, noripan_error *error);

/* Fills `data` with the game's stored bytes, which hold its board too, and need no alignment. */
NORIPAN_API int64_t noripan_flood_game_save(noripan_context *context, const void *game, int64_t game_size, void *data,
                                            int64_t data_size, noripan_error *error);

/* Fills `game` from stored bytes. After any failure but NORIPAN_NO_ROOM, it may hold no game. */
NORIPAN_API int64_t noripan_flood_game_load(noripan_context *context, const void *data, int64_t data_size, void *game,
                                            int64_t game_size, noripan_error *error);
