"""A user's compiled function as the bot of a simulation."""

from functools import lru_cache
from typing import Any

import numba
import numpy as np
from numba import types

from noripan._core import _kernels, arrays
from noripan._core.arrays import Array
from noripan._core.policies import FAILURE, INT32, POINTER, UINT64, Callback, Policy, ask, fixed, require_policy, view
from noripan.match3._compiled_game import Game
from noripan.match3._level import Level, state_of

MOST_MOVES = _kernels.MATCH3_MAX_LEGAL_MOVES
BARE = _kernels.match3_game_options(events=False, history=False)


@lru_cache(maxsize=64)
def _callback(policy: Policy, level_size: int, game_size: int) -> tuple[Any, np.dtype[np.void]]:
    """The C function, and the layout of the notes that it takes as its `user`."""
    game_type = types.NamedUniTuple(fixed(np.uint8), 3, Game)
    require_policy(policy, "game, board, moves, random", (game_type, fixed(np.uint8, 2), fixed(np.uint8, 2)))
    position = np.dtype([("state", np.uint8, game_size)])
    notes = np.dtype([("level", np.uint8, level_size), ("failure", FAILURE), ("game", position)], align=True)

    def call(user, state, size, board, height, width, moves, count, random):  # type: ignore[no-untyped-def]
        game = Game(view(user, level_size, np.uint8), view(state, size, np.uint8), view(state, 0, np.uint8))
        arguments = game, view(board, (height, width), np.uint8), view(moves, (count, 4), np.uint8)
        return ask(policy, arguments, count, random, numba.carray(user, 1, notes), view(state, 1, position))

    return numba.cfunc(INT32(POINTER, POINTER, types.int64, POINTER, INT32, INT32, POINTER, INT32, UINT64))(call), notes


def for_match3(policy: Policy, level: Level) -> Callback:
    prepared = state_of(level)
    function, layout = _callback(policy, len(prepared), _kernels.match3_game_start(BARE, prepared, 0, 0, None))
    notes = np.zeros(1, layout)
    notes["level"] = prepared

    def recall(position: Array) -> tuple[Policy, tuple[Any, ...], int]:
        state = position["state"][0]
        board, moves = np.empty(level.cells.shape, np.uint8), np.empty((MOST_MOVES, 4), np.uint8)
        _kernels.match3_game_read(prepared, state, _kernels.MATCH3_LAYER_COLOR, board)
        count = _kernels.match3_game_legal_moves(prepared, state, moves)
        return policy, (Game(prepared, state, state[:0]), arrays.frozen(board), arrays.frozen(moves[:count])), count

    return Callback(function, notes, recall)
