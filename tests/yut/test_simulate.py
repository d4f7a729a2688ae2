import ctypes
import hashlib
from dataclasses import astuple
from random import Random

import numpy as np
import pytest

from noripan import InputError, LimitError, yut
from noripan._core import _kernels
from noripan.reference import yut as reference
from noripan.yut import Game, Position, Rules

from .model import random_rules
from .released import random_lineup, raw_rules

POLICY = ctypes.CFUNCTYPE(
    ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(ctypes.c_int32), ctypes.c_int32, ctypes.c_uint64
)


def digest(results):
    columns = results.winner, results.moves_used, results.turns, results.captures
    return hashlib.sha256(b"".join(column.tobytes() for column in columns)).hexdigest()[:16]


def replay(game, choose):
    events = []
    while not game.over:
        events += game.throw() if game.must_throw else game.play(choose(game))
    kinds = [event.kind.name.lower() for event in events]
    return game.winner, kinds.count("move"), 1 + kinds.count("turn"), kinds.count("capture")


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_golden_hashes(threads):
    house = Rules(4, 3, "at_once", 0.6, teams=2, optional_shortcuts=True, back_do_retraces=True, nak=0.05)
    assert digest(yut.simulate(Rules(), games=40_000, seed=1, threads=threads)) == "3f37b3f27a2a71b5"
    assert digest(yut.simulate(house, games=5_000, seed=2**64 - 1, threads=threads)) == "e55995d3dd665c86"


def test_a_game_depends_only_on_its_index():
    settings = dict(seed=4, bots=("heuristic", "random", "random"), alternate=True)
    whole = yut.simulate(Rules(players=3), games=50, **settings)
    assert list(whole[31:]) == list(yut.simulate(Rules(players=3), games=19, first=31, **settings))


@pytest.mark.parametrize(("bot", "games"), [("random", 60), ("heuristic", 15), ("search", 5)])
def test_a_simulated_game_replays_through_game(bot, games):
    random = Random(games)
    for item in range(games):
        rules = random_rules(random)
        result = yut.simulate(rules, games=1, seed=9, first=item, bots=bot)[0]
        assert replay(Game(rules, seed=9, index=item), lambda game: game.hint(bot)) == astuple(result)[:4]


def test_random_games_are_as_long_as_the_reference_s():
    ours = yut.simulate(Rules(capture_throws="per_piece"), games=50_000, seed=1).moves_used
    assert abs(reference.random_games(400, 2, 4, 1)[:, 1].mean() - ours.mean()) < 3 * ours.std() / 20


@pytest.mark.parametrize("bots", [("heuristic", "random"), ("search", "heuristic")])
def test_each_bot_beats_the_one_before(bots):
    assert yut.simulate(Rules(), games=500, seed=1, bots=bots, alternate=True).win_rate(0)[1] > 0.52


@pytest.mark.parametrize("bot", ["heuristic", "search"])
def test_bots_take_a_win_and_a_big_capture(bot):
    def chosen(*position):
        return Game(Rules(), seed=1, position=Position(*position)).hint(bot)

    assert chosen([[19, 30, 30, 30], [20, 20, 20, 20]], 0, [1, 4]) == (4, 19, 30)
    assert chosen([[0, 3, 14, 30], [16, 16, 16, 0]], 0, [2]) == (2, 14, 16)


def test_alternating_seats_starts_each_player_in_turn():
    mostly_mo = Rules(players=3, pieces=1, flat=0.01)
    winners = yut.simulate(mostly_mo, games=300, seed=1, alternate=True).winner
    assert (winners == np.arange(300) % 3).mean() > 0.8


def with_policy(policy, games=5):
    lineup, callback = random_lineup(), POLICY(policy)
    lineup["bots"], lineup["user"] = _kernels.YUT_BOT_POLICY, 1234
    lineup["policy"] = ctypes.cast(callback, ctypes.c_void_p).value
    results = np.zeros(games, _kernels.yut_result_dtype)
    return _kernels.yut_simulate(None, raw_rules(Rules()), lineup, 6, 0, games, results, None), results.tolist()


def test_a_policy_sees_the_game_and_its_moves():
    seen = []

    def last_move(user, game, moves, count, random):
        shown = np.frombuffer(ctypes.string_at(game, _kernels.yut_game_dtype.itemsize), _kernels.yut_game_dtype)
        legal = np.empty(_kernels.YUT_MAX_MOVES, _kernels.yut_move_dtype)
        legal = legal[: _kernels.yut_legal_moves(shown, legal)].tolist()
        seen.append((user, moves[: 3 * count] == [number for move in legal for number in move]))
        return count - 1

    replays = [replay(Game(Rules(), seed=6, index=item), lambda game: game.legal_moves()[-1]) for item in range(5)]
    assert with_policy(last_move) == (_kernels.OK, replays) and set(seen) == {(1234, True)}


@pytest.mark.parametrize("past", [0, -99, 2**20])
def test_a_policy_s_bad_index_stops_the_run(past):
    assert with_policy(lambda user, game, moves, count, random: count + past)[0] == _kernels.BAD_ARGUMENT


@pytest.mark.parametrize("retraces", [False, True])
def test_a_budget_stops_even_one_long_game(retraces):
    context, results = np.zeros(1, _kernels.context_dtype), np.zeros(1, _kernels.yut_result_dtype)
    context["budget"] = 2000
    rules = Rules(players=4, flat=0.99, nak=0.9, exact_finish=True, back_do_retraces=retraces)
    assert yut.simulate(rules, games=1, seed=1).turns[0] > 4000
    lineup = random_lineup()
    assert _kernels.yut_simulate(context, raw_rules(rules), lineup, 1, 0, 1, results, None) == _kernels.BUDGET_SPENT
    assert context["progress"] < 4000


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"bots": ("random", "clever")}, "'heuristic'"),
        ({"bots": ("random", "search", "random")}, "each of the 2 players"),
        ({"bots": ()}, "each of the 2 players"),
        ({"bots": "perfect"}, "solved table"),
        ({"judge": True}, "solved table"),
        ({"games": -1}, "games"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(InputError, match=cause):
        yut.simulate(Rules(), **{"games": 1, "seed": 1} | settings)


def test_no_games_and_too_many():
    assert len(yut.simulate(Rules(players=4), games=0, seed=1)) == 0
    with pytest.raises(LimitError):
        yut.simulate(Rules(), games=10**15, seed=1)


def test_random_games_are_the_same_in_the_fast_loop_and_the_general_one():
    random = Random(5)
    for seed in range(20):
        solution = yut.solve(random_rules(random, True, pieces=1 + seed % 2, throws="at_once"))
        play = dict(rules=solution.rules, games=500, seed=seed, alternate=True)
        assert digest(yut.simulate(**play)) == digest(yut.simulate(**play, solution=solution, judge=True))
