"""A studio's table of levels, attempts and wins."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from noripan._core import checks, files, tables, text
from noripan._core.errors import InputError

MAX_BYTES = 64 << 20
COLUMNS = ("level", "attempts", "wins")
SEPARATORS = ",;\t|"
GROUPED = re.compile(r"[0-9]{1,3}([,.'\u2019\s])[0-9]{3}(\1[0-9]{3})*")


class Attempts(NamedTuple):
    line: int  # the first that names the level
    attempts: int
    wins: int


def read(path: files.PathLike, encoding: str | None) -> dict[str, Attempts]:
    """By the level's name. The rows of one level, such as one for each day, are added up."""
    found: dict[str, Attempts] = {}
    rows = list(_rows(path, text.read_text(path, MAX_BYTES, encoding=encoding).splitlines(keepends=True)))
    for line, (name, *cells) in rows:
        attempts, wins = map(_count, (f"{path}, line {line}: {column}" for column in COLUMNS[1:]), cells)
        if wins > attempts or not name:
            fault = f"has {wins:,} wins in {attempts:,} attempts" if name else "names no level"
            raise InputError(f"{path}, line {line} {fault}")
        before = found.get(name, Attempts(line, 0, 0))
        found[name] = Attempts(before.line, before.attempts + attempts, before.wins + wins)
    if rows and all(re.fullmatch(r"[0-9]{1,3}[.,]000", cells[1]) for _, cells in rows):
        as_decimals = (_count("", cells[2]) * 1000 <= _count("", cells[1]) for _, cells in rows)
        if all(as_decimals):
            doubt = f"attempts such as {rows[0][1][1]} may be thousands, or have three decimals"
            raise InputError(f"{path}: {doubt}; write them with digits alone")
    return {name: each for name, each in found.items() if each.attempts}


def _rows(path: files.PathLike, lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each line's number and its three cells. The header is the first line that has their names."""
    for start, line in enumerate(lines):
        for separator in SEPARATORS:
            names = [cell.strip().lower() for cell in tables.split(line, separator)]
            if set(COLUMNS) <= set(names):
                if any(names.count(name) > 1 for name in COLUMNS):
                    raise InputError(f"{path}, line {start + 1}: two columns have one name")
                reader = csv.reader(lines[start + 1 :], delimiter=separator, skipinitialspace=True)
                try:
                    for cells in reader:
                        if any(map(str.strip, cells[len(names) :])):
                            raise csv.Error(f"it has {len(cells)} cells, and the header {len(names)}")
                        if any(map(str.strip, cells)) and [cell.strip().lower() for cell in cells] != names:
                            cells += [""] * len(names)
                            yield start + 1 + reader.line_num, [cells[names.index(name)].strip() for name in COLUMNS]
                except csv.Error as error:
                    raise InputError(f"{path}, line {start + 1 + reader.line_num}: {error}") from None
                return
    raise InputError(f"{path} needs a header line that names the columns level, attempts and wins")


def _count(name: str, cell: str) -> int:
    digits = re.sub(r"[^0-9]", "", cell) if GROUPED.fullmatch(cell) else tables.plain(cell)
    if not re.fullmatch(r"[0-9]{1,15}", digits):
        raise InputError(f"{name} must be a whole number, not {checks.shown(cell)}")
    return int(digits)
