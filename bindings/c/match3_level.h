/* ---- Match-3 levels. docs/match3-rules.md has the rules. A level is opaque state that never changes, so any number of
 * games and threads may share one. ---- */

enum {
  NORIPAN_MATCH3_MAX_SIDE = 16,
  NORIPAN_MATCH3_MAX_COLORS = 7,
  NORIPAN_MATCH3_MAX_WEIGHT = 1000,
  NORIPAN_MATCH3_MAX_STARS = 8,
  NORIPAN_MATCH3_MAX_MOVE_LIMIT = 1000000
};

enum {
  NORIPAN_MATCH3_LAYER_COLOR,   /* 1 to 7; 0 is none, and in a level it is dealt at random */
  NORIPAN_MATCH3_LAYER_SPECIAL, /* a NORIPAN_MATCH3_SPECIAL_ */
  NORIPAN_MATCH3_LAYER_ARMOR,   /* 0 to 3: durability - 1 */
  NORIPAN_MATCH3_LAYER_CAGE,    /* 0 or 1 */
  NORIPAN_MATCH3_LAYER_JELLY,   /* 0 to 3 */
  NORIPAN_MATCH3_LAYER_CRATE,   /* 0 to 3 */
  NORIPAN_MATCH3_LAYER_SPREADER, /* 0 or 1 */
  NORIPAN_MATCH3_LAYERS
};

/* The way that tiles fall from a cell. */
enum { NORIPAN_MATCH3_DOWN, NORIPAN_MATCH3_UP, NORIPAN_MATCH3_LEFT, NORIPAN_MATCH3_RIGHT };

/* Indexes of goals. Goal c, from 1 to 7, is the tiles of color c to collect. */
enum {
  NORIPAN_MATCH3_GOAL_SCORE = 0,
  NORIPAN_MATCH3_GOAL_INGREDIENTS = 8,
  NORIPAN_MATCH3_GOAL_JELLY = 9,     /* nonzero: clear all jelly */
  NORIPAN_MATCH3_GOAL_BLOCKERS = 10, /* nonzero: clear every cover, edge and colorless blocker that can be hit */
  NORIPAN_MATCH3_GOALS = 11,         /* of a level of version 1 */
  NORIPAN_MATCH3_GOAL_LINE = 11,     /* row and column specials to fire */
  NORIPAN_MATCH3_GOAL_SPECIAL = 12,  /* any specials to fire */
  NORIPAN_MATCH3_GOAL_COMBO = 13,    /* any combos; the next ten are one combo each */
  NORIPAN_MATCH3_GOAL_PIECE = 24,    /* any tiles; add a piece's number for that piece, but for the two above */
  NORIPAN_MATCH3_ALL_GOALS = 67
};

enum { NORIPAN_MATCH3_ALL_OF_THEM = -1 /* as a kind's goal: clear every one, or spread a floor over the board */ };

/* Returns the name of a goal, such as "line+area", which is empty for a level's own kinds and for any other number. */
NORIPAN_API const char *noripan_match3_goal_name(int32_t goal);

