"""Boards as pictures, and games as animations."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from PIL import Image, ImageDraw

from noripan._core import files, pictures
from noripan._core.errors import LimitError
from noripan._core.values import Cell
from noripan.match3 import _flow_art, _fonts, _legend
from noripan.match3._actions import Action
from noripan.match3._base_game import BaseGame
from noripan.match3._codes import EventKind
from noripan.match3._legend import Mark
from noripan.match3._motion import Paths, Point, phases
from noripan.match3._piece_art import BACKGROUND, FLOOR, WHITE, Box, PieceArt, shade, tag
from noripan.match3._scene import Fixture, Scene, Tile
from noripan.match3._text import ending, status_parts

CELL, MARGIN, LINE, GOAL_WIDTH, TEXT = 36, 8, 16, 105, 12
ROOMY_CELL, ROOMY_WIDTH, SIGN_WIDTH = 48, 336, 26  # after version 1: for labels round a tile, and for a legend
MAX_GIF_PIXELS, MAX_SHEET_BOARDS = 400_000_000, 144
STEP_MS, GLIDE_MS, END_MS = 260, 90, 2000
GLIDES = {EventKind.CARRY: (0.35, 0.7), EventKind.TELEPORT: (0.2, 0.4, 0.6, 0.8)}  # the times of the frames between

Sign = Callable[[ImageDraw.ImageDraw, int, int], None]


class Painter:
    """Draws a scene as it stands, in pictures of one size."""

    def __init__(self, scene: Scene, game: BaseGame) -> None:
        level = scene.level
        self.scene, self.art, self.marks = scene, PieceArt(scene), _legend.flow_marks(level)
        self.roomy = not _legend.is_first_version(level)
        self.cell = ROOMY_CELL if self.roomy else CELL
        self.width = max(level.width * self.cell, ROOMY_WIDTH if self.roomy else 2 * GOAL_WIDTH)
        self.goals_a_line = self.width // GOAL_WIDTH
        if self.roomy:  # what is left of a goal may grow by some digits
            widest = (_fonts.legible(f"{goal}00    ", TEXT) for goal in status_parts(game)[1])
            self.goals_a_line = max(
                1, int(self.width // max((_fonts.length(font, text) for text, font in widest), default=1))
            )
        self.top = MARGIN + LINE * len(self.banner(game)) + (10 if self.roomy else 4)
        self.legend = self._legend()

    def banner(self, game: BaseGame, caption: str = "") -> list[str]:
        """As many lines at every move of a game."""
        (head, goals), step = status_parts(game), self.goals_a_line
        head += f"  {ending(game)}" if self.roomy and game.over else ""
        return [caption + head, *("    ".join(goals[at : at + step]) for at in range(0, len(goals), step))]

    def box(self, cell: Point, to: Point | None = None) -> Box:
        (top, left), (bottom, right) = ([round(each * self.cell) for each in point] for point in (cell, to or cell))
        return MARGIN + left, self.top + top, MARGIN + right + self.cell - 2, self.top + bottom + self.cell - 2

    def draw(
        self,
        banner: list[str],
        action: Action = (),
        moved: Callable[[Cell], Point | None] | None = None,
        *,
        carrying: bool = False,
        legend: bool = True,
    ) -> Image.Image:
        """`moved` says where the tile of each cell is for now. With `carrying`, so are its fixtures but a floor."""
        scene, lines = self.scene, self.legend if legend else []
        bottom = self.top + scene.level.height * self.cell + MARGIN
        picture = Image.new("P", (self.width + 2 * MARGIN, bottom + legend_height(lines)), BACKGROUND)
        pen = ImageDraw.Draw(picture)
        for index, line in enumerate(banner):
            line, font = _fonts.legible(line, TEXT)
            if self.roomy and index:
                line = _fonts.shortened(line, font, self.width)
            pen.text((MARGIN, MARGIN + LINE * index), line, WHITE, font)
        places: dict[str, list[tuple[Tile | Fixture, Box]]] = {
            place: [] for place in ("buried", "floor", "tile", "cover", "edge")
        }
        for tile in scene.tiles.values():
            if point := moved(tile.cell) if moved else tile.cell:
                places["tile"].append((tile, self.box(point)))
        for fixture in scene.fixtures:
            rides = carrying and scene.place_of(fixture) in ("tile", "cover") and fixture.cell == fixture.to
            point = moved(fixture.cell) if moved and rides else None
            box = self.box(point) if point else self.box(fixture.cell, fixture.to)
            places[scene.place_of(fixture)].append((fixture, box))

        for row, col in np.argwhere(scene.level.cells).tolist():
            pen.rectangle(self.box((row, col)), FLOOR)
        for place, pieces in places.items():
            if place == "tile":
                for mark in self.marks:
                    _flow_art.draw_track(pen, mark, self.box(mark.cell))
                for cell in (each for each in action if isinstance(each, tuple)):
                    pen.rectangle(self.box(cell), None, WHITE, 2)
            for piece, box in pieces:
                self.art.draw(pen, piece, box)
        for mark in self.marks:
            _flow_art.draw_mark(pen, mark, *_flow_art.mark_point(mark, self.box(mark.cell)))
        for pieces in places.values():
            for piece, box in pieces:
                self.art.label(pen, piece, box)
        self._name(pen, action)
        draw_legend(pen, lines, bottom)
        return picture

    def _name(self, pen: ImageDraw.ImageDraw, action: Action) -> None:
        """Of all but a swap: over its cell, or in the middle of the board."""
        cells = [each for each in action if isinstance(each, tuple)]
        words = [str(each).replace("_", " ") for each in action if not isinstance(each, tuple)]
        if action and (words or cells[0] == cells[1]):
            board = self.box((0, 0), (self.scene.level.height - 1, self.scene.level.width - 1))
            left, top, right, bottom = self.box(min(cells)) if cells else board
            y = top if cells else (top + bottom) // 2
            room = (0, 0, self.width + 2 * MARGIN, board[3])
            tag(pen, (left + right) // 2, y, " ".join(words) or "tap", WHITE, within=room)

    def _legend(self) -> list[tuple[Sign | None, str, _fonts.Font]]:
        level, art, marked = self.scene.level, self.art, {mark.what: mark for mark in reversed(self.marks)}

        def sign(mark: Mark) -> Sign:
            return lambda pen, x, y: _flow_art.draw_mark(pen, mark, x, y)

        entries: list[tuple[Sign, str]] = [
            (partial(tag, text=art.letters[name], fill=shade(art.hues[name], 0.75, 0.7)), line)
            for name, line in (_legend.kind_lines(level) if level.kinds else {}).items()
        ]
        for number, line in enumerate(_legend.spawner_lines(level), 1):
            entries.append((sign(Mark("spawner", (0, 0), (0, 0), number)), line))
        entries += [(sign(marked[what]), line) for what, line in _flow_art.MEANINGS.items() if what in marked]
        lines: list[tuple[Sign | None, str, _fonts.Font]] = []
        for first, entry in entries:
            text, font = _fonts.legible(entry, TEXT)
            parts = _fonts.wrapped(text, font, self.width - SIGN_WIDTH)
            lines += [(None if index else first, part, font) for index, part in enumerate(parts)]
        return lines


def legend_height(lines: Sequence[object]) -> int:
    return LINE * len(lines) + MARGIN if lines else 0


def draw_legend(pen: ImageDraw.ImageDraw, lines: Sequence[tuple[Sign | None, str, _fonts.Font]], top: int) -> None:
    for index, (sign, text, font) in enumerate(lines):
        y = top + LINE * index + LINE // 2 + 2
        if sign:
            sign(pen, MARGIN + 10, y)
        pen.text((MARGIN + SIGN_WIDTH, y), text, WHITE, font, "lm")


def draw(game: BaseGame, caption: str = "", *, legend: bool = True) -> Image.Image:
    """The game need not keep tile ids."""
    painter = Painter(Scene(game, still=True), game)
    return painter.draw(painter.banner(game, caption), legend=legend)


def contact_sheet(games: Sequence[tuple[BaseGame, str]]) -> Image.Image:
    """Boards of one size, each under its caption. Games of one level share a legend."""
    if len(games) > MAX_SHEET_BOARDS:
        raise LimitError(f"a sheet holds at most {MAX_SHEET_BOARDS} boards, not {len(games):,}")
    first = games[0][0]
    shared = all(game.level == first.level for game, _ in games)
    legend = Painter(Scene(first, still=True), first).legend if shared else []
    boards = [draw(game, f"#{caption}  ", legend=not shared) for game, caption in games]
    columns, (width, height) = math.ceil(math.sqrt(len(boards))), np.max([each.size for each in boards], 0).tolist()
    bottom = math.ceil(len(boards) / columns) * height
    sheet = Image.new("RGB", (columns * width, bottom + legend_height(legend)), BACKGROUND)
    for index, board in enumerate(boards):
        sheet.paste(board.convert("RGB"), (index % columns * width, (index // columns + 1) * height - board.height))
    draw_legend(ImageDraw.Draw(sheet), legend, bottom)
    return sheet


def save_gif(game: BaseGame, moves: Sequence[Action], path: files.PathLike) -> None:
    """A game that is too long with the frames between its steps goes without them."""
    frames: list[tuple[Image.Image, int]] = []
    gliding = True
    for frame, milliseconds in _frames(game, moves):
        if gliding or milliseconds != GLIDE_MS:
            frames.append((frame, milliseconds))
        room = MAX_GIF_PIXELS // (frame.width * frame.height)
        if len(frames) > room:
            frames, gliding = [each for each in frames if each[1] != GLIDE_MS], False
        if len(frames) > room:
            raise LimitError(f"the animation is too long: it passes {len(frames):,} frames at move {game.moves_used}")
    pictures.save_gif([frame for frame, _ in frames], [milliseconds for _, milliseconds in frames], path)


def _frames(game: BaseGame, moves: Sequence[Action]) -> Iterator[tuple[Image.Image, int]]:
    """For each action: its cells, and then each phase. Conveyors, and falls through portals, are shown on their way."""
    scene = Scene(game)
    painter = Painter(scene, game)
    for action in moves:
        banner = painter.banner(game)
        yield painter.draw(banner, action), STEP_MS * (3 if isinstance(action[0], str) else 1)
        for events in phases(game._act(action)):
            scene.apply(events)
            if kind := next((event.kind for event in events if event.kind in GLIDES), None):
                paths = Paths(events)
                for share in GLIDES[kind]:
                    moved = partial(paths.at, share=share)
                    yield painter.draw(banner, (), moved, carrying=kind is EventKind.CARRY), GLIDE_MS
            yield painter.draw(banner), STEP_MS
    yield painter.draw(painter.banner(game)), END_MS
