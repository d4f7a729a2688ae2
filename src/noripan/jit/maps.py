"""`noripan.maps` for compiled code. A generator gives the one map that `first=index` gives there."""

from typing import Any, NamedTuple

import numpy as np

from noripan._core import _kernels
from noripan._core.arrays import Array, Mask
from noripan._core.errors import InputError
from noripan._core.numba_calls import blank, compiled, kernel, size
from noripan._core.numba_options import with_options
from noripan._core.values import Cell
from noripan.jit._maps_levels import Level, populate
from noripan.maps.tooling import CHUNK_KINDS

__all__ = [
    "Editor",
    "Level",
    "Metrics",
    "can_place",
    "caves",
    "chunk",
    "edit",
    "maze",
    "maze_openings",
    "measure",
    "place",
    "populate",
    "remove",
    "repair",
    "rooms",
    "scatter",
    "walls_of",
]

_scatter, _caves, _rooms, _maze = (kernel(f"maps_make_{name}") for name in ("scatter", "caves", "rooms", "maze"))
_chunks, _openings = kernel("maps_make_chunks"), kernel("maps_maze_openings")
_find_metrics, _repair = kernel("maps_find_metrics"), kernel("maps_repair_batch")
_start, _read = kernel("maps_edit_start", unsolvable_is_bad=True), kernel("maps_edit_read")
_can_place, _place, _remove = (kernel(f"maps_edit_{name}") for name in ("can_place", "place", "remove"))
_METRICS, _WALL = _kernels.maps_metrics_dtype, _kernels.CELL_WALL
_KINDS = tuple(sorted(CHUNK_KINDS, key=CHUNK_KINDS.__getitem__))


class Metrics(NamedTuple):
    """What `measure` gives.

    Attributes
    ----------
    wall_share, regions, dead_ends, loops, chokepoints, path_length, diameter_estimate : float or int
        As in `noripan.maps.Metrics`.
    start, goal : (int, int)
        Two far-apart cells of the largest region, or (-1, -1) in a map with no floor.
    """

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
    """What `edit` gives.

    Attributes
    ----------
    state : numpy.ndarray
        The kernel's opaque memory.
    height, width : int
        The size of the map.
    """

    state: Array
    height: int
    width: int


@with_options(_kernels.maps_scatter_options, omit=("dotnet",))
def scatter(options: Any, width: int, height: int, fraction: float, seed: int, index: int = 0) -> Any:
    """Try walls on cells in random order, skipping any that would cut the floor.

    Parameters
    ----------
    width, height : int
        The size of the map, in cells.
    fraction : float
        The share of the cells on which a wall is tried.
    seed : int
        From 0 to 2**64 - 1.
    index : int, optional
        Which item of the seed to make.

    Returns
    -------
    numpy.ndarray of bool
        The map, with True for a wall.
    """
    walls = blank(height, width, np.bool_)
    _scatter(None, options, seed, index, 1, walls)
    return walls


@with_options(_kernels.maps_caves_options)
def caves(options: Any, width: int, height: int, seed: int, index: int = 0) -> Any:
    """Make caves: smooth random walls, and join the caverns by tunnels.

    Parameters
    ----------
    width, height : int
        The size of the map, in cells.
    seed : int
        From 0 to 2**64 - 1.
    index : int, optional
        Which item of the seed to make.

    Returns
    -------
    numpy.ndarray of bool
        The map, with True for a wall.
    """
    walls = blank(height, width, np.bool_)
    _caves(None, options, seed, index, 1, walls)
    return walls


# The first release cut rooms to fit here, where the Python API refuses a `min_room` that the map cannot hold.
@with_options(_kernels.maps_rooms_options, shrink_rooms=True)
def rooms(options: Any, width: int, height: int, seed: int, index: int = 0) -> Any:
    """Make rooms, joined by corridors.

    Parameters
    ----------
    width, height : int
        The size of the map, in cells.
    seed : int
        From 0 to 2**64 - 1.
    index : int, optional
        Which item of the seed to make.

    Returns
    -------
    numpy.ndarray of bool
        The map, with True for a wall.
    """
    walls = blank(height, width, np.bool_)
    _rooms(None, options, seed, index, 1, walls, None, 0, None)
    return walls


@with_options(_kernels.maps_maze_options)
def maze(options: Any, width: int, height: int, seed: int, index: int = 0) -> Any:
    """Make a maze with one way between any two places, and then open some of its walls.

    Parameters
    ----------
    width, height : int
        The size of the map, in cells.
    seed : int
        From 0 to 2**64 - 1.
    index : int, optional
        Which item of the seed to make.

    Returns
    -------
    numpy.ndarray of bool
        The map, with True for a wall.
    """
    walls = blank(height, width, np.bool_)
    _maze(None, options, seed, index, 1, walls)
    return walls


