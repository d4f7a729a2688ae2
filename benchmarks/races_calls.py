"""One call from Python, as an engine makes it once a move, in units of one `np.add` on a 9x9 array."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np
from race import OURS, Race, Side

from noripan import crossword, grid, maps, match3

UNIT = "np.add on 9x9"
CALLS = 2000
MOVES_PER_GAME = 1000


def repeated(call: Callable[[Any], Any], inputs: list[Any]) -> Side:
    def run() -> int:
        for each in inputs:
            call(each)
        return len(inputs)

    return Side(run, len(inputs))


def boards(side: int, low: int, high: int, dtype: Any) -> list[Any]:
    return list(np.random.default_rng(1).integers(low, high, (CALLS, side, side)).astype(dtype))


def unit() -> Side:
    inputs = boards(9, 1, 7, np.uint8)

    def run() -> int:
        for board in inputs:
            np.add(board, board)
        return len(inputs)

    return Side(run, len(inputs))


def empty_runs() -> Side:
    inputs = list(crossword.layout(size=9, seed=1, count=CALLS).marks)

    def run() -> int:
        for marks in inputs:
            crossword.empty_runs(marks, 4, 2, 4, True)
        return len(inputs)

    return Side(run, len(inputs))


def flood_fill() -> Side:
    inputs = boards(9, 0, 3, np.uint8)

    def run() -> int:
        for board in inputs:
            grid.flood_fill(board, (4, 4))
        return len(inputs)

    return Side(run, len(inputs))


def scatter() -> Side:
    def run() -> int:
        for seed in range(CALLS):
            maps.scatter(width=10, height=10, fraction=0.4, seed=seed)
        return CALLS

    return Side(run, CALLS)


def match3_moves(events: bool) -> Side:
    level = match3.Level(move_limit=MOVES_PER_GAME)

    def run() -> int:
        for seed in range(CALLS // MOVES_PER_GAME):
            game = match3.Game(level, seed=seed)
            for turn in range(MOVES_PER_GAME):
                moves = game.legal_moves()
                a, b = moves[turn % len(moves)]
                game.swap(a, b, events=events)
        return game.moves_used

    return Side(run, CALLS)


def env_steps(name: str) -> Side:
    """Legal actions, chosen beforehand. Episodes start anew outside the clock."""
    from noripan import envs

    env, rng, episodes = getattr(envs, name)(), np.random.default_rng(1), []
    while sum(map(len, episodes)) < CALLS:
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


def race(name: str, ours: Callable[[], Side], units: float) -> Race:
    """The unit does other work, so there are no results to compare."""
    return Race(f"one call: {name}", (UNIT,), lambda: {OURS: ours(), UNIT: unit()}, 1 / units, lambda *results: True)


RACES = [
    race("empty_runs, one slot on 9x9", empty_runs, 2),
    race("scan, 9x9", lambda: repeated(match3.scan, boards(9, 1, 7, np.uint8)), 2),
    race("flood_fill, 9x9", flood_fill, 2),
    race(
        "is_connected, 14x14",
        lambda: repeated(grid.is_connected, list(maps.scatter(width=14, height=14, fraction=0.4, seed=1, count=CALLS))),
        2,
    ),
    race("scatter, 10x10", scatter, 5),
    race("match-3 legal_moves and swap", partial(match3_moves, True), 15),
    race("match-3 legal_moves and swap, events=False", partial(match3_moves, False), 3),
    *(race(f"a step of {name}", partial(env_steps, name), 10) for name in ("Match3Env", "FloodEnv")),
]
