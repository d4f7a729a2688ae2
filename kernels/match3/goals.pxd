# Goals and the score. All that happens is counted under a goal's index, which may lower that goal and earn points.

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit
from match3.planes cimport Plane, any_cell, count_cells, nowhere
from match3.state cimport (
    CELLS, HAS_GOALS, Game, Kind, Level, among, cells_of, has, layers_in, layout, of_color, plane_of, take_first,
    traits,
)
from noripan_api cimport (
    NORIPAN_MATCH3_ALL_OF_THEM, NORIPAN_MATCH3_GOAL_BLOCKERS, NORIPAN_MATCH3_GOAL_INGREDIENTS,
    NORIPAN_MATCH3_GOAL_JELLY, NORIPAN_MATCH3_GOAL_PIECE, NORIPAN_MATCH3_GOAL_SCORE, NORIPAN_MATCH3_MAX_COLORS,
    NORIPAN_MATCH3_PIECE_INGREDIENT, NORIPAN_MATCH3_PIECE_JELLY, NORIPAN_MATCH3_WHERE_EDGE,
)


cdef inline int goal_of(int piece) noexcept nogil:
    if piece == NORIPAN_MATCH3_PIECE_INGREDIENT:
        return NORIPAN_MATCH3_GOAL_INGREDIENTS
    if piece == NORIPAN_MATCH3_PIECE_JELLY:
        return NORIPAN_MATCH3_GOAL_JELLY
    return NORIPAN_MATCH3_GOAL_PIECE + piece


cdef inline uint64_t kinds_in(const Level *level, int goal) noexcept nogil:
    """The kinds that a goal is about."""
    cdef int piece = goal - NORIPAN_MATCH3_GOAL_PIECE
    if goal == NORIPAN_MATCH3_GOAL_BLOCKERS:
        return traits(level).blockers
    if goal == NORIPAN_MATCH3_GOAL_INGREDIENTS:
        piece = NORIPAN_MATCH3_PIECE_INGREDIENT
    elif goal == NORIPAN_MATCH3_GOAL_JELLY:
        piece = NORIPAN_MATCH3_PIECE_JELLY
    return bit(piece) & traits(level).used if piece > 0 else 0


cdef inline void collect(Game *game, int goal, int64_t amount) noexcept nogil:
    game.to_collect[goal] = max(0, game.to_collect[goal] - amount)


cdef inline void add_score(Game *game, int64_t points) noexcept nogil:
    game.score += points
    collect(game, NORIPAN_MATCH3_GOAL_SCORE, points)


cdef inline void credit(const Level *level, Game *game, int goal, int64_t count) noexcept nogil:
    collect(game, goal, count)
    add_score(game, count * level.rules.points[goal])


cdef inline int sides_of(const Kind *kind) noexcept nogil:
    return 1 + (kind.where == NORIPAN_MATCH3_WHERE_EDGE)


cdef inline int pieces_in(const Kind *kind, int cells) noexcept nogil:
    return cells if kind.height * kind.width == 1 else cells // (kind.height * kind.width)


cdef inline int layers_on(const Level *level, const Game *game, int place, Plane cells) noexcept nogil:
    """Each of the cells has a piece in that place."""
    cdef int digit, total = count_cells(cells)
    for digit in range(layout(level).layer_digits[place]):
        total += count_cells(cells & layers_in(level, game, place)[digit]) << digit
    return total


cdef inline int layers_of(const Level *level, const Game *game, int piece) noexcept nogil:
    cdef const Kind *kind = &level.kinds[piece]
    cdef bint is_layered = among(traits(level).layered, piece)
    cdef Plane cells
    cdef int side, total = 0
    for side in range(sides_of(kind)):
        cells = plane_of(level, game, piece)[side]
        total += layers_on(level, game, kind.where + side, cells) if is_layered else count_cells(cells)
    return pieces_in(kind, total)


cdef inline int32_t goal_left(const Level *level, const Game *game, int goal) noexcept nogil:
    if level.rules.goals[goal] != NORIPAN_MATCH3_ALL_OF_THEM:
        return game.to_collect[goal]
    cdef uint64_t kinds = kinds_in(level, goal)
    cdef int piece, left = 0
    while kinds:
        piece = take_first(&kinds)
        if among(traits(level).carpets, piece):
            left += count_cells(level.shape[<int>CELLS] & ~plane_of(level, game, piece)[0])
        else:
            left += layers_of(level, game, piece)
    return left


cdef inline void list_goals_left(const Level *level, const Game *game, int32_t *left, int count) noexcept nogil:
    cdef int i
    if count > 0:
        memset(left, 0, count * sizeof(int32_t))
    for i in range(level.rules.goal_count):
        if level.goal_list[i] < count:
            left[level.goal_list[i]] = goal_left(level, game, level.goal_list[i])


cdef inline bint goals_met(const Level *level, const Game *game) noexcept nogil:
    cdef uint64_t kinds = traits(level).to_clear
    cdef int i, missing = not has(level, HAS_GOALS)
    for i in range(level.rules.goal_count):
        missing |= game.to_collect[level.goal_list[i]]
    if missing or any_cell(cells_of(level, game, kinds)):
        return False
    for i in range(level.rules.goal_count):
        missing |= goal_left(level, game, level.goal_list[i])
    return not missing


cdef inline Plane wanted_tiles(const Level *level, const Game *game) noexcept nogil:
    """Those that a blast clears, and that a goal still needs."""
    cdef Plane wanted = nowhere()
    cdef uint64_t kinds = traits(level).colored & traits(level).blastable
    cdef int color, piece
    for color in range(1, NORIPAN_MATCH3_MAX_COLORS + 1):
        if game.to_collect[color]:
            wanted = wanted | of_color(game, color)
    while kinds:
        piece = take_first(&kinds)
        if goal_left(level, game, goal_of(piece)):
            wanted = wanted | cells_of(level, game, bit(piece))
    return wanted


cdef inline int stars_earned(const Level *level, const Game *game) noexcept nogil:
    cdef int i, count = 0
    for i in range(level.rules.star_count):
        count += game.score >= level.stars[i]
    return count
