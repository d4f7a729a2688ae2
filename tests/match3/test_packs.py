"""Packs of new levels and of a user's own, and the shapes and mechanics that new levels are made of."""

import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from support import noripan

from noripan import InputError, NoSolutionError, grid, match3
from noripan.match3 import Level, _pack, _saga, _shapes, tooling
from noripan.match3._mechanics import MECHANICS, mechanics_in
from noripan.match3._sketch import Design

FIRSTS = {"crates": 2, "conveyors": 4, "ice": 7}
EASY = {"curve": (0.99, 0.97), "moves": (8, 20)}  # near a sure win, few games settle a level


@cache
def saga():
    return match3.pack(levels=8, seed=1, mechanics=FIRSTS, colors=5, moves=(12, 24), curve=(0.9, 0.5))


def test_levels_meet_their_targets_on_other_games():
    pack = saga()
    fresh = [match3.simulate(level, games=1000, seed=99, bot="greedy").won.mean() for level in pack]
    gaps = np.abs(fresh - pack.target)  # the search and these games together have a standard error of 0.02
    assert gaps.mean() < 0.03 and gaps.max() < 0.08 and np.abs(fresh - pack.win_rate).max() < 0.07
    assert (pack.target[0], pack.target[-1]) == (0.9, 0.5) and pack.target[5] > pack.target[4]
    assert all(12 <= level.move_limit <= 24 and level.colors == 5 and not match3.check(level) for level in pack)
    assert len(set(pack)) == 8 and pack.settings["mechanics"] == FIRSTS


def test_a_mechanic_comes_alone_at_its_level_and_is_mixed_later():
    has = {
        "crates": lambda level: level.crates.any() and "crate" in level.goals,
        "conveyors": lambda level: level.conveyors,
        "ice": lambda level: "ice" in level.pieces and "ice" in level.goals,
    }
    found = [[name for name in has if has[name](level)] for level in saga()]
    for name, first in FIRSTS.items():
        assert found[first - 1] == [name] and not any(name in earlier for earlier in found[: first - 1])
    assert saga()[1].crates.max() == 1 and max(map(len, found)) > 1


def test_threads_change_nothing_and_skill_does():
    one, three = (match3.pack(levels=3, seed=2, threads=threads, **EASY) for threads in (1, 3))
    (weak,) = match3.pack(levels=1, seed=2, skill=0.2, curve=[0.5])
    rates = [match3.simulate(weak, games=600, seed=5, bot="greedy", skill=each).won.mean() for each in (0.2, 1)]
    assert one == three and rates[0] == pytest.approx(0.5, abs=0.08) and rates[1] > 0.6


def test_a_layout_is_not_used_twice(monkeypatch):
    """On one size, bare boards are few, so levels that are made side by side would collide."""
    monkeypatch.setattr(_saga, "SIZES", [(7, 7)])
    monkeypatch.setattr(_saga, "SMALL_SIZES", [(7, 7)])
    pack = match3.pack(levels=14, seed=1, mechanics={}, bot="random", curve=(1, 1))
    assert len({level.cells.tobytes() for level in pack}) == 14


@pytest.mark.parametrize("name", MECHANICS)
def test_each_mechanic_makes_sound_levels_that_show_only_it(name):
    made = (Design(seed, 9, 9, 5, (name,)).level(40, 30) for seed in range(40))
    level = next(level for level in made if level and not match3.check(level))
    assert mechanics_in(level) == [name] and set(MECHANICS[name].goals) <= set(level.goals)
    assert match3.simulate(level, games=20, seed=1, bot="greedy").won.any()
    assert Level.from_bytes(level.to_bytes()) == level


@pytest.mark.parametrize(("height", "width"), [(5, 5), (9, 9), (8, 6), (5, 16), (16, 16)])
def test_shapes_are_symmetric_whole_and_distinct(height, width):
    frame = _shapes.Frame(height, width)
    size = frame.scaled(25)
    boards = [cells for name in _shapes.BOARDS if (cells := _shapes.board(name, frame, size)) is not None]
    orders = [formula(frame, size) for formula in _shapes.PATTERNS.values()]
    assert all(np.array_equal(each, each[:, ::-1]) for each in boards + orders)
    assert all(grid.is_connected(~cells) and cells.mean() > 0.65 for cells in boards)
    least = 24 if min(height, width) > 8 else 8
    assert min(len({each.tobytes() for each in group}) for group in (boards, orders)) >= least


def test_the_default_schedule_grows_with_the_pack():
    plans = [_saga.schedule(None, levels) for levels in (1, 10, 100, 1000, 100_000)]
    assert [len(plan) for plan in plans] == [0, 3, 21, len(MECHANICS), len(MECHANICS)]
    assert all(list(plan.values()) == sorted(set(plan.values())) for plan in plans)
    assert 500 < max(plans[3].values()) < 700
    assert _saga.schedule(["ice", "jelly", "bombs"], 3) == {"ice": 1, "jelly": 2, "bombs": 3}


