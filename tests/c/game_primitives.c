/* The games' own primitives against plain loops, as primitives.c has the common ones. It is built the same way. */
#include <stdio.h>

#include "crossword/lanes.h"
#include "flood/vectors.h"
#include "maps/primitives.h"
#include "yut/lanes.h"

#define ROUNDS 2000
#define EXPECT(condition) \
  if (!(condition) && failures++ < 20) printf("line %d: %s\n", __LINE__, #condition)
#define EXPECT_LANES(lanes, value) \
  lanes_store(&out, lanes);        \
  for (int i = 0; i < 16; i++) EXPECT(same_bits(out.at[i], value))

static int failures;

static uint32_t below(uint32_t bound) {
  static uint64_t state;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (uint32_t)((state >> 32) * bound >> 32);
}

static int same_bits(float a, float b) { return memcmp(&a, &b, sizeof a) == 0; }

/* From -0.5 to 0.5, with the ends, both zeros and denormals. */
static Line random_line(void) {
  Line line;
  for (int i = 0; i < 16; i++) {
    float sizes[] = {0, 0.5f, below(100) * 0x1p-149f, below(1 << 23) * 0x1p-24f, (below(100) + 0.5f) / PACKED_SCALE};
    line.at[i] = sizes[below(5)] * (below(2) ? 1 : -1);
  }
  return line;
}

static void check_arithmetic(Line a, Line b) {
  Lanes x = lanes_load(&a), y = lanes_load(&b);
  Line out, marks;
  EXPECT_LANES(lanes_add(x, y), a.at[i] + b.at[i]);
  EXPECT_LANES(lanes_times(x, y), a.at[i] * b.at[i]);
  EXPECT_LANES(lanes_max(x, y), a.at[i] > b.at[i] ? a.at[i] : b.at[i]);
  EXPECT_LANES(lanes_min(x, y), a.at[i] < b.at[i] ? a.at[i] : b.at[i]);
  EXPECT_LANES(lanes_distance(x, y), __builtin_fabsf(a.at[i] - b.at[i]));
  uint32_t marked = below(1 << 16);
  for (int i = 0; i < 16; i++) memset(marks.at + i, marked >> i & 1 ? 255 : 0, sizeof(float));
  EXPECT_LANES(lanes_pick(x, y, lanes_either(lanes_of(0), lanes_load(&marks))), marked >> i & 1 ? b.at[i] : a.at[i]);
}

static float as_packed(float value) {
  volatile float scaled = value * PACKED_SCALE;
  volatile double shifted = scaled + 0x1.8p52; /* which rounds it to an integer */
  return (float)(shifted - 0x1.8p52) * (1 / PACKED_SCALE);
}

static void check_packing(Line line) {
  uint8_t memory[49], *packed = memory + 1;
  Line out;
  lanes_pack(packed, lanes_load(&line));
  for (int i = 0; i < 16; i++) EXPECT(same_bits(packed_value(packed, i), as_packed(line.at[i])));
  EXPECT_LANES(lanes_unpack(packed), as_packed(line.at[i]));
}

static void check_swapping(void) {
  Line in[16], out[16];
  for (int i = 0; i < 16; i++) in[i] = random_line();
  swap_sides(out, in);
  for (int i = 0; i < 256; i++) EXPECT(same_bits(out[i / 16].at[i % 16], -in[i % 16].at[i / 16]));
}

static void check_block(uint64_t zeros) {
  enum { STRIDE = 5 };
  uint16_t cells[3 * STRIDE];
  for (int i = 0; i < 3 * STRIDE; i++) cells[i] = (uint16_t)below(2);
  for (int i = 0; i < 9; i++) cells[i / 3 * STRIDE + i % 3] = zeros >> i & 1 ? 0 : (uint16_t)(1 << below(16));
  EXPECT(zeros_of_nine(cells + STRIDE + 1, STRIDE) == zeros);
}

static void check_classes(int length) {
  uint16_t words[65 * 8];
  uint32_t classes[8], expected[8];
  int chosen[] = {(int)below(64), (int)below(64)};
  for (int i = 0; i < 65 * 8; i++) words[i] = (uint16_t)below(1 << 16);
  for (int i = 0; i < 8; i++) {
    expected[i] = classes[i] = 1u << below(32);
    for (int j = 0; j < 2; j++) expected[i] |= 1u << words[chosen[j] * length + i] % 32;
  }
  add_classes(classes, words, length, 1ULL << chosen[0] | 1ULL << chosen[1]);
  EXPECT(memcmp(classes, expected, sizeof classes) == 0);
}

static void check_sets(int lane, int other) {
  Bits one = only_lane(lane), two = either(one, only_lane(other));
  for (int i = 0; i < 32; i++) EXPECT(((const uint8_t *)&one)[i] == (i == lane / 8) << lane % 8);
  EXPECT(overlap(one, two) && !overlap(one, without(two, one)));
  EXPECT(covers(two, one) && covers(one, two) == (lane == other));
}

int main(void) {
  for (int round = 0; round < ROUNDS; round++) {
    check_arithmetic(random_line(), random_line());
    check_packing(random_line());
    check_swapping();
    check_block(round % 512);
    check_classes(2 + round % 7);
    check_sets(round % 256, (int)below(256));
  }
  return failures > 0;
}
