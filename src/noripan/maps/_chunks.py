"""Chunks of endless worlds."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, memory
from noripan._core.arrays import Mask
from noripan._core.errors import InputError

DEFAULT = _kernels.maps_chunk_options()
KINDS = {
    "scatter": _kernels.CHUNK_SCATTER,
    "caves": _kernels.CHUNK_CAVES,
    "rooms": _kernels.CHUNK_ROOMS,
    "maze": _kernels.CHUNK_MAZE,
}
LOWEST, HIGHEST = -(2**63), 2**63 - 1
SCRATCH_PER_CELL = 24


def chunk(
    kind: str,
    *,
    row: ArrayLike,
    col: ArrayLike,
    width: int,
    height: int,
    seed: int,
    clearance: int = DEFAULT.clearance,
    fraction: float | None = None,
    exact: bool = DEFAULT.exact,
    steps: int | None = None,
    corridor_width: int | None = None,
    min_room: int | None = None,
    max_room: int | None = None,
    loops: float | None = None,
    threads: int | None = None,
) -> Mask:
    """Make a piece of an endless world. The floor of any rectangle of chunks, laid side by side, is one region.

    A setting that is left out has the default of its kind's generator, and one of another kind is refused.

    Parameters
    ----------
    kind : {"caves", "rooms", "maze", "scatter"}
        What the world is made of.
    row, col : int or array_like
        Which chunk to make: any 64-bit signed integers, which count chunks. Arrays are broadcast together.
    width, height : int
        The size of a chunk, in cells.
    seed : int
        From 0 to 2**64 - 1. A chunk depends only on the settings, the seed and its row and column.
    clearance : int, optional
        The side of a square unit that can go wherever it fits. Caves and scatter grow by that factor.
    fraction : float, optional
        Caves: the share of the cells that start as walls. Scatter: the share on which a wall is tried, 0.4 if left out.
    exact : bool, optional
        Scatter: go on until `fraction` of the cells are walls, or all the floor is needed to join the four sides.
    steps : int, optional
        Caves: how many times each cell becomes what most of its 3x3 block is.
    corridor_width : int, optional
        Caves, rooms and maze: the width of tunnels and corridors.
    min_room, max_room : int, optional
        Rooms: the shortest and the longest side of a room.
    loops : float, optional
        Rooms: the chance of a second corridor between two parts. Maze: the share of the inner walls to open.
    threads : int, optional
        How many threads may share the work. The default is one for each core.

    Returns
    -------
    numpy.ndarray of bool
        True for a wall, in the shape of `row` and `col` followed by (height, width).

    Examples
    --------
    >>> chunk("caves", row=-3, col=10**12, width=32, height=24, seed=1).shape
    (24, 32)
    >>> chunks = chunk("maze", row=[[0], [1]], col=[-1, 0, 1], width=32, height=24, seed=1)
    >>> chunks.shape, np.hstack(np.hstack(chunks)).shape
    ((2, 3, 24, 32), (48, 96))
    """
    code = KINDS[checks.choice("kind", kind, KINDS)]
    shares: dict[str, Any] = {"fraction": fraction, "loops": loops}
    options = _kernels.maps_chunk_options(
        width=width,
        height=height,
        clearance=clearance,
        exact=exact,
        steps=steps,
        corridor_width=corridor_width,
        min_room=min_room,
        max_room=max_room,
        **{name: share for name, share in shares.items() if share is not None},
    )
    _kernels.maps_make_chunks(None, options, code, seed, None, 0, None)
    rows, cols = _coordinates("row", row), _coordinates("col", col)
    try:
        shape = np.broadcast_shapes(rows.shape, cols.shape)
    except ValueError:
        raise InputError(f"row and col must broadcast together, and {rows.shape} and {cols.shape} do not") from None
    count, size = math.prod(shape), (options.height, options.width)
    scratch = 16 * count + SCRATCH_PER_CELL * math.prod(size) * min(count, batch.thread_count(threads))
    walls = memory.empty((count, *size), np.bool_, scratch=scratch)
    positions = np.empty((*shape, 2), np.int64)
    positions[..., 0], positions[..., 1] = rows, cols
    pairs = positions.reshape(count, 2)

    def work(context: batch.Context, start: int, stop: int) -> int:
        return _kernels.maps_make_chunks(context, options, code, seed, pairs[start:], stop - start, walls[start:])

    smoothing = options.steps or 0
    field = (options.height + 2 * smoothing) * (options.width + 2 * smoothing + 64)
    batch.run(work, count, 40 * math.prod(size) + field * smoothing // 4 + 1000, threads)
    return walls.reshape(*shape, *size)


def _coordinates(name: str, value: Any) -> NDArray[np.int64]:
    if isinstance(value, int | float | np.generic):
        return np.array(checks.integer(name, value, LOWEST, HIGHEST), np.int64)
    given = arrays.integers(name, value)
    return arrays.within(name, given, LOWEST, HIGHEST, np.int64).reshape(given.shape)
