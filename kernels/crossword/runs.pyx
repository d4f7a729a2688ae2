# The empty-run search: pack each grid into bit lines once, then answer each letter with two bit scans.
#
# A grid of up to 16x16, as every stage is, has shorter lines of its own, and its letters are answered in vectors.

from libc.stdint cimport int8_t, int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport bits_through, bytes_equal, shift_in_equal
from common.checks cimport check_given, check_least, check_range, check_sides, refuse
from common.context cimport spend
from common.inlining cimport inlined_void
from crossword.lines cimport Lines, Room, room_around
from noripan_api cimport NORIPAN_CROSSWORD_MAX_SIDE, NORIPAN_OK, noripan_context, noripan_error

cdef extern from "crossword/marks.h" nogil:
    void pack_small_grid(const int8_t *marks, int height, int width, uint32_t *rows, uint32_t *columns)
    uint64_t small_rooms(const uint32_t *lines, int first, int at, int length)

cdef enum:
    SMALL_SIDE = 16
    SMALL_LINES = 24  # with an empty one on each side, and spare ones so that letters can be measured in fours
    GRIDS_BETWEEN_CHECKS = 64

cdef struct Search:
    const int8_t *marks
    int64_t count
    int32_t height
    int32_t width
    int64_t slots
    const int8_t *rows
    const int8_t *cols
    const int8_t *lengths
    const int8_t *across


cdef inline void pack_tile(
    const int8_t *marks, int32_t height, int32_t width, int32_t top, int32_t left, Lines *lines
) noexcept nogil:
    """Add up to 16x16 marks to the lines. The first tile of a line overwrites what was there."""
    cdef uint64_t inside = bits_through(width - 1), keep = -<uint64_t>(left > 0)
    cdef uint16_t[16] letters, blocked
    cdef const int8_t *row
    cdef int i
    memset(letters, 0, sizeof(letters))
    memset(blocked, 0, sizeof(blocked))
    for i in range(min(top + 16, height), top, -1):
        row = marks + (i - 1) * width + left
        lines[1].letters[i] = lines[1].letters[i] & keep | <uint64_t>bytes_equal(row, 1) << left & inside
        lines[1].blocked[i] = lines[1].blocked[i] & keep | <uint64_t>bytes_equal(row, -1) << left
        shift_in_equal(letters, row, 1)
        shift_in_equal(blocked, row, -1)
    keep = -<uint64_t>(top > 0)
    cdef uint64_t *column_letters = &lines[0].letters[left + 1]
    cdef uint64_t *column_blocked = &lines[0].blocked[left + 1]
    for i in range(16):
        column_letters[i] = column_letters[i] & keep | <uint64_t>letters[i] << top
        column_blocked[i] = column_blocked[i] & keep | <uint64_t>blocked[i] << top


cdef inline void pack_marks(const int8_t *marks, int32_t height, int32_t width, Lines *lines) noexcept nogil:
    """Up to 15 bytes past the grid must be readable."""
    cdef int32_t top, left
    for top in range(0, height, 16):
        for left in range(0, width, 16):
            pack_tile(marks, height, width, top, left, lines)
    lines[0].letters[width + 1] = 0


cdef inline uint64_t room_of_four(const Lines *crossing, int32_t first, int32_t at) noexcept nogil:
    """The room before and after four letters in a row, a byte each."""
    cdef uint64_t rooms = 0
    cdef Room room
    cdef int letter
    for letter in range(4):
        room = room_around(crossing, first + letter, at)
        rooms |= <uint64_t>(room.before | room.after << 8) << 16 * letter
    return rooms


cdef int32_t refuse_slot(noripan_error *error, const Search *search, int64_t slot, int32_t max_length) noexcept nogil:
    cdef const char *way = "down"
    cdef int32_t row = search.rows[slot], col = search.cols[slot], length = search.lengths[slot]
    if search.across[slot]:
        way = "across"
    return check_range(error, "a slot's length", length, 0, max_length) or refuse(
        error, "the {} slot of length {} at ({}, {}) runs off the {}x{} grid", way, length, row, col, search.width,
        search.height,
    )


