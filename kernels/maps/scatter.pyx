# Scattered walls: shuffle the cells, then try a wall on each in turn.
#
# `order` lists cells by their index in the bordered grid of walls.pxd. It is row-major for the native stream and
# column-major for .NET's, and only as much of it is shuffled as will be tried.

from libc.stdint cimport INT32_MAX, INT32_MIN, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport prefetch
from common.context cimport allocate, is_grid, release, spend
from common.rng cimport Rng, below, stream
from maps.dotnet cimport DotnetRng, dotnet_below, seed_dotnet
from maps.walls cimport Walls, cell_at, clear_walls, close_walls, open_walls, try_wall, write_walls
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_NO_MEMORY, NORIPAN_OK, NORIPAN_SCATTER_DOTNET, NORIPAN_SCATTER_EXACT, noripan_context,
)

cdef enum:
    STRETCH = 65536  # cells between looks at the context
    CACHED_CELLS = 65536  # a larger map misses the cache, and is worth prefetching
    AHEAD = 12

cdef struct Scatter:
    Walls walls
    uint32_t *order
    int64_t cells
    int64_t attempts
    int64_t wanted  # stop at this many walls
    int64_t placed
    int64_t rejected  # the first cells of `order` are the ones that would have cut the floor
    uint32_t kept_open
    bint dotnet
    Rng rng
    DotnetRng dotnet_rng


cdef void list_cells(Scatter *job) noexcept nogil:
    cdef int32_t line, i
    cdef int32_t lines = job.walls.width if job.dotnet else job.walls.height
    cdef int32_t length = job.cells // lines
    cdef uint32_t step = job.walls.stride if job.dotnet else 1
    cdef uint32_t cell
    cdef uint32_t *order = job.order
    for line in range(lines):
        cell = cell_at(&job.walls, 0, line) if job.dotnet else cell_at(&job.walls, line, 0)
        for i in range(length):
            order[i] = cell
            cell += step
        order += length


cdef void shuffle_stretch(Scatter *job, int64_t start, int64_t stop) noexcept nogil:
    cdef uint32_t *order = job.order
    cdef Rng rng = job.rng
    cdef bint dotnet = job.dotnet
    cdef int64_t i, other, cells = job.cells
    for i in range(start, stop):
        other = i + (dotnet_below(&job.dotnet_rng, cells - i) if dotnet else below(&rng, cells - i))
        order[i], order[other] = order[other], order[i]
    job.rng = rng


cdef void try_stretch(Scatter *job, int64_t start, int64_t stop) noexcept nogil:
    cdef Walls walls = job.walls
    cdef uint32_t *order = job.order
    cdef uint32_t *soon
    cdef uint32_t cell, kept_open = job.kept_open
    cdef int64_t i, missing = job.wanted - job.placed, rejected = job.rejected
    cdef int64_t prefetch_until = stop - AHEAD if job.cells > CACHED_CELLS else 0
    for i in range(start, stop):
        if i < prefetch_until:
            soon = walls.chain + order[i + AHEAD]
            prefetch(soon - walls.stride)
            prefetch(soon)
            prefetch(soon + walls.stride)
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


cdef int32_t retry_rejected(noripan_context *context, Scatter *job, uint8_t *queued) noexcept nogil:
    """A rejected cell stops being a cut only when a wall rises beside it, so only then is it queued again.

    `order` becomes a ring queue. It cannot run dry early: any floor of two or more cells has two that cut nothing.
    """
    cdef int64_t stride = job.walls.stride
    cdef int64_t[4] sides = [-stride, -1, 1, stride]
    cdef int64_t head = 0, tail = job.rejected, side, tried = 0
    cdef uint32_t cell, beside
    cdef int32_t status = NORIPAN_OK
    memset(queued, 0, (job.walls.height + 2) * stride)
    for side in range(job.rejected):
        queued[job.order[side]] = True
    queued[job.kept_open] = True
    while job.placed < job.wanted and head != tail and status == NORIPAN_OK:
        cell = job.order[head]
        head = head + 1 if head + 1 < job.cells else 0
        queued[cell] = False
        if try_wall(&job.walls, cell):
            job.placed += 1
            for side in range(4):
                beside = cell + sides[side]
                if job.walls.chain[beside] == 0 and not queued[beside]:
                    queued[beside] = True
                    job.order[tail] = beside
                    tail = tail + 1 if tail + 1 < job.cells else 0
        tried += 1
        if tried % STRETCH == 0:
            status = spend(context, STRETCH)
    return status


