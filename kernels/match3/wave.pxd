# One wave: all matches clear together, with the specials that they set off.

from match3.matches cimport Matches, find_matches
from match3.planes cimport Plane, any_cell, beside, count_cells, nowhere, only, set_number, take_one_off
from match3.specials cimport Made, Wave, fire_chain, plan_specials
from match3.state cimport (
    ARMOR, CAGE, COLLECTS, COLOR, CRATE, HAS_OBSTACLES, HAS_SPECIALS, JELLY, MAKES_SPECIALS, SPECIAL, SPREADER, Game,
    Level, armored, blockers, breakable, collect, crates, jellied, of_color, planes,
)
from match3.trace cimport Trace, record, record_each
from noripan_api cimport (
    NORIPAN_MATCH3_EVENT_CLEAR, NORIPAN_MATCH3_EVENT_CRACK, NORIPAN_MATCH3_EVENT_CRATE, NORIPAN_MATCH3_EVENT_JELLY,
    NORIPAN_MATCH3_EVENT_SPAWN, NORIPAN_MATCH3_EVENT_UNCAGE, NORIPAN_MATCH3_EVENT_UNSPREAD, NORIPAN_MATCH3_GOAL_SCORE,
)

cdef enum:
    TILE_POINTS = 20
    MOST_GROUPS = 64  # a group that earns a special has at least 4 cells


cdef inline void remove_tiles(Game *game, Plane cells) noexcept nogil:
    set_number(planes(game) + COLOR, 3, cells, 0)
    set_number(planes(game) + SPECIAL, 3, cells, 0)


cdef inline void clear_tiles(const Level *level, Game *game, Plane cells, int wave, Trace *trace) noexcept nogil:
    cdef int color, count = count_cells(cells)
    game.tiles_cleared += count
    game.score += TILE_POINTS * wave * count
    collect(game, NORIPAN_MATCH3_GOAL_SCORE, TILE_POINTS * wave * count)
    if level.features & COLLECTS:
        for color in range(1, level.colors + 1):
            if level.goals[color]:
                collect(game, color, count_cells(cells & of_color(game, color)))
    if trace != NULL:
        record_each(trace, game, NORIPAN_MATCH3_EVENT_CLEAR, cells)
    remove_tiles(game, cells)


cdef inline void damage_obstacles(Game *game, Wave *wave, Plane matched, Trace *trace) noexcept nogil:
    """A hit takes a cage, else armor, else jelly. Crates and spreaders also feel a match beside them."""
    cdef Plane shaken = wave.hit | beside(matched)
    cdef Plane cages = wave.hit & planes(game)[CAGE]
    cdef Plane armor = wave.hit & armored(game) & ~cages
    cdef Plane jelly = wave.hit & jellied(game) & ~blockers(game) & ~armor
    cdef Plane boxes = shaken & crates(game), spreaders = shaken & planes(game)[SPREADER]
    planes(game)[CAGE] = planes(game)[CAGE] ^ cages
    planes(game)[SPREADER] = planes(game)[SPREADER] ^ spreaders
    take_one_off(planes(game) + ARMOR, armor)
    take_one_off(planes(game) + JELLY, jelly)
    take_one_off(planes(game) + CRATE, boxes)
    wave.broke_spreader |= any_cell(spreaders)
    if trace == NULL:
        return
    record_each(trace, game, NORIPAN_MATCH3_EVENT_UNCAGE, cages)
    record_each(trace, game, NORIPAN_MATCH3_EVENT_CRACK, armor)
    record_each(trace, game, NORIPAN_MATCH3_EVENT_JELLY, jelly)
    record_each(trace, game, NORIPAN_MATCH3_EVENT_CRATE, boxes)
    record_each(trace, game, NORIPAN_MATCH3_EVENT_UNSPREAD, spreaders)


cdef inline bint run_wave(const Level *level, Game *game, Wave *wave, Trace *trace) noexcept nogil:
    """Return whether there was anything to clear."""
    cdef Matches matches
    cdef Made[MOST_GROUPS] made
    cdef int i, made_count = 0
    find_matches(level, game, &matches)
    wave.hit = wave.hit | matches.cells
    if not any_cell(wave.hit):
        return False
    wave.number += 1
    if trace != NULL:
        trace.wave = wave.number
    if level.features & MAKES_SPECIALS:
        made_count = plan_specials(game, &matches, wave.swapped, made)
    if level.features & HAS_SPECIALS:
        fire_chain(level, game, wave, trace)
    cdef Plane cleared = wave.hit & breakable(game)
    if level.features & HAS_OBSTACLES:
        damage_obstacles(game, wave, matches.cells, trace)
    clear_tiles(level, game, cleared, wave.number, trace)
    for i in range(made_count):
        set_number(planes(game) + COLOR, 3, only(made[i].cell), made[i].color)
        set_number(planes(game) + SPECIAL, 3, only(made[i].cell), made[i].special)
        record(trace, game, NORIPAN_MATCH3_EVENT_SPAWN, made[i].cell, made[i].cell)
    wave.swapped = nowhere()
    wave.hit = nowhere()
    wave.fired = nowhere()
    return True
