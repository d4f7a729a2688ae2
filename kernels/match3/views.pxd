# What a caller sees of a game: grids, legal moves, goals and figures.

from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport bit, count_bits, load_word, lowest_bit
from common.context cimport is_inside
from match3.goals cimport sides_of, stars_earned
from match3.layers cimport LAYER_DIGITS, digits_in, read_layer, read_layers
from match3.matches cimport tappable
from match3.planes cimport Plane, any_cell, cell_at, col_of, nowhere, number_at, row_of, write_grid
from match3.state cimport (
    HAS_PIECES, MOST_CELLS, MOVES, TAPS, Game, Level, among, has, layout, planes, take_first, timers, traits,
)
from match3.turn cimport move_planes
from noripan_api cimport (
    NORIPAN_MATCH3_LAYERS, NORIPAN_MATCH3_LAYER_ARMOR, NORIPAN_MATCH3_MAX_LEGAL_MOVES, NORIPAN_MATCH3_OBSERVED_GRIDS,
    NORIPAN_MATCH3_OUTCOME_PLAYING, NORIPAN_MATCH3_PIECE_OWN, noripan_match3_game_info,
)

cdef enum:
    MOVES_AT_ONCE = 6  # more than four columns usually have in one direction
    MOVE_BYTES = 4


cdef inline void write_pair(uint32_t row, uint32_t col, int plane, uint8_t *out) noexcept nogil:
    cdef uint32_t packed = (row | col << 8) * 0x10001U + (0x1000000U >> 8 * plane if plane < 2 else 0U)
    memcpy(out, &packed, 4)


cdef inline int write_moves(const Plane *moves, int plane_count, uint8_t *pairs) noexcept nogil:
    """In the order of `list_moves`, but in groups, whose count a CPU can predict. Up to a group more is written."""
    cdef int i, _spare, found, count = 0
    cdef uint8_t *out
    cdef uint64_t word
    for i in range(4 * plane_count):
        word = load_word(<const uint8_t *>moves + 8 * i)
        out = pairs + 4 * count
        count += count_bits(word)
        while word:
            for _spare in range(MOVES_AT_ONCE):
                found = lowest_bit(word | bit(63))
                write_pair(row_of(found), 4 * (i & 3) + col_of(found), i >> 2, out)
                word &= word - 1
                out += 4
    return count


cdef inline int copy_legal_moves(const Plane *legal, int plane_count, int outcome, uint8_t *moves) noexcept nogil:
    cdef uint8_t[MOVE_BYTES * (NORIPAN_MATCH3_MAX_LEGAL_MOVES + MOVES_AT_ONCE)] roomy
    cdef int count = write_moves(legal, plane_count, roomy) if outcome == NORIPAN_MATCH3_OUTCOME_PLAYING else 0
    memcpy(moves, roomy, MOVE_BYTES * count)
    return count


cdef inline bint are_neighbors(int row, int col, int to_row, int to_col) noexcept nogil:
    """For cells on the board."""
    return (row - to_row) * (row - to_row) + (col - to_col) * (col - to_col) == 1


cdef inline bint is_legal(
    const Level *level, const Game *game, int row, int col, int to_row, int to_col
) noexcept nogil:
    if game.outcome != NORIPAN_MATCH3_OUTCOME_PLAYING or not 0 <= game.moves_used < game.move_limit:
        return False
    cdef int height = level.rules.height, width = level.rules.width
    if not is_inside(row, col, height, width) or not is_inside(to_row, to_col, height, width):
        return False
    cdef Plane taps
    if not are_neighbors(row, col, to_row, to_col):
        taps = tappable(level, game) if has(level, TAPS) and row == to_row and col == to_col else nowhere()
        return number_at(&taps, 1, cell_at(row, col))
    return number_at(planes(game) + MOVES + (row != to_row), 1, cell_at(min(row, to_row), min(col, to_col)))


cdef inline void copy_grid(const Level *level, const Plane *digits, int count, uint8_t *grid) noexcept nogil:
    cdef uint8_t[MOST_CELLS] roomy
    write_grid(level.rules.height, level.rules.width, digits, count, roomy)
    memcpy(grid, roomy, level.rules.height * level.rules.width)


cdef inline void copy_layer(const Level *level, const Game *game, int layer, uint8_t *grid) noexcept nogil:
    cdef Plane[LAYER_DIGITS] digits
    read_layer(level, game, layer, digits)
    copy_grid(level, digits, digits_in(layer), grid)


cdef inline void copy_side(const Level *level, const Game *game, int piece, int side, uint8_t *grid) noexcept nogil:
    """Of a kind that the level uses."""
    cdef Plane[LAYER_DIGITS] digits
    read_layers(level, game, piece, side, digits)
    copy_grid(level, digits, LAYER_DIGITS, grid)


