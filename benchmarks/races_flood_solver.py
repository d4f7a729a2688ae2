"""Optimal Flood-It solutions against ColorFill, whose command comes from NORIPAN_COLORFILL.

A round here includes the start of ColorFill's JVM, a few percent of its time. flood_sets.py leaves that out, and also
times the fast mode and the other sets.
"""

from functools import partial

from flood_sets import PEER, BoardSet
from race import DATA, OURS, Race, Side


def optimal(name: str, count: int) -> dict[str, Side]:
    boards = BoardSet.load(name, slice(count))
    sides = {OURS: Side(partial(boards.solve, "optimal"), count, lambda solutions: solutions.length)}
    if PEER:
        sides["ColorFill"] = Side(partial(boards.run_colorfill, PEER), count, lambda result: result[0])
    return sides


RACES = [
    Race(f"flood.solve, the first {count:,} of {name}", ("ColorFill",), partial(optimal, name, count), target=4)
    for name, count in (("pc19", 1000), ("floodtest1000", 20))
    if (DATA / "flood" / f"{name}.tsv").exists()
]
