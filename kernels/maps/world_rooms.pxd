# A chunk of rooms is a map of rooms with straight corridors through its border.
#
#   . . . # # | # # # # #      It lays out its neighbors too, so that both sides choose the same line: a short one
#   . . . . . | . . . . .      that meets floor head on. Where no line does, a stub is dug, and repair joins it. The
#   . . . # # | # # . . .      border itself is opened last, so a unit that stands across it is in such a corridor.

from libc.stdint cimport INT32_MAX, int32_t, uint8_t, uint64_t
from libc.string cimport memcpy

from common.rng cimport Rng, below, draw
from maps.carve cimport Box, dig
from maps.world cimport INSIDE, SIDES, Position, World, beyond, border_stream, row_seed, side_cell
from noripan_api cimport NORIPAN_OK, noripan_maps_make_rooms, noripan_maps_repair_batch, noripan_maps_repair_options

cdef enum:
    LUCK = 8  # cells of length that chance may add to a line, so that the shortest does not always win
    GRAZING = 16  # the cost, in cells of length, of running along other floor


cdef inline int32_t lay_out(const World *world, Position at, uint8_t *walls) noexcept nogil:
    return noripan_maps_make_rooms(
        world.context, &world.rooms, row_seed(world, INSIDE, at.on[0]), at.on[1], 1, walls, NULL, 0, NULL, NULL
    )


cdef inline void find_depths(const World *world, const uint8_t *walls, int side, int32_t *depths) noexcept nogil:
    """Count the walls before the first floor of each line, from that side."""
    cdef int32_t line, depth, height = world.length[0], width = world.length[1]
    cdef int32_t step = (width if side < 2 else 1) * (1 - 2 * (side & 1))
    cdef const uint8_t *start
    for line in range(world.length[side < 2]):
        start, depth = walls + side_cell(side, line, height, width), 0
        while depth < world.length[side >> 1] and start[depth * step]:
            depth += 1
        depths[line] = depth


cdef inline int32_t deepest(const int32_t *depths, int32_t line, int32_t breadth) noexcept nogil:
    cdef int32_t i, most = 0
    for i in range(line, line + breadth):
        most = max(most, depths[i])
    return most


cdef inline int32_t choose_line(const World *world, int side, int32_t low, int32_t high, Rng *rng) noexcept nogil:
    """The first line of the best corridor from `low` up to `high`. `world.lines` has the depths of both chunks."""
    cdef int32_t line, chunk, i, cost, depth, nearest, best = low, least = INT32_MAX
    cdef int32_t breadth = world.rooms.corridor_width, span = world.length[side >> 1]
    for line in range(low, high - breadth + 1):
        cost = below(rng, LUCK)
        for chunk in range(2):
            nearest = depth = deepest(world.lines[chunk], line, breadth)
            for i in range(max(line - 1, 0), min(line + breadth + 1, world.length[side < 2])):
                nearest = min(nearest, world.lines[chunk][i])
            cost += depth + GRAZING * (nearest < depth) + (span + GRAZING) * (depth == span)
        if cost < least:
            best, least = line, cost
    return best


cdef inline Box inward(const World *world, int side, int32_t line, int32_t start, int32_t stop) noexcept nogil:
    """A corridor between two depths."""
    cdef int32_t first = world.length[side >> 1] - stop if side & 1 else start, breadth = world.rooms.corridor_width
    return Box(first, line, stop - start, breadth) if side < 2 else Box(line, first, breadth, stop - start)


cdef inline int dig_to_side(World *world, Position at, int side, uint8_t *walls, Box *doors) noexcept nogil:
    """Dig one corridor, or for a loop one in each half. List what is left to dig of them, and return how many."""
    cdef int32_t breadth = world.rooms.corridor_width, span = world.length[side >> 1], border = span >= 3
    cdef int32_t low = world.length[side < 2] >= 3, room = world.length[side < 2] - 2 * low, part, line, depth
    cdef Rng rng = border_stream(world, at, side)
    cdef bint looped = draw(&rng) >> 32 < <uint64_t>(world.rooms.loops * 4294967296.0)
    cdef int32_t parts = 2 if looped and room >= 4 * (breadth + 1) else 1
    find_depths(world, world.maps[0], side, world.lines[0])
    find_depths(world, world.maps[1], side ^ 1, world.lines[1])
    for part in range(parts):
        line = choose_line(world, side, low + part * (room // 2 + 1), low + room * (part + 1) // parts, &rng)
        depth = deepest(world.lines[0], line, breadth)
        depth = max(depth if depth < span else 0, border + breadth)
        dig(walls, world.length[1], inward(world, side, line, border, depth))
        doors[part] = inward(world, side, line, 0, 1)
    return parts


cdef inline int32_t rooms_chunk(World *world, Position at, uint8_t *walls) noexcept nogil:
    cdef Box[2 * SIDES] doors
    cdef int32_t i, count = 0, height = world.length[0], width = world.length[1]
    cdef int32_t status = lay_out(world, at, world.maps[0])
    memcpy(walls, world.maps[0], height * width)
    for i in range(SIDES):
        status = status or lay_out(world, beyond(at, i), world.maps[1])
        if status != NORIPAN_OK:
            return status
        count += dig_to_side(world, at, i, walls, doors + count)
    cdef noripan_maps_repair_options unit
    unit.struct_size, unit.clearance = sizeof(unit), world.rooms.corridor_width
    status = noripan_maps_repair_batch(world.context, &unit, walls, 1, height, width, walls, NULL)
    if 1 < world.clearance < unit.clearance:
        unit.clearance = world.clearance
        status = status or noripan_maps_repair_batch(world.context, &unit, walls, 1, height, width, walls, NULL)
    for i in range(count):
        dig(walls, width, doors[i])
    return status
