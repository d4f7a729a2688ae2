# What a caller sees of a game: grids, legal moves, goals and figures.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport bit, count_bits, load_word, lowest_bit
from common.context cimport is_inside
from match3.planes cimport Plane, any_cell, cell_at, col_of, nowhere, number_at, row_of
from match3.state cimport MOVES, Game, Level, digits_in, first_plane, list_goals_left, planes, write_grid
from noripan_api cimport (
    NORIPAN_MATCH3_GOALS, NORIPAN_MATCH3_LAYERS, NORIPAN_MATCH3_MAX_LEGAL_MOVES, NORIPAN_MATCH3_OUTCOME_PLAYING,
    noripan_match3_game_info,
)

cdef enum:
    MOST_CELLS = 256
    MOVES_AT_ONCE = 6  # more than four columns usually have in one direction
    MOVE_BYTES = 4


cdef inline void write_pair(uint32_t row, uint32_t col, bint down, uint8_t *out) noexcept nogil:
    cdef uint32_t packed = (row | col << 8) * 0x10001U + (0x10000U if down else 0x1000000U)
    memcpy(out, &packed, 4)


cdef inline int write_moves(const Game *game, uint8_t *pairs) noexcept nogil:
    """In the order of `list_moves`, but in groups, whose count a CPU can predict. Up to a group more is written."""
    cdef int i, _spare, found, count = 0
    cdef uint8_t *out
    cdef uint64_t word
    for i in range(8):
        word = load_word(<const uint8_t *>(planes(game) + MOVES) + 8 * i)
        out = pairs + 4 * count
        count += count_bits(word)
        while word:
            for _spare in range(MOVES_AT_ONCE):
                found = lowest_bit(word | bit(63))
                write_pair(row_of(found), 4 * (i & 3) + col_of(found), i >> 2, out)
                word &= word - 1
                out += 4
    return count


cdef inline int copy_legal_moves(const Game *game, uint8_t *moves) noexcept nogil:
    cdef uint8_t[MOVE_BYTES * (NORIPAN_MATCH3_MAX_LEGAL_MOVES + MOVES_AT_ONCE)] roomy
    cdef int count = write_moves(game, roomy) if game.outcome == NORIPAN_MATCH3_OUTCOME_PLAYING else 0
    memcpy(moves, roomy, MOVE_BYTES * count)
    return count


cdef inline bint are_neighbors(int row, int col, int to_row, int to_col) noexcept nogil:
    """For cells on the board."""
    return (row - to_row) * (row - to_row) + (col - to_col) * (col - to_col) == 1


cdef inline bint is_legal(
    const Level *level, const Game *game, int row, int col, int to_row, int to_col
) noexcept nogil:
    if game.outcome != NORIPAN_MATCH3_OUTCOME_PLAYING or not 0 <= game.moves_used < level.move_limit:
        return False
    if not is_inside(row, col, level.height, level.width) or not is_inside(to_row, to_col, level.height, level.width):
        return False
    if not are_neighbors(row, col, to_row, to_col):
        return False
    return number_at(planes(game) + MOVES + (row != to_row), 1, cell_at(min(row, to_row), min(col, to_col)))


cdef inline void copy_grid(const Level *level, const Plane *digits, int count, uint8_t *grid) noexcept nogil:
    cdef uint8_t[MOST_CELLS] roomy
    write_grid(level, digits, count, roomy)
    memcpy(grid, roomy, level.height * level.width)


cdef inline void copy_layer(const Level *level, const Plane *all_planes, int layer, uint8_t *grid) noexcept nogil:
    copy_grid(level, all_planes + first_plane(layer), digits_in(layer), grid)


cdef inline void copy_goals_left(const Level *level, const Game *game, int32_t *left, int count) noexcept nogil:
    cdef int32_t[NORIPAN_MATCH3_GOALS] all_left
    if count == NORIPAN_MATCH3_GOALS:
        list_goals_left(level, game, left)
    elif count > 0:
        list_goals_left(level, game, all_left)
        memcpy(left, all_left, count * sizeof(int32_t))


cdef inline void copy_info(const Level *level, const Game *game, void *out, size_t size) noexcept nogil:
    cdef noripan_match3_game_info info = noripan_match3_game_info(
        game.score, game.tiles_cleared, game.moves_used, level.move_limit - game.moves_used, game.shuffles, game.outcome
    )
    if size == sizeof(info):  # a constant length lets the compiler inline the usual case
        memcpy(out, &info, sizeof(info))
    else:
        memcpy(out, &info, size)


cdef inline void write_layers(const Level *level, const Game *game, uint8_t *grids) noexcept nogil:
    """Most levels use few layers, so `grids` is zeroed once and the empty ones are skipped."""
    cdef int layer, digit, cells = level.height * level.width
    cdef const Plane *digits
    cdef Plane used
    memset(grids, 0, NORIPAN_MATCH3_LAYERS * cells)
    for layer in range(NORIPAN_MATCH3_LAYERS):
        digits = planes(game) + first_plane(layer)
        used = nowhere()
        for digit in range(digits_in(layer)):
            used = used | digits[digit]
        if any_cell(used):
            write_grid(level, digits, digits_in(layer), grids + layer * cells)


cdef inline void observe(
    const Level *level, const Game *game, const uint8_t *no_hole, uint8_t *grids, int grid_count, int8_t *legal
) noexcept nogil:
    """`no_hole` is the grid that follows the layers, and is the same for every game."""
    cdef uint8_t[NORIPAN_MATCH3_LAYERS * MOST_CELLS + 16] roomy  # with what write_grid may write past a grid
    cdef size_t cells = level.height * level.width
    if grid_count > 0:
        write_layers(level, game, roomy)
        memcpy(grids, roomy, min(grid_count, NORIPAN_MATCH3_LAYERS) * cells)
    if grid_count > NORIPAN_MATCH3_LAYERS:
        memcpy(grids + NORIPAN_MATCH3_LAYERS * cells, no_hole, cells)
    if game.outcome == NORIPAN_MATCH3_OUTCOME_PLAYING:
        write_grid(level, planes(game) + MOVES, 1, roomy)
        write_grid(level, planes(game) + MOVES + 1, 1, roomy + cells)
        memcpy(legal, roomy, 2 * cells)
    else:
        memset(legal, 0, 2 * cells)
