"""A puzzle's fields as the arrays from which the kernels write its stored bytes, and back."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, checks, states
from noripan._core.errors import InputError
from noripan._core.values import Cell
from noripan.crossword import _contents, _letters
from noripan.crossword._contents import MAX_NUMBER, Contents, Entry

ANSWER, CLUE = _kernels.CROSSWORD_TEXT_ANSWER, _kernels.CROSSWORD_TEXT_CLUE
REBUS, UNPLACED = _kernels.CROSSWORD_TEXT_REBUS, _kernels.CROSSWORD_TEXT_UNPLACED
TEXT_KINDS = {name: getattr(_kernels, f"CROSSWORD_TEXT_{name.upper()}") for name in _contents.TEXT_FIELDS}
ENUMERATION, LINK = _kernels.CROSSWORD_TEXT_ENUMERATION, _kernels.CROSSWORD_TEXT_LINK
LABEL, METADATA = _kernels.CROSSWORD_TEXT_LABEL, _kernels.CROSSWORD_TEXT_METADATA
MAX_METADATA = 512


def bare(puzzle: Contents) -> states.Bytes:
    """Only the grid, the blanks and the tray, which are all that play needs."""
    codes = _codes(puzzle)
    return _saved(None, codes, _indexes("a blank", puzzle.blanks, codes), puzzle)


def whole(puzzle: Contents) -> states.Bytes:
    codes = _codes(puzzle)
    blanks = _indexes("a blank", puzzle.blanks, codes)
    if len(set(blanks)) < len(blanks):
        raise InputError("the puzzle's blanks must be distinct cells")
    if any(len(tile) != 1 for tile in puzzle.tray):
        raise InputError(f"each tile of the puzzle's tray must be one letter, not {checks.shown(puzzle.tray)}")
    keys, texts = [], []
    for kind, index, text in _texts(puzzle, codes):
        texts.append(_utf_8(text))
        keys.append((kind, index, len(texts[-1])))
    entries = [_record(puzzle, entry, codes) for entry in puzzle.entries]
    bridges = [checks.flag("an entry's bridge", entry.bridge) for entry in puzzle.entries]
    circles = _indexes("a circle", puzzle.circles, codes)
    options = _kernels.crossword_puzzle_options(
        entries=np.array(entries, _kernels.crossword_entry_dtype),
        entry_count=len(entries),
        bridges=bytes(bridges) if any(bridges) else None,
        blank_order=None if blanks == sorted(blanks) else np.array(blanks, np.int32),
        circles=np.array(circles, np.int32),
        circle_count=len(circles),
        texts=b"".join(texts),
        text_keys=np.array(keys, np.int32),
        text_count=len(keys),
    )
    return _saved(options, codes, blanks, puzzle)


def _codes(puzzle: Contents) -> _letters.Codes:
    return _letters.encode_grid(_letters.checked_rows("the puzzle's grid", puzzle.grid))


def _indexes(name: str, cells: Iterable[Cell], codes: _letters.Codes) -> list[int]:
    height, width = codes.shape
    return [row * width + col for row, col in (checks.cell(name, cell, height, width) for cell in cells)]


def _saved(
    options: _kernels.crossword_puzzle_options | None, codes: _letters.Codes, blanks: list[int], puzzle: Contents
) -> states.Bytes:
    mask, tray = np.zeros(codes.size, np.uint8), _letters.encode("".join(puzzle.tray))
    mask[blanks] = 1
    height, width = codes.shape
    return states.filled(partial(_kernels.crossword_puzzle_save, options, codes, mask, height, width, tray, len(tray)))


def _texts(puzzle: Contents, codes: _letters.Codes) -> Iterator[tuple[int, int, object]]:
    """The kind, index and text of each, in the kernel's order."""
    for index, entry in enumerate(puzzle.entries):
        if not isinstance(entry, Entry):
            raise InputError(f"each of the puzzle's entries must be an Entry, not {checks.shown(entry)}")
        if entry.clue != "":
            yield CLUE, index, entry.clue
    cells = _indexes("a rebus cell", puzzle.rebus, codes)
    for index, letters in sorted(zip(cells, puzzle.rebus.values(), strict=True)):
        if not letters:
            raise InputError(f"a rebus cell must hold letters, not {checks.shown(letters)}")
        yield REBUS, index, letters
    yield from ((UNPLACED, index, word) for index, word in enumerate(puzzle.unplaced))
    yield from ((kind, 0, text) for name, kind in TEXT_KINDS.items() if (text := getattr(puzzle, name)) != "")
    _contents.check_links(puzzle)
    places = {entry[:3]: index for index, entry in enumerate(puzzle.entries)}
    for key, index in places.items():
        if key in puzzle.enumerations:
            yield ENUMERATION, index, puzzle.enumerations[key]
    for key, index in places.items():
        if key in puzzle.links:
            yield LINK, index, " ".join(str(places[part]) for part in puzzle.links[key])
    labels = zip(_indexes("a label's cell", puzzle.labels, codes), puzzle.labels.values(), strict=True)
    yield from ((LABEL, index, label) for index, label in sorted(labels))
    if len(puzzle.metadata) > MAX_METADATA or "" in puzzle.metadata:
        raise InputError(f"a puzzle's metadata must have at most {MAX_METADATA} texts, each with a name")
    yield from ((METADATA, index, text) for index, text in enumerate(chain(*puzzle.metadata.items())))


