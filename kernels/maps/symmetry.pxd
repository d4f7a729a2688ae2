# A cell's orbit is the cell and its images under a symmetry: one, two or four cells that become walls together.

from libc.stdint cimport int32_t, int64_t, uint32_t

from common.checks cimport check_range, refuse
from maps.walls cimport Walls, cell_at, root_of, try_wall
from noripan_api cimport (
    NORIPAN_SYMMETRY_BOTH, NORIPAN_SYMMETRY_LEFT_RIGHT, NORIPAN_SYMMETRY_NONE, NORIPAN_SYMMETRY_ROTATE_90,
    NORIPAN_SYMMETRY_ROTATE_180, noripan_error,
)

cdef struct Orbit:
    int size
    uint32_t cells[4]

cdef struct Place:
    int32_t row
    int32_t col


cdef inline const char *symmetry_name(int32_t symmetry) noexcept nogil:
    cdef const char *names[6]
    names[:] = ["none", "left_right", "top_bottom", "both", "rotate_180", "rotate_90"]
    return names[symmetry]


cdef inline int32_t check_symmetry(
    noripan_error *error, int64_t symmetry, int32_t height, int32_t width
) noexcept nogil:
    if symmetry == NORIPAN_SYMMETRY_ROTATE_90 and height != width:
        return refuse(error, 'symmetry "{}" needs a square map, not {}x{}', symmetry_name(symmetry), width, height)
    return check_range(error, "symmetry", symmetry, NORIPAN_SYMMETRY_NONE, NORIPAN_SYMMETRY_ROTATE_90)


cdef inline int largest_orbit(int32_t symmetry) noexcept nogil:
    if symmetry == NORIPAN_SYMMETRY_BOTH or symmetry == NORIPAN_SYMMETRY_ROTATE_90:
        return 4
    return 1 if symmetry == NORIPAN_SYMMETRY_NONE else 2


cdef inline Place image_of(Place place, int32_t height, int32_t width, int32_t symmetry, int which) noexcept nogil:
    """Image 0 is the place itself."""
    cdef int32_t far_row = height - 1 - place.row, far_col = width - 1 - place.col
    if which == 0:
        return place
    if which == 2 or symmetry == NORIPAN_SYMMETRY_ROTATE_180:
        return Place(far_row, far_col)
    if symmetry == NORIPAN_SYMMETRY_ROTATE_90:
        return Place(place.col, far_row) if which == 1 else Place(far_col, place.row)
    if which == 3 or symmetry == NORIPAN_SYMMETRY_LEFT_RIGHT:
        return Place(place.row, far_col)
    return Place(far_row, place.col)


cdef inline uint32_t orbit_of(
    const Walls *walls, int32_t symmetry, int32_t row, int32_t col, Orbit *orbit
) noexcept nogil:
    """List the orbit's distinct cells, and return the first of them in raster order."""
    cdef uint32_t cell, least = cell_at(walls, row, col)
    cdef int which, listed
    cdef Place image
    orbit.size = 0
    for which in range(largest_orbit(symmetry)):
        image = image_of(Place(row, col), walls.height, walls.width, symmetry, which)
        cell = orbit.cells[orbit.size] = cell_at(walls, image.row, image.col)
        listed = 0
        while orbit.cells[listed] != cell:
            listed += 1
        orbit.size += listed == orbit.size
        least = min(least, cell)
    return least


cdef inline bint try_orbit(Walls *walls, const Orbit *orbit) noexcept nogil:
    """Put walls on all of an orbit or none of it.

    The walls around it are first made to name their roots. Then only those roots change, and it is easy to go back.
    """
    if orbit.size == 1:
        return try_wall(walls, orbit.cells[0])
    cdef uint32_t[4 * 9] roots
    cdef uint32_t fresh = walls.fresh
    cdef uint32_t *near
    cdef int i, placed = 0
    for i in range(9 * orbit.size):
        near = walls.chain + orbit.cells[i // 9] + (i % 9 // 3 - 1) * walls.stride + (i % 3 - 1)
        roots[i] = root_of(walls.parent, near[0])
        near[0] = roots[i]
    while placed < orbit.size and try_wall(walls, orbit.cells[placed]):
        placed += 1
    if placed == orbit.size:
        return True
    for i in range(placed):
        walls.chain[orbit.cells[i]] = 0
    for i in range(9 * orbit.size):
        walls.parent[roots[i]] = roots[i]
    walls.fresh = fresh
    return False
