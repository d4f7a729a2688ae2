"""What a level holds, as the one list that each of its formats draws from."""

from dataclasses import dataclass, field, fields
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noripan._core import checks
from noripan._core.arrays import Mask
from noripan._core.checks import Cell
from noripan._core.errors import InputError

Cells = tuple[Cell, ...]
Color = tuple[int, int, int]

TILESET_IMAGE = "noripan-tiles.png"
FLOOR, WALL, ROOM = (236, 230, 216), (52, 61, 78), (222, 212, 190)
START, GOAL = (30, 150, 80), (20, 20, 20)
LOCKS = ((225, 135, 0), (30, 125, 225), (160, 70, 215), (0, 160, 160), (215, 70, 150), (130, 140, 20))
SPAWNS = ((220, 60, 50), (140, 95, 50), (90, 190, 110), (240, 130, 180), (110, 120, 140), (90, 190, 230))


@dataclass(frozen=True, eq=False)
class Content:
    """The fields of a `Level`, apart from the methods that use the formats."""

    walls: Mask = field(repr=False)
    start: Cell
    goal: Cell
    keys: Cells
    doors: tuple[Cells, ...]
    spawns: dict[str, Cells]
    solution_length: int
    backtracking: int
    rooms: NDArray[np.int32] = field(repr=False)
    clearance: int

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Content):
            return NotImplemented
        pairs = ((getattr(self, each.name), getattr(other, each.name)) for each in fields(self))
        return all(np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b for a, b in pairs)


class Thing(NamedTuple):
    kind: str  # start, goal, key, door or spawn
    name: str
    cells: Cells
    color: Color
    lock: int | None = None


def things_of(level: Content) -> list[Thing]:
    things = [Thing("start", "start", (level.start,), START), Thing("goal", "goal", (level.goal,), GOAL)]
    for lock, (key, door) in enumerate(zip(level.keys, level.doors, strict=True)):
        for kind, cells in (("key", (key,)), ("door", door)):
            things.append(Thing(kind, f"{kind} {lock}", cells, LOCKS[lock % len(LOCKS)], lock))
    for number, (name, cells) in enumerate(level.spawns.items()):
        things.append(Thing("spawn", name, cells, SPAWNS[number % len(SPAWNS)]))
    return things


def spawn_name(name: object) -> str:
    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise InputError(f"a spawn's name must be printable text, not {checks.shown(name)}")
    return str(name)
