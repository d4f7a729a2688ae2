# Finding and numbering the entries of a grid.

from libc.stdint cimport int32_t, uint32_t

from common.checks cimport check_given
from crossword.grids cimport check_letter_grid, list_entries
from noripan_api cimport noripan_crossword_entry, noripan_error


cdef public int32_t noripan_crossword_find_entries(
    const uint32_t *grid, int32_t height, int32_t width, noripan_crossword_entry *entries, noripan_error *error
) noexcept nogil:
    return (
        check_letter_grid(error, "grid", grid, height, width) or check_given(error, "entries", entries)
        or list_entries(grid, height, width, entries)
    )
