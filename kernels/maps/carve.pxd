# What caves, rooms and mazes share: a border of wall, and rectangles of floor dug inside it.

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset

from common.checks cimport check_least, refuse
from noripan_api cimport noripan_error

cdef struct Box:
    int32_t row
    int32_t col
    int32_t height
    int32_t width


cdef inline Box interior(int32_t height, int32_t width) noexcept nogil:
    """The map inside its border. A side of under 3 cells has no room for one."""
    cdef int32_t top = height >= 3, left = width >= 3
    return Box(top, left, height - 2 * top, width - 2 * left)


cdef inline int32_t check_fits(
    noripan_error *error, const char *name, int64_t side, int32_t height, int32_t width
) noexcept nogil:
    """Check the side of a square that must fit inside the border."""
    cdef Box inside = interior(height, width)
    cdef int32_t most = min(inside.height, inside.width)
    if side > most:
        return refuse(error, "{} is {}, and at most {} fits in a {}x{} map", name, side, most, width, height)
    return check_least(error, name, side, 1)


cdef inline int32_t check_square(
    noripan_error *error, const char *name, int64_t side, int32_t height, int32_t width
) noexcept nogil:
    """Check the side of a square that must fit in a map with no border."""
    if side > min(height, width):
        return refuse(error, "{} is {}, and at most {} fits in {}x{}", name, side, min(height, width), width, height)
    return check_least(error, name, side, 1)


cdef inline int32_t check_corridors(
    noripan_error *error, int64_t corridor_width, int64_t clearance, int32_t height, int32_t width
) noexcept nogil:
    """Corridors are as wide as the larger of the two."""
    return (
        check_fits(error, "corridor_width", corridor_width, height, width)
        or check_fits(error, "clearance", clearance, height, width)
    )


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
