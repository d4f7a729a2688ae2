# Levels: made from options or from stored bytes, and saved.

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy, memset

from common.archive cimport Archive, Reader, checksum
from common.checks cimport check_aligned, check_given, check_limit, check_range, check_room, refuse
from common.options cimport read_options, write_defaults, write_info
from match3.aims cimport check_amount, check_scoring
from match3.design cimport build_level, check_settings, check_weights, lowest_value
from match3.goals cimport kinds_in
from match3.kinds cimport goal_name, name_in, plain_kind
from match3.opaque cimport LEVEL_MARK, LevelState, check_level, copy_out, level_bytes, stored_in
from match3.plan cimport (
    LATER_GOALS, USUAL_TILE_POINTS, Design, Plan, Settings, is_container, item_bytes, items_in, most_items, read_plan,
    write_plan,
)
from match3.saves cimport open_save
from match3.state cimport Kind, Level
from noripan_api cimport (
    NORIPAN_MATCH3_ALL_GOALS, NORIPAN_MATCH3_DESIGN_VERSION, NORIPAN_MATCH3_GOALS, NORIPAN_MATCH3_GOAL_BLOCKERS,
    NORIPAN_MATCH3_GOAL_JELLY, NORIPAN_MATCH3_GOAL_PIECE, NORIPAN_MATCH3_LAYERS, NORIPAN_MATCH3_MAX_COLORS,
    NORIPAN_MATCH3_MAX_SIDE, NORIPAN_MATCH3_PART_KINDS, NORIPAN_MATCH3_PART_POINTS, NORIPAN_MATCH3_PIECE_INGREDIENT,
    NORIPAN_MATCH3_PIECE_OWN, NORIPAN_OK, NORIPAN_UNSET, noripan_error, noripan_match3_kind,
    noripan_match3_level_options, noripan_match3_spawner,
)

ctypedef noripan_match3_level_options Options


cdef inline Options defaults() noexcept nogil:
    cdef Options options
    memset(&options, 0, sizeof(options))
    options.struct_size = sizeof(options)
    options.width, options.height, options.colors, options.move_limit, options.specials = 9, 9, 6, 30, True
    options.tile_points, options.cascade_points = USUAL_TILE_POINTS, NORIPAN_UNSET
    return options


cdef public int32_t noripan_match3_level_defaults(noripan_match3_level_options *options, int32_t size) noexcept nogil:
    cdef Options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_match3_kind_defaults(
    noripan_match3_kind *out, int32_t size, noripan_error *error
) noexcept nogil:
    cdef Kind kind
    plain_kind(&kind)
    return write_info(error, "kind", out, size, &kind, sizeof(kind))


cdef public int32_t noripan_match3_spawner_defaults(
    noripan_match3_spawner *out, int32_t size, noripan_error *error
) noexcept nogil:
    cdef noripan_match3_spawner spawner
    memset(&spawner, 0, sizeof(spawner))
    spawner.most = spawner.limit = NORIPAN_UNSET
    return write_info(error, "spawner", out, size, &spawner, sizeof(spawner))


cdef public const char *noripan_match3_goal_name(int32_t goal) noexcept nogil:
    return goal_name(goal)


cdef int32_t check_options(noripan_error *error, const Options *options) noexcept nogil:
    """All that a design has too few bits to hold."""
    cdef int32_t goal, status = check_limit(error, "colors", options.colors, 2, NORIPAN_MATCH3_MAX_COLORS)
    if options.weights != NULL:
        status = status or check_weights(error, options.weights, options.weight_count, options.colors)
    status = status or check_settings(error, options.height, options.width, options.move_limit)
    if options.goals != NULL:
        status = status or check_range(error, "goal_count", options.goal_count, 0, NORIPAN_MATCH3_ALL_GOALS)
        for goal in range(0 if status else min(options.goal_count, NORIPAN_MATCH3_GOALS)):
            status = status or check_amount(error, goal_name(goal), options.goals[goal])
    if options.kinds != NULL:
        status = status or check_range(error, "kind_size", options.kind_size, sizeof(Kind), sizeof(Kind))
    if options.spawners != NULL:
        goal = sizeof(noripan_match3_spawner)
        status = status or check_range(error, "spawner_size", options.spawner_size, goal, goal)
    return status or check_scoring(error, options.tile_points, options.cascade_points, options.move_points)


