"""A finished puzzle, which loads and saves itself."""

from dataclasses import dataclass
from typing import Self

from noripan._core import files, memory, states
from noripan._core.errors import naming
from noripan.crossword import _contents, _letters, _stored
from noripan.crossword._contents import Contents
from noripan.crossword._contents import Entry as Entry  # the first release's pickles look for it here


@dataclass(frozen=True)
class Puzzle(Contents):
    """A crossword with its solution and its clues. Change one with `dataclasses.replace`.

    Attributes
    ----------
    grid : tuple of str
        The solution's rows, with "#" where there is no letter.
    entries : tuple of Entry
        The words, by their first cells, row by row, and with across first.
    blanks : tuple of (int, int)
        The cells that the player fills. A stage shows some letters; in other puzzles all are blank.
    tray : tuple of str
        The letters of the blanks, as the player gets them.
    unplaced : tuple of str
        The words for which `arrange` found no place.
    title, author, copyright, notes : str
        Texts about the puzzle, each "" when there is none.
    circles : tuple of (int, int)
        The circled cells.
    rebus : mapping of (int, int) to str
        The full text of any cell that holds several letters, of which `grid` has the first.
    intro : str
        What the player reads before starting.
    enumerations : mapping of (int, int, bool) to str
        The lengths of an answer's words, such as "3,4", by its entry's `(row, col, across)`.
    links : mapping of (int, int, bool) to tuple
        For a clue whose answer takes several entries, the `(row, col, across)` of each after its own.
    labels : mapping of (int, int) to str
        What a cell shows in its corner, where that is not the number of an entry that starts there.
    metadata : mapping of str to str
        A file's other texts by their names, such as "editor", "date" and "language".
    """

    @staticmethod
    def load(path: files.PathLike, *, encoding: str | None = None) -> "Puzzle":
        """Read a puzzle's file.

        Parameters
        ----------
        path : str or os.PathLike
            A .json, .ipuz, .xd or .puz file, or one of any name that holds what `to_bytes` gave.
        encoding : str, optional
            The encoding of the file's text, such as "cp1251". By default it is detected.

        Returns
        -------
        Puzzle
            The puzzle.

        Raises
        ------
        InputError
            If the file cannot be read, or does not hold a sound puzzle.
        """
        if (data := states.stored_bytes(path)) is not None:
            with naming(path):
                return Puzzle.from_bytes(data)
        from noripan.crossword import _files

        return Puzzle(**vars(_files.load(path, encoding)))

    def save(self, path: files.PathLike) -> None:
        """Write the puzzle in the format that a file's name asks for.

        Parameters
        ----------
        path : str or os.PathLike
            A .json, .ipuz, .xd or .puz file, or an .html page to print.
        """
        from noripan.crossword import _files

        _files.save(self, path)

    @memory.guarded
    def to_bytes(self) -> bytes:
        """Save the whole puzzle in the form that every host loads.

        Returns
        -------
        bytes
            The stored bytes, which every later release reads too.

        Raises
        ------
        InputError
            If the fields do not agree, as when an entry is not in the grid.
        """
        return _stored.whole(self).tobytes()

    @classmethod
    @memory.guarded
    def from_bytes(cls, data: states.Data) -> Self:
        """Load a puzzle that any host saved.

        Parameters
        ----------
        data : bytes-like
            What `to_bytes`, or `noripan_crossword_puzzle_save` in C, gave.

        Returns
        -------
        Puzzle
            The puzzle.

        Raises
        ------
        InputError
            If the bytes are damaged, no puzzle, or from a later release.
        """
        return cls(**vars(_stored.read(states.as_bytes(data))))


def all_blank(codes: _letters.Codes, entries: tuple[Entry, ...], unplaced: tuple[str, ...] = ()) -> Puzzle:
    """A puzzle that shows no letter. Its tray is sorted, and so gives nothing away."""
    grid = _letters.decode_grid(codes)
    blanks = tuple(_contents.letter_cells(grid))
    return Puzzle(grid, entries, blanks, tuple(sorted(grid[row][col] for row, col in blanks)), unplaced)
