# Check a level's plan, and build the level from it.

from libc.stdint cimport INT16_MAX, int16_t, int32_t, int64_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit
from common.checks cimport check_limit, check_size, refuse, say_more
from match3.aims cimport (
    add_replacers, check_spawner_cells, list_goals, open_accounts, read_goals, read_points, read_spawners,
)
from match3.kinds cimport check_kinds, lay_out, predefine, use_kind
from match3.layers cimport SKETCH_PLANES, digits_in, first_plane, kinds_sketched, sketched, take_sketch
from match3.matches cimport Matches, find_matches
from match3.placing cimport check_none, measure_pieces, place_pieces, read_part
from match3.plan cimport Design, Plan, check_parts, items_in, read_item
from match3.planes cimport Plane, any_cell, cell_at, cells_numbered, in_each_column, nowhere, only, set_number
from match3.routes cimport measure_detours, route_conveyors, route_falls
from match3.state cimport (
    CELLS, EXITS, HAS_ARMOR, HAS_PIECES, HAS_SPECIALS, MAKES_HOMING, MAKES_SPECIALS, PLACES, ROUTED, SLIDES, SPAWNS,
    TAPS, Game, Level, among, colored, has, of_color, takes_color, traits,
)
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_ALL_GOALS, NORIPAN_MATCH3_GOAL_INGREDIENTS, NORIPAN_MATCH3_LAYERS,
    NORIPAN_MATCH3_LAYER_ARMOR, NORIPAN_MATCH3_LAYER_CRATE, NORIPAN_MATCH3_LAYER_JELLY, NORIPAN_MATCH3_LAYER_SPECIAL,
    NORIPAN_MATCH3_LAYER_SPREADER, NORIPAN_MATCH3_MAX_COLORS, NORIPAN_MATCH3_MAX_MOVE_LIMIT, NORIPAN_MATCH3_MAX_SIDE,
    NORIPAN_MATCH3_MAX_WEIGHT, NORIPAN_MATCH3_PART_CONVEYORS, NORIPAN_MATCH3_PART_DIRECTIONS, NORIPAN_MATCH3_PART_EXITS,
    NORIPAN_MATCH3_PART_KINDS, NORIPAN_MATCH3_PART_PORTALS, NORIPAN_MATCH3_PART_SPAWN_CELLS, NORIPAN_MATCH3_PIECE_CRATE,
    NORIPAN_MATCH3_PIECE_INGREDIENT, NORIPAN_MATCH3_PIECE_JELLY, NORIPAN_MATCH3_PIECE_OWN, NORIPAN_MATCH3_RIGHT,
    NORIPAN_MATCH3_SPECIAL_INGREDIENT, NORIPAN_MATCH3_WHERE_EDGE, NORIPAN_MATCH3_WHERE_FLOOR, NORIPAN_MATCH3_WHERE_TILE,
    NORIPAN_OK, noripan_error,
)

cdef enum:
    WEIGHTS_SHOWN = 6


cdef inline const char *layer_name(int layer) noexcept nogil:
    cdef const char **names = [
        "board", "special_tiles", "durability", "cages", "jelly", "crates", "spreaders",
    ]
    return names[layer]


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


cdef inline int32_t check_value(noripan_error *error, int layer, int row, int col, int value) noexcept nogil:
    cdef int most = (1 << digits_in(layer)) - 1, low = lowest_value(layer)
    if layer == NORIPAN_MATCH3_LAYER_SPECIAL:
        most = NORIPAN_MATCH3_SPECIAL_INGREDIENT
    if value <= most:
        return NORIPAN_OK
    return refuse(error, "{} at ({}, {}) must be from {} to {}", layer_name(layer), row, col, low, low + most)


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


cdef inline int32_t read_settings(noripan_error *error, const Plan *plan, Level *level) noexcept nogil:
    cdef const Design *design = &plan.design
    level.rules.height, level.rules.width, level.rules.move_limit = design.height, design.width, design.move_limit
    level.rules.features = (SLIDES if design.slide else 0) | (TAPS if plan.settings.tap else 0)
    if design.specials:
        level.rules.features |= MAKES_SPECIALS | HAS_SPECIALS | (MAKES_HOMING if design.homing else 0)
    return check_settings(error, design.height, design.width, design.move_limit) or check_parts(error, plan)


cdef inline void list_color_steps(Level *level) noexcept nogil:
    cdef int i
    for i in range(8):
        level.color_steps[i] = (<const int16_t *>&level.thresholds[i])[0] if i < 6 else INT16_MAX


