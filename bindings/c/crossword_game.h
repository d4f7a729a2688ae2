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
