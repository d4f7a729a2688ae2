"""The empty-run search: how much room a crossing word has at each letter of a slot."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, memory
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan.crossword._layout import MAX_SIDE
from noripan.crossword._native import slot_room


def empty_runs(
    marks: ArrayLike, row: ArrayLike, col: ArrayLike, length: ArrayLike, across: ArrayLike
) -> NDArray[np.int8]:
    """Measure the room for a crossing word before and after each letter of a slot, or of many slots.

    For many, pass arrays that broadcast to one shape. A slot of length 0 is then padding.

    Parameters
    ----------
    marks : array_like
        A grid of 0 for a free cell, 1 for a letter and -1 for a blocked cell. With a stack of grids, the first axis of
        the slots picks the grid.
    row, col : int or array_like
        The slot's first cell.
    length : int or array_like
        Its number of letters.
    across : bool or array_like
        Whether it runs across, and not down.

    Returns
    -------
    numpy.ndarray of int8
        Of the shape (length, 2). For many slots, their shape and then (longest, 2), with zeros past a slot's length.

    Examples
    --------
    >>> empty_runs([[0, -1, 0], [1, 1, 1], [0, 0, 0], [0, 0, 0]], 1, 0, 3, True).tolist()
    [[1, 2], [0, 2], [1, 2]]
    """
    room = slot_room(marks, row, col, length, across)
    return _many_slots(marks, row, col, length, across) if room is None else room


def _many_slots(
    marks: ArrayLike, row: ArrayLike, col: ArrayLike, length: ArrayLike, across: ArrayLike
) -> NDArray[np.int8]:
    grids = arrays.within("marks", arrays.grids("marks", marks, batched=True, max_side=MAX_SIDE), -1, 1, np.int8)
    height, width = grids.shape[-2:]
    rows, _, lengths, _ = slots = _slot_arrays(grids, row, col, length, across)
    longest = int(lengths.max(initial=0))
    room = memory.empty((*rows.shape, longest, 2), np.int8)
    count = grids.size // (height * width)
    shape = count, height, width, rows.size // count
    batch.call(_kernels.crossword_find_empty_runs, grids.size + 2 * room.size, grids, *shape, *slots, longest, room)
    return room


def _slot_arrays(grids: Array, row: ArrayLike, col: ArrayLike, length: ArrayLike, across: ArrayLike) -> list[Array]:
    height, width = grids.shape[-2:]
    lengths = arrays.integers("length", length)
    fields = [
        arrays.within("row", arrays.integers("row", row), 0, height - 1, np.int8),
        arrays.within("col", arrays.integers("col", col), 0, width - 1, np.int8),
        arrays.within("length", lengths, 0 if lengths.ndim else 1, max(height, width), np.int8),
        arrays.within("across", arrays.integers("across", across), 0, 1, np.int8),
    ]
    shapes = [field.shape for field in fields]
    try:
        shape = np.broadcast_shapes(*shapes) or grids.shape[:-2]
    except ValueError:
        raise InputError(f"row, col, length and across must broadcast to one shape, but are {shapes}") from None
    if grids.ndim == 3 and shape[0] != len(grids):
        raise InputError(
            f"the slots' first axis must match the {len(grids)} grids of marks, but their shape is {shape}"
        )
    return [arrays.comparable(np.broadcast_to(field, shape)) for field in fields]
