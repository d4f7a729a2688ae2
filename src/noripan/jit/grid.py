"""`noripan.grid` for compiled code, one grid at a time. Walls and masks are bool or uint8."""

from typing import Any

import numpy as np

from noripan._core.arrays import Array, Mask
from noripan._core.checks import Cell
from noripan._core.errors import InputError, NoSolutionError
from noripan.jit._native import blank, checked, compiled, kernel, size

__all__ = ["distances", "flood_fill", "is_connected", "label", "shortest_path"]

_flood_fill, _is_connected, _label = kernel("grid_flood_fill"), kernel("grid_is_connected"), kernel("grid_label")
_distances, _path = kernel("grid_distances"), kernel("grid_path")


@compiled
def flood_fill(cells: Array, start: Cell, connectivity: int = 4) -> Mask:
    """The mask of the region of equal cells that holds `start`. The cells may be of any integer type."""
    height, width = size(cells)
    mask = np.zeros((height, width), np.bool_)
    row, col = start
    status = _flood_fill(None, cells, cells.itemsize, height, width, row, col, connectivity, mask)
    checked(status, "start must be inside the grid, and connectivity 4 or 8")
    return mask


@compiled
def is_connected(walls: Array, connectivity: int = 4) -> bool:
    """Whether the floor has at most one region."""
    height, width = size(walls)
    connected = np.empty(1, np.bool_)
    checked(_is_connected(None, walls, 1, height, width, connectivity, connected), "connectivity must be 4 or 8")
    return bool(connected[0])


@compiled
def label(mask: Array, connectivity: int = 4) -> tuple[Array, int]:
    """The regions of nonzero cells numbered from 1 in raster order, and their count."""
    height, width = size(mask)
    labels = blank(height, width, np.int32)
    return labels, checked(_label(None, mask, height, width, connectivity, labels), "connectivity must be 4 or 8")


@compiled
def distances(walls: Array, sources: Any) -> Any:
    """The steps from the nearest of `sources`, a list, tuple or array of cells; -1 where none reaches."""
    height, width = size(walls)
    pairs = np.empty((len(sources), 2), np.int32)
    for index, (row, col) in enumerate(sources):
        if not (0 <= row < height and 0 <= col < width):
            raise InputError("a source is outside the grid")
        pairs[index, 0], pairs[index, 1] = row | 0, col | 0  # which no float can pass
    steps = blank(height, width, np.int32)
    checked(_distances(None, walls, height, width, pairs, len(pairs), steps), "a source is outside the grid")
    return steps


@compiled
def shortest_path(walls: Array, start: Cell, goal: Cell) -> Array:
    """The cells of a shortest walk from `start` to `goal`, both included. Raises NoSolutionError if there is none."""
    height, width = size(walls)
    row, col = start
    if not (0 <= row < height and 0 <= col < width):
        raise InputError("start is outside the grid")
    steps = distances(walls, (goal,))
    if steps[row, col] < 0:
        raise NoSolutionError("no path leads from start to goal", True)
    path = np.empty((steps[row, col] + 1, 2), np.int32)
    checked(_path(steps, height, width, row, col, path, len(path)), "start is outside the grid")
    return path
