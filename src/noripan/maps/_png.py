"""Maps as pictures: dark for a wall, and light or clear for floor."""

import io
import re
import zlib
from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from PIL import Image, PngImagePlugin

from noripan._core import checks, files, memory, pictures, text
from noripan._core.arrays import Array, Mask
from noripan._core.errors import InputError, LimitError
from noripan.maps._level_things import FLOOR as FLOOR
from noripan.maps._level_things import WALL as WALL
from noripan.maps._text import sized

CUT_OFF = ((226, 74, 62), (240, 160, 40), (160, 90, 210), (40, 150, 220), (60, 175, 100), (230, 110, 170))

# A text chunk with this key holds "map 1 scale N", or "figure 1" for a picture that is only to be looked at. A level's
# has "level 1 scale N size W H": its map is one gap in from the corner, and no mark hides the center of a wall.
NOTE = "noripan"
LEVEL_NOTE = r"level 1 scale ([1-9]\d?) size ([1-9]\d{0,4}) ([1-9]\d{0,4})"


def fitting_scale(shape: tuple[int, ...]) -> int:
    return max(1, min(pictures.MAX_CELL, pictures.SHEET_SIDE // max(shape)))


def draw(file: BinaryIO, cells: Array, palette: Sequence[pictures.Color], scale: int, note: str) -> None:
    save(painted(cells, palette, scale), file, note)


def painted(cells: Array, palette: Sequence[pictures.Color], scale: int) -> Image.Image:
    memory.require(2 * cells.size * scale**2)
    image = Image.fromarray(cells.astype(np.uint8))
    image.putpalette([channel for color in palette for channel in color])
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def save(image: Image.Image, file: BinaryIO, note: str) -> None:
    info = PngImagePlugin.PngInfo()
    info.add_text(NOTE, note)
    image.save(file, "PNG", pnginfo=info)


def write(walls: Mask, path: files.PathLike, scale: int) -> None:
    scale = checks.integer("scale", scale, 1, checks.MAX_SIDE // max(walls.shape), limit=True)
    with files.replacing(path) as file:
        draw(file, walls, (FLOOR, WALL), scale, f"map 1 scale {scale}")


def level_note(walls: Mask) -> str:
    return f"level 1 scale {fitting_scale(walls.shape)} size {walls.shape[1]} {walls.shape[0]}"


def contact_sheet(stack: Mask, captions: Sequence[str]) -> Image.Image:
    return pictures.contact_sheet(stack, (FLOOR, WALL), captions)


def write_sheet(file: BinaryIO, stack: Mask, captions: Sequence[str]) -> None:
    save(contact_sheet(stack, captions), file, "figure 1")


def write_regions(path: files.PathLike, walls: Mask, cut_off: Array) -> None:
    """`cut_off` is 0 except on the regions to color, which it numbers from 1."""
    cells = np.where(cut_off > 0, 2 + (cut_off - 1) % len(CUT_OFF), walls)
    with files.replacing(path) as file:
        draw(file, cells, (FLOOR, WALL, *CUT_OFF), fitting_scale(walls.shape), "figure 1")


def read(path: files.PathLike, scale: int | None) -> Mask:
    data = text.read_bytes(path)
    try:
        # Image.open would apply Pillow's own limit, which is lower than ours.
        with PngImagePlugin.PngImageFile(io.BytesIO(data)) as image:
            if max(image.size) > checks.MAX_SIDE:
                raise LimitError(
                    f"{path} is {image.width}x{image.height} pixels, past the limit of {checks.MAX_SIDE:,} a side"
                )
            if level := re.fullmatch(LEVEL_NOTE, str(image.info.get(NOTE))):
                return _level_walls(path, image, *map(int, level.groups()))
            scale = _noted_scale(path, image) if scale is None else checks.integer("scale", scale, 1)
            sized(path, image.height, image.width)
            memory.require(12 * image.width * image.height)
            dark = _dark_pixels(image)
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError, zlib.error) as error:
        raise InputError(f"{path} is damaged or is not a PNG picture ({error})") from None
    if dark.shape[0] % scale or dark.shape[1] % scale:
        raise InputError(
            f"{path} is {dark.shape[1]}x{dark.shape[0]} pixels, not whole cells of {scale}; give its scale"
        )
    return dark[scale // 2 :: scale, scale // 2 :: scale].copy()


def _level_walls(path: files.PathLike, image: Image.Image, scale: int, width: int, height: int) -> Mask:
    if pictures.GAP + width * scale > image.width or pictures.GAP + height * scale > image.height:
        raise InputError(f"{path} is smaller than the level that was drawn in it")
    memory.require(12 * image.width * image.height)
    corner = pictures.GAP + scale // 2
    centers = np.asarray(image.convert("RGB"))[corner::scale, corner::scale][:height, :width]
    return np.asarray((centers == WALL).all(axis=2))


def _noted_scale(path: files.PathLike, image: Image.Image) -> int:
    match str(image.info.get(NOTE, "map 1 scale 1")).split():
        case ["map", "1", "scale", scale] if scale.isdecimal() and int(scale) > 0:
            return int(scale)
        case ["figure", *_]:
            raise InputError(f"{path} is a contact sheet or a diagram, not one map")
    raise InputError(f"{path} has a note of its scale that this Noripan cannot read; give the scale")


def _dark_pixels(image: Image.Image) -> Mask:
    if image.mode.startswith("I"):  # 16-bit gray, which `convert` would clip
        return np.asarray(image) < 2**15
    if not image.has_transparency_data:
        return np.asarray(image.convert("L")) < 128
    gray, alpha = image.convert("RGBA").convert("LA").split()
    return (np.asarray(gray) < 128) & (np.asarray(alpha) >= 128)
