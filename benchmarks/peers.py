"""The sides that run as programs of their own. Each peer is named by an environment variable, and may be absent."""

import atexit
import os
import re
import shlex
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

COLORFILL = os.environ.get("NORIPAN_COLORFILL", "")
INGRID = os.environ.get("NORIPAN_INGRID", "")
ORCA = os.environ.get("NORIPAN_ORCA", "")
TILE_MATCH_PYTHON = os.environ.get("NORIPAN_TILE_MATCH_PYTHON", "")
SECONDS = {"s": 1, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}

Fill = tuple[list[str], float]  # the grid, and the seconds that it took


def colorfill(command: str, boards: Sequence[str]) -> str:
    """What ColorFill prints as it solves the boards."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.txt")
        path.write_text("\n".join(boards) + "\n")
        return subprocess.check_output([*shlex.split(command), "-benchmark", str(path)], text=True)


def ingrid(pattern: Sequence[str], words: Path, limit: float) -> Fill | None:
    """By its own clock, which leaves out loading the words. `words` has a line of WORD;SCORE for each."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pattern.txt").write_text("\n".join(pattern) + "\n")
        command = [*shlex.split(INGRID), "pattern.txt", "--wordlist", words, "--min-score", "0", "--time"]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=True)
    ((number, unit),) = re.findall(r"([\d.]+)(\S+) finding fill", done.stderr)
    return None if (seconds := float(number) * SECONDS[unit]) > limit else (done.stdout.upper().split(), seconds)


def orca(pattern: Sequence[str], words: Path, limit: float) -> Fill | None:
    """Its own clock is too coarse, so this times it from the line that says it has loaded the words."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pattern.txt").write_text("\n".join([f"{len(pattern)} {len(pattern[0])}", *pattern, ""]))
        command = [*shlex.split(ORCA), "fill", "pattern.txt", words, "-n", "1", "--disallow-shared-substring", "0"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as peer:
            lines = iter(peer.stdout or ())
            next(line for line in lines if line.startswith("Dictionary:"))
            began, timer = time.perf_counter(), threading.Timer(limit, peer.kill)
            timer.start()
            found = any(line.startswith("--- Solution") for line in lines)
            seconds = time.perf_counter() - began
            timer.cancel()
            printed = [line.strip() for line in lines]
    return (printed[: len(pattern)], seconds) if found else None


def serving(*command: str | Path, env: dict[str, str] | None = None) -> Callable[[str], str]:
    """Start a program that answers each line with a line that starts with "=", and return the way to ask it."""
    program = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env)
    atexit.register(program.communicate)

    def ask(question: str) -> str:
        print(question, file=program.stdin, flush=True)
        return next(line[1:].strip() for line in program.stdout or () if line.startswith("="))

    return ask


def _printed(*command: str) -> str:
    return subprocess.check_output(command, text=True).split()[-1]


GYM_VERSION = "from importlib.metadata import version; print(version('tile-match-gym'))"
VERSIONS = {
    "ColorFill": lambda: COLORFILL and colorfill(COLORFILL, ["12" * 98]).split()[1],
    "ingrid_core": lambda: INGRID and _printed(*shlex.split(INGRID), "--version"),
    "Orca": lambda: ORCA and _printed(*shlex.split(ORCA), "--version"),
    "tile-match-gym": lambda: TILE_MATCH_PYTHON and _printed(TILE_MATCH_PYTHON, "-c", GYM_VERSION),
}
