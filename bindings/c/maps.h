/* ---- Connected maps. A generator writes items `first` to `first + count - 1`, with 1 for a wall. With a `count` of 0
 * it only checks its options, and `walls` may be null.
 *
 * A unit is a square of side `clearance`, and a place is a cell where it fits with its top left corner. In a generated
 * map the floor is one region, and so are the places, of which there is at least one. ---- */

enum { NORIPAN_CELL_FREE = 0, NORIPAN_CELL_FLOOR = 1, NORIPAN_CELL_WALL = 2 };

enum {
  NORIPAN_SYMMETRY_NONE = 0,
  NORIPAN_SYMMETRY_LEFT_RIGHT = 1,
  NORIPAN_SYMMETRY_TOP_BOTTOM = 2,
  NORIPAN_SYMMETRY_BOTH = 3,
  NORIPAN_SYMMETRY_ROTATE_180 = 4,
  NORIPAN_SYMMETRY_ROTATE_90 = 5 /* square maps only */
};

typedef struct noripan_maps_scatter_options {
  int64_t struct_size;
  int64_t width;  /* The number of columns. It has no default. */
  int64_t height; /* The number of rows. It has no default. */
  double fraction;    /* The share of the cells on which a wall is tried, from 0 to 1. It has no default. */
  noripan_flag exact; /* Go on until that share of the cells are walls, fixed ones included. Under a symmetry the count
                         may fall short by less than one wall's images. */
  noripan_flag dotnet; /* Shuffle as .NET's System.Random(seed + item) does. The seed is then a signed 32-bit number. */
  int64_t symmetry;    /* A NORIPAN_SYMMETRY_ value. Walls, fixed cells and the open cell all come with their images. */
  int64_t keep_row;    /* The row of a cell that stays open. Unset, it is the floor nearest to the center. */
  int64_t keep_col;    /* The column of that cell. */
  const uint8_t *fixed; /* Null, or a NORIPAN_CELL_ value for each cell. Its walls must not part its floor cells, and
                           free cells that they seal off become walls. */
  int64_t clearance; /* The side of a unit that can go wherever it fits. The open cell is one of its places, or else
                        the nearest place stays open too. Fixed walls must leave its places in one region. */
} noripan_maps_scatter_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_maps_scatter_defaults(noripan_maps_scatter_options *options, int32_t size);

/* Scatters walls in random order, skipping any cell that would cut the floor. An exact count gives NORIPAN_NO_SOLUTION
 * when the fixed cells rule it out, and NORIPAN_NOT_FOUND when an item runs out of places. */
NORIPAN_API int32_t noripan_maps_make_scatter(noripan_context *context, const noripan_maps_scatter_options *options,
                                              uint64_t seed, uint64_t first, int64_t count, uint8_t *walls,
                                              noripan_error *error);

/* Caves, rooms and mazes have a border of wall, except across a side of under 3 cells. */

enum { NORIPAN_CAVES_MAX_STEPS = 1000 };

typedef struct noripan_maps_caves_options {
  int64_t struct_size;
  int64_t width;  /* The number of columns. It has no default. */
  int64_t height; /* The number of rows. It has no default. */
  double fraction; /* The share of the cells that start as walls, from 0 to 1, in steps of 1/256. */
  int64_t steps;   /* How many times each cell becomes what most of its 3x3 block is, up to 1,000. */
  int64_t corridor_width; /* The width of the tunnels. It must fit inside the border. */
  int64_t clearance;      /* The side of a unit that can go wherever it fits. Tunnels are at least as wide. */
} noripan_maps_caves_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_maps_caves_defaults(noripan_maps_caves_options *options, int32_t size);

/* Smooths random walls, and joins the caverns by tunnels. A map with no floor left gets its center opened. */
NORIPAN_API int32_t noripan_maps_make_caves(noripan_context *context, const noripan_maps_caves_options *options,
                                            uint64_t seed, uint64_t first, int64_t count, uint8_t *walls,
                                            noripan_error *error);

