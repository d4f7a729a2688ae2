# One map's searches. Equal steps along the axes go to detours.pxd, equal cells with diagonals to jumps.pxd, and costs
# and whole maps of lengths to a plain A*.

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t
from libc.string cimport memset

from common.checks cimport refuse
from common.context cimport allocate, release, spend
from common.options cimport read_options
from grid.clearance cimport check_clearance
from grid.detours cimport count_steps, write_steps
from grid.frontier cimport (
    DIAGONAL, STRAIGHT, Frontier, Node, count_cells, make_room, node_at, offer, take_best, write_way,
)
from grid.jumps cimport MOST_JUMP_POINTS, jump_from
from grid.options cimport check_connectivity
from grid.terrain cimport TILE_COLS, WALL, Buffer, Terrain, cell_of, count_tiles, is_free, mark_at
from noripan_api cimport (
    NORIPAN_NO_MEMORY, NORIPAN_NO_SOLUTION, NORIPAN_NOT_FOUND, NORIPAN_OK, noripan_context, noripan_error,
    noripan_grid_path_options,
)

cdef enum:
    CELLS_PER_NODE = 64  # reading the costs of so many takes as long as following one node

cdef struct Finder:
    Frontier frontier
    Buffer stacks[2]
    noripan_context *context
    const double *costs
    double cheapest  # of all cells, or 0 until that is needed
    double length  # of the last path
    int32_t last_node
    bint diagonals


cdef inline noripan_grid_path_options path_defaults() noexcept nogil:
    return noripan_grid_path_options(struct_size=sizeof(noripan_grid_path_options), connectivity=4, clearance=1)


cdef inline int32_t read_path_options(
    noripan_error *error, const noripan_grid_path_options *given, noripan_grid_path_options *options
) noexcept nogil:
    options[0] = path_defaults()
    cdef int32_t status = read_options(error, given, options, sizeof(options[0]))
    return status or check_connectivity(error, options.connectivity) or check_clearance(error, options.clearance)


cdef inline int32_t open_finder(
    noripan_context *context, Finder *finder, const noripan_grid_path_options *options, const void *walls,
    int32_t cell_size, const double *costs, int32_t height, int32_t width, bint for_lengths,
) noexcept nogil:
    """It must be closed, whatever the status. None of the memory is touched until a search comes to it."""
    cdef Terrain *terrain = &finder.frontier.terrain
    memset(finder, 0, sizeof(Finder))
    finder.context, finder.costs, finder.diagonals = context, costs, options.connectivity == 8
    terrain.walls, terrain.cell_size, terrain.clearance = walls, cell_size, options.clearance
    terrain.height, terrain.width, terrain.stride = height, width, width + 2
    terrain.tiles_across = (width + TILE_COLS - 1) // TILE_COLS
    cdef int64_t cells = <int64_t>(height + 2) * terrain.stride
    cdef int64_t best_size = 4 * cells if finder.diagonals or costs != NULL or for_lengths else 0
    finder.frontier.best = <int32_t *>allocate(context, best_size + cells + count_tiles(terrain))
    if finder.frontier.best == NULL:
        return NORIPAN_NO_MEMORY
    terrain.marks = <uint8_t *>finder.frontier.best + best_size
    terrain.read = terrain.marks + cells
    return NORIPAN_OK


cdef inline void close_finder(Finder *finder) noexcept nogil:
    release(finder.context, finder.frontier.best)
    release(finder.context, finder.frontier.nodes.at)
    release(finder.context, finder.frontier.heap.at)
    release(finder.context, finder.stacks[0].at)
    release(finder.context, finder.stacks[1].at)


cdef inline void start_over(Finder *finder, double per_step) noexcept nogil:
    cdef Frontier *frontier = &finder.frontier
    memset(frontier.terrain.read, 0, count_tiles(&frontier.terrain))
    frontier.node_count = frontier.lead_count = 0
    frontier.per_step = per_step * STRAIGHT
    frontier.per_turn = per_step * (DIAGONAL - STRAIGHT if finder.diagonals else STRAIGHT)


cdef inline int32_t step_from(Finder *finder, int32_t index, noripan_error *error) noexcept nogil:
    """Offer each neighbor. A step costs its length times the cost of the cell that it enters."""
    cdef Terrain *terrain = &finder.frontier.terrain
    cdef Node node = node_at(&finder.frontier, index)[0]
    cdef int32_t cell = cell_of(terrain, node.row, node.col), down, across
    cdef double cost = 1
    for down in range(-1, 2):
        if mark_at(terrain, cell + down * terrain.stride) & WALL:
            continue
        for across in range(-1, 2):
            if (not finder.diagonals if down and across else down == across) or mark_at(terrain, cell + across) & WALL:
                continue
            if mark_at(terrain, cell + down * terrain.stride + across) & WALL:
                continue
            if finder.costs != NULL:
                cost = finder.costs[<int64_t>(node.row + down) * terrain.width + node.col + across]
            if not 0 < cost <= 1e100:
                return refuse(
                    error, "the cost of the floor at ({}, {}) must be above 0 and at most 1e100, not {}; a cell that "
                    "cannot be entered is a wall", node.row + down, node.col + across, cost,
                )
            offer(
                &finder.frontier, node.row + down, node.col + across,
                node.length + cost * (DIAGONAL if down and across else STRAIGHT), index,
            )
    return NORIPAN_OK


