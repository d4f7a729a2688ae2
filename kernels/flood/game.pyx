# A Flood-It move that touches only the cells it gains.
#
# Each cell beside the owned region waits in a linked list for its color: `game.border[color]` is the head, and
# `links[cell]` the next. A move empties one list, and the cells that it takes add their neighbors to the lists. So a
# whole game costs one visit a cell. A link holds a cell as row << 14 | col.

from libc.stdint cimport int32_t, int64_t, uint8_t

from common.context cimport fill_bytes, is_grid, is_inside, spend
from noripan_api cimport NORIPAN_BAD_ARGUMENT, NORIPAN_FLOOD_OWNED, NORIPAN_OK, noripan_context, noripan_flood_game

cdef enum:
    UNSEEN = -1
    END = -2
    COL_BITS = 14
    STRETCH = 65536  # cells between looks at the context


cdef inline bint is_waiting(int32_t link) noexcept nogil:
    return link >= 0 or link == END


cdef inline void touch(
    noripan_flood_game *game, const uint8_t *board, int32_t *links, int32_t row, int32_t col
) noexcept nogil:
    cdef int32_t cell = row * game.width + col
    if is_inside(row, col, game.height, game.width) and links[cell] == UNSEEN:
        links[cell] = game.border[board[cell]]
        game.border[board[cell]] = row << COL_BITS | col


cdef public int32_t noripan_flood_play(
    noripan_context *context, noripan_flood_game *game, const uint8_t *board, int32_t *links, int32_t color
) noexcept nogil:
    if game == NULL or board == NULL or links == NULL or not 0 <= color <= 255:
        return NORIPAN_BAD_ARGUMENT
    cdef int32_t row, col, gained = 0, status = NORIPAN_OK
    while game.border[color] != END and status == NORIPAN_OK:
        row, col = game.border[color] >> COL_BITS, game.border[color] & ((1 << COL_BITS) - 1)
        if not is_inside(row, col, game.height, game.width) or not is_waiting(links[row * game.width + col]):
            return NORIPAN_BAD_ARGUMENT
        game.border[color] = links[row * game.width + col]
        links[row * game.width + col] = NORIPAN_FLOOD_OWNED
        gained += 1
        touch(game, board, links, row - 1, col)
        touch(game, board, links, row + 1, col)
        touch(game, board, links, row, col - 1)
        touch(game, board, links, row, col + 1)
        if gained % STRETCH == 0:
            status = spend(context, STRETCH)
    game.color = color
    game.owned += gained
    return status or gained


cdef public int32_t noripan_flood_start(
    noripan_context *context, noripan_flood_game *game, const uint8_t *board, int32_t *links, int32_t height,
    int32_t width, int32_t row, int32_t col,
) noexcept nogil:
    if game == NULL or board == NULL or links == NULL:
        return NORIPAN_BAD_ARGUMENT
    if not is_grid(height, width) or not is_inside(row, col, height, width):
        return NORIPAN_BAD_ARGUMENT
    cdef int64_t i
    game.height = height
    game.width = width
    game.owned = 0
    for i in range(256):
        game.border[i] = END
    cdef int32_t status = fill_bytes(context, links, UNSEEN, <int64_t>height * width * sizeof(int32_t))
    if status != NORIPAN_OK:
        return status
    touch(game, board, links, row, col)
    return noripan_flood_play(context, game, board, links, board[row * width + col])
