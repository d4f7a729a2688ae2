# The empty-run search: pack each grid into bit lines once, then answer each letter with two bit scans.

from libc.stdint cimport int8_t, int32_t, int64_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport bits_through, bytes_equal, shift_in_equal
from common.checks cimport check_given, check_least, check_range, check_sides, refuse
from common.context cimport spend
from crossword.lines cimport Lines, Room, room_around
from noripan_api cimport NORIPAN_CROSSWORD_MAX_SIDE, NORIPAN_OK, noripan_context, noripan_error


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
    if max(height, width) <= 16:
        pack_tile(marks, height, width, 0, 0, lines)  # the usual case, which constants make much shorter
    else:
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


cdef inline bint measure_slot(
    const Lines *lines, int32_t row, int32_t col, int32_t length, bint across, int32_t max_length, int8_t *out
) noexcept nogil:
    """Return whether the slot lies on the grid. Going in fours leaves no branch on a stage slot's length."""
    cdef const Lines *crossing = &lines[1 - across]
    cdef int32_t swap = (row ^ col) & -across
    cdef int32_t first = row ^ swap, at = col ^ swap, letter
    cdef uint64_t rooms
    cdef int32_t spare = max_length - length | crossing.length - 1 - at | lines[across].length - first - length
    if (first | at | length | spare) < 0:
        return False
    for letter in range(0, max_length, 4):
        rooms = 0
        if letter < length:
            rooms = room_of_four(crossing, first + letter, at) & bits_through(16 * min(4, length - letter) - 1)
        if letter + 4 <= max_length:
            memcpy(out + 2 * letter, &rooms, 8)
        else:
            memcpy(out + 2 * letter, &rooms, 2 * (max_length - letter))
    return True


cdef int32_t refuse_slot(
    noripan_error *error, const Lines *lines, int32_t row, int32_t col, int32_t length, bint across, int32_t max_length
) noexcept nogil:
    cdef const char *way = "down"
    if across:
        way = "across"
    return check_range(error, "a slot's length", length, 0, max_length) or refuse(
        error, "the {} slot of length {} at ({}, {}) runs off the {}x{} grid", way, length, row, col, lines[1].length,
        lines[0].length,
    )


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
    cdef Lines[2] lines
    cdef int8_t[NORIPAN_CROSSWORD_MAX_SIDE * NORIPAN_CROSSWORD_MAX_SIDE + 16] padded
    cdef const int8_t *grid
    cdef int64_t item, i, cells = height * width
    memset(lines, 0, sizeof(lines))
    lines[0].length, lines[1].length = height, width
    for item in range(count):
        grid = marks + item * cells
        if (count - 1 - item) * cells < 16:
            memset(&padded[cells], 0, 16)
            grid = <const int8_t *>memcpy(padded, grid, cells)
        pack_marks(grid, height, width, lines)
        for i in range(item * slots, (item + 1) * slots):
            if not measure_slot(lines, rows[i], cols[i], lengths[i], across[i] != 0, max_length, room):
                return refuse_slot(error, lines, rows[i], cols[i], lengths[i], across[i] != 0, max_length)
            room += 2 * max_length
        status = spend(context, cells)
        if status != NORIPAN_OK:
            return status
    return NORIPAN_OK
