"""The Windows wheel, built with MinGW and tested under Wine. `make test-platforms` runs this file.

Run as a program, it builds the wheel and gives its arguments to pytest under Wine.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

pytestmark = pytest.mark.subprocess

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "build" / "windows"
MINGW = "x86_64-w64-mingw32-gcc"
OLDEST, LATER = "3.11", "3.13"
OVERRIDES = [
    "ucrtbase=n,b",  # NumPy calls functions that Wine's own C runtime lacks, so it gets the one that came with Python
    "wbemprox=d",  # Wine 8 aborts at the query that `platform` makes since Python 3.12
]
WINE = {"WINEDEBUG": "-all", "WINEPREFIX": str(FOLDER / "wine"), "WINEDLLOVERRIDES": ";".join(OVERRIDES)}
REPORT = "build/windows/report.xml"
# pip cannot compile for another Python, so a library's faulty escapes show when it is first imported.
PYTEST_OPTIONS = [
    "-o",
    "cache_dir=build/windows/pytest",
    "-W",
    "ignore:invalid escape sequence",
    f"--junitxml={REPORT}",
]

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
# pip judges a dependency's markers by the system that it runs on, and so would leave these out.
ONLY_ON_WINDOWS = ["colorama", "tzdata"]
NOT_FOR_TESTS = ("noripan", "ruff", "cython-lint", "import-linter", "mypy")

# Rust's library, and so pydantic-core, imports this from a DLL that Wine has only after version 8.
PROCESS_PRNG = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, size); }
"""
# Dask, on Windows, waits to read one time twice, which Wine's clocks are too fine for. Windows' tick 64 times a second.
COARSE_CLOCKS = """
import functools, time
for name in ("time", "monotonic"):
    setattr(time, name, functools.partial(lambda clock: int(clock() * 64) / 64, getattr(time, name)))
"""


def pip(command, *arguments, **settings):
    subprocess.run([sys.executable, "-m", "pip", command, "--quiet", *arguments], env=os.environ | settings, check=True)


def install(python, *arguments):
    target = ["--target", python / "Lib" / "site-packages", "--upgrade", "--no-compile"]
    pip(
        "install", *target, "--platform=win_amd64", f"--python-version={python.name}", "--only-binary=:all:", *arguments
    )


def windows_python(version, for_tests):
    """The folder of a Python with the package's dependencies. It is kept for as long as they stay the same."""
    python, wanted = FOLDER / version, [*PROJECT["dependencies"], *for_tests, *ONLY_ON_WINDOWS]
    stamp = python / "requirements.txt"
    if not stamp.exists() or stamp.read_text().splitlines() != wanted:
        shutil.rmtree(python, ignore_errors=True)
        create = ["micromamba", "create", "--yes", "--quiet", "--platform=win-64", "--channel=conda-forge"]
        subprocess.run([*create, "--prefix", python, f"python={version}"], check=True)
        shutil.rmtree(python / "lib", ignore_errors=True)  # pip in Linux's layout, which Wine could take for Lib
        install(python, *wanted)
        stand_in = [MINGW, "-shared", "-xc", "-", "-o", python / "bcryptprimitives.dll"]
        subprocess.run(stand_in, input=PROCESS_PRNG, text=True, check=True)
        stamp.write_text("\n".join(wanted))
    return python


def oldest_python():
    extras = [each for name in ("crossword", "dask", "envs", "test") for each in PROJECT["optional-dependencies"][name]]
    python = windows_python(OLDEST, [each for each in extras if not each.startswith(NOT_FOR_TESTS)])
    (python / "Lib" / "sitecustomize.py").write_text(COARSE_CLOCKS)
    return python


def build_wheel():
    shutil.rmtree(wheels := FOLDER / "wheel", ignore_errors=True)
    settings = {"CC": MINGW, "NORIPAN_PYTHON": str(oldest_python())}
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", wheels, ROOT, **settings)
    (wheel,) = wheels.glob("noripan-*-cp311-abi3-win_amd64.whl")
    return wheel


def pytest_under_wine(python, wheel, *arguments):
    """Its exit code. The system's code page stays Windows-1252, so that any text that relies on UTF-8 fails."""
    install(python, "--no-deps", wheel)
    (ROOT / REPORT).unlink(missing_ok=True)
    settings = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PYTEST"))}
    command = ["wine", python / "python.exe", "-m", "pytest", *PYTEST_OPTIONS, *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}  # Wine takes no files
    with subprocess.Popen(command, cwd=ROOT, env=settings | WINE | {"LC_ALL": "C.UTF-8"}, **pipes) as process:
        process.stdin.close()
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    assert (ROOT / REPORT).exists(), "pytest did not reach its end"  # Wine may exit with 0 after a crash
    return process.returncode


@pytest.fixture(scope="module")
def wheel():
    return build_wheel()


def test_the_whole_suite(wheel):
    """The examples in docstrings are those of the installed package."""
    spread = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
    assert (
        pytest_under_wine(oldest_python(), wheel, *spread, "./tests", "./docs", "README.md", "--pyargs", "noripan") == 0
    )


def test_a_later_python_takes_the_same_wheel(wheel):
    python = windows_python(LATER, ["pytest", "scipy"])
    assert pytest_under_wine(python, wheel, "tests/embedding/test_conformance.py") == 0


if __name__ == "__main__":
    sys.exit(pytest_under_wine(oldest_python(), build_wheel(), *sys.argv[1:]))
