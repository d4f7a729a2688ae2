# An editor is the union-find of walls.pxd, laid out in the caller's memory:
#
#   Header | arc table | chain | parent | a NORIPAN_CELL_ byte for each cell
#
# A union-find cannot split, so removing a wall that touches another loads the chains again from those bytes.

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint32_t

from common.checks cimport (
    check_aligned, check_cell, check_given, check_room, check_sides, fail, refuse, refuse_state, say_more,
)
from common.context cimport is_grid, spend
from maps.walls cimport (
    ARC_TABLE_LENGTH, Walls, border_id, cell_at, chain_length, load_walls, size_walls, tabulate_arcs, try_wall,
    would_split_floor,
)
from noripan_api cimport (
    NORIPAN_CELL_FREE, NORIPAN_CELL_WALL, NORIPAN_MAX_SIDE, NORIPAN_NO_SOLUTION, NORIPAN_OK, noripan_context,
    noripan_error, noripan_grid_check_connected, noripan_grid_label_regions,
)

cdef enum:
    OPENED = 0x4E454401  # "NED", and the layout's version

cdef struct Header:
    uint32_t mark
    int32_t height
    int32_t width
    uint32_t fresh
    int32_t floor
    int32_t stale  # a stopped call left the chains half loaded

cdef struct Editor:
    Header *header
    Walls walls
    uint8_t *cells


cdef inline void lay_out(Editor *editor, void *state) noexcept nogil:
    editor.header = <Header *>state
    size_walls(&editor.walls, editor.header.height, editor.header.width)
    editor.walls.fresh = editor.header.fresh
    editor.walls.arcs = <int16_t *>(editor.header + 1)
    editor.walls.chain = <uint32_t *>(editor.walls.arcs + <int>ARC_TABLE_LENGTH)
    editor.walls.parent = editor.walls.chain + chain_length(&editor.walls)
    editor.cells = <uint8_t *>(editor.walls.parent + border_id(&editor.walls) + 1)


cdef int32_t reload(noripan_context *context, Editor *editor) noexcept nogil:
    cdef int32_t status = load_walls(context, &editor.walls, editor.cells, NORIPAN_CELL_WALL)
    editor.header.fresh = editor.walls.fresh
    editor.header.stale = status != NORIPAN_OK
    return status


