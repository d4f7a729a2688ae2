"""`noripan.maps` for compiled code. A generator gives the one map that `first=index` gives there."""

from typing import Any, NamedTuple

import numpy as np

from noripan._core import _kernels
from noripan._core.arrays import Array, Mask
from noripan._core.checks import Cell
from noripan._core.errors import InputError
from noripan.jit._native import NO_SOLUTION, blank, checked, compiled, kernel, size
from noripan.maps._rooms import USUAL_MAX_ROOM, USUAL_MIN_ROOM

__all__ = [
    "Editor",
    "Metrics",
    "can_place",
    "caves",
    "edit",
    "maze",
    "measure",
    "place",
    "remove",
    "repair",
    "rooms",
    "scatter",
    "walls_of",
]

_scatter, _caves, _rooms, _maze = (kernel(f"maps_{name}") for name in ("scatter", "caves", "rooms", "maze"))
_measure, _repair = kernel("maps_measure"), kernel("maps_repair")
_length, _open, _read = (kernel(f"maps_editor_{name}") for name in ("length", "open", "read"))
_can_place, _place, _remove = (kernel(f"maps_editor_{name}") for name in ("can_place", "place", "remove"))
_METRICS, _EXACT, _WALL = _kernels.maps_metrics_dtype, _kernels.SCATTER_EXACT, _kernels.CELL_WALL
_OUTSIDE = "the cell is outside the map"


class Metrics(NamedTuple):
    """As `noripan.maps.Metrics`. A map with no floor has (-1, -1) for `start` and `goal`."""

    wall_share: float
    regions: int
    dead_ends: int
    loops: int
    chokepoints: int
    start: Cell
    goal: Cell
    path_length: int
    diameter_estimate: int


class Editor(NamedTuple):
    """What `edit` gives."""

    state: Array
    height: int
    width: int


@compiled
def scatter(width: int, height: int, fraction: float, seed: int, index: int = 0, exact: bool = False) -> Any:
    walls = blank(height, width, np.bool_)
    status = _scatter(None, height, width, fraction, _EXACT if exact else 0, seed, index, 1, walls)
    checked(status, "fraction must be from 0 to 1, and seed and index at least 0")
    return walls


@compiled
def caves(
    width: int, height: int, seed: int, index: int = 0, fraction: float = 0.45, steps: int = 4, corridor_width: int = 1
) -> Any:
    walls = blank(height, width, np.bool_)
    status = _caves(None, height, width, fraction, steps, corridor_width, seed, index, 1, walls)
    checked(status, "fraction must be from 0 to 1, steps to 1,000, seed and index at least 0; corridors must fit")
    return walls


@compiled
def rooms(
    width: int,
    height: int,
    seed: int,
    index: int = 0,
    min_room: int = USUAL_MIN_ROOM,
    max_room: int = USUAL_MAX_ROOM,
    corridor_width: int = 1,
    loops: float = 0.2,
) -> Any:
    walls = blank(height, width, np.bool_)
    status = _rooms(
        None, height, width, min_room, max_room, corridor_width, loops, seed, index, 1, walls, None, 0, None
    )
    checked(
        status, "corridor_width, min_room and max_room must rise in that order; loops is 0 to 1, seed and index 0 up"
    )
    return walls


@compiled
def maze(width: int, height: int, seed: int, index: int = 0, loops: float = 0.0, corridor_width: int = 1) -> Any:
    walls = blank(height, width, np.bool_)
    status = _maze(None, height, width, corridor_width, loops, seed, index, 1, walls)
    checked(status, "loops must be from 0 to 1, and seed and index at least 0; corridors must fit")
    return walls


@compiled
def measure(walls: Array, exact: bool = False) -> Metrics:
    """With `exact`, start and goal are as far apart as any two cells of their region."""
    height, width = size(walls)
    records = np.empty(1, _METRICS)
    checked(_measure(None, walls, 1, height, width, exact, records), "exact must be True or False")
    return _metrics(records, walls.size)


@compiled
def _metrics(records: Array, cells: int) -> Metrics:
    """A record does not keep its array alive, but the caller of this function does."""
    found = records[0]
    start, goal = (found.start[0], found.start[1]), (found.goal[0], found.goal[1])
    counts = found.regions, found.dead_ends, found.loops, found.chokepoints
    return Metrics(found.walls / cells, *counts, start, goal, found.path_length, found.diameter_estimate)


@compiled
def repair(walls: Array) -> Any:
    """A new map with a few walls opened, so that its floor is one region."""
    height, width = size(walls)
    repaired = blank(height, width, np.bool_)
    checked(_repair(None, walls, height, width, repaired), "walls is no map")
    return repaired


@compiled
def edit(walls: Array) -> Editor:
    """An editor of a copy of the map, whose floor must be one region and then stays so."""
    height, width = size(walls)
    state = np.empty(checked(_length(height, width), "walls is no map"), np.uint32)
    cells = blank(height, width, np.uint8)
    for row, col in np.ndindex(height, width):
        cells[row, col] = _WALL if walls[row, col] | 0 else 0
    status = _open(None, state, len(state), cells, height, width)
    if status == NO_SOLUTION:
        raise InputError("walls must leave one region of floor; repair joins them")
    checked(status, "walls is no map")
    return Editor(state, height, width)


@compiled
def can_place(editor: Editor, cell: Cell) -> bool:
    """Whether a wall may go on a cell: it is floor, not the last, and cuts nothing off."""
    return checked(_can_place(editor.state, cell[0], cell[1]), _OUTSIDE) == 1


@compiled
def place(editor: Editor, cell: Cell) -> bool:
    """Place a wall if it may go there, and return whether it did."""
    return checked(_place(editor.state, cell[0], cell[1]), _OUTSIDE) == 1


@compiled
def remove(editor: Editor, cell: Cell) -> bool:
    """Remove a wall that has floor beside it, and return whether it did."""
    return checked(_remove(None, editor.state, cell[0], cell[1]), _OUTSIDE) == 1


@compiled
def walls_of(editor: Editor) -> Mask:
    """A copy of the editor's map."""
    walls: Mask = blank(editor.height, editor.width, np.bool_)
    checked(_read(None, editor.state, walls, None), "editor must come from edit")
    return walls
