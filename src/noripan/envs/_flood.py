"""Flood-It for Gymnasium."""

from typing import Any

import numpy as np
from gymnasium import spaces

from noripan._core import arrays, checks
from noripan._core.arrays import Array
from noripan.envs._shared import ILLEGAL_LIMIT, Observation, SoloEnv, require_shape
from noripan.flood import Game, _palette
from noripan.flood._boards import symbol
from noripan.flood._generate import random_board
from noripan.flood._solve import MAX_COLORS, MAX_SIDE

REWARDS = ("moves", "cells", "win")
PICTURE_SIDE, SMALLEST_CELL = 448, 6


class FloodEnv(SoloEnv[Game]):
    """An action is a color, and is legal if it gains a cell. The boards are those of `flood.generate`.

    `reward` is "moves" (-1 a step), "cells" (the share of the board gained) or "win" (1 for the winning move).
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
        """Owned cells are dots in the text, and run together in the picture."""
        if self.render_mode is None:
            return None
        board, owned = self.game.board, self.game.owned
        if self.render_mode == "ansi":
            symbols = np.array([symbol(color) for color in range(self._actions)])
            rows = map(" ".join, np.where(owned, ".", symbols[board]))
            return "\n".join([*rows, f"moves {len(self.game.moves)}  color {symbol(self.game.color)}"])
        cell = max(SMALLEST_CELL, PICTURE_SIDE // max(self._shape))
        picture = np.array(_palette.PALETTE, np.uint8)[board].repeat(cell, 0).repeat(cell, 1)
        picture[np.kron(~owned, np.pad(np.zeros((cell - 2, cell - 2), bool), 1, constant_values=True))] = 255
        return picture

    def _deal(self, seed: int, item: int, board: Any) -> Game:
        if board is None:
            board = random_board(*self._shape, self._actions, seed, item)
        board = require_shape("board", arrays.integers("board", board), self._shape)
        return Game(arrays.within("board", board, 0, self._actions - 1, np.uint8), move_limit=self._move_limit)

    def _legal(self) -> Array:
        """A color's border list is empty, and so starts below 0, unless an unowned cell of it touches the region."""
        legal: Array = (self.game._state["border"][0, : self._actions] >= 0) & (not self.game.over)
        return legal.view(np.int8)

    def _play(self, action: int) -> tuple[float, bool]:
        game, was_over = self.game, self.game.over
        gained = game.play(action) if self._legal()[action] else 0
        rewards = {"moves": -(not was_over), "cells": gained / game._colors.size, "win": gained > 0 and game.won}
        return float(rewards[self._reward]), not gained

    def _observe(self) -> tuple[Observation, Array]:
        observation = {"board": self.game.board, "owned": self.game.owned.view(np.uint8)}
        if self._move_limit:
            observation["moves_left"] = np.array([self._move_limit - len(self.game.moves)], np.int32)
        return observation, self._legal()

    def _ending(self) -> tuple[bool, bool]:
        return self.game.over, self.game.won
