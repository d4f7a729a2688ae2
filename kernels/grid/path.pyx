# A shortest path between two cells, down the distances from its goal.

from libc.stdint cimport int32_t, int64_t, uint8_t

from common.checks cimport check_cell, check_given, check_grid, fail
from common.context cimport allocate, release
from grid.descent cimport descend
from noripan_api cimport (
    NORIPAN_NO_MEMORY, NORIPAN_NO_ROOM, NORIPAN_NO_SOLUTION, NORIPAN_OK, noripan_context, noripan_error,
    noripan_grid_find_distances,
)


cdef inline int32_t check_floor(
    noripan_error *error, const char *name, const uint8_t *walls, int32_t width, int32_t row, int32_t col
) noexcept nogil:
    if walls[row * width + col]:
        return fail(error, NORIPAN_NO_SOLUTION, "there is no path: the {} ({}, {}) is a wall", name, row, col)
    return NORIPAN_OK


cdef public int32_t noripan_grid_find_path(
    noripan_context *context, const uint8_t *walls, int32_t height, int32_t width, int32_t row, int32_t col,
    int32_t goal_row, int32_t goal_col, int32_t *path, int64_t capacity, noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_grid(error, "walls", walls, height, width) or check_given(error, "path", path)
        or check_cell(error, "start", row, col, height, width)
        or check_cell(error, "goal", goal_row, goal_col, height, width)
        or check_floor(error, "start", walls, width, row, col)
        or check_floor(error, "goal", walls, width, goal_row, goal_col)
    )
    if status != NORIPAN_OK:
        return status
    cdef int32_t[2] goal = [goal_row, goal_col]
    cdef int32_t *steps = <int32_t *>allocate(context, <int64_t>height * width * sizeof(int32_t))
    if steps == NULL:
        return NORIPAN_NO_MEMORY
    status = noripan_grid_find_distances(context, walls, height, width, goal, 1, steps, error)
    if status == NORIPAN_OK:
        if steps[row * width + col] < 0:
            status = fail(
                error, NORIPAN_NO_SOLUTION, "there is no path: walls part ({}, {}) from ({}, {})", row, col, goal_row,
                goal_col,
            )
        elif steps[row * width + col] >= capacity:
            status = fail(
                error, NORIPAN_NO_ROOM, "capacity is {}, and the path has {} cells", capacity,
                steps[row * width + col] + 1,
            )
        else:
            status = descend(steps, height, width, row, col, path)
    release(context, steps)
    return status
