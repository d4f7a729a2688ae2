# Caves: smooth random walls (automaton.pxd), find the caverns by runs (grid/runs.pxd), and join them by tunnels.
#
# Each run of floor offers three tunnels: on to the next run in raster order, and straight up and down from its middle.
# Those of the first kind alone would join everything. The shortest are dug first, each only if it joins two caverns
# that are still apart. The main cavern, the one with the most runs, looks neither up nor down: others will find it.
#
# A wide unit cannot pass the necks of a cavern either, so for one the finished cave is repaired.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr, memset

from common.bits cimport lowest_bit
from common.checks cimport check_output, check_range, check_real, check_size
from common.context cimport allocate, release, spend
from common.options cimport read_options, write_defaults
from common.rng cimport stream
from grid.runs cimport RUNS_IN_A_WORD, RowWalk, advance, join_words, number_regions, root_of, run_at, walk_from
from maps.automaton cimport Cave, is_floor, smooth, sow, word_at, write_cave
from maps.carve cimport Box, check_corridors, corridor, dig, interior
from noripan_api cimport (
    NORIPAN_CAVES_MAX_STEPS, NORIPAN_MAX_SIDE, NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context, noripan_error,
    noripan_maps_caves_options, noripan_maps_find_blocked, noripan_maps_repair_batch, noripan_maps_repair_options,
)

cdef extern from "maps/tuning.h" nogil:
    void prefer_large_pages(void *memory, uint64_t size)

cdef enum:
    ONWARD = 0
    UP = 1
    DOWN = 2
    WAYS = 3
    LENGTHS = 64  # longer tunnels count as equally long
    STRETCH = 65536

cdef struct Run:
    uint16_t row
    uint16_t first
    uint16_t last

cdef struct Tunnel:
    int32_t row
    int32_t col
    int32_t to_row
    int32_t to_col
    int32_t to_run  # 0 when it leads nowhere

cdef struct Caverns:
    Cave cave
    int32_t breadth  # of a tunnel
    int32_t run_count  # runs and caverns count from 1
    int32_t count
    int32_t *runs_before  # for each word of the cave
    int32_t *cavern  # for each run
    Run *runs
    int32_t *joined  # a union-find of caverns
    int32_t *next_offer  # offer `WAYS * run + way` is in a list for its length
    int32_t offers[LENGTHS]


cdef int32_t find_caverns(noripan_context *context, Caverns *job) noexcept nogil:
    cdef Cave cave = job.cave
    cdef int32_t row, runs = 0, runs_above = 0, status = NORIPAN_OK
    cdef int64_t strip, word
    cdef uint64_t edges
    cdef RowWalk above, here
    cdef Run *started = job.runs
    cdef Run *ended = job.runs
    for row in range(cave.height):
        above, here = walk_from(runs_above), walk_from(runs)
        for strip in range(cave.strips):
            word = word_at(&cave, row, strip)
            advance(&above, cave.floor[word - 1])
            advance(&here, cave.floor[word])
            join_words(job.cavern, &above, &here, False)
            job.runs_before[word] = here.runs_before
            edges = here.starts
            while edges:
                started += 1
                started.row, started.first = row, 64 * strip + lowest_bit(edges)
                edges &= edges - 1
            edges = here.cells & ~(here.cells >> 1 | cave.floor[word + cave.stride] << 63)
            while edges:
                ended += 1
                ended.last = 64 * strip + lowest_bit(edges)
                edges &= edges - 1
        runs_above, runs = runs, run_at(&here, 63)
        if row % 64 == 63:
            status = spend(context, 0)
            if status != NORIPAN_OK:
                return status
    job.run_count = runs
    job.count = number_regions(job.cavern, runs)
    return status


cdef inline int32_t run_holding(const Caverns *job, int32_t row, int32_t col) noexcept nogil:
    cdef int32_t run = max(job.runs_before[word_at(&job.cave, row, col >> 6)], 1)
    while job.runs[run].row < row or job.runs[run].last < col:
        run += 1
    return run


cdef inline Tunnel tunnel_from(const Caverns *job, int32_t run, int way) noexcept nogil:
    cdef Run here = job.runs[run], there
    cdef int32_t col, to_col
    if way == ONWARD:
        there = job.runs[run + 1]
        col = min(max(there.first, here.first), here.last)
        to_col = min(max(col, <int32_t>there.first), <int32_t>there.last)
        return Tunnel(here.row, col, there.row, to_col, run + 1)
    cdef int32_t step = -1 if way == UP else 1
    cdef int32_t row = here.row + step
    col = (here.first + here.last) // 2
    if not is_floor(&job.cave, row, col):
        while 0 <= row < job.cave.height:
            if is_floor(&job.cave, row, col):
                return Tunnel(here.row, col, row, col, run_holding(job, row, col))
            row += step
    return Tunnel(0, 0, 0, 0, 0)


