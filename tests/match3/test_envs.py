"""The match-3 environments, against Gymnasium's own vector environment and against the game's API."""

import copy

import gymnasium
import numpy as np
import pytest
from conformance import level_with_pieces
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import SyncVectorEnv

from noripan import InputError, LimitError, match3
from noripan._core import _kernels
from noripan.envs import Match3Env, Match3VectorEnv
from noripan.match3.tooling import info_of, state_of

LEVELS = {
    **{name: level for name, level in match3.Level.examples().items() if info_of(state_of(level))["version"] == 1},
    "pieces": level_with_pieces(),
    "largest": match3.Level(width=16, height=16, colors=7, move_limit=5),
    "narrow": match3.Level(width=2, height=7, colors=3, move_limit=5),
    "no move": match3.Level(width=1, height=1),
}


def legal_action(chance, mask):
    return int(chance.choice(np.flatnonzero(mask)))


@pytest.mark.parametrize("name", LEVELS)
def test_a_match3_episode_is_the_game_of_its_seed(name):
    level, chance = LEVELS[name], np.random.default_rng(1)
    env = Match3Env(level)
    for index in range(2):
        seen, info = env.reset(seed=None if index else 7)
        game, total = match3.Game(level, seed=7, index=index), 0
        while True:
            layers = game.board, game.special_tiles, game.durability - 1, game.cages, game.jelly, game.crates
            own = [grid for grids in game.pieces.values() for grid in grids.reshape(-1, *level.cells.shape)]
            later = [*own, game.timers] if own else []
            assert np.array_equal(seen["layers"], [*layers, game.spreaders, level.cells, *later])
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


@pytest.mark.parametrize(
    ("name", "reward"), [*zip(LEVELS, ["win", "score", "tiles"] * len(LEVELS), strict=False), ("pieces", "goals")]
)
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


def test_the_reward_for_goals_adds_up_to_1_in_a_win():
    level = match3.Level(goals={"score": 900, "color1": 10, "line": 1}, move_limit=200)
    env, rewards = started(Match3Env(level, reward="goals")), []
    while move := env.game.hint():
        rewards.append(env.step(env.action_of(move))[1])
    assert env.game.won and sum(rewards) == pytest.approx(1) and max(rewards) < 1


def test_only_what_a_level_uses_adds_to_its_shapes():
    def shapes(level):
        env = Match3Env(level)
        return (
            env.observation_space["layers"].shape[0],
            env.observation_space["goals_left"].shape[0],
            env.action_space.n,
        )

    assert shapes(LEVELS["everything"])[:2] == (8, 11) and shapes(match3.Level(stars=[100])) == (8, 11, 2 * 81)
    assert shapes(LEVELS["pieces"]) == (8 + 11 + 1 + 1, 11 + 4, 3 * 81)


def test_gymnasiums_checker_passes_on_a_level_with_pieces():
    check_env(gymnasium.make("noripan/Match3-v0", level=LEVELS["pieces"], reward="goals").unwrapped)


def test_a_tap_is_an_action_and_a_countdown_ends_an_episode():
    corner, bomb = np.zeros((9, 9), int), {"countdown": 1, "hit_by": []}
    corner[0, 0] = 1
    level = match3.Level(tap=True, special_tiles=corner[::-1], kinds={"bomb": bomb}, pieces={"bomb": corner})
    tap = 2 * 81 + 8 * 9
    one, many = copy.deepcopy(started(Match3Env(level))), started(Match3VectorEnv(1, level))
    assert one.move_of(tap) == ((8, 0), (8, 0)) and one.step(tap + 1)[-1]["illegal"]
    _, reward, over, _, info = one.step(tap)
    assert reward > 0 and over and not info["won"] and one.game.outcome is match3.Outcome.EXPLODED
    assert [each[0] for each in many.step([tap])[1:4]] == [reward, True, False]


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


def started(env):
    env.reset(seed=1)
    return env


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Match3Env("jelly"), "level must be a match3.Level"),
        (lambda: Match3Env(reward="points"), "reward must be 'score'"),
        (lambda: started(Match3Env()).step(1.0), "action must be an integer"),
        (lambda: Match3Env().action_of(((0, 0), (1, 1))), "not neighbors"),
        (lambda: Match3Env().action_of(((0, 0), (0, 0))), "not neighbors"),
        (lambda: Match3Env(reward="goals"), "needs a level that has goals"),
        (lambda: Match3VectorEnv(0), "num_envs must be at least 1"),
        (lambda: Match3VectorEnv(2).reset(seed=[1]), "one for each of the 2 games"),
        (lambda: Match3VectorEnv(2).reset(options={"board": 1}), "the only option"),
        (lambda: started(Match3VectorEnv(2)).step([0]), r"shape \(2,\)"),
        (lambda: started(Match3VectorEnv(2)).step([0, -1]), "from 0 to 161, not -1"),
        (lambda: started(Match3VectorEnv(2)).step([0, 2**32]), "from 0 to 161, not 4294967296"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_too_many_games_are_refused():
    with pytest.raises(LimitError):
        Match3VectorEnv(10**12)


def test_the_kernels_check_their_arguments():
    level = state_of(match3.Level())
    games = np.zeros(_kernels.match3_game_start(None, level, 0, 0, None), np.uint8)
    step = [level, games, 1, np.int32([-1]), np.uint64([1]), np.uint64([0]), np.zeros(1, _kernels.match3_step_dtype)]
    observe = [level, games, 1, np.zeros(8 * 81, np.uint8), 8, np.zeros(2 * 81, np.int8), np.zeros(11, np.int32), 11]
    for kernel, good in ((_kernels.match3_batch_step, step), (_kernels.match3_batch_observe, observe)):
        assert kernel(None, *good) == _kernels.OK
        for at, value in enumerate(good):
            with pytest.raises(InputError, match="must"):
                kernel(None, *good[:at], -1 if isinstance(value, int) else None, *good[at + 1 :])


def test_a_subclass_may_mask_actions_of_its_own():
    class OnlyAcross(Match3Env):
        def action_masks(self):
            return super().action_masks() & (np.arange(162) < 81)

    env = OnlyAcross()
    legal = np.flatnonzero(env.reset(seed=1)[1]["action_mask"])
    assert env.step(legal[-1])[-1]["illegal"] and not env.step(legal[0])[-1]["illegal"]
