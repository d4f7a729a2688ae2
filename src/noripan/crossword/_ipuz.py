"""ipuz crosswords. Their texts are HTML."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from noripan._core import checks, documents, files, text
from noripan._core.checks import Cell
from noripan._core.errors import InputError, warn
from noripan.crossword import _assembly, _contents, _ipuz_clues, _letters
from noripan.crossword._contents import Contents
from noripan.crossword._ipuz_clues import escaped, plain
from noripan.crossword._layout import MAX_SIDE

KIND = "http://ipuz.org/crossword"
HTML_METADATA = ("publisher", "publication", "explanation", "annotation", "editor", "difficulty", "origin")
# What is not metadata. Metadata of such a name, and a date that ipuz cannot write, go under an extension's name.
RESERVED = (*_contents.TEXT_FIELDS, "version", "kind", "block", "empty", "dimensions", "puzzle", "solution", "clues")
EXTENSION = "noripan:"


def write(puzzle: Contents, path: files.PathLike) -> None:
    texts, labels, givens = _contents.cell_texts(puzzle), _contents.cell_labels(puzzle), _contents.givens(puzzle)

    def label(cell: Cell) -> object:
        extras: dict[str, object] = {"value": texts[cell]} if cell in givens else {}
        if cell in puzzle.circles:
            extras["style"] = {"shapebg": "circle"}
        number = (_ipuz_clues.as_number(labels.get(cell, "")) or 0) if cell in texts else _letters.BLOCK
        return {"cell": number, **extras} if extras else number

    rows = [[(row, col) for col in range(puzzle.width)] for row in range(puzzle.height)]
    document = {
        "version": "http://ipuz.org/v2",
        "kind": [f"{KIND}#1"],
        **{name: escaped(getattr(puzzle, name)) for name in _contents.TEXT_FIELDS if getattr(puzzle, name)},
        **dict(_written_metadata(puzzle)),
        **({"showenumerations": True} if puzzle.enumerations else {}),
        "dimensions": {"width": puzzle.width, "height": puzzle.height},
        "puzzle": [[label(cell) for cell in row] for row in rows],
        "solution": [[texts.get(cell, _letters.BLOCK) for cell in row] for row in rows],
        "clues": _ipuz_clues.groups(puzzle),
    }
    with files.replacing(path) as file:
        file.write(json.dumps(document, ensure_ascii=False).encode(errors="backslashreplace") + b"\n")


def _written_metadata(puzzle: Contents) -> Iterator[tuple[str, str]]:
    for name, value in puzzle.metadata.items():
        if name == "date" and (date := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", value)):
            yield name, date.expand(r"\2/\3/\1")
        else:
            yield EXTENSION * (name in (*RESERVED, "date")) + name, escaped(value) if name in HTML_METADATA else value


def _metadata(document: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in document.items():
        if name not in RESERVED and name.removeprefix(EXTENSION) and isinstance(value, str) and value:
            if name == "date":
                value = re.sub(r"^(0\d|1[012])/(\d\d)/(\d{4})$", r"\3-\1-\2", value)
            yield name.removeprefix(EXTENSION), plain(value) if name in HTML_METADATA else value


def read(path: files.PathLike, encoding: str | None) -> Contents:
    document = _document(path, encoding)
    kinds = document.get("kind")
    if not isinstance(kinds, list) or not any("ipuz.org/crossword" in str(kind) for kind in kinds):
        raise InputError(f'it is not a crossword: its "kind" is {checks.shown(kinds)}')
    shown, solution = dict(_numbered(_cells(document, "puzzle", "cell"))), _cells(document, "solution", "value")
    block, empty = document.get("block", _letters.BLOCK), document.get("empty", 0)
    styles = {place: _style(document, cell) for place, cell in shown.items()}
    if any(style.get("barred") for style in styles.values()):
        raise InputError("it is a barred crossword; only grids with blocks are read")
    givens = {
        place: str(cell["value"]) for place, cell in shown.items() if cell.get("value") not in (None, "", empty, block)
    }

    def letters(place: Cell, cell: dict[str, Any]) -> str:
        value = cell.get("value", cell.get("Across", cell.get("Down", None if "style" in cell else "")))
        choices = value if isinstance(value, list) else [value]
        first = choices[0] if choices else ""
        if any(each != first for each in (*choices, *(cell[way] for way in ("Across", "Down") if way in cell))):
            warn(f"cell {place} has several solutions, and only {checks.shown(first)} is kept")
        is_unsolved = first in (empty, "", 0)
        if first in (None, block) or (is_unsolved and shown[place].get("cell", empty) in (None, block)):
            return ""
        if is_unsolved and place not in givens:
            if first != "0":
                raise InputError(f"its solution leaves cell {place} empty")
            warn('a "0" in the solution is read as that digit, though it is also the file\'s "empty"')
        return givens.get(place, first) if is_unsolved else str(first) if type(first) is int else first

    cells = [[letters((row, col), cell) for col, cell in enumerate(line)] for row, line in enumerate(solution)]
    puzzle = _assembly.from_cells(cells, givens)
    labels, aliases = {}, {}
    for place in _contents.letter_cells(puzzle.grid):
        marks = list(found.values()) if isinstance(found := styles[place].get("mark"), dict) else []
        names = [str(name) for name in (shown[place].get("cell"), *marks) if isinstance(name, str | int)]
        if names := [name for name in names if name not in ("", "0", str(empty), block)]:
            labels[place] = names[0]
        aliases[place] = names[1:] + ([givens[place]] if place in givens else [])
    puzzle = _ipuz_clues.read(document.get("clues", {}), puzzle, labels, aliases)
    circles = tuple(place for place, style in styles.items() if style.get("shapebg") == "circle")
    texts = {name: plain(document.get(name)) for name in _contents.TEXT_FIELDS}
    return _assembly.with_texts(replace(puzzle, circles=circles, metadata=dict(_metadata(document))), texts)


def _document(path: files.PathLike, encoding: str | None) -> dict[str, Any]:
    """Version 1 files wrap their JSON in `ipuz(...)`."""
    content = text.read_text(path, documents.MAX_BYTES, encoding=encoding)
    if not (wrapped := re.fullmatch(r"ipuz\s*\((\s*\{.*)\);?", content.strip(), re.DOTALL)):
        return documents.read_json(path, encoding)
    try:
        return dict(json.loads(wrapped[1]))
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON ({error})") from None


def _cells(document: dict[str, Any], key: str, plain_key: str) -> list[list[dict[str, Any]]]:
    """A grid with every cell in its long form."""
    rows, dimensions = document.get(key), document.get("dimensions")
    if not isinstance(dimensions, dict):
        raise InputError('it has no "dimensions"')
    height, width = checks.size(dimensions.get("height"), dimensions.get("width"), MAX_SIDE)
    if rows is None:
        raise InputError(f'it has no "{key}"')
    if not isinstance(rows, list) or [len(row) if isinstance(row, list) else 0 for row in rows] != [width] * height:
        raise InputError(f'"{key}" must have {height} rows of {width} cells, as "dimensions" says')
    return [[cell if isinstance(cell, dict) else {plain_key: cell} for cell in row] for row in rows]


def _numbered(rows: list[list[dict[str, Any]]]) -> Iterator[tuple[Cell, dict[str, Any]]]:
    return (((row, col), cell) for row, line in enumerate(rows) for col, cell in enumerate(line))


def _style(document: dict[str, Any], cell: dict[str, Any]) -> dict[str, Any]:
    style, named = cell.get("style"), document.get("styles")
    if isinstance(style, str) and isinstance(named, dict):
        style = named.get(style)
    return style if isinstance(style, dict) else {}
