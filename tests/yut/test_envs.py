"""The Yut environment, against PettingZoo's checkers and against the game's API."""

import warnings

import numpy as np
import pytest

from noripan import InputError, yut
from noripan.envs import YutEnv

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of PettingZoo's own games
    from pettingzoo.test import api_test, render_test, seed_test

RULES = [
    yut.Rules(),
    yut.Rules(players=3, throws="at_once", nak=0.2),
    yut.Rules(players=4, teams=2, optional_shortcuts=True, back_do_retraces=True, exact_finish=True),
]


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
        (lambda: started(YutEnv()).step(359), "action 359 is not legal: player_. must take one of"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
