# The cells that a scatter may not choose: fixed floor, fixed walls, the cell kept open, and the images of all of them.
#
# The result is a NORIPAN_CELL_ value for each cell. Floor can only be in one region of what the fixed walls leave: the
# one with the fixed floor, or else the largest. All others become walls.

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport abs
from libc.string cimport memchr, memset

from common.checks cimport refuse, say_more
from common.context cimport allocate, fill_bytes, release, spend
from maps.symmetry cimport Place, image_of, largest_orbit, symmetry_name
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_CELL_FLOOR, NORIPAN_CELL_WALL, NORIPAN_NO_MEMORY, NORIPAN_OK, NORIPAN_UNSET,
    noripan_context, noripan_error, noripan_grid_fill_region, noripan_grid_label_regions, noripan_maps_scatter_options,
)

cdef enum:
    FLOOR_AND_WALL = 3

cdef struct Fixed:
    noripan_context *context
    noripan_error *error
    int32_t height
    int32_t width
    int32_t symmetry
    uint8_t *cells
    int64_t walls
    int64_t floor


cdef inline int64_t exact_walls(int64_t cells, double fraction) noexcept nogil:
    return min(<int64_t>(cells * fraction + 0.5), cells - 1)


cdef inline void fix(Fixed *fixed, int32_t row, int32_t col, uint8_t value) noexcept nogil:
    cdef Place image
    cdef int which
    for which in range(largest_orbit(fixed.symmetry)):
        image = image_of(Place(row, col), fixed.height, fixed.width, fixed.symmetry, which)
        fixed.cells[image.row * fixed.width + image.col] |= value


cdef inline int32_t first_cell(const Fixed *fixed, const uint8_t *cells, uint8_t value) noexcept nogil:
    cdef const uint8_t *found = <const uint8_t *>memchr(cells, value, fixed.height * fixed.width)
    return -1 if found == NULL else found - cells


cdef inline int32_t under_symmetry(const Fixed *fixed, const char *ending) noexcept nogil:
    """End a refusal."""
    if fixed.symmetry:
        say_more(fixed.error, ' under symmetry "{}"', symmetry_name(fixed.symmetry))
    say_more(fixed.error, "{}", ending)
    return NORIPAN_BAD_ARGUMENT


cdef inline int32_t mirror(Fixed *fixed, const uint8_t *given) noexcept nogil:
    cdef int32_t row = 0, col, status = NORIPAN_OK
    while row < fixed.height and status == NORIPAN_OK:
        for col in range(fixed.width):
            if given[col] > FLOOR_AND_WALL:
                return refuse(
                    fixed.error, "fixed at ({}, {}) must be a NORIPAN_CELL_ value, not {}", row, col, given[col]
                )
            if given[col]:
                fix(fixed, row, col, given[col])
        given += fixed.width
        row += 1
        status = spend(fixed.context, 0)
    return status


cdef inline int32_t find_largest_region(Fixed *fixed, int32_t *labels) noexcept nogil:
    """Returns its first cell, or a status. No cell is fixed as floor."""
    cdef int32_t cell, label, largest = 1, cells = fixed.height * fixed.width
    for cell in range(cells):
        fixed.cells[cell] ^= NORIPAN_CELL_WALL
    cdef int32_t regions = noripan_grid_label_regions(
        fixed.context, NULL, fixed.cells, fixed.height, fixed.width, labels, fixed.error
    )
    if regions < 0:
        return regions
    if regions == 0:
        refuse(fixed.error, "fixed_walls covers the whole map")
        return under_symmetry(fixed, "")
    cdef int32_t *sizes = <int32_t *>allocate(fixed.context, (regions + 1) * sizeof(int32_t))
    if sizes == NULL:
        return NORIPAN_NO_MEMORY
    memset(sizes, 0, (regions + 1) * sizeof(int32_t))
    for cell in range(cells):
        fixed.cells[cell] ^= NORIPAN_CELL_WALL
        if labels[cell]:
            sizes[labels[cell]] += 1
    for label in range(2, regions + 1):
        largest = label if sizes[label] > sizes[largest] else largest
    release(fixed.context, sizes)
    cell = 0
    while labels[cell] != largest:
        cell += 1
    return spend(fixed.context, 0) or cell


