"""Random Yut games against the post's piece lists, and against OpenSpiel's nearest game. An item is one move."""

import random
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np
from race import OURS, Race, Side

from noripan import yut
from noripan.reference import compiled
from noripan.reference import yut as reference


def simulated(rules: yut.Rules, games: int = 200_000, threads: int = 1) -> Side:
    run = partial(yut.simulate, rules, games=games, seed=1, threads=threads)
    return Side(run, int(run().moves_used.sum()), lambda results: results.moves_used)


def against_the_post() -> dict[str, Side]:
    sides = {OURS: simulated(yut.Rules(capture_throws="per_piece"))}
    for name, module, games in (("njit", compiled(reference), 50_000), ("plain", reference, 300)):
        run = partial(module.random_games, games, 2, 4, 1)
        sides[name] = Side(run, int(run()[:, 1].sum()), lambda results: results[:, 1])
    return sides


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


def two_threads() -> dict[str, Side]:
    return {OURS: simulated(yut.Rules(), threads=2), "one thread": simulated(yut.Rules())}


def same_mean_length(ours: Any, theirs: Any) -> bool:
    """The random streams differ, so the games can agree only as samples."""
    return bool(abs(ours.mean() - theirs.mean()) < 4 * ours.std() * (1 / len(ours) + 1 / len(theirs)) ** 0.5)


def whole_games(ours: Any, theirs: Any) -> bool:
    return bool(min(ours.min(), theirs.min()) >= 4)


RACES = [
    Race("yut, a move of a random game", ("njit", "plain"), against_the_post, None, same_mean_length),
    Race("yut, a move in a Python loop, against maedn (another game)", ("OpenSpiel",), against_maedn, 1, whole_games),
    Race("yut, random games on two threads", ("one thread",), two_threads),
]
