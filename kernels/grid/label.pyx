# Connected components by runs.
#
# Each row is packed into 64-bit words, and its runs of set cells are numbered in raster order. Two runs in
# neighboring rows have one contact: the column where the later of them starts. The number of the run at a column is a
# count of the run starts up to it, so contacts become unions with no walk over cells.
#
#   above     . # # # . . # #
#   here      # # . # # # # .
#   contacts    ^   ^     ^
#
# A union keeps the lower run as the root, which numbers the regions in raster order.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport bits_through, count_bits, lowest_bit, nonzero_bytes, rarely, spread_values
from common.context cimport allocate, is_connectivity, is_grid, release, spend
from noripan_api cimport NORIPAN_BAD_ARGUMENT, NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context

cdef enum:
    RUNS_IN_A_WORD = 32

cdef struct RowWalk:
    uint64_t cells
    uint64_t starts
    uint64_t after  # cells whose left neighbor is set
    int32_t runs_before  # the number of the last run that starts before this word


cdef inline RowWalk walk_from(int32_t runs_before) noexcept nogil:
    return RowWalk(0, 0, 0, runs_before)


cdef inline void advance(RowWalk *walk, uint64_t cells) noexcept nogil:
    walk.runs_before += count_bits(walk.starts)
    walk.after = cells << 1 | walk.cells >> 63
    walk.cells = cells
    walk.starts = cells & ~walk.after


cdef inline int32_t run_at(const RowWalk *walk, int col) noexcept nogil:
    return walk.runs_before + count_bits(walk.starts & bits_through(col))


cdef inline void pack_row(const uint8_t *mask, int32_t width, uint64_t *words) noexcept nogil:
    cdef uint8_t[64] tail
    cdef int word
    for word in range(width // 64):
        words[word] = nonzero_bytes(mask + 64 * word)
    if width % 64:
        memset(tail, 0, 64)
        memcpy(tail, mask + width - width % 64, width % 64)
        words[width // 64] = nonzero_bytes(tail)


cdef inline int32_t root_of(int32_t *parent, int32_t run) noexcept nogil:
    run = parent[parent[parent[run]]]
    while rarely(parent[run] != run):
        parent[run] = parent[parent[run]]
        run = parent[run]
    return run


cdef inline void join_words(int32_t *parent, const RowWalk *above, const RowWalk *here, bint diagonal) noexcept nogil:
    cdef uint64_t contacts = here.starts & above.cells | above.starts & here.cells
    if diagonal:
        contacts |= here.starts & above.after | above.starts & here.after
    # Adding a run's start carries along the run to its first contact. That contact needs no union: the run is new.
    cdef uint64_t firsts = ((here.cells & ~contacts) + here.starts) & contacts
    cdef int32_t run, other, one_root, other_root
    cdef int col
    for run in range(here.runs_before + 1, here.runs_before + 1 + RUNS_IN_A_WORD):
        parent[run] = run
    contacts ^= firsts
    while firsts:
        col = lowest_bit(firsts)
        firsts &= firsts - 1
        parent[run_at(here, col)] = parent[parent[run_at(above, col)]]
    while contacts:
        col = lowest_bit(contacts)
        contacts &= contacts - 1
        run, other = run_at(here, col), run_at(above, col)
        one_root, other_root = root_of(parent, run), root_of(parent, other)
        parent[max(one_root, other_root)] = parent[run] = min(one_root, other_root)


cdef int32_t number_regions(int32_t *parent, int32_t runs) noexcept nogil:
    """Replace each run's parent with its region's label."""
    cdef int32_t run, regions = 0, is_root
    parent[0] = 0
    for run in range(1, runs + 1):
        is_root = parent[run] == run
        regions += is_root
        parent[run] = regions if is_root else parent[parent[run]]
    return regions


cdef inline int32_t paint_row(
    const uint8_t *row, int32_t width, const int32_t *run_labels, int32_t runs, int32_t *out
) noexcept nogil:
    cdef int32_t[8] tail
    cdef uint8_t cells, starts, before = 0
    cdef int group
    for group in range((width + 7) // 8):
        cells = row[group]
        starts = cells & ~(cells << 1 | before >> 7)
        before = cells
        if group < width // 8:
            spread_values(out + 8 * group, run_labels + runs, starts, cells)
        else:
            spread_values(tail, run_labels + runs, starts, cells)
            memcpy(out + 8 * group, tail, width % 8 * sizeof(int32_t))
        runs += count_bits(starts)
    return runs


cdef int32_t label_runs(
    noripan_context *context, const uint8_t *mask, int64_t height, int32_t width, bint diagonal, uint64_t *bits,
    int32_t *parent, int32_t *labels,
) noexcept nogil:
    cdef int64_t row, word, words = (width + 63) // 64
    cdef int32_t runs = 0, runs_above = 0, status
    cdef RowWalk above, here
    memset(bits, 0, words * sizeof(uint64_t))  # an empty row above the grid
    for row in range(height):
        pack_row(mask + row * width, width, bits + (row + 1) * words)
        above, here = walk_from(runs_above), walk_from(runs)
        for word in range(row * words, (row + 1) * words):
            advance(&above, bits[word])
            advance(&here, bits[word + words])
            join_words(parent, &above, &here, diagonal)
        runs_above, runs = runs, run_at(&here, 63)
        status = spend(context, width)
        if status != NORIPAN_OK:
            return status
    cdef int32_t regions = number_regions(parent, runs)
    runs = 0
    for row in range(height):
        runs = paint_row(<const uint8_t *>(bits + (row + 1) * words), width, parent, runs, labels + row * width)
        status = spend(context, 0)
        if status != NORIPAN_OK:
            return status
    return regions


cdef public int32_t noripan_grid_label(
    noripan_context *context, const uint8_t *mask, int32_t height, int32_t width, int32_t connectivity, int32_t *labels
) noexcept nogil:
    if mask == NULL or labels == NULL or not is_grid(height, width) or not is_connectivity(connectivity):
        return NORIPAN_BAD_ARGUMENT
    cdef int64_t most_runs = <int64_t>height * ((width + 1) // 2)
    cdef uint64_t *bits = <uint64_t *>allocate(context, (height + 1) * ((width + 63) // 64) * sizeof(uint64_t))
    cdef int32_t *parent = <int32_t *>allocate(context, (most_runs + 1 + RUNS_IN_A_WORD) * sizeof(int32_t))
    cdef int32_t result = NORIPAN_NO_MEMORY
    if bits != NULL and parent != NULL:
        result = label_runs(context, mask, height, width, connectivity == 8, bits, parent, labels)
    release(context, bits)
    release(context, parent)
    return result