typedef struct noripan_match3_level_options {
  int64_t struct_size;
  int64_t width;          /* The number of columns. */
  int64_t height;         /* The number of rows. */
  int64_t colors;         /* The number of colors, from 2 to 7. */
  int64_t move_limit;     /* The moves that a game may use. */
  noripan_flag specials;  /* Long matches make special tiles. */
  noripan_flag homing;    /* A 2x2 square is a match, and makes a homing special. It needs `specials`. */
  noripan_flag slide;     /* Tiles slide around holes and blockers, in place of falling through holes. */
  const int64_t *weights; /* Null for even refills, or each color's weight, up to 1,000. At least two are above 0. */
  int64_t weight_count;   /* The length of `weights`, which must be `colors`. */
  const int64_t *goals;   /* Null, or the amount of each goal by its NORIPAN_MATCH3_GOAL_ index, with 0 for none. */
  int64_t goal_count;     /* The length of `goals`. */
  const uint8_t *cells;   /* Null, or a grid in which 0 is a hole. */
  const uint8_t *board;   /* Null, or a grid of starting colors that form no match. 0 is dealt at random. */
  const uint8_t *special_tiles; /* Null, or a grid of NORIPAN_MATCH3_SPECIAL_ values. */
  const uint8_t *durability;    /* Null, or a grid of the hits that clear each tile, from 1 to 4. */
  const uint8_t *cages;         /* Null, or a grid with 1 for a cage. */
  const uint8_t *jelly;         /* Null, or a grid of layers of jelly, up to 3. */
  const uint8_t *crates;        /* Null, or a grid of layers of crate, up to 3. */
  const uint8_t *spreaders;     /* Null, or a grid with 1 for a spreader. */
  noripan_flag through_holes;   /* With `slide`, tiles fall through holes too. */
  noripan_flag tap;             /* Tapping a special fires it, and is a move. */
  int64_t tile_points;          /* The points for each tile of a move's first wave. */
  int64_t cascade_points;       /* What each later wave adds to that; by default, `tile_points`. */
  int64_t move_points;          /* The points for each move that is left when the game is won. */
  const int64_t *points;        /* Null, or the points for each thing that a goal could count, by the goal's index. */
  int64_t point_count;          /* The length of `points`. */
  const int64_t *stars;         /* Null, or the rising scores that earn each star. */
  int64_t star_count;           /* The length of `stars`. */
  const noripan_match3_kind *kinds; /* Null, or the level's own kinds of piece. */
  int64_t kind_count;               /* The length of `kinds`. */
  int64_t kind_size;                /* `sizeof` one of them. */
  const uint8_t *pieces;      /* Null, or a grid of layers for each of `kinds`. An edge has those to a cell's right,
                                 plus 16 times those below it. */
  const uint8_t *timers;      /* Null, or a grid whose nonzero cells replace the timer that a piece starts with. */
  const uint8_t *directions;  /* Null, or a grid of the way that tiles fall, such as NORIPAN_MATCH3_DOWN. */
  const uint8_t *spawn_cells; /* A grid with 1 where refills enter, or null for the cells that nothing falls into. */
  const uint8_t *exits;       /* A grid with 1 where pieces leave, or null for the cells that nothing falls out of. */
  const int32_t *portals;     /* Null, or row, col, row, col for each: what falls out of one cell enters the other. */
  int64_t portal_count;       /* The number of portals. */
  const int32_t *conveyors;   /* Null, or row, col, row, col for each cell of a conveyor and the next. They close. */
  int64_t conveyor_count;     /* The number of such cells. */
  const noripan_match3_spawner *spawners; /* Null, or the spawners, of which an earlier one chooses first. */
  int64_t spawner_count;                  /* The length of `spawners`. */
  int64_t spawner_size;                   /* `sizeof` one of them. */
} noripan_match3_level_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_match3_level_defaults(noripan_match3_level_options *options, int32_t size);

/* Fills `level`. A refusal names the field and the cell. */
NORIPAN_API int64_t noripan_match3_level_make(const noripan_match3_level_options *options, void *level,
                                              int64_t level_size, noripan_error *error);

/* Fills `data` with the level's stored bytes, which are those of Python's Level.to_bytes(). */
NORIPAN_API int64_t noripan_match3_level_save(const void *level, int64_t level_size, void *data, int64_t data_size,
                                              noripan_error *error);

/* Fills `level` from the stored bytes of a level, or from those of a game, which hold its level. */
NORIPAN_API int64_t noripan_match3_level_load(const void *data, int64_t data_size, void *level, int64_t level_size,
                                              noripan_error *error);

