# Flood fill on 8x8 bit tiles.
#
# A band is 8 rows of the grid, packed as one byte a column with bit r for row r. That packing is plain vector code,
# and 8 of its bytes make a tile in one word:
#
#   bit 0   8  16 .. 56      south is << 1, east is << 8
#       1   9  17 .. 57
#       :               :    Each band starts with an empty tile, and an empty band lies above and below the grid,
#       7  15  23 .. 63      so no step needs a bounds test.
#
# A tile taken from the queue is filled to a fixed point, and its edges seed its neighbors. When enough tiles wait, a
# group of them grows in vectors. A region spans a contiguous range of bands, so a band is packed only when the fill
# comes next to it.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport BYTE_HIGHS, BYTE_LOWS, bit, cell_t, rarely
from common.checks cimport check_cell, check_cell_size, check_given, check_grid, check_output
from common.context cimport allocate, release, spend
from common.inlining cimport inlined_void, kept_rolled
from common.options cimport write_defaults
from grid.options cimport grid_defaults, read_grid_options
from noripan_api cimport NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context, noripan_error, noripan_grid_options

cdef extern from "grid/tiles.h" nogil:
    ctypedef unsigned long long Tiles  # really a vector of tiles: only bitwise operators apply
    const int TILES_PER_VECTOR
    Tiles tiles_at(const uint64_t *values, const uint32_t *at)
    bint any_in_tiles(Tiles tiles)
    uint64_t with_north_and_south(uint64_t cells)
    uint64_t with_neighbors(uint64_t cells, bint diagonal)
    Tiles tiles_with_neighbors "with_neighbors"(Tiles cells, bint diagonal)

cdef enum:
    VISITS_BETWEEN_CHECKS = 65536
    GROUP = 8  # tiles that grow side by side in vectors

cdef struct Fill:
    const uint8_t *cells
    int32_t cell_size
    uint64_t value  # cells equal to it are open
    int64_t height
    int64_t width
    int64_t stride  # tiles a band, the empty one included
    int64_t bands  # the two empty ones included
    int64_t top  # bands top to bottom are packed
    int64_t bottom
    uint32_t safe_from  # the tiles whose neighbors are all packed
    uint32_t safe_until
    uint64_t *opened
    uint64_t *unreached  # open cells that the fill has not taken
    uint64_t *seeds  # nonzero exactly for the tiles in the queue
    uint32_t *queue
    uint32_t queue_mask


cdef bint open_fill(noripan_context *context, Fill *fill, int32_t height, int32_t width) noexcept nogil:
    fill.height = height
    fill.width = width
    fill.stride = (width + 7) // 8 + 1
    fill.bands = (height + 7) // 8 + 2
    cdef int64_t tiles = fill.stride * fill.bands + 1
    fill.queue_mask = 1
    while fill.queue_mask < tiles:
        fill.queue_mask = 2 * fill.queue_mask + 1
    fill.opened = <uint64_t *>allocate(context, 3 * tiles * sizeof(uint64_t) + (fill.queue_mask + 1) * sizeof(uint32_t))
    if fill.opened == NULL:
        return False
    fill.unreached = fill.opened + tiles
    fill.seeds = fill.unreached + tiles
    fill.queue = <uint32_t *>(fill.seeds + tiles)
    return True


cdef inline void pack_rows(const cell_t *cells, cell_t value, int64_t rows, int64_t width, uint8_t *out) noexcept nogil:
    """In a last band of under 8 rows, the first row is read in place of the missing ones."""
    cdef int64_t[8] starts
    cdef int64_t row, col
    cdef uint8_t column, present = (1 << rows) - 1
    for row in range(8):
        starts[row] = row * width if row < rows else 0
    for col in range(width):
        column = 0
        for row in range(8):
            column |= <uint8_t>(1 << row) & -<uint8_t>(cells[starts[row] + col] == value)
        out[col] = column & present


cdef void pack_band(Fill *fill, int64_t band) noexcept nogil:
    cdef int64_t first = band * fill.stride, size = (fill.stride + 1) * sizeof(uint64_t)
    cdef int64_t rows = min(8, fill.height - 8 * (band - 1))
    cdef uint8_t *out = <uint8_t *>(fill.opened + first + 1)
    cdef const uint8_t *cells
    memset(fill.opened + first, 0, size)
    memset(fill.seeds + first, 0, size)
    if 0 < band < fill.bands - 1:
        cells = fill.cells + 8 * (band - 1) * fill.width * fill.cell_size
        if fill.cell_size == 1:
            pack_rows(cells, <uint8_t>fill.value, rows, fill.width, out)
        elif fill.cell_size == 2:
            pack_rows(<const uint16_t *>cells, <uint16_t>fill.value, rows, fill.width, out)
        elif fill.cell_size == 4:
            pack_rows(<const uint32_t *>cells, <uint32_t>fill.value, rows, fill.width, out)
        else:
            pack_rows(<const uint64_t *>cells, fill.value, rows, fill.width, out)
    memcpy(fill.unreached + first, fill.opened + first, size)


