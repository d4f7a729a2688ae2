"""Noripan alone, at growing sizes and on two threads. `python workloads.py NAME` prints one's measurements as JSON.

Each runs in a process of its own, so that its peak memory is its own too.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from suite import diagonal_pattern

from noripan import crossword, flood, grid, maps, match3, yut

SECONDS_PER_SIZE, SECONDS_FOR_THREADS = 0.3, 1.5
SIDES = (100, 316, 1000, 3162)  # each has ten times the cells of the last
CELLS = 1 << 21


@dataclass(frozen=True)
class Workload:
    """`prepare(size)` gives a call and the items that it does. With a size in `threaded`, the call takes `threads`."""

    item: str
    label: str  # of a size
    sizes: tuple[int, ...]
    prepare: Callable[[int], tuple[Callable[..., Any], int]]
    threaded: int | None = None


def scattered(side: int, count: int | None = None) -> Any:
    return maps.scatter(width=side, height=side, fraction=0.35, seed=1, count=count)


def per_cell(prepare: Callable[[int], Any], threaded: int | None = SIDES[0]) -> Workload:
    return Workload("cell", "{0}×{0}", SIDES, prepare, threaded)


def on_a_grid(function: Callable[[Any, tuple[int, int]], Any]) -> Workload:
    return per_cell(lambda side: (partial(function, scattered(side), (side // 2, side // 2)), side**2), None)


def stack_of(side: int) -> int:
    return max(1, 4 * CELLS // side**2)


def on_a_stack(function: Callable[..., Any]) -> Workload:
    return per_cell(lambda side: (partial(function, scattered(side, stack_of(side))), stack_of(side) * side**2))


def generated(generator: Callable[..., Any]) -> Workload:
    def prepare(side: int) -> Any:
        return partial(generator, width=side, height=side, seed=1, count=stack_of(side)), stack_of(side) * side**2

    return per_cell(prepare)


def scans(count: int) -> Any:
    boards = np.random.default_rng(1).integers(1, 7, (count, 9, 9), np.uint8)
    return partial(match3.scan, boards, out=np.ones(boards.shape, np.bool_)), count


def solves(side: int) -> Any:
    return partial(flood.solve, np.random.default_rng(1).integers(0, 6, (100, side, side))), 100


def fills(side: int) -> Any:
    return lambda: [crossword.fill(diagonal_pattern(side), "en", seed=seed) for seed in range(2)], 2


def stages(side: int) -> Any:
    return partial(crossword.generate, size=side, seed=1, count=2000), 2000


def moves_of(simulate: Callable[..., Any]) -> Any:
    return simulate, int(simulate().moves_used.sum())


def match3_moves(side: int) -> Any:
    return moves_of(partial(match3.simulate, match3.Level(width=side, height=side), games=5000, seed=1))


def yut_moves(pieces: int) -> Any:
    return moves_of(partial(yut.simulate, yut.Rules(pieces=pieces), games=50_000, seed=1))


def yut_table(pieces: int) -> Any:
    return partial(yut.solve, yut.Rules(pieces=pieces, throws="at_once")), 1


WORKLOADS = {
    "grid.flood_fill": on_a_grid(grid.flood_fill),
    "grid.label": on_a_grid(lambda walls, _: grid.label(walls)),
    "grid.distances": on_a_grid(lambda walls, start: grid.distances(walls, [start])),
    "grid.is_connected": on_a_stack(grid.is_connected),
    "maps.scatter": generated(partial(maps.scatter, fraction=0.4)),
    "maps.caves": generated(maps.caves),
    "maps.rooms": generated(maps.rooms),
    "maps.maze": generated(maps.maze),
    "maps.measure": on_a_stack(maps.measure),
    "match3.scan": Workload("board", "{:,} boards", (1000, 10_000, 100_000, 1_000_000), scans, 1_000_000),
    "match3.simulate": Workload("move", "{0}×{0}", (6, 9, 12, 16), match3_moves, 9),
    "crossword.generate": Workload("stage", "{0}×{0}", (8, 11, 15), stages, 11),
    "crossword.fill": Workload("fill", "{0}×{0}", (7, 15, 22), fills),
    "flood.solve": Workload("board", "{0}×{0}", (8, 11, 14, 17), solves, 14),
    "yut.simulate": Workload("move", "{} each", (1, 2, 3, 4), yut_moves, 4),
    "yut.solve": Workload("table", "{} each", (1, 2, 3), yut_table, 3),
}


def timed(call: Callable[[], Any]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def in_turns(calls: Sequence[Callable[[], Any]], seconds: float) -> list[float]:
    """The median time of each, over at least three laps. Turns share out a machine's drift."""
    laps: list[list[float]] = []
    while len(laps) < 3 or sum(map(sum, laps)) < seconds:
        laps.append([timed(call) for call in calls])
    return [statistics.median(times) for times in zip(*laps, strict=True)]


def measure(workload: Workload) -> dict[str, Any]:
    import resource  # Windows has none, and may still read the names above

    found: dict[str, Any] = {"item": workload.item, "sizes": []}
    for size in workload.sizes:
        (call, items), label = workload.prepare(size), workload.label.format(size)
        if size == workload.threaded:
            one, two = in_turns([partial(call, threads=1), partial(call, threads=2)], SECONDS_FOR_THREADS)
            found["threads"] = label, one / items, two / items
        else:
            (one,) = in_turns([partial(call, threads=1) if workload.threaded else call], SECONDS_PER_SIZE)
        found["sizes"].append((size, label, one / items))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return found | {"peak_bytes": peak}


if __name__ == "__main__":
    print(json.dumps(measure(WORKLOADS[sys.argv[1]])))
