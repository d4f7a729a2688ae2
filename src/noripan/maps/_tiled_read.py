"""Decide which cells of a Tiled map are walls."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from noripan._core import checks, files, memory
from noripan._core.arrays import Mask
from noripan._core.errors import InputError, naming, warn
from noripan._core.phrases import counted
from noripan.maps import _level_json
from noripan.maps import _tiled_layers as _layers
from noripan.maps._tiled_layers import Frame, Layer
from noripan.maps._tiled_marks import GID_BITS, Links, Tile, Tilesets, can_block, mark_of
from noripan.maps._tiled_parse import Node, child, children, number, parse, properties
from noripan.maps._tiled_shapes import Projection, Shape, paint

LIST_THEM = "list the walls' tiles in wall_tiles (--wall-tile)"
NAME_IT = "name the layer that holds the walls in layer (--layer)"
LISTED_LAYERS, LISTED_TILES = 12, 5


def read(path: files.PathLike, wall_tiles: set[str] | None, layer: str | None, encoding: str | None = None) -> Mask:
    document = parse(Path(path), encoding)
    if document.get("format") == _level_json.FORMAT:
        return np.asarray(_level_json.fields_of(document, path)["walls"])
    with naming(path):
        reader = _Reader(document, Path(path).parent, Links(encoding), layer)
        walls = reader.find() if wall_tiles is None else reader.find_listed(wall_tiles)
    for doubt in dict.fromkeys(reader.doubts):
        warn(f"{path}: {doubt}")
    return walls


class _Reader:
    """One reading of a map. `chosen` says that the caller named its layers as those of the walls."""

    def __init__(self, document: Node, folder: Path, links: Links, name: str | None) -> None:
        if "orientation" not in document:
            raise InputError("it is not a Tiled map: it has no orientation")
        checks.choice("orientation", document["orientation"], ("orthogonal", "isometric"))
        self.document, self.folder, self.links = document, folder, links
        self.projection = Projection(document)
        self.doubts: list[str] = []
        self.every = list(_layers.layers_of(Layer(document, (), None, 0)))
        self.infinite = bool(document.get("infinite"))
        if self.infinite:
            self.parts = _layers.drawn_parts(document, self.every)
        else:
            self.parts = [Frame(0, 0, *checks.size(document.get("height"), document.get("width")))]
        self.layers, self.chosen, self.in_group = self.every, False, False
        if name is not None:
            name = unicodedata.normalize("NFC", str(name))
            called = [each for each in self.every if each.is_called(name)]
            self.layers = called or [each for each in self.every if each.is_in(name)]
            self.chosen, self.in_group = bool(called), not called
            if not self.layers:
                names = _few(self.every, LISTED_LAYERS) or "none"
                raise InputError(f"it has no layer {name!r} (--layer); its layers are: {names}")
        self.tile_layers = [each for each in self.layers if each.has_tiles]

    def find_listed(self, wall_tiles: set[str]) -> Mask:
        if not all(re.fullmatch("[0-9]{1,9}", tile) for tile in wall_tiles):
            raise InputError(f"wall_tiles must be tile numbers (GIDs), not {checks.shown(sorted(wall_tiles))}")
        listed, seen, shapes = {int(tile) for tile in wall_tiles}, set[int](), []
        placed = [(each, node) for each in self.layers for node in children(each.node, "objects")]
        if placed := [(each, node) for each, node in placed if _gid(node) in listed - {0} or node.get("template")]:
            tilesets = self._tilesets()
            for layer, each in placed:
                node, own = self._with_template(each, tilesets, needed=False)
                if node.get("gid") and (gid := tilesets.renumbered(_gid(node), own)) in listed:
                    shapes += self.projection.shapes(node, _known(own, _gid(node), layer), layer.offset)
                    seen.add(gid)
        walls = self._painted(shapes)
        for layer in self.tile_layers:
            seen.update(_layers.counted(cells := self._gids(layer)))
            self._add(walls, layer, cells, listed)
        # One list may serve many maps, so a tile may be absent, unless there is another that it may have meant.
        if (absent := listed - seen) and (absent == listed or len(seen - listed - {0}) > 1):
            self.doubts.append(
                f"wall_tiles (--wall-tile) lists {_few(sorted(absent))}, but no cell holds such a tile. A tile's "
                f"number is its id plus its tileset's firstgid. {self._contents(self.layers)}"
            )
        return walls

    def find(self) -> Mask:
        tilesets = self._tilesets()
        shapes = [shape for layer in self.layers for shape in self._wall_shapes(layer, tilesets)]
        told = bool(shapes) or self.chosen or any(layer.wall for layer in self.tile_layers)
        if tilesets.missing and not told:
            raise InputError(f"its tileset {checks.shown(tilesets.missing[0])} is missing; restore it, or {LIST_THEM}")
        walls, marks = self._painted(shapes), set[bool | None]()
        for layer in self.tile_layers:
            if not self.chosen and (layer.wall is False or (told and not layer.wall and not tilesets.have_walls)):
                continue
            cells = self._gids(layer)
            tiles = {gid: _known(tilesets, gid, layer, cells) for gid in _layers.counted(cells) if gid}
            marks |= {tile.mark for tile in tiles.values()}
            self._add(walls, layer, cells, self._wall_gids(layer, tiles, tilesets, bool(cells.all())))
        excused = any(layer.wall is False for layer in self.layers)
        if walls.any() or any(layer.wall for layer in self.tile_layers) or marks == {False}:
            return walls
        if told or tilesets.mark_walls or False in marks or excused:
            self.doubts.append(
                f"it was read as all floor, since no cell holds what it marks as a wall; {LIST_THEM}. "
                f"{self._contents(self.layers)}"
            )
            return walls
        if self.in_group and not any(self._gids(layer).all() for layer in self.tile_layers):
            self.chosen = True
            return self.find()
        return self._lone_layer()

    def _wall_gids(self, layer: Layer, tiles: dict[int, Tile], tilesets: Tilesets, full: bool) -> list[int]:
        """Which of a layer's tiles are walls."""
        walls = [gid for gid, tile in tiles.items() if tile.wall]
        unmarked = [gid for gid, tile in tiles.items() if tile.mark is None and not tile.wall]
        if layer.wall and not any(tile.mark for tile in tiles.values()) and not (full and walls):
            return walls + unmarked
        if layer.wall and unmarked and not full:
            self.doubts.append(
                f"the layer {layer} has tiles that are marked as walls, so its unmarked ones ({_few(unmarked)}) were "
                f"read as floor; mark them in Tiled, or {LIST_THEM}"
            )
        if self.chosen and not walls and not (tilesets.mark_walls and (full or self._uses_marks(tilesets))):
            if full and len(unmarked) == len(tiles):
                self.doubts.append(
                    f"the layer {layer} has a tile in every cell, so it was read as all wall; {LIST_THEM}. "
                    f"{self._contents([layer])}"
                )
            return unmarked
        if odd := [gid for gid in walls if tiles[gid].mark is None and not self.projection.fits_cell(tiles[gid])]:
            self.doubts.append(
                f"in the layer {layer}, tiles whose collision shapes are much smaller or larger than a cell "
                f'({_few(odd)}) were each read as one wall; give them a bool property "wall", or {LIST_THEM}'
            )
        return walls

    def _uses_marks(self, tilesets: Tilesets) -> bool:
        used = (gid for layer in self.every if layer.has_tiles for gid in _layers.counted(self._gids(layer)))
        return any(tile and tile.mark for tile in map(tilesets.get, used))

    def _lone_layer(self) -> Mask:
        """With nothing marked, a lone layer of one kind of tile among empty cells is taken for the walls."""
        if len(self.tile_layers) == 1:
            cells = self._gids(layer := self.tile_layers[0])
            if len(counts := _layers.counted(cells)) <= 2 and 0 in counts:
                objects = (node for each in self.layers for node in children(each.node, "objects"))
                if re.search("floor|walk|path|road", layer.names[-1], re.IGNORECASE) or any(map(can_block, objects)):
                    self.doubts.append(
                        f"nothing is marked as a wall, so any tile in {layer} was read as one; {NAME_IT}, or if the "
                        "empty cells are the walls, give 0 in wall_tiles (--wall-tile). "
                        f"{self._contents(self.layers)}"
                    )
                return np.not_equal(cells, 0)
        raise InputError(f"cannot tell which tiles are walls: {NAME_IT}, or {LIST_THEM}. {self._contents(self.layers)}")

    def _wall_shapes(self, layer: Layer, tilesets: Tilesets) -> Iterator[Shape]:
        """The first of an object, its tile and its layer that has a mark decides."""
        usual = self.chosen or layer.wall
        for placed in children(layer.node, "objects"):
            node, own = self._with_template(placed, tilesets, needed=bool(usual))
            tile = own.get(_gid(node)) if node.get("gid") else None
            marks = mark_of(node, named=usual is None), tile and tile.mark, usual, tile and tile.wall
            if next((mark for mark in marks if mark is not None), False) and can_block(node):
                tile = _known(own, _gid(node), layer) if node.get("gid") else None
                yield from self.projection.shapes(node, tile, layer.offset)

    def _with_template(self, node: Node, tilesets: Tilesets, *, needed: bool) -> tuple[Node, Tilesets]:
        """An object with what it takes from its template, and the tilesets that its GID counts in."""
        if not node.get("template"):
            return node, tilesets
        path, template = self.links.follow(self.folder, node["template"])
        if template is None:
            missing = f"its template {checks.shown(node['template'])} is missing"
            if needed:
                raise InputError(f"{missing}; restore it, or {LIST_THEM}")
            self.doubts.append(f"{missing}, and may mark walls; restore it, or {NAME_IT}")
            return node, tilesets
        base = child(template, "object")
        if "gid" not in node and "tileset" in template:
            tilesets = self.links.tilesets_of(path, template)
        given = {key: value for key, value in node.items() if value != ""}
        return base | given | {"properties": properties(base) | properties(node)}, tilesets

    def _tilesets(self) -> Tilesets:
        return Tilesets(children(self.document, "tilesets"), self.folder, self.links)

    def _painted(self, shapes: list[Shape]) -> Mask:
        """The map with only its objects on it. This settles the frame, which they widen if the map is infinite."""
        if not (parts := self.parts + [shape.frame() for shape in shapes if self.infinite]):
            raise InputError("the map is infinite, and nothing is drawn on it")
        self.frame = _layers.around(parts)
        height, width = checks.size(self.frame.height, self.frame.width)
        _layers.require_few(len(self.tile_layers) * height * width)
        memory.require(height * width)
        walls = np.zeros((height, width), np.bool_)
        if thin := paint(walls, self.frame, shapes):
            self.doubts.append(
                f"{counted(thin, 'object')} among its walls had no cell's center inside, so each cell that they cross "
                f'was read as a wall; widen them in Tiled, set their bool property "wall" to false, or {NAME_IT}'
            )
        return walls

    def _gids(self, layer: Layer) -> _layers.Gids:
        return _layers.gids(layer, self.frame, self.infinite)

    def _add(self, walls: Mask, layer: Layer, cells: _layers.Gids, gids: Iterable[int]) -> None:
        walls |= (found := np.isin(cells, list(gids)))
        if layer.offset and not self.projection.isometric and found.any():
            cell = self.projection.cell
            if abs(layer.offset.real) > cell.real / 2 or abs(layer.offset.imag) > cell.imag / 2:
                self.doubts.append(
                    f"the layer {layer} is drawn at an offset, and its tiles were read in the cells where they are "
                    "stored; to move the walls, move the tiles in Tiled"
                )

    def _contents(self, layers: list[Layer]) -> str:
        described = [f"{layer} ({self._content(layer)})" for layer in layers[:LISTED_LAYERS]]
        more = [f"and {len(layers) - LISTED_LAYERS} more"] * (len(layers) > LISTED_LAYERS)
        return f"Its layers: {'; '.join(described + more) or 'none'}"

    def _content(self, layer: Layer) -> str:
        if not layer.has_tiles:
            return counted(len(children(layer.node, "objects")), "object")
        counts: Counter[int] = _layers.counted(self._gids(layer))
        empty = [f"{counts.pop(0):,} empty"] if 0 in counts else []
        common = [f"tile {gid} x{times:,}" for gid, times in counts.most_common(LISTED_TILES)]
        more = [counted(len(counts) - LISTED_TILES, "more tile")] if len(counts) > LISTED_TILES else []
        return ", ".join(common + more + empty)


def _gid(node: Node) -> int:
    return int(number(node, "gid")) & GID_BITS


def _known(tilesets: Tilesets, gid: int, layer: Layer, cells: _layers.Gids | None = None) -> Tile:
    if (tile := tilesets.get(gid)) is None:
        where = "in an object" if cells is None else f"at {divmod(int((cells == gid).argmax()), cells.shape[1])}"
        raise InputError(f"unknown tile {gid} {where} of the layer {layer}: no tileset has it")
    return tile


def _few(items: list[int] | list[Layer], most: int = LISTED_TILES) -> str:
    return ", ".join(map(str, items[:most])) + (f" and {len(items) - most:,} more" if len(items) > most else "")
