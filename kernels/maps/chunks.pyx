# Chunks of endless worlds: their options, and the way to each kind (world_*.pxd).
#
# Each chunk is one region by itself, and has floor across from its neighbor's on every side. So any rectangle of chunks
# is one region. A wide unit can also stand across a border, and each kind says why it is never stuck there.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from common.checks cimport check_given, check_output, check_range, check_real, check_size, refuse
from common.context cimport allocate, release, spend
from common.options cimport read_options, write_defaults
from maps.carve cimport check_square
from maps.world cimport SCRATCH_MAPS, Position, World
from maps.world_caves cimport caves_chunk
from maps.world_maze cimport maze_chunk
from maps.world_rooms cimport rooms_chunk
from maps.world_scatter cimport scatter_chunk
from noripan_api cimport (
    NORIPAN_CAVES_MAX_STEPS, NORIPAN_CHUNK_CAVES, NORIPAN_CHUNK_MAX_SIDE, NORIPAN_CHUNK_MAZE, NORIPAN_CHUNK_ROOMS,
    NORIPAN_CHUNK_SCATTER, NORIPAN_NO_MEMORY, NORIPAN_OK, NORIPAN_UNSET, noripan_context, noripan_error,
    noripan_maps_caves_defaults, noripan_maps_chunk_options, noripan_maps_max_rooms, noripan_maps_maze_defaults,
    noripan_maps_rooms_defaults, noripan_maps_scatter_defaults,
)


cdef int32_t check_kind(noripan_error *error, const noripan_maps_chunk_options *options, int32_t kind) noexcept nogil:
    """Refuse the settings of other kinds."""
    cdef bint scatter = kind == NORIPAN_CHUNK_SCATTER, caves = kind == NORIPAN_CHUNK_CAVES
    if options.fraction != NORIPAN_UNSET and not (scatter or caves):
        return refuse(error, "fraction is only for chunks of scatter or caves")
    if options.exact and not scatter:
        return refuse(error, "exact is only for chunks of scatter")
    if options.steps != NORIPAN_UNSET and not caves:
        return refuse(error, "steps is only for chunks of caves")
    if options.corridor_width != NORIPAN_UNSET and scatter:
        return refuse(error, "corridor_width is only for chunks of caves, rooms or a maze")
    if (options.min_room != NORIPAN_UNSET or options.max_room != NORIPAN_UNSET) and kind != NORIPAN_CHUNK_ROOMS:
        return refuse(error, "min_room and max_room are only for chunks of rooms")
    if options.loops != NORIPAN_UNSET and (scatter or caves):
        return refuse(error, "loops is only for chunks of rooms or a maze")
    return NORIPAN_OK


cdef inline int64_t whole_or(int64_t given, int64_t usual) noexcept nogil:
    return usual if given == NORIPAN_UNSET else given


cdef inline double real_or(double given, double usual) noexcept nogil:
    return usual if given == NORIPAN_UNSET else given


cdef int32_t settle(
    noripan_error *error, const noripan_maps_chunk_options *options, int32_t kind, World *world
) noexcept nogil:
    """Fill and check the options of the kind's generator."""
    cdef int32_t status, height = options.height, width = options.width
    if kind == NORIPAN_CHUNK_SCATTER:
        noripan_maps_scatter_defaults(&world.scatter, sizeof(world.scatter))
        world.scatter.fraction, world.scatter.exact = real_or(options.fraction, 0.4), options.exact
        return check_real(error, "fraction", world.scatter.fraction, 0, 1)
    if kind == NORIPAN_CHUNK_CAVES:
        noripan_maps_caves_defaults(&world.caves, sizeof(world.caves))
        world.caves.fraction = real_or(options.fraction, world.caves.fraction)
        world.caves.steps = whole_or(options.steps, world.caves.steps)
        world.caves.corridor_width = whole_or(options.corridor_width, world.caves.corridor_width)
        return (
            check_real(error, "fraction", world.caves.fraction, 0, 1)
            or check_range(error, "steps", world.caves.steps, 0, NORIPAN_CAVES_MAX_STEPS)
            or check_square(error, "corridor_width", world.caves.corridor_width, height, width)
        )
    if kind == NORIPAN_CHUNK_MAZE:
        noripan_maps_maze_defaults(&world.maze, sizeof(world.maze))
        world.maze.loops = real_or(options.loops, world.maze.loops)
        world.maze.corridor_width = whole_or(options.corridor_width, world.maze.corridor_width)
        return (
            check_real(error, "loops", world.maze.loops, 0, 1)
            or check_square(error, "corridor_width", world.maze.corridor_width, height, width)
        )
    noripan_maps_rooms_defaults(&world.rooms, sizeof(world.rooms))
    world.rooms.height, world.rooms.width, world.rooms.clearance = height, width, options.clearance
    world.rooms.min_room, world.rooms.max_room = options.min_room, options.max_room
    world.rooms.loops = real_or(options.loops, world.rooms.loops)
    world.rooms.corridor_width = whole_or(options.corridor_width, world.rooms.corridor_width)
    status = noripan_maps_max_rooms(&world.rooms, error)
    world.rooms.corridor_width = max(world.rooms.corridor_width, options.clearance)
    return min(status, 0)


