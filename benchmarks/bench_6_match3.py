"""Match-3 play against a lean engine under Numba and against tile-match-gym, and what its features cost."""

import timeit
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit
from peers import TILE_MATCH_PYTHON, serving
from plain_match3 import random_games
from suite import CALLS, COSTS, NJIT, OURS, PEERS, Benchmark, Side, same_mean

from noripan import match3
from noripan.envs import Match3Env, Match3VectorEnv

GYM, RANDOM, PLAIN_LEVEL = "tile-match-gym", "the random bot", "a plain level"
LIMIT, EPISODES = 30, 10
PLAIN = match3.Level(specials=False)


@njit
def any_swap(game: Any, board: Any, moves: Any, random: int) -> int:
    return random * len(moves) >> 32


def simulated(level: match3.Level, games: int, bot: Any = "random") -> Side:
    play = partial(match3.simulate, level, games=games, seed=1, bot=bot, threads=1)
    return Side(play, int(play().moves_used.sum()), lambda results: results.tiles_cleared)


def against_numba() -> dict[str, Side]:
    theirs = partial(random_games, 2000, PLAIN.height, PLAIN.width, PLAIN.colors, LIMIT, 1)
    return {OURS: simulated(PLAIN, 10_000), NJIT: Side(theirs, 2000 * LIMIT)}


def env_loop() -> Side:
    """The loop of gym_peer.py: resets, observations and the choice of a legal action all count."""
    env, chance = Match3Env(), np.random.default_rng(1)

    def play() -> int:
        moves = 0
        for seed in range(EPISODES):
            info, over = env.reset(seed=seed)[1], False
            while not over:
                legal = np.flatnonzero(info["action_mask"])
                _, _, over, _, info = env.step(legal[int(chance.random() * len(legal))])
                moves += 1
        return moves

    return Side(play, EPISODES * LIMIT)


def against_the_gym() -> dict[str, Side]:
    if not TILE_MATCH_PYTHON:
        return {OURS: env_loop()}
    ask = serving(TILE_MATCH_PYTHON, Path(__file__).with_name("gym_peer.py"))
    return {OURS: env_loop(), GYM: Side(lambda: int(ask("")), EPISODES * LIMIT)}


def vector_steps() -> dict[str, Side]:
    """The actions are drawn beforehand, as they would come from an agent."""
    env, chance, actions = Match3VectorEnv(1024, threads=1), np.random.default_rng(1), []
    info = env.reset(seed=1)[1]
    for _ in range(LIMIT):
        actions.append((info["action_mask"] + chance.random(info["action_mask"].shape)).argmax(axis=-1))
        info = env.step(actions[-1])[-1]

    def play() -> int:
        env.reset(seed=1)
        return sum(np.count_nonzero(env.step(each)[1]) for each in actions)

    return {OURS: Side(play, 1024 * LIMIT), "a step of one game": env_loop()}


def seconds_per_move(side: Side) -> float:
    return min(timeit.repeat(side.run, number=1, repeat=3)) / side.items


def greedy_cost() -> dict[str, Side]:
    """On the example where a greedy move costs the most random ones."""

    def cost(level: match3.Level) -> float:
        return seconds_per_move(simulated(level, 30, "greedy")) / seconds_per_move(simulated(level, 300))

    level = max(match3.Level.examples().values(), key=cost)
    return {OURS: simulated(level, 300, "greedy"), RANDOM: simulated(level, 3000)}


def beside_plain(name: str) -> dict[str, Side]:
    return {OURS: simulated(match3.Level.examples()[name], 3000), PLAIN_LEVEL: simulated(PLAIN, 3000)}


def own_policy() -> dict[str, Side]:
    return {OURS: simulated(match3.Level(), 3000, any_swap), RANDOM: simulated(match3.Level(), 3000)}


BENCHMARKS = [
    Benchmark(PEERS, "A match-3 move, in a batch", (NJIT,), against_numba, same_mean, "other refills, as many cleared"),
    Benchmark(PEERS, "A step of a match-3 environment", (GYM,), against_the_gym, int.__eq__, "its rules differ"),
    Benchmark(CALLS, "A step of one of 1,024 games of Match3VectorEnv", ("a step of one game",), vector_steps, None),
    Benchmark(COSTS, "A match-3 move with specials", (PLAIN_LEVEL,), partial(beside_plain, "specials"), None),
    Benchmark(COSTS, "A match-3 move with five mechanics", (PLAIN_LEVEL,), partial(beside_plain, "factory"), None),
    Benchmark(COSTS, "A match-3 move by the greedy bot, where it costs most", (RANDOM,), greedy_cost, None),
    Benchmark(COSTS, "A match-3 move by a user's random policy", (RANDOM,), own_policy),
]
