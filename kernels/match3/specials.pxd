# Specials: which one a match makes, and what each hits alone or in a combo.
#
# Within a wave the board stands still. Blasts only add to the set of hit cells, so a cell takes one hit a wave.

from libc.stdint cimport uint8_t, uint64_t

from match3.matches cimport Matches, pair_across, pair_down
from match3.planes cimport (
    Plane, any_cell, around, count_cells, east, first_cell, from_words, north, nowhere, only, random_cell, set_number,
    south, west,
)
from match3.state cimport (
    CELLS, SPECIAL, Game, Level, blockers, breakable, color_at, colored, jellied, of_color, ordinary, planes, refills,
    shape, special_at, specials, wanted_tiles,
)
from match3.trace cimport Trace, record, record_each
from noripan_api cimport (
    NORIPAN_MATCH3_EVENT_CHANGE, NORIPAN_MATCH3_EVENT_FIRE, NORIPAN_MATCH3_SPECIAL_AREA, NORIPAN_MATCH3_SPECIAL_COLOR,
    NORIPAN_MATCH3_SPECIAL_COLUMN, NORIPAN_MATCH3_SPECIAL_HOMING, NORIPAN_MATCH3_SPECIAL_INGREDIENT,
    NORIPAN_MATCH3_SPECIAL_NONE, NORIPAN_MATCH3_SPECIAL_ROW,
)

cdef struct Wave:
    Plane swapped
    Plane hit
    Plane fired
    int number
    bint broke_spreader  # in this move so far

cdef struct Made:
    uint8_t cell
    uint8_t special
    uint8_t color


cdef inline Plane cross(int cell, int reach) noexcept nogil:
    return around(cell, reach, 15) | around(cell, 15, reach)


cdef inline Plane commonest_color(const Level *level, const Game *game, Plane among) noexcept nogil:
    cdef Plane best = nowhere(), same
    cdef int color
    for color in range(1, level.colors + 1):
        same = of_color(game, color) & among
        if count_cells(same) > count_cells(best):
            best = same
    return best


cdef inline int homing_target(Game *game, Plane among, int otherwise) noexcept nogil:
    cdef Plane[4] choices
    cdef int rank
    choices[0] = blockers(game)
    choices[1] = jellied(game)
    choices[2] = wanted_tiles(game)
    choices[3] = colored(game)
    for rank in range(4):
        if any_cell(choices[rank] & among):
            return random_cell(refills(game), choices[rank] & among)
    return otherwise


cdef inline void fire_chain(const Level *level, Game *game, Wave *wave, Trace *trace) noexcept nogil:
    """Fire each special that is hit, first cell first, until none is left."""
    cdef Plane loaded = specials(game) & breakable(game) & ~wave.fired, blast
    cdef int cell, target, special
    while any_cell(loaded & wave.hit):
        cell = target = first_cell(loaded & wave.hit)
        loaded = loaded ^ only(cell)
        special = special_at(game, cell)
        if special == NORIPAN_MATCH3_SPECIAL_COLOR:
            blast = commonest_color(level, game, ~wave.hit)
        elif special == NORIPAN_MATCH3_SPECIAL_HOMING:
            target = homing_target(game, ~wave.hit, cell)
            blast = only(target)
        elif special == NORIPAN_MATCH3_SPECIAL_AREA:
            blast = around(cell, 1, 1)
        elif special == NORIPAN_MATCH3_SPECIAL_ROW:
            blast = around(cell, 0, 15)
        else:
            blast = around(cell, 15, 0)
        record(trace, game, NORIPAN_MATCH3_EVENT_FIRE, cell, target)
        wave.hit = wave.hit | blast & shape(level, CELLS)


cdef inline void pass_on_special(Game *game, Plane cells, int special, Trace *trace) noexcept nogil:
    """A line special turns into rows where row + col is even, and into columns elsewhere."""
    cdef uint64_t checkers = 0x5555AAAA5555AAAAULL
    cdef Plane even = from_words(checkers, checkers, checkers, checkers)
    if special <= NORIPAN_MATCH3_SPECIAL_COLUMN:
        set_number(planes(game) + SPECIAL, 3, cells & even, NORIPAN_MATCH3_SPECIAL_ROW)
        set_number(planes(game) + SPECIAL, 3, cells & ~even, NORIPAN_MATCH3_SPECIAL_COLUMN)
    else:
        set_number(planes(game) + SPECIAL, 3, cells, special)
    record_each(trace, game, NORIPAN_MATCH3_EVENT_CHANGE, cells)


