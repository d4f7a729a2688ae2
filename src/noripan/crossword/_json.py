"""Our own format, for games. It holds all of a puzzle."""

from collections import Counter
from dataclasses import replace
from typing import Any

from noripan._core import checks, documents, files
from noripan._core.errors import InputError
from noripan.crossword import _assembly, _contents, _letters
from noripan.crossword._contents import Contents, EntryKey

FORMAT, VERSION = "noripan-crossword", 2


def content(puzzle: Contents) -> dict[str, Any]:
    """It names the oldest version that holds the puzzle, so that older releases read all that they can."""
    extras = {name: getattr(puzzle, name) for name in (*_contents.TEXT_FIELDS, "circles")}
    extras["rebus"] = [[*cell, letters] for cell, letters in puzzle.rebus.items()]
    extras["labels"] = [[*cell, label] for cell, label in puzzle.labels.items()]
    extras["metadata"] = dict(puzzle.metadata)
    entries = [entry._asdict() for entry in puzzle.entries]
    for entry, record in zip(puzzle.entries, entries, strict=True):
        more = {"enumeration": puzzle.enumerations.get(entry[:3]), "links": puzzle.links.get(entry[:3])}
        record.update({name: value for name, value in more.items() if value})
    is_new = puzzle.intro or puzzle.enumerations or puzzle.links or puzzle.metadata or _contents.is_renumbered(puzzle)
    return {
        "version": 2 if is_new else 1,
        "width": puzzle.width,
        "height": puzzle.height,
        "grid": puzzle.grid,
        "entries": entries,
        "blanks": puzzle.blanks,
        "tray": puzzle.tray,
        "unplaced": puzzle.unplaced,
        **{name: value for name, value in extras.items() if value},
    }


def write(puzzle: Contents, path: files.PathLike) -> None:
    documents.write(path, FORMAT, VERSION, content(puzzle))


def read(path: files.PathLike, encoding: str | None) -> Contents:
    return from_content(documents.read(path, FORMAT, VERSION, encoding))


def from_content(document: dict[str, Any]) -> Contents:
    grid = _letters.checked_rows('"grid"', document.get("grid"))
    shape = len(grid), len(grid[0])
    cells = [[letter.strip(_letters.BLOCK) for letter in row] for row in grid]
    for *cell, letters in _list(document, "rebus", list, least=1):
        row, col = checks.cell("a rebus cell", cell, *shape)
        cells[row][col] = letters
    puzzle = _with_entries(_assembly.from_cells(cells), _list(document, "entries", dict), document.get("version") != 1)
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
    labels = {
        checks.cell("a label's cell", cell, *shape): _assembly.string("a label", label)
        for *cell, label in _list(document, "labels", list, least=1)
    }
    if not isinstance(about := document.get("metadata", {}), dict):
        raise InputError(f'"metadata" must be an object, not {checks.shown(about)}')
    metadata = {name: _assembly.string(f"the {name}", value) for name, value in about.items()}
    puzzle = replace(puzzle, unplaced=unplaced, circles=circles, labels=labels, metadata=metadata)
    return _assembly.with_texts(puzzle, document)


def _list(document: dict[str, Any], key: str, kind: type, least: int = 0) -> list[Any]:
    items = document.get(key, [])
    if not isinstance(items, list) or not all(isinstance(item, kind) and len(item) >= least for item in items):  # type: ignore[arg-type]
        kinds = {"list": "lists", "dict": "objects", "str": "strings"}[kind.__name__]
        raise InputError(f'"{key}" must be a list of {kinds}, not {checks.shown(items)}')
    return items


def _key(puzzle: Contents, row: object, col: object, across: object) -> EntryKey:
    cell = checks.cell("an entry's cell", (row, col), puzzle.height, puzzle.width)
    return *cell, checks.flag('an entry\'s "across"', across)


def _with_entries(puzzle: Contents, records: list[dict[str, Any]], keeps_numbers: bool) -> Contents:
    enumerations, links = {}, {}
    entries = {entry[:3]: entry for entry in puzzle.entries}
    for record in records:
        key = _key(puzzle, record.get("row"), record.get("col"), record.get("across"))
        answer = _assembly.string("an answer", record.get("answer")).upper()
        if key not in entries or answer not in ("", entries[key].answer.upper()):
            raise InputError(f"the grid has no {checks.shown(answer)} {_contents.direction(key[2])} at {key[:2]}")
        bridge = checks.flag('an entry\'s "bridge"', record.get("bridge", False))
        entries[key] = entries[key]._replace(clue=_assembly.string("a clue", record.get("clue")), bridge=bridge)
        if keeps_numbers and "number" in record:
            number = checks.integer('an entry\'s "number"', record["number"], 0, _contents.MAX_NUMBER)
            entries[key] = entries[key]._replace(number=number)
        if enumeration := _assembly.string("an enumeration", record.get("enumeration")):
            enumerations[key] = enumeration
        if parts := _list(record, "links", list, least=3):
            links[key] = tuple(_key(puzzle, *part[:3]) for part in parts)
    puzzle = replace(puzzle, entries=tuple(entries.values()), enumerations=enumerations, links=links)
    _contents.check_links(puzzle)
    return puzzle
