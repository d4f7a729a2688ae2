"""How portals, conveyors and the other signs of a level's flow look."""

from PIL.ImageDraw import ImageDraw

from noripan._core.values import Cell
from noripan.match3._legend import Mark
from noripan.match3._piece_art import BLACK, WHITE, Box, Color, middle, tag

BELT, TRACK, PORTAL_FROM, PORTAL_TO, SPAWN, EXIT = "#ffd24d", "#6b7280", "#ff8de1", "#8de8ff", "#7dff8a", "#ffffff"
MEANINGS = {
    "direction": "the way of falls, if not down",
    "spawn": "refills enter",
    "exit": "exit",
    "portal_from": "into a portal",
    "portal_to": "out of the portal of that number",
    "conveyor": "conveyor",
    "jump_from": "a conveyor jumps to the same number",
}
TAGS = {"portal_from": PORTAL_FROM, "portal_to": PORTAL_TO, "jump_from": BELT, "jump_to": BELT, "spawner": SPAWN}
ENTRIES = ("spawn", "spawner", "portal_to", "jump_to")


def draw_track(pen: ImageDraw, mark: Mark, box: Box) -> None:
    """A conveyor's belt, under the tiles."""
    if mark.what in ("conveyor", "jump_from", "jump_to"):
        (x, y), (down, right) = middle(box), mark.step
        reach = (box[2] - box[0] + 2) // {"conveyor": 1, "jump_from": 2, "jump_to": -2}[mark.what]
        (left, far), (top, low) = sorted((x, x + right * reach)), sorted((y, y + down * reach))
        pen.rectangle((left - 9 * abs(down), top - 9 * abs(right), far + 9 * abs(down), low + 9 * abs(right)), TRACK)


def mark_point(mark: Mark, box: Box) -> tuple[int, int]:
    """On the side of its cell where things enter or leave. Each sign has its own part of that side."""
    (x, y), (down, right) = middle(box), mark.step
    reach = (box[2] - box[0]) // 2 * (-1 if mark.what in ENTRIES else 1)
    aside = {"spawner": 14, "direction": 14, "exit": -13, "spawn": -13}.get(mark.what, 0)
    if mark.what in (
        "portal_from",
        "portal_to",
        "jump_from",
        "jump_to",
    ):  # inside, since the next cell may have one too
        reach -= 5 if reach > 0 else -5
    return x + right * reach + abs(down) * aside, y + down * reach + abs(right) * aside


def draw_mark(pen: ImageDraw, mark: Mark, x: int, y: int) -> None:
    if mark.what in TAGS:
        tag(pen, x, y, f"{'s' * (mark.what == 'spawner')}{mark.number}", TAGS[mark.what])
    elif mark.what == "direction":
        down, right = mark.step
        pen.line((x - 9 * right, y - 9 * down, x, y), WHITE, 2)
        _arrowhead(pen, x, y, mark.step, 4, WHITE)
    else:
        _arrowhead(pen, x, y, mark.step, 7, {"spawn": SPAWN, "exit": EXIT, "conveyor": BELT}[mark.what])


def _arrowhead(pen: ImageDraw, x: int, y: int, step: Cell, size: int, color: Color) -> None:
    down, right = step
    points = (size - 1, 0), (-size // 2, size), (-size // 2, -size)
    corners = [(x + on * right + off * down, y + on * down + off * right) for on, off in points]
    pen.polygon(corners, color, BLACK if size > 4 else None)
