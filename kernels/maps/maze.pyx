# Mazes by depth-first search over a lattice of junctions, each a square of `corridor_width` with a wall between.
#
# `junctions` is a byte each, with a ring of visited ones around them. A junction records the way back to the one that
# found it, so the search needs no stack, and whether the walls to its east and south are open.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport count_bits, nth_bit
from common.checks cimport check_given, check_output, check_real, check_size
from common.context cimport allocate, release, spend
from common.options cimport read_options, write_defaults
from common.rng cimport Rng, below, stream
from maps.carve cimport Box, check_corridors, dig, interior
from noripan_api cimport (
    NORIPAN_MAX_SIDE, NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context, noripan_error, noripan_maps_maze_options,
)

cdef enum:
    EAST = 0  # a way and its reverse differ in bit 1
    SOUTH = 1
    OPEN_EAST = 1
    OPEN_SOUTH = 2
    WAY_BACK_SHIFT = 2
    UNVISITED = 128
    STRETCH = 65536

cdef struct Maze:
    uint8_t *junctions
    int64_t rows
    int64_t cols
    int64_t stride
    Rng rng


cdef inline int random_way(Rng *rng, uint32_t ways) noexcept nogil:
    return nth_bit(ways, below(rng, count_bits(ways)))


cdef int32_t search(noripan_context *context, Maze *maze) noexcept nogil:
    cdef int64_t row, stride = maze.stride, left = maze.rows * maze.cols - 1, moves = 0
    cdef int64_t[4] step = [1, stride, -1, -stride]
    cdef Rng rng = maze.rng
    cdef uint32_t ways
    cdef int32_t way, status = NORIPAN_OK
    for row in range(1, maze.rows + 1):
        memset(maze.junctions + row * stride + 1, UNVISITED, maze.cols)
    row = below(&rng, maze.rows)
    cdef uint8_t *at = maze.junctions + (row + 1) * stride + 1 + below(&rng, maze.cols)
    at[0] = 0
    while left > 0 and status == NORIPAN_OK:
        ways = at[1] >> 7 | at[stride] >> 7 << 1 | at[-1] >> 7 << 2 | at[-stride] >> 7 << 3
        if ways:
            way = random_way(&rng, ways)
            at[0] |= (1 << way) & (OPEN_EAST | OPEN_SOUTH)
            at += step[way]
            at[0] = (way ^ 2) << WAY_BACK_SHIFT | (1 << way) >> 2
            left -= 1
        else:
            at += step[at[0] >> WAY_BACK_SHIFT]
        moves += 1
        if moves % STRETCH == 0:
            status = spend(context, STRETCH)
    maze.rng = rng
    return status


cdef int32_t open_loops(noripan_context *context, Maze *maze, double share) noexcept nogil:
    """Open exactly that share of the standing walls: each goes with the chance of `wanted` in `standing`."""
    cdef int64_t row = 1, col, standing = (maze.rows - 1) * (maze.cols - 1)
    cdef int64_t wanted = <int64_t>(standing * share + 0.5)
    cdef int32_t way, status = NORIPAN_OK
    cdef uint8_t *at
    while wanted > 0 and status == NORIPAN_OK:
        for col in range(1, maze.cols + 1):
            at = maze.junctions + row * maze.stride + col
            for way in range(EAST, SOUTH + 1):
                if not at[0] >> way & 1 and (col < maze.cols if way == EAST else row < maze.rows):
                    if below(&maze.rng, standing) < wanted:
                        at[0] |= 1 << way
                        wanted -= 1
                    standing -= 1
        status = spend(context, maze.cols)
        row += 1
    return status


cdef inline void draw_maze(const Maze *maze, Box inside, int64_t width, int64_t breadth, uint8_t *walls) noexcept nogil:
    cdef int64_t row, col, i, cols = maze.cols, pitch = breadth + 1
    cdef const uint8_t *junctions
    cdef uint8_t *line
    for row in range(maze.rows):
        junctions = maze.junctions + (row + 1) * maze.stride + 1
        line = walls + (inside.row + row * pitch) * width + inside.col
        memset(line, 0, cols * pitch - 1)
        for col in range(cols - 1):
            line[col * pitch + breadth] = junctions[col] & OPEN_EAST == 0
        for i in range(1, breadth):
            memcpy(line + i * width, line, cols * pitch - 1)
        if row + 1 < maze.rows:
            for col in range(cols):
                for i in range(breadth):
                    line[breadth * width + col * pitch + i] = junctions[col] & OPEN_SOUTH == 0


