# A play session: tiles move between the tray and the blanks.

from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memset

from crossword.lexicon cimport is_puzzle_size
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_BUDGET_SPENT, NORIPAN_CROSSWORD_ACROSS, NORIPAN_CROSSWORD_DOWN, NORIPAN_NO_SOLUTION,
    NORIPAN_OK, noripan_crossword_game,
)


cdef inline bint is_game(const noripan_crossword_game *game) noexcept nogil:
    return game != NULL and is_puzzle_size(game.height, game.width) and 0 <= game.tiles <= game.height * game.width


cdef inline bint is_cell(const noripan_crossword_game *game, int32_t cell) noexcept nogil:
    return 0 <= cell < game.height * game.width


cdef inline bint is_movable(const noripan_crossword_game *game, int32_t cell) noexcept nogil:
    return is_cell(game, cell) and game.movable[cell]


cdef inline bint is_right(const noripan_crossword_game *game, int32_t cell) noexcept nogil:
    return game.shown[cell] == game.answers[cell]


cdef inline void lift(noripan_crossword_game *game, int32_t tile) noexcept nogil:
    cdef int32_t cell = game.cell_of[tile]
    if is_cell(game, cell):
        game.unsolved += is_right(game, cell)
        game.shown[cell], game.cell_of[tile] = 0, -1


cdef int32_t clear_cell(noripan_crossword_game *game, int32_t cell) noexcept nogil:
    cdef int32_t tile
    for tile in range(game.tiles):
        if game.cell_of[tile] == cell:
            lift(game, tile)
            return tile
    return NORIPAN_NO_SOLUTION


cdef void move(noripan_crossword_game *game, int32_t tile, int32_t cell) noexcept nogil:
    lift(game, tile)
    clear_cell(game, cell)
    game.shown[cell], game.cell_of[tile] = game.tray[tile], cell
    game.unsolved -= is_right(game, cell)


cdef int32_t spare_tile(const noripan_crossword_game *game, uint32_t letter) noexcept nogil:
    """A tile with this letter: from the tray, or else from a cell where it is wrong. -1 for none."""
    cdef int32_t tile, misplaced = -1
    for tile in range(game.tiles):
        if game.tray[tile] == letter:
            if not is_cell(game, game.cell_of[tile]):
                return tile
            if not is_right(game, game.cell_of[tile]):
                misplaced = tile
    return misplaced


cdef public int32_t noripan_crossword_start(
    noripan_crossword_game *game, const uint32_t *grid, const uint8_t *blanks, const uint32_t *tray, int32_t height,
    int32_t width, int32_t hints,
) noexcept nogil:
    cdef int32_t cell, tile
    if game == NULL or grid == NULL or blanks == NULL or tray == NULL or not is_puzzle_size(height, width) or hints < 0:
        return NORIPAN_BAD_ARGUMENT
    memset(game, 0, sizeof(noripan_crossword_game))
    game.height, game.width, game.hints_left = height, width, hints
    for cell in range(height * width):
        game.answers[cell], game.movable[cell] = grid[cell], blanks[cell] != 0
        if blanks[cell]:
            game.tray[game.tiles], game.cell_of[game.tiles] = tray[game.tiles], -1
            game.tiles += 1
        else:
            game.shown[cell] = grid[cell]
    game.unsolved = game.tiles
    for cell in range(height * width):  # solve it once, to see that the tray can
        if blanks[cell]:
            tile = spare_tile(game, grid[cell])
            if tile < 0 or not grid[cell]:
                game.height = 0
                return NORIPAN_BAD_ARGUMENT
            move(game, tile, cell)
    for tile in range(game.tiles):
        lift(game, tile)
    return NORIPAN_OK


cdef bint is_word_right(
    const noripan_crossword_game *game, int32_t cell, int32_t step, int32_t at, int32_t side
) noexcept nogil:
    """The cell is `at` along a line of `side` cells."""
    cdef int32_t length = 0
    while at > 0 and game.answers[cell - step]:
        cell, at = cell - step, at - 1
    while at + length < side and game.answers[cell + length * step]:
        if not is_right(game, cell + length * step):
            return False
        length += 1
    return length > 1


cdef public int32_t noripan_crossword_complete(const noripan_crossword_game *game, int32_t cell) noexcept nogil:
    if not is_game(game) or not is_cell(game, cell):
        return NORIPAN_BAD_ARGUMENT
    if not game.answers[cell]:
        return 0
    return (
        NORIPAN_CROSSWORD_ACROSS * is_word_right(game, cell, 1, cell % game.width, game.width)
        | NORIPAN_CROSSWORD_DOWN * is_word_right(game, cell, game.width, cell // game.width, game.height)
    )


cdef public int32_t noripan_crossword_place(
    noripan_crossword_game *game, int32_t tile, int32_t cell
) noexcept nogil:
    if not is_game(game) or not is_movable(game, cell) or not 0 <= tile < game.tiles:
        return NORIPAN_BAD_ARGUMENT
    if game.cell_of[tile] >= 0 and not is_movable(game, game.cell_of[tile]):
        return NORIPAN_BAD_ARGUMENT
    move(game, tile, cell)
    return noripan_crossword_complete(game, cell)


cdef public int32_t noripan_crossword_remove(noripan_crossword_game *game, int32_t cell) noexcept nogil:
    if not is_game(game) or not is_movable(game, cell):
        return NORIPAN_BAD_ARGUMENT
    return clear_cell(game, cell)


cdef public int32_t noripan_crossword_hint(noripan_crossword_game *game, int32_t cell) noexcept nogil:
    if not is_game(game) or cell != -1 and not is_cell(game, cell):
        return NORIPAN_BAD_ARGUMENT
    if cell == -1:
        cell = 0
        while is_cell(game, cell + 1) and is_right(game, cell):
            cell += 1
    if is_right(game, cell):
        return NORIPAN_NO_SOLUTION
    if game.hints_left <= 0:
        return NORIPAN_BUDGET_SPENT
    cdef int32_t tile = spare_tile(game, game.answers[cell])
    if tile < 0:
        return NORIPAN_BAD_ARGUMENT
    move(game, tile, cell)
    game.movable[cell] = 0
    game.hints_left -= 1
    return cell
