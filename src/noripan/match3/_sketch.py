"""Draw a level at random: a mirror-symmetric shape with one or two mechanics, and their goals."""

import hashlib
from collections.abc import Callable
from typing import Any

import numpy as np

from noripan import grid
from noripan._core.arrays import Mask
from noripan.match3._codes import Special
from noripan.match3._level import Level


class Sketch:
    """All chance comes from a hash of `key`, so that a sketch is the same on every platform."""

    def __init__(self, key: str, height: int, width: int) -> None:
        self._key, self._draws = key, 0
        self._shape = height, width
        self._mirror_rows = self.between(0, 2) == 0
        self.cells = np.ones(self._shape, np.bool_)
        self.cells = ~self.patch(self.between(0, 22))
        self.free = self.cells.copy()  # cells that no obstacle has taken
        self.settings: dict[str, Any] = {"colors": self.between(5, 6), "homing": self.between(0, 3) == 0}
        self.settings["gravity"] = "slide" if self.between(0, 2) == 0 else "straight"
        self.goals: dict[str, int] = {}

    def numbers(self, count: int) -> Any:
        self._draws += 1
        return np.frombuffer(hashlib.shake_128(f"{self._key}/{self._draws}".encode()).digest(2 * count), "<u2").astype(
            int
        )

    def between(self, low: int, high: int) -> int:
        return low + int(self.numbers(1)[0]) % (high - low + 1)

    def patch(self, percent: int) -> Mask:
        """About that share of the cells, in symmetric blobs: the peaks of blurred noise."""
        height, width = self._shape
        noise = self.numbers((height + 2) * (width + 2)).reshape(height + 2, width + 2)
        field = np.lib.stride_tricks.sliding_window_view(noise, (3, 3)).sum(axis=(2, 3))
        field = np.maximum(field, field[:, ::-1])
        field = np.maximum(field, field[::-1]) if self._mirror_rows else field
        ranked = np.sort(field[self.cells])
        return np.asarray(self.cells & (field > ranked[-1 - len(ranked) * percent // 100]))

    def obstacle(self, layer: str, low: int, high: int, value: int) -> None:
        """Keep the top rows clear, or the board below would starve."""
        cells = self.patch(self.between(low, high)) & self.free
        cells[:2] = False
        self.free &= ~cells
        self.settings[layer] = cells * value
        if cells.any() and layer != "durability":
            self.goals["blockers"] = True


def _jelly(sketch: Sketch) -> None:
    sketch.settings["jelly"] = jelly = sketch.patch(sketch.between(20, 60)) * sketch.between(1, 2)
    sketch.goals["jelly"] = bool(jelly.any())


def _colors(sketch: Sketch) -> None:
    for _ in range(sketch.between(1, 3)):
        sketch.goals[f"color{sketch.between(1, sketch.settings['colors'])}"] = 5 * sketch.between(5, 12)


def _score(sketch: Sketch) -> None:
    sketch.obstacle("durability", 10, 30, 1)
    sketch.settings["durability"] += 1
    sketch.goals["score"] = 500 * sketch.between(8, 24)


def _ingredients(sketch: Sketch) -> None:
    col = sketch.between(0, sketch.cells.shape[1] // 2)
    tiles = np.zeros(sketch.cells.shape, np.uint8)
    tiles[0, [col, -1 - col]] = Special.INGREDIENT
    sketch.settings["special_tiles"] = tiles * sketch.free
    sketch.goals["ingredients"] = int(np.count_nonzero(tiles * sketch.free)) or 1


MECHANICS: tuple[Callable[[Sketch], None], ...] = (
    _jelly,
    _colors,
    _score,
    _ingredients,
    lambda sketch: sketch.obstacle("crates", 12, 35, sketch.between(1, 3)),
    lambda sketch: sketch.obstacle("cages", 12, 30, 1),
    lambda sketch: sketch.obstacle("spreaders", 6, 18, 1),
)


def sketch_level(key: str, height: int, width: int, move_limit: int) -> Level | None:
    """None when the draw has no goal, or falls into islands."""
    sketch = Sketch(key, height, width)
    for mechanic in sorted({sketch.between(0, len(MECHANICS) - 1) for _ in range(2)}):
        MECHANICS[mechanic](sketch)
    if not any(sketch.goals.values()) or not grid.is_connected(~sketch.cells):
        return None
    return Level(cells=sketch.cells, goals=sketch.goals, move_limit=move_limit, **sketch.settings)
