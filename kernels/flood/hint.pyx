# A hint is the next move of a finish that the solver found. The game keeps it, so following hints costs one search.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy

from common.checks cimport check_sides
from common.context cimport spend
from common.options cimport read_options, write_defaults
from flood.options cimport DEFAULT_MEMORY, read_solve_options, solve_defaults
from flood.regions cimport MAX_CELLS
from flood.state cimport Game, Header, catch_up, has_finish, is_won, resume
from noripan_api cimport (
    NORIPAN_FLOOD_MAX_SIDE, NORIPAN_FLOOD_NO_HINT, NORIPAN_FLOOD_OWNED, NORIPAN_OK, NORIPAN_UNSET, noripan_context,
    noripan_error, noripan_flood_find_solutions, noripan_flood_hint_options, noripan_flood_result,
    noripan_flood_solve_options,
)


cdef inline noripan_flood_hint_options defaults() noexcept nogil:
    return noripan_flood_hint_options(
        struct_size=sizeof(noripan_flood_hint_options), work_budget=NORIPAN_UNSET, memory_budget=DEFAULT_MEMORY
    )


cdef public int32_t noripan_flood_hint_defaults(noripan_flood_hint_options *options, int32_t size) noexcept nogil:
    cdef noripan_flood_hint_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef bint follows_finish(const Game *game) noexcept nogil:
    cdef uint64_t followed = game.header.moves_used - game.header.finish_from
    return (
        has_finish(game) and followed < game.header.finish_length
        and memcmp(game.moves + game.header.finish_from, game.finish, followed) == 0
    )


cdef int32_t find_finish(
    noripan_context *context, const noripan_flood_solve_options *options, const Game *game, noripan_error *error
) noexcept nogil:
    """Returns its first move. The region takes a color of the board, as one more could pass the solver's limit."""
    cdef Header *header = game.header
    cdef uint8_t[MAX_CELLS] board, moves
    cdef noripan_flood_result result
    cdef int64_t cell
    for cell in range(game.cells):
        board[cell] = header.last_gain if game.links[cell] == NORIPAN_FLOOD_OWNED else game.board[cell]
    cdef int32_t status = noripan_flood_find_solutions(
        context, options, board, 1, header.region.height, header.region.width, header.start_row, header.start_col,
        moves, &result, error,
    )
    if status == NORIPAN_OK and header.history:
        memcpy(game.finish, moves, result.length)
        header.finish_from, header.finish_length = header.moves_used, result.length
    return status or moves[0]


cdef public int32_t noripan_flood_game_hint(
    noripan_context *context, const noripan_flood_hint_options *given, void *state, int64_t size, noripan_error *error
) noexcept nogil:
    cdef noripan_flood_hint_options options = defaults()
    cdef noripan_flood_solve_options search, wanted = solve_defaults()
    cdef Game game
    cdef int32_t status = read_options(error, given, &options, sizeof(options))
    wanted.work_budget, wanted.memory_budget, wanted.brief = options.work_budget, options.memory_budget, True
    status = status or resume(&game, state, size, error) or read_solve_options(error, &wanted, &search, game.cells)
    if status != NORIPAN_OK:
        return status
    if is_won(&game):
        return NORIPAN_FLOOD_NO_HINT
    if follows_finish(&game):
        return game.finish[game.header.moves_used - game.header.finish_from]
    return (
        check_sides(error, "board", game.header.region.height, game.header.region.width, NORIPAN_FLOOD_MAX_SIDE)
        or spend(context, 0) or catch_up(context, &game, error) or find_finish(context, &search, &game, error)
    )
