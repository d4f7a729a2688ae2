import gymnasium
import numpy as np
import pytest

import noripan.envs  # noqa: F401
from noripan import match3


@pytest.mark.parametrize("limit", [1, 3, 5])
def test_make_vec_truncates_as_a_time_limit_on_each_game_does(limit):
    settings = {"num_envs": 4, "level": match3.Level(move_limit=3), "max_episode_steps": limit}
    ours = gymnasium.make_vec("noripan/Match3-v0", **settings)
    theirs = gymnasium.make_vec("noripan/Match3-v0", vectorization_mode="sync", **settings)
    rng, truncations = np.random.default_rng(1), 0
    np.testing.assert_equal(ours.reset(seed=1)[0], theirs.reset(seed=1)[0])
    for _ in range(40):
        actions = np.where(rng.random(4) < 0.6, ours.action_masks().argmax(axis=1), 0)
        step = ours.step(actions)[:4]
        np.testing.assert_equal(step, theirs.step(actions)[:4])
        truncations += step[3].sum()
    assert truncations
