# Rooms and corridors by binary space partition.
#
# An area is split in two by a gutter: a lane for a corridor with a wall on each side. An area too small to split gets a
# room. Each area reports the rooms in its four corners, and the two halves are joined at one end of their gutter, or
# for a loop at both. So every split joins two connected halves, and no corridor crosses a room.
#
#   . . . # # # # # #
#   . . . . . # # # #      Axis 0 is rows and axis 1 is columns, so one piece of code splits either way.
#   # # # # . # . . .
#   # # # # . . . . .

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.checks cimport check_least, check_output, check_real, check_size, refuse
from common.context cimport spend
from common.options cimport read_options, write_defaults
from common.rng cimport Rng, below, draw, stream
from maps.carve cimport Box, check_corridors, check_fits, corridor, dig, interior
from noripan_api cimport (
    NORIPAN_MAX_SIDE, NORIPAN_OK, NORIPAN_UNSET, noripan_context, noripan_error, noripan_maps_rooms_options,
)

cdef enum:
    USUAL_MIN_ROOM = 4
    USUAL_MAX_ROOM = 10

cdef struct Area:
    int32_t start[2]
    int32_t length[2]

cdef struct Corners:
    Area rooms[4]  # bit `axis` of the index is set at the far end of that axis

cdef struct Level:
    noripan_context *context
    int32_t status
    uint8_t *walls
    int32_t width
    int32_t min_room
    int32_t max_room
    int32_t breadth  # of a corridor
    uint64_t loop_chance  # in 2 ** 32
    int32_t *rooms
    int32_t capacity
    int32_t room_count
    Rng rng


cdef inline int32_t between(Level *level, int32_t low, int32_t high) noexcept nogil:
    return low + <int32_t>below(&level.rng, high - low + 1)


cdef Area dig_room(Level *level, Area area) noexcept nogil:
    cdef Area room
    cdef int32_t axis, longest
    for axis in range(2):
        longest = min(level.max_room, area.length[axis])
        room.length[axis] = between(level, min(level.min_room, longest), longest)
        room.start[axis] = area.start[axis] + between(level, 0, area.length[axis] - room.length[axis])
    cdef Box box = Box(room.start[0], room.start[1], room.length[0], room.length[1])
    dig(level.walls, level.width, box)
    if level.room_count < level.capacity:
        memcpy(level.rooms + 4 * level.room_count, &box, sizeof(Box))
    level.room_count += 1
    level.status = level.status or spend(level.context, area.length[0] * area.length[1])
    return room


cdef inline void dig_leg(
    Level *level, int axis, int32_t along, int32_t across, int32_t to_along, int32_t to_across
) noexcept nogil:
    if axis == 0:
        dig(level.walls, level.width, corridor(along, across, to_along, to_across, level.breadth))
    else:
        dig(level.walls, level.width, corridor(across, along, to_across, to_along, level.breadth))


cdef inline int32_t last_door(const Level *level, const Area *room, int axis) noexcept nogil:
    return room.start[axis] + room.length[axis] - level.breadth


cdef void join(Level *level, const Area *near, const Area *far, int axis, int32_t lane) noexcept nogil:
    """Go straight where the rooms face each other, and otherwise turn along the lane."""
    cdef int other = 1 - axis
    cdef int32_t low = max(near.start[other], far.start[other])
    cdef int32_t high = min(last_door(level, near, other), last_door(level, far, other))
    cdef int32_t near_door, far_door
    if low <= high:
        near_door = between(level, low, high)
        far_door = near_door
    else:
        near_door = between(level, near.start[other], last_door(level, near, other))
        far_door = between(level, far.start[other], last_door(level, far, other))
    dig_leg(level, axis, last_door(level, near, axis), near_door, lane, near_door)
    dig_leg(level, axis, lane, near_door, lane, far_door)
    dig_leg(level, axis, lane, far_door, far.start[axis], far_door)


cdef inline bint same_room(const Area *one, const Area *other) noexcept nogil:
    return one.start[0] == other.start[0] and one.start[1] == other.start[1]


