# A map as a search sees it: a mark for each cell, inside a border of wall.
#
# Only the tiles that the search comes to are read and marked, and the other marks hold whatever the memory did. Each
# tile that is read gets a ring of UNREAD, so every neighbor of a marked cell has a mark too:
#
#   ? ? ? ? ? ? . . . .
#   ? . . # . ? . . . .      A search that meets ? reads that tile, and goes on.
#   ? . # # . ? . . . .

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.context cimport allocate, release
from noripan_api cimport noripan_context

cdef enum:
    FREE = 0
    WALL = 1
    UNREAD = 2
    SEEN = 4  # a search may use the bits above this one too
    TILE_ROWS = 16
    TILE_COLS = 32

cdef struct Terrain:
    const void *walls
    int32_t cell_size
    int32_t height
    int32_t width
    int32_t clearance
    int32_t stride  # of the marks
    int32_t tiles_across
    int64_t work
    uint8_t *marks
    uint8_t *read  # a flag for each tile

cdef struct Buffer:  # memory that grows
    void *at
    int64_t size


cdef inline bint reserve(noripan_context *context, Buffer *buffer, int64_t used, int64_t needed) noexcept nogil:
    return needed <= buffer.size or enlarge(context, buffer, used, max(2 * needed, <int64_t>16384))


cdef inline bint enlarge(noripan_context *context, Buffer *buffer, int64_t used, int64_t size) noexcept nogil:
    cdef void *larger = allocate(context, size)
    if larger != NULL:
        if used:
            memcpy(larger, buffer.at, used)
        release(context, buffer.at)
        buffer.at, buffer.size = larger, size
    return larger != NULL


cdef inline int64_t count_tiles(const Terrain *terrain) noexcept nogil:
    return <int64_t>terrain.tiles_across * ((terrain.height + TILE_ROWS - 1) // TILE_ROWS)


cdef inline int32_t cell_of(const Terrain *terrain, int32_t row, int32_t col) noexcept nogil:
    return (row + 1) * terrain.stride + col + 1


cdef inline bint is_wall(const Terrain *terrain, int64_t at) noexcept nogil:
    if terrain.cell_size == 1:
        return (<const uint8_t *>terrain.walls)[at] != 0
    if terrain.cell_size == 8:
        return (<const uint64_t *>terrain.walls)[at] != 0
    if terrain.cell_size == 4:
        return (<const uint32_t *>terrain.walls)[at] != 0
    return (<const uint16_t *>terrain.walls)[at] != 0


cdef inline void mark_for_unit(Terrain *terrain, int32_t top, int32_t left, int32_t rows, int32_t cols) noexcept nogil:
    """From the far corner back, count the floor to the right of each cell, and the rows below that have enough."""
    cdef int32_t[TILE_COLS] deep
    cdef int32_t side = terrain.clearance, right = min(left + cols + side - 1, terrain.width), wide, row, col
    cdef int32_t bottom = min(top + rows + side - 1, terrain.height)
    memset(deep, 0, sizeof(deep))
    for row in range(bottom - 1, top - 1, -1):
        wide = 0
        for col in range(right - 1, left - 1, -1):
            wide = 0 if is_wall(terrain, <int64_t>row * terrain.width + col) else wide + 1
            if col < left + cols:
                deep[col - left] = deep[col - left] + 1 if wide >= side else 0
        for col in range(cols if row < top + rows else 0):
            terrain.marks[cell_of(terrain, row, left + col)] = deep[col] < side
    terrain.work += <int64_t>(bottom - top) * (right - left) // 8


cdef inline void mark_outside(
    Terrain *terrain, int32_t row, int32_t col, int32_t count, int32_t step
) noexcept nogil:
    """A piece of a tile's ring, which lies in one tile or outside the map."""
    cdef bint inside = 0 <= row < terrain.height and 0 <= col < terrain.width
    cdef uint8_t *marks = terrain.marks + cell_of(terrain, row, col)
    cdef int32_t i
    if not inside or not terrain.read[row // TILE_ROWS * terrain.tiles_across + col // TILE_COLS]:
        for i in range(count):
            marks[i * step] = UNREAD if inside else WALL


cdef inline void read_tile(Terrain *terrain, int32_t cell) noexcept nogil:
    cdef int32_t top = (cell // terrain.stride - 1) & -TILE_ROWS, left = (cell % terrain.stride - 1) & -TILE_COLS
    cdef int32_t rows = min(terrain.height - top, <int32_t>TILE_ROWS), row, col, side
    cdef int32_t cols = min(terrain.width - left, <int32_t>TILE_COLS)
    cdef uint8_t[TILE_COLS] line
    terrain.read[top // TILE_ROWS * terrain.tiles_across + left // TILE_COLS] = True
    if terrain.cell_size == 1 and terrain.clearance == 1 and cols == TILE_COLS:
        for row in range(top, top + rows):
            memcpy(line, <const uint8_t *>terrain.walls + <int64_t>row * terrain.width + left, TILE_COLS)
            for col in range(TILE_COLS):
                line[col] = line[col] != 0
            memcpy(terrain.marks + cell_of(terrain, row, left), line, TILE_COLS)
    else:
        mark_for_unit(terrain, top, left, rows, cols)
    for side in range(2):
        row, col = top + rows if side else top - 1, left + cols if side else left - 1
        mark_outside(terrain, row, left, cols, 1)
        mark_outside(terrain, top, col, rows, terrain.stride)
        mark_outside(terrain, row, left - 1, 1, 1)
        mark_outside(terrain, row, left + cols, 1, 1)
    terrain.work += 16


cdef inline uint8_t mark_at(Terrain *terrain, int32_t cell) noexcept nogil:
    """Of a cell that is beside a marked one."""
    if terrain.marks[cell] == UNREAD:
        read_tile(terrain, cell)
    return terrain.marks[cell]


cdef inline bint is_free(Terrain *terrain, int32_t row, int32_t col) noexcept nogil:
    """Of any cell of the map."""
    if not terrain.read[row // TILE_ROWS * terrain.tiles_across + col // TILE_COLS]:
        read_tile(terrain, cell_of(terrain, row, col))
    return not terrain.marks[cell_of(terrain, row, col)] & WALL
