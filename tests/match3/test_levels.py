import json
import pickle
from dataclasses import replace

import jsonschema
import numpy as np
import pytest
from PIL import Image
from support import ROOT, public_data

from noripan import InputError, LimitError, NoSolutionError, match3
from noripan.match3 import Game, Level, Outcome, Replay, _level_files

EXAMPLES = Level.examples()
SAMPLES = ROOT / "tests" / "samples" / "match3"
VALIDATOR = jsonschema.Draft202012Validator(json.loads(_level_files.SCHEMA.read_text("utf-8")))


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples_are_sound_and_round_trip(name, tmp_path):
    level = EXAMPLES[name]
    level.save(tmp_path / "level.json")
    for path in (tmp_path / "level.json", _level_files.example_paths()[name]):
        VALIDATOR.validate(json.loads(path.read_text("utf-8")))
    assert Level.load(tmp_path / "level.json", encoding="utf-8") == level == pickle.loads(pickle.dumps(level))
    assert match3.check(level) == []


@pytest.mark.parametrize("name", [name for name, level in EXAMPLES.items() if _level_files.version_of(level) > 1])
def test_a_later_example_is_neither_a_gift_nor_hopeless(name):
    assert 0.15 <= match3.simulate(EXAMPLES[name], games=60, seed=1, bot="greedy", threads=1).won.mean() <= 0.9


def test_version_1_samples_open():
    level = Level.load(SAMPLES / "level-v1.json")
    assert (level.width, level.gravity, level.goals["color3"], level.jelly.sum()) == (12, "slide", 40, 24)
    result = Replay.load(SAMPLES / "replay-v1.json").verify().result
    assert (result.outcome, result.moves_used, result.score) == (Outcome.WON, 19, 12640)


def test_tutorial_formats(tmp_path):
    (tmp_path / "stage.txt").write_text('{"row": 2, "col": 3, "cells": [0,1,1, 1,1,1]}', "utf-8-sig")
    (tmp_path / "cookie.json").write_text('{"tiles": [[0,1,1], [1,1,1],], "targetScore": 9, "moves": 4,}')
    stage, cookie = Level.load(tmp_path / "stage.txt"), Level.load(tmp_path / "cookie.json")
    assert stage.cells.tolist() == cookie.cells.tolist() == [[False, True, True], [True, True, True]]
    assert (cookie.move_limit, cookie.goals) == (4, {"score": 9})


@pytest.mark.parametrize("folder", ["binglestarter", "cookiecrunch"])
def test_public_levels_play(folder):
    for path in public_data(f"match3/{folder}").iterdir():
        assert match3.simulate(Level.load(path), games=5, seed=1).score.all()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"jelly": ["...", ".4."]}, r"jelly at \(1, 1\) is '4'"),
        ({"jelly": [[0, 9]]}, r"jelly at \(0, 1\) must be from 0 to 3"),
        ({"cells": ["...", ".."]}, "cells row 1 has 2 cells"),
        ({"cells": ["..."], "crates": ["...."]}, "crates is 4x1, and the level is 3x1"),
        ({"cells": [".#."], "cages": [".x."]}, r"cages at \(0, 1\) is on a hole"),
        ({"crates": ["..1"], "spreaders": ["..x"]}, r"at \(0, 2\) shares its cell"),
        ({"durability": ["2"], "special_tiles": ["+"]}, "on a special tile"),
        ({"board": [".222"]}, r"board at \(0, 1\) is in a match"),
        ({"board": [".22", ".22"], "homing": True}, r"board at \(0, 1\) is in a match"),
        ({"board": ["7"]}, "past the level's 6 colors"),
        ({"board": ["1"], "special_tiles": ["*"]}, "can hold no color"),
        ({"cells": ["##"]}, "only holes"),
        ({"move_limt": 3}, 'did you mean "move_limit"'),
        ({"move_limit": 0}, "move_limit"),
        ({"colors": 1}, "colors"),
        ({"gravity": "up"}, "gravity"),
        ({"weights": [1, 0, 0, 0, 0, 0]}, "weights"),
        ({"goals": {"color7": 1}}, "a goal must be"),
        ({"goals": {"jelly": True}}, "has no jelly"),
        ({"goals": ["score"]}, "goals must be a mapping"),
        ({"specials": False, "homing": True}, "homing needs specials"),
        ({"version": 3}, "upgrade"),
    ],
)
def test_a_bad_file_names_the_field_and_the_cell(tmp_path, content, cause):
    (tmp_path / "bad.json").write_text(json.dumps({"format": "noripan-match3-level", "version": 1} | content))
    with pytest.raises(InputError, match=f"bad.json.*{cause}"):
        Level.load(tmp_path / "bad.json")


