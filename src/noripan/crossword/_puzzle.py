"""A finished puzzle."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from noripan._core import _kernels, files
from noripan._core.checks import Cell
from noripan.crossword import _letters


class Entry(NamedTuple):
    """One word of a puzzle. `clue` is "" when it has none, and `bridge` marks a word that `arrange` added."""

    row: int
    col: int
    across: bool
    answer: str
    clue: str
    number: int
    bridge: bool = False


@dataclass(frozen=True)
class Puzzle:
    """`grid` has the solution's rows, with "#" where there is no letter. `entries` go by number, across first.

    The player fills the cells of `blanks` from `tray`. A stage shows some letters; in other puzzles all are blank.
    `rebus` has the full text of any cell that holds several letters, of which `grid` has the first.
    """

    grid: tuple[str, ...]
    entries: tuple[Entry, ...]
    blanks: tuple[Cell, ...]
    tray: tuple[str, ...]
    unplaced: tuple[str, ...] = ()
    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    circles: tuple[Cell, ...] = ()
    rebus: Mapping[Cell, str] = field(default_factory=dict, hash=False)

    @property
    def height(self) -> int:
        return len(self.grid)

    @property
    def width(self) -> int:
        return len(self.grid[0])

    @staticmethod
    def load(path: files.PathLike) -> "Puzzle":
        """Read a .json, .ipuz, .xd or .puz file."""
        from noripan.crossword import _files

        return _files.load(path)

    def save(self, path: files.PathLike) -> None:
        """Write a .json, .ipuz, .xd or .puz file, or an .html page to print."""
        from noripan.crossword import _files

        _files.save(self, path)

    def __str__(self) -> str:
        return "\n".join(self.grid)


def runs(codes: _letters.Codes) -> list[tuple[int, int, int, int, int]]:
    """(number, row, col, length, across) for each run of two or more letters."""
    found = np.empty(codes.size, _kernels.crossword_entry_dtype)
    records: list[Any] = found[: _kernels.crossword_entries(codes, *codes.shape, found)].tolist()
    return records


def find_entries(codes: _letters.Codes, clue: Callable[[str], str]) -> tuple[Entry, ...]:
    letters, width = _letters.decode(codes), codes.shape[1]
    entries = []
    for number, row, col, length, across in runs(codes):
        start, step = row * width + col, 1 if across else width
        answer = letters[start : start + length * step : step]
        entries.append(Entry(row, col, across == 1, answer, clue(answer), number))
    return tuple(entries)


def letter_cells(grid: Sequence[str]) -> Iterator[Cell]:
    return ((row, col) for row, line in enumerate(grid) for col, letter in enumerate(line) if letter != _letters.BLOCK)


def cell_texts(puzzle: Puzzle) -> dict[Cell, str]:
    """What the solution has in each cell that is not a block."""
    return {(row, col): puzzle.rebus.get((row, col), puzzle.grid[row][col]) for row, col in letter_cells(puzzle.grid)}


def entry_cells(puzzle: Puzzle, entry: Entry) -> list[Cell]:
    cells: list[Cell] = []
    letters = 0
    while letters < len(entry.answer):
        cell = (entry.row, entry.col + len(cells)) if entry.across else (entry.row + len(cells), entry.col)
        cells.append(cell)
        letters += len(puzzle.rebus.get(cell, " "))
    return cells


def start_numbers(puzzle: Puzzle) -> dict[Cell, int]:
    return {(entry.row, entry.col): entry.number for entry in puzzle.entries}


def all_blank(codes: _letters.Codes, entries: tuple[Entry, ...], unplaced: tuple[str, ...] = ()) -> Puzzle:
    """A puzzle that shows no letter. Its tray is sorted, and so gives nothing away."""
    grid = _letters.decode_grid(codes)
    blanks = tuple(letter_cells(grid))
    return Puzzle(grid, entries, blanks, tuple(sorted(grid[row][col] for row, col in blanks)), unplaced)
