/* ---- Grids. Any nonzero byte is a wall. ---- */

typedef struct noripan_grid_options {
  int64_t struct_size;
  int64_t connectivity; /* 4 joins cells by their sides, and 8 by their corners too. */
} noripan_grid_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_grid_defaults(noripan_grid_options *options, int32_t size);

/* Writes 1 to `mask` over the region of cells equal to the one at (row, col). `mask` must come zeroed, so that a
 * small region costs little. `cell_size` is 1, 2, 4 or 8 bytes. */
NORIPAN_API int32_t noripan_grid_fill_region(noripan_context *context, const noripan_grid_options *options,
                                             const void *cells, int32_t cell_size, int32_t height, int32_t width,
                                             int32_t row, int32_t col, uint8_t *mask, noripan_error *error);

/* Writes, for each grid, 1 when its floor has at most one region and 0 otherwise. */
NORIPAN_API int32_t noripan_grid_check_connected(noripan_context *context, const noripan_grid_options *options,
                                                 const uint8_t *walls, int64_t count, int32_t height, int32_t width,
                                                 uint8_t *connected, noripan_error *error);

/* Numbers the regions of nonzero cells from 1 in raster order, with 0 elsewhere. Returns how many there are. */
NORIPAN_API int32_t noripan_grid_label_regions(noripan_context *context, const noripan_grid_options *options,
                                               const uint8_t *mask, int32_t height, int32_t width, int32_t *labels,
                                               noripan_error *error);

/* Writes the steps up, down, left or right from the nearest source, or -1. `sources` holds (row, col) pairs, and may
 * be null when there are none; one on a wall reaches nothing. */
NORIPAN_API int32_t noripan_grid_find_distances(noripan_context *context, const uint8_t *walls, int32_t height,
                                                int32_t width, const int32_t *sources, int64_t source_count,
                                                int32_t *steps, noripan_error *error);

/* ---- Paths. `costs` is null, or a number for each cell, above 0 on the floor that a search comes to: a step costs its
 * length times that of the cell that it enters. A search takes time for the cells that it comes to, and it asks the
 * allocator for a byte for each cell of the grid, or 5 with diagonals or costs. ---- */

typedef struct noripan_grid_path_options {
  int64_t struct_size;
  int64_t connectivity; /* 4 steps along the axes. 8 also steps diagonally, but never across a wall's corner. */
  int64_t clearance;    /* The side of a square unit, whose place is its top left cell. */
} noripan_grid_path_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_grid_path_defaults(noripan_grid_path_options *options, int32_t size);

/* Writes the cells of a shortest walk from (row, col) to the goal as (row, col) pairs, both ends included, and returns
 * how many. `cell_size` is 1, 2, 4 or 8 bytes. `path` has room for `capacity` pairs; height * width are always enough.
 * `length` may be null. Returns NORIPAN_NO_SOLUTION when there is no walk. */
NORIPAN_API int32_t noripan_grid_find_path(noripan_context *context, const noripan_grid_path_options *options,
                                           const void *walls, int32_t cell_size, const double *costs, int32_t height,
                                           int32_t width, int32_t row, int32_t col, int32_t goal_row, int32_t goal_col,
                                           int32_t *path, int64_t capacity, double *length, noripan_error *error);

/* The same for `count` pairs of cells. Writes each walk's number of cells to `sizes` and its length to `lengths`, or 0 and
 * -1 where there is none. Unless `paths` is null, it gets the walks one after another, for as long as they fit. Returns
 * how many queries were answered, which is NORIPAN_NO_ROOM in place of none. */
NORIPAN_API int64_t noripan_grid_find_paths(noripan_context *context, const noripan_grid_path_options *options,
                                            const void *walls, int32_t cell_size, const double *costs, int32_t height,
                                            int32_t width, const int32_t *starts, const int32_t *goals, int64_t count,
                                            int32_t *paths, int64_t capacity, int32_t *sizes, double *lengths,
                                            noripan_error *error);

/* As noripan_grid_find_distances, for `count` grids that each have their own costs and `source_count` sources. It writes
 * `steps`, which serves only without diagonals and costs; or if that is null, `lengths`. */
NORIPAN_API int32_t noripan_grid_measure_distances(noripan_context *context, const noripan_grid_path_options *options,
                                                   const uint8_t *walls, const double *costs, int64_t count,
                                                   int32_t height, int32_t width, const int32_t *sources,
                                                   int64_t source_count, int32_t *steps, double *lengths,
                                                   noripan_error *error);
