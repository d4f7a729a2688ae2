# The cave automaton on bit rows: 64 cells a word, with 1 for floor.
#
# Words are stored by strip: the words of columns 0 to 63 for every row, then those of columns 64 to 127, and so on.
# So a step runs down each strip as plain vector code, however narrow the map. A word of wall ends each strip at both
# ends, and a strip of wall lies on each side.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from common.bits cimport bit, bits_through, bytes_of_bits, lowest_bit
from common.rng cimport Rng, draw
from maps.carve cimport Box

cdef struct Cave:
    int32_t height
    int32_t width
    Box inside
    int64_t strips
    int64_t stride  # height + 2
    uint64_t *floor
    uint64_t *spare  # the next step's floor
    uint64_t *ones  # for one strip: the two bits of the count of floor in each cell and its left and right neighbors
    uint64_t *twos


cdef inline int64_t word_at(const Cave *cave, int64_t row, int64_t strip) noexcept nogil:
    return (strip + 1) * cave.stride + row + 1


cdef inline bint is_floor(const Cave *cave, int32_t row, int32_t col) noexcept nogil:
    return cave.floor[word_at(cave, row, col >> 6)] & bit(col & 63) != 0


cdef inline uint64_t inside_of(const Cave *cave, int64_t strip) noexcept nogil:
    cdef int64_t last = cave.inside.col + cave.inside.width - 1 - 64 * strip
    cdef uint64_t cells = 0 if last < 0 else bits_through(min(last, 63))
    return cells & ~<uint64_t>cave.inside.col if strip == 0 else cells


cdef inline uint64_t random_cells(Rng *rng, uint32_t chance) noexcept nogil:
    """Each bit is set with `chance` in 256: each binary digit of it, from the lowest, halves the way to 0 or 1."""
    cdef uint64_t cells = 0
    cdef int digit
    if chance == 256:
        return ~cells
    for digit in range(lowest_bit(chance | 256), 8):
        cells = cells | draw(rng) if chance >> digit & 1 else cells & draw(rng)
    return cells


cdef inline void sow(Cave *cave, Rng rng, uint32_t floor_chance) noexcept nogil:
    cdef int64_t strip, row, rows = cave.inside.height
    cdef uint64_t inside
    cdef uint64_t *words
    for strip in range(cave.strips):
        inside = inside_of(cave, strip)
        words = cave.floor + word_at(cave, cave.inside.row, strip)
        for row in range(rows):
            words[row] = random_cells(&rng, floor_chance) & inside


cdef inline uint64_t two_of(uint64_t a, uint64_t b, uint64_t c) noexcept nogil:
    return a & b | c & (a | b)


cdef inline uint64_t five_of_nine(const uint64_t *ones, const uint64_t *twos) noexcept nogil:
    """Add the counts of three rows, and keep the cells that reach five."""
    cdef uint64_t one = ones[0] ^ ones[1] ^ ones[2], carried = two_of(ones[0], ones[1], ones[2])
    cdef uint64_t two = twos[0] ^ twos[1] ^ twos[2], four = two_of(twos[0], twos[1], twos[2])
    return four & (one | two | carried) | one & two & carried


cdef inline void smooth(Cave *cave) noexcept nogil:
    cdef int64_t strip, row, stride = cave.stride, top = cave.inside.row, bottom = top + cave.inside.height
    cdef uint64_t left, right, inside
    cdef uint64_t *ones = cave.ones
    cdef uint64_t *twos = cave.twos
    cdef uint64_t *words
    for strip in range(cave.strips):
        words = cave.floor + word_at(cave, -1, strip)
        for row in range(stride):
            left = words[row] << 1 | words[row - stride] >> 63
            right = words[row] >> 1 | words[row + stride] << 63
            ones[row], twos[row] = left ^ words[row] ^ right, two_of(left, words[row], right)
        inside = inside_of(cave, strip)
        words = cave.spare + word_at(cave, 0, strip)
        for row in range(top, bottom):
            words[row] = five_of_nine(ones + row, twos + row) & inside
    cave.floor, cave.spare = cave.spare, cave.floor


cdef inline void write_cave(const Cave *cave, uint8_t *walls) noexcept nogil:
    cdef uint8_t[64] tail
    cdef int64_t row, strip, width = cave.width, whole = width // 64
    for row in range(cave.height):
        for strip in range(whole):
            bytes_of_bits(walls + 64 * strip, ~cave.floor[word_at(cave, row, strip)])
        if width % 64:
            bytes_of_bits(tail, ~cave.floor[word_at(cave, row, whole)])
            memcpy(walls + 64 * whole, tail, width % 64)
        walls += width
