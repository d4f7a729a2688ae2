"""Layouts: grids of crossing slots, with no words in them yet."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, memory
from noripan._core.items import Items

MAX_SIDE: int = _kernels.CROSSWORD_MAX_SIDE


class Slot(NamedTuple):
    """The place of one word."""

    row: int
    col: int
    length: int
    across: bool


@dataclass(frozen=True, eq=False)
class Layout:
    """`marks` has 1 for a letter, -1 for the cells at the ends of a slot, and 0 elsewhere."""

    marks: NDArray[np.int8]
    slots: tuple[Slot, ...]


@dataclass(frozen=True, eq=False)
class Layouts(Items[Layout]):
    """`slots[i]` has a row of (row, col, length, across) for each slot, and zeros after the first `slot_counts[i]`."""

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
    min_length: int = 3,
    max_length: int = 4,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Layout | Layouts:
    """Lay out a square grid of connected slots, in which every run of two or more letters is exactly one slot.

    >>> stage = layout(size=8, seed=1)
    >>> stage.marks.shape, {slot.length for slot in stage.slots}
    ((8, 8), {3, 4})
    """
    min_length = checks.integer("min_length", min_length, 2, MAX_SIDE)
    max_length = checks.integer("max_length", max_length, min_length, MAX_SIDE)
    size = checks.integer("size", size, min_length, MAX_SIDE, limit=True)
    seed = checks.seed(seed)
    total, first = checks.items(count, first)
    most = _kernels.crossword_max_slots(size)
    marks = memory.empty((total, size, size), np.int8, scratch=total * (4 * most + 4))
    made = Layouts(marks, np.empty((total, most, 4), np.int8), np.empty(total, np.int32))

    def work(context: batch.Context, start: int, stop: int) -> Any:
        outputs = marks[start:], made.slots[start:], made.slot_counts[start:]
        lengths = min_length, max_length
        return _kernels.crossword_layout(context, size, *lengths, seed, first + start, stop - start, *outputs)

    batch.run(work, total, 60 * most, threads)
    return made[0] if count is None else made
