"""What the commands, runs and environments need of Flood-It, and users do not. It may change in any release."""

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from noripan._core import _kernels
from noripan._core.arrays import Array
from noripan._core.values import Cell
from noripan.flood._boards import DIGITS, LEVEL_FORMAT, LEVEL_VERSION, parse, symbol
from noripan.flood._game import first_board
from noripan.flood._generate import Level, random_board
from noripan.flood._palette import PALETTE, is_light, slots
from noripan.flood._solve import Solution, search

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = [
    "PALETTE",
    "brief_search",
    "contact_sheet",
    "first_board",
    "is_light",
    "level_json",
    "level_text",
    "parse",
    "random_board",
    "slots",
    "spelled",
    "symbol",
]


def brief_search(board: Array, start: Cell) -> Solution:
    """The best solution that about a second's work finds, at any size."""
    return search(board[None], start, _kernels.flood_solve_options(brief=True), None)[0]


def spelled(colors: Iterable[int]) -> str:
    """Base-36 digits, or numbers with spaces between them if a color is past 35."""
    values = list(colors)
    return "".join(map(symbol, values)) if max(values, default=0) < len(DIGITS) else " ".join(map(str, values))


def level_text(index: int, board: Array, start: Cell, solution: tuple[int, ...]) -> str:
    height, width = board.shape
    caption = (
        f"# level {index}, {width}x{height}, start {start[0]},{start[1]}, par {len(solution)}: {spelled(solution)}"
    )
    return "\n".join([caption.rstrip(), *map(spelled, board.tolist())]) + "\n"


def level_json(seed: int, index: int, board: Array, start: Cell, solution: tuple[int, ...]) -> str:
    level = {"seed": seed, "index": index, "board": board.tolist(), "start": start, "par": len(solution)}
    return json.dumps({"format": LEVEL_FORMAT, "version": LEVEL_VERSION, **level, "solution": solution})


def contact_sheet(levels: Sequence[tuple[int, Level]]) -> "Image":
    """Levels of one size, each with its index."""
    from noripan._core import pictures

    captions = [f"{index}: par {level.par}" for index, level in levels]
    return pictures.contact_sheet(np.stack([level.board for _, level in levels]), PALETTE, captions)
