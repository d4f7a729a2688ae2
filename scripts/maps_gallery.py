"""Draw docs/maps-gallery.png and docs/maps-worlds.png."""

from pathlib import Path
from typing import Any

import numpy as np

from noripan import grid, maps
from noripan._core import pictures
from noripan.maps import _level_picture, _png

SETTINGS: list[tuple[str, dict[str, Any]]] = [
    ("caves", {}),
    ("caves", {"fraction": 0.52}),
    ("caves", {"fraction": 0.55, "corridor_width": 2}),
    ("rooms", {}),
    ("rooms", {"min_room": 3, "max_room": 6, "loops": 1}),
    ("rooms", {"min_room": 7, "max_room": 16, "corridor_width": 2}),
    ("maze", {}),
    ("maze", {"loops": 0.15}),
    ("maze", {"corridor_width": 3}),
    ("scatter", {"fraction": 0.4}),
    ("scatter", {"fraction": 0.5, "symmetry": "both"}),
    ("scatter", {"fraction": 0.7, "exact": True, "symmetry": "rotate_180"}),
]
LEVELS: list[tuple[str, dict[str, Any]]] = [
    ("caves", {}),
    ("caves", {"fraction": 0.52, "clearance": 2}),
    ("room_layout", {}),
    ("room_layout", {"loops": 1, "corridor_width": 2}),
    ("maze", {"loops": 0.1, "corridor_width": 2}),
    ("scatter", {"fraction": 0.45}),
]
SPAWNS: dict[str, Any] = {"enemy": 12, "chest": (3, "dead_ends")}
PATH, START, GOAL = (240, 190, 110), (60, 175, 100), (226, 74, 62)


def draw_levels() -> None:
    levels, captions = [], []
    for name, settings in LEVELS:
        made = getattr(maps, name)(width=65, height=45, seed=1, **settings)
        levels.append(maps.populate(made, seed=1, locks=3, spawns=SPAWNS, clearance=settings.get("clearance", 1)))
        captions.append(f"{name}({', '.join(f'{key}={value!r}' for key, value in settings.items())})")
    sheet = _level_picture.sheet(levels, captions, columns=2).quantize(64)
    sheet.save(Path(__file__).parents[1] / "docs" / "maps-levels.png", optimize=True)


def main() -> None:
    draw_levels()
    drawings, captions = [], []
    for name, settings in SETTINGS:
        walls = getattr(maps, name)(width=65, height=45, seed=1, **settings)
        found, cells = maps.measure(walls), walls.astype(np.uint8)
        cells[tuple(grid.shortest_path(walls, found.start, found.goal).T)] = 2
        cells[found.start], cells[found.goal] = 3, 4
        drawings.append(cells)
        captions.append(f"{name}({', '.join(f'{key}={value!r}' for key, value in settings.items())})")
    sheet = pictures.contact_sheet(np.array(drawings), (_png.FLOOR, _png.WALL, PATH, START, GOAL), captions)
    sheet.save(Path(__file__).parents[1] / "docs" / "maps-gallery.png", optimize=True)


WORLDS: list[tuple[str, dict[str, Any]]] = [
    ("caves", {}),
    ("caves", {"fraction": 0.52}),
    ("caves", {"fraction": 0.5, "clearance": 2}),
    ("rooms", {}),
    ("maze", {}),
    ("scatter", {}),
]


def draw_worlds() -> None:
    """Each is 4x3 chunks, with the floor of one of them tinted."""
    drawings, captions = [], []
    for kind, settings in WORLDS:
        chunks = maps.chunk(kind, row=[[-1], [0], [1]], col=[-1, 0, 1, 2], width=32, height=32, seed=1, **settings)
        cells = chunks.astype(np.uint8)
        cells[1, 1][~chunks[1, 1]] = 2
        drawings.append(np.block([list(row) for row in cells]))
        captions.append(", ".join([kind, *(f"{key}={value}" for key, value in settings.items())]))
    sheet = pictures.contact_sheet(np.array(drawings), (_png.FLOOR, _png.WALL, PATH), captions)
    sheet.save(Path(__file__).parents[1] / "docs" / "maps-worlds.png", optimize=True)


if __name__ == "__main__":
    main()
    draw_worlds()
