"""The learning environments, against their libraries' checkers and against the games' own API."""

import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import SyncVectorEnv

from noripan import InputError, LimitError, flood, match3, yut
from noripan._core import _kernels
from noripan.envs import FloodEnv, Match3Env, Match3VectorEnv, YutEnv

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of PettingZoo's own games
    from pettingzoo.test import api_test, render_test, seed_test

LEVELS = {
    **match3.Level.examples(),
    "largest": match3.Level(width=16, height=16, colors=7, move_limit=5),
    "narrow": match3.Level(width=2, height=7, colors=3, move_limit=5),
    "no move": match3.Level(width=1, height=1),
}
RULES = [
    yut.Rules(),
    yut.Rules(players=3, throws="at_once", nak=0.2),
    yut.Rules(players=4, teams=2, optional_shortcuts=True, back_do_retraces=True, exact_finish=True),
]


def legal_action(chance, mask):
    return int(chance.choice(np.flatnonzero(mask)))


@pytest.mark.parametrize(
    ("name", "settings"),
    [("Match3", {}), ("Match3", {"level": LEVELS["everything"]}), ("Flood", {}), ("Flood", {"move_limit": 25})],
)
def test_gymnasiums_checker_passes(name, settings):
    check_env(gymnasium.make(f"noripan/{name}-v0", **settings).unwrapped)


@pytest.mark.parametrize("name", LEVELS)
def test_a_match3_episode_is_the_game_of_its_seed(name):
    level, chance = LEVELS[name], np.random.default_rng(1)
    env = Match3Env(level)
    for index in range(2):
        seen, info = env.reset(seed=None if index else 7)
        game, total = match3.Game(level, seed=7, index=index), 0
        while True:
            layers = game.board, game.special_tiles, game.durability - 1, game.cages, game.jelly, game.crates
            assert np.array_equal(seen["layers"], [*layers, game.spreaders, level.cells])
            assert seen in env.observation_space and seen["moves_left"] == level.move_limit - game.moves_used
            assert [left for left in seen["goals_left"] if left] == [left for left in game.goals_left.values() if left]
            assert sorted(map(env.action_of, game.legal_moves())) == np.flatnonzero(info["action_mask"]).tolist()
            if game.over:
                break
            action = legal_action(chance, env.action_masks())
            seen, reward, over, stuck, info = env.step(action)
            assert game.swap(*env.move_of(action))
            assert (over, stuck, info["won"], info["illegal"]) == (game.over, False, game.won, False)
            total += reward
        assert total == game.score


@pytest.mark.parametrize(("name", "reward"), [*zip(LEVELS, ["win", "score", "tiles"] * len(LEVELS), strict=False)])
def test_the_vector_env_plays_as_gymnasiums_own_would(name, reward):
    settings = {"level": LEVELS[name], "reward": reward, "illegal_limit": 2}
    ours = gymnasium.make_vec("noripan/Match3-v0", 4, **settings)
    theirs = SyncVectorEnv([lambda: Match3Env(**settings)] * 4)
    assert isinstance(ours, Match3VectorEnv) and ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"]
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    result, chance, endings = ours.reset(seed=3), np.random.default_rng(2), 0
    assert data_equivalence(result, theirs.reset(seed=3), exact=True)
    for _ in range(80):
        masks = result[-1]["action_mask"]
        assert np.array_equal(masks, ours.action_masks())
        actions = (chance.random(masks.shape) + masks * (chance.random((4, 1)) < 0.85)).argmax(axis=1)
        result = ours.step(actions)
        assert data_equivalence(result, theirs.step(actions), exact=True) and result[0] in ours.observation_space
        endings += (result[2] | result[3]).sum()
    assert endings


