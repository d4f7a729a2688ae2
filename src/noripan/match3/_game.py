"""One game, a move at a time."""

from noripan._core.errors import naming
from noripan._core.files import PathLike
from noripan.match3._base_game import BaseGame
from noripan.match3._codes import Event as Event  # pickles of the first release look for it here
from noripan.match3._replay import Replay


class Game(BaseGame):
    """One game of a level. Threads that share one take turns.

    Parameters
    ----------
    level : Level
        The level to play.
    seed : int
        The seed of the deal and of the refills.
    board : array_like or list of str, optional
        Fixes the colors of its nonzero cells. They must form no match.
    index : int, default 0
        Which game of the seed: the same one that `simulate` plays.

    Examples
    --------
    >>> from noripan.match3 import EventKind, Level
    >>> game = Game(Level(width=2, height=3, colors=3), seed=1, board=[[1, 2], [3, 1], [1, 2]])
    >>> [event.cell for event in game.swap((1, 0), (1, 1)) if event.kind is EventKind.CLEAR and event.wave == 1]
    [(2, 0), (1, 0), (0, 0)]
    """

    def replay(self) -> Replay:
        """Make a record of the game so far.

        Returns
        -------
        Replay
            Its level, its deal and its moves.
        """
        return Replay(level=self._level, moves=self.moves, **self._deal_arguments())

    def save(self, path: PathLike) -> None:
        """Write the game so far as a replay file.

        Parameters
        ----------
        path : str or path-like
            The file to write.
        """
        self.replay().save(path)

    @staticmethod
    def load(path: PathLike, *, encoding: str | None = None) -> "Game":
        """Read a saved game.

        Parameters
        ----------
        path : str or path-like
            A replay file, or a file of what `to_bytes` gave.
        encoding : str, optional
            The encoding of a text file, such as "cp1251". By default it is detected.

        Returns
        -------
        Game
            The game after its last move.

        Raises
        ------
        InputError
            If the file is damaged, or a move is illegal.
        """
        if (game := Game._from_stored_file(path)) is not None:
            return game
        replay = Replay.load(path, encoding=encoding)
        with naming(path):
            return replay._played(Game)

    def __str__(self) -> str:
        from noripan.match3._text import game_text

        return game_text(self)
