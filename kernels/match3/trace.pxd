# The events of a move, and the tile ids that they name. A null trace records nothing.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from match3.planes cimport Plane, any_cell, col_of, first_cell, list_cells, neighbor_of, number_at, rectangle, row_of
from match3.state cimport (
    MOST_CELLS, ROUTED, Game, Kind, Level, cells_of, color_at, has, layers_at, layout, plane_of, special_at, take_first,
    timers, traits,
)
from noripan_api cimport (
    NORIPAN_MATCH3_DOWN, NORIPAN_MATCH3_EVENT_CHANGE, NORIPAN_MATCH3_EVENT_CLEAR, NORIPAN_MATCH3_EVENT_COLLECT,
    NORIPAN_MATCH3_EVENT_CRACK, NORIPAN_MATCH3_EVENT_CRATE, NORIPAN_MATCH3_EVENT_FALL, NORIPAN_MATCH3_EVENT_HIT,
    NORIPAN_MATCH3_EVENT_JELLY, NORIPAN_MATCH3_EVENT_SPAWN, NORIPAN_MATCH3_EVENT_SPREAD, NORIPAN_MATCH3_EVENT_TICK,
    NORIPAN_MATCH3_EVENT_UNCAGE, NORIPAN_MATCH3_EVENT_UNSPREAD, NORIPAN_MATCH3_EVENT_USE, NORIPAN_MATCH3_PIECE_CAGE,
    NORIPAN_MATCH3_PIECE_OWN, NORIPAN_MATCH3_RIGHT, NORIPAN_MATCH3_UP, NORIPAN_MATCH3_WHERE_EDGE,
    NORIPAN_MATCH3_WHERE_TILE, noripan_match3_event,
)

cdef struct Trace:
    const Level *level
    uint32_t *ids  # 16 for each of the level's rows
    uint32_t last_id
    bint ids_only  # the ids follow their tiles, and no event is written or counted
    noripan_match3_event *events
    int32_t capacity
    int32_t count  # goes on past `capacity`
    int32_t wave
    int32_t legs[MOST_CELLS]  # for each cell: 1 + the index of the FALL event that its tile is still extending, or 0
    int32_t vacated[MOST_CELLS]  # in a ROUTED level: 1 + the index of the event that last emptied it
    uint8_t leg_ways[MOST_CELLS]  # and the way that its tile's leg goes


cdef inline uint32_t *id_at(Trace *trace, int cell) noexcept nogil:
    return trace.ids + 16 * row_of(cell) + col_of(cell)


cdef inline int piece_at(const Level *level, const Game *game, int cell) noexcept nogil:
    """What a tile is besides its color."""
    cdef uint64_t kinds = traits(level).tiles
    cdef int piece
    while kinds:
        piece = take_first(&kinds)
        if number_at(plane_of(level, game, piece), 1, cell):
            return piece
    return special_at(game, cell)


cdef inline void write_event(
    Trace *trace, const Game *game, int kind, int cell, int to, int piece, int left
) noexcept nogil:
    if trace.ids_only:
        return
    if trace.count < trace.capacity:
        trace.events[trace.count] = noripan_match3_event(
            id_at(trace, cell)[0], trace.wave, kind, row_of(cell), col_of(cell), row_of(to), col_of(to),
            color_at(game, cell), piece, left, 0,
        )
    trace.count += 1


cdef inline void write_tile_event(Trace *trace, const Game *game, int kind, int cell, int to) noexcept nogil:
    if trace.ids_only:
        return
    cdef const Level *level = trace.level
    cdef int left = 0, piece = piece_at(level, game, cell)
    cdef bint is_new = kind == NORIPAN_MATCH3_EVENT_SPAWN or kind == NORIPAN_MATCH3_EVENT_CHANGE
    if kind == NORIPAN_MATCH3_EVENT_CRACK or is_new and piece >= NORIPAN_MATCH3_PIECE_OWN:
        left = layers_at(level, game, NORIPAN_MATCH3_WHERE_TILE, cell)
    elif kind == NORIPAN_MATCH3_EVENT_TICK:
        left = number_at(timers(level, game), layout(level).timer_digits, cell)
    write_event(trace, game, kind, cell, to, piece, left)


cdef inline void write_use(Trace *trace, const Game *game, int cell, int to, int use) noexcept nogil:
    if trace != NULL:
        write_event(trace, game, NORIPAN_MATCH3_EVENT_USE, cell, to, piece_at(trace.level, game, cell), use)


