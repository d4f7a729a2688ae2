"""Find the runs on any grids. 0 is an empty cell, and other values are colors."""

from collections.abc import Callable
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, memory
from noripan._core.arrays import Array, Mask
from noripan._core.errors import InputError
from noripan.match3._native import scan as scan_small


class MatchType(IntEnum):
    """The runs through a cell. A run of 5 or more is FIVE, and only a cell where two cross has a combined type.

    Attributes
    ----------
    NONE
        No run of 3 or more.
    THREE, FOUR, FIVE
        One run of that length.
    THREE_THREE, THREE_FOUR, THREE_FIVE, FOUR_FIVE, FOUR_FOUR, FIVE_FIVE
        Two runs of those lengths cross here.
    """

    NONE = _kernels.MATCH_NONE
    THREE = _kernels.MATCH_THREE
    FOUR = _kernels.MATCH_FOUR
    FIVE = _kernels.MATCH_FIVE
    THREE_THREE = _kernels.MATCH_THREE_THREE
    THREE_FOUR = _kernels.MATCH_THREE_FOUR
    THREE_FIVE = _kernels.MATCH_THREE_FIVE
    FOUR_FIVE = _kernels.MATCH_FOUR_FIVE
    FOUR_FOUR = _kernels.MATCH_FOUR_FOUR
    FIVE_FIVE = _kernels.MATCH_FIVE_FIVE


def scan(boards: ArrayLike, *, threads: int | None = None, out: Mask | None = None) -> Mask:
    """Find the cells in runs of 3 or more.

    Parameters
    ----------
    boards : array_like
        A grid of integers, or a stack of them. 0 is an empty cell.
    threads : int, optional
        The most threads to use for a stack. By default, one for each core.
    out : ndarray of bool, optional
        A contiguous array of the shape of `boards` to write into, which saves the cost of new memory.

    Returns
    -------
    ndarray of bool
        A mask of the shape of `boards`.

    Examples
    --------
    >>> scan([[2, 2, 2, 1], [0, 0, 0, 1]]).astype(int)
    array([[1, 1, 1, 0],
           [0, 0, 0, 0]])
    """
    if threads is None and out is None and (small := scan_small(boards)) is not None:
        return small
    cells = _boards(boards)
    matched = memory.empty(cells.shape, np.bool_) if out is None else _fit_for(cells, out)
    _run(_kernels.match3_find_matches, cells, (matched,), cells.size // 4, threads)
    return matched


def run_lengths(boards: ArrayLike, *, threads: int | None = None) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Measure the runs through each cell.

    Parameters
    ----------
    boards : array_like
        A grid of integers, or a stack of them. 0 is an empty cell.
    threads : int, optional
        The most threads to use for a stack. By default, one for each core.

    Returns
    -------
    across, down : ndarray of int32
        The length of the horizontal and of the vertical run, or 0 where it is under 3.
    """
    cells = _boards(boards)
    across, down = memory.empty((2, *cells.shape), np.int32)
    _run(_kernels.match3_find_run_lengths, cells, (across, down), 3 * cells.size, threads)
    return across, down


def match_types(boards: ArrayLike, *, threads: int | None = None) -> NDArray[np.uint8]:
    """Name the runs through each cell.

    Parameters
    ----------
    boards : array_like
        A grid of integers, or a stack of them. 0 is an empty cell.
    threads : int, optional
        The most threads to use for a stack. By default, one for each core.

    Returns
    -------
    ndarray of uint8
        The `MatchType` code of each cell.

    Examples
    --------
    >>> match_types([[0, 1, 1, 1], [1, 1, 1, 0], [1, 1, 1, 0]])
    array([[0, 6, 6, 3],
           [3, 6, 6, 0],
           [3, 6, 6, 0]], dtype=uint8)
    """
    cells = _boards(boards)
    types = memory.empty(cells.shape, np.uint8, scratch=cells.shape[-2] * cells.shape[-1])
    _run(_kernels.match3_find_match_types, cells, (types,), 3 * cells.size, threads)
    return types


def _boards(boards: ArrayLike) -> Array:
    return arrays.comparable(arrays.grids("boards", boards, batched=True))


def _fit_for(cells: Array, out: Mask) -> Mask:
    if not (isinstance(out, np.ndarray) and out.dtype == np.bool_ and out.shape == cells.shape and out.flags.carray):
        raise InputError(f"out must be a writable, contiguous bool array of shape {cells.shape}")
    if np.may_share_memory(cells, out):
        raise InputError("out must not share memory with boards")
    return out


def _run(kernel: Callable[..., int], cells: Array, outputs: tuple[Array, ...], cost: int, threads: int | None) -> None:
    if cells.ndim == 2:
        batch.check_threads(threads)
        batch.call(kernel, cost, cells, cells.itemsize, 1, *cells.shape, *outputs)
        return

    def work(context: batch.Context, start: int, stop: int) -> int:
        part = cells[start:stop]
        return kernel(context, part, part.itemsize, *part.shape, *(output[start:] for output in outputs))

    batch.run(work, len(cells), 1 + cost // len(cells), threads)
