"""Runs of maps."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
import pyarrow as pa

from noripan import InputError, maps
from noripan._core import checks
from noripan._core.arrays import Array, Mask
from noripan.maps import tooling
from noripan.maps.tooling import KINDS
from noripan.runs import _columns
from noripan.runs._job import BATCH_ARGUMENTS, MADE, Columns, Job, Row, recorded, with_defaults

if TYPE_CHECKING:
    from PIL.Image import Image

CELLS_PER_SHARD, CELLS_PER_CHUNK, MOST_ITEMS = 1 << 25, 1 << 21, 1 << 17
LEVEL_SETTINGS = ("locks", "spawns", "max_door", "safe_distance")


class Generate(Job):
    """`walls` is a map's cells in row-major order, 8 to a byte with the first in the high bit."""

    content: ClassVar[tuple[str, ...]] = ("walls",)
    formats: ClassVar[tuple[str, ...]] = ("txt", "csv", "npy", "png", "map", "tmx", "tmj")
    axes: ClassVar[tuple[str, ...]] = ("path_length", "dead_ends")

    def __init__(self, /, kind: str = "scatter", **parameters: Any) -> None:
        self._generator = KINDS[checks.choice("kind", kind, KINDS)]
        self._fix(kind, with_defaults(self._generator, parameters))

    def _fix(self, kind: str, arguments: dict[str, Any]) -> None:
        self._arguments, self._shape = arguments, checks.size(arguments["height"], arguments["width"])
        self._cells = self._shape[0] * self._shape[1]
        self.parameters = {"kind": kind, "where": [], **recorded(arguments)}
        self.shard_items = min(MOST_ITEMS, max(1, CELLS_PER_SHARD // self._cells))
        self.chunk_items = max(1, CELLS_PER_CHUNK // self._cells)

    def columns(self, seed: int, first: int, count: int) -> Columns:
        return self._measured(self._generator(**self._arguments, seed=seed, first=first, count=count))

    def _measured(self, walls: Mask) -> Columns:
        metrics = maps.measure(walls, clearance=self._arguments["clearance"])
        columns: Columns = {"walls": walls} | {name: getattr(metrics, name) for name in tooling.METRICS}
        for end in ("start", "goal"):
            columns[f"{end}_row"], columns[f"{end}_col"] = getattr(metrics, end).T
        return columns

    def grids(self, table: pa.Table) -> dict[str, Array]:
        return {"walls": _columns.from_arrow(table["walls"], _columns.Layout("bool", self._shape))}

    def item(self, row: Row, seed: int) -> Any:
        return (
            np.unpackbits(np.frombuffer(row["walls"], np.uint8), count=self._cells).reshape(self._shape).view(np.bool_)
        )

    def text(self, row: Row, seed: int) -> str:
        return tooling.to_text(self.item(row, seed))

    def sheet(self, rows: list[Row], seed: int) -> "Image":
        from noripan._core import pictures

        pictures.require_room(len(rows), *self._shape)
        stack = np.stack([self.item(row, seed) for row in rows])
        return tooling.contact_sheet(stack, [str(row["index"]) for row in rows])

    def export(self, row: Row, seed: int, path: Path) -> None:
        maps.save(self.item(row, seed), path)


class Chunk(Generate):
    """Item `i` is the chunk `i // across` rows and `i % across` columns from the one at `row` and `col`."""

    def __init__(self, /, kind: str = "caves", across: int = 1, row: int = 0, col: int = 0, **parameters: Any) -> None:
        self._fix(kind, with_defaults(maps.chunk, parameters, (*BATCH_ARGUMENTS, "kind", "row", "col")))
        self._across = checks.integer("across", across, 1, 2**31)
        self._corner = [checks.integer(name, each, -(2**31), 2**31 - 1) for name, each in (("row", row), ("col", col))]
        self.parameters |= {"across": across, "row": row, "col": col}

    def columns(self, seed: int, first: int, count: int) -> Columns:
        checks.integer("the index of a chunk", first + count - 1, 0, 2**62)
        rows, cols = np.divmod(np.arange(first, first + count), self._across) + np.array(self._corner)[:, None]
        walls = maps.chunk(self.parameters["kind"], row=rows, col=cols, seed=seed, **self._arguments)
        return self._measured(walls) | {"row": rows, "col": cols}


class Populate(Generate):
    """`places` is the (row, col), as little-endian int16, of the start, the goal, the keys, `max_door` cells of each
    door with -1 for those that it lacks, and the spawns."""

    content = ("walls", "places")
    formats = tooling.LEVEL_FORMATS
    axes = tuple(tooling.LEVEL_METRICS)

    def __init__(self, /, **parameters: Any) -> None:
        defaults = with_defaults(maps.populate, {"walls": None})
        settings = {name: parameters.pop(name, defaults[name]) for name in LEVEL_SETTINGS}
        super().__init__(**parameters)
        if isinstance(spawns := settings["spawns"], list) and all(_is_named_kind(each) for each in spawns):
            settings["spawns"] = {name: wish for name, *wish in spawns}
        names, kinds = tooling.kinds_of(settings["spawns"])
        biases = {number: name for name, number in tooling.BIASES.items()}
        # A list, because their order tells, and that of a manifest's keys does not.
        listed = [[name, count, biases[bias]] for name, (count, bias) in zip(names, kinds.tolist(), strict=True)]
        self.parameters |= settings | {"spawns": listed}
        self._maker = tooling.LevelMaker(partial(self._generator, **self._arguments), settings)
        self._spawn_counts = dict(zip(names, kinds[:, 0].tolist(), strict=True))
        self._locks = checks.integer("locks", settings["locks"], 0)
        self._max_door = checks.integer("max_door", settings["max_door"], 1)

    def columns(self, seed: int, first: int, count: int) -> Columns:
        levels = self._maker(seed=seed, first=first, count=count, skip_unfit=count > 1)
        kept = len(levels)
        measured = self._measured(levels.walls if kept else np.ones((1, *self._shape), np.bool_))
        columns = {name: values[:kept] for name, values in measured.items()}
        columns[MADE] = np.isin(np.arange(count), (levels.indexes - np.uint64(first)).astype(np.int64))
        for end in ("start", "goal"):
            columns[f"{end}_row"], columns[f"{end}_col"] = getattr(levels, end).T
        doors = levels.doors.reshape(kept, self._locks * self._max_door, 2)
        cells = np.hstack([levels.start[:, None], levels.goal[:, None], levels.keys, doors, levels.spawn_cells])
        columns["places"] = cells.astype("<i2").view(np.uint8).reshape(kept, 4 * cells.shape[1])
        return columns | {name: getattr(levels, name) for name in tooling.LEVEL_METRICS}

    def item(self, row: Row, seed: int) -> maps.Level:
        cells = np.frombuffer(row["places"], "<i2").astype(np.int32).reshape(-1, 2)
        lengths = [1, 1, self._locks, self._locks * self._max_door]
        if len(cells) != sum(lengths) + sum(self._spawn_counts.values()):
            raise InputError("the run's rows do not have the locks and spawns that its manifest names")
        start, goal, keys, doors, spawns = np.split(cells, np.cumsum(lengths))
        # Rooms are not stored, since a seed's maps never change.
        made = self._maker.maps(seed=seed, first=row["index"], count=1) if self._generator is maps.rooms else None
        rooms = np.zeros((0, 4), np.int32) if made is None else made.rooms[0]
        record = start[0], goal[0], row["solution_length"], row["backtracking"]
        places = keys, doors.reshape(self._locks, self._max_door, 2), spawns
        walls, clearance = super().item(row, seed), self._arguments["clearance"]
        return tooling.level_of(walls, record, places, self._spawn_counts, rooms, clearance)

    def text(self, row: Row, seed: int) -> str:
        return tooling.level_text(self.item(row, seed))

    def sheet(self, rows: list[Row], seed: int) -> "Image":
        from noripan._core import pictures

        pictures.require_room(len(rows), *self._shape)
        return tooling.level_sheet([self.item(row, seed) for row in rows], [str(row["index"]) for row in rows])

    def export(self, row: Row, seed: int, path: Path) -> None:
        self.item(row, seed).save(path)


def _is_named_kind(value: object) -> bool:
    return isinstance(value, list) and len(value) == 3 and isinstance(value[0], str)
