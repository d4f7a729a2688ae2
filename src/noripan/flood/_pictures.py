"""Levels as a contact sheet, and a game as an animation."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from noripan._core import arrays, checks, files, memory
from noripan._core.errors import InputError
from noripan.flood import _palette
from noripan.flood._boards import symbol
from noripan.flood._game import Game
from noripan.flood._solve import MAX_SIDE

SIDE, SMALLEST_CELL, LARGEST_CELL = 480, 12, 40
CAPTION_HEIGHT, CAPTION_WIDTH = 24, 150
MOVE_MS, PAUSE_MS = 400, 1600


def save_gif(board: ArrayLike, moves: Iterable[int], path: files.PathLike, *, start: checks.Cell = (0, 0)) -> None:
    """Draw a game as an animation, with a frame for each move. A cell shows its color's symbol until it is owned.

    Parameters
    ----------
    board : array_like
        A grid of colors from 0 to 255, of up to 64x64.
    moves : iterable of int
        The colors to play.
    path : str or path-like
        The GIF file to write.
    start : (int, int), optional
        The row and the column of the start cell.
    """
    from PIL import Image, ImageDraw, ImageFont

    from noripan._core import pictures

    game = Game(arrays.grids("board", board, max_side=MAX_SIDE), start=start)
    if not isinstance(moves, Iterable):
        raise InputError(f"moves must be a list of colors, not {checks.shown(moves)}")
    played = [checks.integer("a move", color, 0, 255) for color in moves]
    first = game.board
    height, width = first.shape
    cell = max(SMALLEST_CELL, min(LARGEST_CELL, SIDE // max(height, width)))
    size = max(width * cell, CAPTION_WIDTH), height * cell + CAPTION_HEIGHT
    memory.require(2 * size[0] * size[1] * (len(played) + 1))
    slots, paper, ink = _palette.slots(first), len(_palette.PALETTE), len(_palette.PALETTE) + 1

    tiles = np.zeros((256, cell, cell), np.uint8)
    for color in np.unique(first).tolist():
        tile = Image.new("P", (cell, cell), int(slots[color]))
        font = ImageFont.load_default(max(10, cell // 2) if len(symbol(color)) == 1 else cell * 2 // 5)
        shade = ink if _palette.is_light(_palette.PALETTE[slots[color]]) else paper
        ImageDraw.Draw(tile).text((cell / 2, cell / 2), symbol(color), fill=shade, font=font, anchor="mm")
        tiles[color] = np.asarray(tile)

    def frame(caption: str) -> Image.Image:
        cells = tiles[first]
        cells[game.owned] = slots[game.color]
        picture = Image.new("P", size, paper)
        picture.putpalette(
            [channel for color in (*_palette.PALETTE, pictures.PAPER, pictures.INK) for channel in color]
        )
        picture.paste(Image.frombytes("P", (width * cell, height * cell), cells.transpose(0, 2, 1, 3).tobytes()))
        ImageDraw.Draw(picture).text((4, height * cell + 4), caption, fill=ink, font=ImageFont.load_default(14))
        return picture

    frames = [frame("start")]
    for number, color in enumerate(played, 1):
        game.play(color)
        frames.append(frame(f"move {number} of {len(played)}: {symbol(color)}"))
    durations = [PAUSE_MS if index in (0, len(played)) else MOVE_MS for index in range(len(frames))]
    pictures.save_gif(frames, durations, path)
