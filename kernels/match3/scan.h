/* Compares 64 cells of any size with 64 others. scan.pyx tells what for. */
#include "common/primitives.h"

#define SCAN_INLINE static inline __attribute__((always_inline))

/* Narrowing saturates, so `halved` halves the size of cells and keeps which of them are 0.
 * `but_not` is one step on flags, where GCC makes three of `a & ~b`. */
#ifdef NORIPAN_AVX2
typedef int8_t Stretch __attribute__((vector_size(32), aligned(1), may_alias));
SCAN_INLINE Stretch halved(Stretch a, Stretch b) {
  return (Stretch)_mm256_permute4x64_epi64(_mm256_packs_epi16((__m256i)a, (__m256i)b), 0xD8);
}
SCAN_INLINE Stretch but_not(Stretch a, Stretch b) { return (Stretch)_mm256_subs_epu8((__m256i)a, (__m256i)b); }
#else
typedef i8x16 Stretch;
SCAN_INLINE Stretch halved(Stretch a, Stretch b) { return narrowed((i16x8)a, (i16x8)b); }
SCAN_INLINE Stretch but_not(Stretch a, Stretch b) { return (Stretch)excess_over((u8x16)a, (u8x16)b); }
#endif

/* A byte for each cell, which is 0 only if the cell is. The cells fill `size` vectors. */
SCAN_INLINE Stretch byte_per_cell(Stretch *cells, int size) {
  if (size > 4) cells[0] = halved(cells[0], cells[1]), cells[1] = halved(cells[2], cells[3]);
  if (size > 4) cells[2] = halved(cells[4], cells[5]), cells[3] = halved(cells[6], cells[7]);
  if (size > 2) cells[0] = halved(cells[0], cells[1]), cells[1] = halved(cells[2], cells[3]);
  return size > 1 ? halved(cells[0], cells[1]) : cells[0];
}

SCAN_INLINE Stretch paired_flags(const Stretch *cells, const Stretch *others, int size, int part) {
  Stretch own[8], differences[8];
#pragma GCC unroll 8
  for (int i = 0; i < size; i++) own[i] = cells[part * size + i], differences[i] = own[i] ^ others[part * size + i];
  return but_not(byte_per_cell(differences, size) == 0, byte_per_cell(own, size) == 0);
}

/* Bit i says whether cell i equals the other cell i, and is not 0. A cell has `size` bytes, which is a constant. */
SCAN_INLINE uint64_t paired_cells(const void *cells, const void *others, int size) {
#ifdef NORIPAN_AVX2
  uint32_t low = _mm256_movemask_epi8((__m256i)paired_flags(cells, others, size, 0));
  uint32_t high = _mm256_movemask_epi8((__m256i)paired_flags(cells, others, size, 1));
  return low | (uint64_t)high << 32;
#else
  return bits_of_64(paired_flags(cells, others, size, 0), paired_flags(cells, others, size, 1),
                    paired_flags(cells, others, size, 2), paired_flags(cells, others, size, 3));
#endif
}
