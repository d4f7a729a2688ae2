/* Runs each kernel from C with every allocation failing in turn, and then canceled. Prints a map to compare. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "noripan.h"

enum { SIDE = 20, CELLS = SIDE * SIDE, KERNELS = 15, ROOMS = 10, EDITOR = 2000 };

typedef struct {
  int allowed, live;
} Heap;

static uint8_t walls[CELLS], bytes[CELLS];
static int32_t numbers[2][CELLS];
static uint32_t editor[EDITOR];
static noripan_maps_metrics metrics;

static void *allocate(void *user, uint64_t size) {
  Heap *heap = user;
  if (heap->allowed-- <= 0) return NULL;
  heap->live++;
  return memset(malloc(size), 0xA5, size);
}

static void release(void *user, void *memory) {
  ((Heap *)user)->live--;
  free(memory);
}

static int32_t run(int kernel, noripan_context *context, int32_t side) {
  const int32_t center[] = {SIDE / 2, SIDE / 2};
  const uint8_t fixed[CELLS] = {[0] = NORIPAN_CELL_FLOOR, [CELLS - 1] = NORIPAN_CELL_FLOOR};
  const uint8_t parted[CELLS] = {[1] = 1, [SIDE] = 1};
  switch (kernel) {
    case 0: return noripan_maps_scatter(context, side, side, 0.7, NORIPAN_SCATTER_EXACT, 1, 0, 1, walls);
    case 1: return noripan_grid_flood_fill(context, walls, 1, side, side, 0, 0, 4, bytes);
    case 2: return noripan_grid_is_connected(context, walls, 1, side, side, 4, bytes);
    case 3: return noripan_grid_label(context, walls, side, side, 8, numbers[0]);
    case 4: return noripan_grid_distances(context, walls, side, side, center, 1, numbers[0]);
    case 5: return noripan_match3_scan(context, walls, 1, 1, side, side, bytes);
    case 6: return noripan_match3_run_lengths(context, walls, 1, 1, side, side, numbers[0], numbers[1]);
    case 7: return noripan_match3_match_types(context, walls, 1, 1, side, side, bytes);
    case 8:
      return noripan_maps_scatter_around(context, side, side, 0.5, NORIPAN_SCATTER_EXACT, NORIPAN_SYMMETRY_ROTATE_180,
                                         fixed, 1, 0, 1, bytes);
    case 9: return noripan_maps_caves(context, side, side, 0.55, 2, 1, 1, 0, 1, bytes);
    case ROOMS: return noripan_maps_rooms(context, side, side, 2, 4, 1, 0.5, 1, 0, 1, bytes, numbers[0], 2, NULL);
    case 11: return noripan_maps_maze(context, side, side, 1, 0.2, 1, 0, 1, bytes);
    case 12: return noripan_maps_measure(context, walls, 1, side, side, 1, &metrics);
    case 13: return noripan_maps_repair(context, parted, side, side, bytes);
    default: return noripan_maps_editor_open(context, editor, EDITOR, fixed, side, side);
  }
}

static void expect(int holds, int kernel, const char *claim) {
  if (holds) return;
  fprintf(stderr, "kernel %d: expected that it %s\n", kernel, claim);
  exit(1);
}

int main(void) {
  for (int kernel = 0; kernel < KERNELS; kernel++) {
    noripan_context canceled = {.cancel = 1}, poor = {.budget = 1};
    expect(run(kernel, &canceled, SIDE) == NORIPAN_CANCELED, kernel, "stops when canceled");
    expect(run(kernel, &poor, SIDE) == NORIPAN_BUDGET_SPENT, kernel, "keeps to its budget");
    expect(run(kernel, NULL, 0) == NORIPAN_BAD_ARGUMENT, kernel, "refuses an empty grid");
    int32_t status = NORIPAN_NO_MEMORY;
    for (int allowed = 0; status == NORIPAN_NO_MEMORY; allowed++) {
      Heap heap = {allowed, 0};
      noripan_context context = {.allocate = allocate, .release = release, .user = &heap};
      status = run(kernel, &context, SIDE);
      expect(heap.live == 0, kernel, "releases all that it takes");
      expect(allowed > 0 || kernel == ROOMS || status == NORIPAN_NO_MEMORY, kernel, "uses the allocator");
    }
    expect(status >= 0, kernel, "succeeds with enough memory");
  }
  noripan_context canceled = {.cancel = 1};
  expect(noripan_maps_editor_place(editor, 0, 1) == 1, KERNELS, "places a wall");
  expect(noripan_maps_editor_remove(&canceled, editor, 0, 1) == NORIPAN_CANCELED, KERNELS, "stops when canceled");
  expect(noripan_maps_editor_can_place(editor, 1, 0) == 0, KERNELS, "keeps the wall of a stopped removal");
  for (int cell = 0; cell < CELLS; cell++) printf("%c%s", walls[cell] ? '#' : '.', (cell + 1) % SIDE ? "" : "\n");
  return 0;
}
