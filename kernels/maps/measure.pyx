# Map metrics, on a copy of the map with a border of wall.
#
# Labeling the 8-connected chains of wall gives the loops (every chain but the border's is an island) and the
# chokepoints (by the test of walls.pxd). A breadth-first sweep of each region gives its size and a far cell, and a
# second sweep from there gives the goal. Ties go to the first cell in raster order.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memset

from common.checks cimport check_given, check_grid, check_output
from common.context cimport allocate, release, spend
from common.options cimport read_options, write_defaults
from grid.clearance cimport check_clearance, mark_blocked
from grid.labels cimport label_regions
from maps.walls cimport any_two_alike
from noripan_api cimport (
    NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context, noripan_error, noripan_maps_metrics, noripan_maps_metrics_options,
)

cdef enum:
    STRETCH = 65536

cdef struct Survey:
    noripan_context *context
    int32_t status
    int64_t height
    int64_t width
    int64_t stride
    int64_t size  # with the border
    uint8_t *unseen
    uint64_t *queue  # a cell in the low half, and its steps in the high half. It first serves for the walls' labels
    int32_t *least  # bounds on each cell's distance to the cell farthest from it
    int32_t *most

cdef struct Sweep:
    uint32_t start
    uint32_t farthest
    int32_t steps
    int64_t reached


cdef inline int32_t copy_map(Survey *survey, const uint8_t *walls, bint as_floor) noexcept nogil:
    """Write 1 for each wall, or for each floor cell. Return the number of walls."""
    cdef int64_t row, col, width = survey.width
    cdef int32_t total = 0
    cdef uint8_t *line
    memset(survey.unseen, not as_floor, survey.size)
    for row in range(survey.height):
        line = survey.unseen + (row + 1) * survey.stride + 1
        for col in range(width):
            total += walls[col] != 0
            line[col] = (walls[col] != 0) ^ as_floor
        walls += width
    return total


cdef inline uint32_t arc_ending(uint32_t side, uint32_t corner, uint32_t next_side) noexcept nogil:
    """The chain of the arc that ends before `next_side`, or 0. A side and its corner touch, so their labels agree."""
    return (side | corner) & -<uint32_t>(next_side == 0)


cdef void count_narrows(const Survey *survey, const uint32_t *chain, noripan_maps_metrics *metrics) noexcept nogil:
    cdef int64_t cell, stride = survey.stride
    cdef uint32_t north, east, south, west
    cdef int32_t dead_ends = 0, chokepoints = 0
    for cell in range(stride + 1, survey.size - stride - 1):
        north, east, south, west = chain[cell - stride], chain[cell + 1], chain[cell + stride], chain[cell - 1]
        dead_ends += (chain[cell] == 0) & (<int>(north == 0) + (east == 0) + (south == 0) + (west == 0) == 1)
        chokepoints += (chain[cell] == 0) & any_two_alike(
            arc_ending(north, chain[cell - stride + 1], east), arc_ending(east, chain[cell + stride + 1], south),
            arc_ending(south, chain[cell + stride - 1], west), arc_ending(west, chain[cell - stride - 1], north),
        )
    metrics.dead_ends, metrics.chokepoints = dead_ends, chokepoints


cdef inline uint64_t *visit(uint8_t *unseen, uint64_t *tail, uint64_t entry) noexcept nogil:
    cdef uint8_t fresh = unseen[<uint32_t>entry]
    unseen[<uint32_t>entry] = 0
    tail[0] = entry
    return tail + fresh


cdef Sweep sweep(Survey *survey, uint32_t start) noexcept nogil:
    """Search the unseen floor from a cell, and leave all that it reached in the queue."""
    cdef uint8_t *unseen = survey.unseen
    cdef uint64_t *head = survey.queue
    cdef uint64_t *tail = visit(unseen, head, start)
    cdef uint64_t entry, stride = survey.stride
    cdef int64_t taken
    while head < tail and survey.status == NORIPAN_OK:
        taken = 0
        while head < tail and taken < STRETCH:
            entry = head[0] + (<uint64_t>1 << 32)
            tail = visit(unseen, tail, entry - stride)
            tail = visit(unseen, tail, entry - 1)
            tail = visit(unseen, tail, entry + 1)
            tail = visit(unseen, tail, entry + stride)
            head += 1
            taken += 1
        survey.status = spend(survey.context, taken)
    entry = tail[-1]
    head = tail
    while head > survey.queue and head[-1] >> 32 == entry >> 32:
        head -= 1
        entry = min(entry, head[0])
    return Sweep(start, <uint32_t>entry, entry >> 32, tail - survey.queue)


cdef Sweep sweep_regions(Survey *survey, noripan_maps_metrics *metrics) noexcept nogil:
    """Count the regions, and return the sweep of the largest."""
    cdef Sweep largest = Sweep(0, 0, 0, 0), region
    cdef uint8_t *floor = <uint8_t *>memchr(survey.unseen, 1, survey.size)
    metrics.regions = 0
    while floor != NULL and survey.status == NORIPAN_OK:
        region = sweep(survey, floor - survey.unseen)
        metrics.regions += 1
        if region.reached > largest.reached:
            largest = region
        floor = <uint8_t *>memchr(floor, 1, survey.size - region.start)
    return largest


