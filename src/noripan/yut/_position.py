"""Positions, moves and events: the plain values that go in and out of a game."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, checks, values
from noripan._core._bridge import State
from noripan._core.errors import InputError
from noripan.yut import _rules
from noripan.yut._rules import BACK_DO, Rules

BANKED_THROWS = (BACK_DO, 1, 2, 3, 4, 5)
TRAIL_BITS = {25: _kernels.YUT_BY_25, 27: _kernels.YUT_BY_27, 29: _kernels.YUT_BY_29}

Memory = State | NDArray[np.uint8]  # of a game


class Move(NamedTuple):
    """Spend `throw` on the stack at `source`, or on a waiting piece when that is 0.

    Attributes
    ----------
    throw : int
        The throw's steps, with -1 for back-do.
    source, target : int
        The stations that the stack leaves and reaches, with 0 for waiting and 30 for finished.
    """

    throw: int
    source: int
    target: int


class EventKind(IntEnum):
    """What an event tells of, and which of its fields it sets beside the mover's `player` and `side`.

    Attributes
    ----------
    THROW
        The sticks fell as `throw`.
    MOVE
        `pieces` went from `source` to `target` by `throw`.
    STACK
        `target` now has a stack of `pieces`.
    CAPTURE
        `pieces` of `side` were sent home from `target`.
    FINISH
        `pieces` finished.
    LAPSE
        Each `throw` of this kind in the bank is lost, since none can be played.
    TURN
        The turn of `player` and `side` begins.
    WIN
        `side` has won.
    """

    THROW = _kernels.YUT_EVENT_THROW
    MOVE = _kernels.YUT_EVENT_MOVE
    STACK = _kernels.YUT_EVENT_STACK
    CAPTURE = _kernels.YUT_EVENT_CAPTURE
    FINISH = _kernels.YUT_EVENT_FINISH
    LAPSE = _kernels.YUT_EVENT_LAPSE
    TURN = _kernels.YUT_EVENT_TURN
    WIN = _kernels.YUT_EVENT_WIN


class Event(NamedTuple):
    """One thing that happened in a throw or a move. The fields that its kind does not name are 0.

    Attributes
    ----------
    kind : EventKind
        What happened.
    player, side : int
        Whose move it was, unless the kind says otherwise.
    throw : int
        The throw's steps, with -1 for back-do and 0 for nak.
    source, target : int
        The stations left and reached.
    pieces : int
        How many pieces it befell.
    """

    kind: EventKind
    player: int
    side: int
    throw: int
    source: int
    target: int
    pieces: int


def _sequence(name: str, value: Any) -> tuple[Any, ...]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        raise InputError(f"{name} must be a list, not {checks.shown(value)}")
    return tuple(value)


@dataclass(frozen=True, init=False)
class Position:
    """A moment of a game.

    Attributes
    ----------
    pieces : tuple of tuple of int
        Each side's stations, with 0 for waiting and 30 for finished.
    player : int
        Whose turn it is.
    bank : tuple of int
        That player's unspent throws, which may be given by name.
    owed : int
        How many throws that player has yet to make: by default one with an empty bank, and otherwise none. But under
        `at_once`, a yut or mo in the bank always keeps its extra throw.
    came_by : tuple of (int, int)
        For `back_do_retraces`: pairs of a stack's station and a station that it came through, which is 25, 27 or 29.
    """

    pieces: tuple[tuple[int, ...], ...]
    player: int
    bank: tuple[int, ...]
    owed: int
    came_by: tuple[tuple[int, int], ...]

    def __init__(
        self,
        pieces: Iterable[Iterable[int]],
        player: int = _kernels.yut_position_options().player,
        bank: Iterable[int | str] = (),
        owed: int | None = None,
        came_by: Iterable[Iterable[int]] = (),
    ) -> None:
        throws = tuple(sorted(map(_rules.checked_throw, _sequence("bank", bank))))
        pairs = [_sequence("an item of came_by", pair) for pair in _sequence("came_by", came_by)]
        if any(len(pair) != 2 for pair in pairs):
            raise InputError(f"came_by must hold pairs of stations, not {checks.shown(pairs)}")
        trails = {(_station(at), checks.choice("a station in came_by", by, TRAIL_BITS)) for at, by in pairs}
        sides = (_sequence("a side's pieces", side) for side in _sequence("pieces", pieces))
        vars(self).update(
            pieces=tuple(tuple(sorted(map(_station, side))) for side in sides),
            player=values.integer("player", player),
            bank=throws,
            owed=owed,
            came_by=tuple(sorted(trails)),
        )
        vars(self)["owed"] = _kernels.yut_position_check(_native(self))


def _station(value: Any) -> int:
    return value if type(value) is int else values.integer("a station", value)


def _int32s(numbers: Sequence[int]) -> "array[int]":
    """One that is too large becomes the largest that fits, and the kernel words the refusal."""
    try:
        return array("i", numbers)
    except OverflowError:
        return array("i", [max(-(2**31), min(number, 2**31 - 1)) for number in numbers])


def _native(position: Position, **options: Any) -> _kernels.yut_position_options:
    if stations := [*chain(*position.pieces)]:
        options.update(stations=_int32s(stations), station_count=len(stations))
    if position.bank:
        options.update(bank=_int32s(position.bank), bank_count=len(position.bank))
    if position.came_by:
        options.update(came_by=_int32s([*chain(*position.came_by)]), came_by_count=len(position.came_by))
    return _kernels.yut_position_options(player=position.player, owed=position.owed, **options)


def put(game: Memory, rules: Rules, position: Position, **options: Any) -> None:
    if not isinstance(position, Position):
        raise InputError(f"position must be a yut.Position, not {checks.shown(position)}")
    if (counts := [len(side) for side in position.pieces]) != [rules.pieces] * rules.sides:
        raise InputError(f"the position must have {rules.sides} sides of {rules.pieces} pieces each, not {counts}")
    _kernels.yut_game_set_position(game, _native(position, **options))


def info_of(game: Memory) -> Any:
    info = np.empty(1, _kernels.yut_game_info_dtype)
    _kernels.yut_game_describe(game, info, info.nbytes)
    return info[0]


def bank_of(counts: Iterable[int]) -> tuple[int, ...]:
    return tuple(throw for throw, count in zip(BANKED_THROWS, counts, strict=True) for _ in range(count))


def take(game: NDArray[np.uint8]) -> Position:
    """From a copy of a game's memory, which no other thread can change between the calls."""
    player, _, _, _, owed, sides, bank, *_ = info_of(game).item()
    counts, trails = np.empty((sides, _kernels.YUT_STATIONS), np.uint8), np.empty(_kernels.YUT_STATIONS, np.uint8)
    _kernels.yut_game_board(game, counts, trails)
    pieces = tuple(tuple(at for at, count in enumerate(row) if count for _ in range(count)) for row in counts.tolist())
    came_by = tuple(
        (at, by) for at, trail in enumerate(trails.tolist()) if trail for by, bit in TRAIL_BITS.items() if trail & bit
    )
    position = object.__new__(Position)
    vars(position).update(pieces=pieces, player=player, bank=bank_of(bank.tolist()), owed=owed, came_by=came_by)
    return position
