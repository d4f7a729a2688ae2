# Check a design, and turn it into planes.

from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset

from match3.matches cimport Matches, find_matches
from match3.planes cimport Plane, any_cell, cell_at, in_each_column, north, nowhere, only, set_number, south
from match3.state cimport (
    CAGE, CELLS, COLLECTS, EXITS, HAS_ARMOR, HAS_GOALS, HAS_INGREDIENTS, HAS_OBSTACLES, HAS_SPECIALS, MAKES_HOMING,
    MAKES_SPECIALS, SHAFTS, SLIDES, SPECIAL, SPREADER, TOPS, Game, Level, armored, blockers, color_specials, colored,
    crates, digits_in, first_plane, ingredients, jellied, not_plain, of_color, planes, tiles,
)
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_DESIGN_VERSION, NORIPAN_MATCH3_GOAL_INGREDIENTS, NORIPAN_MATCH3_GOALS,
    NORIPAN_MATCH3_LAYERS, NORIPAN_MATCH3_MAX_COLORS, NORIPAN_MATCH3_MAX_MOVE_LIMIT, NORIPAN_MATCH3_MAX_SIDE,
    NORIPAN_MATCH3_MAX_WEIGHT, NORIPAN_OK, noripan_match3_design, noripan_match3_level,
)


cdef bint read_settings(const noripan_match3_design *design, Level *level) noexcept nogil:
    cdef int goal
    if design.version != NORIPAN_MATCH3_DESIGN_VERSION or not 0 < design.move_limit <= NORIPAN_MATCH3_MAX_MOVE_LIMIT:
        return False
    if min(design.height, design.width) < 1 or max(design.height, design.width) > NORIPAN_MATCH3_MAX_SIDE:
        return False
    level.height, level.width, level.move_limit = design.height, design.width, design.move_limit
    level.features = SLIDES if design.slide else 0
    if design.specials:
        level.features |= MAKES_SPECIALS | HAS_SPECIALS | (MAKES_HOMING if design.homing else 0)
    for goal in range(NORIPAN_MATCH3_GOALS):
        if design.goals[goal] < 0:
            return False
        level.goals[goal] = design.goals[goal]
        if design.goals[goal]:
            level.features |= HAS_GOALS | (COLLECTS if 1 <= goal <= NORIPAN_MATCH3_MAX_COLORS else 0)
    return True


cdef bint read_weights(const noripan_match3_design *design, Level *level) noexcept nogil:
    """A 15-bit draw above threshold i gives a color past i + 1."""
    cdef int i, weights = 0, so_far = 0
    for i in range(NORIPAN_MATCH3_MAX_COLORS):
        if not 0 <= design.weights[i] <= NORIPAN_MATCH3_MAX_WEIGHT:
            return False
        if design.weights[i]:
            weights += design.weights[i]
            level.refill_colors |= 2 << i
            level.colors = i + 1
    if level.refill_colors & (level.refill_colors - 1) == 0:
        return False
    for i in range(NORIPAN_MATCH3_MAX_COLORS - 1):
        so_far += design.weights[i]
        (<Plane *>level.thresholds)[i] = in_each_column(so_far * 32768 // weights - 1)
    return True


cdef bint read_layers(const noripan_match3_design *design, Level *level, Game *start) noexcept nogil:
    cdef Plane *shape = <Plane *>level.shape
    cdef int row, col, layer, value
    for row in range(level.height):
        for col in range(level.width):
            set_number(shape + CELLS, 1, only(cell_at(row, col)), design.cells[row][col] != 0)
            for layer in range(NORIPAN_MATCH3_LAYERS):
                value = design.layers[layer][row][col]
                if value >> digits_in(layer) or (value and not design.cells[row][col]):
                    return False
                if value:
                    set_number(planes(start) + first_plane(layer), digits_in(layer), only(cell_at(row, col)), value)
    return any_cell(shape[CELLS])


cdef void trace_columns(Level *level) noexcept nogil:
    cdef Plane *shape = <Plane *>level.shape
    cdef Plane under_a_cell = nowhere(), over_a_cell = nowhere()
    cdef int _row
    for _row in range(NORIPAN_MATCH3_MAX_SIDE):
        under_a_cell = south(under_a_cell | shape[CELLS])
        over_a_cell = north(over_a_cell | shape[CELLS])
    shape[TOPS] = shape[CELLS] & ~under_a_cell
    shape[EXITS] = shape[CELLS] & ~over_a_cell
    if not level.features & SLIDES:
        shape[SHAFTS] = under_a_cell & over_a_cell & ~shape[CELLS]


cdef bint layers_agree(const Game *start) noexcept nogil:
    cdef const Plane *special = planes(start) + SPECIAL
    cdef Plane solid = crates(start) | planes(start)[SPREADER]
    return not any_cell(
        special[0] & special[1] & special[2]
        | crates(start) & planes(start)[SPREADER]
        | solid & (tiles(start) | armored(start) | planes(start)[CAGE])
        | not_plain(start) & armored(start)
        | (color_specials(start) | ingredients(start)) & colored(start)
    )


cdef void note_features(Level *level, const Game *start) noexcept nogil:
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


cdef public int32_t noripan_match3_prepare(
    const noripan_match3_design *design, noripan_match3_level *level
) noexcept nogil:
    cdef Level made
    cdef Game start
    cdef Matches matches
    if design == NULL or level == NULL:
        return NORIPAN_BAD_ARGUMENT
    memset(&made, 0, sizeof(Level))
    memset(&start, 0, sizeof(Game))
    if not (read_settings(design, &made) and read_weights(design, &made) and read_layers(design, &made, &start)):
        return NORIPAN_BAD_ARGUMENT
    if not layers_agree(&start) or find_matches(&made, &start, &matches):
        return NORIPAN_BAD_ARGUMENT
    trace_columns(&made)
    note_features(&made, &start)
    memcpy(made.start, start.planes, sizeof(made.start))
    level[0] = made
    return NORIPAN_OK
