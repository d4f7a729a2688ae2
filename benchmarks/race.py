"""A race: one job done by Noripan and by its rivals, on the same inputs."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

OURS = "noripan"
DATA = Path(os.environ.get("NORIPAN_DATA", Path(__file__).parents[2] / "shared" / "data"))


def same_arrays(ours: Any, theirs: Any) -> bool:
    """A rival that is too slow for the whole input does its first part."""
    return bool(np.array_equal(ours[: len(theirs)], theirs))


def same_shape(ours: Any, theirs: Any) -> bool:
    """For a yardstick that does other work on as many cells."""
    return np.shape(ours) == np.shape(theirs)


def diagonal_pattern(side: int) -> list[str]:
    """A crossword pattern of our own: diagonals of blocks, five cells apart."""
    return ["".join(".#"[(row + col) % 6 == 2] for col in range(side)) for row in range(side)]


@dataclass(frozen=True)
class Side:
    run: Callable[[], Any]
    items: int = 1  # what one run does, so that times are for one item
    answer: Callable[[Any], Any] = lambda result: result  # not timed: the result in a form that can be compared
    clock: Callable[[Any], float] | None = None  # a peer's own seconds for a run, which leave out its start-up


@dataclass(frozen=True)
class Race:
    """`sides` builds the inputs. `target` is the least speed-up over the fastest rival that is not plain Python.

    A rival that `sides` leaves out is missing from this machine, and is skipped.
    """

    name: str
    rivals: tuple[str, ...]
    sides: Callable[[], dict[str, Side]] = field(repr=False)
    target: float | None = None
    agree: Callable[[Any, Any], bool] = same_arrays
    quick: bool = True  # part of `make bench-quick`