cdef void build(Level *level, Area area, Corners *corners) noexcept nogil:
    cdef int axis = area.length[1] > area.length[0], end
    cdef int32_t gutter = level.breadth + 2
    cdef int32_t slack = area.length[axis] - gutter - 2 * level.min_room
    if slack < 0 or area.length[axis] <= level.max_room + gutter or level.status != NORIPAN_OK:
        corners.rooms[0] = dig_room(level, area)
        for end in range(1, 4):
            corners.rooms[end] = corners.rooms[0]
        return
    cdef Area near = area, far = area
    near.length[axis] = level.min_room + between(level, slack // 4, slack - slack // 4)  # which bounds the depth
    far.start[axis] += near.length[axis] + gutter
    far.length[axis] -= near.length[axis] + gutter
    cdef Corners beyond
    build(level, near, corners)
    build(level, far, &beyond)

    cdef int past = 1 << axis, aside = 2 >> axis
    cdef int32_t lane = far.start[axis] - gutter + 1
    cdef uint64_t luck = draw(&level.rng)
    end = aside if luck & 1 else 0
    join(level, &corners.rooms[past | end], &beyond.rooms[end], axis, lane)
    if luck >> 32 < level.loop_chance and not (
        same_room(&corners.rooms[past], &corners.rooms[3]) and same_room(&beyond.rooms[0], &beyond.rooms[aside])
    ):
        join(level, &corners.rooms[past | (end ^ aside)], &beyond.rooms[end ^ aside], axis, lane)
    corners.rooms[past] = beyond.rooms[past]
    corners.rooms[3] = beyond.rooms[3]


cdef inline noripan_maps_rooms_options defaults() noexcept nogil:
    return noripan_maps_rooms_options(
        struct_size=sizeof(noripan_maps_rooms_options), width=0, height=0, min_room=NORIPAN_UNSET,
        max_room=NORIPAN_UNSET, corridor_width=1, loops=0.2, shrink_rooms=False, clearance=1,
    )


cdef public int32_t noripan_maps_rooms_defaults(noripan_maps_rooms_options *options, int32_t size) noexcept nogil:
    cdef noripan_maps_rooms_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef int32_t settle_sides(noripan_error *error, noripan_maps_rooms_options *options) noexcept nogil:
    """Check the sides that the caller gave, and choose the others to suit them. Widen corridors for the unit."""
    cdef const char *widest = "corridor_width"
    if options.clearance > options.corridor_width:
        widest, options.corridor_width = "clearance", options.clearance
    cdef bint has_min = options.min_room != NORIPAN_UNSET, has_max = options.max_room != NORIPAN_UNSET
    cdef int32_t status = check_least(error, "max_room", options.max_room, 1) if has_max else 0
    if has_min and status == NORIPAN_OK:
        if options.shrink_rooms:
            status = check_least(error, "min_room", options.min_room, 1)
        else:
            status = check_fits(error, "min_room", options.min_room, options.height, options.width)
    if status != NORIPAN_OK:
        return status
    if not has_min:
        options.min_room = min(options.max_room, USUAL_MIN_ROOM) if has_max else <int64_t>USUAL_MIN_ROOM
        options.min_room = max(options.min_room, options.corridor_width)
    if not has_max:
        options.max_room = max(options.min_room, USUAL_MAX_ROOM)
    cdef int64_t shortest = min(options.min_room, options.max_room)
    if options.corridor_width > shortest:
        return refuse(error, "{} is {}, which is wider than a room of {}", widest, options.corridor_width, shortest)
    if options.min_room > options.max_room:
        return refuse(error, "min_room is {}, which is more than max_room, {}", options.min_room, options.max_room)
    options.max_room = min(options.max_room, NORIPAN_MAX_SIDE)
    options.min_room = min(options.min_room, options.max_room)
    return NORIPAN_OK


cdef int32_t read_rooms_options(
    noripan_error *error, const noripan_maps_rooms_options *given, noripan_maps_rooms_options *options
) noexcept nogil:
    options[0] = defaults()
    return (
        read_options(error, given, options, sizeof(options[0]))
        or check_size(error, options.height, options.width, NORIPAN_MAX_SIDE)
        or check_corridors(error, options.corridor_width, options.clearance, options.height, options.width)
        or settle_sides(error, options) or check_real(error, "loops", options.loops, 0, 1)
    )


cdef public int32_t noripan_maps_max_rooms(
    const noripan_maps_rooms_options *given, noripan_error *error
) noexcept nogil:
    cdef noripan_maps_rooms_options options
    cdef int32_t status = read_rooms_options(error, given, &options)
    if status != NORIPAN_OK:
        return status
    cdef Box inside = interior(options.height, options.width)
    cdef int32_t gutter = options.corridor_width + 2, pitch = options.min_room + gutter
    return max(1, (inside.height + gutter) // pitch) * max(1, (inside.width + gutter) // pitch)


cdef public int32_t noripan_maps_make_rooms(
    noripan_context *context, const noripan_maps_rooms_options *given, uint64_t seed, uint64_t first, int64_t count,
    uint8_t *walls, int32_t *rooms, int32_t room_capacity, int32_t *room_counts, noripan_error *error,
) noexcept nogil:
    cdef noripan_maps_rooms_options options
    cdef int32_t status = (
        read_rooms_options(error, given, &options) or check_least(error, "room_capacity", room_capacity, 0)
        or check_output(error, "walls", walls, count)
    )
    if status != NORIPAN_OK or count == 0:
        return status
    cdef int32_t height = options.height, width = options.width
    cdef Box inside = interior(height, width)
    cdef Area whole
    whole.start[0], whole.start[1] = inside.row, inside.col
    whole.length[0], whole.length[1] = inside.height, inside.width
    cdef Level level
    level.context, level.status, level.width = context, NORIPAN_OK, width
    level.min_room, level.max_room, level.breadth = options.min_room, options.max_room, options.corridor_width
    level.loop_chance = <uint64_t>(options.loops * 4294967296.0)
    level.capacity = 0 if rooms == NULL else room_capacity
    cdef Corners corners
    cdef int64_t item = 0, cells = <int64_t>height * width
    while item < count and level.status == NORIPAN_OK:
        level.rng = stream(seed, first + item)
        level.walls = walls + item * cells
        level.room_count = 0
        memset(level.walls, 1, cells)
        if rooms != NULL:
            level.rooms = rooms + 4 * item * room_capacity
            memset(level.rooms, 0, room_capacity * sizeof(Box))
        build(&level, whole, &corners)
        if room_counts != NULL:
            room_counts[item] = level.room_count
        item += 1
    return level.status
