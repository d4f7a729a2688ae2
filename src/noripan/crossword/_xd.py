""".xd crosswords, through the xdformat package."""

import string
from dataclasses import replace

from noripan._core import checks, documents, files, text
from noripan._core.errors import InputError
from noripan.crossword import _assembly, _contents, _letters
from noripan.crossword._contents import Contents

NO_CLUE = "[XXX]"
REBUS_KEYS = string.digits[1:] + "0@$%&*+!"


def write(puzzle: Contents, path: files.PathLike) -> None:
    document = _assembly.library("xdformat", ".xd").xdfile()
    document.set_header("Generator", "Noripan")  # the format needs one header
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


def read(path: files.PathLike) -> Contents:
    xdformat = _assembly.library("xdformat", ".xd")
    content = text.read_text(path, documents.MAX_BYTES)
    try:
        document = xdformat.xdfile(content)
        headers = {name.lower(): value for name, value in document.headers.items()}
        rebus = document.rebus()
    except (AssertionError, xdformat.Error) as error:  # the package refuses a file by assertion
        raise InputError(f"not a valid .xd file ({checks.shown(str(error))})") from None
    if not document.grid:
        raise InputError("it has no grid: two blank lines must come before the grid, and two after it")
    cells = [
        ["" if cell in xdformat.NON_ANSWER_CHARS else rebus.get(cell, cell) for cell in row] for row in document.grid
    ]
    puzzle = _assembly.from_cells(cells)
    entries = {(_contents.direction(entry.across)[0], entry.number): entry for entry in puzzle.entries}
    clues = {}
    for (way, number), clue, answer in document.clues:
        entry = entries.get((way.upper(), number))
        if entry is None or _letters.spelled(answer.replace("|", "")) not in ("", _letters.spelled(entry.answer)):
            raise InputError(f"the grid has no {checks.shown(answer)} at {checks.shown(f'{way}{number}')}")
        clues[entry[:3]] = "" if clue == NO_CLUE else clue
    if headers.get("special") == "circle":
        circles = (cell for cell in _contents.letter_cells(puzzle.grid) if document.cell(*cell).islower())
        puzzle = replace(puzzle, circles=tuple(circles))
    headers.setdefault("notes", document.notes.strip())
    return _assembly.with_texts(_assembly.with_clues(puzzle, clues), headers)
