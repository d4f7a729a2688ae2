# The empty-run search: pack each grid into bit lines once, then answer each letter with two bit scans.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport BYTE_LOWS, bits_through, gather_low_bits, load_word
from common.context cimport spend
from crossword.lines cimport Lines, Room, room_around
from noripan_api cimport NORIPAN_BAD_ARGUMENT, NORIPAN_CROSSWORD_MAX_SIDE, NORIPAN_OK, noripan_context


cdef inline void pack_tile(
    const int8_t *marks, int32_t height, int32_t width, int32_t top, int32_t left, Lines *lines
) noexcept nogil:
    """Pack up to 8x8 marks. A letter's byte has its low bit set; a blocked cell's has its high bit too."""
    cdef uint64_t inside = bits_through(8 * min(8, width - left) - 1) & BYTE_LOWS
    cdef uint64_t word, letters, blocked, column_letters = 0, column_blocked = 0
    cdef int i
    for i in range(min(8, height - top)):
        word = load_word(marks + (top + i) * width + left)
        blocked = word >> 7 & inside
        letters = word & inside & ~blocked
        lines[1].letters[top + i + 1] |= gather_low_bits(letters) << left
        lines[1].blocked[top + i + 1] |= gather_low_bits(blocked) << left
        column_letters |= letters << i
        column_blocked |= blocked << i
    for i in range(min(8, width - left)):
        lines[0].letters[left + i + 1] |= <uint64_t><uint8_t>(column_letters >> 8 * i) << top
        lines[0].blocked[left + i + 1] |= <uint64_t><uint8_t>(column_blocked >> 8 * i) << top


cdef void pack_marks(const int8_t *marks, int32_t height, int32_t width, Lines *lines) noexcept nogil:
    """Up to 7 bytes past the grid must be readable."""
    cdef int32_t top, left, side
    lines[0].length, lines[1].length = height, width
    for side in range(2):
        memset(lines[side].letters, 0, (lines[1 - side].length + 2) * sizeof(uint64_t))
        memset(lines[side].blocked, 0, (lines[1 - side].length + 2) * sizeof(uint64_t))
    for top in range(0, height, 8):
        for left in range(0, width, 8):
            pack_tile(marks, height, width, top, left, lines)


cdef inline bint measure_slot(
    const Lines *lines, int32_t row, int32_t col, int32_t length, bint across, int32_t max_length, int8_t *out
) noexcept nogil:
    """Return whether the slot lies on the grid."""
    cdef const Lines *crossing = &lines[1 - across]
    cdef int32_t swap = (row ^ col) & -across
    cdef int32_t first = row ^ swap, at = col ^ swap, letter
    cdef Room room
    if (first | at | length) < 0 or length > max_length:
        return False
    if at >= crossing.length or first + length > lines[across].length:
        return False
    for letter in range(length):
        room = room_around(crossing, first + letter, at)
        out[2 * letter] = room.before
        out[2 * letter + 1] = room.after
    return True


cdef public int32_t noripan_crossword_empty_runs(
    noripan_context *context, const int8_t *marks, int64_t count, int32_t height, int32_t width, int64_t slots,
    const int8_t *rows, const int8_t *cols, const int8_t *lengths, const int8_t *across, int32_t max_length,
    int8_t *room,
) noexcept nogil:
    if marks == NULL or rows == NULL or cols == NULL or lengths == NULL or across == NULL or room == NULL:
        return NORIPAN_BAD_ARGUMENT
    if min(height, width) < 1 or max(height, width, max_length) > NORIPAN_CROSSWORD_MAX_SIDE:
        return NORIPAN_BAD_ARGUMENT
    if count < 0 or slots < 0 or max_length < 0:
        return NORIPAN_BAD_ARGUMENT
    cdef Lines[2] lines
    cdef int8_t[NORIPAN_CROSSWORD_MAX_SIDE * NORIPAN_CROSSWORD_MAX_SIDE + 8] padded
    cdef const int8_t *grid
    cdef int64_t item, i, cells = height * width
    cdef int32_t status
    memset(room, 0, count * slots * max_length * 2)
    for item in range(count):
        grid = marks + item * cells
        if (count - 1 - item) * cells < 8:
            memset(&padded[cells], 0, 8)
            grid = <const int8_t *>memcpy(padded, grid, cells)
        pack_marks(grid, height, width, lines)
        for i in range(item * slots, (item + 1) * slots):
            if not measure_slot(lines, rows[i], cols[i], lengths[i], across[i] != 0, max_length, room):
                return NORIPAN_BAD_ARGUMENT
            room += 2 * max_length
        status = spend(context, cells)
        if status != NORIPAN_OK:
            return status
    return NORIPAN_OK
