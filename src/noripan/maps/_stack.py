"""What the generators share: the stack that they fill, and the border that they dig inside."""

from typing import Any

import numpy as np

from noripan._core import batch, checks, memory
from noripan._core.arrays import Mask
from noripan._core.errors import InputError


def empty(total: int, height: int, width: int, threads: int | None, scratch_bytes_a_cell: int) -> Mask:
    scratch = scratch_bytes_a_cell * height * width * min(total, batch.thread_count(threads))
    return memory.empty((total, height, width), np.bool_, scratch=scratch)


def inside(side: int) -> int:
    """The cells of a side that are not border."""
    return side - 2 if side >= 3 else side


def fitting(name: str, value: Any, height: int, width: int) -> int:
    """Check the side of a square that must fit inside the border."""
    side, most = checks.integer(name, value, 1), min(inside(height), inside(width))
    if side > most:
        raise InputError(f"{name} is {checks.shown(side)}, and at most {most} fits in a {width}x{height} map")
    return side
