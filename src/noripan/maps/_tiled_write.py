"""Write Tiled maps: one layer of floor and wall tiles, and point objects for the start and the goal."""

import base64
import json
import zlib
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
from noripan.maps._measure import measure

TILE = 16
TILESET_IMAGE = "noripan-tiles.png"
FLOOR_GID, WALL_GID = 1, 2
TILESET = {"firstgid": 1, "name": "noripan", "tilewidth": TILE, "tileheight": TILE, "tilecount": 2, "columns": 2}
PLAIN_CELLS = 256 * 256  # a larger layer is compressed


def write(walls: Mask, path: Path, start: checks.Cell | None, goal: checks.Cell | None) -> None:
    memory.require(8 * walls.size)
    points = [
        {"id": number, "name": name, "type": name, "x": col * TILE + TILE // 2, "y": row * TILE + TILE // 2}
        for number, (name, (row, col)) in enumerate(_ends(walls, start, goal).items(), 1)
    ]
    size = {"width": walls.shape[1], "height": walls.shape[0]}
    header = {"version": "1.10", "tiledversion": "1.10.2", "orientation": "orthogonal", "renderorder": "right-down"}
    root = {**header, **size, "tilewidth": TILE, "tileheight": TILE, "nextlayerid": 3, "nextobjectid": len(points) + 1}
    gids = np.where(walls, np.uint8(WALL_GID), np.uint8(FLOOR_GID))
    data = gids.tolist() if gids.size <= PLAIN_CELLS else _packed(gids)
    encode = _as_xml if path.suffix.lower() == ".tmx" else _as_json
    with files.replacing(path) as file:
        file.write(encode(root, {"id": 1, "name": "map", **size}, data, points))
        if not (image := path.with_name(TILESET_IMAGE)).exists():  # its owner may have painted it
            with files.replacing(image) as picture:
                _png.draw(picture, np.array([[0, 1]]), (_png.FLOOR, _png.WALL), TILE, "figure 1")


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


def _as_json(root: dict[str, Any], layer: dict[str, Any], data: Any, points: list[dict[str, Any]]) -> bytes:
    shown = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    if isinstance(data, str):
        cells: dict[str, Any] = {"encoding": "base64", "compression": "zlib", "data": data}
    else:
        cells = {"data": [gid for row in data for gid in row]}
    objects = [{**point, "point": True, "width": 0, "height": 0, "rotation": 0, "visible": True} for point in points]
    tiles = [
        {"id": gid - 1, "properties": [{"name": "wall", "type": "bool", "value": gid == WALL_GID}]}
        for gid in (FLOOR_GID, WALL_GID)
    ]
    image = {"image": TILESET_IMAGE, "imagewidth": 2 * TILE, "imageheight": TILE, "margin": 0, "spacing": 0}
    layers = [
        {"type": "tilelayer", **layer, **shown, **cells},
        {"type": "objectgroup", "id": 2, "name": "places", "draworder": "topdown", **shown, "objects": objects},
    ]
    tilesets = [{**TILESET, **image, "tiles": tiles}]
    return (
        json.dumps({"type": "map", **root, "infinite": False, "tilesets": tilesets, "layers": layers}) + "\n"
    ).encode()


def _as_xml(root: dict[str, Any], layer: dict[str, Any], data: Any, points: list[dict[str, Any]]) -> bytes:
    def add(parent: Element, tag: str, **attributes: object) -> Element:
        return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})

    document = add(Element("file"), "map", **root, infinite=0)
    tileset = add(document, "tileset", **TILESET)
    add(tileset, "image", source=TILESET_IMAGE, width=2 * TILE, height=TILE)
    for gid in (FLOOR_GID, WALL_GID):
        properties = add(add(tileset, "tile", id=gid - 1), "properties")
        add(properties, "property", name="wall", type="bool", value=json.dumps(gid == WALL_GID))
    if isinstance(data, str):
        add(add(document, "layer", **layer), "data", encoding="base64", compression="zlib").text = data
    else:
        rows = ",\n".join(",".join(map(str, row)) for row in data)
        add(add(document, "layer", **layer), "data", encoding="csv").text = f"\n{rows}\n"
    group = add(document, "objectgroup", id=2, name="places")
    for point in points:
        add(add(group, "object", **point), "point")
    ElementTree.indent(document, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(document, "unicode")}\n'.encode()
