"""A game as terminal text."""

import numpy as np
from rich.text import Text

from noripan._core.phrases import counted
from noripan.match3._base_game import BaseGame
from noripan.match3._codes import Special
from noripan.match3._layers import LAYERS

# Okabe and Ito's palette, which stays distinct under color blindness. Index 0 is for tiles with no color.
PALETTE = ("#f0f0f0", "#d55e00", "#56b4e9", "#009e73", "#f0e442", "#cc79a7", "#e69f00", "#3c78d8")


def status_parts(game: BaseGame) -> tuple[str, list[str]]:
    """The moves and the score, and the phrases that tell what is left of each goal."""
    moves = counted(game.level.move_limit - game.moves_used, "move")
    goals = [f"{name} {left}" for name, left in game.goals_left.items()]
    return f"{moves} left  score {game.score}", ["to go:", *goals] if goals else []


def status(game: BaseGame) -> str:
    head, goals = status_parts(game)
    return "  ".join([head, *goals])


def board_text(game: BaseGame) -> Text:
    """Columns are letters and rows are numbers from 1, as on a chessboard."""
    layers = {name: getattr(game, name) for name in LAYERS if name != "cells"}
    text = Text("    " + "".join(f"{chr(ord('a') + col):<6}" for col in range(game.level.width)).rstrip())
    for row, col in np.ndindex(game.level.cells.shape):
        at = {name: int(grid[row, col]) for name, grid in layers.items()}
        if col == 0:
            text.append(f"\n{row + 1:>2} ")
        shown = _contents(at) if game.level.cells[row, col] else ""
        shown = f"[{shown}]" if at["cages"] else f" {shown}"
        text.append(
            f"{shown}{'~' * at['jelly']}"[:6].ljust(6), style=f"bold {PALETTE[at['board']]}" if at["board"] else ""
        )
    return text


def _contents(at: dict[str, int]) -> str:
    if at["crates"]:
        return f"C{at['crates']}"
    if at["spreaders"]:
        return "@@"
    special = LAYERS["special_tiles"].symbols[at["special_tiles"]] if at["special_tiles"] != Special.NONE else ""
    return f"{at['board'] or ''}{special}" + (f"x{at['durability']}" if at["durability"] > 1 else "") or "."
