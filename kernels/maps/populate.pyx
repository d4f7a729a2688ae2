# Levels. Doors cut the way from start to goal into zones, and each key lies off the way in the zone before its door:
#
#        k0            k1
#   S ---+--- D0 --+---+--- D1 --- G
#
# So the keys can be fetched in one order only, and the shortest solution is the sum of the walks from each to the next.
# An attempt that finds no good places is followed by one that asks for less.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from common.checks cimport check_given, check_least, check_limit, check_output, check_range, check_sides, fail, refuse
from common.context cimport allocate, release
from common.options cimport read_options, write_defaults
from common.rng cimport below, mix, stream
from grid.clearance cimport check_clearance, mark_blocked
from maps.doors cimport NONE, Choice, Gate, Gates, Island, Wish, list_gates, mark_way, place_door
from maps.site cimport (
    BESIDE, BLOCKED, COVERED, SEEN, TAKEN, WAY_LEFT, WAY_UP, Site, clear_steps, detour, going, mark_square, pausing,
    reach, read_cell, spread, walk, write_cell,
)
from maps.spawns cimport place_spawns, safe_distance
from noripan_api cimport (
    NORIPAN_BIAS_FAR, NORIPAN_MAPS_MAX_DOOR, NORIPAN_MAPS_MAX_LOCKS, NORIPAN_MAPS_MAX_SPAWNS, NORIPAN_MAX_SIDE,
    NORIPAN_NO_MEMORY, NORIPAN_NO_SOLUTION, NORIPAN_NOT_FOUND, NORIPAN_OK, NORIPAN_UNSET, noripan_context,
    noripan_error, noripan_grid_defaults, noripan_grid_label_regions, noripan_grid_options, noripan_maps_level,
    noripan_maps_populate_options,
)

cdef enum:
    # The first attempts want each key well off the way and away from the doors, the next ones only off the way, and
    # the last ones only a valid level.
    CHOOSY_ATTEMPTS = 5
    FAIR_ATTEMPTS = 12
    ATTEMPTS = 16
    ATTEMPTS_PER_START = 4
    FAR_ENOUGH = 12  # steps, for both
    STEP_ARRAYS = 7

cdef struct Order:  # what is asked for, and where one level goes
    uint64_t item
    const int32_t *kinds
    int32_t kind_count
    int32_t spawn_count
    noripan_maps_level *level
    int32_t *keys
    int32_t *doors
    int32_t *spawns


cdef void copy_map(Site *site, const uint8_t *walls) noexcept nogil:
    cdef int32_t row, col, cell, width = site.stride - 2, size = site.size, floor = 0
    cdef const uint8_t *blocked = site.walls
    cdef int32_t *unwalked = site.unwalked
    cdef uint8_t *line
    memset(site.walls, 1, size)
    for row in range(site.height - 2):
        line = site.walls + (row + 1) * site.stride + 1
        for col in range(width):
            line[col] = walls[row * width + col] != 0
    if site.options.clearance > 1:
        blocked = site.marks
        site.status = mark_blocked(
            site.context, site.walls, site.height, site.stride, site.options.clearance, site.marks
        )
    for row in range(site.height):
        if not going(site, 0):
            return
        for cell in range(row * site.stride, (row + 1) * site.stride):
            unwalked[cell] = <int32_t>BLOCKED if blocked[cell] else INT32_MAX
            floor += not blocked[cell]
    site.floor = floor


cdef int32_t walk_anew(Site *site, int32_t *steps, int32_t source) noexcept nogil:
    clear_steps(site, steps)
    return walk(site, steps, source)


cdef int32_t any_floor(Site *site) noexcept nogil:
    cdef int32_t cell = below(&site.rng, site.size)
    while site.unwalked[cell] == BLOCKED:
        cell = cell + 1 if cell + 1 < site.size else 0
    return cell


cdef int32_t check_connected(Site *site, uint64_t item, int32_t reached, noripan_error *error) noexcept nogil:
    """After a walk in `steps`."""
    cdef int32_t[4] pairs
    cdef int32_t cell = 0
    if site.status != NORIPAN_OK or reached == site.floor:
        return site.status
    while site.steps[cell] != INT32_MAX:
        cell += 1
    write_cell(site, site.queue[0], pairs)
    write_cell(site, cell, pairs + 2)
    return refuse(
        error, "map {} is not connected: no way leads from ({}, {}) to ({}, {}){}; repair it first", item, pairs[0],
        pairs[1], pairs[2], pairs[3],
        <const char *>" for a unit of that clearance" if site.options.clearance > 1 else <const char *>"",
    )


