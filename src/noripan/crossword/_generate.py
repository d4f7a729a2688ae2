"""Game stages: a small puzzle, its blanks, and a tray that fits them in exactly one way."""

from dataclasses import dataclass
from typing import Any, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, memory
from noripan._core.errors import InputError, NoSolutionError
from noripan._core.items import Items
from noripan.crossword import _letters, _puzzle, _words
from noripan.crossword._layout import MAX_SIDE
from noripan.crossword._puzzle import Puzzle
from noripan.crossword._words import WordList, Words


@dataclass(frozen=True, eq=False)
class Puzzles(Items[Puzzle]):
    """Stages as arrays of code points, with 0 for none. `words` gives the clues of the items."""

    grid: NDArray[np.uint32]  # (count, size, size)
    blanks: NDArray[np.bool_]  # (count, size, size)
    tray: NDArray[np.uint32]  # (count, size * size)
    words: WordList | None = None

    def _item(self, index: int) -> Puzzle:
        codes = np.ascontiguousarray(self.grid[index], np.uint32)
        rows, cols = self.blanks[index].nonzero()
        return Puzzle(
            _letters.decode_grid(codes),
            _puzzle.find_entries(codes, (lambda answer: "") if self.words is None else self.words._clue_of),
            tuple(zip(rows.tolist(), cols.tolist(), strict=True)),
            tuple(_letters.decode(self.tray[index, : len(rows)])),
        )


class _Options(TypedDict, total=False):
    size: int | None
    stage: int | None
    words: Words
    min_length: int | None
    max_length: int | None
    first: int
    threads: int | None


@overload
def generate(*, seed: int, count: None = None, **options: Unpack[_Options]) -> Puzzle: ...
@overload
def generate(*, seed: int, count: int, **options: Unpack[_Options]) -> Puzzles: ...
def generate(
    *,
    size: int | None = None,
    stage: int | None = None,
    words: Words = "ko",
    seed: int,
    min_length: int | None = None,
    max_length: int | None = None,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Puzzle | Puzzles:
    """Make a stage whose tray fits its blanks in exactly one way under `words`.

    `stage` counts from 1, and sets how rare the words are, how many letters are hidden and, unless given, `size`.

    >>> puzzle = generate(stage=450, seed=1)
    >>> puzzle.width, sorted(puzzle.tray) == sorted(puzzle.grid[row][col] for row, col in puzzle.blanks)
    (10, True)
    """
    seed = checks.seed(seed)
    total, first = checks.items(count, first)
    word_list = _words.resolve(words)
    options = _options(word_list, size, stage, min_length, max_length)
    side, shortest, longest = options.item()[:3]
    grids = memory.empty((total, side, side), np.uint32, scratch=5 * total * side * side)
    made = Puzzles(grids, np.empty(grids.shape, np.bool_), np.empty((total, side * side), np.uint32), word_list)

    def work(context: batch.Context, start: int, stop: int) -> Any:
        outputs = grids[start:], made.blanks[start:], made.tray[start:]
        status = _kernels.crossword_generate(
            context, *word_list._handle, options, seed, first + start, stop - start, *outputs
        )
        if status == _kernels.NO_SOLUTION:
            raise _too_few_words(word_list, side, shortest, min(side, longest))
        return status

    batch.run(work, total, 15 * side**4, threads)
    return made[0] if count is None else made


def _options(words: WordList, size: Any, stage: Any, min_length: Any, max_length: Any) -> NDArray[Any]:
    options = np.zeros(1, _kernels.crossword_options_dtype)
    stage = 0 if stage is None else checks.integer("stage", stage, 1)
    _kernels.crossword_default_options(*words._handle, stage, options)
    side, shortest, longest, *difficulty = options.item()
    if size is not None:
        side = checks.integer("size", size, 2, MAX_SIDE, limit=True)
    if max_length is not None:
        longest = checks.integer("max_length", max_length, 2, MAX_SIDE)
    if min_length is None:
        shortest = min(shortest, longest, side)
    else:
        shortest = checks.integer("min_length", min_length, 2, side if max_length is None else min(side, longest))
    options[0] = side, shortest, max(shortest, longest), *difficulty
    return options


def _too_few_words(words: WordList, size: int, shortest: int, longest: int) -> Exception:
    usable = sum(map(words._count, range(shortest, longest + 1)))
    cause = (
        f"the word list is too small for a {size}x{size} stage: it has {usable:,} of {shortest} to {longest} letters"
    )
    advice = "use more words, other lengths or a smaller size, or lay out a short list with `arrange`"
    if usable < max(2, size - 5):
        return InputError(f"{cause}; {advice}")
    return NoSolutionError(f"{cause}, and too few of them cross; {advice}")
