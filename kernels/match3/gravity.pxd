# Falling, one cell a step in all columns at once.
#
# In a step, every tile with a gap ahead of it moves on, and each empty spawn cell gets a new tile. Only when nothing
# can fall do tiles slide, and only when nothing can slide do pieces leave. routes.pxd sees to it that no path of falls
# and slides is a circle, so all of that ends.

from libc.stdint cimport uint64_t

from common.inlining cimport inlined_void
from match3.pieces cimport Wave, count_cleared
from match3.planes cimport (
    Plane, add_columns, any_cell, backward, forward, in_each_column, nowhere, number_at, only, runs_on, set_number,
    sideways_of, south, step_of,
)
from match3.refills cimport refill, replace_leavers, stop_replacing
from match3.state cimport (
    CELLS, COLOR, EXITS, HAS_PIECES, KINDS, ROUTED, SHAFTS, SLIDES, SPAWNS, SPECIAL, Game, Level, Links, cells_of,
    colored, covered, has, layers_in, layout, plane_of, planes, remove_tiles, specials, take_first, traits, walls,
)
from match3.trace cimport Trace, end_legs, record_each, record_falls, record_step
from noripan_api cimport (
    NORIPAN_MATCH3_DOWN, NORIPAN_MATCH3_EVENT_COLLECT, NORIPAN_MATCH3_EVENT_FALL, NORIPAN_MATCH3_EVENT_TELEPORT,
    NORIPAN_MATCH3_LEFT, NORIPAN_MATCH3_RIGHT, NORIPAN_MATCH3_UP, NORIPAN_MATCH3_WHERE_TILE,
)

cdef enum:
    MOST_COLLECTIONS = 256  # in a short column, each replacement can leave as soon as it enters


cdef struct Flow:
    Plane room  # the cells whose content can fall, or that are empty
    Plane loose  # those of them that have a tile


cdef inline Plane at_exits(const Level *level, const Game *game) noexcept nogil:
    return cells_of(level, game, traits(level).exiting) & level.shape[<int>EXITS] & ~covered(level, game)


cdef inline Plane unwalled(const Level *level, const Game *game, int way) noexcept nogil:
    """The cells with no edge on that side."""
    cdef Plane walled = walls(level, game, way < NORIPAN_MATCH3_LEFT)
    return ~(walled if way == NORIPAN_MATCH3_DOWN or way == NORIPAN_MATCH3_RIGHT else backward(walled, way))


cdef inline inlined_void move_down(const Level *level, Game *game, Plane cells, Trace *trace) noexcept nogil:
    cdef Plane *layers = planes(game)
    cdef int i, end = layout(level).traveling
    if trace != NULL:
        record_falls(trace, game, cells, NORIPAN_MATCH3_DOWN, -1)
    for i in range(COLOR, SPECIAL):
        layers[i] = layers[i] & ~cells | south(layers[i] & cells)
    if end > SPECIAL:
        for i in range(SPECIAL, KINDS):
            layers[i] = layers[i] & ~cells | south(layers[i] & cells)
        for i in range(KINDS, end):
            layers[i] = layers[i] & ~cells | south(layers[i] & cells)


cdef inline inlined_void move_on(
    const Level *level, Game *game, Plane cells, int way, int side, Trace *trace
) noexcept nogil:
    """One step, and one to the side as well unless `side` is the same way."""
    cdef Plane *layers = planes(game)
    cdef Plane moved
    cdef int i
    if trace != NULL:
        record_falls(trace, game, cells, way, step_of(way) + (0 if side == way else step_of(side)))
    for i in range(COLOR, layout(level).traveling):
        moved = forward(layers[i] & cells, way)
        layers[i] = layers[i] & ~cells | (moved if side == way else forward(moved, side))


cdef inline void fall_straight(const Level *level, Game *game, Wave *wave, Flow *flow, Trace *trace) noexcept nogil:
    cdef Plane shafts = level.shape[<int>SHAFTS], room = flow.room, loose = flow.loose, empty = room & ~loose
    cdef Plane falling, entering
    cdef bint has_shafts = any_cell(shafts)
    while True:
        falling = runs_on(empty, loose | shafts) & loose
        entering = (empty | falling) & level.shape[<int>SPAWNS]
        if not any_cell(falling | entering):
            break
        while True:
            loose = loose & ~falling | south(falling)
            move_down(level, game, falling, trace)
            falling = south(falling) & shafts
            if not has_shafts or not any_cell(falling):
                break
        if any_cell(entering):
            refill(level, game, wave, entering, trace)
        loose = loose | entering
        empty = room & ~loose
    flow.loose = loose


