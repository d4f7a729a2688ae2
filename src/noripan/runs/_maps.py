"""Runs of maps."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from noripan import InputError, maps
from noripan._core import checks
from noripan._core.arrays import Mask
from noripan.maps import tooling
from noripan.maps.tooling import KINDS
from noripan.runs._job import Columns, Job, Row, with_defaults

if TYPE_CHECKING:
    from PIL.Image import Image

CELLS_A_SHARD, CELLS_A_CHUNK, MOST_ITEMS = 1 << 25, 1 << 21, 1 << 17
UNRECORDED = (("clearance", 1), ("openings", False))  # so that a run from before these settings is the same run


class Generate(Job):
    """`walls` is a map's cells in row-major order, 8 to a byte with the first in the high bit."""

    content = ("walls",)
    formats = ("txt", "csv", "npy", "png", "map", "tmx", "tmj")
    axes = ("path_length", "dead_ends")

    def __init__(self, /, kind: str = "scatter", where: Any = (), **parameters: Any) -> None:
        self._generator = KINDS[checks.choice("kind", kind, KINDS)]
        self._arguments = with_defaults(self._generator, parameters)
        if not isinstance(where, Iterable):
            raise InputError(f'where must be conditions, such as ["loops>3"], not {checks.shown(where)}')
        self._conditions = [
            tooling.Condition.parse(str(text)) for text in ([where] if isinstance(where, str) else where)
        ]
        self._shape = checks.size(parameters["height"], parameters["width"])
        self._cells = self._shape[0] * self._shape[1]
        recorded = {name: value for name, value in self._arguments.items() if (name, value) not in UNRECORDED}
        self.parameters = {"kind": kind, "where": sorted(map(str, self._conditions)), **recorded}
        self.shard_items = min(MOST_ITEMS, max(1, CELLS_A_SHARD // self._cells))

    def columns(self, seed: int, first: int, count: int, threads: int | None) -> Columns:
        step = max(1, CELLS_A_CHUNK // self._cells) * (threads or 1)
        chunks = [self._chunk(seed, first, at, min(step, count - at), threads) for at in range(0, count, step)]
        return {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}

    def _chunk(self, seed: int, first: int, offset: int, count: int, threads: int | None) -> Columns:
        walls = self._generator(**self._arguments, seed=seed, first=first + offset, count=count, threads=threads)
        metrics = maps.measure(walls, clearance=self._arguments["clearance"], threads=threads)
        columns: Columns = {"offset": offset + np.arange(count), "walls": np.packbits(walls.reshape(count, -1), axis=1)}
        columns |= {name: getattr(metrics, name) for name in tooling.METRICS}
        for end in ("start", "goal"):
            columns[f"{end}_row"], columns[f"{end}_col"] = getattr(metrics, end).T
        for condition in self._conditions:
            passes = condition.passes(columns[condition.metric])
            columns = {name: values[passes] for name, values in columns.items()}
        return columns

    def item(self, row: Row, seed: int) -> Mask:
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
