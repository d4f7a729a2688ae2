"""The empty-run search and the layout against the post's, with its faults mended so that both do the same job."""

from functools import partial

import numpy as np
from race import OURS, Race, Side

from noripan import crossword
from noripan.reference import compiled
from noripan.reference import crossword as reference

SIZE, LAYOUTS = 11, 20_000


def searches(slots_a_grid: int) -> dict[str, Side]:
    """Grids as the generator meets them: layouts cut off after any number of slots, asked about their latest slots."""
    layouts = crossword.layout(size=SIZE, seed=1, count=LAYOUTS)
    marks, slots = np.zeros_like(layouts.marks), np.zeros((LAYOUTS, slots_a_grid, 4), np.int8)
    for index, kept in enumerate(np.random.default_rng(1).integers(slots_a_grid, layouts.slot_counts + 1)):
        for slot in layouts.slots[index, :kept]:
            reference._place(marks[index], slot, *slot.tolist())
        slots[index] = layouts.slots[index, kept - slots_a_grid : kept]
    fields = np.moveaxis(slots, -1, 0).copy()
    return {
        OURS: Side(partial(crossword.empty_runs, marks, *fields), LAYOUTS * slots_a_grid),
        "njit": Side(partial(compiled(reference).empty_runs, marks, slots, True), LAYOUTS * slots_a_grid),
        "plain": Side(partial(reference.empty_runs, marks[:200], slots[:200], True), 200 * slots_a_grid),
    }


def layouts() -> dict[str, Side]:
    return {
        OURS: Side(lambda: crossword.layout(size=SIZE, seed=1, count=LAYOUTS, threads=1).slot_counts, LAYOUTS),
        "njit": Side(lambda: compiled(reference).layout(SIZE, 1, 2000, True, True)[2], 2000),
        "plain": Side(lambda: reference.layout(SIZE, 1, 50, True)[2], 50),
    }


RACES = [
    Race("empty_runs, 12 slots a grid", ("njit", "plain"), partial(searches, 12), 3),
    Race("empty_runs, 1 slot a grid", ("njit", "plain"), partial(searches, 1), 3),
    Race(
        "layout (other layouts)", ("njit", "plain"), layouts, 10, lambda ours, theirs: ours.mean() > theirs.mean() - 0.6
    ),
]
