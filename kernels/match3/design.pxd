# Check a level's design, and turn it into planes. A design is also version 1 of a level's stored bytes.

from libc.stdint cimport INT32_MAX, int32_t, int64_t
from libc.string cimport memcpy, memset

from common.checks cimport check_limit, check_size, refuse, say_more
from match3.matches cimport Matches, find_matches
from match3.planes cimport (
    Plane, any_cell, cell_at, in_each_column, north, nowhere, number_at, only, set_number, south,
)
from match3.state cimport (
    CELLS, COLLECTS, EXITS, HAS_ARMOR, HAS_GOALS, HAS_INGREDIENTS, HAS_OBSTACLES, HAS_SPECIALS, MAKES_HOMING,
    MAKES_SPECIALS, SHAFTS, SLIDES, TOPS, Game, Level, armored, blockers, colored, digits_in, first_plane, ingredients,
    jellied, not_plain, of_color, planes, shape, takes_color,
)
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_GOAL_INGREDIENTS, NORIPAN_MATCH3_GOALS, NORIPAN_MATCH3_LAYER_ARMOR,
    NORIPAN_MATCH3_LAYER_CRATE, NORIPAN_MATCH3_LAYER_JELLY, NORIPAN_MATCH3_LAYER_SPECIAL,
    NORIPAN_MATCH3_LAYER_SPREADER, NORIPAN_MATCH3_LAYERS, NORIPAN_MATCH3_MAX_COLORS, NORIPAN_MATCH3_MAX_MOVE_LIMIT,
    NORIPAN_MATCH3_MAX_SIDE, NORIPAN_MATCH3_MAX_WEIGHT, NORIPAN_MATCH3_SPECIAL_INGREDIENT, NORIPAN_OK, noripan_error,
    noripan_match3_design,
)

ctypedef noripan_match3_design Design

cdef enum:
    WEIGHTS_SHOWN = 6


cdef inline const char *layer_name(int layer) noexcept nogil:
    cdef const char **names = [
        "board", "special_tiles", "durability", "cages", "jelly", "crates", "spreaders",
    ]
    return names[layer]


cdef inline const char *goal_name(int goal) noexcept nogil:
    cdef const char **names = [
        "score", "color1", "color2", "color3", "color4", "color5", "color6", "color7", "ingredients", "jelly",
        "blockers",
    ]
    return names[goal]


cdef inline int lowest_value(int layer) noexcept nogil:
    """What a designer calls a layer's 0."""
    return layer == NORIPAN_MATCH3_LAYER_ARMOR


cdef inline int32_t check_settings(
    noripan_error *error, int64_t height, int64_t width, int64_t move_limit
) noexcept nogil:
    return (
        check_limit(error, "move_limit", move_limit, 1, NORIPAN_MATCH3_MAX_MOVE_LIMIT)
        or check_size(error, height, width, NORIPAN_MATCH3_MAX_SIDE)
    )


cdef inline int32_t check_weights(
    noripan_error *error, const int64_t *weights, int64_t count, int64_t colors
) noexcept nogil:
    cdef int64_t i, least = 0, most = 0, positive = 0
    for i in range(min(count, NORIPAN_MATCH3_MAX_COLORS)):
        least, most, positive = min(least, weights[i]), max(most, weights[i]), positive + (weights[i] > 0)
    if least < 0 or most > NORIPAN_MATCH3_MAX_WEIGHT:
        return refuse(
            error, "weights must hold values from 0 to {}, not {}", NORIPAN_MATCH3_MAX_WEIGHT, least if least else most
        )
    if count == colors and positive >= 2:
        return NORIPAN_OK
    refuse(error, "weights must be {} integers, at least two of them above 0, not [", colors)
    for i in range(min(count, WEIGHTS_SHOWN)):
        say_more(error, ", {}" if i else "{}", weights[i])
    say_more(error, ", ...]" if count > WEIGHTS_SHOWN else "]")
    return NORIPAN_BAD_ARGUMENT


