"""One game of Flood-It."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, memory
from noripan._core.arrays import Mask
from noripan._core.errors import InputError


class Game:
    """The player owns the region at `start`. A move recolors it, and takes in the cells of that color that it touches.

    >>> game = Game([[0, 1], [1, 2]])
    >>> game.play(1), game.won
    (2, False)
    >>> game.board
    array([[1, 1],
           [1, 2]], dtype=uint8)
    """

    def __init__(self, board: ArrayLike, *, start: checks.Cell = (0, 0), move_limit: int | None = None) -> None:
        self._colors = arrays.within("board", arrays.grids("board", board), 0, 255, np.uint8).copy()
        self._start = checks.cell("start", start, *self._colors.shape)
        self._move_limit = None if move_limit is None else checks.integer("move_limit", move_limit, 0)
        self._links = memory.empty(self._colors.shape, np.int32)
        self._state = np.zeros(1, _kernels.flood_game_dtype)
        self._moves: list[int] = []
        batch.checked(_kernels.flood_start(self._state, self._colors, self._links, *self._colors.shape, *self._start))

    @property
    def color(self) -> int:
        """The color of the owned region."""
        return self._moves[-1] if self._moves else int(self._colors[self._start])

    @property
    def moves(self) -> tuple[int, ...]:
        """The colors played so far."""
        return tuple(self._moves)

    @property
    def owned(self) -> Mask:
        """A new mask of the owned cells."""
        owned: Mask = self._links == _kernels.FLOOD_OWNED
        return owned

    @property
    def board(self) -> NDArray[np.uint8]:
        """A new array of the colors as they stand."""
        return np.where(self.owned, np.uint8(self.color), self._colors)

    @property
    def won(self) -> bool:
        return bool(self._state["owned"][0] == self._colors.size)

    @property
    def over(self) -> bool:
        """Whether the game is won or out of moves."""
        return self.won or len(self._moves) == self._move_limit

    def play(self, color: int) -> int:
        """Play a color, and return the cells gained. The color already owned changes nothing, and uses no move."""
        color = checks.integer("color", color, 0, 255)
        if color == self.color:
            return 0
        if len(self._moves) == self._move_limit:
            raise InputError(f"no move is left: the move limit is {self._move_limit}")
        gained = batch.checked(_kernels.flood_play(self._state, self._colors, self._links, color))
        self._moves.append(color)
        return gained
