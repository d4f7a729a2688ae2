"""Shortest paths against tcod, pyastar2d and w9-pathfinding. Each side answers one query in each call from Python."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyastar2d
import tcod
from race import DATA, OURS, Race, Side
from w9_pathfinding import envs, pf

from noripan import grid, maps
from noripan._core.arrays import Array

NEAR, QUERIES = 12, {"near": 100, "far": 20}
KINDS = {"caves": maps.caves, "rooms": maps.rooms, "scatter": partial(maps.scatter, fraction=0.4)}
SCENARIOS = {"arena": "arena.map", "random-32-32-10": "random-32-32-10-random-1", "maze512-32-9": "maze512-32-9.map"}
MOST_SCENARIOS = 200


def queries(walls: Array, reach: str) -> list[tuple[Any, Any]]:
    """Pairs of floor cells. A near goal is within 12 rows and columns, however long the way round may be."""
    rng, floor, pairs = np.random.default_rng(1), np.argwhere(~walls), []
    for start in floor[rng.integers(len(floor), size=QUERIES[reach])]:
        goals = floor[np.abs(floor - start).max(axis=1) <= NEAR] if reach == "near" else floor
        goals = goals[(goals != start).any(axis=1)]
        pairs.append((tuple(start.tolist()), tuple(rng.choice(goals).tolist())))
    return pairs


def each(find: Callable[[Any, Any], Any], pairs: list[Any], length: Callable[[Any], float]) -> Side:
    return Side(lambda: [find(*pair) for pair in pairs], len(pairs), lambda paths: list(map(length, paths)))


def along_the_axes(kind: str, side: int, reach: str) -> dict[str, Side]:
    """The peers' own forms of the map are made beforehand."""
    walls = KINDS[kind](width=side, height=side, seed=1)
    pairs, weights = queries(walls, reach), np.where(walls, np.inf, 1).astype(np.float32)
    finder = tcod.path.AStar((~walls).view(np.int8), diagonal=0)
    return {
        OURS: each(partial(grid.shortest_path, walls), pairs, len),
        "tcod": each(lambda start, goal: finder.get_path(*start, *goal), pairs, lambda path: len(path) + 1),
        "pyastar2d": each(partial(pyastar2d.astar_path, weights), pairs, len),
    }


def octile(path: Any) -> float:
    return float(np.hypot(*np.diff(np.reshape(path, (-1, 2)), axis=0).T).sum())


def scenarios(name: str) -> dict[str, Side]:
    """tcod's A* and pyastar2d cut corners, so they do not find these paths. Without the data, caves stand in."""
    if (DATA / "maps").is_dir():
        walls = maps.load(DATA / "maps" / f"{name}.map")
        rows = np.loadtxt(DATA / "maps" / f"{SCENARIOS[name]}.scen", int, skiprows=1, usecols=(5, 4, 7, 6)).tolist()
        pairs = [(tuple(row[:2]), tuple(row[2:])) for row in rows[:: 1 + len(rows) // MOST_SCENARIOS]]
    else:
        pairs = queries(walls := maps.caves(width=128, height=128, seed=1), "far")
    ground = envs.Grid(
        np.where(walls, -1, 1).T.tolist(),
        diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=math.sqrt(2),
    )
    return {
        OURS: each(partial(grid.shortest_path, walls, connectivity=8), pairs, octile),
        "w9 A*": each(pf.AStar(ground).find_path, pairs, octile),
        "w9 two-way A*": each(pf.BiAStar(ground).find_path, pairs, octile),
    }


RACES = [
    *(
        Race(f"path, {reach} goal, {kind} {side}", ("tcod", "pyastar2d"), partial(along_the_axes, kind, side, reach), 3)
        for reach in QUERIES
        for kind in KINDS
        for side in (512, 1024)
    ),
    *(
        Race(f"path with diagonals, {name}", ("w9 A*", "w9 two-way A*"), partial(scenarios, name), 5, np.allclose)
        for name in SCENARIOS
    ),
]
