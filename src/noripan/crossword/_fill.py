"""Filling a block pattern."""

import re
from collections.abc import Sequence

import numpy as np

from noripan._core import _kernels, batch, checks, files, text
from noripan._core.errors import InputError, NoSolutionError
from noripan.crossword import _letters, _puzzle, _words
from noripan.crossword._puzzle import Puzzle
from noripan.crossword._words import WordList, Words

OPEN = "."
BUDGET = 10**10
MAX_FILE_BYTES = 1 << 20


def fill(pattern: Sequence[str], words: Words, *, seed: int, theme: bool = False, work_budget: int = BUDGET) -> Puzzle:
    """Fill a pattern's rows ("#" a block, "." open, or a fixed letter) with distinct words, preferring high scores.

    With `theme`, entries that the pattern spells out need not be in the list. `work_budget` counts steps of roughly
    a nanosecond. NoSolutionError has `proved` true when no fill exists, and false when the budget is spent.

    >>> print(fill(["C..", "##.", "##."], ["cat", "toe", "dog"], seed=1))
    CAT
    ##O
    ##E
    """
    rows = _checked_pattern(pattern.split() if isinstance(pattern, str) else pattern)
    seed, budget = checks.seed(seed), checks.integer("work_budget", work_budget, 1)
    flags = _kernels.CROSSWORD_THEME * checks.flag("theme", theme)
    word_list = _words.resolve(words)
    codes = _letters.encode_grid([row.replace(OPEN, chr(_kernels.CROSSWORD_OPEN)) for row in rows]).copy()
    _require_entries(codes)
    status = batch.call(
        _kernels.crossword_fill, budget, *word_list._handle, *codes.shape, flags, seed, codes, budget=budget
    )
    if status == _kernels.BUDGET_SPENT:
        raise NoSolutionError(
            f"the budget of {budget:,} steps was spent with no fill found; one may still exist, "
            "so try a larger budget, another seed or more words"
        )
    if status == _kernels.NO_SOLUTION:
        raise NoSolutionError(f"no fill exists{_plain_cause(rows, word_list, theme)}", proved=True)
    return _puzzle.all_blank(codes, _puzzle.find_entries(codes, word_list._clue_of))


def load_pattern(path: files.PathLike) -> tuple[str, ...]:
    """A row on each line. Spaces, tabs, commas and semicolons between cells are ignored."""
    lines = (re.sub(r'[\s,;"]', "", line) for line in text.read_text(path, MAX_FILE_BYTES).split("\n"))
    return _checked_pattern([line.replace("…", "...") for line in lines if line], str(path))


def _checked_pattern(pattern: object, name: str = "pattern") -> tuple[str, ...]:
    rows = _letters.checked_rows(name, pattern)
    for row, line in enumerate(rows):
        for col, cell in enumerate(line):
            if cell not in (OPEN, _letters.BLOCK) and not _letters.is_letters(cell):
                raise InputError(f"{name} has {cell!r} at ({row}, {col}); a cell is '#', '.' or a letter")
    return tuple("".join(map(_letters.capital, row)) for row in rows)


def _require_entries(codes: _letters.Codes) -> None:
    letters = np.pad(codes != 0, 1)
    alone = (codes != 0) & ~(letters[:-2, 1:-1] | letters[2:, 1:-1] | letters[1:-1, :-2] | letters[1:-1, 2:])
    if alone.any():
        row, col = np.argwhere(alone)[0]
        raise InputError(f"the pattern's cell ({row}, {col}) is part of no word; make it a block, or open a neighbor")
    if not letters.any():
        raise InputError("the pattern has only blocks")


def _plain_cause(rows: Sequence[str], words: WordList, theme: bool) -> str:
    """Explain a proof, where the cause is as simple as too few words or a missing one."""
    entries = _puzzle.find_entries(_letters.encode_grid(rows), lambda answer: "")
    lengths = [len(entry.answer) for entry in entries if not theme or OPEN in entry.answer]
    for entry in entries:
        if not theme and OPEN not in entry.answer and entry.answer not in words:
            return f": {entry.answer} is not in the word list; the `theme` option allows it"
    for length in sorted(set(lengths)):
        if (needed := lengths.count(length)) > (count := words._count(length)):
            return f": for words of {length} letters, the pattern needs {needed} and the list has {count}"
    return " for this pattern with these words"