cdef int32_t scatter_one(noripan_context *context, Scatter *job, uint8_t *queued) noexcept nogil:
    cdef int64_t start = 0, stop
    cdef int32_t status = spend(context, 1)
    clear_walls(&job.walls)
    list_cells(job)
    job.placed = job.rejected = 0
    while start < job.attempts and job.placed < job.wanted and status == NORIPAN_OK:
        stop = min(start + min(<int64_t>STRETCH, max(job.wanted - job.placed, 64)), job.attempts)
        shuffle_stretch(job, start, stop)
        try_stretch(job, start, stop)
        status = spend(context, stop - start)
        start = stop
    if queued != NULL and job.placed < job.wanted and status == NORIPAN_OK:
        return retry_rejected(context, job, queued)
    return status


cdef bint dotnet_seeds_fit(int64_t seed, uint64_t first, int64_t count) noexcept nogil:
    """.NET ignores a seed's sign, so a batch that crossed zero would repeat its maps."""
    if not INT32_MIN <= seed <= INT32_MAX or (first | <uint64_t>count) >> 32:
        return False
    return seed + <int64_t>first + count - 1 <= (0 if seed < 0 else INT32_MAX)


cdef public int32_t noripan_maps_scatter(
    noripan_context *context, int32_t height, int32_t width, double fraction, int32_t flags, uint64_t seed,
    uint64_t first, int64_t count, uint8_t *walls,
) noexcept nogil:
    cdef Scatter job
    cdef bint exact = flags & NORIPAN_SCATTER_EXACT != 0
    job.dotnet = flags & NORIPAN_SCATTER_DOTNET != 0
    if walls == NULL or not is_grid(height, width) or not 0 <= fraction <= 1 or count < 0 or not 0 <= flags <= 3:
        return NORIPAN_BAD_ARGUMENT
    if job.dotnet and not dotnet_seeds_fit(<int64_t>seed, first, count):
        return NORIPAN_BAD_ARGUMENT

    job.cells = <int64_t>height * width
    cdef float rounded_attempts = <float>job.cells * <float>fraction  # float32, as Unity computes it
    job.attempts = job.cells if exact else min(<int64_t>rounded_attempts, job.cells)
    job.wanted = min(<int64_t>(job.cells * fraction + 0.5), job.cells - 1) if exact else job.cells
    job.order = <uint32_t *>allocate(context, job.cells * sizeof(uint32_t))
    cdef uint8_t *queued = <uint8_t *>allocate(context, (height + 2) * (width + 2)) if exact else NULL
    cdef int32_t status = NORIPAN_OK
    if not open_walls(context, &job.walls, height, width) or job.order == NULL or (exact and queued == NULL):
        status = NORIPAN_NO_MEMORY
    job.kept_open = cell_at(&job.walls, height // 2, width // 2)

    cdef int64_t item = 0
    while item < count and status == NORIPAN_OK:
        job.rng = stream(seed, first + item)
        if job.dotnet:
            seed_dotnet(&job.dotnet_rng, <int32_t>(seed + first + item))
        status = scatter_one(context, &job, queued)
        write_walls(&job.walls, walls + item * job.cells)
        item += 1
    close_walls(context, &job.walls)
    release(context, job.order)
    release(context, queued)
    return status
