# Breadth-first distances with no branch in the inner loop.
#
# `unseen` is a byte a cell, with a wall between rows and above and below the grid. A queue entry holds a cell's index
# there in its low half and its index in the output in its high half, so one addition steps both.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memmove, memset

from common.checks cimport check_cells, check_given, check_grid, check_least
from common.context cimport allocate, fill_bytes, release, spend
from noripan_api cimport NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context, noripan_error

cdef enum:
    STRETCH = 4096  # entries between looks at the context, and before the queue moves back to its cached start


cdef inline uint64_t entry(uint64_t bordered, uint64_t plain) noexcept nogil:
    return bordered | plain << 32


cdef inline int64_t visit(uint8_t *unseen, uint64_t *queue, int64_t tail, uint64_t cell) noexcept nogil:
    cdef uint8_t fresh = unseen[<uint32_t>cell]
    unseen[<uint32_t>cell] = 0
    queue[tail] = cell
    return tail + fresh


cdef void mark_floor(const uint8_t *walls, int64_t height, int64_t width, uint8_t *unseen) noexcept nogil:
    cdef int64_t row, col
    memset(unseen, 0, width + 1)
    for row in range(height):
        unseen += width + 1
        for col in range(width):
            unseen[col] = walls[row * width + col] == 0
        unseen[width] = 0
    memset(unseen + width + 1, 0, width + 1)


cdef int32_t search(
    noripan_context *context, uint8_t *unseen, uint64_t *queue, int64_t tail, int64_t width, int32_t *steps
) noexcept nogil:
    cdef uint64_t cell, right = entry(1, 1), down = entry(width + 1, width)
    cdef int64_t head = 0, level_end = tail, stop, i
    cdef int32_t distance = 0, status = NORIPAN_OK
    while head < tail and status == NORIPAN_OK:
        stop = min(level_end, head + STRETCH)
        for i in range(head, stop):
            cell = queue[i]
            steps[cell >> 32] = distance
            tail = visit(unseen, queue, tail, cell - down)
            tail = visit(unseen, queue, tail, cell - right)
            tail = visit(unseen, queue, tail, cell + right)
            tail = visit(unseen, queue, tail, cell + down)
        status = spend(context, stop - head)
        head = stop
        if head == level_end:
            if head >= STRETCH:
                memmove(queue, queue + head, (tail - head) * sizeof(uint64_t))
                head, tail = 0, tail - head
            level_end = tail
            distance += 1
    return status


cdef public int32_t noripan_grid_find_distances(
    noripan_context *context, const uint8_t *walls, int32_t height, int32_t width, const int32_t *sources,
    int64_t source_count, int32_t *steps, noripan_error *error,
) noexcept nogil:
    cdef int64_t i, row, col, tail = 0, cells = <int64_t>height * width
    cdef int32_t status = (
        check_grid(error, "walls", walls, height, width) or check_given(error, "steps", steps)
        or check_least(error, "source_count", source_count, 0)
        or check_cells(error, "sources", sources, source_count, height, width)
    )
    if status != NORIPAN_OK:
        return status
    cdef uint8_t *unseen = <uint8_t *>allocate(context, (height + 2) * (width + 1))
    cdef uint64_t *queue = <uint64_t *>allocate(context, (cells + 1) * sizeof(uint64_t))
    status = NORIPAN_NO_MEMORY
    if unseen != NULL and queue != NULL:
        mark_floor(walls, height, width, unseen)
        status = fill_bytes(context, steps, 255, cells * sizeof(int32_t))
        for i in range(source_count):
            row, col = sources[2 * i], sources[2 * i + 1]
            tail = visit(unseen, queue, tail, entry((row + 1) * (width + 1) + col, row * width + col))
        status = status or search(context, unseen, queue, tail, width, steps)
    release(context, unseen)
    release(context, queue)
    return status