cdef inline void copy_pieces(const Level *level, const Game *game, int piece, uint8_t *grid) noexcept nogil:
    """A kind's layers, or for piece 0 the timers."""
    cdef uint8_t[MOST_CELLS] below
    cdef int i, cells = level.rules.height * level.rules.width
    if not among(traits(level).used, piece):
        copy_grid(level, timers(level, game), 0 if piece else layout(level).timer_digits, grid)
        return
    copy_side(level, game, piece, 0, grid)
    if sides_of(&level.kinds[piece]) > 1:
        copy_side(level, game, piece, 1, below)
        for i in range(cells):
            grid[i] |= below[i] << 4


cdef inline void copy_info(const Level *level, const Game *game, void *out, size_t size) noexcept nogil:
    cdef noripan_match3_game_info info = noripan_match3_game_info(
        game.score, game.tiles_cleared, game.moves_used, game.move_limit - game.moves_used, game.shuffles, game.outcome,
        stars_earned(level, game), game.actions,
    )
    if size == sizeof(info):  # a constant length lets the compiler inline the usual case
        memcpy(out, &info, sizeof(info))
    else:
        memcpy(out, &info, size)


cdef inline uint64_t own_kinds(const Level *level) noexcept nogil:
    return traits(level).used >> NORIPAN_MATCH3_PIECE_OWN << NORIPAN_MATCH3_PIECE_OWN


cdef inline int observed_grids(const Level *level) noexcept nogil:
    cdef uint64_t kinds = own_kinds(level)
    cdef int count = NORIPAN_MATCH3_OBSERVED_GRIDS + (traits(level).timed != 0)
    while kinds:
        count += sides_of(&level.kinds[take_first(&kinds)])
    return count


cdef inline void write_layers(const Level *level, const Game *game, uint8_t *grids) noexcept nogil:
    """Most levels use few layers, so `grids` is zeroed once and the empty ones are skipped."""
    cdef int layer, digit, cells = level.rules.height * level.rules.width
    cdef Plane[LAYER_DIGITS] digits
    cdef Plane used
    memset(grids, 0, NORIPAN_MATCH3_LAYERS * cells)
    for layer in range(NORIPAN_MATCH3_LAYERS if has(level, HAS_PIECES) else <int>NORIPAN_MATCH3_LAYER_ARMOR):
        read_layer(level, game, layer, digits)
        used = nowhere()
        for digit in range(digits_in(layer)):
            used = used | digits[digit]
        if any_cell(used):
            write_grid(level.rules.height, level.rules.width, digits, digits_in(layer), grids + layer * cells)


cdef inline void write_own_kinds(const Level *level, const Game *game, uint8_t *grids, int count) noexcept nogil:
    """The first `count` of the grids that follow the usual ones."""
    cdef uint64_t kinds = own_kinds(level)
    cdef int piece, side, done = 0, cells = level.rules.height * level.rules.width
    while kinds:
        piece = take_first(&kinds)
        for side in range(min(sides_of(&level.kinds[piece]), count - done)):
            copy_side(level, game, piece, side, grids + done * cells)
            done += 1
    if done < count:
        copy_pieces(level, game, 0, grids + done * cells)


cdef inline void observe(
    const Level *level, const Game *game, const uint8_t *no_hole, uint8_t *grids, int grid_count, int8_t *legal
) noexcept nogil:
    """`no_hole` is the grid that follows the layers, and is the same for every game."""
    cdef uint8_t[NORIPAN_MATCH3_LAYERS * MOST_CELLS + 16] roomy  # with what write_grid may write past a grid
    cdef size_t cells = level.rules.height * level.rules.width
    cdef int i, usual = NORIPAN_MATCH3_OBSERVED_GRIDS
    if grid_count > 0:
        write_layers(level, game, roomy)
        memcpy(grids, roomy, min(grid_count, NORIPAN_MATCH3_LAYERS) * cells)
    if grid_count > NORIPAN_MATCH3_LAYERS:
        memcpy(grids + NORIPAN_MATCH3_LAYERS * cells, no_hole, cells)
    if grid_count > usual:
        write_own_kinds(level, game, grids + usual * cells, grid_count - usual)
    if game.outcome == NORIPAN_MATCH3_OUTCOME_PLAYING:
        for i in range(move_planes(level)):
            write_grid(level.rules.height, level.rules.width, planes(game) + MOVES + i, 1, roomy + i * cells)
        memcpy(legal, roomy, move_planes(level) * cells)
    else:
        memset(legal, 0, move_planes(level) * cells)
