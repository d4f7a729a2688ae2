"""A user's compiled function as the bot of a simulation."""

from functools import lru_cache
from typing import Any

import numba
import numpy as np
from numba import types

from noripan._core import _kernels, arrays
from noripan._core.arrays import Array
from noripan._core.policies import FAILURE, INT32, POINTER, UINT64, Callback, Policy, ask, fixed, require_policy, view
from noripan.match3._compiled_game import Game, prepared
from noripan.match3._level import Level

MOST_MOVES = _kernels.MATCH3_MAX_LEGAL_MOVES
BARE = _kernels.match3_game_options(events=False, history=False)
# The callback's notes start with this, and the level and the failed game follow. Their sizes differ from level to
# level, and one compiled callback serves them all. `ask` saves a game of a fixed size, so it gets only a word of one.
HEAD = np.dtype(
    [("failure", FAILURE), ("game", np.int64), ("level_size", np.int64), ("game_size", np.int64)], align=True
)
HEAD_SIZE = HEAD.itemsize


@lru_cache(maxsize=64)
def _callback(policy: Policy) -> Any:
    """The C function, which takes the notes as its `user`."""
    game_type = types.NamedUniTuple(fixed(np.uint8), 3, Game)
    require_policy(policy, "game, board, moves, random", (game_type, fixed(np.uint8, 2), fixed(np.uint8, 2)))

    def call(user, state, size, board, height, width, moves, count, random):  # type: ignore[no-untyped-def]
        head, position = numba.carray(user, 1, HEAD), view(state, size, np.uint8)
        level_end, game_size = HEAD_SIZE + head[0].level_size, head[0].game_size
        game = Game(view(user, level_end, np.uint8)[HEAD_SIZE:], position, view(state, 0, np.uint8))
        arguments = game, view(board, (height, width), np.uint8), view(moves, (count, 4), np.uint8)
        index = ask(policy, arguments, count, random, head, view(state, 1, np.int64))
        if index < 0:
            notes = numba.carray(user, level_end + game_size, np.uint8)
            for i in range(min(size, game_size)):
                notes[level_end + i] = position[i]
        return index

    return numba.cfunc(INT32(POINTER, POINTER, types.int64, POINTER, INT32, INT32, POINTER, INT32, UINT64))(call)


def for_match3(policy: Policy, level: Level) -> Callback:
    function, held = _callback(policy), prepared(level)
    game_size = _kernels.match3_game_start(BARE, held, 0, 0, None)
    head = [("failure", FAILURE), ("word", np.int64), ("sizes", np.int64, 2)]
    notes = np.zeros(1, np.dtype([*head, ("level", np.uint8, len(held)), ("game", np.uint8, game_size)], align=True))
    notes["sizes"], notes["level"] = (len(held), game_size), held

    def recall(position: Array) -> tuple[Policy, tuple[Any, ...], int]:
        state = position[0]
        board, moves = np.empty(level.cells.shape, np.uint8), np.empty((MOST_MOVES, 4), np.uint8)
        _kernels.match3_game_read(held, state, _kernels.MATCH3_LAYER_COLOR, board)
        count = _kernels.match3_game_legal_moves(held, state, moves)
        return policy, (Game(held, state, state[:0]), arrays.frozen(board), arrays.frozen(moves[:count])), count

    return Callback(function, notes, recall)
