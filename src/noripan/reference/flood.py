"""The Flood-It post's move: a breadth-first search over the whole owned area."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def play(board: NDArray[Any], selected: NDArray[np.bool_], color: int, row: int = 0, col: int = 0) -> None:
    """Play a color in place. A first call with the start cell's color and nothing selected sets the game up."""
    height, width = board.shape
    seen = np.zeros((height, width), np.bool_)
    queue = np.empty((height * width, 2), np.int64)
    queue[0, 0], queue[0, 1] = row, col
    seen[row, col] = True
    head, tail = 0, 1
    while head < tail:
        row, col = queue[head, 0], queue[head, 1]
        head += 1
        board[row, col] = color
        selected[row, col] = True
        for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if 0 <= r < height and 0 <= c < width and not seen[r, c] and (selected[r, c] or board[r, c] == color):
                seen[r, c] = True
                queue[tail, 0], queue[tail, 1] = r, c
                tail += 1
