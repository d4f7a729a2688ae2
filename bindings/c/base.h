/* ---- Status codes and the context ---- */

enum {
  NORIPAN_OK = 0,
  NORIPAN_BAD_ARGUMENT = -1,
  NORIPAN_NO_MEMORY = -2,
  NORIPAN_CANCELED = -3,
  NORIPAN_BUDGET_SPENT = -4,
  NORIPAN_NO_SOLUTION = -5
};

enum { NORIPAN_MAX_SIDE = 16384 };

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
