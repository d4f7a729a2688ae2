"""Flood fill, connectivity, labels, distances and paths."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, memory
from noripan._core.arrays import Mask
from noripan._core.errors import InputError, NoSolutionError


def _connectivity(value: int) -> int:
    return value if type(value) is int and value in (4, 8) else checks.choice("connectivity", value, (4, 8))


def flood_fill(cells: ArrayLike, start: checks.Cell, *, connectivity: int = 4) -> Mask:
    """The mask of the region of equal cells that holds `start`.

    >>> flood_fill([[7, 7, 1], [1, 7, 1], [7, 1, 1]], (0, 0)).astype(int)
    array([[1, 1, 0],
           [0, 1, 0],
           [0, 0, 0]])
    """
    grid = arrays.comparable(arrays.grids("cells", cells))
    height, width = grid.shape
    row, col = checks.cell("start", start, height, width)
    connectivity = _connectivity(connectivity)
    size = height * width
    memory.require(size + size // 2)
    mask = np.zeros((height, width), np.bool_)
    batch.call(_kernels.grid_flood_fill, 2 * size, grid, grid.itemsize, height, width, row, col, connectivity, mask)
    return mask


def is_connected(walls: ArrayLike, *, connectivity: int = 4, threads: int | None = None) -> Any:
    """Whether the floor (the zero cells) has at most one region: a bool for a grid, a bool array for a stack.

    >>> is_connected([[0, 1], [1, 0]]), is_connected([[0, 1], [1, 0]], connectivity=8)
    (False, True)
    """
    given = arrays.grids("walls", walls, batched=True)
    connectivity = _connectivity(connectivity)
    height, width = given.shape[-2:]
    stack = arrays.nonzero(given).reshape(-1, height, width)
    connected = np.empty(len(stack), np.bool_)

    def work(context: batch.Context, start: int, stop: int) -> Any:
        part = stack[start:stop]
        return _kernels.grid_is_connected(context, part, len(part), height, width, connectivity, connected[start:])

    batch.run(work, len(stack), height * width + 50, threads)
    return connected if given.ndim == 3 else bool(connected[0])


def label(mask: ArrayLike, *, connectivity: int = 4) -> tuple[NDArray[np.int32], int]:
    """Number the regions of nonzero cells from 1, in raster order. Return the labels and their count.

    >>> label([[1, 0, 1], [1, 0, 0]])
    (array([[1, 0, 2],
           [1, 0, 0]], dtype=int32), 2)
    """
    grid = arrays.nonzero(arrays.grids("mask", mask))
    connectivity = _connectivity(connectivity)
    labels = memory.empty(grid.shape, np.int32, scratch=9 * grid.size // 4)
    return labels, batch.call(_kernels.grid_label, 4 * grid.size, grid, *grid.shape, connectivity, labels)


def distances(walls: ArrayLike, sources: ArrayLike) -> NDArray[np.int32]:
    """The steps up, down, left or right from the nearest of a list of cells; -1 on walls and where none reaches.

    A source on a wall reaches nothing.

    >>> distances([[0, 1, 0], [0, 0, 0]], [(0, 0)])
    array([[ 0, -1,  4],
           [ 1,  2,  3]], dtype=int32)
    """
    grid = arrays.nonzero(arrays.grids("walls", walls))
    cells = cell_list("sources", sources, *grid.shape)
    steps = memory.empty(grid.shape, np.int32, scratch=9 * grid.size)
    batch.call(_kernels.grid_distances, 8 * grid.size, grid, *grid.shape, cells, len(cells), steps)
    return steps


def shortest_path(walls: ArrayLike, start: checks.Cell, goal: checks.Cell) -> NDArray[np.int32]:
    """The (row, col) cells of a shortest walk from `start` to `goal`, both included. Raises NoSolutionError if none.

    >>> shortest_path([[0, 1, 0], [0, 0, 0]], (0, 0), (0, 2)).tolist()
    [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    """
    grid = arrays.grids("walls", walls)
    start, goal = checks.cell("start", start, *grid.shape), checks.cell("goal", goal, *grid.shape)
    for name, cell in (("start", start), ("goal", goal)):
        if grid[cell]:
            raise NoSolutionError(f"there is no path: the {name} {cell} is a wall", proved=True)
    steps = distances(grid, [goal])
    if steps[start] < 0:
        raise NoSolutionError(f"there is no path: walls part {start} from {goal}", proved=True)
    path = memory.empty((int(steps[start]) + 1, 2), np.int32)
    batch.checked(_kernels.grid_path(steps, *grid.shape, *start, path, len(path)))
    return path


def cell_list(name: str, value: Any, height: int, width: int) -> NDArray[np.int32]:
    cells = arrays.integers(name, list(value) if isinstance(value, set | frozenset) else value)
    if cells.shape == (0,):
        cells = cells.reshape(0, 2)
    if cells.ndim != 2 or cells.shape[1] != 2 or cells.dtype.kind == "b":
        raise InputError(f"{name} must be a list of (row, col) pairs, such as [(0, 0)], not {checks.shown(value)}")
    for index in np.flatnonzero(((cells < 0) | (cells >= (height, width))).any(axis=1))[:1]:
        checks.cell(f"{name}[{index}]", cells[index], height, width)
    return np.ascontiguousarray(cells, np.int32)
