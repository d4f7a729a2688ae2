# Match scans over a batch as one long line of cells, with a bit for each cell.
#
#   cells    2 2 2 2 1 0 0 0      Cell i pairs with the one a step on: i + 1 across, and i + width down.
#   pairs    1 1 1 0 0 0 0 0      A run of three starts where two pairs follow each other, if it `fits` on its row and
#   starts   1 1 0 0 0 0 0 0      its board. A cell is matched when a run starts at it, or one or two steps back.
#   matched  1 1 1 1 0 0 0 0
#
# Each pass is a branch-free loop over a chunk of whole boards, whose bits stay in the L1 cache.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport bit, bits_through, bytes_of_bits, cell_t, lowest_bit, prefetch
from common.checks cimport check_cell_size, check_given, check_grid, check_least
from common.context cimport allocate, fill_bytes, release, spend
from match3.types cimport match_type
from noripan_api cimport NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context, noripan_error

cdef extern from "match3/scan.h" nogil:
    uint64_t paired_cells(const void *cells, const void *others, int size)

cdef enum:
    CHUNK_CELLS = 6144
    STRETCH = 4096  # words between looks at the context

cdef struct Direction:
    int64_t step
    uint64_t *fits
    uint64_t *pairs
    uint64_t *starts

cdef struct Scan:
    noripan_context *context
    const uint8_t *cells  # from the chunk's first
    const uint8_t *soon  # a byte a cell that is about to be written, and is fetched while the cells are read
    int32_t cell_size
    int64_t left  # cells from there to the end of the batch
    int64_t size  # cells in the chunk
    Direction across
    Direction down
    uint64_t *matched
    uint64_t *memory  # all the lines of bits, with two rows of zeros between them

cdef struct Outputs:  # one kind, with the others null
    uint8_t *matched
    int32_t *across
    int32_t *down
    uint8_t *types


cdef inline int64_t words_for(int64_t cells) noexcept nogil:
    return (cells + 63) >> 6


cdef inline uint64_t bits_from(const uint64_t *line, int64_t word, int64_t offset) noexcept nogil:
    """The 64 bits that begin `offset` cells after a word does, or before it."""
    line += word + (offset >> 6)
    return line[0] >> (offset & 63) | line[1] << 1 << (63 - (offset & 63))


cdef inline int64_t boards_in_chunk(int64_t cells) noexcept nogil:
    """A multiple of 64 where there is room, so that every chunk is aligned as the first."""
    cdef int64_t boards = CHUNK_CELLS // cells
    return boards & ~63 or boards


cdef void mark_fits(uint64_t *fits, int64_t cells, int64_t period, int64_t room) noexcept nogil:
    """Set the first `room` bits of each `period`."""
    cdef int64_t start = 0, cell, count
    while start < cells:
        cell = start
        while cell < start + room:
            count = min(start + room - cell, 64 - (cell & 63))
            fits[cell >> 6] |= bits_through(count - 1) << (cell & 63)
            cell += count
        start += period


cdef bint open_scan(Scan *scan, int64_t height, int64_t width) noexcept nogil:
    cdef int64_t gap = words_for(2 * width) + 1, line = words_for(scan.size) + gap
    scan.memory = <uint64_t *>allocate(scan.context, (gap + 7 * line) * sizeof(uint64_t))
    if scan.memory == NULL:
        return False
    cdef uint64_t *first = <uint64_t *>memset(scan.memory, 0, (gap + 7 * line) * sizeof(uint64_t)) + gap
    scan.across = Direction(1, first, first + line, first + 2 * line)
    scan.down = Direction(width, first + 3 * line, first + 4 * line, first + 5 * line)
    scan.matched = first + 6 * line
    mark_fits(scan.across.fits, scan.size, width, width - 2)
    mark_fits(scan.down.fits, scan.size, height * width, (height - 2) * width)
    return True


