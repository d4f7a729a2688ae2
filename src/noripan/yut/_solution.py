"""A solved game: the winning chance and the best move of every position."""

from noripan._core import checks, files
from noripan._core.errors import InputError
from noripan.yut import _advice, _bots, _rules, _table_file
from noripan.yut._game import Game
from noripan.yut._position import Move, Position
from noripan.yut._rules import Rules


class Solution(_bots.SolvedTable):
    """What `solve` and `Solution.load` return. Chances are for the side to play, with best play by both.

    Parameters
    ----------
    status, table
        How far the solve came, and its values. Only those two functions can make them.
    """

    @property
    def rules(self) -> Rules:
        """The rules that were solved."""
        return self._status.rules

    @property
    def residual(self) -> float:
        """The largest change of any position's chance in its last sweep."""
        return self._status.residual

    @property
    def sweeps(self) -> int:
        """How many sweeps the solve took."""
        return self._status.sweeps

    @property
    def first_player_wins(self) -> float:
        """The winning chance of whoever starts."""
        return self.value(Game(self.rules, seed=0))

    def value(self, position: Game | Position) -> float:
        """Find a position's winning chance.

        Parameters
        ----------
        position : Game or Position
            Any moment of a turn, under the solution's rules.

        Returns
        -------
        float
            The chance of the side to play.
        """
        return _advice.advise(self._game_at(position), self)[0]

    def rank_moves(self, position: Game | Position) -> list[tuple[Move, float]]:
        """Rate each legal move.

        Parameters
        ----------
        position : Game or Position
            Any moment of a turn, under the solution's rules.

        Returns
        -------
        list of (Move, float)
            Each move with the winning chance that it leaves, best first.
        """
        return _advice.advise(self._game_at(position), self)[1]

    def best_move(self, position: Game | Position) -> Move:
        """Find the move of the "perfect" bot.

        Parameters
        ----------
        position : Game or Position
            A moment when a move is due, under the solution's rules.

        Returns
        -------
        Move
            The first of the best moves.
        """
        return self._game_at(position).hint("perfect", solution=self)

    def save(self, path: files.PathLike) -> None:
        """Write the table, for `load` or for a C host.

        Parameters
        ----------
        path : str or path-like
            The file, which is replaced whole or not at all.
        """
        _table_file.write(path, self._status, self._table)

    @classmethod
    def load(cls, path: files.PathLike, rules: Rules | None = None, *, verify: bool = True) -> "Solution":
        """Map a table into memory.

        Parameters
        ----------
        path : str or path-like
            A file that `save` or `solve` wrote.
        rules : Rules, optional
            The rules that the table must be for.
        verify : bool, optional
            Read it all once, for its checksum.

        Returns
        -------
        Solution
            The solution, which reads the file as it needs to.

        Raises
        ------
        InputError
            If the table is damaged, unfinished or for other rules.
        """
        wanted = None if rules is None else _rules.checked_rules(rules)
        return cls(*_table_file.mapped(path, wanted, verify=checks.flag("verify", verify)))

    def __repr__(self) -> str:
        return f"<yut.Solution of {self.rules}: the first player wins {self.first_player_wins:.6f}>"

    def _game_at(self, position: Game | Position) -> Game:
        if isinstance(position, Position):
            return Game(self.rules, seed=0, position=position)
        if not isinstance(position, Game):
            raise InputError(f"position must be a yut.Game or a yut.Position, not {checks.shown(position)}")
        return position
