# What the chunks of every kind share: random streams by position, and small patterns that are stretched to size.
#
# Whatever two chunks must agree on comes from the stream of the border between them, which is named for the chunk
# below it or to its right. Positions count modulo 2 ** 64. All of this is part of the product: it never changes.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy

from common.rng cimport Rng, mix, stream
from noripan_api cimport (
    noripan_context, noripan_maps_caves_options, noripan_maps_maze_options, noripan_maps_rooms_options,
    noripan_maps_scatter_options,
)

# Axis 0 is rows and axis 1 is columns. Side `2 * axis` of a chunk is at the start of that axis.
cdef enum:
    SIDES = 4
    INSIDE = 2  # streams 0 and 1 are for the borders across each axis
    NOISE = 3
    SCRATCH_MAPS = 3

cdef struct Position:
    uint64_t on[2]

cdef struct World:
    noripan_context *context
    uint64_t seed
    int32_t length[2]  # of a chunk
    int32_t clearance
    int32_t blocks[2]  # how many squares of at least the unit's side go along a chunk
    int32_t *lines[2]  # scratch: a number for each row or column
    uint8_t *maps[SCRATCH_MAPS]  # scratch: each holds a chunk and a ring around it
    noripan_maps_scatter_options scatter  # only those of the world's kind are set
    noripan_maps_caves_options caves
    noripan_maps_rooms_options rooms
    noripan_maps_maze_options maze


cdef inline uint64_t row_seed(const World *world, int purpose, uint64_t row) noexcept nogil:
    """Its items are the columns."""
    return mix(mix(mix(world.seed) + purpose) + row)


cdef inline Position beyond(Position at, int side) noexcept nogil:
    at.on[side >> 1] += <uint64_t>(2 * (side & 1) - 1)
    return at


cdef inline Rng border_stream(const World *world, Position at, int side) noexcept nogil:
    at.on[side >> 1] += side & 1
    return stream(row_seed(world, side >> 1, at.on[0]), at.on[1])


cdef inline int32_t side_cell(int side, int32_t along, int32_t height, int32_t width) noexcept nogil:
    """The index of a cell in the outermost row or column on that side."""
    if side < 2:
        return (side & 1) * (height - 1) * width + along
    return along * width + (side & 1) * (width - 1)


cdef inline void stretch(const World *world, const uint8_t *pattern, int32_t stride, uint8_t *walls) noexcept nogil:
    """`world.lines` has the row and the column of the pattern for each of the chunk's."""
    cdef int32_t row, col, width = world.length[1]
    cdef const int32_t *rows = world.lines[0]
    cdef const int32_t *cols = world.lines[1]
    cdef const uint8_t *line
    for row in range(world.length[0]):
        if row > 0 and rows[row] == rows[row - 1]:
            memcpy(walls, walls - width, width)
        else:
            line = pattern + rows[row] * stride
            for col in range(width):
                walls[col] = line[cols[col]]
        walls += width


cdef inline int32_t block_start(const World *world, int axis, int32_t block) noexcept nogil:
    return block * world.length[axis] // world.blocks[axis]


cdef inline void enlarge(World *world, const uint8_t *blocks, int32_t stride, uint8_t *walls) noexcept nogil:
    """Wherever the unit fits it can slide into one block, so its places are joined just as the blocks are."""
    cdef int32_t axis, block, line
    for axis in range(2):
        for block in range(world.blocks[axis]):
            for line in range(block_start(world, axis, block), block_start(world, axis, block + 1)):
                world.lines[axis][line] = block
    stretch(world, blocks, stride, walls)
