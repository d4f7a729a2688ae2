# What a position is worth to a bot. Kinds are weighed by their traits and by the goals that are still open.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from match3.goals cimport goal_left, goal_of, goals_met, kinds_in, layers_of, layers_on, pieces_in
from match3.pieces cimport is_special
from match3.planes cimport Plane, count_cells, list_cells, north, number_at, south, west
from match3.state cimport (
    EXITS, HAS_SPECIALS, MOST_CELLS, PIECES, ROUTED, Game, Level, among, cells_of, color_specials, has, in_place,
    layout, occupied, plane_of, specials, take_first, timers, traits,
)
from noripan_api cimport (
    NORIPAN_MATCH3_ALL_GOALS, NORIPAN_MATCH3_GOAL_COMBO, NORIPAN_MATCH3_GOAL_LINE, NORIPAN_MATCH3_GOAL_PIECE,
    NORIPAN_MATCH3_GOAL_SCORE, NORIPAN_MATCH3_MAX_COLORS, NORIPAN_MATCH3_WHERE_BURIED, NORIPAN_MATCH3_WHERE_FLOOR,
)

cdef enum:  # what things are worth, in tiles that no goal wants
    WANTED_TILE = 10
    WANTED_LAYER = 14
    SCORING_TILE = 3
    OTHER_BLOCKER = 6
    TILE_BEFORE_EXIT = 12
    LEAVER = 240  # more than a full column under the one that replaces it
    SPECIAL_HELD = 16
    SPECIAL_NEEDED = 48  # held while a goal asks for specials or combos
    COLOR_SPECIAL_EXTRA = 30
    SPECIALS_SIDE_BY_SIDE = 40  # while a goal asks for combos
    WANTED_SPECIAL = 100
    WANTED_COMBO = 300
    COUNTDOWN = 15  # and four times as much each time that its timer halves, from under 8
    WIN = 400

cdef enum:
    LONGEST_CHAIN = 8  # of pieces that become others, as far as a bot looks

cdef struct Weights:
    uint64_t weighed  # the kinds whose layers count
    uint64_t leavers  # the kinds that are wanted at an exit
    uint64_t treasures  # the buried kinds that are wanted
    uint64_t countdowns
    int32_t held
    int32_t side_by_side
    int32_t layer[PIECES]
    int32_t remains[PIECES]  # of what a piece will leave, so that clearing it is never a loss
    int32_t goal[NORIPAN_MATCH3_ALL_GOALS]  # of each thing still to collect, by place in the level's list


cdef inline uint64_t leading_to(const Level *level, uint64_t kinds) noexcept nogil:
    """With them, their keys and what becomes them, and so on."""
    cdef uint64_t before = 0, others
    cdef int piece
    while kinds != before:
        before, others = kinds, traits(level).used
        while others:
            piece = take_first(&others)
            kinds |= <uint64_t>among(kinds, level.kinds[piece].becomes) << piece
            kinds |= <uint64_t>among(kinds, piece) << level.kinds[piece].key & ~1ULL
    return kinds


cdef inline int32_t goal_weight(const Level *level, int goal) noexcept nogil:
    cdef uint64_t kinds = kinds_in(level, goal)
    if goal <= NORIPAN_MATCH3_MAX_COLORS:
        return WANTED_TILE
    if kinds:
        return 0 if kinds & traits(level).exiting else WANTED_LAYER * level.kinds[take_first(&kinds)].layers
    if goal == NORIPAN_MATCH3_GOAL_PIECE:
        return SCORING_TILE
    return WANTED_COMBO if NORIPAN_MATCH3_GOAL_COMBO <= goal < NORIPAN_MATCH3_GOAL_PIECE else WANTED_SPECIAL


cdef inline int32_t weigh_remains(const Level *level, const Weights *weights, int piece) noexcept nogil:
    """Of a chain that may be a circle."""
    cdef int _link, later = level.kinds[piece].becomes, cells = level.kinds[piece].height * level.kinds[piece].width
    cdef int32_t total = 0
    for _link in range(LONGEST_CHAIN):
        if is_special(later) or later == piece:
            break
        total += weights.layer[later] * level.kinds[later].layers * pieces_in(&level.kinds[later], cells)
        later = level.kinds[later].becomes
    return total