cdef void choose_ends(Site *site, Gates *gates, int32_t start) noexcept nogil:
    site.start = start
    site.goal = site.queue[walk_anew(site, site.from_start, start) - 1]
    walk_anew(site, site.from_goal, site.goal)
    if site.status != NORIPAN_OK:
        return
    site.direct, gates.count = site.from_start[site.goal], 0
    memset(site.marks, 0, site.size)
    cdef int upright
    if site.options.locks:
        mark_way(site)
        for upright in range(2):
            list_gates(site, gates, upright)


cdef void clear_things(Site *site) noexcept nogil:
    cdef uint8_t *marks = site.marks
    cdef int32_t cell, end, size = site.size
    for cell in range(size):
        marks[cell] &= WAY_UP | WAY_LEFT
    for end in range(2):
        cell = site.goal if end else site.start
        marks[cell] |= TAKEN
        mark_square(site, cell, 0, site.options.clearance - 1, COVERED)
        mark_square(site, cell, -1, site.options.clearance, BESIDE)


cdef int32_t place_doors(Site *site, Gates *gates, int attempt, int32_t *doors) noexcept nogil:
    """Return how many found a place. The goal's zone needs no room for a key, so it gets about half a share."""
    cdef Wish wish
    cdef int32_t lock, share, last = 0, locks = site.options.locks
    wish.zone = max(site.direct // (locks + 1), 1)
    wish.barred = COVERED | BESIDE if attempt < FAIR_ATTEMPTS else COVERED
    cdef int32_t gap = max(wish.zone // (3 if attempt < CHOOSY_ATTEMPTS else 6), 2) if attempt < FAIR_ATTEMPTS else 1
    for lock in range(locks):
        share = 2 * (site.direct - last) // (2 * (locks - lock) + 1)
        if attempt % ATTEMPTS_PER_START == 0:
            wish.best = last + share - share // 4 + below(&site.rng, share // 2 + 1)
        else:  # anywhere, and mostly sooner, since narrow places may be few
            wish.best = last + below(&site.rng, share + share // 2 + 1)
        wish.least, wish.most = last + max(gap, 2), site.direct - (locks - lock - 1) * max(gap, 2) - (gap + 1) // 2
        last = place_door(site, gates, &wish, doors + 2 * lock * site.options.max_door)
        if last == NONE:
            return lock
    return locks


cdef void walk_from_things(Site *site, const int32_t *doors) noexcept nogil:
    clear_steps(site, site.from_things)
    if site.status != NORIPAN_OK:
        return
    cdef int32_t *tail = reach(site.from_things, reach(site.from_things, site.queue, site.start, 0), site.goal, 0)
    cdef int32_t i
    for i in range(site.options.locks * site.options.max_door):
        if doors[2 * i] != NONE:
            tail = reach(site.from_things, tail, read_cell(site, doors + 2 * i), 0)
    spread(site, site.from_things, tail)


cdef int32_t walk_to_door(Site *site, int32_t source, int32_t lock, const int32_t *doors) noexcept nogil:
    """Walk in `steps` with this lock and the later ones shut."""
    cdef int32_t i, row, col, side = site.options.clearance
    clear_steps(site, site.steps)
    for i in range(lock * site.options.max_door, site.options.locks * site.options.max_door):
        for row in range(max(doors[2 * i] + 1 - side, 0), doors[2 * i] + 1):
            for col in range(max(doors[2 * i + 1] + 1 - side, 0), doors[2 * i + 1] + 1):
                site.steps[(row + 1) * site.stride + col + 1] = BLOCKED
    return walk(site, site.steps, source)


cdef int32_t place_keys(Site *site, int attempt, const Order *order) noexcept nogil:
    """Return how many found a place. A key goes as far as it can from both the direct way and the doors."""
    cdef int32_t lock, i, cell, key, score, best, at = site.start, least_detour = 2 * (attempt < FAIR_ATTEMPTS)
    cdef int64_t length = 0
    cdef int32_t least_away = 0
    if attempt < CHOOSY_ATTEMPTS:
        least_away = min(<int64_t>FAR_ENOUGH, site.direct // (4 * (site.options.locks + 1)))
        least_detour = max(2, least_away // (1 + (attempt > 0)))
    for lock in range(site.options.locks):
        key, best = NONE, -1
        for i in range(walk_to_door(site, at, lock, order.doors)):
            cell = site.queue[i]
            if pausing(site, i):
                break
            if not site.marks[cell] & (SEEN | TAKEN) and detour(site, cell) >= least_detour:
                score = 2 * min(detour(site, cell), 2 * site.from_things[cell]) + site.from_things[cell]
                if score > best and site.from_things[cell] >= least_away:
                    key, best = cell, score
            site.marks[cell] |= SEEN
        if key == NONE or site.status != NORIPAN_OK:
            return lock
        site.marks[key] |= TAKEN
        write_cell(site, key, order.keys + 2 * lock)
        length, at = length + site.steps[key], key
    order.level.solution_length = length + site.from_goal[at]
    order.level.backtracking = (order.level.solution_length - site.direct) // 2
    return site.options.locks


cdef int32_t place_locks(Site *site, Gates *gates, const Order *order, noripan_error *error) noexcept nogil:
    """The queue comes with all the floor, in order of distance from some cell."""
    cdef int32_t doors, short_by, most_doors = 0, locks = site.options.locks
    cdef int attempt
    for attempt in range(ATTEMPTS):
        if attempt == 0:
            choose_ends(site, gates, site.queue[site.floor - 1])
        elif attempt % ATTEMPTS_PER_START == 0:
            walk_anew(site, site.steps, any_floor(site))
            if site.status == NORIPAN_OK:  # a start short of the far end, which the earlier attempts may have had
                short_by = below(&site.rng, site.floor // 4 + 1) if attempt == 2 * ATTEMPTS_PER_START else 0
                choose_ends(site, gates, site.queue[site.floor - 1 - short_by])
        if not going(site, site.size):
            return site.status
        clear_things(site)
        doors = place_doors(site, gates, attempt, order.doors)
        most_doors = max(most_doors, doors)
        if doors == locks:
            if locks or order.spawn_count:
                walk_from_things(site, order.doors)
            if place_keys(site, attempt, order) == locks:
                return site.status
    if site.status != NORIPAN_OK:
        return site.status
    if most_doors == locks:
        return fail(
            error, NORIPAN_NOT_FOUND, "map {} is too small for its locks: there is no room for a key before each "
            "door; ask for fewer than {}", order.item, locks,
        )
    return fail(
        error, NORIPAN_NOT_FOUND, "map {} is too open or too small for its locks: only {} of {} doors of up to {} "
        "cells found a place; ask for fewer locks, or raise max_door", order.item, most_doors, locks,
        site.options.max_door,
    )


cdef void label_islands(Site *site, Gates *gates) noexcept nogil:
    cdef noripan_grid_options options
    noripan_grid_defaults(&options, sizeof(options))
    options.connectivity = 8
    gates.island_count = noripan_grid_label_regions(
        site.context, &options, site.walls, site.height, site.stride, gates.island_at, NULL
    )
    site.status = min(gates.island_count, <int32_t>NORIPAN_OK)


cdef int32_t populate_one(
    Site *site, Gates *gates, const uint8_t *walls, const Order *order, noripan_error *error
) noexcept nogil:
    cdef int32_t lock, status, needed = 2 + 2 * site.options.locks + order.spawn_count
    copy_map(site, walls)
    if site.status == NORIPAN_OK and site.floor:
        status = check_connected(site, order.item, walk_anew(site, site.steps, any_floor(site)), error)
        if status != NORIPAN_OK:
            return status
    if site.status == NORIPAN_OK and site.floor < needed:
        return fail(
            error, NORIPAN_NO_SOLUTION, "map {} is too small: the start, goal, locks and spawns need {,} cells to "
            "stand on, and it has {,}", order.item, needed, site.floor,
        )
    if site.status == NORIPAN_OK and site.options.locks:
        label_islands(site, gates)
    status = site.status or place_locks(site, gates, order, error)
    if status != NORIPAN_OK:
        return status
    write_cell(site, site.start, order.level.start)
    write_cell(site, site.goal, order.level.goal)
    for lock in range(site.options.locks if order.spawn_count else 0):
        walk(site, site.from_things, read_cell(site, order.keys + 2 * lock))
    cdef int32_t placed = place_spawns(site, order.kinds, order.kind_count, order.spawns)
    if site.status == NORIPAN_OK and placed < order.spawn_count:
        return fail(
            error, NORIPAN_NOT_FOUND, "map {} is too small for its spawns: only {,} of {,} found a cell at least {} "
            "steps from the start; ask for fewer, or lower safe_distance", order.item, placed, order.spawn_count,
            safe_distance(site) if site.options.safe_distance == NORIPAN_UNSET else site.options.safe_distance,
        )
    return site.status


cdef void *take_memory(Site *site, Gates *gates) noexcept nogil:
    """There is at most a gate for each cell, and an island for each four. A queue may write one past its last cell."""
    cdef uint64_t size = site.size, lock_size = size if site.options.locks else 0
    cdef uint64_t island_size = (site.height + 1) // 2 * ((site.stride + 1) // 2) + 1
    cdef int32_t *memory = <int32_t *>allocate(
        site.context, size * (STEP_ARRAYS * sizeof(int32_t) + 2) + lock_size * (sizeof(Gate) + sizeof(Choice))
        + island_size * sizeof(Island),
    )
    if memory != NULL:
        site.unwalked, site.from_start, site.from_goal = memory, memory + size, memory + 2 * size
        site.from_things, site.steps, site.queue = memory + 3 * size, memory + 4 * size, memory + 5 * size
        gates.island_at = memory + 6 * size
        gates.every = <Gate *>(memory + STEP_ARRAYS * size)
        gates.choices = <Choice *>(gates.every + lock_size)
        gates.islands = <Island *>(gates.choices + lock_size)
        site.walls = <uint8_t *>(gates.islands + island_size)
        site.marks = site.walls + size
    return memory


cdef int32_t count_spawns(const int32_t *kinds, int32_t kind_count, noripan_error *error) noexcept nogil:
    cdef int64_t kind, total = 0
    cdef int32_t status = check_least(error, "kind_count", kind_count, 0) or check_output(
        error, "kinds", kinds, kind_count
    )
    for kind in range(kind_count if status == NORIPAN_OK else 0):
        total += kinds[2 * kind]
        status = (
            check_limit(error, "a spawn's count", kinds[2 * kind], 0, NORIPAN_MAPS_MAX_SPAWNS)
            or check_range(error, "a spawn's bias", kinds[2 * kind + 1], 0, NORIPAN_BIAS_FAR)
            or check_limit(error, "the number of spawns", total, 0, NORIPAN_MAPS_MAX_SPAWNS)
        )
        if status != NORIPAN_OK:
            break
    return status or total


cdef inline noripan_maps_populate_options defaults() noexcept nogil:
    return noripan_maps_populate_options(
        struct_size=sizeof(noripan_maps_populate_options), locks=0, max_door=12, safe_distance=NORIPAN_UNSET,
        clearance=1, skip_unfit=False,
    )


cdef public int32_t noripan_maps_populate_defaults(noripan_maps_populate_options *options, int32_t size) noexcept nogil:
    cdef noripan_maps_populate_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_maps_populate(
    noripan_context *context, const noripan_maps_populate_options *given, const uint8_t *walls, int64_t count,
    int32_t height, int32_t width, const int32_t *kinds, int32_t kind_count, uint64_t seed, uint64_t first,
    noripan_maps_level *levels, int32_t *keys, int32_t *doors, int32_t *spawns, noripan_error *error,
) noexcept nogil:
    cdef noripan_maps_populate_options options = defaults()
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options))
        or check_limit(error, "locks", options.locks, 0, NORIPAN_MAPS_MAX_LOCKS)
        or check_limit(error, "max_door", options.max_door, 1, NORIPAN_MAPS_MAX_DOOR)
        or (options.safe_distance != NORIPAN_UNSET and check_least(error, "safe_distance", options.safe_distance, 0))
        or check_clearance(error, options.clearance) or check_sides(error, "walls", height, width, NORIPAN_MAX_SIDE)
        or check_output(error, "walls", walls, count) or check_output(error, "levels", levels, count)
    )
    cdef int32_t spawn_count = status or count_spawns(kinds, kind_count, error)
    if spawn_count < 0 or count == 0:
        return spawn_count
    if options.locks:
        status = check_given(error, "keys", keys) or check_given(error, "doors", doors)
    status = status or check_output(error, "spawns", spawns, spawn_count)
    if status != NORIPAN_OK:
        return status
    cdef Site site
    cdef Gates gates
    site.context, site.status, site.options = context, NORIPAN_OK, options
    site.height, site.stride, site.size = height + 2, width + 2, (height + 2) * (width + 2)
    cdef void *memory = take_memory(&site, &gates)
    if memory == NULL:
        return NORIPAN_NO_MEMORY
    cdef Order order = Order(first, kinds, kind_count, spawn_count, levels, keys, doors, spawns)
    cdef int64_t i = 0
    while i < count and status == NORIPAN_OK:
        order.item, order.level = first + i, levels + i
        if options.locks:
            order.keys, order.doors = keys + 2 * i * options.locks, doors + 2 * i * options.locks * options.max_door
        if spawn_count:
            order.spawns = spawns + 2 * i * spawn_count
        site.rng = stream(mix(seed), order.item)  # not the stream that made the map, which may have the same seed
        status = populate_one(&site, &gates, walls + i * height * width, &order, error)
        if options.skip_unfit and (status == NORIPAN_NO_SOLUTION or status == NORIPAN_NOT_FOUND):
            memset(order.level, 0xFF, sizeof(noripan_maps_level))
            status = NORIPAN_OK
            if error != NULL:
                error.message[0] = 0
        i += 1
    release(context, memory)
    return status or spawn_count
