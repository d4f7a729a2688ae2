""".xd crosswords, through the xdformat package."""

import re
import string
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from noripan._core import checks, documents, files, text
from noripan._core.checks import Cell
from noripan._core.errors import InputError, warn
from noripan.crossword import _assembly, _contents, _letters
from noripan.crossword._contents import Contents, EntryKey

NO_CLUE = "[XXX]"
REBUS_KEYS = string.digits[1:] + "0@$%&*+!"
COMMENT = re.compile(r"^[ \t]*<!--(?:(?!<!--).)*?-->[ \t]*\n", re.MULTILINE | re.DOTALL)
GENERATOR = "Noripan"
NOT_METADATA = (*_contents.TEXT_FIELDS, "rebus", "special", "design", "splitcharacter")


def write(puzzle: Contents, path: files.PathLike) -> None:
    document = _assembly.library("xdformat", ".xd").xdfile()
    puzzle = _assembly.flattened(puzzle, path)
    document.set_header("Generator", GENERATOR)  # the format needs one header
    for name, value in puzzle.metadata.items():
        if re.fullmatch(r"\w[\w -]*", name) and name.lower() not in NOT_METADATA:
            document.set_header(name.capitalize(), value)
    for name in _contents.TEXT_FIELDS:
        if getattr(puzzle, name).strip():
            document.set_header(name.title(), getattr(puzzle, name))
    free_keys = [key for key in REBUS_KEYS if key not in "".join(puzzle.grid)]
    keys = dict(zip(dict.fromkeys(puzzle.rebus.values()), free_keys, strict=False))
    if len(keys) < len(set(puzzle.rebus.values())):
        raise InputError(f"cannot write {path}: it has too many different rebus cells for .xd; save it as .ipuz")
    document.set_header("Rebus", " ".join(f"{key}={letters}" for letters, key in keys.items()))
    document.set_header("Special", "circle" if puzzle.circles else "")
    cells = {cell: keys.get(letters, letters) for cell, letters in _contents.cell_texts(puzzle).items()}
    cells |= {cell: cells[cell].lower() for cell in puzzle.circles if cell in cells and cells[cell].isascii()}
    document.grid = [
        "".join(cells.get((row, col), _letters.BLOCK) for col in range(puzzle.width)) for row in range(puzzle.height)
    ]
    document.clues = [
        ((_contents.direction(entry.across)[0], entry.number), entry.clue, entry.answer)
        for entry in sorted(puzzle.entries, key=lambda entry: not entry.across)
    ]
    with files.replacing(path) as file:
        file.write(document.to_unicode().encode(errors="backslashreplace"))


def read(path: files.PathLike, encoding: str | None) -> Contents:
    xdformat = _assembly.library("xdformat", ".xd")
    content = text.read_text(path, documents.MAX_BYTES, encoding=encoding)
    # The package reads only the sections of metadata, grid and clues, and needs a header.
    start, *parts = re.split(r"(?m)^[ \t]*##[ \t]+(\S.*)$", content)
    sections = {name.strip().lower(): body.strip() for name, body in zip(parts[::2], parts[1::2], strict=True)}
    document = xdformat.xdfile()
    document.headers[""] = ""
    try:
        document.parse_xd(COMMENT.sub("", content if "grid" in sections else start))
        headers = {
            name.lower(): value if isinstance(value, str) else " ".join(value)
            for name, value in document.headers.items()
            if name
        }
        document.set_header("Rebus", headers.get("rebus"))
        rebus = {key: _first_choice(letters) for key, letters in document.rebus().items()}
    except (AssertionError, xdformat.Error) as error:  # the package refuses a file by assertion
        raise InputError(f"not a valid .xd file ({checks.shown(str(error))})") from None
    if not document.grid:
        raise InputError("it has no grid: two blank lines must come before the grid, and two after it")
    meanings = dict.fromkeys([*xdformat.NON_ANSWER_CHARS, "."], "") | rebus
    cells = [[meanings.get(cell, cell) for cell in row] for row in document.grid]
    circles = _designed_circles(sections.get("design", ""), headers.get("design", ""))
    puzzle = _assembly.from_cells(cells, _marked(sections.get("start", ""), str.isalnum))
    clues = _clues(document, puzzle, str.maketrans({**dict.fromkeys("|" + headers.get("splitcharacter", "")), **rebus}))
    marks = set("".join(document.grid)) - rebus.keys()
    if "." in marks and (
        any("." in answer for *_, answer in document.clues) or ("#" in marks and len(clues) < len(puzzle.entries))
    ):
        raise InputError('its grid has "." for cells with no solution: fill them in, or write "#" for every block')
    if headers.get("special", "").lower() == "circle":
        circles |= _marked("\n".join(document.grid), str.islower)
    metadata = {name: value for name, value in headers.items() if name not in NOT_METADATA}
    if metadata.get("generator") == GENERATOR:
        del metadata["generator"]
    notes = (headers.get("notes"), document.notes.strip(), sections.get("notes"))
    circled = tuple(cell for cell in _contents.letter_cells(puzzle.grid) if cell in circles)
    puzzle = replace(_assembly.with_clues(puzzle, clues), circles=circled, metadata=metadata)
    return _assembly.with_texts(puzzle, headers | {"notes": "\n".join(filter(None, notes))})


def _first_choice(letters: str) -> str:
    first, *others = letters.split("|")
    if others:
        warn(f"a cell has several solutions, {checks.shown(letters)}, and only the first is kept")
    return first


def _clues(document: Any, puzzle: Contents, spelling: dict[int, Any]) -> dict[EntryKey, str]:
    entries = {(_contents.direction(entry.across)[0], entry.number): entry for entry in puzzle.entries}
    clues: dict[EntryKey, str] = {}
    for (way, number), line, last in document.clues:
        if not last and re.match(r"\^\w+:", line):
            continue  # a note on the clue before
        entry, clue, answer = entries.get((way.upper(), number)), line, last
        while entry is not None:  # any further answers follow the one that the grid has
            written = answer.partition("//")[0]
            readings = {_letters.spelled(written.replace("|", "")), _letters.spelled(written.translate(spelling))}
            if readings & {"", _letters.spelled(entry.answer)}:
                break
            clue, tilde, answer = clue.rpartition(" ~ ")
            entry = entry if tilde else None
        if entry is None:
            raise InputError(f"the grid has no {checks.shown(last)} at {checks.shown(f'{way}{number}')}")
        _assembly.add_clue(clues, entry[:3], "" if clue == NO_CLUE else clue)
    return clues


def _marked(picture: str, is_mark: Callable[[str], bool]) -> set[Cell]:
    return {(row, col) for row, line in enumerate(picture.split()) for col, mark in enumerate(line) if is_mark(mark)}


def _designed_circles(section: str, header: str) -> set[Cell]:
    """A design has rules such as `O { background: circle }`, and then a picture of the grid with those marks."""
    rules, _, picture = re.sub(r"</?style>", "", f"{header}\n{section}").rpartition("}")
    styles = [rule.partition("{") for rule in rules.split("}")]
    if any("bar-" in style for _, _, style in styles):
        raise InputError("it is a barred crossword; only grids with blocks are read")
    marks = {mark for names, _, style in styles if "circle" in style for mark in re.split(r"[\s,=]+", names)}
    return _marked(picture, marks.__contains__)
