# Following a node when steps may be diagonal and all cells cost the same: Harabor and Grastien's jump point search.
#
# Of equally short paths it takes only the one that goes diagonally first. That one turns nowhere but just past the end
# of a wall, so the cells between are run over, and never enter the heap:
#
#   # # # .
#   . . . J .      Going right, J is a jump point: from it the path may also turn up, or up and right.
#
# A jump is cut short at about the distance to the goal, so that a near goal on open ground does not scan the map.

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport abs

from grid.frontier cimport DIAGONAL, STRAIGHT, Frontier, Node, last_step, node_at, offer
from grid.terrain cimport WALL, Terrain, cell_of, mark_at

cdef enum:
    SHORTEST_JUMP = 4
    LONGEST_JUMP = 48
    MOST_JUMP_POINTS = 4 * (2 * LONGEST_JUMP + 2)  # from one node

cdef struct Jump:
    int32_t node
    int32_t row
    int32_t col
    int32_t limit
    double length


cdef inline void jump_straight(Frontier *frontier, const Jump *jump, int32_t down, int32_t across) noexcept nogil:
    cdef Terrain *terrain = &frontier.terrain
    cdef int32_t step = down * terrain.stride + across, side = across * terrain.stride + down, steps = 0
    cdef int32_t cell = cell_of(terrain, jump.row, jump.col)
    cdef int32_t goal = cell_of(terrain, frontier.goal_row, frontier.goal_col)
    cdef uint8_t one = mark_at(terrain, cell + side), other = mark_at(terrain, cell - side), before, opened = 0
    while not opened & WALL and steps < jump.limit and cell != goal:
        cell, steps = cell + step, steps + 1
        if mark_at(terrain, cell) & WALL:
            terrain.work += steps >> 2
            return
        before, one = one, mark_at(terrain, cell + side)
        opened = before & ~one
        before, other = other, mark_at(terrain, cell - side)
        opened |= before & ~other
    terrain.work += steps >> 2
    offer(
        frontier, jump.row + steps * down, jump.col + steps * across, jump.length + <double>STRAIGHT * steps, jump.node
    )


cdef inline void jump_diagonally(Frontier *frontier, Jump jump, int32_t down, int32_t across) noexcept nogil:
    cdef Terrain *terrain = &frontier.terrain
    cdef int32_t cell = cell_of(terrain, jump.row, jump.col), rise = down * terrain.stride, steps
    for steps in range(1, jump.limit + 1):
        if (mark_at(terrain, cell + rise) | mark_at(terrain, cell + across)) & WALL:
            return
        cell += rise + across
        if mark_at(terrain, cell) & WALL:
            return
        jump.row, jump.col, jump.length = jump.row + down, jump.col + across, jump.length + <double>DIAGONAL
        if steps == jump.limit or jump.row == frontier.goal_row and jump.col == frontier.goal_col:
            offer(frontier, jump.row, jump.col, jump.length, jump.node)
            return
        jump_straight(frontier, &jump, down, 0)
        jump_straight(frontier, &jump, 0, across)


cdef inline void jump_from(Frontier *frontier, int32_t index) noexcept nogil:
    cdef Terrain *terrain = &frontier.terrain
    cdef Node node = node_at(frontier, index)[0]
    cdef int32_t away = max(abs(node.row - frontier.goal_row), abs(node.col - frontier.goal_col))
    cdef Jump jump = Jump(index, node.row, node.col, min(max(away, SHORTEST_JUMP), LONGEST_JUMP), node.length)
    cdef int32_t cell = cell_of(terrain, node.row, node.col), down = 0, across = 0, side, row, col
    cdef int32_t ways = 0x1EF  # a bit for each of the 3x3 steps, and from the start all of them
    if node.parent >= 0:
        down, across = node.row - node_at(frontier, node.parent).row, node.col - node_at(frontier, node.parent).col
        last_step(&down, &across)
        ways = (16 << 3 + 3 * down >> 3 | 16 << 1 + across >> 1 | 1 << 4 + 3 * down + across) & ~16
    for side in range(-1, 2 if (down == 0) != (across == 0) else -1, 2):
        row, col = side * abs(across), side * abs(down)
        if mark_at(terrain, cell + (row - down) * terrain.stride + col - across) & WALL:
            ways |= 1 << 4 + 3 * row + col | 1 << 4 + 3 * (row + down) + col + across
    for row in range(-1, 2):
        for col in range(-1, 2):
            if not ways >> 4 + 3 * row + col & 1:
                continue
            if row and col:
                jump_diagonally(frontier, jump, row, col)
            else:
                jump_straight(frontier, &jump, row, col)
