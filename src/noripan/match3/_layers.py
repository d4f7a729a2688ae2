"""The grids that describe a board, as arrays and as rows of symbols."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from noripan._core import _kernels, arrays, checks
from noripan._core.arrays import Array
from noripan._core.errors import InputError, LimitError

MAX_SIDE: int = _kernels.MATCH3_MAX_SIDE
OUT_OF_RANGE = 255


@dataclass(frozen=True)
class Layer:
    symbols: str  # one for each value from `lowest` up
    code: int | None  # in the kernels
    lowest: int = 0
    default: int = 0

    @property
    def dtype(self) -> type:
        return np.bool_ if len(self.symbols) == 2 else np.uint8

    def shown(self, stored: Array) -> Array:
        """A grid that a kernel read, as users see it."""
        return stored + np.uint8(self.lowest) if self.lowest else stored.view(self.dtype)


LAYERS = {
    "cells": Layer("#.", None, default=1),
    "board": Layer(".1234567", _kernels.MATCH3_LAYER_COLOR),
    "special_tiles": Layer(".-|+h*i", _kernels.MATCH3_LAYER_SPECIAL),
    "durability": Layer(".234", _kernels.MATCH3_LAYER_ARMOR, lowest=1, default=1),
    "cages": Layer(".x", _kernels.MATCH3_LAYER_CAGE),
    "jelly": Layer(".123", _kernels.MATCH3_LAYER_JELLY),
    "crates": Layer(".123", _kernels.MATCH3_LAYER_CRATE),
    "spreaders": Layer(".x", _kernels.MATCH3_LAYER_SPREADER),
}


def parse(name: str, value: Any) -> Array:
    """New bytes from a grid of numbers or from rows of symbols, in which spaces are ignored.

    A number that fits no byte becomes one that the kernel refuses.
    """
    if isinstance(value, list | tuple) and value and all(isinstance(row, str) for row in value):
        value = _from_symbols(name, ["".join(row.split()) for row in value])
    grid = arrays.grids(name, value, max_side=MAX_SIDE)
    if name == "cells":
        grid = grid != 0
    cells = np.array(grid, np.uint8, order="C")
    cells[cells != grid] = OUT_OF_RANGE
    return cells


def _from_symbols(name: str, rows: list[str]) -> list[list[int]]:
    layer = LAYERS[name]
    values = {symbol: value for value, symbol in enumerate(layer.symbols, layer.lowest)}
    values.setdefault("#", layer.default)  # any layer may show the holes
    if name in ("board", "durability", "jelly", "crates"):
        values[str(layer.lowest)] = layer.lowest
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise LimitError(f"{name} is {len(rows[0])}x{len(rows)}, past the limit of {MAX_SIDE}x{MAX_SIDE}")
    for row, symbols in enumerate(rows):
        if len(symbols) != len(rows[0]):
            raise InputError(f"{name} row {row} has {len(symbols)} cells, and row 0 has {len(rows[0])}")
        for col, symbol in enumerate(symbols):
            if symbol not in values:
                raise InputError(f"{name} at ({row}, {col}) is {checks.shown(symbol)}; use one of {layer.symbols}")
    return [[values[symbol] for symbol in symbols] for symbols in rows]


def to_rows(name: str, grid: Array) -> list[str]:
    layer = LAYERS[name]
    return ["".join(layer.symbols[value - layer.lowest] for value in row) for row in grid.tolist()]
