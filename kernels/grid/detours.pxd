# A shortest path by steps up, down, left and right, all of one cost: Hadlock's search.
#
# A step goes either toward the goal or away from it, and a path is longer by two for each step away. So the cells are
# taken by their number of such detours, from two stacks, and no lengths are kept. A cell's mark has the step into it.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libc.stdlib cimport abs

from common.context cimport spend
from grid.terrain cimport SEEN, UNREAD, WALL, Buffer, Terrain, cell_of, read_tile, reserve
from noripan_api cimport NORIPAN_NO_MEMORY, NORIPAN_NO_SOLUTION, NORIPAN_OK, noripan_context

cdef enum:  # an entry is   row + 1: 15 bits | col + 1: 15 bits | the step into it: 2 bits
    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3
    ONE_COL = 1 << 2
    ONE_ROW = 1 << 17
    STRETCH = 512  # cells between looks at the context and at the room in the stacks
    STEP_SHIFT = 3


cdef inline int32_t count_steps(
    noripan_context *context, Terrain *terrain, Buffer *stacks, int32_t row, int32_t col, int32_t goal_row,
    int32_t goal_col,
) noexcept nogil:
    """Return the cells of a shortest path, or a status."""
    cdef int32_t cells = abs(row - goal_row) + abs(col - goal_col) + 1, stride = terrain.stride, cell, status, _taken
    cdef int32_t goal = cell_of(terrain, goal_row, goal_col)
    cdef uint32_t entry = <uint32_t>(row + 1) * ONE_ROW + (col + 1) * ONE_COL
    cdef uint8_t *marks = terrain.marks
    cdef uint32_t *now
    cdef uint32_t *later
    cdef int64_t count = 0, waiting = 0, is_open, nearer
    cdef bint starting = True
    while True:
        if not (
            reserve(context, &stacks[0], 4 * count, 4 * (count + 4 * STRETCH + 2))
            and reserve(context, &stacks[1], 4 * waiting, 4 * (waiting + 4 * STRETCH + 2))
        ):
            return NORIPAN_NO_MEMORY
        now, later = <uint32_t *>stacks[0].at, <uint32_t *>stacks[1].at
        if starting:
            now[0], count, starting = entry, 1, False
        for _taken in range(STRETCH):
            if count == 0:
                break
            count -= 1
            entry = now[count]
            row, col = entry >> 17, entry >> 2 & 0x7FFF
            cell = row * stride + col
            if marks[cell]:
                if marks[cell] == UNREAD:
                    read_tile(terrain, cell)
                if marks[cell]:
                    continue
            marks[cell] = SEEN | (entry & 3) << STEP_SHIFT
            if cell == goal:
                return cells
            entry &= ~3U
            is_open, nearer = not marks[cell - stride] & (WALL | SEEN), row > goal_row + 1
            now[count] = later[waiting] = entry - ONE_ROW + UP
            count, waiting = count + (is_open & nearer), waiting + (is_open & ~nearer)
            is_open, nearer = not marks[cell + stride] & (WALL | SEEN), row < goal_row + 1
            now[count] = later[waiting] = entry + ONE_ROW + DOWN
            count, waiting = count + (is_open & nearer), waiting + (is_open & ~nearer)
            is_open, nearer = not marks[cell - 1] & (WALL | SEEN), col > goal_col + 1
            now[count] = later[waiting] = entry - ONE_COL + LEFT
            count, waiting = count + (is_open & nearer), waiting + (is_open & ~nearer)
            is_open, nearer = not marks[cell + 1] & (WALL | SEEN), col < goal_col + 1
            now[count] = later[waiting] = entry + ONE_COL + RIGHT
            count, waiting = count + (is_open & nearer), waiting + (is_open & ~nearer)
        status, terrain.work = spend(context, terrain.work + _taken + 1), 0
        if status != NORIPAN_OK:
            return status
        if count == 0:
            if waiting == 0:
                return NORIPAN_NO_SOLUTION
            stacks[0], stacks[1] = stacks[1], stacks[0]
            count, waiting, cells = waiting, 0, cells + 2


cdef inline void write_steps(
    const Terrain *terrain, int32_t row, int32_t col, int32_t cells, int32_t *path
) noexcept nogil:
    """Back from the goal."""
    cdef int32_t step
    cdef int64_t i
    for i in range(cells - 1, -1, -1):
        path[2 * i], path[2 * i + 1] = row, col
        step = terrain.marks[cell_of(terrain, row, col)] >> STEP_SHIFT
        row += (step == UP) - (step == DOWN)
        col += (step == LEFT) - (step == RIGHT)
