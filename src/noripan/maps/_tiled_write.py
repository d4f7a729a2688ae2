"""Write Tiled maps: one layer of floor and wall tiles, and objects for the start, the goal and all else."""

import base64
import io
import itertools
import json
import zlib
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from noripan import grid
from noripan._core import checks, files, memory
from noripan._core.arrays import Array, Mask
from noripan._core.errors import InputError
from noripan.maps import _png
from noripan.maps._level_things import TILESET_IMAGE, Content, things_of
from noripan.maps._measure import measure

Node = dict[str, Any]
Groups = dict[str, list[Node]]  # each object layer's objects

TILE = 16
FLOOR_GID, WALL_GID = 1, 2
TILES: list[Node] = [{"id": gid - 1, "properties": {"wall": gid == WALL_GID}} for gid in (FLOOR_GID, WALL_GID)]
TILESET: Node = {"firstgid": 1, "name": "noripan", "tilewidth": TILE, "tileheight": TILE, "tilecount": 2, "columns": 2}
PLAIN_CELLS = 256 * 256  # a larger layer is compressed


def write(walls: Mask, path: Path, start: checks.Cell | None, goal: checks.Cell | None) -> None:
    content = encoded(walls, path.suffix.lower(), start, goal)
    with files.replacing(path) as file:
        file.write(content)
        write_tileset_image(path.parent)


def write_tileset_image(folder: Path) -> None:
    if not (image := folder / TILESET_IMAGE).exists():  # its owner may have painted it
        with files.replacing(image) as file:
            file.write(_tile_image(0, 1))


@cache
def _tile_image(*tiles: int) -> bytes:
    _png.draw(file := io.BytesIO(), np.array([tiles]), (_png.FLOOR, _png.WALL), TILE, "figure 1")
    return file.getvalue()


def encoded(
    walls: Mask, suffix: str, start: checks.Cell | None, goal: checks.Cell | None, *, embed_image: bool = False
) -> bytes:
    memory.require(8 * walls.size)
    points = [_point(name, name, cell) for name, cell in _ends(walls, start, goal).items()]
    return _document(walls, {"places": points}, {}, suffix, embed_image)


def encoded_level(level: Content, suffix: str, *, embed_image: bool) -> bytes:
    memory.require(8 * level.walls.size)
    places = []
    for thing in things_of(level):
        lock = {} if thing.lock is None else {"properties": {"lock": thing.lock}}
        for cell in thing.cells:
            named = thing.name, thing.kind
            places.append((_box(*named, *cell, 1, 1) if thing.kind == "door" else _point(*named, cell)) | lock)
    rooms = [_box(f"room {number}", "room", *room) for number, room in enumerate(level.rooms.tolist())]
    figures = {"solution_length": level.solution_length, "backtracking": level.backtracking}
    groups = {"rooms": rooms, "places": places} if rooms else {"places": places}
    return _document(level.walls, groups, figures, suffix, embed_image)