cdef inline inlined_void search_grids(
    noripan_context *context, const Search *shared, int32_t max_length, bint is_small, int8_t *room, int32_t *status,
    noripan_error *error,
) noexcept nogil:
    """Going in fours leaves no branch on a stage slot's length."""
    cdef Search search = shared[0]  # a copy that no store can alias, and so stays in registers
    cdef Lines[2] lines
    cdef uint32_t[2][SMALL_LINES] small
    cdef int8_t[NORIPAN_CROSSWORD_MAX_SIDE * NORIPAN_CROSSWORD_MAX_SIDE + 16] padded
    cdef const int8_t *grid
    cdef int64_t item, i, cells = search.height * search.width
    cdef int32_t across, swap, first, at, length, letter, side, beyond
    cdef uint64_t rooms
    if is_small:
        memset(small, 0, sizeof(small))
    else:
        memset(lines, 0, sizeof(lines))
        lines[0].length, lines[1].length = search.height, search.width
    for item in range(search.count):
        grid = search.marks + item * cells
        if (search.count - 1 - item) * cells < 16:
            memset(&padded[cells], 0, 16)
            grid = <const int8_t *>memcpy(padded, grid, cells)
        if is_small:
            pack_small_grid(grid, search.height, search.width, small[1], small[0])
        else:
            pack_marks(grid, search.height, search.width, lines)
        for i in range(item * search.slots, (item + 1) * search.slots):
            across, length = search.across[i] != 0, search.lengths[i]
            swap = (search.rows[i] ^ search.cols[i]) & -across
            first, at = search.rows[i] ^ swap, search.cols[i] ^ swap
            swap = (search.height ^ search.width) & -across
            side = search.width ^ swap  # of a crossing line
            beyond = (search.height ^ swap) - first - length
            if (first | at | length | max_length - length | side - 1 - at | beyond) < 0:
                status[0] = refuse_slot(error, shared, i, max_length)
                return
            for letter in range(0, max_length, 4):
                rooms = 0
                if letter < length:
                    if is_small:
                        rooms = small_rooms(small[1 - across], first + letter, at, side)
                    else:
                        rooms = room_of_four(&lines[1 - across], first + letter, at)
                    rooms &= bits_through(16 * min(4, length - letter) - 1)
                if letter + 4 <= max_length:
                    memcpy(room + 2 * letter, &rooms, 8)
                else:
                    memcpy(room + 2 * letter, &rooms, 2 * (max_length - letter))
            room += 2 * max_length
        if (item + 1) % GRIDS_BETWEEN_CHECKS == 0 or item + 1 == search.count:
            status[0] = spend(context, (item % GRIDS_BETWEEN_CHECKS + 1) * cells)
            if status[0] != NORIPAN_OK:
                return


cdef public int32_t noripan_crossword_find_empty_runs(
    noripan_context *context, const int8_t *marks, int64_t count, int32_t height, int32_t width, int64_t slots,
    const int8_t *rows, const int8_t *cols, const int8_t *lengths, const int8_t *across, int32_t max_length,
    int8_t *room, noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_sides(error, "marks", height, width, NORIPAN_CROSSWORD_MAX_SIDE) or check_least(error, "count", count, 0)
        or check_least(error, "slots", slots, 0)
        or check_range(error, "max_length", max_length, 0, NORIPAN_CROSSWORD_MAX_SIDE)
        or check_given(error, "marks", marks) or check_given(error, "rows", rows) or check_given(error, "cols", cols)
        or check_given(error, "lengths", lengths) or check_given(error, "across", across)
        or check_given(error, "room", room)
    )
    if status != NORIPAN_OK:
        return status
    cdef Search search = Search(marks, count, height, width, slots, rows, cols, lengths, across)
    if max(height, width) > SMALL_SIDE:
        search_grids(context, &search, max_length, False, room, &status, error)
    elif max_length == 4:  # the usual case, which a constant makes much shorter
        search_grids(context, &search, 4, True, room, &status, error)
    else:
        search_grids(context, &search, max_length, True, room, &status, error)
    return status
