"""What a pack's page shows of match-3 levels. A layout is a few SVG paths, so that a thousand of them stay light."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

import numpy as np

from noripan._core import pages, plots
from noripan._core.arrays import Array, Mask
from noripan._core.pages import tag
from noripan._core.phrases import counted
from noripan.match3 import _legend
from noripan.match3._codes import Special
from noripan.match3._kinds import Traits
from noripan.match3._level import OWN_LAYERS, Level, state_of
from noripan.match3._mechanics import mechanics_in
from noripan.match3._opened import traits_of

CELL = 22  # pixels. Paths are in cells, with each cell's center on whole numbers
PLACES = ("floor", "buried", "tile", "cover", "edge")  # from the bottom up
HUES = {
    "jelly": "#f5a3c7", "paint": "#c3a6f2", "grass": "#a5d68a", "statue": "#8a7f6a", "crate": "#b5803c",
    "ingredient": "#d62828", "acorn": "#a0522d", "ice": "#3aa7e0", "snow": "#8fa8d6", "cage": "#444", "chain": "#777",
    "vine": "#2b8a3e", "spreader": "#5b3a29", "stone": "#868e96", "boiler": "#c2571a", "lantern": "#e03131",
    "safe": "#364fc7", "cannon": "#222", "hive": "#b8860b", "wax": "#e8c547", "chest": "#7b4b94", "key": "#e0a800",
    "barrel": "#9c6b30", "log": "#6b7a2a", "egg": "#d9a066", "chick": "#e6c200", "bomb": "#111", "wall": "#222",
    "fence": "#c77d2e", "durable": "#0c8599", "special": "#ae3ec9",
}  # fmt: skip
ARROWS = {(1, 0): "↓", (-1, 0): "↑", (0, -1): "←", (0, 1): "→"}
SIGNS = {"spawn": "▽", "exit": "▼", "spawner": "▽"}
STYLE = """
.level { width: 212px; font-size: 13px; line-height: 1.3; margin-bottom: .6em }
.level svg { display: block; margin: 2px 0 } .level path { fill: none } .level b { font-weight: 400 }
.level text { font-size: .56px; font-weight: 700; text-anchor: middle }
.level text { stroke: #fff; stroke-width: .14; paint-order: stroke }
.cells { stroke: #e3e7ec; stroke-width: .93; stroke-linecap: square } .belt { stroke: #b4bcc6 }
.floor, .belt { stroke-width: .93; stroke-linecap: square } .fixed { stroke-width: .76; stroke-linecap: square }
.falls { stroke-width: .76; stroke-linecap: round } .cover { stroke-width: .12 }
.edge { stroke-width: .2; stroke-linecap: round } .flow { fill: #0b5cad }
"""


def summary(levels: Sequence[Level]) -> Iterator[Element]:
    yield tag("style", STYLE)
    limits = np.array([level.move_limit for level in levels])
    counts = np.bincount(limits - limits.min())
    edges = limits.min() - 0.5 + np.arange(len(counts) + 1)
    yield pages.figure("Moves", plots.histogram(edges.tolist(), counts.tolist(), "move limit", "levels"))
    uses = defaultdict(list)
    for number, level in enumerate(levels, 1):
        for name in mechanics_in(level):
            uses[name].append(number)
    if uses:
        yield tag("h2", "Mechanics")
        header = tag("tr", *(tag("th", name) for name in ("Mechanic", "First", "Levels", "Where")))
        yield tag("table", header, *(_row(name, numbers, len(levels)) for name, numbers in uses.items()))
    yield tag(
        "p",
        "In a layout, a tinted cell is a floor, a square is a fixed piece, a disc is one that falls, and a frame is a "
        "cover. A digit counts layers. Arrows show conveyors and gravity, a letter pairs the ends of a portal, ▽ is "
        "where refills enter, and ▼ is an exit.",
    )


def _row(name: str, numbers: Sequence[int], total: int) -> Element:
    ticks = "".join(f"M{number - 1} 0h1v1h-1z" for number in numbers)
    size = {"width": 800, "height": 12, "viewBox": f"0 0 {total} 1", "preserveAspectRatio": "none"}
    strip = tag(
        "svg", tag("path", d=ticks, fill=pages.SERIES_COLORS[0]), **size, style="background:#f1f3f5;max-width:55vw"
    )
    link = tag("a", str(numbers[0]), href=f"#level{numbers[0]}")
    return tag("tr", tag("td", name), tag("td", link), tag("td", f"{len(numbers):,}"), tag("td", strip))


def picture(level: Level, number: int) -> Iterator[Element]:
    box = f"-.6 -.6 {level.width + 0.2} {level.height + 0.2}"
    side = min(CELL, 10 * CELL // level.width)
    svg = tag("svg", tag("title", level.name), viewBox=box, width=side * level.width, height=side * level.height)
    svg.append(_path("cells", _dots(level.cells)))
    if level.conveyors:
        svg.append(_path("belt", "".join(f"M{col} {row}h0" for path in level.conveyors for row, col in path)))
    legend, digits = [], {}
    for place, (name, traits, layers) in enumerate(_pieces(level)):
        hue = HUES.get(name, pages.SERIES_COLORS[place % len(pages.SERIES_COLORS)])
        size = traits.get("height", 1), traits.get("width", 1)
        layers = layers if size == (1, 1) else _corners(layers, *size)
        svg.append(_drawn(traits, layers > 0, *size, stroke=hue))
        legend += [tag("b", "■", style=f"color:{hue}"), tag("span", f"\N{NO-BREAK SPACE}{name} ")]
        for *edge, row, col in np.argwhere(layers > 1).tolist():
            down, right = (edge[0], 1 - edge[0]) if edge else (size[0] - 1, size[1] - 1)
            digits[row + down / 2, col + right / 2] = str(layers[(*edge, row, col)])
    svg.extend([*_text(_flow(level), "flow"), *_text(digits, "layers")])
    goals = ", ".join(f"all {name}" if amount is True else f"{name} {amount:,}" for name, amount in level.goals.items())
    rules = [counted(level.move_limit, "move"), f"{level.colors} colors"]
    rules += [f"spawns {spawner['piece']}" for spawner in level.spawners]
    rules += [name for name in ("homing", "tap") if getattr(level, name)]
    lines = tag("div", ", ".join(rules)), tag("div", f"Goals: {goals or 'none'}"), tag("div", *legend)
    yield tag("div", svg, *lines, id=f"level{number}", **{"class": "level"})


def _pieces(level: Level) -> list[tuple[str, Traits, Array]]:
    """What a level starts with: each kind's name, traits and layers."""
    grids = {name: getattr(level, layer) for name, layer in OWN_LAYERS.items()} | dict(level.pieces)
    grids["ingredient"] = level.special_tiles == Special.INGREDIENT
    found = [(name, traits, grids[name]) for name, traits in traits_of(state_of(level)).items()]
    tile = {"where": "tile", "falls": True}
    found.append(("durable", tile, level.durability * (level.durability > 1)))
    found.append(("special", tile, (level.special_tiles > 0) & ~grids["ingredient"]))
    return sorted((each for each in found if each[2].any()), key=lambda each: PLACES.index(each[1]["where"]))


def _corners(layers: Array, height: int, width: int) -> Array:
    """Of large pieces, only the top left cell of each."""
    left, corners = layers.copy(), np.zeros_like(layers)
    while left.any():
        row, col = np.argwhere(left)[0]
        corners[row, col], left[row : row + height, col : col + width] = left[row, col], 0
    return corners


def _drawn(traits: Traits, cells: Mask, height: int, width: int, **style: str) -> Element:
    if traits["where"] == "edge":
        right = "".join(f"M{col + 0.5} {row - 0.5}v1" for row, col in np.argwhere(cells[0]))
        below = "".join(f"M{col - 0.5} {row + 0.5}h1" for row, col in np.argwhere(cells[1]))
        return _path("edge", right + below, **style)
    if traits["where"] == "cover":
        frames = (f"M{col - 0.38:.2f} {row - 0.38:.2f}h.76v.76h-.76z" for row, col in np.argwhere(cells))
        return _path("cover", "".join(frames), **style)
    look = "floor" if traits["where"] == "floor" else "falls" if traits["falls"] else "fixed"
    rows = [(row + half / 2, col) for row, col in np.argwhere(cells).tolist() for half in range(2 * height - 1)]
    return _path(look, "".join(f"M{col} {row:g}h{width - 1}" for row, col in rows), **style)


def _dots(cells: Mask) -> str:
    """Strokes of no length, which show as their caps."""
    return "".join(f"M{col} {row}h0" for row, col in np.argwhere(cells).tolist())


def _path(look: str, strokes: str, **style: str) -> Element:
    return tag("path", d=strokes, **{"class": look}, **style)


def _flow(level: Level) -> dict[tuple[float, float], str]:
    """Each sign is by the edge that tiles cross there. The usual ways in and out are left out."""
    signs: dict[tuple[float, float], str] = {}
    for what, (row, col), (down, right), number in _legend.flow_marks(level):
        shift = -0.4 if what in ("spawn", "spawner", "portal_to") else 0.4
        letter = _legend.LETTERS[(number - 1) % len(_legend.LETTERS)] if what.startswith("portal") else None
        if {"spawn": level.spawn_cells, "exit": level.exits}.get(what, True) is not None:
            signs[row + shift * down, col + shift * right] = letter or SIGNS.get(what) or ARROWS[down, right]
    return signs


def _text(signs: dict[tuple[float, float], str], look: str) -> Iterator[Element]:
    for row, group in groupby(sorted(signs.items()), lambda each: each[0][0]):
        places, letters = zip(*((f"{col:g}", letter) for (_, col), letter in group), strict=True)
        yield tag("text", "".join(letters), x=" ".join(places), y=f"{row + 0.2:g}", **{"class": look})