cdef inline int64_t editor_bytes(int32_t height, int32_t width) noexcept nogil:
    cdef Walls walls
    size_walls(&walls, height, width)
    cdef int64_t other_bytes = sizeof(Header) + ARC_TABLE_LENGTH * sizeof(int16_t) + height * width
    return 4 * (chain_length(&walls) + border_id(&walls) + 1 + (other_bytes + 3) // 4)


cdef inline int32_t resume(
    noripan_context *context, Editor *editor, void *state, int64_t size, int32_t row, int32_t col, noripan_error *error
) noexcept nogil:
    """The first release aligned an editor to 4 bytes only, so this check is not `check_state`."""
    cdef const Header *header = <const Header *>state
    cdef int32_t status = check_given(error, "editor", state) or check_aligned(error, "editor", state, 4)
    if status != NORIPAN_OK:
        return status
    if (
        size < <int64_t>sizeof(Header) or header.mark != OPENED or not is_grid(header.height, header.width)
        or size < editor_bytes(header.height, header.width)
    ):
        return refuse_state(error, "editor", "noripan_maps_edit_start")
    lay_out(editor, state)
    status = check_cell(error, "cell", row, col, header.height, header.width)
    return status or (reload(context, editor) if header.stale else 0)


cdef inline bint is_spare(const Editor *editor, int32_t row, int32_t col) noexcept nogil:
    return editor.cells[row * editor.walls.width + col] == NORIPAN_CELL_FREE and editor.header.floor > 1


cdef inline bint can_place(Editor *editor, int32_t row, int32_t col) noexcept nogil:
    return is_spare(editor, row, col) and not would_split_floor(&editor.walls, cell_at(&editor.walls, row, col))


cdef int32_t refuse_floor(noripan_context *context, Editor *editor, noripan_error *error) noexcept nogil:
    """Count the regions, in the memory of an editor that will not start. Its cells are 1 for a wall."""
    cdef int32_t cell, height = editor.walls.height, width = editor.walls.width
    for cell in range(height * width):
        editor.cells[cell] ^= 1
    cdef int32_t regions = noripan_grid_label_regions(
        context, NULL, editor.cells, height, width, <int32_t *>editor.walls.chain, error
    )
    if regions < 0:
        return regions
    fail(error, NORIPAN_NO_SOLUTION, "walls must leave one region of floor, not {,}", regions)
    if regions:
        say_more(error, "; maps.repair joins them")
    return NORIPAN_NO_SOLUTION


cdef public int64_t noripan_maps_edit_start(
    noripan_context *context, const uint8_t *cells, int32_t height, int32_t width, void *state, int64_t size,
    noripan_error *error,
) noexcept nogil:
    cdef int32_t status = check_sides(error, "walls", height, width, NORIPAN_MAX_SIDE)
    if status != NORIPAN_OK or state == NULL:
        return <int64_t>status or editor_bytes(height, width)
    status = (
        check_given(error, "cells", cells) or check_aligned(error, "editor", state, 4)
        or check_room(error, "editor", size, editor_bytes(height, width))
    )
    if status != NORIPAN_OK:
        return status
    cdef Editor editor
    cdef int32_t cell, floor = 0
    cdef uint8_t connected = False
    (<Header *>state)[0] = Header(0, height, width, 0, 0, False)
    lay_out(&editor, state)
    for cell in range(height * width):
        if cells[cell] > NORIPAN_CELL_WALL:
            return refuse(
                error, "the cell ({}, {}) must be free, floor or a wall, not {}", cell // width, cell % width,
                cells[cell],
            )
        editor.cells[cell] = cells[cell] == NORIPAN_CELL_WALL
        floor += cells[cell] != NORIPAN_CELL_WALL
    status = noripan_grid_check_connected(context, NULL, editor.cells, 1, height, width, &connected, error)
    if status != NORIPAN_OK or not connected or floor == 0:
        return status or refuse_floor(context, &editor, error)
    for cell in range(height * width):
        editor.cells[cell] = cells[cell]
    tabulate_arcs(&editor.walls)
    editor.header.mark, editor.header.floor = OPENED, floor
    return <int64_t>reload(context, &editor) or editor_bytes(height, width)


cdef public int32_t noripan_maps_edit_can_place(
    void *state, int64_t size, int32_t row, int32_t col, noripan_error *error
) noexcept nogil:
    cdef Editor editor
    return resume(NULL, &editor, state, size, row, col, error) or <int32_t>can_place(&editor, row, col)


cdef public int32_t noripan_maps_edit_place(
    void *state, int64_t size, int32_t row, int32_t col, noripan_error *error
) noexcept nogil:
    cdef Editor editor
    cdef int32_t status = resume(NULL, &editor, state, size, row, col, error)
    if status != NORIPAN_OK:
        return status
    if not is_spare(&editor, row, col) or not try_wall(&editor.walls, cell_at(&editor.walls, row, col)):
        return 0
    editor.cells[row * editor.walls.width + col] = NORIPAN_CELL_WALL
    editor.header.fresh = editor.walls.fresh
    editor.header.floor -= 1
    editor.header.stale = editor.walls.fresh == 0  # removed walls keep their ids, so ids can run out
    return 1


cdef public int32_t noripan_maps_edit_remove(
    noripan_context *context, void *state, int64_t size, int32_t row, int32_t col, noripan_error *error
) noexcept nogil:
    cdef Editor editor
    cdef int32_t status = resume(context, &editor, state, size, row, col, error)
    if status != NORIPAN_OK:
        return status
    cdef uint8_t *cell = editor.cells + row * editor.walls.width + col
    cdef uint32_t *at = editor.walls.chain + cell_at(&editor.walls, row, col)
    cdef int64_t stride = editor.walls.stride
    if at[0] == 0 or (at[-stride] and at[-1] and at[1] and at[stride]):
        return 0
    cell[0] = NORIPAN_CELL_FREE
    at[0] = 0
    cdef uint32_t around = 0
    cdef int side
    for side in range(-1, 2):
        around |= at[side - stride] | at[side] | at[side + stride]
    if around:
        status = reload(context, &editor)
    if status != NORIPAN_OK:
        cell[0] = NORIPAN_CELL_WALL
        return status
    editor.header.floor += 1
    return 1


cdef public int32_t noripan_maps_edit_read(
    noripan_context *context, void *state, int64_t size, uint8_t *walls, uint8_t *placeable, noripan_error *error
) noexcept nogil:
    cdef Editor editor
    cdef int32_t row = 0, col, width, status = resume(context, &editor, state, size, 0, 0, error)
    while status == NORIPAN_OK and row < editor.walls.height:
        width = editor.walls.width
        if walls != NULL:
            for col in range(width):
                walls[row * width + col] = editor.cells[row * width + col] == NORIPAN_CELL_WALL
        if placeable != NULL:
            for col in range(width):
                placeable[row * width + col] = can_place(&editor, row, col)
        status = spend(context, width)
        row += 1
    return status
