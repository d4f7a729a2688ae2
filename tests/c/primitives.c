/* The common primitives against plain loops, on seeded inputs. It needs no library, only `-I kernels`, and for the
 * AVX2 forms `-DNORIPAN_AVX2 -march=haswell`. It prints the first disagreements, and fails if there are any. */
#include <stdio.h>

#include "common/primitives.h"

#define ROUNDS 2000
#define EXPECT(condition) expect(condition, __LINE__, #condition)

static int failures;

static void expect(int holds, int line, const char *condition) {
  if (!holds && failures++ < 20) printf("line %d: %s\n", line, condition);
}

static uint64_t next_word(void) { /* SplitMix64 */
  static uint64_t state;
  uint64_t word = state += 0x9E3779B97F4A7C15ULL;
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL;
  word = (word ^ word >> 27) * 0x94D049BB133111EBULL;
  return word ^ word >> 31;
}

/* From empty to full, as the rounds go by. */
static uint64_t varied_word(int round) {
  uint64_t word = next_word();
  for (int i = 0; i < round % 8; i++) word &= next_word();
  return round & 8 ? ~word : word;
}

static void check_bits(uint64_t word) {
  int count = 0, last = 0;
  for (int i = 0; i < 64; i++) {
    if (!(word >> i & 1)) continue;
    EXPECT(nth_bit(word, count) == i);
    EXPECT(count > 0 || lowest_bit(word) == i);
    count++, last = i;
  }
  EXPECT(count_bits(word) == count);
  EXPECT(word == 0 || highest_bit(word) == last);
  EXPECT(any_bit((u64x2){word, 0}) == (count > 0) && any_bit((u64x2){0, word}) == (count > 0));
}

static void check_bytes(uint64_t word, int offset) {
  uint8_t room[96], *bytes = room + offset;
  memset(room, 7, sizeof room);
  bytes_of_bits(bytes, word);
  for (int i = 0; i < 64; i++) EXPECT(bytes[i] == (word >> i & 1));
  EXPECT(bytes[64] == 7);
  for (int i = 0; i < 64; i++) bytes[i] *= (uint8_t)(1 + next_word() % 255);
  EXPECT(nonzero_bytes(bytes) == word);
}

static void check_equal(uint16_t equal, int8_t value) {
  int8_t bytes[16];
  uint16_t lanes[16], before[16];
  for (int i = 0; i < 16; i++) {
    bytes[i] = (int8_t)(equal >> i & 1 ? value : value ^ 1 << next_word() % 8);
    lanes[i] = before[i] = (uint16_t)next_word();
  }
  EXPECT(bytes_equal(bytes, value) == equal);
  shift_in_equal(lanes, bytes, value);
  for (int i = 0; i < 16; i++) EXPECT(lanes[i] == (uint16_t)(before[i] << 1 | (equal >> i & 1)));
}

static void check_zeros(uint32_t zeros) {
  uint32_t values[4];
  for (int i = 0; i < 4; i++) values[i] = zeros >> i & 1 ? 0 : 1U << next_word() % 32;
  EXPECT(zeros_of_three(values) == (zeros & 7));
  EXPECT(bits_of_4(*(i32x4 *)values == 0) == zeros);
}

static void check_narrowing(void) {
  int16_t lanes[16];
  for (int i = 0; i < 16; i++) lanes[i] = (int16_t)next_word(), lanes[i] >>= next_word() % 12;
  i8x16 bytes = narrowed(*(i16x8 *)lanes, *(i16x8 *)(lanes + 8));
  for (int i = 0; i < 16; i++) EXPECT(bytes[i] == (lanes[i] < -128 ? -128 : lanes[i] > 127 ? 127 : lanes[i]));
}

static void check_two_vectors(int round) {
  uint64_t words[4];
  uint8_t bytes[32];
  int count = 0;
  for (int i = 0; i < 4; i++) words[i] = round % 100 ? varied_word(round) : ~0ULL;
  for (int i = 0; i < 256; i++) count += words[i / 64] >> i % 64 & 1;
  memcpy(bytes, words, 32);
  u8x16 a = *(u8x16 *)bytes, b = *(u8x16 *)(bytes + 16);
  EXPECT(count_bits_of_two((u64x2)a, (u64x2)b) == count);
  for (int i = 0; i < 16; i++) {
    EXPECT(bytes_from(a, b, 2)[i] == bytes[2 + i] && bytes_from(a, b, 14)[i] == bytes[14 + i]);
    EXPECT(excess_over(a, b)[i] == (a[i] > b[i] ? a[i] - b[i] : 0));
  }
}

static void check_spreading(uint8_t present, int cell_before) {
  uint8_t starts = (uint8_t)(present & ~(present << 1 | cell_before));
  int32_t values[8], out[8];
  for (int i = 0; i < 8; i++) values[i] = (int32_t)next_word();
  paint_runs(out, values, starts, present);
  for (int i = 0, run = 0; i < 8; i++) {
    run += starts >> i & 1;
    EXPECT(out[i] == (present >> i & 1 ? values[run] : 0));
  }
}

int main(void) {
  for (int round = 0; round < ROUNDS; round++) {
    check_bits(varied_word(round));
    check_bytes(varied_word(round), round % 31);
    check_equal((uint16_t)varied_word(round), (int8_t)round);
    check_zeros(round & 15);
    check_narrowing();
    check_two_vectors(round);
    check_spreading((uint8_t)round, round >> 8 & 1);
  }
  return failures > 0;
}
