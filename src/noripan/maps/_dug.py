"""Caves and mazes."""

from collections.abc import Callable

from noripan._core import _kernels, batch, checks
from noripan._core.arrays import Mask
from noripan.maps import _stack


def caves(
    *,
    width: int,
    height: int,
    seed: int,
    fraction: float = 0.45,
    steps: int = 4,
    corridor_width: int = 1,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Mask:
    """Make `fraction` of the cells walls at random, smooth them `steps` times, and join the caverns by tunnels.

    In a step, a cell becomes what most of its 3x3 block is. With `count`, return a stack of the items from `first` on.

    >>> caves(width=47, height=22, seed=1).shape
    (22, 47)
    """
    height, width = checks.size(height, width)
    fraction = checks.share("fraction", fraction)
    steps = checks.integer("steps", steps, 0, _kernels.CAVES_MAX_STEPS)
    settings = fraction, steps, _stack.fitting("corridor_width", corridor_width, height, width)
    cost, scratch = (2 + steps // 16, 4) if steps else (20, 14)
    return _generate(_kernels.maps_caves, height, width, settings, seed, count, first, threads, cost, scratch)


def maze(
    *,
    width: int,
    height: int,
    seed: int,
    loops: float = 0.0,
    corridor_width: int = 1,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Mask:
    """A maze with one way between any two places, and then the share `loops` of its inner walls opened.

    The border is one cell thick, and rows and columns that are left over thicken it at the bottom and right.

    >>> int((~maze(width=7, height=5, seed=1)).sum())  # 6 junctions and 5 gaps
    11
    """
    height, width = checks.size(height, width)
    settings = _stack.fitting("corridor_width", corridor_width, height, width), checks.share("loops", loops)
    return _generate(_kernels.maps_maze, height, width, settings, seed, count, first, threads, 6, 1)


def _generate(
    kernel: Callable[..., int],
    height: int,
    width: int,
    settings: tuple[float, ...],
    seed: int,
    count: int | None,
    first: int,
    threads: int | None,
    cost_a_cell: int,
    scratch_bytes_a_cell: int,
) -> Mask:
    seed = checks.seed(seed)
    total, first = checks.items(count, first)
    walls = _stack.empty(total, height, width, threads, scratch_bytes_a_cell)

    def work(context: batch.Context, start: int, stop: int) -> int:
        return kernel(context, height, width, *settings, seed, first + start, stop - start, walls[start:])

    batch.run(work, total, cost_a_cell * height * width + 100, threads)
    return walls[0] if count is None else walls
