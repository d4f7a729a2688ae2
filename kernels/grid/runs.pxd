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

from libc.stdint cimport int32_t, uint64_t

from common.bits cimport bits_through, count_bits, lowest_bit, rarely
from common.inlining cimport inlined_void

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


cdef inline int32_t root_of(int32_t *parent, int32_t run) noexcept nogil:
    run = parent[parent[parent[run]]]
    while rarely(parent[run] != run):
        parent[run] = parent[parent[run]]
        run = parent[run]
    return run


cdef inline inlined_void join_words(
    int32_t *parent, const RowWalk *above, const RowWalk *here, bint diagonal
) noexcept nogil:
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


cdef inline int32_t number_regions(int32_t *parent, int32_t runs) noexcept nogil:
    """Replace each run's parent with its region's label."""
    cdef int32_t run, regions = 0, is_root
    parent[0] = 0
    for run in range(1, runs + 1):
        is_root = parent[run] == run
        regions += is_root
        parent[run] = regions if is_root else parent[parent[run]]
    return regions
