# The rules of play, and what a host can read of a game. state.pxd has its layout, and border.pxd the move itself.

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from common.checks cimport (
    check_cell, check_given, check_least, check_output, check_range, check_sides, fail, refuse,
)
from common.context cimport spend
from common.options cimport read_options, write_defaults, write_info
from flood.border cimport COLORS, END, STRETCH, spread
from flood.options cimport check_move_limit
from flood.state cimport (
    STARTED, Game, Header, catch_up, check_history, copy_bytes, game_bytes, is_out_of_moves, is_won, prepare,
    refuse_game, replay, resume,
)
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_FLOOD_CELL_OWNED, NORIPAN_FLOOD_OUT_OF_MOVES, NORIPAN_FLOOD_OWNED,
    NORIPAN_FLOOD_PLAYING, NORIPAN_FLOOD_WON, NORIPAN_MAX_SIDE, NORIPAN_NO_ROOM, NORIPAN_OK, NORIPAN_UNSET,
    noripan_context, noripan_error, noripan_flood_game_options, noripan_flood_game_info,
)


cdef inline noripan_flood_game_options defaults() noexcept nogil:
    return noripan_flood_game_options(
        struct_size=sizeof(noripan_flood_game_options), move_limit=NORIPAN_UNSET, history=True
    )


cdef public int32_t noripan_flood_game_defaults(noripan_flood_game_options *options, int32_t size) noexcept nogil:
    cdef noripan_flood_game_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int64_t noripan_flood_game_start(
    noripan_context *context, const noripan_flood_game_options *given, const uint8_t *board, int32_t height,
    int32_t width, int32_t row, int32_t col, void *state, int64_t size, noripan_error *error,
) noexcept nogil:
    cdef noripan_flood_game_options options = defaults()
    cdef Game game
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options))
        or check_sides(error, "board", height, width, NORIPAN_MAX_SIDE)
        or check_cell(error, "start", row, col, height, width)
        or check_move_limit(error, options.move_limit)
    )
    if status != NORIPAN_OK:
        return status
    cdef bint history = options.history != 0
    if state != NULL:
        status = check_given(error, "board", board) or prepare(&game, state, size, height, width, history, 0, error)
        if status != NORIPAN_OK:
            return status
        game.header.start_row, game.header.start_col, game.header.move_limit = row, col, options.move_limit
        status = copy_bytes(context, game.board, board, game.cells) or replay(context, game, 0, error)
        if status != NORIPAN_OK:
            return status
        game.header.mark = STARTED
    return game_bytes(height * width, history, 0)


cdef public int32_t noripan_flood_game_play(
    noripan_context *context, void *state, int64_t size, int32_t color, noripan_error *error
) noexcept nogil:
    cdef Game game
    if resume(&game, state, size, error) or check_range(error, "color", color, 0, COLORS - 1):
        return NORIPAN_BAD_ARGUMENT
    cdef Header *header = game.header
    if color == header.color:
        return 0
    if is_out_of_moves(&game):
        return refuse(error, "no move is left: the move limit is {d}", header.move_limit)
    if not header.history:
        context = NULL  # nothing could take back half a move
    elif <int64_t>header.moves_used == game.room:
        return fail(error, NORIPAN_NO_ROOM, "game has {,} bytes, and its moves fill them: copy it to more", size)
    else:
        game.moves[header.moves_used] = color
    cdef int32_t gained = catch_up(context, &game, error)
    if gained == NORIPAN_OK:
        gained = spread(context, &header.region, game.board, game.links, color)
    if gained < 0:
        header.stale = True
        return refuse_game(error) if gained == NORIPAN_BAD_ARGUMENT else gained
    header.color, header.owned = color, header.region.owned
    header.last_gain = color if gained else header.last_gain
    header.moves_used += 1
    return gained


cdef public int32_t noripan_flood_game_undo(
    noripan_context *context, void *state, int64_t size, noripan_error *error
) noexcept nogil:
    cdef Game game
    if resume(&game, state, size, error) or check_history(error, &game, "undo"):
        return NORIPAN_BAD_ARGUMENT
    if game.header.moves_used == 0:
        return refuse(error, "there is no move to undo")
    cdef int32_t status = replay(context, game, game.header.moves_used - 1, error)
    if game.header.moves_used < game.header.finish_from:
        game.header.finish_length = 0
    return status or game.moves[game.header.moves_used]