cdef inline void weigh(const Level *level, const Game *game, Weights *weights) noexcept nogil:
    cdef uint64_t wanted = 0, kinds = traits(level).used
    cdef int i, goal, piece
    weights.held, weights.side_by_side, weights.countdowns = SPECIAL_HELD, 0, 0
    for i in range(level.rules.goal_count):
        goal = level.goal_list[i]
        weights.goal[i] = goal_weight(level, goal)
        if goal_left(level, game, goal):
            wanted |= kinds_in(level, goal)
            if goal >= NORIPAN_MATCH3_GOAL_LINE and goal != NORIPAN_MATCH3_GOAL_PIECE and not kinds_in(level, goal):
                weights.held = SPECIAL_NEEDED
                weights.side_by_side |= SPECIALS_SIDE_BY_SIDE if weights.goal[i] == WANTED_COMBO else 0
    wanted = leading_to(level, wanted)
    weights.leavers = wanted & traits(level).exiting
    weights.treasures = wanted & traits(level).at[<int>NORIPAN_MATCH3_WHERE_BURIED]
    weights.weighed = (wanted & ~weights.leavers) | leading_to(level, traits(level).blockers)
    while kinds:
        piece = take_first(&kinds)
        weights.countdowns |= <uint64_t>(level.kinds[piece].countdown > 0) << piece
        weights.layer[piece] = WANTED_LAYER if among(wanted, piece) else OTHER_BLOCKER * among(weights.weighed, piece)
        if among(traits(level).carpets, piece):
            weights.layer[piece] = -WANTED_LAYER
    kinds = weights.weighed
    while kinds:
        piece = take_first(&kinds)
        weights.remains[piece] = weigh_remains(level, weights, piece)


cdef inline int tiles_before_exits(const Level *level, const Game *game, Plane cells) noexcept nogil:
    """In a ROUTED level, each swap that a piece needs counts as a column."""
    cdef Plane filled = occupied(level, game), under = south(cells)
    cdef uint8_t[MOST_CELLS] listed
    cdef int i, _row, cell, count = 0
    if not has(level, ROUTED):
        for _row in range(14):
            under = under | south(under)
        return count_cells(under & filled)
    for i in range(list_cells(cells, listed)):
        cell = listed[i]
        count += level.rules.height * level.routes.detours[cell]
        while level.routes.falls.next[cell] != cell and not number_at(&level.shape[<int>EXITS], 1, cell):
            cell = level.routes.falls.next[cell]
            count += number_at(&filled, 1, cell)
    return count


cdef inline int64_t leavers_cost(const Level *level, const Game *game, int piece) noexcept nogil:
    cdef Plane cells = plane_of(level, game, piece)[0]
    cdef int64_t left = game.to_collect[goal_of(piece)] if level.rules.goals[goal_of(piece)] > 0 else count_cells(cells)
    cdef int64_t i, due = 0
    if not left:
        return 0
    for i in range(level.rules.spawner_count):
        if level.spawners[i].piece == piece:
            due += max(game.supplies[i].due, level.spawners[i].least - count_cells(cells))
    return LEAVER * left + TILE_BEFORE_EXIT * (tiles_before_exits(level, game, cells) + level.rules.height * due)


cdef inline int countdowns_cost(const Level *level, const Game *game, Plane cells) noexcept nogil:
    cdef int digit, cost = COUNTDOWN * count_cells(cells)
    for digit in range(max(3, layout(level).timer_digits - 1), 0, -1):
        if digit < layout(level).timer_digits:
            cells = cells & ~timers(level, game)[digit]
        if digit <= 3:
            cost += COUNTDOWN * count_cells(cells) << 2 * (3 - digit)
    return cost


cdef inline int64_t pieces_cost(const Level *level, const Game *game, const Weights *weights) noexcept nogil:
    cdef uint64_t kinds = weights.weighed
    cdef int64_t cost = 0
    cdef Plane cells
    cdef int piece
    while kinds:
        piece = take_first(&kinds)
        cost += weights.layer[piece] * layers_of(level, game, piece)
        if weights.remains[piece]:
            cells = plane_of(level, game, piece)[0]
            cost += <int64_t>weights.remains[piece] * pieces_in(&level.kinds[piece], count_cells(cells))
    kinds = weights.leavers
    while kinds:
        cost += leavers_cost(level, game, take_first(&kinds))
    if weights.treasures:
        cells = cells_of(level, game, weights.treasures) & in_place(level, game, NORIPAN_MATCH3_WHERE_FLOOR)
        cost += WANTED_LAYER * layers_on(level, game, NORIPAN_MATCH3_WHERE_FLOOR, cells)
    if weights.countdowns:
        cost += countdowns_cost(level, game, cells_of(level, game, weights.countdowns))
    return cost


cdef inline int64_t worth(const Level *level, const Game *game, const Weights *weights) noexcept nogil:
    cdef int64_t left, value = game.tiles_cleared
    cdef Plane held
    cdef int i
    for i in range(level.rules.goal_count):
        left = game.to_collect[level.goal_list[i]]
        if level.goal_list[i] == NORIPAN_MATCH3_GOAL_SCORE:
            value -= SCORING_TILE * <int64_t>(<int32_t>left // max(level.rules.tile_points, 1))
        else:
            value -= weights.goal[i] * left
    if has(level, HAS_SPECIALS):
        held = specials(game)
        value += weights.held * count_cells(held) + COLOR_SPECIAL_EXTRA * count_cells(color_specials(game))
        if weights.side_by_side:
            value += weights.side_by_side * count_cells(held & (west(held) | north(held)))
    if traits(level).used:
        value -= pieces_cost(level, game, weights)
    return value + WIN * goals_met(level, game)