typedef struct noripan_maps_rooms_options {
  int64_t struct_size;
  int64_t width;  /* The number of columns. It has no default. */
  int64_t height; /* The number of rows. It has no default. */
  int64_t min_room; /* The shortest side of a room. Unset, it is 4, or what the other options and the map allow. */
  int64_t max_room; /* The longest side of a room. Unset, it is 10, or the shortest side if that is more. */
  int64_t corridor_width;    /* The width of the corridors, which is at most that of a room. */
  double loops;              /* The chance of a second corridor between two parts of the map, from 0 to 1. */
  noripan_flag shrink_rooms; /* Cut rooms to fit a map that is too narrow for min_room, in place of refusing it. */
  int64_t clearance;         /* The side of a unit that can go wherever it fits. Corridors are at least as wide. */
} noripan_maps_rooms_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_maps_rooms_defaults(noripan_maps_rooms_options *options, int32_t size);

/* Digs rooms, and joins them by corridors. Unless they are null, `room_counts` gets each map's number of rooms, and
 * `rooms` gets `room_capacity` rectangles for each map: (row, col, height, width) of its first rooms, then zeros. */
NORIPAN_API int32_t noripan_maps_make_rooms(noripan_context *context, const noripan_maps_rooms_options *options,
                                            uint64_t seed, uint64_t first, int64_t count, uint8_t *walls,
                                            int32_t *rooms, int32_t room_capacity, int32_t *room_counts,
                                            noripan_error *error);

/* Returns a `room_capacity` that is enough for any map of these options. */
NORIPAN_API int32_t noripan_maps_max_rooms(const noripan_maps_rooms_options *options, noripan_error *error);

typedef struct noripan_maps_maze_options {
  int64_t struct_size;
  int64_t width;  /* The number of columns. It has no default. */
  int64_t height; /* The number of rows. It has no default. */
  double loops;   /* The share of the inner walls to open once the maze is dug, from 0 to 1. */
  int64_t corridor_width; /* The width of the corridors. It must fit inside the border. */
  int64_t clearance;      /* The side of a unit that can go wherever it fits. Corridors are at least as wide. */
  noripan_flag openings;  /* Open the border above the top left corridor, and below the bottom right one. */
} noripan_maps_maze_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_maps_maze_defaults(noripan_maps_maze_options *options, int32_t size);

/* Digs a depth-first maze. Rows and columns that are left over thicken the bottom and right border. */
NORIPAN_API int32_t noripan_maps_make_maze(noripan_context *context, const noripan_maps_maze_options *options,
                                           uint64_t seed, uint64_t first, int64_t count, uint8_t *walls,
                                           noripan_error *error);

/* Writes the (row, col) of the entrance and then of the exit that `openings` makes, which are the same for every seed.
 * They are the unit's first places in the top and in the bottom row. */
NORIPAN_API int32_t noripan_maps_maze_openings(const noripan_maps_maze_options *options, int32_t *cells,
                                               noripan_error *error);

/* ---- Endless worlds, in chunks. The floor of any rectangle of chunks is one region, and so are its places. ---- */

enum { NORIPAN_CHUNK_SCATTER = 0, NORIPAN_CHUNK_CAVES = 1, NORIPAN_CHUNK_ROOMS = 2, NORIPAN_CHUNK_MAZE = 3 };

enum { NORIPAN_CHUNK_MAX_SIDE = 4096 };

/* A setting that is unset takes the default of its kind's generator. One of another kind is refused. */
typedef struct noripan_maps_chunk_options {
  int64_t struct_size;
  int64_t width;      /* The number of columns in a chunk. It has no default. */
  int64_t height;     /* The number of rows in a chunk. It has no default. */
  int64_t clearance;  /* The side of a unit that can go wherever it fits. Caves and scatter grow by that factor. */
  double fraction;    /* Caves: the share of the cells that start as walls. Scatter: on which a wall is tried (0.4). */
  noripan_flag exact; /* Scatter: go on until that share are walls, or all floor is needed to join the four sides. */
  int64_t steps;      /* Caves: how many times each cell becomes what most of its 3x3 block is. */
  int64_t corridor_width; /* Caves, rooms and maze: the width of tunnels and corridors. */
  int64_t min_room;       /* Rooms: the shortest side of a room. */
  int64_t max_room;       /* Rooms: the longest side of a room. */
  double loops; /* Rooms: the chance of a second corridor between two parts. Maze: the share of inner walls to open. */
} noripan_maps_chunk_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_maps_chunk_defaults(noripan_maps_chunk_options *options, int32_t size);

