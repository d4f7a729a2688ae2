# What caves, rooms and mazes share: a border of wall, and rectangles of floor dug inside it.

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset

from common.context cimport is_grid

cdef struct Box:
    int32_t row
    int32_t col
    int32_t height
    int32_t width


cdef inline Box interior(int32_t height, int32_t width) noexcept nogil:
    """The map inside its border. A side of under 3 cells has no room for one."""
    cdef int32_t top = height >= 3, left = width >= 3
    return Box(top, left, height - 2 * top, width - 2 * left)


cdef inline bint corridor_fits(int32_t height, int32_t width, int32_t corridor_width) noexcept nogil:
    cdef Box inside = interior(height, width)
    return is_grid(height, width) and 0 < corridor_width <= min(inside.height, inside.width)


cdef inline void dig(uint8_t *walls, int64_t width, Box box) noexcept nogil:
    cdef int64_t row
    for row in range(box.row, box.row + box.height):
        if box.width <= 2:
            walls[row * width + box.col] = walls[row * width + box.col + box.width - 1] = 0
        else:
            memset(walls + row * width + box.col, 0, box.width)


cdef inline Box corridor(int32_t row, int32_t col, int32_t to_row, int32_t to_col, int32_t breadth) noexcept nogil:
    """What a square of side `breadth` sweeps as its top left corner moves along a row or a column."""
    return Box(
        min(row, to_row), min(col, to_col), max(row - to_row, to_row - row) + breadth,
        max(col - to_col, to_col - col) + breadth,
    )
