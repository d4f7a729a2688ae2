# Join a map's regions through few walls.
#
# Every region grows into the walls at once, a layer at a time. Where two meet, the walls back to each are opened,
# unless the two are joined already. That is a minimum spanning tree over the regions, within twice the fewest steps.
# Then each opened wall that the floor can do without is put back.
#
# A wide unit's places are joined in the same way, and its square is dug at each new place. That can make room for it
# somewhere that it cannot reach, so it goes on in rounds. Each opens a wall, so they end.
#
# Chunks and wide caves are finished here, and maps never change. So neither may the choice of walls.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memmove, memset

from common.checks cimport check_given, check_grid, check_output, refuse
from common.context cimport allocate, release, spend
from common.options cimport read_options, write_defaults
from grid.clearance cimport check_clearance
from grid.runs cimport root_of
from maps.carve cimport Box, dig
from maps.walls cimport Walls, cell_at, close_walls, load_walls, open_walls, try_wall
from noripan_api cimport (
    NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context, noripan_error, noripan_grid_label_regions,
    noripan_maps_find_blocked, noripan_maps_repair_options,
)

cdef enum:
    STRETCH = 65536

cdef struct Repair:
    int32_t height
    int32_t width
    const uint8_t *before
    uint8_t *after
    int32_t *owner  # the nearest region, or 0
    uint16_t *depth  # the walls to open to get there from it
    uint32_t *queue
    int32_t *joined  # a union-find of regions
    int32_t apart
    int32_t opened


cdef inline void list_neighbors(const Repair *job, uint32_t cell, uint32_t *beside) noexcept nogil:
    """The cell stands in for a neighbor that is off the map."""
    cdef uint32_t width = job.width, col = cell % width
    beside[0] = cell - width if cell >= width else cell
    beside[1] = cell - (col > 0)
    beside[2] = cell + (col + 1 < width)
    beside[3] = cell + width if cell + width < job.height * width else cell


cdef void open_back(Repair *job, uint32_t cell) noexcept nogil:
    cdef uint32_t[4] beside
    cdef int side
    while job.after[cell]:
        job.after[cell] = False
        job.opened += 1
        list_neighbors(job, cell, beside)
        side = 0
        while job.owner[beside[side]] != job.owner[cell] or job.depth[beside[side]] >= job.depth[cell]:
            side += 1
        cell = beside[side]


cdef inline int64_t grow_from(Repair *job, uint32_t cell, int32_t meeting_depth, int64_t tail) noexcept nogil:
    """Claim the cell's unclaimed neighbors, and join those of `meeting_depth`. Return the queue's new tail."""
    cdef uint32_t[4] beside
    cdef uint32_t near
    cdef int32_t side, one, other
    list_neighbors(job, cell, beside)
    for side in range(4):
        near = beside[side]
        if job.owner[near] == 0:
            job.owner[near], job.depth[near] = job.owner[cell], job.depth[cell] + 1
            job.queue[tail] = near
            tail += 1
        elif job.owner[near] != job.owner[cell] and job.depth[near] == meeting_depth:
            one, other = root_of(job.joined, job.owner[cell]), root_of(job.joined, job.owner[near])
            if one != other:
                job.joined[max(one, other)] = min(one, other)
                job.apart -= 1
                open_back(job, cell)
                open_back(job, near)
    return tail


cdef int32_t join_regions(noripan_context *context, Repair *job) noexcept nogil:
    """Each layer first meets its own depth and then the next, so that the cheaper meetings come first."""
    cdef int64_t i, head = 0, tail = 0, layer_end
    cdef int32_t meeting_depth, depth = 0, status = NORIPAN_OK
    for i in range(job.apart + 2):
        job.joined[i] = i
    for i in range(job.height * job.width):
        job.queue[tail] = i
        tail += job.owner[i] != 0
    memset(job.depth, 0, job.height * job.width * sizeof(uint16_t))
    while job.apart > 0:
        layer_end = tail
        for meeting_depth in range(depth, depth + 2):
            for i in range(head, layer_end):
                tail = grow_from(job, job.queue[i], meeting_depth, tail)
                if i % STRETCH == 0:
                    status = spend(context, STRETCH if i else 0)
                    if status != NORIPAN_OK:
                        return status
        head = layer_end
        depth += 1
    return status


