"""Collect what pytest-benchmark measured, race by race, for run.py."""

import json
from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--quick", action="store_true", help="leave out plain Python and the long races")
    parser.addoption("--results", type=Path, help="write the timings here")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Function]) -> None:
    if config.option.quick:
        items[:] = [
            item for item in items if item.callspec.params["race"].quick and item.callspec.params["name"] != "plain"
        ]


def pytest_sessionfinish(session: pytest.Session) -> None:
    races: dict[str, dict] = {}
    for timed in session.config._benchmarksession.benchmarks:  # type: ignore[attr-defined]
        facts = timed.extra_info
        race = races.setdefault(timed.group, {"target": facts["target"], "missing": facts["missing"], "seconds": {}})
        quartiles = timed.stats.q1, timed.stats.median, timed.stats.q3
        race["seconds"][facts["side"]] = [seconds / facts["items"] for seconds in quartiles]
    if session.config.option.results:
        session.config.option.results.write_text(json.dumps(races))
