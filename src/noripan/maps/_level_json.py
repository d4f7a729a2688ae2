"""Our own file of one level."""

from typing import Any

import numpy as np

from noripan._core import checks, documents, files
from noripan._core.arrays import Mask
from noripan._core.errors import InputError, naming
from noripan.maps._level_things import Content, spawn_name
from noripan.maps._text import to_text

FORMAT, VERSION = "noripan-maps-level", 1
FIGURES = ("solution_length", "backtracking")
KEYS = ("walls", "start", "goal", "keys", "doors", "spawns", *FIGURES, "rooms", "clearance")


def content_of(level: Content) -> dict[str, Any]:
    content = {key: getattr(level, key) for key in KEYS}
    return content | {"walls": to_text(level.walls).split(), "rooms": level.rooms.tolist()}


def encoded(level: Content) -> bytes:
    return documents.encoded(FORMAT, VERSION, content_of(level) | {"spawns": documents.Lines(level.spawns)})


def read(path: files.PathLike, encoding: str | None) -> dict[str, Any]:
    """The fields of a `Level`."""
    return fields_of(documents.read_json(path, encoding), path)


def fields_of(document: dict[str, Any], path: files.PathLike) -> dict[str, Any]:
    documents.require_format(document, path, FORMAT, VERSION)
    with naming(path):
        if missing := [key for key in KEYS if key not in document]:
            raise InputError(f'it has no "{missing[0]}"')
        places = _Places(walls := _walls(document["walls"]))
        found: dict[str, Any] = {"walls": walls, "rooms": _rooms(document["rooms"], *walls.shape)}
        found |= {end: places.cell(end, document[end]) for end in ("start", "goal")}
        found["keys"] = places.cells("keys", document["keys"])
        doors = enumerate(_listed("doors", document["doors"]))
        found["doors"] = tuple(places.cells(f"doors[{lock}]", door) for lock, door in doors)
        if len(found["keys"]) != len(found["doors"]) or not all(found["doors"]):
            raise InputError("each key must have one door, and each door at least one cell")
        if not isinstance(spawns := document["spawns"], dict):
            raise InputError(f"spawns must be an object that gives each name's cells, not {checks.shown(spawns)}")
        found["spawns"] = {spawn_name(name): places.cells(f"spawns[{name!r}]", spawns[name]) for name in spawns}
        found |= {name: checks.integer(name, document[name], 0) for name in FIGURES}
        return found | {"clearance": checks.integer("clearance", document["clearance"], 1, min(walls.shape))}


class _Places:
    """Cells that must be floor, and hold one thing each."""

    def __init__(self, walls: Mask) -> None:
        self.walls, self.holders = walls, dict[checks.Cell, str]()

    def cell(self, name: str, value: Any) -> checks.Cell:
        cell = checks.cell(name, value, *self.walls.shape)
        if self.walls[cell]:
            raise InputError(f"{name} {cell} is a wall")
        if self.holders.setdefault(cell, name) != name:
            raise InputError(f"{name} and {self.holders[cell]} are both at {cell}")
        return cell

    def cells(self, name: str, value: Any) -> tuple[checks.Cell, ...]:
        return tuple(self.cell(f"{name}[{index}]", each) for index, each in enumerate(_listed(name, value)))


def _listed(name: str, value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"{name} must be a list, not {checks.shown(value)}")
    return value


def _walls(value: Any) -> Mask:
    rows = _listed("walls", value)
    for index, row in enumerate(rows):
        if not isinstance(row, str) or row.strip("#.") or len(row) != len(rows[0]):
            raise InputError(f"walls[{index}] must be text of '#' and '.' as long as walls[0], not {checks.shown(row)}")
    shape = checks.size(len(rows), len(rows[0]) if rows else 0)
    return np.asarray(np.frombuffer("".join(rows).encode(), np.uint8).reshape(shape) == ord("#"))


def _rooms(value: Any, height: int, width: int) -> Any:
    for index, room in enumerate(_listed("rooms", value)):
        if len(_listed(name := f"rooms[{index}]", room)) != 4:
            raise InputError(f"{name} must be [row, col, height, width], not {checks.shown(room)}")
        row, col = checks.cell(name, room[:2], height, width)
        checks.integer(f"the height of {name}", room[2], 1, height - row)
        checks.integer(f"the width of {name}", room[3], 1, width - col)
    return np.array(value, np.int32).reshape(-1, 4)
