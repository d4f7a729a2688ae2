/* ---- Match-3 pieces and spawners, as a level defines them. docs/match3-pieces.md says what each trait does. ---- */

enum {
  NORIPAN_MATCH3_SPECIAL_NONE,
  NORIPAN_MATCH3_SPECIAL_ROW,
  NORIPAN_MATCH3_SPECIAL_COLUMN,
  NORIPAN_MATCH3_SPECIAL_AREA,
  NORIPAN_MATCH3_SPECIAL_HOMING,
  NORIPAN_MATCH3_SPECIAL_COLOR,     /* has no color of its own */
  NORIPAN_MATCH3_SPECIAL_INGREDIENT /* has no color, and never fires */
};

/* A piece's number. The specials come first, then the kinds that every level knows, and then a level's own. */
enum {
  NORIPAN_MATCH3_PIECE_INGREDIENT = NORIPAN_MATCH3_SPECIAL_INGREDIENT,
  NORIPAN_MATCH3_PIECE_CAGE,
  NORIPAN_MATCH3_PIECE_JELLY,
  NORIPAN_MATCH3_PIECE_CRATE,
  NORIPAN_MATCH3_PIECE_SPREADER,
  NORIPAN_MATCH3_PIECE_OWN /* the first of `kinds` */
};

enum {
  NORIPAN_MATCH3_MAX_KINDS = 32,
  NORIPAN_MATCH3_MAX_NAME = 48,
  NORIPAN_MATCH3_MAX_LAYERS = 8,
  NORIPAN_MATCH3_MAX_TIMER = 99,
  NORIPAN_MATCH3_MAX_SPAWNERS = 16
};

enum {
  NORIPAN_MATCH3_WHERE_TILE,   /* in a tile's place */
  NORIPAN_MATCH3_WHERE_COVER,  /* over the tile */
  NORIPAN_MATCH3_WHERE_FLOOR,  /* under the tile */
  NORIPAN_MATCH3_WHERE_BURIED, /* under the floor; it is cleared once all of it is bare */
  NORIPAN_MATCH3_WHERE_EDGE    /* between two cells */
};

enum { NORIPAN_MATCH3_HIT_BY_MATCH = 1, NORIPAN_MATCH3_HIT_BY_BESIDE = 2, NORIPAN_MATCH3_HIT_BY_BLAST = 4 };

enum {
  NORIPAN_MATCH3_BLAST_NONE,
  NORIPAN_MATCH3_BLAST_ROW,
  NORIPAN_MATCH3_BLAST_COLUMN,
  NORIPAN_MATCH3_BLAST_CROSS,
  NORIPAN_MATCH3_BLAST_AREA,
  NORIPAN_MATCH3_BLAST_BOARD
};

enum { NORIPAN_MATCH3_SPREADS_NEVER, NORIPAN_MATCH3_SPREADS_EACH_MOVE, NORIPAN_MATCH3_SPREADS_UNDER_MATCHES };

/* A kind of piece. Later releases only append fields. */
typedef struct noripan_match3_kind {
  char name[NORIPAN_MATCH3_MAX_NAME]; /* UTF-8 that ends in a zero byte */
  int32_t where;                      /* a NORIPAN_MATCH3_WHERE_ */
  int32_t layers;                     /* the hits that clear a new one */
  int32_t height;                     /* in cells */
  int32_t width;
  int32_t falls; /* 0 or 1, as are the next five */
  int32_t swaps;
  int32_t colored; /* it has a color, and matches by it */
  int32_t holds;   /* nothing moves under this cover */
  int32_t stops_blasts;
  int32_t exits;      /* it is collected on an exit */
  int32_t hit_by;     /* a sum of NORIPAN_MATCH3_HIT_BY_ values, or NORIPAN_UNSET for what is usual in its place */
  int32_t color;      /* 0, or the only color whose matches hit it */
  int32_t key;        /* 0, or a kind whose clearing hits every piece of this one */
  int32_t becomes;    /* 0, or the piece that it leaves when it is cleared */
  int32_t blast;      /* a NORIPAN_MATCH3_BLAST_, for when it is cleared */
  int32_t spreads;    /* a NORIPAN_MATCH3_SPREADS_ */
  int32_t emits;      /* 0, or the piece that it puts beside itself */
  int32_t every;      /* the moves from one spreading or emitting to the next */
  int32_t countdown;  /* 0, or the moves after which it loses the game */
  int32_t unless_hit; /* 1 if a hit stops its spreading or its timer for that move */
} noripan_match3_kind;

/* Writes a fixed blocker of one layer, with no name. `size` is `sizeof` the struct. */
NORIPAN_API int32_t noripan_match3_kind_defaults(noripan_match3_kind *kind, int32_t size, noripan_error *error);

/* Turns some refills into a piece. Later releases only append fields. */
typedef struct noripan_match3_spawner {
  double chance;         /* for each refill, from 0 to 1 */
  int32_t piece;         /* a special, or a kind that falls */
  int32_t every;         /* 0, or it gives one after this many moves */
  int32_t least;         /* it gives them while the board has fewer */
  int32_t most;          /* it gives none while the board has this many; or NORIPAN_UNSET */
  int32_t limit;         /* the most that it gives in a game, or NORIPAN_UNSET */
  int32_t chosen;        /* 0 for every spawn cell, or 1 for those of `cells` */
  uint8_t cells[16][16]; /* by row and column */
} noripan_match3_spawner;

/* Writes a spawner that gives nothing, and has no limits. `size` is `sizeof` the struct. */
NORIPAN_API int32_t noripan_match3_spawner_defaults(noripan_match3_spawner *spawner, int32_t size,
                                                    noripan_error *error);
