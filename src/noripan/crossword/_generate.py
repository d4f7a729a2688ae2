"""Game stages: a small puzzle, its blanks, and a tray that fits them in exactly one way."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, memory
from noripan._core.errors import InputError, NoSolutionError
from noripan._core.items import Items
from noripan.crossword import _contents, _letters, _words
from noripan.crossword._puzzle import Puzzle
from noripan.crossword._words import WordList, Words

STAGE_VERSION = 2  # raise it whenever the same arguments would give other stages; runs record it


@dataclass(frozen=True, eq=False)
class Puzzles(Items[Puzzle]):
    """A batch of stages, as arrays of code points with 0 for none. It indexes to a `Puzzle`, and slices to a batch.

    Attributes
    ----------
    grid : numpy.ndarray of uint32
        The solutions, in the shape (count, size, size).
    blanks : numpy.ndarray of bool
        True for each cell that the player fills, in the same shape.
    tray : numpy.ndarray of uint32
        The letters of the blanks and then zeros, in the shape (count, size * size).
    words : WordList or None
        The list that gives the items their clues.
    """

    grid: NDArray[np.uint32]
    blanks: NDArray[np.bool_]
    tray: NDArray[np.uint32]
    words: WordList | None = None

    def _item(self, index: int) -> Puzzle:
        clue_of = (lambda answer: "") if self.words is None else self.words._clue_of
        return stage_of(self.grid[index], self.blanks[index], self.tray[index], clue_of)


def stage_of(
    grid: NDArray[np.uint32], blanks: NDArray[np.bool_], tray: NDArray[np.uint32], clue_of: Callable[[str], str]
) -> Puzzle:
    codes = np.array(grid, np.uint32, order="C")  # a copy, since an unpickled batch may be unaligned
    rows, cols = blanks.nonzero()
    return Puzzle(
        _letters.decode_grid(codes),
        _contents.find_entries(codes, clue_of),
        tuple(zip(rows.tolist(), cols.tolist(), strict=True)),
        tuple(_letters.decode(tray[: len(rows)])),
    )


class _Options(TypedDict, total=False):
    size: int | None
    stage: int | None
    words: Words
    min_length: int | None
    max_length: int | None
    min_score: float | None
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
    min_score: float | None = None,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Puzzle | Puzzles:
    """Make a stage that forced steps finish, so that its tray fits the blanks in exactly one way under `words`.

    Parameters
    ----------
    size : int, optional
        The side of the grid, up to 64. The default is from 8 to 11, by the stage.
    stage : int, optional
        From 1. Later stages have rarer words and more blanks. The default is a middling one.
    words : WordList, str, os.PathLike or iterable, optional
        A word list, "ko" or "en" for a built-in one, a list's file, or what `WordList` takes.
    seed : int
        From 0 to 2**64 - 1. An item depends only on the parameters, the seed and its index.
    min_length, max_length : int, optional
        The lengths of the shortest and the longest word. The defaults suit the list.
    min_score : float, optional
        The least score of a word in a stage. The default is 50 for a built-in list, which keeps to its family words.
    count : int, optional
        How many stages to make. Without it, the result is one stage and not a batch.
    first : int, optional
        The index of the first item.
    threads : int, optional
        How many threads may share the work. The default is one for each core.

    Returns
    -------
    Puzzle or Puzzles
        One stage, or with `count` a batch.

    Raises
    ------
    InputError
        If the list is too small for the size.
    NoSolutionError
        If too few of its words cross.

    Examples
    --------
    >>> puzzle = generate(stage=450, seed=1)
    >>> puzzle.width, sorted(puzzle.tray) == sorted(puzzle.grid[row][col] for row, col in puzzle.blanks)
    (10, True)
    """
    seed = checks.seed(seed)
    total, first = checks.items(count, first)
    word_list = _words.resolve(words)
    number = 0 if stage is None else checks.integer("stage", stage, 1)  # 0 is the kernel's way to say None
    buffer, least = word_list._scored(min_score)
    options = _kernels.crossword_stage_options(
        stage=number, size=size, max_length=max_length, min_length=min_length, min_score=least
    )
    side = _kernels.crossword_stage_size(options)
    grids = memory.empty((total, side, side), np.uint32, scratch=5 * total * side * side)
    made = Puzzles(grids, np.empty(grids.shape, np.bool_), np.empty((total, side * side), np.uint32), word_list)

    def work(context: batch.Context, start: int, stop: int) -> int:
        outputs = grids[start:], made.blanks[start:], made.tray[start:]
        return _kernels.crossword_make_stages(context, options, buffer, seed, first + start, stop - start, *outputs)

    with blaming_the_list():
        batch.run(work, total, 15 * side**4, threads)
    return made[0] if count is None else made


@contextmanager
def blaming_the_list() -> Iterator[None]:
    """A list that is proved too small is a wrong argument."""
    try:
        yield
    except NoSolutionError as error:
        raise InputError(str(error)) if error.proved else error from None