cdef inline void fire_combo(
    const Level *level, Game *game, int origin, int target, Wave *wave, Trace *trace
) noexcept nogil:
    """Start a wave from the two swapped tiles, if they act together. Shapes center on the move's target."""
    cdef int low = min(special_at(game, origin), special_at(game, target))
    cdef int high = max(special_at(game, origin), special_at(game, target))
    cdef int wild, partner
    cdef Plane blast = wave.swapped
    if high == NORIPAN_MATCH3_SPECIAL_INGREDIENT:
        return
    if high == NORIPAN_MATCH3_SPECIAL_COLOR and low != high:
        wild = origin if special_at(game, origin) == high else target
        partner = origin + target - wild
        blast = of_color(game, color_at(game, partner))
        record(trace, game, NORIPAN_MATCH3_EVENT_FIRE, wild, partner)
        if low != NORIPAN_MATCH3_SPECIAL_NONE:
            pass_on_special(game, blast & ordinary(game), low, trace)
        wave.fired = only(wild)
    elif low == NORIPAN_MATCH3_SPECIAL_NONE:
        return
    elif high != NORIPAN_MATCH3_SPECIAL_HOMING:  # with a homing special, the two just fire in turn
        if low == NORIPAN_MATCH3_SPECIAL_COLOR:
            blast = shape(level, CELLS)
        elif low == NORIPAN_MATCH3_SPECIAL_AREA:
            blast = around(target, 2, 2)
        else:
            blast = cross(target, high == NORIPAN_MATCH3_SPECIAL_AREA)
        record(trace, game, NORIPAN_MATCH3_EVENT_FIRE, target, origin)
        record(trace, game, NORIPAN_MATCH3_EVENT_FIRE, origin, target)
        wave.fired = wave.swapped
    wave.hit = (blast | wave.swapped) & shape(level, CELLS)


cdef inline Plane group_of(const Matches *matches, int cell) noexcept nogil:
    """The runs and squares that are joined to a cell through the cells that they share."""
    cdef Plane east_links = pair_across(matches.across_starts) | pair_down(matches.square_starts)
    cdef Plane south_links = pair_down(matches.down_starts) | pair_across(matches.square_starts)
    cdef Plane group = only(cell), before = nowhere()
    cdef int _step
    while any_cell(group ^ before):
        for _step in range(4):
            before = group
            group = (
                group | east(group & east_links) | west(group) & east_links
                | south(group & south_links) | north(group) & south_links
            )
    return group


cdef inline int plan_specials(const Game *game, const Matches *matches, Plane swapped, Made *made) noexcept nogil:
    """Choose one special for each group that earns one. Return how many."""
    cdef Plane four_across = matches.across_starts & west(matches.across_starts)
    cdef Plane four_down = matches.down_starts & north(matches.down_starts)
    cdef Plane crossings = matches.across & matches.down
    cdef Plane pending = four_across | four_down | crossings | matches.square_starts, group, hosts
    if not any_cell(pending):
        return 0
    cdef Plane[5] earners
    cdef int[5] rewards = [
        NORIPAN_MATCH3_SPECIAL_COLOR, NORIPAN_MATCH3_SPECIAL_AREA, NORIPAN_MATCH3_SPECIAL_ROW,
        NORIPAN_MATCH3_SPECIAL_COLUMN, NORIPAN_MATCH3_SPECIAL_HOMING,
    ]
    cdef int rank, cell, count = 0
    earners[0] = (
        pair_across(pair_across(pair_across(pair_across(four_across & west(four_across)))))
        | pair_down(pair_down(pair_down(pair_down(four_down & north(four_down)))))
    )
    earners[1] = crossings
    earners[2] = pair_across(pair_across(pair_across(four_across)))
    earners[3] = pair_down(pair_down(pair_down(four_down)))
    earners[4] = matches.squares
    while any_cell(pending):
        group = group_of(matches, first_cell(pending))
        pending = pending & ~group
        rank = 0
        while not any_cell(group & earners[rank]):
            rank += 1
        hosts = group & earners[rank] & breakable(game)
        if any_cell(hosts & swapped):
            hosts = hosts & swapped
        if any_cell(hosts):
            cell = first_cell(hosts)
            made[count] = Made(cell, rewards[rank], color_at(game, cell) if rank else 0)
            count += 1
    return count
