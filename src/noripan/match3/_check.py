"""Find the flaws of a level that need no play to see."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from noripan import grid
from noripan._core import _kernels
from noripan._core.arrays import Mask
from noripan.match3._codes import Outcome, Special
from noripan.match3._level import Level, require_level, state_of
from noripan.match3._scan import scan
from noripan.match3._simulate import simulate

DEALS = 16
CELLS_SHOWN = 6


def check(level: Level) -> list[str]:
    """Find unfillable cells, goals out of reach, and a board with no move.

    Parameters
    ----------
    level : Level
        The level to check.

    Returns
    -------
    list of str
        A sentence for each flaw. An empty list does not promise that the level can be won; `report` measures that.

    Examples
    --------
    >>> check(Level(width=2, height=2))
    ['no deal of this board has a legal move']
    """
    return list(_flaws(require_level(level)))


def _flaws(level: Level) -> Iterator[str]:
    fillable = np.empty(level.cells.shape, np.bool_)
    _kernels.match3_level_shape(state_of(level), None, fillable)
    if (starved := level.cells & ~fillable).any():
        yield f"no refill can reach {_listed(starved)}"

    deals = simulate(replace(level, move_limit=1), games=DEALS, seed=0, threads=1)
    if ((deals.outcome == Outcome.NO_MOVES) & (deals.moves_used == 0)).all():
        yield "no deal of this board has a legal move"
        return

    matchable = scan(level.cells)
    if level.homing:
        squares = level.cells[:-1, :-1] & level.cells[1:, :-1] & level.cells[:-1, 1:] & level.cells[1:, 1:]
        for rows, cols in np.ndindex(2, 2):
            matchable |= np.pad(squares, ((rows, 1 - rows), (cols, 1 - cols)))
    if not level.specials and not np.isin(level.special_tiles, range(1, Special.INGREDIENT)).any():
        # With no blasts, only a match clears anything.
        shaken = np.isin(grid.distances(np.zeros_like(matchable), np.argwhere(matchable)), (0, 1))
        stuck = {
            "jelly": (level.jelly > 0) & ~matchable,
            "blockers": (level.cages & ~matchable) | (((level.crates > 0) | level.spreaders) & ~shaken),
        }
        for goal, cells in stuck.items():
            if goal in level.goals and cells.any():
                yield f"the goal {goal} is out of reach: no match can clear {_listed(cells)}"
    yield from _color_flaws(level)
    if "ingredients" in level.goals:
        yield from _ingredient_flaws(level)


def _color_flaws(level: Level) -> Iterator[str]:
    for color, weight in enumerate(level.weights or (), 1):
        placed = int((level.board == color).sum())
        if weight == 0 and level.goals.get(f"color{color}", 0) > placed:
            yield f"the goal color{color} is out of reach: its weight is 0, and the board starts with {placed}"


def _ingredient_flaws(level: Level) -> Iterator[str]:
    """Under slide gravity an ingredient stays among the cells that touch its own, corners included."""
    if level.gravity == "slide":
        regions, _ = grid.label(level.cells, connectivity=8)
        exits = level.cells & (level.cells[::-1].cumsum(axis=0)[::-1] == 1)
        placed = level.special_tiles == Special.INGREDIENT
        trapped = placed & ~np.isin(regions, regions[exits])
        if trapped.any() and level.goals["ingredients"] > (placed & ~trapped).sum():
            yield f"the goal ingredients is out of reach: there is no way down from {_listed(trapped)}"


def _listed(cells: Mask) -> str:
    found = [f"({row}, {col})" for row, col in np.argwhere(cells)]
    return ", ".join(found[:CELLS_SHOWN]) + (
        f" and {len(found) - CELLS_SHOWN} more" if len(found) > CELLS_SHOWN else ""
    )
