"""One game of Flood-It."""

import copy
from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, documents, memory
from noripan._core.arrays import Mask
from noripan._core.errors import InputError, LimitError, naming
from noripan._core.files import PathLike
from noripan.flood._solve import brief_search

FORMAT, VERSION = "noripan-flood-game", 1
CELL_COST = 10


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
        self._colors = arrays.copied(arrays.within("board", arrays.grids("board", board), 0, 255, np.uint8), np.uint8)
        self._start = checks.cell("start", start, *self._colors.shape)
        self._move_limit = None if move_limit is None else checks.integer("move_limit", move_limit, 0)
        self._plan: list[int] = []  # a whole game, from its first move, that the last hint was part of
        self._moves: list[int] = []
        self._stale = True
        self._catch_up()

    def _catch_up(self) -> None:
        """After an undo, or a move that Ctrl-C cut short, play `_moves` again in new buffers."""
        if not self._stale:
            return
        self._links = memory.empty(self._colors.shape, np.int32)
        self._state = np.zeros(1, _kernels.flood_game_dtype)
        self._step(_kernels.flood_start, *self._colors.shape, *self._start)
        self._last_gain = int(self._colors[self._start])  # a color of the board that no cell beside the region has
        for color in self._moves:
            if self._step(_kernels.flood_play, color):
                self._last_gain = color
        self._stale = False

    def _step(self, kernel: Callable[..., int], *arguments: int) -> int:
        return batch.call(kernel, CELL_COST * self._colors.size, self._state, self._colors, self._links, *arguments)

    @property
    def start(self) -> checks.Cell:
        return self._start

    @property
    def move_limit(self) -> int | None:
        return self._move_limit

    @property
    def color(self) -> int:
        """The color of the owned region."""
        return self._moves[-1] if self._moves else int(self._colors[self._start])

    @property
    def moves(self) -> tuple[int, ...]:
        """The colors played so far."""
        return tuple(self._moves)

    @property
    def moves_used(self) -> int:
        return len(self._moves)

    @property
    @memory.guarded
    def owned(self) -> Mask:
        """A new mask of the owned cells."""
        self._catch_up()
        owned: Mask = self._links == _kernels.FLOOD_OWNED
        return owned

    @property
    @memory.guarded
    def board(self) -> NDArray[np.uint8]:
        """A new array of the colors as they stand."""
        return np.where(self.owned, np.uint8(self.color), self._colors)

    @property
    def won(self) -> bool:
        self._catch_up()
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
        self._catch_up()
        self._stale = True
        gained = self._step(_kernels.flood_play, color)
        self._moves.append(color)
        if gained:
            self._last_gain = color
        self._stale = False
        return gained

    def undo(self) -> int:
        """Take back the last move, and return its color."""
        if not self._moves:
            raise InputError("there is no move to undo")
        self._stale = True
        last = self._moves.pop()
        self._catch_up()
        return last

    @memory.guarded
    def clone(self) -> Self:
        """A game of its own, in the same position."""
        return copy.deepcopy(self)

    __copy__ = clone

    @memory.guarded
    def hint(self) -> int | None:
        """The next color of the shortest finish that about a second's search finds, or None once the game is won."""
        if self.won:
            return None
        played = len(self._moves)
        if self._plan[:played] != self._moves or len(self._plan) == played:
            board = np.where(self.owned, np.uint8(self._last_gain), self._colors)
            self._plan = [*self._moves, *brief_search(board, self._start).moves]
        return self._plan[played]

    @memory.guarded
    def save(self, path: PathLike) -> None:
        """Write the game as JSON: its first board and its moves, so that a loaded game can still undo."""
        if 5 * (self._colors.size + len(self._moves)) + 8 * len(self._colors) + 1000 > documents.MAX_BYTES:
            height, width = self._colors.shape
            raise LimitError(f"a game of {width}x{height} is too large to save; keep its first board and its moves")
        content = {"start": self._start, "move_limit": self._move_limit, "moves": self._moves}
        documents.write(path, FORMAT, VERSION, {**content, "board": self._colors.tolist()})

    @classmethod
    @memory.guarded
    def load(cls, path: PathLike) -> Self:
        document = documents.read(path, FORMAT, VERSION)
        with naming(path):
            if unknown := document.keys() - {"format", "version", "board", "start", "move_limit", "moves"}:
                raise InputError(f"the key {checks.shown(min(unknown))} is unknown")
            if "board" not in document:
                raise InputError('the key "board" is missing')
            if not isinstance(moves := document.get("moves", []), list):
                raise InputError(f"moves must be a list of colors, not {checks.shown(moves)}")
            game = cls(document["board"], start=document.get("start", (0, 0)), move_limit=document.get("move_limit"))
            for color in moves:
                game.play(color)
        return game
