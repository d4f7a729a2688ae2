"""What a puzzle holds. The file formats work on this, and `Puzzle` adds the loading and saving."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, NamedTuple

import numpy as np

from noripan._core import _kernels
from noripan._core.checks import Cell
from noripan._core.errors import InputError
from noripan._core.values import shown
from noripan.crossword import _letters

TEXT_FIELDS = ("title", "author", "copyright", "notes", "intro")
MAX_NUMBER = np.iinfo(_kernels.crossword_entry_dtype["number"]).max
EntryKey = tuple[int, int, bool]  # an entry's row, column and `across`


class Entry(NamedTuple):
    """One word of a puzzle.

    Attributes
    ----------
    row, col : int
        The cell of its first letter.
    across : bool
        Whether it runs across, and not down.
    answer : str
        Its letters.
    clue : str
        Its clue, or "" when it has none.
    number : int
        The number in its first cell, or 0 where the author gave it neither a number nor a clue.
    bridge : bool
        Whether `arrange` added it, to link the other words.
    """

    row: int
    col: int
    across: bool
    answer: str
    clue: str
    number: int
    bridge: bool = False


@dataclass(frozen=True)
class Contents:
    """`Puzzle` describes the fields."""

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
    intro: str = field(default="", kw_only=True)
    enumerations: Mapping[EntryKey, str] = field(default_factory=dict, hash=False, kw_only=True)
    links: Mapping[EntryKey, tuple[EntryKey, ...]] = field(default_factory=dict, hash=False, kw_only=True)
    labels: Mapping[Cell, str] = field(default_factory=dict, hash=False, kw_only=True)
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False, kw_only=True)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """An older pickle lacks the newer fields."""
        made = {each.name: each.default_factory() for each in fields(Contents) if each.default_factory is not MISSING}
        vars(self).update({"intro": "", **made, **state})

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.grid)

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.grid[0])

    def __str__(self) -> str:
        return "\n".join(self.grid)


def runs(codes: _letters.Codes) -> list[tuple[int, int, int, int, int]]:
    """(number, row, col, length, across) for each run of two or more letters."""
    found, (height, width) = np.empty(codes.size, _kernels.crossword_entry_dtype), codes.shape
    records: list[Any] = found[: _kernels.crossword_find_entries(codes, height, width, found)].tolist()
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


def cell_texts(puzzle: Contents) -> dict[Cell, str]:
    """What the solution has in each cell that is not a block."""
    return {(row, col): puzzle.rebus.get((row, col), puzzle.grid[row][col]) for row, col in letter_cells(puzzle.grid)}


def entry_cells(puzzle: Contents, entry: Entry) -> list[Cell]:
    cells: list[Cell] = []
    letters = 0
    while letters < len(entry.answer):
        cell = (entry.row, entry.col + len(cells)) if entry.across else (entry.row + len(cells), entry.col)
        cells.append(cell)
        letters += len(puzzle.rebus.get(cell, " "))
    return cells


def cell_labels(puzzle: Contents) -> dict[Cell, str]:
    """What each cell shows in its corner."""
    return {**{entry[:2]: str(entry.number) for entry in puzzle.entries if entry.number}, **puzzle.labels}


def usual_numbers(puzzle: Contents) -> dict[EntryKey, int]:
    """The numbers that the words get from the grid alone, in their order."""
    return {(row, col, across == 1): number for number, row, col, _, across in runs(_letters.encode_grid(puzzle.grid))}


def is_renumbered(puzzle: Contents) -> bool:
    usual = usual_numbers(puzzle)
    return bool(puzzle.labels) or any(usual.get(entry[:3], entry.number) != entry.number for entry in puzzle.entries)


def check_links(puzzle: Contents) -> None:
    if named := {*puzzle.enumerations, *puzzle.links, *(key for keys in puzzle.links.values() for key in keys)}:
        for key in named - {entry[:3] for entry in puzzle.entries}:
            raise InputError(f"a link or an enumeration names {shown(key)}, which is no entry's (row, col, across)")


def givens(puzzle: Contents) -> set[Cell]:
    return set(letter_cells(puzzle.grid)) - set(puzzle.blanks)


def direction(across: bool) -> str:
    return "Across" if across else "Down"
