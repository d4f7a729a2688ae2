# Walls that never cut the floor, at near-constant cost each.
#
# The floor stays 4-connected as long as no 8-connected chain of walls closes a loop around some of it. Chains are
# sets in a union-find, and the border is one chain. The walls in the ring of 8 around a cell fall into at most four
# arcs; a wall there cuts the floor exactly when two of those arcs are already one chain.
#
#   # . #      two arcs: the left column, and the top right corner.
#   # ? .      If they meet somewhere else, the floor above is cut from the floor below.
#   # . .
#
# `chain` has a border of one cell all round, and holds 0 for floor or else a chain id. Ids count down from the
# border's, and a union keeps the highest: the oldest chain, which tends to be the largest. Id 0 is its own parent
# and stands for an absent arc, so that the common cases, of up to two arcs, take the same branches.

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport prefetch, rarely, zeros_of_three
from common.context cimport allocate, fill_bytes, release, spend
from noripan_api cimport NORIPAN_OK, noripan_context

cdef extern from "maps/primitives.h" nogil:
    uint64_t zeros_of_nine(const uint16_t *center, int64_t stride)

# A plain scatter on a small map keeps 16-bit ids in the same arrays, so that they stay in the cache.
ctypedef fused id_t:
    uint16_t
    uint32_t

cdef enum:
    ARC_TABLE_LENGTH = 512 * 4
    CENTER = 16  # of a 3x3 pattern

cdef struct HalfRing:
    uint64_t arcs  # their offsets, of 16 bits each
    int arc_bits
    int floor  # its part of a 3x3 pattern

cdef struct Walls:
    int32_t height
    int32_t width
    int64_t stride
    uint32_t fresh  # the next unused id
    uint32_t *chain
    uint32_t *parent
    int16_t *arcs  # for each 3x3 pattern of floor: the offsets of one wall in each of four arcs, or 0


