"""Our own format, for games. It holds all of a puzzle."""

from collections import Counter
from dataclasses import replace
from typing import Any

from noripan._core import checks, documents, files
from noripan._core.errors import InputError
from noripan.crossword import _assembly, _contents, _letters
from noripan.crossword._contents import Contents

FORMAT, VERSION = "noripan-crossword", 1


def content(puzzle: Contents) -> dict[str, Any]:
    extras = {name: getattr(puzzle, name) for name in (*_contents.TEXT_FIELDS, "circles")}
    extras["rebus"] = [[*cell, letters] for cell, letters in puzzle.rebus.items()]
    return {
        "width": puzzle.width,
        "height": puzzle.height,
        "grid": puzzle.grid,
        "entries": [entry._asdict() for entry in puzzle.entries],
        "blanks": puzzle.blanks,
        "tray": puzzle.tray,
        "unplaced": puzzle.unplaced,
        **{name: value for name, value in extras.items() if value},
    }


def write(puzzle: Contents, path: files.PathLike) -> None:
    documents.write(path, FORMAT, VERSION, content(puzzle))


def read(path: files.PathLike) -> Contents:
    return from_content(documents.read(path, FORMAT, VERSION))


def from_content(document: dict[str, Any]) -> Contents:
    grid = _letters.checked_rows('"grid"', document.get("grid"))
    shape = len(grid), len(grid[0])
    cells = [[letter.strip(_letters.BLOCK) for letter in row] for row in grid]
    for *cell, letters in _list(document, "rebus", list, least=1):
        row, col = checks.cell("a rebus cell", cell, *shape)
        cells[row][col] = letters
    puzzle = _with_entries(_assembly.from_cells(cells), _list(document, "entries", dict))
    blanks, circles = (
        tuple(checks.cell(f'a cell of "{name}"', cell, *shape) for cell in _list(document, name, list))
        for name in ("blanks", "circles")
    )
    tray = tuple(_letters.capital(_assembly.string("a tile", tile)) for tile in _list(document, "tray", str))
    if len(set(blanks)) < len(blanks) or not set(blanks) <= set(puzzle.blanks):
        raise InputError('"blanks" must name distinct cells that have letters')
    if Counter(tray) != Counter(puzzle.grid[row][col] for row, col in blanks):
        raise InputError('"tray" must hold just the letters of the blanks')
    if "blanks" in document:
        puzzle = replace(puzzle, blanks=blanks, tray=tray)
    unplaced = tuple(_list(document, "unplaced", str))
    return _assembly.with_texts(replace(puzzle, unplaced=unplaced, circles=circles), document)


def _list(document: dict[str, Any], key: str, kind: type, least: int = 0) -> list[Any]:
    items = document.get(key, [])
    if not isinstance(items, list) or not all(isinstance(item, kind) and len(item) >= least for item in items):  # type: ignore[arg-type]
        kinds = {"list": "lists", "dict": "objects", "str": "strings"}[kind.__name__]
        raise InputError(f'"{key}" must be a list of {kinds}, not {checks.shown(items)}')
    return items


def _with_entries(puzzle: Contents, records: list[dict[str, Any]]) -> Contents:
    entries = {entry[:3]: entry for entry in puzzle.entries}
    for record in records:
        cell = checks.cell("an entry's cell", (record.get("row"), record.get("col")), puzzle.height, puzzle.width)
        key = (*cell, checks.flag('an entry\'s "across"', record.get("across")))
        answer = _assembly.string("an answer", record.get("answer")).upper()
        if key not in entries or answer not in ("", entries[key].answer.upper()):
            raise InputError(f"the grid has no {checks.shown(answer)} {_contents.direction(key[2])} at {cell}")
        bridge = checks.flag('an entry\'s "bridge"', record.get("bridge", False))
        entries[key] = entries[key]._replace(clue=_assembly.string("a clue", record.get("clue")), bridge=bridge)
    return replace(puzzle, entries=tuple(entries.values()))
