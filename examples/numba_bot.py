"""A match-3 bot of your own, compiled by Numba, beside the built-in ones. Takes a count of games."""

import sys
from typing import Any

import numba

from noripan import jit, match3


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def lookahead(game: Any, board: Any, moves: Any, random: int) -> int:
    """Play each move on guessed refills, and take the one that leaves least of the goals."""
    best, least = 0, sys.maxsize
    for index, move in enumerate(moves):
        trial = jit.match3.guess(game, random)
        jit.match3.swap(trial, move)
        left = jit.match3.goals_left(trial).sum()
        if left < least:
            best, least = index, left
    return best


if __name__ == "__main__":
    level, games = match3.Level.examples()["jelly"], int(sys.argv[1]) if sys.argv[1:] else 2000
    for name, bot in {"random": "random", "greedy": "greedy", "lookahead": lookahead}.items():
        print(f"{name:>9} wins {match3.simulate(level, games=games, seed=1, bot=bot).won.mean():.0%}")