cdef void write_design(const Options *options, Design *design) noexcept nogil:
    cdef const uint8_t **grids = [
        options.board, options.special_tiles, options.durability, options.cages, options.jelly, options.crates,
        options.spreaders,
    ]
    cdef int i, row, col, layer
    memset(design, 0, sizeof(Design))
    design.version, design.move_limit = NORIPAN_MATCH3_DESIGN_VERSION, options.move_limit
    design.height, design.width = options.height, options.width
    design.specials, design.homing, design.slide = options.specials != 0, options.homing != 0, options.slide != 0
    for i in range(options.colors):
        design.weights[i] = 1 if options.weights == NULL else options.weights[i]
    for i in range(0 if options.goals == NULL else min(options.goal_count, NORIPAN_MATCH3_GOALS)):
        design.goals[i] = options.goals[i]
    for i in range(design.height * design.width):
        row, col = i // design.width, i % design.width
        design.cells[row][col] = options.cells == NULL or options.cells[i]
        for layer in range(NORIPAN_MATCH3_LAYERS):
            if grids[layer] != NULL:
                design.layers[layer][row][col] = grids[layer][i] - lowest_value(layer)


cdef int32_t take_parts(noripan_error *error, const Options *options, Plan *plan) noexcept nogil:
    """Zeros at the end of the goals and the points are dropped, so that the same level has the same bytes."""
    cdef const char **names = [
        "kind_count", "kind_count", "", "", "", "", "portal_count", "conveyor_count", "spawner_count", "point_count",
        "star_count", "goal_count",
    ]
    cdef int64_t later_goals = options.goal_count - NORIPAN_MATCH3_GOALS if options.goals != NULL else 0
    cdef const int64_t *later = options.goals + <int>NORIPAN_MATCH3_GOALS if later_goals > 0 else NULL
    cdef const void **arrays = [
        options.kinds, options.pieces, options.timers, options.directions, options.spawn_cells, options.exits,
        options.portals, options.conveyors, options.spawners, options.points, options.stars, later,
    ]
    cdef int64_t *counts = [
        options.kind_count, options.kind_count if options.kinds != NULL else 0, 1, 1, 1, 1, options.portal_count,
        options.conveyor_count, options.spawner_count, options.point_count, options.star_count, later_goals,
    ]
    cdef int64_t count
    cdef int32_t part, status
    for part in range(LATER_GOALS + 1):
        count = counts[part] if arrays[part] != NULL else 0
        status = check_limit(error, names[part], count, 0, most_items(part))
        if status != NORIPAN_OK:
            return status
        if part in (NORIPAN_MATCH3_PART_POINTS, LATER_GOALS):
            while count and not (<const int64_t *>arrays[part])[count - 1]:
                count -= 1
        plan.parts[part] = Reader(<const uint8_t *>arrays[part], count * item_bytes(plan, part))
    return NORIPAN_OK


cdef void tidy(Design *design) noexcept nogil:
    """Give designs that play the same the same bytes."""
    cdef int row, col, layer
    cdef int32_t *clear_all = &design.goals[<int>NORIPAN_MATCH3_GOAL_JELLY]
    design.specials, design.homing, design.slide = design.specials != 0, design.homing != 0, design.slide != 0
    clear_all[0], clear_all[1] = clear_all[0] != 0, clear_all[1] != 0
    for row in range(NORIPAN_MATCH3_MAX_SIDE):
        for col in range(NORIPAN_MATCH3_MAX_SIDE):
            design.cells[row][col] = design.cells[row][col] != 0
            if row >= design.height or col >= design.width:
                design.cells[row][col] = 0
                for layer in range(NORIPAN_MATCH3_LAYERS):
                    design.layers[layer][row][col] = 0


