# Levels: made from options or from stored bytes, and read back.

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcmp, memcpy, memset

from common.archive cimport TAG, Archive, Reader, checksum, u32_at
from common.checks cimport check_aligned, check_given, check_limit, check_range, check_room, refuse
from common.options cimport check_info_size, read_options, write_defaults
from match3.design cimport Design, build_level, check_goal, check_settings, check_weights, goal_name, lowest_value
from match3.gravity cimport settle
from match3.opaque cimport LEVEL_MARK, LevelState, check_layer, check_level, level_of
from match3.planes cimport Plane, any_cell
from match3.saves cimport open_save
from match3.state cimport CELLS, Game, blockers, jellied, shape, tiles
from match3.views cimport copy_grid, copy_layer
from noripan_api cimport (
    NORIPAN_MATCH3_DESIGN_VERSION, NORIPAN_MATCH3_GOAL_BLOCKERS, NORIPAN_MATCH3_GOAL_JELLY, NORIPAN_MATCH3_GOALS,
    NORIPAN_MATCH3_LAYERS, NORIPAN_MATCH3_MAX_COLORS, NORIPAN_MATCH3_MAX_SIDE, NORIPAN_OK, noripan_error,
    noripan_match3_level_info, noripan_match3_level_options,
)

ctypedef noripan_match3_level_options Options

cdef enum:
    LAST_VERSION = 255  # a larger number is taken for bytes of some other kind


cdef inline Options defaults() noexcept nogil:
    cdef Options options
    memset(&options, 0, sizeof(options))
    options.struct_size = sizeof(options)
    options.width, options.height, options.colors, options.move_limit, options.specials = 9, 9, 6, 30, True
    return options


cdef public int32_t noripan_match3_level_defaults(noripan_match3_level_options *options, int32_t size) noexcept nogil:
    cdef Options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef int32_t check_options(noripan_error *error, const Options *options) noexcept nogil:
    """All that a design has too few bits to hold."""
    cdef int32_t goal, status = check_limit(error, "colors", options.colors, 2, NORIPAN_MATCH3_MAX_COLORS)
    if options.weights != NULL:
        status = status or check_weights(error, options.weights, options.weight_count, options.colors)
    status = status or check_settings(error, options.height, options.width, options.move_limit)
    if options.goals != NULL:
        status = status or check_range(error, "goal_count", options.goal_count, 0, NORIPAN_MATCH3_GOALS)
        for goal in range(0 if status else options.goal_count):
            status = status or check_goal(error, goal, options.goals[goal])
    return status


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
    for i in range(0 if options.goals == NULL else options.goal_count):
        design.goals[i] = options.goals[i]
    for i in range(design.height * design.width):
        row, col = i // design.width, i % design.width
        design.cells[row][col] = options.cells == NULL or options.cells[i]
        for layer in range(NORIPAN_MATCH3_LAYERS):
            if grids[layer] != NULL:
                design.layers[layer][row][col] = grids[layer][i] - lowest_value(layer)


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


cdef int32_t check_sense(noripan_error *error, const LevelState *level) noexcept nogil:
    """Refuse what could be played, but is surely a mistake."""
    cdef const int32_t *goals = &level.design.goals[0]
    cdef Game start
    cdef int goal
    memcpy(start.planes, level.core.start, sizeof(level.core.start))
    if level.design.homing and not level.design.specials:
        return refuse(error, "homing needs specials to be on")
    for goal in range(level.colors + 1, NORIPAN_MATCH3_MAX_COLORS + 1):
        if goals[goal]:
            return refuse(error, "the goal {} is set, and the level has {} colors", goal_name(goal), level.colors)
    for goal in range(NORIPAN_MATCH3_GOAL_JELLY, NORIPAN_MATCH3_GOAL_BLOCKERS + 1):
        if goals[goal] and not any_cell(jellied(&start) if goal == NORIPAN_MATCH3_GOAL_JELLY else blockers(&start)):
            return refuse(error, "the goal {} is set, and the level has no {}", goal_name(goal), goal_name(goal))
    return NORIPAN_OK


cdef int32_t build(noripan_error *error, LevelState *made) noexcept nogil:
    """From its design and its colors."""
    return build_level(error, &made.design, made.colors, &made.core) or check_sense(error, made)


cdef int64_t hand_over(noripan_error *error, LevelState *made, void *level, int64_t size) noexcept nogil:
    if level == NULL:
        return sizeof(LevelState)
    cdef int64_t status = (
        check_aligned(error, "level", level, 8) or check_room(error, "level", size, sizeof(LevelState))
    )
    if status == NORIPAN_OK:
        tidy(&made.design)
        made.mark, made.fingerprint = LEVEL_MARK, checksum(<const uint8_t *>&made.design, sizeof(Design))
        memcpy(level, made, sizeof(LevelState))
    return status or <int64_t>sizeof(LevelState)


