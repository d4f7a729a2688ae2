"""`noripan.flood` for compiled code. A board is uint8."""

from typing import Any, NamedTuple

import numpy as np

from noripan._core import _kernels
from noripan._core.arrays import Array, Mask
from noripan._core.checks import Cell
from noripan._core.numba_calls import blank, checked, compiled, kernel, size
from noripan.flood._generate import DEFAULT_ATTEMPTS, WORK_TIMES_CELLS

__all__ = ["Game", "board_of", "clone", "generate", "owned", "play", "solve", "start", "won"]

_start, _play, _solve, _generate = (kernel(f"flood_{name}") for name in ("start", "play", "solve", "generate"))
_GAME, _OPTIONS, _RESULT = _kernels.flood_game_dtype, _kernels.flood_options_dtype, _kernels.flood_result_dtype
_OWNED, _OPTIMAL, _FAST = _kernels.FLOOD_OWNED, _kernels.FLOOD_OPTIMAL, _kernels.FLOOD_FAST


class Game(NamedTuple):
    """What `start` gives."""

    state: Array
    colors: Array
    links: Array


@compiled
def start(board: Array, cell: Cell = (0, 0)) -> Game:
    """A game that owns the region at `cell`."""
    height, width = size(board)
    game = Game(np.empty(1, _GAME), board.copy(), blank(height, width, np.int32))
    checked(_start(None, game.state, board, game.links, height, width, cell[0], cell[1]), "cell is outside the board")
    return game


@compiled
def play(game: Game, color: int) -> int:
    """Play a color, and return the cells gained."""
    return checked(_play(None, game.state, game.colors, game.links, color), "color must be from 0 to 255")


@compiled
def won(game: Game) -> bool:
    return bool(game.state[0].owned == game.links.size)


@compiled
def owned(game: Game) -> Mask:
    """A new mask of the owned cells."""
    mask: Mask = game.links == _OWNED
    return mask


@compiled
def board_of(game: Game) -> Array:
    """A new array of the colors as they stand."""
    return np.where(owned(game), np.uint8(game.state[0].color), game.colors)


@compiled
def clone(game: Game) -> Game:
    return Game(game.state.copy(), game.colors, game.links.copy())


@compiled
def _options(fast: bool, work: int) -> Array:
    options = np.zeros(1, _OPTIONS)
    options["mode"][0], options["work"][0] = _FAST if fast else _OPTIMAL, work
    return options


@compiled
def solve(board: Array, cell: Cell = (0, 0), fast: bool = False, work_budget: int = 0) -> tuple[Array, int]:
    """The moves, and a lower bound that equals their number when they are proven fewest. A budget of 0 is none."""
    height, width = size(board)
    moves, results = np.empty(board.size, np.uint8), np.empty(1, _RESULT)
    status = _solve(None, board, 1, height, width, cell[0], cell[1], _options(fast, work_budget), moves, results)
    checked(status, "the board must be at most 64x64 with 35 colors, cell inside it, and work_budget at least 0")
    return moves[: results["length"][0]], results["lower_bound"][0]


@compiled
def generate(width: int, height: int, colors: int, seed: int, index: int = 0, par: int = -1) -> tuple[Any, Array]:
    """A board and a shortest solution, of `par` moves unless that is negative."""
    board = blank(height, width, np.uint8)
    moves, pars = np.empty(board.size, np.uint8), np.empty(1, np.int32)
    options = _options(False, WORK_TIMES_CELLS // board.size)
    status = _generate(
        None, height, width, colors, 0, 0, par, DEFAULT_ATTEMPTS, options, seed, index, 1, board, pars, moves
    )
    checked(status, "the board must be at most 64x64 with 1 to 35 colors, and seed and index at least 0")
    return board, moves[: pars[0]]
