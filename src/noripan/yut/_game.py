"""One game, played a throw and a move at a time."""

import re
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from noripan._core import _kernels, checks, documents, files, states
from noripan._core.errors import InputError, naming
from noripan.yut import _bots, _layout, _position, _rules, _text
from noripan.yut._native import Game as NativeGame
from noripan.yut._position import Move, Position
from noripan.yut._rules import Rules

FORMAT, VERSION = "noripan-yut-game", 1
STREAMS = ("sticks", "choices")
GAME_SIZE = _kernels.yut_game_start(None, 0, 0, None)


class Game(NativeGame, states.StoredGame):
    """A game. While it is not `over`: `throw` when `must_throw`, and otherwise `play` one of `legal_moves`.

    Threads that share a game take turns.

    Parameters
    ----------
    rules : Rules
        The house rules.
    seed : int
        The seed of the throws, and of the bots' choices.
    position : Position, optional
        Where to start. By default every piece is waiting, and player 0 is to throw.
    index : int, optional
        The throws are those of this game of a simulation with the same seed.

    Examples
    --------
    >>> game = Game(Rules(), seed=1)
    >>> _ = game.throw("geol")
    >>> game.legal_moves()
    [Move(throw=3, source=0, target=3)]
    """

    def __init__(self, rules: Rules, *, seed: int, position: Position | None = None, index: int = 0) -> None:
        memory = np.empty(GAME_SIZE, np.uint8)
        _kernels.yut_game_start(_rules.native(_rules.checked_rules(rules)), seed, index, memory)
        if position is not None:
            _position.put(memory, rules, position)
        self._take_memory(memory)
        self._rules = rules

    @property
    def rules(self) -> Rules:
        """The house rules."""
        return self._rules

    @property
    def position(self) -> Position:
        """Where the pieces stand, whose turn it is, and what throws that player has."""
        return _position.take(self._copy_memory())

    def hint(self, bot: str = "search", *, solution: _bots.SolvedTable | None = None, skill: float = 1.0) -> Move:
        """Find the move that a bot would make.

        Parameters
        ----------
        bot : {"search", "expert", "heuristic", "random", "perfect"}, optional
            Which bot.
        solution : Solution, optional
            A solution of this game's rules, which "perfect" needs.
        skill : float, optional
            From 0, which is random play, to 1, the bot at its best. Under 1 the move is drawn from the game's stream
            for the bots, so a second hint may differ.

        Returns
        -------
        Move
            One of `legal_moves`.

        Raises
        ------
        InputError
            If a throw is due, or the game is over.
        """
        bot = checks.choice("a bot", bot, _bots.BOTS)
        options = _kernels.yut_bot_options(bot=_bots.BOTS[bot], skill=skill, **_bots.table_options(solution))
        move = np.empty(1, _kernels.yut_move_dtype)
        cost = _bots.search_cost(self) if bot in ("expert", "perfect") else 0
        _bots.call(_kernels.yut_game_hint, cost, options, self, move)
        return Move._make(move.item())

    def save(self, path: files.PathLike) -> None:
        """Write the rules, the position and the throws to come, as JSON.

        Parameters
        ----------
        path : str or path-like
            The file, which is replaced whole or not at all.
        """
        memory = self._copy_memory()
        words = _position.info_of(memory)["streams"].reshape(2, 2).tolist()
        streams = {name: "{:016x}{:016x}".format(*pair) for name, pair in zip(STREAMS, words, strict=True)}
        content = {"rules": asdict(self._rules), **asdict(_position.take(memory)), **streams}
        documents.write(path, FORMAT, VERSION, content)

    @classmethod
    def load(cls, path: files.PathLike, *, encoding: str | None = None) -> "Game":
        """Read a saved game.

        Parameters
        ----------
        path : str or path-like
            A file that `save` wrote, or one that holds what `to_bytes` gave.
        encoding : str, optional
            The encoding of a text file, such as "cp1251". By default it is detected.

        Returns
        -------
        Game
            The game as it stood.

        Raises
        ------
        InputError
            If the file is damaged, or from a later release.
        """
        if (stored := cls._from_stored_file(path)) is not None:
            return stored
        document = documents.read(path, FORMAT, VERSION, encoding)
        keys = ("pieces", "player", "bank", "owed", "came_by")
        with naming(path):
            if missing := [key for key in ("rules", *keys, *STREAMS) if key not in document]:
                raise InputError(f'"{missing[0]}" is missing')
            position = Position(*(document[key] for key in keys))
            game = cls(_rules.from_settings(document["rules"]), seed=0, position=position)
            streams = np.array([_stream(name, document[name]) for name in STREAMS], np.uint64)
            _position.put(game, game._rules, _position.take(game._copy_memory()), streams=streams)
        return game

    def __str__(self) -> str:
        return _text.board(self.position).plain

    def __repr__(self) -> str:
        return f"<yut.Game of {self._rules} at {self.position}>"

    def _save(self, data: states.Bytes | None) -> int:
        return _kernels.yut_game_save(self, data)

    def _restore(self, data: bytes) -> None:
        memory, rules = states.filled(partial(_kernels.yut_game_load, data)), _kernels.yut_rules_options()
        _kernels.yut_game_rules(memory, rules)
        self._take_memory(memory)
        self._rules = _rules.from_native(rules)

    def _migrate(self, attributes: dict[str, Any]) -> None:
        Game.__init__(self, attributes["_rules"], seed=0)
        memory, core = self._copy_memory(), attributes.pop("_native").view(np.uint8)
        memory[_layout.CORE_AT : _layout.CORE_AT + len(core)] = core
        self._take_memory(memory)


def _stream(name: str, digits: object) -> tuple[int, int]:
    if not isinstance(digits, str) or not re.fullmatch("[0-9a-fA-F]{32}", digits) or not int(digits, 16):
        raise InputError(f'"{name}" must be 32 hex digits, not all zero, but is {checks.shown(digits)}')
    return divmod(int(digits, 16), 2**64)
