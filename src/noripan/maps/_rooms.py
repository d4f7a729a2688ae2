"""Rooms and corridors."""

from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, memory
from noripan._core.arrays import Mask
from noripan._core.items import Items
from noripan.maps import _batches

DEFAULT = _kernels.maps_rooms_options()


@dataclass(frozen=True, eq=False)
class RoomLayout:
    """A map with the rectangles of its rooms.

    Attributes
    ----------
    walls : numpy.ndarray of bool
        The map.
    rooms : numpy.ndarray of int32
        A (row, col, height, width) for the floor of each room.
    """

    walls: Mask
    rooms: NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class RoomLayouts(Items[RoomLayout]):
    """A batch of layouts. It has a length, and indexes to a `RoomLayout`.

    Attributes
    ----------
    walls : numpy.ndarray of bool
        The stack of maps.
    rooms : numpy.ndarray of int32
        For each map, the rectangles of its rooms and then zeros.
    room_counts : numpy.ndarray of int32
        How many rooms each map has.
    """

    walls: Mask
    rooms: NDArray[np.int32]
    room_counts: NDArray[np.int32]

    def _item(self, index: int) -> RoomLayout:
        return RoomLayout(self.walls[index], self.rooms[index, : self.room_counts[index]])


def rooms(
    *,
    width: int,
    height: int,
    seed: int,
    min_room: int | None = None,
    max_room: int | None = None,
    corridor_width: int = DEFAULT.corridor_width,
    loops: float = DEFAULT.loops,
    clearance: int = DEFAULT.clearance,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Mask:
    """Make rooms, joined by corridors. `room_layout` gives their rectangles too.

    Parameters
    ----------
    width, height : int
        The size of the map, in cells.
    seed : int
        From 0 to 2**64 - 1. An item depends only on the parameters, the seed and its index.
    min_room, max_room : int, optional
        The shortest and the longest side of a room. They are 4 and 10, or else what suits the other and
        `corridor_width`.
    corridor_width : int, optional
        The width of the corridors.
    loops : float, optional
        The chance of a second corridor between two parts of the map.
    clearance : int, optional
        The side of a square unit that can go wherever it fits. Corridors are at least as wide.
    count : int, optional
        How many maps to make. Without it, the result is one map and not a stack.
    first : int, optional
        The index of the first item.
    threads : int, optional
        How many threads may share the work. The default is one for each core.

    Returns
    -------
    numpy.ndarray of bool
        True for a wall, in the shape (height, width), or with `count` (count, height, width).

    Examples
    --------
    >>> rooms(width=40, height=25, seed=1, count=3).shape
    (3, 25, 40)
    """
    options = _kernels.maps_rooms_options(
        width=width,
        height=height,
        min_room=min_room,
        max_room=max_room,
        corridor_width=corridor_width,
        loops=loops,
        clearance=clearance,
    )
    walls = _generate(options, seed, count, first, threads, listed=False).walls
    return walls[0] if count is None else walls


@overload
def room_layout(*, count: None = None, **settings: Any) -> RoomLayout: ...
@overload
def room_layout(*, count: int, **settings: Any) -> RoomLayouts: ...
def room_layout(  # type: ignore[misc]
    *,
    width: int,
    height: int,
    seed: int,
    min_room: int | None = None,
    max_room: int | None = None,
    corridor_width: int = DEFAULT.corridor_width,
    loops: float = DEFAULT.loops,
    clearance: int = DEFAULT.clearance,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> RoomLayout | RoomLayouts:
    """Make the same maps as `rooms`, each with the rectangles of its rooms.

    Parameters
    ----------
    width, height : int
        The size of the map, in cells.
    seed : int
        From 0 to 2**64 - 1. An item depends only on the parameters, the seed and its index.
    min_room, max_room : int, optional
        The shortest and the longest side of a room. They are 4 and 10, or else what suits the other and
        `corridor_width`.
    corridor_width : int, optional
        The width of the corridors.
    loops : float, optional
        The chance of a second corridor between two parts of the map.
    clearance : int, optional
        The side of a square unit that can go wherever it fits. Corridors are at least as wide.
    count : int, optional
        How many maps to make. Without it, the result is one map and not a stack.
    first : int, optional
        The index of the first item.
    threads : int, optional
        How many threads may share the work. The default is one for each core.

    Returns
    -------
    RoomLayout or RoomLayouts
        One layout, or with `count` a batch.

    Examples
    --------
    >>> layout = room_layout(width=40, height=25, seed=1)
    >>> row, col, height, width = layout.rooms[0]
    >>> bool(layout.walls[row : row + height, col : col + width].any())
    False
    """
    options = _kernels.maps_rooms_options(
        width=width,
        height=height,
        min_room=min_room,
        max_room=max_room,
        corridor_width=corridor_width,
        loops=loops,
        clearance=clearance,
    )
    layouts = _generate(options, seed, count, first, threads, listed=True)
    return layouts[0] if count is None else layouts


def _generate(
    options: _kernels.maps_rooms_options, seed: int, count: int | None, first: int, threads: int | None, *, listed: bool
) -> RoomLayouts:
    most_rooms, cells = _kernels.maps_max_rooms(options), options.height * options.width
    seed, capacity = checks.seed(seed), most_rooms if listed else 0
    total, first = checks.items(count, first)
    boxes = memory.empty((total, capacity, 4), np.int32, scratch=total * cells)
    made = RoomLayouts(_batches.empty(options, total, threads, 0), boxes, memory.empty((total,), np.int32))

    def work(context: batch.Context, start: int, stop: int) -> int:
        outputs = made.walls[start:], boxes[start:] if listed else None, capacity, made.room_counts[start:]
        return _kernels.maps_make_rooms(context, options, seed, first + start, stop - start, *outputs)

    batch.run(work, total, cells + 100, threads)
    return made
