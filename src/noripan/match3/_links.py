"""Portals and conveyors: cells in a level, and rows of (row, col, row, col) in the kernels."""

from typing import Any

import numpy as np

from noripan._core import checks
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan._core.values import Cell
from noripan.match3._kinds import as_cell, as_list, clipped

Paths = tuple[tuple[Cell, ...], ...]


def read_paths(name: str, given: Any) -> Paths:
    """A portal is a path of two cells."""
    example = "[[[8, 0], [0, 4]]]" if name == "portals" else "[[[4, 0], [4, 1], [4, 2]]]"
    paths = tuple(
        tuple(as_cell(f"each cell of {name}", cell) for cell in as_list(f"each of {name}", path, example[1:-1]))
        for path in as_list(name, given, example)
    )
    for index, path in enumerate(paths):
        if len(path) < 2 or (name == "portals" and len(path) > 2):
            wanted = "the cell that tiles leave and the one that they enter" if name == "portals" else "2 cells or more"
            raise InputError(f"{name}[{index}] must have {wanted}, not {checks.shown(path)}")
    return paths


def links(paths: Paths, *, closed: bool) -> Array:
    pairs = [(*a, *b) for path in paths for a, b in zip(path, path[1:] + path[:closed], strict=False)]
    return np.array([[clipped(number) for number in pair] for pair in pairs], np.int32).reshape(-1, 4)


def pairs_in(rows: Array) -> Paths:
    return tuple(((row, col), (to_row, to_col)) for row, col, to_row, to_col in rows.reshape(-1, 4).tolist())


def circles_in(rows: Array) -> Paths:
    following = {cell: after for cell, after in pairs_in(rows)}
    circles = []
    while following:
        circle = [next(iter(following))]
        while (after := following.pop(circle[-1])) != circle[0]:
            circle.append(after)
        circles.append(tuple(circle))
    return tuple(circles)