cdef public int32_t noripan_flood_game_outcome(const void *state, int64_t size, noripan_error *error) noexcept nogil:
    cdef Game game
    if resume(&game, state, size, error):
        return NORIPAN_BAD_ARGUMENT
    if is_won(&game):
        return NORIPAN_FLOOD_WON
    return NORIPAN_FLOOD_OUT_OF_MOVES if is_out_of_moves(&game) else NORIPAN_FLOOD_PLAYING


cdef public int32_t noripan_flood_game_describe(
    const void *state, int64_t size, noripan_flood_game_info *info, int32_t info_size, noripan_error *error
) noexcept nogil:
    cdef Game game
    if resume(&game, state, size, error):
        return NORIPAN_BAD_ARGUMENT
    cdef const Header *header = game.header
    cdef noripan_flood_game_info full = noripan_flood_game_info(
        height=header.region.height, width=header.region.width, start_row=header.start_row, start_col=header.start_col,
        move_limit=header.move_limit, moves_used=header.moves_used, color=header.color, owned=header.owned,
    )
    return write_info(error, "info", info, info_size, &full, sizeof(full))


cdef public int64_t noripan_flood_game_moves(
    const void *state, int64_t size, uint8_t *moves, int64_t capacity, noripan_error *error
) noexcept nogil:
    cdef Game game
    if (
        resume(&game, state, size, error) or check_history(error, &game, "list them")
        or check_least(error, "capacity", capacity, 0) or check_output(error, "moves", moves, capacity)
    ):
        return NORIPAN_BAD_ARGUMENT
    if capacity:
        memcpy(moves, game.moves, min(capacity, <int64_t>game.header.moves_used))
    return game.header.moves_used


cdef public int32_t noripan_flood_game_read(
    noripan_context *context, void *state, int64_t size, int32_t height, int32_t width, uint8_t *board, uint8_t *owned,
    uint8_t *first_board, noripan_error *error,
) noexcept nogil:
    cdef Game game
    if resume(&game, state, size, error):
        return NORIPAN_BAD_ARGUMENT
    if height != game.header.region.height or width != game.header.region.width:
        return refuse(
            error, "width and height must be the game's {}x{}, not {}x{}", game.header.region.width,
            game.header.region.height, width, height,
        )
    cdef int32_t status = catch_up(context, &game, error) if board != NULL or owned != NULL else 0
    cdef const int32_t *links = game.links
    cdef const uint8_t *first = game.board
    cdef uint8_t shown, color = game.header.color
    cdef int64_t cell, end, begin = 0
    while begin < game.cells and status == NORIPAN_OK:
        end = min(begin + STRETCH, game.cells)
        if board != NULL:
            for cell in range(begin, end):
                shown = first[cell]
                board[cell] = color if links[cell] == NORIPAN_FLOOD_OWNED else shown
        if owned != NULL:
            for cell in range(begin, end):
                owned[cell] = links[cell] == NORIPAN_FLOOD_OWNED
        if first_board != NULL:
            memcpy(first_board + begin, first + begin, end - begin)
        status = spend(context, end - begin)
        begin = end
    return status


cdef public int32_t noripan_flood_game_cell(
    noripan_context *context, void *state, int64_t size, int32_t row, int32_t col, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t status = (
        resume(&game, state, size, error)
        or check_cell(error, "cell", row, col, game.header.region.height, game.header.region.width)
        or catch_up(context, &game, error)
    )
    if status != NORIPAN_OK:
        return status
    cdef int32_t cell = row * game.header.region.width + col
    if game.links[cell] == NORIPAN_FLOOD_OWNED:
        return game.header.color + NORIPAN_FLOOD_CELL_OWNED
    return game.board[cell]


cdef public int32_t noripan_flood_game_useful_colors(
    noripan_context *context, void *state, int64_t size, uint8_t *useful, int32_t colors, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t color, status = (
        resume(&game, state, size, error) or check_range(error, "colors", colors, 1, COLORS)
        or check_given(error, "useful", useful) or catch_up(context, &game, error)
    )
    if status == NORIPAN_OK:
        for color in range(colors):
            useful[color] = game.header.region.border[color] != END and not is_out_of_moves(&game)
    return status