def _point(name: str, kind: str, cell: checks.Cell) -> Node:
    return {"name": name, "type": kind, "x": cell[1] * TILE + TILE // 2, "y": cell[0] * TILE + TILE // 2}


def _box(name: str, kind: str, row: int, col: int, height: int, width: int) -> Node:
    size = {"width": width * TILE, "height": height * TILE}
    return {"name": name, "type": kind, "x": col * TILE, "y": row * TILE, **size}


def _document(walls: Mask, groups: Groups, figures: dict[str, int], suffix: str, embed_image: bool) -> bytes:
    ids = itertools.count(1)
    groups = {name: [{"id": next(ids), **each} for each in objects] for name, objects in groups.items()}
    size = {"width": walls.shape[1], "height": walls.shape[0]}
    header = {"version": "1.10", "tiledversion": "1.10.2", "orientation": "orthogonal", "renderorder": "right-down"}
    root: Node = {**header, **size, "tilewidth": TILE, "tileheight": TILE}
    root |= {"nextlayerid": len(groups) + 2, "nextobjectid": next(ids), **({"properties": figures} if figures else {})}
    gids = np.where(walls, np.uint8(WALL_GID), np.uint8(FLOOR_GID))
    data = gids.tolist() if gids.size <= PLAIN_CELLS else _packed(gids)
    layer = {"id": 1, "name": "map", **size}
    return _as_xml(root, layer, data, groups, embed_image) if suffix == ".tmx" else _as_json(root, layer, data, groups)


def _typed(properties: Node) -> list[Node]:
    return [{"name": name, "type": type(value).__name__, "value": value} for name, value in properties.items()]


def _packed(gids: Array) -> str:
    return base64.b64encode(zlib.compress(gids.astype("<u4").data)).decode()


def _ends(walls: Mask, start: checks.Cell | None, goal: checks.Cell | None) -> dict[str, checks.Cell]:
    """An end that is not given is far from the other."""
    given = {"start": start, "goal": goal}
    ends = {name: checks.cell(name, cell, *walls.shape) for name, cell in given.items() if cell is not None}
    for name, cell in ends.items():
        if walls[cell]:
            raise InputError(f"{name} {cell} is a wall")
    if not ends:
        found = measure(walls)
        return {"start": found.start, "goal": found.goal} if found.start else {}
    if len(ends) == 2:
        return ends
    far = divmod(int(grid.distances(walls, list(ends.values())).argmax()), walls.shape[1])
    return {name: ends.get(name, far) for name in given}


def _as_json(root: Node, layer: Node, data: Any, groups: Groups) -> bytes:
    def typed(node: Node) -> Node:
        return node | {"properties": _typed(node["properties"])} if "properties" in node else node

    def shaped(node: Node) -> Node:
        point = {} if "width" in node else {"point": True, "width": 0, "height": 0}
        return {**typed(node), **point, "rotation": 0, "visible": True}

    shown = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    if isinstance(data, str):
        cells: Node = {"encoding": "base64", "compression": "zlib", "data": data}
    else:
        cells = {"data": [gid for row in data for gid in row]}
    tiles = [typed(tile) for tile in TILES]
    image = {"image": TILESET_IMAGE, "imagewidth": 2 * TILE, "imageheight": TILE, "margin": 0, "spacing": 0}
    layers = [{"type": "tilelayer", **layer, **shown, **cells}]
    for number, (name, objects) in enumerate(groups.items(), 2):
        group = {"type": "objectgroup", "id": number, "name": name, "draworder": "topdown"}
        layers.append({**group, **shown, "objects": list(map(shaped, objects))})
    tilesets = [{**TILESET, **image, "tiles": tiles}]
    return (
        json.dumps({"type": "map", **typed(root), "infinite": False, "tilesets": tilesets, "layers": layers}) + "\n"
    ).encode()


def _as_xml(root: Node, layer: Node, data: Any, groups: Groups, embed_image: bool) -> bytes:
    def add(parent: Element, tag: str, properties: Node | None = None, **attributes: Any) -> Element:
        element = SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})
        if properties:
            listed = add(element, "properties")
            for each in _typed(properties):
                add(listed, "property", name=each["name"], type=each["type"], value=json.dumps(each["value"]))
        return element

    document = add(Element("file"), "map", **root, infinite=0)
    settings: Node = TILESET | ({"columns": 0} if embed_image else {})
    tileset = add(document, "tileset", **settings)
    if not embed_image:
        add(tileset, "image", source=TILESET_IMAGE, width=2 * TILE, height=TILE)
    for tile in TILES:
        element = add(tileset, "tile", **tile)
        if embed_image:  # Tiled 1.8 shows an embedded image of one tile, but not one of a whole tileset
            image = add(element, "image", format="png", source="", width=TILE, height=TILE)
            add(image, "data", encoding="base64").text = base64.b64encode(_tile_image(tile["id"])).decode()
    if isinstance(data, str):
        add(add(document, "layer", **layer), "data", encoding="base64", compression="zlib").text = data
    else:
        rows = ",\n".join(",".join(map(str, row)) for row in data)
        add(add(document, "layer", **layer), "data", encoding="csv").text = f"\n{rows}\n"
    for number, (name, objects) in enumerate(groups.items(), 2):
        group = add(document, "objectgroup", id=number, name=name)
        for each in objects:
            element = add(group, "object", **each)
            if "width" not in each:
                add(element, "point")
    ElementTree.indent(document, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(document, "unicode")}\n'.encode()