cdef inline int64_t try_closing(Repair *job, Walls *walls, uint32_t cell, int64_t waiting) noexcept nogil:
    """Stack the cell on the queue if it was opened and can be closed. Return the stack's new height."""
    if job.after[cell] or not job.before[cell]:
        return waiting
    if not try_wall(walls, cell_at(walls, cell // job.width, cell % job.width)):
        return waiting
    job.after[cell] = True
    job.opened -= 1
    job.queue[waiting] = cell
    return waiting + 1


cdef void close_from(Repair *job, Walls *walls, uint32_t cell) noexcept nogil:
    """Put a wall back if it cuts nothing, and then any beside it that this leaves spare."""
    cdef uint32_t[4] beside
    cdef int64_t side, waiting = try_closing(job, walls, cell, 0)
    while waiting > 0:
        waiting -= 1
        list_neighbors(job, job.queue[waiting], beside)
        for side in range(4):
            waiting = try_closing(job, walls, beside[side], waiting)


cdef int32_t close_spare_walls(noripan_context *context, Repair *job) noexcept nogil:
    cdef Walls walls
    cdef int32_t cell = 0, status = NORIPAN_NO_MEMORY
    walls.fresh = 0
    if open_walls(context, &walls, job.height, job.width):
        status = load_walls(context, &walls, job.after, 1)
    while cell < job.height * job.width and status == NORIPAN_OK:
        close_from(job, &walls, cell)
        cell += 1
        if cell % STRETCH == 0:
            status = spend(context, STRETCH)
    close_walls(context, &walls)
    return status


cdef public int32_t noripan_maps_join_regions(
    noripan_context *context, const uint8_t *walls, int32_t height, int32_t width, uint8_t *repaired,
    noripan_error *error,
) noexcept nogil:
    cdef int32_t status = check_grid(error, "walls", walls, height, width) or check_given(error, "repaired", repaired)
    if status != NORIPAN_OK:
        return status
    if walls == repaired:
        return refuse(error, "repaired must be a buffer of its own, and not walls")
    cdef int64_t cell, cells = <int64_t>height * width, most_regions = cells // 2 + 2
    cdef Repair job
    job.height, job.width, job.before, job.after, job.opened = height, width, walls, repaired, 0
    job.owner = <int32_t *>allocate(context, (2 * cells + most_regions) * sizeof(int32_t) + cells * sizeof(uint16_t))
    if job.owner == NULL:
        return NORIPAN_NO_MEMORY
    job.queue = <uint32_t *>job.owner + cells
    job.joined = job.owner + 2 * cells
    job.depth = <uint16_t *>(job.joined + most_regions)
    for cell in range(cells):
        repaired[cell] = walls[cell] == 0
    cdef int32_t regions = noripan_grid_label_regions(context, NULL, repaired, height, width, job.owner, error)
    for cell in range(cells):
        repaired[cell] ^= 1
    job.apart = regions - 1
    status = min(regions, 0)
    if regions > 1:
        status = join_regions(context, &job) or close_spare_walls(context, &job)
    release(context, job.owner)
    return status or job.opened


cdef int32_t join_places(
    noripan_context *context, uint8_t *walls, int32_t height, int32_t width, int32_t side, uint8_t *blocked
) noexcept nogil:
    """One round. Return how many places it made, or a status. `blocked` has room for two maps."""
    cdef int32_t row, col, rows = height - side + 1, cols = width - side + 1
    cdef uint8_t *joined = blocked + height * width
    cdef int32_t status = noripan_maps_find_blocked(context, walls, height, width, side, blocked, NULL)
    if status != NORIPAN_OK:
        return status
    for row in range(rows):  # leave out the cells from which the unit would stick out of the map
        memmove(blocked + row * cols, blocked + row * width, cols)
    cdef int32_t made = noripan_maps_join_regions(context, blocked, rows, cols, joined, NULL)
    for row in range(rows if made > 0 else 0):
        for col in range(cols):
            if blocked[row * cols + col] != joined[row * cols + col]:
                dig(walls, width, Box(row, col, side, side))
                status = spend(context, 0)
                if status != NORIPAN_OK:
                    return status
    return made


cdef int32_t repair_in_place(
    noripan_context *context, uint8_t *walls, int32_t height, int32_t width, int32_t side, uint8_t *scratch
) noexcept nogil:
    """The unit goes first, since the floor can take its ways too."""
    cdef bint wide = 1 < side <= min(height, width)
    cdef int32_t opened = 1
    while opened > 0:
        opened = join_places(context, walls, height, width, side, scratch) if wide else 0
        if opened == 0:
            memcpy(scratch, walls, height * width)
            opened = noripan_maps_join_regions(context, scratch, height, width, walls, NULL)
        if not wide:
            break
    return min(opened, 0)


cdef inline noripan_maps_repair_options defaults() noexcept nogil:
    return noripan_maps_repair_options(struct_size=sizeof(noripan_maps_repair_options), clearance=1)


cdef public int32_t noripan_maps_repair_defaults(noripan_maps_repair_options *options, int32_t size) noexcept nogil:
    cdef noripan_maps_repair_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_maps_repair_batch(
    noripan_context *context, const noripan_maps_repair_options *given, const uint8_t *walls, int64_t count,
    int32_t height, int32_t width, uint8_t *repaired, noripan_error *error,
) noexcept nogil:
    cdef noripan_maps_repair_options options = defaults()
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options)) or check_grid(error, "walls", walls, height, width)
        or check_clearance(error, options.clearance) or check_output(error, "repaired", repaired, count)
    )
    if status != NORIPAN_OK or count == 0:
        return status
    cdef int64_t item = 0, cells = <int64_t>height * width
    cdef uint8_t *scratch = <uint8_t *>allocate(context, cells * min(options.clearance, 2))
    if scratch == NULL:
        return NORIPAN_NO_MEMORY
    while item < count and status == NORIPAN_OK:
        memmove(repaired + item * cells, walls + item * cells, cells)
        status = repair_in_place(context, repaired + item * cells, height, width, options.clearance, scratch)
        item += 1
    release(context, scratch)
    return status
