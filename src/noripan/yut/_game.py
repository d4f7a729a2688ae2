"""One game, played a throw and a move at a time."""

import re
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from noripan._core import _kernels, batch, checks, documents, files
from noripan._core.errors import InputError, naming
from noripan.yut import _lineup, _position, _rules
from noripan.yut._position import Event, EventKind, Move, Position
from noripan.yut._rules import BACK_DO, FINISHED, THROW_NAMES, WAITING, Rules

if TYPE_CHECKING:
    from noripan.yut._solution import Solution

FORMAT, VERSION = "noripan-yut-game", 1
STREAMS = ("sticks", "choices")


class Game:
    """A game. While it is not `over`: `throw` when `must_throw`, and otherwise `play` one of `legal_moves`.

    Its throws are those of game `index` of a simulation with the same seed.

    >>> game = Game(Rules(), seed=1)
    >>> _ = game.throw("geol")
    >>> game.legal_moves()
    [Move(throw=3, source=0, target=3)]
    """

    def __init__(self, rules: Rules, *, seed: int, position: Position | None = None, index: int = 0) -> None:
        self._rules = _rules.checked_rules(rules)
        self._native = np.zeros(1, _kernels.yut_game_dtype)
        index = checks.integer("index", index, 0, checks.MAX_SEED)
        batch.checked(_kernels.yut_start(self._native, _rules.native(rules), checks.seed(seed), index))
        if position is not None:
            _position.put(self._native, rules, position)

    @property
    def _state(self) -> Any:
        return self._native["state"][0]

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def position(self) -> Position:
        return _position.take(self._state, self._rules)

    @property
    def player(self) -> int:
        """Whose turn it is."""
        return int(self._state["player"])

    @property
    def side(self) -> int:
        """The side that `player` plays for."""
        return int(self._state["side"])

    @property
    def bank(self) -> tuple[int, ...]:
        """The player's unspent throws."""
        return _position.bank_of(self._state)

    @property
    def winner(self) -> int | None:
        """The side that has won."""
        winner = int(self._state["winner"])
        return None if winner < 0 else winner

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def must_throw(self) -> bool:
        return not self.over and not self.legal_moves()

    def legal_moves(self) -> list[Move]:
        """Ordered by throw and then by source, with moves that pass a shortcut by after the rest of their throw."""
        moves = np.empty(_kernels.YUT_MAX_MOVES, _kernels.yut_move_dtype)
        count = batch.checked(_kernels.yut_legal_moves(self._native, moves))
        return list(map(Move._make, moves[:count].tolist()))

    def throw(self, result: int | str | None = None) -> list[Event]:
        """Throw the game's own sticks, or give the `result` of real ones as steps or by name."""
        steps = _kernels.YUT_OWN_STICKS if result is None else _rules.checked_throw(result, nak=True)
        if steps == BACK_DO and not self._rules.back_do:
            raise InputError("these rules have no back-do: the marked stick alone counts as do")
        events = self._apply(_kernels.yut_throw, steps)
        if events is None:
            raise InputError(f"cannot throw: {self._what_is_due()}")
        return events

    def play(self, move: Move | tuple[int, int, int]) -> list[Event]:
        """Make a move. An illegal one raises InputError, and changes nothing."""
        try:
            throw, source, target = move
        except (TypeError, ValueError):
            raise InputError(f"a move must be (throw, source, target), not {checks.shown(move)}") from None
        throw = _rules.checked_throw(throw)
        source = checks.integer("a move's source", source, WAITING, FINISHED)
        target = checks.integer("a move's target", target, WAITING, FINISHED)
        events = self._apply(_kernels.yut_play, throw, source, target)
        if events is None:
            raise InputError(f"cannot play {THROW_NAMES[throw][0]} from {source} to {target}: {self._what_is_due()}")
        return events

    def hint(self, bot: str = "search", *, solution: "Solution | None" = None) -> Move:
        """The move that a bot would make. "perfect" needs a `solution`."""
        lineup = _lineup.native(self._rules, [bot] * self._rules.players, solution)
        moves = self.legal_moves()
        if not moves:
            raise InputError(f"there is no move to choose: {self._what_is_due()}")
        cost = _lineup.search_cost(self) if bot == "perfect" else 0
        return moves[batch.call(_kernels.yut_hint, cost, self._native, lineup)]

    def clone(self) -> Self:
        """A game of its own, with the same throws to come."""
        twin = object.__new__(type(self))
        twin._rules, twin._native = self._rules, self._native.copy()
        return twin

    __copy__ = clone

    def save(self, path: files.PathLike) -> None:
        """Write the rules, the position and the throws to come, as JSON."""
        streams = {name: "{:016x}{:016x}".format(*self._native[name][0].tolist()) for name in STREAMS}
        documents.write(path, FORMAT, VERSION, {"rules": asdict(self._rules), **asdict(self.position), **streams})

    @classmethod
    def load(cls, path: files.PathLike) -> "Game":
        document = documents.read(path, FORMAT, VERSION)
        keys = ("pieces", "player", "bank", "owed", "came_by")
        with naming(path):
            if missing := [key for key in ("rules", *keys, *STREAMS) if key not in document]:
                raise InputError(f'"{missing[0]}" is missing')
            position = Position(*(document[key] for key in keys))
            game = cls(_rules.from_settings(document["rules"]), seed=0, position=position)
            for name in STREAMS:
                digits = document[name]
                if not isinstance(digits, str) or not re.fullmatch("[0-9a-fA-F]{32}", digits) or not int(digits, 16):
                    raise InputError(f'"{name}" must be 32 hex digits, not all zero, but is {checks.shown(digits)}')
                game._native[name][0] = np.array(divmod(int(digits, 16), 2**64), np.uint64)
        return game

    def __str__(self) -> str:
        from noripan.yut import _text

        return _text.board(self.position).plain

    def __repr__(self) -> str:
        return f"<yut.Game of {self._rules} at {self.position}>"

    def _apply(self, kernel: Any, *arguments: int) -> list[Event] | None:
        events = np.empty(_kernels.YUT_MAX_EVENTS, _kernels.yut_event_dtype)
        count = kernel(self._native, *arguments, events)
        return None if count < 0 else [Event(EventKind(kind), *rest) for kind, *rest in events[:count].tolist()]

    def _what_is_due(self) -> str:
        if self.over:
            return "the game is over"
        if moves := self.legal_moves():
            return f"player {self.player} must play one of {', '.join(str(tuple(move)) for move in moves)}"
        return f"player {self.player} must throw"
