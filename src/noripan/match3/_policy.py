"""A user's compiled function as the bot of a simulation."""

from functools import lru_cache
from typing import Any

import numba
import numpy as np
from numba import types

from noripan._core import _kernels, arrays
from noripan._core.arrays import Array
from noripan._core.policies import FAILURE, INT32, POINTER, UINT64, Callback, Policy, ask, fixed, require_policy, view
from noripan.jit import match3

MOST_MOVES = _kernels.MATCH3_MAX_LEGAL_MOVES
LEVEL, MATCH3_GAME, TILES = _kernels.match3_level_dtype, _kernels.match3_game_dtype, _kernels.match3_tiles_dtype
MATCH3_NOTES = np.dtype([("level", LEVEL), ("failure", FAILURE), ("game", MATCH3_GAME)], align=True)


@lru_cache(maxsize=64)
def _match3_function(policy: Policy) -> Any:
    game = types.NamedTuple((fixed(LEVEL), fixed(MATCH3_GAME), fixed(TILES)), match3.Game)
    require_policy(policy, "game, board, moves, random", (game, fixed(np.uint8, 2), fixed(np.uint8, 2)))

    def call(user, state, board, height, width, moves, count, random):  # type: ignore[no-untyped-def]
        game = match3.Game(view(user, 1, LEVEL), view(state, 1, MATCH3_GAME), view(user, 0, TILES))
        arguments = game, view(board, (height, width), np.uint8), view(moves, (count, 4), np.uint8)
        return ask(policy, arguments, count, random, numba.carray(user, 1, MATCH3_NOTES), game.state)

    return numba.cfunc(INT32(POINTER, POINTER, POINTER, INT32, INT32, POINTER, INT32, UINT64))(call)


def for_match3(policy: Policy, level: Array) -> Callback:
    notes = np.zeros(1, MATCH3_NOTES)
    notes["level"] = level

    def recall(state: Array) -> tuple[Policy, tuple[Any, ...], int]:
        game = match3.Game(arrays.frozen(level.copy()), state, arrays.frozen(np.empty(0, TILES)))
        board, moves = np.empty(level[["height", "width"]].item(), np.uint8), np.empty((MOST_MOVES, 4), np.uint8)
        _kernels.match3_read(level, state, match3.COLOR, board)
        count = _kernels.match3_legal_moves(state, moves)
        return policy, (game, arrays.frozen(board), arrays.frozen(moves[:count])), count

    return Callback(_match3_function(policy), notes, recall)
