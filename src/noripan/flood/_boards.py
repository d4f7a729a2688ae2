"""Boards as text."""

import itertools
import json
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noripan._core import arrays, checks, documents, memory, tables, text
from noripan._core.errors import InputError, LimitError
from noripan._core.files import PathLike
from noripan.flood._solve import MAX_COLORS, MAX_SIDE

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
LAYOUTS = ("auto", "rows", "lines")
LEVEL_FORMAT, LEVEL_VERSION = "noripan-flood-level", 1

_VALUES = bytes.maketrans(DIGITS.encode(), bytes(range(len(DIGITS))))
_DESCRIPTION = re.compile(r"(\d{1,9})x(\d{1,9})(?:[cm]\d+)*\s*:\s*([^,\s]*)\s*(?:,\s*(\d{1,9}))?", re.IGNORECASE)
_CAPTION = re.compile(
    r"#\s*level\s+\d+[\s,;]+(\d{1,9})\s*x\s*(\d{1,9})[\s,;]+start\s+(\d{1,9})[\s,;]+(\d{1,9})\b.*", re.IGNORECASE
)
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]|N/A)|sep=.?$")  # but not a spreadsheet's error cell
_JSON_GAP = re.compile(r"[\s,\[\]]*")
# A whole board, then further columns that start with its number of moves.
_RECORD = re.compile(r'"?([0-9a-zA-Z]{9,})"?[\s,;]+"?([0-9]{1,4})"?(?:[\s,;].*)?')


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A board from a file.

    Attributes
    ----------
    board : numpy.ndarray of uint8
        The colors.
    line : int
        The line of the file that it starts on, from 1.
    start : (int, int) or None
        The start cell, if the file gives one.
    move_limit : int or None
        The move limit, if the file gives one.
    """

    board: NDArray[np.uint8]
    line: int
    start: checks.Cell | None = None
    move_limit: int | None = None


class _Line(NamedTuple):
    number: int
    text: str


class _BadLine(Exception):
    def __init__(self, line: _Line, problem: str, kind: type[InputError] = InputError) -> None:
        self.line, self.problem, self.kind = line, problem, kind


def load_boards(
    path: PathLike, *, layout: str = "auto", encoding: str | None = None, header: bool | None = None
) -> list[Puzzle]:
    """Read the boards in a text file.

    It may hold rows with a blank line between boards, a square board on each line, Simon Tatham's game descriptions,
    or what `noripan flood generate` writes.

    Parameters
    ----------
    path : str or path-like
        The file to read.
    layout : {"auto", "rows", "lines"}, optional
        Settles a file that could hold one board in rows, or a board on each line.
    encoding : str, optional
        The file's encoding, such as "cp1251". By default it is detected.
    header : bool, optional
        Whether a table has labels to leave out: a first row of column names, a first column of row numbers, or both.
        By default clear labels are left out, and doubtful ones are read as cells with a `UserWarning`.

    Returns
    -------
    list of Puzzle
        The boards, in the file's order.

    Raises
    ------
    InputError
        If the file holds no board, or a faulty one. The message names the line.
    """
    return parse(text.read_text(path, encoding=encoding), str(path), layout, header=header)


@memory.guarded
def parse(content: str, name: str, layout: str = "auto", *, header: bool | None = None) -> list[Puzzle]:
    layout, header = checks.choice("layout", layout, LAYOUTS), tables.checked_header(header)
    try:
        is_json = re.match(r"\s*[\[{]", content)
        puzzles = list(_read_json(content) if is_json else _read_text(content, name, layout, header))
    except _BadLine as bad:
        raise bad.kind(f"{name}, line {bad.line.number}: {bad.problem}") from None
    if not puzzles:
        raise InputError(f"{name} holds no board")
    return puzzles


def symbol(color: int) -> str:
    return DIGITS[color] if color < len(DIGITS) else str(color)


def _read_text(content: str, name: str, layout: str, header: bool | None) -> Iterator[Puzzle]:
    lines = [_Line(number, line.strip().rstrip(",; \t")) for number, line in enumerate(content.split("\n"), 1)]
    preamble = list(itertools.takewhile(_is_preamble, lines))
    title = next((_words(_Line(0, line.text.lstrip("# "))) for line in reversed(preamble) if line.text), [])
    blocks = list(_blocks(lines[len(preamble) :]))
    for block in blocks:
        if puzzle := _with_stated_size(block):
            yield puzzle
            continue
        if header is not False:
            found = _labels(block, title)
            if block is blocks[0] or any(found):
                block = _without(block, *found.settled(header, f"{name}, line {block[0].number}"))
            if not any(found) or (found.doubtful and header is None):
                header = False  # among many boards, some begin as labels do
            title = []
        if not block:
            continue
        if layout == "lines" or (layout == "auto" and _has_a_board_on_each_line(block, alone=len(blocks) == 1)):
            yield from (Puzzle(_from_line(line), line.number) for line in block)
        else:
            yield Puzzle(_from_rows(block), block[0].number)


def _labels(block: list[_Line], title: list[str]) -> tables.Labels:
    if len(_words(block[-1])) == 1:
        return tables.labels_of_lines([line.text for line in block], title)
    return tables.labels([_words(line) for line in block], title, _is_color)


def _without(block: list[_Line], rows: int, columns: int) -> list[_Line]:
    return [_Line(line.number, ";".join(_words(line)[columns:])) if columns else line for line in block[rows:]]


def _is_preamble(line: _Line) -> bool:
    """A blank line, a comment, a title or column names. A damaged row must not pass for one."""
    if not line.text or _COMMENT.match(line.text):
        return not _CAPTION.fullmatch(line.text)
    words = [word for cell in _words(line) for word in cell.split() or [""]]
    if any(re.fullmatch("[0-9a-zA-Z]{16,}", word) for word in words) or (len(words) == 1 and words[0].isascii()):
        return False
    spelled_out = sum(len(word) > 1 and word.isalpha() for word in words)
    return spelled_out >= max(1, sum(len(word) == 1 or _number(word) is not None for word in words))


def _stands_alone(line: _Line) -> bool:
    return bool(_DESCRIPTION.fullmatch(line.text))


def _blocks(lines: Iterable[_Line]) -> Iterator[list[_Line]]:
    block: list[_Line] = []
    for line in lines:
        caption = _CAPTION.fullmatch(line.text)
        if block and (not line.text or caption or _stands_alone(line) or _stands_alone(block[0])):
            yield block
            block = []
        if caption or (line.text and not _COMMENT.match(line.text)):
            block.append(line)
    if block:
        yield block


def _with_stated_size(block: list[_Line]) -> Puzzle | None:
    head = block[0]
    if found := _DESCRIPTION.fullmatch(head.text):
        width, height, cells = int(found[1]), int(found[2]), _digits(head, found[3])
        _require_size(head, height, width)
        if len(cells) != height * width:
            raise _BadLine(head, f"a {width}x{height} board has {height * width} cells, not {len(cells)}")
        return Puzzle(_board(head, cells, width), head.number, move_limit=int(found[4]) if found[4] else None)
    if found := _CAPTION.fullmatch(head.text):
        width, height, row, col = map(int, found.groups())
        if len(block) - 1 != height or not height or len(_cells(block[1])) != width:
            raise _BadLine(head, f"the rows that follow do not make a board of {width}x{height}")
        if row >= height or col >= width:
            raise _BadLine(head, f"the start {row},{col} is outside the board")
        return Puzzle(_from_rows(block[1:]), head.number, (row, col))
    rows = _rows_under_sizes(block)
    return Puzzle(_from_rows(rows), head.number) if rows else None


def _rows_under_sizes(block: list[_Line]) -> list[_Line]:
    """The rows of a block that opens with `height width colors`, and may close with a number of moves."""
    sizes = _words(block[0])
    if len(sizes) != 3 or len(block) < 2 or not all(re.fullmatch("[0-9]{1,4}", size) for size in sizes):
        return []
    height, width = int(sizes[0]), int(sizes[1])
    rest = [len(_words(line)) for line in block[1 + height :]]
    fits = width != 3 and len(block) > height and len(_words(block[1])) == width and rest in ([], [1])
    return block[1 : 1 + height] if fits else []


def _has_a_board_on_each_line(block: list[_Line], alone: bool) -> bool:
    length = len(_cells(block[0]))
    side = math.isqrt(length)
    if length > MAX_SIDE or _RECORD.fullmatch(block[0].text):
        return True
    if side * side != length or length == 1 or len(block) == length:
        return False
    if alone and 1 < len(block) <= MAX_SIDE:
        _from_rows(block)  # a ragged row is the clearer fault
        choices = f"one board of {length}x{len(block)} or {len(block)} boards of {side}x{side}"
        raise _BadLine(block[0], f"this could be {choices}; set the layout to rows or lines")
    return len(block) == 1 or len(block) > MAX_SIDE


def _from_rows(rows: list[_Line]) -> NDArray[np.uint8]:
    cells = [_cells(row) for row in rows[: MAX_SIDE + 1]]
    width = len(cells[0])
    _require_size(rows[0], 1, width)
    for row, found in zip(rows, cells, strict=False):
        if len(found) != width:
            raise _BadLine(row, f"this row has {len(found)} cells, and the one on line {rows[0].number} has {width}")
    _require_size(rows[len(cells) - 1], len(rows), width)
    return _board(rows[0], b"".join(cells), width)


def _from_line(line: _Line) -> NDArray[np.uint8]:
    cells = _cells(line)
    side = math.isqrt(len(cells))
    if side * side == len(cells):
        _require_size(line, side, side)
        return _board(line, cells, side)
    if len(cells) > MAX_SIDE:
        problem = f"{len(cells)} cells make no square board, and are past the limit of {MAX_SIDE} for a row"
        raise _BadLine(line, problem, LimitError)
    raise _BadLine(line, f"{len(cells)} cells make no square board")


def _read_json(content: str) -> Iterator[Puzzle]:
    """Levels one after another, or in a list."""
    decoder, number, start, end = json.JSONDecoder(), 1, 0, 0
    while (gap := _JSON_GAP.match(content, end)) and gap.end() < len(content):
        number += content.count("\n", start, gap.end())
        line, start = _Line(number, ""), gap.end()
        try:
            level, end = decoder.raw_decode(content, start)
        except (ValueError, RecursionError):
            raise _BadLine(line, "the level that starts here is not valid JSON") from None
        if not isinstance(level, dict):
            raise _BadLine(line, f"a level must be a JSON object, not {checks.shown(level)}")
        yield _from_json(line, level)


def _from_json(line: _Line, level: dict[str, Any]) -> Puzzle:
    try:
        documents.require_format(level, "the level", LEVEL_FORMAT, LEVEL_VERSION)
        grid = arrays.grids('"board"', level.get("board"), max_side=MAX_SIDE)
        cells = arrays.within('"board"', grid, 0, 255, np.uint8).tobytes()
        start = checks.cell('"start"', level.get("start", (0, 0)), *grid.shape)
        limit = None if level.get("move_limit") is None else checks.integer('"move_limit"', level["move_limit"], 0)
    except InputError as error:
        raise _BadLine(line, str(error), type(error)) from None
    return Puzzle(_board(line, cells, grid.shape[1]), line.number, start, limit)


def _words(line: _Line) -> list[str]:
    separator = next((each for each in ";," if each in line.text), " ")
    words = tables.split(line.text, separator)
    return list(map(tables.plain, words)) if len(words) > 1 else words


def _cells(line: _Line) -> bytes:
    words = [record[1]] if (record := _RECORD.fullmatch(line.text)) else _words(line)
    return _digits(line, words[0]) if len(words) == 1 else bytes(_color(line, word) for word in words)


def _is_color(word: str) -> bool:
    """One color, or a board of them."""
    return bool(re.fullmatch("[0-9a-zA-Z]|[0-9a-zA-Z]{16,}", word)) or word.isdecimal()


def _color(line: _Line, word: str) -> int:
    color = _digits(line, word)[0] if len(word) == 1 else _number(word)
    if color is None:
        raise _BadLine(line, f"{checks.shown(word)} is not a color: use one digit or letter, or a number up to 255")
    return color


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch("0|[1-9][0-9]{0,2}", word) and int(word) <= 255 else None


def _digits(line: _Line, word: str) -> bytes:
    if unknown := re.search("[^0-9a-zA-Z]", word):
        raise _BadLine(line, f"{unknown[0]!r} is not a color: use the digits 0 to 9 and the letters a to z")
    return word.lower().encode().translate(_VALUES)


def _require_size(line: _Line, height: int, width: int) -> None:
    if not height or not width:
        raise _BadLine(line, "the board has no cells")
    if max(height, width) > MAX_SIDE:
        size = f"{width} cells wide" if width > MAX_SIDE else f"{height} rows high"
        raise _BadLine(line, f"the board is {size}, past the limit of {MAX_SIDE}x{MAX_SIDE}", LimitError)


def _board(line: _Line, cells: bytes, width: int) -> NDArray[np.uint8]:
    if (colors := len(set(cells))) > MAX_COLORS:
        raise _BadLine(line, f"the board has {colors} colors, past the limit of {MAX_COLORS}", LimitError)
    return np.frombuffer(cells, np.uint8).reshape(-1, width).copy()
