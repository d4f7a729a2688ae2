"""The Flood-It environment, against the game's API."""

import numpy as np
import pytest

from noripan import InputError, flood
from noripan.envs import FloodEnv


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


def started(env):
    env.reset(seed=1)
    return env


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: FloodEnv(render_mode="gif"), "render_mode must be"),
        (lambda: FloodEnv().reset(seed=-1), "seed must be"),
        (lambda: FloodEnv().reset(options={"board": [[0, 1]]}), r"shape \(14, 14\)"),
        (lambda: FloodEnv(width=2, height=1).reset(options={"board": [[0, 6]]}), "from 0 to 5, not 6"),
        (lambda: started(FloodEnv()).step(6), "action must be from 0 to 5"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
