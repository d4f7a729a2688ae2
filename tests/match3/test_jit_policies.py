"""A user's compiled function as the bot of a simulation."""

import numpy as np
import pytest
from conformance import level_with_pieces
from numba import njit

from noripan import InputError, jit, match3
from noripan.match3._policy import _callback

LEVEL = match3.Level.examples()["everything"]


@njit
def any_swap(game, board, moves, random):
    return random * len(moves) >> 32


def assert_same(ours, theirs):
    np.testing.assert_equal(vars(ours), vars(theirs))


@pytest.mark.parametrize("threads", [1, 3])
def test_the_random_bot_written_as_a_policy_plays_the_same_games(threads):
    games = {"games": 300, "seed": 1, "first": 5, "threads": threads}
    assert_same(match3.simulate(LEVEL, bot=any_swap, **games), match3.simulate(LEVEL, **games))


def test_one_compiled_policy_plays_levels_of_any_size():
    match3.simulate(LEVEL, bot=any_swap, games=1, seed=1)
    compiled, level = _callback.cache_info().misses, level_with_pieces()
    assert_same(match3.simulate(level, bot=any_swap, games=50, seed=1), match3.simulate(level, games=50, seed=1))
    assert _callback.cache_info().misses == compiled


def test_a_match3_policy_sees_the_game_as_it_stands():
    @njit
    def policy(game, board, moves, random):
        return (board.sum() + jit.match3.layer(game, jit.match3.JELLY).sum() + moves[-1, 1]) % np.uint64(len(moves))

    game = match3.Game(LEVEL, seed=2)
    while moves := game.legal_moves():
        game.swap(*moves[(int(game.board.sum() + game.jelly.sum()) + moves[-1][0][1]) % len(moves)])
    assert match3.simulate(LEVEL, games=1, seed=2, bot=policy).score[0] == game.score


@njit
def faulty_swap(game, board, moves, random):
    if jit.match3.moves_used(game) < 3:
        return 0
    return (len(moves), -1, 2**32)[board.shape[1] - 6] if board.shape[1] > 5 else 1 // (len(moves) - len(moves))


@pytest.mark.parametrize(
    ("width", "message"),
    [
        (5, "faulty_swap raised ZeroDivisionError"),
        (6, r"faulty_swap returned \d+, which is no legal move: it had moves 0 to \d+"),
        (7, "returned -1,"),
        (8, "returned 4294967296,"),
    ],
)
def test_a_match3_policys_fault_is_named(width, message):
    with pytest.raises(InputError, match=message):
        match3.simulate(match3.Level(width=width), games=1000, seed=1, bot=faulty_swap, threads=2)


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda game, board, moves, random: 0, "must be compiled by numba.njit"),
        (njit(lambda board: 0), r"does not compile with the parameters \(game, board, moves, random\)"),
        (njit("int64(int64)")(lambda board: 0), "game, board, moves, random"),
        (njit(lambda game, board, moves, random: 0.5), "must return the index of a move, not float64"),
        (njit(lambda game, board, moves, random: moves[0]), "must return the index of a move"),
        (njit(lambda game, board, moves, random: int(jit.match3.swap(game, moves[0]))), "is read-only"),
    ],
)
def test_what_is_no_policy_is_refused(policy, message):
    with pytest.raises(InputError, match=message):
        match3.simulate(LEVEL, games=1, seed=1, bot=policy)
