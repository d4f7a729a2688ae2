# A grid of letters, and its entries. A grid may lie inside stored bytes, so nothing here needs alignment.

from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memcpy

from common.archive cimport u32_at
from common.checks cimport check_given, check_sides
from noripan_api cimport NORIPAN_CROSSWORD_MAX_SIDE, noripan_crossword_entry, noripan_error


cdef inline uint32_t value_at(const void *values, int32_t index) noexcept nogil:
    return u32_at(<const uint8_t *>values + 4 * <size_t>index)


cdef inline int32_t check_letter_grid(
    noripan_error *error, const char *name, const void *grid, int32_t height, int32_t width
) noexcept nogil:
    return check_sides(error, name, height, width, NORIPAN_CROSSWORD_MAX_SIDE) or check_given(error, name, grid)


cdef inline int32_t run_from(const void *grid, int32_t cell, int32_t step, int32_t at, int32_t side) noexcept nogil:
    """The length of the run that starts at this cell, which is `at` along a line of `side` cells; 0 if none does."""
    cdef int32_t length = 0
    if at == 0 or not value_at(grid, cell - step):
        while at + length < side and value_at(grid, cell + length * step):
            length += 1
    return length


cdef inline bint is_alone(const uint32_t *grid, int32_t height, int32_t width, int32_t cell) noexcept nogil:
    """Whether a cell is no block, and yet part of no entry."""
    cdef int32_t row = cell // width, col = cell % width
    if not grid[cell] or col > 0 and grid[cell - 1] or col + 1 < width and grid[cell + 1]:
        return False
    return not (row > 0 and grid[cell - width] or row + 1 < height and grid[cell + width])


cdef inline int32_t add_entry(void *entries, int32_t count, noripan_crossword_entry entry) noexcept nogil:
    if entries != NULL:
        memcpy(<uint8_t *>entries + count * sizeof(entry), &entry, sizeof(entry))
    return count + 1


cdef inline int32_t list_entries(const void *grid, int32_t height, int32_t width, void *entries) noexcept nogil:
    """Return how many there are. With null it only counts them."""
    cdef int32_t count = 0, number = 0, row, col, across, down
    for row in range(height):
        for col in range(width):
            across = run_from(grid, row * width + col, 1, col, width)
            down = run_from(grid, row * width + col, width, row, height)
            number += across > 1 or down > 1
            if across > 1:
                count = add_entry(entries, count, noripan_crossword_entry(number, row, col, across, 1))
            if down > 1:
                count = add_entry(entries, count, noripan_crossword_entry(number, row, col, down, 0))
    return count
