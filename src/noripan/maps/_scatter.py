"""Scattered walls."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, memory, values
from noripan._core.arrays import Mask
from noripan._core.errors import InputError, NoSolutionError
from noripan.maps import _batches
from noripan.maps._native import scatter_small

DEFAULT = _kernels.maps_scatter_options()
FIXED_BYTES_PER_CELL = 12  # the masks here, and the kernel's scratch
SYMMETRIES = {
    "left_right": _kernels.SYMMETRY_LEFT_RIGHT,
    "top_bottom": _kernels.SYMMETRY_TOP_BOTTOM,
    "both": _kernels.SYMMETRY_BOTH,
    "rotate_180": _kernels.SYMMETRY_ROTATE_180,
    "rotate_90": _kernels.SYMMETRY_ROTATE_90,
}


def scatter(
    *,
    width: int,
    height: int,
    fraction: float,
    seed: int,
    rng: str = "native",
    exact: bool = DEFAULT.exact,
    symmetry: str | None = None,
    keep_open: checks.Cell | None = None,
    fixed_floor: ArrayLike | None = None,
    fixed_walls: ArrayLike | None = None,
    clearance: int = DEFAULT.clearance,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Mask:
    """Try walls on cells in random order, skipping the center and any cell that would cut the floor.

    Parameters
    ----------
    width, height : int
        The size of the map, in cells.
    fraction : float
        The share of the cells on which a wall is tried.
    seed : int
        From 0 to 2**64 - 1, or with `rng="dotnet"` any int32.
    rng : {"native", "dotnet"}, optional
        "dotnet" shuffles as .NET's `System.Random(seed + item)` does.
    exact : bool, optional
        Go on until `fraction` of the cells are walls.
    symmetry : {"left_right", "top_bottom", "both", "rotate_180", "rotate_90"}, optional
        Place each wall together with its images.
    keep_open : (int, int), optional
        A cell to skip in place of the center.
    fixed_floor, fixed_walls : array_like, optional
        Masks of cells that are the same in every map.
    clearance : int, optional
        The side of a square unit that can go wherever it fits. It fits at the cell that is kept open, or
        else as near to it as it can.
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

    Raises
    ------
    NoSolutionError
        If `exact` is set, and a map with fixed or mirrored cells, or with `clearance`, runs out of places for walls.

    Examples
    --------
    >>> walls = scatter(width=8, height=5, fraction=0.5, seed=1, exact=True)
    >>> walls.shape, int(walls.sum())
    ((5, 8), 20)
    """
    plain = symmetry is None and keep_open is None and fixed_floor is None and fixed_walls is None
    plain = plain and clearance.__class__ is int and clearance == 1
    if plain and count is None and rng.__class__ is str and rng == "native":
        batch.check_threads(threads)
        if (walls := scatter_small(width, height, fraction, seed, exact, first)) is not None:
            return walls
    if dotnet := checks.choice("rng", rng, ("native", "dotnet")) == "dotnet":
        seed = max(-(2**63), min(values.integer("seed", seed), 2**63 - 1)) % 2**64
    if not plain:
        height, width = checks.size(height, width)
        memory.require((checks.items(count, first)[0] + FIXED_BYTES_PER_CELL) * height * width)
    keep_row, keep_col = (None, None) if keep_open is None else values.cell("keep_open", keep_open)
    options = _kernels.maps_scatter_options(
        width=width,
        height=height,
        fraction=fraction,
        exact=exact,
        dotnet=dotnet,
        symmetry=DEFAULT.symmetry if symmetry is None else SYMMETRIES[checks.choice("symmetry", symmetry, SYMMETRIES)],
        keep_row=keep_row,
        keep_col=keep_col,
        fixed=_fixed_cells(height, width, fixed_floor, fixed_walls),
        clearance=clearance,
    )
    kernel, cost = _kernels.maps_make_scatter, 10 if plain else 40
    cost, room = (cost, 11) if options.clearance <= 1 else (100 + 5 * options.clearance**2, 17)
    try:
        return _batches.generate(
            kernel, options, seed, count, first, threads, cost_per_cell=cost, scratch_per_cell=room
        )
    except NoSolutionError as error:
        if error.proved:  # the arguments rule out every map, whatever the seed
            raise InputError(str(error)) from None
        raise


def _fixed_cells(height: int, width: int, floor: ArrayLike | None, walls: ArrayLike | None) -> NDArray[np.uint8] | None:
    if floor is None and walls is None:
        return None
    cells = np.zeros(shape := (height, width), np.uint8)
    for name, given, code in (("fixed_floor", floor, _kernels.CELL_FLOOR), ("fixed_walls", walls, _kernels.CELL_WALL)):
        if given is not None:
            mask = arrays.integers(name, given)
            if mask.shape != shape:
                raise InputError(f"{name} must be a mask of the map's shape {shape}, not {mask.shape}")
            cells |= arrays.copied(mask, np.bool_) * np.uint8(code)
    return cells
