"""The peers that run as programs of their own. Each is named by an environment variable, and may be absent."""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

COLORFILL = os.environ.get("NORIPAN_COLORFILL", "")
INGRID = os.environ.get("NORIPAN_INGRID", "")
TILE_MATCH_PYTHON = os.environ.get("NORIPAN_TILE_MATCH_PYTHON", "")
SECONDS = {"s": 1, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}


def colorfill(command: str, boards: Sequence[str]) -> str:
    """What ColorFill prints as it solves the boards."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.txt")
        path.write_text("\n".join(boards) + "\n")
        return subprocess.check_output([*shlex.split(command), "-benchmark", str(path)], text=True)


def ingrid(patterns: Iterable[Sequence[str]], scores: Mapping[str, int]) -> tuple[list[list[str]], float]:
    """ingrid_core's fill of each pattern, and its seconds by its own clock, which leaves out loading the words."""
    grids, seconds = [], 0.0
    with tempfile.TemporaryDirectory() as folder:
        listed, drawn = Path(folder, "words.dict"), Path(folder, "pattern.txt")
        listed.write_text("".join(f"{word};{score}\n" for word, score in scores.items()), "utf-8")
        for pattern in patterns:
            drawn.write_text("\n".join(pattern) + "\n")
            command = [*shlex.split(INGRID), drawn, "--wordlist", listed, "--min-score", "0", "--time"]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
            ((number, unit),) = re.findall(r"([\d.]+)(\S+) finding fill", done.stderr)
            grids.append(done.stdout.upper().split())
            seconds += float(number) * SECONDS[unit]
    return grids, seconds


def _printed(*command: str) -> str:
    return subprocess.check_output(command, text=True).split()[-1]


GYM_VERSION = "from importlib.metadata import version; print(version('tile-match-gym'))"
VERSIONS = {
    "ColorFill": lambda: COLORFILL and colorfill(COLORFILL, ["12" * 98]).split()[1],
    "ingrid_core": lambda: INGRID and _printed(*shlex.split(INGRID), "--version"),
    "tile-match-gym": lambda: TILE_MATCH_PYTHON and _printed(TILE_MATCH_PYTHON, "-c", GYM_VERSION),
}
