# Three ways to shrink a layer. Each keeps the order, in which positions with like histories stand together.

from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport lowest_bit
from common.context cimport spend
from flood.layers cimport OUT_OF_MEMORY, Buffer, Layer, Pool, note_at, position_at, reserve
from flood.regions cimport MAX_CELLS, MAX_CHUNKS, includes, list_regions
from flood.vectors cimport (
    LANES, Bits, all_bits, both, either, first_lanes, has_bit, no_bits, only_lane, overlap, transpose, without,
    words_of,
)
from noripan_api cimport NORIPAN_CANCELED, NORIPAN_OK

cdef enum:
    RANKS = 2048  # ranks further than this from the best count as equal
    WINDOW = 9  # blocks searched for a position that dominates. A wider search finds a few more, and costs more.


cdef inline bint is_canceled(Pool *pool) noexcept nogil:
    return spend(pool.context, 0) == NORIPAN_CANCELED


cdef inline void move_down(Layer *layer, int64_t target, int64_t source, int chunks) noexcept nogil:
    cdef int chunk
    cdef Bits *to = position_at(layer, target, chunks)
    cdef Bits *position = position_at(layer, source, chunks)
    for chunk in range(chunks):
        to[chunk], to[chunks + chunk] = position[chunk], position[chunks + chunk]
    note_at(layer, target)[0] = note_at(layer, source)[0]


