# What a level starts with of its own kinds, and the grids that go with them.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from common.checks cimport refuse, say_more
from match3.goals cimport sides_of
from match3.kinds cimport is_large, piece_name
from match3.layers cimport LAYER_DIGITS, add_layers
from match3.pieces cimport start_timers
from match3.plan cimport Plan, items_in
from match3.planes cimport (
    Plane, any_cell, cell_at, count_cells, first_cell, in_each_column, north, nowhere, number_at, only, rectangle,
    set_number, west,
)
from match3.state cimport (
    CELLS, Kind, Level, among, cells_of, layered, layout, plane_of, specials, take_first, timers, traits,
)
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_MAX_LAYERS, NORIPAN_MATCH3_MAX_TIMER, NORIPAN_MATCH3_PART_PIECES,
    NORIPAN_MATCH3_PART_TIMERS, NORIPAN_MATCH3_PIECE_OWN, NORIPAN_MATCH3_WHERE_COVER, NORIPAN_MATCH3_WHERE_EDGE,
    NORIPAN_MATCH3_WHERE_TILE, NORIPAN_OK, noripan_error,
)

cdef enum:
    TIMER_DIGITS = 7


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


cdef inline int32_t read_grid(
    noripan_error *error, const Level *level, const char *name, const uint8_t *grid, int shift, int mask, int most,
    Plane *digits, int count,
) noexcept nogil:
    """Some bits of each cell into `count` planes. Return the highest number, or a status."""
    cdef int i, row, col, value, highest = 0
    for i in range(count):
        digits[i] = nowhere()
    for i in range(level.rules.height * level.rules.width):
        value = grid[i] >> shift & mask
        if value:
            row, col, highest = i // level.rules.width, i % level.rules.width, max(highest, value)
            if value > most:
                return refuse(error, "{} at ({}, {}) must be from 0 to {}", name, row, col, most)
            if not number_at(&level.shape[<int>CELLS], 1, cell_at(row, col)):
                return refuse(error, "{} at ({}, {}) is on a hole", name, row, col)
            set_number(digits, count, only(cell_at(row, col)), value)
    return highest


cdef inline int32_t read_part(
    noripan_error *error, const Level *level, const Plan *plan, int part, const char *name, int most, Plane *digits,
    int count,
) noexcept nogil:
    """A part that is one grid. The planes stay as they are if it was not given."""
    if not plan.parts[part].left:
        return 0
    return read_grid(error, level, name, plan.parts[part].at, 0, 255, most, digits, count)


cdef inline int32_t read_timers(
    noripan_error *error, const Level *level, const Plan *plan, Plane *digits
) noexcept nogil:
    memset(digits, 0, TIMER_DIGITS * sizeof(Plane))
    return read_part(
        error, level, plan, NORIPAN_MATCH3_PART_TIMERS, "timers", NORIPAN_MATCH3_MAX_TIMER, digits, TIMER_DIGITS
    )


cdef inline int32_t read_pieces(
    noripan_error *error, const Level *level, const Plan *plan, int piece, int side, Plane *digits
) noexcept nogil:
    cdef const uint8_t *grid = plan.parts[<int>NORIPAN_MATCH3_PART_PIECES].at
    cdef int mask = 15 if sides_of(&level.kinds[piece]) > 1 else 255
    grid += (piece - NORIPAN_MATCH3_PIECE_OWN) * level.rules.height * level.rules.width
    return read_grid(
        error, level, piece_name(level, piece), grid, 4 * side, mask, NORIPAN_MATCH3_MAX_LAYERS, digits, LAYER_DIGITS
    )


cdef inline int32_t measure_pieces(
    noripan_error *error, Level *level, const Plan *plan, int *most_layers
) noexcept nogil:
    """Raise each place's most layers to what the level's own kinds need. Return the longest timer, or a status."""
    cdef uint64_t kinds = traits(level).used >> NORIPAN_MATCH3_PIECE_OWN << NORIPAN_MATCH3_PIECE_OWN
    cdef Plane[TIMER_DIGITS] digits
    cdef const Kind *kind
    cdef int piece, side, found, most
    cdef int longest = read_timers(error, level, plan, digits)
    while kinds and longest >= 0:
        piece = take_first(&kinds)
        kind = &level.kinds[piece]
        most = kind.layers
        if among(traits(level).timed, piece):
            longest = max(longest, kind.countdown or kind.every)
        for side in range(sides_of(kind) if plan.parts[<int>NORIPAN_MATCH3_PART_PIECES].left else 0):
            found = read_pieces(error, level, plan, piece, side, digits)
            if found < 0:
                return found
            most = max(most, found)
        most_layers[kind.where] = max(most_layers[kind.where], most)
        level.rules.traits.layered |= <uint64_t>(most > 1) << piece
    return longest


