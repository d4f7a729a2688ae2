"""`noripan.flood` for compiled code. A board is uint8."""

from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.tuple import tuple_setitem

from noripan._core import _kernels
from noripan._core.arrays import Array, Mask
from noripan._core.numba_calls import blank, compiled, inlined, kernel, size
from noripan._core.numba_options import with_options
from noripan._core.values import Cell

__all__ = ["Game", "board_of", "clone", "generate", "hint", "owned", "play", "simulate", "solve", "start", "won"]

_start, _play, _outcome, _read = (kernel(f"flood_game_{name}") for name in ("start", "play", "outcome", "read"))
_find_solutions, _make_levels = kernel("flood_find_solutions"), kernel("flood_make_levels")
_hint, _simulate_games = kernel("flood_game_hint"), kernel("flood_simulate_games")
_RESULT, _WON, _NO_HINT = _kernels.flood_result_dtype, _kernels.FLOOD_WON, _kernels.FLOOD_NO_HINT

# Here a number, and not None, says that there is no budget or no par. So these two fields are set by their place.
_WORK_BUDGET = _kernels.flood_solve_options._fields["work_budget"][0] // 8
_PAR = _kernels.flood_generate_options._fields["par"][0] // 8


class Game(NamedTuple):
    """What `start` gives.

    Attributes
    ----------
    state : numpy.ndarray
        The kernel's opaque memory.
    colors : numpy.ndarray
        The board that the game started from.
    links : numpy.ndarray
        Empty. `owned` tells which cells the player has.
    """

    state: Array
    colors: Array
    links: Array


# A tuple cannot take a larger array, as a game that keeps its moves would need.
@with_options(_kernels.flood_game_options, history=False)
def start(options: Any, board: Array, cell: Cell = (0, 0)) -> Game:
    """Start a game.

    Parameters
    ----------
    board : numpy.ndarray
        A grid of colors, which is copied.
    cell : (int, int), optional
        The row and the column of the cell whose region the player owns at first.

    Returns
    -------
    Game
        The game, for the functions that follow.
    """
    height, width = size(board)
    state = np.empty(_start(None, options, None, height, width, cell[0], cell[1], None) // 8, np.uint64)
    _start(None, options, board, height, width, cell[0], cell[1], state)
    return Game(state, board.copy(), np.empty((0, 0), np.int32))


@inlined
def play(game: Game, color: int) -> int:
    """Play a color. The color already owned changes nothing, and uses no move.

    Parameters
    ----------
    game : Game
        What `start` gave.
    color : int
        From 0 to 255.

    Returns
    -------
    int
        The number of cells gained.

    Raises
    ------
    InputError
        If the move limit is reached.
    """
    gained: int = _play(None, game.state, color)
    return gained


@inlined
def won(game: Game) -> bool:
    """Tell whether a game is won.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    bool
        Whether every cell is owned.
    """
    return bool(_outcome(game.state) == _WON)


@with_options(_kernels.flood_hint_options)
def hint(options: Any, game: Game) -> int:
    """Suggest a move. Each call makes a search.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    int
        The next color of the shortest finish that the search finds, or -1 once the game is won.
    """
    color: int = _hint(None, options, game.state)
    return -1 if color == _NO_HINT else color


@compiled
def owned(game: Game) -> Mask:
    """Find the cells that the player owns.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    numpy.ndarray of bool
        A new mask.
    """
    height, width = size(game.colors)
    mask: Mask = blank(height, width, np.bool_)
    _read(None, game.state, height, width, None, mask, None)
    return mask


@compiled
def board_of(game: Game) -> Array:
    """Copy the colors as they stand.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    numpy.ndarray of uint8
        A new grid.
    """
    height, width = size(game.colors)
    board: Array = blank(height, width, np.uint8)
    _read(None, game.state, height, width, board, None, None)
    return board


@compiled
def clone(game: Game) -> Game:
    """Make a game of its own, in the same position.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    Game
        The copy.
    """
    return Game(game.state.copy(), game.colors, game.links)


@with_options(_kernels.flood_solve_options, omit=("work_budget", "brief"))
def solve(
    options: Any, board: Array, cell: Cell = (0, 0), fast: bool = False, work_budget: int = 0
) -> tuple[Array, int]:
    """Find a shortest solution, or the best one within the budgets.

    Parameters
    ----------
    board : numpy.ndarray
        A grid of up to 64x64, with up to 35 distinct colors.
    cell : (int, int), optional
        The row and the column of the start cell.
    fast : bool, optional
        Make one beam search, in place of searching until there is a proof.
    work_budget : int, optional
        The positions to examine, or 0 for no limit.

    Returns
    -------
    moves : numpy.ndarray of uint8
        The colors to play.
    lower_bound : int
        No solution is shorter. It equals the number of moves when they are proven fewest.
    """
    height, width = size(board)
    moves, results = np.empty(board.size, np.uint8), np.empty(1, _RESULT)
    search = tuple_setitem(options, _WORK_BUDGET, np.int64(work_budget) if work_budget else options[_WORK_BUDGET])
    _find_solutions(None, search, board, 1, height, width, cell[0], cell[1], moves, results)
    return moves[: results["length"][0]], results["lower_bound"][0]


@with_options(_kernels.flood_generate_options, omit=("par",))
def generate(
    options: Any, width: int, height: int, colors: int, seed: int, index: int = 0, par: int = -1
) -> tuple[Any, Array]:
    """Make a level of random colors, with a proven par.

    Parameters
    ----------
    width, height : int
        The size of the board, up to 64x64.
    colors : int
        How many colors there are, up to 35.
    seed : int
        From 0 to 2**64 - 1.
    index : int, optional
        Which item of the seed to make.
    par : int, optional
        The moves that a shortest solution must have. A negative one takes a random board as it comes.

    Returns
    -------
    board : numpy.ndarray of uint8
        The colors.
    solution : numpy.ndarray of uint8
        A shortest solution.
    """
    board = blank(height, width, np.uint8)
    moves, pars = np.empty(board.size, np.uint8), np.empty(1, np.int32)
    recipe = tuple_setitem(options, _PAR, np.int64(par) if par >= 0 else options[_PAR])
    _make_levels(None, recipe, seed, index, 1, board, pars, moves)
    return board, moves[: pars[0]]


@with_options(_kernels.flood_simulate_options)
def simulate(
    options: Any, board: Array, games: int, seed: int, first: int = 0, cell: Cell = (0, 0)
) -> tuple[Mask, Array]:
    """Have a model of a person play a board many times.

    Parameters
    ----------
    board : numpy.ndarray
        A grid of up to 64x64, with up to 35 distinct colors.
    games : int
        How many games.
    seed : int
        From 0 to 2**64 - 1.
    first : int, optional
        The index of the first game.
    cell : (int, int), optional
        The row and the column of the start cell.

    Returns
    -------
    won : numpy.ndarray of bool
        Whether each game was won.
    moves_used : numpy.ndarray of int32
        The moves played in each.
    """
    height, width = size(board)
    wins, moves_used = np.empty(max(games, 0), np.bool_), np.empty(max(games, 0), np.int32)
    _simulate_games(None, options, board, height, width, cell[0], cell[1], seed, first, games, wins, moves_used)
    return wins, moves_used
