/* ---- Match-3 levels. docs/match3-rules.md has the rules. A level is opaque state that never changes, so any number of
 * games and threads may share one. ---- */

enum {
  NORIPAN_MATCH3_MAX_SIDE = 16,
  NORIPAN_MATCH3_MAX_COLORS = 7,
  NORIPAN_MATCH3_MAX_WEIGHT = 1000,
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

enum {
  NORIPAN_MATCH3_SPECIAL_NONE,
  NORIPAN_MATCH3_SPECIAL_ROW,
  NORIPAN_MATCH3_SPECIAL_COLUMN,
  NORIPAN_MATCH3_SPECIAL_AREA,
  NORIPAN_MATCH3_SPECIAL_HOMING,
  NORIPAN_MATCH3_SPECIAL_COLOR,     /* has no color of its own */
  NORIPAN_MATCH3_SPECIAL_INGREDIENT /* has no color, and never fires */
};

/* Indexes of goals. Goal c, from 1 to 7, is the tiles of color c to collect. */
enum {
  NORIPAN_MATCH3_GOAL_SCORE = 0,
  NORIPAN_MATCH3_GOAL_INGREDIENTS = 8,
  NORIPAN_MATCH3_GOAL_JELLY = 9,     /* nonzero: clear all jelly */
  NORIPAN_MATCH3_GOAL_BLOCKERS = 10, /* nonzero: clear all crates, cages and spreaders */
  NORIPAN_MATCH3_GOALS = 11
};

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
  int32_t goals[NORIPAN_MATCH3_GOALS];
} noripan_match3_level_info;

/* Writes a level's settings. `info_size` is `sizeof` the struct. */
NORIPAN_API int32_t noripan_match3_level_describe(const void *level, int64_t level_size,
                                                  noripan_match3_level_info *info, int32_t info_size,
                                                  noripan_error *error);

/* Writes one NORIPAN_MATCH3_LAYER_ as a grid, as it is before the deal. */
NORIPAN_API int32_t noripan_match3_level_read(const void *level, int64_t level_size, int32_t layer, uint8_t *grid,
                                              noripan_error *error);

/* Writes two grids: 1 to `cells` where there is no hole, and 1 to `fillable` where refills can reach once all blockers
 * are gone. Either may be null. */
NORIPAN_API int32_t noripan_match3_level_shape(const void *level, int64_t level_size, uint8_t *cells,
                                               uint8_t *fillable, noripan_error *error);
