"""Levels as pictures. Each lock has a color and a number, which its key and its door share."""

import io
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from noripan._core import memory, pictures
from noripan._core.pictures import CAPTION, GAP, INK, PAPER
from noripan.maps import _png
from noripan.maps._level_things import ROOM, Content, Thing, things_of

LEGEND_CELL, LEGEND_LINE, MOST_LEGEND_LINES = 14, 20, 40
SMALLEST_MARK, SMALLEST_LABEL = 4, 10  # pixels to a cell


def drawn(level: Content, scale: int) -> Image.Image:
    memory.require(5 * level.walls.size * scale**2)
    cells = level.walls.astype(np.uint8)
    for row, col, height, width in level.rooms:
        room = cells[row : row + height, col : col + width]
        room[room == 0] = 2
    image = _png.painted(cells, (_png.FLOOR, _png.WALL, ROOM), scale).convert("RGB")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(max(scale - 3, 1))
    for thing in reversed(things_of(level)):
        for cell in thing.cells:
            _mark(pen, font, thing, cell[1] * scale, cell[0] * scale, scale)
    return image


def _mark(pen: ImageDraw.ImageDraw, font: Any, thing: Thing, x: int, y: int, side: int) -> None:
    """A door fills its cells, and a spawn is a dot. What the player must find spills over its cell."""
    last, center = side - 1, (x + (side - 1) / 2, y + (side - 1) / 2)
    if thing.kind == "door" or side < SMALLEST_MARK:
        pen.rectangle((x, y, x + last, y + last), thing.color)
    elif thing.kind == "spawn":
        pen.ellipse((x, y, x + last, y + last), thing.color)
    elif thing.kind == "key":
        pen.regular_polygon((*center, (0.8 if side >= 2 * SMALLEST_MARK else 0.6) * side), 4, 45, thing.color, PAPER)
    else:
        pen.ellipse((x - side // 4, y - side // 4, x + last + side // 4, y + last + side // 4), thing.color, PAPER)
    if side >= SMALLEST_LABEL and thing.kind != "spawn":
        label = thing.kind[0].upper() if thing.lock is None else str(thing.lock)
        pen.text((center[0] + 0.5, center[1] + 0.5), label, PAPER, font, "mm")


def sheet(levels: Sequence[Content], captions: Sequence[str], columns: int | None = None) -> Image.Image:
    """Levels of one size, each above its caption, beside the legend of the first."""
    height, width = levels[0].walls.shape
    pictures.require_room(len(levels), height, width)
    columns = columns or min(len(levels), math.ceil(math.sqrt(len(levels) * height / width)))
    rows, font = math.ceil(len(levels) / columns), ImageFont.load_default(CAPTION - 3)
    scale = _png.fitting_scale((rows * height, columns * width))
    widest = math.ceil(font.getlength(max(captions, key=len)))
    pitch = max(width * scale, widest) + GAP, height * scale + CAPTION + GAP
    legend = _legend(levels[0])
    size = columns * pitch[0] + GAP + legend.width, max(rows * pitch[1] + GAP, legend.height)
    memory.require(4 * size[0] * size[1])
    image = Image.new("RGB", size, PAPER)
    image.paste(legend, (size[0] - legend.width, 0))
    for index, (level, caption) in enumerate(zip(levels, captions, strict=True)):
        left, top = GAP + index % columns * pitch[0], GAP + index // columns * pitch[1]
        image.paste(drawn(level, scale), (left, top))
        ImageDraw.Draw(image).text((left, top + height * scale + 1), caption, INK, font)
    return image


def _legend(level: Content) -> Image.Image:
    things, font = things_of(level)[:MOST_LEGEND_LINES], ImageFont.load_default(LEGEND_CELL - 2)
    labels = [_spelled(thing) for thing in things]
    left = GAP + LEGEND_CELL + GAP
    size = left + math.ceil(max(map(font.getlength, labels))) + GAP, 2 * GAP + LEGEND_LINE * len(things)
    image = Image.new("RGB", size, PAPER)
    pen = ImageDraw.Draw(image)
    for line, (thing, label) in enumerate(zip(things, labels, strict=True)):
        _mark(pen, font, thing, GAP, GAP + line * LEGEND_LINE, LEGEND_CELL)
        pen.text((left, GAP + line * LEGEND_LINE), label, INK, font)
    return image


def _spelled(thing: Thing) -> str:
    """Pillow's own font has only ASCII, so other letters are shown by their codes."""
    name = thing.name.encode("ascii", "backslashreplace").decode()[:40]
    return f"{name} ({len(thing.cells)})" if thing.kind == "spawn" else name


def encoded(level: Content) -> bytes:
    image = sheet([level], [f"solution_length {level.solution_length}, backtracking {level.backtracking}"])
    _png.save(image, file := io.BytesIO(), _png.level_note(level.walls))
    return file.getvalue()
