# A level's goals, points, stars and spawners: their checks, and what follows from them.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t

from common.bits cimport bit
from common.checks cimport refuse, say_more
from match3.goals cimport goal_of, kinds_in
from match3.kinds cimport name_in, piece_name
from match3.pieces cimport is_special
from match3.placing cimport check_none
from match3.plan cimport LATER_GOALS, Plan, items_in, read_item
from match3.planes cimport Plane, cell_at, count_cells, nowhere, only
from match3.refills cimport on_board
from match3.state cimport (
    COLLECTS, COUNTS_SPECIALS, HAS_GOALS, MOST_CELLS, SPAWNS, Game, Level, Rules, Spawner, take_first, traits,
)
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_ALL_OF_THEM, NORIPAN_MATCH3_GOALS, NORIPAN_MATCH3_GOAL_BLOCKERS,
    NORIPAN_MATCH3_GOAL_JELLY, NORIPAN_MATCH3_GOAL_LINE, NORIPAN_MATCH3_GOAL_PIECE, NORIPAN_MATCH3_GOAL_SCORE,
    NORIPAN_MATCH3_MAX_COLORS, NORIPAN_MATCH3_MAX_MOVE_LIMIT, NORIPAN_MATCH3_MAX_SPAWNERS, NORIPAN_MATCH3_PART_POINTS,
    NORIPAN_MATCH3_PART_SPAWNERS, NORIPAN_MATCH3_PART_STARS, NORIPAN_MATCH3_PIECE_INGREDIENT, NORIPAN_OK, NORIPAN_UNSET,
    noripan_error, noripan_match3_spawner,
)

cdef enum:
    MOST_POINTS = 1000000


cdef inline int32_t check_amount(noripan_error *error, const char *name, int64_t amount) noexcept nogil:
    if 0 <= amount <= INT32_MAX:
        return NORIPAN_OK
    return refuse(error, "the goal {} must be from 0 to {d}, not {}", name, INT32_MAX, amount)


cdef inline int32_t check_points(noripan_error *error, const char *name, int64_t points) noexcept nogil:
    if 0 <= points <= MOST_POINTS:
        return NORIPAN_OK
    return refuse(error, "the points for {} must be from 0 to {,}, not {}", name, MOST_POINTS, points)


cdef inline int32_t check_scoring(noripan_error *error, int64_t tile, int64_t cascade, int64_t move) noexcept nogil:
    return (
        check_points(error, "tile", tile) or check_points(error, "cascade", cascade)
        or check_points(error, "leftover_move", move)
    )


cdef inline int32_t check_index(noripan_error *error, const char *field, int goal, int pieces) noexcept nogil:
    cdef int piece = goal - NORIPAN_MATCH3_GOAL_PIECE
    if piece < 0 or piece < pieces and goal_of(piece) == goal:
        return NORIPAN_OK
    return refuse(error, "{}[{}] is set, and the level has nothing of that index", field, goal)


cdef inline void take_first_goals(Rules *rules, const int32_t *goals) noexcept nogil:
    """Those of a design, where any amount of jelly or blockers means all."""
    cdef int goal
    for goal in range(NORIPAN_MATCH3_GOALS):
        rules.goals[goal] = -(goals[goal] != 0) if goal >= NORIPAN_MATCH3_GOAL_JELLY else goals[goal]


cdef inline int32_t read_goals(noripan_error *error, Level *level, const Plan *plan, int pieces) noexcept nogil:
    cdef int64_t amount = 0
    cdef int goal
    for goal in range(NORIPAN_MATCH3_GOALS):
        if check_amount(error, name_in(level, goal), plan.design.goals[goal]):
            return NORIPAN_BAD_ARGUMENT
    take_first_goals(&level.rules, plan.design.goals)
    for goal in range(NORIPAN_MATCH3_GOALS, NORIPAN_MATCH3_GOALS + items_in(plan, LATER_GOALS)):
        read_item(plan, LATER_GOALS, goal - NORIPAN_MATCH3_GOALS, &amount)
        if amount and check_index(error, "goals", goal, pieces):
            return NORIPAN_BAD_ARGUMENT
        if amount != NORIPAN_MATCH3_ALL_OF_THEM or is_special(goal - NORIPAN_MATCH3_GOAL_PIECE):
            if check_amount(error, name_in(level, goal), amount):
                return NORIPAN_BAD_ARGUMENT
        level.rules.goals[goal] = amount
    return NORIPAN_OK


