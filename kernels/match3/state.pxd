# What each plane of a game and a level holds, and the sets of cells that the rules speak of.

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from common.rng cimport Rng
from match3.planes cimport (
    Plane, cells_numbered, copy_planes, count_cells, north, nowhere, number_at, row_as_flags, store_columns, total,
)
from noripan_api cimport (
    NORIPAN_MATCH3_GOAL_BLOCKERS, NORIPAN_MATCH3_GOAL_JELLY, NORIPAN_MATCH3_GOALS, NORIPAN_MATCH3_MAX_COLORS,
    NORIPAN_MATCH3_MAX_SIDE, NORIPAN_MATCH3_SPECIAL_COLOR, NORIPAN_MATCH3_SPECIAL_INGREDIENT, noripan_match3_game,
    noripan_match3_level,
)

ctypedef noripan_match3_game Game
ctypedef noripan_match3_level Level

cdef enum:  # a game's planes; those before CAGE travel with a tile
    COLOR = 0
    SPECIAL = 3
    ARMOR = 6
    CAGE = 8
    JELLY = 9
    CRATE = 11
    SPREADER = 13
    MOVES = 14  # the cells that may swap with the cell to their east, then those that may swap with the one south

cdef enum:  # a level's shape
    CELLS = 0
    SHAFTS = 1  # holes that tiles fall through
    TOPS = 2  # where refills enter
    EXITS = 3  # where ingredients leave

cdef enum:  # a level's features, so that a game pays only for the rules that it uses
    MAKES_SPECIALS = 1
    MAKES_HOMING = 2
    SLIDES = 4
    HAS_SPECIALS = 8  # the SPECIAL planes are in use
    HAS_OBSTACLES = 16  # armor, cages, jelly, crates or spreaders
    HAS_ARMOR = 32
    HAS_INGREDIENTS = 64
    HAS_GOALS = 128
    COLLECTS = 256


cdef inline bint is_level(const Level *level) noexcept nogil:
    return (
        level != NULL and 0 < level.height <= NORIPAN_MATCH3_MAX_SIDE and 0 < level.width <= NORIPAN_MATCH3_MAX_SIDE
        and 0 < level.colors <= NORIPAN_MATCH3_MAX_COLORS and level.move_limit > 0
    )


cdef inline Plane *planes(const Game *game) noexcept nogil:
    return <Plane *>game.planes


cdef inline void copy_game(Game *to, const Game *game) noexcept nogil:
    """Faster than an assignment."""
    cdef size_t count = sizeof(Game) // sizeof(Plane)
    copy_planes(<Plane *>to, <const Plane *>game, count)
    memcpy(<Plane *>to + count, <const Plane *>game + count, sizeof(Game) % sizeof(Plane))


cdef inline Plane shape(const Level *level, int part) noexcept nogil:
    return (<const Plane *>level.shape)[part]


cdef inline Rng *refills(Game *game) noexcept nogil:
    return <Rng *>game.rng


cdef inline int first_plane(int layer) noexcept nogil:
    cdef int[8] starts = [COLOR, SPECIAL, ARMOR, CAGE, JELLY, CRATE, SPREADER, MOVES]
    return starts[layer]


cdef inline int digits_in(int layer) noexcept nogil:
    return first_plane(layer + 1) - first_plane(layer)


cdef inline int tile_planes(const Level *level) noexcept nogil:
    if level.features & HAS_ARMOR:
        return CAGE
    return ARMOR if level.features & HAS_SPECIALS else SPECIAL


cdef inline int color_at(const Game *game, int cell) noexcept nogil:
    return number_at(planes(game) + COLOR, 3, cell)


cdef inline int special_at(const Game *game, int cell) noexcept nogil:
    return number_at(planes(game) + SPECIAL, 3, cell)


cdef inline Plane of_color(const Game *game, int color) noexcept nogil:
    return cells_numbered(planes(game) + COLOR, color)


cdef inline Plane colored(const Game *game) noexcept nogil:
    return planes(game)[COLOR] | planes(game)[COLOR + 1] | planes(game)[COLOR + 2]


