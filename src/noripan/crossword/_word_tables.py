"""Collect the words of a table, whatever it came from."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain, islice

from noripan._core import checks
from noripan.crossword import _letters, _word_columns
from noripan.crossword._word_columns import SAMPLE_ROWS, Choice, Columns, Table

HEADER = "a title or header"

_LIST_MARK = re.compile(r"\s*(\d+[.)]|[-*\u2022])\s+")
_DASH = re.compile(r"\S [-\u2013\u2014] \S")


@dataclass(frozen=True)
class Options:
    """What the user said of a list's form. None leaves it to the reader."""

    encoding: str | None = None
    header: bool | None = None
    columns: Choice | None = None
    sheet: str | None = None


@dataclass
class Collected:
    """Distinct words in the order given. A word with no score has NaN."""

    scores: dict[str, float] = field(default_factory=dict)
    clues: dict[str, str] = field(default_factory=dict)
    skipped: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    misfits: list[str] = field(default_factory=list)  # real words that are too short or too long
    doubts: list[str] = field(default_factory=list)  # each with the option that settles it
    is_literal: bool = False  # whether a program gave the words one by one

    def add(self, line: int, text: str, score: float = math.nan, clue: str = "") -> None:
        word = _letters.spelled(text)
        if reason := _letters.fault(word):
            if reason != "not a word":
                self.misfits.append(word)
        elif word in self.scores:
            reason = "repeated"
        else:
            self.scores[word] = score
        if reason:
            self.skipped[reason].append(line)
        if clue:
            self.clues.setdefault(word, clue)


def collect(table: Table, options: Options) -> Collected:
    header = None if options.header is None else checks.flag("header", options.header)
    rows = iter(table.rows)
    sample = list(islice(rows, SAMPLE_ROWS))
    columns = _word_columns.find(table, sample, header, options.columns)
    found, width = Collected(doubts=columns.doubts), 1 + max(columns.places.values(), default=0)
    for line, cells in chain(sample, rows):
        if line < columns.start:
            found.skipped[HEADER].append(line)
        elif columns.every_cell:
            for cell in filter(str.strip, cells):
                found.add(line, cell)
        else:
            if len(cells) < width:
                cells += [""] * (width - len(cells))
            elif columns.is_bare and len(cells) > width and "".join(cells[width:]).strip():
                columns.is_bare = False
                columns.doubt(f"line {line} has more than a word; if the rest is its clue", "word,clue")
            _add_row(found, line, cells, columns, table.delimiter)
    return found


def _add_row(found: Collected, line: int, cells: list[str], columns: Columns, delimiter: str) -> None:
    places = columns.places
    word, score, clue = cells[places["word"]], math.nan, ""
    if not word.isalpha():
        if mark := _LIST_MARK.match(word):
            word = word[mark.end() :]
        if delimiter and _DASH.search(word) and not found.doubts:
            found.doubts.append(f"line {line}: {checks.shown(word)} was read as one word; use one separator throughout")
    if (place := places.get("score", places.get("rank"))) is not None and cells[place].strip():
        if (number := _word_columns.number(cells[place])) is None:
            found.skipped["a score that is not a number"].append(line)
            return
        score = number if "score" in places else -number
    if (place := places.get("clue")) is not None:
        clue = delimiter.join(cells[place:]).rstrip(delimiter) if columns.clue_runs_on else cells[place]
        clue = " ".join(clue.split())
    found.add(line, word, score, clue)
