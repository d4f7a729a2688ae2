"""Grid kernels against OpenCV, SciPy, cc3d, tcod and the references."""

from collections.abc import Callable
from functools import partial
from typing import Any

import cc3d
import cv2
import numpy as np
import tcod
from race import OURS, Race, Side, same_shape
from scipy import ndimage

from noripan import grid, maps
from noripan._core.arrays import Array
from noripan._core.checks import Cell
from noripan.reference import compiled
from noripan.reference import flood as flood_reference
from noripan.reference import maps as maps_reference

SIDE = 1024
GRIDS = 4  # different inputs in turn, so that no branch predictor learns one


def noise(share: float, side: int = SIDE, count: int = GRIDS) -> list[Array]:
    return list((np.random.default_rng(1).random((count, side, side)) < share).view(np.uint8))


def serpentine(vertical: bool) -> list[Array]:
    walls = np.zeros((SIDE, SIDE), np.uint8)
    walls[1::2] = 1
    walls[1::4, -1] = walls[3::4, 0] = 0
    return [np.ascontiguousarray(walls.T if vertical else walls)]


def tiny_region() -> list[Array]:
    walls = np.ones((8192, 8192), np.uint8)
    walls[4000:4005, 4000:4005] = 0
    return [walls]


def in_largest_region(walls: Array) -> Cell:
    labels, _ = ndimage.label(walls == 0)
    row, col = np.argwhere(labels == 1 + np.bincount(labels.ravel())[1:].argmax())[0].tolist()
    return row, col


def on_each(function: Callable[..., Any], inputs: list[Any], answer: Callable[[Any], Any] = np.asarray) -> Side:
    return Side(lambda: [function(*each) for each in inputs], len(inputs), lambda results: list(map(answer, results)))


def opencv_fill(cells: Array, start: Cell) -> Array:
    mask = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), np.uint8)
    cv2.floodFill(cells, mask, start[::-1], 1, 0, 0, 4 | cv2.FLOODFILL_MASK_ONLY | 1 << 8)
    return mask[1:-1, 1:-1]


def opencv_repaint(cells: Array, start: Cell) -> Array:
    """OpenCV's faster path paints the image itself. It gives the mask only when a spare value is known."""
    painted = cells.copy()
    cv2.floodFill(painted, None, start[::-1], 2)
    return painted == 2


def reference_fill(module: Any, cells: Array, start: Cell) -> Array:
    selected = np.zeros(cells.shape, bool)
    module.play(cells, selected, cells[start], *start)
    return selected


def fills(make: Callable[[], list[Array]]) -> dict[str, Side]:
    inputs = [(walls, in_largest_region(walls)) for walls in make()]
    return {
        OURS: on_each(grid.flood_fill, inputs),
        "OpenCV": on_each(opencv_fill, inputs),
        "OpenCV repaint": on_each(opencv_repaint, inputs),
        "njit": on_each(partial(reference_fill, compiled(flood_reference)), inputs),
        "plain": on_each(partial(reference_fill, flood_reference), inputs[:1]),
    }


def open_fill_against_a_copy() -> dict[str, Side]:
    (cells,) = noise(0, count=1)
    return {OURS: Side(partial(grid.flood_fill, cells, (0, 0))), "a copy": Side(cells.copy)}


def connectivity() -> dict[str, Side]:
    stack = maps.scatter(width=SIDE, height=SIDE, fraction=0.4, seed=1, count=GRIDS)
    floors = [((~walls).view(np.uint8),) for walls in stack]
    counted = [(walls, int(walls.sum())) for walls in stack]
    return {
        OURS: on_each(partial(grid.is_connected, threads=1), [(walls,) for walls in stack]),
        "OpenCV": on_each(lambda floor: cv2.connectedComponents(floor, connectivity=4)[0] <= 2, floors),
        "njit": on_each(compiled(maps_reference).is_accessible, counted),
        "plain": on_each(maps_reference.is_accessible, counted[:1]),
    }


def labels() -> dict[str, Side]:
    floors = [(1 - walls,) for walls in noise(0.3)]
    return {
        OURS: on_each(lambda floor: grid.label(floor)[0], floors),
        "OpenCV": on_each(lambda floor: cv2.connectedComponents(floor, connectivity=4)[1], floors),
        "SciPy": on_each(lambda floor: ndimage.label(floor)[0], floors),
        "cc3d": on_each(partial(cc3d.connected_components, connectivity=4, binary_image=True), floors),
    }


def tcod_distances(floor: Array, start: Cell) -> Array:
    steps = tcod.path.maxarray(floor.shape, dtype=np.int32)
    steps[start] = 0
    return tcod.path.dijkstra2d(steps, floor, 1, 0, out=steps)


def distances() -> dict[str, Side]:
    inputs = [(walls, in_largest_region(walls)) for walls in noise(0.3)]
    floors = [(1 - walls, start) for walls, start in inputs]
    return {
        OURS: on_each(lambda walls, start: grid.distances(walls, [start]), inputs),
        "tcod": on_each(tcod_distances, floors, lambda steps: np.where(steps == 2**31 - 1, -1, steps)),
    }


FILLERS = ("OpenCV", "OpenCV repaint", "njit", "plain")
RACES = [
    Race("flood_fill, 30% walls", FILLERS, lambda: fills(lambda: noise(0.3)), 15),
    Race("flood_fill, 40% walls", FILLERS, lambda: fills(lambda: noise(0.4)), 15),
    Race("flood_fill, open", FILLERS[:3], lambda: fills(lambda: noise(0, count=1)), 1),
    Race("flood_fill, open, against memory", ("a copy",), open_fill_against_a_copy, None, same_shape),
    Race("flood_fill, horizontal serpentine", FILLERS[:3], lambda: fills(lambda: serpentine(False)), 1),
    Race("flood_fill, vertical serpentine", FILLERS[:3], lambda: fills(lambda: serpentine(True)), 1),
    Race("flood_fill, 25 cells of 8192x8192", FILLERS[:2], lambda: fills(tiny_region), 1),
    Race("flood_fill, one 14x14 call", FILLERS[:2], lambda: fills(lambda: noise(0.3, 14, 500)), 0.5),
    Race("is_connected", ("OpenCV", "njit", "plain"), connectivity, 5),
    Race("label", ("OpenCV", "SciPy", "cc3d"), labels, 2),
    Race("distances", ("tcod",), distances, 10),
]