/* A level's settings, as its options name them. Later releases only append fields. */
typedef struct noripan_match3_level_info {
  int32_t width;
  int32_t height;
  int32_t colors; /* of a loaded level: the highest that its weights, its board or its goals use */
  int32_t move_limit;
  int32_t specials; /* 0 or 1, as are the next two */
  int32_t homing;
  int32_t slide;
  int32_t weights[NORIPAN_MATCH3_MAX_COLORS];
  int32_t goals[NORIPAN_MATCH3_ALL_GOALS];
  int32_t version; /* of its stored bytes: 1, or 2 if it uses any option after `spreaders` or a later goal */
  int32_t through_holes;
  int32_t tap;
  int32_t tile_points;
  int32_t cascade_points;
  int32_t move_points;
  int32_t kind_count;
  int32_t observed_grids; /* see noripan_match3_batch_observe */
} noripan_match3_level_info;

/* Writes a level's settings. `info_size` is `sizeof` the struct. */
NORIPAN_API int32_t noripan_match3_level_describe(const void *level, int64_t level_size,
                                                  noripan_match3_level_info *info, int32_t info_size,
                                                  noripan_error *error);

/* Writes one NORIPAN_MATCH3_LAYER_ as a grid, as it is before the deal. */
NORIPAN_API int32_t noripan_match3_level_read(const void *level, int64_t level_size, int32_t layer, uint8_t *grid,
                                              noripan_error *error);

/* The arrays among a level's options. */
enum {
  NORIPAN_MATCH3_PART_KINDS,
  NORIPAN_MATCH3_PART_PIECES,
  NORIPAN_MATCH3_PART_TIMERS,
  NORIPAN_MATCH3_PART_DIRECTIONS,
  NORIPAN_MATCH3_PART_SPAWN_CELLS,
  NORIPAN_MATCH3_PART_EXITS,
  NORIPAN_MATCH3_PART_PORTALS,
  NORIPAN_MATCH3_PART_CONVEYORS,
  NORIPAN_MATCH3_PART_SPAWNERS,
  NORIPAN_MATCH3_PART_POINTS,
  NORIPAN_MATCH3_PART_STARS,
  NORIPAN_MATCH3_PARTS
};

/* Fills `data` with one NORIPAN_MATCH3_PART_ as the options gave it. One that was null takes 0 bytes. */
NORIPAN_API int64_t noripan_match3_level_part(const void *level, int64_t level_size, int32_t part, void *data,
                                              int64_t data_size, noripan_error *error);

/* Writes the traits of a kind, from NORIPAN_MATCH3_PIECE_INGREDIENT up, with `hit_by` set. Returns 1 if the level
 * uses it. `kind_size` is `sizeof` the struct. */
NORIPAN_API int32_t noripan_match3_level_kind(const void *level, int64_t level_size, int32_t piece,
                                              noripan_match3_kind *kind, int32_t kind_size, noripan_error *error);

/* What follows from a level's shape and options. */
enum {
  NORIPAN_MATCH3_FLOW_SPAWNS, /* 1 where refills enter */
  NORIPAN_MATCH3_FLOW_EXITS,  /* 1 where pieces leave */
  NORIPAN_MATCH3_FLOW_NEXT,   /* 16 * row + col of the cell that a tile falls to, or of its own */
  NORIPAN_MATCH3_FLOW_LOOPS   /* 1 where tiles stop, because they would otherwise fall in a circle */
};

/* Writes one NORIPAN_MATCH3_FLOW_ as a grid. */
NORIPAN_API int32_t noripan_match3_level_flow(const void *level, int64_t level_size, int32_t which, uint8_t *grid,
                                              noripan_error *error);

/* Writes two grids: 1 to `cells` where there is no hole, and 1 to `fillable` where refills can reach once all that can
 * be cleared is gone. Either may be null. */
NORIPAN_API int32_t noripan_match3_level_shape(const void *level, int64_t level_size, uint8_t *cells,
                                               uint8_t *fillable, noripan_error *error);