cdef inline uint64_t paired(const cell_t *cells, const cell_t *others) noexcept nogil:
    return paired_cells(cells, others, sizeof(cell_t))


cdef inline const cell_t *readable(const cell_t *cells, int64_t start, int64_t stop, cell_t *spare) noexcept nogil:
    """64 cells from `start`, with empty ones from `stop` on."""
    if start + 64 <= stop:
        return cells + start
    memset(spare, 0, 64 * sizeof(cell_t))
    if start < stop:
        memcpy(spare, cells + start, (stop - start) * sizeof(cell_t))
    return spare


cdef void mark_pairs(const Scan *scan, const cell_t *cells, int64_t first, int64_t stop) noexcept nogil:
    cdef int64_t word, width = scan.down.step, safe = max(first, min(stop, (scan.left - width) >> 6))
    cdef uint64_t *across = scan.across.pairs
    cdef uint64_t *down = scan.down.pairs
    cdef const uint8_t *soon = scan.soon
    cdef const cell_t *here
    cdef cell_t[128] spare
    for word in range(first, safe):
        here = cells + 64 * word
        prefetch(soon + 64 * word)
        across[word], down[word] = paired(here, here + 1), paired(here, here + width)
    for word in range(safe, stop):
        here = readable(cells, 64 * word, scan.left, &spare[0])
        across[word] = paired(here, readable(cells, 64 * word + 1, scan.left, &spare[64]))
        down[word] = paired(here, readable(cells, 64 * word + width, scan.left, &spare[64]))


cdef inline void mark_starts(Direction way, int64_t words) noexcept nogil:
    cdef int64_t word
    for word in range(words):
        way.starts[word] = way.fits[word] & way.pairs[word] & bits_from(way.pairs, word, way.step)


cdef int32_t find_runs(const Scan *scan) noexcept nogil:
    cdef int64_t first = 0, stop, words = words_for(scan.size)
    cdef int32_t status = NORIPAN_OK
    while first < words and status == NORIPAN_OK:
        stop = min(first + STRETCH, words)
        if scan.cell_size == 1:
            mark_pairs(scan, scan.cells, first, stop)
        elif scan.cell_size == 2:
            mark_pairs(scan, <const uint16_t *>scan.cells, first, stop)
        elif scan.cell_size == 4:
            mark_pairs(scan, <const uint32_t *>scan.cells, first, stop)
        else:
            mark_pairs(scan, <const uint64_t *>scan.cells, first, stop)
        status = spend(scan.context, min(64 * stop, scan.size) - 64 * first)
        first = stop
    mark_starts(scan.across, words)
    mark_starts(scan.down, words)
    return status


cdef inline uint64_t cells_in_runs(const uint64_t *starts, int64_t word, int64_t step) noexcept nogil:
    return starts[word] | bits_from(starts, word, -step) | bits_from(starts, word, -2 * step)


cdef int32_t write_matched(const Scan *shared, uint8_t *out) noexcept nogil:
    cdef Scan scan = shared[0]  # a copy that no store can alias, and so stays in registers
    cdef int32_t status = NORIPAN_OK
    cdef int64_t word, first = 0, words = words_for(scan.size), whole = min(words, scan.left >> 6)
    cdef uint8_t[64] last
    for word in range(words):
        scan.matched[word] = (
            cells_in_runs(scan.across.starts, word, 1) | cells_in_runs(scan.down.starts, word, scan.down.step)
        )
    while first < whole and status == NORIPAN_OK:
        for word in range(first, min(first + STRETCH, whole)):
            prefetch(scan.cells + scan.size + 64 * word)
            bytes_of_bits(out + 64 * word, scan.matched[word])
        first += STRETCH
        status = spend(scan.context, 0)
    if whole < words:
        bytes_of_bits(last, scan.matched[whole])
        memcpy(out + 64 * whole, last, scan.size - 64 * whole)
    return status


