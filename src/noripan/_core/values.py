"""Python values as the plain numbers that kernels take. Only types are checked here: ranges are the kernels' rules."""

import numbers
import operator
import reprlib
from typing import Any

import numpy as np

from noripan._core.errors import InputError

Cell = tuple[int, int]


def shown(value: object) -> str:
    """A value for an error message, cut to one short line."""
    if isinstance(value, int) and value.bit_length() > 256:
        return f"a number of {value.bit_length()} bits"
    return " ".join(reprlib.repr(value.item() if isinstance(value, np.generic) else value).split())


def integer(name: str, value: Any) -> int:
    try:
        if isinstance(value, bool | np.bool_):
            raise TypeError
        return operator.index(value)
    except TypeError:
        raise InputError(f"{name} must be an integer, not {shown(value)}") from None


def unsigned(name: str, value: Any) -> int:
    if not 0 <= (number := integer(name, value)) < 2**64:
        raise InputError(f"{name} must be from 0 to {2**64 - 1}, not {shown(number)}")
    return number


def real(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise InputError(f"{name} must be a number, not {shown(value)}")
    try:
        return float(value)
    except OverflowError:
        return -np.inf if value < 0 else np.inf


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, int | np.integer | np.bool_) or value not in (0, 1):
        raise InputError(f"{name} must be True or False, not {shown(value)}")
    return bool(value)


def cell(name: str, value: Any) -> Cell:
    try:
        row, col = value
        return operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be a (row, col) pair of integers, not {shown(value)}") from None
