"""What shows only in a process of its own: imports, Ctrl-C, memory caps and the demos."""

import signal
import subprocess

import pytest
from support import ROOT, python
from systems import posix_only, started, stop

import noripan

pytestmark = pytest.mark.subprocess


def test_imports_stay_light():
    code = (
        "import sys, noripan.maps, noripan.grid, noripan.flood, noripan.match3, noripan.crossword; print(*sys.modules)"
    )
    loaded = set(python("-c", code).stdout.split())
    assert "numpy" in loaded and not loaded & {"numba", "PIL", "typer", "rich", "pyarrow", "scipy", "psutil"}


@pytest.mark.parametrize(
    "call",
    [
        "maps.scatter(width=6000, height=6000, fraction=1, seed=1, exact=True)",
        "maps.scatter(width=64, height=64, fraction=1, seed=1, exact=True, count=100_000, threads=2)",
    ],
)
def test_ctrl_c_cancels_the_kernels(call):
    code = f"""
import threading
from noripan import maps
from noripan._core import _kernels
kernel = _kernels.maps_make_scatter
def telling(*arguments):
    if status := kernel(*arguments):
        print(f"status {{status}}\\n", end="")
    return status
_kernels.maps_make_scatter = telling
threading.Timer(0.2, lambda: print("running\\n", end="", flush=True)).start()
{call}
"""
    with started("-c", code, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as job:
        assert "running\n" in job.stdout
        stop(job, signal.SIGINT)
        out, errors = job.communicate()
    assert "KeyboardInterrupt" in errors and f"status {noripan._core._kernels.CANCELED}" in out


@posix_only
def test_a_memory_cap_gives_a_limit_error():
    code = """
import resource
from noripan import maps
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
maps.scatter(width=16384, height=16384, fraction=0.4, seed=1)
"""
    assert "noripan.LimitError: this needs" in python("-c", code).stderr


def test_the_demo_runs(tmp_path):
    done = python(ROOT / "examples" / "million_maps.py", "--count", 30_000, "--sheet", tmp_path / "sheet.png")
    assert done.returncode == 0 and "30,000 of 30,000" in done.stdout and noripan.isa() in done.stdout
    assert (tmp_path / "sheet.png").exists()


def test_the_five_games_demo_runs(tmp_path):
    done = python(ROOT / "examples" / "five_games.py", "--picture", tmp_path / "games.png")
    assert done.returncode == 0 and len(done.stdout.splitlines()) == 6 and (tmp_path / "games.png").exists()
