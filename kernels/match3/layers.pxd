# The layers of the first release, which are the tiles and the predefined kinds, and those of any kind, as numbers.
#
# A sketch is those seven layers as 14 planes, each layer a plain binary number.

from libc.stdint cimport uint64_t

from common.bits cimport bit
from match3.planes cimport Plane, any_cell, cells_numbered, copy_planes, nowhere, set_number, take_one_off
from match3.state cimport (
    COLOR, HAS_ARMOR, KINDS, SPECIAL, Game, Level, among, has, in_place, layers_in, layout, plane_of, planes, traits,
)
from noripan_api cimport (
    NORIPAN_MATCH3_LAYERS, NORIPAN_MATCH3_LAYER_ARMOR, NORIPAN_MATCH3_LAYER_CAGE, NORIPAN_MATCH3_LAYER_COLOR,
    NORIPAN_MATCH3_LAYER_SPECIAL, NORIPAN_MATCH3_PIECE_CAGE, NORIPAN_MATCH3_PIECE_INGREDIENT, NORIPAN_MATCH3_WHERE_TILE,
)

cdef enum:
    SKETCH_PLANES = 14
    LAYER_DIGITS = 4  # of a number of layers


cdef inline int first_plane(int layer) noexcept nogil:
    cdef const int *starts = [0, 3, 6, 8, 9, 11, 13, SKETCH_PLANES]
    return starts[layer]


cdef inline int digits_in(int layer) noexcept nogil:
    return first_plane(layer + 1) - first_plane(layer)


cdef inline int piece_in(int layer) noexcept nogil:
    """For a layer from the cages on."""
    return layer - NORIPAN_MATCH3_LAYER_CAGE + NORIPAN_MATCH3_PIECE_CAGE


cdef inline Plane sketched(const Plane *sketch, int layer) noexcept nogil:
    cdef Plane cells = nowhere()
    cdef int plane
    for plane in range(first_plane(layer), first_plane(layer + 1)):
        cells = cells | sketch[plane]
    return cells


cdef inline Plane sketched_ingredients(const Plane *sketch) noexcept nogil:
    return cells_numbered(sketch + first_plane(NORIPAN_MATCH3_LAYER_SPECIAL), NORIPAN_MATCH3_PIECE_INGREDIENT)


cdef inline uint64_t kinds_sketched(const Plane *sketch) noexcept nogil:
    cdef uint64_t kinds = bit(NORIPAN_MATCH3_PIECE_INGREDIENT) if any_cell(sketched_ingredients(sketch)) else 0
    cdef int layer
    for layer in range(NORIPAN_MATCH3_LAYER_CAGE, NORIPAN_MATCH3_LAYERS):
        kinds |= <uint64_t>any_cell(sketched(sketch, layer)) << piece_in(layer)
    return kinds


cdef inline void read_layers(const Level *level, const Game *game, int piece, int side, Plane *digits) noexcept nogil:
    """A kind's layers in LAYER_DIGITS planes: those after the first, plus 1."""
    cdef int digit, place = level.kinds[piece].where + side
    cdef Plane present = plane_of(level, game, piece)[side], carry = present, more
    for digit in range(LAYER_DIGITS):
        more = nowhere()
        if digit < layout(level).layer_digits[place]:
            more = layers_in(level, game, place)[digit] & present
        digits[digit], carry = more ^ carry, more & carry


cdef inline void add_layers(const Level *level, Game *game, int piece, int side, const Plane *given) noexcept nogil:
    """The reverse, into cells whose place is free."""
    cdef int digit, place = level.kinds[piece].where + side
    cdef Plane present = given[0] | given[1] | given[2] | given[3]
    cdef Plane[LAYER_DIGITS] more
    copy_planes(more, given, LAYER_DIGITS)
    take_one_off(more, LAYER_DIGITS, present)
    set_number(plane_of(level, game, piece) + side, 1, present, 1)
    for digit in range(layout(level).layer_digits[place]):
        layers_in(level, game, place)[digit] = layers_in(level, game, place)[digit] | more[digit]


cdef inline void read_layer(const Level *level, const Game *game, int layer, Plane *digits) noexcept nogil:
    """One NORIPAN_MATCH3_LAYER_, into the first of LAYER_DIGITS planes."""
    cdef int digit, ingredient = NORIPAN_MATCH3_PIECE_INGREDIENT
    digits[0] = digits[1] = digits[2] = digits[3] = nowhere()
    if layer <= NORIPAN_MATCH3_LAYER_SPECIAL:
        copy_planes(digits, planes(game) + (COLOR if layer == NORIPAN_MATCH3_LAYER_COLOR else SPECIAL), 3)
        if layer == NORIPAN_MATCH3_LAYER_SPECIAL and among(traits(level).used, ingredient):
            set_number(digits, 3, plane_of(level, game, ingredient)[0], ingredient)
    elif layer == NORIPAN_MATCH3_LAYER_ARMOR:
        for digit in range(2 if has(level, HAS_ARMOR) else 0):
            digits[digit] = layers_in(level, game, NORIPAN_MATCH3_WHERE_TILE)[digit]
            digits[digit] = digits[digit] & ~in_place(level, game, NORIPAN_MATCH3_WHERE_TILE)
    elif among(traits(level).used, piece_in(layer)):
        read_layers(level, game, piece_in(layer), 0, digits)


cdef inline void take_sketch(const Level *level, Game *game, const Plane *sketch) noexcept nogil:
    """Write all of a game's planes but its moves."""
    cdef Plane[LAYER_DIGITS] digits
    cdef int i, layer, ingredient = NORIPAN_MATCH3_PIECE_INGREDIENT
    copy_planes(planes(game) + COLOR, sketch, KINDS - COLOR)
    if layout(level).count == KINDS:
        return
    for i in range(KINDS, layout(level).count):
        planes(game)[i] = nowhere()
    if among(traits(level).used, ingredient):
        plane_of(level, game, ingredient)[0] = sketched_ingredients(sketch)
        set_number(planes(game) + SPECIAL, 3, sketched_ingredients(sketch), 0)
    if has(level, HAS_ARMOR):
        i = first_plane(NORIPAN_MATCH3_LAYER_ARMOR)
        copy_planes(layers_in(level, game, NORIPAN_MATCH3_WHERE_TILE), sketch + i, 2)
    digits[2] = digits[3] = nowhere()
    for layer in range(NORIPAN_MATCH3_LAYER_CAGE, NORIPAN_MATCH3_LAYERS):
        if among(traits(level).used, piece_in(layer)):
            digits[0] = sketch[first_plane(layer)]
            digits[1] = sketch[first_plane(layer) + 1] if digits_in(layer) > 1 else nowhere()
            add_layers(level, game, piece_in(layer), 0, digits)
