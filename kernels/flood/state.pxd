# A game, laid out in the caller's memory:
#
#   Header | links (border.pxd) | the first board | the finish that a hint found | a byte for each move, to the end
#
# The first board and the moves are the truth. The region and its links follow from them, so an undo plays the moves
# again, and a stopped call only has to mark the region as stale.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.checks cimport check_aligned, check_room, check_state, refuse, refuse_state
from common.context cimport is_grid, is_inside, spend
from flood.border cimport STRETCH, spread, start_region
from flood.regions cimport MAX_CELLS
from noripan_api cimport NORIPAN_BAD_ARGUMENT, NORIPAN_OK, noripan_context, noripan_error, noripan_flood_game

cdef enum:
    STARTED = 0x4E464C01  # "NFL", and the layout's version
    # A game starts with room for more moves than good play takes, so that a host seldom has to copy a large one.
    SPARE_MOVES = 256
    CELLS_PER_SPARE_MOVE = 16
    COPY_STRETCH = 1 << 24

cdef struct Header:
    uint32_t mark
    uint8_t history
    uint8_t stale
    uint8_t color
    uint8_t last_gain  # a color of the board that no cell beside the region has
    int32_t start_row
    int32_t start_col
    int32_t owned
    uint32_t finish_length  # 0 when there is none
    uint64_t finish_from  # the moves that had been played when it was found
    uint64_t moves_used
    int64_t move_limit  # or NORIPAN_UNSET
    noripan_flood_game region

cdef struct Game:
    Header *header
    int64_t cells
    int32_t *links
    uint8_t *board
    uint8_t *finish
    uint8_t *moves
    int64_t room  # for moves, those played included


cdef inline int64_t finish_room(int64_t cells, bint history) noexcept nogil:
    return min(cells, <int64_t>MAX_CELLS) if history else 0


cdef inline int64_t fixed_bytes(int64_t cells, bint history) noexcept nogil:
    return <int64_t>sizeof(Header) + cells * (<int64_t>sizeof(int32_t) + 1) + finish_room(cells, history)


cdef inline int64_t game_bytes(int64_t cells, bint history, int64_t moves) noexcept nogil:
    cdef int64_t room = moves + SPARE_MOVES + cells // CELLS_PER_SPARE_MOVE if history else 0
    return (fixed_bytes(cells, history) + room + 7) & ~7


cdef inline void lay_out(Game *game, const void *state, int64_t size) noexcept nogil:
    game.header = <Header *>state
    game.cells = <int64_t>game.header.region.height * game.header.region.width
    game.links = <int32_t *>(game.header + 1)
    game.board = <uint8_t *>(game.links + game.cells)
    game.finish = game.board + game.cells
    game.moves = game.finish + finish_room(game.cells, game.header.history)
    game.room = size - fixed_bytes(game.cells, game.header.history)


cdef inline int32_t refuse_game(noripan_error *error) noexcept nogil:
    refuse_state(error, "game", "noripan_flood_game_start or noripan_flood_game_load")
    return NORIPAN_BAD_ARGUMENT


cdef inline int32_t resume(Game *game, const void *state, int64_t size, noripan_error *error) noexcept nogil:
    cdef const Header *header = <const Header *>state
    game.header, game.cells = NULL, 0  # or GCC warns, where it does not inline `refuse_game`
    if check_state(
        error, "game", state, size, sizeof(Header), STARTED, "noripan_flood_game_start or noripan_flood_game_load"
    ):
        return NORIPAN_BAD_ARGUMENT
    if not is_grid(header.region.height, header.region.width):
        return refuse_game(error)
    lay_out(game, state, size)
    if game.room < 0 or (header.history and header.moves_used > <uint64_t>game.room):
        return refuse_game(error)
    return NORIPAN_OK


cdef inline int32_t check_history(noripan_error *error, const Game *game, const char *to) noexcept nogil:
    if not game.header.history:
        return refuse(error, "the game keeps no moves: to {}, start it with the option history", to)
    return NORIPAN_OK


cdef inline int32_t copy_bytes(
    noripan_context *context, uint8_t *target, const uint8_t *source, int64_t size
) noexcept nogil:
    cdef int64_t done = 0
    cdef int32_t status = NORIPAN_OK
    while done < size and status == NORIPAN_OK:
        memcpy(target + done, source + done, min(<int64_t>COPY_STRETCH, size - done))
        done += COPY_STRETCH
        status = spend(context, 0)
    return status


cdef inline int32_t prepare(
    Game *game, void *state, int64_t size, int32_t height, int32_t width, bint history, int64_t moves,
    noripan_error *error,
) noexcept nogil:
    """Lay out a game that is blank, and has no mark until its maker has filled it."""
    cdef Header *header = <Header *>state
    cdef int32_t status = (
        check_aligned(error, "game", state, 8)
        or check_room(error, "game", size, game_bytes(height * width, history, moves))
    )
    if status == NORIPAN_OK:
        memset(header, 0, sizeof(Header) - sizeof(header.region))
        header.region.height, header.region.width, header.history = height, width, history
        lay_out(game, state, size)
    return status


cdef inline int32_t replay(noripan_context *context, Game game, uint64_t count, noripan_error *error) noexcept nogil:
    """Go to the position after the first `count` moves. If that is stopped, the game stays where it was."""
    cdef Header *header = game.header
    if not is_inside(header.start_row, header.start_col, header.region.height, header.region.width):
        return refuse_game(error)
    header.stale = True
    cdef int32_t gained = start_region(
        context, &header.region, game.board, game.links, header.start_row, header.start_col
    )
    cdef uint8_t last_gain = game.board[header.start_row * header.region.width + header.start_col]
    cdef uint64_t move = 0
    while move < count and gained >= 0:
        gained = spread(context, &header.region, game.board, game.links, game.moves[move])
        if gained > 0:
            last_gain = game.moves[move]
        if gained >= 0:
            gained = spend(context, gained % STRETCH)
        move += 1
    if gained < 0:
        return gained
    header.color, header.owned, header.last_gain = header.region.color, header.region.owned, last_gain
    header.moves_used, header.stale = count, False
    return NORIPAN_OK


cdef inline int32_t catch_up(noripan_context *context, const Game *game, noripan_error *error) noexcept nogil:
    if not game.header.stale:
        return NORIPAN_OK
    return replay(context, game[0], game.header.moves_used, error) if game.header.history else refuse_game(error)


cdef inline bint has_finish(const Game *game) noexcept nogil:
    cdef const Header *header = game.header
    return (
        0 < header.finish_length <= finish_room(game.cells, header.history) and header.finish_from <= header.moves_used
    )


cdef inline bint wins_by(Game game, const uint8_t *moves, int64_t count) noexcept nogil:
    """Whether each move gains a cell, and the last wins. The region needs a replay afterward."""
    cdef int64_t move = 0
    while move < count and spread(NULL, &game.header.region, game.board, game.links, moves[move]) > 0:
        move += 1
    return move == count and game.header.region.owned == game.cells


cdef inline void keep_finish(const Game *game, const uint8_t *moves, int64_t count) noexcept nogil:
    memcpy(game.finish, moves, count)
    game.header.finish_from, game.header.finish_length = game.header.moves_used, count


cdef inline bint is_won(const Game *game) noexcept nogil:
    return game.header.owned == game.cells


cdef inline bint is_out_of_moves(const Game *game) noexcept nogil:
    return game.header.moves_used == <uint64_t>game.header.move_limit
