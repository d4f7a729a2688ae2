# A chunk of a maze is a small maze with gaps in its border, stretched to the width of the corridors.
#
#   # # . # # # | # . # #      Neighbors share a border, so that walls are single: a chunk holds those at its top and
#   # . . . # . | # . . .      left. Cells that are left over widen some corridors. But corridors of one cell in chunks
#   # # # . # . | # # # .      of an odd side need none of that: every other chunk holds both borders of that axis.
#   # . . . . . | . . . .

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from common.rng cimport Rng, below, draw
from maps.world cimport INSIDE, SIDES, Position, World, border_stream, row_seed, side_cell, stretch
from noripan_api cimport NORIPAN_OK, noripan_maps_make_maze, noripan_maps_maze_options


cdef inline int32_t lay_lines(World *world, int axis, uint64_t position) noexcept nogil:
    """Fill `world.lines[axis]`, and return the number of corridors side by side."""
    cdef int32_t length = world.length[axis], breadth = max(world.maze.corridor_width, world.clearance)
    cdef int32_t first = 0, last = length  # where the two borders are
    if length == breadth or (breadth == 1 and length & 1 and position & 1):
        first = -1
    elif breadth == 1 and length & 1:
        last = length - 1
    cdef int32_t line, wall = first, passed = 0, count = (last - first) // (breadth + 1)
    for line in range(first, length):
        if line >= 0:
            world.lines[axis][line] = 2 * passed - (line != wall)
        if line == wall:
            passed += 1
            wall = first + passed * (last - first) // count
    return count


cdef inline int32_t maze_chunk(World *world, Position at, uint8_t *walls) noexcept nogil:
    cdef int32_t rows = lay_lines(world, 0, at.on[0]), cols = lay_lines(world, 1, at.on[1])
    cdef noripan_maps_maze_options options = world.maze
    options.height, options.width, options.corridor_width, options.clearance = 2 * rows + 1, 2 * cols + 1, 1, 1
    cdef int32_t status = noripan_maps_make_maze(
        world.context, &options, row_seed(world, INSIDE, at.on[0]), at.on[1], 1, world.maps[0], NULL
    )
    if status != NORIPAN_OK:
        return status
    # A line of wall inside a maze is half gaps. A border with one gap would show, and each further gap is a loop.
    # Two gaps in a row leave a lone pillar, which only a maze with loops has.
    cdef uint64_t pair_chance = <uint64_t>(options.loops * 4294967296.0)
    cdef uint64_t gap_chance = ((<uint64_t>1 << 32) + 2 * pair_chance) // 3
    cdef uint32_t along, sure, count
    cdef bint gap
    cdef int side
    cdef Rng rng
    for side in range(SIDES):
        rng, count = border_stream(world, at, side), cols if side < 2 else rows
        sure, gap = below(&rng, count), False
        for along in range(count):
            gap = draw(&rng) >> 32 < (pair_chance if gap or along + 1 == sure else gap_chance) or along == sure
            if gap:
                world.maps[0][side_cell(side, 2 * along + 1, options.height, options.width)] = 0
    stretch(world, world.maps[0], options.width, walls)
    return NORIPAN_OK
