/* Fuzz targets: Flood-It. */
#include "fuzz_grids.h"

static void fuzz_flood(void) {
  int32_t h = number(1, one_in(20) ? 66 : 9), w = number(1, one_in(20) ? 66 : 9);
  int32_t colors = one_in(8) ? between(1, 40) : between(1, 6);
  int64_t n = cells(1, h, w), count = batch(), items = cells(count, 1, 1);
  noripan_flood_options options = {one_in(30) ? -1 : between(1, 500), number(0, 1 << 20), number(0, 1), number(0, 20)};
  noripan_context *steer = context();
  steer->budget = between(1, 3000);
  uint8_t *moves = OUTPUT(uint8_t, items * n), *board = INPUT(n, colors);
  CALL(flood_solve, steer, OR_NULL(INPUT(items * n, colors)), count, h, w, inside(h), inside(w), OR_NULL(&options),
       OR_NULL(moves), OR_NULL(OUTPUT(noripan_flood_result, items)));
  context()->budget = between(1, 3000);
  CALL(flood_generate, steer, h, w, number(1, colors), inside(h), inside(w), one_in(2) ? -1 : number(0, 12),
       number(0, 20), OR_NULL(&options), draw(), draw(), count, OR_NULL(OUTPUT(uint8_t, items * n)),
       OR_NULL(OUTPUT(int32_t, items)), OR_NULL(moves));
  noripan_flood_game *game = OUTPUT(noripan_flood_game, 1);
  int32_t *links = OUTPUT(int32_t, n);
  if (CALL(flood_start, context(), OR_NULL(game), OR_NULL(board), OR_NULL(links), h, w, inside(h), inside(w)) < 0)
    return;
  for (int move = 0; move < 30; move++)
    CALL(flood_play, context(), OR_NULL(game), OR_NULL(board), OR_NULL(links), number(0, colors));
}

const Target FLOOD_TARGETS[] = {TARGET(flood), {NULL, NULL}};