cdef inline uint32_t border_id(const Walls *walls) noexcept nogil:
    # Only a wall with no wall around it takes a new id, and at most one cell in each 2x2 block can be such a wall.
    return ((walls.height + 1) // 2) * ((walls.width + 1) // 2) + 2


cdef inline uint32_t cell_at(const Walls *walls, int32_t row, int32_t col) noexcept nogil:
    return (row + 1) * walls.stride + col + 1


cdef inline HalfRing half_ring(const int16_t *offset, const int *ring, int bits) noexcept nogil:
    """Going clockwise, an arc ends at each side or corner wall that the next side does not continue."""
    cdef HalfRing half = HalfRing(0, 0, 0)
    cdef int i, last
    for i in range(5):
        half.floor |= (bits >> i & 1) << ring[i]
    for i in range(0, 4, 2):
        last = i + 1 - (bits >> (i + 1) & 1)
        if bits >> (i + 2) & ~(bits >> last) & 1:
            half.arcs |= <uint64_t><uint16_t>offset[ring[last]] << half.arc_bits
            half.arc_bits += 16
    return half


cdef inline void tabulate_arcs(Walls *walls) noexcept nogil:
    """The ring around a cell is two halves of five cells that share their ends, so an entry is two short lists joined.

    That keeps the table cheaper than the one small map that may be all it serves.
    """
    cdef int[9] ring = [1, 2, 5, 8, 7, 6, 3, 0, 1]
    cdef int16_t[9] offset
    cdef HalfRing[32] rights, lefts
    cdef const HalfRing *left
    cdef uint64_t entry
    cdef int i, middle
    for i in range(9):
        offset[i] = (i // 3 - 1) * walls.stride + i % 3 - 1
    for i in range(32):
        rights[i] = half_ring(offset, ring, i)
        lefts[i] = half_ring(offset, ring + 4, i)
    memset(walls.arcs, 0, ARC_TABLE_LENGTH * sizeof(int16_t))
    for i in range(32):
        for middle in range(8):
            left = &lefts[i >> 4 | middle << 1 | (i & 1) << 4]
            entry = rights[i].arcs | left.arcs << rights[i].arc_bits
            memcpy(walls.arcs + 4 * (rights[i].floor | left.floor | CENTER), &entry, sizeof(entry))


cdef inline void size_walls(Walls *walls, int32_t height, int32_t width) noexcept nogil:
    walls.height = height
    walls.width = width
    walls.stride = width + 2


cdef inline int64_t chain_length(const Walls *walls) noexcept nogil:
    return (walls.height + 2) * walls.stride + 1  # `zeros_of_three` reads one past the last corner


cdef inline bint open_walls(noripan_context *context, Walls *walls, int32_t height, int32_t width) noexcept nogil:
    """Allocate. Call `close_walls` whether or not this succeeds."""
    size_walls(walls, height, width)
    walls.chain = <uint32_t *>allocate(context, chain_length(walls) * sizeof(uint32_t))
    walls.parent = <uint32_t *>allocate(context, (border_id(walls) + 1) * sizeof(uint32_t))
    walls.arcs = <int16_t *>allocate(context, ARC_TABLE_LENGTH * sizeof(int16_t))
    if walls.chain == NULL or walls.parent == NULL or walls.arcs == NULL:
        return False
    tabulate_arcs(walls)
    return True


cdef inline void close_walls(noripan_context *context, Walls *walls) noexcept nogil:
    release(context, walls.chain)
    release(context, walls.parent)
    release(context, walls.arcs)


cdef inline int32_t clear_walls(noripan_context *context, Walls *walls, id_t *chain) noexcept nogil:
    """`chain` is that of `walls`, in the width of ids that is to be used."""
    cdef id_t *parent = <id_t *>walls.parent
    cdef int64_t i, stride = walls.stride, last_row = (walls.height + 1) * stride
    cdef id_t each, border = border_id(walls)
    cdef int32_t status = fill_bytes(context, chain, 0, chain_length(walls) * sizeof(id_t))
    if status != NORIPAN_OK:
        return status
    for i in range(stride):
        chain[i] = chain[last_row + i] = border
    for i in range(1, walls.height + 2):
        chain[i * stride - 1] = chain[i * stride] = border
    for each in range(border):
        parent[each] = each
    parent[border] = border
    walls.fresh = border - 1
    return NORIPAN_OK


cdef inline uint32_t root_of(id_t *parent, uint32_t chain) noexcept nogil:
    """Spare steps cost less than mispredicted branches. A longer path is halved on the way."""
    cdef uint32_t root = parent[parent[parent[chain]]]
    while rarely(parent[root] != root):
        parent[root] = parent[parent[root]]
        root = parent[root]
    parent[parent[chain]] = root
    parent[chain] = root
    return root


cdef inline bint any_two_alike(uint32_t a, uint32_t b, uint32_t c, uint32_t d) noexcept nogil:
    return (a != 0) & ((a == b) | (a == c) | (a == d)) | (b != 0) & ((b == c) | (b == d)) | (c != 0) & (c == d)


cdef inline uint64_t floor_around(const Walls *walls, id_t *at) noexcept nogil:
    """Bit 3 * row + col says whether that cell of the 3x3 block is floor."""
    cdef int64_t stride = walls.stride
    if id_t is uint16_t:
        return zeros_of_nine(at, stride)
    else:
        return zeros_of_three(at - stride - 1) | zeros_of_three(at - 1) << 3 | zeros_of_three(at + stride - 1) << 6


cdef inline const int16_t *arcs_around(const Walls *walls, id_t *at) noexcept nogil:
    return walls.arcs + 4 * floor_around(walls, at)


cdef inline bint would_split_floor(Walls *walls, uint32_t cell) noexcept nogil:
    cdef uint32_t *at = walls.chain + cell
    cdef const int16_t *arc = arcs_around(walls, at)
    return any_two_alike(
        root_of(walls.parent, at[arc[0]]), root_of(walls.parent, at[arc[1]]),
        root_of(walls.parent, at[arc[2]]), root_of(walls.parent, at[arc[3]]),
    )


cdef inline bint join_any_arcs(id_t *at, id_t *parent, const int16_t *arc) noexcept nogil:
    cdef uint32_t a = root_of(parent, at[arc[0]]), b = root_of(parent, at[arc[1]])
    cdef uint32_t c = root_of(parent, at[arc[2]]), d = root_of(parent, at[arc[3]])
    if any_two_alike(a, b, c, d):
        return False
    cdef uint32_t root = max(max(a, b), max(c, d))
    at[0] = parent[a] = parent[b] = parent[c] = parent[d] = root
    parent[0] = 0
    return True


cdef inline bint try_wall_at(Walls *walls, id_t *at, id_t *parent) noexcept nogil:
    """Nearly always there are at most two arcs, each within two steps of its root. The fresh id stands in for an
    absent one: it is lower than any in use."""
    cdef const int16_t *arc = arcs_around(walls, at)
    cdef uint32_t a = parent[parent[at[arc[0]]]], b = parent[parent[at[arc[1]]]]
    if rarely(arc[2] != 0) or rarely(parent[a] != a) or rarely(parent[b] != b):
        return join_any_arcs(at, parent, arc)
    b = max(b, walls.fresh)
    cdef bint stands = a != b  # and if not, the union below changes nothing
    a = max(a, walls.fresh)
    cdef uint32_t root = max(a, b)
    parent[a] = parent[b] = root
    at[0] = root & -<uint32_t>stands
    walls.fresh -= arc[0] == 0
    return stands


cdef inline bint try_wall(Walls *walls, uint32_t cell) noexcept nogil:
    """Put a wall on a floor cell unless it would split the floor. Return whether it stands."""
    return try_wall_at(walls, walls.chain + cell, walls.parent)


cdef inline void prefetch_around(const Walls *walls, id_t *at) noexcept nogil:
    prefetch(at - walls.stride)
    prefetch(at)
    prefetch(at + walls.stride)


cdef inline void force_wall(Walls *walls, uint32_t cell) noexcept nogil:
    """Put a wall on a floor cell whatever it cuts."""
    cdef uint32_t root = walls.fresh, other
    cdef int row, col
    walls.parent[root] = root
    for row in range(-1, 2):
        for col in range(-1, 2):
            other = walls.chain[cell + row * walls.stride + col]
            if other != 0 and other != root:
                other = root_of(walls.parent, other)
                walls.parent[min(root, other)] = max(root, other)
                root = max(root, other)
    walls.fresh -= root == walls.fresh
    walls.chain[cell] = root


cdef inline int32_t load_walls(noripan_context *context, Walls *walls, const uint8_t *cells, int bits) noexcept nogil:
    """Start again, with a wall on each cell that has any of `bits`."""
    cdef int32_t row = 0, col, status = clear_walls(context, walls, walls.chain)
    while row < walls.height and status == NORIPAN_OK:
        for col in range(walls.width):
            if cells[row * walls.width + col] & bits:
                force_wall(walls, cell_at(walls, row, col))
        status = spend(context, walls.width)
        row += 1
    return status


cdef inline int32_t write_walls(noripan_context *context, const Walls *walls, id_t *chain, uint8_t *out) noexcept nogil:
    cdef int64_t row, col, width = walls.width
    cdef id_t *line
    for row in range(walls.height):
        line = chain + cell_at(walls, row, 0)
        for col in range(width):
            out[row * width + col] = line[col] != 0
    return spend(context, 1)
