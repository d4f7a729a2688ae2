"""A level, and a batch of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import memory
from noripan._core.arrays import Array, Mask
from noripan._core.files import PathLike
from noripan._core.items import Items
from noripan.maps._level_things import Cells, Content


@dataclass(frozen=True, eq=False)
class Level(Content):
    """A map with a start, a goal, locks and spawns, as `populate` makes it. Levels with the same content are equal.

    Attributes
    ----------
    walls : numpy.ndarray of bool
        The map. A door's cells are floor in it.
    start, goal : (int, int)
        The goal is as far from the start as any cell.
    keys : tuple of (int, int)
        A cell for each lock, in the order of play.
    doors : tuple of tuple of (int, int)
        The cells that each key opens. They may lie across several passages.
    spawns : dict of str to tuple of (int, int)
        Each name's cells.
    solution_length : int
        The fewest steps from the start to the goal, fetching each key before its door.
    backtracking : int
        How many of those steps lead away from the goal, as measured with all doors open.
    rooms : numpy.ndarray of int32
        A (row, col, height, width) for each room, if the map came as a `RoomLayout`.
    clearance : int
        The side of the unit that it was made for.
    """

    @memory.guarded
    def save(self, path: PathLike) -> None:
        """Write the level, whole or not at all, in the format that the suffix names.

        Parameters
        ----------
        path : str or os.PathLike
            A .json file for `Level.load`, a .tmx or .tmj file for Tiled, an .ldtk project, or a .png picture with a
            legend. A Tiled map gets a tileset image beside it.
        """
        from noripan.maps import _level_files

        _level_files.save(self, path)

    @classmethod
    @memory.guarded
    def load(cls, path: PathLike, *, encoding: str | None = None) -> "Level":
        """Read a level that `save` wrote as .json.

        Parameters
        ----------
        path : str or os.PathLike
            The file.
        encoding : str, optional
            Its encoding, such as "cp1251". By default it is detected.

        Returns
        -------
        Level
            The level. Its cells are checked to be floor and distinct, but it is not solved again.
        """
        from noripan.maps import _level_json

        return cls(**_level_json.read(path, encoding))


@dataclass(frozen=True, eq=False)
class Levels(Items[Level]):
    """A batch of levels. It has a length, and indexes to a `Level`.

    Attributes
    ----------
    indexes : numpy.ndarray of uint64
        Each level's item, which is `first` plus its map's place in the stack.
    walls, start, goal, keys, solution_length, backtracking : numpy.ndarray
        That field of `Level` for each level.
    doors : numpy.ndarray of int32
        For each level and lock, the (row, col) of the door's cells and then (-1, -1).
    spawn_cells : numpy.ndarray of int32
        For each level, the (row, col) of the spawns of each name in turn.
    spawn_counts : dict of str to int
        How many spawns each name has.
    rooms : numpy.ndarray of int32
        For each level, the rectangles of its rooms and then zeros.
    clearance : int
        The side of the unit that they were made for.
    """

    indexes: NDArray[np.uint64]
    walls: Mask
    start: NDArray[np.int32]
    goal: NDArray[np.int32]
    keys: NDArray[np.int32]
    doors: NDArray[np.int32]
    spawn_cells: NDArray[np.int32]
    spawn_counts: dict[str, int]
    solution_length: NDArray[np.int64]
    backtracking: NDArray[np.int64]
    rooms: NDArray[np.int32]
    clearance: int

    @property
    def spawns(self) -> dict[str, NDArray[np.int32]]:
        """Each name's part of `spawn_cells`."""
        ends = np.cumsum(list(self.spawn_counts.values()), dtype=int)
        return dict(zip(self.spawn_counts, np.split(self.spawn_cells, ends, axis=1), strict=False))

    def __len__(self) -> int:
        return len(self.indexes)

    def _item(self, index: int) -> Level:
        record = self.start[index], self.goal[index], self.solution_length[index], self.backtracking[index]
        places = self.keys[index], self.doors[index], self.spawn_cells[index]
        return level_of(self.walls[index], record, places, self.spawn_counts, self.rooms[index], self.clearance)


def level_of(
    walls: Mask, record: Any, places: Sequence[Array], spawn_counts: dict[str, int], rooms: Array, clearance: int
) -> Level:
    """From what the kernel writes: a `noripan_maps_level`, and the keys, doors and spawns."""
    start, goal, solution_length, backtracking = record
    keys, doors, cells = (each.tolist() for each in places)
    unnamed = iter(cells)
    return Level(
        walls,
        tuple(start.tolist()),
        tuple(goal.tolist()),
        _cells(keys),
        tuple(map(_cells, doors)),
        {name: _cells(islice(unnamed, count)) for name, count in spawn_counts.items()},
        int(solution_length),
        int(backtracking),
        rooms[rooms[:, 2] > 0] if len(rooms) else rooms,
        clearance,
    )


def _cells(pairs: Iterable[list[int]]) -> Cells:
    return tuple([(row, col) for row, col in pairs if row >= 0])
