"""The match-3 post's scan: walk out from each cell that is not matched yet.

Its mask is right. Its types keep two faults: a run whose cells are all matched already is skipped, and lengths are
summed, so a straight 6 reads as 3+3.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def _runs_through(boards: NDArray[Any], i: int, row: int, col: int) -> tuple[int, int, int, int]:
    color = boards[i, row, col]
    left, right, top, bottom = col, col + 1, row, row + 1
    while right < boards.shape[2] and boards[i, row, right] == color:
        right += 1
    while left > 0 and boards[i, row, left - 1] == color:
        left -= 1
    while bottom < boards.shape[1] and boards[i, bottom, col] == color:
        bottom += 1
    while top > 0 and boards[i, top - 1, col] == color:
        top -= 1
    return left, right, top, bottom


def scan(boards: NDArray[Any]) -> NDArray[np.bool_]:
    """The matched mask alone, for a stack of boards."""
    count, height, width = boards.shape
    matched = np.zeros(boards.shape, np.bool_)
    for i in range(count):
        for row in range(height):
            for col in range(width):
                if boards[i, row, col] != 0 and not matched[i, row, col]:
                    left, right, top, bottom = _runs_through(boards, i, row, col)
                    if right - left >= 3:
                        for c in range(left, right):
                            matched[i, row, c] = True
                    if bottom - top >= 3:
                        for r in range(top, bottom):
                            matched[i, r, col] = True
    return matched


def match_types(boards: NDArray[Any]) -> NDArray[np.int32]:
    """The post's match type of each cell, for a stack of boards."""
    types = np.zeros(boards.shape, np.int32)
    for i, row, col in np.ndindex(boards.shape):
        if boards[i, row, col] != 0 and types[i, row, col] == 0:
            left, right, top, bottom = _runs_through(boards, i, row, col)
            if right - left >= 3:
                for c in range(left, right):
                    types[i, row, c] = _combined(types[i, row, c], right - left)
            if bottom - top >= 3:
                for r in range(top, bottom):
                    types[i, r, col] = _combined(types[i, r, col], bottom - top)
    return types


def _combined(known: int, length: int) -> int:
    return 10 if known == 4 and length == 4 else known + length
