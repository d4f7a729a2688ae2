# Match scans over a batch as one long vector of cells.
#
# A run of three starts at cell i when it equals cells i + 1 and i + 2, or i + width and i + 2 * width. `fits` says
# where such a run would stay on its row and its board. A cell is matched when a run starts at it, or one or two steps
# back. Both passes are branch-free loops over a chunk of whole boards that stays in the L1 cache.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport cell_t
from common.context cimport allocate, is_cell_size, is_grid, release, spend
from match3.types cimport match_type
from noripan_api cimport NORIPAN_BAD_ARGUMENT, NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context

cdef enum:
    ACROSS = 1
    DOWN = 2
    CHUNK_CELLS = 6144

cdef struct Scan:
    const uint8_t *boards
    int32_t cell_size
    int64_t height
    int64_t width
    int64_t total  # cells in the batch
    int64_t chunk  # cells in a chunk
    uint8_t *fits
    uint8_t *starts  # ACROSS and DOWN for each cell of the chunk, after two rows of zeros


cdef int32_t open_scan(
    noripan_context *context, Scan *scan, const void *boards, int32_t cell_size, int64_t count, int32_t height,
    int32_t width,
) noexcept nogil:
    """On success the caller releases `scan.fits`."""
    if boards == NULL or count < 0 or not is_grid(height, width) or not is_cell_size(cell_size):
        return NORIPAN_BAD_ARGUMENT
    cdef int64_t row, board, cells = <int64_t>height * width
    cdef int64_t chunk_boards = max(1, min(count, CHUNK_CELLS // cells))
    scan[0] = Scan(<const uint8_t *>boards, cell_size, height, width, count * cells, chunk_boards * cells, NULL, NULL)
    scan.fits = <uint8_t *>allocate(context, 2 * scan.chunk + 2 * width)
    if scan.fits == NULL:
        return NORIPAN_NO_MEMORY
    scan.starts = scan.fits + scan.chunk + 2 * width
    memset(scan.fits + scan.chunk, 0, 2 * width)
    for row in range(height):
        memset(scan.fits + row * width, DOWN if row + 2 < height else 0, width)
        memset(scan.fits + row * width, ACROSS | DOWN if row + 2 < height else ACROSS, max(0, width - 2))
    for board in range(1, chunk_boards):
        memcpy(scan.fits + board * cells, scan.fits, cells)
    return NORIPAN_OK


cdef inline uint8_t three_from(const cell_t *cell, int64_t step) noexcept nogil:
    """All ones when a run of three starts here."""
    return -<uint8_t>((cell[0] != 0) & (cell[0] == cell[step]) & (cell[0] == cell[2 * step]))


cdef inline void mark_starts(const cell_t *cells, int64_t size, const Scan *scan) noexcept nogil:
    cdef int64_t i, width = scan.width
    cdef int64_t last_rows = max(0, size - 2 * width), last_cells = max(0, size - 2)
    cdef const uint8_t *fits = scan.fits
    cdef uint8_t *starts = scan.starts
    for i in range(last_rows):
        starts[i] = fits[i] & (three_from(cells + i, 1) & ACROSS | three_from(cells + i, width) & DOWN)
    for i in range(last_rows, last_cells):
        starts[i] = fits[i] & three_from(cells + i, 1) & ACROSS
    memset(starts + last_cells, 0, size - last_cells)


cdef int64_t scan_chunk(const Scan *scan, int64_t done) noexcept nogil:
    """Fill `scan.starts` for the chunk that begins at cell `done`. Return its size."""
    cdef int64_t size = min(scan.chunk, scan.total - done)
    if scan.cell_size == 1:
        mark_starts(scan.boards + done, size, scan)
    elif scan.cell_size == 2:
        mark_starts(<const uint16_t *>scan.boards + done, size, scan)
    elif scan.cell_size == 4:
        mark_starts(<const uint32_t *>scan.boards + done, size, scan)
    else:
        mark_starts(<const uint64_t *>scan.boards + done, size, scan)
    return size


cdef void cells_in_runs(const uint8_t *starts, int64_t size, int64_t width, uint8_t *matched) noexcept nogil:
    cdef int64_t i
    cdef uint8_t runs
    for i in range(size):
        runs = starts[i] | (starts[i - 1] | starts[i - 2]) & ACROSS | (starts[i - width] | starts[i - 2 * width]) & DOWN
        matched[i] = runs != 0


cdef void measure_runs(
    const uint8_t *starts, int64_t size, int64_t step, uint8_t direction, int32_t *lengths
) noexcept nogil:
    """A run of n cells is n - 2 starts in a row."""
    cdef int64_t i, cell
    cdef int32_t length
    memset(lengths, 0, size * sizeof(int32_t))
    for i in range(size):
        if starts[i] & ~starts[i - step] & direction:
            length = 3
            while starts[i + (length - 2) * step] & direction:
                length += 1
            for cell in range(length):
                lengths[i + cell * step] = length


cdef int32_t scan_batch(
    noripan_context *context, Scan *scan, uint8_t *matched, int32_t *across, int32_t *down, uint8_t *types
) noexcept nogil:
    """Write `matched`; or `across` and `down`; or `types`, with those two as one chunk of scratch each."""
    cdef int64_t i, size, at, done = 0
    cdef int32_t status = NORIPAN_OK
    while done < scan.total and status == NORIPAN_OK:
        size = scan_chunk(scan, done)
        if matched != NULL:
            cells_in_runs(scan.starts, size, scan.width, matched + done)
        else:
            at = done if types == NULL else 0
            measure_runs(scan.starts, size, 1, ACROSS, across + at)
            measure_runs(scan.starts, size, scan.width, DOWN, down + at)
        if types != NULL:
            for i in range(size):
                types[done + i] = match_type(across[i], down[i])
        done += size
        status = spend(context, size)
    release(context, scan.fits)
    return status


cdef public int32_t noripan_match3_scan(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    uint8_t *matched,
) noexcept nogil:
    cdef Scan scan
    if matched == NULL:
        return NORIPAN_BAD_ARGUMENT
    return (
        open_scan(context, &scan, boards, cell_size, count, height, width)
        or scan_batch(context, &scan, matched, NULL, NULL, NULL)
    )


cdef public int32_t noripan_match3_run_lengths(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    int32_t *across, int32_t *down,
) noexcept nogil:
    cdef Scan scan
    if across == NULL or down == NULL:
        return NORIPAN_BAD_ARGUMENT
    return (
        open_scan(context, &scan, boards, cell_size, count, height, width)
        or scan_batch(context, &scan, NULL, across, down, NULL)
    )


cdef public int32_t noripan_match3_match_types(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    uint8_t *types,
) noexcept nogil:
    cdef Scan scan
    if types == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef int32_t status = open_scan(context, &scan, boards, cell_size, count, height, width)
    if status != NORIPAN_OK:
        return status
    cdef int32_t *lengths = <int32_t *>allocate(context, 2 * scan.chunk * sizeof(int32_t))
    if lengths == NULL:
        release(context, scan.fits)
        return NORIPAN_NO_MEMORY
    status = scan_batch(context, &scan, NULL, lengths, lengths + scan.chunk, types)
    release(context, lengths)
    return status
