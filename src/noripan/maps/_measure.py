"""Metrics and repair, for any map."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, memory
from noripan._core.arrays import Mask
from noripan._core.items import Items


@dataclass(frozen=True)
class Metrics:
    """Steps go up, down, left and right. A map with no floor has None for `start` and `goal`."""

    wall_share: float
    regions: int
    dead_ends: int
    """Floor cells with one floor neighbor."""
    loops: int
    """Islands of wall that the floor goes all the way around."""
    chokepoints: int
    """Floor cells where a wall would split a region."""
    start: checks.Cell | None
    goal: checks.Cell | None
    """With `start`, two far-apart cells of the largest region."""
    path_length: int
    """The steps from `start` to `goal`."""
    diameter_estimate: int
    """What two searches find: at most the longest shortest path in that region, and at least half of it."""


@dataclass(frozen=True, eq=False)
class MetricsBatch(Items[Metrics]):
    """The fields of `Metrics` as arrays. A map with no floor has (-1, -1) for `start` and `goal`."""

    wall_share: NDArray[np.float64]
    regions: NDArray[np.int32]
    dead_ends: NDArray[np.int32]
    loops: NDArray[np.int32]
    chokepoints: NDArray[np.int32]
    start: NDArray[np.int32]
    goal: NDArray[np.int32]
    path_length: NDArray[np.int32]
    diameter_estimate: NDArray[np.int32]

    def _item(self, index: int) -> Metrics:
        values = {name: array[index].tolist() for name, array in self._arrays().items()}
        for end in ("start", "goal"):
            values[end] = tuple(values[end]) if values[end][0] >= 0 else None
        return Metrics(**values)


def measure(walls: ArrayLike, *, exact: bool = False, threads: int | None = None) -> Any:
    """The `Metrics` of a map, or a `MetricsBatch` for a stack of them.

    With `exact`, start and goal are as far apart as any two cells of their region, so `path_length` is its diameter.

    >>> found = measure([[0, 0, 0, 0], [0, 1, 0, 1], [0, 0, 0, 1]])
    >>> found.loops, found.dead_ends, found.chokepoints, found.start, found.goal, found.path_length
    (1, 1, 1, (2, 2), (0, 0), 4)
    >>> measure([[0, 0, 0, 0], [0, 1, 0, 1], [0, 0, 0, 1]], exact=True).path_length
    5
    """
    given = arrays.grids("walls", walls, batched=True)
    exact = checks.flag("exact", exact)
    height, width = given.shape[-2:]
    stack = arrays.nonzero(given).reshape(-1, height, width)
    scratch = (20 if exact else 12) * height * width * min(len(stack), batch.thread_count(threads))
    rows = memory.empty((len(stack),), _kernels.maps_metrics_dtype, scratch=scratch + 48 * len(stack))

    def work(context: batch.Context, start: int, stop: int) -> Any:
        return _kernels.maps_measure(context, stack[start:], stop - start, height, width, exact, rows[start:])

    # On a ring the exact search sweeps from every cell, so it is judged by that, to stay within reach of Ctrl-C.
    batch.run(work, len(stack), 10 * (height * width) ** (1 + exact) + 200, threads)
    counts = {field.name: rows[field.name].copy() for field in fields(MetricsBatch)[1:]}
    found = MetricsBatch(rows["walls"] / (height * width), **counts)
    return found if given.ndim == 3 else found[0]


def repair(walls: ArrayLike) -> Mask:
    """A copy of a map with few walls opened, so that its floor is one region. None of them could be left standing.

    >>> repair([[0, 1, 1, 0], [0, 1, 0, 0]]).astype(int)
    array([[0, 1, 1, 0],
           [0, 0, 0, 0]])
    """
    grid = arrays.nonzero(arrays.grids("walls", walls))
    repaired = memory.empty(grid.shape, np.bool_, scratch=17 * grid.size)
    batch.call(_kernels.maps_repair, 50 * grid.size, grid, *grid.shape, repaired)
    return repaired
