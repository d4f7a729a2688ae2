"""Runs of crossword stages."""

import hashlib
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from noripan import InputError, crossword
from noripan._core.arrays import Array
from noripan.crossword import tooling
from noripan.runs._job import Columns, Job, Row, input_path, with_defaults

if TYPE_CHECKING:
    from PIL.Image import Image

BLOCK, SHOWN, BLANK = (52, 61, 78), (86, 180, 233), (236, 230, 216)
READING = ("encoding", "header", "columns", "sheet")  # how to read the word list; recorded only when given


class Generate(Job):
    """`grid` is rows joined by "/", and `blanks` a bit for each cell. Clues come from the word list when it is read."""

    version = tooling.STAGE_VERSION
    content = ("grid", "blanks", "tray")
    formats = ("json", "ipuz", "xd", "puz", "html")
    axes = ("letters", "blank_count")
    shard_items = 2048

    def __init__(self, /, **parameters: Any) -> None:
        self._reading = {name: value for name in READING if (value := parameters.pop(name, None)) is not None}
        self._arguments = with_defaults(crossword.generate, parameters)
        if not isinstance(words := self._arguments["words"], str) or words not in ("ko", "en"):
            self._arguments["words"] = input_path("words", words)
        if isinstance(self._reading.get("columns"), tuple):  # as the manifest will give it back
            self._reading["columns"] = list(self._reading["columns"])
        self.parameters = self._arguments | self._reading

    @cached_property
    def _words(self) -> crossword.WordList:
        return tooling.resolve(self.parameters["words"], **self._reading)

    def input_hashes(self) -> dict[str, str]:
        return {"words": hashlib.sha256(self._words.to_bytes()).hexdigest()}

    def columns(self, seed: int, first: int, count: int) -> Columns:
        arguments: dict[str, Any] = self._arguments | {"words": self._words}
        made = crossword.generate(**arguments, seed=seed, first=first, count=count)
        letters, blank_counts = made.grid > 0, made.blanks.sum(axis=(1, 2), dtype=np.int32)
        return {
            "grid": ["/".join(tooling.decode_grid(codes)) for codes in made.grid],
            "blanks": np.packbits(made.blanks.reshape(count, -1), axis=1),
            "tray": [tooling.decode(tray[:length]) for tray, length in zip(made.tray, blank_counts, strict=True)],
            "entries": _run_starts(letters) + _run_starts(letters.swapaxes(1, 2)),
            "letters": letters.sum(axis=(1, 2), dtype=np.int32),
            "blank_count": blank_counts,
        }

    def grids(self, table: pa.Table) -> dict[str, Array]:
        return {"grid": np.stack([tooling.encode_grid(grid.split("/")) for grid in table["grid"].to_pylist()])}

    def _stages(self, row: Row) -> crossword.Puzzles:
        codes = tooling.encode_grid(row["grid"].split("/"))
        blanks = np.unpackbits(np.frombuffer(row["blanks"], np.uint8), count=codes.size).reshape(codes.shape)
        return crossword.Puzzles(codes[None], blanks[None].view(np.bool_), tooling.encode(row["tray"])[None])

    def item(self, row: Row, seed: int) -> crossword.Puzzle:
        """Without clues, if the word list is gone."""
        try:
            words = self._words
        except InputError:
            words = None
        return replace(self._stages(row), words=words)[0]

    def text(self, row: Row, seed: int) -> str:
        return f"{self.item(row, seed)}\n"

    def sheet(self, rows: list[Row], seed: int) -> "Image":
        from noripan._core import pictures

        shapes = np.concatenate([(each.grid > 0) + each.blanks.view(np.uint8) for each in map(self._stages, rows)])
        return pictures.contact_sheet(shapes, (BLOCK, SHOWN, BLANK), [str(row["index"]) for row in rows])

    def export(self, row: Row, seed: int, path: Path) -> None:
        self.item(row, seed).save(path)


def _run_starts(letters: Any) -> Any:
    """For each grid, how many runs of two or more letters its rows hold."""
    pairs = letters[:, :, :-1] & letters[:, :, 1:]
    return pairs.sum(axis=(1, 2), dtype=np.int32) - (pairs[:, :, :-1] & pairs[:, :, 1:]).sum(
        axis=(1, 2), dtype=np.int32
    )
