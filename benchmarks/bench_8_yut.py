"""Random Yut games against the post's piece lists, and against OpenSpiel's nearest game. An item is one move."""

import random
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np
from numba import njit
from suite import COSTS, NJIT, OURS, PEERS, Benchmark, Side, same_mean

from noripan import yut
from noripan.reference import compiled
from noripan.reference import yut as reference

RANDOM = "the random bot"


@njit
def any_move(game: Any, moves: Any, random: int) -> int:
    return random * len(moves) >> 32


def simulated(rules: yut.Rules, games: int, bots: Any = "random") -> Side:
    run = partial(yut.simulate, rules, games=games, seed=1, bots=bots, threads=1)
    return Side(run, int(run().moves_used.sum()), lambda results: results.moves_used)


def against_the_post() -> dict[str, Side]:
    run = partial(compiled(reference).random_games, 20_000, 2, 4, 1)
    theirs = Side(run, int(run()[:, 1].sum()), lambda results: results[:, 1])
    return {OURS: simulated(yut.Rules(capture_throws="per_piece"), 50_000), NJIT: theirs}


def beside_random(bots: Any, games: int) -> dict[str, Side]:
    return {OURS: simulated(yut.Rules(), games, bots), RANDOM: simulated(yut.Rules(), 20_000)}


def maedn_games(game: Any, games: int) -> Any:
    """The die is fair, so a uniform choice serves for it too. Passes count as moves, which favors OpenSpiel."""
    uniform = random.Random(1).random
    lengths = []
    for _ in range(games):
        state, moves = game.new_initial_state(), 0
        while actions := state.legal_actions():
            state.apply_action(actions[int(uniform() * len(actions))])
            moves += 1
        lengths.append(moves // 2)  # a roll and a move alternate
    return np.array(lengths)


def looped_games(rules: yut.Rules, games: int) -> Any:
    """A call for each throw and each move, with their events."""
    uniform = random.Random(1).random
    lengths = []
    for index in range(games):
        game, moves = yut.Game(rules, seed=1, index=index), 0
        while not game.over:
            if game.must_throw:
                game.throw()
            else:
                legal = game.legal_moves()
                game.play(legal[int(uniform() * len(legal))])
                moves += 1
        lengths.append(moves)
    return np.array(lengths)


def against_maedn() -> dict[str, Side]:
    run = partial(looped_games, yut.Rules(), 1000)
    sides = {OURS: Side(run, int(run().sum()))}
    if find_spec("pyspiel"):
        import pyspiel

        run = partial(maedn_games, pyspiel.load_game("maedn"), 200)
        sides["OpenSpiel"] = Side(run, int(run().sum()))
    return sides


def whole_games(ours: Any, theirs: Any) -> bool:
    return bool(min(ours.min(), theirs.min()) >= 4)


BENCHMARKS = [
    Benchmark(PEERS, "A Yut move, in a batch", (NJIT,), against_the_post, same_mean, "other throws, games as long"),
    Benchmark(
        PEERS, "A Yut move, from a Python loop", ("OpenSpiel",), against_maedn, whole_games, "it plays maedn, not Yut"
    ),
    Benchmark(COSTS, "A Yut move by a user's random policy", (RANDOM,), partial(beside_random, any_move, 20_000)),
    *(
        Benchmark(COSTS, f"A Yut move by the {bot} bot", (RANDOM,), partial(beside_random, bot, games), whole_games)
        for bot, games in (("heuristic", 5000), ("search", 50), ("expert", 50))
    ),
]
