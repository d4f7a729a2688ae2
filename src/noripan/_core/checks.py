"""Checks of plain arguments. Each returns the value in the type that the kernels take."""

import numbers
import operator
import reprlib
from collections.abc import Collection
from typing import Any, TypeVar

import numpy as np

from noripan._core import _kernels
from noripan._core.errors import InputError, LimitError

MAX_SIDE: int = _kernels.MAX_SIDE
MAX_SEED = 2**64 - 1
MAX_COUNT = 2**63 - 1

Cell = tuple[int, int]
T = TypeVar("T")


def shown(value: object) -> str:
    """A value for an error message, cut to one short line."""
    if isinstance(value, int) and value.bit_length() > 256:
        return f"a number of {value.bit_length()} bits"
    return " ".join(reprlib.repr(value.item() if isinstance(value, np.generic) else value).split())


def integer(name: str, value: Any, low: int, high: int = MAX_COUNT, *, limit: bool = False) -> int:
    """With `limit`, a value above `high` is a LimitError."""
    if type(value) is int and low <= value <= high:
        return value
    try:
        if isinstance(value, bool | np.bool_):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name} must be an integer, not {shown(value)}") from None
    if limit and number > high:
        raise LimitError(f"{name} is {shown(number)}, past the limit of {high:,}")
    if not low <= number <= high:
        wanted = f"at least {low}" if number < low and high == MAX_COUNT else f"from {low} to {high}"
        raise InputError(f"{name} must be {wanted}, not {shown(number)}")
    return number


def share(name: str, value: Any, low: float = 0, high: float = 1) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or not (value >= low and value <= high):  # type: ignore[operator]
        raise InputError(f"{name} must be a number from {low} to {high}, not {shown(value)}")
    return float(value)


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, int | np.integer | np.bool_) or value not in (0, 1):
        raise InputError(f"{name} must be True or False, not {shown(value)}")
    return bool(value)


def choice(name: str, value: Any, options: Collection[T]) -> T:
    if isinstance(value, str | int | np.integer):
        for option in options:
            if value == option:
                return option
    raise InputError(f"{name} must be {' or '.join(map(repr, options))}, not {shown(value)}")


def size(height: Any, width: Any, max_side: int = MAX_SIDE) -> tuple[int, int]:
    return integer("height", height, 1, max_side, limit=True), integer("width", width, 1, max_side, limit=True)


def seed(value: Any) -> int:
    return integer("seed", value, 0, MAX_SEED)


def items(count: Any, first: Any) -> tuple[int, int]:
    """A generator's `count` and `first`. No count means one item."""
    total = 1 if count is None else integer("count", count, 0, limit=True)
    return total, integer("first", first, 0, 2**64 - max(total, 1))


def cell(name: str, value: Any, height: int, width: int) -> Cell:
    try:
        row, col = value
        row, col = operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be a (row, col) pair of integers, not {shown(value)}") from None
    if not (0 <= row < height and 0 <= col < width):
        inside = f"rows are 0 to {height - 1} and columns 0 to {width - 1}"
        raise InputError(f"{name} ({shown(row)}, {shown(col)}) is outside the grid: {inside}")
    return row, col
