"""Flood-It for Gymnasium."""

from typing import Any

import numpy as np
from gymnasium import spaces

from noripan._core import _kernels, arrays, checks
from noripan._core.arrays import Array
from noripan.envs._native_flood import is_useful, observe
from noripan.envs._shared import ILLEGAL_LIMIT, Observation, SoloEnv, require_shape
from noripan.flood import Game
from noripan.flood.tooling import PALETTE, random_board, symbol

REWARDS = ("moves", "cells", "win")
MAX_SIDE, MAX_COLORS = _kernels.FLOOD_MAX_SIDE, _kernels.FLOOD_MAX_COLORS
PICTURE_SIDE, SMALLEST_CELL = 448, 6


class FloodEnv(SoloEnv[Game]):
    """Flood-It on the boards of `flood.generate`. An action is a color, and is legal if it gains a cell.

    Parameters
    ----------
    width, height : int, optional
        The size of the board, up to 64x64.
    colors : int, optional
        How many colors there are, from 2 to 35.
    move_limit : int, optional
        The moves after which an episode ends. With one, an observation also has "moves_left".
    reward : {"moves", "cells", "win"}, optional
        -1 for each step, the share of the board gained, or 1 for the winning move.
    illegal_limit : int, optional
        How many illegal actions in a row truncate an episode.
    render_mode : {"ansi", "rgb_array"}, optional
        What `render` gives.
    """

    def __init__(
        self,
        *,
        width: int = 14,
        height: int = 14,
        colors: int = 6,
        move_limit: int | None = None,
        reward: str = "moves",
        illegal_limit: int = ILLEGAL_LIMIT,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(checks.integer("colors", colors, 2, MAX_COLORS, limit=True), illegal_limit, render_mode)
        self._shape = checks.size(height, width, MAX_SIDE)
        self._move_limit = None if move_limit is None else checks.integer("move_limit", move_limit, 1, 2**31 - 1)
        self._reward = checks.choice("reward", reward, REWARDS)
        parts: dict[str, spaces.Space[Any]] = {
            "board": spaces.Box(0, self._actions - 1, self._shape, np.uint8),
            "owned": spaces.Box(0, 1, self._shape, np.uint8),
        }
        if self._move_limit:
            parts["moves_left"] = spaces.Box(0, self._move_limit, (1,), np.int32)
        self.observation_space = spaces.Dict(parts)

    def render(self) -> Any:
        """Draw the board. Owned cells are dots in the text, and run together in the picture.

        Returns
        -------
        str, numpy.ndarray or None
            Text or an RGB picture, as `render_mode` says, or None without one.
        """
        if self.render_mode is None:
            return None
        board, owned = self.game.board, self.game.owned
        if self.render_mode == "ansi":
            symbols = np.array([symbol(color) for color in range(self._actions)])
            rows = map(" ".join, np.where(owned, ".", symbols[board]))
            return "\n".join([*rows, f"moves {self.game.moves_used}  color {symbol(self.game.color)}"])
        cell = max(SMALLEST_CELL, PICTURE_SIDE // max(self._shape))
        picture = np.array(PALETTE, np.uint8)[board].repeat(cell, 0).repeat(cell, 1)
        picture[np.kron(~owned, np.pad(np.zeros((cell - 2, cell - 2), bool), 1, constant_values=True))] = 255
        return picture

    def _deal(self, seed: int, item: int, board: Any) -> Game:
        if board is None:
            board = random_board(*self._shape, self._actions, seed, item)
        board = require_shape("board", arrays.integers("board", board), self._shape)
        return Game(arrays.within("board", board, 0, self._actions - 1, np.uint8), move_limit=self._move_limit)

    def _play(self, action: int) -> tuple[float, bool]:
        game = self.game
        gained = game.play(action) if is_useful(game, action) else 0
        if self._reward == "moves":
            reward = -1.0 if gained or not game.over else 0.0
        elif self._reward == "cells":
            reward = gained / (self._shape[0] * self._shape[1])
        else:
            reward = float(gained > 0 and game.won)
        return reward, not gained

    def _observe(self) -> tuple[Observation, Array]:
        return observe(self.game, self._actions)

    def _ending(self) -> tuple[bool, bool]:
        game = self.game
        return game.over, game.won
