/* ---- Versions, statuses, errors and the context ---- */

/* It never changes, because no release takes back what an earlier one declared. */
enum { NORIPAN_ABI_VERSION = 1 };

/* Returns the NORIPAN_ABI_VERSION that the library was built with. */
NORIPAN_API int32_t noripan_abi_version(void);

/* Returns the instruction level in use, "avx2" or "baseline". Every level gives the same bytes. NORIPAN_ISA=baseline
 * in the environment of the first call forces that level. */
NORIPAN_API const char *noripan_isa_name(void);

enum {
  NORIPAN_OK = 0,
  NORIPAN_BAD_ARGUMENT = -1,
  NORIPAN_NO_MEMORY = -2,
  NORIPAN_CANCELED = -3,
  NORIPAN_BUDGET_SPENT = -4,
  NORIPAN_NO_SOLUTION = -5, /* proven: none exists */
  NORIPAN_NOT_FOUND = -6,   /* a search gave up, and a solution may exist */
  NORIPAN_PAST_LIMIT = -7,  /* an argument makes sense, but is more than the library takes */
  NORIPAN_NO_ROOM = -8,     /* a buffer is too short, and nothing has changed */
  NORIPAN_GAME_OVER = -9    /* a move was asked of a game that has ended */
};

/* Returns a constant sentence in ASCII for any status, never null. */
NORIPAN_API const char *noripan_status_message(int32_t status);

enum { NORIPAN_MAX_MESSAGE = 512 };

/* Why a call failed. */
typedef struct noripan_error {
  char message[NORIPAN_MAX_MESSAGE]; /* a sentence in UTF-8 that ends in a zero byte; empty after a success */
} noripan_error;

enum {
  NORIPAN_MAX_SIDE = 16384,
  NORIPAN_UNSET = -2147483647 /* as the default of an option: none, or a value that follows from the others */
};

/* Writes the first `count` numbers, up to 2 to the 24th, of the random stream of one item of a seed. */
NORIPAN_API int32_t noripan_draw_numbers(uint64_t seed, uint64_t index, uint64_t *numbers, int64_t count,
                                         noripan_error *error);

/* An option that is on when it is not 0. */
typedef int64_t noripan_flag;

/* Returns 16-byte-aligned memory, or null. */
typedef void *(*noripan_allocate_fn)(void *user, uint64_t size);
typedef void (*noripan_release_fn)(void *user, void *memory);

/* Steers one long call. A null pointer, or a struct of zeros, means malloc and no limit. */
typedef struct noripan_context {
  int64_t cancel;   /* set it from any thread, and the call returns NORIPAN_CANCELED */
  int64_t progress; /* the call adds the work it does, in cells unless its comment says otherwise */
  int64_t budget;   /* when positive, the call returns NORIPAN_BUDGET_SPENT soon after `progress` passes it */
  noripan_allocate_fn allocate; /* set both or neither */
  noripan_release_fn release;
  void *user;
} noripan_context;
