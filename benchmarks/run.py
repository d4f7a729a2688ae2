"""Run the benchmarks and write their report, or compare two saved results."""

import argparse
import datetime
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

import peers
import report
from workloads import SECONDS_A_GAIN, WORKLOADS, in_turns

import noripan
from noripan._core import batch
from noripan._core.version import VERSION
from noripan.cli._shared import print_table

HERE = Path(__file__).parent
FORMAT = {"format": "noripan-benchmarks", "version": 1}
PACKAGES = (
    "numpy",
    "numba",
    "scipy",
    "opencv-python-headless",
    "connected-components-3d",
    "tcod",
    "pyastar2d",
    "w9-pathfinding",
    "blacksquare",
    "open-spiel",
)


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
        "Packages": ", ".join(f"{name} {installed.get(name, 'missing')}" for name in PACKAGES),
        "Other peers": ", ".join(f"{name} {version() or 'missing'}" for name, version in peers.VERSIONS.items()),
    }


def run_races(quick: bool, only: str | None) -> tuple[dict[str, Any], int]:
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "races.json")
        command = [sys.executable, "-m", "pytest", HERE / "test_races.py", "-q", "--benchmark-quiet"]
        command += [f"--results={saved}", *["--quick"] * quick, *(["-k", only] if only else [])]
        status = subprocess.call(command, cwd=HERE.parent)
        return json.loads(saved.read_text()) if saved.exists() else {}, status


def run_workload(name: str) -> dict[str, Any]:
    command = [sys.executable, str(HERE / "workloads.py"), name]
    found: dict[str, Any] = json.loads(subprocess.check_output(command))
    return found | {"level_gain": None if noripan.isa() == "baseline" else level_gain([*command, "--turns"])}


def level_gain(command: list[str]) -> float:
    """The instruction level is fixed for a process, so two processes take turns."""

    def turn(process: Any) -> float:
        print(file=process.stdin, flush=True)
        return float(process.stdout.readline())

    start = partial(subprocess.Popen, command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    with start() as best, start(env=os.environ | {"NORIPAN_ISA": "baseline"}) as baseline:
        fast, slow = in_turns([partial(turn, best), partial(turn, baseline)], SECONDS_A_GAIN)
    return slow / fast


def compare(paths: list[Path], tolerance: float) -> bool:
    old, new = (json.loads(path.read_text()) for path in paths)
    if not FORMAT.items() <= old.items() or not FORMAT.items() <= new.items():
        raise SystemExit("both files must be a results.json that this script wrote")
    rows = list(report.regressions(old, new, tolerance))
    header = ("Work", "Before", "After", "Change", "Rivals' change", "")
    print_table(header, [(*row[:-1], "REGRESSION" * row[-1]) for row in rows])
    return any(row[-1] for row in rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the slow rows")
    parser.add_argument("-k", dest="only", metavar="EXPRESSION", help="only these races, as pytest's -k")
    parser.add_argument(
        "--out", type=Path, default=Path("out/bench"), help="the folder for results.json and report.html"
    )
    parser.add_argument("--compare", nargs=2, type=Path, metavar=("OLD", "NEW"), help="exit with 1 on a regression")
    parser.add_argument("--tolerance", type=float, default=0.15, help="the slowdown that --compare lets pass")
    options = parser.parse_args()
    if options.compare:
        return compare(options.compare, options.tolerance)

    whole = not (options.quick or options.only)
    races, status = run_races(options.quick, options.only)
    results = FORMAT | {"date": str(datetime.date.today()), "machine": machine(), "races": races}
    results["command"] = ("make bench-quick" if options.quick else "make bench") + (
        f" ARGS=\"-k '{options.only}'\"" * bool(options.only)
    )
    results["workloads"] = {name: run_workload(name) for name in WORKLOADS} if whole else {}
    options.out.mkdir(parents=True, exist_ok=True)
    (options.out / "results.json").write_text(json.dumps(results, indent=1))
    report.write_page(results, options.out / "report.html")
    if whole and status == 0:
        report.write_markdown(results, HERE.parent / "docs" / "benchmarks.md")
    for section in report.sections(results):
        if section.title != "Machine" and section.rows:
            print_table(section.header, section.rows)
    print(f"wrote {options.out / 'report.html'}")
    return status


if __name__ == "__main__":
    sys.exit(main())
