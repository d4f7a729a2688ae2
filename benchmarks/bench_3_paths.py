"""Shortest paths against tcod, pyastar2d and w9-pathfinding. Each side answers one query in each call from Python."""

import math
from functools import partial
from typing import Any

import numpy as np
import pyastar2d
import tcod
from suite import DATA, MORE, OURS, PEERS, Benchmark, Side, on_each
from w9_pathfinding import envs, pf

from noripan import grid, maps
from noripan._core.arrays import Array

NEAR, QUERIES = 12, {"near": 100, "far": 20}
KINDS = {"caves": maps.caves, "rooms": maps.rooms, "scatter": partial(maps.scatter, fraction=0.4)}
SCENARIOS = {"arena": "arena.map", "random-32-32-10": "random-32-32-10-random-1", "maze512-32-9": "maze512-32-9.map"}
MOST_SCENARIOS, LARGE_MAP = 200, 100_000  # a large map has a tenth as many, since a peer takes 0.1 s for each
LENGTHS = "same lengths"


def queries(walls: Array, reach: str) -> list[tuple[Any, Any]]:
    """Pairs of floor cells. A near goal is within 12 rows and columns, however long the way round may be."""
    rng, floor, pairs = np.random.default_rng(1), np.argwhere(~walls), []
    for start in floor[rng.integers(len(floor), size=QUERIES[reach])]:
        goals = floor[np.abs(floor - start).max(axis=1) <= NEAR] if reach == "near" else floor
        goals = goals[(goals != start).any(axis=1)]
        pairs.append((tuple(start.tolist()), tuple(rng.choice(goals).tolist())))
    return pairs


def along_the_axes(kind: str, side: int, reach: str) -> dict[str, Side]:
    """The peers' own forms of the map are made beforehand."""
    walls = KINDS[kind](width=side, height=side, seed=1)
    pairs, weights = queries(walls, reach), np.where(walls, np.inf, 1).astype(np.float32)
    finder = tcod.path.AStar((~walls).view(np.int8), diagonal=0)
    return {
        OURS: on_each(partial(grid.shortest_path, walls), pairs, len),
        "tcod": on_each(lambda start, goal: finder.get_path(*start, *goal), pairs, lambda path: len(path) + 1),
        "pyastar2d": on_each(partial(pyastar2d.astar_path, weights), pairs, len),
    }


def octile(path: Any) -> float:
    return float(np.hypot(*np.diff(np.reshape(path, (-1, 2)), axis=0).T).sum())


def scenarios(name: str) -> dict[str, Side]:
    """tcod's A* and pyastar2d cut corners, so they do not find these paths. Without the data, caves stand in."""
    if (DATA / "maps").is_dir():
        walls = maps.load(DATA / "maps" / f"{name}.map")
        rows = np.loadtxt(DATA / "maps" / f"{SCENARIOS[name]}.scen", int, skiprows=1, usecols=(5, 4, 7, 6)).tolist()
        most = MOST_SCENARIOS // (10 if walls.size > LARGE_MAP else 1)
        pairs = [(tuple(row[:2]), tuple(row[2:])) for row in rows[:: 1 + len(rows) // most]]
    else:
        pairs = queries(walls := maps.caves(width=128, height=128, seed=1), "far")
    ground = envs.Grid(
        np.where(walls, -1, 1).T.tolist(),
        diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=math.sqrt(2),
    )
    return {
        OURS: on_each(partial(grid.shortest_path, walls, connectivity=8), pairs, octile),
        "w9 A*": on_each(pf.AStar(ground).find_path, pairs, octile),
        "w9 two-way A*": on_each(pf.BiAStar(ground).find_path, pairs, octile),
    }


def along(kind: str, side: int, reach: str) -> Benchmark:
    table = PEERS if (kind, side, reach) == ("caves", 512, "far") else MORE
    name = f"A path to a {reach} goal, {side}×{side} {kind}"
    return Benchmark(table, name, ("tcod", "pyastar2d"), partial(along_the_axes, kind, side, reach), checked=LENGTHS)


def diagonal(name: str) -> Benchmark:
    place = f"Moving AI's {name}" if (DATA / "maps").is_dir() else f"caves in place of {name}"
    table, peers = PEERS if name == "arena" else MORE, ("w9 A*", "w9 two-way A*")
    return Benchmark(table, f"A path with diagonals, {place}", peers, partial(scenarios, name), np.allclose, LENGTHS)


BENCHMARKS = [
    *(along(kind, side, reach) for reach, side in (("near", 1024), ("far", 512)) for kind in KINDS),
    *map(diagonal, SCENARIOS),
]