/* Writes the chunk at each of `count` (row, col) positions, which count chunks and may be any numbers. `kind` is a
 * NORIPAN_CHUNK_ kind. With a `count` of 0 it only checks its options, and the buffers may be null. */
NORIPAN_API int32_t noripan_maps_make_chunks(noripan_context *context, const noripan_maps_chunk_options *options,
                                             int32_t kind, uint64_t seed, const int64_t *positions, int64_t count,
                                             uint8_t *walls, noripan_error *error);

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

typedef struct noripan_maps_metrics_options {
  int64_t struct_size;
  noripan_flag exact; /* Put start and goal as far apart as any two cells of their region. */
  int64_t clearance;  /* Measure the places of a unit of this side as the floor. Only the count of walls stays. */
} noripan_maps_metrics_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_maps_metrics_defaults(noripan_maps_metrics_options *options, int32_t size);

/* Measures each map. */
NORIPAN_API int32_t noripan_maps_find_metrics(noripan_context *context, const noripan_maps_metrics_options *options,
                                              const uint8_t *walls, int64_t count, int32_t height, int32_t width,
                                              noripan_maps_metrics *metrics, noripan_error *error);

/* Writes the map with a few walls opened so that its floor is one region, and returns how many. `repaired` may not
 * overlap `walls`. */
NORIPAN_API int32_t noripan_maps_join_regions(noripan_context *context, const uint8_t *walls, int32_t height,
                                              int32_t width, uint8_t *repaired, noripan_error *error);

typedef struct noripan_maps_repair_options {
  int64_t struct_size;
  int64_t clearance; /* The side of a unit whose places, if it has any, become one region as well. */
} noripan_maps_repair_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_maps_repair_defaults(noripan_maps_repair_options *options, int32_t size);

/* As noripan_maps_join_regions, with options and for each map. Returns NORIPAN_OK. `repaired` may be `walls` itself. */
NORIPAN_API int32_t noripan_maps_repair_batch(noripan_context *context, const noripan_maps_repair_options *options,
                                              const uint8_t *walls, int64_t count, int32_t height, int32_t width,
                                              uint8_t *repaired, noripan_error *error);

/* Writes the map as a unit sees it: 0 for each of its places, and 1 for any other cell. `blocked` may be `walls`. */
NORIPAN_API int32_t noripan_maps_find_blocked(noripan_context *context, const uint8_t *walls, int32_t height,
                                              int32_t width, int32_t clearance, uint8_t *blocked, noripan_error *error);

/* ---- An editor keeps a map's floor in one region as walls come and go. Only starting one allocates. ---- */

/* Fills `editor` from `cells`, a NORIPAN_CELL_ value for each cell: a wall, free floor, or floor that is to stay open.
 * Returns NORIPAN_NO_SOLUTION unless the floor is exactly one region. `cells` may be null when `editor` is. */
NORIPAN_API int64_t noripan_maps_edit_start(noripan_context *context, const uint8_t *cells, int32_t height,
                                            int32_t width, void *editor, int64_t editor_size, noripan_error *error);

/* Returns 1 when a wall may go on the cell: it is free floor, not the last floor, and cuts nothing off. Else 0.
 * It takes near-constant time. */
NORIPAN_API int32_t noripan_maps_edit_can_place(void *editor, int64_t editor_size, int32_t row, int32_t col,
                                                noripan_error *error);

/* Places a wall if it may go there, and returns 1 if it did. It takes near-constant time. */
NORIPAN_API int32_t noripan_maps_edit_place(void *editor, int64_t editor_size, int32_t row, int32_t col,
                                            noripan_error *error);

/* Removes a wall that has floor beside it, and returns 1 if it did. It takes time in proportion to the map, unless
 * the wall stands alone. A call that is stopped leaves the wall in place. */
NORIPAN_API int32_t noripan_maps_edit_remove(noripan_context *context, void *editor, int64_t editor_size, int32_t row,
                                             int32_t col, noripan_error *error);

/* Writes 1 for each wall to `walls`, and 1 for each cell where a wall may go to `placeable`. Either may be null. */
NORIPAN_API int32_t noripan_maps_edit_read(noripan_context *context, void *editor, int64_t editor_size, uint8_t *walls,
                                           uint8_t *placeable, noripan_error *error);

#include "maps_levels.h"