cdef inline int32_t read_weights(noripan_error *error, const Design *design, Level *level) noexcept nogil:
    cdef int64_t[NORIPAN_MATCH3_MAX_COLORS] weights
    cdef int64_t total = 0, so_far = 0
    cdef int i
    for i in range(NORIPAN_MATCH3_MAX_COLORS):
        weights[i] = design.weights[i]
        if weights[i]:
            total += weights[i]
            level.rules.refill_colors |= 2 << i
            level.rules.colors = i + 1
    if check_weights(error, weights, NORIPAN_MATCH3_MAX_COLORS, NORIPAN_MATCH3_MAX_COLORS):
        return NORIPAN_BAD_ARGUMENT
    for i in range(NORIPAN_MATCH3_MAX_COLORS - 1):
        so_far += weights[i]
        level.thresholds[i] = in_each_column(so_far * 32768 // total - 1)
    list_color_steps(level)
    return NORIPAN_OK


cdef inline int32_t read_sketch(noripan_error *error, const Design *design, Level *level, Plane *sketch) noexcept nogil:
    cdef int row, col, layer, value
    memset(sketch, 0, SKETCH_PLANES * sizeof(Plane))
    for layer in range(NORIPAN_MATCH3_LAYERS):
        for row in range(design.height):
            for col in range(design.width):
                value = design.layers[layer][row][col]
                if value:
                    if check_value(error, layer, row, col, value):
                        return NORIPAN_BAD_ARGUMENT
                    set_number(sketch + first_plane(layer), digits_in(layer), only(cell_at(row, col)), value)
    for row in range(design.height):
        for col in range(design.width):
            set_number(&level.shape[<int>CELLS], 1, only(cell_at(row, col)), design.cells[row][col] != 0)
    return NORIPAN_OK if any_cell(level.shape[<int>CELLS]) else refuse(error, "cells has only holes")


cdef inline int32_t check_overlaps(noripan_error *error, const Level *level, const Plane *sketch) noexcept nogil:
    cdef Plane cells
    cdef int layer, solid
    for layer in range(NORIPAN_MATCH3_LAYERS):
        cells = sketched(sketch, layer)
        if check_none(error, layer_name(layer), cells & ~level.shape[<int>CELLS], "is on a hole"):
            return NORIPAN_BAD_ARGUMENT
        for solid in range(NORIPAN_MATCH3_LAYER_CRATE, NORIPAN_MATCH3_LAYER_SPREADER + 1):
            if layer == solid or layer == NORIPAN_MATCH3_LAYER_JELLY:
                continue
            if check_none(error, layer_name(layer), cells & sketched(sketch, solid), "shares its cell with "):
                say_more(error, "{}", layer_name(solid))
                return NORIPAN_BAD_ARGUMENT
    cells = sketched(sketch, NORIPAN_MATCH3_LAYER_ARMOR) & sketched(sketch, NORIPAN_MATCH3_LAYER_SPECIAL)
    return check_none(error, "durability", cells, "is on a special tile")


cdef inline void use_predefined(Level *level, uint64_t kinds, int *most_layers) noexcept nogil:
    """Also start each place's most layers."""
    cdef int place, piece
    for place in range(PLACES):
        most_layers[place] = 1
    if has(level, HAS_ARMOR) or among(kinds, NORIPAN_MATCH3_PIECE_CRATE):
        most_layers[<int>NORIPAN_MATCH3_WHERE_TILE] = 4
    if among(kinds, NORIPAN_MATCH3_PIECE_JELLY):
        most_layers[<int>NORIPAN_MATCH3_WHERE_FLOOR] = 3
    level.rules.traits.layered = bit(NORIPAN_MATCH3_PIECE_CRATE) | bit(NORIPAN_MATCH3_PIECE_JELLY)
    for piece in range(NORIPAN_MATCH3_PIECE_INGREDIENT, NORIPAN_MATCH3_PIECE_OWN):
        if among(kinds, piece):
            predefine(&level.kinds[piece], piece)
            use_kind(level, piece)


cdef inline int32_t read_kinds(noripan_error *error, const Plan *plan, Level *level, int colors) noexcept nogil:
    """And all that names them."""
    cdef int piece, pieces = NORIPAN_MATCH3_PIECE_OWN + items_in(plan, NORIPAN_MATCH3_PART_KINDS)
    for piece in range(NORIPAN_MATCH3_PIECE_INGREDIENT, NORIPAN_MATCH3_PIECE_OWN):
        predefine(&level.kinds[piece], piece)
    for piece in range(NORIPAN_MATCH3_PIECE_OWN, pieces):
        read_item(plan, NORIPAN_MATCH3_PART_KINDS, piece - NORIPAN_MATCH3_PIECE_OWN, &level.kinds[piece])
    return (
        check_kinds(error, level, pieces, colors) or read_goals(error, level, plan, pieces)
        or read_points(error, level, plan, pieces) or read_spawners(error, level, plan, pieces)
    )


cdef inline void choose_kinds(const Plan *plan, Level *level, const Plane *sketch, int *most_layers) noexcept nogil:
    """A level uses all its own kinds, and the predefined ones that it places or names."""
    cdef uint64_t named = kinds_sketched(sketch), predefined = bit(NORIPAN_MATCH3_PIECE_OWN) - 1
    cdef uint64_t specials = bit(NORIPAN_MATCH3_PIECE_INGREDIENT) - 1
    cdef int i, color
    if level.rules.goals[<int>NORIPAN_MATCH3_GOAL_INGREDIENTS]:
        named |= bit(NORIPAN_MATCH3_PIECE_INGREDIENT)
    for i in range(NORIPAN_MATCH3_PIECE_OWN, NORIPAN_MATCH3_PIECE_OWN + items_in(plan, NORIPAN_MATCH3_PART_KINDS)):
        named |= bit(level.kinds[i].key) | bit(level.kinds[i].becomes) | bit(level.kinds[i].emits)
        use_kind(level, i)
    for i in range(level.rules.spawner_count):
        named |= bit(level.spawners[i].piece)
    if named & specials & ~1ULL or any_cell(sketched(sketch, NORIPAN_MATCH3_LAYER_SPECIAL)):
        level.rules.features |= HAS_SPECIALS
    if any_cell(sketched(sketch, NORIPAN_MATCH3_LAYER_ARMOR)):
        level.rules.features |= HAS_ARMOR | HAS_PIECES
    use_predefined(level, named & predefined & ~specials, most_layers)
    for color in range(level.rules.colors, NORIPAN_MATCH3_MAX_COLORS + 1):
        if any_cell(cells_numbered(sketch, color)):
            level.rules.colors = color


cdef inline int32_t read_routes(noripan_error *error, const Plan *plan, Level *level) noexcept nogil:
    cdef Plane[3] digits
    cdef Plane[4] facing
    cdef Plane *spawns = &level.shape[<int>SPAWNS]
    cdef int part, way
    for part in range(NORIPAN_MATCH3_PART_DIRECTIONS, NORIPAN_MATCH3_PART_PORTALS + 1):
        if plan.parts[part].left or traits(level).at[<int>NORIPAN_MATCH3_WHERE_EDGE]:
            level.rules.features |= ROUTED
    digits[0] = digits[1] = digits[2] = nowhere()
    if read_part(error, level, plan, NORIPAN_MATCH3_PART_DIRECTIONS, "directions", NORIPAN_MATCH3_RIGHT, digits, 3) < 0:
        return NORIPAN_BAD_ARGUMENT
    for way in range(4):
        facing[way] = cells_numbered(digits, way) & level.shape[<int>CELLS]
    if (
        route_falls(
            error, level, facing, plan.parts[<int>NORIPAN_MATCH3_PART_PORTALS],
            plan.settings.through_holes or not plan.design.slide,
        )
        or read_part(error, level, plan, NORIPAN_MATCH3_PART_SPAWN_CELLS, "spawn_cells", 1, spawns, 1) < 0
        or read_part(error, level, plan, NORIPAN_MATCH3_PART_EXITS, "exits", 1, &level.shape[<int>EXITS], 1) < 0
    ):
        return NORIPAN_BAD_ARGUMENT
    if has(level, ROUTED) and traits(level).exiting:
        measure_detours(level)
    return (
        route_conveyors(error, level, plan.parts[<int>NORIPAN_MATCH3_PART_CONVEYORS])
        or check_spawner_cells(error, level)
    )


cdef inline int32_t build_level(noripan_error *error, const Plan *plan, int colors, Level *level) noexcept nogil:
    """Refuse what cannot be played. `level` is written to even then."""
    cdef Plane[SKETCH_PLANES] sketch
    cdef int[PLACES] most_layers
    memset(level, 0, sizeof(Level))
    cdef int32_t status = (
        read_settings(error, plan, level) or read_kinds(error, plan, level, colors)
        or read_weights(error, &plan.design, level) or read_sketch(error, &plan.design, level, sketch)
        or check_overlaps(error, level, sketch)
    )
    if status != NORIPAN_OK:
        return status
    choose_kinds(plan, level, sketch, most_layers)
    cdef int32_t longest_timer = measure_pieces(error, level, plan, most_layers)
    if longest_timer < 0:
        return longest_timer
    lay_out(level, most_layers, longest_timer)
    take_sketch(level, &level.start, sketch)
    list_goals(level, NORIPAN_MATCH3_ALL_GOALS)
    status = (
        read_routes(error, plan, level) or place_pieces(error, level, plan) or add_replacers(error, level)
        or check_colors(error, level, &level.start, colors)
    )
    open_accounts(level)
    return status
