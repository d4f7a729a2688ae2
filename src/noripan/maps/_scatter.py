"""Scattered walls."""

from typing import Any

from numpy.typing import ArrayLike

from noripan._core import _kernels, batch, checks
from noripan._core.arrays import Mask
from noripan._core.errors import InputError, NoSolutionError
from noripan.maps import _plan, _stack

INT32_MIN, INT32_MAX = -(2**31), 2**31 - 1
SCRATCH_BYTES_A_CELL = 11


def scatter(
    *,
    width: int,
    height: int,
    fraction: float,
    seed: int,
    rng: str = "native",
    exact: bool = False,
    symmetry: str | None = None,
    keep_open: checks.Cell | None = None,
    fixed_floor: ArrayLike | None = None,
    fixed_walls: ArrayLike | None = None,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Mask:
    """Try walls on `fraction` of the cells in random order, skipping the center and any that would cut the floor.

    With `exact`, go on until that fraction of the cells are walls. `rng="dotnet"` shuffles as .NET's
    `System.Random(seed + item)` does. With `count`, return a stack of the items from `first` on.

    `keep_open` names a cell to skip in place of the center. `fixed_floor` and `fixed_walls` are masks of cells that are
    the same in every map. `symmetry` is "left_right", "top_bottom", "both", "rotate_180" or "rotate_90".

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
    walls = _stack.empty(total, height, width, threads, SCRATCH_BYTES_A_CELL)
    if symmetry is None and keep_open is None and fixed_floor is None and fixed_walls is None:
        kernel, settings, cell_cost = _kernels.maps_scatter, [], 10
    else:
        plan = _plan.make(height, width, symmetry, keep_open, fixed_floor, fixed_walls)
        if exact:
            plan.require_wall_count(fraction)
        kernel, settings, cell_cost = _kernels.maps_scatter_around, [plan.symmetry, plan.cells], 40

    def work(context: batch.Context, start: int, stop: int) -> Any:
        status = kernel(
            context, height, width, fraction, flags, *settings, seed, first + start, stop - start, walls[start:]
        )
        if status == _kernels.NO_SOLUTION:
            raise NoSolutionError(
                f"a map ran out of places for walls before {fraction:g} of its cells were walls: the floor that is "
                "left joins its fixed or mirrored cells; lower fraction, or leave out exact"
            )
        return status

    batch.run(work, total, cell_cost * height * width, threads)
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
