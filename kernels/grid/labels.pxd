# Labels: join the runs of each row to those above (see runs.pxd), then paint each run with its region's number.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport count_bits, nonzero_bytes, paint_runs
from common.context cimport allocate, release, spend
from grid.runs cimport RUNS_IN_A_WORD, RowWalk, advance, join_words, number_regions, run_at, walk_from
from noripan_api cimport NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context


cdef inline void pack_row(const uint8_t *mask, int32_t width, uint64_t *words) noexcept nogil:
    cdef uint8_t[64] tail
    cdef int word
    for word in range(width // 64):
        words[word] = nonzero_bytes(mask + 64 * word)
    if width % 64:
        memset(tail, 0, 64)
        memcpy(tail, mask + width - width % 64, width % 64)
        words[width // 64] = nonzero_bytes(tail)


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
            paint_runs(out + 8 * group, run_labels + runs, starts, cells)
        else:
            paint_runs(tail, run_labels + runs, starts, cells)
            memcpy(out + 8 * group, tail, width % 8 * sizeof(int32_t))
        runs += count_bits(starts)
    return runs


cdef inline int32_t label_runs(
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


cdef inline int32_t label_regions(
    noripan_context *context, const uint8_t *mask, int32_t height, int32_t width, bint diagonal, int32_t *labels
) noexcept nogil:
    cdef int64_t most_runs = <int64_t>height * ((width + 1) // 2)
    cdef uint64_t *bits = <uint64_t *>allocate(context, (height + 1) * ((width + 63) // 64) * sizeof(uint64_t))
    cdef int32_t *parent = <int32_t *>allocate(context, (most_runs + 1 + RUNS_IN_A_WORD) * sizeof(int32_t))
    cdef int32_t result = NORIPAN_NO_MEMORY
    if bits != NULL and parent != NULL:
        result = label_runs(context, mask, height, width, diagonal, bits, parent, labels)
    release(context, bits)
    release(context, parent)
    return result
