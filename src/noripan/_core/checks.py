"""Checks of the arguments that stay in Python. What a kernel takes, the kernel checks."""

from collections.abc import Collection
from typing import Any, TypeVar

import numpy as np

from noripan._core import _kernels, values
from noripan._core.errors import InputError, LimitError
from noripan._core.values import Cell as Cell
from noripan._core.values import flag as flag
from noripan._core.values import shown as shown

MAX_SIDE: int = _kernels.MAX_SIDE
MAX_SEED = 2**64 - 1
MAX_COUNT = 2**63 - 1

T = TypeVar("T")


def integer(name: str, value: Any, low: int, high: int = MAX_COUNT, *, limit: bool = False) -> int:
    """With `limit`, a value above `high` is a LimitError."""
    if type(value) is int and low <= value <= high:
        return value
    number = values.integer(name, value)
    if limit and number > high:
        raise LimitError(f"{name} is {shown(number)}, past the limit of {high:,}")
    if not low <= number <= high:
        wanted = f"at least {low}" if number < low and high == MAX_COUNT else f"from {low} to {high}"
        raise InputError(f"{name} must be {wanted}, not {shown(number)}")
    return number


def share(name: str, value: Any, low: float = 0, high: float = 1) -> float:
    if not low <= (number := values.real(name, value)) <= high:
        raise InputError(f"{name} must be a number from {low} to {high}, not {shown(value)}")
    return number


def choice(name: str, value: Any, options: Collection[T]) -> T:
    if isinstance(value, str | int | np.integer):
        for option in options:
            if value == option:
                return option
    raise InputError(f"{name} must be {' or '.join(map(repr, options))}, not {shown(value)}")


def size(height: Any, width: Any, max_side: int = MAX_SIDE) -> tuple[int, int]:
    return integer("height", height, 1, max_side, limit=True), integer("width", width, 1, max_side, limit=True)


def seed(value: Any) -> int:
    return values.unsigned("seed", value)


def items(count: Any, first: Any) -> tuple[int, int]:
    """A generator's `count` and `first`. No count means one item."""
    total = 1 if count is None else integer("count", count, 0, limit=True)
    return total, integer("first", first, 0, 2**64 - max(total, 1))


def cell(name: str, value: Any, height: int, width: int) -> Cell:
    row, col = values.cell(name, value)
    if not (0 <= row < height and 0 <= col < width):
        inside = f"rows are 0 to {height - 1} and columns 0 to {width - 1}"
        raise InputError(f"{name} ({shown(row)}, {shown(col)}) is outside the grid: {inside}")
    return row, col
