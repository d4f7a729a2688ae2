"""Runs of Flood-It levels, and of games on one board."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from noripan import flood
from noripan._core import checks, files
from noripan._core.arrays import Array
from noripan.flood import tooling
from noripan.runs import _columns
from noripan.runs._job import Columns, Job, Row, with_defaults

if TYPE_CHECKING:
    from PIL.Image import Image

START_MARK = 128
CELLS_PLAYED_PER_SHARD, MOST_GAMES = 1 << 25, 1 << 19


class Generate(Job):
    """`board` is the colors in row-major order, each in the fewest bits that hold any color, high bit first."""

    content = ("board", "solution")
    formats = ("txt", "json", "gif")
    axes = ("par", "borders")

    def __init__(self, /, **parameters: Any) -> None:
        self.parameters = self._arguments = with_defaults(flood.generate, parameters)
        self._shape = checks.size(parameters["height"], parameters["width"])
        self._start = checks.cell("start", self.parameters["start"], *self._shape)
        self._cells = self._shape[0] * self._shape[1]
        self._bits = max(1, (checks.integer("colors", parameters["colors"], 1) - 1).bit_length())
        # A proof takes about twice as long for each 25 more cells.
        self.shard_items = max(4, (1 << 16) >> self._cells // 25 >> 4 * (self.parameters["par"] is not None))

    def columns(self, seed: int, first: int, count: int) -> Columns:
        made = flood.generate(**self._arguments, seed=seed, first=first, count=count)
        bits = np.unpackbits(made.board.reshape(count, -1, 1), axis=2)[:, :, -self._bits :]
        borders = sum(np.count_nonzero(np.diff(made.board, axis=axis), axis=(1, 2)) for axis in (1, 2))
        return {
            "board": np.packbits(bits.reshape(count, -1), axis=1),
            "solution": [tooling.spelled(level.solution) for level in made],
            "par": made.par,
            "borders": np.asarray(borders, np.int32),
        }

    def _boards(self, packed: Array) -> Array:
        bits = np.unpackbits(packed, axis=1, count=self._cells * self._bits).reshape(-1, *self._shape, self._bits)
        boards: Array = (bits << np.arange(self._bits, dtype=np.uint8)[::-1]).sum(axis=3, dtype=np.uint8)
        return boards

    def grids(self, table: pa.Table) -> dict[str, Array]:
        """A mirrored board is the same level only if the start is mirrored with it, so that cell is marked."""
        boards = self._boards(_columns.bytes_of(table["board"].combine_chunks()))
        boards[:, self._start[0], self._start[1]] |= START_MARK
        return {"board": boards}

    def item(self, row: Row, seed: int) -> flood.Level:
        board = self._boards(np.frombuffer(row["board"], np.uint8)[None])[0]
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


class Simulate(Job):
    axes = ("moves_used", "won")

    def __init__(self, /, **parameters: Any) -> None:
        self.parameters = self._arguments = with_defaults(flood.simulate, parameters)
        flood.simulate(**self._arguments, games=0, seed=0)
        self.shard_items = min(MOST_GAMES, CELLS_PLAYED_PER_SHARD // np.size(parameters["board"]))

    def columns(self, seed: int, first: int, count: int) -> Columns:
        return dict(vars(flood.simulate(**self._arguments, games=count, seed=seed, first=first)))
