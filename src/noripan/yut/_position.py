"""Positions, moves and events: the plain values that go in and out of a game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks
from noripan._core.errors import InputError
from noripan.yut import _rules
from noripan.yut._rules import BACK_DO, CORNER, FINISHED, WAITING, YUT, Rules

BANKED_THROWS = (BACK_DO, 1, 2, 3, 4, 5)
MOST_OF_A_THROW = 255
TRAIL_BITS = {25: _kernels.YUT_BY_25, 27: _kernels.YUT_BY_27, 29: _kernels.YUT_BY_29}


class Move(NamedTuple):
    """Spend `throw` on the stack at `source`, or on a waiting piece when that is 0."""

    throw: int
    source: int
    target: int


class EventKind(IntEnum):
    """What an event tells of. The manual has a table of them."""

    THROW = _kernels.YUT_EVENT_THROW
    MOVE = _kernels.YUT_EVENT_MOVE
    STACK = _kernels.YUT_EVENT_STACK
    CAPTURE = _kernels.YUT_EVENT_CAPTURE
    FINISH = _kernels.YUT_EVENT_FINISH
    LAPSE = _kernels.YUT_EVENT_LAPSE
    TURN = _kernels.YUT_EVENT_TURN
    WIN = _kernels.YUT_EVENT_WIN


class Event(NamedTuple):
    """One thing that happened in a throw or a move. The fields that its kind does not name are 0."""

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
    """A moment of a game. `pieces` has each side's stations, and `bank` the unspent throws of the `player` to play.

    `owed` is how many throws that player has yet to make: by default one with an empty bank, and otherwise none
    (but under `at_once`, a yut or mo in the bank always keeps its extra throw).
    `came_by` is for `back_do_retraces`: pairs of a stack's station and a station that it came through: 25, 27 or 29.
    """

    pieces: tuple[tuple[int, ...], ...]
    player: int
    bank: tuple[int, ...]
    owed: int
    came_by: tuple[tuple[int, int], ...]

    def __init__(
        self,
        pieces: Iterable[Iterable[int]],
        player: int = 0,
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
        checked = {
            "pieces": tuple(tuple(sorted(map(_station, side))) for side in sides),
            "player": checks.integer("player", player, 0),
            "bank": throws,
            "owed": int(not throws) if owed is None else checks.integer("owed", owed, 0),
            "came_by": tuple(sorted(trails)),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)


def _station(value: Any) -> int:
    return checks.integer("a station", value, WAITING, FINISHED)


def _explain_faults(position: Position, rules: Rules) -> None:
    """The kernel refuses these too, but cannot say why."""
    if len(position.pieces) != rules.sides or any(len(side) != rules.pieces for side in position.pieces):
        counts = [len(side) for side in position.pieces]
        raise InputError(f"the position must have {rules.sides} sides of {rules.pieces} pieces each, not {counts}")
    checks.integer("player", position.player, 0, rules.players - 1)
    on_board = [station for side in position.pieces for station in set(side) - {WAITING, FINISHED}]
    if shared := [station for station in on_board if on_board.count(station) > 1]:
        raise InputError(f"two sides cannot both stand on station {shared[0]}")
    if CORNER in on_board and rules.finish == "land":
        raise InputError(f"with finish='land', a piece on {CORNER} has finished: give it as {FINISHED}")
    if sum(set(side) == {FINISHED} for side in position.pieces) > 1:
        raise InputError("only one side can have finished")
    if empty := [station for station, _ in position.came_by if station not in on_board]:
        raise InputError(f"came_by names station {empty[0]}, where no piece stands")
    if BACK_DO in position.bank and not rules.back_do:
        raise InputError("the bank holds a back-do, but the rules have back_do=False")
    if rules.throws == "at_once" and len(position.bank) > 1:
        raise InputError(f"with throws='at_once' the bank holds one throw at most, not {len(position.bank)}")
    if position.owed + sum(throw < YUT for throw in position.bank) > _kernels.YUT_MAX_PENDING:
        raise InputError(f"throws owed, and throws under yut in the bank, may be {_kernels.YUT_MAX_PENDING} at most")
    if max(map(position.bank.count, BANKED_THROWS)) > MOST_OF_A_THROW:
        raise InputError(f"the bank may hold {MOST_OF_A_THROW} of one throw at most")


def put(game: NDArray[Any], rules: Rules, position: Position) -> None:
    if not isinstance(position, Position):
        raise InputError(f"position must be a yut.Position, not {checks.shown(position)}")
    _explain_faults(position, rules)
    stations = np.array(position.pieces, np.uint8)
    trails = np.zeros_like(stations)
    for station, through in position.came_by:
        trails[stations == station] |= TRAIL_BITS[through]
    bank = np.array([position.bank.count(throw) for throw in BANKED_THROWS], np.uint8)
    batch.checked(_kernels.yut_set_position(game, stations, trails, position.player, bank, position.owed))


def bank_of(state: Any) -> tuple[int, ...]:
    return tuple(
        throw for throw, count in zip(BANKED_THROWS, state["bank"].tolist(), strict=False) for _ in range(count)
    )


def take(state: Any, rules: Rules) -> Position:
    stack, trail = state["stack"].tolist(), state["trail"].tolist()
    pieces = [
        [WAITING] * int(state["waiting"][side])
        + [station for station in range(1, FINISHED) if mask >> station & 1 for _ in range(stack[station])]
        + [FINISHED] * int(state["finished"][side])
        for side, mask in enumerate(state["stations"].tolist()[: rules.sides])
    ]
    came_by = [(at, through) for at in range(1, FINISHED) for through, bit in TRAIL_BITS.items() if trail[at] & bit]
    return Position(pieces, int(state["player"]), bank_of(state), int(state["owed"]), came_by)
