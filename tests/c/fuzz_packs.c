/* Fuzz targets: the stored bytes of a pack, and the random stream. */
#include "fuzz.h"

static void fuzz_packs(void) {
  int32_t game = number(1, 3), count = between(-1, 5), total = 0;
  int64_t *ends = ZEROS(int64_t, cells(count, 1, 1));
  double *difficulty = ZEROS(double, cells(count, 1, 1)), one;
  for (int32_t i = 0; i < count; i++) ends[i] = total += between(!one_in(30), 40), difficulty[i] = share();
  uint8_t *levels = INPUT(total, 256);
  int64_t size = TRY(pack_save, game, OR_NULL(levels), OR_NULL(ends), OR_NULL(difficulty), count, NULL, 0);
  if (size < 0) return;
  if (one_in(20)) size--;
  void *pack = buffer(size, 1, 256);
  if (TRY(pack_save, game, levels, ends, difficulty, count, pack, size) < 0) return;
  int whole = one_in(2);
  if (!whole && one_in(4)) size = between(0, size), pack = memcpy(buffer(size, 1, 256), pack, size);
  if (!whole) damage(pack, size);
  if (!whole && !one_in(8)) reseal(pack, size);
  TRY(pack_open, OR_NULL(pack), size, one_in(8) ? number(1, 3) : game);
  int32_t index = number(0, count);
  int64_t length = TRY(pack_level, OR_NULL(pack), size, index, NULL, 0, OR_NULL(&one));
  if (length < 0) return;
  if (one_in(10)) length--;
  uint8_t *level = OUTPUT(uint8_t, length);
  if (TRY(pack_level, pack, size, index, level, length, &one) < 0 || !whole) return;
  require(one == difficulty[index] && !memcmp(level, levels + ends[index] - length, length), "a level is as saved");
}

static void fuzz_draws(void) {
  int32_t count = between(-1, 9);
  TRY(draw_numbers, draw(), draw(), OR_NULL(OUTPUT(uint64_t, cells(count, 1, 1))), count);
}

const Target PACK_TARGETS[] = {TARGET(packs), TARGET(draws), {NULL, NULL}};
