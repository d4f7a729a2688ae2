"""Flood fill, connectivity and labels."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, memory, values
from noripan._core.arrays import Mask
from noripan._core.values import Cell
from noripan.grid._native import fill_small, is_small_connected

DEFAULT = _kernels.grid_options()


def flood_fill(cells: ArrayLike, start: Cell, *, connectivity: int = DEFAULT.connectivity) -> Mask:
    """Find the region of equal cells that holds a cell.

    Parameters
    ----------
    cells : array_like
        A grid of integers or bools.
    start : (int, int)
        The row and the column of a cell of the region.
    connectivity : int, optional
        4 joins cells by their sides, and 8 by their corners too.

    Returns
    -------
    numpy.ndarray of bool
        The mask of the region.

    Examples
    --------
    >>> flood_fill([[7, 7, 1], [1, 7, 1], [7, 1, 1]], (0, 0)).astype(int)
    array([[1, 1, 0],
           [0, 1, 0],
           [0, 0, 0]])
    """
    if (mask := fill_small(cells, start, connectivity)) is not None:
        return mask
    grid = arrays.comparable(arrays.grids("cells", cells))
    row, col = values.cell("start", start)
    options, (height, width) = _kernels.grid_options(connectivity=connectivity), grid.shape
    memory.require(grid.size + grid.size // 2)
    mask = np.zeros((height, width), np.bool_)
    batch.call(_kernels.grid_fill_region, 2 * grid.size, options, grid, grid.itemsize, height, width, row, col, mask)
    return mask


def is_connected(walls: ArrayLike, *, connectivity: int = DEFAULT.connectivity, threads: int | None = None) -> Any:
    """Tell whether the floor, which is the zero cells, has at most one region.

    Parameters
    ----------
    walls : array_like
        A grid in which any nonzero cell is a wall, or a stack of them.
    connectivity : int, optional
        4 joins cells by their sides, and 8 by their corners too.
    threads : int, optional
        How many threads may share the work. The default is one for each core.

    Returns
    -------
    bool or numpy.ndarray of bool
        The answer for a grid, or one for each grid of a stack.

    Examples
    --------
    >>> is_connected([[0, 1], [1, 0]]), is_connected([[0, 1], [1, 0]], connectivity=8)
    (False, True)
    """
    batch.check_threads(threads)
    if (answer := is_small_connected(walls, connectivity)) is not None:
        return answer
    given = arrays.grids("walls", walls, batched=True)
    options, (height, width) = _kernels.grid_options(connectivity=connectivity), given.shape[-2:]
    stack = arrays.nonzero(given).reshape(-1, height, width)
    connected = np.empty(len(stack), np.bool_)

    def work(context: batch.Context, start: int, stop: int) -> int:
        part = stack[start:stop]
        return _kernels.grid_check_connected(context, options, part, len(part), height, width, connected[start:])

    batch.run(work, len(stack), height * width + 50, threads)
    return connected if given.ndim == 3 else bool(connected[0])


def label(mask: ArrayLike, *, connectivity: int = DEFAULT.connectivity) -> tuple[NDArray[np.int32], int]:
    """Number the regions of nonzero cells from 1, in raster order.

    Parameters
    ----------
    mask : array_like
        A grid of integers or bools.
    connectivity : int, optional
        4 joins cells by their sides, and 8 by their corners too.

    Returns
    -------
    labels : numpy.ndarray of int32
        Each cell's region, and 0 where the mask is 0.
    count : int
        How many regions there are.

    Examples
    --------
    >>> label([[1, 0, 1], [1, 0, 0]])
    (array([[1, 0, 2],
           [1, 0, 0]], dtype=int32), 2)
    """
    grid = arrays.nonzero(arrays.grids("mask", mask))
    options = _kernels.grid_options(connectivity=connectivity)
    labels = memory.empty(grid.shape, np.int32, scratch=9 * grid.size // 4)
    return labels, batch.call(_kernels.grid_label_regions, 4 * grid.size, options, grid, *grid.shape, labels)