cdef inline uint64_t hash_of(const Bits *regions, int chunks) noexcept nogil:
    cdef uint64_t mixed = 0
    cdef int word
    for word in range(4 * chunks):
        mixed = (mixed ^ mixed >> 29 ^ words_of(regions)[word]) * 0x9E3779B97F4A7C15ULL
    return (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15ULL


cdef inline int32_t drop_repeats(Pool *pool, Layer *layer, Buffer *scratch, int chunks) noexcept nogil:
    """Keep one position for each reached set."""
    cdef int bits = 6
    while (<int64_t>1 << bits) < 4 * layer.count:
        bits += 1
    if not reserve(pool, scratch, sizeof(uint32_t) << bits, 0):
        return OUT_OF_MEMORY
    cdef uint32_t *table = <uint32_t *>scratch.data
    cdef int64_t index, kept = 0
    cdef uint64_t slot, last = (<uint64_t>1 << bits) - 1
    cdef Bits *position
    cdef Bits *other
    memset(table, 0, sizeof(uint32_t) << bits)
    for index in range(layer.count):
        if index & 0xFFFF == 0xFFFF and is_canceled(pool):
            return NORIPAN_CANCELED
        position = position_at(layer, index, chunks)
        slot = hash_of(position, chunks) >> (64 - bits)
        while table[slot]:
            other = position_at(layer, table[slot] - 1, chunks)
            if includes(other, position, chunks):
                break
            slot = (slot + 1) & last
        else:
            move_down(layer, kept, index, chunks)
            kept += 1
            table[slot] = kept
    layer.count = kept
    return NORIPAN_OK


cdef inline int keep_best(Layer *layer, int64_t width, int chunks) noexcept nogil:
    """Keep the `width` positions of lowest rank, in order. Returns the least bound among the others."""
    cdef uint32_t[RANKS] tally
    cdef int64_t index, kept = 0, ties = width
    cdef int rank, cut = 0, least = MAX_CELLS, best = note_at(layer, 0).rank
    cdef bint keep
    for index in range(layer.count):
        best = min(best, note_at(layer, index).rank)
    memset(tally, 0, sizeof(tally))
    for index in range(layer.count):
        tally[min(note_at(layer, index).rank - best, RANKS - 1)] += 1
    while tally[cut] < ties:
        ties -= tally[cut]
        cut += 1
    for index in range(layer.count):
        rank = min(note_at(layer, index).rank - best, RANKS - 1)
        keep = (rank < cut) | ((rank == cut) & (ties > 0))
        ties -= rank == cut
        least = min(least, note_at(layer, index).link.bound + keep * MAX_CELLS)
        move_down(layer, kept, index, chunks)
        kept += keep
    layer.count = kept
    return least


cdef struct Block:
    # 256 positions of a layer, transposed.
    Bits *standing  # the lanes that nothing is known to dominate
    Bits *some  # the regions that any of them reaches
    Bits *every  # and that all of them reach
    Bits *lanes  # for each region


cdef inline int64_t block_size(int chunks) noexcept nogil:
    return 2 + (2 + LANES) * chunks


cdef inline Block block_at(const Buffer *scratch, int64_t index, int chunks) noexcept nogil:
    cdef Bits *start = <Bits *>scratch.data + index * block_size(chunks)
    return Block(start, start + 2, start + 2 + chunks, start + 2 + 2 * chunks)


cdef inline void fill_block(Block block, const Bits *positions, int count, int chunks) noexcept nogil:
    cdef Bits some, every
    cdef int chunk, i
    block.standing[0] = first_lanes(count)
    for chunk in range(chunks):
        transpose(positions + chunk, 2 * chunks, count, block.lanes + chunk * LANES)
        some, every = no_bits(), all_bits()
        for i in range(count):
            some = either(some, positions[2 * chunks * i + chunk])
            every = both(every, positions[2 * chunks * i + chunk])
        block.some[chunk], block.every[chunk] = some, every


cdef inline bint any_includes(const Bits *positions, Bits lanes, const Bits *position, int chunks) noexcept nogil:
    cdef int word
    cdef uint64_t left
    for word in range(4):
        left = words_of(&lanes)[word]
        while left:
            if includes(positions + 2 * chunks * (64 * word + lowest_bit(left)), position, chunks):
                return True
            left &= left - 1
    return False


cdef inline bint is_dominated(const Layer *layer, const Buffer *scratch, int64_t index, int chunks) noexcept nogil:
    """Sift blocks for the lanes that reach this position's frontier, and compare those few in full."""
    cdef const Bits *position = position_at(layer, index, chunks)
    cdef int64_t turn, at, home = index >> 8, blocks = (layer.count + LANES - 1) >> 8
    cdef Bits[MAX_CHUNKS] frontier
    cdef uint16_t[MAX_CELLS + 8] listed
    cdef Block block = block_at(scratch, home, chunks)
    cdef Bits lanes
    cdef int chunk, i, j
    for chunk in range(chunks):
        frontier[chunk] = without(without(position[chunk], position[chunks + chunk]), block.every[chunk])
    cdef int size = list_regions(frontier, chunks, listed)
    for i in range(8):  # so that the sieve can go eight regions at a time
        listed[size + i] = listed[0] if size else 0
    for turn in range(min(WINDOW, 2 * blocks - 1)):
        at = home + ((turn + 1) >> 1 if turn & 1 else -(turn >> 1))
        if not 0 <= at < blocks:
            continue
        block = block_at(scratch, at, chunks)
        if not includes(block.some, position, chunks):
            continue
        lanes = without(block.standing[0], only_lane(index & 255)) if turn == 0 else block.standing[0]
        for i in range(0, size, 8):
            for j in range(8):
                lanes = both(lanes, block.lanes[listed[i + j]])
        if overlap(lanes, lanes) and any_includes(position_at(layer, at * LANES, chunks), lanes, position, chunks):
            return True
    return False


cdef inline int32_t drop_dominated(Pool *pool, Layer *layer, Buffer *scratch, int chunks) noexcept nogil:
    """Drop each position whose reached set lies within that of another in the blocks around it."""
    cdef int64_t at, index, kept = 0, blocks = (layer.count + LANES - 1) >> 8
    cdef Bits *standing
    if layer.count < 2:
        return NORIPAN_OK
    if not reserve(pool, scratch, blocks * block_size(chunks) * sizeof(Bits), 0):
        return OUT_OF_MEMORY
    for at in range(blocks):
        fill_block(
            block_at(scratch, at, chunks), position_at(layer, at * LANES, chunks), min(LANES, layer.count - at * LANES),
            chunks,
        )
    for at in range(blocks):
        if is_canceled(pool):
            return NORIPAN_CANCELED
        standing = block_at(scratch, at, chunks).standing
        for index in range(at * LANES, min(layer.count, (at + 1) * LANES)):
            if is_dominated(layer, scratch, index, chunks):
                standing[0] = without(standing[0], only_lane(index & 255))
    for index in range(layer.count):
        move_down(layer, kept, index, chunks)
        kept += has_bit(block_at(scratch, index >> 8, chunks).standing, index & 255)
    layer.count = kept
    return NORIPAN_OK
