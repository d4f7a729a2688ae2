# What a level and a game hold, and the sets of cells that the rules speak of.
#
# A game has only the planes that its level needs, in this order:
#
#   moves | color | special | kinds that move | timers, layers | fixed kinds | covers | floors, buried, edges
#           \__________ travel with a tile _____ ... if need be/
#           \__________ ride a conveyor _____________________________________________/
#
# A kind has one plane, for where it is, and an edge two. The pieces of one place never share a cell, so they share
# the digits of their layers, which count those after the first. A plain tile's are its durability less 1.
# A set of kinds is a word with a bit for each piece's number.

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint64_t

from common.bits cimport lowest_bit
from common.inlining cimport inlined_void
from common.rng cimport Rng
from match3.planes cimport Plane, cells_numbered, copy_planes, nowhere, number_at, set_number
from noripan_api cimport (
    NORIPAN_MATCH3_ALL_GOALS, NORIPAN_MATCH3_MAX_COLORS, NORIPAN_MATCH3_MAX_SIDE, NORIPAN_MATCH3_MAX_SPAWNERS,
    NORIPAN_MATCH3_MAX_STARS, NORIPAN_MATCH3_SPECIAL_COLOR, NORIPAN_MATCH3_WHERE_COVER, NORIPAN_MATCH3_WHERE_EDGE,
    NORIPAN_MATCH3_WHERE_TILE, noripan_match3_kind,
)

ctypedef noripan_match3_kind Kind

cdef enum:  # a game's planes
    MOVES = 0  # the cells that may swap with the cell to their east, then with the one south, then that may be tapped
    COLOR = 3
    SPECIAL = 6
    KINDS = 9
    MOST_PLANES = 104  # with 32 kinds of edge

cdef enum:
    MOST_CELLS = 256
    PIECES = 43  # the numbers that a piece can have
    PLACES = 6  # the NORIPAN_MATCH3_WHERE_ values, where an edge is the one east of a cell; then the edge south of it

cdef enum:  # a level's shape
    CELLS = 0
    SHAFTS = 1  # holes that tiles fall through, unless the level is ROUTED
    SPAWNS = 2
    EXITS = 3

cdef enum:  # a level's features, so that a game pays only for the rules that it uses
    MAKES_SPECIALS = 1
    MAKES_HOMING = 2
    SLIDES = 4
    HAS_SPECIALS = 8  # the SPECIAL planes are in use
    HAS_PIECES = 16  # any kind, or durability
    HAS_ARMOR = 32  # durability
    HAS_GOALS = 128
    COLLECTS = 256  # colors count toward a goal or the score
    COUNTS_SPECIALS = 512  # and so do specials and combos
    ROUTED = 1024  # tiles do not simply fall down each column from its top
    TAPS = 2048
    CONVEYS = 4096
    STIRS = 8192  # what kinds do after a move may let tiles fall or match
    HAS_OBSTACLES = 16384  # any kind but those in a tile's place that nothing hits

cdef struct Traits:  # the kinds that the level uses, by what they do
    uint64_t used
    uint64_t at[PLACES]
    uint64_t tiles  # that have an id
    uint64_t colored
    uint64_t exiting
    uint64_t falling
    uint64_t layered  # that can have more than one layer
    uint64_t unfalling  # what keeps its cell's content from falling
    uint64_t unswapping
    uint64_t holding
    uint64_t concealing  # covers under which a tile does not match
    uint64_t stopping
    uint64_t blastable
    uint64_t blockers
    uint64_t timed
    uint64_t spreading
    uint64_t carpets  # floors that spread under matches
    uint64_t keys
    uint64_t picky  # that are large, or are hit by one color or a key
    uint64_t counted  # whose clearing counts toward a goal or the score, or turns a key
    uint64_t leaving_remains
    uint64_t noted  # whose hits do more than take a layer
    uint64_t to_clear  # of which a goal wants all gone

cdef struct Layout:
    uint8_t plane[PIECES]
    uint8_t plain_hits[PIECES]  # `hit_by`, but 0 for a picky kind
    uint8_t layers[PLACES]
    uint8_t layer_digits[PLACES]
    uint8_t timers  # the digits are followed by the pieces whose timer rests in this move
    uint8_t timer_digits
    uint8_t traveling  # each of these three is the end of some planes
    uint8_t riding
    uint8_t count

cdef struct Spawner:
    Plane cells
    uint64_t chance  # of 2**32
    int32_t piece
    int32_t every
    int32_t least
    int32_t most
    int32_t limit
    bint replaces  # it only makes up for the pieces that leave while their goal needs more

