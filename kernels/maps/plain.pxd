# A scatter that only counts attempts, which is the common one. It needs no record of what it rejects.
#
# Most walls touch no chain or one, and cannot cut the floor. So a block of attempts is first raised with no test, each
# wall taking the id of its first arc. No step of that waits for another. Then only the walls between two or more arcs
# are judged, in order. If one falls that a later wall of the block had leaned on, the rest of the block is done again.

from libc.stdint cimport UINT16_MAX, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from common.bits cimport lowest_bit, prefetch, rarely
from common.context cimport spend
from maps.order cimport Shuffle, list_cells, place_t, shuffle_until
from maps.walls cimport (
    CENTER, Walls, border_id, cell_at, chain_length, clear_walls, floor_around, id_t, join_any_arcs, prefetch_around,
    try_wall_at, write_walls,
)
from noripan_api cimport NORIPAN_OK, noripan_context

cdef enum:
    BLOCK = 32
    STRETCH = 4096  # attempts shuffled together, and between looks at the context
    FEW_CELLS = 2048

cdef struct Block:
    uint64_t joining  # the walls between two or more arcs
    uint16_t floor[BLOCK]  # around each wall when it rose


cdef inline void raise_block(
    Walls *walls, id_t *chain, const place_t *cells, int64_t left, uint32_t kept_open, Block *block
) noexcept nogil:
    cdef const int16_t *arc
    cdef id_t *at
    cdef uint64_t floor, joining = 0
    cdef int64_t i
    for i in range(min(<int64_t>BLOCK, left)):
        if rarely(cells[i] == kept_open):
            continue
        if place_t is uint32_t:
            prefetch_around(walls, chain + cells[min(i + BLOCK, left - 1)])
        at = chain + cells[i]
        block.floor[i] = floor = floor_around(walls, at)
        arc = walls.arcs + 4 * floor
        at[0] = max(<uint32_t>at[arc[0]], walls.fresh)
        walls.fresh -= arc[0] == 0
        joining |= <uint64_t>(arc[1] != 0) << i
        if id_t is uint32_t:
            prefetch(walls.parent + at[arc[arc[1] != 0]])
    block.joining = joining


cdef inline uint32_t keep_or_fell(id_t *at, id_t *parent, const int16_t *arc) noexcept nogil:
    """Judge a raised wall. Return all ones if it falls, and otherwise 0."""
    cdef uint32_t a = parent[parent[at[0]]], b = parent[parent[parent[at[arc[1]]]]]
    if rarely(arc[2] != 0) or rarely(parent[a] != a) or rarely(parent[b] != b):
        at[0] = 0
        return <uint32_t>join_any_arcs(at, parent, arc) - 1
    cdef uint32_t root = max(a, b), falls = -<uint32_t>(a == b)
    parent[a ^ b ^ root] = root
    at[0] = root & ~falls
    return falls


cdef inline int64_t try_block(
    Walls *walls, id_t *chain, const place_t *cells, int64_t left, uint32_t kept_open
) noexcept nogil:
    """Return how many of the `left` attempts are settled."""
    cdef Block block
    cdef uint32_t risen_since
    cdef int64_t i, later, count = min(<int64_t>BLOCK, left)
    raise_block(walls, chain, cells, left, kept_open, &block)
    while block.joining:
        i = lowest_bit(block.joining)
        block.joining &= block.joining - 1
        risen_since = floor_around(walls, chain + cells[i]) ^ block.floor[i] ^ CENTER
        if rarely(risen_since & keep_or_fell(chain + cells[i], <id_t *>walls.parent, walls.arcs + 4 * block.floor[i])):
            for later in range(i + 1, count):
                if cells[later] != kept_open:
                    chain[cells[later]] = 0
                    walls.fresh += walls.arcs[4 * block.floor[later]] == 0
            return i + 1
    return count


cdef inline int64_t attempts_in_blocks(int64_t cells) noexcept nogil:
    """On a small map a block's walls touch too often, and on a half-full one too many must be judged."""
    if cells < FEW_CELLS:
        return 0
    return cells if cells > UINT16_MAX else cells // 2


cdef inline int32_t scatter_in(
    noripan_context *context, const Walls *shared, Shuffle *shuffle, int64_t attempts, place_t *order, id_t *chain,
    uint8_t *out,
) noexcept nogil:
    cdef Walls walls = shared[0]  # a copy that no store can alias, and so stays in registers
    cdef uint32_t center = cell_at(&walls, walls.height // 2, walls.width // 2)
    cdef int64_t i = 0, start, stop, in_blocks = attempts_in_blocks(shuffle.cells)
    cdef int32_t status = clear_walls(context, &walls, chain) or list_cells(context, &walls, shuffle, order)
    while i < attempts and status == NORIPAN_OK:
        start, stop = i, min(i + STRETCH, attempts)
        shuffle_until(shuffle, order, stop)
        while i < min(stop, in_blocks):
            i += try_block(&walls, chain, order + i, stop - i, center)
        while i < stop:
            if not rarely(order[i] == center):
                try_wall_at(&walls, chain + order[i], <id_t *>walls.parent)
            i += 1
        status = spend(context, stop - start)
    return status or write_walls(context, &walls, chain, out)


cdef inline int32_t scatter_plain(
    noripan_context *context, const Walls *walls, Shuffle *shuffle, int64_t attempts, uint32_t *order, uint8_t *out
) noexcept nogil:
    """Cells and ids are 16-bit where they fit, so that they stay in the cache."""
    if chain_length(walls) <= UINT16_MAX:
        return scatter_in(context, walls, shuffle, attempts, <uint16_t *>order, <uint16_t *>walls.chain, out)
    if border_id(walls) <= UINT16_MAX:
        return scatter_in(context, walls, shuffle, attempts, order, <uint16_t *>walls.chain, out)
    return scatter_in(context, walls, shuffle, attempts, order, walls.chain, out)
