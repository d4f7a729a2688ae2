"""Maps against the post, SciPy and tcod, and what each kind of map costs beside a plainer one."""

from dataclasses import astuple
from functools import partial
from typing import Any

import numpy as np
import tcod.path
from bench_1_posts import same_start
from scipy import ndimage
from suite import COSTS, MORE, NJIT, OURS, PEERS, Benchmark, Side, on_each

from noripan import grid, maps
from noripan.reference import compiled
from noripan.reference import maps as maps_post

GENERATORS = {
    "caves": maps.caves,
    "rooms": maps.rooms,
    "maze": partial(maps.maze, loops=0.1),
    "scatter": partial(maps.scatter, fraction=0.4),
}
BLOCK = np.ones((3, 3), np.uint8)


def made(name: str, side: int, count: int) -> Any:
    return partial(GENERATORS[name], width=side, height=side, seed=1, count=count, threads=1)


def scatters(rng: str) -> dict[str, Side]:
    """The post's map takes so long that its call from Python does not count."""
    theirs = on_each(partial(compiled(maps_post).scatter, 64, 64, 0.4), [(seed,) for seed in range(1, 5)])
    return {OURS: Side(partial(made("scatter", 64, 500), rng=rng), 500), NJIT: theirs}


def scipy_cave(rng: np.random.Generator) -> Any:
    """The usual recipe keeps the largest cavern and fills the others."""
    walls = rng.random((64, 64), np.float32) < 0.45
    for _ in range(4):
        walls = ndimage.convolve(walls.view(np.uint8), BLOCK, mode="constant", cval=1) >= 5
    labels, _ = ndimage.label(~walls)
    return labels != np.bincount(labels.ravel())[1:].argmax() + 1


def caves() -> dict[str, Side]:
    rng = np.random.default_rng(1)
    ours = on_each(lambda seed: maps.caves(width=64, height=64, seed=seed), [(seed,) for seed in range(1000)])
    return {OURS: ours, "SciPy": on_each(scipy_cave, [(rng,)] * 50)}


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
    inputs = [(walls,) for walls in made(name, 64, 200)()]
    theirs = on_each(scipy_and_tcod_metrics, inputs[:40], tuple)
    return {OURS: on_each(maps.measure, inputs, astuple), "SciPy and tcod": theirs}


def chunks(kind: str) -> dict[str, Side]:
    """What it costs to be part of a world, beside a map of that kind and size."""
    world = partial(maps.chunk, kind, row=np.arange(200), col=0, width=64, height=64, seed=1, threads=1)
    return {OURS: Side(world, 200), "a map alone": Side(made(kind, 64, 200), 200)}


def wide(kind: str) -> dict[str, Side]:
    return {
        OURS: Side(partial(made(kind, 64, 200), clearance=2), 200),
        "the map for a 1×1 unit": Side(made(kind, 64, 200), 200),
    }


def levels(kind: str) -> dict[str, Side]:
    walls = GENERATORS[kind](width=64, height=48, seed=1, count=300)
    return {
        OURS: Side(partial(maps.populate, walls, seed=1, locks=3, skip_unfit=True, threads=1), len(walls), len),
        "measuring the map": Side(partial(maps.measure, walls, threads=1), len(walls), len),
    }


def both_connected(ours: Any, theirs: Any) -> bool:
    return bool(grid.is_connected(ours).all() and grid.is_connected(theirs).all())


def most_take_locks(ours: int, theirs: int) -> bool:
    return ours > 0.9 * theirs


CONNECTED = "other maps, all connected"
BENCHMARKS = [
    Benchmark(PEERS, "Scatter a connected 64×64 map", (NJIT,), partial(scatters, "dotnet"), goal=4000),
    Benchmark(
        MORE,
        "Scatter a 64×64 map, in our own random order",
        (NJIT,),
        partial(scatters, "native"),
        both_connected,
        CONNECTED,
    ),
    Benchmark(PEERS, "A 64×64 cave", ("SciPy",), caves, both_connected, f"{CONNECTED}; only we dig tunnels"),
    *(
        Benchmark(MORE, f"Measure 64×64 {kind}", ("SciPy and tcod",), partial(metrics, kind), same_start)
        for kind in GENERATORS
    ),
    *(
        Benchmark(COSTS, f"A 64×64 chunk of endless {kind}", ("a map alone",), partial(chunks, kind), both_connected)
        for kind in GENERATORS
    ),
    *(
        Benchmark(
            COSTS, f"64×64 {kind} for a 2×2 unit", ("the map for a 1×1 unit",), partial(wide, kind), both_connected
        )
        for kind in ("caves", "scatter")
    ),
    *(
        Benchmark(
            COSTS, f"Place three locks in 64×48 {kind}", ("measuring the map",), partial(levels, kind), most_take_locks
        )
        for kind in GENERATORS
    ),
]