cdef inline int32_t check_goal(noripan_error *error, int goal, int64_t amount) noexcept nogil:
    if 0 <= amount <= INT32_MAX:
        return NORIPAN_OK
    return refuse(error, "the goal {} must be from 0 to {d}, not {}", goal_name(goal), INT32_MAX, amount)


cdef inline int32_t check_value(noripan_error *error, int layer, int row, int col, int value) noexcept nogil:
    cdef int most = (1 << digits_in(layer)) - 1, low = lowest_value(layer)
    if layer == NORIPAN_MATCH3_LAYER_SPECIAL:
        most = NORIPAN_MATCH3_SPECIAL_INGREDIENT
    if value <= most:
        return NORIPAN_OK
    return refuse(error, "{} at ({}, {}) must be from {} to {}", layer_name(layer), row, col, low, low + most)


cdef inline int32_t check_none(
    noripan_error *error, const char *name, Plane cells, const char *complaint
) noexcept nogil:
    """Refuse the first of the cells in reading order, if there is any."""
    cdef int at = 0
    if not any_cell(cells):
        return NORIPAN_OK
    while not number_at(&cells, 1, cell_at(at >> 4, at & 15)):
        at += 1
    return refuse(error, "{} at ({}, {}) {}", name, at >> 4, at & 15, complaint)


cdef inline int32_t check_colors(
    noripan_error *error, const Level *level, const Game *game, int colors
) noexcept nogil:
    """For the colors that a board fixes, before the others are dealt."""
    cdef Plane past = nowhere()
    cdef Matches matches
    cdef int color
    for color in range(colors + 1, NORIPAN_MATCH3_MAX_COLORS + 1):
        past = past | of_color(game, color)
    if check_none(error, "board", past, "is past the level's "):
        say_more(error, "{} colors", colors)
        return NORIPAN_BAD_ARGUMENT
    find_matches(level, game, &matches)
    cdef const char *matched = "is in a match already, and a game starts with none"
    return (
        check_none(error, "board", colored(game) & ~takes_color(level, game), "colors a cell that can hold no color")
        or check_none(error, "board", matches.across | matches.down, matched)
        or check_none(error, "board", matches.square_starts, matched)
    )


cdef inline int32_t read_settings(noripan_error *error, const Design *design, Level *level) noexcept nogil:
    cdef int32_t goal, status = check_settings(error, design.height, design.width, design.move_limit)
    level.height, level.width, level.move_limit = design.height, design.width, design.move_limit
    level.features = SLIDES if design.slide else 0
    if design.specials:
        level.features |= MAKES_SPECIALS | HAS_SPECIALS | (MAKES_HOMING if design.homing else 0)
    for goal in range(NORIPAN_MATCH3_GOALS):
        status = status or check_goal(error, goal, design.goals[goal])
        level.goals[goal] = design.goals[goal]
        if design.goals[goal]:
            level.features |= HAS_GOALS | (COLLECTS if 1 <= goal <= NORIPAN_MATCH3_MAX_COLORS else 0)
    return status