@with_options(_kernels.maps_maze_options, omit=("loops", "openings"))
def maze_openings(options: Any, width: int, height: int) -> tuple[Cell, Cell]:
    """Tell where `maze` with `openings=True` has its entrance and its exit.

    Parameters
    ----------
    width, height : int
        The size of the map, in cells.

    Returns
    -------
    ((int, int), (int, int))
        The (row, col) of each.
    """
    cells = np.empty(4, np.int32)
    _openings(options, cells)
    return (cells[0], cells[1]), (cells[2], cells[3])


@with_options(_kernels.maps_chunk_options)
def chunk(options: Any, kind: str, row: int, col: int, width: int, height: int, seed: int) -> Any:
    """Make a piece of an endless world. The floor of any rectangle of chunks is one region.

    Parameters
    ----------
    kind : {"caves", "rooms", "maze", "scatter"}
        What the world is made of.
    row, col : int
        Which chunk to make. They may be negative.
    width, height : int
        The size of a chunk, in cells.
    seed : int
        From 0 to 2**64 - 1.

    Returns
    -------
    numpy.ndarray of bool
        The chunk, with True for a wall.
    """
    walls = blank(height, width, np.bool_)
    _chunks(None, options, _kind_code(kind), seed, np.array((np.int64(row | 0), np.int64(col | 0))), 1, walls)
    return walls


@compiled
def _kind_code(kind: str) -> int:
    for code, name in enumerate(_KINDS):
        if kind == name:
            return code
    raise InputError("kind must be 'scatter' or 'caves' or 'rooms' or 'maze'")


@with_options(_kernels.maps_metrics_options)
def measure(options: Any, walls: Array) -> Metrics:
    """Measure a map's shape.

    Parameters
    ----------
    walls : numpy.ndarray
        A grid of bool or uint8, in which any nonzero cell is a wall.

    Returns
    -------
    Metrics
        The metrics.
    """
    height, width = size(walls)
    records = np.empty(1, _METRICS)
    _find_metrics(None, options, walls, 1, height, width, records)
    return _metrics(records, walls.size)


@compiled
def _metrics(records: Array, cells: int) -> Metrics:
    """A record does not keep its array alive, but the caller of this function does."""
    found = records[0]
    start, goal = (found.start[0], found.start[1]), (found.goal[0], found.goal[1])
    counts = found.regions, found.dead_ends, found.loops, found.chokepoints
    return Metrics(found.walls / cells, *counts, start, goal, found.path_length, found.diameter_estimate)


@with_options(_kernels.maps_repair_options)
def repair(options: Any, walls: Array) -> Any:
    """Open a few walls, so that a map's floor is one region.

    Parameters
    ----------
    walls : numpy.ndarray
        A grid of bool or uint8, in which any nonzero cell is a wall.

    Returns
    -------
    numpy.ndarray of bool
        A new map.
    """
    height, width = size(walls)
    repaired = blank(height, width, np.bool_)
    _repair(None, options, walls, 1, height, width, repaired)
    return repaired


@compiled
def edit(walls: Array) -> Editor:
    """Start an editor, whose floor stays one region.

    Parameters
    ----------
    walls : numpy.ndarray
        The map to start from, which is copied. Its floor must be one region.

    Returns
    -------
    Editor
        The editor, for the functions that follow.
    """
    height, width = size(walls)
    state = np.empty(_start(None, None, height, width, None) // 4, np.uint32)
    cells = blank(height, width, np.uint8)
    for row, col in np.ndindex(height, width):
        cells[row, col] = _WALL if walls[row, col] | 0 else 0
    _start(None, cells, height, width, state)
    return Editor(state, height, width)


@compiled
def can_place(editor: Editor, cell: Cell) -> bool:
    """Tell whether a wall may go on a cell.

    Parameters
    ----------
    editor : Editor
        What `edit` gave.
    cell : (int, int)
        The row and the column.

    Returns
    -------
    bool
        Whether the cell is floor, not the last, and cuts nothing off.
    """
    return bool(_can_place(editor.state, cell[0], cell[1]))


@compiled
def place(editor: Editor, cell: Cell) -> bool:
    """Place a wall if it may go there.

    Parameters
    ----------
    editor : Editor
        What `edit` gave.
    cell : (int, int)
        The row and the column.

    Returns
    -------
    bool
        Whether the wall was placed.
    """
    return bool(_place(editor.state, cell[0], cell[1]))


@compiled
def remove(editor: Editor, cell: Cell) -> bool:
    """Remove a wall that has floor beside it.

    Parameters
    ----------
    editor : Editor
        What `edit` gave.
    cell : (int, int)
        The row and the column.

    Returns
    -------
    bool
        Whether a wall was removed.
    """
    return bool(_remove(None, editor.state, cell[0], cell[1]))


@compiled
def walls_of(editor: Editor) -> Mask:
    """Copy an editor's map.

    Parameters
    ----------
    editor : Editor
        What `edit` gave.

    Returns
    -------
    numpy.ndarray of bool
        The map, with True for a wall.
    """
    walls: Mask = blank(editor.height, editor.width, np.bool_)
    _read(None, editor.state, walls, None)
    return walls