cdef inline int32_t check_whole(noripan_error *error, const Kind *kind, const Plane *digits) noexcept nogil:
    cdef Plane rest = digits[0] | digits[1] | digits[2] | digits[3], alike
    cdef int digit, corner
    while any_cell(rest):
        corner = first_cell(rest)
        alike = rest & rectangle(corner, kind.height, kind.width)
        for digit in range(LAYER_DIGITS):
            alike = alike & ~(digits[digit] ^ in_each_column(-number_at(digits + digit, 1, corner)))
        if count_cells(alike) != kind.height * kind.width:
            check_none(error, kind.name, only(corner), "must be the bottom left of a block ")
            say_more(error, "{} high and {} wide, with the same layers all over", kind.height, kind.width)
            return NORIPAN_BAD_ARGUMENT
        rest = rest & ~alike
    return NORIPAN_OK


cdef inline int32_t check_free(
    noripan_error *error, const Level *level, int piece, int side, Plane cells
) noexcept nogil:
    cdef const Kind *kind = &level.kinds[piece]
    cdef uint64_t others = traits(level).at[kind.where]
    cdef Plane board = level.shape[<int>CELLS]
    cdef int other
    while others:
        other = take_first(&others)
        if check_none(error, kind.name, cells & plane_of(level, &level.start, other)[side], "shares its place with "):
            say_more(error, "{}", piece_name(level, other))
            return NORIPAN_BAD_ARGUMENT
    if kind.where == NORIPAN_MATCH3_WHERE_EDGE:
        if side:
            return check_none(error, kind.name, cells & ~north(board), "has no cell below it")
        return check_none(error, kind.name, cells & ~west(board), "has no cell to its right")
    if is_large(kind) and kind.where <= NORIPAN_MATCH3_WHERE_COVER:
        if check_none(error, kind.name, cells & level.routes.belt_cells, "is too large for the conveyor there"):
            return NORIPAN_BAD_ARGUMENT
    if kind.where != NORIPAN_MATCH3_WHERE_TILE:
        return NORIPAN_OK
    cdef Plane durable = layered(level, &level.start, kind.where)
    return (
        check_none(error, kind.name, cells & specials(&level.start), "shares its place with special_tiles")
        or check_none(error, kind.name, cells & durable, "shares its place with durability")
    )


cdef inline int32_t place_pieces(noripan_error *error, Level *level, const Plan *plan) noexcept nogil:
    """They have been measured."""
    cdef Plane[TIMER_DIGITS] digits
    cdef Plane cells
    cdef int index, piece, side
    for index in range(items_in(plan, NORIPAN_MATCH3_PART_PIECES)):
        piece = NORIPAN_MATCH3_PIECE_OWN + index
        for side in range(sides_of(&level.kinds[piece])):
            read_pieces(error, level, plan, piece, side, digits)
            cells = digits[0] | digits[1] | digits[2] | digits[3]
            if check_free(error, level, piece, side, cells) or check_whole(error, &level.kinds[piece], digits):
                return NORIPAN_BAD_ARGUMENT
            add_layers(level, &level.start, piece, side, digits)
            if among(traits(level).timed, piece):
                start_timers(level, &level.start, &level.kinds[piece], cells)
    if read_timers(error, level, plan, digits) <= 0:
        return NORIPAN_OK
    cells = nowhere()
    for index in range(layout(level).timer_digits):
        cells = cells | digits[index]
    for index in range(layout(level).timer_digits):
        timers(level, &level.start)[index] = timers(level, &level.start)[index] & ~cells | digits[index]
    cells = cells & ~cells_of(level, &level.start, traits(level).timed)
    return check_none(error, "timers", cells, "is on no piece that emits or counts down")
