"""Levels with three locks, beside the time of measuring their maps, which takes two searches and one labeling."""

from functools import partial

from race import OURS, Race, Side

from noripan import maps

KINDS = {
    "caves": maps.caves,
    "rooms": maps.rooms,
    "maze": maps.maze,
    "maze with loops": partial(maps.maze, loops=0.1),
    "scatter": partial(maps.scatter, fraction=0.4),
}
COUNT = 500


def levels(kind: str) -> dict[str, Side]:
    walls = KINDS[kind](width=64, height=48, seed=1, count=COUNT)
    return {
        OURS: Side(partial(maps.populate, walls, seed=1, locks=3, skip_unfit=True, threads=1), COUNT, len),
        "measure": Side(partial(maps.measure, walls, threads=1), COUNT, len),
    }


def most_take_locks(ours: int, theirs: int) -> bool:
    return ours > 0.9 * theirs


RACES = [
    Race(f"populate, 3 locks, 64x48 {kind}", ("measure",), partial(levels, kind), None, most_take_locks, quick=False)
    for kind in KINDS
]
