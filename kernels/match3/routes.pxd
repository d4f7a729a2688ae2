# Where each cell leads: its falls, slides and conveyor, and from those the usual spawn cells and exits.

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy, memset

from common.archive cimport Reader
from common.checks cimport check_cell, refuse
from match3.planes cimport (
    Plane, any_cell, backward, beside, cell_at, col_of, first_cell, forward, list_cells, neighbor_of, north, nowhere,
    number_at, only, opposite, row_of, sideways_of, south,
)
from match3.state cimport CELLS, CONVEYS, EXITS, MOST_CELLS, ROUTED, SHAFTS, SLIDES, SPAWNS, Level, Links, Routes, has
from noripan_api cimport NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_MAX_SIDE, NORIPAN_OK, noripan_error

cdef enum:
    LINK_BYTES = 16
    NO_EXIT = 16  # as a detour


cdef inline bint holds(const Plane *cells, int cell) noexcept nogil:
    return number_at(cells, 1, cell)


cdef inline void clear_links(Links *links) noexcept nogil:
    cdef int cell
    memset(links, 0, sizeof(Links))
    for cell in range(MOST_CELLS):
        links.next[cell] = cell


cdef inline int32_t read_links(
    noripan_error *error, const Level *level, const char *name, Reader given, Links *links
) noexcept nogil:
    """As jumps, each from and to a cell of its own."""
    cdef const char **words = ["from", "to"]
    cdef int32_t[4] numbers
    cdef Plane *taken
    cdef int[2] ends
    cdef int64_t index
    cdef int end, row, col
    clear_links(links)
    for index in range(given.left // LINK_BYTES):
        memcpy(numbers, given.at + LINK_BYTES * index, LINK_BYTES)
        for end in range(2):
            row, col, taken = numbers[2 * end], numbers[2 * end + 1], &links.landings if end else &links.jumps
            if check_cell(error, name, row, col, level.rules.height, level.rules.width):
                return NORIPAN_BAD_ARGUMENT
            ends[end] = cell_at(row, col)
            if not holds(&level.shape[<int>CELLS], ends[end]):
                return refuse(error, "{} at ({}, {}) is on a hole", name, row, col)
            if holds(taken, ends[end]):
                return refuse(error, "{} lead {} ({}, {}) twice", name, words[end], row, col)
            taken[0] = taken[0] | only(ends[end])
        if ends[0] == ends[1]:
            return refuse(error, "{} lead from ({}, {}) to the same cell", name, row, col)
        links.next[ends[0]] = ends[1]
    return NORIPAN_OK


cdef inline void sort_links(Links *links, Plane portals) noexcept nogil:
    """From `next` alone. A link to a neighbor is a step, unless it is a portal."""
    cdef int cell, way
    links.jumps = links.landings = nowhere()
    for cell in range(MOST_CELLS):
        if links.next[cell] == cell:
            continue
        for way in range(4):
            if neighbor_of(cell, way) == links.next[cell] and any_cell(forward(only(cell) & ~portals, way)):
                links.ways[way] = links.ways[way] | only(cell)
                break
        else:
            links.jumps, links.landings = links.jumps | only(cell), links.landings | only(links.next[cell])
    links.jump_count = list_cells(links.jumps, links.jumpers)


cdef inline void link_falls(Level *level, const Plane *facing, bint through_holes) noexcept nogil:
    """Portals are in place. Spawn cells and exits are the ends of the paths that tiles would take through holes."""
    cdef Routes *routes = &level.routes
    cdef Plane board = level.shape[<int>CELLS], fed = routes.falls.landings, feeding = routes.portals, ahead
    cdef uint8_t[MOST_CELLS] listed
    cdef int i, way
    for way in range(4):
        for i in range(list_cells(facing[way] & ~routes.portals, listed)):
            ahead = forward(only(listed[i]), way)
            while any_cell(ahead & ~board):
                ahead = forward(ahead, way)
            if any_cell(ahead & ~facing[opposite(way)]):
                fed, feeding = fed | ahead, feeding | only(listed[i])
                if through_holes or first_cell(ahead) == neighbor_of(listed[i], way):
                    routes.falls.next[listed[i]] = first_cell(ahead)
    level.shape[<int>SPAWNS], level.shape[<int>EXITS] = board & ~fed, board & ~feeding


cdef inline void cut_loops(Routes *routes) noexcept nogil:
    """Each at its first portal, or with none at its first cell."""
    cdef uint8_t[MOST_CELLS] listed
    cdef int i, _step, cell, others
    for others in range(2):
        for i in range(list_cells(~routes.portals if others else routes.portals, listed)):
            cell = listed[i]
            for _step in range(MOST_CELLS):
                if routes.falls.next[cell] == cell:
                    break
                cell = routes.falls.next[cell]
                if cell == listed[i]:
                    routes.falls.next[cell], routes.loops = cell, routes.loops | only(cell)


cdef inline void allow_slides(Level *level, const Plane *facing) noexcept nogil:
    """All but those from which a tile could come back to its cell, found by Warshall's closure."""
    cdef Routes *routes = &level.routes
    cdef Plane[MOST_CELLS] reach
    cdef uint8_t[MOST_CELLS] listed
    cdef Plane target
    cdef int cell, via, way, second, i
    for cell in range(MOST_CELLS):
        reach[cell] = only(routes.falls.next[cell])
    for way in range(4):
        for i in range(list_cells(facing[way], listed)):
            for second in range(2):
                target = forward(forward(only(listed[i]), way), sideways_of(way, second))
                reach[listed[i]] = reach[listed[i]] | target & level.shape[<int>CELLS]
    for via in range(MOST_CELLS):
        for cell in range(MOST_CELLS):
            if holds(&reach[cell], via):
                reach[cell] = reach[cell] | reach[via]
    for way in range(4):
        for i in range(list_cells(facing[way], listed)):
            for second in range(2):
                target = forward(forward(only(listed[i]), way), sideways_of(way, second)) & level.shape[<int>CELLS]
                if any_cell(target) and not holds(&reach[first_cell(target)], listed[i]):
                    routes.slides[way][second] = routes.slides[way][second] | only(listed[i])


cdef inline Plane upstream_of(const Links *falls, Plane cells) noexcept nogil:
    """With them, every cell whose path passes one of them."""
    cdef uint8_t[MOST_CELLS] listed
    cdef Plane before = nowhere()
    cdef int i, way
    while any_cell(cells ^ before):
        before = cells
        for way in range(4):
            cells = cells | backward(cells, way) & falls.ways[way]
        for i in range(list_cells(falls.jumps & ~cells, listed)):
            if holds(&cells, falls.next[listed[i]]):
                cells = cells | only(listed[i])
    return cells


cdef inline void measure_detours(Level *level) noexcept nogil:
    cdef uint8_t[MOST_CELLS] listed
    cdef Plane reached = nowhere(), more = level.shape[<int>EXITS]
    cdef int i, swaps
    memset(level.routes.detours, NO_EXIT, MOST_CELLS)
    for swaps in range(NO_EXIT):
        more = upstream_of(&level.routes.falls, more)
        for i in range(list_cells(more & ~reached, listed)):
            level.routes.detours[listed[i]] = swaps
        reached = more
        more = (reached | beside(reached)) & level.shape[<int>CELLS]


cdef inline Plane shafts_in(Plane board) noexcept nogil:
    cdef Plane under_a_cell = nowhere(), over_a_cell = nowhere()
    cdef int _row
    for _row in range(NORIPAN_MATCH3_MAX_SIDE):
        under_a_cell = south(under_a_cell | board)
        over_a_cell = north(over_a_cell | board)
    return under_a_cell & over_a_cell & ~board


cdef inline int32_t route_falls(
    noripan_error *error, Level *level, const Plane *facing, Reader portals, bint through_holes
) noexcept nogil:
    """`facing` has the cells that fall each way."""
    cdef int way
    if read_links(error, level, "portals", portals, &level.routes.falls):
        return NORIPAN_BAD_ARGUMENT
    level.routes.portals = level.routes.falls.jumps
    link_falls(level, facing, through_holes)
    if has(level, ROUTED):
        cut_loops(&level.routes)
        sort_links(&level.routes.falls, level.routes.portals)
        for way in range(4):
            if any_cell(level.routes.falls.ways[way]):
                level.routes.last_way = way
        if has(level, SLIDES):
            allow_slides(level, facing)
    elif through_holes:
        level.shape[<int>SHAFTS] = shafts_in(level.shape[<int>CELLS])
    return NORIPAN_OK


cdef inline int32_t route_conveyors(noripan_error *error, Level *level, Reader given) noexcept nogil:
    cdef Links *belts = &level.routes.belts
    cdef int cell
    if read_links(error, level, "conveyors", given, belts):
        return NORIPAN_BAD_ARGUMENT
    if any_cell(belts.landings & ~belts.jumps):
        cell = first_cell(belts.landings & ~belts.jumps)
        return refuse(error, "conveyors lead to ({}, {}), and not on from there", row_of(cell), col_of(cell))
    level.routes.belt_cells = belts.jumps
    if any_cell(belts.jumps):
        level.rules.features |= CONVEYS
        sort_links(belts, nowhere())
    return NORIPAN_OK
