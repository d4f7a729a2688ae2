"""Runs of Flood-It levels."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from noripan import flood
from noripan._core import checks, files
from noripan.flood import tooling
from noripan.runs._job import Columns, Job, Row, with_defaults

if TYPE_CHECKING:
    from PIL.Image import Image


class Generate(Job):
    """`board` is the colors in row-major order, each in the fewest bits that hold any color, high bit first."""

    content = ("board", "solution")
    formats = ("txt", "json", "gif")
    axes = ("par", "borders")

    def __init__(self, /, **parameters: Any) -> None:
        self.parameters = with_defaults(flood.generate, parameters)
        self._shape = checks.size(parameters["height"], parameters["width"])
        self._start = checks.cell("start", self.parameters["start"], *self._shape)
        self._cells = self._shape[0] * self._shape[1]
        self._bits = max(1, (checks.integer("colors", parameters["colors"], 1) - 1).bit_length())
        # A proof takes about twice as long for each 25 more cells.
        self.shard_items = max(4, (1 << 16) >> self._cells // 25 >> 4 * (self.parameters["par"] is not None))

    def columns(self, seed: int, first: int, count: int, threads: int | None) -> Columns:
        made = flood.generate(**self.parameters, seed=seed, first=first, count=count, threads=threads)
        bits = np.unpackbits(made.board.reshape(count, -1, 1), axis=2)[:, :, -self._bits :]
        borders = sum(np.count_nonzero(np.diff(made.board, axis=axis), axis=(1, 2)) for axis in (1, 2))
        return {
            "board": np.packbits(bits.reshape(count, -1), axis=1),
            "solution": [tooling.spelled(level.solution) for level in made],
            "par": made.par,
            "borders": np.asarray(borders, np.int32),
        }

    def item(self, row: Row, seed: int) -> flood.Level:
        bits = np.unpackbits(np.frombuffer(row["board"], np.uint8), count=self._cells * self._bits)
        board = np.packbits(bits.reshape(*self._shape, -1), axis=2)[:, :, 0] >> np.uint8(8 - self._bits)
        return flood.Level(board, row["par"], tuple(int(symbol, 36) for symbol in row["solution"]))

    def text(self, row: Row, seed: int) -> str:
        level = self.item(row, seed)
        return tooling.level_text(row["index"], level.board, self._start, level.solution)

    def sheet(self, rows: list[Row], seed: int) -> "Image":
        return tooling.contact_sheet([(row["index"], self.item(row, seed)) for row in rows])

    def export(self, row: Row, seed: int, path: Path) -> None:
        level = self.item(row, seed)
        if path.suffix == ".gif":
            flood.save_gif(level.board, level.solution, path, start=self._start)
            return
        record = tooling.level_json(seed, row["index"], level.board, self._start, level.solution) + "\n"
        with files.replacing(path) as file:
            file.write((record if path.suffix == ".json" else self.text(row, seed)).encode())
