"""Noripan alone, at growing sizes. `python workloads.py NAME` prints one workload's measurements as JSON.

Each runs in a process of its own, so that its peak memory and its instruction level are its own too. With `--turns`,
it times one call at the largest size for each line of standard input.
"""

import json
import resource
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from race import diagonal_pattern

from noripan import crossword, flood, grid, maps, match3, yut
from noripan._core import batch

SECONDS_A_POINT, SECONDS_A_GAIN = 0.3, 2.0
CELLS = 1 << 21


@dataclass(frozen=True)
class Workload:
    """`prepare(size)` gives a call and the items that it does. With `batched`, the call takes `threads`."""

    item: str
    axis: str
    sizes: tuple[int, ...]
    prepare: Callable[[int], tuple[Callable[..., Any], int]]
    batched: bool = True


def scattered(side: int, count: int | None = None) -> Any:
    return maps.scatter(width=side, height=side, fraction=0.35, seed=1, count=count)


def on_a_grid(function: Callable[[Any, tuple[int, int]], Any]) -> Workload:
    def prepare(side: int) -> Any:
        return partial(function, scattered(side), (side // 2, side // 2)), side * side

    return Workload("cell", "side", (16, 64, 256, 1024, 2048), prepare, batched=False)


def stack_of(side: int) -> int:
    """Enough maps for threads to share."""
    return max(16, CELLS // side**2)


def on_a_stack(function: Callable[..., Any]) -> Workload:
    def prepare(side: int) -> Any:
        return partial(function, scattered(side, stack_of(side))), stack_of(side) * side**2

    return Workload("cell", "side", (16, 64, 256, 1024), prepare)


def generated(generator: Callable[..., Any]) -> Workload:
    def prepare(side: int) -> Any:
        return partial(generator, width=side, height=side, seed=1, count=stack_of(side)), stack_of(side) * side**2

    return Workload("cell", "side", (16, 64, 256, 1024), prepare)


def scans(count: int) -> Any:
    return partial(match3.scan, np.random.default_rng(1).integers(1, 7, (count, 9, 9), np.uint8)), count


def searches(size: int) -> Any:
    layouts = crossword.layout(size=size, seed=1, count=2000)
    return partial(crossword.empty_runs, layouts.marks, *np.moveaxis(layouts.slots, -1, 0).copy()), int(
        layouts.slot_counts.sum()
    )


def solves(side: int) -> Any:
    return partial(flood.solve, np.random.default_rng(1).integers(0, 6, (40, side, side))), 40


def fills(side: int) -> Any:
    pattern = diagonal_pattern(side)
    return lambda: [crossword.fill(pattern, "en", seed=seed) for seed in range(3)], 3


def yut_tables(pieces: int) -> Any:
    return partial(yut.solve, yut.Rules(pieces=pieces, throws="at_once")), 1


def moves_of(simulate: Callable[..., Any]) -> Any:
    return simulate, int(simulate().moves_used.sum())


WORKLOADS = {
    "flood_fill": on_a_grid(grid.flood_fill),
    "label": on_a_grid(lambda walls, _: grid.label(walls)),
    "distances": on_a_grid(lambda walls, start: grid.distances(walls, [start])),
    "is_connected": on_a_stack(grid.is_connected),
    "scatter": generated(partial(maps.scatter, fraction=0.4)),
    "caves": generated(maps.caves),
    "measure": on_a_stack(maps.measure),
    "scan": Workload("board", "boards", (100, 10_000, 100_000, 1_000_000), scans),
    "match3.simulate": Workload(
        "move",
        "side",
        (6, 9, 12, 16),
        lambda side: moves_of(partial(match3.simulate, match3.Level(width=side, height=side), games=3000, seed=1)),
    ),
    "empty_runs": Workload("slot", "side", (8, 11, 32, 64), searches, batched=False),
    "layout": Workload(
        "layout", "side", (8, 11, 32, 64), lambda side: (partial(crossword.layout, size=side, seed=1, count=2000), 2000)
    ),
    "crossword.generate": Workload(
        "stage", "side", (8, 11, 15), lambda side: (partial(crossword.generate, size=side, seed=1, count=200), 200)
    ),
    "crossword.fill": Workload("fill", "side", (7, 15, 22, 30), fills, batched=False),
    "flood.solve": Workload("board", "side", (8, 11, 14, 17), solves),
    "yut.simulate": Workload(
        "move",
        "pieces",
        (1, 2, 3, 4),
        lambda pieces: moves_of(partial(yut.simulate, yut.Rules(pieces=pieces), games=40_000, seed=1)),
    ),
    "yut.solve": Workload("table", "pieces", (1, 2, 3), yut_tables),
}


def timed(call: Callable[[], Any]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def in_turns(timers: Sequence[Callable[[], float]], seconds: float) -> list[float]:
    """The median of each timer, over at least three laps after one to warm up. Turns share out a machine's drift."""
    laps: list[list[float]] = []
    while len(laps) < 4 or sum(map(sum, laps[1:])) < seconds:
        laps.append([timer() for timer in timers])
    return [statistics.median(times) for times in zip(*laps[1:], strict=True)]


def timer_of(workload: Workload, call: Callable[..., Any], threads: int = 1) -> Callable[[], float]:
    return partial(timed, partial(call, threads=threads) if workload.batched else call)


def measure(workload: Workload, cores: int) -> dict[str, Any]:
    by_size, by_threads = [], []
    for size in workload.sizes:
        call, items = workload.prepare(size)
        by_size.append((size, in_turns([timer_of(workload, call)], SECONDS_A_POINT)[0] / items))
    if workload.batched:
        counts = [1 << power for power in range(cores.bit_length())]
        medians = in_turns([timer_of(workload, call, threads) for threads in counts], SECONDS_A_GAIN)
        by_threads = [(threads, seconds / items) for threads, seconds in zip(counts, medians, strict=True)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {
        "item": workload.item,
        "axis": workload.axis,
        "by_size": by_size,
        "by_threads": by_threads,
        "peak_bytes": peak,
    }


if __name__ == "__main__":
    chosen = WORKLOADS[sys.argv[1]]
    if "--turns" in sys.argv:
        timer = timer_of(chosen, chosen.prepare(chosen.sizes[-1])[0])
        for _ in sys.stdin:
            print(timer(), flush=True)
    else:
        print(json.dumps(measure(chosen, batch.thread_count(None))))
