# What the board does by itself after a move: conveyors advance, timers run, and pieces spread.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from match3.pieces cimport Wave, next_to, place_of, put, room_for, start_timers
from match3.planes cimport (
    Plane, any_cell, east, in_each_column, list_cells, north, number_at, only, random_cell, south, take_one_off, west,
)
from match3.state cimport (
    COLOR, MOST_CELLS, SPECIAL, Game, Kind, Level, Links, among, cells_of, covered, layout, occupied, ordinary,
    plane_of, planes, resting, take_first, timers, traits,
)
from match3.trace cimport Trace, id_at, record, record_timers
from noripan_api cimport (
    NORIPAN_MATCH3_DOWN, NORIPAN_MATCH3_EVENT_CARRY, NORIPAN_MATCH3_LEFT, NORIPAN_MATCH3_RIGHT, NORIPAN_MATCH3_UP,
    NORIPAN_MATCH3_WHERE_FLOOR,
)


cdef inline void record_carrying(const Level *level, const Game *game, Trace *trace) noexcept nogil:
    cdef uint8_t[MOST_CELLS] listed
    cdef uint32_t[MOST_CELLS] ids
    cdef Plane laden = occupied(level, game) | covered(level, game)
    cdef int i, count = list_cells(level.routes.belt_cells, listed)
    for i in range(count):
        ids[i] = id_at(trace, listed[i])[0]
        if number_at(&laden, 1, listed[i]):
            record(trace, game, NORIPAN_MATCH3_EVENT_CARRY, listed[i], level.routes.belts.next[listed[i]])
    for i in range(count):
        id_at(trace, level.routes.belts.next[listed[i]])[0] = ids[i]


cdef inline void convey(const Level *level, Game *game, Trace *trace) noexcept nogil:
    cdef const Links *belts = &level.routes.belts
    cdef Plane *layers = planes(game)
    cdef Plane riding, carried
    cdef int i, index, cell
    if trace != NULL:
        record_carrying(level, game, trace)
    for i in range(COLOR, layout(level).riding):
        riding = layers[i] & level.routes.belt_cells
        if i >= SPECIAL and not any_cell(riding):
            continue
        carried = (
            south(riding & belts.ways[<int>NORIPAN_MATCH3_DOWN]) | north(riding & belts.ways[<int>NORIPAN_MATCH3_UP])
            | west(riding & belts.ways[<int>NORIPAN_MATCH3_LEFT]) | east(riding & belts.ways[<int>NORIPAN_MATCH3_RIGHT])
        )
        for index in range(belts.jump_count):
            cell = belts.jumpers[index]
            carried = carried | only(belts.next[cell]) & in_each_column(-number_at(layers + i, 1, cell))
        layers[i] = layers[i] ^ riding | carried


cdef inline void put_beside(const Level *level, Game *game, int piece, Plane cells, Trace *trace) noexcept nogil:
    """On one random cell. Only a floor goes where there is no ordinary tile."""
    cdef Plane prey = next_to(level, game, cells)
    if place_of(level, piece) == NORIPAN_MATCH3_WHERE_FLOOR:
        prey = prey & room_for(level, game, piece)
    else:
        prey = prey & ordinary(level, game)
    if any_cell(prey):
        put(level, game, piece, only(random_cell(&game.rng, prey)), trace)


cdef inline bint run_timers(const Level *level, Game *game, Trace *trace) noexcept nogil:
    """Return whether a countdown has reached 0. A timer rests under a cover."""
    cdef uint8_t[MOST_CELLS] listed
    cdef uint64_t kinds = traits(level).timed
    cdef Plane running = cells_of(level, game, kinds) & ~resting(level, game)[0] & ~covered(level, game)
    cdef Plane ringing = running, own
    cdef const Kind *kind
    cdef bint exploded = False
    cdef int i, piece
    take_one_off(timers(level, game), layout(level).timer_digits, running)
    for i in range(layout(level).timer_digits):
        ringing = ringing & ~timers(level, game)[i]
    while kinds and any_cell(ringing):
        piece = take_first(&kinds)
        kind = &level.kinds[piece]
        own = ringing & plane_of(level, game, piece)[0]
        if kind.countdown:
            exploded |= any_cell(own)
        else:
            start_timers(level, game, kind, own)
            for i in range(list_cells(own, listed)):
                put_beside(level, game, kind.emits, only(listed[i]), trace)
    record_timers(trace, game, running)
    return exploded


cdef inline void spread(const Level *level, Game *game, const Wave *wave, Trace *trace) noexcept nogil:
    """One new piece of each kind, however many there are."""
    cdef uint64_t kinds = traits(level).spreading
    cdef const Kind *kind
    cdef int piece
    while kinds:
        piece = take_first(&kinds)
        kind = &level.kinds[piece]
        if kind.unless_hit and among(wave.struck, piece):
            continue
        if kind.every == 1 or game.moves_used % kind.every == 0:
            put_beside(level, game, piece, plane_of(level, game, piece)[0], trace)
