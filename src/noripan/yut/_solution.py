"""A solved game: the winning chance and the best move of every position."""

import numpy as np

from noripan._core import _kernels, batch, checks, files
from noripan._core.errors import InputError
from noripan.yut import _lineup, _rules, _table_file
from noripan.yut._game import Game
from noripan.yut._position import Move, Position
from noripan.yut._rules import Rules
from noripan.yut._table_file import Status, Table


class Solution:
    """What `solve` and `Solution.load` return. Chances are for the side to play, with best play by both."""

    def __init__(self, status: Status, table: Table) -> None:
        self._status = status
        self._table = table

    @property
    def rules(self) -> Rules:
        return self._status.rules

    @property
    def residual(self) -> float:
        """The largest change of any position's chance in its last sweep."""
        return self._status.residual

    @property
    def sweeps(self) -> int:
        return self._status.sweeps

    @property
    def first_player_wins(self) -> float:
        return self.value(Game(self.rules, seed=0))

    def value(self, position: Game | Position) -> float:
        """The winning chance, at any moment of a turn."""
        return self._advise(position)[0]

    def rank_moves(self, position: Game | Position) -> list[tuple[Move, float]]:
        """Each legal move with the winning chance that it leaves, best first."""
        return sorted(self._advise(position)[1], key=lambda rated: -rated[1])

    def best_move(self, position: Game | Position) -> Move:
        return self._game_at(position).hint("perfect", solution=self)

    def save(self, path: files.PathLike) -> None:
        _table_file.write(path, self._status, self._table)

    @classmethod
    def load(cls, path: files.PathLike, rules: Rules | None = None, *, verify: bool = True) -> "Solution":
        """Map a table into memory, refusing one for other `rules`. `verify` reads it all once, for its checksum."""
        wanted = None if rules is None else _rules.checked_rules(rules)
        return cls(*_table_file.mapped(path, wanted, verify=checks.flag("verify", verify)))

    def __repr__(self) -> str:
        return f"<yut.Solution of {self.rules}: the first player wins {self.first_player_wins:.6f}>"

    def _game_at(self, position: Game | Position) -> Game:
        if isinstance(position, Position):
            return Game(self.rules, seed=0, position=position)
        if not isinstance(position, Game):
            raise InputError(f"position must be a yut.Game or a yut.Position, not {checks.shown(position)}")
        if position.rules != self.rules:
            _table_file.require_same_game(self.rules, position.rules, "the solution")
        return position

    def _advise(self, position: Game | Position) -> tuple[float, list[tuple[Move, float]]]:
        game = self._game_at(position)
        chance, move_chances = np.empty(1), np.empty(_kernels.YUT_MAX_MOVES)
        arguments = game._native, self._table, self._table.nbytes, chance, move_chances
        count = batch.call(_kernels.yut_advise, _lineup.search_cost(game), *arguments)
        return chance.item(), list(zip(game.legal_moves(), move_chances[:count].tolist(), strict=True))
