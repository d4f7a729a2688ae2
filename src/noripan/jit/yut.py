"""`noripan.yut` for compiled code. A move is a record of `steps`, `source` and `target`."""

from typing import Any

import numpy as np
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic

from noripan._core import _kernels, arrays
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan._core.numba_calls import compiled, kernel
from noripan._core.numba_options import with_options
from noripan.yut import Rules, tooling

__all__ = [
    "EXPERT",
    "HEURISTIC",
    "RANDOM",
    "SEARCH",
    "banked",
    "clone",
    "hint",
    "legal_moves",
    "must_throw",
    "pieces",
    "play",
    "player",
    "prepare",
    "side",
    "start",
    "throw",
    "winner",
]

RANDOM, HEURISTIC, SEARCH, EXPERT = (tooling.BOTS[name] for name in ("random", "heuristic", "search", "expert"))

_start, _legal_moves, _throw = kernel("yut_game_start"), kernel("yut_game_legal_moves"), kernel("yut_game_throw")
_play, _hint, _info = kernel("yut_game_play"), kernel("yut_game_hint"), kernel("yut_game_describe")
_GAME, _MOVE, _EVENT = tooling.GAME_DTYPE, _kernels.yut_move_dtype, _kernels.yut_event_dtype
_INFO, _OWN_STICKS = _kernels.yut_game_info_dtype, _kernels.YUT_OWN_STICKS
_MAX_MOVES, _MAX_EVENTS = _kernels.YUT_MAX_MOVES, _kernels.YUT_MAX_EVENTS
_WAITING, _FINISHED = _kernels.YUT_WAITING, _kernels.YUT_FINISHED


@intrinsic  # type: ignore[untyped-decorator]
def _memory(typing_context: Any, game: Any) -> Any:
    """A game's record as the bytes that a kernel takes. Unlike a view it holds no reference: do not keep it."""
    if not isinstance(game, types.Array) or game.dtype != from_dtype(_GAME) or game.layout != "C":
        raise TypingError(f"game must come from jit.yut.start, and is {game}")
    result = types.Array(types.uint8, 1, "C", readonly=not game.mutable)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        given, made = (
            context.make_array(game)(context, builder, values[0]),
            context.make_array(result)(context, builder),
        )
        data, length = builder.bitcast(given.data, made.data.type), builder.mul(given.nitems, given.itemsize)
        one = context.get_constant(types.intp, 1)
        context.populate_array(made, data=data, shape=[length], strides=[one], itemsize=one, meminfo=None)
        return made._getvalue()

    return result(game), generate


