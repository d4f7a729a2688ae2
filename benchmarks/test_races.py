"""Time every side of every race, and check each rival's result against ours."""

from functools import lru_cache
from importlib import import_module
from pathlib import Path

import cv2
import pytest
from race import OURS

cv2.setNumThreads(1)

RACES = [race for path in sorted(Path(__file__).parent.glob("races_*.py")) for race in import_module(path.stem).RACES]


@lru_cache(maxsize=1)
def prepared(race):
    sides = race.sides()
    return sides, sides[OURS].answer(sides[OURS].run())


@pytest.mark.parametrize(
    ("race", "name"),
    [pytest.param(race, name, id=f"{race.name}-{name}") for race in RACES for name in (OURS, *race.rivals)],
)
def test_race(benchmark, race, name):
    sides, ours = prepared(race)
    if name not in sides:
        pytest.skip(f"{name} is missing")
    side = sides[name]
    benchmark.group = race.name
    missing = [rival for rival in race.rivals if rival not in sides]
    benchmark.extra_info.update(side=name, items=side.items, target=race.target, missing=missing)
    if name == "plain":  # nothing to warm up, and slow enough for one run to tell
        result = benchmark.pedantic(side.run)
    else:
        side.run()
        result = benchmark(side.run)
    assert race.agree(ours, side.answer(result))