cdef struct Links:  # from cells to others
    Plane ways[4]  # the cells that lead to their neighbor, by NORIPAN_MATCH3_DOWN and so on
    Plane jumps  # those that lead anywhere else
    Plane landings
    int32_t jump_count
    uint8_t jumpers[MOST_CELLS]  # the cells of `jumps`, in order
    uint8_t next[MOST_CELLS]  # a cell that leads nowhere has itself

cdef struct Routes:
    Links falls
    int32_t last_way  # that any tile falls
    Plane portals
    Plane loops  # where a circle of falls was cut
    Plane slides[4][2]  # the cells that may slide, by the way that they fall and to either side
    uint8_t detours[MOST_CELLS]  # the swaps from a cell to a path that passes an exit
    Links belts
    Plane belt_cells

cdef struct Rules:  # the part of a level that starts as zeros
    int32_t height
    int32_t width
    int32_t move_limit
    int32_t features
    int32_t refill_colors
    int32_t colors
    int32_t tile_points
    int32_t cascade_points
    int32_t move_points
    int32_t goal_count
    int32_t spawner_count
    int32_t star_count
    Traits traits
    Layout layout
    int32_t goals[NORIPAN_MATCH3_ALL_GOALS]
    int32_t points[NORIPAN_MATCH3_ALL_GOALS]

cdef struct Supply:  # a spawner's
    int32_t due
    int32_t given

cdef struct Game:  # never assigned, since a caller's memory ends with the level's planes
    Rng rng
    int64_t score
    int64_t tiles_cleared
    int32_t moves_used
    int32_t move_limit
    int32_t actions
    int32_t shuffles
    int32_t outcome
    int32_t to_collect[NORIPAN_MATCH3_ALL_GOALS]
    Supply supplies[NORIPAN_MATCH3_MAX_SPAWNERS]
    Plane planes[MOST_PLANES]  # all before them has the size of some planes

cdef struct Level:
    Rules rules
    Plane shape[4]
    Plane thresholds[6]  # a 15-bit draw above threshold i gives a color past i + 1
    int16_t color_steps[8]  # the same side by side, and two that no draw is above
    uint8_t goal_list[NORIPAN_MATCH3_ALL_GOALS]
    int64_t stars[NORIPAN_MATCH3_MAX_STARS]
    Kind kinds[PIECES]
    Spawner spawners[NORIPAN_MATCH3_MAX_SPAWNERS]
    Routes routes
    Game start  # before the deal


cdef inline bint is_level(const Level *level) noexcept nogil:
    return (
        0 < level.rules.height <= NORIPAN_MATCH3_MAX_SIDE and 0 < level.rules.width <= NORIPAN_MATCH3_MAX_SIDE
        and 0 < level.rules.colors <= NORIPAN_MATCH3_MAX_COLORS and level.rules.move_limit > 0
    )


cdef inline bint has(const Level *level, int features) noexcept nogil:
    return level.rules.features & features != 0


cdef inline const Traits *traits(const Level *level) noexcept nogil:
    return &level.rules.traits


cdef inline const Layout *layout(const Level *level) noexcept nogil:
    return &level.rules.layout


cdef inline Plane *planes(const Game *game) noexcept nogil:
    return <Plane *>game.planes


cdef inline size_t bytes_of_game(const Level *level) noexcept nogil:
    return sizeof(Game) - sizeof(Plane) * (MOST_PLANES - layout(level).count)


