/* ---- Yut Nori: tables. A table holds the exact winning chances of a game of two sides, under any rules but
 * back_do_retraces. Its file, which `noripan yut solve --out` writes, is a header and then the values. Read or map the
 * file anywhere in memory, check it once, and give it to the bots: no call copies it. ---- */

enum { NORIPAN_YUT_TABLE_HEADER_SIZE = 4096 };

typedef struct noripan_yut_table_options {
  int64_t struct_size;
  const noripan_yut_rules_options *rules; /* Null for any, or the rules that the table must be for. Two teams play the
                                             game of two players. */
  noripan_flag verify;     /* Read all the values, for their checksum. Otherwise only the header is read. */
  noripan_flag unfinished; /* Accept the checkpoint of a solve that has stages left. */
  int64_t file_size;       /* The length of the file, when only its header is given and `verify` is off. Unset, the
                              whole file is given. */
} noripan_yut_table_options;

/* Writes the default options: any rules, finished, and verified. */
NORIPAN_API int32_t noripan_yut_table_defaults(noripan_yut_table_options *options, int32_t size);

/* How far a table's solve came. Later releases only append fields. */
typedef struct noripan_yut_table_info {
  int64_t stages_left; /* 0 when it is finished */
  int64_t sweeps;
  double residual; /* the largest change of a winning chance in its last sweep */
} noripan_yut_table_info;

/* Checks the bytes of a table file. Unless they are null, it writes the table's rules over `rules`, which
 * noripan_yut_rules_defaults has filled, and writes `info`, whose `sizeof` is `info_size`. Work is counted in bytes. */
NORIPAN_API int32_t noripan_yut_table_check(noripan_context *context, const noripan_yut_table_options *options,
                                            const void *table, int64_t table_size, noripan_yut_rules_options *rules,
                                            noripan_yut_table_info *info, int32_t info_size, noripan_error *error);

/* Returns the checksum that a file's header holds for these values. Work is counted in bytes. */
NORIPAN_API int64_t noripan_yut_table_checksum(noripan_context *context, const noripan_yut_rules_options *rules,
                                               const void *values, int64_t values_size, noripan_error *error);

/* ---- Yut Nori: the steps of the solver, for a host that makes tables itself ----
 *
 * The placings of one side's pieces are numbered in blocks of 16. The values are `blocks` by `blocks` tiles: the
 * opponent's block, then the mover's. To solve, zero them and take the pairs (a, b) of finished counts from the largest
 * sum down. For each pair, sweep the opponent's blocks with a finished and the mover's b, and the other way around,
 * until the changes are small. Within a sweep, take the opponent's groups from the most pieces waiting to the fewest.
 */

/* The bytes of the buffers of a solve, and the order of its blocks. Later releases only append fields. */
typedef struct noripan_yut_solver_layout {
  int64_t values_size;
  int64_t solver_size;
  int64_t store_size;   /* values in mid-turn, which the calls of one sweep share; may be 0 */
  int64_t scratch_size; /* for each call that runs at one time */
  int32_t blocks;
  int32_t tile_size;
  int32_t groups[5][6]; /* [finished][waiting]: the group's first block. The next entry of the row is its end */
} noripan_yut_solver_layout;

/* Writes `layout`, whose `sizeof` is `layout_size`. */
NORIPAN_API int32_t noripan_yut_solver_measure(const noripan_yut_rules_options *rules,
                                               noripan_yut_solver_layout *layout, int32_t layout_size,
                                               noripan_error *error);

/* Fills `solver` with every move of every placing. Sweeps only read it. Work is counted in placings. */
NORIPAN_API int64_t noripan_yut_solver_start(noripan_context *context, const noripan_yut_rules_options *rules,
                                             void *solver, int64_t solver_size, noripan_error *error);

/* A batch: blocks of one group that may be swept in any order, on any threads, with the same result. */
typedef struct noripan_yut_sweep_options {
  int64_t struct_size;
  int64_t first_block;    /* The first of the opponent's blocks in the batch. It has no default. */
  int64_t block_count;    /* How many blocks the batch has. */
  int64_t mover_finished; /* The mover's finished pieces. */
  const void *snapshot;   /* A copy, from before the batch, of the square of tiles where its blocks meet. It has no
                             default. */
  int64_t snapshot_size;  /* The length of `snapshot`. */
} noripan_yut_sweep_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_yut_sweep_defaults(noripan_yut_sweep_options *options, int32_t size);

/* Improves one block of a batch, and writes the largest change of a winning chance. The buffers have the sizes in the
 * layout, and are fastest when 64-byte aligned. `store` may be null when its size is 0. Work is counted in lines of 16
 * positions. */
NORIPAN_API int32_t noripan_yut_solver_sweep(noripan_context *context, const noripan_yut_sweep_options *options,
                                             const void *solver, int64_t solver_size, int32_t block, void *values,
                                             int64_t values_size, void *store, int64_t store_size, void *scratch,
                                             int64_t scratch_size, float *change, noripan_error *error);
