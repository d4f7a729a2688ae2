# A crossword grid as bit lines, and the room for a crossing word.
#
# The grid is kept twice: `lines[1]` has a word for each row (bit = column), and `lines[0]` one for each column
# (bit = row). So a word with direction `across` lies in `lines[across]`, and one rule serves both directions. Line i
# is at index i + 1, between empty lines, and a few spare lines follow so that letters can be measured in fours.

from libc.stdint cimport int8_t, int32_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, bits_through, highest_bit, lowest_bit

cdef enum:
    MOST_SLOTS = 614  # most_slots(64)

cdef struct Slot:
    int8_t line
    int8_t start
    int8_t length
    int8_t across

cdef struct Lines:
    uint64_t letters[70]
    uint64_t blocked[70]
    int32_t length  # cells in a line

cdef struct Room:
    int32_t before
    int32_t after


cdef inline int32_t most_slots(int32_t size) noexcept nogil:
    """Stages of 8 to 11 cells have up to 2 * size - 4 slots; larger grids keep the density of size 11."""
    return max(2, 2 * size - 4, 3 * size * size // 20)


cdef inline Room room_around(const Lines *lines, int32_t line, int32_t at) noexcept nogil:
    """How far a word along `line` can reach from the letter `at`.

    It stops at a blocked cell, at a cell with a letter beside it, and one cell short of the next letter.
    """
    cdef uint64_t letters = lines.letters[line + 1]
    cdef uint64_t stops = lines.blocked[line + 1] | lines.letters[line] | letters | lines.letters[line + 2]
    cdef Room room
    room.before = at - highest_bit(((stops | letters << 1) << 1 | 1) & bits_through(at))
    room.after = lowest_bit((stops | letters >> 1) >> at >> 1 | bit(lines.length - 1 - at))
    return room


cdef inline void clear_lines(Lines *lines, int32_t size) noexcept nogil:
    cdef int32_t side
    for side in range(2):
        memset(lines[side].letters, 0, (size + 2) * sizeof(uint64_t))
        memset(lines[side].blocked, 0, (size + 2) * sizeof(uint64_t))
        lines[side].length = size


cdef inline void mark_slot(Lines *lines, Slot slot) noexcept nogil:
    """Mark a slot's letters, and block the cells that cap its ends."""
    cdef Lines *along = &lines[slot.across]
    cdef Lines *crossing = &lines[1 - slot.across]
    cdef int32_t line = slot.line, start = slot.start, stop = start + slot.length, i
    cdef uint64_t letters = bits_through(slot.length - 1) << start
    along.letters[line + 1] |= letters
    along.blocked[line + 1] |= (letters << 1 | letters >> 1) & ~letters
    crossing.blocked[start] |= bit(line)
    crossing.blocked[stop + 1] |= bit(line)
    for i in range(start, stop):
        crossing.letters[i + 1] |= bit(line)
