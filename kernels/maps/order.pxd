# The order in which a scatter tries cells, each named by its index in the bordered grid of walls.pxd.
#
# The list starts row-major for the native stream and column-major for .NET's. Step i of the shuffle swaps place i with
# a place from i on, so the first places are final early, and only as many are shuffled as will be tried.

from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t

from common.rng cimport Rng, below
from maps.dotnet cimport DotnetRng, dotnet_below
from maps.walls cimport Walls, cell_at

ctypedef fused place_t:
    uint16_t
    uint32_t

ctypedef fused rng_t:
    Rng
    DotnetRng


cdef inline void list_cells(const Walls *walls, bint by_column, place_t *order) noexcept nogil:
    cdef int32_t line, i, length = walls.height if by_column else walls.width
    cdef place_t cell, step = walls.stride if by_column else 1
    for line in range(walls.width if by_column else walls.height):
        cell = cell_at(walls, 0, line) if by_column else cell_at(walls, line, 0)
        for i in range(length):
            order[i] = cell
            cell += step
        order += length


cdef inline int64_t partner_of(rng_t *rng, int64_t place, int64_t cells) noexcept nogil:
    if rng_t is Rng:
        return place + below(rng, cells - place)
    else:
        return place + dotnet_below(rng, cells - place)


cdef inline place_t swap_in(place_t *order, int64_t place, int64_t partner) noexcept nogil:
    cdef place_t cell = order[partner]
    order[partner] = order[place]
    order[place] = cell
    return cell
