"""Refuse what cannot fit in memory before allocating it."""

import functools
import math
from collections.abc import Callable, Iterator
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from noripan._core import cgroups
from noripan._core.errors import LimitError

# Smaller requests are not worth the system calls that find the free memory.
ALWAYS_FITS = 32 << 20

P = ParamSpec("P")
T = TypeVar("T")


def guarded(function: Callable[P, T]) -> Callable[P, T]:
    """For work whose need of memory is not known beforehand, such as parsing: running out is a LimitError."""

    @functools.wraps(function)
    def wrapper(*arguments: P.args, **options: P.kwargs) -> T:
        try:
            return function(*arguments, **options)
        except MemoryError:
            pass  # leaving the handler frees what the work had taken
        raise LimitError("the input is too large for the memory that is free")

    return wrapper


def require(size: int) -> None:
    """Raise LimitError unless `size` more bytes fit."""
    if size > ALWAYS_FITS and size > (free := available()):
        raise LimitError(
            f"this needs {size / 2**20:,.0f} MiB of memory and {free / 2**20:,.0f} MiB is free; "
            "work in smaller runs of items (see `count` and `first`), or on a smaller grid"
        )


def empty(shape: tuple[int, ...], dtype: DTypeLike, *, scratch: int = 0) -> NDArray[Any]:
    """An uninitialized array, if it fits together with `scratch` bytes that a kernel will take."""
    cells = math.prod(shape)
    if 16 * cells + scratch > ALWAYS_FITS:
        require(cells * np.dtype(dtype).itemsize + scratch)
    return np.empty(shape, dtype)


def available() -> int:
    """The bytes that this process can still take, by the tightest of the limits that the system shows."""
    return max(0, min(_headrooms()))


def _headrooms() -> Iterator[int]:
    import psutil

    process = psutil.Process()
    taken = process.memory_info()
    yield psutil.virtual_memory().available
    yield from cgroups.headrooms(taken.rss)
    if hasattr(psutil, "RLIMIT_AS") and (cap := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
        yield cap - taken.vms
