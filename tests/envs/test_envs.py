"""What the learning environments have in common. Each game's folder tests its own."""

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from noripan import match3
from noripan.envs import FloodEnv, Match3Env, Match3VectorEnv, YutEnv


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("Match3", {}),
        ("Match3", {"level": match3.Level.examples()["everything"]}),
        ("Flood", {}),
        ("Flood", {"move_limit": 25}),
    ],
)
def test_gymnasiums_checker_passes(name, settings):
    check_env(gymnasium.make(f"noripan/{name}-v0", **settings).unwrapped)


@pytest.mark.parametrize("env", [Match3Env(illegal_limit=3), FloodEnv(illegal_limit=3)])
def test_illegal_actions_change_nothing_and_then_truncate(env):
    first, info = env.reset(seed=1)
    for tries in (1, 2, 3):
        seen, reward, over, stuck, info = env.step(info["action_mask"].argmin())
        assert (
            data_equivalence(seen, first) and reward <= 0 and info["illegal"] and (over, stuck) == (False, tries == 3)
        )


@pytest.mark.parametrize("env", [Match3Env(), FloodEnv(), Match3VectorEnv(1), YutEnv()])
def test_a_step_needs_a_reset(env):
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