cdef int32_t check_sense(noripan_error *error, const Design *design, const LevelState *made) noexcept nogil:
    """Refuse what could be played, but is surely a mistake."""
    cdef const Level *level = &made.core
    cdef const char *name
    cdef int goal
    if design.homing and not design.specials:
        return refuse(error, "homing needs specials to be on")
    for goal in range(made.colors + 1, NORIPAN_MATCH3_MAX_COLORS + 1):
        if level.rules.goals[goal]:
            return refuse(error, "the goal {} is set, and the level has {} colors", goal_name(goal), made.colors)
    for goal in range(NORIPAN_MATCH3_GOAL_JELLY, NORIPAN_MATCH3_ALL_GOALS):
        if NORIPAN_MATCH3_GOAL_BLOCKERS < goal < NORIPAN_MATCH3_GOAL_PIECE + NORIPAN_MATCH3_PIECE_INGREDIENT:
            continue
        if level.rules.goals[goal] and not kinds_in(level, goal):
            name = name_in(level, goal)
            return refuse(error, "the goal {} is set, and the level has no {}", name, name)
    return NORIPAN_OK


cdef int32_t build(noripan_error *error, const Plan *plan, LevelState *made) noexcept nogil:
    """With its colors."""
    return build_level(error, plan, made.colors, &made.core) or check_sense(error, &plan.design, made)


cdef int64_t hand_over(noripan_error *error, Plan *plan, LevelState *made, void *level, int64_t size) noexcept nogil:
    made.mark, made.stored_size = LEVEL_MARK, write_plan(error, plan, &made.core, NULL, 0)
    if level == NULL:
        return level_bytes(made)
    cdef int64_t status = check_aligned(error, "level", level, 8) or check_room(error, "level", size, level_bytes(made))
    cdef uint8_t *stored = <uint8_t *>level + sizeof(LevelState)
    if status == NORIPAN_OK:
        tidy(&plan.design)
        write_plan(error, plan, &made.core, stored, made.stored_size)
        made.fingerprint = checksum(stored, made.stored_size)
        memcpy(level, made, sizeof(LevelState))
    return status or level_bytes(made)


cdef public int64_t noripan_match3_level_make(
    const noripan_match3_level_options *given, void *level, int64_t size, noripan_error *error
) noexcept nogil:
    cdef Options options = defaults()
    cdef LevelState made
    cdef Plan plan
    cdef int32_t status = read_options(error, given, &options, sizeof(options))
    if options.cascade_points == NORIPAN_UNSET:
        options.cascade_points = options.tile_points
    status = status or check_options(error, &options)
    if status != NORIPAN_OK:
        return status
    write_design(&options, &plan.design)
    plan.settings = Settings(
        options.through_holes != 0 and options.slide != 0, options.tap != 0, options.tile_points,
        options.cascade_points, options.move_points,
    )
    made.colors = options.colors
    status = take_parts(error, &options, &plan) or build(error, &plan, &made)
    return <int64_t>status or hand_over(error, &plan, &made, level, size)


cdef public int64_t noripan_match3_level_save(
    const void *level, int64_t level_size, void *data, int64_t size, noripan_error *error
) noexcept nogil:
    return <int64_t>check_level(error, level, level_size) or copy_out(error, stored_in(level), data, size)


cdef public int64_t noripan_match3_level_load(
    const void *data, int64_t data_size, void *level, int64_t size, noripan_error *error
) noexcept nogil:
    cdef Reader stored = Reader(<const uint8_t *>data, data_size)
    cdef Archive archive
    cdef LevelState made
    cdef Plan plan
    cdef int32_t i, status = check_given(error, "data", data) if data_size > 0 else 0
    if status == NORIPAN_OK and is_container(stored, NULL) and not is_container(stored, "M3LV"):
        status = open_save(&archive, data, data_size, &stored, error)
    made.colors = NORIPAN_MATCH3_MAX_COLORS
    status = status or read_plan(error, stored, &plan) or build(error, &plan, &made)
    if status != NORIPAN_OK:
        return status
    made.colors = made.core.rules.colors
    for i in range(made.colors + 1, NORIPAN_MATCH3_MAX_COLORS + 1):
        if made.core.rules.goals[i] or made.core.rules.points[i]:
            made.colors = i
    for i in range(items_in(&plan, NORIPAN_MATCH3_PART_KINDS)):
        made.colors = max(made.colors, made.core.kinds[NORIPAN_MATCH3_PIECE_OWN + i].color)
    return hand_over(error, &plan, &made, level, size)
