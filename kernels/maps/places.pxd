# Walls that never part the places of a wide unit (grid/clearance.pxd).
#
# The places are a map of their own, kept in the chains of walls.pxd, and one wall blocks a square of them:
#
#   . . . .      . . .      Whether that parts them follows from Euler's formula. The regions of places number
#   . . # .      . # #
#   . . . .      . # #          places - pairs side by side + blocks of 2x2 + chains - 1,
#
# and the square changes each term only among the places that it covers or touches.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t
from libc.stdlib cimport abs
from libc.string cimport memmove

from common.checks cimport refuse
from common.context cimport allocate, release
from maps.carve cimport Box
from maps.fixed cimport Fixed, fix, under_symmetry
from maps.symmetry cimport Orbit, Place
from maps.walls cimport Walls, cell_at, close_walls, force_wall, load_walls, open_walls, root_of
from noripan_api cimport (
    NORIPAN_CELL_FLOOR, NORIPAN_CELL_WALL, NORIPAN_NO_MEMORY, NORIPAN_OK, NORIPAN_UNSET, noripan_context,
    noripan_grid_label_regions, noripan_maps_find_blocked, noripan_maps_scatter_options,
)

cdef enum:
    ON_TRIAL = 1 << 30  # plus its index in the orbit: the id of a square that is being tried. No chain's is as high
    MOST_CHAINS = 20  # an orbit has four squares, and each touches at most four chains, since those are squares too

cdef struct Places:
    int32_t side
    uint8_t *blocked  # by the fixed walls. While it is null, `map` has no memory
    Walls map

cdef struct Meeting:
    int count
    uint32_t ids[MOST_CHAINS]
    int groups[MOST_CHAINS]


cdef inline Place nearest_place(const Places *places, int32_t to_row, int32_t to_col) noexcept nogil:
    cdef int32_t row, col, steps, fewest = INT32_MAX
    cdef Place nearest = Place(0, 0)
    for row in range(places.map.height):
        for col in range(places.map.width if abs(row - to_row) < fewest else 0):
            steps = abs(row - to_row) + abs(col - to_col)
            if steps < fewest and not places.blocked[row * places.map.width + col]:
                fewest, nearest = steps, Place(row, col)
    return nearest


cdef inline int32_t count_regions(Places *places, const Fixed *fixed, int32_t *labels) noexcept nogil:
    """Fill `places.blocked`, and return the regions of the places that it leaves, or a status."""
    cdef int32_t i, rows = places.map.height, cols = places.map.width
    cdef uint8_t *blocked = places.blocked
    for i in range(fixed.height * fixed.width):
        blocked[i] = fixed.cells[i] == NORIPAN_CELL_WALL
    cdef int32_t result = noripan_maps_find_blocked(
        fixed.context, blocked, fixed.height, fixed.width, places.side, blocked, NULL
    )
    for i in range(rows):
        memmove(blocked + i * cols, blocked + i * fixed.width, cols)
    for i in range(rows * cols):
        blocked[i] ^= 1
    result = result or noripan_grid_label_regions(fixed.context, NULL, blocked, rows, cols, labels, NULL)
    for i in range(rows * cols):
        blocked[i] ^= 1
    return result


