"""Pictures of grids."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from noripan._core import files
from noripan._core.arrays import Array
from noripan._core.errors import LimitError

Color = tuple[int, int, int]

PAPER, INK = (255, 255, 255), (40, 44, 52)
GAP, CAPTION = 10, 14
SHEET_SIDE, MAX_CELL = 1600, 16
MAX_PIXELS = 64_000_000  # Pillow warns when it opens a picture much larger


def require_room(count: int, height: int, width: int) -> None:
    """Raise LimitError unless this many grids fit on one sheet."""
    capacity = max(1, MAX_PIXELS // ((max(width, 4 * CAPTION) + GAP) * (height + CAPTION + GAP)))
    if count > capacity:
        raise LimitError(f"a sheet holds at most {capacity:,} grids of {width}x{height}, not {count:,}")


def contact_sheet(grids: Array, palette: Sequence[Color], captions: Sequence[str]) -> Image.Image:
    """Draw a stack of grids of palette indexes side by side, each above its caption."""
    count, height, width = grids.shape
    require_room(count, height, width)
    columns = min(count, math.ceil(math.sqrt(count * height / width)))
    rows = math.ceil(count / columns)
    scale = max(1, min(MAX_CELL, SHEET_SIDE // (columns * width), SHEET_SIDE // (rows * height)))
    font = ImageFont.load_default(CAPTION - 3)
    pitch_x = max(width * scale, math.ceil(font.getlength(max(captions, key=len)))) + GAP
    pitch_y = height * scale + CAPTION + GAP
    paper, ink = len(palette), len(palette) + 1
    sheet = Image.new("P", (columns * pitch_x + GAP, rows * pitch_y + GAP), paper)
    sheet.putpalette([channel for color in (*palette, PAPER, INK) for channel in color])
    pen = ImageDraw.Draw(sheet)
    for index, (grid, caption) in enumerate(zip(grids, captions, strict=True)):
        left, top = GAP + index % columns * pitch_x, GAP + index // columns * pitch_y
        pixels = grid.astype(np.uint8).repeat(scale, axis=0).repeat(scale, axis=1)
        sheet.paste(Image.frombytes("P", (width * scale, height * scale), pixels.tobytes()), (left, top))
        pen.text((left, top + height * scale + 1), caption, fill=ink, font=font)
    return sheet


def save_gif(frames: Sequence[Image.Image], milliseconds: list[int], path: files.PathLike) -> None:
    with files.replacing(path) as file:
        frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=milliseconds, loop=0)
