"""The grids that describe a board, as arrays and as rows of symbols."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
    aliases: Mapping[str, int] = field(default_factory=dict)  # other symbols that are read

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
# A level has None for one of these that was not given. The code is that of a part.
LATER_LAYERS = {
    "timers": Layer(".123456789", _kernels.MATCH3_PART_TIMERS),
    "directions": Layer("v^<>", _kernels.MATCH3_PART_DIRECTIONS, aliases={".": _kernels.MATCH3_DOWN}),
    "spawn_cells": Layer(".x", _kernels.MATCH3_PART_SPAWN_CELLS),
    "exits": Layer(".x", _kernels.MATCH3_PART_EXITS),
}
ALL_LAYERS = LAYERS | LATER_LAYERS
PIECES = Layer(".12345678", _kernels.MATCH3_PART_PIECES)
SIDES = ("right", "below")


def parse(name: str, value: Any, layer: Layer | None = None) -> Array:
    """New bytes from a grid of numbers or from rows of symbols, in which spaces are ignored.

    A number that fits no byte becomes one that the kernel refuses.
    """
    if isinstance(value, list | tuple) and value and all(isinstance(row, str) for row in value):
        value = _from_symbols(name, layer or ALL_LAYERS[name], ["".join(row.split()) for row in value])
    elif isinstance(value, str):
        raise InputError(f'{name} must be a list of rows, such as ["...", "..."], not {checks.shown(value)}')
    grid = arrays.grids(name, value, max_side=MAX_SIDE)
    if name == "cells" and layer is None:
        grid = grid != 0
    cells = np.array(grid, np.uint8, order="C")
    cells[cells != grid] = OUT_OF_RANGE
    return cells


def parse_pieces(name: str, value: Any, layers: int, is_edge: bool) -> Array:
    """The layers of a kind, where an "x" is all that a new one has. An edge has a grid for each of `SIDES`."""
    layer = Layer(PIECES.symbols, PIECES.code, aliases={"x": layers})
    if not is_edge:
        if isinstance(value, Mapping):
            raise InputError(f'{name} takes one grid, since its "where" is not "edge", not {checks.shown(value)}')
        return parse(name, value, layer)
    if isinstance(value, np.ndarray) and value.ndim == 3 and len(value) == len(SIDES):
        value = dict(zip(SIDES, value, strict=True))
    if not isinstance(value, Mapping) or not value or not value.keys() <= set(SIDES):
        raise InputError(f'{name} is an edge, and needs grids for "right", "below" or both, not {checks.shown(value)}')
    grids = {side: parse(f"{name} ({side})", grid, layer) for side, grid in value.items()}
    first = next(iter(grids.values()))
    if any(grid.shape != first.shape for grid in grids.values()):
        raise InputError(f'{name} has grids of two sizes for "right" and "below"')
    return np.stack([grids.get(side, np.zeros_like(first)) for side in SIDES])


def packed(pieces: Array) -> Array:
    """As one grid for the kernels. More layers than half a byte holds become a number that they refuse."""
    return pieces if pieces.ndim == 2 else np.minimum(pieces[0], 15) | np.minimum(pieces[1], 15) << 4


def unpacked(grid: Array, is_edge: bool) -> Array:
    return np.stack([grid & 15, grid >> 4]) if is_edge else grid


def _from_symbols(name: str, layer: Layer, rows: list[str]) -> list[list[int]]:
    values = {symbol: value for value, symbol in enumerate(layer.symbols, layer.lowest)} | dict(layer.aliases)
    values.setdefault("#", layer.default)  # any layer may show the holes
    if layer.symbols[1].isdigit():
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


def to_rows(layer: Layer, grid: Array) -> Any:
    """Rows of symbols, or of numbers if one has no symbol."""
    if grid.max() - layer.lowest >= len(layer.symbols):
        return grid.tolist()
    return ["".join(layer.symbols[value - layer.lowest] for value in row) for row in grid.tolist()]
