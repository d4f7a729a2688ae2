import json
import pickle
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from support import noripan

from noripan import InputError, match3
from noripan.match3 import tooling

EXAMPLES = match3.Level.examples()
JELLY = EXAMPLES["jelly"]


def win_rate(level, games=500, **options):
    return match3.simulate(level, games=games, seed=1, **options).won.mean()


@pytest.mark.parametrize("name", ["jelly", "cages", "logs"])
def test_the_win_rate_rises_smoothly_from_random_play(name):
    rates = [win_rate(EXAMPLES[name], bot="greedy", skill=skill) for skill in np.linspace(0, 1, 11)]
    assert rates[0] == win_rate(EXAMPLES[name], bot="random") and rates[-1] == win_rate(EXAMPLES[name], bot="greedy")
    assert all(-0.05 < late - early < 0.2 for early, late in pairwise(rates))
    assert all(early < late for early, late in pairwise(rates[::3]))


def test_search_has_a_skill_too():
    level = replace(JELLY, move_limit=6, goals={"color1": 99})
    left = [match3.simulate(level, games=25, seed=1, bot="search", skill=s).goals_left.mean() for s in (0, 0.5, 1)]
    assert left[0] > left[1] > left[2]


def test_it_errs_more_between_moves_that_look_alike():
    """The goal makes some moves worth much more than the rest, and those are nearly alike."""
    level, picks = match3.Level(goals={"color1": 999}, specials=False), {"best": 0, "alike": 0, "other": 0}
    shares = dict(picks)
    for index in range(600):
        game = match3.Game(level, seed=1, index=index)
        best, chosen, gains = game.hint(), game.hint(skill=0.6), {}
        for move in game.legal_moves():
            cleared = [each for each in game.clone().swap(*move) if each.kind.name == "CLEAR"]
            gains[move] = sum(each.color == 1 and each.wave == cleared[0].wave for each in cleared)
        kinds = {move: "best" if move == best else "alike" if gains[move] == gains[best] else "other" for move in gains}
        if gains[best]:
            picks[kinds[chosen]] += 1
            for kind in kinds.values():
                shares[kind] += 1 / len(kinds)
    assert picks["alike"] / shares["alike"] > 3 * picks["other"] / shares["other"] > 0


@pytest.mark.parametrize("skill", [-0.1, 1.5, float("nan"), "high"])
def test_a_wrong_skill_is_named(skill):
    for call in (match3.Game(JELLY, seed=1).hint, lambda skill: win_rate(JELLY, skill=skill)):
        with pytest.raises(InputError, match="skill"):
            call(skill=skill)


def test_a_deal_s_rate_is_that_of_its_opening_board():
    rates = match3.rate_deals(JELLY, deals=30, games=100, seed=1)
    assert (rates[20:] == match3.rate_deals(JELLY, deals=10, games=100, seed=1, first=20, threads=3)).all()
    boards = (match3.Game(JELLY, seed=1, index=index).board for index in range(30))
    again = [win_rate(replace(JELLY, board=board), 100, bot="greedy") for board in boards]
    assert np.corrcoef(rates, again)[0, 1] > 0.8 and abs(rates.mean() - np.mean(again)) < 0.04
    assert match3.rate_deals(JELLY, deals=0, games=5, seed=1).shape == (0,)
    with pytest.raises(InputError, match="first"):
        match3.rate_deals(JELLY, deals=2, games=5, seed=1, first=2**63)


def test_what_a_purchase_is_worth():
    report = pickle.loads(pickle.dumps(match3.report(replace(JELLY, move_limit=16), games=300, seed=1, skill=0.8)))
    helped = report.win_rate_with
    assert helped["continue"] == report.win_rate_by_limit[21] and report.win_rate_by_skill[0.8] == report.win_rate
    assert report.win_rate_by_skill[0.2] == win_rate(report.level, 300, bot="greedy", skill=0.2)
    assert helped["row"] > helped["hammer"] > report.win_rate < helped["color_special"]
    assert abs(helped["shuffle"] - report.win_rate) < 0.05


def test_a_booster_is_used_once_where_it_wins():
    """No match can reach the two jellies, and only a row booster takes both."""
    level = match3.Level(cells=["....."] * 4 + ["#####", ".###."], jelly=["....."] * 5 + ["1...1"], specials=False)
    helped = match3.report(replace(level, goals={"jelly": True}, move_limit=3), games=50, seed=1).win_rate_with
    assert {name for name, rate in helped.items() if rate > 0.5} == {"row"} and helped["hammer"] == 0
    assert "row_special" not in helped


@pytest.mark.parametrize("margin", range(6))
def test_a_free_swap_is_found_in_any_column(margin):
    """Each strip has one match, and the level has one move."""
    strips = ["#" * margin + "1121#3343"]
    level = match3.Level(board=strips, goals={"color1": 3, "color3": 3}, move_limit=1, weights=[0, 1, 0, 1, 1, 1])
    report = match3.report(level, games=20, seed=1)
    assert report.win_rate < 0.5 and report.win_rate_with["free_swap"] == 1  # a lucky refill wins without it


def test_tune_says_when_it_misses(tmp_path):
    level = match3.Level(goals={"color1": 3})
    with pytest.warns(UserWarning, match=r"near 30%: it is \d+\.\d% at 1;"):
        assert match3.tune(level, win_rate=0.3, seed=1).missed
    assert not match3.tune(JELLY, win_rate=0.3, seed=1, games=300, skill=0.5).missed


