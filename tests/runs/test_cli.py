import json

import numpy as np
import pytest
from support import noripan

from noripan import maps, runs

pytestmark = pytest.mark.subprocess


@pytest.mark.parametrize(
    "command",
    [
        "maps generate --kind maze --size 9x7 --loops 0.2",
        "flood generate --size 6x6 --colors 4 --start center",
        "match3 generate --size 7x7",
        "match3 simulate jelly",
        "crossword generate --stage 5",
        "yut simulate --pieces 2 --bots heuristic,random",
    ],
)
def test_every_command_writes_and_extends_a_run(tmp_path, command):
    for count in (1, 2):  # with no --seed, the second keeps the first one's
        done = noripan(*command.split(), "--count", count, "--out", tmp_path / "run")
        assert done.returncode == 0, done.stderr
    run = runs.Run(tmp_path / "run")
    assert (run.job, run.rows, run.verify()) == (".".join(command.split()[:2]), 2, [])


def test_looking_at_a_run(tmp_path):
    run = runs.write("maps.generate", tmp_path / "&lt;b&gt;run", count=50, seed=1, width=9, height=5, fraction=0.4)

    def command(name, *arguments):
        return noripan("runs", name, run.path, *arguments, cwd=tmp_path)

    assert json.loads(command("info", "--json").stdout)["rows"] == 50
    assert "is sound" in command("verify").stdout
    assert json.loads(command("show", 7, "--json").stdout)["text"][2] == "".join(
        ".#"[int(wall)] for wall in run.item(7)[2]
    )
    assert command("show", "--out", "sheet.png").returncode == 0 and (tmp_path / "sheet.png").exists()
    command("export", "3-4,49", "--format", "tmx", "--out", "tiled")
    assert np.array_equal(maps.load(tmp_path / "tiled" / "49.tmx"), run.item(49))
    command("report", "--out", "report.html", "--axes", "loops", "wall_share")
    assert "&amp;lt;b&amp;gt;run" in (tmp_path / "report.html").read_text("utf-8")
    assert (done := command("show", 50)).returncode == 2 and "from 0 to 49" in done.stderr
    (run.path / "part-00000000.parquet").write_bytes(b"damaged")
    assert (done := command("verify")).returncode == 1 and "checksum" in done.stdout


def test_slips_are_named_and_write_nothing(tmp_path):
    def run(command):
        return noripan(*command.split(), cwd=tmp_path)

    assert "not a file such as games.json" in run("match3 simulate jelly --out games.json").stderr
    assert "the examples are armory, " in run("match3 check jely").stderr
    assert run("match3 simulate jelly --games 4 --seed 1 --out games").returncode == 0
    assert "from 0 to 3, not 4" in run("runs export games 2-4 --out items").stderr
    assert [path.name for path in tmp_path.iterdir()] == ["games"]
    assert run("runs export games 3 --out items").returncode == 0
    assert "is game 3 of seed 1" in run("match3 verify items/3.json --seed 1").stderr
