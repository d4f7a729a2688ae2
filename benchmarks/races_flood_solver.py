"""Optimal Flood-It solutions against ColorFill. flood_sets.py also times the fast mode and the other sets."""

from functools import partial
from operator import itemgetter

import numpy as np
from flood_sets import BoardSet
from peers import COLORFILL
from race import DATA, OURS, Race, Side

SIDES = {"pc19": 14, "floodtest1000": 19}


def source(name: str) -> str:
    return f"of {name}" if (DATA / "flood" / f"{name}.tsv").exists() else f"seeded boards in place of {name}"


def seeded(side: int, count: int) -> BoardSet:
    boards = np.random.default_rng(1).integers(0, 6, (count, side, side), np.uint8)
    texts = ["".join(map(str, board.ravel() + 1)) for board in boards]
    return BoardSet(texts, boards, np.zeros(0), (9, 9) if side == 19 else (0, 0))


def optimal(name: str, count: int) -> dict[str, Side]:
    boards = seeded(SIDES[name], count) if "seeded" in source(name) else BoardSet.load(name, slice(count))
    sides = {OURS: Side(partial(boards.solve, "optimal"), count, lambda solutions: solutions.length)}
    if COLORFILL:
        sides["ColorFill"] = Side(partial(boards.run_colorfill, COLORFILL), count, itemgetter(0), itemgetter(1))
    return sides


RACES = [
    Race(
        f"flood.solve, {count:,} {source(name)}", ("ColorFill",), partial(optimal, name, count), 10, quick=not COLORFILL
    )
    for name, count in (("pc19", 1000), ("floodtest1000", 20))
]
