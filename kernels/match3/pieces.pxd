# A move in progress, and the coming and going of pieces. Nothing here knows one kind from another but by its traits.

from libc.stdint cimport uint8_t, uint64_t

from common.bits cimport bit
from match3.deal cimport draw_color
from match3.goals cimport credit, goal_of, pieces_in
from match3.planes cimport (
    Plane, any_cell, count_cells, east, first_cell, list_cells, north, nowhere, only, rectangle, set_number, south,
    west,
)
from match3.state cimport (
    CELLS, COLOR, MOST_CELLS, PIECES, SPECIAL, Game, Kind, Level, among, colorless_pieces, covered, in_place, layers_in,
    layout, occupied, ordinary, plane_of, planes, remove_tiles, resting, take_first, timers, traits, walls,
)
from match3.trace cimport Trace, record_each, record_pieces, record_timers
from noripan_api cimport (
    NORIPAN_MATCH3_EVENT_CHANGE, NORIPAN_MATCH3_EVENT_CLEAR, NORIPAN_MATCH3_EVENT_PLACE, NORIPAN_MATCH3_EVENT_SPAWN,
    NORIPAN_MATCH3_EVENT_SPREAD, NORIPAN_MATCH3_MAX_LAYERS, NORIPAN_MATCH3_PIECE_INGREDIENT,
    NORIPAN_MATCH3_PIECE_SPREADER, NORIPAN_MATCH3_SPECIAL_COLOR, NORIPAN_MATCH3_WHERE_FLOOR, NORIPAN_MATCH3_WHERE_TILE,
)

cdef struct Wave:
    Plane swapped
    Plane hit  # by a match or a blast
    Plane blasted
    Plane fired
    int number
    bint supplying  # whether a spawner may have anything to give
    int spawned  # by spawners, in this move so far
    uint64_t struck  # the kinds that were hit in this move so far
    uint64_t broken  # the kinds that have `gone` cells in this wave
    uint64_t keys  # the kinds that have `key_hits` to give in the waves to come
    uint8_t key_hits[PIECES]
    Plane gone[PIECES]


cdef inline void begin_move(const Level *level, Wave *wave) noexcept nogil:
    wave.supplying = level.rules.spawner_count > 0
    wave.swapped = wave.hit = wave.blasted = wave.fired = nowhere()
    wave.number = wave.spawned = 0
    wave.struck = wave.broken = wave.keys = 0


cdef inline bint is_special(int piece) noexcept nogil:
    return piece < NORIPAN_MATCH3_PIECE_INGREDIENT


cdef inline int place_of(const Level *level, int piece) noexcept nogil:
    return <int>NORIPAN_MATCH3_WHERE_TILE if is_special(piece) else level.kinds[piece].where


cdef inline bint has_color(const Level *level, int piece) noexcept nogil:
    return piece < NORIPAN_MATCH3_SPECIAL_COLOR or among(traits(level).colored, piece)


cdef inline Plane whole(const Kind *kind, Plane present, Plane touched) noexcept nogil:
    """All the cells of each piece that is touched. Rectangles of one size can fill a set of cells in only one way."""
    cdef Plane found = nowhere(), one
    if kind.height * kind.width == 1:
        return present & touched
    while any_cell(present & touched):
        one = rectangle(first_cell(present), kind.height, kind.width)
        present = present & ~one
        if any_cell(one & touched):
            found = found | one
    return found


cdef inline Plane next_to(const Level *level, const Game *game, Plane cells) noexcept nogil:
    """Beside them, with no edge between."""
    cdef Plane open_east = ~walls(level, game, 0), open_south = ~walls(level, game, 1)
    return east(cells & open_east) | west(cells) & open_east | south(cells & open_south) | north(cells) & open_south


cdef inline Plane room_for(const Level *level, const Game *game, int piece) noexcept nogil:
    """The cells whose place is free. A piece takes an ordinary tile's too."""
    cdef int place = place_of(level, piece)
    if place == NORIPAN_MATCH3_WHERE_TILE:
        return level.shape[<int>CELLS] & ~occupied(level, game) | ordinary(level, game)
    return level.shape[<int>CELLS] & ~in_place(level, game, place)