cdef inline int32_t read_points(noripan_error *error, Level *level, const Plan *plan, int pieces) noexcept nogil:
    cdef Rules *rules = &level.rules
    cdef int64_t points = 0
    cdef int i
    rules.tile_points, rules.cascade_points = plan.settings.tile_points, plan.settings.cascade_points
    rules.move_points, rules.star_count = plan.settings.move_points, items_in(plan, NORIPAN_MATCH3_PART_STARS)
    for i in range(items_in(plan, NORIPAN_MATCH3_PART_POINTS)):
        read_item(plan, NORIPAN_MATCH3_PART_POINTS, i, &points)
        if points and (check_index(error, "points", i, pieces) or check_points(error, name_in(level, i), points)):
            return NORIPAN_BAD_ARGUMENT
        if points and i in (NORIPAN_MATCH3_GOAL_SCORE, NORIPAN_MATCH3_GOAL_BLOCKERS, NORIPAN_MATCH3_GOAL_PIECE):
            return refuse(error, "points[{}] is set, and {} can earn none there", i, name_in(level, i))
        rules.points[i] = points
    for i in range(rules.star_count):
        read_item(plan, NORIPAN_MATCH3_PART_STARS, i, &level.stars[i])
        if level.stars[i] <= (level.stars[i - 1] if i else 0):
            return refuse(error, "stars must be above 0 and rise, and star {} is {}", i + 1, level.stars[i])
    return check_scoring(error, rules.tile_points, rules.cascade_points, rules.move_points)


cdef inline int32_t check_spawner(
    noripan_error *error, const Level *level, int index, const noripan_match3_spawner *given, int pieces
) noexcept nogil:
    cdef const char **fields = ["every", "least", "most", "limit"]
    cdef int32_t[4] values = [given.every, given.least, given.most, given.limit]
    cdef int i
    if not 0 < given.piece < pieces:
        return refuse(error, "spawner {}: piece must be from 1 to {}, not {}", index, pieces - 1, given.piece)
    cdef const char *name = piece_name(level, given.piece)
    if not is_special(given.piece) and not level.kinds[given.piece].falls:
        return refuse(error, "spawner {} of {}: piece must be a special, or a kind that falls", index, name)
    if not 0 <= given.chance <= 1:
        return refuse(error, "spawner {} of {}: chance must be from 0 to 1, not {}", index, name, given.chance)
    for i in range(4):
        if not (0 <= values[i] <= NORIPAN_MATCH3_MAX_MOVE_LIMIT or i >= 2 and values[i] == NORIPAN_UNSET):
            return refuse(
                error, "spawner {} of {}: {} must be from 0 to {,}, not {}", index, name, fields[i],
                NORIPAN_MATCH3_MAX_MOVE_LIMIT, values[i],
            )
    if given.most != NORIPAN_UNSET and given.least > given.most:
        return refuse(
            error, "spawner {} of {}: least is {}, above its most of {}", index, name, given.least, given.most
        )
    if not (given.chance or given.every or given.least):
        return refuse(error, "spawner {} of {} would give nothing: set chance, every or least", index, name)
    return NORIPAN_OK


