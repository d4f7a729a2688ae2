# Scattered walls: shuffle the cells, then try a wall on each in turn.
#
# plain.pxd does the common case. This file does exact counts, fixed cells and symmetry.
#
# Around fixed cells, `plan` holds a NORIPAN_CELL_ value for each cell, with the sealed-off ones made walls. A cell and
# its images under the symmetry are tried together, when the first of them in raster order comes up.

from libc.stdint cimport INT32_MAX, INT32_MIN, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport prefetch
from common.context cimport allocate, is_grid, release, spend
from common.rng cimport stream
from maps.dotnet cimport seed_dotnet
from maps.order cimport Shuffle, list_cells, shuffle_until
from maps.plain cimport scatter_plain
from maps.symmetry cimport Orbit, is_symmetry, largest_orbit, orbit_of, row_is_symmetric, try_orbit
from maps.walls cimport (
    Walls, cell_at, clear_walls, close_walls, load_walls, open_walls, prefetch_around, try_wall, write_walls,
)
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_CELL_FLOOR, NORIPAN_CELL_FREE, NORIPAN_CELL_WALL, NORIPAN_NO_MEMORY,
    NORIPAN_NO_SOLUTION, NORIPAN_OK, NORIPAN_SCATTER_DOTNET, NORIPAN_SCATTER_EXACT, NORIPAN_SYMMETRY_NONE,
    noripan_context, noripan_grid_flood_fill,
)

cdef extern from "maps/tuning.h" nogil:
    void prefer_large_pages(void *memory, uint64_t size)

cdef enum:
    STRETCH = 65536  # cells between looks at the context
    CACHED_CELLS = 65536  # a larger map misses the cache, and is worth prefetching
    AHEAD = 12
    BLOCK = 64

cdef struct Scatter:
    Walls walls
    uint32_t *order
    int64_t cells
    int64_t attempts
    int64_t wanted  # stop at this many walls
    int64_t placed
    int64_t rejected  # the first cells of `order` are the ones that would have cut the floor
    uint32_t kept_open  # 0 when there is a plan
    uint8_t *plan  # null for a plain scatter
    uint8_t *queued  # null unless the count is exact
    int64_t planned_walls
    int32_t symmetry
    Shuffle shuffle


cdef void try_stretch(Scatter *job, int64_t start, int64_t stop) noexcept nogil:
    cdef Walls walls = job.walls
    cdef uint32_t *order = job.order
    cdef uint32_t cell, kept_open = job.kept_open
    cdef int64_t i, missing = job.wanted - job.placed, rejected = job.rejected
    cdef int64_t prefetch_until = stop - AHEAD if job.cells > CACHED_CELLS else 0
    for i in range(start, stop):
        if i < prefetch_until:
            prefetch_around(&walls, walls.chain + order[i + AHEAD])
        cell = order[i]
        if cell == kept_open:
            continue
        if try_wall(&walls, cell):
            missing -= 1
            if missing == 0:
                break
        else:
            order[rejected] = cell
            rejected += 1
    job.walls.fresh = walls.fresh
    job.placed = job.wanted - missing
    job.rejected = rejected


