"""Levels with a proven par."""

from dataclasses import dataclass
from typing import Any, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, memory
from noripan._core.errors import NoSolutionError
from noripan._core.items import Items
from noripan._core.phrases import counted
from noripan.flood._solve import DEFAULT_MEMORY, MAX_COLORS, MAX_SIDE, SECOND_TIMES_CELLS, run_searches, search_options

WORK_TIMES_CELLS = 60 * SECOND_TIMES_CELLS
DEFAULT_ATTEMPTS = 2000


@dataclass(frozen=True, eq=False)
class Level:
    """A board that `solution` floods in `par` moves, and that nothing floods in fewer."""

    board: NDArray[np.uint8]
    par: int
    solution: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Levels(Items[Level]):
    """The fields of `Level` as arrays. Row i of `solution` holds `par[i]` colors, then 255s."""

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
    attempts: int = DEFAULT_ATTEMPTS,
    work_budget: int | None = None,
    memory_budget: int = DEFAULT_MEMORY,
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> Level | Levels:
    """A `Level` of random colors from 0 to `colors - 1`, or with `count` the `Levels` from item `first` on.

    To reach `par`, a board is changed and solved again up to `attempts` times. The budgets are those of `solve`, for
    each proof. NoSolutionError means that the attempts or a budget ran out, or that no board has that par.

    >>> level = generate(width=8, height=8, colors=4, seed=1, par=10)
    >>> level.board.shape, level.par, len(level.solution)
    ((8, 8), 10, 10)
    """
    height, width = checks.size(height, width, MAX_SIDE)
    colors = checks.integer("colors", colors, 1, MAX_COLORS, limit=True)
    row, col = checks.cell("start", start, height, width)
    seed = checks.seed(seed)
    attempts = checks.integer("attempts", attempts, 0, 2**31 - 1)
    total, first = checks.items(count, first)
    cells = height * width
    options = search_options(
        "optimal", WORK_TIMES_CELLS // cells if work_budget is None else work_budget, memory_budget
    )
    if par is not None:
        par = checks.integer("par", par, 0)
        _require_possible(par, height, width, colors, row, col)
    boards = memory.empty((total, height, width), np.uint8, scratch=total * cells)
    levels = Levels(boards, memory.empty((total,), np.int32), memory.empty((total, cells), np.uint8))
    recipe = height, width, colors, row, col, -1 if par is None else par, attempts, options, seed

    def work(context: batch.Context, begin: int, stop: int) -> Any:
        outputs = boards[begin:], levels.par[begin:], levels.solution[begin:]
        status = _kernels.flood_generate(context, *recipe, first + begin, stop - begin, *outputs)
        paused = context is not None and 0 < context["budget"][0] < context["progress"][0]
        if status in (_kernels.NO_SOLUTION, _kernels.BUDGET_SPENT) and not paused:
            item = first + begin + int(np.argmax(levels.par[begin:stop] < 0))
            raise NoSolutionError(
                f"level {item} did not reach par {par} in {attempts:,} attempts; ask for a par nearer to that of a "
                "random board, or allow more attempts"
                if status == _kernels.NO_SOLUTION
                else f"a budget ran out before the par of level {item} was proven; use a smaller board or fewer "
                "colors, or raise the work and memory budgets"
            )
        return status

    run_searches(work, total, cells, threads)
    return levels[0] if count is None else levels


def random_board(height: int, width: int, colors: int, seed: int, index: int = 0) -> NDArray[np.uint8]:
    """The board of `generate`, even where its par is too hard to prove."""
    height, width = checks.size(height, width, MAX_SIDE)
    colors = checks.integer("colors", colors, 1, MAX_COLORS, limit=True)
    board, moves = np.empty((2, height, width), np.uint8)
    recipe = height, width, colors, 0, 0, -1, 0, search_options("fast", 1, DEFAULT_MEMORY), checks.seed(seed)
    batch.checked(_kernels.flood_generate(None, *recipe, index, 1, board, np.empty(1, np.int32), moves))
    return np.asarray(board)


def _require_possible(par: int, height: int, width: int, colors: int, row: int, col: int) -> None:
    """Playing all the other colors in turn takes every cell that is one step further from the start."""
    farthest = max(row, height - 1 - row) + max(col, width - 1 - col)
    if par > (most := min(height * width - 1, (colors - 1) * farthest)):
        board = f"{width}x{height} board of {counted(colors, 'color')}"
        raise NoSolutionError(f"no {board} has par {par}: none needs more than {most} moves", proved=True)