cdef void pack_around(Fill *fill, int64_t band) noexcept nogil:
    while fill.top >= band:
        fill.top -= 1
        pack_band(fill, fill.top)
    while fill.bottom <= band:
        fill.bottom += 1
        pack_band(fill, fill.bottom)
    fill.safe_from, fill.safe_until = (fill.top + 1) * fill.stride, fill.bottom * fill.stride


cdef inline bint is_open(uint64_t tile) noexcept nogil:
    return tile == ~<uint64_t>0


cdef inline uint64_t region_in_tile(uint64_t region, uint64_t room, bint diagonal) noexcept nogil:
    """Several steps for each test: a spare step costs less than a mispredicted branch."""
    cdef uint64_t before = 0
    cdef int _step
    if is_open(room):
        return room
    while region != before:
        for _step in range(4):
            before = region
            region = with_neighbors(region, diagonal) & room
    return region


cdef inline void grow_group(const Fill *fill, const uint32_t *tiles, uint64_t *regions, bint diagonal) noexcept nogil:
    """One tile's steps wait on each other; a group's do not."""
    cdef Tiles[GROUP] grown, room, before
    cdef Tiles changed
    cdef int _step, i, vectors = GROUP // TILES_PER_VECTOR
    for i in range(vectors):
        grown[i] = tiles_at(fill.seeds, tiles + i * TILES_PER_VECTOR)
        room[i] = tiles_at(fill.unreached, tiles + i * TILES_PER_VECTOR)
    while True:
        for _step in range(kept_rolled(4)):
            for i in range(vectors):
                before[i] = grown[i]
                grown[i] = tiles_with_neighbors(grown[i], diagonal) & room[i]
        changed = grown[0] ^ before[0]
        for i in range(1, vectors):
            changed |= grown[i] ^ before[i]
        if not any_in_tiles(changed):
            break
    for i in range(vectors):
        (<Tiles *>regions)[i] = grown[i]


cdef inline bint seed_tile(Fill *fill, int64_t tile, uint64_t edge) noexcept nogil:
    """Seed a tile with the cells of `edge` that it still has. Return whether it must join the queue."""
    cdef uint64_t fresh = edge & fill.unreached[tile], waiting = fill.seeds[tile]
    fill.seeds[tile] = waiting | fresh
    return (fresh != 0) & (waiting == 0)


cdef inline uint32_t push_if(Fill *fill, uint32_t tail, int64_t tile, bint wanted) noexcept nogil:
    fill.queue[tail & fill.queue_mask] = tile
    return tail + wanted


cdef inline uint32_t offer(Fill *fill, uint32_t tail, int64_t tile, uint64_t edge) noexcept nogil:
    return push_if(fill, tail, tile, seed_tile(fill, tile, edge))


cdef inline int64_t run_corridor(Fill *fill, int64_t tile, int64_t step, uint64_t edge) noexcept nogil:
    """Take the rows of `edge` through each tile where they are a walled corridor. Return the tile that ends it."""
    cdef uint64_t rows = edge * BYTE_LOWS
    cdef uint64_t near = with_north_and_south(rows)
    cdef uint64_t above = rows << 7 & BYTE_HIGHS, below = rows >> 7 & BYTE_LOWS
    cdef uint64_t *unreached = fill.unreached
    while unreached[tile] & near == rows and not (
        unreached[tile - fill.stride] & above | unreached[tile + fill.stride] & below | fill.seeds[tile]
    ):
        unreached[tile] ^= rows
        tile += step
    return tile


cdef inline inlined_void seed_neighbors(
    Fill *fill, uint32_t *queued, int64_t tile, int64_t west, int64_t east, uint64_t region, bint diagonal
) noexcept nogil:
    """`queued` is the queue's tail. `west` and `east` are beside the tile, or past a corridor that it is part of."""
    cdef uint64_t column = region, row = region
    cdef int64_t stride = fill.stride
    cdef uint32_t tail = queued[0]
    if diagonal:
        column = with_north_and_south(region)
        row = region | region << 8 | region >> 8
        tail = offer(fill, tail, east + stride, region >> 63)
        tail = offer(fill, tail, west - stride, region << 63)
        tail = offer(fill, tail, east - stride, (region >> 56 & 1) << 7)
        tail = offer(fill, tail, west + stride, (region >> 7 & 1) << 56)
    tail = offer(fill, offer(fill, tail, east, column >> 56), west, column << 56)
    tail = offer(fill, tail, tile + stride, row >> 7 & BYTE_LOWS)
    queued[0] = offer(fill, tail, tile - stride, row << 7 & BYTE_HIGHS)


