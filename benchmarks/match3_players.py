"""How well `calibrate` predicts made-up players, who choose their moves in other ways than our bots do."""

from dataclasses import replace
from itertools import cycle
from typing import Any

import numba
import numpy as np

from noripan import jit, match3

GAMES = 1000


@numba.njit
def glance(random: int, look: int, moves: Any) -> int:
    """One of the few moves that catch a player's eye."""
    return np.int64(random >> np.uint64(6 * look) & np.uint64(63)) % len(moves)


@numba.njit
def lined_up(board: Any, row: int, col: int, from_row: int, from_col: int) -> int:
    """How many tiles match when the tile of another cell comes here."""
    color, total = board[from_row, from_col], 0
    for down, right in ((0, 1), (1, 0)):
        length = 1
        for way in (-1, 1):
            r, c = row + way * down, col + way * right
            while 0 <= r < board.shape[0] and 0 <= c < board.shape[1] and (r, c) != (from_row, from_col):
                if not board[r, c] == color != 0:
                    break
                length, r, c = length + 1, r + way * down, c + way * right
        total += length if length > 2 else 0
    return total


@numba.njit
def matcher(game: Any, board: Any, moves: Any, random: int) -> int:
    """Pays no heed to the goals: the longest match of ten glances, and then the lowest."""
    best, most = 0, -1
    for look in range(10):
        index = glance(random, look, moves)
        row, col, to_row, to_col = moves[index].astype(np.int64)
        value = 8 * (lined_up(board, row, col, to_row, to_col) + lined_up(board, to_row, to_col, row, col)) + row
        if value > most:
            best, most = index, value
    return best


@numba.njit
def planner(game: Any, board: Any, moves: Any, random: int) -> int:
    """Heeds only the goals: of six glances, the move that leaves least of them after its whole cascade."""
    best, least = 0, 1 << 60
    for look in range(6):
        index = glance(random, look, moves)
        trial = jit.match3.guess(game, random)
        jit.match3.swap(trial, moves[index])
        left = jit.match3.goals_left(trial).sum()
        if left < least:
            best, least = index, left
    return best


def levels() -> list[match3.Level]:
    """The examples, with limits from tight to loose."""
    examples = [level for level in match3.Level.examples().values() if level.goals]
    factors = cycle((0.9, 1.2, 1.5, 1.8))
    return [replace(level, move_limit=int(level.move_limit * next(factors))) for level in examples]


def win_rates(played: list[match3.Level], games: int, seed: int, bot: Any, skill: float = 1) -> Any:
    return np.array([match3.simulate(it, games=games, seed=seed, bot=bot, skill=skill).won.mean() for it in played])


def main() -> None:
    played = levels()
    seen = {bot.__name__: win_rates(played, GAMES, 9, bot) for bot in (matcher, planner)}
    seen["half of each"] = sum(seen.values()) / 2
    bots = {bot: win_rates(played, games, 1, bot) for bot, games in (("random", 400), ("greedy", 400), ("search", 30))}
    skills = {skill: win_rates(played, 400, 1, "greedy", skill) for skill in np.arange(1, 10) / 10}
    for name, rates in seen.items():
        errors = [min((np.abs(each - rates).mean(), key) for key, each in rivals.items()) for rivals in (bots, skills)]
        singles = ", ".join(f"{error:.3f} for {key}" for error, key in errors)
        print(f"{name}, {len(played)} levels: {match3.calibrate(played, rates, seed=1).error:.3f}; {singles}")


if __name__ == "__main__":
    main()
