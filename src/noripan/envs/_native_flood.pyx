"""What FloodEnv reads of its game at every step."""

from libc.stdint cimport int32_t, uint8_t

from noripan._core._bridge cimport INT8, INT32, UINT8, State, await_turn, checked, new_array
from noripan._core._kernels cimport (
    noripan_flood_game_describe, noripan_flood_game_read, noripan_flood_game_useful_colors,
)
from noripan_api cimport NORIPAN_UNSET, noripan_error, noripan_flood_game_info


def is_useful(State game not None, uint8_t color, /):
    """Whether playing a color would gain a cell."""
    cdef noripan_error error
    cdef uint8_t[256] useful
    await_turn(game)
    checked(noripan_flood_game_useful_colors(NULL, game.at, game.size, useful, color + 1, &error), &error)
    return useful[color] != 0


def observe(State game not None, uint8_t colors, /):
    """The observation and the action mask, as new arrays."""
    cdef noripan_error error
    cdef noripan_flood_game_info info
    cdef void *board
    cdef void *owned
    cdef void *useful
    cdef void *moves_left = NULL
    await_turn(game)
    checked(noripan_flood_game_describe(game.at, game.size, &info, sizeof(info), &error), &error)
    observation = {
        "board": new_array(UINT8, False, &board, info.height, info.width, -1),
        "owned": new_array(UINT8, False, &owned, info.height, info.width, -1),
    }
    if info.move_limit != NORIPAN_UNSET:
        observation["moves_left"] = new_array(INT32, False, &moves_left, 1, -1, -1)
    mask = new_array(INT8, False, &useful, colors, -1, -1)
    await_turn(game)
    cdef int32_t status = (
        noripan_flood_game_read(
            NULL, game.at, game.size, info.height, info.width, <uint8_t *>board, <uint8_t *>owned, NULL, &error
        )
        or noripan_flood_game_useful_colors(NULL, game.at, game.size, <uint8_t *>useful, colors, &error)
        or noripan_flood_game_describe(game.at, game.size, &info, sizeof(info), &error)
    )
    checked(status, &error)
    if moves_left != NULL:
        (<int32_t *>moves_left)[0] = info.move_limit - info.moves_used
    return observation, mask
