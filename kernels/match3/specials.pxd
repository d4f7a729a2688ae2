# Specials: which one a match makes, and what each hits alone or in a combo.
#
# Within a wave the board stands still. Blasts only add to the set of hit cells, so a cell takes one hit a wave.

from libc.stdint cimport uint8_t, uint64_t

from match3.blasts cimport add_blast, lines
from match3.goals cimport credit, goal_of, wanted_tiles
from match3.matches cimport Matches, pair_across, pair_down
from match3.pieces cimport Wave
from match3.planes cimport (
    Plane, any_cell, around, count_cells, east, first_cell, from_words, north, nowhere, only, random_cell, set_number,
    south, west,
)
from match3.state cimport (
    CELLS, COUNTS_SPECIALS, SPECIAL, Game, Level, breakable, cells_of, color_at, colored, covered, has, of_color,
    ordinary, planes, special_at, specials, traits,
)
from match3.trace cimport Trace, record, record_each
from noripan_api cimport (
    NORIPAN_MATCH3_EVENT_CHANGE, NORIPAN_MATCH3_EVENT_FIRE, NORIPAN_MATCH3_GOAL_COMBO, NORIPAN_MATCH3_GOAL_LINE,
    NORIPAN_MATCH3_GOAL_SPECIAL, NORIPAN_MATCH3_SPECIAL_AREA, NORIPAN_MATCH3_SPECIAL_COLOR,
    NORIPAN_MATCH3_SPECIAL_COLUMN, NORIPAN_MATCH3_SPECIAL_HOMING, NORIPAN_MATCH3_SPECIAL_NONE,
    NORIPAN_MATCH3_SPECIAL_ROW, NORIPAN_MATCH3_WHERE_EDGE, NORIPAN_MATCH3_WHERE_FLOOR,
)

cdef struct Made:
    uint8_t cell
    uint8_t special
    uint8_t color


cdef inline void fire(const Level *level, Game *game, int cell, int to, Trace *trace) noexcept nogil:
    record(trace, game, NORIPAN_MATCH3_EVENT_FIRE, cell, to)
    if has(level, COUNTS_SPECIALS):
        credit(level, game, goal_of(special_at(game, cell)), 1)
        credit(level, game, NORIPAN_MATCH3_GOAL_LINE, special_at(game, cell) <= NORIPAN_MATCH3_SPECIAL_COLUMN)
        credit(level, game, NORIPAN_MATCH3_GOAL_SPECIAL, 1)


cdef inline void count_combo(const Level *level, Game *game, int low, int high) noexcept nogil:
    """The goals go by the higher special and then by the lower, with rows and columns as one."""
    low, high = max(low - NORIPAN_MATCH3_SPECIAL_COLUMN, 0), max(high - NORIPAN_MATCH3_SPECIAL_COLUMN, 0)
    credit(level, game, NORIPAN_MATCH3_GOAL_COMBO, 1)
    credit(level, game, NORIPAN_MATCH3_GOAL_COMBO + 1 + high * (high + 1) // 2 + low, 1)


cdef inline Plane commonest_color(const Level *level, const Game *game, Plane among) noexcept nogil:
    cdef Plane best = nowhere(), same
    cdef int color
    for color in range(1, level.rules.colors + 1):
        same = of_color(game, color) & among
        if count_cells(same) > count_cells(best):
            best = same
    return best


cdef inline int homing_target(const Level *level, Game *game, Plane among, int otherwise) noexcept nogil:
    cdef Plane[4] choices
    cdef int rank
    cdef uint64_t targets = traits(level).blastable & ~traits(level).at[<int>NORIPAN_MATCH3_WHERE_EDGE]
    choices[0] = cells_of(level, game, targets & traits(level).blockers)
    choices[1] = cells_of(level, game, targets & traits(level).at[<int>NORIPAN_MATCH3_WHERE_FLOOR])
    choices[2] = wanted_tiles(level, game)
    choices[3] = colored(game)
    for rank in range(4):
        if any_cell(choices[rank] & among):
            return random_cell(&game.rng, choices[rank] & among)
    return otherwise


cdef inline void fire_chain(const Level *level, Game *game, Wave *wave, Trace *trace) noexcept nogil:
    """Fire each special that is hit, first cell first, until none is left."""
    cdef Plane loaded = specials(game) & ~wave.fired, blast
    cdef int cell, target, special
    if any_cell(loaded & wave.hit):
        loaded = loaded & ~covered(level, game)
    while any_cell(loaded & wave.hit):
        cell = target = first_cell(loaded & wave.hit)
        loaded = loaded ^ only(cell)
        special = special_at(game, cell)
        if special == NORIPAN_MATCH3_SPECIAL_COLOR:
            blast = commonest_color(level, game, ~wave.hit)
        elif special == NORIPAN_MATCH3_SPECIAL_HOMING:
            target = homing_target(level, game, ~wave.hit, cell)
            blast = only(target)
        elif special == NORIPAN_MATCH3_SPECIAL_AREA:
            blast = around(cell, 1, 1)
        else:
            blast = lines(level, game, cell, 0, special == NORIPAN_MATCH3_SPECIAL_COLUMN)
        fire(level, game, cell, target, trace)
        add_blast(level, game, wave, only(cell), blast, trace)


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
    cdef int wild, partner, reach = high == NORIPAN_MATCH3_SPECIAL_AREA
    cdef Plane blast = wave.swapped
    if any_cell(wave.swapped & (covered(level, game) | ~colored(game) & ~specials(game))):
        return
    if low != NORIPAN_MATCH3_SPECIAL_NONE:
        count_combo(level, game, low, high)
    if high == NORIPAN_MATCH3_SPECIAL_COLOR and low != high:
        wild = origin if special_at(game, origin) == high else target
        partner = origin + target - wild
        blast = of_color(game, color_at(game, partner))
        fire(level, game, wild, partner, trace)
        if low != NORIPAN_MATCH3_SPECIAL_NONE:
            pass_on_special(game, blast & ordinary(level, game), low, trace)
        wave.fired = only(wild)
    elif low == NORIPAN_MATCH3_SPECIAL_NONE:
        return
    elif high != NORIPAN_MATCH3_SPECIAL_HOMING:  # with a homing special, the two just fire in turn
        if low == NORIPAN_MATCH3_SPECIAL_COLOR:
            blast = level.shape[<int>CELLS]
        elif low == NORIPAN_MATCH3_SPECIAL_AREA:
            blast = around(target, 2, 2)
        else:
            blast = lines(level, game, target, reach, False) | lines(level, game, target, reach, True)
        fire(level, game, target, origin, trace)
        fire(level, game, origin, target, trace)
        wave.fired = wave.swapped
    add_blast(level, game, wave, wave.swapped, blast | wave.swapped, trace)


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


cdef inline int plan_specials(
    const Level *level, const Game *game, const Matches *matches, Plane swapped, Made *made
) noexcept nogil:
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
        hosts = group & earners[rank] & breakable(level, game) & ~cells_of(level, game, traits(level).colored)
        if any_cell(hosts & swapped):
            hosts = hosts & swapped
        if any_cell(hosts):
            cell = first_cell(hosts)
            made[count] = Made(cell, rewards[rank], color_at(game, cell) if rank else 0)
            count += 1
    return count
