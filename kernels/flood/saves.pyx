# A game's stored bytes, which docs/flood.md specifies: the first board and the moves. Loading plays them again.

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t

from common.archive cimport (
    Archive, Reader, Writer, begin_archive, begin_section, check_taken, damaged, end_archive, find_section,
    need_section, open_archive, put_bytes, put_u32, put_u64, take_bytes, take_u32, take_u64,
)
from common.context cimport is_grid, is_inside, spend
from flood.border cimport STRETCH
from flood.state cimport (
    COPY_STRETCH, STARTED, Game, check_history, copy_bytes, game_bytes, has_finish, keep_finish, prepare, replay,
    resume, wins_by,
)
from noripan_api cimport NORIPAN_FLOOD_MAX_SIDE, NORIPAN_OK, NORIPAN_UNSET, noripan_context, noripan_error

cdef enum:
    VERSION = 1

cdef struct Saved:
    Archive archive
    int32_t height
    int32_t width
    int32_t row
    int32_t col
    int64_t move_limit
    uint32_t finish_from
    const uint8_t *board
    Reader moves
    Reader finish


cdef int32_t put_long(noripan_context *context, Writer *writer, const uint8_t *data, int64_t length) noexcept nogil:
    cdef int64_t done = 0
    cdef int32_t status = NORIPAN_OK
    while done < length and status == NORIPAN_OK:
        put_bytes(writer, data + done, min(<int64_t>COPY_STRETCH, length - done))
        done += COPY_STRETCH
        status = spend(context, 0)
    return status


cdef public int64_t noripan_flood_game_save(
    noripan_context *context, const void *state, int64_t size, void *data, int64_t data_size, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t status = resume(&game, state, size, error) or check_history(error, &game, "save it")
    if status != NORIPAN_OK:
        return status
    cdef Writer writer = begin_archive(data, data_size, "FLOD", VERSION)
    begin_section(&writer, "BORD")
    put_u32(&writer, game.header.region.height)
    put_u32(&writer, game.header.region.width)
    put_u32(&writer, game.header.start_row)
    put_u32(&writer, game.header.start_col)
    status = put_long(context, &writer, game.board, game.cells)
    if game.header.move_limit != NORIPAN_UNSET:
        begin_section(&writer, "LIMT")
        put_u64(&writer, game.header.move_limit)
    begin_section(&writer, "MOVE")
    status = status or put_long(context, &writer, game.moves, game.header.moves_used)
    if has_finish(&game):
        begin_section(&writer, "hint")
        put_u32(&writer, game.header.finish_from)
        put_bytes(&writer, game.finish, game.header.finish_length)
    return status or end_archive(&writer, error)


cdef int32_t take_board(Saved *saved, noripan_error *error) noexcept nogil:
    cdef Reader reader
    cdef int32_t status = need_section(&saved.archive, "BORD", &reader, error)
    if status != NORIPAN_OK:
        return status
    saved.height = take_u32(&reader)
    saved.width = take_u32(&reader)
    saved.row = take_u32(&reader)
    saved.col = take_u32(&reader)
    if not is_grid(saved.height, saved.width):
        return damaged(&saved.archive, error, "no board has its size")
    if not is_inside(saved.row, saved.col, saved.height, saved.width):
        return damaged(&saved.archive, error, "its start is outside the board")
    saved.board = take_bytes(&reader, saved.height * saved.width)
    return check_taken(&saved.archive, &reader, error)


cdef int32_t take_moves(noripan_context *context, Saved *saved, noripan_error *error) noexcept nogil:
    cdef int32_t status = need_section(&saved.archive, "MOVE", &saved.moves, error)
    cdef uint8_t color = saved.board[saved.row * saved.width + saved.col]
    cdef int64_t move = 0
    while move < saved.moves.left and status == NORIPAN_OK:
        if saved.moves.at[move] == color:
            return damaged(&saved.archive, error, "a move plays the color already owned")
        color = saved.moves.at[move]
        move += 1
        if move % STRETCH == 0:
            status = spend(context, 0)
    return status


cdef int32_t take_limit(Saved *saved, noripan_error *error) noexcept nogil:
    cdef Reader reader
    saved.move_limit = NORIPAN_UNSET
    if not find_section(&saved.archive, "LIMT", &reader):
        return NORIPAN_OK
    cdef uint64_t limit = take_u64(&reader)
    saved.move_limit = limit
    if reader.left == 0 and not <uint64_t>saved.moves.left <= limit <= <uint64_t>INT64_MAX:
        return damaged(&saved.archive, error, "its move limit does not fit its moves")
    return check_taken(&saved.archive, &reader, error)


cdef int32_t take_finish(Saved *saved, noripan_error *error) noexcept nogil:
    saved.finish_from = 0
    if not find_section(&saved.archive, "hint", &saved.finish):
        return NORIPAN_OK
    saved.finish_from = take_u32(&saved.finish)
    if (
        max(saved.height, saved.width) > NORIPAN_FLOOD_MAX_SIDE or saved.finish_from > saved.moves.left
        or not 0 < saved.finish.left < saved.height * saved.width
    ):
        return damaged(&saved.archive, error, "its hint does not fit its board and moves")
    return NORIPAN_OK


cdef int32_t restore_finish(
    noripan_context *context, const Saved *saved, Game game, noripan_error *error
) noexcept nogil:
    cdef int32_t status = replay(context, game, saved.finish_from, error)
    if status != NORIPAN_OK:
        return status
    if not wins_by(game, saved.finish.at, saved.finish.left):
        return damaged(&saved.archive, error, "its hint does not finish the game")
    keep_finish(&game, saved.finish.at, saved.finish.left)
    return NORIPAN_OK


cdef int32_t restore(
    noripan_context *context, const Saved *saved, void *state, int64_t size, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t status = prepare(&game, state, size, saved.height, saved.width, True, saved.moves.left, error)
    if status != NORIPAN_OK:
        return status
    game.header.start_row, game.header.start_col, game.header.move_limit = saved.row, saved.col, saved.move_limit
    status = (
        copy_bytes(context, game.board, saved.board, game.cells)
        or copy_bytes(context, game.moves, saved.moves.at, saved.moves.left)
        or (restore_finish(context, saved, game, error) if saved.finish.left else 0)
        or replay(context, game, saved.moves.left, error)
    )
    if status == NORIPAN_OK:
        game.header.mark = STARTED
    return status


cdef public int64_t noripan_flood_game_load(
    noripan_context *context, const void *data, int64_t data_size, void *state, int64_t size, noripan_error *error
) noexcept nogil:
    cdef Saved saved
    saved.board = NULL  # or GCC warns
    cdef int32_t status = (
        open_archive(
            &saved.archive, data, data_size, "FLOD", VERSION, "BORD LIMT MOVE hint", "a saved Flood-It game", error
        )
        or take_board(&saved, error) or take_moves(context, &saved, error) or take_limit(&saved, error)
        or take_finish(&saved, error) or (restore(context, &saved, state, size, error) if state != NULL else 0)
    )
    return status or game_bytes(saved.height * saved.width, True, saved.moves.left)
