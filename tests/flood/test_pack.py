"""Packs along a curve of win rates. tests/core/test_packs.py has what all packs share."""

import json
from dataclasses import asdict, replace

import numpy as np
import pytest
from support import noripan

from noripan import InputError, NoSolutionError, flood

from .support import brute_force, floods

SMALL = flood.Level(np.array([[0, 1], [1, 2]], np.uint8), 2, (1, 2), 3)


def whole(pack):
    return [(level.board.tolist(), level.par, level.solution, level.move_limit) for level in pack]


@pytest.mark.parametrize("skill", [1, 0.3])
def test_levels_meet_the_curve_on_fresh_games(skill):
    pack = flood.pack(levels=12, seed=3, skill=skill, sizes=(5, 10))
    assert pack.target == pytest.approx(np.linspace(0.9, 0.3, 12), abs=1e-4)
    assert pack[0].board.shape == (5, 5) and pack[-1].board.shape == (10, 10) and pack[-1].board.max() == 5
    for level, target, rate in zip(pack, pack.target, pack.win_rate, strict=True):
        fresh = flood.simulate(level.board, games=4000, seed=9, skill=skill, move_limit=level.move_limit).won.mean()
        assert abs(fresh - target) < 0.05 and abs(fresh - rate) < 0.04
        assert level.move_limit >= level.par == len(level.solution) > 0 and floods(level.board, level.solution)
    assert [level.par for level in pack[:3]] == [brute_force(level.board) for level in pack[:3]]
    assert whole(flood.Pack.from_bytes(pack.to_bytes())) == whole(pack)


def test_no_board_repeats_or_starts_won_with_any_threads():
    settings = {"seed": 1, "sizes": 2, "colors": 2, "curve": (1, 1)}
    pack = flood.pack(levels=14, threads=1, **settings)
    assert len({level.board.tobytes() for level in pack}) == 14 and min(level.par for level in pack) == 1
    assert whole(flood.pack(levels=14, threads=3, **settings)) == whole(pack)
    with pytest.raises(NoSolutionError, match=r"level 15 .* no level could be made"):
        flood.pack(levels=15, **settings)


def test_the_ends_of_the_scale_and_a_swing():
    lost, won = flood.pack(levels=2, seed=1, curve=(0, 1), sizes=10, colors=5)
    assert lost.move_limit >= lost.par and won.move_limit > won.par
    assert (np.diff(flood.pack(levels=7, seed=1, swing=0.15, sizes=7, colors=4).target) > 0).any()


def test_a_curve_that_cannot_be_met_names_its_level():
    with pytest.raises(NoSolutionError, match="level 2 cannot be given a win rate of 50%: the nearest was 100%"):
        flood.pack(levels=3, seed=1, curve=(1, 0.5, 0.4), sizes=4, colors=2)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sizes": (9, 5)}, "sizes must have the least first"),
        ({"sizes": (1, 2, 3)}, "sizes must be a number, or"),
        ({"sizes": 65}, "sizes"),
        ({"colors": 1}, "colors"),
        ({"skill": 2}, "skill"),
        ({"curve": (0.5, 90)}, "curve"),
    ],
)
def test_bad_settings_are_named(changes, message):
    with pytest.raises(InputError, match=message):
        flood.pack(levels=3, seed=1, **changes)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"solution": [2, 1]}, "must gain a cell with each move"),
        ({"solution": [1]}, "flood the board"),
        ({"solution": 3}, "must be a list"),
        ({"par": 3}, "par is 3"),
        ({"move_limit": 1}, "under the par of 2"),
        ({"board": [[4]]}, "flooded already"),
        ({"start": [1, 1], "solution": [1, 0]}, r"starts at \(0, 0\)"),
    ],
)
def test_an_edited_level_is_checked(changes, message, tmp_path):
    flood.Pack([SMALL], [0]).save(tmp_path)
    document = json.loads((tmp_path / "pack.json").read_text("utf-8"))
    document["levels"][0] |= changes
    (tmp_path / "pack.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=f"level 1: .*{message}"):
        flood.Pack.load(tmp_path)


def test_a_level_keeps_its_fields():
    assert list(asdict(SMALL)) == ["board", "par", "solution"] and replace(SMALL, par=2).move_limit == 3
    assert flood.generate(width=3, height=3, colors=2, seed=1).move_limit is None


@pytest.mark.subprocess
def test_the_commands_make_measure_and_play_a_pack(tmp_path):
    assert noripan("flood", "pack", "--levels", 3, "--sizes", "5-7", "--seed", 1, "--out", tmp_path).returncode == 0
    pack = flood.pack(levels=3, sizes=(5, 7), seed=1)
    assert whole(flood.Pack.load(tmp_path)) == whole(pack)
    last = json.loads(noripan("flood", "simulate", tmp_path, "--seed", 2, "--json").stdout.splitlines()[-1])
    rate = flood.simulate(pack[2].board, games=1000, seed=2, move_limit=pack[2].move_limit).won.mean()
    assert last["level"] == 3 and last["win_rate"] == last["win_rate_by_limit"][str(pack[2].move_limit)] == rate
    played = noripan("flood", "play", tmp_path, "--level", 2, input="\n".join(map(str, pack[1].solution))).stdout
    assert f"0 of {pack[1].move_limit}." in played and f"Flooded in {pack[1].par} moves" in played
