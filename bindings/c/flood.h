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

/* Starts a game that owns the region at (row, col). Returns the cells owned. */
NORIPAN_API int32_t noripan_flood_start(noripan_flood_game *game, const uint8_t *board, int32_t *links,
                                        int32_t height, int32_t width, int32_t row, int32_t col);

/* Plays a color from 0 to 255. Returns the cells gained. */
NORIPAN_API int32_t noripan_flood_play(noripan_flood_game *game, const uint8_t *board, int32_t *links, int32_t color);
