"""Time every side of every race, and check each rival's result against ours.

The sides of a race take turns for several laps, so that a change in the machine's speed falls on them all.
"""

from functools import lru_cache
from importlib import import_module
from pathlib import Path

import cv2
import pytest
from race import OURS
from workloads import timed

cv2.setNumThreads(1)

RACES = [race for path in sorted(Path(__file__).parent.glob("races_*.py")) for race in import_module(path.stem).RACES]
LONG_RUN = 0.05  # seconds; a longer run is a whole lap


def pytest_generate_tests(metafunc):
    quick = metafunc.config.option.quick
    turns = [
        pytest.param(race, name, id=f"{race.name}-{name}-{lap}")
        for race in RACES
        for lap in range(3 if quick else 5)
        for name in (OURS, *race.rivals)
        if not (quick and not race.quick) and not (name == "plain" and (quick or lap))
    ]
    metafunc.parametrize(("race", "name"), turns)


@lru_cache(maxsize=1)
def prepared(race):
    """The sides, our answer, and a place for the seconds that each side took to warm up."""
    sides = race.sides()
    return sides, sides[OURS].answer(sides[OURS].run()), {}


def test_race(benchmark, race, name):
    sides, ours, warm_ups = prepared(race)
    if name not in sides:
        pytest.skip(f"{name} is missing")
    side, first_lap = sides[name], name not in warm_ups
    if first_lap and (name == "plain" or side.clock):
        warm_ups[name] = LONG_RUN
    elif first_lap:
        side.run()
        warm_ups[name] = timed(side.run)
    benchmark.group = race.name
    result = benchmark.pedantic(side.run, rounds=max(1, int(LONG_RUN / warm_ups[name])))
    seconds = side.clock(result) if side.clock else benchmark.stats.stats.median
    missing = [rival for rival in race.rivals if rival not in sides]
    benchmark.extra_info.update(side=name, seconds=seconds / side.items, target=race.target, missing=missing)
    assert not first_lap or race.agree(ours, side.answer(result))
