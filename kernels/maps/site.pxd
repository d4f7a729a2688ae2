# The map that a level is being laid out on, inside a border of wall, and the walks over it.

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from common.context cimport spend
from common.rng cimport Rng
from noripan_api cimport NORIPAN_OK, noripan_context, noripan_maps_populate_options

cdef enum:
    BLOCKED = -1  # in place of a number of steps. A cell that no walk has reached has INT32_MAX
    STRETCH = 65536  # cells between looks at the context

cdef enum:  # a cell's marks
    TAKEN = 1  # nothing more may be placed here
    COVERED = 2  # by the unit at the start or the goal, or by a door
    BESIDE = 4  # next to such a cell
    SEEN = 8  # within reach before the last door that was opened
    WAY_UP = 16  # the direct way from start to goal joins this cell to the one above it
    WAY_LEFT = 32

cdef struct Site:
    noripan_context *context
    int32_t status
    noripan_maps_populate_options options
    Rng rng
    int32_t height  # these three are with the border
    int32_t stride
    int32_t size
    int32_t floor  # how many cells the unit fits at
    int32_t start
    int32_t goal
    int32_t direct  # the steps between them with all doors open
    uint8_t *walls
    uint8_t *marks
    int32_t *unwalked  # what every array of steps starts as
    int32_t *from_start
    int32_t *from_goal
    int32_t *from_things  # the steps to the nearest thing that is placed
    int32_t *steps
    int32_t *queue


cdef inline bint going(Site *site, int64_t work) noexcept nogil:
    if site.status == NORIPAN_OK:
        site.status = spend(site.context, work)
    return site.status == NORIPAN_OK


cdef inline bint pausing(Site *site, int64_t turn) noexcept nogil:
    """For a long loop: whether it must end at this turn."""
    return turn % STRETCH == STRETCH - 1 and not going(site, STRETCH)


cdef inline void clear_steps(Site *site, int32_t *steps) noexcept nogil:
    cdef int32_t done = 0, part = 64 * STRETCH
    while done < site.size and going(site, 0):
        memcpy(steps + done, site.unwalked + done, min(part, site.size - done) * sizeof(int32_t))
        done += part


cdef inline int32_t *reach(int32_t *steps, int32_t *tail, int32_t cell, int32_t taken) noexcept nogil:
    cdef int32_t known = steps[cell]
    steps[cell] = min(known, taken)
    tail[0] = cell
    return tail + (taken < known)


cdef inline int32_t spread(Site *site, int32_t *steps, int32_t *tail) noexcept nogil:
    """Walk on from the queue's cells for as long as that lowers `steps`. Return how many cells the queue then has."""
    cdef int32_t *head = site.queue
    cdef int32_t *pause
    cdef int32_t cell, taken, stride = site.stride
    while head < tail and site.status == NORIPAN_OK:
        pause = head
        while head < tail and head - pause < STRETCH:
            cell = head[0]
            taken = steps[cell] + 1
            tail = reach(steps, tail, cell - stride, taken)
            tail = reach(steps, tail, cell - 1, taken)
            tail = reach(steps, tail, cell + 1, taken)
            tail = reach(steps, tail, cell + stride, taken)
            head += 1
        going(site, head - pause)
    return tail - site.queue


cdef inline int32_t walk(Site *site, int32_t *steps, int32_t source) noexcept nogil:
    site.queue[0], steps[source] = source, 0
    return spread(site, steps, site.queue + 1)


cdef inline int32_t detour(const Site *site, int32_t cell) noexcept nogil:
    """How much longer the way from start to goal is when it passes this cell."""
    return site.from_start[cell] + site.from_goal[cell] - site.direct


cdef inline void mark_square(Site *site, int32_t cell, int32_t low, int32_t high, uint8_t mark) noexcept nogil:
    """Mark the cells that are from `low` to `high` rows and columns on from `cell`."""
    cdef int32_t row, col, top = cell // site.stride, left = cell % site.stride
    for row in range(max(top + low, 0), min(top + high + 1, site.height)):
        for col in range(max(left + low, 0), min(left + high + 1, site.stride)):
            site.marks[row * site.stride + col] |= mark


cdef inline void write_cell(const Site *site, int32_t cell, int32_t *pair) noexcept nogil:
    pair[0], pair[1] = cell // site.stride - 1, cell % site.stride - 1


cdef inline int32_t read_cell(const Site *site, const int32_t *pair) noexcept nogil:
    return (pair[0] + 1) * site.stride + pair[1] + 1