cdef public int64_t noripan_match3_level_make(
    const noripan_match3_level_options *given, void *level, int64_t size, noripan_error *error
) noexcept nogil:
    cdef Options options = defaults()
    cdef LevelState made
    cdef int32_t status = read_options(error, given, &options, sizeof(options)) or check_options(error, &options)
    if status != NORIPAN_OK:
        return status
    write_design(&options, &made.design)
    made.colors = options.colors
    return <int64_t>build(error, &made) or hand_over(error, &made, level, size)


cdef public int64_t noripan_match3_level_save(
    const void *level, int64_t level_size, void *data, int64_t size, noripan_error *error
) noexcept nogil:
    cdef int64_t status = check_level(error, level, level_size)
    if status == NORIPAN_OK and data != NULL:
        status = check_room(error, "data", size, sizeof(Design))
        if status == NORIPAN_OK:
            memcpy(data, &(<const LevelState *>level).design, sizeof(Design))
    return status or <int64_t>sizeof(Design)


cdef int32_t read_design(noripan_error *error, Reader stored, Design *design) noexcept nogil:
    cdef int64_t version = u32_at(stored.at) if stored.left >= 4 else 0
    if NORIPAN_MATCH3_DESIGN_VERSION < version <= LAST_VERSION:
        return refuse(
            error, "the level has format version {}, and this Noripan reads up to {}: upgrade Noripan", version,
            NORIPAN_MATCH3_DESIGN_VERSION,
        )
    if stored.left != <int64_t>sizeof(Design):
        return refuse(error, "a level has {} bytes, not {}", sizeof(Design), stored.left)
    if version != NORIPAN_MATCH3_DESIGN_VERSION:
        return refuse(error, "the data is not a match-3 level: it does not start with a version")
    memcpy(design, stored.at, sizeof(Design))
    return NORIPAN_OK


cdef public int64_t noripan_match3_level_load(
    const void *data, int64_t data_size, void *level, int64_t size, noripan_error *error
) noexcept nogil:
    cdef Reader stored = Reader(<const uint8_t *>data, data_size)
    cdef Archive archive
    cdef LevelState made
    cdef int32_t color, status = check_given(error, "data", data) if data_size > 0 else 0
    if status == NORIPAN_OK and data_size >= TAG and memcmp(data, <const char *>"NORI", TAG) == 0:
        status = open_save(&archive, data, data_size, &stored, error)
    made.colors = NORIPAN_MATCH3_MAX_COLORS
    status = status or read_design(error, stored, &made.design) or build(error, &made)
    if status != NORIPAN_OK:
        return status
    made.colors = made.core.colors
    for color in range(made.core.colors + 1, NORIPAN_MATCH3_MAX_COLORS + 1):
        if made.design.goals[color]:
            made.colors = color
    return hand_over(error, &made, level, size)


cdef public int32_t noripan_match3_level_describe(
    const void *level, int64_t level_size, noripan_match3_level_info *out, int32_t size, noripan_error *error
) noexcept nogil:
    cdef noripan_match3_level_info info
    cdef int32_t status = (
        check_level(error, level, level_size) or check_given(error, "info", out)
        or check_info_size(error, "info", size, sizeof(info))
    )
    if status != NORIPAN_OK:
        return status
    cdef const Design *design = &(<const LevelState *>level).design
    info.width, info.height, info.colors = design.width, design.height, (<const LevelState *>level).colors
    info.move_limit, info.specials, info.homing = design.move_limit, design.specials, design.homing
    info.slide = design.slide
    memcpy(info.weights, design.weights, sizeof(info.weights))
    memcpy(info.goals, design.goals, sizeof(info.goals))
    memcpy(out, &info, size)
    return NORIPAN_OK


cdef public int32_t noripan_match3_level_read(
    const void *level, int64_t level_size, int32_t layer, uint8_t *grid, noripan_error *error
) noexcept nogil:
    cdef int32_t status = check_level(error, level, level_size) or check_layer(error, layer, grid)
    if status == NORIPAN_OK:
        copy_layer(level_of(level), <const Plane *>level_of(level).start, layer, grid)
    return status


cdef public int32_t noripan_match3_level_shape(
    const void *level, int64_t level_size, uint8_t *cells, uint8_t *fillable, noripan_error *error
) noexcept nogil:
    cdef Game empty
    cdef Plane found
    cdef int32_t status = check_level(error, level, level_size)
    if status == NORIPAN_OK and cells != NULL:
        found = shape(level_of(level), CELLS)
        copy_grid(level_of(level), &found, 1, cells)
    if status == NORIPAN_OK and fillable != NULL:
        memset(&empty, 0, sizeof(Game))
        settle(level_of(level), &empty, NULL)
        found = tiles(&empty)
        copy_grid(level_of(level), &found, 1, fillable)
    return status
