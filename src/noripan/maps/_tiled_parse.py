"""Parse Tiled's files. XML is brought to the shape of the JSON format, so that one reader serves both."""

import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from noripan._core import checks, documents, text
from noripan._core.errors import InputError

Node = dict[str, Any]

XML = (".tmx", ".tsx", ".tx", ".xml")
DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?:utf[\w-]*|([\w.-]+))""", re.IGNORECASE)
LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"} | dict.fromkeys(LAYER_TYPES, "layers")
SINGLES = {("tile", "objectgroup"), ("template", "tileset"), ("template", "object"), ("tileset", "tileoffset")}
WORDS = ("name", "type", "class", "source", "template")  # attributes that stay text, even if they are all digits
FARTHEST = 2**40  # pixels or cells


def parse(path: Path, encoding: str | None, *, linked: bool = False) -> Node:
    """A map, or a file that it links to. `encoding` overrules the XML declaration of the map alone."""
    if path.suffix.lower() not in XML:
        return documents.read_json(path, encoding)
    data = text.read_bytes(path, documents.MAX_BYTES)
    if (declared := DECLARED.match(data)) and (linked or encoding is None):
        encoding = declared[1].decode() if declared[1] else None  # editors change a UTF and leave its name
    content = text.decode(data, str(path), encoding)
    if "<!ENTITY" in content:
        raise InputError(f"{path} defines XML entities, which Tiled never writes")
    try:
        return _from_xml(ElementTree.fromstring(content.lstrip()))
    except (ElementTree.ParseError, UnicodeError) as error:
        raise InputError(f"{path} is not valid XML: {error}") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply") from None


def _from_xml(element: Element) -> Node:
    node = _attributes(element)
    if element.tag in LAYER_TYPES:
        node["type"] = LAYER_TYPES[element.tag]
    for child in element:
        if (element.tag, child.tag) in SINGLES:
            node[child.tag] = _from_xml(child)
        elif child.tag in LISTS and isinstance(node.setdefault(LISTS[child.tag], []), list):
            node[LISTS[child.tag]].append(_from_xml(child))
        elif child.tag == "properties":
            node["properties"] = [dict(each.attrib) for each in child]
        elif child.tag == "image":
            size = {f"image{side}": child.get(side) for side in ("width", "height") if child.get(side)}
            node |= {"image": child.get("source"), **size}
        elif child.tag == "data":
            chunks = [_attributes(each) | {"data": _data(each)} for each in child.findall("chunk")]
            node |= {**child.attrib, "data": _data(child), "chunks": chunks}
        elif child.tag in ("polygon", "polyline"):
            points = child.get("points", "").split()
            node[child.tag] = [dict(zip("xy", each.split(","), strict=False)) for each in points]
        elif child.tag in ("ellipse", "capsule", "point", "text"):
            node[child.tag] = True
    return node


def _attributes(element: Element) -> Node:
    return {
        name: int(value) if name not in WORDS and re.fullmatch("-?[0-9]{1,18}", value) else value
        for name, value in element.items()
    }


def _data(element: Element) -> str:
    return ",".join(tile.get("gid", "0") for tile in element.findall("tile")) or element.text or ""


def children(node: Node, key: str) -> list[Node]:
    found = node.get(key, [])
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise InputError(f'"{key}" must be a list of objects, not {checks.shown(found)}')
    return found


def child(node: Node, key: str) -> Node:
    if not isinstance(found := node.get(key) or {}, dict):
        raise InputError(f'"{key}" must be an object, not {checks.shown(found)}')
    return found


def number(node: Node, key: str, default: float = 0) -> float:
    try:
        if abs(value := float(node.get(key, default))) <= FARTHEST:
            return value
    except (ValueError, TypeError, OverflowError):
        pass
    raise InputError(f'"{key}" must be a number within {FARTHEST:,} of zero, not {checks.shown(node.get(key))}')


def properties(node: Node) -> Node:
    """By name, which is also how the JSON of Tiled before 1.2 has them."""
    if isinstance(found := node.get("properties"), dict):
        return found
    return {str(each.get("name")): each.get("value") for each in children(node, "properties")}


def tiles(tileset: Node) -> list[Node]:
    """The tiles that a tileset says something about. The JSON of Tiled before 1.2 has two tables of them, by id."""
    if isinstance(tileset.get("tiles"), list) or not tileset.keys() & {"tiles", "tileproperties"}:
        return children(tileset, "tiles")
    described, marked = child(tileset, "tiles"), child(tileset, "tileproperties")
    return [
        {**child(described, key), "id": int(number({"id": key}, "id")), "properties": child(marked, key)}
        for key in described | marked
    ]
