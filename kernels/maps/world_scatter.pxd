# A chunk of scattered walls is a scatter with a cell of fixed floor on each side, across from its neighbor's.

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from common.rng cimport Rng, below
from maps.world cimport INSIDE, SIDES, Position, World, border_stream, enlarge, row_seed, side_cell
from noripan_api cimport (
    NORIPAN_CELL_FLOOR, NORIPAN_CELL_FREE, NORIPAN_NOT_FOUND, NORIPAN_OK, noripan_maps_make_scatter,
    noripan_maps_scatter_options,
)


cdef inline int32_t scatter_chunk(World *world, Position at, uint8_t *walls) noexcept nogil:
    cdef int32_t side, door = 0, rows = world.blocks[0], cols = world.blocks[1], free = rows * cols
    cdef uint8_t *fixed = world.maps[0]
    cdef Rng rng
    memset(fixed, NORIPAN_CELL_FREE, rows * cols)
    for side in range(SIDES):
        rng = border_stream(world, at, side)
        door = side_cell(side, below(&rng, world.blocks[side < 2]), rows, cols)
        free -= fixed[door] == NORIPAN_CELL_FREE
        fixed[door] = NORIPAN_CELL_FLOOR
    cdef noripan_maps_scatter_options options = world.scatter
    options.height, options.width, options.clearance, options.fixed = rows, cols, 1, fixed
    options.keep_row, options.keep_col = door // cols, door % cols
    if options.exact:
        options.fraction = min(options.fraction, <double>free / (rows * cols))
    cdef int32_t status = noripan_maps_make_scatter(
        world.context, &options, row_seed(world, INSIDE, at.on[0]), at.on[1], 1, world.maps[1], NULL
    )
    if status != NORIPAN_OK and status != NORIPAN_NOT_FOUND:
        return status
    enlarge(world, world.maps[1], cols, walls)
    return NORIPAN_OK
