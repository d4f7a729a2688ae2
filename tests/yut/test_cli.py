import json

import pytest
from support import ROOT, noripan

from noripan import yut

pytestmark = pytest.mark.subprocess

SAMPLES = ROOT / "tests" / "samples" / "yut"


def run(line, *more, **options):
    return noripan("yut", *line.split(), *more, **options)


def test_plays_a_whole_game_against_a_bot():
    done = run("play --seed 3 --pieces 2 --bot perfect --throws at_once", input="hint\nwhat\n" + "\nhint\n1\n" * 300)
    assert done.returncode == 0 and " wins\n" in done.stdout and "개 gae" in done.stdout and "%" in done.stdout


def test_takes_real_sticks_and_keeps_the_game(tmp_path):
    path = tmp_path / "game.json"
    done = run("play --seed 1 --real-sticks --save", path, input="six\n윷\ngeol\n2\nquit\n")
    assert "a throw must be" in done.stdout
    assert yut.Game.load(path).position == yut.Position([[0, 0, 0, 4], [0] * 4], 0, [3])
    assert "4 → 7" in run("play --load", path, input="").stdout


def test_compares_two_house_rules():
    line = "simulate --games 500 --seed 1 --bots heuristic,random --skills 0.5,1 --alternate --versus finish=land"
    reports = [json.loads(report) for report in run(line, "--json").stdout.splitlines()]
    for report, finish in zip(reports, ("pass", "land"), strict=True):
        expected = yut.simulate(
            yut.Rules(finish=finish), games=500, seed=1, bots=("heuristic", "random"), skills=(0.5, 1), alternate=True
        )
        assert (report["sides"][0]["win_rate"], *report["sides"][0]["interval"]) == expected.win_rate(0)
        assert report["moves"]["mean"] == expected.moves_used.mean()
    assert "The change" in run(line).stdout


def test_solves_resumes_and_advises(tmp_path):
    line, table = "solve --pieces 2 --throws at_once --out", tmp_path / "two.table"
    stopped = run(line, table, "--timeout", 0)
    assert stopped.returncode == 1 and "MB of memory" in stopped.stderr and "resume" in stopped.stderr
    assert "the first player wins 0.5093820" in run(line, table).stdout
    advice = json.loads(run("advise --mine 5,22 --theirs 23 --bank 도 --json --table", table).stdout)
    assert [move["target"] for move in advice["moves"]] == [23, 21] and advice["chance"] == advice["moves"][0]["chance"]
    assert "gives away 0.00%" in run("simulate --bots perfect --judge --seed 1 --table", table).stdout


def test_advises_with_no_table():
    advice = json.loads(run("advise --mine 5 --theirs 23,23 --bank geol --json").stdout)
    game = yut.Game(yut.Rules(), seed=0, position=yut.Position([[5, 0, 0, 0], [23, 23, 0, 0]], bank=[3]))
    assert [move["chance"] for move in advice["moves"]] == [chance for _, chance in yut.rank_moves(game)]
    assert not advice["exact"] and not advice["rough"]
    assert "chances are rough" in run("advise --bank do --rule players=3").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate --rule colour=red"], "no rule 'colour'"),
        (["simulate --no-back-do --rule back_do_enters"], "contradicts"),
        (["simulate --pieces 2 --rule pieces=3"], "twice"),
        (["simulate --seed 1 --bots perfect"], "--table"),
        (["simulate --skills 0.5,high"], "--skills must be"),
        (["solve --rule back_do_retraces"], "history"),
        (["advise --pieces 1 --mine x"], "--mine"),
        (["advise --pieces 2 --table", SAMPLES / "one-piece-v1.table"], "other rules"),
        (["advise --table", SAMPLES / "game-v1.json"], "not a Yut table"),
        (["play --pieces 1 --load", SAMPLES / "game-v1.json"], "cannot be changed"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    done = run(*arguments, input="")
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1