def test_each_reward_adds_up_to_the_games_own_figure():
    level = match3.Level(goals={"color1": 10})
    for reward, figure in (("score", "score"), ("tiles", "tiles_cleared"), ("win", "won")):
        env, vector, totals = Match3Env(level, reward=reward), Match3VectorEnv(1, level, reward=reward), np.zeros(2)
        env.reset(seed=1), vector.reset(seed=1)
        while move := env.game.hint():
            totals += env.step(env.action_of(move))[1], vector.step([env.action_of(move)])[1][0]
        assert env.game.won and totals.tolist() == [getattr(env.game, figure)] * 2


def test_threads_change_nothing():
    runs = []
    for threads in (1, 3):
        env = Match3VectorEnv(5000, threads=threads)
        runs.append(env.step(env.reset(seed=1)[1]["action_mask"].argmax(axis=1)))
    assert data_equivalence(*runs, exact=True)


def test_a_reset_mask_and_a_list_of_seeds():
    env = Match3VectorEnv(3)
    first, info = env.reset(seed=[5, 2**64 - 1, 5])
    assert np.array_equal(first["layers"][1, 0], match3.Game(env.level, seed=2**64 - 1).board)
    played = env.step(info["action_mask"].argmax(axis=1))[0]
    seen, info = env.reset(seed=[5, 0, None], options={"reset_mask": np.array([True, False, True])})
    second = match3.Game(env.level, seed=5, index=1).board
    assert np.array_equal(seen["layers"][:, 0], [first["layers"][0, 0], played["layers"][1, 0], second])
    assert seen["moves_left"].ravel().tolist() == [30, 29, 30] and info["_won"].tolist() == [True, False, True]


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_the_vector_env_draws_what_one_game_does(mode):
    one, many = (
        Match3Env(LEVELS["everything"], render_mode=mode),
        Match3VectorEnv(2, LEVELS["everything"], render_mode=mode),
    )
    one.reset(seed=2)
    actions = many.reset(seed=1)[1]["action_mask"].argmax(axis=1)
    one.step(actions[1]), many.step(actions)
    assert np.array_equal(many.render()[1], one.render()) and not np.array_equal(*many.render())


@pytest.mark.parametrize("env", [Match3Env(illegal_limit=3), FloodEnv(illegal_limit=3)])
def test_illegal_actions_change_nothing_and_then_truncate(env):
    first, info = env.reset(seed=1)
    for tries in (1, 2, 3):
        seen, reward, over, stuck, info = env.step(info["action_mask"].argmin())
        assert (
            data_equivalence(seen, first) and reward <= 0 and info["illegal"] and (over, stuck) == (False, tries == 3)
        )


@pytest.mark.parametrize("reward", ["moves", "cells", "win"])
def test_a_flood_episode_is_the_level_of_its_seed(reward):
    env = FloodEnv(width=7, height=5, colors=4, reward=reward)
    for index, level in enumerate(flood.generate(width=7, height=5, colors=4, seed=9, count=3)):
        seen, info = env.reset(seed=None if index else 9)
        assert np.array_equal(seen["board"], level.board)
        unowned, total = 1 - seen["owned"].mean(), 0
        for color in level.solution:
            gains = [flood.Game(seen["board"]).play(each) > 0 for each in range(4)]
            assert info["action_mask"].tolist() == gains
            seen, earned, over, _, info = env.step(color)
            total += earned
        assert over and info["won"] and not info["action_mask"].any()
        assert total == pytest.approx({"moves": -level.par, "cells": unowned, "win": 1}[reward])


def test_flood_takes_a_board_and_a_move_limit():
    env = FloodEnv(width=3, height=2, colors=3, move_limit=1, render_mode="ansi")
    env.reset(options={"board": [[0, 1, 2], [1, 1, 0]]})
    seen, _, over, _, info = env.step(1)
    assert over and not info["won"] and seen["moves_left"] == 0 and env.step(2)[1:3] == (0, True)
    assert env.render() == ". . 2\n. . 0\nmoves 1  color 1"


