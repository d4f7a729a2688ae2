# The moves of a game, and what it shows. play.pxd has the rules, and state.pxd draws the memory.

from libc.stdint cimport UINT32_MAX, int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy

from common.checks cimport check_cell, check_given, check_least, check_room, fail, refuse, refuse_state
from common.options cimport write_info
from crossword.play cimport (
    NONE, Counts, Table, cell_count, cell_to_hint, complete_words, fix, is_cell, is_loose, is_right, lift, place,
    spare_tile, tile_on,
)
from crossword.state cimport Game, Move, game_bytes, history_of, next_move, resume
from noripan_api cimport (
    NORIPAN_CROSSWORD_MOVABLE, NORIPAN_CROSSWORD_MOVE_HINT, NORIPAN_CROSSWORD_MOVE_PLACE, NORIPAN_CROSSWORD_MOVE_REMOVE,
    NORIPAN_OK, NORIPAN_PAST_LIMIT, noripan_crossword_game_info, noripan_error,
)


cdef inline int32_t find_cell(
    Game *game, const void *state, int64_t size, int32_t row, int32_t col, noripan_error *error
) noexcept nogil:
    """Resume a game, and return a cell's index or a status."""
    return (
        resume(game, state, size, error)
        or check_cell(error, "cell", row, col, game.header.counts.height, game.header.counts.width)
        or row * game.header.counts.width + col
    )


cdef inline int32_t find_movable(
    Game *game, const void *state, int64_t size, int32_t row, int32_t col, noripan_error *error
) noexcept nogil:
    cdef int32_t cell = find_cell(game, state, size, row, col, error)
    if cell < 0 or game.table.movable[cell]:
        return cell
    if game.table.answers[cell]:
        return refuse(error, "cell ({}, {}) shows a given letter", row, col)
    return refuse(error, "cell ({}, {}) is a block", row, col)


cdef inline int32_t check_tile(noripan_error *error, const Table *table, int32_t tile) noexcept nogil:
    if 0 <= tile < table.counts.tiles:
        return NORIPAN_OK
    return refuse(error, "tile must be one of the puzzle's {} tiles, counted from 0, not {}", table.counts.tiles, tile)


cdef inline int32_t record(Game *game, int64_t size, Move move, noripan_error *error) noexcept nogil:
    """It comes after every other check, and before anything changes."""
    if not game.header.history:
        return NORIPAN_OK
    if game.header.moves == UINT32_MAX:
        return fail(error, NORIPAN_PAST_LIMIT, "the history is full, with {,} moves", game.header.moves)
    cdef int32_t status = check_room(error, "game", size, game_bytes(game.header, game.header.moves + 1))
    if status == NORIPAN_OK:
        history_of(game)[game.header.moves] = move
        game.header.moves += 1
    return status


cdef inline int32_t place_tile(
    Game *game, int64_t size, int32_t row, int32_t col, int32_t tile, noripan_error *error
) noexcept nogil:
    cdef int32_t cell = row * game.header.counts.width + col
    cdef int32_t status = record(game, size, Move(NORIPAN_CROSSWORD_MOVE_PLACE, cell, tile), error)
    if status != NORIPAN_OK:
        return status
    place(&game.table, tile, cell)
    return complete_words(&game.table, row, col)


