"""ipuz crosswords. Their texts are HTML."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from noripan._core import checks, documents, files, text
from noripan._core.checks import Cell
from noripan._core.errors import InputError
from noripan.crossword import _assembly, _contents, _letters
from noripan.crossword._contents import Contents
from noripan.crossword._layout import MAX_SIDE

KIND = "http://ipuz.org/crossword"


def write(puzzle: Contents, path: files.PathLike) -> None:
    texts, numbers, givens = _contents.cell_texts(puzzle), _contents.start_numbers(puzzle), _contents.givens(puzzle)

    def label(cell: Cell) -> object:
        extras: dict[str, object] = {"value": texts[cell]} if cell in givens else {}
        if cell in puzzle.circles:
            extras["style"] = {"shapebg": "circle"}
        number = numbers.get(cell, 0) if cell in texts else _letters.BLOCK
        return {"cell": number, **extras} if extras else number

    rows = [[(row, col) for col in range(puzzle.width)] for row in range(puzzle.height)]
    document = {
        "version": "http://ipuz.org/v2",
        "kind": [f"{KIND}#1"],
        **{name: _escaped(getattr(puzzle, name)) for name in _contents.TEXT_FIELDS if getattr(puzzle, name)},
        "dimensions": {"width": puzzle.width, "height": puzzle.height},
        "puzzle": [[label(cell) for cell in row] for row in rows],
        "solution": [[texts.get(cell, _letters.BLOCK) for cell in row] for row in rows],
        "clues": {
            _contents.direction(across): [
                [entry.number, _escaped(entry.clue)] for entry in puzzle.entries if entry.across == across
            ]
            for across in (True, False)
        },
    }
    with files.replacing(path) as file:
        file.write(json.dumps(document, ensure_ascii=False).encode(errors="backslashreplace") + b"\n")


def _escaped(plain: str) -> str:
    return html.escape(plain, quote=False).replace("\n", "<br>")


def _plain(markup: object) -> str:
    lines = re.sub(r"(?i)<br ?/?>", "\n", _assembly.string("a clue or title", markup))
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", lines))


def read(path: files.PathLike) -> Contents:
    document = _document(path)
    kinds = document.get("kind")
    if not isinstance(kinds, list) or not any("ipuz.org/crossword" in str(kind) for kind in kinds):
        raise InputError(f'it is not a crossword: its "kind" is {checks.shown(kinds)}')
    labels, solution = _cells(document, "puzzle", "cell"), _cells(document, "solution", "value")
    block = document.get("block", _letters.BLOCK)
    cells = [[cell.get("value") for cell in row] for row in solution]
    styles = {place: _style(document, cell) for place, cell in _numbered(labels)}
    if any(style.get("barred") for style in styles.values()):
        raise InputError("it is a barred crossword; only grids with blocks are read")
    puzzle = _assembly.from_cells(
        [["" if cell in (None, block) else str(cell or "?") for cell in row] for row in cells],
        {place for place, cell in _numbered(labels) if cell.get("value")},
    )
    starts: dict[str, Cell] = {}
    for place, cell in _numbered(labels):  # old puzzles also name a word by a corner mark, or by a given letter
        marks = styles[place].get("mark")
        for name in (cell.get("value"), *(marks.values() if isinstance(marks, dict) else ())):
            starts.setdefault(str(name), place)
        starts[str(cell.get("cell"))] = place
    puzzle = _assembly.with_clues(puzzle, dict(_clues(document.get("clues", {}), puzzle, starts)))
    circles = tuple(place for place, style in styles.items() if style.get("shapebg") == "circle")
    texts = {name: _plain(document.get(name)) for name in _contents.TEXT_FIELDS}
    return _assembly.with_texts(replace(puzzle, circles=circles), texts)


def _document(path: files.PathLike) -> dict[str, Any]:
    """Version 1 files wrap their JSON in `ipuz(...)`."""
    wrapped = re.fullmatch(r"ipuz\s*\((\s*\{.*)\);?", text.read_text(path, documents.MAX_BYTES).strip(), re.DOTALL)
    if not wrapped:
        return documents.read_json(path)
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


def _clues(groups: Any, puzzle: Contents, starts: dict[str, Cell]) -> Iterator[tuple[_assembly.ClueKey, str]]:
    if not isinstance(groups, dict) or not all(isinstance(clues, list) for clues in groups.values()):
        raise InputError('"clues" must hold a list for each direction')
    for name, clues in groups.items():
        way = checks.choice("a direction of clues", name.split(":")[0].title(), ("Across", "Down"))
        in_order = [entry[:2] for entry in puzzle.entries if _contents.direction(entry.across) == way]
        for index, clue in enumerate(clues):
            if isinstance(clue, dict):
                clue = [clue.get("number", clue.get("numbers")), clue.get("clue")]
            if isinstance(clue, list) and len(clue) == 2:
                first_label = re.search(r"\w+", str(clue[0]))  # of "2-3" or [2, 7]
                start, clue = starts.get(first_label[0]) if first_label else None, clue[1]
            else:
                start = in_order[index] if index < len(in_order) else None
            if start is None:
                raise InputError(f"the {way} clue {checks.shown(clue)} has a number that no cell has")
            yield (*start, way == "Across"), _plain(clue)
