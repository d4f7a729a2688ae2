# Finding and numbering the entries of a grid.

from libc.stdint cimport int32_t, uint32_t

from crossword.lexicon cimport is_puzzle_size
from noripan_api cimport NORIPAN_BAD_ARGUMENT, noripan_crossword_entry


cdef inline int32_t run_from(const uint32_t *cell, int32_t step, int32_t at, int32_t side) noexcept nogil:
    """The length of the run that starts at this cell, which is `at` along a line of `side` cells; 0 if none does."""
    cdef int32_t length = 0
    if at == 0 or not cell[-step]:
        while at + length < side and cell[length * step]:
            length += 1
    return length


cdef public int32_t noripan_crossword_entries(
    const uint32_t *grid, int32_t height, int32_t width, noripan_crossword_entry *entries
) noexcept nogil:
    cdef int32_t count = 0, number = 0, row, col, across, down
    if grid == NULL or entries == NULL or not is_puzzle_size(height, width):
        return NORIPAN_BAD_ARGUMENT
    for row in range(height):
        for col in range(width):
            across = run_from(grid + row * width + col, 1, col, width)
            down = run_from(grid + row * width + col, width, row, height)
            number += across > 1 or down > 1
            if across > 1:
                entries[count] = noripan_crossword_entry(number, row, col, across, 1)
                count += 1
            if down > 1:
                entries[count] = noripan_crossword_entry(number, row, col, down, 0)
                count += 1
    return count
