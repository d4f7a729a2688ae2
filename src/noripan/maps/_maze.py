"""Mazes."""

import numpy as np

from noripan._core import _kernels
from noripan._core.arrays import Mask
from noripan._core.values import Cell
from noripan.maps import _batches

DEFAULT = _kernels.maps_maze_options()


def maze(
    *,
    width: int,
    height: int,
    seed: int,
    loops: float = DEFAULT.loops,
    corridor_width: int = DEFAULT.corridor_width,
    clearance: int = DEFAULT.clearance,
    openings: bool = DEFAULT.openings,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Mask:
    """Make a maze with one way between any two places, and then open some of its walls.

    The border is one cell thick, and rows and columns that are left over thicken it at the bottom and right.

    Parameters
    ----------
    width, height : int
        The size of the map, in cells.
    seed : int
        From 0 to 2**64 - 1. An item depends only on the parameters, the seed and its index.
    loops : float, optional
        The share of the inner walls to open.
    corridor_width : int, optional
        The width of the corridors.
    clearance : int, optional
        The side of a square unit that can go wherever it fits. Corridors are at least as wide.
    openings : bool, optional
        Open an entrance at the top left and an exit at the bottom right. `maze_openings` gives their cells.
    count : int, optional
        How many maps to make. Without it, the result is one map and not a stack.
    first : int, optional
        The index of the first item.
    threads : int, optional
        How many threads may share the work. The default is one for each core.

    Returns
    -------
    numpy.ndarray of bool
        True for a wall, in the shape (height, width), or with `count` (count, height, width).

    Examples
    --------
    >>> int((~maze(width=7, height=5, seed=1)).sum())  # 6 junctions and 5 gaps
    11
    """
    options = _kernels.maps_maze_options(
        width=width, height=height, loops=loops, corridor_width=corridor_width, clearance=clearance, openings=openings
    )
    return _batches.generate(
        _kernels.maps_make_maze, options, seed, count, first, threads, cost_per_cell=6, scratch_per_cell=1
    )


def maze_openings(
    *, width: int, height: int, corridor_width: int = DEFAULT.corridor_width, clearance: int = DEFAULT.clearance
) -> tuple[Cell, Cell]:
    """Tell where `maze` with `openings=True` has its entrance and its exit. They are the same for every seed.

    Parameters
    ----------
    width, height, corridor_width, clearance : int
        As given to `maze`.

    Returns
    -------
    ((int, int), (int, int))
        The (row, col) of each: the unit's first place at the top edge of the map, and at the bottom edge.

    Examples
    --------
    >>> maze_openings(width=7, height=5)
    ((0, 1), (4, 5))
    """
    options = _kernels.maps_maze_options(width=width, height=height, corridor_width=corridor_width, clearance=clearance)
    cells = np.empty(4, np.int32)
    _kernels.maps_maze_openings(options, cells)
    row, col, exit_row, exit_col = cells.tolist()
    return (row, col), (exit_row, exit_col)
