# A hint is the next move of a finish that the solver found. The game keeps it, so following hints costs one search.
# Under full skill, that move is only the likeliest of those that the player of player.pxd weighs.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy

from common.bits cimport bit
from common.checks cimport check_cell, check_least, check_output, check_sides, refuse
from common.context cimport release, spend
from common.options cimport read_options, write_defaults
from common.rng cimport Rng, stream
from common.skill cimport FULL_SKILL, check_skill, skill_of
from flood.options cimport DEFAULT_MEMORY, read_solve_options, solve_defaults
from flood.player cimport Choices, Player, begin_game, choose, favor, open_player, player_skill, weigh
from flood.regions cimport MAX_CELLS
from flood.state cimport Game, Header, catch_up, check_history, has_finish, is_won, keep_finish, resume, wins_by
from noripan_api cimport (
    NORIPAN_FLOOD_MAX_SIDE, NORIPAN_FLOOD_NO_HINT, NORIPAN_FLOOD_OWNED, NORIPAN_OK, NORIPAN_UNSET, noripan_context,
    noripan_error, noripan_flood_find_solutions, noripan_flood_hint_options, noripan_flood_result,
    noripan_flood_solve_options,
)


cdef inline noripan_flood_hint_options defaults() noexcept nogil:
    return noripan_flood_hint_options(
        struct_size=sizeof(noripan_flood_hint_options), work_budget=NORIPAN_UNSET, memory_budget=DEFAULT_MEMORY,
        skill=1, seed=0,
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


cdef inline const uint8_t *rest_of_finish(const Game *game) noexcept nogil:
    return game.finish + (game.header.moves_used - game.header.finish_from)


cdef int32_t check_reach(noripan_error *error, const Game *game) noexcept nogil:
    return check_sides(error, "board", game.header.region.height, game.header.region.width, NORIPAN_FLOOD_MAX_SIDE)


cdef void read_board(const Game *game, uint8_t *board) noexcept nogil:
    """The region takes a color of the board, as one more could pass the solver's limit."""
    cdef int64_t cell
    for cell in range(game.cells):
        board[cell] = game.header.last_gain if game.links[cell] == NORIPAN_FLOOD_OWNED else game.board[cell]


cdef int32_t find_finish(
    noripan_context *context, const noripan_flood_solve_options *options, const Game *game, const uint8_t *board,
    noripan_error *error,
) noexcept nogil:
    """Returns its first move."""
    cdef Header *header = game.header
    cdef uint8_t[MAX_CELLS] moves
    cdef noripan_flood_result result
    cdef int32_t status = noripan_flood_find_solutions(
        context, options, board, 1, header.region.height, header.region.width, header.start_row, header.start_col,
        moves, &result, error,
    )
    if status == NORIPAN_OK and header.history:
        keep_finish(game, moves, result.length)
    return status or moves[0]


cdef int32_t stray_from(
    noripan_context *context, const noripan_flood_hint_options *options, const Header *header, const uint8_t *board,
    int32_t best, noripan_error *error,
) noexcept nogil:
    """The color that a player of some skill plays, where the solver plays `best`."""
    cdef Player player
    cdef Choices choices
    cdef Rng rng = stream(options.seed, header.owned)
    cdef int index, height = header.region.height, width = header.region.width
    cdef int32_t status = (
        check_cell(error, "start", header.start_row, header.start_col, height, width)
        or open_player(context, &player, board, height, width, header.start_row * width + header.start_col, error)
    )
    if status != NORIPAN_OK:
        return status
    begin_game(&player)
    weigh(&player, &rng, &choices)
    release(context, player.block)
    for index in range(choices.count):
        if player.values[choices.colors[index]] == best:
            favor(&choices, bit(index))
            return player.values[choose(&choices, &rng, player_skill(options.skill))]
    return best


cdef public int32_t noripan_flood_game_hint(
    noripan_context *context, const noripan_flood_hint_options *given, void *state, int64_t size, noripan_error *error
) noexcept nogil:
    cdef noripan_flood_hint_options options = defaults()
    cdef noripan_flood_solve_options search, wanted = solve_defaults()
    cdef Game game
    cdef uint8_t[MAX_CELLS] board
    cdef int32_t status = read_options(error, given, &options, sizeof(options))
    wanted.work_budget, wanted.memory_budget, wanted.brief = options.work_budget, options.memory_budget, True
    status = (
        status or resume(&game, state, size, error) or read_solve_options(error, &wanted, &search, game.cells)
        or check_skill(error, "skill", options.skill)
    )
    if status != NORIPAN_OK:
        return status
    if is_won(&game):
        return NORIPAN_FLOOD_NO_HINT
    cdef bint known = follows_finish(&game), errs = skill_of(options.skill) < FULL_SKILL
    if errs or not known:
        status = check_reach(error, &game) or spend(context, 0) or catch_up(context, &game, error)
        if status != NORIPAN_OK:
            return status
        read_board(&game, board)
    cdef int32_t best = rest_of_finish(&game)[0] if known else find_finish(context, &search, &game, board, error)
    return stray_from(context, &options, game.header, board, best, error) if errs and best >= 0 else best


cdef public int64_t noripan_flood_game_finish(
    const void *state, int64_t size, uint8_t *moves, int64_t capacity, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t status = (
        resume(&game, state, size, error) or check_least(error, "capacity", capacity, 0)
        or check_output(error, "moves", moves, capacity)
    )
    if status != NORIPAN_OK or not follows_finish(&game):
        return status
    cdef int64_t left = game.finish + game.header.finish_length - rest_of_finish(&game)
    if capacity:
        memcpy(moves, rest_of_finish(&game), min(capacity, left))
    return left


cdef public int32_t noripan_flood_game_set_finish(
    void *state, int64_t size, const uint8_t *moves, int64_t count, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int32_t status = (
        resume(&game, state, size, error) or check_history(error, &game, "give it a finish")
        or check_reach(error, &game) or check_output(error, "moves", moves, count) or catch_up(NULL, &game, error)
    )
    if status != NORIPAN_OK:
        return status
    if is_won(&game):
        return refuse(error, "the board is flooded already")
    game.header.stale = True
    if not (0 < count < game.cells and wins_by(game, moves, count)):
        return refuse(error, "the solution must gain a cell with each move, and flood the board")
    keep_finish(&game, moves, count)
    return catch_up(NULL, &game, error)
