"""Replays: a level, a seed and moves. They play out the same in every release."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from types import MappingProxyType
from typing import Any, TypeVar

import numpy as np

from noripan._core import _kernels, documents, memory, states
from noripan._core.errors import InputError, naming
from noripan._core.files import PathLike
from noripan._core.items import Added
from noripan.match3 import _actions, _layers
from noripan.match3._actions import Action
from noripan.match3._base_game import BaseGame
from noripan.match3._kinds import as_list
from noripan.match3._level import Level, from_content, state_of
from noripan.match3._simulate import Result

FORMAT, VERSION = "noripan-match3-replay", 2

NO_BOOSTERS: Mapping[str, int] = MappingProxyType({})

GameType = TypeVar("GameType", bound=BaseGame)


@dataclass(frozen=True)
class Verdict:
    """What `Replay.verify` finds.

    Attributes
    ----------
    result : Result
        The game before its first illegal move.
    illegal_move : int or None
        The index of that move.
    reason : str or None
        Why it is illegal.
    boosters : dict of str to int
        What was used before it, to hold against a purchase: the uses of each booster, the "moves" that were added, and
        each special that was added, such as "area_special". A replay that uses any is still valid.
    """

    result: Result
    illegal_move: int | None
    reason: str | None
    boosters: Added[Mapping[str, int]] = NO_BOOSTERS

    def __post_init__(self, *added: Any) -> None:
        vars(self).update(boosters=dict(added[0]))

    @property
    def valid(self) -> bool:
        """Whether every move is legal."""
        return self.illegal_move is None


@dataclass(frozen=True, kw_only=True, eq=False)
class Replay:
    """The record of a game, which plays out the same in every release.

    Attributes
    ----------
    level : Level
        The level that was played.
    seed, index, board
        The arguments of its `Game`.
    moves : tuple of tuple
        The swaps and all else that was played, as in `Game.moves`. They are not checked until `verify`.
    """

    level: Level
    seed: int
    moves: tuple[Action, ...]
    index: int = 0
    board: Any = None

    def __post_init__(self) -> None:
        game = self._new_game()
        moves = []
        try:
            for move in as_list("moves", self.moves, "[[[0, 0], [0, 1]]]"):
                moves.append(_actions.checked(move))
        except InputError as error:
            raise InputError(f"moves must be pairs of cells or named actions; at move {len(moves)}: {error}") from None
        vars(self).update(game._deal_arguments(), moves=tuple(moves))

    def _new_game(self) -> BaseGame:
        return BaseGame(self.level, seed=self.seed, index=self.index, board=self.board)

    def _played(self, kind: type[GameType]) -> GameType:
        game = kind.__new__(kind)
        _require_valid(self._play(game, bare=False))
        return game

    def verify(self) -> Verdict:
        """Play the moves, up to the first illegal one.

        Returns
        -------
        Verdict
            How the game stands, and which move is illegal, if any.
        """
        return self._play(BaseGame.__new__(BaseGame), bare=True)

    def _play(self, game: BaseGame, *, bare: bool) -> Verdict:
        played, verdict = game._play_from_start(self.level, self.seed, self.index, self.board, self.moves, bare=bare)
        totals = game.moves_used, game.tiles_cleared, game.score, game.shuffles
        result = Result(game.won, game.outcome, *totals, game.goals_left, game.stars)
        used = _actions.purchases(verdict)
        if played == len(self.moves):
            return Verdict(result, None, None, used)
        if _actions.encoded(self.moves[played]) == _actions.NO_ACTION:  # the kernel has not seen its numbers
            try:
                game._act(self.moves[played], events=False)
            except InputError as error:
                return Verdict(result, played, str(error), used)
        return Verdict(result, played, verdict["reason"].tobytes().partition(b"\0")[0].decode(), used)

    @classmethod
    @memory.guarded
    def load(cls, path: PathLike, *, encoding: str | None = None) -> "Replay":
        """Read a replay file.

        Parameters
        ----------
        path : str or path-like
            What `save` or `Game.save` wrote, or a file of a game's stored bytes from any host.
        encoding : str, optional
            The encoding of a text file, such as "cp1251". By default it is detected.

        Returns
        -------
        Replay
            The record, with its moves not yet checked.
        """
        from noripan.match3 import _level_files

        if (data := states.stored_bytes(path)) is not None:
            with naming(path):
                return cls.from_bytes(data)
        document = documents.read(path, FORMAT, VERSION, encoding)
        with naming(path):
            for key in ("level", "seed", "moves"):
                if key not in document:
                    raise InputError(f'"{key}" is missing')
            given = {key: document[key] for key in ("seed", "moves", "index", "board") if key in document}
            replay = cls(level=from_content(document["level"]), **given)
            named = [action[0] for action in replay.moves if isinstance(action[0], str)]
            _level_files.require_version(document["version"], [*_level_files.later_uses(document["level"]), *named])
        return replay

    @classmethod
    @memory.guarded
    def from_bytes(cls, data: states.Data) -> "Replay":
        """Read a game that any host saved.

        Parameters
        ----------
        data : bytes-like
            What `Game.to_bytes` gives.

        Returns
        -------
        Replay
            The record, with its moves not yet checked.
        """
        level, (seed, index) = Level.from_bytes(data), np.empty((2, 1), np.uint64)
        board = np.empty(level.cells.shape, np.uint8)
        read = partial(_kernels.match3_read_replay, state_of(level), bytes(data), seed, index, board)
        actions = memory.empty((read(None, 0), 4), np.uint8)
        read(actions, len(actions))
        moves = tuple(map(_actions.decoded, actions.tolist()))
        return cls(level=level, seed=seed.item(), index=index.item(), board=board if board.any() else None, moves=moves)

    def save(self, path: PathLike) -> None:
        """Write the replay as JSON.

        Parameters
        ----------
        path : str or path-like
            The file to write.
        """
        from noripan.match3 import _level_files

        has_named = any(isinstance(action[0], str) for action in self.moves)
        version = VERSION if has_named else _level_files.version_of(self.level)
        level = _level_files.to_content(self.level)
        content = {"level": documents.Lines(level) if version > 1 else level, "seed": self.seed, "index": self.index}
        if self.board is not None:
            content["board"] = _layers.to_rows(_layers.LAYERS["board"], self.board)
        documents.write(path, FORMAT, version, content | {"moves": self.moves})

    def save_gif(self, path: PathLike) -> None:
        """Draw the game as an animation.

        Parameters
        ----------
        path : str or path-like
            The GIF to write.

        Raises
        ------
        InputError
            If a move is illegal.
        """
        from noripan.match3 import _pictures

        _require_valid(self.verify())
        _pictures.save_gif(self._new_game(), self.moves, path)


def _require_valid(verdict: Verdict) -> None:
    if not verdict.valid:
        raise InputError(f"move {verdict.illegal_move} of the replay is illegal: {verdict.reason}")