@intrinsic  # type: ignore[untyped-decorator]
def _local_info(typing_context: Any) -> Any:
    """An array of one info struct on the caller's stack."""
    result = types.Array(from_dtype(_INFO), 1, "C")

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        made = context.make_array(result)(context, builder)
        words = cgutils.alloca_once(builder, context.get_value_type(types.UniTuple(types.int64, _INFO.itemsize // 8)))
        data, size = builder.bitcast(words, made.data.type), context.get_constant(types.intp, _INFO.itemsize)
        one = context.get_constant(types.intp, 1)
        context.populate_array(made, data=data, shape=[one], strides=[size], itemsize=size, meminfo=None)
        return made._getvalue()

    return result(), generate


def prepare(rules: Rules) -> Array:
    """Put rules in the form that `start` takes. Call this from Python, and pass the result in.

    Parameters
    ----------
    rules : yut.Rules
        The house rules.

    Returns
    -------
    numpy.ndarray
        The rules, read-only.
    """
    options = tooling.rules_options(tooling.checked_rules(rules))
    return arrays.frozen(np.frombuffer(options._bytes(), _kernels.yut_rules_options_dtype).copy())


@compiled
def start(rules: Array, seed: int, index: int = 0) -> Array:
    """Start a game, with player 0 to throw.

    Parameters
    ----------
    rules : numpy.ndarray
        What `prepare` gave.
    seed : int
        The seed of the throws, and of the random bot.
    index : int, optional
        The throws are those of this game of a simulation with the same seed.

    Returns
    -------
    numpy.ndarray
        The game.
    """
    game = np.empty(1, _GAME)
    _start(rules, seed, index, _memory(game))
    return game


@compiled
def clone(game: Array) -> Array:
    """Copy a game, with the same throws to come.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave, or a policy's game.

    Returns
    -------
    numpy.ndarray
        A game of its own.
    """
    return game.copy()


@compiled
def legal_moves(game: Array) -> Array:
    """List the moves that the player may make.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave, or a policy's game.

    Returns
    -------
    numpy.ndarray
        The moves. There are none when a throw is due or the game is over.
    """
    moves = np.empty(_MAX_MOVES, _MOVE)
    return moves[: _legal_moves(_memory(game), moves)]


@compiled
def must_throw(game: Array) -> bool:
    """Tell whether a throw is due.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave, or a policy's game.

    Returns
    -------
    bool
        False when a move is due, or the game is over.
    """
    info = _local_info()
    _info(_memory(game), info, info.nbytes)
    return bool(info[0].must_throw)


@compiled
def throw(game: Array, steps: int = _OWN_STICKS) -> Array:
    """Throw the sticks. A throw that is not due raises InputError, and changes nothing.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` or `clone` gave.
    steps : int, optional
        What real sticks showed, with -1 for back-do and 0 for nak. By default the game throws its own.

    Returns
    -------
    numpy.ndarray
        The events, as records of `kind`, `player`, `side`, `steps`, `source`, `target` and `pieces`.
    """
    events = np.empty(_MAX_EVENTS, _EVENT)
    return events[: _throw(_memory(game), steps, events)]


@compiled
def play(game: Array, move: Any) -> Array:
    """Make a move. An illegal one raises InputError, and changes nothing.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` or `clone` gave.
    move : record
        One of `legal_moves`.

    Returns
    -------
    numpy.ndarray
        The events, as records of `kind`, `player`, `side`, `steps`, `source`, `target` and `pieces`.
    """
    events = np.empty(_MAX_EVENTS, _EVENT)
    return events[: _play(_memory(game), move.steps, move.source, move.target, events)]


@with_options(_kernels.yut_bot_options, omit=("table_size",))
def hint(options: Any, game: Array) -> int:
    """Find the move that the RANDOM, HEURISTIC, SEARCH or EXPERT bot makes.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` or `clone` gave.

    Returns
    -------
    int
        The index of the move in `legal_moves`.
    """
    return int(_hint(None, options, _memory(game), None))


@compiled
def pieces(game: Array, side: int, station: int) -> int:
    """Count a side's pieces on a station.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave, or a policy's game.
    side : int
        The side.
    station : int
        The station, with 0 for waiting and 30 for finished.

    Returns
    -------
    int
        How many.
    """
    state = game[0].state
    if not (0 <= side < game[0].board.rules.sides and _WAITING <= station <= _FINISHED):
        raise InputError("side must be one of the game's, and station from 0 to 30")
    if station == _WAITING:
        return int(state.waiting[side])
    if station == _FINISHED:
        return int(state.finished[side])
    return int(state.stack[station] if state.stations[side] >> station & 1 else 0)


@compiled
def banked(game: Array, steps: int) -> int:
    """Count the player's unspent throws of one kind.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave, or a policy's game.
    steps : int
        The throw's steps, with -1 for back-do.

    Returns
    -------
    int
        How many.
    """
    if not -1 <= steps <= 5:
        raise InputError("steps must be from -1 to 5")
    return int(game[0].state.bank[max(steps, 0)] if steps else 0)


@compiled
def player(game: Array) -> int:
    """Tell whose turn it is.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave, or a policy's game.

    Returns
    -------
    int
        The player.
    """
    return int(game[0].state.player)


@compiled
def side(game: Array) -> int:
    """Tell which side `player` plays for.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave, or a policy's game.

    Returns
    -------
    int
        The side.
    """
    return int(game[0].state.side)


@compiled
def winner(game: Array) -> int:
    """Tell who has won.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave, or a policy's game.

    Returns
    -------
    int
        A side, or -1.
    """
    return int(game[0].state.winner)