cdef Sweep longest_sweep(Survey *survey, Sweep last) noexcept nogil:
    """The exact diameter, by Takes and Kosters' bounds: sweep in turn from the cell that may be the most central and
    the one that may be the most remote, until no cell can beat the best."""
    cdef Sweep best = last
    cdef uint32_t cell, central, remote
    cdef int32_t steps, lowest, highest
    cdef int64_t i
    cdef bint inward = True
    for i in range(last.reached):
        cell = <uint32_t>survey.queue[i]
        survey.least[cell], survey.most[cell] = 0, INT32_MAX
    while survey.status == NORIPAN_OK:
        central, remote, lowest, highest = 0, 0, INT32_MAX, best.steps
        for i in range(last.reached):
            cell, steps = <uint32_t>survey.queue[i], survey.queue[i] >> 32
            survey.unseen[cell] = True
            survey.least[cell] = max(survey.least[cell], steps, last.steps - steps)
            survey.most[cell] = min(survey.most[cell], last.steps + steps)
            if survey.most[cell] > highest:
                remote, highest = cell, survey.most[cell]
            if survey.least[cell] < min(lowest, survey.most[cell]):
                central, lowest = cell, survey.least[cell]
            if i % STRETCH == STRETCH - 1:
                survey.status = spend(survey.context, 0)
                if survey.status != NORIPAN_OK:
                    return best
        if remote == 0:
            break
        last = sweep(survey, central if inward and central != 0 else remote)
        inward = not inward
        if last.steps > best.steps:
            best = last
    return best


cdef void measure_one(Survey *survey, const uint8_t *walls, noripan_maps_metrics *metrics) noexcept nogil:
    metrics.walls = copy_map(survey, walls, False)
    cdef int32_t chains = label_regions(
        survey.context, survey.unseen, survey.height + 2, survey.stride, True, <int32_t *>survey.queue
    )
    if chains < 0:
        survey.status = chains
        return
    metrics.loops = chains - 1
    count_narrows(survey, <const uint32_t *>survey.queue, metrics)
    copy_map(survey, walls, True)
    cdef Sweep found = sweep_regions(survey, metrics)
    if found.reached > 0 and survey.status == NORIPAN_OK:
        copy_map(survey, walls, True)
        found = sweep(survey, found.farthest)
    metrics.diameter_estimate = found.steps
    if found.reached > 0 and survey.least != NULL:
        found = longest_sweep(survey, found)
    metrics.path_length = found.steps
    metrics.start[0], metrics.start[1] = found.start // survey.stride - 1, found.start % survey.stride - 1
    metrics.goal[0], metrics.goal[1] = found.farthest // survey.stride - 1, found.farthest % survey.stride - 1


cdef int32_t count_walls(const uint8_t *walls, int64_t cells) noexcept nogil:
    cdef int64_t cell
    cdef int32_t total = 0
    for cell in range(cells):
        total += walls[cell] != 0
    return total


cdef public int32_t noripan_maps_find_blocked(
    noripan_context *context, const uint8_t *walls, int32_t height, int32_t width, int32_t clearance, uint8_t *blocked,
    noripan_error *error,
) noexcept nogil:
    return (
        check_grid(error, "walls", walls, height, width) or check_clearance(error, clearance)
        or check_given(error, "blocked", blocked) or mark_blocked(context, walls, height, width, clearance, blocked)
    )


cdef inline noripan_maps_metrics_options defaults() noexcept nogil:
    return noripan_maps_metrics_options(struct_size=sizeof(noripan_maps_metrics_options), exact=False, clearance=1)


cdef public int32_t noripan_maps_metrics_defaults(noripan_maps_metrics_options *options, int32_t size) noexcept nogil:
    cdef noripan_maps_metrics_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_maps_find_metrics(
    noripan_context *context, const noripan_maps_metrics_options *given, const uint8_t *walls, int64_t count,
    int32_t height, int32_t width, noripan_maps_metrics *metrics, noripan_error *error,
) noexcept nogil:
    cdef noripan_maps_metrics_options options = defaults()
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options)) or check_grid(error, "walls", walls, height, width)
        or check_clearance(error, options.clearance) or check_output(error, "metrics", metrics, count)
    )
    if status != NORIPAN_OK:
        return status
    cdef bint exact = options.exact != 0
    cdef Survey survey
    survey.context, survey.status, survey.height, survey.width = context, NORIPAN_OK, height, width
    survey.stride = width + 2
    survey.size = (height + 2) * survey.stride
    survey.unseen = <uint8_t *>allocate(context, survey.size)
    survey.queue = <uint64_t *>allocate(context, survey.size * sizeof(uint64_t))
    survey.least = <int32_t *>allocate(context, 2 * survey.size * sizeof(int32_t)) if exact else NULL
    survey.most = survey.least + survey.size if survey.least != NULL else NULL
    cdef bint wide = options.clearance > 1
    cdef uint8_t *blocked = <uint8_t *>allocate(context, height * width) if wide else NULL
    if survey.unseen == NULL or survey.queue == NULL or (exact and survey.least == NULL) or (wide and blocked == NULL):
        survey.status = NORIPAN_NO_MEMORY
    cdef int64_t item = 0
    while item < count and survey.status == NORIPAN_OK:
        if wide:
            survey.status = noripan_maps_find_blocked(context, walls, height, width, options.clearance, blocked, error)
        if survey.status == NORIPAN_OK:
            measure_one(&survey, <const uint8_t *>blocked if wide else walls, metrics + item)
        if wide:
            metrics[item].walls = count_walls(walls, height * width)
        walls += height * width
        item += 1
    release(context, blocked)
    release(context, survey.unseen)
    release(context, survey.queue)
    release(context, survey.least)
    return survey.status
