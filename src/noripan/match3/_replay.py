"""Replays: a level, a seed and moves. They play out the same in every release."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from noripan._core import _kernels, arrays, batch, checks, documents, memory
from noripan._core.errors import InputError, naming
from noripan._core.files import PathLike
from noripan.match3 import _layers
from noripan.match3._game import Game, Move
from noripan.match3._level import Level
from noripan.match3._simulate import Result

FORMAT, VERSION = "noripan-match3-replay", 1
WORST_MOVE_COST = 1_000_000


@dataclass(frozen=True)
class Verdict:
    """`result` is the game before its first illegal move, whose index is `illegal_move`."""

    result: Result
    illegal_move: int | None
    reason: str | None

    @property
    def valid(self) -> bool:
        return self.illegal_move is None


@dataclass(frozen=True, kw_only=True, eq=False)
class Replay:
    """`seed`, `index` and `board` are the arguments of its `Game`."""

    level: Level
    seed: int
    moves: tuple[Move, ...]
    index: int = 0
    board: Any = None

    def __post_init__(self) -> None:
        game = self._new_game()
        moves = arrays.integers("moves", self.moves)
        if moves.shape != (0,) and (moves.shape[1:] != (2, 2) or moves.dtype.kind == "b"):
            raise InputError(
                f"moves must be pairs of cells, such as [[[0, 0], [0, 1]]], not {checks.shown(self.moves)}"
            )
        pairs = tuple((tuple(a), tuple(b)) for a, b in moves.tolist())
        vars(self).update(moves=pairs, seed=game._seed, index=game._index, board=game._first_board)

    def _new_game(self) -> Game:
        return Game(self.level, seed=self.seed, index=self.index, board=self.board)

    def _require_valid(self) -> None:
        if not (verdict := self.verify()).valid:
            raise InputError(f"move {verdict.illegal_move} of the replay is illegal: {verdict.reason}")

    def _played(self) -> Game:
        self._require_valid()
        game = self._new_game()
        for move in self.moves:
            game.swap(*move)
        return game

    def verify(self) -> Verdict:
        """Play the moves, up to the first illegal one. The level's move limit bounds the work."""
        game = self._new_game()
        moves = np.array(self.moves[: self.level.move_limit + 1], float).clip(-1, _layers.MAX_SIDE).astype(np.int8)
        cost = len(moves) * WORST_MOVE_COST
        played = batch.call(_kernels.match3_replay, cost, self.level._prepared, game._state, moves, len(moves))
        result = Result(game.won, game.outcome, played, game.tiles_cleared, game.score, game.shuffles, game.goals_left)
        if played == len(self.moves):
            return Verdict(result, None, None)
        try:
            game.swap(*self.moves[played])
        except InputError as error:
            return Verdict(result, played, str(error))
        return Verdict(
            result, played, "swapping {} and {} makes no match, or they cannot move".format(*self.moves[played])
        )

    @classmethod
    @memory.guarded
    def load(cls, path: PathLike) -> "Replay":
        from noripan.match3 import _level_files

        document = documents.read(path, FORMAT, VERSION)
        with naming(path):
            for key in ("level", "seed", "moves"):
                if key not in document:
                    raise InputError(f'"{key}" is missing')
            given = {key: document[key] for key in ("seed", "moves", "index", "board") if key in document}
            return cls(level=_level_files.from_content(document["level"]), **given)

    def save(self, path: PathLike) -> None:
        from noripan.match3 import _level_files

        content = {"level": _level_files.to_content(self.level), "seed": self.seed, "index": self.index}
        if self.board is not None:
            content["board"] = _layers.to_rows("board", self.board)
        documents.write(path, FORMAT, VERSION, content | {"moves": self.moves})

    def save_gif(self, path: PathLike) -> None:
        """Draw the game as an animation."""
        from noripan.match3 import _pictures

        self._require_valid()
        _pictures.save_gif(self._new_game(), self.moves, path)
