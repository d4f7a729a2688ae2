# The shapes of blasts.

from libc.stdint cimport uint64_t

from match3.pieces cimport Wave, roll_out
from match3.planes cimport Plane, any_cell, around, east, north, only, south, west
from match3.state cimport CELLS, Game, Level, cells_of, edges_of, traits
from match3.trace cimport Trace
from noripan_api cimport (
    NORIPAN_MATCH3_BLAST_AREA, NORIPAN_MATCH3_BLAST_BOARD, NORIPAN_MATCH3_BLAST_COLUMN, NORIPAN_MATCH3_BLAST_ROW,
    NORIPAN_MATCH3_WHERE_EDGE,
)


cdef inline Plane stoppers(const Level *level, const Game *game) noexcept nogil:
    cdef uint64_t kinds = traits(level).stopping & ~traits(level).at[<int>NORIPAN_MATCH3_WHERE_EDGE]
    return cells_of(level, game, kinds)


cdef inline Plane beams(const Level *level, const Game *game, Plane sources, bint upright) noexcept nogil:
    """Both ways from each source, up to and with the first piece that stops blasts."""
    cdef Plane passing = ~stoppers(level, game), open_edges = ~edges_of(level, game, traits(level).stopping, upright)
    cdef Plane reached = sources, front = sources
    while any_cell(front):
        if upright:
            front = south(front & open_edges) | north(front) & open_edges
        else:
            front = east(front & open_edges) | west(front) & open_edges
        front = front & ~reached
        reached = reached | front
        front = front & passing
    return reached


cdef inline Plane lines(const Level *level, const Game *game, int cell, int reach, bint upright) noexcept nogil:
    """A cell's row or column, and `reach` more on either side."""
    if not traits(level).stopping:
        return around(cell, 15, reach) if upright else around(cell, reach, 15)
    cdef Plane sources = around(cell, 0, reach) if upright else around(cell, reach, 0)
    return sources | beams(level, game, sources & ~stoppers(level, game) | only(cell), upright)


cdef inline Plane blast_from(const Level *level, const Game *game, int shape, Plane cells) noexcept nogil:
    """For a NORIPAN_MATCH3_BLAST_ value."""
    cdef Plane reached = cells
    if shape == NORIPAN_MATCH3_BLAST_BOARD:
        return level.shape[<int>CELLS]
    if shape == NORIPAN_MATCH3_BLAST_AREA:
        reached = cells | north(cells) | south(cells)
        return reached | east(reached) | west(reached)
    if shape != NORIPAN_MATCH3_BLAST_COLUMN:
        reached = beams(level, game, cells, False)
    if shape != NORIPAN_MATCH3_BLAST_ROW:
        reached = reached | beams(level, game, cells, True)
    return reached


cdef inline void add_blast(
    const Level *level, Game *game, Wave *wave, Plane origin, Plane reached, Trace *trace
) noexcept nogil:
    reached = reached & level.shape[<int>CELLS]
    wave.hit = wave.hit | reached
    wave.blasted = wave.blasted | reached
    if traits(level).carpets:
        roll_out(level, game, origin, reached, trace)
