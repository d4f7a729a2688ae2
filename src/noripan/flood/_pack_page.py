"""What a pack's page shows of Flood-It."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

import numpy as np

from noripan._core import pages, plots
from noripan._core.pages import tag
from noripan.flood._boards import symbol
from noripan.flood._generate import Level
from noripan.flood._palette import PALETTE, slots

CELL, WIDEST = 14, 384  # pixels


def summary(levels: Sequence[Level]) -> Iterator[Element]:
    moves = {"par": [level.par for level in levels]}
    if all(level.move_limit for level in levels):
        moves["move limit"] = [level.move_limit or 0 for level in levels]
    shapes = {"side": [len(level.board) for level in levels], "colors": [_colors(level) for level in levels]}
    yield pages.figure("Moves", plots.curves(moves, "level", "moves"))
    yield pages.figure("Boards", plots.curves(shapes, "level", "cells or colors"))
    yield tag("p", "Par is the fewest moves that flood a board. Below, a ring marks the start cell.")


def picture(level: Level, win_rate: float, target: float) -> Iterator[Element]:
    board = np.asarray(level.board, np.uint8)
    height, width = board.shape
    cell, places = min(CELL, WIDEST // width), slots(board)
    size = {"width": cell * width, "height": cell * height, "viewBox": f"0 0 {width} {height}"}
    svg = tag("svg", role="img", shape_rendering="crispEdges", **size)
    for color in np.unique(board):
        squares = "".join(f"M{col} {row}h1v1h-1z" for row, col in np.argwhere(board == color).tolist())
        svg.append(tag("path", d=squares, fill="#" + bytes(PALETTE[places[color]]).hex()))
    svg.append(tag("circle", cx=0.5, cy=0.5, r=0.25, fill="white", stroke="black", stroke_width=0.12))
    yield svg
    limit = "no limit" if level.move_limit is None else f"limit {level.move_limit}"
    yield tag("div", f"{width}×{height}, {_colors(level)} colors, par {level.par}, {limit}")
    yield tag("div", f"wins {win_rate:.0%}, for a target of {target:.0%}")
    yield tag("details", tag("summary", "Solution"), tag("p", " ".join(map(symbol, level.solution))))


def _colors(level: Level) -> int:
    return len(np.unique(level.board))
