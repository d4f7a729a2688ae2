"""The map post's generator: one full flood fill for each wall that it tries."""

import numpy as np
from numpy.typing import NDArray

from noripan.reference import dotnet


def attempts(width: int, height: int, fraction: float) -> int:
    """How many cells the post tries. It multiplies in float32."""
    return int(np.float32(width * height) * np.float32(fraction))


def is_accessible(walls: NDArray[np.bool_], wall_count: int) -> bool:
    """Whether a search from the center, which must be floor, reaches all of the floor."""
    height, width = walls.shape
    closed = walls.copy()
    queue = np.empty((height * width, 2), np.int64)
    queue[0, 0], queue[0, 1] = height // 2, width // 2
    closed[height // 2, width // 2] = True
    head, tail = 0, 1
    while head < tail:
        row, col = queue[head, 0], queue[head, 1]
        head += 1
        for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if 0 <= r < height and 0 <= c < width and not closed[r, c]:
                closed[r, c] = True
                queue[tail, 0], queue[tail, 1] = r, c
                tail += 1
    return bool(tail == height * width - wall_count)


def scatter(width: int, height: int, fraction: float, seed: int) -> NDArray[np.bool_]:
    walls = np.zeros((height, width), np.bool_)
    wall_count = 0
    for cell in dotnet.shuffled(width * height, seed)[: attempts(width, height, fraction)]:
        row, col = cell % height, cell // height
        if row != height // 2 or col != width // 2:
            walls[row, col] = True
            if is_accessible(walls, wall_count + 1):
                wall_count += 1
            else:
                walls[row, col] = False
    return walls
