"""Designed boards and patterns. Each is a formula in a cell's distances, so it fits any size and is symmetric.

side    across  top     bottom  end     down
01210   21012   00000   22222   00000   11111
01210   21012   11111   11111   11111   00000
01210   21012   22222   00000   00000   11111
"""

from collections.abc import Callable

import numpy as np
from numpy import maximum, minimum

from noripan import grid
from noripan._core.arrays import Array, Mask

LEAST_PERCENT = 66  # of its rectangle that a board covers


class Frame:
    """For each cell of a rectangle, how far it is from the edges and from the middle."""

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        self.top, self.left = np.indices((height, width))
        self.bottom = self.top[::-1]
        self.side, self.end = minimum(self.left, self.left[:, ::-1]), minimum(self.top, self.bottom)
        self.across, self.down = self.side.max() - self.side, self.end.max() - self.end

    def scaled(self, percent: int) -> int:
        """That much of the shorter side, in cells."""
        return max(1, (min(self.height, self.width) * percent + 50) // 100)


Formula = Callable[[Frame, int], Array]

# Where the holes are. `k` sizes them, and is 2 or 3 on 9x9.
BOARDS: dict[str, Formula] = {
    "tablet": lambda f, k: maximum(f.side, f.end) < k // 2,
    "octagon": lambda f, k: f.side + f.end < k,
    "cross": lambda f, k: maximum(f.side, f.end) < (2 * k + 2) // 3,
    "house": lambda f, k: f.side + f.top <= k,
    "shield": lambda f, k: f.side + f.bottom <= k,
    "tent": lambda f, k: 2 * f.side + f.top < 2 * k,
    "funnel": lambda f, k: 2 * f.side + f.bottom < 2 * k,
    "heart": lambda f, k: (f.side + f.bottom <= k) | (f.across + f.top < k - 1) | (f.side + f.top < 1),
    "hourglass": lambda f, k: f.side + f.down < k,
    "butterfly": lambda f, k: f.across + f.end < k,
    "ring": lambda f, k: (maximum(f.across, f.down) < k - 1) | (f.side + f.end < 1),
    "gem": lambda f, k: (f.across + f.down < k - 1) | (f.side + f.end < 2),
    "cup": lambda f, k: ((f.across < k - 1) & (f.top < k)) | (f.side + f.bottom < 2),
    "arch": lambda f, k: ((f.across < k - 1) & (f.bottom < k)) | (f.side + f.top < 2),
    "towers": lambda f, k: (f.across < k - 1) & (f.end < 2),
    "anvil": lambda f, k: (f.side < k - 1) & (f.down < 2),
    "tee": lambda f, k: (f.side < 2) & (f.bottom <= k),
    "podium": lambda f, k: (f.side < 2) & (f.top <= k),
    "crown": lambda f, k: ((f.top < 1) & (f.across % 2 == 1)) | (f.side + f.bottom < k - 1),
    "jellyfish": lambda f, k: ((f.bottom < 1) & (f.across % 2 == 1)) | (f.side + f.top < k),
    "castle": lambda f, k: ((f.top < 1) & (f.side % 2 == 1)) | ((f.across < k - 1) & (f.bottom < 2)),
    "windows": lambda f, k: ((f.across == 2) & (f.down == 2)) | (f.side + f.end < k - 2),
    "mask": lambda f, k: ((f.across == 2) & (f.top == k)) | (f.side + f.bottom < k),
    "pillars": lambda f, k: (f.side == k) & (f.down < 2),
    "slot": lambda f, k: ((f.down < 1) & (f.across < k)) | (f.side + f.end < 1),
    "shelves": lambda f, k: (f.down < 1) & (f.side < k),
    "clover": lambda f, k: (f.across + f.end < k - 1) | (f.side + f.down < k - 1) | (f.side + f.end < 1),
    "chevron": lambda f, k: (f.across + f.top < k) | (f.side + f.bottom < k),
    "rocket": lambda f, k: (f.side + f.top < k) | (f.across + f.bottom < k),
    "mushroom": lambda f, k: (f.side + f.top < 2) | ((f.side < k - 1) & (f.bottom < 3)),
    "boat": lambda f, k: f.side // 2 + f.bottom < k - 1,
    "vase": lambda f, k: (f.side + abs(f.top - 2) < k - 1) | (f.side + f.bottom < k - 1),
}

# The order in which pieces take the cells, lowest first, so that a pattern keeps its look as it grows.
PATTERNS: dict[str, Formula] = {
    "diamond": lambda f, k: f.across + f.down,
    "box": lambda f, k: maximum(f.across, f.down),
    "disc": lambda f, k: f.across**2 + f.down**2,
    "ring": lambda f, k: abs(2 * maximum(f.across, f.down) - 2 * k + 1) + (maximum(f.across, f.down) < k),
    "halo": lambda f, k: abs(3 * (f.across + f.down - k) - 2),
    "frame": lambda f, k: 3 * minimum(f.side, f.end) + (f.side + f.end > k),
    "corners": lambda f, k: f.side + f.end,
    "plus": lambda f, k: 3 * minimum(f.across, f.down) + maximum(f.across, f.down),
    "saltire": lambda f, k: 4 * abs(f.across - f.down) + maximum(f.across, f.down),
    "pyramid": lambda f, k: f.across + f.bottom,
    "valley": lambda f, k: f.side + f.bottom,
    "bed": lambda f, k: f.bottom,
    "band": lambda f, k: 2 * f.down + (f.side < 1),
    "spine": lambda f, k: 3 * f.across + f.bottom // 2,
    "banks": lambda f, k: 3 * f.side + f.bottom // 2,
    "columns": lambda f, k: 5 * abs(f.across - k) + f.bottom,
    "stripes": lambda f, k: 16 * ((f.across + k) % 2) + f.bottom,
    "rungs": lambda f, k: 16 * ((f.bottom + k) % 2) + f.across + f.down // 2,
    "checks": lambda f, k: 16 * ((f.across + f.down + k) % 2) + maximum(f.across, f.down),
    "paving": lambda f, k: 16 * ((f.across + f.bottom + k) % 2) + f.bottom,
    "vee": lambda f, k: abs(3 * (f.bottom - f.across - k + 2) + 1),
    "roof": lambda f, k: abs(3 * (f.bottom + f.across - k - 2) + 1),
    "twins": lambda f, k: abs(f.across - k) + abs(f.bottom - k),
    "quads": lambda f, k: abs(f.across - k) + abs(f.down - 2),
    "bow": lambda f, k: 2 * f.down + f.side,
    "spindle": lambda f, k: 2 * f.across + f.end,
    "zigzag": lambda f, k: abs(3 * (f.bottom - k + 1 - f.across % 2) + 1),
    "trough": lambda f, k: 4 * minimum(abs(f.side - 1), abs(f.bottom - 1)) + 9 * (minimum(f.side, f.bottom) < 1),
}


def in_lines(cells: Mask) -> Mask:
    """The cells that three in a line can clear."""
    found = np.zeros_like(cells)
    for board, marks in ((cells, found), (cells.T, found.T)):
        starts = board[:-2] & board[1:-1] & board[2:]
        for step in range(3):
            marks[step : len(starts) + step] |= starts
    return found


def board(name: str, frame: Frame, size: int) -> Mask | None:
    """None where the shape leaves too little of a small rectangle."""
    cells = in_lines(~BOARDS[name](frame, size))
    return cells if 100 * cells.sum() >= LEAST_PERCENT * cells.size and grid.is_connected(~cells) else None


def first_cells(order: Array, allowed: Mask, wanted: int) -> Mask:
    """The stage of a pattern's growth that has nearest to `wanted` cells."""
    ranks, counts = np.unique(order[allowed], return_counts=True)
    if not len(ranks):
        return allowed
    return np.asarray(allowed & (order <= ranks[np.abs(counts.cumsum() - wanted).argmin()]))


def outline(region: Mask, cells: Mask) -> Mask:
    """The edges between a region and the rest of the board: those right of each cell, and those below."""
    edges = np.zeros((2, *cells.shape), np.bool_)
    edges[0, :, :-1] = (region[:, :-1] != region[:, 1:]) & cells[:, :-1] & cells[:, 1:]
    edges[1, :-1] = (region[:-1] != region[1:]) & cells[:-1] & cells[1:]
    return edges
