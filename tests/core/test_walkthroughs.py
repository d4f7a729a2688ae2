"""Each walk-through, as a reader follows it: its files are saved, and its commands run in a shell."""

import json
import os
import re
import sys
from pathlib import Path

import pytest
from embedding_support import output
from support import ROOT
from systems import require_c_compiler

from noripan import grid, maps, match3, runs

pytestmark = [pytest.mark.subprocess, pytest.mark.skipif(sys.platform == "win32", reason="they are for a POSIX shell")]


def follow(name, folder):
    """All but `make`, which sets up the environment that this test is in."""
    path, printed = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]), ""
    outside = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    for language, code in re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / name).read_text("utf-8"), re.DOTALL):
        if language != "sh":
            (folder / code.split()[1]).write_text(code)
        elif not code.startswith("make"):
            printed += output("sh", "-ec", code, cwd=folder, env=outside | {"PATH": path})
    return printed


def test_ship_a_level_pack(tmp_path):
    require_c_compiler()
    follow("walk-pack.md", tmp_path)
    game = match3.Game(match3.Pack.load(tmp_path / "saga")[0], seed=7)
    while move := game.hint():
        game.swap(*move)
    assert match3.Game.load(tmp_path / "played.bytes").score == game.score > 0


def test_run_your_own_generator(tmp_path):
    follow("walk-generator.md", tmp_path)
    best = [maps.load(path) for path in (tmp_path / "best").glob("*.tmj")]
    assert len({walls.tobytes() for walls in best}) == 10 and grid.is_connected(best).all()
    assert 10 < runs.Run(tmp_path / "run").rows < 30_000 and (tmp_path / "report.html").exists()


def test_repeat_the_benchmarks(tmp_path):
    for name in ("benchmarks", "pyproject.toml"):
        (tmp_path / name).symlink_to(ROOT / name)
    printed = follow("walk-benchmarks.md", tmp_path)
    timed = {
        (each["group"], each["extra_info"]["side"])
        for each in json.loads((tmp_path / "scan.json").read_text())["benchmarks"]
    }
    assert {("Match scan, 9×9, in a batch", side) for side in ("Noripan", "Numba")} <= timed
    assert "| Before | After |" in printed and (tmp_path / "after" / "report.html").exists()
