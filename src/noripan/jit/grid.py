"""`noripan.grid` for compiled code, one grid at a time."""

from typing import Any

import numpy as np

from noripan._core import _kernels
from noripan._core.arrays import Array, Mask
from noripan._core.errors import InputError
from noripan._core.numba_calls import blank, compiled, kernel, size
from noripan._core.numba_options import with_options
from noripan._core.values import Cell

__all__ = ["distances", "flood_fill", "is_connected", "label", "lengths", "shortest_path"]

_fill_region, _check_connected = kernel("grid_fill_region"), kernel("grid_check_connected")
_label_regions, _measure_distances = kernel("grid_label_regions"), kernel("grid_measure_distances")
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
def _pairs(sources: Any) -> Array:
    pairs = np.empty((len(sources), 2), np.int32)
    for index, (row, col) in enumerate(sources):
        # No float can pass `| 0`.
        pairs[index, 0], pairs[index, 1] = max(_LEAST, min(row | 0, _MOST)), max(_LEAST, min(col | 0, _MOST))
    return pairs


@compiled
def _check_costs(walls: Array, costs: Any) -> None:
    if costs is not None and costs.shape != walls.shape:
        raise InputError("costs must have the shape of walls")


@with_options(_kernels.grid_path_options, omit=("connectivity",))
def distances(options: Any, walls: Array, sources: Any) -> Any:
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
    pairs, steps = _pairs(sources), blank(height, width, np.int32)
    _measure_distances(None, options, walls, None, 1, height, width, pairs, len(pairs), steps, None)
    return steps


@with_options(_kernels.grid_path_options)
def lengths(options: Any, walls: Array, sources: Any, costs: Any = None) -> Any:
    """As `distances`, with diagonals or costs. A compiled function has one type of result, so this has its own name.

    Parameters
    ----------
    walls : numpy.ndarray
        A grid of bool or uint8, in which any nonzero cell is a wall.
    sources : list, tuple or numpy.ndarray
        The (row, col) of each source.
    costs : numpy.ndarray of float64, optional
        A step costs its length times the number of the cell that it enters.

    Returns
    -------
    numpy.ndarray of float64
        The length of the way to each cell; -1 on walls, and where no source reaches.
    """
    height, width = size(walls)
    _check_costs(walls, costs)
    pairs, found = _pairs(sources), blank(height, width, np.float64)
    _measure_distances(None, options, walls, costs, 1, height, width, pairs, len(pairs), None, found)
    return found


@with_options(_kernels.grid_path_options)
def shortest_path(options: Any, walls: Array, start: Cell, goal: Cell, costs: Any = None) -> Array:
    """Find a shortest walk between two cells.

    Parameters
    ----------
    walls : numpy.ndarray
        A grid of any integer type, in which any nonzero cell is a wall.
    start, goal : (int, int)
        The row and the column of each end.
    costs : numpy.ndarray of float64, optional
        A step costs its length times the number of the cell that it enters.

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
    _check_costs(walls, costs)
    (row, col), (to_row, to_col), room = start, goal, np.empty((walls.size, 2), np.int32)
    count = _find_path(
        None, options, walls, walls.itemsize, costs, height, width, row, col, to_row, to_col, room, len(room), None
    )
    return room[:count].copy()
