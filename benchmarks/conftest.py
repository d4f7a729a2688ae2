"""Print each race's ratios after pytest-benchmark has timed its sides."""

import platform
from collections import defaultdict

import pytest
from race import OURS
from rich.console import Console
from rich.table import Table

import noripan


def _duration(seconds: float) -> str:
    unit, scale = next((each for each in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if seconds >= each[1]), ("ns", 1e-9))
    return f"{seconds / scale:.3g} {unit}"


def pytest_terminal_summary(config: pytest.Config) -> None:
    races = defaultdict(dict)
    targets = {}
    for timed in config._benchmarksession.benchmarks:  # type: ignore[attr-defined]
        races[timed.group][timed.extra_info["side"]] = timed.stats.median / timed.extra_info["items"]
        targets[timed.group] = timed.extra_info["target"]
    table = Table("Work", "Noripan", "Rivals (speed-up)", "Target", box=None)
    for name, times in races.items():
        if (ours := times.pop(OURS, None)) is None:
            continue
        rivals = ", ".join(f"{side} {_duration(time)} ({time / ours:,.2f}×)" for side, time in times.items())
        judged = [time / ours for side, time in times.items() if side != "plain"]
        target = targets[name]
        verdict = f"{target:g}× {'met' if min(judged) >= target else 'MISSED'}" if target and judged else ""
        table.add_row(name, _duration(ours), rivals, verdict)
    console = Console(width=200, markup=False)
    console.print(f"\nMedians for one item, on {platform.machine()} at level {noripan.isa()}", table)
