"""Large grids against OpenCV, SciPy, cc3d, tcod and the posts. Each side makes a call from Python for each grid."""

from collections.abc import Callable
from functools import partial

import cc3d
import cv2
import numpy as np
import tcod
from bench_1_posts import compiled_check, compiled_fill
from scipy import ndimage
from suite import MEMORY, MORE, NJIT, OURS, PEERS, Benchmark, Side, on_each

from noripan import grid, maps
from noripan._core.arrays import Array
from noripan._core.checks import Cell

cv2.setNumThreads(1)

SIDE = 1024
GRIDS = 4  # different inputs in turn, so that no branch predictor learns one
FILLERS = ("OpenCV", "OpenCV in place", NJIT)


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


def opencv_fill(cells: Array, start: Cell) -> Array:
    mask = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), np.uint8)
    cv2.floodFill(cells, mask, start[::-1], 1, 0, 0, 4 | cv2.FLOODFILL_MASK_ONLY | 1 << 8)
    return mask[1:-1, 1:-1]


def opencv_repaint(cells: Array, start: Cell) -> Array:
    """OpenCV's faster path paints the image itself. It gives the mask only when a spare value is known."""
    painted = cells.copy()
    cv2.floodFill(painted, None, start[::-1], 2)
    return painted == 2


def fills(make: Callable[[], list[Array]]) -> dict[str, Side]:
    inputs = [(walls, in_largest_region(walls)) for walls in make()]
    fillers = grid.flood_fill, opencv_fill, opencv_repaint, compiled_fill
    return {name: on_each(fill, inputs) for name, fill in zip((OURS, *FILLERS), fillers, strict=True)}


def fill_beside_a_copy() -> dict[str, Side]:
    """Both make a new array."""
    (cells,) = noise(0, count=1)
    return {OURS: Side(partial(grid.flood_fill, cells, (0, 0))), "a copy": Side(cells.copy)}


def connectivity() -> dict[str, Side]:
    stack = maps.scatter(width=SIDE, height=SIDE, fraction=0.4, seed=1, count=GRIDS)
    floors = [((~walls).view(np.uint8),) for walls in stack]
    return {
        OURS: on_each(partial(grid.is_connected, threads=1), [(walls,) for walls in stack]),
        "OpenCV": on_each(lambda floor: cv2.connectedComponents(floor, connectivity=4)[0] <= 2, floors),
        NJIT: on_each(compiled_check, [(walls, int(walls.sum())) for walls in stack]),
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
    inputs = [(walls, in_largest_region(walls)) for walls in noise(0.3, count=2)]
    floors = [(1 - walls, start) for walls, start in inputs]
    return {
        OURS: on_each(lambda walls, start: grid.distances(walls, [start]), inputs),
        "tcod": on_each(tcod_distances, floors, lambda steps: np.where(steps == 2**31 - 1, -1, steps)),
    }


def fill(table: str, name: str, make: Callable[[], list[Array]], goal: float | None = None) -> Benchmark:
    return Benchmark(table, f"Flood fill, {name}", FILLERS, partial(fills, make), goal=goal)


BENCHMARKS = [
    fill(PEERS, "1024×1024 with 40% walls", partial(noise, 0.4), 20),
    fill(PEERS, "1024×1024 with no walls", partial(noise, 0, count=1), 4),
    Benchmark(PEERS, "Check that a 1024×1024 map is connected", ("OpenCV", NJIT), connectivity, goal=20),
    Benchmark(PEERS, "Label the regions of 1024×1024", ("OpenCV", "SciPy", "cc3d"), labels, goal=6),
    Benchmark(MORE, "Distances to every cell of 1024×1024", ("tcod",), distances),
    fill(MORE, "1024×1024 with 30% walls", partial(noise, 0.3)),
    fill(MORE, "1024×1024, one corridor winding across", partial(serpentine, False)),
    fill(MORE, "1024×1024, one corridor winding down", partial(serpentine, True)),
    fill(MORE, "25 cells of 8192×8192", tiny_region),
    fill(MORE, "14×14 with 30% walls", partial(noise, 0.3, 14, 500)),
    Benchmark(MEMORY, "Flood fill, 1024×1024 with no walls, into a new array", ("a copy",), fill_beside_a_copy, None),
]