@pytest.mark.parametrize("settings", [{"width": 17}, {"cells": ["." * 17]}, {"colors": 8}])
def test_limits(settings):
    with pytest.raises(LimitError):
        Level(**settings)


@pytest.mark.parametrize(
    ("settings", "flaw"),
    [
        ({"cells": [".....", ".###.", ".....", "....."], "gravity": "slide"}, "no refill can reach (2, 2)"),
        ({"cells": [".#.", "#.#", ".#."]}, "no deal"),
        (
            {"cells": ["....#."] + ["....##"] * 3, "jelly": [".....1"] + ["......"] * 3, "goals": {"jelly": True}},
            "(0, 5)",
        ),
        (
            {"cells": ["....#."] + ["....##"] * 3, "crates": [".....1"] + ["......"] * 3, "goals": {"blockers": 1}},
            "(0, 5)",
        ),
        ({"weights": [1, 1, 1, 1, 0, 1], "goals": {"color5": 1}}, "its weight is 0"),
        (
            {"cells": ["#.##", "####", "....", "....", "...."], "special_tiles": [".i.."] + ["...."] * 4}
            | {"gravity": "slide", "goals": {"ingredients": 1}},
            "no way down from (0, 1)",
        ),
    ],
)
def test_check_finds_flaws(settings, flaw):
    assert any(flaw in each for each in match3.check(Level(specials=False, **settings)))


def test_a_report_agrees_with_separate_simulations():
    level = EXAMPLES["jelly"]
    report = match3.report(level, games=400, seed=2)

    def rate(limit):
        return match3.simulate(replace(level, move_limit=limit), games=400, seed=2, bot="greedy").won.mean()

    assert report.interval[0] < report.win_rate == rate(level.move_limit) < report.interval[1]
    assert report.win_rate_by_limit[8] == rate(8)
    assert report.near_miss_rate == pytest.approx(rate(level.move_limit + 2) - report.win_rate)
    assert rate(int(report.best_moves) - 1) < 0.05 and report.hardest_goal == "jelly"
    assert report.swaps.sum() == pytest.approx(2) and not report.leftovers[level.jelly == 0].any()


def test_tune_meets_its_target_or_says_why_not():
    assert match3.tune(EXAMPLES["ingredients"], win_rate=0.8, seed=1, games=800).win_rate == pytest.approx(
        0.8, abs=0.06
    )
    with pytest.raises(NoSolutionError, match="even with 5 moves"):
        match3.tune(EXAMPLES["ingredients"], win_rate=0.8, seed=1, games=50, max_moves=5)


def test_generated_levels_are_symmetric_varied_and_on_target():
    made = match3.generate(win_rate=0.4, seed=1, count=6, width=8, height=9)
    assert len(set(made.level)) == 6 and len({tuple(level.goals) for level in made.level}) > 2
    assert made[4] == match3.generate(win_rate=0.4, seed=1, first=4, width=8, height=9)
    for level in made.level:
        assert len(level.to_bytes()) == len(Level().to_bytes()) and not match3.check(level)  # of the first version
        assert all(
            np.array_equal(grid, grid[:, ::-1]) for grid in (level.cells, level.jelly, level.crates, level.cages)
        )
        assert match3.simulate(level, games=500, seed=77, bot="greedy").won.mean() == pytest.approx(0.4, abs=0.1)


def test_a_level_is_generated_for_a_skill():
    level = match3.generate(win_rate=0.5, seed=1, width=5, height=5, skill=0.2).level
    weak, best = (match3.simulate(level, games=1000, seed=7, bot="greedy", skill=each).won.mean() for each in (0.2, 1))
    assert weak == pytest.approx(0.5, abs=0.07) and best > 0.6


def test_replays(tmp_path):
    game = Game(replace(EXAMPLES["specials"], move_limit=3), seed=4, index=2, board=np.eye(9, k=7, dtype=int))
    while move := game.hint():
        game.swap(*move[::-1])
    game.replay().save(tmp_path / "replay.json")
    replay = Replay.load(tmp_path / "replay.json")
    assert replay.verify().valid and replay.verify().result.score == game.score
    for move, index, reason in [
        (((0, 0), (2, 0)), 1, "not neighbors"),
        (((2**32, 0), (2**32 + 1, 0)), 2, "outside"),
        (game.moves[0], 3, "over"),
    ]:
        verdict = replace(replay, moves=(*replay.moves[:index], move, *replay.moves)).verify()
        assert (verdict.illegal_move, verdict.result.moves_used) == (index, index) and reason in verdict.reason
    replay.save_gif(tmp_path / "replay.gif")
    with Image.open(tmp_path / "replay.gif") as gif:
        assert gif.n_frames > 10
