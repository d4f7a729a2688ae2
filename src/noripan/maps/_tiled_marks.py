"""What a Tiled map's author says is a wall: names, classes and properties, and the tilesets that hold them."""

import os
import re
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from noripan._core import checks
from noripan.maps._tiled_parse import Node, child, children, parse, properties, tiles

GID_BITS = 0x0FFFFFFF  # the four above them flip and rotate the tile

# These match a name in lower case, without its spaces, hyphens and underscores.
WALL = re.compile(
    "(is|has)?(wall|solid|collide|collider|collidable|collision|blocked|blocking|obstacle|impassable)s?"
    "(layer|objects|tiles)?[0-9]*"
)
OPEN = re.compile("(is)?(walkable|passable)")
TRUTH = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def mark_of(node: Node, *, named: bool = False) -> bool | None:
    """Whether a tile, tileset, layer or object is marked as a wall, or as none. A property overrules a class."""
    values = {_plain(name): _plain(value) for name, value in properties(node).items()}
    said = [TRUTH[value] for name, value in values.items() if value in TRUTH and WALL.fullmatch(name)]
    said = said or [not TRUTH[value] for name, value in values.items() if value in TRUTH and OPEN.fullmatch(name)]
    if said:
        return any(said)
    labels = node.get("type"), node.get("class"), values.get("type"), named and node.get("name")
    return any(WALL.fullmatch(_plain(label)) for label in labels if label) or None


def _plain(name: object) -> str:
    return re.sub(r"[\s_]|\b-", "", str(name)).lower()


class Tile(NamedTuple):
    node: Node
    tileset: Node
    mark: bool | None
    shapes: list[Node]  # those of Tiled's collision editor

    @property
    def wall(self) -> bool:
        return bool(self.shapes) if self.mark is None else self.mark


class Links:
    """The tilesets and templates that a map links to, each parsed once."""

    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self._parsed: dict[str, Node] = {}
        self._tilesets: dict[Path, Tilesets] = {}

    def follow(self, folder: Path, source: object) -> tuple[Path, Node | None]:
        path = folder / str(source).replace("\\", "/")
        if not os.path.isfile(path):
            return path, None
        if (key := os.path.realpath(path)) not in self._parsed:
            self._parsed[key] = parse(path, self._encoding, linked=True)
        return path, self._parsed[key]

    def tilesets_of(self, path: Path, template: Node) -> "Tilesets":
        if path not in self._tilesets:
            self._tilesets[path] = Tilesets([child(template, "tileset")], path.parent, self)
        return self._tilesets[path]


class Tilesets:
    """The tiles of a map or a template, by GID."""

    def __init__(self, entries: list[Node], folder: Path, links: Links) -> None:
        self.missing: list[object] = []
        self._described: dict[int, Tile] = {}
        self._ranges: list[tuple[int, int, Tile]] = []  # first GID, end, and what holds for a tile not described
        for entry in entries:
            first = checks.integer("firstgid", entry.get("firstgid"), 1, GID_BITS)
            if (tileset := links.follow(folder, entry["source"])[1] if "source" in entry else entry) is None:
                self.missing.append(entry["source"])
            self._add(first, tileset or {})
        self._ranges.sort(key=lambda each: each[:2])
        every = [*self._described.values(), *(each[2] for each in self._ranges)]
        self.mark_walls = any(tile.mark for tile in every)
        self.have_walls = any(tile.wall for tile in every)

    def _add(self, first: int, tileset: Node) -> None:
        # A collection of images may leave gaps in its ids, so only a tileset cut from one image has a sure end.
        count = tileset.get("tilecount", GID_BITS) if "image" in tileset else GID_BITS
        usual = Tile({}, tileset, mark_of(tileset), [])
        self._ranges.append((first, first + checks.integer("tilecount", count, 0, GID_BITS), usual))
        for node in tiles(tileset):
            mark = mark_of(node)
            shapes = [each for each in children(child(node, "objectgroup"), "objects") if can_block(each)]
            shapes = [each for each in shapes if mark_of(each) is not False]
            gid = first + checks.integer("a tile's id", node.get("id"), 0, GID_BITS)
            self._described[gid] = Tile(node, tileset, usual.mark if mark is None else mark, shapes)

    def get(self, gid: int) -> Tile | None:
        index = bisect_right(self._ranges, gid, key=lambda each: each[0]) - 1
        if index < 0 or gid >= self._ranges[index][1]:
            return None
        return self._described.get(gid, self._ranges[index][2])

    def renumbered(self, gid: int, source: "Tilesets") -> int:
        """Our GID for a tile of `source`, or -1."""
        if source is self:
            return gid
        pairs = ((ours, theirs) for ours in self._ranges for theirs in source._ranges)
        return next((gid - theirs[0] + ours[0] for ours, theirs in pairs if ours[2].tileset is theirs[2].tileset), -1)


def can_block(node: Node) -> bool:
    """Whether an object is more than a point or a label."""
    extent = any(node.get(key) for key in ("gid", "polygon", "polyline", "width", "height"))
    return extent and not node.get("point") and not node.get("text")
