"""One call from Python, as an engine makes it once a move, beside the least that a call of NumPy takes."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

import numpy as np
from bench_1_posts import boards
from suite import CALLS, OURS, Benchmark, Side, on_each

from noripan import maps, match3

UNIT = "np.add on 9×9"
COUNT, MOVES_PER_GAME = 2000, 1000


def scatter() -> Side:
    def make(seed: int) -> object:
        return maps.scatter(width=10, height=10, fraction=0.4, seed=seed)

    return on_each(make, [(seed,) for seed in range(COUNT)])


def match3_moves(events: bool) -> Side:
    level = match3.Level(move_limit=MOVES_PER_GAME)

    def run() -> int:
        for seed in range(COUNT // MOVES_PER_GAME):
            game = match3.Game(level, seed=seed)
            for turn in range(MOVES_PER_GAME):
                moves = game.legal_moves()
                a, b = moves[turn % len(moves)]
                game.swap(a, b, events=events)
        return game.moves_used

    return Side(run, COUNT)


def env_steps(name: str) -> Side:
    """Legal actions, chosen beforehand. Episodes start anew outside the clock."""
    from noripan import envs

    env, rng, episodes = getattr(envs, name)(), np.random.default_rng(1), []
    while sum(map(len, episodes)) < COUNT:
        info, over = env.reset(seed=len(episodes))[1], False
        episodes.append([])
        while not over:
            episodes[-1].append(int(rng.choice(np.flatnonzero(info["action_mask"]))))
            _, _, over, _, info = env.step(episodes[-1][-1])

    def run() -> float:
        seconds = 0.0
        for seed, actions in enumerate(episodes):
            env.reset(seed=seed)
            start = perf_counter()
            for action in actions:
                env.step(action)
            seconds += perf_counter() - start
        return seconds

    return Side(run, sum(map(len, episodes)), clock=float)


def call(name: str, ours: Callable[[], Side]) -> Benchmark:
    def sides() -> dict[str, Side]:
        return {OURS: ours(), UNIT: on_each(np.add, [(board, board) for board in boards(COUNT)])}

    return Benchmark(CALLS, name, (UNIT,), sides, None)


BENCHMARKS = [
    call("Scatter a 10×10 map", scatter),
    call("List the match-3 moves and make one, with events", partial(match3_moves, True)),
    call("List the match-3 moves and make one, with no events", partial(match3_moves, False)),
    *(call(f"A step of {name}", partial(env_steps, name)) for name in ("Match3Env", "FloodEnv")),
]
