"""One game of Flood-It."""

import copy
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, documents, memory, states, values
from noripan._core.errors import InputError, LimitError, naming
from noripan._core.files import PathLike
from noripan._core.values import Cell
from noripan.flood._native import Game as NativeGame
from noripan.flood._native import cost_of, shape_of, start_small
from noripan.flood._solve import run_search

FORMAT, VERSION = "noripan-flood-game", 1
COST_PER_CELL = 10
HINT = _kernels.flood_hint_options()

# A call with this context answers only if that takes no search.
CANCELED = np.zeros(1, _kernels.context_dtype)
CANCELED["cancel"] = 1


class Game(NativeGame, states.StoredGame):
    """A game in which the player owns a region. A move recolors it, and takes in the cells of that color beside it.

    Threads that share a game take turns.

    Parameters
    ----------
    board : array_like
        A grid of colors from 0 to 255, which is copied.
    start : (int, int), optional
        The row and the column of the cell whose region the player owns at first.
    move_limit : int, optional
        How many moves may be played. The default is no limit.

    Examples
    --------
    >>> game = Game([[0, 1], [1, 2]])
    >>> game.play(1), game.won
    (2, False)
    >>> game.board
    array([[1, 1],
           [1, 2]], dtype=uint8)
    """

    def __init__(self, board: ArrayLike, *, start: Cell = (0, 0), move_limit: int | None = None) -> None:
        if not start_small(self, board, start, move_limit):
            _start(self, board, start, move_limit)

    @memory.guarded
    def clone(self) -> Self:
        """Make a game of its own, in the same position.

        Returns
        -------
        Game
            The copy.
        """
        return copy.deepcopy(self)

    __copy__ = clone

    @memory.guarded
    def hint(self, *, skill: float = HINT.skill, seed: int = HINT.seed) -> int | None:
        """Suggest a move. The game remembers the finish that it found, so following hints costs one search.

        Parameters
        ----------
        skill : float, optional
            Under 1, the hint may be another color that gains a cell, most often one that looks good. At 0 it is any
            of them.
        seed : int, optional
            For a skill under 1. The same seed gives the same hint in the same position.

        Returns
        -------
        int or None
            The next color of the shortest finish that about a second's search finds, or None once the game is won.

        Raises
        ------
        LimitError
            If the board is past the limits of `solve`.
        """
        options = _kernels.flood_hint_options(skill=skill, seed=seed)
        color = _kernels.flood_game_hint(CANCELED, options, self)
        if color == _kernels.CANCELED:
            height, width = shape_of(self)
            color = run_search(lambda context: _kernels.flood_game_hint(context, options, self), height * width)
        return None if color == _kernels.FLOOD_NO_HINT else color

    @memory.guarded
    def save(self, path: PathLike) -> None:
        """Write the game as JSON: its first board and its moves, so that a loaded game can still undo.

        Parameters
        ----------
        path : str or path-like
            The file to write.

        Raises
        ------
        LimitError
            If the game is too large for JSON. `to_bytes` takes any board.
        """
        (height, width), moves = shape_of(self), super().moves
        if 5 * (height * width + len(moves)) + 8 * height + 1000 > documents.MAX_BYTES:
            raise LimitError(f"a game of {width}x{height} is too large to save; keep its first board and its moves")
        content = {"start": super().start, "move_limit": super().move_limit, "moves": list(moves)}
        documents.write(path, FORMAT, VERSION, {**content, "board": first_board(self).tolist()})

    @classmethod
    @memory.guarded
    def load(cls, path: PathLike, *, encoding: str | None = None) -> Self:
        """Read a saved game.

        Parameters
        ----------
        path : str or path-like
            A file that `save` wrote, or one of the bytes that `to_bytes` gave.
        encoding : str, optional
            The encoding of a text file, such as "cp1251". By default it is detected.

        Returns
        -------
        Game
            The game as it stood.

        Raises
        ------
        InputError
            If the file is damaged, or holds something else.
        """
        if (stored := cls._from_stored_file(path)) is not None:
            return stored
        document = documents.read(path, FORMAT, VERSION, encoding)
        with naming(path):
            if unknown := document.keys() - {"format", "version", "board", "start", "move_limit", "moves"}:
                raise InputError(f"the key {values.shown(min(unknown))} is unknown")
            if "board" not in document:
                raise InputError('the key "board" is missing')
            if not isinstance(moves := document.get("moves", []), list):
                raise InputError(f"moves must be a list of colors, not {values.shown(moves)}")
            game = cls(document["board"], start=document.get("start", (0, 0)), move_limit=document.get("move_limit"))
            for color in moves:
                game.play(color)
        return game

    def _save(self, data: states.Bytes | None) -> int:
        return batch.call(_kernels.flood_game_save, 0 if data is None else cost_of(self), self, data)

    def _restore(self, data: bytes) -> None:
        _fill(self, _kernels.flood_game_load, COST_PER_CELL * len(data), data)

    def _migrate(self, attributes: dict[str, Any]) -> None:
        _start(self, attributes.pop("_colors"), attributes.pop("_start"), attributes.pop("_move_limit"))
        for color in attributes.pop("_moves"):
            super().play(color)
        for name in ("_plan", "_stale", "_links", "_state", "_last_gain"):
            attributes.pop(name, None)


def first_board(game: Game) -> NDArray[np.uint8]:
    board = memory.empty(shape := shape_of(game), np.uint8)
    batch.call(_kernels.flood_game_read, cost_of(game), game, *shape, None, None, board)
    return board


def _start(game: Game, board: ArrayLike, start: Cell, move_limit: int | None) -> None:
    colors = arrays.within("board", arrays.grids("board", board), 0, 255, np.uint8)
    cell, options = values.cell("start", start), _kernels.flood_game_options(move_limit=move_limit)
    _fill(game, _kernels.flood_game_start, COST_PER_CELL * colors.size, options, colors, *colors.shape, *cell)


def _fill(game: Game, kernel: Callable[..., int], cost: int, *arguments: object) -> None:
    """Give a game the state that a kernel makes, once that is whole."""
    state = memory.empty((batch.call(kernel, cost, *arguments, None),), np.uint8)
    batch.call(kernel, cost, *arguments, state)
    game._take_memory(state)
