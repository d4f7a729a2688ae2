# Matches on a board, and the swaps that would make one.

from match3.planes cimport Plane, any_cell, count_cells, east, north, nowhere, south, west
from match3.state cimport (
    COLOR, HAS_SPECIALS, MAKES_HOMING, MOVES, TAPS, Game, Level, cells_of, color_specials, colored, covered, has,
    planes, specials, swappable, traits, walls,
)
from noripan_api cimport NORIPAN_MATCH3_MAX_LEGAL_MOVES

cdef struct Matches:
    Plane across_starts  # the west cell of three alike
    Plane down_starts  # the top cell of three alike
    Plane square_starts  # the top west cell of a 2x2, when those count
    Plane across
    Plane down
    Plane squares
    Plane cells

cdef struct Neighbors:  # for each cell, the color to its west, and so on
    Plane w[3]
    Plane e[3]
    Plane n[3]
    Plane s[3]


cdef inline Plane pair_across(Plane starts) noexcept nogil:
    return starts | east(starts)


cdef inline Plane pair_down(Plane starts) noexcept nogil:
    return starts | south(starts)


cdef inline Plane alike(const Plane *color, const Plane *other) noexcept nogil:
    """Where there is a color, and the other is the same."""
    return (color[0] | color[1] | color[2]) & ~(color[0] ^ other[0] | color[1] ^ other[1] | color[2] ^ other[2])


cdef inline Neighbors neighbors_of(const Plane *color) noexcept nogil:
    cdef Neighbors near
    near.w[0], near.w[1], near.w[2] = east(color[0]), east(color[1]), east(color[2])
    near.e[0], near.e[1], near.e[2] = west(color[0]), west(color[1]), west(color[2])
    near.n[0], near.n[1], near.n[2] = south(color[0]), south(color[1]), south(color[2])
    near.s[0], near.s[1], near.s[2] = north(color[0]), north(color[1]), north(color[2])
    return near


cdef inline void visible_colors(const Level *level, const Game *game, Plane *color) noexcept nogil:
    cdef Plane seen = ~cells_of(level, game, traits(level).concealing)
    cdef int digit
    for digit in range(3):
        color[digit] = planes(game)[COLOR + digit] & seen


cdef inline Plane tappable(const Level *level, const Game *game) noexcept nogil:
    return specials(game) & ~covered(level, game)


cdef inline Plane loose_pairs(const Level *level, const Game *game, Plane loose, bint down) noexcept nogil:
    """The swappable cells whose neighbor to the east, or to the south, is too, with no edge between."""
    return loose & (north(loose) if down else west(loose)) & ~walls(level, game, down)


cdef inline bint find_matches(const Level *level, const Game *game, Matches *found) noexcept nogil:
    cdef Plane[3] color
    visible_colors(level, game, color)
    cdef Neighbors near = neighbors_of(color)
    cdef Plane like_east = alike(color, near.e), like_south = alike(color, near.s)
    found.across_starts = like_east & west(like_east)
    found.down_starts = like_south & north(like_south)
    found.across = pair_across(pair_across(found.across_starts))
    found.down = pair_down(pair_down(found.down_starts))
    found.square_starts = nowhere()
    found.squares = nowhere()
    if has(level, MAKES_HOMING):
        found.square_starts = like_east & like_south & north(like_east)
        found.squares = pair_across(pair_down(found.square_starts))
    found.cells = found.across | found.down | found.squares
    return any_cell(found.cells)


cdef inline bint find_moves(const Level *level, Game *game) noexcept nogil:
    """Fill the MOVES planes, and return whether there is any.

    `w_n` is the cells whose west and north neighbors are alike, and `ww` those with two alike in a row to their west.
    A tile that arrives from the west makes a match with whatever pattern of its color does not use the west side.
    """
    cdef Plane[3] color
    visible_colors(level, game, color)
    cdef Neighbors near = neighbors_of(color)
    cdef Plane like_east = alike(color, near.e), like_south = alike(color, near.s)
    cdef Plane like_west = east(like_east)
    cdef Plane ww = east(like_west), ee = west(like_east), nn = south(south(like_south)), ss = north(like_south)
    cdef Plane w_n = alike(near.w, near.n), w_s = alike(near.w, near.s), w_e = alike(near.w, near.e)
    cdef Plane e_n = alike(near.e, near.n), e_s = alike(near.e, near.s), n_s = alike(near.n, near.s)
    cdef Plane from_west = w_n & (nn | w_s) | w_s & ss | w_e & ee
    cdef Plane from_east = e_n & (nn | e_s) | e_s & ss | w_e & ww
    cdef Plane from_north = w_n & (ww | e_n) | e_n & ee | n_s & ss
    cdef Plane from_south = w_s & (ww | e_s) | e_s & ee | n_s & nn
    cdef Plane ne, nw, se, sw  # three alike around that corner
    if has(level, MAKES_HOMING):
        ne = e_n & south(like_east)
        nw = w_n & south(like_west)
        se = e_s & north(like_east)
        sw = w_s & north(like_west)
        from_west = from_west | w_e & (ne | se)
        from_east = from_east | w_e & (nw | sw)
        from_north = from_north | n_s & (se | sw)
        from_south = from_south | n_s & (ne | nw)
    cdef Plane across = from_east | west(from_west), down = from_south | north(from_north)
    cdef Plane special, wild, partner
    if has(level, HAS_SPECIALS):
        partner = ~covered(level, game)  # a cover would shield a special from its own combo
        special = specials(game) & partner
        wild = color_specials(game) & partner
        partner = colored(game) & partner
        across = across | special & west(special) | wild & west(partner) | partner & west(wild)
        down = down | special & north(special) | wild & north(partner) | partner & north(wild)
    cdef Plane loose = swappable(level, game)
    planes(game)[MOVES] = across = across & loose_pairs(level, game, loose, False)
    planes(game)[MOVES + 1] = down = down & loose_pairs(level, game, loose, True)
    if not has(level, TAPS):
        return any_cell(across | down)
    special = tappable(level, game)
    if count_cells(across) + count_cells(down) + count_cells(special) > NORIPAN_MATCH3_MAX_LEGAL_MOVES:
        special = nowhere()  # they stay legal, but no list has room for them
    planes(game)[MOVES + 2] = special
    return any_cell(across | down | special)
