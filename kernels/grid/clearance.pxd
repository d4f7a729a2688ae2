# Where a square unit fits. A unit of side `clearance` is at the cell of its top left corner:
#
#   # # # #      # # # #      With a side of 2, it fits at two cells. It steps from one such cell to another,
#   # . . .      # . . #      so the map on the right is to it what any map is to a unit of one cell.
#   # . . .      # # # #

from libc.stdint cimport int32_t, int64_t, uint8_t

from common.checks cimport check_limit
from common.context cimport spend
from noripan_api cimport NORIPAN_MAX_SIDE, NORIPAN_OK, noripan_context, noripan_error


cdef inline int32_t check_clearance(noripan_error *error, int64_t clearance) noexcept nogil:
    return check_limit(error, "clearance", clearance, 1, NORIPAN_MAX_SIDE)


cdef inline int32_t mark_blocked(
    noripan_context *context, const uint8_t *walls, int32_t height, int32_t width, int32_t clearance, uint8_t *blocked
) noexcept nogil:
    """Write 1 where the unit does not fit, and 0 where it does. Each pass doubles the side, up to the unit's."""
    cdef int64_t cells = <int64_t>height * width, i
    cdef int32_t side = 1, more, row, status = NORIPAN_OK
    cdef uint8_t *line
    for i in range(cells):
        blocked[i] = (walls[i] != 0) | (clearance > min(height, width))
    while side < clearance <= min(height, width) and status == NORIPAN_OK:
        more = min(side, clearance - side)
        for row in range(height):
            line = blocked + <int64_t>row * width
            for i in range(width - more):
                line[i] |= line[i + more]
            for i in range(width - more, width):
                line[i] = 1
        for i in range(cells - more * width):
            blocked[i] |= blocked[i + more * width]
        for i in range(cells - more * width, cells):
            blocked[i] = 1
        side, status = side + more, spend(context, cells)
    return status
