"""Distances and shortest paths."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, memory, values
from noripan._core.arrays import Array
from noripan._core.errors import InputError, NoRoomError
from noripan._core.values import Cell
from noripan.grid._native import find_near

DEFAULT = _kernels.grid_path_options()
USUAL_CELLS = 1 << 16  # of the paths that one call has room for, unless one is longer
BYTES_PER_CELL, BYTES_PER_WEIGHED_CELL = 9, 40
Path = NDArray[np.int32]


class Paths(Sequence[Path | None]):
    """The answers to many queries. An item is a path, or None where there is none.

    Parameters
    ----------
    paths : sequence
        The items.
    length : numpy.ndarray of float
        Each path's length, costs included, or -1. It is kept as the attribute `length`.
    """

    def __init__(self, paths: Sequence[Path | None], length: NDArray[np.float64]) -> None:
        self._paths, self.length = paths, length

    def __len__(self) -> int:
        return len(self._paths)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Path | None: ...
    @overload
    def __getitem__(self, index: slice) -> "Paths": ...
    def __getitem__(self, index: Any) -> Any:
        return Paths(self._paths[index], self.length[index]) if isinstance(index, slice) else self._paths[index]

    def __repr__(self) -> str:
        return f"<Paths: {np.count_nonzero(self.length >= 0):,} found of {len(self):,}>"


def distances(
    walls: ArrayLike,
    sources: ArrayLike,
    *,
    connectivity: int = DEFAULT.connectivity,
    costs: ArrayLike | None = None,
    clearance: int = DEFAULT.clearance,
    threads: int | None = None,
) -> Array:
    """Measure the way to each cell from the nearest of some cells.

    Parameters
    ----------
    walls : array_like
        A grid in which any nonzero cell is a wall, or a stack of them.
    sources : array_like
        A list of (row, col) pairs; for a stack, also one such list for each grid. One on a wall reaches nothing.
    connectivity : int, optional
        4 steps up, down, left and right. 8 also steps diagonally, for a length of √2, but never across a wall's corner.
    costs : array_like, optional
        A number above 0 for each cell of floor. A step costs its length times that of the cell that it enters.
    clearance : int, optional
        The side of a square unit, whose place is its top left cell.
    threads : int, optional
        How many threads may share a stack. The default is one for each core.

    Returns
    -------
    numpy.ndarray
        Steps as int32, or with diagonals or costs lengths as float64. It is -1 where no source reaches.

    Examples
    --------
    >>> distances([[0, 1, 0], [0, 0, 0]], [(0, 0)])
    array([[ 0, -1,  4],
           [ 1,  2,  3]], dtype=int32)
    """
    given = arrays.grids("walls", walls, batched=True)
    options = _kernels.grid_path_options(connectivity=connectivity, clearance=clearance)
    height, width = given.shape[-2:]
    stack = arrays.nonzero(given).reshape(-1, height, width)
    cells = _sources(sources, len(stack) if given.ndim == 3 else None)
    weights = None if costs is None else _costs(costs, given.shape).reshape(stack.shape)
    whole = options.connectivity != 8 and weights is None
    scratch = height * width * (BYTES_PER_CELL if whole else BYTES_PER_WEIGHED_CELL)
    found: Array = memory.empty(stack.shape, np.int32 if whole else np.float64, scratch=scratch)

    def work(context: batch.Context, start: int, stop: int) -> int:
        inputs = stack[start:], None if weights is None else weights[start:], stop - start, height, width, cells[start:]
        outputs = (found[start:], None) if whole else (None, found[start:])
        return _kernels.grid_measure_distances(context, options, *inputs, cells.shape[1], *outputs)

    batch.run(work, len(stack), (8 if whole else 100) * (height * width + cells.shape[1]) + 50, threads)
    return found.reshape(given.shape)


def _sources(sources: ArrayLike, grids: int | None) -> NDArray[np.int32]:
    """A list for each grid."""
    given = arrays.integers("sources", list(sources) if isinstance(sources, set | frozenset) else sources)
    if grids is None or given.ndim != 3:
        cells = arrays.cell_list("sources", sources)
        return cells[None] if grids is None else arrays.copied(np.broadcast_to(cells, (grids, *cells.shape)), np.int32)
    if len(given) != grids or given.shape[2] != 2:
        raise InputError(f"sources must have the shape (count, 2) or ({grids}, count, 2), not {given.shape}")
    return arrays.cell_list("sources", given.reshape(-1, 2)).reshape(given.shape)


def _costs(costs: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    array = arrays.numbers("costs", costs)
    if array.shape not in (shape, shape[-2:]):
        raise InputError(f"costs must have the shape of walls, {shape}, not {array.shape}")
    if array.dtype == np.float64 and array.shape == shape:
        return arrays.comparable(array)
    return arrays.copied(np.broadcast_to(array, shape), np.float64)


def shortest_path(
    walls: ArrayLike,
    start: Cell | ArrayLike,
    goal: Cell | ArrayLike,
    *,
    connectivity: int = DEFAULT.connectivity,
    costs: ArrayLike | None = None,
    clearance: int = DEFAULT.clearance,
    threads: int | None = None,
) -> Any:
    """Find a shortest walk between two cells, or one for each of many pairs.

    Parameters
    ----------
    walls : array_like
        A grid in which any nonzero cell is a wall.
    start, goal : (int, int) or array_like
        The row and the column of each end. Either or both may be a list of such pairs.
    connectivity : int, optional
        4 steps up, down, left and right. 8 also steps diagonally, for a length of √2, but never across a wall's corner.
    costs : array_like, optional
        A number above 0 for each cell of floor. A step costs its length times that of the cell that it enters.
    clearance : int, optional
        The side of a square unit, whose place is its top left cell.
    threads : int, optional
        How many threads may share many pairs. The default is one for each core.

    Returns
    -------
    numpy.ndarray of int32, or Paths
        A (row, col) for each cell of the walk, both ends included; or for a list, those and their lengths.

    Raises
    ------
    NoSolutionError
        If one walk is asked for, and there is none.

    Examples
    --------
    >>> shortest_path([[0, 1, 0], [0, 0, 0]], (0, 0), (0, 2)).tolist()
    [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    >>> shortest_path([[0, 0, 1], [0, 0, 0]], (0, 0), [(1, 1), (0, 2)], connectivity=8).length.round(2).tolist()
    [1.41, -1.0]
    """
    path = find_near(walls, start, goal, connectivity, clearance) if costs is None and threads is None else None
    if path is not None:
        return path
    grid = arrays.comparable(arrays.grids("walls", walls))
    options = _kernels.grid_path_options(connectivity=connectivity, clearance=clearance)
    weights = None if costs is None else _costs(costs, grid.shape)
    whole = options.connectivity != 8 and weights is None
    terrain = options, grid, grid.itemsize, weights, *grid.shape
    cost = (8 if whole else 100) * grid.size * max(1, min(options.clearance, 1000) // 16) ** 2
    memory.require(grid.size * (1 if whole else 5))
    if _is_list(start) or _is_list(goal):
        starts, goals = _ends(start, goal, grid.shape)
        return _many(terrain, starts, goals, cost, threads)
    batch.check_threads(threads)
    arguments: tuple[Any, ...] = *terrain, *values.cell("start", start), *values.cell("goal", goal)
    with suppress(NoRoomError):
        room = np.empty((min(USUAL_CELLS, grid.size), 2), np.int32)
        return room[: batch.call(_kernels.grid_find_path, cost, *arguments, room, len(room), None)].copy()
    room = memory.empty((grid.size, 2), np.int32)
    return room[: batch.call(_kernels.grid_find_path, cost, *arguments, room, len(room), None)].copy()


def _is_list(end: Any) -> bool:
    if isinstance(end, np.ndarray):
        return end.ndim > 1
    return isinstance(end, list | tuple) and (not end or isinstance(end[0], list | tuple | np.ndarray)) and end != ()


def _ends(start: Any, goal: Any, shape: tuple[int, ...]) -> tuple[NDArray[np.int32], ...]:
    ends = {"start": start, "goal": goal}
    lists = [arrays.cell_list(name, end if _is_list(end) else [values.cell(name, end)]) for name, end in ends.items()]
    if _is_list(start) and _is_list(goal) and len(lists[0]) != len(lists[1]):
        raise InputError(f"start has {len(lists[0]):,} cells, and goal has {len(lists[1]):,}")
    for name, cells in zip(ends, lists, strict=True):  # a thread's kernel would count from its own first query
        for index in np.flatnonzero(((cells < 0) | (cells >= shape)).any(axis=1))[:1]:
            checks.cell(f"{name}[{index}]", cells[index], *shape)
    return tuple(np.array(each, order="C") for each in np.broadcast_arrays(*lists))


def _many(
    terrain: tuple[Any, ...], starts: NDArray[np.int32], goals: NDArray[np.int32], cost: int, threads: int | None
) -> Paths:
    paths: list[Path | None] = [None] * len(starts)
    sizes, lengths = np.empty(len(starts), np.int32), np.empty(len(starts))

    def work(context: batch.Context, start: int, stop: int) -> int:
        room = np.empty((USUAL_CELLS, 2), np.int32)
        while start < stop:
            queries: tuple[Any, ...] = *terrain, starts[start:], goals[start:], stop - start
            outputs: tuple[Any, ...] = room, len(room), sizes[start:], lengths[start:]
            try:
                done = _kernels.grid_find_paths(context, *queries, *outputs)
            except NoRoomError:
                room = memory.empty((8 * len(room), 2), np.int32)
                continue
            if done < 0:
                return done
            ends = sizes[start : start + done].cumsum().tolist()
            cells = arrays.copied(room[: ends[-1]], np.int32)
            paths[start : start + done] = [cells[a:b] if a < b else None for a, b in pairwise([0, *ends])]
            start += done
        return 0

    batch.run(work, len(starts), cost, threads)
    return Paths(paths, lengths)
