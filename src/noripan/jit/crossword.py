"""`noripan.crossword` for compiled code. A letter is a code point, and 0 is none."""

from typing import Any

import numpy as np

from noripan._core import _kernels, arrays
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan._core.numba_calls import blank, compiled, kernel
from noripan._core.numba_calls import size as size_of
from noripan._core.numba_options import with_options
from noripan._core.values import Cell
from noripan.crossword import tooling

__all__ = ["board_of", "clone", "generate", "hint", "layout", "place", "prepare", "remove", "start", "won"]

_layout_capacity, _make_layouts = kernel("crossword_layout_capacity"), kernel("crossword_make_layouts")
_stage_size, _make_stages = kernel("crossword_stage_size"), kernel("crossword_make_stages")
_save_puzzle = kernel("crossword_puzzle_save")
_start, _place, _remove, _hint, _won, _describe, _read = (
    kernel(f"crossword_game_{name}") for name in ("start", "place", "remove", "hint", "won", "describe", "read")
)
_INFO, _NONE, _MAX_SIDE = _kernels.crossword_game_info_dtype, _kernels.CROSSWORD_NONE, _kernels.CROSSWORD_MAX_SIDE
_LAYOUT = _kernels.crossword_layout_options()


def prepare(words: tooling.Words, *, min_score: float | None = None) -> Array:
    """Put a word list in the form that `generate` takes. Call this from Python.

    Parameters
    ----------
    words : WordList, str, os.PathLike or iterable
        A word list, "ko" or "en" for a built-in one, a list's file, or what `WordList` takes.
    min_score : float, optional
        The least score of a word in a stage. The default is 50 for a built-in list, which keeps to its family words.

    Returns
    -------
    numpy.ndarray of uint8
        The list's indexed buffer, read-only.
    """
    return arrays.frozen(tooling.indexed(tooling.resolve(words), min_score))


@with_options(_kernels.crossword_layout_options)
def _layout(options: Any, size: int, seed: int, index: int) -> tuple[Array, Array]:
    slots = np.empty((_layout_capacity(options), 4), np.int8)
    marks, used = blank(size, size, np.int8), np.empty(1, np.int32)
    _make_layouts(None, options, seed, index, 1, marks, slots, used)
    return marks, slots[: used[0]]


@compiled
def layout(
    size: int, seed: int, index: int = 0, min_length: int = _LAYOUT.min_length, max_length: int = _LAYOUT.max_length
) -> tuple[Array, Array]:
    """Lay out a square grid of connected slots.

    Parameters
    ----------
    size : int
        The side of the grid, up to 64.
    seed : int
        From 0 to 2**64 - 1.
    index : int, optional
        Which item of the seed to make.
    min_length, max_length : int, optional
        The lengths of the shortest and the longest slot.

    Returns
    -------
    marks : numpy.ndarray of int8
        1 for a letter, -1 for the cells at the ends of a slot, and 0 elsewhere.
    slots : numpy.ndarray of int8
        A row of (row, col, length, across) for each slot.
    """
    # The first release took any `max_length` here, where the Python API refuses one that no grid could hold.
    return _layout(size, seed, index, min_length, _MAX_SIDE if max_length > _MAX_SIDE else np.int64(max_length))


@with_options(_kernels.crossword_stage_options, omit=("vocabulary", "hidden", "min_score"))
def generate(options: Any, words: Array, stage: int, seed: int, index: int = 0) -> tuple[Array, Array, Array]:
    """Make a stage that forced steps finish, so that its tray fits the blanks in exactly one way.

    Parameters
    ----------
    words : numpy.ndarray
        What `prepare` gave.
    stage : int
        From 1. Later stages are harder, and 0 is a middling one.
    seed : int
        From 0 to 2**64 - 1.
    index : int, optional
        Which item of the seed to make.

    Returns
    -------
    grid : numpy.ndarray of uint32
        The solution.
    blanks : numpy.ndarray of bool
        True for each cell that the player fills.
    tray : numpy.ndarray of uint32
        The letters of the blanks.
    """
    side = _stage_size(options)
    grid, blanks, tray = blank(side, side, np.uint32), blank(side, side, np.bool_), np.empty(side * side, np.uint32)
    _make_stages(None, options, words, seed, index, 1, grid, blanks, tray)
    return grid, blanks, tray[: blanks.sum()]


@with_options(_kernels.crossword_game_options, omit=("history",))
def start(options: Any, grid: Array, blanks: Array, tray: Array) -> Array:
    """Start a game of what `generate` gives.

    Parameters
    ----------
    grid : numpy.ndarray of uint32
        The solution.
    blanks : numpy.ndarray of bool
        True for each cell that the player fills.
    tray : numpy.ndarray of uint32
        The letters of the blanks. A tile is an index into it.

    Returns
    -------
    numpy.ndarray
        The kernel's opaque memory, for the functions that follow.
    """
    height, width = size_of(grid)
    if size_of(blanks) != (height, width) or np.count_nonzero(blanks) != tray.size:
        raise InputError("blanks must have the shape of grid, and tray a letter for each blank")
    puzzle = np.empty(_save_puzzle(None, grid, blanks, height, width, tray, tray.size, None), np.uint8)
    _save_puzzle(None, grid, blanks, height, width, tray, tray.size, puzzle)
    game = np.empty(_start(options, puzzle, None), np.uint8)
    _start(options, puzzle, game)
    return game


@compiled
def _shape(game: Array) -> tuple[int, int]:
    info = np.empty(1, _INFO)
    _describe(game, info, info.nbytes)
    return info["height"][0], info["width"][0]


@compiled
def place(game: Array, cell: Cell, tile: int) -> bool:
    """Put a tile on a blank, whose own tile goes back.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave.
    cell : (int, int)
        The row and the column.
    tile : int
        An index into the tray that the game started with.

    Returns
    -------
    bool
        Whether a word through the cell is now complete.
    """
    return bool(_place(game, cell[0], cell[1], tile))


@compiled
def remove(game: Array, cell: Cell) -> int:
    """Take a blank's tile back to the tray.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave.
    cell : (int, int)
        The row and the column.

    Returns
    -------
    int
        The tile, or -1 if the blank had none.
    """
    tile: int = _remove(game, cell[0], cell[1])
    return -1 if tile == _NONE else tile


@compiled
def hint(game: Array) -> Cell:
    """Spend a hint to fix the right letter on the first empty or wrong blank.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave.

    Returns
    -------
    (int, int)
        That cell.

    Raises
    ------
    InputError
        If the game is over, or no hints are left.
    """
    index: int = _hint(game)
    if index == _NONE:
        raise InputError("the game is over")
    return divmod(index, _shape(game)[1])


@compiled
def won(game: Array) -> bool:
    """Tell whether every blank has its right letter.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave.

    Returns
    -------
    bool
        Whether the game is won.
    """
    return bool(_won(game))


@compiled
def board_of(game: Array) -> Any:
    """Copy the letters as the player sees them.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave.

    Returns
    -------
    numpy.ndarray of uint32
        A grid with 0 for a block or an empty blank.
    """
    height, width = _shape(game)
    board = blank(height, width, np.uint32)
    _read(game, board, None, None)
    return board


@compiled
def clone(game: Array) -> Array:
    """Make a game of its own, in the same position.

    Parameters
    ----------
    game : numpy.ndarray
        What `start` gave.

    Returns
    -------
    numpy.ndarray
        The copy.
    """
    return game.copy()
