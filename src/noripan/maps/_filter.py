"""The search for maps that meet conditions on their metrics."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from noripan._core import checks
from noripan._core.arrays import Array, Mask
from noripan._core.conditions import Condition
from noripan._core.errors import InputError, NoSolutionError
from noripan.maps._level import Levels
from noripan.maps._measure import Metrics, measure

METRICS = [each.name for each in fields(Metrics) if each.name not in ("start", "goal")]
LEVEL_METRICS = ["solution_length", "backtracking"]
FIRST_DRAW = 16


def parse_condition(text: str, *, levels: bool = False) -> Condition:
    condition = Condition.parse(text)
    if condition.metric in LEVEL_METRICS and not levels:
        raise InputError(f"{condition.metric} is a metric of levels, and not of maps: ask for --locks or --spawn")
    checks.choice("a filter's metric", condition.metric, METRICS + LEVEL_METRICS * levels)
    return condition


@dataclass
class Search:
    """Draws items in order, so what it finds, and when it gives up, does not depend on the size of its draws."""

    make: Callable[..., Any]  # a stack of maps, or the `Levels` of those that are fit
    conditions: Sequence[Condition]
    patience: int  # give up after this many misses in a row
    largest_draw: int
    threads: int | None
    clearance: int = 1  # of the unit for which maps are measured
    why_unfit: Callable[..., str] | None = None  # for levels
    drawn: int = 0
    unfit: int = 0
    kept: int = 0
    _last_unfit: int = 0
    _ranges: dict[str, tuple[float, float]] = field(default_factory=dict)

    def run(self, first: int, count: int) -> Iterator[tuple[list[int], Any]]:
        """Yield the indexes and the maps or levels of the first `count` items that pass, a few at a time."""
        misses, may_miss = 0, bool(self.conditions or self.why_unfit)
        while self.kept < count:
            missing, start = count - self.kept, first + self.drawn
            wanted = max(missing, self.drawn, FIRST_DRAW) if may_miss else missing
            size = min(wanted, self.largest_draw, max(2**64 - start, 1))
            if may_miss:
                size = min(size, self.patience - misses)
            stack = self.make(first=start, count=size)
            rows = np.flatnonzero(self._passes(stack))[:missing]
            offsets = (stack.indexes - np.uint64(start)).astype(int) if isinstance(stack, Levels) else np.arange(size)
            passed = offsets[rows].tolist()
            self.kept += len(passed)
            used = passed[-1] + 1 if self.kept == count else size
            self.drawn += used
            if len(offsets) < size and len(unfit := np.setdiff1d(np.arange(used), offsets)):
                self.unfit, self._last_unfit = self.unfit + len(unfit), start + int(unfit[-1])
            misses = size - 1 - passed[-1] if passed else misses + size
            if passed and isinstance(stack, Levels):
                yield [start + index for index in passed], map(stack.__getitem__, rows)
            elif passed:
                yield [start + index for index in passed], stack if len(passed) == size else stack[passed]
            elif misses >= self.patience:
                raise NoSolutionError(self._complaint(count))

    def _passes(self, stack: Mask | Levels) -> Array:
        passes = np.ones(len(stack), np.bool_)
        if not len(stack):
            return passes
        walls, metrics = stack.walls if isinstance(stack, Levels) else stack, None
        if any(condition.metric in METRICS for condition in self.conditions):
            metrics = measure(walls, clearance=self.clearance, threads=self.threads)
        for condition in self.conditions:
            values = getattr(metrics if condition.metric in METRICS else stack, condition.metric)
            passes &= condition.passes(values)
            low, high = self._ranges.get(condition.metric, (np.inf, -np.inf))
            self._ranges[condition.metric] = min(low, values.min()), max(high, values.max())
        return passes

    def _complaint(self, count: int) -> str:
        seen = ", ".join(f"{name} {low:.7g} to {high:.7g}" for name, (low, high) in self._ranges.items())
        unfit = ""
        if self.unfit and self.why_unfit:
            unfit = f"{self.unfit:,} of {self.drawn:,} maps took no level, as {self.why_unfit(first=self._last_unfit)}"
        if not seen:
            return f"gave up with {self.kept:,} of {count:,} levels: {unfit}"
        return (
            f"gave up with {self.kept:,} of {count:,} maps: {self.patience:,} in a row failed "
            f"{' and '.join(map(str, self.conditions))} (seen: {seen}); loosen the filter, or raise --patience"
            + (unfit and f". {unfit}")
        )
