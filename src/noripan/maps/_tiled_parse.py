"""Parse Tiled's files. XML is brought to the shape of the JSON format, so that one reader serves both."""

import base64
import binascii
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from noripan._core import checks, documents, memory, text
from noripan._core.errors import InputError, LimitError

Node = dict[str, Any]

GID_BITS = 0x0FFFFFFF  # the four above them flip and rotate the tile
LISTS = {"tileset": "tilesets", "tile": "tiles", "layer": "layers", "group": "layers"}


def parse(path: Path) -> Node:
    """A map or a tileset."""
    if path.suffix.lower() not in (".tmx", ".tsx", ".xml"):
        return documents.read_json(path)
    content = text.read_text(path, documents.MAX_BYTES)
    if "<!ENTITY" in content:
        raise InputError(f"{path} defines XML entities, which Tiled never writes")
    try:
        return _from_xml(ElementTree.fromstring(content.lstrip()))
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not valid XML: {error}") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply") from None


def _from_xml(element: Element) -> Node:
    node: Node = {"type": "tilelayer"} if element.tag == "layer" else {}
    node |= {name: int(value) if re.fullmatch("[0-9]{1,18}", value) else value for name, value in element.items()}
    for child in element:
        if child.tag in LISTS and isinstance(node.setdefault(LISTS[child.tag], []), list):
            node[LISTS[child.tag]].append(_from_xml(child))
        elif child.tag == "properties":
            node["properties"] = [dict(each.attrib) for each in child]
        elif child.tag == "image":
            node["image"] = child.get("source")
        elif child.tag == "data":
            tiles = ",".join(tile.get("gid", "0") for tile in child)
            node |= {**child.attrib, "data": child.text or "" if child.get("encoding") else tiles}
    return node


def children(node: Node, key: str) -> list[Node]:
    found = node.get(key, [])
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise InputError(f'"{key}" must be a list of objects, not {checks.shown(found)}')
    return found


def tile_layers(document: Node) -> Iterator[Node]:
    waiting = children(document, "layers")[::-1]
    while waiting:
        layer = waiting.pop()
        if layer.get("type") == "tilelayer":
            yield layer
        waiting += children(layer, "layers")[::-1]


def gids(layer: Node, height: int, width: int) -> NDArray[np.uint32]:
    name, cells, data = f"the layer {checks.shown(layer.get('name'))}", height * width, layer.get("data")
    memory.require(20 * cells)
    if layer.get("encoding") == "base64":
        values = np.frombuffer(_unpacked(name, data, layer.get("compression"), 4 * cells), "<u4")
    else:
        values = _numbers(name, data)
    if len(values) != cells:
        raise InputError(f"{name} has {len(values):,} tiles, and a {width}x{height} map needs {cells:,}")
    plain: NDArray[np.uint32] = values & GID_BITS
    return plain.reshape(height, width)


def _numbers(name: str, data: Any) -> NDArray[np.uint32]:
    try:
        if isinstance(data, str):
            data = [int(word) for word in data.replace(",", " ").split()]
        if all(type(each) is int and 0 <= each < 2**32 for each in data):
            return np.array(data, np.uint32)
    except (ValueError, TypeError):
        pass
    raise InputError(f"{name} must hold tile numbers from 0 to {2**32 - 1}")


def _unpacked(name: str, data: Any, compression: Any, size: int) -> bytes:
    """Never more than the map's size, whatever the stream would expand to."""
    if compression not in (None, "", "zlib", "gzip"):
        raise InputError(
            f"{name} is compressed by {checks.shown(compression)}; save it from Tiled as CSV, zlib or gzip"
        )
    try:
        raw = base64.b64decode("".join(str(data).split()), validate=True)
        if compression:
            stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
            raw = stream.decompress(raw, size + 1)
            if len(raw) <= size and not stream.eof:
                raise zlib.error("it is cut short")
    except (binascii.Error, ValueError, zlib.error) as error:
        raise InputError(f"{name} is damaged: {error}") from None
    if len(raw) > size:
        raise LimitError(f"{name} expands past the {size // 4:,} tiles of its map")
    return raw[: len(raw) // 4 * 4]