cdef inline void take(Fill *fill, int64_t tile, uint64_t region) noexcept nogil:
    fill.seeds[tile] = 0
    fill.unreached[tile] ^= region


cdef inline uint32_t take_open_run(Fill *fill, uint32_t tail, int64_t tile) noexcept nogil:
    """Take the tiles with no wall that are in a row with one, as a scanline fill takes cells.

    Of such tiles in the bands above and below, only the first of each run is seeded, since it will take the rest.
    """
    cdef uint64_t *unreached = fill.unreached
    cdef int64_t first = tile, end = tile + 1, step, beside
    cdef uint64_t edge, before
    cdef int side
    while is_open(unreached[first - 1]) and not fill.seeds[first - 1]:
        first -= 1
    while is_open(unreached[end]) and not fill.seeds[end]:
        end += 1
    fill.seeds[tile] = 0
    memset(unreached + first, 0, (end - first) * sizeof(uint64_t))
    tail = offer(fill, offer(fill, tail, end, 255), first - 1, <uint64_t>255 << 56)
    for side in range(2):
        step, edge, before = fill.stride if side else -fill.stride, BYTE_LOWS if side else BYTE_HIGHS, 0
        for beside in range(first + step, end + step):
            if unreached[beside] and not is_open(unreached[beside] & before):
                tail = offer(fill, tail, beside, edge)
            before = unreached[beside]
    return tail


cdef inline uint32_t visit_tile(Fill *fill, uint32_t tail, int64_t tile, bint diagonal) noexcept nogil:
    if not diagonal and is_open(fill.unreached[tile]):
        return take_open_run(fill, tail, tile)
    cdef uint64_t region = region_in_tile(fill.seeds[tile], fill.unreached[tile], diagonal)
    cdef int64_t west = tile - 1, east = tile + 1
    take(fill, tile, region)
    if not diagonal and rarely(region == (region & 255) * BYTE_LOWS):
        east = run_corridor(fill, east, 1, region & 255)
        west = run_corridor(fill, west, -1, region & 255)
    seed_neighbors(fill, &tail, tile, west, east, region, diagonal)
    return tail


cdef inline uint32_t visit_group(Fill *fill, uint32_t tail, const uint32_t *tiles, bint diagonal) noexcept nogil:
    cdef uint64_t[GROUP] regions
    cdef int64_t i, tile
    grow_group(fill, tiles, regions, diagonal)
    for i in range(GROUP):
        take(fill, tiles[i], regions[i])
    for i in range(GROUP):
        tile = tiles[i]
        seed_neighbors(fill, &tail, tile, tile - 1, tile + 1, regions[i], diagonal)
    return tail


