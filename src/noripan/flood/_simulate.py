"""Many games on one board, by a model of a person."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, memory, values
from noripan._core.items import Items
from noripan.flood._solve import MAX_SIDE

SKILL = _kernels.flood_simulate_options().skill
COST_PER_CELL = 40


@dataclass(frozen=True)
class Result:
    """How one game ended.

    Attributes
    ----------
    won : bool
        Whether the board was flooded within the move limit.
    moves_used : int
        The moves played.
    """

    won: bool
    moves_used: int


@dataclass(frozen=True, eq=False)
class Results(Items[Result]):
    """A sequence of `Result`, with each field as an array.

    Attributes
    ----------
    won : numpy.ndarray of bool
        Whether each game was won.
    moves_used : numpy.ndarray of int32
        The moves played in each.
    """

    won: NDArray[np.bool_]
    moves_used: NDArray[np.int32]

    def _item(self, index: int) -> Result:
        return Result(bool(self.won[index]), int(self.moves_used[index]))


def simulate(
    board: ArrayLike,
    *,
    games: int,
    seed: int,
    skill: float = SKILL,
    move_limit: int | None = None,
    start: checks.Cell = (0, 0),
    first: int = 0,
    threads: int | None = None,
) -> Results:
    """Have a model of a person play a board many times. It looks one move ahead, and does not count exactly.

    Parameters
    ----------
    board : array_like
        A grid of up to 64x64 with up to 35 distinct colors from 0 to 255.
    games : int
        How many games.
    seed : int
        From 0 to 2**64 - 1. A game depends only on the parameters, the seed and its index.
    skill : float, optional
        From 0, which is random play among the colors that gain a cell, to 1, the player at its best.
    move_limit : int, optional
        How many moves may be played. The player does not see it, so games with no limit give the win rate at any:
        `(results.moves_used <= limit).mean()`.
    start : (int, int), optional
        The row and the column of the start cell.
    first : int, optional
        The index of the first game.
    threads : int, optional
        How many threads may share the work. The default is one for each core.

    Returns
    -------
    Results
        A row for each game.

    Raises
    ------
    LimitError
        If the board is too large, or has too many colors.

    Examples
    --------
    >>> results = simulate([[0, 1, 2], [1, 1, 0], [2, 0, 0]], games=100, seed=1, move_limit=2)
    >>> len(results), results[0]
    (100, Result(won=False, moves_used=2))
    """
    colors = arrays.within("board", arrays.grids("board", board, max_side=MAX_SIDE), 0, 255, np.uint8)
    options = _kernels.flood_simulate_options(skill=skill, move_limit=move_limit)
    total, first = checks.items(checks.integer("games", games, 0), first)
    height, width = colors.shape
    given = options, colors, height, width, *values.cell("start", start), seed
    results = Results(memory.empty((total,), np.bool_), memory.empty((total,), np.int32))

    def work(context: batch.Context, begin: int, stop: int) -> int:
        outputs = results.won[begin:], results.moves_used[begin:]
        return _kernels.flood_simulate_games(context, *given, first + begin, stop - begin, *outputs)

    batch.run(work, total, COST_PER_CELL * colors.size, threads)
    return results