cdef inline void copy_game(const Level *level, Game *to, const Game *game) noexcept nogil:
    cdef int i
    copy_planes(<Plane *>to, <const Plane *>game, sizeof(Game) // sizeof(Plane) - MOST_PLANES + KINDS)
    for i in range(KINDS, layout(level).count):
        copy_planes(planes(to) + i, planes(game) + i, 1)


cdef inline int take_first(uint64_t *kinds) noexcept nogil:
    cdef int piece = lowest_bit(kinds[0])
    kinds[0] &= kinds[0] - 1
    return piece


cdef inline bint among(uint64_t kinds, int piece) noexcept nogil:
    return kinds >> piece & 1


cdef inline Plane *plane_of(const Level *level, const Game *game, int piece) noexcept nogil:
    return planes(game) + layout(level).plane[piece]


cdef inline Plane cells_of(const Level *level, const Game *game, uint64_t kinds) noexcept nogil:
    cdef Plane cells = nowhere()
    while kinds:
        cells = cells | plane_of(level, game, take_first(&kinds))[0]
    return cells


cdef inline Plane edges_of(const Level *level, const Game *game, uint64_t kinds, int side) noexcept nogil:
    """The cells with one of these to their east, or on side 1 to their south."""
    cdef Plane cells = nowhere()
    kinds &= traits(level).at[<int>NORIPAN_MATCH3_WHERE_EDGE]
    while kinds:
        cells = cells | plane_of(level, game, take_first(&kinds))[side]
    return cells


cdef inline Plane walls(const Level *level, const Game *game, int side) noexcept nogil:
    return edges_of(level, game, traits(level).used, side)


cdef inline Plane in_place(const Level *level, const Game *game, int place) noexcept nogil:
    return cells_of(level, game, traits(level).at[place])


cdef inline Plane *layers_in(const Level *level, const Game *game, int place) noexcept nogil:
    return planes(game) + layout(level).layers[place]


cdef inline Plane layered(const Level *level, const Game *game, int place) noexcept nogil:
    """Where more than one layer is left. There are at most 3 digits."""
    cdef const Plane *digits = layers_in(level, game, place)
    cdef int count = layout(level).layer_digits[place]
    return digits[0] | digits[count >> 1] | digits[count - 1] if count else nowhere()


cdef inline int layers_at(const Level *level, const Game *game, int place, int cell) noexcept nogil:
    """Of what is known to be there."""
    return 1 + number_at(layers_in(level, game, place), layout(level).layer_digits[place], cell)


cdef inline Plane *timers(const Level *level, const Game *game) noexcept nogil:
    return planes(game) + layout(level).timers


cdef inline Plane *resting(const Level *level, const Game *game) noexcept nogil:
    return timers(level, game) + layout(level).timer_digits


cdef inline int color_at(const Game *game, int cell) noexcept nogil:
    return number_at(planes(game) + COLOR, 3, cell)


cdef inline int special_at(const Game *game, int cell) noexcept nogil:
    return number_at(planes(game) + SPECIAL, 3, cell)


cdef inline Plane of_color(const Game *game, int color) noexcept nogil:
    return cells_numbered(planes(game) + COLOR, color)


cdef inline Plane colored(const Game *game) noexcept nogil:
    return planes(game)[COLOR] | planes(game)[COLOR + 1] | planes(game)[COLOR + 2]


cdef inline Plane specials(const Game *game) noexcept nogil:
    return planes(game)[SPECIAL] | planes(game)[SPECIAL + 1] | planes(game)[SPECIAL + 2]


cdef inline Plane color_specials(const Game *game) noexcept nogil:
    return cells_numbered(planes(game) + SPECIAL, NORIPAN_MATCH3_SPECIAL_COLOR)


cdef inline Plane tiles(const Level *level, const Game *game) noexcept nogil:
    return colored(game) | specials(game) | cells_of(level, game, traits(level).tiles)


cdef inline Plane occupied(const Level *level, const Game *game) noexcept nogil:
    return colored(game) | specials(game) | in_place(level, game, NORIPAN_MATCH3_WHERE_TILE)


cdef inline Plane covered(const Level *level, const Game *game) noexcept nogil:
    return in_place(level, game, NORIPAN_MATCH3_WHERE_COVER)


cdef inline Plane colorless_pieces(const Level *level, const Game *game, uint64_t without) noexcept nogil:
    return cells_of(level, game, traits(level).at[<int>NORIPAN_MATCH3_WHERE_TILE] & ~traits(level).colored & ~without)


cdef inline Plane swappable(const Level *level, const Game *game) noexcept nogil:
    return occupied(level, game) & ~cells_of(level, game, traits(level).unswapping)


cdef inline Plane breakable(const Level *level, const Game *game) noexcept nogil:
    """The colored tiles and the specials that one hit clears."""
    cdef Plane cells = colored(game) | specials(game)
    if has(level, HAS_OBSTACLES | HAS_ARMOR):
        return cells & ~covered(level, game) & ~layered(level, game, NORIPAN_MATCH3_WHERE_TILE)
    return cells


cdef inline Plane ordinary(const Level *level, const Game *game) noexcept nogil:
    return breakable(level, game) & ~specials(game) & ~cells_of(level, game, traits(level).colored)


cdef inline Plane takes_color(const Level *level, const Game *game) noexcept nogil:
    return level.shape[<int>CELLS] & ~colorless_pieces(level, game, 0) & ~color_specials(game)


cdef inline inlined_void remove_tiles(const Level *level, Game *game, Plane cells) noexcept nogil:
    """And whatever else is in their place, which must have one layer."""
    cdef uint64_t kinds = traits(level).at[<int>NORIPAN_MATCH3_WHERE_TILE]
    set_number(planes(game) + COLOR, KINDS - COLOR, cells, 0)
    while kinds:
        set_number(plane_of(level, game, take_first(&kinds)), 1, cells, 0)
    if traits(level).timed:
        set_number(timers(level, game), layout(level).timer_digits + 1, cells, 0)
