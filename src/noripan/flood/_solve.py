"""Shortest solutions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, memory
from noripan._core.arrays import Array
from noripan._core.errors import LimitError
from noripan._core.items import Items

MAX_SIDE: int = _kernels.FLOOD_MAX_SIDE
MAX_COLORS: int = _kernels.FLOOD_MAX_COLORS
MODES = {"optimal": _kernels.FLOOD_OPTIMAL, "fast": _kernels.FLOOD_FAST}
DEFAULT_MEMORY = 2_000_000_000
# A position costs about as much as its board has cells. This, over the cells, is roughly the positions of one second.
SECOND_TIMES_CELLS = 1_000_000_000

# A small board is usually solved in about the time it takes to start the thread that lets Ctrl-C through. So it first
# gets this many positions on the calling thread, which take a fraction of a second.
SMALL_BOARD, BRIEF_WORK = 256, 500_000


@dataclass(frozen=True)
class Solution:
    """`moves` are colors. No solution is shorter than `lower_bound`, and `work` counts the positions examined."""

    moves: tuple[int, ...]
    optimal: bool
    lower_bound: int
    work: int


@dataclass(frozen=True, eq=False)
class Solutions(Items[Solution]):
    """The fields of `Solution` as arrays. Row i of `moves` holds `length[i]` colors, then 255s."""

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
    memory_budget: int = DEFAULT_MEMORY,
    beam: int | None = None,
    threads: int | None = None,
) -> Any:
    """A `Solution` for a board, or `Solutions` for a stack of boards. `mode="fast"` gives a short one with no proof.

    The budgets are for each board, in positions and in bytes. When one runs out, the result is the best solution so
    far, with `optimal` false. `beam` is how many positions the fast mode keeps after each move.

    >>> solution = solve([[0, 1, 2], [1, 1, 0], [2, 0, 0]])
    >>> len(solution.moves), solution.optimal
    (3, True)
    """
    given = arrays.within("board", arrays.grids("board", board, batched=True, max_side=MAX_SIDE), 0, 255, np.uint8)
    boards = given if given.ndim == 3 else given[None]
    count, height, width = boards.shape
    row, col = checks.cell("start", start, height, width)
    options = search_options(mode, work_budget, memory_budget, beam)
    _require_few_colors(boards)
    moves = memory.empty((count, height * width), np.uint8)
    results = memory.empty((count,), _kernels.flood_result_dtype)

    def work(context: batch.Context, first: int, stop: int) -> Any:
        inputs = boards[first:], stop - first, height, width, row, col, options
        return _kernels.flood_solve(context, *inputs, moves[first:], results[first:])

    run_searches(work, count, height * width, threads)
    length, lower_bound = results["length"].copy(), results["lower_bound"].copy()
    solutions = Solutions(moves, length, length == lower_bound, lower_bound, results["work"].copy())
    return solutions if given.ndim == 3 else solutions[0]


def brief_search(board: Array, start: checks.Cell) -> Solution:
    """The best solution that about a second's work finds, at any size."""
    solution: Solution = solve(board, start=start, work_budget=SECOND_TIMES_CELLS // board.size + 1)
    return solution


def search_options(mode: str, work_budget: int | None, memory_budget: int, beam: int | None = None) -> Array:
    options = np.zeros(1, _kernels.flood_options_dtype)
    options["mode"] = MODES[checks.choice("mode", mode, MODES)]
    options["memory"] = checks.integer("memory_budget", memory_budget, 1)
    if work_budget is not None:
        options["work"] = checks.integer("work_budget", work_budget, 1)
    if beam is not None:
        options["beam"] = checks.integer("beam", beam, 1, 2**31 - 1)
    return options


def run_searches(work: batch.Work, count: int, cells: int, threads: int | None) -> None:
    """Run searches whose time nothing foretells. A listener hears of boards, or of positions if there is only one."""
    if count != 1:
        batch.run(work, count, batch.TOO_LONG_TO_BLOCK, threads)
        return
    if threads is not None:
        batch.thread_count(threads)
    if cells <= SMALL_BOARD:
        context = np.zeros(1, _kernels.context_dtype)
        context["budget"] = BRIEF_WORK
        batch.checked(work(context, 0, 1))
        if context["progress"][0] <= BRIEF_WORK:
            return
    batch.call(work, batch.TOO_LONG_TO_BLOCK, 0, 1)


def _require_few_colors(boards: Array) -> None:
    if boards.max() - boards.min() < MAX_COLORS:
        return
    for index, board in enumerate(boards):
        if (colors := np.count_nonzero(np.bincount(board.ravel()))) > MAX_COLORS:
            name = "board" if len(boards) == 1 else f"board {index}"
            raise LimitError(f"{name} has {colors} colors, past the solver's limit of {MAX_COLORS}")
