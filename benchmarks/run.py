"""Run the benchmarks and write their report, or compare two saved results."""

import argparse
import datetime
import json
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
import peers
import platforms
import report
from report_tables import Results, Table, markdown, timed
from suite import OURS, all_benchmarks
from workloads import WORKLOADS

import noripan
from noripan._core import batch
from noripan._core.version import VERSION

HERE = Path(__file__).parent
FORMAT = {"format": "noripan-benchmarks", "version": 2}
PACKAGES = "numpy numba scipy opencv-python-headless connected-components-3d tcod pyastar2d w9-pathfinding"
PACKAGES += " blacksquare open-spiel"


def machine() -> dict[str, str]:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    installed = {each.name.lower().replace("_", "-"): each.version for each in metadata.distributions()}
    cpu = model[1] if model else platform.processor()
    return {
        "CPU": f"{cpu}, {batch.thread_count(None)} cores, level {noripan.isa()}",
        "System": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "Compiler": subprocess.getoutput(f"{os.environ.get('CC', 'cc')} --version").splitlines()[0],
        "Noripan": VERSION,
        "Packages": ", ".join(f"{name} {installed.get(name, 'missing')}" for name in PACKAGES.split()),
        "Other peers": ", ".join(f"{name} {version() or 'missing'}" for name, version in peers.VERSIONS.items()),
    }


def run_benchmarks(quick: bool, only: str | None) -> tuple[dict[str, Any], int]:
    """For each: what describes it, and each side's quartiles over the laps."""
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "laps.json")
        command = [sys.executable, "-m", "pytest", HERE, "-q", "--benchmark-quiet", f"--benchmark-json={saved}"]
        command += ["--quick", "--laps=3"] if quick else ["--laps=5"]
        status = subprocess.call([*command, *(["-k", only] if only else [])], cwd=HERE.parent)
        laps = json.loads(saved.read_text() or "{}").get("benchmarks", []) if saved.exists() else []
    found = {}
    for case in all_benchmarks():
        medians: dict[str, list[float]] = {}
        own = [(lap["extra_info"], lap["stats"]["median"]) for lap in laps if lap["group"] == case.name]
        for facts, median in own:
            medians.setdefault(facts["side"], []).extend([] if facts["gave_up"] else [median])
        if medians.get(OURS):
            found[case.name] = {
                **{"table": case.table, "checked": case.checked, "goal": case.goal, "others": case.others},
                "seconds": {side: np.percentile(each, (25, 50, 75)).tolist() for side, each in medians.items() if each},
                "gave_up": [side for side, each in medians.items() if not each],
                "scores": {facts["side"]: facts["score"] for facts, _ in own if facts.get("score")},
            }
    return found, status


def run_workload(name: str) -> Any:
    """A shell stands between, because a process starts with the peak memory of the one that started it."""
    command = [sys.executable, HERE / "workloads.py", name]
    return json.loads(subprocess.check_output(["sh", "-c", '"$@"; exit', "sh", *command]))


def changes(old: Results, new: Results, tolerance: float) -> Iterator[tuple[str, ...]]:
    """A benchmark has regressed when its median is past the tolerance and the two runs' quartiles do not overlap.

    The other sides' change is shown too, because a busier machine slows every side.
    """
    before, after = (results["races" if results["version"] == 1 else "benchmarks"] for results in (old, new))
    ours = ["noripan" if results["version"] == 1 else OURS for results in (old, new)]
    for name in filter(before.__contains__, after):
        was, now = dict(before[name]["seconds"]), dict(after[name]["seconds"])
        first, last = was.pop(ours[0]), now.pop(ours[1])
        theirs = [now[side][1] / was[side][1] - 1 for side in now.keys() & was.keys()]
        change, others = last[1] / first[1] - 1, f"{statistics.median(theirs):+.0%}" if theirs else ""
        regressed = change > tolerance and last[0] > first[2]
        yield name, timed(first), timed(last), f"{change:+.0%}", others, "REGRESSION" * regressed


def compare(paths: list[Path], tolerance: float) -> bool:
    old, new = (json.loads(path.read_text()) for path in paths)
    if not old.get("format") == new.get("format") == FORMAT["format"]:
        raise SystemExit("both files must be a results.json that this script wrote")
    if not (rows := list(changes(old, new, tolerance))):
        raise SystemExit("the two files have no benchmark of the same name")
    print(markdown(Table(("Work", "Before", "After", "Change", "Others' change", ""), rows)))
    return any(row[-1] for row in rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the slow rows")
    parser.add_argument("-k", dest="only", metavar="EXPRESSION", help="only these benchmarks, as pytest's -k")
    parser.add_argument(
        "--out", type=Path, default=Path("out/bench"), help="the folder for results.json and the report"
    )
    parser.add_argument("--report", type=Path, metavar="RESULTS", help="time nothing, and report on a results.json")
    parser.add_argument("--compare", nargs=2, type=Path, metavar=("OLD", "NEW"), help="exit with 1 on a regression")
    parser.add_argument("--tolerance", type=float, default=0.15, help="the slowdown that --compare lets pass")
    options = parser.parse_args()
    if options.compare:
        return compare(options.compare, options.tolerance)

    options.out.mkdir(parents=True, exist_ok=True)
    results, status = (json.loads(options.report.read_text()), 0) if options.report else measured(options)
    (options.out / "results.json").write_text(json.dumps(results, indent=1))
    report.write_page(results, options.out / "report.html")
    if results["workloads"] and status == 0:
        report.write_docs(results, HERE.parent / "docs")
    for section in report.sections(results):
        print(f"\n{section.title}\n{markdown(section.table)}")
    print(f"\nwrote {options.out / 'report.html'}")
    return status


def measured(options: argparse.Namespace) -> tuple[Results, int]:
    whole = not (options.quick or options.only)
    benchmarks, status = run_benchmarks(options.quick, options.only)
    results = FORMAT | {"date": str(datetime.date.today()), "machine": machine(), "benchmarks": benchmarks}
    results["workloads"] = {name: run_workload(name) for name in WORKLOADS} if whole else {}
    results["platforms"] = platforms.times_of(Path("build/c"), Path("build/wasm"), [], 5) if whole else {}
    return results, status


if __name__ == "__main__":
    sys.exit(main())
