# Matches on a board, and the swaps that would make one.

from match3.planes cimport Plane, any_cell, east, north, nowhere, south, west
from match3.state cimport (
    COLOR, HAS_SPECIALS, MAKES_HOMING, MOVES, Game, Level, color_specials, colored, movable, of_color, planes, specials,
)

cdef struct Matches:
    Plane across_starts  # the west cell of three alike
    Plane down_starts  # the top cell of three alike
    Plane square_starts  # the top west cell of a 2x2, when those count
    Plane across
    Plane down
    Plane squares
    Plane cells


cdef inline Plane pair_across(Plane starts) noexcept nogil:
    return starts | east(starts)


cdef inline Plane pair_down(Plane starts) noexcept nogil:
    return starts | south(starts)


cdef inline bint find_matches(const Level *level, const Game *game, Matches *found) noexcept nogil:
    cdef Plane a = planes(game)[COLOR], b = planes(game)[COLOR + 1], c = planes(game)[COLOR + 2]
    cdef Plane like_east = (a | b | c) & ~(a ^ west(a) | b ^ west(b) | c ^ west(c))
    cdef Plane like_south = (a | b | c) & ~(a ^ north(a) | b ^ north(b) | c ^ north(c))
    found.across_starts = like_east & west(like_east)
    found.down_starts = like_south & north(like_south)
    found.across = pair_across(pair_across(found.across_starts))
    found.down = pair_down(pair_down(found.down_starts))
    found.square_starts = nowhere()
    found.squares = nowhere()
    if level.features & MAKES_HOMING:
        found.square_starts = like_east & like_south & north(like_east)
        found.squares = pair_across(pair_down(found.square_starts))
    found.cells = found.across | found.down | found.squares
    return any_cell(found.cells)


cdef inline bint find_moves(const Level *level, Game *game) noexcept nogil:
    """Fill the MOVES planes, and return whether there is any.

    For each color, `w` is the cells with that color to their west, and so on. A tile that arrives from the west makes
    a match with whatever pattern of its color does not use the west side.
    """
    cdef Plane from_west = nowhere(), from_east = nowhere(), from_north = nowhere(), from_south = nowhere()
    cdef Plane same, w, e, n, s, in_column, in_row, east_side, west_side, north_side, south_side, ne, nw, se, sw
    cdef int color
    for color in range(1, level.colors + 1):
        same = of_color(game, color)
        w = east(same)
        e = west(same)
        n = south(same)
        s = north(same)
        west_side = w & east(w)
        east_side = e & west(e)
        north_side = n & south(n)
        south_side = s & north(s)
        in_column = north_side | south_side | n & s
        in_row = west_side | east_side | w & e
        if level.features & MAKES_HOMING:
            ne = n & e & south(e)
            nw = n & w & south(w)
            se = s & e & north(e)
            sw = s & w & north(w)
            east_side = east_side | ne | se
            west_side = west_side | nw | sw
            north_side = north_side | ne | nw
            south_side = south_side | se | sw
        from_west = from_west | w & (in_column | east_side)
        from_east = from_east | e & (in_column | west_side)
        from_north = from_north | n & (in_row | south_side)
        from_south = from_south | s & (in_row | north_side)
    cdef Plane across = from_east | west(from_west), down = from_south | north(from_north)
    cdef Plane special, wild, partner
    if level.features & HAS_SPECIALS:
        special = specials(game)
        wild = color_specials(game)
        partner = colored(game)
        across = across | special & west(special) | wild & west(partner) | partner & west(wild)
        down = down | special & north(special) | wild & north(partner) | partner & north(wild)
    cdef Plane loose = movable(game)
    planes(game)[MOVES] = across & loose & west(loose)
    planes(game)[MOVES + 1] = down & loose & north(loose)
    return any_cell(planes(game)[MOVES] | planes(game)[MOVES + 1])
