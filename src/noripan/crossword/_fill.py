"""Filling a block pattern."""

import re
from collections.abc import Sequence

from noripan._core import _kernels, batch, checks, files, text
from noripan._core.errors import InputError
from noripan.crossword import _contents, _letters, _puzzle, _words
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
    theme: bool = DEFAULT.theme,
    work_budget: int = DEFAULT.work_budget,
) -> Puzzle:
    """Fill a block pattern with distinct words, preferring high scores.

    Parameters
    ----------
    pattern : sequence of str
        The rows: "#" for a block, "." for an open cell, or a fixed letter.
    words : WordList, str, os.PathLike or iterable
        A word list, "ko" or "en" for a built-in one, a list's file, or what `WordList` takes.
    seed : int
        From 0 to 2**64 - 1.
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
        With `proved` true when no fill exists, and false when the budget is spent.

    Examples
    --------
    >>> print(fill(["C..", "##.", "##."], ["cat", "toe", "dog"], seed=1))
    CAT
    ##O
    ##E
    """
    rows = _checked_pattern(pattern.split() if isinstance(pattern, str) else pattern)
    seed, options = checks.seed(seed), _kernels.crossword_fill_options(work_budget=work_budget, theme=theme)
    word_list = _words.resolve(words)
    codes = _letters.encode_grid([row.replace(OPEN, chr(_kernels.CROSSWORD_OPEN)) for row in rows]).copy()
    arguments = options, word_list._buffer, seed, codes, *codes.shape
    batch.call(_kernels.crossword_fill_pattern, options.work_budget, *arguments)
    return _puzzle.all_blank(codes, _contents.find_entries(codes, word_list._clue_of))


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