cdef inline void pack_for(Fill *fill, uint32_t tile) noexcept nogil:
    if rarely(not fill.safe_from <= tile < fill.safe_until):
        pack_around(fill, tile // fill.stride)


cdef inline int32_t spread(
    noripan_context *context, Fill *shared, int64_t tile, uint64_t seed, bint diagonal
) noexcept nogil:
    cdef Fill fill = shared[0]  # a copy that no store can alias, and so stays in registers
    cdef uint32_t head = 0, reported = 0, tail = offer(&fill, 0, tile, seed)
    cdef uint32_t[GROUP] tiles
    cdef int32_t i, status = NORIPAN_OK
    while head != tail and status == NORIPAN_OK:
        tile = fill.queue[head & fill.queue_mask]
        if tail - head >= GROUP and not is_open(fill.unreached[tile]):
            for i in range(GROUP):
                tiles[i] = fill.queue[(head + i) & fill.queue_mask]
                pack_for(shared, tiles[i])
            tail = visit_group(&fill, tail, tiles, diagonal)
            head += GROUP
        else:
            pack_for(shared, tile)
            tail = visit_tile(&fill, tail, tile, diagonal)
            head += 1
        if rarely(head - reported >= VISITS_BETWEEN_CHECKS):
            status, reported = spend(context, 64 * (head - reported)), head
    return status or spend(context, 64 * (head - reported))


cdef int32_t fill_from(
    noripan_context *context, Fill *fill, int64_t row, int64_t col, int32_t connectivity
) noexcept nogil:
    cdef int64_t band = row // 8 + 1
    cdef int64_t tile = band * fill.stride + col // 8 + 1
    cdef uint64_t seed = bit(col % 8 * 8 + row % 8)
    fill.top = fill.bottom = band
    pack_band(fill, band)
    pack_around(fill, band)
    if connectivity == 8:
        return spread(context, fill, tile, seed, True)
    return spread(context, fill, tile, seed, False)


cdef void write_band(Fill *fill, int64_t band, uint8_t *mask) noexcept nogil:
    """Write the columns from the band's first reached tile to its last."""
    cdef uint64_t *reached = fill.opened + band * fill.stride + 1
    cdef const uint64_t *unreached = fill.unreached + band * fill.stride + 1
    cdef int64_t row, col, tile, first = 0, last = fill.stride - 1, whole = fill.width // 8
    cdef uint64_t cells
    cdef uint8_t *out
    for tile in range(last):
        reached[tile] ^= unreached[tile]
    while last > 0 and reached[last - 1] == 0:
        last -= 1
    while first < last and reached[first] == 0:
        first += 1
    for row in range(min(8, fill.height - 8 * (band - 1))):
        out = mask + (8 * (band - 1) + row) * fill.width
        for tile in range(first, min(last, whole)):
            cells = reached[tile] >> row & BYTE_LOWS
            memcpy(out + 8 * tile, &cells, 8)
        if last > whole:
            cells = reached[whole] >> row & BYTE_LOWS
            for col in range(fill.width % 8):
                out[8 * whole + col] = <uint8_t>(cells >> 8 * col)


cdef public int32_t noripan_grid_defaults(noripan_grid_options *options, int32_t size) noexcept nogil:
    cdef noripan_grid_options defaults = grid_defaults()
    return write_defaults(options, size, &defaults, sizeof(defaults))


cdef public int32_t noripan_grid_fill_region(
    noripan_context *context, const noripan_grid_options *given, const void *cells, int32_t cell_size, int32_t height,
    int32_t width, int32_t row, int32_t col, uint8_t *mask, noripan_error *error,
) noexcept nogil:
    cdef noripan_grid_options options
    cdef int32_t status = (
        check_grid(error, "cells", cells, height, width) or check_cell(error, "start", row, col, height, width)
        or read_grid_options(error, given, &options) or check_cell_size(error, cell_size)
        or check_given(error, "mask", mask)
    )
    if status != NORIPAN_OK:
        return status
    cdef Fill fill
    if not open_fill(context, &fill, height, width):
        return NORIPAN_NO_MEMORY
    fill.cells = <const uint8_t *>cells
    fill.cell_size = cell_size
    fill.value = 0
    memcpy(&fill.value, fill.cells + (row * fill.width + col) * cell_size, cell_size)
    status = fill_from(context, &fill, row, col, options.connectivity)
    cdef int64_t band
    if status == NORIPAN_OK:
        for band in range(fill.top + 1, fill.bottom):
            write_band(&fill, band, mask)
    release(context, fill.opened)
    return status


cdef bint floor_is_left(Fill *fill) noexcept nogil:
    """Bands above the fill's start hold no floor, so only those from its top down need a look."""
    cdef uint64_t left = 0
    cdef int64_t tile
    pack_around(fill, fill.bands - 2)
    for tile in range(fill.top * fill.stride, fill.bands * fill.stride):
        left |= fill.unreached[tile]
    return left != 0


cdef public int32_t noripan_grid_check_connected(
    noripan_context *context, const noripan_grid_options *given, const uint8_t *walls, int64_t count, int32_t height,
    int32_t width, uint8_t *connected, noripan_error *error,
) noexcept nogil:
    cdef noripan_grid_options options
    cdef int32_t status = (
        check_grid(error, "walls", walls, height, width) or read_grid_options(error, given, &options)
        or check_output(error, "connected", connected, count)
    )
    if status != NORIPAN_OK:
        return status
    cdef Fill fill
    if not open_fill(context, &fill, height, width):
        return NORIPAN_NO_MEMORY
    fill.cell_size = 1
    fill.value = 0
    cdef int64_t item = 0, start, cells = fill.height * fill.width
    while item < count and status == NORIPAN_OK:
        fill.cells = walls + item * cells
        start = 0
        while start < cells and fill.cells[start]:
            start += 1
        connected[item] = True
        if start < cells:
            status = fill_from(context, &fill, start // width, start % width, options.connectivity)
            connected[item] = not floor_is_left(&fill)
        item += 1
    release(context, fill.opened)
    return status