def test_calibration_finds_our_own_bot_again():
    levels = [EXAMPLES[name] for name in ("jelly", "cages", "logs", "vines", "slide", "gifts", "stars", "homing")]
    seen = [win_rate(level, bot="greedy", skill=0.6) for level in levels]
    players = match3.calibrate(levels[:-1], seen[:-1], seed=2, games=200)
    assert players.error == np.abs(players.held_out - seen[:-1]).mean() < 0.06
    assert abs(players.predict(levels[-1]) - seen[-1]) < 0.08 and sum(players.population.values()) == pytest.approx(1)

    # A level's own rate plays no part in its prediction, and few attempts count for little.
    wrong = [1.0, *seen[1:-1]]
    misled = match3.calibrate(levels[:-1], wrong, seed=2, games=200)
    wary = match3.calibrate(levels[:-1], wrong, seed=2, games=200, attempts=[1] + [5000] * 6)
    assert misled.held_out[0] == pytest.approx(players.held_out[0]) and wary.error < misled.error


def test_jit_players_of_another_policy_are_predicted_twice_as_well_as_by_any_bot():
    from match3_players import levels, matcher, planner, win_rates

    played = levels()[::2]
    seen = (win_rates(played, 150, 9, matcher) + win_rates(played, 150, 9, planner)) / 2
    single = min(np.abs(win_rates(played, 150, 1, bot) - seen).mean() for bot in ("random", "greedy"))
    assert match3.calibrate(played, seen, seed=1, games=100).error < single / 2

    report = match3.report(JELLY, games=100, seed=1, bot=planner)
    assert report.bot == "planner" and report.win_rate == win_rate(JELLY, 100, bot=planner)
    assert report.win_rate_by_skill[0] < report.win_rate_by_skill[0.6] < report.win_rate


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"levels": [JELLY] * 4, "win_rates": [0.5] * 4}, "at least 5"),
        ({"win_rates": [0.5] * 4}, "5 levels, and 4 win rates"),
        ({"win_rates": [50] * 5}, "a win rate must be"),
        ({"levels": [JELLY] * 4 + [match3.Level()]}, r"levels\[4\] has no goals"),
        ({"levels": JELLY}, "a sequence"),
        ({"attempts": [0] * 5}, "attempts"),
        ({"bots": ()}, "at least one bot"),
        ({"bots": "clever"}, "bot must be"),
    ],
)
def test_calibration_errors(change, message):
    with pytest.raises(InputError, match=message):
        match3.calibrate(**{"levels": [JELLY] * 5, "win_rates": [0.5] * 5, "seed": 1} | change)


@pytest.mark.parametrize(
    "content",
    [
        "level,attempts,wins\na,1200,300\nb,50,5\n",
        "Export of May\n\n Wins ;day;Level;Attempts\r\n100;1;a;1.000\r\n;;;\r\n200;2;a;200\r\n5,0;1;b;50\r\n",
        'level,attempts,wins,\n"a","1,200",300,\nb,50.0,5\nc,0,0\n',
    ],
)
def test_a_table_as_people_save_it(content, tmp_path):
    (tmp_path / "seen.csv").write_text(content, newline="")
    found = tooling.read_attempts(tmp_path / "seen.csv", None)
    assert {name: row[1:] for name, row in found.items()} == {"a": (1200, 300), "b": (50, 5)}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,1,200,300", "line 2: it has 4 cells"),
        ("a,10,11", "line 2 has 11 wins in 10 attempts"),
        ("a,10,25%", "line 2: wins must be a whole number"),
        ("a,10", "line 2: wins must be"),
        (",10,1", "names no level"),
        ("a,100.000,50", "thousands, or have three decimals"),
    ],
)
def test_a_doubtful_table_is_refused(rows, message, tmp_path):
    (tmp_path / "seen.csv").write_text(f"level,attempts,wins\n{rows}\n")
    with pytest.raises(InputError, match=message):
        tooling.read_attempts(tmp_path / "seen.csv", None)


@pytest.mark.subprocess
def test_the_commands(tmp_path):
    for limit in range(10, 31, 5):
        replace(JELLY, move_limit=limit).save(tmp_path / f"{limit}.json")
    (tmp_path / "seen.csv").write_text("level,attempts,wins\n" + "".join(f"{n},99,{2 * n}\n" for n in range(10, 31, 5)))
    done = noripan("match3", "calibrate", tmp_path / "seen.csv", "cages", "--seed", 1, "--games", 50, "--json")
    assert json.loads(done.stdout)["predicted"].keys() == {"cages"}

    match3.Level(goals={"color1": 3}).save(tmp_path / "easy.json")
    done = noripan("match3", "tune", tmp_path / "easy.json", "--win-rate", 0.3, "--seed", 1)
    assert done.returncode == 1 and "no move limit gives" in done.stderr and "1 move wins" in done.stdout

    page = tmp_path / "page.html"
    done = noripan("match3", "simulate", "jelly", "cages", "--games", 50, "--seed", 1, "--what-if", "--html", page)
    assert "Points gained by" in done.stdout and page.read_text("utf-8").count("image/png") == 2
