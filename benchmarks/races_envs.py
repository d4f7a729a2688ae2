"""The match-3 environments against tile-match-gym's, under random legal actions. An item is one step of one game.

Each side's time includes its observations, its lists or masks of legal actions, and its resets. Our actions are drawn
beforehand, as they would come from an agent. The steps that only reset a game are timed, and not counted.
"""

from functools import partial

import numpy as np
from race import OURS, Race, Side
from races_match3_play import GYM, LIMIT, gym

from noripan import match3
from noripan.envs import Match3Env, Match3VectorEnv

GAMES, EPISODES = 1024, 3


def stepping(env: Match3Env | Match3VectorEnv, steps: int, games: int) -> Side:
    chance, actions = np.random.default_rng(1), []
    info = env.reset(seed=1)[1]
    for _ in range(steps):
        actions.append((info["action_mask"] + chance.random(info["action_mask"].shape)).argmax(axis=-1))
        info = env.step(actions[-1])[-1]

    def play() -> int:
        env.reset(seed=1)
        return sum(np.count_nonzero(env.step(each)[1]) for each in actions)  # every move scores

    return Side(play, games * LIMIT, lambda moves: [moves / (games * LIMIT)])


def vector(specials: bool) -> dict[str, Side]:
    env = Match3VectorEnv(GAMES, match3.Level(specials=specials), threads=1)
    return {OURS: stepping(env, EPISODES * (LIMIT + 1) - 1, EPISODES * GAMES), **gym(specials)}


def single() -> dict[str, Side]:
    return {OURS: stepping(Match3Env(), LIMIT, 1), **gym(True)}


RACES = [
    Race("envs, a step of 1,024 match-3 games, plain", (GYM,), partial(vector, False), 300),
    Race("envs, a step of 1,024 match-3 games, specials", (GYM,), partial(vector, True), 300),
    Race("envs, a step of one match-3 game, specials", (GYM,), single),
]
