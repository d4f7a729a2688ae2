/* ---- Connected maps. A generator writes items `first` to `first + count - 1`, with 1 for a wall. ---- */

enum {
  NORIPAN_SCATTER_DOTNET = 1, /* shuffle as .NET's System.Random(seed + item) does; `seed` holds a signed int32 */
  NORIPAN_SCATTER_EXACT = 2   /* `fraction` counts walls, not attempts */
};

/* Scatters walls in random order, skipping the center and any cell that would cut the floor. */
NORIPAN_API int32_t noripan_maps_scatter(noripan_context *context, int32_t height, int32_t width, double fraction,
                                         int32_t flags, uint64_t seed, uint64_t first, int64_t count,
                                         uint8_t *walls);

/* Scatters walls around fixed cells, each wall together with its images under `symmetry`. `fixed` holds a
 * NORIPAN_CELL_ value for each cell. It must have that symmetry and at least one floor cell, and its walls must not
 * part its floor cells; free cells that they seal off become walls. An exact count includes the fixed walls, and may
 * fall short by less than one wall's images. Returns NORIPAN_NO_SOLUTION when an item cannot reach that count. */
NORIPAN_API int32_t noripan_maps_scatter_around(noripan_context *context, int32_t height, int32_t width,
                                                double fraction, int32_t flags, int32_t symmetry, const uint8_t *fixed,
                                                uint64_t seed, uint64_t first, int64_t count, uint8_t *walls);

/* Caves, rooms and mazes have a border of wall, except across a side of under 3 cells. `corridor_width` must fit
 * inside that border. */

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
