# A Flood-It move that touches only the cells it gains.
#
# Each cell beside the owned region waits in a linked list for its color: `region.border[color]` is the head, and
# `links[cell]` the next. A move empties one list, and the cells that it takes add their neighbors to the lists. So a
# whole game costs one visit a cell. A link holds a cell as row << 14 | col.
#
# C programs of the first release hold the struct and the links themselves, so their layout never changes.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from common.context cimport fill_bytes, spend
from noripan_api cimport NORIPAN_BAD_ARGUMENT, NORIPAN_FLOOD_OWNED, NORIPAN_OK, noripan_context, noripan_flood_game

cdef enum:
    COLORS = 256
    UNSEEN = -1
    END = -2
    COL_BITS = 14
    NEXT_ROW = 1 << COL_BITS
    STRETCH = 65536  # cells between looks at the context


cdef inline bint is_waiting(int32_t link) noexcept nogil:
    return link >= 0 or link == END


cdef inline void touch(
    int32_t *border, const uint8_t *board, int32_t *links, int64_t cell, int32_t link
) noexcept nogil:
    cdef uint8_t color
    if links[cell] == UNSEEN:
        color = board[cell]
        links[cell] = border[color]
        border[color] = link


cdef inline int32_t spread(
    noripan_context *context, noripan_flood_game *region, const uint8_t *board, int32_t *links, int32_t color
) noexcept nogil:
    """Recolor the region, and return the cells gained. NORIPAN_BAD_ARGUMENT means that the lists are damaged."""
    cdef int32_t *border = region.border
    cdef int64_t row, col, cell, height = region.height, width = region.width
    cdef int32_t link, gained = 0, status = NORIPAN_OK
    while border[color] != END:
        link = border[color]
        row, col = <uint32_t>link >> COL_BITS, link & (NEXT_ROW - 1)
        cell = row * width + col
        if row >= height or col >= width or not is_waiting(links[cell]):
            return NORIPAN_BAD_ARGUMENT
        border[color] = links[cell]
        links[cell] = NORIPAN_FLOOD_OWNED
        gained += 1
        if row > 0:
            touch(border, board, links, cell - width, link - NEXT_ROW)
        if row + 1 < height:
            touch(border, board, links, cell + width, link + NEXT_ROW)
        if col > 0:
            touch(border, board, links, cell - 1, link - 1)
        if col + 1 < width:
            touch(border, board, links, cell + 1, link + 1)
        if gained & (STRETCH - 1) == 0:
            status = spend(context, STRETCH)
            if status != NORIPAN_OK:
                break
    region.color = color
    region.owned = <uint32_t>region.owned + <uint32_t>gained
    return status or gained


cdef inline int32_t start_region(
    noripan_context *context, noripan_flood_game *region, const uint8_t *board, int32_t *links, int32_t row, int32_t col
) noexcept nogil:
    """Own the cells joined to (row, col) and no others, and return their number. The region's size must be set."""
    cdef int color
    region.owned = 0
    for color in range(COLORS):
        region.border[color] = END
    cdef int32_t status = fill_bytes(context, links, UNSEEN, <int64_t>region.height * region.width * sizeof(int32_t))
    if status != NORIPAN_OK:
        return status
    touch(region.border, board, links, row * region.width + col, row << COL_BITS | col)
    return spread(context, region, board, links, board[row * region.width + col])
