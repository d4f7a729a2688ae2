# A scatter that only counts attempts, which is the common one. It needs no record of what it rejects.
#
# A small map fits in the cache as 16-bit numbers. On a large one the draws, the swaps and the walls run in one loop,
# each stage ahead of the next and prefetching for it.

from libc.stdint cimport UINT16_MAX, int32_t, int64_t, uint8_t, uint16_t, uint32_t

from common.bits cimport prefetch, rarely
from common.context cimport spend
from maps.order cimport list_cells, partner_of, rng_t, swap_in
from maps.walls cimport (
    Walls, border_id, cell_at, chain_length, clear_ids, id_t, prefetch_around, prefetch_parents, try_wall_at,
    write_walls,
)
from noripan_api cimport NORIPAN_OK, noripan_context

cdef enum:
    FAR = 16
    STRETCH = 65536

cdef struct Plain:
    noripan_context *context
    Walls *walls
    int64_t attempts
    bint by_column
    uint8_t *out


cdef inline int32_t scatter_small(const Plain *job, rng_t *stream, uint16_t *order) noexcept nogil:
    cdef Walls walls = job.walls[0]  # copies that no store can alias, and so stay in registers
    cdef rng_t rng = stream[0]
    cdef uint16_t *chain = <uint16_t *>walls.chain
    cdef uint16_t *parent = <uint16_t *>walls.parent
    cdef int64_t i, attempts = job.attempts, cells = walls.height * walls.width
    cdef uint32_t center = cell_at(&walls, walls.height // 2, walls.width // 2)
    clear_ids(&walls, chain, parent)
    list_cells(&walls, job.by_column, order)
    for i in range(attempts):
        swap_in(order, i, partner_of(&rng, i, cells))
    for i in range(attempts):
        if not rarely(order[i] == center):
            try_wall_at(&walls, chain + order[i], parent)
    write_walls(&walls, chain, job.out)
    return spend(job.context, attempts + 1)


cdef inline int32_t scatter_large(const Plain *job, rng_t *stream, uint32_t *order, id_t *chain) noexcept nogil:
    cdef Walls walls = job.walls[0]
    cdef rng_t rng = stream[0]
    cdef id_t *parent = <id_t *>walls.parent
    cdef int64_t[2 * FAR] partners
    cdef int64_t i, start = -2 * FAR, stop, cells = walls.height * walls.width
    cdef uint32_t center = cell_at(&walls, walls.height // 2, walls.width // 2)
    cdef int32_t status = NORIPAN_OK
    clear_ids(&walls, chain, parent)
    list_cells(&walls, job.by_column, order)
    while start < job.attempts and status == NORIPAN_OK:
        stop = min(start + STRETCH, job.attempts)
        for i in range(start, stop):
            if not rarely(i + 2 * FAR >= cells):
                partners[i & 2 * FAR - 1] = partner_of(&rng, i + 2 * FAR, cells)
                prefetch(order + partners[i & 2 * FAR - 1])
            if not rarely(<size_t>(i + FAR) >= <size_t>cells):
                prefetch_around(&walls, chain + swap_in(order, i + FAR, partners[i + FAR & 2 * FAR - 1]))
            if id_t is uint32_t:
                if not rarely(<size_t>(i + FAR // 2) >= <size_t>cells):
                    prefetch_parents(&walls, chain + order[i + FAR // 2], parent)
            if not rarely(i < 0 or order[i] == center):
                try_wall_at(&walls, chain + order[i], parent)
        status = spend(job.context, stop - start)
        start = stop
    write_walls(&walls, chain, job.out)
    return status


cdef inline int32_t scatter_plain(const Plain *job, rng_t *stream, uint32_t *order) noexcept nogil:
    if chain_length(job.walls) <= UINT16_MAX:
        return scatter_small(job, stream, <uint16_t *>order)
    if border_id(job.walls) <= UINT16_MAX:
        return scatter_large(job, stream, order, <uint16_t *>job.walls.chain)
    return scatter_large(job, stream, order, job.walls.chain)
