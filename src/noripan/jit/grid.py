"""`noripan.grid` for compiled code, one grid at a time."""

from typing import Any

import numpy as np

from noripan._core import _kernels
from noripan._core.arrays import Array, Mask
from noripan._core.numba_calls import blank, compiled, kernel, size
from noripan._core.numba_options import with_options
from noripan._core.values import Cell

__all__ = ["distances", "flood_fill", "is_connected", "label", "shortest_path"]

_fill_region, _check_connected = kernel("grid_fill_region"), kernel("grid_check_connected")
_label_regions, _find_distances = kernel("grid_label_regions"), kernel("grid_find_distances")
_find_path = kernel("grid_find_path")
_LEAST, _MOST = -(2**31), 2**31 - 1


@with_options(_kernels.grid_options)
def flood_fill(options: Any, cells: Array, start: Cell) -> Mask:
    """Find the region of equal cells that holds a cell.

    Parameters
    ----------
    cells : numpy.ndarray
        A grid of any integer type.
    start : (int, int)
        The row and the column of a cell of the region.

    Returns
    -------
    numpy.ndarray of bool
        The mask of the region.
    """
    height, width = size(cells)
    mask = np.zeros((height, width), np.bool_)
    row, col = start
    _fill_region(None, options, cells, cells.itemsize, height, width, row, col, mask)
    return mask


@with_options(_kernels.grid_options)
def is_connected(options: Any, walls: Array) -> bool:
    """Tell whether the floor has at most one region.

    Parameters
    ----------
    walls : numpy.ndarray
        A grid of bool or uint8, in which any nonzero cell is a wall.

    Returns
    -------
    bool
        The answer.
    """
    height, width = size(walls)
    connected = np.empty(1, np.bool_)
    _check_connected(None, options, walls, 1, height, width, connected)
    return bool(connected[0])


@with_options(_kernels.grid_options)
def label(options: Any, mask: Array) -> tuple[Array, int]:
    """Number the regions of nonzero cells from 1, in raster order.

    Parameters
    ----------
    mask : numpy.ndarray
        A grid of bool or uint8.

    Returns
    -------
    labels : numpy.ndarray of int32
        Each cell's region, and 0 where the mask is 0.
    count : int
        How many regions there are.
    """
    height, width = size(mask)
    labels = blank(height, width, np.int32)
    return labels, _label_regions(None, options, mask, height, width, labels)


@compiled
def distances(walls: Array, sources: Any) -> Any:
    """Count the steps up, down, left or right from the nearest of some cells.

    Parameters
    ----------
    walls : numpy.ndarray
        A grid of bool or uint8, in which any nonzero cell is a wall.
    sources : list, tuple or numpy.ndarray
        The (row, col) of each source.

    Returns
    -------
    numpy.ndarray of int32
        The steps to each cell; -1 on walls, and where no source reaches.
    """
    height, width = size(walls)
    pairs = np.empty((len(sources), 2), np.int32)
    for index, (row, col) in enumerate(sources):
        # No float can pass `| 0`.
        pairs[index, 0], pairs[index, 1] = max(_LEAST, min(row | 0, _MOST)), max(_LEAST, min(col | 0, _MOST))
    steps = blank(height, width, np.int32)
    _find_distances(None, walls, height, width, pairs, len(pairs), steps)
    return steps


@compiled
def shortest_path(walls: Array, start: Cell, goal: Cell) -> Array:
    """Find a shortest walk between two cells.

    Parameters
    ----------
    walls : numpy.ndarray
        A grid of bool or uint8, in which any nonzero cell is a wall.
    start, goal : (int, int)
        The row and the column of each end.

    Returns
    -------
    numpy.ndarray of int32
        A (row, col) for each cell of the walk, both ends included.

    Raises
    ------
    NoSolutionError
        If there is no such walk.
    """
    height, width = size(walls)
    (row, col), (goal_row, goal_col) = start, goal
    room = np.empty((walls.size, 2), np.int32)
    return room[: _find_path(None, walls, height, width, row, col, goal_row, goal_col, room, len(room))].copy()