cdef void *open_world(noripan_context *context, const noripan_maps_chunk_options *options, World *world) noexcept nogil:
    """Return the one block that holds all of the scratch, or null."""
    cdef int64_t i, longest = max(options.height, options.width), cells = (options.height + 2) * (options.width + 2)
    cdef int32_t *block = <int32_t *>allocate(context, 2 * longest * sizeof(int32_t) + SCRATCH_MAPS * cells)
    if block == NULL:
        return NULL
    world.context, world.clearance = context, options.clearance
    world.length[0], world.length[1] = options.height, options.width
    for i in range(2):
        world.blocks[i], world.lines[i] = world.length[i] // world.clearance, block + i * longest
    for i in range(SCRATCH_MAPS):
        world.maps[i] = <uint8_t *>(block + 2 * longest) + i * cells
    return block


cdef int32_t make_chunk(World *world, int32_t kind, Position at, uint8_t *walls) noexcept nogil:
    if kind == NORIPAN_CHUNK_SCATTER:
        return scatter_chunk(world, at, walls)
    if kind == NORIPAN_CHUNK_CAVES:
        return caves_chunk(world, at, walls)
    if kind == NORIPAN_CHUNK_ROOMS:
        return rooms_chunk(world, at, walls)
    return maze_chunk(world, at, walls)


cdef inline noripan_maps_chunk_options defaults() noexcept nogil:
    return noripan_maps_chunk_options(
        struct_size=sizeof(noripan_maps_chunk_options), width=0, height=0, clearance=1, fraction=NORIPAN_UNSET,
        exact=False, steps=NORIPAN_UNSET, corridor_width=NORIPAN_UNSET, min_room=NORIPAN_UNSET, max_room=NORIPAN_UNSET,
        loops=NORIPAN_UNSET,
    )


cdef public int32_t noripan_maps_chunk_defaults(noripan_maps_chunk_options *options, int32_t size) noexcept nogil:
    cdef noripan_maps_chunk_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_maps_make_chunks(
    noripan_context *context, const noripan_maps_chunk_options *given, int32_t kind, uint64_t seed,
    const int64_t *positions, int64_t count, uint8_t *walls, noripan_error *error,
) noexcept nogil:
    cdef noripan_maps_chunk_options options = defaults()
    cdef World world
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options))
        or check_range(error, "kind", kind, NORIPAN_CHUNK_SCATTER, NORIPAN_CHUNK_MAZE)
        or check_size(error, options.height, options.width, NORIPAN_CHUNK_MAX_SIDE)
        or check_square(error, "clearance", options.clearance, options.height, options.width)
        or check_kind(error, &options, kind) or settle(error, &options, kind, &world)
        or check_output(error, "walls", walls, count) or (check_given(error, "positions", positions) if count else 0)
    )
    if status != NORIPAN_OK or count == 0:
        return status
    cdef void *block = open_world(context, &options, &world)
    if block == NULL:
        return NORIPAN_NO_MEMORY
    world.seed = seed
    cdef Position at
    cdef int64_t item = 0
    while item < count and status == NORIPAN_OK:
        at.on[0], at.on[1] = <uint64_t>positions[2 * item], <uint64_t>positions[2 * item + 1]
        status = make_chunk(&world, kind, at, walls + item * options.height * options.width) or spend(context, 1)
        item += 1
    release(context, block)
    return status
