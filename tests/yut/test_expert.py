"""The expert bot against the exact tables, and every bot's skill."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from noripan import InputError, runs, yut

SMALL = [yut.Rules(pieces=1), yut.Rules(pieces=1, throws="at_once"), yut.Rules(pieces=2, throws="at_once")]

solved = cache(yut.solve)


def decisions(rules, games):
    for index in range(games):
        game = yut.Game(rules, seed=3, index=index)
        while not game.over:
            if game.must_throw:
                game.throw()
            else:
                yield game
                game.play(game.hint("heuristic", skill=0.7))


def wins(rules, games, bots, **more):
    return yut.simulate(rules, games=games, seed=1, bots=bots, alternate=True, **more).win_rate(0)[0]


@pytest.mark.parametrize("rules", SMALL, ids=str)
def test_chances_are_near_the_exact_ones(rules):
    errors = []
    for game in decisions(rules, 40):
        exact = dict(solved(rules).rank_moves(game))
        errors += [abs(chance - exact[move]) for move, chance in yut.rank_moves(game)]
    assert np.mean(errors) < 0.01 and max(errors) < 0.08


def test_gives_little_away():
    rules = SMALL[-1]
    played = yut.simulate(rules, games=400, seed=1, bots=("expert", "search"), solution=solved(rules), judge=True)
    expert, search = played.given_away.mean(axis=0)
    assert expert < 0.003 and expert < search / 4


def test_ranks_the_legal_moves_and_plays_the_first():
    for game in decisions(yut.Rules(players=4, teams=2), 3):
        before, ranked = game.to_bytes(), yut.rank_moves(game)
        moves, chances = zip(*ranked, strict=True)
        assert sorted(moves) == sorted(game.legal_moves()) and list(chances) == sorted(chances, reverse=True)
        assert game.hint("expert") == moves[0] and game.to_bytes() == before
    assert chances[0] == 1 and yut.rank_moves(game) == yut.rank_moves(yut.Game(yut.Rules(), seed=1)) == []


@pytest.mark.parametrize("settings", [{}, {"players": 3}, {"flat": 0.6, "finish": "land"}, {"nak": 0.2}], ids=str)
def test_beats_the_heuristic_bot(settings):
    rules = yut.Rules(**settings)
    assert wins(rules, 200, ("expert", *["heuristic"] * (rules.sides - 1))) > 1 / rules.sides + 0.07


@pytest.mark.parametrize(
    "settings",
    [{"players": 3}, {"flat": 0.6}, {"nak": 0.1}, {"back_do": False}, {"capture_throws": "every"}, {"finish": "land"}],
    ids=str,
)
def test_says_when_its_chances_are_rough(settings):
    game = yut.Game(yut.Rules(**settings), seed=1)
    game.throw("gae")
    with pytest.warns(UserWarning, match="chances are rough") as caught:
        [(_, chance)] = yut.rank_moves(game)
    assert caught[0].filename == __file__ and abs(chance - 1 / game.rules.sides) < 0.06


@pytest.mark.parametrize(("bank", "owed"), [([4, 5] * 255 + [-1, 1, 2, 3] * 4, 0), ([1, 2, 4, 5], 12)])
def test_finds_that_a_huge_bank_wins(bank, owed):
    game = yut.Game(yut.Rules(), seed=1, position=yut.Position([[1, 6, 11, 21], [3, 8, 13, 27]], 0, bank, owed))
    while game.must_throw:
        game.throw("geol")
    assert yut.rank_moves(game)[0][1] > 0.99


@pytest.mark.parametrize("bot", ["heuristic", "search", "expert", "perfect"])
def test_win_rate_rises_with_skill_from_that_of_random_play(bot):
    rules = SMALL[-1]
    rates = [wins(rules, 2000, (bot, "random"), skills=(skill, 1), solution=solved(rules)) for skill in (0, 0.5, 1)]
    assert abs(rates[0] - 0.5) < 0.035 and all(low + 0.04 < high for low, high in pairwise(rates))


def test_hints_at_a_skill_make_the_games_of_a_simulation():
    rules, bots, skills = yut.Rules(players=4, teams=2), ("expert", "heuristic"), (0.2, 0.5, 1, 0.8)
    for index, result in enumerate(yut.simulate(rules, games=4, seed=5, bots=bots, skills=skills)):
        game, moves = yut.Game(rules, seed=5, index=index), 0
        while not game.over:
            moves += not game.must_throw
            _ = game.throw() if game.must_throw else game.play(game.hint(bots[game.side], skill=skills[game.player]))
        assert (game.winner, moves) == (result.winner, result.moves_used)


def test_a_run_records_skills_only_under_one(tmp_path):
    settings = {"rules": yut.Rules(), "bots": "heuristic", "seed": 1}
    assert "skills" not in runs.write("yut.simulate", tmp_path / "full", count=5, skills=1, **settings).parameters
    run = runs.write("yut.simulate", tmp_path / "weak", count=20, skills=(0.3, 1), **settings)
    assert run.parameters["skills"] == [0.3, 1]
    expected = yut.simulate(games=20, skills=(0.3, 1), **settings)
    assert next(run.tables())["moves_used"].to_pylist() == expected.moves_used.tolist()


@pytest.mark.parametrize("skill", [-0.1, 1.5, float("nan"), "high", None])
def test_refuses_a_bad_skill(skill):
    game = yut.Game(yut.Rules(), seed=1)
    game.throw("do")
    with pytest.raises(InputError, match="skill must be"):
        game.hint(skill=skill)
    with pytest.raises(InputError, match="skill must be"):
        yut.simulate(yut.Rules(), games=1, seed=1, skills=(skill, 1))


def test_refuses_other_bad_input():
    with pytest.raises(InputError, match="one skill for each of the 3 players"):
        yut.simulate(yut.Rules(players=3), games=1, seed=1, skills=(0.5, 1))
    with pytest.raises(InputError, match=r"must be a yut\.Game"):
        yut.rank_moves(yut.Position([[0], [0]]))
