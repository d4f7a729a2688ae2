"""A map generator of your own, compiled by Numba: worms of wall that never cut the floor. Takes a count of maps."""

import sys
from typing import Any

import numba
import numpy as np

from noripan import grid, jit


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def worms(width: int, height: int, seed: int) -> Any:
    np.random.seed(seed)  # each thread has its own stream
    editor = jit.maps.edit(np.zeros((height, width), np.bool_))
    for _ in range(width * height // 16):
        row, col, turn = np.random.randint(height), np.random.randint(width), np.random.randint(4)
        while 0 <= row < height and 0 <= col < width and jit.maps.place(editor, (row, col)):
            turn = (turn + (np.random.random() < 0.2)) % 4
            row, col = row + (-1, 0, 1, 0)[turn], col + (0, 1, 0, -1)[turn]
    return jit.maps.walls_of(editor)


@numba.njit(cache=True, parallel=True)  # type: ignore[untyped-decorator]
def many_worms(width: int, height: int, count: int) -> Any:
    walls, walks = np.empty((count, height, width), np.bool_), np.empty(count, np.int64)
    for item in numba.prange(count):
        walls[item] = worms(width, height, item)
        walks[item] = jit.maps.measure(walls[item]).path_length
    return walls, walks


if __name__ == "__main__":
    walls, walks = many_worms(48, 16, int(sys.argv[1]) if sys.argv[1:] else 10_000)
    print("\n".join("".join(row) for row in np.where(walls[walks.argmax()], "#", ".")))
    print(f"{grid.is_connected(walls).sum():,} of {len(walls):,} are connected; this one has a walk of {walks.max()}")