def _utf_8(text: object) -> bytes:
    try:
        return str.encode(text)  # type: ignore[arg-type]
    except (TypeError, UnicodeEncodeError):
        raise InputError(f"a puzzle's texts must be strings that UTF-8 can hold, not {checks.shown(text)}") from None


def _record(puzzle: Contents, entry: Entry, codes: _letters.Codes) -> tuple[int, int, int, int, bool]:
    """An answer is not stored, so it must be the one that the grid spells."""
    row, col = checks.cell("an entry's cell", entry[:2], *codes.shape)
    across = checks.flag("an entry's across", entry.across)
    line = puzzle.grid[row][col:] if across else "".join([each[col] for each in puzzle.grid[row:]])
    answer = run = line.partition(_letters.BLOCK)[0]
    if puzzle.rebus:
        cells = ((row, col + step) if across else (row + step, col) for step in range(len(run)))
        answer = "".join(map(puzzle.rebus.get, cells, run))
    if entry.answer != answer:
        raise InputError(f"the grid has no {checks.shown(entry.answer)} {_contents.direction(across)} at {row, col}")
    return checks.integer("an entry's number", entry.number, 0, MAX_NUMBER), row, col, len(run), across


def read(data: bytes) -> Contents:
    info = np.empty(1, _kernels.crossword_puzzle_info_dtype)
    _kernels.crossword_puzzle_open(data, info, info.nbytes)
    height, width, tiles, count, unplaced = info[["height", "width", "tiles", "entries", "unplaced"]].item()
    codes, tray = np.empty((height, width), np.uint32), np.empty(tiles, np.uint32)
    records, bridges = np.empty(count, _kernels.crossword_entry_dtype), np.empty(count, np.bool_)
    _kernels.crossword_puzzle_read(data, codes, None, tray, records, bridges)
    if (codes == ord(_letters.BLOCK)).any():
        raise InputError(f"the puzzle has {_letters.BLOCK!r} as a letter, and a Puzzle's grid keeps that for a block")

    def text(kind: int, index: int) -> str:
        buffer = bytearray(_kernels.crossword_puzzle_text(data, kind, index, None))
        _kernels.crossword_puzzle_text(data, kind, index, buffer)
        return buffer[:-1].decode()

    def cells(kind: int) -> tuple[Cell, ...]:
        indexes: NDArray[np.int32] = np.empty(_kernels.crossword_puzzle_cells(data, kind, None, 0), np.int32)
        _kernels.crossword_puzzle_cells(data, kind, indexes, len(indexes))
        return tuple(divmod(index, width) for index in indexes.tolist())

    about: dict[str, Any] = {name: text(kind, 0) for name, kind in TEXT_KINDS.items()}
    lettered = np.flatnonzero(codes).tolist()
    keys = [(row, col, across == 1) for _, row, col, _, across in records.tolist()]
    names = takewhile(bool, (text(METADATA, 2 * index) for index in range(MAX_METADATA)))
    return Contents(
        grid=_letters.decode_grid(codes),
        entries=tuple(
            Entry(row, col, across == 1, text(ANSWER, index), text(CLUE, index), number, bool(bridges[index]))
            for index, (number, row, col, _, across) in enumerate(records.tolist())
        ),
        blanks=cells(_kernels.CROSSWORD_CELLS_BLANK),
        tray=tuple(_letters.decode(tray)),
        unplaced=tuple(text(UNPLACED, index) for index in range(unplaced)),
        circles=cells(_kernels.CROSSWORD_CELLS_CIRCLED),
        rebus={divmod(index, width): letters for index in lettered if (letters := text(REBUS, index))},
        enumerations={key: lengths for index, key in enumerate(keys) if (lengths := text(ENUMERATION, index))},
        links={
            key: tuple(keys[int(part.lstrip("0") or 0)] for part in parts)
            for index, key in enumerate(keys)
            if (parts := text(LINK, index).split())
        },
        labels={divmod(index, width): label for index in range(codes.size) if (label := text(LABEL, index))},
        metadata={name: text(METADATA, 2 * index + 1) for index, name in enumerate(names)},
        **about,
    )
