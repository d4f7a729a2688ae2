"""The calls on a few cells, where Python's work would cost more than the kernel's. Other inputs give None."""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from noripan._core._bridge cimport (
    BOOL, INT32, SMALL_CELLS, Cell, Grid, as_cell, as_int64, checked, is_plain_grid, is_small_grid, new_array,
)
from noripan._core._kernels cimport (
    noripan_grid_check_connected, noripan_grid_defaults, noripan_grid_fill_region, noripan_grid_find_path,
    noripan_grid_path_defaults,
)
from noripan_api cimport noripan_context, noripan_error, noripan_grid_options, noripan_grid_path_options

from numpy import ndarray

cdef enum:
    LARGEST_UNIT = 16  # past this, even the first tile takes long


cdef inline int set_options(noripan_grid_options *options, object connectivity) except -1:
    noripan_grid_defaults(options, sizeof(options[0]))
    options.connectivity = as_int64("connectivity", connectivity)
    return 0


def fill_small(cells, start, connectivity, /):
    cdef noripan_grid_options options
    cdef noripan_error error
    cdef Grid grid
    cdef Cell cell
    cdef void *at
    if not is_small_grid(cells, &grid):
        return None
    as_cell("start", start, &cell)
    set_options(&options, connectivity)
    mask = new_array(BOOL, True, &at, grid.height, grid.width, -1)
    cdef int32_t status = noripan_grid_fill_region(
        NULL, &options, grid.cells, grid.cell_size, grid.height, grid.width, cell.row, cell.col, <uint8_t *>at, &error
    )
    checked(status, &error)
    return mask


def is_small_connected(walls, connectivity, /):
    cdef noripan_grid_options options
    cdef noripan_error error
    cdef Grid grid
    cdef uint8_t[SMALL_CELLS] room
    cdef uint8_t connected
    if not is_small_grid(walls, &grid):
        return None
    set_options(&options, connectivity)
    cdef const uint8_t *cells = as_walls(&grid, room)
    checked(noripan_grid_check_connected(NULL, &options, cells, 1, grid.height, grid.width, &connected, &error), &error)
    return <bint>connected


def find_near(walls, start, goal, connectivity, clearance, /):
    """A search that is not over within some microseconds gives None too, and so does one that fails."""
    cdef noripan_grid_path_options options
    cdef noripan_context context
    cdef Grid grid
    cdef Cell source, target
    cdef int32_t[2 * SMALL_CELLS] cells
    cdef void *at
    if not (is_plain_grid(walls, &grid) and is_pair(start) and is_pair(goal)):
        return None
    as_cell("start", start, &source)
    as_cell("goal", goal, &target)
    noripan_grid_path_defaults(&options, sizeof(options))
    options.connectivity, options.clearance = as_int64("connectivity", connectivity), as_int64("clearance", clearance)
    if options.clearance > LARGEST_UNIT or not is_plain_grid(walls, &grid):  # converting a number may run any code
        return None
    memset(&context, 0, sizeof(context))
    context.budget = 2 * SMALL_CELLS
    cdef int32_t count = noripan_grid_find_path(
        &context, &options, grid.cells, grid.cell_size, NULL, grid.height, grid.width, source.row, source.col,
        target.row, target.col, cells, SMALL_CELLS, NULL, NULL,
    )
    if count < 0:
        return None
    path = new_array(INT32, False, &at, count, 2, -1)
    memcpy(at, cells, 8 * count)
    return path


cdef inline bint is_pair(object value) except -1:
    return type(value) is tuple and len(<tuple>value) == 2 and not isinstance((<tuple>value)[0], (tuple, list, ndarray))


cdef const uint8_t *as_walls(const Grid *grid, uint8_t *room) noexcept:
    """A byte for each cell that is nonzero where the cell is."""
    cdef int i, cells = grid.height * grid.width
    if grid.cell_size == 1:
        return <const uint8_t *>grid.cells
    for i in range(cells):
        if grid.cell_size == 8:
            room[i] = (<const uint64_t *>grid.cells)[i] != 0
        elif grid.cell_size == 4:
            room[i] = (<const uint32_t *>grid.cells)[i] != 0
        else:
            room[i] = (<const uint16_t *>grid.cells)[i] != 0
    return room
