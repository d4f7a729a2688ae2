"""Runs of maps."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from noripan import InputError, maps
from noripan._core import checks
from noripan._core.arrays import Mask
from noripan.maps import tooling
from noripan.maps.tooling import KINDS
from noripan.runs._job import Columns, Job, Row, recorded, with_defaults

if TYPE_CHECKING:
    from PIL.Image import Image

CELLS_A_SHARD, CELLS_A_CHUNK, MOST_ITEMS = 1 << 25, 1 << 21, 1 << 17
LEVEL_SETTINGS = ("locks", "spawns", "max_door", "safe_distance")


class Generate(Job):
    """`walls` is a map's cells in row-major order, 8 to a byte with the first in the high bit."""

    content: ClassVar[tuple[str, ...]] = ("walls",)
    formats: ClassVar[tuple[str, ...]] = ("txt", "csv", "npy", "png", "map", "tmx", "tmj")
    axes: ClassVar[tuple[str, ...]] = ("path_length", "dead_ends")
    _of_levels = False

    def __init__(self, /, kind: str = "scatter", where: Any = (), **parameters: Any) -> None:
        self._generator = KINDS[checks.choice("kind", kind, KINDS)]
        self._arguments = with_defaults(self._generator, parameters)
        if not isinstance(where, Iterable):
            raise InputError(f'where must be conditions, such as ["loops>3"], not {checks.shown(where)}')
        texts = [where] if isinstance(where, str) else where
        self._conditions = [tooling.Condition.parse(str(text), levels=self._of_levels) for text in texts]
        self._shape = checks.size(parameters["height"], parameters["width"])
        self._cells = self._shape[0] * self._shape[1]
        self.parameters = {"kind": kind, "where": sorted(map(str, self._conditions)), **recorded(self._arguments)}
        self.shard_items = min(MOST_ITEMS, max(1, CELLS_A_SHARD // self._cells))

    def columns(self, seed: int, first: int, count: int, threads: int | None) -> Columns:
        step = max(1, CELLS_A_CHUNK // self._cells) * (threads or 1)
        chunks = [self._chunk(seed, first, at, min(step, count - at), threads) for at in range(0, count, step)]
        return {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}

    def _chunk(self, seed: int, first: int, offset: int, count: int, threads: int | None) -> Columns:
        columns = self._drawn(seed, first + offset, count, threads)
        columns["offset"] += offset
        for condition in self._conditions:
            passes = condition.passes(columns[condition.metric])
            columns = {name: values[passes] for name, values in columns.items()}
        return columns

    def _drawn(self, seed: int, first: int, count: int, threads: int | None) -> Columns:
        walls = self._generator(**self._arguments, seed=seed, first=first, count=count, threads=threads)
        return self._measured(walls, threads)

    def _measured(self, walls: Mask, threads: int | None) -> Columns:
        count = len(walls)
        metrics = maps.measure(walls, clearance=self._arguments["clearance"], threads=threads)
        columns: Columns = {"offset": np.arange(count), "walls": np.packbits(walls.reshape(count, -1), axis=1)}
        columns |= {name: getattr(metrics, name) for name in tooling.METRICS}
        for end in ("start", "goal"):
            columns[f"{end}_row"], columns[f"{end}_col"] = getattr(metrics, end).T
        return columns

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


class Populate(Generate):
    """Maps that take no level are dropped. `places` is the (row, col), as little-endian int16, of the start, the goal,
    the keys, `max_door` cells of each door with -1 for those that it lacks, and the spawns."""

    content = ("walls", "places")
    formats = tooling.LEVEL_FORMATS
    axes = tuple(tooling.LEVEL_METRICS)
    _of_levels = True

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

    def _drawn(self, seed: int, first: int, count: int, threads: int | None) -> Columns:
        levels = self._maker(seed=seed, first=first, count=count, threads=threads)
        kept = len(levels)
        measured = self._measured(levels.walls if kept else np.ones((1, *self._shape), np.bool_), threads)
        columns = {name: values[:kept] for name, values in measured.items()}
        columns["offset"] = (levels.indexes - np.uint64(first)).astype(np.int64)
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
