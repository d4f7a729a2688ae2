"""The colors that boards are shown in."""

import numpy as np

from noripan._core.arrays import Array

Color = tuple[int, int, int]

# Okabe and Ito's set, whose colors stay apart under the common kinds of color blindness. Past eight no set does, and
# the symbols have to carry the difference: the rest are tints and shades.
_SAFE = (
    (0, 114, 178),
    (230, 159, 0),
    (0, 158, 115),
    (240, 228, 66),
    (204, 121, 167),
    (86, 180, 233),
    (213, 94, 0),
    (0, 0, 0),
)
_BLENDS = ((0, 0), (255, 60), (70, 60), (255, 82), (150, 45))  # toward a gray, by a percentage

PALETTE: list[Color] = [
    (red + (gray - red) * share // 100, green + (gray - green) * share // 100, blue + (gray - blue) * share // 100)
    for gray, share in _BLENDS
    for red, green, blue in _SAFE
]


def slots(board: Array) -> Array:
    """The place in PALETTE for each color from 0 to 255. The board's own colors take the first, safest places."""
    absent = np.bincount(board.ravel(), minlength=256) == 0
    return (np.argsort(np.argsort(absent, kind="stable")) % len(PALETTE)).astype(np.uint8)


def is_light(color: Color) -> bool:
    return 299 * color[0] + 587 * color[1] + 114 * color[2] > 125_000
