"""Do one job in each of the five games, and draw them side by side."""

import argparse
import io
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from noripan import crossword, flood, maps, match3, yut

SIDE, GAP, CAPTION = 252, 14, 30
PAPER, INK, WHITE = "#ece6d8", "#343d4e", "#ffffff"
COLORS = ("#d55e00", "#56b4e9", "#009e73", "#f0e442", "#cc79a7", "#0072b2")
Pen = ImageDraw.ImageDraw


def boxes(shape: tuple[int, ...]) -> Any:
    step = SIDE / shape[0]
    return (((r, c), (c * step, r * step, (c + 1) * step - 1, (r + 1) * step - 1)) for r, c in np.ndindex(shape))


def show_maps(pen: Pen) -> str:
    caves = maps.caves(width=42, height=42, seed=1, count=10_000)
    metrics = maps.measure(caves)
    best = int(metrics.path_length.argmax())
    for cell, box in boxes(caves[best].shape):
        end = cell in (metrics[best].start, metrics[best].goal)
        pen.rectangle(box, COLORS[0] if end else INK if caves[best][cell] else PAPER)
    return f"made and measured 10,000 caves; the longest walk in one is {metrics.path_length[best]} steps"


def show_flood(pen: Pen) -> str:
    levels = flood.generate(width=14, height=14, colors=6, seed=1, count=1000)
    game = flood.Game(levels[0].board)
    for color in levels[0].solution[:8]:
        game.play(color)
    for cell, box in boxes(game.board.shape):
        pen.rectangle(box, COLORS[game.board[cell]])
    return f"made 1,000 levels and proved their par, which is {levels.par.mean():.1f} moves on average"


def show_match3(pen: Pen) -> str:
    tuned = match3.tune(match3.Level.examples()["holes"], win_rate=0.5, seed=1)
    board = match3.Game(tuned.level, seed=1).board
    for cell, (left, top, right, bottom) in boxes(board.shape):
        if color := int(board[cell]):
            pen.rectangle((left, top, right, bottom), INK)
            pen.regular_polygon(
                ((left + right) / 2, (top + bottom) / 2, 12), (24, 4, 3, 5, 6)[color - 1], 0, COLORS[color - 1]
            )
    return f"tuned a level to {tuned.level.move_limit} moves, which a bot wins {tuned.win_rate:.0%} of the time"


def show_crossword(pen: Pen) -> str:
    korean = crossword.generate(stage=450, seed=1, count=1000)
    puzzle = crossword.generate(size=9, words="en", seed=3)
    for (row, col), box in boxes((9, 9)):
        letter, blank = puzzle.grid[row][col], (row, col) in puzzle.blanks
        pen.rectangle(box, INK if letter == "#" else WHITE if blank else PAPER, INK)
        if letter != "#":
            center = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
            pen.text(center, letter, COLORS[5] if blank else INK, ImageFont.load_default(17), "mm")
    words = " ".join(entry.answer for entry in korean[0].entries[:4])
    return f"made 1,000 Korean stages with one answer each; the first has {words}"


def show_yut(pen: Pen) -> str:
    solution = yut.solve(yut.Rules(pieces=2, throws="at_once"))
    low, high, middle = 16.0, SIDE - 16.0, SIDE / 2
    corners = (high, high), (high, low), (low, low), (low, high), (high, high)
    paths = [(*ends, 5) for ends in pairwise(corners)] + [(corner, (middle, middle), 3) for corner in corners[:4]]
    pen.rectangle((0, 0, SIDE, SIDE), PAPER)
    for start, end, _ in paths:
        pen.line((start, end), INK, 2)
    pieces = {(0, 3): COLORS[0], (6, 1): COLORS[0], (1, 2): COLORS[5], (5, 2): COLORS[5]}
    for path, (start, end, steps) in enumerate(paths):
        for step, (x, y) in enumerate(np.linspace(start, end, steps + 1).tolist()):
            radius = 13 if step in (0, steps) else 10
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), pieces.get((path, step), WHITE), INK, 2)
    return f"solved the two-piece game: the first player wins {solution.first_player_wins:.4%} of the time"


GAMES: dict[str, Callable[[Pen], str]] = {
    "Maps": show_maps,
    "Flood-It": show_flood,
    "Match-3": show_match3,
    "Crosswords": show_crossword,
    "Yut Nori": show_yut,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", type=Path, default=Path("out/games.png"))
    path = parser.parse_args().picture
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # on Windows, a pipe's code page may lack Korean
    picture = Image.new("RGB", (GAP + len(GAMES) * (SIDE + GAP), GAP + SIDE + CAPTION), WHITE)
    for index, (name, show) in enumerate(GAMES.items()):
        panel, started = Image.new("RGB", (SIDE, SIDE), WHITE), time.perf_counter()
        done = show(ImageDraw.Draw(panel))
        print(f"{name:10} {time.perf_counter() - started:5.2f} s  {done}", flush=True)
        picture.paste(panel, (left := GAP + index * (SIDE + GAP), GAP))
        ImageDraw.Draw(picture).text((left + SIDE / 2, GAP + SIDE + 6), name, INK, ImageFont.load_default(16), "ma")
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path)
    print(f"wrote {path}")


if __name__ == "__main__":
    main()
