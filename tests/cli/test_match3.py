"""The match-3 commands on levels with shared kinds, stars and boosters."""

import json
from pathlib import Path

import pytest

from noripan.match3 import Game, Level, Replay

NAME = "<b>[red]얼음"
LEVEL = {"format": "noripan-match3-level", "version": 2, "move_limit": 4, "kinds": "kinds.json", "stars": [100, 900]}
LEVEL |= {"pieces": {NAME: ["x....", *["....."] * 3, "....x"], "bomb": ["..x..", *["....."] * 4]}}
KINDS = {NAME: {"where": "floor"}, "bomb": {"colored": True, "countdown": 3}}


@pytest.fixture(autouse=True)
def files(run):
    Path("kinds.json").write_text(json.dumps({"format": "noripan-match3-kinds", "version": 1, "kinds": KINDS}))
    Path("level.json").write_text(json.dumps(LEVEL | {"goals": {NAME: True}}))


def test_export_writes_what_any_host_loads(run):
    assert run("match3 export level.json --out level.bin").status == 0
    assert Path("level.bin").read_bytes() == Level.load("level.json").to_bytes()
    assert run("match3 check level.bin").out == "level.bin: no flaw found\n"


@pytest.mark.parametrize(
    "line",
    [
        "export level.json --out kinds.json",
        "export level.json --out level.json",
        "tune level.json --out kinds.json",
        "simulate level.json --html kinds.json",
        "simulate jelly kinds.json --html kinds.json",
        "play level.json --save kinds.json --overwrite",
        "verify game.json --level level.json --gif kinds.json",
    ],
)
def test_no_command_replaces_the_kinds_that_it_read(run, line):
    Game(Level.load("level.json"), seed=1).save("game.json")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = run(f"match3 {line}")
    assert done.status == 2 and "an input" in done.err
    assert before == {path: path.read_bytes() for path in Path().iterdir()}


def test_kinds_and_schemas_are_passed_over_among_levels(run):
    Path("kinds.schema.json").write_text("{}")
    Path("other.json").write_text("{}")
    assert run("match3 check kinds.json level.json kinds.schema.json").out == "level.json: no flaw found\n"
    assert run("match3 check kinds.json").status == run("match3 check level.json other.json").status == 2


def test_copied_examples_find_their_kinds(run):
    assert run("match3 examples --out levels").status == 0
    assert run("match3 check levels/factory.json levels/level.schema.json levels/kinds/common.json").status == 0


def test_reports_show_stars_countdowns_and_any_name(run):
    table = run("match3 simulate level.json plain --games 50 --seed 1 --html page.html").out
    new, old = map(json.loads, run("match3 simulate level.json plain --games 50 --seed 1 --json").out.splitlines())
    page = Path("page.html").read_text("utf-8")
    assert NAME in table and "exploded" in table and " / ".join(f"{rate:.0%}" for rate in new["star_rates"]) in table
    assert "&lt;b&gt;[red]얼음" in page and "<b>" not in page and "A countdown ends" in page and "From a score" in page
    assert "star_rates" not in old and "Stars" not in run("match3 simulate plain --games 5").out


@pytest.mark.parametrize(("level", "version"), [("jelly", 1), ("level.json", 2)])
def test_tune_prints_a_level_in_its_own_version(run, level, version):
    printed = json.loads(run(f"match3 tune {level} --win-rate 0 --games 5 --max-moves 3 --seed 1 --json").out)["level"]
    Path("tuned.json").write_text(json.dumps(printed))
    assert printed["version"] == version and Level.load("tuned.json").move_limit == printed["move_limit"]


def test_a_game_is_played_and_verified_by_its_index(run):
    assert run("match3 play level.json --seed 1 --index 7 --save game.json").status == 0
    assert Replay.load("game.json").index == 7
    lines = "--seed 1 --index 7", "--index 7", "--seed 1", "--seed 1 --index 0", "--seed 2 --index 7"
    assert [run(f"match3 verify game.json {line}").status for line in lines] == [0, 0, 2, 2, 2]
    assert run("match3 play --load game.json --index 7").status == run("match3 play --index -1").status == 2


def test_verify_tells_what_was_used(run):
    game = Game(Level.load("level.json"), seed=1)
    game.save("plain.json")
    game.add_special("area")
    game.add_moves(5)
    game.use("hammer", (2, 2))
    game.use("hammer", (3, 3))
    game.save("game.json")
    first, used = run("match3 verify game.json").out.splitlines()
    assert "star" in first and used == "used: 2 hammer boosters, 5 added moves, 1 added area special"
    found = json.loads(run("match3 verify game.json --json").out)
    assert (found["boosters"], found["stars"]) == ({"area_special": 1, "moves": 5, "hammer": 2}, game.stars)
    assert json.loads(run("match3 verify plain.json --json").out)["boosters"] == {}
    assert "used" not in run("match3 verify plain.json").out
