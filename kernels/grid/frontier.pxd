# The state of an A* search: the ways that have been found, and a heap of those that are still to be followed.
#
# Without costs, a length is a whole number of units, so that equal paths compare as equal. A straight step and a
# diagonal one are two Pell numbers, whose ratio is the square root of 2 to 15 digits.

from libc.stdint cimport int32_t, int64_t, uint16_t
from libc.stdlib cimport abs

from grid.terrain cimport SEEN, Buffer, Terrain, cell_of, reserve
from noripan_api cimport noripan_context

cdef enum:
    STRAIGHT = 15994428
    DIAGONAL = 22619537

cdef struct Node:  # a way to a cell: from its parent's cell diagonally, and then straight
    double length
    uint16_t row
    uint16_t col
    int32_t parent

cdef struct Lead:
    double total  # the node's length, and the least that may be left
    float left
    int32_t node

cdef struct Frontier:
    Terrain terrain
    Buffer nodes
    Buffer heap
    int32_t node_count
    int32_t lead_count
    int32_t *best  # for each cell that is marked SEEN, its node
    int32_t goal_row
    int32_t goal_col
    double per_step  # the least that a straight step toward the goal costs; 0 with no goal
    double per_turn  # and what is added when it goes along the other axis too


cdef inline Node *node_at(const Frontier *frontier, int32_t index) noexcept nogil:
    return <Node *>frontier.nodes.at + index


cdef inline bint make_room(noripan_context *context, Frontier *frontier, int64_t more) noexcept nogil:
    cdef int64_t nodes = frontier.node_count, leads = frontier.lead_count
    return (
        nodes + more < 1 << 30 and reserve(context, &frontier.nodes, 16 * nodes, 16 * (nodes + more))
        and reserve(context, &frontier.heap, 16 * leads, 16 * (leads + more))
    )


cdef inline bint comes_first(Lead one, Lead other) noexcept nogil:
    """Of equal totals, the one nearer to the goal."""
    return (one.total < other.total) | (one.total == other.total) & (one.left < other.left)


cdef inline void rise(Lead *heap, int32_t at, Lead lead) noexcept nogil:
    while at and comes_first(lead, heap[at - 1 >> 1]):
        heap[at], at = heap[at - 1 >> 1], at - 1 >> 1
    heap[at] = lead


cdef inline void offer(Frontier *frontier, int32_t row, int32_t col, double length, int32_t parent) noexcept nogil:
    """Keep a way to a cell, unless one as short is known."""
    cdef int32_t cell = cell_of(&frontier.terrain, row, col)
    if frontier.terrain.marks[cell] & SEEN and node_at(frontier, frontier.best[cell]).length <= length:
        return
    cdef int32_t down = abs(row - frontier.goal_row), across = abs(col - frontier.goal_col)
    cdef double left = frontier.per_step * max(down, across) + frontier.per_turn * min(down, across)
    frontier.terrain.marks[cell], frontier.best[cell] = SEEN, frontier.node_count
    node_at(frontier, frontier.node_count)[0] = Node(length, row, col, parent)
    rise(<Lead *>frontier.heap.at, frontier.lead_count, Lead(length + left, min(left, 1e30), frontier.node_count))
    frontier.node_count += 1
    frontier.lead_count += 1


cdef inline int32_t take_best(Frontier *frontier) noexcept nogil:
    """The next node to follow, or -1. The hole at the top sinks to the bottom, and the last lead rises from there."""
    cdef Lead *heap = <Lead *>frontier.heap.at
    cdef const Node *node
    cdef int32_t taken, at, child, count
    while frontier.lead_count:
        frontier.lead_count -= 1
        taken, at, child, count = heap[0].node, 0, 1, frontier.lead_count
        while child < count:
            child += (child + 1 < count) & comes_first(heap[child + 1], heap[child])
            heap[at], at, child = heap[child], child, 2 * child + 1
        rise(heap, at, heap[count])
        node = node_at(frontier, taken)
        if frontier.best[cell_of(&frontier.terrain, node.row, node.col)] == taken:
            return taken
    return -1


cdef inline int32_t sign(int32_t value) noexcept nogil:
    return (value > 0) - (value < 0)


cdef inline void last_step(int32_t *down, int32_t *across) noexcept nogil:
    """Turn how far a node is from its parent into the step that enters it."""
    cdef int32_t longer = abs(down[0]) - abs(across[0])
    down[0], across[0] = sign(down[0]) if longer >= 0 else 0, sign(across[0]) if longer <= 0 else 0


cdef inline int32_t count_cells(const Frontier *frontier, int32_t index) noexcept nogil:
    cdef const Node *node = node_at(frontier, index)
    cdef const Node *parent
    cdef int32_t cells = 1
    while node.parent >= 0:
        parent = node_at(frontier, node.parent)
        cells += max(abs(node.row - parent.row), abs(node.col - parent.col))
        node = parent
    return cells


cdef inline void write_way(const Frontier *frontier, int32_t index, int32_t cells, int32_t *path) noexcept nogil:
    cdef const Node *node = node_at(frontier, index)
    cdef int32_t row = node.row, col = node.col, down, across
    cdef int64_t i
    for i in range(cells - 1, -1, -1):
        path[2 * i], path[2 * i + 1] = row, col
        if row == node.row and col == node.col and node.parent >= 0:
            node = node_at(frontier, node.parent)
        down, across = row - node.row, col - node.col
        last_step(&down, &across)
        row, col = row - down, col - across
