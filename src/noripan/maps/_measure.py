"""Metrics and repair, for any map."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, memory
from noripan._core.arrays import Mask
from noripan._core.items import Items

DEFAULT = _kernels.maps_metrics_options()
REPAIR_DEFAULT = _kernels.maps_repair_options()


@dataclass(frozen=True)
class Metrics:
    """What `measure` finds in one map. Steps go up, down, left and right.

    Attributes
    ----------
    wall_share : float
        The share of the cells that are walls.
    regions : int
        How many separate parts the floor has.
    dead_ends : int
        Floor cells with one floor neighbor.
    loops : int
        Islands of wall that the floor goes all the way around.
    chokepoints : int
        Floor cells where a wall would split a region.
    start, goal : (int, int) or None
        Two far-apart cells of the largest region, or None in a map with no floor.
    path_length : int
        The steps from `start` to `goal`.
    diameter_estimate : int
        What two searches find: at most the longest shortest path in that region, and at least half of it.
    """

    wall_share: float
    regions: int
    dead_ends: int
    loops: int
    chokepoints: int
    start: checks.Cell | None
    goal: checks.Cell | None
    path_length: int
    diameter_estimate: int


@dataclass(frozen=True, eq=False)
class MetricsBatch(Items[Metrics]):
    """What `measure` finds in a stack of maps. It has a length, and indexes to `Metrics`.

    Attributes
    ----------
    wall_share, regions, dead_ends, loops, chokepoints, path_length, diameter_estimate : numpy.ndarray
        That field of `Metrics` for each map.
    start, goal : numpy.ndarray of int32
        A (row, col) for each map, and (-1, -1) for one with no floor.
    """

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


def measure(
    walls: ArrayLike, *, exact: bool = DEFAULT.exact, clearance: int = DEFAULT.clearance, threads: int | None = None
) -> Any:
    """Measure a map's shape.

    Parameters
    ----------
    walls : array_like
        A grid in which any nonzero cell is a wall, or a stack of them.
    exact : bool, optional
        Put start and goal as far apart as any two cells of their region, so that `path_length` is its diameter.
    clearance : int, optional
        The side of a square unit. All metrics but `wall_share` take as floor the cells where its top left corner fits.
    threads : int, optional
        How many threads may share the work. The default is one for each core.

    Returns
    -------
    Metrics or MetricsBatch
        The metrics of a map, or those of a stack.

    Examples
    --------
    >>> found = measure([[0, 0, 0, 0], [0, 1, 0, 1], [0, 0, 0, 1]])
    >>> found.loops, found.dead_ends, found.chokepoints, found.start, found.goal, found.path_length
    (1, 1, 1, (2, 2), (0, 0), 4)
    >>> measure([[0, 0, 0, 0], [0, 1, 0, 1], [0, 0, 0, 1]], exact=True).path_length
    5
    """
    given = arrays.grids("walls", walls, batched=True)
    options = _kernels.maps_metrics_options(exact=exact, clearance=clearance)
    height, width = given.shape[-2:]
    stack = arrays.nonzero(given).reshape(-1, height, width)
    scratch = (21 if options.exact else 13) * height * width * min(len(stack), batch.thread_count(threads))
    rows = memory.empty((len(stack),), _kernels.maps_metrics_dtype, scratch=scratch + 48 * len(stack))

    def work(context: batch.Context, start: int, stop: int) -> int:
        return _kernels.maps_find_metrics(context, options, stack[start:], stop - start, height, width, rows[start:])

    # On a ring the exact search sweeps from every cell, so it is judged by that, to stay within reach of Ctrl-C.
    batch.run(work, len(stack), 10 * (height * width) ** (1 + options.exact) + 200, threads)
    counts = {field.name: rows[field.name].copy() for field in fields(MetricsBatch)[1:]}
    found = MetricsBatch(rows["walls"] / (height * width), **counts)
    return found if given.ndim == 3 else found[0]


def repair(walls: ArrayLike, *, clearance: int = REPAIR_DEFAULT.clearance, threads: int | None = None) -> Mask:
    """Open a few walls, so that a map's floor is one region. Without `clearance`, each of them is needed.

    Parameters
    ----------
    walls : array_like
        A grid in which any nonzero cell is a wall, or a stack of them.
    clearance : int, optional
        The side of a square unit. The cells where it fits, if there are any, become one region too.
    threads : int, optional
        How many threads may share the work. The default is one for each core.

    Returns
    -------
    numpy.ndarray of bool
        A new map, or a new stack.

    Examples
    --------
    >>> repair([[0, 1, 1, 0], [0, 1, 0, 0]]).astype(int)
    array([[0, 1, 1, 0],
           [0, 0, 0, 0]])
    """
    given = arrays.grids("walls", walls, batched=True)
    height, width = given.shape[-2:]
    if given.ndim == 2 and clearance.__class__ is int and clearance == 1:  # half the time, on a small map
        batch.check_threads(threads)
        repaired = memory.empty(given.shape, np.bool_, scratch=17 * given.size)
        batch.call(_kernels.maps_join_regions, 50 * given.size, arrays.nonzero(given), height, width, repaired)
        return repaired
    options = _kernels.maps_repair_options(clearance=clearance)
    stack = arrays.nonzero(given).reshape(-1, height, width)
    scratch = 19 * height * width * min(len(stack), batch.thread_count(threads))
    repaired = memory.empty(stack.shape, np.bool_, scratch=scratch)

    def work(context: batch.Context, start: int, stop: int) -> int:
        count = stop - start
        return _kernels.maps_repair_batch(context, options, stack[start:], count, height, width, repaired[start:])

    batch.run(work, len(stack), (50 if options.clearance <= 1 else 200) * height * width + 200, threads)
    return repaired.reshape(given.shape)


def blocked(walls: Mask, clearance: int) -> Mask:
    """One map as a unit of that side sees it: True where its top left corner does not fit."""
    seen = memory.empty(walls.shape, np.bool_)
    batch.call(_kernels.maps_find_blocked, 10 * walls.size, arrays.nonzero(walls), *walls.shape, clearance, seen)
    return seen
