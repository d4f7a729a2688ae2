"""What a benchmark is: one job, done by Noripan and by others on the same inputs."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

DATA = Path(os.environ.get("NORIPAN_DATA", Path(__file__).parents[2] / "shared" / "data"))
OURS, NJIT, PLAIN = "Noripan", "Numba", "Python"  # the last two are a reference, compiled and not

# The tables of the report. In the last three, a side is a yardstick that does other work.
POSTS, PEERS, MORE, FILLS, QUALITY = "posts", "peers", "more", "fills", "quality"
MEMORY, CALLS, COSTS = "memory", "calls", "costs"
SAME = "same results"


def same_arrays(ours: Any, theirs: Any) -> bool:
    """A side that is too slow for the whole input does its first part."""
    return bool(np.array_equal(ours[: len(theirs)], theirs))


def same_mean(ours: Any, theirs: Any) -> bool:
    """For games whose random streams differ, and which can agree only as samples."""
    return bool(abs(ours.mean() - theirs.mean()) < 4 * ours.std() * (1 / len(ours) + 1 / len(theirs)) ** 0.5)


def diagonal_pattern(side: int) -> list[str]:
    """A crossword pattern of our own: diagonals of blocks, five cells apart."""
    return ["".join(".#"[(row + col) % 6 == 2] for col in range(side)) for row in range(side)]


@dataclass(frozen=True)
class Side:
    """A `run` that returns None has given up."""

    run: Callable[[], Any]
    items: int = 1  # what one run does, so that times are for one item
    answer: Callable[[Any], Any] = lambda result: result  # not timed: the result in a form that can be compared
    clock: Callable[[Any], float] | None = None  # its own seconds for a run, which leave out a program's start
    score: Callable[[Any], float] | None = None  # how good an answer is, where they differ


def on_each(function: Callable[..., Any], inputs: Sequence[Any], answer: Callable[[Any], Any] = np.asarray) -> Side:
    """A call from Python for each tuple of arguments. A timed run keeps only its last result, as a game's loop does."""

    def run() -> Any:
        for each in inputs:
            result = function(*each)
        return result

    return Side(run, len(inputs), lambda _: [answer(function(*each)) for each in inputs])


@dataclass(frozen=True)
class Benchmark:
    """`sides` builds the inputs. One of `others` that it leaves out is missing from this machine."""

    table: str
    name: str  # the work of one item
    others: tuple[str, ...]
    sides: Callable[[], dict[str, Side]] = field(repr=False)
    agree: Callable[[Any, Any], bool] | None = same_arrays  # None where the work differs too much to compare
    checked: str = SAME  # what `agree` finds, or how the work differs
    goal: float | None = None  # the least speed-up over the fastest other side
    slow: bool = False  # it has one lap, and is left out of a quick run


def all_benchmarks() -> Iterator[Benchmark]:
    for path in sorted(Path(__file__).parent.glob("bench_*.py")):
        try:
            yield from import_module(path.stem).BENCHMARKS
        except ModuleNotFoundError as error:
            print(f"{path.name} is left out: it needs {error.name}, which `make bench` installs", file=sys.stderr)
