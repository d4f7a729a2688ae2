/* ---- Packs: a game's levels in the order of play, each with its difficulty. ----
 *
 * A pack is its stored bytes, which Python's `Pack.save` writes as pack.bin. They are read where they lie, with no
 * alignment, so threads may share them. Give them to noripan_pack_open once: noripan_pack_level checks only as much as
 * keeps it inside them. */

/* The games that have packs, and what each level's bytes are. */
enum {
  NORIPAN_PACK_CROSSWORD = 1, /* a puzzle, for noripan_crossword_puzzle_open */
  NORIPAN_PACK_MATCH3 = 2,    /* a stored level, as `noripan match3 export` writes it */
  NORIPAN_PACK_FLOOD = 3      /* a game before its first move, for noripan_flood_game_load */
};

/* Fills `data` with a pack of a NORIPAN_PACK_ game. `levels` has the bytes of `count` levels one after another, and
 * `ends` the end of each. A difficulty is from 0 to 1. */
NORIPAN_API int64_t noripan_pack_save(int32_t game, const uint8_t *levels, const int64_t *ends,
                                      const double *difficulty, int32_t count, void *data, int64_t data_size,
                                      noripan_error *error);

/* Checks a pack of a NORIPAN_PACK_ game, and returns how many levels it has. Each level is checked by the function that
 * loads it. */
NORIPAN_API int32_t noripan_pack_open(const void *pack, int64_t pack_size, int32_t game, noripan_error *error);

/* Fills `level` with the bytes of the level at an index from 0, and writes its difficulty unless that is null. */
NORIPAN_API int64_t noripan_pack_level(const void *pack, int64_t pack_size, int32_t index, void *level,
                                       int64_t level_size, double *difficulty, noripan_error *error);
