# Scattered walls: shuffle the cells, then try a wall on each in turn.
#
# plain.pxd does the common case. This file does exact counts, fixed cells, symmetry and clearance (places.pxd).
#
# Around fixed cells, `fixed` holds what fixed.pxd makes of them: a NORIPAN_CELL_ value for each cell. A cell and
# its images under the symmetry are tried together, when the first of them in raster order comes up.

from libc.stdint cimport INT32_MAX, INT32_MIN, INT64_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport prefetch
from common.checks cimport check_cell, check_output, check_range, check_real, check_size, fail, refuse
from common.context cimport allocate, release, spend
from common.inlining cimport flat_void
from common.options cimport read_options, write_defaults
from common.rng cimport stream
from maps.carve cimport check_square
from maps.dotnet cimport seed_dotnet
from maps.fixed cimport Fixed, exact_walls, fix_cells
from maps.order cimport Shuffle, list_cells, shuffle_until
from maps.places cimport Places, block_places, close_places, keep_a_place, load_places, would_part_places
from maps.plain cimport scatter_plain
from maps.symmetry cimport Orbit, check_symmetry, largest_orbit, orbit_of, try_orbit
from maps.walls cimport (
    Walls, cell_at, clear_walls, close_walls, load_walls, open_walls, prefetch_around, try_wall, write_walls,
)
from noripan_api cimport (
    NORIPAN_CELL_FREE, NORIPAN_CELL_WALL, NORIPAN_MAX_SIDE, NORIPAN_NO_MEMORY, NORIPAN_NO_SOLUTION, NORIPAN_NOT_FOUND,
    NORIPAN_OK, NORIPAN_SYMMETRY_NONE, NORIPAN_UNSET, noripan_context, noripan_error, noripan_maps_scatter_options,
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
    uint32_t kept_open  # 0 when there are fixed cells
    uint8_t *fixed  # null for a plain scatter
    uint8_t *queued  # null unless the count is exact
    int64_t fixed_walls
    int32_t symmetry
    Shuffle shuffle
    Places places  # only for a unit of several cells

ctypedef void (*Stretch)(Scatter *job, int64_t start, int64_t stop) noexcept nogil


cdef flat_void try_stretch(Scatter *job, int64_t start, int64_t stop) noexcept nogil:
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


cdef inline uint8_t *fixed_at(Scatter *job, uint32_t cell) noexcept nogil:
    cdef uint32_t stride = job.walls.stride
    return job.fixed + (cell // stride - 1) * job.walls.width + cell % stride - 1


cdef inline uint32_t cell_to_try(Scatter *job, uint32_t cell, Orbit *orbit) noexcept nogil:
    """The cell that stands for a floor cell and its images, or 0 if they must stay floor."""
    if job.fixed == NULL:
        return 0 if cell == job.kept_open else cell
    return first_of_orbit(job, cell, orbit) if fixed_at(job, cell)[0] == NORIPAN_CELL_FREE else 0


cdef inline bint try_counted(Scatter *job, const Orbit *orbit) noexcept nogil:
    if job.placed + orbit.size > job.wanted or not try_orbit(&job.walls, orbit):
        return False
    job.placed += orbit.size
    return True


cdef flat_void try_orbit_stretch(Scatter *job, int64_t start, int64_t stop) noexcept nogil:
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
                prefetch(fixed_at(job, cell))
                for i in range(orbits[listed].size):
                    prefetch_around(&job.walls, job.walls.chain + orbits[listed].cells[i])
                listed += 1
        for i in range(listed):
            cell = orbits[i].cells[0]
            if fixed_at(job, cell)[0] == NORIPAN_CELL_FREE and not try_counted(job, orbits + i):
                job.order[job.rejected] = cell
                job.rejected += 1


cdef bint try_for_unit(Scatter *job, const Orbit *orbit) noexcept nogil:
    if would_part_places(&job.places, &job.walls, orbit) or not try_counted(job, orbit):
        return False
    block_places(&job.places, &job.walls, orbit)
    return True


cdef void try_unit_stretch(Scatter *job, int64_t start, int64_t stop) noexcept nogil:
    cdef Orbit orbit
    cdef int64_t i
    cdef uint32_t cell
    for i in range(start, stop):
        cell = job.order[i]
        if cell_to_try(job, cell, &orbit) == cell and not try_for_unit(job, &orbit):
            job.order[job.rejected] = cell
            job.rejected += 1


cdef inline int64_t stretch_of(const Scatter *job) noexcept nogil:
    """The attempts between looks at the context. Each reads a square of the unit's side."""
    return max(1, STRETCH // (job.places.side * job.places.side))


cdef inline int64_t queue_again(Scatter *job, uint32_t cell, int64_t tail) noexcept nogil:
    """Return the queue's new tail."""
    cdef Orbit orbit
    cell = cell_to_try(job, cell, &orbit) if job.walls.chain[cell] == 0 else 0
    if cell == 0 or job.queued[cell]:
        return tail
    job.queued[cell] = True
    job.order[tail] = cell
    return tail + 1 if tail + 1 < job.cells else 0


cdef int64_t queue_within_reach(Scatter *job, uint32_t wall, int64_t tail) noexcept nogil:
    """Queue each cell where a wall would block places that touch those that `wall` blocks."""
    cdef int32_t row, col, side = job.places.side
    cdef int32_t wall_row = wall // job.walls.stride - 1, wall_col = wall % job.walls.stride - 1
    for row in range(max(wall_row - side, 0), min(wall_row + side + 1, job.walls.height)):
        for col in range(max(wall_col - side, 0), min(wall_col + side + 1, job.walls.width)):
            tail = queue_again(job, cell_at(&job.walls, row, col), tail)
    return tail


cdef inline bint try_again(Scatter *job, uint32_t cell) noexcept nogil:
    cdef Orbit orbit
    if job.fixed != NULL:
        return cell_to_try(job, cell, &orbit) != 0 and try_counted(job, &orbit)
    cdef bint stands = try_wall(&job.walls, cell)
    job.placed += stands
    return stands


cdef int32_t retry_rejected(noripan_context *context, Scatter *job, uint8_t *queued) noexcept nogil:
    """A rejected cell stops being a cut only when a wall rises beside it, so only then is it queued again.

    `order` becomes a ring queue. With no fixed cells it cannot run dry early: any floor of two or more cells has two
    that cut nothing.
    """
    cdef int64_t stride = job.walls.stride
    cdef int64_t[4] sides = [-stride, -1, 1, stride]
    cdef int64_t head = 0, tail = job.rejected, side, stretch = stretch_of(job), tried = 0
    cdef uint32_t cell
    cdef Orbit orbit
    cdef int32_t status = NORIPAN_OK
    memset(queued, 0, (job.walls.height + 2) * stride)
    for side in range(job.rejected):
        queued[job.order[side]] = True
    while job.placed < job.wanted and head != tail and status == NORIPAN_OK:
        cell = job.order[head]
        head = head + 1 if head + 1 < job.cells else 0
        queued[cell] = False
        if job.places.side > 1:
            if cell_to_try(job, cell, &orbit) != 0 and try_for_unit(job, &orbit):
                tail = queue_within_reach(job, cell, tail)
        elif try_again(job, cell):
            for side in range(4):
                tail = queue_again(job, cell + sides[side], tail)
        tried += 1
        if tried == stretch:
            status, tried = spend(context, stretch), 0
    return status


cdef int32_t scatter_counted(noripan_context *context, Scatter *job) noexcept nogil:
    cdef volatile Stretch try_orbits = try_orbit_stretch  # inlined here, it loses registers and runs an eighth slower
    cdef int64_t start = 0, stop
    cdef int32_t status
    if job.fixed == NULL:
        status = clear_walls(context, &job.walls, job.walls.chain)
    else:
        status = load_walls(context, &job.walls, job.fixed, NORIPAN_CELL_WALL)
    if job.places.side > 1:
        try_orbits = try_unit_stretch
        status = status or load_places(context, &job.places)
    status = status or list_cells(context, &job.walls, &job.shuffle, job.order)
    job.placed = job.fixed_walls
    job.rejected = 0
    while start < job.attempts and job.placed < job.wanted and status == NORIPAN_OK:
        stop = min(start + min(stretch_of(job), max(job.wanted - job.placed, 64)), job.attempts)
        shuffle_until(&job.shuffle, job.order, stop)
        if job.fixed == NULL:
            try_stretch(job, start, stop)
        else:
            try_orbits(job, start, stop)
        status = spend(context, stop - start)
        start = stop
    if job.queued == NULL or status != NORIPAN_OK:
        return status
    if job.placed < job.wanted:
        status = retry_rejected(context, job, job.queued)
    if status == NORIPAN_OK and not 0 <= job.wanted - job.placed < largest_orbit(job.symmetry):
        return NORIPAN_NOT_FOUND
    return status


cdef int32_t scatter_one(noripan_context *context, Scatter *job, uint8_t *out) noexcept nogil:
    if job.queued == NULL and job.fixed == NULL:
        return scatter_plain(context, &job.walls, &job.shuffle, job.attempts, job.order, out)
    cdef int32_t status = scatter_counted(context, job)
    if status != NORIPAN_OK and status != NORIPAN_NOT_FOUND:  # a chunk makes do with a map that fell short
        return status
    return write_walls(context, &job.walls, job.walls.chain, out) or status


cdef int32_t fix_and_count(
    noripan_context *context, const noripan_maps_scatter_options *options, Scatter *job, noripan_error *error
) noexcept nogil:
    cdef Fixed fixed
    job.fixed = fixed.cells = <uint8_t *>allocate(context, job.cells)
    if job.fixed == NULL:
        return NORIPAN_NO_MEMORY
    cdef int32_t status = fix_cells(context, options, &fixed, <uint8_t *>job.order, error)
    if status == NORIPAN_OK and options.clearance > 1:
        status = keep_a_place(&job.places, &fixed, options, <int32_t *>job.order)
    cdef int64_t most = job.cells - fixed.floor
    job.fixed_walls = fixed.walls
    if status == NORIPAN_OK and options.exact and not fixed.walls <= job.wanted <= most:
        return fail(
            error, NORIPAN_NO_SOLUTION,
            "fraction {} asks for exactly {,} walls, and the fixed and open cells allow from {,} to {,}",
            options.fraction, job.wanted, fixed.walls, most,
        )
    return status


cdef int32_t scatter(
    noripan_context *context, const noripan_maps_scatter_options *options, uint64_t seed, uint64_t first, int64_t count,
    uint8_t *walls, noripan_error *error,
) noexcept nogil:
    cdef Scatter job
    cdef int32_t height = options.height, width = options.width
    cdef bint exact = options.exact != 0
    cdef bint plain = options.fixed == NULL and not options.symmetry and options.keep_row == NORIPAN_UNSET
    plain = plain and options.clearance == 1
    job.places.side, job.places.blocked = options.clearance, NULL
    job.shuffle.dotnet = options.dotnet != 0
    job.shuffle.cells = job.cells = <int64_t>height * width
    cdef float rounded_attempts = <float>job.cells * <float>options.fraction  # float32, as Unity computes it
    job.attempts = job.cells if exact else min(<int64_t>rounded_attempts, job.cells)
    job.wanted = exact_walls(job.cells, options.fraction) if exact else job.cells
    job.order = <uint32_t *>allocate(context, job.cells * sizeof(uint32_t))
    cdef uint8_t *queued = <uint8_t *>allocate(context, (height + 2) * (width + 2)) if exact else NULL
    cdef int32_t status = NORIPAN_OK
    if not open_walls(context, &job.walls, height, width) or job.order == NULL or (exact and queued == NULL):
        status = NORIPAN_NO_MEMORY
    elif context == NULL or context.allocate == NULL:
        prefer_large_pages(job.order, job.cells * sizeof(uint32_t))
        prefer_large_pages(job.walls.chain, job.cells * sizeof(uint32_t))
        prefer_large_pages(job.walls.parent, job.cells)
    job.kept_open = cell_at(&job.walls, height // 2, width // 2) if plain else 0
    job.fixed, job.queued = NULL, queued
    job.fixed_walls = 0
    job.symmetry = options.symmetry
    if not plain and status == NORIPAN_OK:
        status = fix_and_count(context, options, &job, error)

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
    release(context, job.fixed)
    close_places(context, &job.places)
    if status == NORIPAN_NOT_FOUND and options.clearance > 1:
        fail(
            error, status, "a map ran out of places for walls before {} of its cells were walls: the floor that is "
            "left keeps the unit's way open; lower fraction or clearance, or leave out exact", options.fraction,
        )
    elif status == NORIPAN_NOT_FOUND:
        fail(
            error, status, "a map ran out of places for walls before {} of its cells were walls: the floor that is "
            "left joins its fixed or mirrored cells; lower fraction, or leave out exact", options.fraction,
        )
    return status


cdef int32_t check_dotnet_seeds(noripan_error *error, int64_t seed, uint64_t first, int64_t count) noexcept nogil:
    """Each item's seed must be an int32. .NET ignores its sign, so a batch that crossed zero would repeat its maps."""
    cdef int32_t status = check_range(error, 'with rng="dotnet", seed', seed, INT32_MIN, INT32_MAX)
    if status != NORIPAN_OK:
        return status
    cdef int64_t last = INT64_MAX if (first | <uint64_t>count) >> 62 else seed + <int64_t>first + count - 1
    if last > INT32_MAX:
        return refuse(error, 'with rng="dotnet", the last item would need the seed {}, which is past int32', last)
    if seed < 0 < last:
        return refuse(
            error, 'with rng="dotnet", seeds {d} to {d} cross zero, and would repeat: .NET ignores the sign', seed, last
        )
    return NORIPAN_OK


cdef inline noripan_maps_scatter_options defaults() noexcept nogil:
    return noripan_maps_scatter_options(
        struct_size=sizeof(noripan_maps_scatter_options), width=0, height=0, fraction=NORIPAN_UNSET, exact=False,
        dotnet=False, symmetry=NORIPAN_SYMMETRY_NONE, keep_row=NORIPAN_UNSET, keep_col=NORIPAN_UNSET, fixed=NULL,
        clearance=1,
    )


cdef public int32_t noripan_maps_scatter_defaults(noripan_maps_scatter_options *options, int32_t size) noexcept nogil:
    cdef noripan_maps_scatter_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_maps_make_scatter(
    noripan_context *context, const noripan_maps_scatter_options *given, uint64_t seed, uint64_t first, int64_t count,
    uint8_t *walls, noripan_error *error,
) noexcept nogil:
    cdef noripan_maps_scatter_options options = defaults()
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options))
        or check_size(error, options.height, options.width, NORIPAN_MAX_SIDE)
        or check_real(error, "fraction", options.fraction, 0, 1)
        or check_square(error, "clearance", options.clearance, options.height, options.width)
        or check_symmetry(error, options.symmetry, options.height, options.width)
        or check_output(error, "walls", walls, count)
    )
    if status == NORIPAN_OK and not options.keep_row == options.keep_col == NORIPAN_UNSET:
        status = check_cell(error, "keep_open", options.keep_row, options.keep_col, options.height, options.width)
    if status == NORIPAN_OK and options.dotnet:
        status = check_dotnet_seeds(error, <int64_t>seed, first, count)
    if status != NORIPAN_OK or count == 0:
        return status
    return scatter(context, &options, seed, first, count, walls, error)
