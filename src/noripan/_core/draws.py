"""The kernels' random stream, for the choices that Python code makes."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np

from noripan._core import _kernels

T = TypeVar("T")


class Draws:
    """The stream of one item of a seed."""

    def __init__(self, seed: int, index: int) -> None:
        self._item, self._taken = (seed, index), 0
        self._numbers: list[int] = []

    def seed(self) -> int:
        """The next 64 bits."""
        if self._taken == len(self._numbers):
            numbers = np.empty(max(64, 2 * self._taken), np.uint64)
            _kernels.draw_numbers(*self._item, numbers, len(numbers))
            self._numbers = numbers.tolist()
        self._taken += 1
        return self._numbers[self._taken - 1]

    def below(self, bound: int) -> int:
        return self.seed() * bound >> 64

    def between(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + self.below(high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.seed())
