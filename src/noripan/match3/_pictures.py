"""Boards as pictures, and games as animations. Each color also has its own shape."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from noripan._core import files, pictures
from noripan._core.errors import LimitError
from noripan.match3._base_game import BaseGame
from noripan.match3._codes import Event, EventKind, Move, Special
from noripan.match3._scene import Scene, Tile
from noripan.match3._text import PALETTE, status_parts

CELL, MARGIN, LINE, GOAL_WIDTH = 36, 8, 16, 105
BACKGROUND, FLOOR, WHITE, BLACK = "#1d2129", "#343b49", "#ffffff", "#000000"
JELLY_SHADES = (FLOOR, "#5d4f80", "#8666b3", "#b48be6")
# The sides and the turn of each color's polygon.
SHAPES = ((24, 0), (24, 0), (4, 0), (3, 0), (4, 45), (5, 0), (6, 0), (3, 60))
MAX_GIF_PIXELS, MAX_SHEET_BOARDS = 400_000_000, 144
MOVING = (EventKind.SWAP, EventKind.FALL, EventKind.SHUFFLE)


def _width(columns: int) -> int:
    return max(columns * CELL, 2 * GOAL_WIDTH)


def _banner(game: BaseGame, caption: str = "") -> list[str]:
    """As many lines at every move of a game, so that its frames are of one size."""
    (head, goals), step = status_parts(game), _width(game.level.width) // GOAL_WIDTH
    return [caption + head, *("    ".join(goals[at : at + step]) for at in range(0, len(goals), step))]


def draw(game: BaseGame, caption: str = "") -> Image.Image:
    """The game need not keep tile ids."""
    present = (game.board | game.special_tiles) != 0
    return _draw_scene(Scene(game, present * present.cumsum().reshape(present.shape)), _banner(game, caption))


def _draw_scene(scene: Scene, banner: list[str], marked: Sequence[tuple[int, int]] = ()) -> Image.Image:
    (height, width), top = scene.cells.shape, MARGIN + LINE * len(banner) + 4
    picture = Image.new("P", (_width(width) + 2 * MARGIN, top + height * CELL + MARGIN), BACKGROUND)
    pen = ImageDraw.Draw(picture)
    for index, line in enumerate(banner):
        pen.text((MARGIN, MARGIN + LINE * index), line, WHITE, ImageFont.load_default(12))
    tiles = {tile.cell: tile for tile in scene.tiles.values()}
    for row, col in np.argwhere(scene.cells).tolist():
        x, y = MARGIN + col * CELL + CELL // 2, top + row * CELL + CELL // 2
        box = (x - CELL // 2, y - CELL // 2, x + CELL // 2 - 2, y + CELL // 2 - 2)
        pen.rectangle(box, JELLY_SHADES[scene.jelly[row, col]], WHITE if (row, col) in marked else None, 2)
        if scene.crates[row, col]:
            pen.rectangle((x - 14, y - 14, x + 12, y + 12), "#9a6b3c", "#5b3c1c", 3)
            pen.text((x, y - 1), str(scene.crates[row, col]), WHITE, ImageFont.load_default(15), "mm")
        elif scene.spreaders[row, col]:
            pen.rounded_rectangle(box, 10, BLACK, "#7fd13b", 3)
        elif (row, col) in tiles:
            _draw_tile(pen, tiles[row, col], x - 1, y - 1)
        if scene.cages[row, col]:
            for bar in (-12, -4, 4, 12):
                pen.line((x + bar - 1, box[1], x + bar - 1, box[3]), "#b8bcc4", 2)
    return picture


def _draw_tile(pen: ImageDraw.ImageDraw, tile: Tile, x: int, y: int) -> None:
    if tile.special is Special.INGREDIENT:
        pen.polygon(
            ((x - 5, y - 13), (x + 5, y - 13), (x + 5, y), (x + 13, y), (x, y + 14), (x - 13, y), (x - 5, y)), WHITE
        )
    elif tile.special is Special.COLOR:
        for index in range(6):
            pen.pieslice((x - 14, y - 14, x + 14, y + 14), 60 * index, 60 * index + 60, PALETTE[index + 1], WHITE)
    else:
        sides, turn = SHAPES[tile.color]
        pen.regular_polygon((x, y, 13 if sides > 6 else 15), sides, turn, PALETTE[tile.color])
    if tile.special in (Special.ROW, Special.AREA):
        pen.rectangle((x - 13, y - 2, x + 13, y + 2), WHITE, BLACK)
    if tile.special in (Special.COLUMN, Special.AREA):
        pen.rectangle((x - 2, y - 13, x + 2, y + 13), WHITE, BLACK)
    if tile.special is Special.HOMING:
        pen.ellipse((x - 6, y - 6, x + 6, y + 6), WHITE, BLACK, 2)
    if tile.durability > 1:
        pen.text((x, y), str(tile.durability), BLACK, ImageFont.load_default(15), "mm")


def contact_sheet(games: Sequence[tuple[BaseGame, str]]) -> Image.Image:
    """Boards of one size, each under its caption."""
    if len(games) > MAX_SHEET_BOARDS:
        raise LimitError(f"a sheet holds at most {MAX_SHEET_BOARDS} boards, not {len(games):,}")
    boards = [draw(game, f"#{caption}  ") for game, caption in games]
    columns, width, height = math.ceil(math.sqrt(len(boards))), boards[0].width, max(each.height for each in boards)
    sheet = Image.new("RGB", (columns * width, math.ceil(len(boards) / columns) * height), BACKGROUND)
    for index, board in enumerate(boards):
        sheet.paste(board.convert("RGB"), (index % columns * width, (index // columns + 1) * height - board.height))
    return sheet


def save_gif(game: BaseGame, moves: Sequence[Move], path: files.PathLike) -> None:
    frames, pixels = [], 0
    for frame in _frames(game, moves):
        frames.append(frame)
        pixels += frame.width * frame.height
        if pixels > MAX_GIF_PIXELS:
            raise LimitError(f"the animation is too long: it passes {len(frames):,} frames at move {game.moves_used}")
    pictures.save_gif(frames, [260] * (len(frames) - 1) + [2000], path)


def _frames(game: BaseGame, moves: Sequence[Move]) -> Iterator[Image.Image]:
    """For each move: the chosen pair, the swap, and then each wave cleared and settled."""
    scene = Scene(game)
    for move in moves:
        banner = _banner(game)
        yield _draw_scene(scene, banner, move)
        for _, events in groupby(game.swap(*move), _phase):
            scene.apply(events)
            yield _draw_scene(scene, banner)
    yield _draw_scene(scene, _banner(game))


def _phase(event: Event) -> tuple[int, bool]:
    return event.wave, event.kind in MOVING or (
        event.kind is EventKind.SPAWN and event.special in (0, Special.INGREDIENT)
    )
