# The events of a move, and the tile ids that they name. A null trace records nothing.

from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memset

from match3.planes cimport Plane, col_of, list_cells, number_at, row_of
from match3.state cimport ARMOR, CRATE, JELLY, Game, color_at, planes, special_at
from noripan_api cimport (
    NORIPAN_MATCH3_EVENT_CLEAR, NORIPAN_MATCH3_EVENT_COLLECT, NORIPAN_MATCH3_EVENT_CRACK, NORIPAN_MATCH3_EVENT_CRATE,
    NORIPAN_MATCH3_EVENT_FALL, NORIPAN_MATCH3_EVENT_JELLY, NORIPAN_MATCH3_EVENT_SPAWN, NORIPAN_MATCH3_EVENT_SPREAD,
    noripan_match3_event, noripan_match3_tiles,
)

cdef struct Trace:
    noripan_match3_tiles *tiles
    bint ids_only  # the ids follow their tiles, and no event is written or counted
    noripan_match3_event *events
    int32_t capacity
    int32_t count  # goes on past `capacity`
    int32_t wave
    int32_t legs[256]  # for each cell: 1 + the index of the FALL event that its tile is still extending, or 0


cdef inline uint32_t *id_at(Trace *trace, int cell) noexcept nogil:
    return &trace.tiles.ids[row_of(cell)][col_of(cell)]


cdef inline void write_event(Trace *trace, const Game *game, int kind, int cell, int to) noexcept nogil:
    cdef int left = 0
    if kind == NORIPAN_MATCH3_EVENT_CRACK:
        left = 1 + number_at(planes(game) + ARMOR, 2, cell)
    elif kind == NORIPAN_MATCH3_EVENT_JELLY:
        left = number_at(planes(game) + JELLY, 2, cell)
    elif kind == NORIPAN_MATCH3_EVENT_CRATE:
        left = number_at(planes(game) + CRATE, 2, cell)
    if trace.count < trace.capacity:
        trace.events[trace.count] = noripan_match3_event(
            id_at(trace, cell)[0], trace.wave, kind, row_of(cell), col_of(cell), row_of(to), col_of(to),
            color_at(game, cell), special_at(game, cell), left, 0,
        )
    trace.count += 1


cdef inline void record(Trace *trace, const Game *game, int kind, int cell, int to) noexcept nogil:
    if trace == NULL:
        return
    if kind == NORIPAN_MATCH3_EVENT_SPAWN:
        trace.tiles.last_id += 1
        id_at(trace, cell)[0] = trace.tiles.last_id
        trace.legs[cell] = 0
    if not trace.ids_only:
        write_event(trace, game, kind, cell, to)
    if kind in (NORIPAN_MATCH3_EVENT_CLEAR, NORIPAN_MATCH3_EVENT_COLLECT, NORIPAN_MATCH3_EVENT_SPREAD):
        id_at(trace, cell)[0] = 0


cdef inline void record_each(Trace *trace, const Game *game, int kind, Plane cells) noexcept nogil:
    cdef uint8_t[256] listed
    cdef int i
    if trace != NULL:
        for i in range(list_cells(cells, listed)):
            record(trace, game, kind, listed[i], listed[i])


cdef inline void end_legs(Trace *trace) noexcept nogil:
    if trace != NULL and not trace.ids_only:
        memset(trace.legs, 0, sizeof(trace.legs))


cdef inline void record_falls(Trace *trace, const Game *game, Plane cells, int step) noexcept nogil:
    """Each tile goes to its cell's number plus `step`. Steps merge into one event until `end_legs`."""
    cdef uint8_t[256] listed
    cdef int i, cell, to, leg
    if trace == NULL:
        return
    for i in range(list_cells(cells, listed)):
        cell = listed[i]
        to = (cell + step) & 255
        if not trace.ids_only:
            leg = trace.legs[cell]
            if leg == 0:
                write_event(trace, game, NORIPAN_MATCH3_EVENT_FALL, cell, to)
                leg = trace.count
            elif leg <= trace.capacity:
                trace.events[leg - 1].to_row = row_of(to)
            trace.legs[to] = leg
        id_at(trace, to)[0], id_at(trace, cell)[0] = id_at(trace, cell)[0], 0
