# A shortest path: from any cell of a distance map, some neighbor is one step nearer to a source.

from libc.stdint cimport int32_t

from noripan_api cimport NORIPAN_BAD_ARGUMENT


cdef inline int32_t descend(
    const int32_t *steps, int32_t height, int32_t width, int32_t row, int32_t col, int32_t *path
) noexcept nogil:
    """Write the cells from a reached one down to a source, and return how many. `steps` may be no distance map."""
    cdef int32_t taken, length = steps[row * width + col]
    path[0], path[1] = row, col
    for taken in range(1, length + 1):
        if row > 0 and steps[(row - 1) * width + col] == length - taken:
            row -= 1
        elif col > 0 and steps[row * width + col - 1] == length - taken:
            col -= 1
        elif col + 1 < width and steps[row * width + col + 1] == length - taken:
            col += 1
        elif row + 1 < height and steps[(row + 1) * width + col] == length - taken:
            row += 1
        else:
            return NORIPAN_BAD_ARGUMENT
        path[2 * taken], path[2 * taken + 1] = row, col
    return length + 1
