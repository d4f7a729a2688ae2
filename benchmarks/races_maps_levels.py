"""Caves and metrics against SciPy and tcod, and each generator against itself: smaller, in chunks and for a unit."""

from dataclasses import astuple
from functools import partial
from typing import Any

import numpy as np
import tcod.path
from race import OURS, Race, Side
from races_maps import both_connected
from scipy import ndimage

from noripan import maps

GENERATORS = {
    "caves": maps.caves,
    "rooms": maps.rooms,
    "maze": partial(maps.maze, loops=0.1),
    "scatter": partial(maps.scatter, fraction=0.4),
    "symmetric scatter": partial(maps.scatter, fraction=0.4, symmetry="both"),
}
BLOCK = np.ones((3, 3), np.uint8)


def made(name: str, side: int, count: int) -> Any:
    return partial(GENERATORS[name], width=side, height=side, seed=1, count=count, threads=1)


def scipy_cave(rng: np.random.Generator) -> Any:
    """The usual recipe keeps the largest cavern and fills the others."""
    walls = rng.random((64, 64), np.float32) < 0.45
    for _ in range(4):
        walls = ndimage.convolve(walls.view(np.uint8), BLOCK, mode="constant", cval=1) >= 5
    labels, _ = ndimage.label(~walls)
    return labels != np.bincount(labels.ravel())[1:].argmax() + 1


def caves() -> dict[str, Side]:
    rng = np.random.default_rng(1)
    return {OURS: Side(made("caves", 64, 1000), 1000), "SciPy": Side(lambda: [scipy_cave(rng) for _ in range(50)], 50)}


def farthest(cost: Any, source: tuple[int, int]) -> tuple[tuple[int, int], int]:
    steps = tcod.path.maxarray(cost.shape)
    unreached, steps[source] = steps[source], 0
    tcod.path.dijkstra2d(steps, cost, 1, 0, out=steps)
    steps[steps == unreached] = -1
    cell = divmod(int(steps.argmax()), cost.shape[1])
    return cell, steps[cell]


def scipy_and_tcod_metrics(walls: Any) -> tuple[Any, ...]:
    """Neither library finds chokepoints, so this uses the kernel's own shortcut on SciPy's labels."""
    floor = ~walls
    labels, regions = ndimage.label(floor)
    bordered = np.ones((len(walls) + 2, walls.shape[1] + 2), bool)
    bordered[1:-1, 1:-1] = walls
    chains, chain_count = ndimage.label(bordered, BLOCK)
    sides = chains[:-2, 1:-1], chains[1:-1, 2:], chains[2:, 1:-1], chains[1:-1, :-2]
    corners = chains[:-2, 2:], chains[2:, 2:], chains[2:, :-2], chains[:-2, :-2]
    is_open = [side == 0 for side in sides]
    dead_ends = np.count_nonzero(floor & (sum(each.view(np.uint8) for each in is_open) == 1))
    arcs = [(sides[i] | corners[i]) * is_open[(i + 1) % 4] for i in range(4)]
    cuts = np.zeros_like(floor)
    for i in range(3):
        cuts |= (arcs[i] != 0) & np.logical_or.reduce([arcs[i] == other for other in arcs[i + 1 :]])
    largest = np.bincount(labels.ravel())[1:].argmax() + 1 if regions > 1 else 1
    start, _ = farthest(floor.view(np.int8), divmod(int((labels == largest).argmax()), walls.shape[1]))
    goal, length = farthest(floor.view(np.int8), start)
    share = np.count_nonzero(walls) / walls.size
    return share, regions, dead_ends, chain_count - 1, np.count_nonzero(cuts & floor), start, goal, length, length


def metrics(name: str) -> dict[str, Side]:
    stack = made(name, 64, 200)()
    return {
        OURS: Side(partial(maps.measure, stack, threads=1), 200, lambda found: [astuple(each) for each in found]),
        "SciPy and tcod": Side(lambda: [scipy_and_tcod_metrics(walls) for walls in stack[:40]], 40),
    }


def growth(name: str, small: int, large: int) -> dict[str, Side]:
    count = max(1, 2_000_000 // large**2)
    return {
        OURS: Side(made(name, large, count), count * large**2),
        "a tenth": Side(made(name, small, 10 * count), 10 * count * small**2),
    }


def chunks(kind: str) -> dict[str, Side]:
    """What it costs to be part of a world, beside a map of that kind and size."""
    world = partial(maps.chunk, kind, row=np.arange(200), col=0, width=64, height=64, seed=1, threads=1)
    return {OURS: Side(world, 200), "one map": Side(made(kind, 64, 200), 200)}


def wide(kind: str) -> dict[str, Side]:
    return {OURS: Side(partial(made(kind, 64, 200), clearance=2), 200), "one cell": Side(made(kind, 64, 200), 200)}


def same_start(ours: list[Any], theirs: list[Any]) -> bool:
    return ours[: len(theirs)] == theirs


RACES = [
    Race("caves, 64x64 (SciPy joins no caverns)", ("SciPy",), caves, 20, both_connected),
    *(
        Race(f"measure, 64x64 {name}", ("SciPy and tcod",), partial(metrics, name), 10, same_start)
        for name in ("caves", "rooms", "maze", "scatter")
    ),
    *(
        Race(f"chunk of {kind}, 64x64", ("one map",), partial(chunks, kind), None, both_connected, quick=False)
        for kind in ("caves", "rooms", "maze", "scatter")
    ),
    *(
        Race(f"{kind} for a 2x2 unit, 64x64", ("one cell",), partial(wide, kind), None, both_connected, quick=False)
        for kind in ("caves", "scatter")
    ),
    *(
        Race(
            f"growth of {name}, a cell of {large}x{large}",
            ("a tenth",),
            partial(growth, name, small, large),
            0.667,
            both_connected,
            quick=False,
        )
        for name in GENERATORS
        for small, large in ((64, 202), (202, 640), (1000, 3162))
    ),
]