cdef inline int32_t read_spawners(noripan_error *error, Level *level, const Plan *plan, int pieces) noexcept nogil:
    cdef noripan_match3_spawner given
    cdef Plane cells
    cdef int index, at
    level.rules.spawner_count = items_in(plan, NORIPAN_MATCH3_PART_SPAWNERS)
    for index in range(level.rules.spawner_count):
        read_item(plan, NORIPAN_MATCH3_PART_SPAWNERS, index, &given)
        if check_spawner(error, level, index, &given, pieces):
            return NORIPAN_BAD_ARGUMENT
        cells = nowhere() if given.chosen else ~nowhere()
        for at in range(MOST_CELLS if given.chosen else 0):
            if given.cells[at >> 4][at & 15]:
                cells = cells | only(cell_at(at >> 4, at & 15))
        level.spawners[index] = Spawner(
            cells, <uint64_t>(given.chance * 4294967296.0), given.piece, given.every, given.least,
            INT32_MAX if given.most == NORIPAN_UNSET else given.most,
            INT32_MAX if given.limit == NORIPAN_UNSET else given.limit, False,
        )
    return NORIPAN_OK


cdef inline int32_t check_spawner_cells(noripan_error *error, const Level *level) noexcept nogil:
    cdef Plane cells
    cdef int index
    for index in range(level.rules.spawner_count):
        cells = level.spawners[index].cells
        if count_cells(cells) == MOST_CELLS:  # none was chosen
            continue
        if check_none(error, "cells", cells & ~level.shape[<int>SPAWNS], "is no spawn cell"):
            say_more(error, ", in spawner {} of {}", index, piece_name(level, level.spawners[index].piece))
            return NORIPAN_BAD_ARGUMENT
    return NORIPAN_OK


cdef inline int32_t add_replacers(noripan_error *error, Level *level) noexcept nogil:
    """A kind that leaves by an exit, and has a number to reach but no spawner, is replaced as it leaves."""
    cdef uint64_t kinds = traits(level).exiting
    cdef int index, piece
    for index in range(level.rules.spawner_count):
        kinds &= ~bit(level.spawners[index].piece)
    while kinds:
        piece = take_first(&kinds)
        if level.rules.goals[goal_of(piece)] > 0:
            if level.rules.spawner_count == NORIPAN_MATCH3_MAX_SPAWNERS:
                return refuse(
                    error, "the goal {} needs a spawner, and the level has its {} already",
                    name_in(level, goal_of(piece)), NORIPAN_MATCH3_MAX_SPAWNERS,
                )
            level.spawners[level.rules.spawner_count] = Spawner(nowhere(), 0, piece, 0, 0, 0, 0, True)
            level.rules.spawner_count += 1
    return NORIPAN_OK


cdef inline void list_goals(Level *level, int count) noexcept nogil:
    """Of the first `count` indexes. The kinds are in use."""
    cdef Rules *rules = &level.rules
    cdef int goal
    for goal in range(count):
        if not rules.goals[goal] | rules.points[goal]:
            continue
        if 0 < goal <= NORIPAN_MATCH3_MAX_COLORS or goal == NORIPAN_MATCH3_GOAL_PIECE:
            rules.features |= COLLECTS
        elif NORIPAN_MATCH3_GOAL_LINE <= goal < NORIPAN_MATCH3_GOAL_PIECE + NORIPAN_MATCH3_PIECE_INGREDIENT:
            rules.features |= COUNTS_SPECIALS
        if rules.goals[goal]:
            rules.features |= HAS_GOALS
            level.goal_list[rules.goal_count] = goal
            rules.goal_count += 1
        if rules.goals[goal] == NORIPAN_MATCH3_ALL_OF_THEM:
            rules.traits.to_clear |= kinds_in(level, goal) & ~rules.traits.carpets


cdef inline void open_accounts(Level *level) noexcept nogil:
    """Write the figures that a game starts with. They are 0, and its planes are in place."""
    cdef Game *start = &level.start
    cdef int i
    start.move_limit = level.rules.move_limit
    for i in range(level.rules.goal_count):
        start.to_collect[level.goal_list[i]] = max(0, level.rules.goals[level.goal_list[i]])
    for i in range(level.rules.spawner_count):
        start.supplies[i].due = level.spawners[i].replaces and not on_board(level, start, level.spawners[i].piece)
