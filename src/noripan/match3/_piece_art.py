"""How pieces look. Each color has its own shape. A level's own kind has its own color and letter, and a shape that
follows from its traits."""

import colorsys
import zlib
from collections.abc import Iterable
from itertools import product

from PIL.ImageDraw import ImageDraw

from noripan.match3._fonts import built_in, length
from noripan.match3._kinds import Traits
from noripan.match3._legend import letters_of
from noripan.match3._scene import Fixture, Scene, Tile
from noripan.match3._text import PALETTE

Box = tuple[int, int, int, int]
Color = str | tuple[int, int, int]

BACKGROUND, FLOOR, WHITE, BLACK, ALARM = "#1d2129", "#343b49", "#ffffff", "#000000", "#d01818"
JELLY_SHADES = (FLOOR, "#5d4f80", "#8666b3", "#b48be6")
# The sides and the turn of each color's polygon.
SHAPES = ((24, 0), (24, 0), (4, 0), (3, 0), (4, 45), (5, 0), (6, 0), (3, 60))
HUES = 11


def hues_of(names: Iterable[str]) -> dict[str, float]:
    """A name has the same hue in every level, unless an earlier kind has taken it."""
    slots: dict[str, int] = {}
    for name in names:
        first = zlib.crc32(name.encode())
        order = (lap * HUES + (first + 4 * step) % HUES for lap in range(3) for step in range(HUES))
        slots[name] = next(slot for slot in order if slot not in slots.values())
    return {name: (slot % HUES + slot // HUES / 3) / HUES for name, slot in slots.items()}


def shade(hue: float, lightness: float, saturation: float = 0.6) -> Color:
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue, lightness, saturation))
    return red, green, blue


def tag(pen: ImageDraw, x: int, y: int, text: str, fill: Color, ink: Color = BLACK, within: Box | None = None) -> None:
    """A small label about a point, moved to stay `within` a box."""
    half = round(length(built_in(11), text) / 2) + 2
    if within:
        x, y = max(within[0] + half, min(x, within[2] - half)), max(within[1] + 6, min(y, within[3] - 6))
    pen.rectangle((x - half, y - 6, x + half, y + 6), fill, BLACK)
    pen.text((x + 1, y), text, ink, built_in(11), "mm")


def inset(box: Box, by: int) -> Box:
    return box[0] + by, box[1] + by, box[2] - by, box[3] - by


def middle(box: Box) -> tuple[int, int]:
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


class PieceArt:
    """Each method draws one piece in the box of its cells."""

    def __init__(self, scene: Scene) -> None:
        self.traits, self.letters, self.hues = scene.traits, letters_of(scene.level.kinds), hues_of(scene.level.kinds)

    def draw(self, pen: ImageDraw, piece: Tile | Fixture, box: Box) -> None:
        if piece.piece not in self.letters:
            if isinstance(piece, Tile):
                _tile(pen, piece, box, BLACK if self.letters else None)  # a floor may be of the tile's own color
            else:
                _predefined(pen, piece, box)
            return
        traits, hue = self.traits[piece.piece], self.hues[piece.piece]
        match traits["where"]:
            case "buried":
                pen.rounded_rectangle(inset(box, 2), 14, shade(hue, 0.62), WHITE, 2)
            case "floor":
                pen.rectangle(box, shade(hue, 0.18 + 0.06 * min(piece.layers, 4), 0.45))
            case "cover":
                _cover(pen, box, traits, shade(hue, 0.78, 0.8), piece.layers)
            case "edge":
                _edge(pen, box, traits, shade(hue, 0.78, 0.8))
            case _:
                _own_tile(pen, piece, box, traits, hue, self._label(piece))

    def label(self, pen: ImageDraw, piece: Tile | Fixture, box: Box) -> None:
        """Drawn over all the pieces, in a corner for each place. What is buried keeps its outline."""
        if piece.piece not in self.letters:
            return
        traits, light = self.traits[piece.piece], shade(self.hues[piece.piece], 0.78, 0.8)
        left, top, right, bottom = box
        if traits["where"] == "buried":
            pen.rounded_rectangle(inset(box, 2), 14, None, light, 1)
        if piece.timer or traits["countdown"]:
            colors = (ALARM, WHITE) if traits["countdown"] else (WHITE, BLACK)
            tag(pen, right, top, str(piece.timer), *colors, box)
        if traits["color"]:
            sides, turn = SHAPES[traits["color"]]
            x, y = (
                (right - 7 - 18 * bool(piece.timer), top + 7)
                if traits["where"] != "edge"
                else (middle(box)[0] + 9, middle(box)[1] - 9)
            )
            pen.ellipse((x - 8, y - 8, x + 8, y + 8), BLACK)
            pen.regular_polygon((x, y, 6 if sides > 6 else 7), sides, turn, PALETTE[traits["color"]])
        corners = {"cover": (left, top), "floor": (left, bottom), "buried": (right, bottom)}
        if traits["where"] in corners:
            tag(pen, *corners[traits["where"]], self._label(piece), light, within=box)
        elif traits["where"] == "edge":
            tag(pen, *middle(box), self._label(piece), light)

    def _label(self, piece: Tile | Fixture) -> str:
        return self.letters[piece.piece or ""] + (str(piece.layers) if piece.layers > 1 else "")


