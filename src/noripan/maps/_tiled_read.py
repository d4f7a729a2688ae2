"""Decide which cells of a Tiled map are walls."""

import re
from pathlib import Path

import numpy as np

from noripan._core import checks, files, memory
from noripan._core.arrays import Array, Mask
from noripan._core.errors import InputError, naming
from noripan.maps._tiled_parse import GID_BITS, Node, children, gids, parse, tile_layers

# What people call a layer of walls, and the class or bool property of a wall tile.
WALL_NAME = re.compile(r"walls?|solid|collides|collisions?|blocked|obstacles?", re.IGNORECASE)
MAX_LAYER_CELLS = 4 * checks.MAX_SIDE**2


def read(path: files.PathLike, wall_tiles: set[str] | None, layer: str | None) -> Mask:
    document = parse(Path(path))
    with naming(path):
        return _walls(document, Path(path).parent, wall_tiles, layer)


def _walls(document: Node, folder: Path, wall_tiles: set[str] | None, name: str | None) -> Mask:
    if "orientation" not in document:
        raise InputError("it is not a Tiled map: it has no orientation")
    checks.choice("orientation", document["orientation"], ("orthogonal", "isometric"))
    if document.get("infinite"):
        raise InputError('the map is infinite; turn off "Infinite" under Map Properties in Tiled')
    shape = checks.size(document.get("height"), document.get("width"))
    layers = list(tile_layers(document))
    names = ", ".join(checks.shown(each.get("name")) for each in layers[:12]) or "none"
    layers = [each for each in layers if name is None or str(each.get("name")) == name]
    if not layers:
        raise InputError(f"it has no tile layer{'' if name is None else f' {name!r}'}; its tile layers are: {names}")
    checks.integer(
        "the number of tiles in all layers", len(layers) * shape[0] * shape[1], 1, MAX_LAYER_CELLS, limit=True
    )

    if wall_tiles is not None:
        if not all(re.fullmatch("[0-9]{1,9}", tile) for tile in wall_tiles):
            raise InputError(f"wall_tiles must be tile numbers (GIDs), not {checks.shown(sorted(wall_tiles))}")
        return _holding(layers, shape, [int(tile) for tile in wall_tiles], None)
    named = [each for each in layers if WALL_NAME.fullmatch(str(each.get("name")))]
    tilesets = _Tilesets(document, folder, optional=bool(named or name))
    if tilesets.marked:
        return _holding(layers, shape, tilesets.walls, tilesets)
    if named or name is not None:
        return _holding(named or layers, shape, None, tilesets)
    if len(layers) == 1 and len(used := np.unique(gids(layers[0], *shape))) <= 2 and used[0] == 0:
        return _holding(layers, shape, None, tilesets)
    raise InputError(
        f'cannot tell which tiles are walls. Give them a bool property "wall" in Tiled, or list them in wall_tiles '
        f"(--wall-tile), or name a layer (--layer) that holds only walls; the tile layers are: {names}"
    )


def _holding(layers: list[Node], shape: tuple[int, int], tiles: list[int] | None, tilesets: "_Tilesets | None") -> Mask:
    """The cells where a layer has one of `tiles`, or with None any tile."""
    memory.require(shape[0] * shape[1])
    walls = np.zeros(shape, np.bool_)
    for layer in layers:
        cells = gids(layer, *shape)
        if tilesets:
            tilesets.require_known(layer, cells)
        walls |= cells != 0 if tiles is None else np.isin(cells, tiles)
    return walls


class _Tilesets:
    """The GIDs that a map's tilesets define, and those that they mark as walls."""

    def __init__(self, document: Node, folder: Path, *, optional: bool) -> None:
        self.walls: list[int] = []
        self.marked = False
        self._ranges = [(0, 1)]
        for entry in children(document, "tilesets"):
            first = checks.integer("firstgid", entry.get("firstgid"), 1, GID_BITS)
            if "source" not in entry:
                self._add(first, entry)
            elif _is_file(source := folder / str(entry["source"])):
                self._add(first, parse(source))
            elif optional:
                self._add(first, {})
            else:
                missing = checks.shown(entry["source"])
                raise InputError(f"its tileset {missing} is missing; restore it, or give wall_tiles (--wall-tile)")

    def _add(self, first: int, tileset: Node) -> None:
        # A collection of images may leave gaps in its ids, so only a tileset cut from one image has a sure end.
        count = tileset.get("tilecount", GID_BITS) if "image" in tileset else GID_BITS
        self._ranges.append((first, first + checks.integer("tilecount", count, 0, GID_BITS)))
        for tile in children(tileset, "tiles"):
            marks = [each.get("value") for each in children(tile, "properties") if _names_walls(each.get("name"))]
            marks += [True for key in ("type", "class") if _names_walls(tile.get(key))]
            self.marked |= bool(marks)
            if any(str(mark).lower() in ("true", "1") for mark in marks):
                self.walls.append(first + checks.integer("a tile's id", tile.get("id"), 0, GID_BITS))

    def require_known(self, layer: Node, cells: Array) -> None:
        firsts, ends = np.array(sorted(self._ranges)).T
        for row, line in enumerate(cells):
            for col in np.flatnonzero(line >= ends[np.searchsorted(firsts, line, "right") - 1])[:1]:
                where = f"({row}, {col}) of the layer {checks.shown(layer.get('name'))}"
                raise InputError(f"unknown tile {line[col]} at {where}: no tileset has it")


def _names_walls(name: object) -> bool:
    return WALL_NAME.fullmatch(str(name)) is not None


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