cdef inline int32_t follow(Finder *finder, int64_t most, double *lengths, noripan_error *error) noexcept nogil:
    """Follow up to `most` nodes until the goal's. With `lengths` there is no goal, and it writes that of each cell."""
    cdef Frontier *frontier = &finder.frontier
    cdef const Node *node
    cdef int32_t status = NORIPAN_OK
    while status == NORIPAN_OK:
        if not make_room(finder.context, frontier, MOST_JUMP_POINTS):
            return NORIPAN_NO_MEMORY
        finder.last_node, most = take_best(frontier), most - 1
        if finder.last_node < 0 or most < 0:
            return NORIPAN_NO_SOLUTION if finder.last_node < 0 else NORIPAN_NOT_FOUND
        node = node_at(frontier, finder.last_node)
        finder.length = node.length / STRAIGHT
        if lengths != NULL:
            lengths[<int64_t>node.row * frontier.terrain.width + node.col] = finder.length
        elif node.row == frontier.goal_row and node.col == frontier.goal_col:
            break
        if lengths == NULL and finder.costs == NULL:
            jump_from(frontier, finder.last_node)
        else:
            status = step_from(finder, finder.last_node, error)
        status = status or spend(finder.context, frontier.terrain.work + 8)
        frontier.terrain.work = 0
    return status


cdef inline int32_t add_source(Finder *finder, int32_t row, int32_t col) noexcept nogil:
    if not make_room(finder.context, &finder.frontier, 1):
        return NORIPAN_NO_MEMORY
    if is_free(&finder.frontier.terrain, row, col):
        offer(&finder.frontier, row, col, 0, -1)
    return NORIPAN_OK


cdef inline int32_t find_cheapest(Finder *finder) noexcept nogil:
    cdef int32_t width = finder.frontier.terrain.width, status = NORIPAN_OK, row, col
    cdef double cheapest = 1e100, cost
    for row in range(finder.frontier.terrain.height):
        for col in range(width if status == NORIPAN_OK else 0):
            cost = finder.costs[<int64_t>row * width + col]
            cheapest = cost if 0 < cost < cheapest else cheapest
        status = status or spend(finder.context, width // 8)
    finder.cheapest = cheapest
    return status


cdef inline int32_t find_way(
    Finder *finder, int32_t row, int32_t col, int32_t goal_row, int32_t goal_col, noripan_error *error
) noexcept nogil:
    """Return the cells of a shortest path, or a status.

    What is left to the goal can be bounded only by the cheapest cell of the whole map. So with costs the search first
    goes evenly in all directions, and reads them all only when it has done as much work as that.
    """
    cdef Frontier *frontier = &finder.frontier
    cdef Terrain *terrain = &frontier.terrain
    cdef int64_t most = INT64_MAX if finder.costs == NULL else <int64_t>terrain.height * terrain.width // CELLS_PER_NODE
    cdef int32_t status
    frontier.goal_row, frontier.goal_col = goal_row, goal_col
    start_over(finder, finder.costs == NULL)
    if not is_free(terrain, goal_row, goal_col) or not is_free(terrain, row, col):
        return NORIPAN_NO_SOLUTION
    if finder.costs == NULL and not finder.diagonals:
        status = count_steps(finder.context, terrain, finder.stacks, row, col, goal_row, goal_col)
        finder.length = status - 1
        return status
    status = add_source(finder, row, col) or follow(finder, most, NULL, error)
    if status == NORIPAN_NOT_FOUND:
        status = <int32_t>NORIPAN_OK if finder.cheapest else find_cheapest(finder)
        start_over(finder, finder.cheapest)
        status = status or add_source(finder, row, col) or follow(finder, INT64_MAX, NULL, error)
    return status or count_cells(frontier, finder.last_node)


cdef inline void write_path(const Finder *finder, int32_t cells, int32_t *path) noexcept nogil:
    if finder.costs == NULL and not finder.diagonals:
        write_steps(&finder.frontier.terrain, finder.frontier.goal_row, finder.frontier.goal_col, cells, path)
    else:
        write_way(&finder.frontier, finder.last_node, cells, path)