def _own_tile(pen: ImageDraw, piece: Tile | Fixture, box: Box, traits: Traits, hue: float, label: str) -> None:
    """What is fixed is square, what moves is round, and what exits is a shield. What spreads is dark."""
    (x, y), fill, rim = middle(box), shade(hue, 0.72), shade(hue, 0.35)
    if isinstance(piece, Tile) and piece.color:
        sides, turn = SHAPES[piece.color]
        pen.regular_polygon((x, y, 18 if sides > 6 else 21), sides, turn, PALETTE[piece.color], WHITE)
        tag(pen, x, y, label, fill)
        return
    if traits["exits"]:
        pen.polygon(((x - 15, y - 15), (x + 15, y - 15), (x + 15, y + 5), (x, y + 19), (x - 15, y + 5)), fill, WHITE, 2)
    elif traits["falls"] or traits["swaps"]:
        pen.rounded_rectangle((x - 17, y - 14, x + 17, y + 14), 11, fill, WHITE if traits["swaps"] else rim, 2)
    elif traits["spreads"]:
        pen.rounded_rectangle(inset(box, 2), 10, shade(hue, 0.15), fill, 3)
    else:
        pen.rectangle(inset(box, 4), fill, rim if traits["hit_by"] or traits["key"] else BLACK, 3)
    pen.text((x + 1, y), label, WHITE if traits["spreads"] else BLACK, built_in(16), "mm")


def _cover(pen: ImageDraw, box: Box, traits: Traits, color: Color, layers: int) -> None:
    """A frame, with stripes. They cross if it holds, and are close if it hides its tile."""
    left, top, right, bottom = inset(box, 2)
    pen.rectangle((left, top, right, bottom), None, color, min(layers, 3) + 1)
    width, height, gap = right - left, bottom - top, 14 if "match" in traits["hit_by"] else 6
    for along, mirrored in product(range(gap, width + height, gap), range(1 + traits["holds"])):
        ends = (min(along, width), max(along - width, 0)), (max(along - height, 0), min(along, height))
        pen.line([(right - x if mirrored else left + x, top + y) for x, y in ends], color)


def _edge(pen: ImageDraw, box: Box, traits: Traits, color: Color) -> None:
    """A bar between two cells, which is broken if something can hit it."""
    (x, y), upright = middle(box), box[2] - box[0] > box[3] - box[1]
    reach = min(box[2] - box[0], box[3] - box[1]) // 2 + 1
    parts = [(-reach, -14), (-10, 10), (14, reach)] if traits["hit_by"] or traits["key"] else [(-reach, reach)]
    for start, end in parts:
        pen.rectangle(
            (x - 3, y + start, x + 3, y + end) if upright else (x + start, y - 3, x + end, y + 3), color, BLACK
        )


def _predefined(pen: ImageDraw, fixture: Fixture, box: Box) -> None:
    x, y = middle(box)
    match fixture.piece:
        case "jelly":
            pen.rectangle(box, JELLY_SHADES[fixture.layers])
        case "crate":
            pen.rectangle(inset(box, 4), "#9a6b3c", "#5b3c1c", 3)
            pen.text((x + 1, y), str(fixture.layers), WHITE, built_in(15), "mm")
        case "spreader":
            pen.rounded_rectangle(box, 10, BLACK, "#7fd13b", 3)
        case "cage":
            for bar in (-12, -4, 4, 12):
                pen.line((x + bar, box[1], x + bar, box[3]), "#b8bcc4", 2)


def _tile(pen: ImageDraw, tile: Tile, box: Box, outline: Color | None) -> None:
    x, y = middle(box)
    if tile.piece == "ingredient":
        pen.polygon(
            ((x - 5, y - 13), (x + 5, y - 13), (x + 5, y), (x + 13, y), (x, y + 14), (x - 13, y), (x - 5, y)), WHITE
        )
    elif tile.piece == "color":
        for index in range(6):
            pen.pieslice((x - 14, y - 14, x + 14, y + 14), 60 * index, 60 * index + 60, PALETTE[index + 1], WHITE)
    else:
        sides, turn = SHAPES[tile.color]
        pen.regular_polygon((x, y, 13 if sides > 6 else 15), sides, turn, PALETTE[tile.color], outline)
    if tile.piece in ("row", "area"):
        pen.rectangle((x - 13, y - 2, x + 13, y + 2), WHITE, BLACK)
    if tile.piece in ("column", "area"):
        pen.rectangle((x - 2, y - 13, x + 2, y + 13), WHITE, BLACK)
    if tile.piece == "homing":
        pen.ellipse((x - 6, y - 6, x + 6, y + 6), WHITE, BLACK, 2)
    if tile.layers > 1:
        pen.text((x, y), str(tile.layers), BLACK, built_in(15), "mm")
