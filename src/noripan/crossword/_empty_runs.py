"""The empty-run search: how much room a crossing word has at each letter of a slot."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, memory
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan.crossword._layout import MAX_SIDE


def empty_runs(
    marks: ArrayLike, row: ArrayLike, col: ArrayLike, length: ArrayLike, across: ArrayLike
) -> NDArray[np.int8]:
    """The room before and after each letter of a slot, as `(length, 2)`. Marks are 0 free, 1 letter and -1 blocked.

    >>> empty_runs([[0, -1, 0], [1, 1, 1], [0, 0, 0], [0, 0, 0]], 1, 0, 3, True).tolist()
    [[1, 2], [0, 2], [1, 2]]

    For many slots, pass arrays that broadcast to one shape. The result has that shape and then `(longest, 2)`, with
    zeros past a slot's length; a slot of length 0 is padding. With a stack of grids, the first axis picks the grid.
    """
    grids = arrays.within("marks", arrays.grids("marks", marks, batched=True, max_side=MAX_SIDE), -1, 1, np.int8)
    height, width = grids.shape[-2:]
    rows, cols, lengths, ways = slots = _slot_arrays(grids, row, col, length, across)
    longest = int(lengths.max(initial=0))
    room = memory.empty((*rows.shape, longest, 2), np.int8)
    count = grids.size // (height * width)
    shape = count, height, width, rows.size // count

    def search(context: batch.Context) -> Any:
        status = _kernels.crossword_empty_runs(context, grids, *shape, *slots, longest, room)
        if status == _kernels.BAD_ARGUMENT:
            over = np.where(ways, cols > width - lengths, rows > height - lengths)
            at = np.unravel_index(over.argmax(), over.shape)
            slot = f"the {'across' if ways[at] else 'down'} slot of length {lengths[at]} at ({rows[at]}, {cols[at]})"
            raise InputError(f"{slot} runs off the {width}x{height} grid")
        return status

    batch.call(search, grids.size + 2 * room.size)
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
