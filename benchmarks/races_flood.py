"""Flood-It moves against the post's search over the whole owned area."""

from functools import partial
from typing import Any

import numpy as np
from race import OURS, Race, Side
from races_grid import on_each

from noripan import flood
from noripan._core.arrays import Array
from noripan.reference import compiled
from noripan.reference import flood as reference

MOVES = [move % 6 for move in range(60)]


def our_game(board: Array) -> Array:
    game = flood.Game(board)
    for color in MOVES:
        game.play(color)
    return game.owned


def reference_game(module: Any, board: Array) -> Array:
    board, selected = board.copy(), np.zeros(board.shape, bool)
    for color in (int(board[0, 0]), *MOVES):
        module.play(board, selected, color, 0, 0)
    return selected


def games(side: int) -> dict[str, Side]:
    boards = [(board,) for board in np.random.default_rng(1).integers(0, 6, (50, side, side), np.uint8)]
    return {
        OURS: on_each(our_game, boards),
        "njit": on_each(partial(reference_game, compiled(reference)), boards),
        "plain": on_each(partial(reference_game, reference), boards[:2]),
    }


RACES = [Race(f"Game.play, 60 moves on {side}x{side}", ("njit", "plain"), partial(games, side)) for side in (14, 64)]
