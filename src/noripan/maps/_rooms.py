"""Rooms and corridors."""

from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, memory
from noripan._core.arrays import Mask
from noripan._core.errors import InputError
from noripan._core.items import Items
from noripan.maps import _stack

USUAL_MIN_ROOM, USUAL_MAX_ROOM = 4, 10


@dataclass(frozen=True, eq=False)
class RoomLayout:
    """A map, and a (row, col, height, width) for the floor of each of its rooms."""

    walls: Mask
    rooms: NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class RoomLayouts(Items[RoomLayout]):
    """Item i has `room_counts[i]` rooms, and zeros in the rest of `rooms[i]`."""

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
    corridor_width: int = 1,
    loops: float = 0.2,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Mask:
    """Rooms with sides from `min_room` to `max_room` (4 to 10, or what fits), joined by corridors.

    `loops` is the chance of a second corridor between two parts of the map. `room_layout` also gives the rooms.

    >>> rooms(width=40, height=25, seed=1, count=3).shape
    (3, 25, 40)
    """
    settings = _settings(height, width, min_room, max_room, corridor_width, loops)
    walls = _generate(settings, seed, count, first, threads, listed=False).walls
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
    corridor_width: int = 1,
    loops: float = 0.2,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> RoomLayout | RoomLayouts:
    """The same maps as `rooms`, each with the rectangles of its rooms.

    >>> layout = room_layout(width=40, height=25, seed=1)
    >>> row, col, height, width = layout.rooms[0]
    >>> bool(layout.walls[row : row + height, col : col + width].any())
    False
    """
    settings = _settings(height, width, min_room, max_room, corridor_width, loops)
    layouts = _generate(settings, seed, count, first, threads, listed=True)
    return layouts[0] if count is None else layouts


_Settings = tuple[int, int, int, int, int, float]


def _settings(height: int, width: int, least: int | None, most: int | None, breadth: int, loops: float) -> _Settings:
    height, width = checks.size(height, width)
    breadth = _stack.fitting("corridor_width", breadth, height, width)
    if most is not None:
        most = min(checks.integer("max_room", most, 1), checks.MAX_SIDE)
    if least is None:
        least = max(breadth, min(USUAL_MIN_ROOM, most or USUAL_MIN_ROOM))
    else:
        least = _stack.fitting("min_room", least, height, width)
    most = most or max(least, USUAL_MAX_ROOM)
    if breadth > min(least, most):
        raise InputError(f"corridor_width is {breadth}, which is wider than a room of {min(least, most)}")
    if least > most:
        raise InputError(f"min_room is {least}, which is more than max_room, {most}")
    return height, width, least, most, breadth, checks.share("loops", loops)


def _generate(
    settings: _Settings, seed: int, count: int | None, first: int, threads: int | None, *, listed: bool
) -> RoomLayouts:
    height, width, least, _, breadth, _ = settings
    seed = checks.seed(seed)
    total, first = checks.items(count, first)
    gutter = breadth + 2
    down, across = (max(1, (_stack.inside(side) + gutter) // (least + gutter)) for side in (height, width))
    capacity = down * across if listed else 0
    boxes = memory.empty((total, capacity, 4), np.int32, scratch=total * height * width)
    made = RoomLayouts(_stack.empty(total, height, width, threads, 0), boxes, memory.empty((total,), np.int32))

    def work(context: batch.Context, start: int, stop: int) -> Any:
        outputs = made.walls[start:], boxes[start:] if listed else None, capacity, made.room_counts[start:]
        return _kernels.maps_rooms(context, *settings, seed, first + start, stop - start, *outputs)

    batch.run(work, total, height * width + 100, threads)
    return made
