# A chunk of caves is a window on one endless field of noise, smoothed with as wide a margin as there are steps.
#
# Its sides cut pockets off the caverns outside, and these must be joined inside the chunk too. The smallest are filled
# and the others get tunnels, which about evens out the share of walls along a border.
#
# For a wide unit the field is one of blocks, and the corners of the enlarged walls are cut. A unit that stands in such
# a cut can slide out of it, since the three blocks around that corner are floor.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport bytes_of_bits
from common.context cimport allocate, is_inside, release, spend
from common.rng cimport Rng, below, stream
from maps.automaton cimport Cave, random_cells, smooth, word_at
from maps.carve cimport Box, dig
from maps.world cimport NOISE, SIDES, Position, World, block_start, border_stream, enlarge, row_seed, side_cell
from noripan_api cimport NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_maps_join_regions


cdef inline void sow_window(const World *world, Cave *cave, uint64_t top, uint64_t left) noexcept nogil:
    """Each word of the field, of 64 cells in a row, has a stream of its own."""
    cdef uint32_t floor_chance = 256 - <uint32_t>(256 * world.caves.fraction + 0.5)
    cdef int64_t row, strip
    cdef uint64_t seed
    cdef Rng rng
    for row in range(cave.height):
        seed = row_seed(world, NOISE, top + row)
        for strip in range(cave.strips):
            rng = stream(seed, (left + 64 * strip) >> 6)
            cave.floor[word_at(cave, row, strip)] = random_cells(&rng, floor_chance)


cdef inline void write_window(const Cave *cave, Box box, uint8_t *walls) noexcept nogil:
    cdef uint8_t[64] cells
    cdef int32_t row, done, col, count
    for row in range(box.height):
        done = 0
        while done < box.width:
            col = box.col + done
            count = min(64 - (col & 63), box.width - done)
            bytes_of_bits(cells, ~cave.floor[word_at(cave, box.row + row, col >> 6)])
            memcpy(walls + row * box.width + done, cells + (col & 63), count)
            done += count


cdef inline int32_t read_field(const World *world, Position at, uint8_t *field) noexcept nogil:
    """Write the smoothed field of a chunk, and of a ring of one cell around it."""
    cdef int32_t rows = world.blocks[0], cols = world.blocks[1], steps = world.caves.steps, status = NORIPAN_OK
    cdef uint64_t top = at.on[0] * rows - steps - 1, left = at.on[1] * cols - steps - 1
    cdef Box window = Box(steps, steps + (left & 63), rows + 2, cols + 2)
    cdef Cave cave
    cave.height, cave.width = window.row + window.height + steps, window.col + window.width + steps
    cave.inside = Box(0, 0, cave.height, cave.width)
    cave.strips, cave.stride = (cave.width + 63) // 64, cave.height + 2
    cdef int64_t words = (cave.strips + 2) * cave.stride, size = 2 * (words + cave.stride) * sizeof(uint64_t)
    cdef void *block = allocate(world.context, size)
    if block == NULL:
        return NORIPAN_NO_MEMORY
    cave.floor = <uint64_t *>memset(block, 0, size)
    cave.spare = cave.floor + words
    cave.ones = cave.spare + words
    cave.twos = cave.ones + cave.stride
    sow_window(world, &cave, top, left)
    while steps > 0 and status == NORIPAN_OK:
        smooth(&cave)
        status = spend(world.context, words)
        steps -= 1
    write_window(&cave, window, field)
    release(world.context, block)
    return status


cdef inline int32_t find_door(const World *world, Position at, int side, const uint8_t *field) noexcept nogil:
    """Where to keep both sides of a border open: the first place, from a random one on, with the fewest walls."""
    cdef int32_t rows = world.blocks[0], cols = world.blocks[1], count = world.blocks[side < 2]
    cdef int32_t inward = (cols + 2 if side < 2 else 1) * (1 - 2 * (side & 1))
    cdef Rng rng = border_stream(world, at, side)
    cdef int32_t i, outer, start = below(&rng, count), door = 0, fewest = 3
    for i in range(start, start + count):
        outer = side_cell(side, i % count + 1, rows + 2, cols + 2)
        if field[outer] + field[outer + inward] < fewest:
            door, fewest = i % count, field[outer] + field[outer + inward]
        if fewest == 0:
            break
    return side_cell(side, door, rows, cols)


cdef inline int floor_beside(
    const uint8_t *walls, int32_t rows, int32_t cols, int32_t cell, int32_t *last
) noexcept nogil:
    """Count a cell's neighbors that are floor, and name the last."""
    cdef int32_t side, step, row, col, count = 0
    for side in range(SIDES):
        step = 2 * (side & 1) - 1
        row, col = cell // cols + step * (side < 2), cell % cols + step * (side >= 2)
        if is_inside(row, col, rows, cols) and not walls[row * cols + col]:
            last[0], count = row * cols + col, count + 1
    return count


