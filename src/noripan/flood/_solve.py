"""Shortest solutions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, memory, values
from noripan._core.arrays import Array
from noripan._core.errors import NoSolutionError
from noripan._core.items import Items

MAX_SIDE: int = _kernels.FLOOD_MAX_SIDE
MAX_COLORS: int = _kernels.FLOOD_MAX_COLORS
MODES = ("optimal", "fast")
DEFAULT = _kernels.flood_solve_options()

# A small board is usually solved in about the time it takes to start the thread that lets Ctrl-C through. So it first
# gets this many positions on the calling thread, which take a fraction of a second.
SMALL_BOARD, BRIEF_WORK = 256, 500_000


@dataclass(frozen=True)
class Solution:
    """A way to flood a board.

    Attributes
    ----------
    moves : tuple of int
        The colors to play.
    optimal : bool
        Whether it is proven shortest.
    lower_bound : int
        No solution has fewer moves.
    work : int
        The positions that the search examined.
    """

    moves: tuple[int, ...]
    optimal: bool
    lower_bound: int
    work: int


@dataclass(frozen=True, eq=False)
class Solutions(Items[Solution]):
    """A sequence of `Solution`, with each field as an array.

    Attributes
    ----------
    moves : numpy.ndarray of uint8
        Row i holds `length[i]` colors, then 255s.
    length : numpy.ndarray of int32
        The number of moves in each solution.
    optimal, lower_bound, work : numpy.ndarray
        As in `Solution`, for each board.
    """

    moves: NDArray[np.uint8]
    length: NDArray[np.int32]
    optimal: NDArray[np.bool_]
    lower_bound: NDArray[np.int32]
    work: NDArray[np.int64]

    def _item(self, index: int) -> Solution:
        moves = tuple(self.moves[index, : self.length[index]].tolist())
        return Solution(moves, bool(self.optimal[index]), int(self.lower_bound[index]), int(self.work[index]))


def solve(
    board: ArrayLike,
    *,
    start: checks.Cell = (0, 0),
    mode: str = "optimal",
    work_budget: int | None = None,
    memory_budget: int = DEFAULT.memory_budget,
    beam: int | None = None,
    threads: int | None = None,
) -> Any:
    """Find a shortest solution. When a budget runs out, the result is the best one so far, with `optimal` false.

    Parameters
    ----------
    board : array_like
        A grid of up to 64x64 with up to 35 distinct colors from 0 to 255, or a stack of such grids.
    start : (int, int), optional
        The row and the column of the start cell.
    mode : {"optimal", "fast"}, optional
        Search until there is a proof, or make one beam search for a short solution.
    work_budget : int, optional
        The positions to examine for each board. The default is no limit.
    memory_budget : int, optional
        The bytes for each board's positions.
    beam : int, optional
        How many positions the fast mode keeps after each move.
    threads : int, optional
        How many threads may share a stack. The default is one for each core.

    Returns
    -------
    Solution or Solutions
        A solution for a board, or solutions for a stack.

    Raises
    ------
    LimitError
        If a board is too large, or has too many colors.

    Examples
    --------
    >>> solution = solve([[0, 1, 2], [1, 1, 0], [2, 0, 0]])
    >>> len(solution.moves), solution.optimal
    (3, True)
    """
    given = arrays.within("board", arrays.grids("board", board, batched=True, max_side=MAX_SIDE), 0, 255, np.uint8)
    fast = checks.choice("mode", mode, MODES) == "fast"
    options = _kernels.flood_solve_options(fast=fast, memory_budget=memory_budget, work_budget=work_budget, beam=beam)
    solutions = search(given if given.ndim == 3 else given[None], start, options, threads)
    return solutions if given.ndim == 3 else solutions[0]


def search(boards: Array, start: checks.Cell, options: _kernels.flood_solve_options, threads: int | None) -> Solutions:
    """Solve a contiguous stack of uint8. All of it is checked first, so that a refusal names the right board."""
    count, height, width = boards.shape
    place = height, width, *values.cell("start", start)
    batch.call(_kernels.flood_find_solutions, boards.size, options, boards, count, *place, None, None)
    moves = memory.empty((count, height * width), np.uint8)
    results = memory.empty((count,), _kernels.flood_result_dtype)

    def work(context: batch.Context, first: int, stop: int) -> int:
        outputs = moves[first:], results[first:]
        return _kernels.flood_find_solutions(context, options, boards[first:], stop - first, *place, *outputs)

    run_searches(work, count, height * width, threads)
    length, lower_bound = results["length"].copy(), results["lower_bound"].copy()
    return Solutions(moves, length, length == lower_bound, lower_bound, results["work"].copy())


def run_searches(work: batch.Work, count: int, cells: int, threads: int | None) -> None:
    """Run searches whose time nothing foretells. A listener hears of boards, or of positions if there is only one."""
    if count == 1:
        batch.check_threads(threads)
        run_search(lambda context: work(context, 0, 1), cells)
    else:
        batch.run(work, count, batch.TOO_LONG_TO_BLOCK, threads)


def run_search(kernel: Callable[[batch.Context], int], cells: int) -> int:
    if cells <= SMALL_BOARD:
        context = np.zeros(1, _kernels.context_dtype)
        context["budget"] = BRIEF_WORK
        try:
            return kernel(context)
        except NoSolutionError:
            if context["progress"][0] <= BRIEF_WORK:
                raise
    return batch.call(kernel, batch.TOO_LONG_TO_BLOCK)
