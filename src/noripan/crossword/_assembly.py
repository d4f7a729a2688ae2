"""Put together a puzzle from what a file holds, and refuse what does not add up."""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import replace
from importlib import import_module
from typing import Any

from noripan._core import checks
from noripan._core.checks import Cell
from noripan._core.errors import InputError, warn
from noripan.crossword import _contents, _letters
from noripan.crossword._contents import TEXT_FIELDS, Contents, Entry, EntryKey, direction


def library(module: str, suffix: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise InputError(f"{suffix} files need the crossword extra: pip install 'noripan[crossword]'") from None


def string(name: str, value: object) -> str:
    if value is not None and not isinstance(value, str):
        raise InputError(f"{name} must be text, not {checks.shown(value)}")
    return unicodedata.normalize("NFC", value or "")


def from_cells(cells: list[list[str]], given: Collection[Cell] = ()) -> Contents:
    """A puzzle with no clues yet. A cell is "" for a block, and may hold several letters."""
    cells = [["".join(map(_letters.capital, string("a cell", cell))) for cell in row] for row in cells]
    grid = _letters.checked_rows("the grid", ["".join(cell[:1] or _letters.BLOCK for cell in row) for row in cells])
    texts = {(row, col): cells[row][col] for row, col in _contents.letter_cells(grid)}
    for cell, letters in texts.items():
        if any(unicodedata.category(letter) in ("Cc", "Cs", "Zs") for letter in letters) or letters in ".?":
            raise InputError(f"the solution has {checks.shown(letters)} in cell {cell}, where a letter should be")
    rebus = {cell: letters for cell, letters in texts.items() if len(letters) > 1}
    entries = []
    for number, row, col, length, across in _contents.runs(_letters.encode_grid(grid)):
        answer = "".join(texts[row + step * (1 - across), col + step * across] for step in range(length))
        entries.append(Entry(row, col, bool(across), answer, "", number))
    if not entries:
        raise InputError("the grid has no word")
    blanks = tuple(cell for cell in texts if cell not in given)
    return Contents(grid, tuple(entries), blanks, tuple(sorted(grid[row][col] for row, col in blanks)), rebus=rebus)


def add_clue(clues: dict[EntryKey, str], key: EntryKey, clue: str) -> None:
    if clue and clues.get(key, "") not in ("", clue):
        warn(f"{direction(key[2])} at {key[:2]} has two clues, and {checks.shown(clues[key])} is left out")
    clues[key] = clue or clues.get(key, "")


def with_clues(puzzle: Contents, clues: Mapping[EntryKey, str]) -> Contents:
    for row, col, across in clues.keys() - {entry[:3] for entry in puzzle.entries}:
        raise InputError(f"there is a clue for {direction(across)} at ({row}, {col}), where no such word starts")
    entries = tuple(entry._replace(clue=string("a clue", clues.get(entry[:3]))) for entry in puzzle.entries)
    return replace(puzzle, entries=entries)


def with_texts(puzzle: Contents, texts: Mapping[str, object]) -> Contents:
    fields: dict[str, Any] = {name: string(f"the {name}", texts.get(name)) for name in TEXT_FIELDS}
    return replace(puzzle, **fields)


def flattened(puzzle: Contents, path: object) -> Contents:
    """For a format that numbers the words itself and has only a text for each, which then tells the rest."""
    numbers = _contents.usual_numbers(puzzle)
    if _contents.is_renumbered(puzzle):
        warn(f"{path} cannot hold the author's numbering, so its words are numbered afresh; .ipuz and .json keep it")
    heads = {key: head for head, keys in puzzle.links.items() for key in keys}
    entries = []
    for entry in sorted(puzzle.entries, key=lambda entry: (entry.row, entry.col, not entry.across)):
        key, clue = entry[:3], entry.clue
        if not clue and (head := heads.get(key)) in numbers:
            clue = f"See {numbers[head]} {direction(head[2])}"
        if key in puzzle.enumerations and not clue.endswith(ending := f"({puzzle.enumerations[key]})"):
            clue = f"{clue} {ending}".lstrip()
        entries.append(entry._replace(clue=clue, number=numbers.get(key, entry.number)))
    return replace(puzzle, entries=tuple(entries))
