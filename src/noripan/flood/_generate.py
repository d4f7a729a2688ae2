"""Levels with a proven par."""

from dataclasses import dataclass
from typing import Any, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, memory, values
from noripan._core.items import Added, Items
from noripan.flood._solve import run_searches

DEFAULT = _kernels.flood_generate_options()


@dataclass(frozen=True, eq=False)
class Level:
    """A board with its proven par.

    Attributes
    ----------
    board : numpy.ndarray of uint8
        The colors.
    par : int
        The fewest moves that flood it.
    solution : tuple of int
        Colors that flood it in that many moves.
    move_limit : int or None
        The moves that a player gets, for a level of a pack.
    """

    board: NDArray[np.uint8]
    par: int
    solution: tuple[int, ...]
    move_limit: Added[int | None] = None

    def __post_init__(self, *added: Any) -> None:
        vars(self).update(move_limit=added[0])


@dataclass(frozen=True, eq=False)
class Levels(Items[Level]):
    """A sequence of `Level`, with each field as an array.

    Attributes
    ----------
    board : numpy.ndarray of uint8
        The boards, in the shape (count, height, width).
    par : numpy.ndarray of int32
        The par of each.
    solution : numpy.ndarray of uint8
        Row i holds `par[i]` colors, then 255s.
    """

    board: NDArray[np.uint8]
    par: NDArray[np.int32]
    solution: NDArray[np.uint8]

    def _item(self, index: int) -> Level:
        par = int(self.par[index])
        return Level(self.board[index], par, tuple(self.solution[index, :par].tolist()))


class _Options(TypedDict, total=False):
    par: int | None
    start: checks.Cell
    attempts: int
    work_budget: int | None
    memory_budget: int
    first: int
    threads: int | None


@overload
def generate(
    *, width: int, height: int, colors: int, seed: int, count: None = None, **options: Unpack[_Options]
) -> Level: ...
@overload
def generate(*, width: int, height: int, colors: int, seed: int, count: int, **options: Unpack[_Options]) -> Levels: ...
def generate(
    *,
    width: int,
    height: int,
    colors: int,
    seed: int,
    par: int | None = None,
    start: checks.Cell = (0, 0),
    attempts: int = DEFAULT.attempts,
    work_budget: int | None = None,
    memory_budget: int = DEFAULT.memory_budget,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Level | Levels:
    """Make levels of random colors, each with a proven par.

    Parameters
    ----------
    width, height : int
        The size of the board, up to 64x64.
    colors : int
        How many colors there are, up to 35. They count from 0.
    seed : int
        From 0 to 2**64 - 1. An item depends only on the parameters, the seed and its index.
    par : int, optional
        The moves that a shortest solution must have. The default takes random boards as they come.
    start : (int, int), optional
        The row and the column of the start cell.
    attempts : int, optional
        How many times a board may be changed and solved again to reach `par`.
    work_budget : int, optional
        The positions to examine for each proof. The default is about a minute's work.
    memory_budget : int, optional
        The bytes for each proof's positions.
    count : int, optional
        How many levels to make. Without it, the result is one level.
    first : int, optional
        The index of the first item.
    threads : int, optional
        How many threads may share the work. The default is one for each core.

    Returns
    -------
    Level or Levels
        One level, or with `count` a sequence of them.

    Raises
    ------
    NoSolutionError
        If the attempts or a budget ran out, or, with `proved` true, if no board has that par.

    Examples
    --------
    >>> level = generate(width=8, height=8, colors=4, seed=1, par=10)
    >>> level.board.shape, level.par, len(level.solution)
    ((8, 8), 10, 10)
    """
    row, col = values.cell("start", start)
    options = _kernels.flood_generate_options(
        height=height,
        width=width,
        colors=colors,
        par=par,
        start_row=row,
        start_col=col,
        attempts=attempts,
        work_budget=work_budget,
        memory_budget=memory_budget,
    )
    total, first = checks.items(count, first)
    _kernels.flood_make_levels(None, options, seed, first, 0, None, None, None)
    cells = options.height * options.width
    boards = memory.empty((total, options.height, options.width), np.uint8, scratch=total * cells)
    levels = Levels(boards, memory.empty((total,), np.int32), memory.empty((total, cells), np.uint8))

    def work(context: batch.Context, begin: int, stop: int) -> int:
        outputs = boards[begin:], levels.par[begin:], levels.solution[begin:]
        return _kernels.flood_make_levels(context, options, seed, first + begin, stop - begin, *outputs)

    run_searches(work, total, cells, threads)
    return levels[0] if count is None else levels


def random_board(height: int, width: int, colors: int, seed: int, index: int = 0) -> NDArray[np.uint8]:
    """The board of `generate`, even where its par is too hard to prove."""
    options = _kernels.flood_generate_options(height=height, width=width, colors=colors)
    _kernels.flood_make_levels(None, options, seed, index, 0, None, None, None)
    board = np.empty((height, width), np.uint8)
    _kernels.flood_make_levels(None, options, seed, index, 1, board, None, None)
    return board