cdef inline Plane queued(Plane empty, Plane ready, int way) noexcept nogil:
    """The unbroken runs of `ready` that have a gap ahead."""
    cdef Plane run = nowhere(), front = backward(empty, way) & ready
    while any_cell(front):
        run = run | front
        front = backward(front, way) & ready
    return run


cdef inline void jump(const Level *level, Game *game, int cell, int to, int end, Trace *trace) noexcept nogil:
    """Over holes, or through a portal. The tile is in no plane from `end` on."""
    cdef Plane *layers = planes(game)
    cdef Plane both = only(cell) | only(to)
    cdef int i, way = (cell < to) + (0 if cell >> 4 == to >> 4 else <int>NORIPAN_MATCH3_LEFT)
    if trace != NULL:
        i = NORIPAN_MATCH3_EVENT_TELEPORT if number_at(&level.routes.portals, 1, cell) else NORIPAN_MATCH3_EVENT_FALL
        record_step(trace, game, i, cell, to, way)
    for i in range(COLOR, SPECIAL):
        layers[i] = layers[i] ^ both & in_each_column(-number_at(layers + i, 1, cell))
    for i in range(SPECIAL, end):
        layers[i] = layers[i] ^ both & in_each_column(-number_at(layers + i, 1, cell))


cdef inline Plane take_jumps(const Level *level, Game *game, Plane ready, Plane empty, Trace *trace) noexcept nogil:
    """Return the cells that are empty afterwards."""
    cdef const Links *falls = &level.routes.falls
    cdef Plane unusual = nowhere()
    cdef int i, cell, to, end = layout(level).traveling
    for i in range(SPECIAL, KINDS):
        unusual = unusual | planes(game)[i]
    for i in range(KINDS, end):
        unusual = unusual | planes(game)[i]
    for i in range(falls.jump_count):
        cell = falls.jumpers[i]
        to = falls.next[cell]
        if number_at(&empty, 1, to) and number_at(&ready, 1, cell):
            jump(level, game, cell, to, end if any_cell(unusual & only(cell)) else <int>SPECIAL, trace)
            empty = empty ^ only(cell) ^ only(to)
    return empty


cdef inline void fall_routed(const Level *level, Game *game, Wave *wave, Flow *flow, Trace *trace) noexcept nogil:
    """A step has the tiles that fall down, up, left and right, then those that jump, and then the refills."""
    cdef const Links *falls = &level.routes.falls
    cdef Plane[4] passable
    cdef Plane room = flow.room, empty = room & ~flow.loose, before, free = room, moving
    cdef int way, last_way = level.routes.last_way
    cdef bint has_exits = traits(level).exiting != 0
    if not any_cell(empty):
        return
    cdef Plane downward = falls.ways[<int>NORIPAN_MATCH3_DOWN] & unwalled(level, game, NORIPAN_MATCH3_DOWN)
    for way in range(NORIPAN_MATCH3_UP, last_way + 1):
        passable[way] = falls.ways[way] & unwalled(level, game, way)
    while True:
        before = empty
        if has_exits:
            free = room & ~at_exits(level, game)
        moving = runs_on(empty, free & ~empty & downward)
        move_down(level, game, moving, trace)
        empty = (empty | moving) & ~south(moving)
        for way in range(NORIPAN_MATCH3_UP, last_way + 1):
            if has_exits:
                free = room & ~at_exits(level, game)
            moving = queued(empty, free & ~empty & passable[way], way)
            if any_cell(moving):
                move_on(level, game, moving, way, way, trace)
                empty = (empty | moving) & ~forward(moving, way)
        if any_cell(empty & falls.landings):
            if has_exits:
                free = room & ~at_exits(level, game)
            empty = take_jumps(level, game, free & ~empty, empty, trace)
        if not any_cell(empty ^ before | empty & level.shape[<int>SPAWNS]):
            break
        while any_cell(empty & level.shape[<int>SPAWNS]):
            moving = empty & level.shape[<int>SPAWNS]
            moving = moving & ~add_columns(moving, ~nowhere())  # the lowest of each column
            refill(level, game, wave, moving, trace)
            empty = empty ^ moving
        if not any_cell(empty):
            break
    flow.loose = room & ~empty


