"""Users' compiled functions as the bots of a simulation."""

from functools import lru_cache
from typing import Any

import numba
import numpy as np

from noripan._core import _kernels, arrays
from noripan._core.arrays import Array
from noripan._core.numba_calls import compiled
from noripan._core.policies import FAILURE, INT32, POINTER, UINT64, Callback, Policy, ask, fixed, require_policy, view
from noripan.yut._layout import GAME

MOVE = _kernels.yut_move_dtype
NOTES = np.dtype([("failure", FAILURE), ("game", GAME)], align=True)


def _either(players: int, theirs: Policy, others: Policy) -> Policy:
    """`players` has a bit for each player."""

    @compiled
    def seated(game: Array, moves: Array, random: int) -> Any:
        if players >> game[0].state.player & 1:
            return np.int64(theirs(game, moves, random))
        return np.int64(others(game, moves, random))

    return seated


@lru_cache(maxsize=64)
def _function(seats: tuple[Policy | None, ...]) -> Any:
    policy, *others = distinct = [each for each in dict.fromkeys(seats) if each is not None]
    for each in distinct:
        require_policy(each, "game, moves, random", (fixed(GAME), fixed(MOVE)))
    for other in others:
        policy = _either(sum((each is other) << player for player, each in enumerate(seats)), other, policy)

    def call(user, state, size, moves, count, random):  # type: ignore[no-untyped-def]
        game = view(state, 1, GAME)
        arguments = game, view(moves, count, MOVE)
        return ask(policy, arguments, count, random, numba.carray(user, 1, NOTES), game)

    return numba.cfunc(INT32(POINTER, POINTER, numba.int64, POINTER, INT32, UINT64))(call)


def callback(bots: tuple[Any, ...]) -> Callback:
    """`bots` has a name or a policy for each player."""

    def recall(game: Array) -> tuple[Policy, tuple[Any, ...], int]:
        moves = np.empty(_kernels.YUT_MAX_MOVES, MOVE)
        count = _kernels.yut_game_legal_moves(game, moves)
        return bots[game["state"]["player"][0]], (game, arrays.frozen(moves[:count])), count

    return Callback(_function(tuple(bot if callable(bot) else None for bot in bots)), np.zeros(1, NOTES), recall)