cdef inline void fill_pockets(uint8_t *walls, int32_t rows, int32_t cols) noexcept nogil:
    """Fill the regions of one or two cells that touch a side."""
    cdef int32_t side, along, cell, other, back
    for side in range(SIDES):
        for along in range(cols if side < 2 else rows):
            other = cell = side_cell(side, along, rows, cols)
            if not walls[cell] and floor_beside(walls, rows, cols, cell, &other) <= 1:
                if floor_beside(walls, rows, cols, other, &back) <= 1:
                    walls[cell] = walls[other] = True


cdef inline int32_t widen_tunnels(const World *world, const uint8_t *field, uint8_t *walls) noexcept nogil:
    cdef int32_t row, col, top, rows = world.blocks[0], cols = world.blocks[1], status = NORIPAN_OK
    cdef int32_t breadth = min((world.caves.corridor_width + world.clearance - 1) // world.clearance, rows, cols)
    cdef uint8_t *narrow = world.maps[1]
    if breadth > 1:
        memcpy(narrow, walls, rows * cols)
    for row in range(rows if breadth > 1 else 0):
        top = min(max(row - breadth // 2, 0), rows - breadth)
        for col in range(cols):
            if field[(row + 1) * (cols + 2) + col + 1] > narrow[row * cols + col] and status == NORIPAN_OK:
                dig(walls, cols, Box(top, min(max(col - breadth // 2, 0), cols - breadth), breadth, breadth))
                status = spend(world.context, 0)
    return status


cdef inline int32_t cave_blocks(World *world, Position at, uint8_t *walls) noexcept nogil:
    """Write a cell for each block. It takes the first two scratch maps."""
    cdef int32_t i, rows = world.blocks[0], cols = world.blocks[1]
    cdef uint8_t *field = world.maps[0]
    cdef uint8_t *parted = world.maps[1]
    cdef int32_t status = read_field(world, at, field)
    if status != NORIPAN_OK:
        return status
    for i in range(rows):
        memcpy(parted + i * cols, field + (i + 1) * (cols + 2) + 1, cols)
    fill_pockets(parted, rows, cols)
    for i in range(SIDES):
        parted[find_door(world, at, i, field)] = False
    status = noripan_maps_join_regions(world.context, parted, rows, cols, walls, NULL)
    return status if status < 0 else widen_tunnels(world, field, walls)


cdef inline void keep_nearby(const World *world, const uint8_t *blocks, int down, int right) noexcept nogil:
    """Copy a chunk's blocks to the last scratch map, or for a neighbor's those that are in the ring."""
    cdef int32_t row, col, rows = world.blocks[0], cols = world.blocks[1]
    for row in range(rows - 1 if down < 0 else 0, 1 if down > 0 else rows):
        for col in range(cols - 1 if right < 0 else 0, 1 if right > 0 else cols):
            world.maps[2][(row + down * rows + 1) * (cols + 2) + col + right * cols + 1] = blocks[row * cols + col]


cdef inline void cut_corners(const World *world, int32_t row, int32_t col, uint8_t *walls) noexcept nogil:
    """Of one block of wall. A block that juts out alone is cut less, so that its middle row and column stay."""
    cdef int32_t stride = world.blocks[1] + 2, corner, down, right, i, top, left
    cdef const uint8_t *block = world.maps[2] + (row + 1) * stride + col + 1
    cdef bint juts = block[-stride] + block[stride] + block[-1] + block[1] < 2
    cdef int32_t leg = (world.clearance - 1) // 2 if juts else world.clearance - 1
    for corner in range(4):
        down, right = 2 * (corner >> 1) - 1, 2 * (corner & 1) - 1
        if block[down * stride] or block[right] or block[down * stride + right]:
            continue
        if not (0 <= row + down < world.blocks[0] or 0 <= col + right < world.blocks[1]):
            continue  # the cut would have no floor beside it in this chunk
        top, left = block_start(world, 0, row + (down > 0)) - (down > 0), block_start(world, 1, col + (right > 0))
        for i in range(leg):
            memset(walls + (top - down * i) * world.length[1] + left - (leg - i if right > 0 else 0), 0, leg - i)


cdef inline int32_t caves_chunk(World *world, Position at, uint8_t *walls) noexcept nogil:
    cdef int32_t i, row, col, status, reach = world.clearance > 1, stride = world.blocks[1] + 2
    cdef Position near
    for i in range(4 - 4 * reach, 5 + 4 * reach):  # of the 3x3 chunks around it, in which it is the fifth
        near.on[0], near.on[1] = at.on[0] + i // 3 - 1, at.on[1] + i % 3 - 1
        status = cave_blocks(world, near, walls)
        if status != NORIPAN_OK or not reach:
            return status
        keep_nearby(world, walls, i // 3 - 1, i % 3 - 1)
    enlarge(world, world.maps[2] + stride + 1, stride, walls)
    for row in range(world.blocks[0]):
        for col in range(world.blocks[1]):
            if world.maps[2][(row + 1) * stride + col + 1]:
                cut_corners(world, row, col, walls)
    return NORIPAN_OK