@pytest.fixture
def own(tmp_path):
    """A folder with three levels, of which one names a file of kinds."""
    folder = tooling.example_paths()["jelly"].parent
    (tmp_path / "kinds.json").write_bytes((folder / "kinds" / "common.json").read_bytes())
    (tmp_path / tooling.SCHEMA.name).write_bytes(tooling.SCHEMA.read_bytes())
    (tmp_path / "notes.txt").write_text("no level")
    (tmp_path / "L2.json").write_text((folder / "chains.json").read_text().replace("kinds/common", "kinds"))
    for name, example in (("l10", "ingredients"), ("l1", "crates")):
        tooling.load_example(example).save(tmp_path / f"{name}.json")
    return tmp_path


def test_own_levels_keep_their_layouts_and_order(own, monkeypatch):
    monkeypatch.setattr(_pack, "TUNING_GAMES", 1000)
    given = [tooling.load_example(name) for name in ("crates", "chains", "ingredients")]
    pack = match3.pack(levels=own, seed=1, curve=(0.8, 0.6, 0.4))
    assert [replace(level, move_limit=old.move_limit) for level, old in zip(pack, given, strict=True)] == given
    assert pack.win_rate == pytest.approx([0.8, 0.6, 0.4], abs=0.07) and pack[0].name == given[0].name
    assert match3.pack(levels=given[:1], seed=1, curve=[0.8]) == pack[:1]


def test_a_curve_out_of_reach_names_the_level_and_the_nearest_rate(own, monkeypatch):
    monkeypatch.setattr(_pack, "TUNING_GAMES", 300)
    with pytest.raises(NoSolutionError, match=r"level 2 .* 5%: the nearest was \d+%; .*L2.json would win \d+% with"):
        match3.pack(levels=own, seed=1, curve=(0.8, 0.05, 1))
    monkeypatch.setattr(_saga, "PATIENT", 10)
    monkeypatch.setattr(_saga, "DESIGNS", 20)
    with pytest.raises(NoSolutionError, match=r"level 1 .* 90%: the nearest was \d+%; .*bring in stones"):
        match3.pack(levels=2, seed=1, moves=2, mechanics={"stones": 1})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"levels": 0}, "levels must be"),
        ({"levels": []}, "levels must be"),
        ({"levels": [3]}, "match3.Level"),
        ({"levels": [Level()]}, "level 1 is never won"),
        ({"levels": "no such folder"}, "cannot read the folder"),
        ({"levels": [Level(goals={"score": 9})], "colors": 5}, "keep their mechanics and colors"),
        ({"mechanics": {"jely": 1}}, 'did you mean "jelly"'),
        ({"mechanics": "jelly"}, "must be a mapping"),
        ({"mechanics": ["ice", "ice"]}, "ice twice"),
        ({"mechanics": list(MECHANICS)}, "need at least"),
        ({"mechanics": {"ice": 6}}, "first level of ice must be"),
        ({"mechanics": {"ice": 2, "jelly": 2}}, "both start at level 2"),
        ({"moves": (30, 20)}, "the least first"),
        ({"moves": (1, 2, 3)}, "the least and the most"),
        ({"colors": 3}, "colors must be"),
        ({"curve": (0.9, 0.5, 0.3)}, "curve must have 2"),
        ({"skill": 2}, "skill must be"),
        ({"bot": "me"}, "bot must be"),
    ],
)
def test_refusals(settings, message):
    with pytest.raises(InputError, match=message):
        match3.pack(**{"levels": 5, "seed": 1} | settings)


def test_the_page_shows_every_example_and_keeps_names_as_text(tmp_path):
    marked = Level(name="<script>", kinds={"<script>": {}}, pieces={"<script>": np.eye(9, dtype=int)})
    levels = [*Level.examples().values(), marked]
    match3.Pack(levels, [0.5] * len(levels)).save(tmp_path)
    page = (tmp_path / "pack.html").read_text("utf-8")
    assert page.count('class="level"') == len(levels) and len(page) < 2500 * len(levels)
    assert "<script" not in page and "<td>&lt;script&gt;</td>" in page and "<td>portals</td>" in page
    assert list(match3.Pack.load(tmp_path)) == levels


@pytest.mark.subprocess
def test_the_commands(tmp_path):
    def run(options):
        return noripan("match3", *options.split(), cwd=tmp_path)

    easy = "--seed 1 --curve 0.99,0.97 --moves 8,20"
    made = json.loads(run(f"pack --levels 2 {easy} --mechanics ice=2 --colors 5 --out saga --json").stdout)
    assert (made["levels"], made["mechanics"], made["colors"]) == (2, {"ice": 2}, [5, 5])
    run("unpack saga --out files")
    assert [Level.load(path) for path in sorted(tmp_path.glob("files/*"))] == list(match3.Pack.load(tmp_path / "saga"))
    assert "2 levels" in run(f"pack --from files {easy} --out again").stdout
    refused = run("pack --levels 2 --mechanics ice=2,jelly --out other")
    assert refused.returncode == 2 and "a level for each" in refused.stderr
