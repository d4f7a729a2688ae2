"""A user's compiled function as the bot of a simulation."""

import numpy as np
import pytest
from numba import njit

from noripan import InputError, jit, yut


@njit
def any_move(game, moves, random):
    return random * len(moves) >> 32


@njit
def heuristic(game, moves, random):
    return jit.yut.hint(jit.yut.clone(game), jit.yut.HEURISTIC)


def assert_same(ours, theirs):
    np.testing.assert_equal(vars(ours), vars(theirs))


@pytest.mark.parametrize("threads", [1, 3])
def test_the_random_bot_written_as_a_policy_plays_the_same_games(threads):
    games = {"games": 300, "seed": 1, "first": 5, "threads": threads}
    assert_same(yut.simulate(yut.Rules(), bots=any_move, **games), yut.simulate(yut.Rules(), **games))


def test_each_yut_player_gets_their_own_policy():
    @njit
    def first(game, moves, random):
        return 0

    rules = yut.Rules(players=3)
    ours = yut.simulate(rules, games=100, seed=1, bots=(first, heuristic, "search"))
    assert_same(ours, yut.simulate(rules, games=100, seed=1, bots=(first, "heuristic", "search")))


def test_a_yut_policys_fault_is_named():
    @njit
    def faulty(game, moves, random):
        if jit.yut.player(game) == 1:
            raise KeyError("lost my place")
        return len(moves)

    with pytest.raises(InputError, match=r"faulty raised KeyError\('lost my place'\)"):
        yut.simulate(yut.Rules(), games=10, seed=1, bots=("random", faulty))
    with pytest.raises(InputError, match=r"faulty returned \d, which is no legal move"):
        yut.simulate(yut.Rules(), games=10, seed=1, bots=(faulty, "random"))
