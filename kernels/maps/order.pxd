# The order in which a scatter tries cells, each named by its index in the bordered grid of walls.pxd.
#
# The list starts row-major for the native stream and column-major for .NET's. Step i of the shuffle swaps place i with
# a place from i on, so the first places are final early, and only as many are shuffled as will be tried.

from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t

from common.bits cimport prefetch
from common.context cimport spend
from common.rng cimport Rng, below
from maps.dotnet cimport DotnetRng, draw_dotnet
from maps.walls cimport Walls, cell_at
from noripan_api cimport NORIPAN_OK, noripan_context

cdef enum:
    DRAWS = 32  # made together before their swaps, so that the places have time to reach the cache

ctypedef fused place_t:
    uint16_t
    uint32_t

cdef struct Shuffle:
    int64_t cells
    int64_t done  # the places that are final
    bint dotnet
    Rng rng
    DotnetRng dotnet_rng


cdef inline int32_t list_cells(
    noripan_context *context, const Walls *walls, Shuffle *shuffle, place_t *order
) noexcept nogil:
    """Each line is the first one, moved over."""
    cdef int64_t line, i, length = walls.height if shuffle.dotnet else walls.width
    cdef place_t along = walls.stride if shuffle.dotnet else 1, over = 1 if shuffle.dotnet else walls.stride
    cdef int32_t status = NORIPAN_OK
    shuffle.done = 0
    for i in range(length):
        order[i] = cell_at(walls, 0, 0) + i * along
    for line in range(1, walls.width if shuffle.dotnet else walls.height):
        for i in range(length):
            order[line * length + i] = order[i] + <place_t>(line * over)
        if line % 256 == 0:
            status = spend(context, 0)
            if status != NORIPAN_OK:
                break
    return status


cdef inline void swap_in(place_t *place, uint32_t distance) noexcept nogil:
    place[0], place[distance] = place[distance], place[0]


cdef inline void shuffle_until(Shuffle *shuffle, place_t *order, int64_t stop) noexcept nogil:
    cdef Rng rng = shuffle.rng  # a copy that no store can alias, and so stays in registers
    cdef uint32_t[DRAWS] distances
    cdef int64_t i, count, place = shuffle.done, cells = shuffle.cells
    if place_t is uint16_t and not shuffle.dotnet:  # all in the cache
        while place < stop:
            swap_in(order + place, below(&rng, cells - place))
            place += 1
    while place < stop:
        count = min(<int64_t>DRAWS, stop - place)
        if shuffle.dotnet:
            draw_dotnet(&shuffle.dotnet_rng, cells - place, count, distances)
        else:
            for i in range(count):
                distances[i] = below(&rng, cells - place - i)
                prefetch(order + place + i + distances[i])
        for i in range(count):
            swap_in(order + place + i, distances[i])
        place += count
    shuffle.rng, shuffle.done = rng, place