cdef inline noripan_maps_maze_options defaults() noexcept nogil:
    return noripan_maps_maze_options(
        struct_size=sizeof(noripan_maps_maze_options), width=0, height=0, loops=0, corridor_width=1, clearance=1,
        openings=False,
    )


cdef public int32_t noripan_maps_maze_defaults(noripan_maps_maze_options *options, int32_t size) noexcept nogil:
    cdef noripan_maps_maze_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef int32_t read_maze_options(
    noripan_error *error, const noripan_maps_maze_options *given, noripan_maps_maze_options *options
) noexcept nogil:
    options[0] = defaults()
    cdef int32_t status = (
        read_options(error, given, options, sizeof(options[0]))
        or check_size(error, options.height, options.width, NORIPAN_MAX_SIDE)
        or check_corridors(error, options.corridor_width, options.clearance, options.height, options.width)
        or check_real(error, "loops", options.loops, 0, 1)
    )
    options.corridor_width = max(options.corridor_width, options.clearance)
    return status


cdef void find_openings(const noripan_maps_maze_options *options, Box *way_in, Box *way_out) noexcept nogil:
    """Each goes from the edge of the map through a junction."""
    cdef Box inside = interior(options.height, options.width)
    cdef int32_t breadth = options.corridor_width, pitch = breadth + 1
    cdef int32_t row = inside.row + (inside.height - breadth) // pitch * pitch
    way_in[0] = Box(0, inside.col, inside.row + breadth, breadth)
    way_out[0] = Box(row, inside.col + (inside.width - breadth) // pitch * pitch, options.height - row, breadth)


cdef public int32_t noripan_maps_maze_openings(
    const noripan_maps_maze_options *given, int32_t *cells, noripan_error *error
) noexcept nogil:
    cdef noripan_maps_maze_options options
    cdef Box way_in, way_out
    cdef int32_t status = read_maze_options(error, given, &options) or check_given(error, "cells", cells)
    if status == NORIPAN_OK:
        find_openings(&options, &way_in, &way_out)
        cells[0], cells[1], cells[2], cells[3] = 0, way_in.col, options.height - options.clearance, way_out.col
    return status


cdef public int32_t noripan_maps_make_maze(
    noripan_context *context, const noripan_maps_maze_options *given, uint64_t seed, uint64_t first, int64_t count,
    uint8_t *walls, noripan_error *error,
) noexcept nogil:
    cdef noripan_maps_maze_options options
    cdef int32_t status = read_maze_options(error, given, &options) or check_output(error, "walls", walls, count)
    if status != NORIPAN_OK or count == 0:
        return status
    cdef int32_t height = options.height, width = options.width, corridor_width = options.corridor_width
    cdef Box inside = interior(height, width), way_in, way_out
    cdef Maze maze
    maze.rows = (inside.height + 1) // (corridor_width + 1)
    maze.cols = (inside.width + 1) // (corridor_width + 1)
    maze.stride = maze.cols + 2
    maze.junctions = <uint8_t *>allocate(context, (maze.rows + 2) * maze.stride)
    if maze.junctions == NULL:
        return NORIPAN_NO_MEMORY
    memset(maze.junctions, 0, (maze.rows + 2) * maze.stride)
    cdef int64_t item = 0, cells = <int64_t>height * width
    while item < count and status == NORIPAN_OK:
        maze.rng = stream(seed, first + item)
        status = search(context, &maze) or open_loops(context, &maze, options.loops) or spend(context, cells)
        if status == NORIPAN_OK:
            memset(walls + item * cells, 1, cells)
            if corridor_width == 1:  # a constant lets the compiler unroll the usual case
                draw_maze(&maze, inside, width, 1, walls + item * cells)
            else:
                draw_maze(&maze, inside, width, corridor_width, walls + item * cells)
            if options.openings:
                find_openings(&options, &way_in, &way_out)
                dig(walls + item * cells, width, way_in)
                dig(walls + item * cells, width, way_out)
        item += 1
    release(context, maze.junctions)
    return status
