"""Time each side of each benchmark, and check its result against ours. A benchmark is a group of pytest-benchmark.

Sides do different numbers of items, so every time that pytest-benchmark gets is for one item.
"""

from functools import lru_cache
from time import perf_counter

import pytest
from suite import OURS, PLAIN, all_benchmarks

SECONDS_PER_TEST, MOST_ROUNDS = 0.1, 1000


class ItemClock:
    """It moves only by the time of one item of each run."""

    seconds = 0.0

    def read(self):
        return self.seconds

    def run(self, side):
        began = perf_counter()
        result = side.run()
        elapsed = perf_counter() - began
        self.seconds += (side.clock(result) if side.clock and result is not None else elapsed) / side.items
        return result, elapsed


CLOCK = ItemClock()


def pytest_generate_tests(metafunc):
    """With several laps the sides take turns, so that a change in the machine's speed falls on them all."""
    quick, laps = metafunc.config.getoption("quick", False), metafunc.config.getoption("laps", 1)
    turns = [
        pytest.param(case, name, id=f"{case.name}-{name}".replace("×", "x") + f"-{lap}" * (laps > 1))
        for case in all_benchmarks()
        for lap in range(1 if case.slow else laps)
        for name in (OURS, *case.others)
        if not (quick and case.slow) and not (name == PLAIN and (quick or lap))
    ]
    metafunc.parametrize(("case", "name"), turns)


@lru_cache(maxsize=1)
def prepared(case):
    """The sides, our answer, and a place for the rounds of each side that has been checked."""
    sides = case.sides()
    return sides, sides[OURS].answer(sides[OURS].run()), {}


@pytest.mark.benchmark(timer=CLOCK.read)
def test_side(benchmark, case, name):
    sides, ours, rounds = prepared(case)
    if name not in sides:
        pytest.skip(f"{name} is missing")
    side, is_first = sides[name], name not in rounds
    if is_first and (name == PLAIN or (side.clock and name != OURS)):
        rounds[name] = 1
    elif is_first:
        warmed, seconds = CLOCK.run(side)
        seconds = seconds if warmed is None else CLOCK.run(side)[1]
        rounds[name] = max(1, min(MOST_ROUNDS, int(SECONDS_PER_TEST / seconds)))
    benchmark.group = case.name
    result, _ = benchmark.pedantic(CLOCK.run, (side,), rounds=rounds[name])
    benchmark.extra_info.update(side=name, gave_up=result is None)
    if is_first and result is not None:
        answer = side.answer(result)
        benchmark.extra_info.update(score=side.score(answer) if side.score else None)
        assert case.agree is None or case.agree(ours, answer)