# PettingZoo warns of the masked observations that it prescribes, unless the game is on a list of its own.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each agent")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_pettingzoos_checkers_pass(rules):
    api_test(YutEnv(rules), num_cycles=300)
    seed_test(lambda: YutEnv(rules), num_cycles=50)
    render_test(lambda render_mode: YutEnv(rules, render_mode=render_mode))


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_yut_episodes_are_the_games_of_a_simulation(rules):
    env = YutEnv(rules)
    for index, result in enumerate(yut.simulate(rules, games=3, seed=4, bots="heuristic")):
        env.reset(seed=None if index else 4)
        moves, rewards = 0, {}
        for agent in env.agent_iter():
            seen, rewards[agent], over, _, _ = env.last()
            player, position = env.possible_agents.index(agent), env.game.position
            for ahead, counts in enumerate(seen["observation"][: 31 * rules.sides].reshape(-1, 31)):
                assert tuple(np.repeat(range(31), counts)) == position.pieces[(player + ahead) % rules.sides]
            assert seen["action_mask"].sum() == len(env.game.legal_moves())
            assert not any(env.observe(other)["action_mask"].any() for other in env.agents if other != agent)
            env.step(None if over else env.action_of(env.game.hint("heuristic")))
            moves += not over
        assert moves == result.moves_used and sum(rewards.values()) == pytest.approx(0)
        assert rewards[f"player_{result.winner}"] == 1


def started(env):
    env.reset(seed=1)
    return env


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Match3Env("jelly"), "level must be a match3.Level"),
        (lambda: Match3Env(reward="points"), "reward must be 'score'"),
        (lambda: FloodEnv(render_mode="gif"), "render_mode must be"),
        (lambda: FloodEnv().reset(seed=-1), "seed must be"),
        (lambda: FloodEnv().reset(options={"board": [[0, 1]]}), r"shape \(14, 14\)"),
        (lambda: FloodEnv(width=2, height=1).reset(options={"board": [[0, 6]]}), "from 0 to 5, not 6"),
        (lambda: started(FloodEnv()).step(6), "action must be from 0 to 5"),
        (lambda: started(Match3Env()).step(1.0), "action must be an integer"),
        (lambda: Match3Env().action_of(((0, 0), (1, 1))), "not neighbors"),
        (lambda: Match3VectorEnv(0), "num_envs must be at least 1"),
        (lambda: Match3VectorEnv(2).reset(seed=[1]), "one for each of the 2 games"),
        (lambda: Match3VectorEnv(2).reset(options={"board": 1}), "the only option"),
        (lambda: started(Match3VectorEnv(2)).step([0]), r"shape \(2,\)"),
        (lambda: started(Match3VectorEnv(2)).step([0, -1]), "from 0 to 161, not -1"),
        (lambda: started(Match3VectorEnv(2)).step([0, 2**32]), "from 0 to 161, not 4294967296"),
        (lambda: started(YutEnv()).step(359), "action 359 is not legal: player_. must take one of"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_too_many_games_are_refused():
    with pytest.raises(LimitError):
        Match3VectorEnv(10**12)


@pytest.mark.parametrize("env", [Match3Env(), FloodEnv(), Match3VectorEnv(1), YutEnv()])
def test_a_step_needs_a_reset(env):
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_the_kernels_check_their_arguments():
    level, games = match3.Level()._prepared, np.zeros(1, _kernels.match3_game_dtype)
    step = [level, games, 1, np.int32([-1]), np.uint64([1]), np.uint64([0]), np.zeros(1, _kernels.match3_step_dtype)]
    observe = [level, games, 1, np.zeros(8 * 81, np.uint8), np.zeros(2 * 81, np.int8), np.zeros(11, np.int32)]
    for kernel, good in (
        (lambda *rest: _kernels.match3_step_games(None, *rest), step),
        (_kernels.match3_observe, observe),
    ):
        assert kernel(*good) == _kernels.OK
        for at in range(len(good)):
            assert kernel(*good[:at], -1 if at == 2 else None, *good[at + 1 :]) == _kernels.BAD_ARGUMENT
