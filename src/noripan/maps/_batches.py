"""What the generators share: a stack of maps, made on threads."""

from collections.abc import Callable
from typing import Protocol, TypeVar

import numpy as np

from noripan._core import batch, checks, memory
from noripan._core.arrays import Mask


class Sized(Protocol):
    @property
    def height(self) -> int: ...
    @property
    def width(self) -> int: ...


Options = TypeVar("Options", bound=Sized)
Kernel = Callable[[batch.Context, Options, int, int, int, Mask | None], int]


def generate(
    kernel: Kernel[Options],
    options: Options,
    seed: int,
    count: int | None,
    first: int,
    threads: int | None,
    *,
    cost_per_cell: int,
    scratch_per_cell: int,
) -> Mask:
    """One map, or with `count` a stack. The scratch is the bytes that a kernel takes on each thread."""
    total, first = checks.items(count, first)
    # A call for no items checks the options, and the seeds up to its `first`, before any memory is taken.
    kernel(None, options, seed, min(first + total, checks.MAX_SEED), 0, None)
    walls = empty(options, total, threads, scratch_per_cell)

    def work(context: batch.Context, start: int, stop: int) -> int:
        return kernel(context, options, seed, first + start, stop - start, walls[start:])

    batch.run(work, total, cost_per_cell * options.height * options.width + 100, threads)
    return walls[0] if count is None else walls


def empty(options: Sized, total: int, threads: int | None, scratch_per_cell: int) -> Mask:
    scratch = scratch_per_cell * options.height * options.width * min(total, batch.thread_count(threads))
    return memory.empty((total, options.height, options.width), np.bool_, scratch=scratch)
