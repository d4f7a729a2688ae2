"""`noripan.yut` for compiled code. A move is a record of `steps`, `source` and `target`."""

from typing import Any

import numpy as np

from noripan._core import _kernels, arrays
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan._core.numba_calls import checked, compiled, kernel
from noripan.yut import Rules, _rules

__all__ = [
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

RANDOM, HEURISTIC, SEARCH = (getattr(_kernels, f"YUT_BOT_{name}") for name in ("RANDOM", "HEURISTIC", "SEARCH"))

_start, _legal_moves, _throw = kernel("yut_start"), kernel("yut_legal_moves"), kernel("yut_throw")
_play, _hint = kernel("yut_play"), kernel("yut_hint")
_GAME, _MOVE, _EVENT = _kernels.yut_game_dtype, _kernels.yut_move_dtype, _kernels.yut_event_dtype
_LINEUP, _OWN_STICKS = _kernels.yut_lineup_dtype, _kernels.YUT_OWN_STICKS
_MAX_MOVES, _MAX_EVENTS = _kernels.YUT_MAX_MOVES, _kernels.YUT_MAX_EVENTS
_WAITING, _FINISHED = _rules.WAITING, _rules.FINISHED


def prepare(rules: Rules) -> Array:
    """Rules in the form that `start` takes. Call this from Python, and pass the result in."""
    return arrays.frozen(_rules.native(_rules.checked_rules(rules)))


@compiled
def start(rules: Array, seed: int, index: int = 0) -> Array:
    """A game with the throws of game `index` of a simulation."""
    game = np.zeros(1, _GAME)
    checked(_start(game, rules, seed, index), "rules must come from prepare, and seed and index must be at least 0")
    return game


@compiled
def clone(game: Array) -> Array:
    """A game of its own, with the same throws to come."""
    return game.copy()


@compiled
def legal_moves(game: Array) -> Array:
    """Empty when a throw is due or the game is over."""
    moves = np.empty(_MAX_MOVES, _MOVE)
    return moves[: checked(_legal_moves(game, moves), "game must come from start")]


@compiled
def must_throw(game: Array) -> bool:
    return winner(game) < 0 and len(legal_moves(game)) == 0


@compiled
def throw(game: Array, steps: int = _OWN_STICKS) -> Array:
    """Throw the game's own sticks, or give the `steps`: -1 for back-do and 0 for nak. Return the events."""
    events = np.empty(_MAX_EVENTS, _EVENT)
    return events[: checked(_throw(game, steps, events), "no throw is due, or these rules have no such throw")]


@compiled
def play(game: Array, move: Any) -> Array:
    """Make a move, and return the events. An illegal one raises InputError, and changes nothing."""
    events = np.empty(_MAX_EVENTS, _EVENT)
    return events[: checked(_play(game, move.steps, move.source, move.target, events), "the move is not legal")]


@compiled
def hint(game: Array, bot: int = SEARCH) -> int:
    """The index, in `legal_moves`, of the move that the RANDOM, HEURISTIC or SEARCH bot makes."""
    if bot not in (RANDOM, HEURISTIC, SEARCH):
        raise InputError("bot must be RANDOM, HEURISTIC or SEARCH")
    lineup = np.zeros(1, _LINEUP)
    lineup[0].bots[:] = bot
    return checked(_hint(None, game, lineup), "there is no move to choose")


@compiled
def pieces(game: Array, side: int, station: int) -> int:
    """How many pieces a side has on a station, where 0 is waiting and 30 is finished."""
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
    """How many unspent throws of so many steps the player has."""
    if not -1 <= steps <= 5:
        raise InputError("steps must be from -1 to 5")
    return int(game[0].state.bank[max(steps, 0)] if steps else 0)


@compiled
def player(game: Array) -> int:
    return int(game[0].state.player)


@compiled
def side(game: Array) -> int:
    """The side that `player` plays for."""
    return int(game[0].state.side)


@compiled
def winner(game: Array) -> int:
    """A side, or -1."""
    return int(game[0].state.winner)
