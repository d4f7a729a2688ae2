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
