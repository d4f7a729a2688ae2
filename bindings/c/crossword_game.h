/* ---- Playing a crossword with a tray. A tile is an index into the puzzle's tray. ----
 *
 * A game holds its puzzle, and takes memory in proportion to it. One that keeps its history puts that last: when a
 * move returns NORIPAN_NO_ROOM, copy the game to the start of a larger buffer, and make the move again. */

enum {
  NORIPAN_CROSSWORD_DOWN = 1, /* bits that name the words through a cell */
  NORIPAN_CROSSWORD_ACROSS = 2,
  NORIPAN_CROSSWORD_MOVABLE = 4, /* a bit for a blank that no hint has filled */
  NORIPAN_CROSSWORD_NONE = 32767 /* as a result: no tile, or no cell */
};

enum { NORIPAN_CROSSWORD_MOVE_PLACE = 0, NORIPAN_CROSSWORD_MOVE_REMOVE = 1, NORIPAN_CROSSWORD_MOVE_HINT = 2 };

typedef struct noripan_crossword_game_options {
  int64_t struct_size;
  int64_t hints;        /* How many hints the player may take. */
  noripan_flag history; /* Keep every move. Without it, a game never needs more room than it starts with. */
} noripan_crossword_game_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_crossword_game_defaults(noripan_crossword_game_options *options, int32_t size);

/* Fills `game` with a new game of a stored puzzle. */
NORIPAN_API int64_t noripan_crossword_game_start(const noripan_crossword_game_options *options, const void *puzzle,
                                                 int64_t puzzle_size, void *game, int64_t game_size,
                                                 noripan_error *error);

/* Fills `data` with the stored bytes of a game, its puzzle included. */
NORIPAN_API int64_t noripan_crossword_game_save(const void *game, int64_t game_size, void *data, int64_t data_size,
                                                noripan_error *error);

/* Fills `game` from stored bytes. Of the options, only `history` counts. The saved moves are checked as they are made,
 * so not when `game` is null; if one is refused, `game` holds no game. */
NORIPAN_API int64_t noripan_crossword_game_load(const noripan_crossword_game_options *options, const void *data,
                                                int64_t data_size, void *game, int64_t game_size, noripan_error *error);

/* Fills `data` with the stored puzzle that the game started from. */
NORIPAN_API int64_t noripan_crossword_game_puzzle(const void *game, int64_t game_size, void *data, int64_t data_size,
                                                  noripan_error *error);

/* Puts a tile, from the tray or from a movable cell, on a movable cell. The tile that lay there goes back to the tray.
 * Returns the bits of the words through the cell that are now complete. */
NORIPAN_API int32_t noripan_crossword_game_place(void *game, int64_t game_size, int32_t row, int32_t col, int32_t tile,
                                                 noripan_error *error);

/* The same for a player who types: the tile is the one on the cell if it has this code point, or else the first such
 * in the tray. */
NORIPAN_API int32_t noripan_crossword_game_place_letter(void *game, int64_t game_size, int32_t row, int32_t col,
                                                        int32_t letter, noripan_error *error);

/* Takes the tile on a movable cell back to the tray, and returns it, or NORIPAN_CROSSWORD_NONE for an empty cell. */
NORIPAN_API int32_t noripan_crossword_game_remove(void *game, int64_t game_size, int32_t row, int32_t col,
                                                  noripan_error *error);

/* Spends a hint to fix the right letter on the first empty or wrong blank, and returns that cell's index. The tile
 * comes from the tray, or else from a cell where it is wrong. With nothing to put right it spends none, and returns
 * NORIPAN_CROSSWORD_NONE; otherwise it refuses when no hint is left. */
NORIPAN_API int32_t noripan_crossword_game_hint(void *game, int64_t game_size, noripan_error *error);

/* The same for a cell of the player's choice. */
NORIPAN_API int32_t noripan_crossword_game_hint_at(void *game, int64_t game_size, int32_t row, int32_t col,
                                                   noripan_error *error);

/* Takes back the last move of a game that keeps its history, and returns the index of that move's cell. A hint is given
 * back too. It takes time in proportion to the moves. */
NORIPAN_API int32_t noripan_crossword_game_undo(void *game, int64_t game_size, noripan_error *error);

/* Returns 1 when every blank has its right letter, and else 0. */
NORIPAN_API int32_t noripan_crossword_game_won(const void *game, int64_t game_size, noripan_error *error);

/* Returns the letter that a cell shows, or 0. */
NORIPAN_API int32_t noripan_crossword_game_shown(const void *game, int64_t game_size, int32_t row, int32_t col,
                                                 noripan_error *error);

/* Returns the bits of the words through a cell that show all their right letters, and NORIPAN_CROSSWORD_MOVABLE if the
 * cell is. */
NORIPAN_API int32_t noripan_crossword_game_cell_flags(const void *game, int64_t game_size, int32_t row, int32_t col,
                                                      noripan_error *error);

/* Returns the index of the cell that a tile lies on, or NORIPAN_CROSSWORD_NONE when it is in the tray. */
NORIPAN_API int32_t noripan_crossword_game_cell_of(const void *game, int64_t game_size, int32_t tile,
                                                   noripan_error *error);

/* Later releases only append to it. */
typedef struct noripan_crossword_game_info {
  int32_t height;
  int32_t width;
  int32_t tiles;
  int32_t unsolved; /* the blanks that are empty or wrong */
  int32_t hints;    /* at the start */
  int32_t hints_left;
} noripan_crossword_game_info;

/* Describes a game. `info_size` is `sizeof *info`. */
NORIPAN_API int32_t noripan_crossword_game_describe(const void *game, int64_t game_size,
                                                    noripan_crossword_game_info *info, int32_t info_size,
                                                    noripan_error *error);

/* Writes each output that is not null: the letter that each cell shows or 0, 1 for each movable cell, and the letters
 * of the tiles that are in the tray. Returns how many of those there are. */
NORIPAN_API int32_t noripan_crossword_game_read(const void *game, int64_t game_size, uint32_t *shown, uint8_t *movable,
                                                uint32_t *tray, noripan_error *error);

/* Writes up to `capacity` moves as (a NORIPAN_CROSSWORD_MOVE_ kind, row, col, tile), and returns how many there are. A
 * game with no history gives the fewest that lead to its position. `moves` may be null when `capacity` is 0. */
NORIPAN_API int64_t noripan_crossword_game_moves(const void *game, int64_t game_size, int32_t *moves, int64_t capacity,
                                                 noripan_error *error);