cdef inline void start_timers(const Level *level, Game *game, const Kind *kind, Plane cells) noexcept nogil:
    set_number(timers(level, game), layout(level).timer_digits, cells, kind.countdown or kind.every)


cdef inline void dress(const Level *level, Game *game, int piece, Plane cells) noexcept nogil:
    """Write a new piece into a free place, or over ordinary tiles."""
    if place_of(level, piece) == NORIPAN_MATCH3_WHERE_TILE and not has_color(level, piece):
        set_number(planes(game) + COLOR, 3, cells, 0)
    if is_special(piece):
        set_number(planes(game) + SPECIAL, 3, cells, piece)
        return
    cdef const Kind *kind = &level.kinds[piece]
    set_number(plane_of(level, game, piece), 1, cells, 1)
    set_number(layers_in(level, game, kind.where), layout(level).layer_digits[kind.where], cells, kind.layers - 1)
    if among(traits(level).timed, piece):
        start_timers(level, game, kind, cells)
        set_number(resting(level, game), 1, cells, 1)


cdef inline void put(const Level *level, Game *game, int piece, Plane cells, Trace *trace) noexcept nogil:
    """Where there is room for it. A piece with a color takes that of the tile, or draws one."""
    cdef uint8_t[MOST_CELLS] listed
    cdef Plane taken = nowhere()
    cdef bint in_tile = place_of(level, piece) == NORIPAN_MATCH3_WHERE_TILE
    cdef int i
    if in_tile:
        taken = cells & occupied(level, game)
    if has_color(level, piece):
        for i in range(list_cells(cells & ~taken, listed)):
            set_number(planes(game) + COLOR, 3, only(listed[i]), draw_color(level, game, level.rules.refill_colors))
    elif in_tile:
        i = NORIPAN_MATCH3_EVENT_SPREAD if piece == NORIPAN_MATCH3_PIECE_SPREADER else NORIPAN_MATCH3_EVENT_CLEAR
        record_each(trace, game, i, taken)
        remove_tiles(level, game, taken)
    dress(level, game, piece, cells)
    if trace == NULL:
        return
    if has_color(level, piece):
        record_each(trace, game, NORIPAN_MATCH3_EVENT_CHANGE, taken)
        record_each(trace, game, NORIPAN_MATCH3_EVENT_SPAWN, cells & ~taken)
    elif is_special(piece) or among(traits(level).tiles, piece):
        record_each(trace, game, NORIPAN_MATCH3_EVENT_SPAWN, cells)
    else:  # a SPREAD event has told of the spreader too
        taken = taken if piece == NORIPAN_MATCH3_PIECE_SPREADER else nowhere()
        record_pieces(trace, game, NORIPAN_MATCH3_EVENT_PLACE, piece, 0, cells & ~taken, nowhere())
    if in_tile:
        record_timers(trace, game, cells)


cdef inline void count_cleared(const Level *level, Game *game, Wave *wave, int piece, Plane gone) noexcept nogil:
    cdef int count = pieces_in(&level.kinds[piece], count_cells(gone))
    credit(level, game, goal_of(piece), count)
    if among(traits(level).keys, piece) and count:
        count += wave.key_hits[piece] if among(wave.keys, piece) else 0
        wave.key_hits[piece] = min(count, NORIPAN_MATCH3_MAX_LAYERS)
        wave.keys |= bit(piece)


cdef inline void roll_out(const Level *level, Game *game, Plane origin, Plane reached, Trace *trace) noexcept nogil:
    """Each floor that spreads under matches goes from `origin`, if it lies there, to the open cells of `reached`."""
    cdef uint64_t kinds = traits(level).carpets
    cdef Plane fresh
    cdef int piece
    while kinds:
        piece = take_first(&kinds)
        if any_cell(origin & plane_of(level, game, piece)[0]):
            fresh = reached & ~in_place(level, game, NORIPAN_MATCH3_WHERE_FLOOR) & ~covered(level, game)
            fresh = fresh & ~colorless_pieces(level, game, traits(level).exiting)
            put(level, game, piece, fresh, trace)
            credit(level, game, goal_of(piece), count_cells(fresh))
