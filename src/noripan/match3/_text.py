"""A game as terminal text."""

from collections import defaultdict
from itertools import product

from rich.text import Text

from noripan._core.phrases import counted
from noripan._core.values import Cell
from noripan.match3 import _legend
from noripan.match3._base_game import BaseGame
from noripan.match3._codes import KNOWN_PIECES
from noripan.match3._layers import LAYERS
from noripan.match3._level import Level
from noripan.match3._scene import Fixture, Scene, Tile

# Okabe and Ito's palette, which stays distinct under color blindness. Index 0 is for tiles with no color.
PALETTE = ("#f0f0f0", "#d55e00", "#56b4e9", "#009e73", "#f0e442", "#cc79a7", "#e69f00", "#3c78d8")
CELL = 6
SYMBOLS = dict(zip(KNOWN_PIECES[1:], LAYERS["special_tiles"].symbols[1:], strict=False))
LEGEND = (
    "1-7 color   - | line   + area   h homing   * color special   i ingredient   x2 durability\n"
    "[ ] cage   ~ jelly   C2 crate   @@ spreader"
)
# How a kind's letter is written in each place.
FORMS = {"tile": "{}", "cover": "[ ]{}", "floor": "~{}", "buried": "_{}", "edge": "#{}"}
ARROWS = dict(zip(_legend.STEPS, "v^<>", strict=True))
# Each sign of the flow, and its entry in the legend.
FLOW = {
    "direction": ("{arrow}", "^ < > the way of falls, if not down"),
    "spawn": ("in", "in refills enter"),
    "exit": ("out", "out exit"),
    "spawner": ("s{number}", "s1 spawner"),
    "portal_from": ("p{number}>", "p1> into a portal"),
    "portal_to": (">p{number}", ">p1 out of it"),
    "conveyor": ("{arrow}{arrow}", ">> conveyor"),
    "jump_from": ("c{number}>", "c1> a conveyor jumps"),
    "jump_to": (">c{number}", ">c1 to here"),
}


def status_parts(game: BaseGame) -> tuple[str, list[str]]:
    """The moves, the score and the stars, and the phrases that tell what is left of each goal."""
    head = f"{counted(game.moves_left, 'move')} left  score {game.score}"
    if game.level.stars:
        head += f"  stars {game.stars}/{len(game.level.stars)}"
    goals = [f"{name} {left}" for name, left in game.goals_left.items()]
    return head, ["to go:", *goals] if goals else []


def status(game: BaseGame) -> str:
    head, goals = status_parts(game)
    return "  ".join([head, *goals])


def ending(game: BaseGame) -> str:
    return game.outcome.name.lower().replace("_", " ")


def game_text(game: BaseGame) -> str:
    lines = [board_text(game).plain, status(game)]
    if not _legend.is_first_version(game.level):
        lines += [ending(game)] * game.over + _own_legend(game.level)
    return "\n".join(lines)


def legend(level: Level) -> str:
    return "\n".join([LEGEND, *_own_legend(level)])


def _own_legend(level: Level) -> list[str]:
    letters = _legend.letters_of(level.kinds)
    lines = [
        f"{FORMS[level.kinds[name].get('where', 'tile')].format(letters[name]):<5}{line}"
        for name, line in _legend.kind_lines(level).items()
    ]
    if lines:
        timed = any("countdown" in traits or "emits" in traits for traits in level.kinds.values())
        lines.append("After a letter:   2 layers" + "   :9 timer" * timed)
    lines += [f"{f's{number}':<5}{line}" for number, line in enumerate(_legend.spawner_lines(level), 1)]
    marked = {mark.what for mark in _legend.flow_marks(level)}
    signs = ["Under a cell:", *(entry for what, (_, entry) in FLOW.items() if what in marked)] if marked else []
    return lines + ["   ".join(signs[at : at + 4]) for at in range(0, len(signs), 4)]


def board_text(game: BaseGame) -> Text:
    """Columns are letters and rows are numbers from 1, as on a chessboard. Flow and edges have a line under a row."""
    level, colors = game.level, game.board.tolist()
    cells, under = _cells(Scene(game, still=True))
    if _legend.is_first_version(level):
        widths = [CELL] * level.width
    else:
        widths = [
            max(CELL, *(len(each[row, col]) + 1 for row in range(level.height) for each in (cells, under)))
            for col in range(level.width)
        ]
    text = Text("    " + "".join(chr(ord("a") + col).ljust(width) for col, width in enumerate(widths)).rstrip())
    for row in range(level.height):
        text.append(f"\n{row + 1:>2} ")
        for col, width in enumerate(widths):
            style = f"bold {PALETTE[colors[row][col]]}" if colors[row][col] else ""
            text.append(cells[row, col][:width].ljust(width), style=style)
        if line := "".join(under[row, col].ljust(width) for col, width in enumerate(widths)).rstrip():
            text.append(f"\n   {line}", style="dim")
    return text


def _cells(scene: Scene) -> tuple[dict[Cell, str], dict[Cell, str]]:
    """What is written for each cell, and under it."""
    letters = _legend.letters_of(scene.level.kinds)
    places: dict[str, dict[Cell, str]] = defaultdict(lambda: defaultdict(str))
    places["tile"] |= {tile.cell: _tile(tile, letters) for tile in scene.tiles.values()}
    for fixture in scene.fixtures:
        (top, left), (bottom, right), place = fixture.cell, fixture.to, scene.place_of(fixture)
        shown = _fixture(fixture, place, letters)
        if place == "edge":
            places["right" if top == bottom else "below"][fixture.cell] = f" {shown}"
        else:
            places[place] |= dict.fromkeys(product(range(top, bottom + 1), range(left, right + 1)), shown)
    cells, under = defaultdict[Cell, str](str), places["below"]
    for cell in product(range(scene.level.height), range(scene.level.width)):
        shown = (places["tile"][cell] or ".") if scene.level.cells[cell] else ""
        shown = places["cover"][cell].replace(" ", shown) or f" {shown}"
        cells[cell] = shown + "".join(places[place][cell] for place in ("floor", "buried", "right"))
    for mark in _legend.flow_marks(scene.level):
        under[mark.cell] += " " + FLOW[mark.what][0].format(arrow=ARROWS[mark.step], number=mark.number)
    return cells, under


def _tile(tile: Tile, letters: dict[str, str]) -> str:
    if tile.piece in letters:
        return f"{tile.color or ''}{_lettered(tile, letters[tile.piece])}"
    return f"{tile.color or ''}{SYMBOLS.get(tile.piece or '', '')}" + (f"x{tile.layers}" if tile.layers > 1 else "")


def _fixture(fixture: Fixture, place: str, letters: dict[str, str]) -> str:
    if fixture.piece in letters:
        return FORMS[place].format(_lettered(fixture, letters[fixture.piece]))
    return {"cage": "[ ]", "jelly": "~" * fixture.layers, "crate": f"C{fixture.layers}", "spreader": "@@"}[
        fixture.piece
    ]


def _lettered(piece: Tile | Fixture, letter: str) -> str:
    return letter + (str(piece.layers) if piece.layers > 1 else "") + (f":{piece.timer}" if piece.timer else "")
