"""Reports and runs of levels with their own kinds, countdowns and stars."""

from dataclasses import fields, replace

import numpy as np
import pytest

from noripan import InputError, match3, runs
from noripan.match3 import Level, Outcome, tooling

NAMES = ["<b>얼음", "a.b", "A b", "2x", "+"]
LEVEL = Level(
    width=6,
    height=6,
    colors=5,
    move_limit=6,
    tap=True,
    kinds={name: {"where": "floor"} for name in NAMES} | {"bomb": {"colored": True, "countdown": 5}},
    pieces={name: np.arange(36).reshape(6, 6) == 14 + at for at, name in enumerate([*NAMES, "bomb"])},
    goals={"<b>얼음": True, "tile": 20},
    scores={"leftover_move": 1000},
    stars=[1000, 4000],
)


def test_a_report_scores_the_games_of_the_level_itself():
    report = match3.report(LEVEL, games=200, seed=1)
    played = match3.simulate(LEVEL, games=200, seed=1, bot="greedy")
    assert 0 < report.win_rate < 1 and report.mean_score == played.score.mean()
    assert report.star_rates == tuple((played.stars == stars).mean() for stars in range(3)) and all(report.star_rates)
    assert report.outcomes["exploded"] == (played.outcome == Outcome.EXPLODED).mean() > 0
    assert report.win_rate_by_limit[6] == report.win_rate and sum(report.outcomes.values()) == pytest.approx(1)


def test_a_report_of_a_first_level_keeps_its_shape():
    report = match3.report(Level(move_limit=2), games=2, seed=1)
    assert list(report.outcomes) == ["won", "out_of_moves", "no_moves", "endless"] and report.star_rates == ()


def test_a_run_has_plain_columns_and_plays_its_games_again(tmp_path):
    level = replace(LEVEL, goals=dict.fromkeys([*NAMES, "line+area"], 1))
    for count in (3, 6):
        run = runs.write("match3.simulate", tmp_path, count=count, seed=1, level=level, bot="greedy")
    (table,) = run.tables()
    assert table.column_names[7:] == [
        *("stars", "line_area_left", "b_얼음_left", "a_b_left", "A_b_2_left", "goal_2x_left", "goal_left")
    ]
    assert run.verify() == [] and run.item(5).level == level
    assert run.item(5).verify().result.stars == table["stars"][5].as_py()
    turned = replace(level, kinds=dict(reversed(level.kinds.items())))
    with pytest.raises(InputError, match="level"):
        runs.write("match3.simulate", tmp_path, count=9, seed=1, level=turned, bot="greedy")


def test_levels_that_cascade_without_end_count_as_costly():
    pouring = Level(spawners=[{"piece": "area", "chance": 1}])
    returning = Level(kinds={"keg": {"blast": "board", "becomes": "keg"}})
    routed = Level(portals=[((8, 0), (0, 1))])
    assert tooling.slowdown(Level()) == 1 < tooling.slowdown(routed) < tooling.slowdown(Level(colors=3))
    assert min(map(tooling.slowdown, (pouring, returning))) >= tooling.slowdown(Level(colors=3))


def test_results_unpack_into_the_fields_of_the_first_release():
    level = match3.Level.examples()["stars"]
    played, verdict = (
        match3.simulate(level, games=4, seed=1, bot="greedy"),
        match3.Game(level, seed=1).replay().verify(),
    )
    assert [len(fields(each)) for each in (played, played[0], verdict, match3.Report)] == [8, 7, 3, 15]
    assert played[2:].stars.tolist() == [played[2].stars, played[3].stars] and played.stars.any()