cdef inline void record(Trace *trace, const Game *game, int kind, int cell, int to) noexcept nogil:
    if trace == NULL:
        return
    if kind == NORIPAN_MATCH3_EVENT_SPAWN:
        trace.last_id += 1
        id_at(trace, cell)[0] = trace.last_id
        trace.legs[cell] = 0
    write_tile_event(trace, game, kind, cell, to)
    if kind in (NORIPAN_MATCH3_EVENT_CLEAR, NORIPAN_MATCH3_EVENT_COLLECT, NORIPAN_MATCH3_EVENT_SPREAD):
        id_at(trace, cell)[0] = 0


cdef inline void record_all(Trace *trace, const Game *game, int kind, Plane cells) noexcept nogil:
    cdef uint8_t[MOST_CELLS] listed
    cdef int i
    for i in range(list_cells(cells, listed)):
        record(trace, game, kind, listed[i], listed[i])


cdef inline void record_each(Trace *trace, const Game *game, int kind, Plane cells) noexcept nogil:
    if trace != NULL:
        record_all(trace, game, kind, cells)


cdef inline void record_timers(Trace *trace, const Game *game, Plane cells) noexcept nogil:
    if trace != NULL and traits(trace.level).timed:
        cells = cells & cells_of(trace.level, game, traits(trace.level).timed)
        record_all(trace, game, NORIPAN_MATCH3_EVENT_TICK, cells)


cdef inline void record_pieces(
    Trace *trace, const Game *game, int event, int piece, int side, Plane cells, Plane gone
) noexcept nogil:
    """An event for each whole piece. A hit on a predefined kind has an event of its own, which describes the tile."""
    cdef const Level *level = trace.level
    cdef const Kind *kind = &level.kinds[piece]
    cdef const int *predefined = [
        NORIPAN_MATCH3_EVENT_UNCAGE, NORIPAN_MATCH3_EVENT_JELLY, NORIPAN_MATCH3_EVENT_CRATE,
        NORIPAN_MATCH3_EVENT_UNSPREAD,
    ]
    cdef int corner, cell, to, left
    while not trace.ids_only and any_cell(cells):
        corner = first_cell(cells)
        cells = cells & ~rectangle(corner, kind.height, kind.width)
        cell, to, left = corner + kind.height - 1, corner + 16 * (kind.width - 1), 0
        if kind.where == NORIPAN_MATCH3_WHERE_EDGE:
            to = neighbor_of(cell, NORIPAN_MATCH3_DOWN if side else NORIPAN_MATCH3_RIGHT)
        if not number_at(&gone, 1, cell):
            left = layers_at(level, game, kind.where + side, cell)
        if event == NORIPAN_MATCH3_EVENT_HIT and piece < NORIPAN_MATCH3_PIECE_OWN:
            write_event(
                trace, game, predefined[piece - NORIPAN_MATCH3_PIECE_CAGE], cell, to, piece_at(level, game, cell), left
            )
        else:
            write_event(trace, game, event, cell, to, piece, left)


cdef inline void end_legs(Trace *trace) noexcept nogil:
    if trace != NULL and not trace.ids_only:
        memset(trace.legs, 0, sizeof(trace.legs))
        if has(trace.level, ROUTED):
            memset(trace.vacated, 0, sizeof(trace.vacated))


cdef inline void record_step(Trace *trace, const Game *game, int kind, int cell, int to, int way) noexcept nogil:
    """Steps of one way merge into one event until `end_legs`, as long as that leads to a cell that is empty by then."""
    cdef int leg
    cdef bint routed = has(trace.level, ROUTED)
    if not trace.ids_only:
        leg = trace.legs[cell]
        if leg == 0 or routed and (
            kind != NORIPAN_MATCH3_EVENT_FALL or trace.leg_ways[cell] != way or trace.vacated[to] > leg
        ):
            write_tile_event(trace, game, kind, cell, to)
            leg = trace.count
        elif leg <= trace.capacity:
            trace.events[leg - 1].to_row, trace.events[leg - 1].to_col = row_of(to), col_of(to)
        trace.legs[to] = leg if kind == NORIPAN_MATCH3_EVENT_FALL else 0
        if routed:
            trace.vacated[cell], trace.leg_ways[to] = leg, way
    id_at(trace, to)[0], id_at(trace, cell)[0] = id_at(trace, cell)[0], 0


cdef inline void record_falls(Trace *trace, const Game *game, Plane cells, int way, int step) noexcept nogil:
    """Each tile goes to its cell's number plus `step`, the foremost first."""
    cdef uint8_t[MOST_CELLS] listed
    cdef int i, cell, count = list_cells(cells, listed)
    for i in range(count):
        cell = listed[count - 1 - i if way == NORIPAN_MATCH3_UP or way == NORIPAN_MATCH3_RIGHT else i]
        record_step(trace, game, NORIPAN_MATCH3_EVENT_FALL, cell, (cell + step) & 255, way)
