"""A user's Numba policy against the same policy built in, which plays the very same games. An item is one move."""

from collections.abc import Callable
from functools import partial
from typing import Any

from numba import njit
from race import OURS, Race, Side

from noripan import match3, yut

BUILT_IN = "built in"


@njit
def any_swap(game: Any, board: Any, moves: Any, random: int) -> int:
    return random * len(moves) >> 32


@njit
def any_move(game: Any, moves: Any, random: int) -> int:
    return random * len(moves) >> 32


def sides(simulate: Callable[..., Any], keyword: str, policy: Any) -> dict[str, Side]:
    runs = {
        name: partial(simulate, seed=1, threads=1, **{keyword: bot})
        for name, bot in ((OURS, policy), (BUILT_IN, "random"))
    }
    moves = int(runs[BUILT_IN]().moves_used.sum())
    return {name: Side(run, moves, lambda results: results.moves_used) for name, run in runs.items()}


def swaps(level: match3.Level) -> dict[str, Side]:
    return sides(partial(match3.simulate, level, games=5000), "bot", any_swap)


def yut_moves(rules: yut.Rules) -> dict[str, Side]:
    return sides(partial(yut.simulate, rules, games=20_000), "bots", any_move)


RACES = [
    Race("jit, a random match-3 policy, plain", (BUILT_IN,), partial(swaps, match3.Level(specials=False)), 1 / 2),
    Race("jit, a random match-3 policy, specials", (BUILT_IN,), partial(swaps, match3.Level()), 1 / 2),
    Race("jit, a random Yut policy", (BUILT_IN,), partial(yut_moves, yut.Rules()), 1 / 2),
    # Under this rule the built-in bot plays in the loop that all bots share, and not in its own.
    Race(
        "jit, a random Yut policy, retracing", (BUILT_IN,), partial(yut_moves, yut.Rules(back_do_retraces=True)), 1 / 2
    ),
]