cdef inline int32_t run_length(Direction way, int64_t cell) noexcept nogil:
    """A run of n cells is n - 2 starts in a row."""
    cdef int32_t length = 2
    while way.starts[cell >> 6] & bit(cell & 63):
        length += 1
        cell += way.step
    return length


cdef int32_t write_runs(const Scan *scan, Direction way, int32_t *lengths, uint8_t *types) noexcept nogil:
    """Write each run's length in its cells, or else add it to their types."""
    cdef int64_t word, cell, written = 0
    cdef int32_t length, status, _cell
    cdef uint64_t firsts
    for word in range(words_for(scan.size)):
        firsts = way.starts[word] & ~bits_from(way.starts, word, -way.step)
        while firsts:
            cell = 64 * word + lowest_bit(firsts)
            firsts &= firsts - 1
            length = run_length(way, cell)
            written += length
            for _cell in range(length):
                if types == NULL:
                    lengths[cell] = length
                else:
                    types[cell] = match_type(types[cell], length)
                cell += way.step
        if written > 64 * STRETCH:
            written, status = 0, spend(scan.context, 0)
            if status != NORIPAN_OK:
                return status
    return NORIPAN_OK


cdef int32_t write_chunk(const Scan *scan, Outputs out, int64_t at) noexcept nogil:
    if out.matched != NULL:
        return write_matched(scan, out.matched + at)
    if out.types != NULL:
        return (
            fill_bytes(scan.context, out.types + at, 0, scan.size)
            or write_runs(scan, scan.across, NULL, out.types + at)
            or write_runs(scan, scan.down, NULL, out.types + at)
        )
    return (
        fill_bytes(scan.context, out.across + at, 0, scan.size * sizeof(int32_t))
        or fill_bytes(scan.context, out.down + at, 0, scan.size * sizeof(int32_t))
        or write_runs(scan, scan.across, out.across + at, NULL)
        or write_runs(scan, scan.down, out.down + at, NULL)
    )


cdef int32_t scan_batch(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    Outputs out, noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_grid(error, "boards", boards, height, width) or check_cell_size(error, cell_size)
        or check_least(error, "count", count, 0)
    )
    if status != NORIPAN_OK:
        return status
    cdef Scan scan
    cdef int64_t done, cells = <int64_t>height * width
    scan.context, scan.cells, scan.cell_size = context, <const uint8_t *>boards, cell_size
    scan.left, scan.size = count * cells, cells * max(1, min(count, boards_in_chunk(cells)))
    if not open_scan(&scan, height, width):
        return NORIPAN_NO_MEMORY
    while scan.left and status == NORIPAN_OK:
        scan.size = min(scan.size, scan.left)
        done = count * cells - scan.left
        scan.soon = scan.cells if out.matched == NULL else out.matched + done
        status = find_runs(&scan) or write_chunk(&scan, out, done)
        scan.cells += scan.size * cell_size
        scan.left -= scan.size
    release(context, scan.memory)
    return status


cdef public int32_t noripan_match3_find_matches(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    uint8_t *matched, noripan_error *error,
) noexcept nogil:
    return (
        check_given(error, "matched", matched)
        or scan_batch(context, boards, cell_size, count, height, width, Outputs(matched, NULL, NULL, NULL), error)
    )


cdef public int32_t noripan_match3_find_run_lengths(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    int32_t *across, int32_t *down, noripan_error *error,
) noexcept nogil:
    return (
        check_given(error, "across", across) or check_given(error, "down", down)
        or scan_batch(context, boards, cell_size, count, height, width, Outputs(NULL, across, down, NULL), error)
    )


cdef public int32_t noripan_match3_find_match_types(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    uint8_t *types, noripan_error *error,
) noexcept nogil:
    return (
        check_given(error, "types", types)
        or scan_batch(context, boards, cell_size, count, height, width, Outputs(NULL, NULL, NULL, types), error)
    )
