"""The match scan against the post's walk from each cell."""

from functools import partial

import numpy as np
from race import OURS, Race, Side, same_shape
from races_grid import fills, noise, on_each

from noripan import match3
from noripan._core.arrays import Array
from noripan.reference import compiled
from noripan.reference import match3 as reference


def boards(count: int, side: int = 9) -> Array:
    return np.random.default_rng(1).integers(1, 7, (count, side, side), np.uint8)


def scans() -> dict[str, Side]:
    stack = boards(100_000)
    return {
        OURS: Side(partial(match3.scan, stack, threads=1), len(stack)),
        "njit": Side(partial(compiled(reference).scan, stack), len(stack)),
        "plain": Side(partial(reference.scan, stack[:500]), 500),
    }


def against_a_copy() -> dict[str, Side]:
    stack = boards(100_000)
    return {OURS: Side(partial(match3.scan, stack, threads=1), len(stack)), "a copy": Side(stack.copy, len(stack))}


def one_call() -> dict[str, Side]:
    ours = on_each(match3.scan, [(board,) for board in boards(500, 14)])
    return {OURS: ours, "OpenCV floodFill": fills(lambda: noise(0.3, 14, 500))["OpenCV repaint"]}


def two_threads() -> dict[str, Side]:
    scan = partial(match3.scan, boards(2_000_000))
    return {OURS: Side(partial(scan, threads=2), 2_000_000), "one thread": Side(partial(scan, threads=1), 2_000_000)}


RACES = [
    Race("scan, 9x9, against memory", ("a copy",), against_a_copy, 0.5, same_shape),
    Race("scan, 9x9", ("njit", "plain"), scans, 40),
    Race(
        "scan, one 14x14 call (other work)",
        ("OpenCV floodFill",),
        one_call,
        0.5,
        same_shape,
    ),
    Race("scan, 9x9, two threads", ("one thread",), two_threads, 1.7),
]
