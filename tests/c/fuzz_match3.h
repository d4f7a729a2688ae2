/* What the match-3 fuzz targets share. */
#include "fuzz_grids.h"

typedef struct {
  void *at;
  int64_t size;
} Bytes;

/* Now and then null, or said to be half as long. */
#define GIVEN(bytes) OR_NULL((bytes).at), (bytes).size / (1 + one_in(40))
#define EXACTLY(bytes) (bytes).at, (bytes).size

static inline Bytes room(int64_t size) {
  size = size <= 0 ? 0 : size - one_in(30);
  return (Bytes){buffer(size, 8, 256), size};
}

/* A level of random traits, flow, spawners and goals. Its size is negative when it was refused. */
Bytes some_level_with_pieces(void);
