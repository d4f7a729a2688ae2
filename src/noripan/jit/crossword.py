"""`noripan.crossword` for compiled code. A letter is a code point, and 0 is none."""

from typing import Any

import numpy as np

from noripan._core import _kernels, arrays
from noripan._core.arrays import Array
from noripan._core.checks import Cell
from noripan._core.errors import InputError
from noripan._core.numba_calls import BUDGET_SPENT, NO_SOLUTION, blank, checked, compiled, kernel
from noripan._core.numba_calls import size as size_of
from noripan.crossword import _words

__all__ = ["board_of", "clone", "generate", "hint", "layout", "place", "prepare", "remove", "start", "won"]

_max_slots, _layout = kernel("crossword_max_slots"), kernel("crossword_layout")
_defaults, _generate = kernel("crossword_default_options"), kernel("crossword_generate")
_start, _place, _remove, _hint = (kernel(f"crossword_{name}") for name in ("start", "place", "remove", "hint"))
_OPTIONS, _GAME = _kernels.crossword_options_dtype, _kernels.crossword_game_dtype


def prepare(words: _words.Words) -> Array:
    """A word list, or its name or path, in the form that `generate` takes. Call this from Python."""
    buffer, length = _words.resolve(words)._handle
    return arrays.frozen(np.frombuffer(buffer, np.uint8, length))


@compiled
def layout(size: int, seed: int, index: int = 0, min_length: int = 3, max_length: int = 4) -> tuple[Array, Array]:
    """The marks, and a row of (row, col, length, across) for each slot."""
    slots = np.empty((checked(_max_slots(size), "size must be from 2 to 64"), 4), np.int8)
    marks, used = blank(size, size, np.int8), np.empty(1, np.int32)
    status = _layout(None, size, min_length, max_length, seed, index, 1, marks, slots, used)
    checked(status, "min_length must be from 2 to size and to max_length, and seed and index at least 0")
    return marks, slots[: used[0]]


@compiled
def generate(words: Array, stage: int, seed: int, index: int = 0) -> tuple[Array, Array, Array]:
    """A stage's grid, the mask of its blanks, and its tray."""
    options = np.zeros(1, _OPTIONS)
    checked(_defaults(words, words.nbytes, stage, options), "words must come from prepare, and stage be at least 0")
    side = options["size"][0]
    grid, blanks, tray = blank(side, side, np.uint32), blank(side, side, np.bool_), np.empty(side * side, np.uint32)
    status = _generate(None, words, words.nbytes, options, seed, index, 1, grid, blanks, tray)
    checked(status, "seed and index must be at least 0")
    return grid, blanks, tray[: blanks.sum()]


@compiled
def start(grid: Array, blanks: Array, tray: Array, hints: int = 3) -> Array:
    """A game of what `generate` gives. A tile is an index into `tray`."""
    height, width = size_of(grid)
    if size_of(blanks) != (height, width) or np.count_nonzero(blanks) != tray.size:
        raise InputError("blanks must have the shape of grid, and tray a letter for each blank")
    game = np.empty(1, _GAME)
    status = _start(game, grid, blanks, tray, height, width, hints)
    checked(status, "the grid must be at most 64x64, the tray just the letters of the blanks, and hints at least 0")
    return game


@compiled
def _index(game: Array, cell: Cell) -> int:
    if not (0 <= cell[0] < game[0].height and 0 <= cell[1] < game[0].width):
        raise InputError("the cell is outside the grid")
    return cell[0] * game[0].width + cell[1] | 0  # type: ignore[no-any-return]


@compiled
def place(game: Array, cell: Cell, tile: int) -> bool:
    """Put a tile on a blank, whose own tile goes back. Return whether a word there is now complete."""
    status = _place(game, tile, _index(game, cell))
    return checked(status, "the tile must be of the tray and the cell a blank, neither fixed by a hint") != 0


@compiled
def remove(game: Array, cell: Cell) -> int:
    """Take a blank's tile back to the tray, and return it, or -1 if it had none."""
    tile = _remove(game, _index(game, cell))
    return -1 if tile == NO_SOLUTION else checked(tile, "the cell must be a blank that no hint has filled")


@compiled
def hint(game: Array) -> Cell:
    """Spend a hint to fix the right letter on the first empty or wrong blank, and return that cell."""
    index = _hint(game, -1)
    if index == BUDGET_SPENT:
        raise InputError("no hints are left")
    if index == NO_SOLUTION:
        raise InputError("the game is over")
    return divmod(checked(index, "game must come from start"), game[0].width)  # type: ignore[no-any-return]


@compiled
def won(game: Array) -> bool:
    return bool(game[0].unsolved == 0)


@compiled
def board_of(game: Array) -> Any:
    """A new grid of the letters as the player sees them."""
    height, width = game[0].height, game[0].width
    return game[0].shown[: height * width].copy().reshape(height, width)


@compiled
def clone(game: Array) -> Array:
    return game.copy()