cdef inline Plane not_plain(const Game *game) noexcept nogil:
    return planes(game)[SPECIAL] | planes(game)[SPECIAL + 1] | planes(game)[SPECIAL + 2]


cdef inline Plane tiles(const Game *game) noexcept nogil:
    return colored(game) | not_plain(game)


cdef inline Plane ingredients(const Game *game) noexcept nogil:
    return cells_numbered(planes(game) + SPECIAL, NORIPAN_MATCH3_SPECIAL_INGREDIENT)


cdef inline Plane color_specials(const Game *game) noexcept nogil:
    return cells_numbered(planes(game) + SPECIAL, NORIPAN_MATCH3_SPECIAL_COLOR)


cdef inline Plane specials(const Game *game) noexcept nogil:
    return not_plain(game) & ~ingredients(game)


cdef inline Plane armored(const Game *game) noexcept nogil:
    return planes(game)[ARMOR] | planes(game)[ARMOR + 1]


cdef inline Plane jellied(const Game *game) noexcept nogil:
    return planes(game)[JELLY] | planes(game)[JELLY + 1]


cdef inline Plane crates(const Game *game) noexcept nogil:
    return planes(game)[CRATE] | planes(game)[CRATE + 1]


cdef inline Plane blockers(const Game *game) noexcept nogil:
    """Nothing here moves, and nothing falls past."""
    return crates(game) | planes(game)[SPREADER] | planes(game)[CAGE]


cdef inline Plane movable(const Game *game) noexcept nogil:
    return tiles(game) & ~planes(game)[CAGE]


cdef inline Plane breakable(const Game *game) noexcept nogil:
    """The tiles that one hit clears."""
    return movable(game) & ~armored(game) & ~ingredients(game)


cdef inline Plane ordinary(const Game *game) noexcept nogil:
    return colored(game) & ~not_plain(game) & ~armored(game) & ~planes(game)[CAGE]


cdef inline Plane takes_color(const Level *level, const Game *game) noexcept nogil:
    cdef Plane solid = blockers(game) & ~planes(game)[CAGE]
    return shape(level, CELLS) & ~solid & ~color_specials(game) & ~ingredients(game)


cdef inline Plane wanted_tiles(const Game *game) noexcept nogil:
    cdef Plane wanted = nowhere()
    cdef int color
    for color in range(1, NORIPAN_MATCH3_MAX_COLORS + 1):
        if game.to_collect[color]:
            wanted = wanted | of_color(game, color)
    return wanted


cdef inline int blocker_layers(const Game *game) noexcept nogil:
    return total(planes(game) + CRATE) + count_cells(planes(game)[SPREADER] | planes(game)[CAGE])


cdef inline void list_goals_left(const Level *level, const Game *game, int32_t *left) noexcept nogil:
    memcpy(left, game.to_collect, sizeof(game.to_collect))
    left[NORIPAN_MATCH3_GOAL_JELLY] = total(planes(game) + JELLY) if level.goals[NORIPAN_MATCH3_GOAL_JELLY] else 0
    left[NORIPAN_MATCH3_GOAL_BLOCKERS] = blocker_layers(game) if level.goals[NORIPAN_MATCH3_GOAL_BLOCKERS] else 0


cdef inline bint goals_met(const Level *level, const Game *game) noexcept nogil:
    cdef int32_t[NORIPAN_MATCH3_GOALS] left
    cdef int goal, missing = 0
    if not level.features & HAS_GOALS:
        return False
    list_goals_left(level, game, left)
    for goal in range(NORIPAN_MATCH3_GOALS):
        missing |= left[goal]
    return missing == 0


cdef inline void collect(Game *game, int goal, int64_t amount) noexcept nogil:
    game.to_collect[goal] = max(0, game.to_collect[goal] - amount)


cdef inline void write_grid(const Level *level, const Plane *digits, int count, uint8_t *grid) noexcept nogil:
    """Write a number for each cell. `grid` has room for 16 bytes after its last row starts."""
    cdef int row, digit
    cdef Plane numbers
    for row in range(level.height):
        numbers = nowhere()
        for digit in range(count - 1, -1, -1):
            numbers = north(numbers) | row_as_flags(digits[digit], row)
        store_columns(grid + row * level.width, numbers)
