# Many games on one board, by the player of player.pxd.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from common.checks cimport check_cell, check_given, check_output, check_sides
from common.context cimport release, spend
from common.options cimport read_options, write_defaults
from common.rng cimport Rng, stream
from common.skill cimport check_skill
from flood.options cimport check_move_limit
from flood.player cimport Choices, Player, begin_game, choose, open_player, player_skill, take, weigh
from noripan_api cimport (
    NORIPAN_FLOOD_MAX_SIDE, NORIPAN_OK, NORIPAN_UNSET, noripan_context, noripan_error, noripan_flood_simulate_options,
)


cdef inline noripan_flood_simulate_options defaults() noexcept nogil:
    return noripan_flood_simulate_options(
        struct_size=sizeof(noripan_flood_simulate_options), skill=1, move_limit=NORIPAN_UNSET
    )


cdef public int32_t noripan_flood_simulate_defaults(
    noripan_flood_simulate_options *options, int32_t size
) noexcept nogil:
    cdef noripan_flood_simulate_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef int32_t play_game(Player *player, Rng rng, int32_t skill, int64_t move_limit, uint8_t *won) noexcept nogil:
    """Returns the moves used."""
    cdef Choices choices
    cdef int32_t moves = 0
    begin_game(player)
    while True:
        weigh(player, &rng, &choices)
        if choices.count == 0 or moves == move_limit:
            won[0] = choices.count == 0
            return moves
        take(player, choose(&choices, &rng, skill))
        moves += 1


cdef public int32_t noripan_flood_simulate_games(
    noripan_context *context, const noripan_flood_simulate_options *given, const uint8_t *board, int32_t height,
    int32_t width, int32_t row, int32_t col, uint64_t seed, uint64_t first, int64_t count, uint8_t *won,
    int32_t *moves_used, noripan_error *error,
) noexcept nogil:
    cdef noripan_flood_simulate_options options = defaults()
    cdef Player player
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options))
        or check_skill(error, "skill", options.skill) or check_move_limit(error, options.move_limit)
        or check_given(error, "board", board) or check_sides(error, "board", height, width, NORIPAN_FLOOD_MAX_SIDE)
        or check_cell(error, "start", row, col, height, width)
        or check_output(error, "won", won, count) or check_output(error, "moves_used", moves_used, count)
        or open_player(context, &player, board, height, width, row * width + col, error)
    )
    if status != NORIPAN_OK:
        return status
    cdef int32_t skill = player_skill(options.skill)
    cdef int64_t index = 0
    while index < count and status == NORIPAN_OK:
        moves_used[index] = play_game(&player, stream(seed, first + index), skill, options.move_limit, won + index)
        status = spend(context, moves_used[index])
        index += 1
    release(context, player.block)
    return status