cdef inline void offer(Caverns *job, int32_t run, int way) noexcept nogil:
    cdef Tunnel tunnel = tunnel_from(job, run, way)
    if tunnel.to_run == 0 or job.cavern[tunnel.to_run] == job.cavern[run]:
        return
    cdef int32_t rows = tunnel.to_row - tunnel.row, cols = tunnel.to_col - tunnel.col
    cdef int32_t length = min(max(rows, -rows) + max(cols, -cols), LENGTHS - 1)
    job.next_offer[WAYS * run + way] = job.offers[length]
    job.offers[length] = WAYS * run + way


cdef int32_t main_cavern(Caverns *job) noexcept nogil:
    """Count each cavern's runs in `joined`, and then make that a union-find."""
    cdef int32_t run, cavern, main = 0, most = 0
    memset(job.joined, 0, (job.count + 1) * sizeof(int32_t))
    for run in range(1, job.run_count + 1):
        job.joined[job.cavern[run]] += 1
    for cavern in range(1, job.count + 1):
        if job.joined[cavern] > most:
            main, most = cavern, job.joined[cavern]
        job.joined[cavern] = cavern
    return main


cdef void dig_tunnel(const Caverns *job, Tunnel tunnel, uint8_t *walls) noexcept nogil:
    """Along the row and then the column. A wide tunnel is centered on that line, as far as the border allows."""
    cdef int32_t top = job.cave.inside.row, bottom = top + job.cave.inside.height - job.breadth
    cdef int32_t left = job.cave.inside.col, right = left + job.cave.inside.width - job.breadth
    cdef int32_t half = job.breadth // 2
    cdef int32_t row = min(max(tunnel.row - half, top), bottom), to_row = min(max(tunnel.to_row - half, top), bottom)
    cdef int32_t col = min(max(tunnel.col - half, left), right), to_col = min(max(tunnel.to_col - half, left), right)
    dig(walls, job.cave.width, corridor(row, col, row, to_col, job.breadth))
    dig(walls, job.cave.width, corridor(row, to_col, to_row, to_col, job.breadth))


