"""Scattered walls."""

from typing import Any

import numpy as np

from noripan._core import _kernels, batch, checks, memory
from noripan._core.arrays import Mask
from noripan._core.errors import InputError

INT32_MIN, INT32_MAX = -(2**31), 2**31 - 1
SCRATCH_BYTES_A_CELL = 10


def scatter(
    *,
    width: int,
    height: int,
    fraction: float,
    seed: int,
    rng: str = "native",
    exact: bool = False,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Mask:
    """Try walls on `fraction` of the cells in random order, skipping the center and any that would cut the floor.

    With `exact`, go on until that fraction of the cells are walls. `rng="dotnet"` shuffles as .NET's
    `System.Random(seed + item)` does. With `count`, return a stack of the items from `first` on.

    >>> walls = scatter(width=8, height=5, fraction=0.5, seed=1, exact=True)
    >>> walls.shape, int(walls.sum())
    ((5, 8), 20)
    """
    height, width = checks.size(height, width)
    fraction = checks.share("fraction", fraction)
    total, first = checks.items(count, first)
    flags = _kernels.SCATTER_EXACT if checks.flag("exact", exact) else 0
    if checks.choice("rng", rng, ("native", "dotnet")) == "dotnet":
        flags |= _kernels.SCATTER_DOTNET
        seed = dotnet_seed(seed, first, total) % 2**64
    else:
        seed = checks.seed(seed)
    scratch = SCRATCH_BYTES_A_CELL * height * width * min(total, batch.thread_count(threads))
    walls = memory.empty((total, height, width), np.bool_, scratch=scratch)

    def work(context: batch.Context, start: int, stop: int) -> Any:
        item = first + start
        return _kernels.maps_scatter(context, height, width, fraction, flags, seed, item, stop - start, walls[start:])

    batch.run(work, total, 10 * height * width, threads)
    return walls[0] if count is None else walls


def dotnet_seed(seed: int, first: int, count: int) -> int:
    """Check that the seeds of a batch are all int32 and all give different maps."""
    seed = checks.integer('with rng="dotnet", seed', seed, INT32_MIN, INT32_MAX)
    last = seed + first + max(count, 1) - 1
    if last > INT32_MAX:
        raise InputError(f'with rng="dotnet", the last item would need the seed {last}, which is past int32')
    if seed < 0 < last:
        raise InputError(
            f'with rng="dotnet", seeds {seed} to {last} cross zero, and would repeat: .NET ignores the sign'
        )
    return seed
