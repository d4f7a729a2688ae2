# Sets of 256 bits, and the transposition that turns 256 sets of regions into one set of lanes for each region.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from common.bits cimport bit, count_bits

cdef extern from "flood/vectors.h" nogil:
    ctypedef struct Bits:
        pass
    Bits repeated(uint64_t word)
    Bits both(Bits a, Bits b)
    Bits either(Bits a, Bits b)
    Bits differing(Bits a, Bits b)
    Bits without(Bits a, Bits b)
    Bits words_up(Bits a, int by)
    Bits words_down(Bits a, int by)
    Bits only_lane(int lane)
    bint overlap(Bits a, Bits b)
    bint covers(Bits a, Bits b)

cdef enum:
    LANES = 256


cdef inline Bits no_bits() noexcept nogil:
    return repeated(0)


cdef inline Bits all_bits() noexcept nogil:
    return repeated(~(<uint64_t>0))


cdef inline uint64_t *words_of(const Bits *bits) noexcept nogil:
    return <uint64_t *>bits


cdef inline void add_bit(Bits *bits, int index) noexcept nogil:
    words_of(bits)[index >> 6] |= bit(index & 63)


cdef inline bint has_bit(const Bits *bits, int index) noexcept nogil:
    return words_of(bits)[index >> 6] >> (index & 63) & 1


cdef inline int size_of(const Bits *bits, int chunks) noexcept nogil:
    cdef int chunk, size = 0
    cdef uint64_t *words
    for chunk in range(chunks):
        words = words_of(bits + chunk)
        size += count_bits(words[0]) + count_bits(words[1]) + count_bits(words[2]) + count_bits(words[3])
    return size


cdef inline Bits *aligned(void *memory) noexcept nogil:
    """The first cache line that starts within a block. The block needs 64 bytes to spare."""
    return <Bits *>(<uint8_t *>memory + (-<size_t>memory & 63))


cdef inline void exchange(Bits *low, Bits *high, int by, uint64_t keep) noexcept nogil:
    cdef Bits moved = both(differing(words_down(low[0], by), high[0]), repeated(keep))
    low[0] = differing(low[0], words_up(moved, by))
    high[0] = differing(high[0], moved)


cdef inline void exchange_eight(
    const Bits *source, int64_t source_step, Bits *target, int by, uint64_t wide, uint64_t middle, uint64_t narrow
) noexcept nogil:
    """Three of the six rounds that transpose a square of 64 bits, on eight rows that fit in registers."""
    cdef Bits[8] rows
    cdef int i
    for i in range(8):
        rows[i] = source[i * source_step]
    for i in range(4):
        exchange(&rows[i], &rows[i + 4], 4 * by, wide)
    for i in range(4):
        exchange(&rows[i + (i & 2)], &rows[i + (i & 2) + 2], 2 * by, middle)
    for i in range(4):
        exchange(&rows[2 * i], &rows[2 * i + 1], by, narrow)
    for i in range(8):
        target[i * by] = rows[i]


cdef inline void transpose(const Bits *rows, int64_t step, int count, Bits *columns) noexcept nogil:
    """Bit i of columns[j] becomes bit j of rows[i * step]. Rows are read up to `count`, rounded up to 64."""
    cdef Bits[64] square
    cdef int group, i, word
    for group in range((count + 63) >> 6):
        for i in range(8):
            exchange_eight(
                rows + (64 * group + i) * step, 8 * step, &square[i], 8,
                0x00000000FFFFFFFFULL, 0x0000FFFF0000FFFFULL, 0x00FF00FF00FF00FFULL,
            )
        for i in range(8):
            exchange_eight(
                &square[8 * i], 1, &square[8 * i], 1,
                0x0F0F0F0F0F0F0F0FULL, 0x3333333333333333ULL, 0x5555555555555555ULL,
            )
        for i in range(64):
            for word in range(4):
                words_of(columns + 64 * word + i)[group] = words_of(&square[i])[word]


cdef inline Bits first_lanes(int count) noexcept nogil:
    cdef Bits lanes = no_bits()
    cdef int word
    for word in range(count >> 6):
        words_of(&lanes)[word] = ~(<uint64_t>0)
    if count & 63:
        words_of(&lanes)[count >> 6] = bit(count & 63) - 1
    return lanes
