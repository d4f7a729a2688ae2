# Flood-It levels with a proven par.
#
# A level starts as a board of random colors. To reach a requested par it is changed a few cells at a time, and a change
# stays unless it takes the par further off. Only the true par steers this, so a better solver gives the same boards.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from common.context cimport is_inside, spend
from common.rng cimport Rng, below, stream
from flood.regions cimport MAX_CELLS
from noripan_api cimport (
    NORIPAN_BUDGET_SPENT, NORIPAN_NO_SOLUTION, NORIPAN_NOT_FOUND, NORIPAN_OK, noripan_context,
    noripan_flood_find_solutions, noripan_flood_result, noripan_flood_solve_options,
)

cdef enum:
    CELLS_PER_CHANGE = 16  # one cell in this many changes for each move that the par is off
    MOST_CHANGES = 16  # for each cell, in one attempt
    RECOLOR_TRIES = 8
    SIGHT = 3  # cells

cdef struct Recipe:
    noripan_context *context
    const noripan_flood_solve_options *options
    int height
    int width
    int colors
    int row
    int col
    int par  # negative for any
    int attempts


cdef inline void deal(const Recipe *recipe, Rng *rng, uint8_t *board) noexcept nogil:
    """Random colors, or for a par of 0 a single one."""
    cdef int cell, colors = recipe.colors, par = recipe.par
    for cell in range(recipe.height * recipe.width):
        board[cell] = below(rng, colors) if par or cell == 0 else board[0]


cdef inline void merge_cell(Rng *rng, uint8_t *board, int height, int width) noexcept nogil:
    """Give a random cell the color of a neighbor, which tends to shorten the solution."""
    cdef int cell = below(rng, height * width)
    cdef int side = below(rng, 4)
    cdef int row = cell // width + (side == 0) - (side == 1), col = cell % width + (side == 2) - (side == 3)
    if is_inside(row, col, height, width):
        board[cell] = board[row * width + col]


cdef inline int likeness(const uint8_t *board, int height, int width, int row, int col, int color) noexcept nogil:
    """How much of a color lies around a cell, the nearest counting most."""
    cdef int r, c, distance, total = 0
    for r in range(max(0, row - SIGHT), min(height, row + SIGHT + 1)):
        for c in range(max(0, col - SIGHT), min(width, col + SIGHT + 1)):
            distance = abs(r - row) + abs(c - col)
            if 0 < distance <= SIGHT and board[r * width + c] == color:
                total += 1 << 2 * (SIGHT - distance)
    return total


cdef inline void set_cell_apart(Rng *rng, uint8_t *board, int height, int width, int colors) noexcept nogil:
    """Give a random cell the one of a few colors that is rarest around it, which tends to lengthen the solution."""
    cdef int _, color, found, least = INT32_MAX, cell = below(rng, height * width)
    for _ in range(RECOLOR_TRIES):
        color = below(rng, colors)
        found = likeness(board, height, width, cell // width, cell % width, color)
        if found < least:
            board[cell], least = color, found


cdef inline int32_t proven_par(const Recipe *recipe, const uint8_t *board, uint8_t *moves) noexcept nogil:
    cdef noripan_flood_result result
    # A board of one region needs no search, and must still count against the budget.
    cdef int32_t status = spend(recipe.context, 1) or noripan_flood_find_solutions(
        recipe.context, recipe.options, board, 1, recipe.height, recipe.width, recipe.row, recipe.col, moves, &result,
        NULL,
    )
    return status or (result.length if result.lower_bound == result.length else NORIPAN_BUDGET_SPENT)


cdef inline int32_t make_level(const Recipe *recipe, Rng rng, uint8_t *board, uint8_t *moves) noexcept nogil:
    """Returns the par, or a status."""
    cdef uint8_t[MAX_CELLS] changed
    cdef int _, most, attempts = 0, par = recipe.par, cells = recipe.height * recipe.width
    if par >= cells:
        return NORIPAN_NO_SOLUTION
    deal(recipe, &rng, board)
    cdef int32_t trial, found = proven_par(recipe, board, moves)
    while found >= 0 and par >= 0 and found != par:
        if attempts == recipe.attempts:
            return NORIPAN_NOT_FOUND
        attempts += 1
        memcpy(changed, board, cells)
        most = 2 + cells * abs(found - par) // CELLS_PER_CHANGE
        if found > par:  # a low par needs wide regions, which take many merges to grow
            most *= 1 + (recipe.height + recipe.width + recipe.colors) // (2 * par)
        for _ in range(1 + below(&rng, min(most, MOST_CHANGES * cells))):
            if found > par:
                merge_cell(&rng, changed, recipe.height, recipe.width)
            else:
                set_cell_apart(&rng, changed, recipe.height, recipe.width, recipe.colors)
        trial = proven_par(recipe, changed, moves)
        if trial < 0 or abs(trial - par) <= abs(found - par):
            found = trial
            memcpy(board, changed, cells)
    return found


cdef inline int32_t make_levels(
    const Recipe *recipe, uint64_t seed, uint64_t first, int64_t count, uint8_t *boards, int32_t *pars, uint8_t *moves,
    uint64_t *failed,
) noexcept nogil:
    """It stops at a level that fails, and gives that item's index in `failed`."""
    cdef int64_t index, cells = recipe.height * recipe.width
    for index in range(count):
        pars[index] = make_level(recipe, stream(seed, first + index), boards + index * cells, moves + index * cells)
        if pars[index] < 0:
            failed[0] = first + index
            return pars[index]
    return NORIPAN_OK
