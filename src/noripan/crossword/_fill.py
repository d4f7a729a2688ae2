"""Filling a block pattern."""

import csv
import re
import string
import warnings
from collections.abc import Sequence

from noripan._core import _kernels, batch, checks, files, text, values
from noripan._core.errors import InputError, LimitError, NoSolutionError
from noripan.crossword import _contents, _letters, _puzzle, _words
from noripan.crossword._layout import MAX_SIDE
from noripan.crossword._puzzle import Puzzle
from noripan.crossword._words import Words

OPEN = "."
DEFAULT = _kernels.crossword_fill_options()
MAX_FILE_BYTES = 1 << 20


def fill(
    pattern: Sequence[str],
    words: Words,
    *,
    seed: int,
    min_score: float | None = None,
    theme: bool = DEFAULT.theme,
    work_budget: int = DEFAULT.work_budget,
) -> Puzzle:
    """Fill a block pattern with distinct words of the highest scores that can be found.

    A lower score is used only when the better ones gave no fill within their share of the budget, and two forms of one
    word, such as FARE and FARES, only when no fill without them was found.

    Parameters
    ----------
    pattern : sequence of str
        The rows: "#" for a block, "." for an open cell, or a fixed letter.
    words : WordList, str, os.PathLike or iterable
        A word list, "ko" or "en" for a built-in one, a list's file, or what `WordList` takes.
    seed : int
        From 0 to 2**64 - 1.
    min_score : float, optional
        The least score of a word, on the list's own scale. An entry that the pattern spells out may have any score.
        The default is to draw on the whole list.
    theme : bool, optional
        Whether an entry that the pattern spells out may be missing from the list.
    work_budget : int, optional
        The most steps of search, each roughly a nanosecond.

    Returns
    -------
    Puzzle
        The filled grid, in which every letter is a blank.

    Raises
    ------
    NoSolutionError
        With `proved` true when no fill exists, and false when the budget is spent. Where fixed letters are the
        cause, the message names their slot.

    Examples
    --------
    >>> print(fill(["C..", "##.", "##."], ["cat", "toe", "dog"], seed=1))
    CAT
    ##O
    ##E
    """
    rows = _checked_pattern(pattern.split() if isinstance(pattern, str) else pattern)
    seed, word_list = checks.seed(seed), _words.resolve(words)
    if min_score is not None and (word_list._scores() < values.real("min_score", min_score)).all():
        if OPEN in "".join(rows):  # the kernel's scale has no place above the best score
            best = word_list._scores().max()
            raise NoSolutionError(f"no fill exists at this min_score: the list's best score is {best:g}", proved=True)
        min_score = None
    buffer, place = word_list._scored(min_score)
    options = _kernels.crossword_fill_options(work_budget=work_budget, theme=theme, min_score=place)
    codes = _letters.encode_grid([row.replace(OPEN, chr(_kernels.CROSSWORD_OPEN)) for row in rows]).copy()
    arguments = options, buffer, seed, codes, *codes.shape
    batch.call(_kernels.crossword_fill_pattern, options.work_budget, *arguments)
    return _puzzle.all_blank(codes, _contents.find_entries(codes, word_list._clue_of))


def load_pattern(path: files.PathLike, *, encoding: str | None = None) -> tuple[str, ...]:
    """A row on each line, as plain text or as a spreadsheet saves it."""
    content = text.read_text(path, MAX_FILE_BYTES, encoding=encoding).replace("…", "...")
    lines = re.sub(r"^sep=.\n", "", content).split("\n")
    try:
        records = [row for row in csv.reader(lines, delimiter=max(",;\t", key=content.count)) if row]
    except csv.Error as error:
        raise InputError(f"{path} is not a pattern ({error})") from None
    table = [[re.sub(r'[\s,;"]', "", cell) for cell in row] for row in records]
    table = [row for row in table if row != [""]]
    if table and len(head := [cell for cell in table[0] if cell]) > 2 and _is_heading(head):
        warnings.warn(f"{path}: the first row is read as letters; delete it if it names the columns", stacklevel=2)
    if all(len(cell) < 2 for row in table for cell in row):
        table = _opened(table, str(path))
    rows = _checked_pattern(["".join(row) for row in table if any(row)], str(path))
    if not "".join(rows).strip(_letters.BLOCK):
        raise InputError(f"{path} has only blocks; write '.' in each open cell")
    return rows


def _is_heading(cells: list[str]) -> bool:
    numbers = [str(number) for number in range(len(cells) + 1)]
    return cells in (numbers[:-1], numbers[1:], list(string.ascii_uppercase[: len(cells)]))


def _opened(table: list[list[str]], name: str) -> list[list[str]]:
    """An empty cell is open. In a table that writes "." for that, empty rows and columns are only a margin."""
    marks = {cell for row in table for cell in row}
    if "" not in marks:
        return table
    if (width := max(map(len, table))) * len(table) > MAX_FILE_BYTES:
        raise LimitError(f"{name} is {width}x{len(table)}, past the limit of {MAX_SIDE}x{MAX_SIDE}")
    table = [row + [""] * (width - len(row)) for row in table]
    if OPEN in marks:
        columns = [column for column in zip(*filter(any, table), strict=True) if any(column)]
        table = [list(row) for row in zip(*columns, strict=True)]
        if _letters.BLOCK not in marks and not all(map(all, table)):
            raise InputError(f"{name} has empty cells, which may be blocks or open: write '#' or '.' in each")
    return [[cell or OPEN for cell in row] for row in table]


def _checked_pattern(pattern: object, name: str = "pattern") -> tuple[str, ...]:
    rows = _letters.checked_rows(name, pattern)
    for row, line in enumerate(rows):
        for col, cell in enumerate(line):
            if cell not in (OPEN, _letters.BLOCK) and not _letters.is_letters(cell):
                raise InputError(f"{name} has {cell!r} at ({row}, {col}); a cell is '#', '.' or a letter")
    return tuple("".join(map(_letters.capital, row)) for row in rows)
