import json
from dataclasses import replace

import numpy as np
import pytest
from support import noripan

from noripan.match3 import Game, Level, _pictures

pytestmark = pytest.mark.subprocess


def test_simulate_as_table_json_and_page(tmp_path):
    replace(Level.examples()["jelly"], name="<script>젤리").save(tmp_path / "[b]a&b.json")
    arguments = ["match3", "simulate", "[b]a&b.json", "plain", "--seed", 1, "--games", 200]
    table = noripan(*arguments, "--html", "page.html", cwd=tmp_path).stdout
    reports = [json.loads(line) for line in noripan(*arguments, "--json", cwd=tmp_path).stdout.splitlines()]
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "[b]a&b.json" in table and all(f"{report['win_rate']:.1%}" in table for report in reports)
    assert "&lt;script&gt;젤리" in page and "<script>" not in page and page.count("image/svg") == 8


def test_check_exits_with_1_on_a_flaw(tmp_path):
    Level(width=2, height=2).save(tmp_path / "tiny.json")
    assert noripan("match3", "check", "jelly").returncode == 0
    done = noripan("match3", "check", tmp_path / "tiny.json")
    assert done.returncode == 1 and "no deal" in done.stdout


def test_generate_then_tune(tmp_path):
    path = tmp_path / "level.json"
    noripan("match3", "generate", "--seed", 1, "--win-rate", 0.3, "--out", path)
    before = Level.load(path).move_limit
    noripan("match3", "tune", path, "--win-rate", 0.7, "--games", 300, "--seed", 1, "--out", tmp_path / "easy.json")
    assert Level.load(tmp_path / "easy.json").move_limit > before


def test_play_then_verify(tmp_path):
    path = tmp_path / "replay.json"
    typed = "nonsense\na1 a3\nauto\nundo\n" + "auto\n" * 30
    played = noripan("match3", "play", "jelly", "--seed", 1, "--save", path, input=typed).stdout
    assert "type two neighbors" in played and played.endswith("won\n")
    assert noripan("match3", "verify", path, "--level", "jelly", "--seed", 1).stdout.startswith("valid: won")
    assert noripan("match3", "verify", path, "--level", "plain").returncode == 2
    replay = json.loads(path.read_text("utf-8"))
    replay["moves"][1] = [[0, 0], [5, 5]]
    path.write_text(json.dumps(replay))
    done = noripan("match3", "verify", path, "--json")
    assert done.returncode == 1 and json.loads(done.stdout)["illegal_move"] == 1


def test_a_game_is_saved_and_resumed(tmp_path):
    first, second = tmp_path / "My Game.json", tmp_path / "kept.json"
    noripan("match3", "play", "--seed", 1, input=f"auto\nsave\nsave {first}\nauto\nquit\n")
    noripan("match3", "play", "--load", first, "--save", second, input="auto\nauto\n")
    assert (Game.load(first).moves_used, Game.load(second).moves_used) == (1, 3)
    assert noripan("match3", "play", "plain", "--load", first).returncode == 2


def test_examples_never_overwrite_an_edit(tmp_path):
    assert noripan("match3", "examples", "--out", tmp_path).returncode == 0
    (tmp_path / "jelly.json").write_text("mine")
    assert noripan("match3", "examples", "--out", tmp_path).returncode == 2
    assert (tmp_path / "jelly.json").read_text("utf-8") == "mine"


@pytest.mark.parametrize("side", [4, 9])
def test_a_picture_has_room_for_every_goal(side):
    goals = {"score": 1_000_000} | {f"color{color}": 999 for color in range(1, 7)}
    picture = _pictures.draw(Game(Level(width=side, height=side, goals=goals), seed=1), "#999  ")
    pixels = np.array(picture.convert("RGB"))
    assert (pixels[:, -4:] == pixels[0, 0]).all()