cdef inline int32_t find_region(Fixed *fixed, uint8_t *scratch) noexcept nogil:
    """Write the mask of the region that floor may take to the start of `scratch`."""
    cdef int32_t cell, cells = fixed.height * fixed.width, start = first_cell(fixed, fixed.cells, NORIPAN_CELL_FLOOR)
    if first_cell(fixed, fixed.cells, NORIPAN_CELL_WALL) < 0:
        return fill_bytes(fixed.context, scratch, True, cells)
    if start < 0:
        start = find_largest_region(fixed, <int32_t *>scratch)
    if start < 0:
        return start
    for cell in range(cells):
        scratch[cells + cell] = fixed.cells[cell] == NORIPAN_CELL_WALL
    return fill_bytes(fixed.context, scratch, False, cells) or noripan_grid_fill_region(
        fixed.context, NULL, scratch + cells, 1, fixed.height, fixed.width, start // fixed.width, start % fixed.width,
        scratch, fixed.error,
    )


cdef inline void fix_center(Fixed *fixed, const uint8_t *region) noexcept nogil:
    """Keep the cell of the region open that is the fewest steps from the center, and the first such."""
    cdef int32_t row, col, steps, center_row = fixed.height // 2, center_col = fixed.width // 2
    cdef int32_t fewest = 0 if region[center_row * fixed.width + center_col] else fixed.height + fixed.width
    cdef Place nearest = Place(center_row, center_col)
    for row in range(fixed.height):
        for col in range(fixed.width if abs(row - center_row) < fewest else 0):
            steps = abs(row - center_row) + abs(col - center_col)
            if steps < fewest and region[row * fixed.width + col]:
                fewest, nearest = steps, Place(row, col)
    fix(fixed, nearest.row, nearest.col, NORIPAN_CELL_FLOOR)


cdef inline int32_t refuse_parted(const Fixed *fixed, const uint8_t *region, int32_t outside) noexcept nogil:
    cdef int32_t inside = 0, width = fixed.width
    while not (region[inside] and fixed.cells[inside] == NORIPAN_CELL_FLOOR):
        inside += 1
    refuse(
        fixed.error, "fixed_walls part ({}, {}) from ({}, {}), and both must be floor", inside // width, inside % width,
        outside // width, outside % width,
    )
    return under_symmetry(fixed, ": no connected map exists")


cdef inline int32_t seal_off(Fixed *fixed, const uint8_t *region) noexcept nogil:
    cdef int32_t cell, row = 0, status = NORIPAN_OK
    while row < fixed.height and status == NORIPAN_OK:
        for cell in range(row * fixed.width, (row + 1) * fixed.width):
            if not region[cell]:
                if fixed.cells[cell] == NORIPAN_CELL_FLOOR:
                    return refuse_parted(fixed, region, cell)
                fixed.cells[cell] = NORIPAN_CELL_WALL
                fixed.walls += 1
            fixed.floor += fixed.cells[cell] == NORIPAN_CELL_FLOOR
        row += 1
        status = spend(fixed.context, 0)
    return status


cdef inline int32_t fix_cells(
    noripan_context *context, const noripan_maps_scatter_options *options, Fixed *fixed, uint8_t *scratch,
    noripan_error *error,
) noexcept nogil:
    """Fill `fixed`, whose `cells` the caller has allocated. `scratch` has four bytes for each cell."""
    fixed[0] = Fixed(context, error, options.height, options.width, options.symmetry, fixed.cells, 0, 0)
    cdef int32_t status = fill_bytes(context, fixed.cells, 0, options.height * options.width)
    if status == NORIPAN_OK and options.fixed != NULL:
        status = mirror(fixed, options.fixed)
    if status != NORIPAN_OK:
        return status
    if options.keep_row != NORIPAN_UNSET:
        fix(fixed, options.keep_row, options.keep_col, NORIPAN_CELL_FLOOR)
    cdef int32_t both = first_cell(fixed, fixed.cells, FLOOR_AND_WALL)
    if both >= 0:
        refuse(error, "the cell ({}, {}) is fixed as both floor and wall", both // fixed.width, both % fixed.width)
        return under_symmetry(fixed, "")
    status = find_region(fixed, scratch)
    if status == NORIPAN_OK and options.keep_row == NORIPAN_UNSET:
        fix_center(fixed, scratch)
    return status or seal_off(fixed, scratch)
