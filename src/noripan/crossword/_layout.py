"""Layouts: grids of crossing slots, with no words in them yet."""

from dataclasses import dataclass
from typing import NamedTuple, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, memory
from noripan._core.items import Items

MAX_SIDE: int = _kernels.CROSSWORD_MAX_SIDE
DEFAULT = _kernels.crossword_layout_options()


class Slot(NamedTuple):
    """The place of one word.

    Attributes
    ----------
    row, col : int
        Its first cell.
    length : int
        Its number of letters.
    across : bool
        Whether it runs across, and not down.
    """

    row: int
    col: int
    length: int
    across: bool


@dataclass(frozen=True, eq=False)
class Layout:
    """A grid of crossing slots.

    Attributes
    ----------
    marks : numpy.ndarray of int8
        1 for a letter, -1 for the cells at the ends of a slot, and 0 elsewhere.
    slots : tuple of Slot
        In the order in which they were laid.
    """

    marks: NDArray[np.int8]
    slots: tuple[Slot, ...]


@dataclass(frozen=True, eq=False)
class Layouts(Items[Layout]):
    """A batch of layouts. It indexes to a `Layout`, and slices to a batch.

    Attributes
    ----------
    marks : numpy.ndarray of int8
        Each layout's marks, in the shape (count, size, size).
    slots : numpy.ndarray of int8
        For each layout, a row of (row, col, length, across) for each slot, and then rows of zeros.
    slot_counts : numpy.ndarray of int32
        How many slots each layout has.
    """

    marks: NDArray[np.int8]
    slots: NDArray[np.int8]
    slot_counts: NDArray[np.int32]

    def _item(self, index: int) -> Layout:
        records = self.slots[index, : self.slot_counts[index]].tolist()
        return Layout(self.marks[index], tuple(Slot(row, col, length, bool(way)) for row, col, length, way in records))


class _Options(TypedDict, total=False):
    min_length: int
    max_length: int
    first: int
    threads: int | None


@overload
def layout(*, size: int, seed: int, count: None = None, **options: Unpack[_Options]) -> Layout: ...
@overload
def layout(*, size: int, seed: int, count: int, **options: Unpack[_Options]) -> Layouts: ...
def layout(
    *,
    size: int,
    seed: int,
    min_length: int = DEFAULT.min_length,
    max_length: int = DEFAULT.max_length,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Layout | Layouts:
    """Lay out a square grid of connected slots, in which every run of two or more letters is exactly one slot.

    Parameters
    ----------
    size : int
        The side of the grid, up to 64.
    seed : int
        From 0 to 2**64 - 1. An item depends only on the parameters, the seed and its index.
    min_length, max_length : int, optional
        The lengths of the shortest and the longest slot.
    count : int, optional
        How many layouts to make. Without it, the result is one layout and not a batch.
    first : int, optional
        The index of the first item.
    threads : int, optional
        How many threads may share the work. The default is one for each core.

    Returns
    -------
    Layout or Layouts
        One layout, or with `count` a batch.

    Examples
    --------
    >>> stage = layout(size=8, seed=1)
    >>> stage.marks.shape, {slot.length for slot in stage.slots}
    ((8, 8), {3, 4})
    """
    options = _kernels.crossword_layout_options(min_length=min_length, max_length=max_length, size=size)
    most, size = _kernels.crossword_layout_capacity(options), options.size
    seed = checks.seed(seed)
    total, first = checks.items(count, first)
    marks = memory.empty((total, size, size), np.int8, scratch=total * (4 * most + 4))
    made = Layouts(marks, np.empty((total, most, 4), np.int8), np.empty(total, np.int32))

    def work(context: batch.Context, start: int, stop: int) -> int:
        outputs = marks[start:], made.slots[start:], made.slot_counts[start:]
        return _kernels.crossword_make_layouts(context, options, seed, first + start, stop - start, *outputs)

    batch.run(work, total, 60 * most, threads)
    return made[0] if count is None else made