cdef inline int32_t read_weights(noripan_error *error, const Design *design, Level *level) noexcept nogil:
    """A 15-bit draw above threshold i gives a color past i + 1."""
    cdef int64_t[NORIPAN_MATCH3_MAX_COLORS] weights
    cdef int64_t total = 0, so_far = 0
    cdef int i
    for i in range(NORIPAN_MATCH3_MAX_COLORS):
        weights[i] = design.weights[i]
        if weights[i]:
            total += weights[i]
            level.refill_colors |= 2 << i
            level.colors = i + 1
    if check_weights(error, weights, NORIPAN_MATCH3_MAX_COLORS, NORIPAN_MATCH3_MAX_COLORS):
        return NORIPAN_BAD_ARGUMENT
    for i in range(NORIPAN_MATCH3_MAX_COLORS - 1):
        so_far += weights[i]
        (<Plane *>level.thresholds)[i] = in_each_column(so_far * 32768 // total - 1)
    return NORIPAN_OK


cdef inline int32_t read_layers(noripan_error *error, const Design *design, Level *level, Game *start) noexcept nogil:
    cdef int row, col, layer, value
    for layer in range(NORIPAN_MATCH3_LAYERS):
        for row in range(level.height):
            for col in range(level.width):
                value = design.layers[layer][row][col]
                if value:
                    if check_value(error, layer, row, col, value):
                        return NORIPAN_BAD_ARGUMENT
                    set_number(planes(start) + first_plane(layer), digits_in(layer), only(cell_at(row, col)), value)
    for row in range(level.height):
        for col in range(level.width):
            set_number(<Plane *>level.shape + CELLS, 1, only(cell_at(row, col)), design.cells[row][col] != 0)
    return NORIPAN_OK if any_cell(shape(level, CELLS)) else refuse(error, "cells has only holes")


cdef inline int32_t check_overlaps(noripan_error *error, const Level *level, const Game *start) noexcept nogil:
    cdef Plane[NORIPAN_MATCH3_LAYERS] used
    cdef int layer, digit, solid
    for layer in range(NORIPAN_MATCH3_LAYERS):
        used[layer] = nowhere()
        for digit in range(digits_in(layer)):
            used[layer] = used[layer] | planes(start)[first_plane(layer) + digit]
    for layer in range(NORIPAN_MATCH3_LAYERS):
        if check_none(error, layer_name(layer), used[layer] & ~shape(level, CELLS), "is on a hole"):
            return NORIPAN_BAD_ARGUMENT
        for solid in range(NORIPAN_MATCH3_LAYER_CRATE, NORIPAN_MATCH3_LAYER_SPREADER + 1):
            if layer == solid or layer == NORIPAN_MATCH3_LAYER_JELLY:
                continue
            if check_none(error, layer_name(layer), used[layer] & used[solid], "shares its cell with "):
                say_more(error, "{}", layer_name(solid))
                return NORIPAN_BAD_ARGUMENT
    return check_none(error, "durability", armored(start) & not_plain(start), "is on a special tile")


cdef inline void trace_columns(Level *level) noexcept nogil:
    cdef Plane *parts = <Plane *>level.shape
    cdef Plane under_a_cell = nowhere(), over_a_cell = nowhere()
    cdef int _row
    for _row in range(NORIPAN_MATCH3_MAX_SIDE):
        under_a_cell = south(under_a_cell | parts[CELLS])
        over_a_cell = north(over_a_cell | parts[CELLS])
    parts[TOPS] = parts[CELLS] & ~under_a_cell
    parts[EXITS] = parts[CELLS] & ~over_a_cell
    if not level.features & SLIDES:
        parts[SHAFTS] = under_a_cell & over_a_cell & ~parts[CELLS]


cdef inline void note_features(Level *level, const Game *start) noexcept nogil:
    cdef int color
    for color in range(level.colors, NORIPAN_MATCH3_MAX_COLORS + 1):
        if any_cell(of_color(start, color)):
            level.colors = color
    if any_cell(not_plain(start)):
        level.features |= HAS_SPECIALS
    if any_cell(ingredients(start)) or level.goals[<int>NORIPAN_MATCH3_GOAL_INGREDIENTS]:
        level.features |= HAS_SPECIALS | HAS_INGREDIENTS
    if any_cell(armored(start)):
        level.features |= HAS_ARMOR
    if any_cell(armored(start) | blockers(start) | jellied(start)):
        level.features |= HAS_OBSTACLES


cdef inline int32_t build_level(noripan_error *error, const Design *design, int colors, Level *level) noexcept nogil:
    """Refuse what cannot be played. `level` is written to even then."""
    cdef Game start
    memset(level, 0, sizeof(Level))
    memset(&start, 0, sizeof(Game))
    cdef int32_t status = (
        read_settings(error, design, level) or read_weights(error, design, level)
        or read_layers(error, design, level, &start) or check_overlaps(error, level, &start)
        or check_colors(error, level, &start, colors)
    )
    if status == NORIPAN_OK:
        trace_columns(level)
        note_features(level, &start)
        memcpy(level.start, start.planes, sizeof(level.start))
    return status
