"""One game, a letter at a time."""

import copy
from functools import partial
from typing import Any, Self

import numpy as np

from noripan._core import _kernels, checks, documents, memory, states
from noripan._core.errors import InputError, naming
from noripan._core.files import PathLike
from noripan.crossword import _json, _stored
from noripan.crossword._contents import Entry, entry_cells
from noripan.crossword._native import Game as NativeGame
from noripan.crossword._puzzle import Puzzle

FORMAT, VERSION = "noripan-crossword-game", _json.VERSION  # a saved game has the version of its puzzle
DEFAULT = _kernels.crossword_game_options(history=True)
MOVE_NAMES = {
    _kernels.CROSSWORD_MOVE_PLACE: "place",
    _kernels.CROSSWORD_MOVE_REMOVE: "remove",
    _kernels.CROSSWORD_MOVE_HINT: "hint",
}


class Game(NativeGame, states.StoredGame):
    """Move letters between a puzzle's tray and its blanks. Of a cell with several letters, only the first is played.

    A move that is refused changes nothing. Threads that share a game take turns.

    Parameters
    ----------
    puzzle : Puzzle
        The puzzle, whose tray must hold just the letters of its blanks.
    hints : int, optional
        How many hints the player may take.

    Examples
    --------
    >>> from noripan import crossword
    >>> game = Game(crossword.arrange(["ox"], seed=1), hints=1)
    >>> game.hint(), game.board, game.tray
    ((0, 0), ('O.',), ('X',))
    >>> [entry.answer for entry in game.place((0, 1), "x")], game.won
    (['OX'], True)
    """

    def __init__(self, puzzle: Puzzle, *, hints: int = DEFAULT.hints) -> None:
        if not isinstance(puzzle, Puzzle):
            raise InputError(f"puzzle must be a Puzzle, not {checks.shown(puzzle)}")
        self._start(puzzle, hints)

    def _start(self, puzzle: Puzzle, hints: int) -> None:
        """A puzzle that cannot be stored whole, such as one with made-up entries, can still be played and pickled."""
        options = _kernels.crossword_game_options(hints=hints, history=True)
        try:
            stored = _stored.whole(puzzle)
        except (InputError, TypeError):
            stored = _stored.bare(puzzle)
        self._take_memory(states.filled(partial(_kernels.crossword_game_start, options, stored)))
        self._puzzle = puzzle

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle that is being played."""
        return self._puzzle

    @property
    def over(self) -> bool:
        """The same as `won`: a crossword cannot be lost."""
        return self.won

    def is_complete(self, entry: Entry) -> bool:
        """Tell whether a word shows all its right letters.

        Parameters
        ----------
        entry : Entry
            One of the puzzle's entries.

        Returns
        -------
        bool
            Whether the word is complete.
        """
        if entry not in self._puzzle.entries:
            raise InputError(f"entry must be one of the puzzle's entries, not {checks.shown(entry)}")
        return bool(_kernels.crossword_game_cell_flags(self, entry.row, entry.col) & _way(entry))

    def undo(self) -> None:
        """Take back the last move. A hint is given back too.

        Raises
        ------
        InputError
            If nothing has been played.
        """
        _kernels.crossword_game_undo(self)

    def _entries_through(self, row: int, col: int, ways: int) -> tuple[Entry, ...]:
        puzzle = self._puzzle
        in_line = [each for each in puzzle.entries if (each.row == row if each.across else each.col == col)]
        return tuple([each for each in in_line if ways & _way(each) and (row, col) in entry_cells(puzzle, each)])

    def clone(self) -> Self:
        """Make a game of its own, in the same position.

        Returns
        -------
        Game
            The copy, which shares only the puzzle.
        """
        return copy.deepcopy(self, {id(self._puzzle): self._puzzle})

    def save(self, path: PathLike) -> None:
        """Write the game as JSON: its puzzle, the hints that it began with, and its moves.

        Parameters
        ----------
        path : str or os.PathLike
            The file to write.
        """
        state, info = self._copy_memory(), np.empty(1, _kernels.crossword_game_info_dtype)
        _kernels.crossword_game_describe(state, info, info.nbytes)
        records = np.empty((_kernels.crossword_game_moves(state, None, 0), 4), np.int32)
        _kernels.crossword_game_moves(state, records, len(records))
        tray = "".join(self._puzzle.tray)
        moves = [
            (MOVE_NAMES[kind], row, col, *([tray[tile]] if kind == _kernels.CROSSWORD_MOVE_PLACE else []))
            for kind, row, col, tile in records.tolist()
        ]
        content = {**_json.content(self._puzzle), "hints": info["hints"].item(), "moves": moves}
        documents.write(path, FORMAT, VERSION, content)

    @classmethod
    @memory.guarded
    def load(cls, path: PathLike, *, encoding: str | None = None) -> Self:
        """Read a saved game.

        Parameters
        ----------
        path : str or os.PathLike
            A file that `save` wrote, or one that holds what `to_bytes` gave.
        encoding : str, optional
            The encoding of the file's text, such as "cp1251". By default it is detected.

        Returns
        -------
        Game
            The game as it stood.

        Raises
        ------
        InputError
            If the file cannot be read, is damaged, or has a move that is not legal.
        """
        if (game := cls._from_stored_file(path)) is not None:
            return game
        document = documents.read(path, FORMAT, VERSION, encoding)
        with naming(path):
            if not isinstance(moves := document.get("moves"), list):
                raise InputError(f'"moves" must be a list, not {checks.shown(moves)}')
            puzzle = Puzzle(**vars(_json.from_content(document)))
            game = cls(puzzle, hints=checks.integer('"hints"', document.get("hints"), 0))
            for move in moves:
                _repeat(cls, game, move)
        return game

    def _save(self, data: states.Bytes | None) -> int:
        if data is None:
            _stored.whole(self._puzzle)  # it raises, where the bytes would lack part of the puzzle
        return _kernels.crossword_game_save(self, data)

    def _restore(self, data: bytes) -> None:
        state = states.filled(partial(_kernels.crossword_game_load, DEFAULT, data))
        puzzle = Puzzle.from_bytes(states.filled(partial(_kernels.crossword_game_puzzle, state)).data)
        self._take_memory(state)
        self._puzzle = puzzle

    def _pickled(self) -> object:
        """The puzzle travels beside these bytes, as an attribute."""
        return states.filled(partial(_kernels.crossword_game_save, self)).tobytes()

    def _migrate(self, attributes: dict[str, Any]) -> None:
        del attributes["_state"]
        self._start(attributes["_puzzle"], attributes.pop("_hints"))
        for move in attributes.pop("_moves"):
            _repeat(NativeGame, self, move)


def _way(entry: Entry) -> int:
    return _kernels.CROSSWORD_ACROSS if entry.across else _kernels.CROSSWORD_DOWN


def _repeat(kind: type[NativeGame], game: Game, move: Any) -> None:
    """Make a recorded move by the methods of `kind`."""
    match move:
        case ["place", row, col, letter]:
            kind.place(game, (row, col), letter)
        case ["remove", row, col]:
            kind.remove(game, (row, col))
        case ["hint", row, col]:
            kind.hint(game, (row, col))
        case _:
            raise InputError(f'a move must be "place", "remove" or "hint" with its cell, not {checks.shown(move)}')