cdef inline uint32_t first_of_orbit(Scatter *job, uint32_t cell, Orbit *orbit) noexcept nogil:
    cdef uint32_t stride = job.walls.stride
    return orbit_of(&job.walls, job.symmetry, cell // stride - 1, cell % stride - 1, orbit)


cdef inline uint8_t *plan_of(Scatter *job, uint32_t cell) noexcept nogil:
    cdef uint32_t stride = job.walls.stride
    return job.plan + (cell // stride - 1) * job.walls.width + cell % stride - 1


cdef inline uint32_t cell_to_try(Scatter *job, uint32_t cell, Orbit *orbit) noexcept nogil:
    """The cell that stands for a floor cell and its images, or 0 if they must stay floor."""
    if job.plan == NULL:
        return 0 if cell == job.kept_open else cell
    return first_of_orbit(job, cell, orbit) if plan_of(job, cell)[0] == NORIPAN_CELL_FREE else 0


cdef inline bint try_planned(Scatter *job, const Orbit *orbit) noexcept nogil:
    if job.placed + orbit.size > job.wanted or not try_orbit(&job.walls, orbit):
        return False
    job.placed += orbit.size
    return True


cdef void try_planned_stretch(Scatter *job, int64_t start, int64_t stop) noexcept nogil:
    """List a block of orbits before trying them, so that their cells have time to reach the cache."""
    cdef Orbit[BLOCK] orbits
    cdef int64_t i, listed
    cdef uint32_t cell
    while start < stop:
        listed = 0
        while start < stop and listed < BLOCK:
            cell = job.order[start]
            start += 1
            if first_of_orbit(job, cell, orbits + listed) == cell:
                prefetch(plan_of(job, cell))
                for i in range(orbits[listed].size):
                    prefetch_around(&job.walls, job.walls.chain + orbits[listed].cells[i])
                listed += 1
        for i in range(listed):
            cell = orbits[i].cells[0]
            if plan_of(job, cell)[0] == NORIPAN_CELL_FREE and not try_planned(job, orbits + i):
                job.order[job.rejected] = cell
                job.rejected += 1


cdef inline bint try_again(Scatter *job, uint32_t cell) noexcept nogil:
    cdef Orbit orbit
    if job.plan != NULL:
        return cell_to_try(job, cell, &orbit) != 0 and try_planned(job, &orbit)
    cdef bint stands = try_wall(&job.walls, cell)
    job.placed += stands
    return stands


cdef int32_t retry_rejected(noripan_context *context, Scatter *job, uint8_t *queued) noexcept nogil:
    """A rejected cell stops being a cut only when a wall rises beside it, so only then is it queued again.

    `order` becomes a ring queue. With no plan it cannot run dry early: any floor of two or more cells has two that cut
    nothing.
    """
    cdef int64_t stride = job.walls.stride
    cdef int64_t[4] sides = [-stride, -1, 1, stride]
    cdef int64_t head = 0, tail = job.rejected, side, tried = 0
    cdef uint32_t cell, beside
    cdef Orbit orbit
    cdef int32_t status = NORIPAN_OK
    memset(queued, 0, (job.walls.height + 2) * stride)
    for side in range(job.rejected):
        queued[job.order[side]] = True
    while job.placed < job.wanted and head != tail and status == NORIPAN_OK:
        cell = job.order[head]
        head = head + 1 if head + 1 < job.cells else 0
        queued[cell] = False
        if try_again(job, cell):
            for side in range(4):
                beside = cell + sides[side]
                beside = cell_to_try(job, beside, &orbit) if job.walls.chain[beside] == 0 else 0
                if beside != 0 and not queued[beside]:
                    queued[beside] = True
                    job.order[tail] = beside
                    tail = tail + 1 if tail + 1 < job.cells else 0
        tried += 1
        if tried % STRETCH == 0:
            status = spend(context, STRETCH)
    return status


cdef int32_t scatter_counted(noripan_context *context, Scatter *job) noexcept nogil:
    cdef int64_t start = 0, stop
    cdef int32_t status
    if job.plan == NULL:
        status = clear_walls(context, &job.walls, job.walls.chain)
    else:
        status = load_walls(context, &job.walls, job.plan, NORIPAN_CELL_WALL)
    status = status or list_cells(context, &job.walls, &job.shuffle, job.order)
    job.placed = job.planned_walls
    job.rejected = 0
    while start < job.attempts and job.placed < job.wanted and status == NORIPAN_OK:
        stop = min(start + min(<int64_t>STRETCH, max(job.wanted - job.placed, 64)), job.attempts)
        shuffle_until(&job.shuffle, job.order, stop)
        if job.plan == NULL:
            try_stretch(job, start, stop)
        else:
            try_planned_stretch(job, start, stop)
        status = spend(context, stop - start)
        start = stop
    if job.queued == NULL or status != NORIPAN_OK:
        return status
    if job.placed < job.wanted:
        status = retry_rejected(context, job, job.queued)
    if status == NORIPAN_OK and not 0 <= job.wanted - job.placed < largest_orbit(job.symmetry):
        return NORIPAN_NO_SOLUTION
    return status


cdef int32_t scatter_one(noripan_context *context, Scatter *job, uint8_t *out) noexcept nogil:
    if job.queued == NULL and job.plan == NULL:
        return scatter_plain(context, &job.walls, &job.shuffle, job.attempts, job.order, out)
    return scatter_counted(context, job) or write_walls(context, &job.walls, job.walls.chain, out)


cdef int32_t make_plan(noripan_context *context, Scatter *job, const uint8_t *fixed) noexcept nogil:
    """Check the fixed cells, and wall up what they seal off. `order` is free to hold the fill's mask."""
    cdef int32_t row, height = job.walls.height, width = job.walls.width, status = NORIPAN_OK
    cdef uint8_t *reached = <uint8_t *>job.order
    cdef int64_t cell, floor = -1
    for row in range(height):
        for cell in range(row * width, (row + 1) * width):
            if fixed[cell] > NORIPAN_CELL_WALL:
                return NORIPAN_BAD_ARGUMENT
            floor = cell if fixed[cell] == NORIPAN_CELL_FLOOR else floor
            job.plan[cell], reached[cell] = fixed[cell] == NORIPAN_CELL_WALL, False
        if not row_is_symmetric(fixed, height, width, job.symmetry, row):
            return NORIPAN_BAD_ARGUMENT
        status = spend(context, 0)
        if status != NORIPAN_OK:
            return status
    if floor < 0:
        return NORIPAN_BAD_ARGUMENT
    status = noripan_grid_flood_fill(context, job.plan, 1, height, width, floor // width, floor % width, 4, reached)
    row = 0
    while row < height and status == NORIPAN_OK:
        for cell in range(row * width, (row + 1) * width):
            if fixed[cell] == NORIPAN_CELL_FLOOR and not reached[cell]:
                return NORIPAN_BAD_ARGUMENT
            job.plan[cell] = fixed[cell] if reached[cell] else <uint8_t>NORIPAN_CELL_WALL
            job.planned_walls += not reached[cell]
        status = spend(context, 0)
        row += 1
    return status


cdef bint dotnet_seeds_fit(int64_t seed, uint64_t first, int64_t count) noexcept nogil:
    """.NET ignores a seed's sign, so a batch that crossed zero would repeat its maps."""
    if not INT32_MIN <= seed <= INT32_MAX or (first | <uint64_t>count) >> 32:
        return False
    return seed + <int64_t>first + count - 1 <= (0 if seed < 0 else INT32_MAX)


cdef int32_t scatter(
    noripan_context *context, int32_t height, int32_t width, double fraction, int32_t flags, int32_t symmetry,
    const uint8_t *fixed, uint64_t seed, uint64_t first, int64_t count, uint8_t *walls,
) noexcept nogil:
    cdef Scatter job
    cdef bint exact = flags & NORIPAN_SCATTER_EXACT != 0
    job.shuffle.dotnet = flags & NORIPAN_SCATTER_DOTNET != 0
    if walls == NULL or not is_grid(height, width) or not 0 <= fraction <= 1 or count < 0 or not 0 <= flags <= 3:
        return NORIPAN_BAD_ARGUMENT
    if job.shuffle.dotnet and not dotnet_seeds_fit(<int64_t>seed, first, count):
        return NORIPAN_BAD_ARGUMENT

    job.shuffle.cells = job.cells = <int64_t>height * width
    cdef float rounded_attempts = <float>job.cells * <float>fraction  # float32, as Unity computes it
    job.attempts = job.cells if exact else min(<int64_t>rounded_attempts, job.cells)
    job.wanted = min(<int64_t>(job.cells * fraction + 0.5), job.cells - 1) if exact else job.cells
    job.order = <uint32_t *>allocate(context, job.cells * sizeof(uint32_t))
    cdef uint8_t *queued = <uint8_t *>allocate(context, (height + 2) * (width + 2)) if exact else NULL
    cdef int32_t status = NORIPAN_OK
    if not open_walls(context, &job.walls, height, width) or job.order == NULL or (exact and queued == NULL):
        status = NORIPAN_NO_MEMORY
    elif context == NULL or context.allocate == NULL:
        prefer_large_pages(job.order, job.cells * sizeof(uint32_t))
        prefer_large_pages(job.walls.chain, job.cells * sizeof(uint32_t))
        prefer_large_pages(job.walls.parent, job.cells)
    job.kept_open = cell_at(&job.walls, height // 2, width // 2) if fixed == NULL else 0
    job.plan, job.queued = NULL, queued
    job.planned_walls = 0
    job.symmetry = symmetry
    if fixed != NULL and status == NORIPAN_OK:
        job.plan = <uint8_t *>allocate(context, job.cells)
        status = make_plan(context, &job, fixed) if job.plan != NULL else <int32_t>NORIPAN_NO_MEMORY

    cdef int64_t item = 0
    while item < count and status == NORIPAN_OK:
        job.shuffle.rng = stream(seed, first + item)
        if job.shuffle.dotnet:
            seed_dotnet(&job.shuffle.dotnet_rng, <int32_t>(seed + first + item))
        status = scatter_one(context, &job, walls + item * job.cells)
        item += 1
    close_walls(context, &job.walls)
    release(context, job.order)
    release(context, queued)
    release(context, job.plan)
    return status


cdef public int32_t noripan_maps_scatter(
    noripan_context *context, int32_t height, int32_t width, double fraction, int32_t flags, uint64_t seed,
    uint64_t first, int64_t count, uint8_t *walls,
) noexcept nogil:
    return scatter(context, height, width, fraction, flags, NORIPAN_SYMMETRY_NONE, NULL, seed, first, count, walls)


cdef public int32_t noripan_maps_scatter_around(
    noripan_context *context, int32_t height, int32_t width, double fraction, int32_t flags, int32_t symmetry,
    const uint8_t *fixed, uint64_t seed, uint64_t first, int64_t count, uint8_t *walls,
) noexcept nogil:
    if fixed == NULL or not is_symmetry(symmetry, height, width):
        return NORIPAN_BAD_ARGUMENT
    return scatter(context, height, width, fraction, flags, symmetry, fixed, seed, first, count, walls)
