# One wave: all matches clear together, with the specials that they set off.

from libc.stdint cimport int64_t

from match3.goals cimport add_score, collect, credit
from match3.hits cimport dig_up, hit_pieces, leave_remains
from match3.matches cimport Matches, find_matches
from match3.pieces cimport Wave, roll_out
from match3.planes cimport Plane, any_cell, count_cells, first_cell, nowhere, only, set_number
from match3.specials cimport Made, fire_chain, group_of, plan_specials
from match3.state cimport (
    COLLECTS, COLOR, HAS_ARMOR, HAS_OBSTACLES, HAS_SPECIALS, MAKES_SPECIALS, SPECIAL, Game, Level, cells_of, colored,
    has, of_color, planes, remove_tiles, specials, tiles, traits,
)
from match3.trace cimport Trace, record, record_all
from noripan_api cimport (
    NORIPAN_MATCH3_EVENT_CLEAR, NORIPAN_MATCH3_EVENT_SPAWN, NORIPAN_MATCH3_GOAL_PIECE, NORIPAN_MATCH3_WHERE_BURIED,
)

cdef enum:
    MOST_GROUPS = 64  # a group that earns a special has at least 4 cells


cdef inline void clear_tiles(const Level *level, Game *game, Plane cells, int wave, Trace *trace) noexcept nogil:
    """Of the kinds, only those with a color count as tiles."""
    cdef int color, count = count_cells(cells & (colored(game) | specials(game)))
    game.tiles_cleared += count
    add_score(game, (level.rules.tile_points + <int64_t>level.rules.cascade_points * (wave - 1)) * count)
    if has(level, COLLECTS):
        collect(game, NORIPAN_MATCH3_GOAL_PIECE, count)
        for color in range(1, level.rules.colors + 1):
            if level.rules.goals[color] | level.rules.points[color]:
                credit(level, game, color, count_cells(cells & of_color(game, color)))
    if trace != NULL:
        record_all(trace, game, NORIPAN_MATCH3_EVENT_CLEAR, cells & tiles(level, game))
    remove_tiles(level, game, cells)


cdef inline void roll_out_under(const Level *level, Game *game, const Matches *matches, Trace *trace) noexcept nogil:
    cdef Plane waiting = matches.cells & cells_of(level, game, traits(level).carpets), group
    while any_cell(waiting):
        group = group_of(matches, first_cell(waiting))
        waiting = waiting & ~group
        roll_out(level, game, group, group, trace)


cdef inline bint run_wave(const Level *level, Game *game, Wave *wave, Trace *trace) noexcept nogil:
    """Return whether there was anything to do. Pieces that blast leave the next wave's hits."""
    cdef Matches matches
    cdef Made[MOST_GROUPS] made
    cdef Plane cleared
    cdef int i, made_count = 0
    find_matches(level, game, &matches)
    wave.hit = wave.hit | matches.cells
    if not any_cell(wave.hit) and not wave.keys:
        return False
    wave.number += 1
    if trace != NULL:
        trace.wave = wave.number
    if traits(level).carpets:
        roll_out_under(level, game, &matches, trace)
    if has(level, MAKES_SPECIALS):
        made_count = plan_specials(level, game, &matches, wave.swapped, made)
    if has(level, HAS_SPECIALS):
        fire_chain(level, game, wave, trace)
    cleared = wave.hit & (colored(game) | specials(game))
    if has(level, HAS_OBSTACLES | HAS_ARMOR):
        hit_pieces(level, game, wave, matches.cells, &cleared, trace)
    clear_tiles(level, game, cleared, wave.number, trace)
    for i in range(made_count):
        set_number(planes(game) + COLOR, 3, only(made[i].cell), made[i].color)
        set_number(planes(game) + SPECIAL, 3, only(made[i].cell), made[i].special)
        record(trace, game, NORIPAN_MATCH3_EVENT_SPAWN, made[i].cell, made[i].cell)
    wave.swapped = wave.hit = wave.blasted = wave.fired = nowhere()
    if wave.broken:
        leave_remains(level, game, wave, trace)
    if traits(level).at[<int>NORIPAN_MATCH3_WHERE_BURIED]:  # only now, since those remains may cover it again
        dig_up(level, game, wave, trace)
        leave_remains(level, game, wave, trace)
    return True