cdef inline inlined_void slide(
    const Level *level, Game *game, Flow *flow, int way, int side, Plane sliding, Trace *trace
) noexcept nogil:
    end_legs(trace)
    move_on(level, game, sliding, way, side, trace)
    flow.loose = flow.loose ^ sliding ^ forward(forward(sliding, way), side)


cdef inline Plane sliders(const Flow *flow, int way, int side) noexcept nogil:
    return backward(backward(flow.room & ~flow.loose, way), side) & flow.loose


cdef inline bint slide_routed(const Level *level, Game *game, Flow *flow, int second, Trace *trace) noexcept nogil:
    """A tile needs one way round the corner that has no edge."""
    cdef Plane ahead, aside, sliding
    cdef int way, side
    for way in range(4):
        side = sideways_of(way, second)
        sliding = sliders(flow, way, side) & level.routes.slides[way][second]
        if any_cell(sliding):
            ahead, aside = unwalled(level, game, way), unwalled(level, game, side)
            sliding = sliding & (ahead & backward(aside, way) | aside & backward(ahead, side)) & ~at_exits(level, game)
            if any_cell(sliding):
                slide(level, game, flow, way, side, sliding, trace)
                return True
    return False


cdef inline bint slide_any(const Level *level, Game *game, Flow *flow, int second, Trace *trace) noexcept nogil:
    """To one side, or else to the other."""
    if not any_cell(flow.room & ~flow.loose):
        return False
    if has(level, ROUTED):
        return slide_routed(level, game, flow, second, trace) or slide_routed(level, game, flow, 1 - second, trace)
    cdef Plane right = sliders(flow, NORIPAN_MATCH3_DOWN, NORIPAN_MATCH3_RIGHT)
    cdef Plane left = sliders(flow, NORIPAN_MATCH3_DOWN, NORIPAN_MATCH3_LEFT)
    if not any_cell(right | left):
        return False
    if any_cell(left) if second else not any_cell(right):
        slide(level, game, flow, NORIPAN_MATCH3_DOWN, NORIPAN_MATCH3_LEFT, left, trace)
    else:
        slide(level, game, flow, NORIPAN_MATCH3_DOWN, NORIPAN_MATCH3_RIGHT, right, trace)
    return True


cdef inline void collect_leavers(const Level *level, Game *game, Wave *wave, Flow *flow, Trace *trace) noexcept nogil:
    cdef Plane all_leaving = at_exits(level, game), leaving
    cdef uint64_t kinds = traits(level).exiting
    cdef int piece, place = NORIPAN_MATCH3_WHERE_TILE
    record_each(trace, game, NORIPAN_MATCH3_EVENT_COLLECT, all_leaving)
    flow.loose = flow.loose & ~all_leaving
    set_number(layers_in(level, game, place), layout(level).layer_digits[place], all_leaving, 0)
    while kinds:
        piece = take_first(&kinds)
        leaving = all_leaving & plane_of(level, game, piece)[0]
        if any_cell(leaving):
            remove_tiles(level, game, leaving)
            count_cleared(level, game, wave, piece, leaving)
            replace_leavers(level, game, wave, piece, leaving)


cdef inline void settle(const Level *level, Game *game, Wave *wave, Trace *trace) noexcept nogil:
    cdef int collections = 0
    cdef int side = 0  # the favored side alternates, so that neither drains first
    cdef Flow flow = Flow(level.shape[<int>CELLS], colored(game) | specials(game))
    if has(level, HAS_PIECES):
        flow.room = flow.room & ~cells_of(level, game, traits(level).unfalling)
        flow.loose = (flow.loose | cells_of(level, game, traits(level).falling)) & flow.room
    while True:
        end_legs(trace)
        if has(level, ROUTED):
            fall_routed(level, game, wave, &flow, trace)
        else:
            fall_straight(level, game, wave, &flow, trace)
        if has(level, SLIDES) and slide_any(level, game, &flow, side, trace):
            side = 1 - side
        elif traits(level).exiting and any_cell(at_exits(level, game)):
            collect_leavers(level, game, wave, &flow, trace)
            collections += 1
            if collections >= MOST_COLLECTIONS:
                stop_replacing(level, game)
        else:
            break
