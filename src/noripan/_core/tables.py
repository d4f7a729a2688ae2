"""Grids saved as tables: their cells, and the labels that spreadsheets, pandas and R put around them."""

import csv
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from noripan._core.errors import InputError, warn
from noripan._core.values import shown

Row = Sequence[str]

INDEX_NAME = re.compile(r"|unnamed: 0|index|idx|id|rows?|no\.?", re.IGNORECASE)
SHORTEST_SERIES = 3  # too many grids begin with 0, 1
LONGEST_NAME = 15  # a longer run of letters is a row


def split(line: str, separator: str) -> list[str]:
    """A line's cells. The separator " " stands for any run of white space."""
    if separator == " ":
        return [cell.strip('"') for cell in line.split()]
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [line]


def plain(cell: str) -> str:
    """A cell without padding. A whole number that was saved as a float, such as 1.0, 1,0 or 1.0e+00, becomes 1."""
    cell = cell.strip()
    if re.fullmatch(r"-?[0-9]{1,15}([.,][0-9]*([eE][-+]?0?[0-9])?|[eE][-+]0?[0-9])", cell):
        number = float(cell.replace(",", "."))
        return str(int(number)) if number.is_integer() else cell
    return cell


def has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def checked_header(header: object) -> bool | None:
    if not isinstance(header, bool | np.bool_ | None):
        raise InputError(f"header must be True, False or None, not {shown(header)}")
    return None if header is None else bool(header)


class Labels(NamedTuple):
    """The rows at the top of a table, and the columns at its left, that seem to be no part of its grid."""

    rows: int = 0
    columns: int = 0
    doubtful: Row = ()  # those that could be cells too
    strays: int = 0  # how many of these the grid cannot hold: one could be a mistake in it, and more are labels
    named: bool = False  # a line that was skipped as a title holds the columns' names

    def settled(self, header: bool | None, where: str) -> tuple[int, int]:
        """How many rows and columns to leave out. What is in doubt stays in the grid, with a warning."""
        if header is not None:
            return (0, 0) if not header else (self.rows, self.columns) if any(self) else (1, 0)
        if not self.doubtful or self.strays > 1:
            return self.rows, self.columns
        part, names = ("column", "row numbers") if self.columns else ("row", "a header")
        doubt = f"{where}: the first {part}, {shown(' '.join(self.doubtful[:12]))}, may be {names}"
        settle = "Give header=True (--header) to leave it out"
        if self.strays:
            raise InputError(f"{doubt}, or may hold a mistake. {settle}")
        warn(f"{doubt}, and is read as cells. {settle}, or header=False (--no-header) to keep it")
        return self.rows if self.columns else 0, 0


def labels(rows: Sequence[Row], title: Row, is_cell: Callable[[str], bool]) -> Labels:
    """Look for column names and row numbers. `title` is the line above `rows`, and `is_cell` says what a grid holds."""
    if len(rows[-1]) < 2 or not all(rows):
        return Labels()
    if len(rows) > 1 and (found := _with_names(rows[0], rows[1:], is_cell)):
        return found
    if title and (found := _with_names(title, rows, lambda cell: is_cell(cell) and not has_letter(cell))):
        return found._replace(rows=0, named=True, doubtful=found.doubtful if found.columns else ())
    return _with_numbers(rows, is_cell)._replace(named=len(title) == len(rows[-1]))


def labels_of_lines(lines: Sequence[str], title: Row) -> Labels:
    """As `labels`, for rows with a character for each cell: a word on top, none of whose letters is seen again."""
    first = lines[0]
    letters = set(filter(str.isalpha, first)) if len(first) <= LONGEST_NAME else set()
    if len(lines) > 1 and len(letters) >= SHORTEST_SERIES and all(map(letters.isdisjoint, lines[1:])):
        return Labels(1, 0, [first], strays=len(first) != len(lines[1]))
    return Labels(named=bool(title))


def _with_names(names: Row, rows: Sequence[Row], is_cell: Callable[[str], bool]) -> Labels | None:
    width, column = len(rows[-1]), [row[0] for row in rows]
    if len(names) == width - 1 and len(names) > 1 and _is_series(names) and _counts(column):
        return Labels(1, 1)  # printed tables have no cell in the corner
    if len(names) != width:
        return None
    corner, rest = names[0], names[1:]
    long_series = len(rest) >= SHORTEST_SERIES and _is_series(rest)
    if INDEX_NAME.fullmatch(corner):
        distinct = len(set(column)) == len(column) and "" not in column
        convincing = len(column) >= SHORTEST_SERIES or _is_series(rest) or _are_words(rest, rows)
        if (long_series and distinct) or (_counts(column) and convincing):
            return Labels(1, 1)
    elif long_series and has_letter(corner) and not _is_series(names) and _counts(column):
        return Labels(1, 1)
    if _are_words(names, rows):
        if not all(map(is_cell, names)):
            return Labels(1) if _is_series(names) else _with_numbers(rows, is_cell)._replace(rows=1)
        return Labels(1, 0, names) if width >= SHORTEST_SERIES else None
    if width >= SHORTEST_SERIES and _is_series(names) and (corner == "0" or _stands_out(names, rows)):
        return Labels(1, 0, names, sum(not is_cell(name) for name in names))
    return None


def _with_numbers(rows: Sequence[Row], is_cell: Callable[[str], bool]) -> Labels:
    column = [row[0] for row in rows]
    if len(column) >= SHORTEST_SERIES and _counts(column) and _stands_out(column, [row[1:] for row in rows]):
        return Labels(0, 1, column, sum(not is_cell(number) for number in column))
    return Labels()


def _stands_out(series: Row, others: Sequence[Row]) -> bool:
    """Too long to be chance, or it reaches a value that the grid lacks."""
    return len(series) > SHORTEST_SERIES or not any(series[-1] in row for row in others)


def _are_words(names: Row, rows: Sequence[Row]) -> bool:
    distinct = set(names)
    return len(distinct) == len(names) and all(map(has_letter, names)) and all(map(distinct.isdisjoint, rows))


def _counts(cells: Row) -> bool:
    first = int(cells[0] == "1" and len(cells) > 1)
    return all(cell == str(number) for number, cell in enumerate(cells, first))


def _is_series(names: Row) -> bool:
    """0, 1, 2 or V1, V2, V3 or A, B, C."""
    stem = names[0].rstrip("0123456789")
    lettered = len(names) > 1 and all(name.lower() == chr(code) for code, name in enumerate(names[:26], ord("a")))
    return lettered or _counts([name.removeprefix(stem) for name in names])
