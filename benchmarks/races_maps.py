"""Map generation against the post's flood fill for each wall, and against itself at other sizes and threads."""

from functools import partial
from typing import Any

from race import OURS, Race, Side

from noripan import grid, maps
from noripan.reference import compiled
from noripan.reference import maps as reference


def scattered(side: int, count: int, threads: int = 1, fraction: float = 0.4, **options: Any) -> Any:
    return partial(
        maps.scatter, width=side, height=side, fraction=fraction, seed=1, count=count, threads=threads, **options
    )


def against_the_post(rng: str) -> dict[str, Side]:
    return {
        OURS: Side(scattered(64, 500, rng=rng), 500),
        "njit": Side(lambda: [compiled(reference).scatter(64, 64, 0.4, seed) for seed in range(1, 5)], 4),
        "plain": Side(lambda: [reference.scatter(64, 64, 0.4, 1)]),
    }


def cost_per_cell(**options: Any) -> dict[str, Side]:
    return {OURS: Side(scattered(1024, 2, **options), 2 << 20), "64x64": Side(scattered(64, 512, **options), 2 << 20)}


def two_threads() -> dict[str, Side]:
    return {OURS: Side(scattered(32, 40_000, 2), 40_000), "one thread": Side(scattered(32, 40_000), 40_000)}


def checks_on_two_threads() -> dict[str, Side]:
    check = partial(grid.is_connected, scattered(32, 100_000)())
    return {OURS: Side(partial(check, threads=2), 100_000), "one thread": Side(partial(check, threads=1), 100_000)}


def both_connected(ours: Any, theirs: Any) -> bool:
    return bool(grid.is_connected(ours).all() and grid.is_connected(theirs).all())


RACES = [
    Race("scatter, 64x64, dotnet", ("njit", "plain"), partial(against_the_post, "dotnet"), 3000),
    Race("scatter, 64x64, native (other maps)", ("njit",), partial(against_the_post, "native"), 3000, both_connected),
    Race("scatter, a cell of 1024x1024", ("64x64",), cost_per_cell, 0.25, both_connected),
    Race(
        "scatter, exact 0.9, a cell of 1024x1024",
        ("64x64",),
        partial(cost_per_cell, fraction=0.9, exact=True),
        None,
        both_connected,
    ),
    Race("scatter, 32x32, two threads", ("one thread",), two_threads, 1.7),
    Race("is_connected, 32x32, two threads", ("one thread",), checks_on_two_threads, 1.7),
]
