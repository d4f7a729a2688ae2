"""What `Match3Env` shows after each step."""

from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.string cimport memcpy

from noripan._core._bridge cimport INT8, INT32, UINT8, Span, State, as_span, await_turn, checked, new_array
from noripan._core._kernels cimport (
    noripan_match3_batch_observe, noripan_match3_game_describe, noripan_match3_level_describe,
)
from noripan_api cimport (
    NORIPAN_MATCH3_GOALS, NORIPAN_MATCH3_OBSERVED_GRIDS, noripan_error, noripan_match3_game_info,
    noripan_match3_level_info,
)


def observe(level_memory, State game not None, /):
    """The observation and the action mask of a game, given its opaque level."""
    cdef noripan_match3_level_info about
    cdef noripan_match3_game_info info
    cdef noripan_error error
    cdef Span level
    cdef void *grids_at
    cdef void *legal_at
    cdef void *goals_at
    cdef void *moves_at
    as_span(level_memory, 0, False, &level)
    checked(noripan_match3_level_describe(level.at, level.size, &about, sizeof(about), &error), &error)
    grids = new_array(UINT8, False, &grids_at, NORIPAN_MATCH3_OBSERVED_GRIDS, about.height, about.width)
    legal = new_array(INT8, False, &legal_at, 2 * about.height * about.width, -1, -1)
    goals_left = new_array(INT32, False, &goals_at, NORIPAN_MATCH3_GOALS, -1, -1)
    moves_left = new_array(INT32, False, &moves_at, 1, -1, -1)
    await_turn(game)
    checked(noripan_match3_game_describe(level.at, level.size, game.at, game.size, &info, sizeof(info), &error), &error)
    checked(
        noripan_match3_batch_observe(
            NULL, level.at, level.size, game.at, game.size, 1, <uint8_t *>grids_at, NORIPAN_MATCH3_OBSERVED_GRIDS,
            <int8_t *>legal_at, <int32_t *>goals_at, NORIPAN_MATCH3_GOALS, &error,
        ),
        &error,
    )
    memcpy(moves_at, &info.moves_left, sizeof(int32_t))
    return {"goals_left": goals_left, "layers": grids, "moves_left": moves_left}, legal
