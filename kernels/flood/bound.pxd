# A lower bound on the steps that a position needs, for 256 positions at once.
#
# The bound plays an easier game, whose step takes every reached region whatever its color. Clearing moves stay free.
#
# The positions are transposed, so that a region has one Bits and a position is one *lane* of each:
#
#                 position 0 1 2 3 ...
#     owned[region 0]      1 1 1 1        reached[r] = owned[r] | owned[each neighbor of r]
#     owned[region 1]      0 1 0 1
#
# A sweep makes one move in every lane. It visits only the *band*: the regions that some lane may have reached, and
# that not every lane owns.

from libc.stdint cimport int32_t, uint16_t, uint64_t

from common.bits cimport lowest_bit
from common.context cimport allocate
from flood.regions cimport COLOR_SLOTS, LISTED, MAX_CHUNKS, Graph, Region, includes, list_regions
from flood.vectors cimport (
    LANES, Bits, aligned, all_bits, both, covers, either, first_lanes, no_bits, overlap, transpose, without, words_of,
)
from noripan_api cimport NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context

cdef struct Batch:
    void *block
    int count
    Bits *rows  # the owned set of each position
    Bits *owned  # lanes, for each region
    Bits *reached  # lanes, for each place in the band
    Bits *past  # past[k] has the lanes that took more than k steps
    uint16_t *band
    uint16_t steps[LANES]  # the bound, for the lanes that `within` returns


cdef inline int32_t open_batch(noripan_context *context, Batch *batch, const Graph *graph) noexcept nogil:
    """On success the caller releases `batch.block`."""
    cdef int chunk, padded = LANES * graph.chunks
    batch.block = allocate(context, 64 + padded * (4 * sizeof(Bits) + sizeof(uint16_t)))
    if batch.block == NULL:
        return NORIPAN_NO_MEMORY
    batch.count = 0
    batch.rows = aligned(batch.block)
    batch.owned = batch.rows + padded
    batch.reached = batch.owned + padded
    batch.past = batch.reached + padded
    batch.band = <uint16_t *>(batch.past + padded)
    for chunk in range(2 * padded):
        batch.rows[chunk] = no_bits()
    return NORIPAN_OK


cdef inline Bits lanes_reaching(const Graph *graph, const Bits *owned, int index) noexcept nogil:
    cdef const Region *region = graph.regions + index
    cdef const uint16_t *more
    cdef Bits lanes = owned[index]
    cdef int i
    for i in range(LISTED):
        lanes = either(lanes, owned[region.near[i]])
    if region.crowded:
        more = graph.extra + region.more
        while more[0] != index:
            lanes = either(lanes, owned[more[0]])
            more += 1
    return lanes


cdef inline int widen(const Graph *graph, Bits *seen, uint16_t *band, int newest, int size, int chunks) noexcept nogil:
    """Add to the band the unseen neighbors of band[newest:size], and return its new size."""
    cdef Bits[MAX_CHUNKS] added
    cdef Bits near
    cdef int chunk, i
    for chunk in range(chunks):
        near = no_bits()
        for i in range(newest, size):
            near = either(near, graph.neighbors[band[i] * chunks + chunk])
        added[chunk] = without(near, seen[chunk])
        seen[chunk] = either(near, seen[chunk])
    return size + list_regions(added, chunks, band + size)


cdef inline int first_band(const Graph *graph, Batch *batch, Bits *seen, int chunks) noexcept nogil:
    """List the regions that some lanes own, and those beside them, leaving out what all lanes own."""
    cdef Bits[MAX_CHUNKS] shared
    cdef Bits some, every
    cdef int chunk, i
    for chunk in range(chunks):
        some, every = no_bits(), all_bits()
        for i in range(batch.count):
            some = either(some, batch.rows[i * chunks + chunk])
            every = both(every, batch.rows[i * chunks + chunk])
        seen[chunk], shared[chunk] = some, every
    cdef int size = list_regions(seen, chunks, batch.band)
    for chunk in range(chunks):
        some = seen[chunk]
        for i in range(size):
            some = either(some, graph.neighbors[batch.band[i] * chunks + chunk])
        shared[chunk] = without(some, shared[chunk])
        seen[chunk] = some
    return list_regions(shared, chunks, batch.band)


cdef inline void read_steps(Batch *batch, Bits lanes, int most) noexcept nogil:
    cdef Bits exactly
    cdef int steps, word
    cdef uint64_t left
    for steps in range(most + 1):
        exactly = lanes if steps == most else without(lanes, batch.past[steps])
        lanes = without(lanes, exactly)
        if overlap(exactly, exactly):
            for word in range(4):
                left = words_of(&exactly)[word]
                while left:
                    batch.steps[64 * word + lowest_bit(left)] = steps
                    left &= left - 1


cdef inline Bits within(const Graph *graph, Batch *batch, int allowed, int chunks) noexcept nogil:
    """The lanes of the batch whose bound is at most `allowed` steps."""
    cdef Bits[MAX_CHUNKS] seen
    cdef Bits[COLOR_SLOTS] all_reached, all_owned, taking
    cdef Bits lanes, clearing, finished, stepping, live = first_lanes(batch.count)
    cdef Bits *owned = batch.owned
    cdef Bits *reached = batch.reached
    cdef uint16_t *band = batch.band
    cdef const Region *regions = graph.regions
    cdef int chunk, color, i, region, kept, grown, newest = 0, sweeps = 0
    cdef int size = first_band(graph, batch, seen, chunks)
    cdef bint any_in_sight
    for chunk in range(chunks):
        transpose(batch.rows + chunk, chunks, batch.count, owned + LANES * chunk)
    while True:
        any_in_sight = False
        for color in range(graph.colors):
            all_reached[color] = all_owned[color] = no_bits()
            if includes(seen, graph.of_color + color * chunks, chunks):
                all_reached[color] = all_owned[color] = all_bits()
                any_in_sight = True
        if any_in_sight:
            for i in range(size):
                region = band[i]
                color = regions[region].color
                reached[i] = lanes = lanes_reaching(graph, owned, region)
                all_reached[color] = both(all_reached[color], lanes)
                all_owned[color] = both(all_owned[color], owned[region])
        else:
            for i in range(size):
                reached[i] = lanes_reaching(graph, owned, band[i])

        clearing, finished = no_bits(), all_bits()
        for color in range(graph.colors):
            clearing = either(clearing, without(all_reached[color], all_owned[color]))
            finished = both(finished, all_reached[color])
        stepping = without(without(live, finished), clearing)
        if sweeps <= allowed:
            batch.past[sweeps] = no_bits()
            sweeps += 1
        for i in range(sweeps - 1, 0, -1):
            batch.past[i] = either(batch.past[i], both(batch.past[i - 1], stepping))
        batch.past[0] = either(batch.past[0], stepping)
        if sweeps > allowed:
            live = without(live, batch.past[allowed])
        if covers(finished, live):
            read_steps(batch, live, sweeps)
            return live

        for color in range(graph.colors):
            taking[color] = either(all_reached[color], stepping)
        grown = widen(graph, seen, band, newest, size, chunks)
        kept = 0
        for i in range(size):
            region = band[i]
            owned[region] = lanes = either(owned[region], both(reached[i], taking[regions[region].color]))
            band[kept] = region
            kept += not covers(lanes, live)
        newest = kept
        for i in range(size, grown):
            band[kept] = band[i]
            kept += 1
        size = kept
