"""Caves."""

from noripan._core import _kernels
from noripan._core.arrays import Mask
from noripan.maps import _batches

DEFAULT = _kernels.maps_caves_options()


def caves(
    *,
    width: int,
    height: int,
    seed: int,
    fraction: float = DEFAULT.fraction,
    steps: int = DEFAULT.steps,
    corridor_width: int = DEFAULT.corridor_width,
    clearance: int = DEFAULT.clearance,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Mask:
    """Make caves: smooth random walls, and join the caverns by tunnels.

    Parameters
    ----------
    width, height : int
        The size of the map, in cells.
    seed : int
        From 0 to 2**64 - 1. An item depends only on the parameters, the seed and its index.
    fraction : float, optional
        The share of the cells that start as walls.
    steps : int, optional
        How many times each cell becomes what most of its 3x3 block is.
    corridor_width : int, optional
        The width of the tunnels.
    clearance : int, optional
        The side of a square unit that can go wherever it fits. Tunnels are at least as wide.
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
    >>> caves(width=47, height=22, seed=1).shape
    (22, 47)
    """
    options = _kernels.maps_caves_options(
        width=width, height=height, fraction=fraction, steps=steps, corridor_width=corridor_width, clearance=clearance
    )
    cost, scratch = (2 + options.steps // 16, 4) if options.steps else (20, 14)
    if options.clearance > 1:
        cost, scratch = cost + 100, scratch + 19
    return _batches.generate(
        _kernels.maps_make_caves, options, seed, count, first, threads, cost_per_cell=cost, scratch_per_cell=scratch
    )
