"""Collect what pytest-benchmark measured, race by race, for run.py."""

import json
from pathlib import Path

import numpy as np
import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--quick", action="store_true", help="leave out plain Python and the long races")
    parser.addoption("--results", type=Path, help="write the timings here")


def pytest_sessionfinish(session: pytest.Session) -> None:
    races: dict[str, dict] = {}
    for timed in session.config._benchmarksession.benchmarks:  # type: ignore[attr-defined]
        facts = timed.extra_info
        race = races.setdefault(timed.group, {"target": facts["target"], "missing": facts["missing"], "seconds": {}})
        race["seconds"].setdefault(facts["side"], []).append(facts["seconds"])
    for race in races.values():
        race["seconds"] = {side: np.percentile(laps, (25, 50, 75)).tolist() for side, laps in race["seconds"].items()}
    if session.config.option.results:
        session.config.option.results.write_text(json.dumps(races))
