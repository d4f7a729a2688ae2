/* ---- Levels: a start, a goal, doors with their keys, and spawns, on any connected map. ---- */

enum { NORIPAN_MAPS_MAX_LOCKS = 64, NORIPAN_MAPS_MAX_DOOR = 64, NORIPAN_MAPS_MAX_SPAWNS = 1048576 };

/* Where a kind of spawn goes first. What does not fit there goes to the next best cells. */
enum {
  NORIPAN_BIAS_ANYWHERE = 0,
  NORIPAN_BIAS_DEAD_ENDS = 1, /* dead ends, and then nooks and the corners of rooms */
  NORIPAN_BIAS_NEAR = 2,      /* the first third of the distances from the start */
  NORIPAN_BIAS_FAR = 3        /* the last third */
};

typedef struct noripan_maps_populate_options {
  int64_t struct_size;
  int64_t locks;    /* The number of doors, each with its key, up to 64. */
  int64_t max_door; /* The most cells that a door may have, over all the passages that it shuts, up to 64. */
  int64_t safe_distance; /* The fewest steps from the start to a spawn. Unset, it is a quarter of the way to the goal,
                            and at most 10. */
  int64_t clearance;     /* The side of the square unit that plays. It is at the cell of its top left corner. */
  noripan_flag skip_unfit; /* Go on past a map that is too small or too open. It gets a solution_length of -1. */
} noripan_maps_populate_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_maps_populate_defaults(noripan_maps_populate_options *options, int32_t size);

typedef struct noripan_maps_level {
  int32_t start[2];        /* (row, col) */
  int32_t goal[2];         /* a cell that is farthest from the start */
  int64_t solution_length; /* the fewest steps from the start to the goal, fetching each key before its door */
  int64_t backtracking;    /* how many of those steps lead away from the goal, as measured with all doors open */
} noripan_maps_level;

/* Makes a level of each map, as items `first` onward of the seed, and returns how many spawns a level has. Each door
 * alone cuts the goal off, and each key but the first lies behind the door before it. `kinds` holds a
 * (count, NORIPAN_BIAS_ value) pair for each kind of spawn.
 *
 * Cells are written as (row, col) pairs. For each map, `keys` gets `locks` of them, `doors` gets `max_door` for each
 * lock, with (-1, -1) after the door's last, and `spawns` gets those of each kind in turn. A buffer of no items may be
 * null, so a `count` of 0 only checks the other arguments.
 *
 * A floor of several regions is NORIPAN_BAD_ARGUMENT. One with too few cells is NORIPAN_NO_SOLUTION, and one on which
 * the search found no places is NORIPAN_NOT_FOUND. */
NORIPAN_API int32_t noripan_maps_populate(noripan_context *context, const noripan_maps_populate_options *options,
                                          const uint8_t *walls, int64_t count, int32_t height, int32_t width,
                                          const int32_t *kinds, int32_t kind_count, uint64_t seed, uint64_t first,
                                          noripan_maps_level *levels, int32_t *keys, int32_t *doors, int32_t *spawns,
                                          noripan_error *error);
