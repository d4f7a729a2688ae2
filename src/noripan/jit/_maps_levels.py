"""Levels for compiled code. Users find these in `noripan.jit.maps`."""

from typing import Any, NamedTuple

import numpy as np

from noripan._core import _kernels
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan._core.numba_calls import compiled, kernel, size
from noripan._core.numba_options import with_options
from noripan._core.values import Cell

_populate = kernel("maps_populate")
_LEVEL, _MAX_DOOR = _kernels.maps_level_dtype, _kernels.maps_populate_options().max_door


class Level(NamedTuple):
    """What `populate` gives. Cells are rows of (row, col).

    Attributes
    ----------
    start, goal : (int, int)
        The goal is as far from the start as any cell.
    keys : numpy.ndarray of int32
        A cell for each lock.
    doors : numpy.ndarray of int32
        For each lock, its door's cells and then (-1, -1).
    spawns : numpy.ndarray of int32
        The cells of each kind in turn.
    solution_length, backtracking : int
        As in `noripan.maps.Level`.
    """

    start: Cell
    goal: Cell
    keys: Array
    doors: Array
    spawns: Array
    solution_length: int
    backtracking: int


@with_options(_kernels.maps_populate_options)
def populate(
    options: Any, walls: Array, seed: int, index: int = 0, locks: int = 0, spawns: Any = None, max_door: int = _MAX_DOOR
) -> Level:
    """Place a start, a goal, doors with their keys, and spawns on a map.

    Parameters
    ----------
    walls : numpy.ndarray
        A grid of bool or uint8, in which any nonzero cell is a wall and the floor is one region.
    seed : int
        From 0 to 2**64 - 1.
    index : int, optional
        Which item of the seed to make.
    locks : int, optional
        How many doors to place, each with its key.
    spawns : numpy.ndarray of int32, optional
        A row of (count, bias) for each kind of spawn. The bias is 0 for anywhere, 1 for dead ends, 2 for near the
        start and 3 for far from it.
    max_door : int, optional
        The most cells that a door may have.

    Returns
    -------
    Level
        The level.
    """
    height, width = size(walls)
    kinds = _kind_count(spawns)
    spawn_count = _populate(None, options, None, 0, height, width, spawns, kinds, seed, index, None, None, None, None)
    records, cells = np.empty(1, _LEVEL), np.full((spawn_count, 2), -1, np.int32)
    keys, doors = np.full((locks, 2), -1, np.int32), np.full((locks, max_door, 2), -1, np.int32)
    _populate(None, options, walls, 1, height, width, spawns, kinds, seed, index, records, keys, doors, cells)
    return _level(records, keys, doors, cells)


@compiled
def _kind_count(spawns: Any) -> int:
    if spawns is None:
        return 0
    count, columns = size(spawns)
    if columns != 2:
        raise InputError("spawns must have a row of (count, bias) for each kind")
    return count


@compiled
def _level(records: Array, keys: Array, doors: Array, spawns: Array) -> Level:
    found = records[0]
    start, goal = (found.start[0], found.start[1]), (found.goal[0], found.goal[1])
    return Level(start, goal, keys, doors, spawns, found.solution_length, found.backtracking)