cdef inline int32_t keep_a_place(
    Places *places, Fixed *fixed, const noripan_maps_scatter_options *options, int32_t *scratch
) noexcept nogil:
    """Allocate, and fix the floor under the unit at the open cell. Call `close_places` whether or not this succeeds."""
    cdef int32_t i, side = places.side, height = fixed.height, width = fixed.width
    places.blocked = <uint8_t *>allocate(fixed.context, height * width)
    if places.blocked == NULL or not open_walls(fixed.context, &places.map, height - side + 1, width - side + 1):
        return NORIPAN_NO_MEMORY
    cdef int32_t regions = count_regions(places, fixed, scratch)
    if regions < 0:
        return regions
    if regions != 1:
        refuse(fixed.error, "with clearance {}, fixed_walls leave the unit {} regions, not one", side, regions)
        return under_symmetry(fixed, "")
    cdef Place kept = Place(height // 2, width // 2)
    if options.keep_row != NORIPAN_UNSET:
        kept = Place(options.keep_row, options.keep_col)
    kept = nearest_place(places, kept.row, kept.col)
    for i in range(side * side):
        fix(fixed, kept.row + i // side, kept.col + i % side, NORIPAN_CELL_FLOOR)
    fixed.floor = 0
    for i in range(height * width):
        fixed.floor += fixed.cells[i] == NORIPAN_CELL_FLOOR
    return NORIPAN_OK


cdef inline void close_places(noripan_context *context, Places *places) noexcept nogil:
    if places.blocked != NULL:
        close_walls(context, &places.map)
        release(context, places.blocked)


cdef inline int32_t load_places(noripan_context *context, Places *places) noexcept nogil:
    return load_walls(context, &places.map, places.blocked, 1)


cdef inline Box blocked_by(const Places *places, const Walls *walls, uint32_t cell) noexcept nogil:
    cdef uint32_t stride = walls.stride
    cdef int32_t row = cell // stride - 1, col = cell % stride - 1
    cdef int32_t top = max(row - places.side + 1, 0), left = max(col - places.side + 1, 0)
    return Box(top, left, min(row + 1, places.map.height) - top, min(col + 1, places.map.width) - left)


cdef inline int group_of(Meeting *met, uint32_t chain) noexcept nogil:
    cdef int i
    for i in range(met.count):
        if met.ids[i] == chain:
            return met.groups[i]
    met.ids[met.count], met.groups[met.count] = chain, met.count
    met.count += 1
    return met.count - 1


cdef inline int join_chains(Walls *map, Box box, uint32_t trial, Meeting *met) noexcept nogil:
    """Join a square to all that it touches, in `met` alone. Return how that changes the number of chains."""
    cdef int i, other, own = group_of(met, trial), change = 1
    cdef int32_t row, col
    cdef uint32_t chain, last = 0
    for row in range(box.row - 1, box.row + box.height + 1):
        for col in range(box.col - 1, box.col + box.width + 1):
            chain = map.chain[cell_at(map, row, col)]
            if chain != 0 and chain != last:
                last = chain
                other = group_of(met, chain if chain >= ON_TRIAL else root_of(map.parent, chain))
                change -= other != own
                for i in range(met.count):
                    met.groups[i] = own if met.groups[i] == other else met.groups[i]
    return change


cdef inline int32_t take_places(Walls *map, Box box, uint32_t trial) noexcept nogil:
    """Mark the places of a square with `trial`, and return how that changes the other terms of the formula."""
    cdef int64_t stride = map.stride
    cdef int32_t row, col, north, east, south, west, change = 0
    cdef uint32_t *at
    for row in range(box.row, box.row + box.height):
        for col in range(box.col, box.col + box.width):
            at = map.chain + cell_at(map, row, col)
            if at[0] == 0:
                north, east, south, west = at[-stride] == 0, at[1] == 0, at[stride] == 0, at[-1] == 0
                change += north + east + south + west - 1
                change -= (north & east & (at[1 - stride] == 0)) + (east & south & (at[stride + 1] == 0))
                change -= (south & west & (at[stride - 1] == 0)) + (west & north & (at[-1 - stride] == 0))
                at[0] = trial
    return change


cdef inline bint would_part_places(Places *places, const Walls *walls, const Orbit *orbit) noexcept nogil:
    cdef Meeting met
    cdef Box box
    cdef int32_t i, row, col, change = 0
    cdef uint32_t *at
    met.count = 0
    for i in range(orbit.size):
        box = blocked_by(places, walls, orbit.cells[i])
        change += join_chains(&places.map, box, ON_TRIAL + i, &met)
        change += take_places(&places.map, box, ON_TRIAL + i)
    for i in range(orbit.size):
        box = blocked_by(places, walls, orbit.cells[i])
        for row in range(box.row, box.row + box.height):
            at = places.map.chain + cell_at(&places.map, row, box.col)
            for col in range(box.width):
                at[col] = 0 if at[col] >= ON_TRIAL else at[col]
    return change != 0


cdef inline void block_places(Places *places, const Walls *walls, const Orbit *orbit) noexcept nogil:
    cdef Box box
    cdef int32_t i, row, col
    for i in range(orbit.size):
        box = blocked_by(places, walls, orbit.cells[i])
        for row in range(box.row, box.row + box.height):
            for col in range(box.col, box.col + box.width):
                if places.map.chain[cell_at(&places.map, row, col)] == 0:
                    force_wall(&places.map, cell_at(&places.map, row, col))