cdef public int32_t noripan_crossword_game_place(
    void *state, int64_t size, int32_t row, int32_t col, int32_t tile, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t cell = find_movable(&game, state, size, row, col, error)
    if cell < 0:
        return cell
    if not is_loose(&game.table, tile):
        return check_tile(error, &game.table, tile) or refuse(error, "tile {} was fixed by a hint", tile)
    return place_tile(&game, size, row, col, tile, error)


cdef public int32_t noripan_crossword_game_place_letter(
    void *state, int64_t size, int32_t row, int32_t col, int32_t letter, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t tile, cell = find_movable(&game, state, size, row, col, error)
    if cell < 0:
        return cell
    if game.table.shown[cell] == <uint32_t>letter:
        tile = tile_on(&game.table, cell)
    else:
        tile = spare_tile(&game.table, letter)
    if tile == NONE or game.table.cell_of[tile] >= 0 and game.table.cell_of[tile] != cell:
        return refuse(error, "the tray has no '{c}'", letter)
    return place_tile(&game, size, row, col, tile, error)


cdef public int32_t noripan_crossword_game_remove(
    void *state, int64_t size, int32_t row, int32_t col, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t cell = find_movable(&game, state, size, row, col, error)
    if cell < 0:
        return cell
    cdef int32_t status = NORIPAN_OK, tile = tile_on(&game.table, cell)
    if tile != NONE:
        status = record(&game, size, Move(NORIPAN_CROSSWORD_MOVE_REMOVE, cell, tile), error)
        if status == NORIPAN_OK:
            lift(&game.table, tile)
    return status or tile


cdef int32_t hint(Game *game, int64_t size, int32_t cell, noripan_error *error) noexcept nogil:
    if is_right(&game.table, cell):
        return NONE
    if game.header.counts.hints_left <= 0:
        return refuse(error, "no hints are left")
    cdef int32_t tile = spare_tile(&game.table, game.table.answers[cell])
    if tile == NONE:
        return refuse_state(error, "game", "noripan_crossword_game_start")
    cdef int32_t status = record(game, size, Move(NORIPAN_CROSSWORD_MOVE_HINT, cell, tile), error)
    if status == NORIPAN_OK:
        fix(&game.table, tile, cell)
    return status or cell


cdef public int32_t noripan_crossword_game_hint(void *state, int64_t size, noripan_error *error) noexcept nogil:
    cdef Game game
    return resume(&game, state, size, error) or hint(&game, size, cell_to_hint(&game.table), error)


cdef public int32_t noripan_crossword_game_hint_at(
    void *state, int64_t size, int32_t row, int32_t col, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t cell = find_cell(&game, state, size, row, col, error)
    return cell if cell < 0 else hint(&game, size, cell, error)


cdef public int32_t noripan_crossword_game_won(const void *state, int64_t size, noripan_error *error) noexcept nogil:
    cdef Game game
    return resume(&game, state, size, error) or <int32_t>(game.header.counts.unsolved == 0)


cdef public int32_t noripan_crossword_game_shown(
    const void *state, int64_t size, int32_t row, int32_t col, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t cell = find_cell(&game, state, size, row, col, error)
    return cell if cell < 0 else <int32_t>(game.table.shown[cell] & 0x7FFFFFFF)


cdef public int32_t noripan_crossword_game_cell_flags(
    const void *state, int64_t size, int32_t row, int32_t col, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t cell = find_cell(&game, state, size, row, col, error)
    if cell < 0:
        return cell
    return complete_words(&game.table, row, col) | NORIPAN_CROSSWORD_MOVABLE * (game.table.movable[cell] != 0)


cdef public int32_t noripan_crossword_game_cell_of(
    const void *state, int64_t size, int32_t tile, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t status = resume(&game, state, size, error) or check_tile(error, &game.table, tile)
    if status != NORIPAN_OK:
        return status
    return game.table.cell_of[tile] if is_cell(&game.table, game.table.cell_of[tile]) else <int32_t>NONE


cdef public int32_t noripan_crossword_game_describe(
    const void *state, int64_t size, noripan_crossword_game_info *info, int32_t info_size, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t status = resume(&game, state, size, error) or check_given(error, "info", info)
    if status != NORIPAN_OK:
        return status
    cdef const Counts *counts = &game.header.counts
    cdef noripan_crossword_game_info full = noripan_crossword_game_info(
        counts.height, counts.width, counts.tiles, counts.unsolved, game.header.hints, counts.hints_left
    )
    return write_info(error, "info", info, info_size, &full, sizeof(full))


cdef public int32_t noripan_crossword_game_read(
    const void *state, int64_t size, uint32_t *shown, uint8_t *movable, uint32_t *tray, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t tile, left = 0, status = resume(&game, state, size, error)
    if status != NORIPAN_OK:
        return status
    if shown != NULL:
        memcpy(shown, game.table.shown, 4 * cell_count(&game.table))
    if movable != NULL:
        memcpy(movable, game.table.movable, cell_count(&game.table))
    for tile in range(game.header.counts.tiles):
        if game.table.cell_of[tile] < 0:
            if tray != NULL:
                tray[left] = game.table.tray[tile]
            left += 1
    return left


cdef public int64_t noripan_crossword_game_moves(
    const void *state, int64_t size, int32_t *moves, int64_t capacity, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef Move move
    cdef int64_t at = 0, count = 0
    cdef int32_t status = (
        resume(&game, state, size, error) or check_least(error, "capacity", capacity, 0)
        or (check_given(error, "moves", moves) if capacity else 0)
    )
    if status != NORIPAN_OK:
        return status
    cdef int32_t width = game.header.counts.width
    while next_move(&game, &at, &move):
        if count < capacity:
            moves[0], moves[1], moves[2], moves[3] = move.kind, move.cell // width, move.cell % width, move.tile
            moves += 4
        count += 1
    return count
