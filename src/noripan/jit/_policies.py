"""A user's compiled function as the bot of a simulation.

A C callback cannot raise. When a policy fails, the callback saves the position in the caller's `notes`, and returns -1
to stop the kernel. Python then shows the policy that position again, to get its own exception.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core.errors import NumbaError
from numba.extending import intrinsic, is_jitted

from noripan._core import _kernels, arrays, batch, checks
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan.jit import match3, yut
from noripan.jit._native import compiled, inlined

Policy = Callable[..., Any]

RAISED, OUT_OF_RANGE = 1, 2
MOST_MOVES = _kernels.MATCH3_MAX_LEGAL_MOVES
LEVEL, MATCH3_GAME, TILES = _kernels.match3_level_dtype, _kernels.match3_game_dtype, _kernels.match3_tiles_dtype
YUT_GAME, YUT_MOVE = _kernels.yut_game_dtype, _kernels.yut_move_dtype
FAILURE = np.dtype([("kind", np.int64), ("index", np.int64), ("random", np.int64)], align=True)
MATCH3_NOTES = np.dtype([("level", LEVEL), ("failure", FAILURE), ("game", MATCH3_GAME)], align=True)
YUT_NOTES = np.dtype([("failure", FAILURE), ("game", YUT_GAME)], align=True)
POINTER, INT32, UINT64 = types.voidptr, types.int32, types.uint64


@dataclass(frozen=True)
class Callback:
    function: Any
    blank_notes: Array
    # From a game, as an array of one struct: the policy that was to move, its arguments up to `random`, and its moves.
    recall: Callable[[Array], tuple[Policy, tuple[Any, ...], int]]

    def run(self, bot: Array, simulate: Callable[[Array], int]) -> int:
        """Call `simulate` with a copy of the kernel's `bot` struct that points to the policy. Any thread may."""
        bot, notes = bot.copy(), self.blank_notes.copy()
        bot["policy"], bot["user"] = self.function.address, notes.ctypes.data
        status = simulate(bot)
        kind, index, random = notes["failure"].item()
        if not kind:
            return status
        policy, arguments, count = self.recall(arrays.frozen(notes["game"].copy()))
        name = f"the policy {policy.__name__}"
        if kind == OUT_OF_RANGE:
            raise InputError(f"{name} returned {index}, which is no legal move: it had moves 0 to {count - 1}")
        try:
            policy(*arguments, random)
        except Exception as error:
            raise InputError(f"{name} raised {error!r}") from error
        raise InputError(f"{name} raised an exception, and then did not in the same position")

    @staticmethod
    def cost(usual: int, games: int) -> int:
        """Nothing foretells a policy's time, so its games never block the thread that takes Ctrl-C."""
        return max(usual, batch.TOO_LONG_TO_BLOCK // max(games, 1) + 1)


@intrinsic  # type: ignore[untyped-decorator]
def _read_only(typing_context: Any, array: Any) -> Any:
    """For an array that owns no memory."""
    return array.copy(readonly=True)(array), lambda context, builder, signature, values: values[0]


@inlined
def _view(pointer: Any, shape: Any, dtype: Any) -> Any:
    return _read_only(numba.carray(pointer, shape, dtype))


def _require_policy(policy: Policy, parameters: str, arguments: tuple[Any, ...]) -> None:
    if not is_jitted(policy):
        raise InputError(f"a policy must be compiled by numba.njit, and {checks.shown(policy)} is not")
    name, dispatcher = f"the policy {policy.__name__}", numba.typeof(policy)
    try:
        signature = dispatcher.get_call_type(dispatcher.dispatcher.typingctx, (*arguments, types.int64), {})
    except (NumbaError, TypeError) as error:
        raise InputError(f"{name} does not compile with the parameters ({parameters}): {error}") from error
    if signature is None:
        raise InputError(f"{name} has a signature that does not fit ({parameters}); leave its types out")
    if not isinstance(signature.return_type, types.Integer):
        raise InputError(f"{name} must return the index of a move, not {signature.return_type}")


def _fixed(dtype: Any, dimensions: int = 1) -> Any:
    return types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C", readonly=True)


@inlined
def _ask(policy: Policy, arguments: Any, count: int, random: Any, notes: Any, state: Array) -> int:
    """A policy gets 32 random bits as an int64, because Numba makes a float of a uint64 and a length."""
    bits, index, kind = np.int64(random >> np.uint64(32)), np.int64(0), OUT_OF_RANGE
    given = arguments + (bits,)  # noqa: RUF005 (Numba cannot unpack into a tuple)
    try:
        index = np.int64(policy(*given))
    except Exception:
        kind = RAISED
    if kind != RAISED and 0 <= index < count:
        return int(index)
    noted = notes[0]
    noted.failure.kind, noted.failure.index, noted.failure.random, noted.game = kind, index, bits, state[0]
    return -1


@lru_cache(maxsize=64)
def _match3_function(policy: Policy) -> Any:
    game = types.NamedTuple((_fixed(LEVEL), _fixed(MATCH3_GAME), _fixed(TILES)), match3.Game)
    _require_policy(policy, "game, board, moves, random", (game, _fixed(np.uint8, 2), _fixed(np.uint8, 2)))

    def call(user, state, board, height, width, moves, count, random):  # type: ignore[no-untyped-def]
        game = match3.Game(_view(user, 1, LEVEL), _view(state, 1, MATCH3_GAME), _view(user, 0, TILES))
        arguments = game, _view(board, (height, width), np.uint8), _view(moves, (count, 4), np.uint8)
        return _ask(policy, arguments, count, random, numba.carray(user, 1, MATCH3_NOTES), game.state)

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


def _either(players: int, theirs: Policy, others: Policy) -> Policy:
    """`players` has a bit for each player."""

    @compiled
    def seated(game: Array, moves: Array, random: int) -> Any:
        if players >> yut.player(game) & 1:
            return np.int64(theirs(game, moves, random))
        return np.int64(others(game, moves, random))

    return seated


@lru_cache(maxsize=64)
def _yut_function(seats: tuple[Policy | None, ...]) -> Any:
    policy, *others = distinct = [each for each in dict.fromkeys(seats) if each is not None]
    for each in distinct:
        _require_policy(each, "game, moves, random", (_fixed(YUT_GAME), _fixed(YUT_MOVE)))
    for other in others:
        policy = _either(sum((each is other) << player for player, each in enumerate(seats)), other, policy)

    def call(user, state, moves, count, random):  # type: ignore[no-untyped-def]
        game = _view(state, 1, YUT_GAME)
        arguments = game, _view(moves, count, YUT_MOVE)
        return _ask(policy, arguments, count, random, numba.carray(user, 1, YUT_NOTES), game)

    return numba.cfunc(INT32(POINTER, POINTER, POINTER, INT32, UINT64))(call)


def for_yut(bots: tuple[Any, ...]) -> Callback:
    """`bots` has a name or a policy for each player."""

    def recall(game: Array) -> tuple[Policy, tuple[Any, ...], int]:
        moves = np.empty(_kernels.YUT_MAX_MOVES, YUT_MOVE)
        count = _kernels.yut_legal_moves(game, moves)
        return bots[game["state"]["player"][0]], (game, arrays.frozen(moves[:count])), count

    return Callback(
        _yut_function(tuple(bot if callable(bot) else None for bot in bots)), np.zeros(1, YUT_NOTES), recall
    )