cdef int32_t join_caverns(noripan_context *context, Caverns *job, uint8_t *walls) noexcept nogil:
    cdef int32_t run, length, offered, one, other, main = main_cavern(job), apart = job.count - 1
    cdef int32_t status = NORIPAN_OK
    cdef Tunnel tunnel
    memset(job.offers, 0, sizeof(job.offers))
    for run in range(1, job.run_count + 1):
        if run < job.run_count and job.cavern[run] != job.cavern[run + 1]:
            offer(job, run, ONWARD)
        if job.cavern[run] != main:
            offer(job, run, UP)
            offer(job, run, DOWN)
        if run % STRETCH == 0:
            status = spend(context, 0)
            if status != NORIPAN_OK:
                return status
    for length in range(LENGTHS):
        offered = job.offers[length]
        while offered != 0 and apart > 0 and status == NORIPAN_OK:
            tunnel = tunnel_from(job, offered // WAYS, offered % WAYS)
            one = root_of(job.joined, job.cavern[offered // WAYS])
            other = root_of(job.joined, job.cavern[tunnel.to_run])
            if one != other:
                job.joined[max(one, other)] = min(one, other)
                dig_tunnel(job, tunnel, walls)
                apart -= 1
            offered = job.next_offer[offered]
            status = spend(context, 0)
    return status


cdef int32_t finish_cave(noripan_context *context, Caverns *job, int32_t steps, uint8_t *walls) noexcept nogil:
    cdef int32_t status = spend(context, job.cave.height * job.cave.width)
    while steps > 0 and status == NORIPAN_OK:
        smooth(&job.cave)
        status = spend(context, 0)
        steps -= 1
    status = status or find_caverns(context, job)
    if status != NORIPAN_OK:
        return status
    write_cave(&job.cave, walls)
    if job.count == 0:
        walls[job.cave.height // 2 * job.cave.width + job.cave.width // 2] = 0
    return join_caverns(context, job, walls) if job.count > 1 else status


cdef int32_t make_way(noripan_context *context, const Cave *cave, int32_t side, uint8_t *walls) noexcept nogil:
    """Give the unit a place over the first floor if it has none, and join its places."""
    cdef int32_t cells = cave.height * cave.width, first, row, col
    cdef noripan_maps_repair_options unit = noripan_maps_repair_options(sizeof(noripan_maps_repair_options), side)
    cdef uint8_t *blocked = <uint8_t *>allocate(context, cells)
    if blocked == NULL:
        return NORIPAN_NO_MEMORY
    cdef int32_t status = noripan_maps_find_blocked(context, walls, cave.height, cave.width, side, blocked, NULL)
    if status == NORIPAN_OK and memchr(blocked, 0, cells) == NULL:
        first = <uint8_t *>memchr(walls, 0, cells) - walls
        row = min(first // cave.width, cave.inside.row + cave.inside.height - side)
        col = min(first % cave.width, cave.inside.col + cave.inside.width - side)
        dig(walls, cave.width, Box(row, col, side, side))
    release(context, blocked)
    return status or noripan_maps_repair_batch(context, &unit, walls, 1, cave.height, cave.width, walls, NULL)


cdef void *open_caverns(noripan_context *context, Caverns *job, int32_t height, int32_t width) noexcept nogil:
    """Return the one block that holds all of the job's arrays, or null."""
    cdef Cave *cave = &job.cave
    cave.height, cave.width, cave.inside = height, width, interior(height, width)
    cave.strips, cave.stride = (width + 63) // 64, height + 2
    cdef int64_t words = (cave.strips + 2) * cave.stride
    cdef int64_t runs = <int64_t>height * ((width + 1) // 2) + 1 + RUNS_IN_A_WORD
    cdef int64_t bit_bytes = 2 * (words + cave.stride) * sizeof(uint64_t)
    cdef int64_t size = bit_bytes + (words + (2 + WAYS) * runs) * sizeof(int32_t) + runs * sizeof(Run)
    cave.floor = <uint64_t *>allocate(context, size)
    if cave.floor != NULL:
        if context == NULL or context.allocate == NULL:
            prefer_large_pages(cave.floor, size)
        memset(cave.floor, 0, bit_bytes)
        cave.spare = cave.floor + words
        cave.ones = cave.spare + words
        cave.twos = cave.ones + cave.stride
        job.runs_before = <int32_t *>(cave.twos + cave.stride)
        job.cavern = job.runs_before + words
        job.joined = job.cavern + runs
        job.next_offer = job.joined + runs
        job.runs = <Run *>(job.next_offer + WAYS * runs)
    return cave.floor


cdef inline noripan_maps_caves_options defaults() noexcept nogil:
    return noripan_maps_caves_options(
        struct_size=sizeof(noripan_maps_caves_options), width=0, height=0, fraction=0.45, steps=4, corridor_width=1,
        clearance=1,
    )


cdef public int32_t noripan_maps_caves_defaults(noripan_maps_caves_options *options, int32_t size) noexcept nogil:
    cdef noripan_maps_caves_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_maps_make_caves(
    noripan_context *context, const noripan_maps_caves_options *given, uint64_t seed, uint64_t first, int64_t count,
    uint8_t *walls, noripan_error *error,
) noexcept nogil:
    cdef noripan_maps_caves_options options = defaults()
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options))
        or check_size(error, options.height, options.width, NORIPAN_MAX_SIDE)
        or check_real(error, "fraction", options.fraction, 0, 1)
        or check_range(error, "steps", options.steps, 0, NORIPAN_CAVES_MAX_STEPS)
        or check_corridors(error, options.corridor_width, options.clearance, options.height, options.width)
        or check_output(error, "walls", walls, count)
    )
    if status != NORIPAN_OK or count == 0:
        return status
    cdef Caverns job
    cdef void *block = open_caverns(context, &job, options.height, options.width)
    if block == NULL:
        return NORIPAN_NO_MEMORY
    job.breadth = max(options.corridor_width, options.clearance)
    cdef uint32_t floor_chance = 256 - <uint32_t>(256 * options.fraction + 0.5)
    cdef int64_t item = 0
    while item < count and status == NORIPAN_OK:
        sow(&job.cave, stream(seed, first + item), floor_chance)
        status = finish_cave(context, &job, options.steps, walls + item * options.height * options.width)
        if options.clearance > 1 and status == NORIPAN_OK:
            status = make_way(context, &job.cave, options.clearance, walls + item * options.height * options.width)
        item += 1
    release(context, block)
    return status
