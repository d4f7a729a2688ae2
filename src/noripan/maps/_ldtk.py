"""Write a level as a project of the LDtk editor: a grid of walls, and layers of entities for its places and rooms."""

import hashlib
import itertools
import json
import uuid
from typing import Any

from noripan._core import memory
from noripan.maps._level_things import FLOOR, LOCKS, ROOM, SPAWNS, WALL, Color, Content, things_of

Node = dict[str, Any]

GRID, LDTK_VERSION = 16, "1.5.3"
LAYERS = {"Places": "Entities", "Rooms": "Entities", "Walls": "IntGrid"}  # from the top down
ENTITIES = {"Start": None, "Goal": None, "Key": "lock", "Door": "lock", "Spawn": "name", "Room": None}  # and its field
COLORS = {"Key": LOCKS[0], "Door": LOCKS[0], "Spawn": SPAWNS[0], "Room": ROOM}
FIELD_TYPES = {"lock": "Int", "name": "String", "solution_length": "Int", "backtracking": "Int"}
FIGURES = ("solution_length", "backtracking")
UIDS = {name: uid for uid, name in enumerate([*LAYERS, *ENTITIES, "Key.lock", "Door.lock", "Spawn.name", *FIGURES], 1)}

# What the schema requires and a level has no say in.
PROJECT = json.loads("""{
    "appBuildId": 0, "identifierStyle": "Free", "toc": [], "worldLayout": "Free", "worldGridWidth": 256,
    "worldGridHeight": 256, "defaultPivotX": 0, "defaultPivotY": 0, "minifyJson": false, "externalLevels": false,
    "exportTiled": false, "simplifiedExport": false, "imageExportMode": "None", "exportLevelBg": true,
    "backupOnSave": false, "backupLimit": 10, "levelNamePattern": "Level_%idx", "customCommands": [], "flags": [],
    "worlds": []}""")
LAYER_DEFINITION = json.loads("""{
    "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1, "hideInList": false,
    "hideFieldsWhenInactive": false, "canSelectWhenInactive": true, "renderInWorldView": true, "pxOffsetX": 0,
    "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true, "requiredTags": [],
    "excludedTags": [], "uiFilterTags": [], "useAsyncRender": false, "intGridValuesGroups": [], "autoRuleGroups": [],
    "tilePivotX": 0, "tilePivotY": 0}""")
ENTITY_DEFINITION = json.loads("""{
    "tags": [], "exportToToc": false, "allowOutOfBounds": false, "keepAspectRatio": false, "tileOpacity": 1,
    "fillOpacity": 1, "lineOpacity": 1, "renderMode": "Rectangle", "showName": true, "tileRenderMode": "FitInside",
    "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel", "limitBehavior": "MoveLastOne", "pivotX": 0,
    "pivotY": 0}""")
FIELD_DEFINITION = json.loads("""{
    "isArray": false, "canBeNull": true, "editorDisplayMode": "ValueOnly", "editorDisplayScale": 1,
    "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow", "editorAlwaysShow": false,
    "editorShowInWorld": true, "editorCutLongValues": true, "useForSmartColor": false, "exportToToc": false,
    "searchable": false, "symmetricalRef": false, "autoChainRef": true, "allowOutOfLevelRef": true,
    "allowedRefs": "OnlySame", "allowedRefTags": []}""")
LEVEL = json.loads("""{
    "identifier": "Level_0", "uid": 0, "worldX": 0, "worldY": 0, "worldDepth": 0, "useAutoIdentifier": true,
    "bgPivotX": 0.5, "bgPivotY": 0.5, "__neighbours": []}""")
LAYER = json.loads("""{
    "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "levelId": 0, "pxOffsetX": 0, "pxOffsetY": 0,
    "visible": true, "optionalRules": [], "intGridCsv": [], "autoLayerTiles": [], "seed": 0, "gridTiles": [],
    "entityInstances": []}""")


def encoded(level: Content) -> bytes:
    memory.require(16 * level.walls.size)
    (height, width), things = level.walls.shape, things_of(level)
    # Ids follow from the content, so that a level always gives the same bytes and two levels share none.
    space = uuid.UUID(bytes=hashlib.sha256(level.walls.tobytes() + repr(things).encode()).digest()[:16])
    ids = (str(uuid.uuid5(space, str(number))) for number in itertools.count())
    places = [
        _entity(thing.kind.title(), next(ids), (*cell, 1, 1), thing.color, {"lock": thing.lock, "name": thing.name})
        for thing in things
        for cell in thing.cells
    ]
    contents: dict[str, Node] = {
        "Places": {"entityInstances": places},
        "Rooms": {"entityInstances": [_entity("Room", next(ids), room, ROOM, {}) for room in level.rooms.tolist()]},
        "Walls": {"intGridCsv": level.walls.astype("u1").ravel().tolist()},
    }
    shared = {**LAYER, "__cWid": width, "__cHei": height, "__gridSize": GRID}
    layers = [
        {"__identifier": name, "__type": kind, "iid": next(ids), "layerDefUid": UIDS[name], **shared, **contents[name]}
        for name, kind in LAYERS.items()
    ]
    own = {**LEVEL, "iid": next(ids), "pxWid": width * GRID, "pxHei": height * GRID, "layerInstances": layers}
    own |= {"__bgColor": _hex(FLOOR), "__smartColor": _hex(FLOOR)}
    own["fieldInstances"] = [_field(name, getattr(level, name)) for name in FIGURES]
    project = {
        "__header__": {"fileType": "LDtk Project JSON", "schema": "https://ldtk.io/files/JSON_SCHEMA.json"},
        **{"jsonVersion": LDTK_VERSION, "iid": next(ids), "dummyWorldIid": next(ids), "nextUid": len(UIDS) + 1},
        **{"defaultGridSize": GRID, "defaultEntityWidth": GRID, "defaultEntityHeight": GRID},
        **{"defaultLevelWidth": width * GRID, "defaultLevelHeight": height * GRID},
        **{"bgColor": _hex(WALL), "defaultLevelBgColor": _hex(FLOOR), **PROJECT},
        "defs": _definitions({thing.kind.title(): thing.color for thing in things} | COLORS),
        "levels": [own],
    }
    return (json.dumps(project) + "\n").encode()


def _hex(color: Color) -> str:
    return "#" + bytes(color).hex().upper()


def _entity(kind: str, iid: str, box: Any, color: Color, values: Node) -> Node:
    row, col, height, width = box
    fields = [_field(f"{kind}.{name}", values[name])] if (name := ENTITIES[kind]) else []
    place = {"__grid": [col, row], "px": [col * GRID, row * GRID], "__worldX": col * GRID, "__worldY": row * GRID}
    look: Node = {"__pivot": [0, 0], "__tags": [], "__smartColor": _hex(color)}
    look |= {"width": width * GRID, "height": height * GRID}
    return {"__identifier": kind, "iid": iid, "defUid": UIDS[kind], **place, **look, "fieldInstances": fields}


def _field_head(path: str) -> tuple[str, str]:
    name = path.rpartition(".")[2]
    return name, FIELD_TYPES[name]


def _field(path: str, value: object) -> Node:
    name, kind = _field_head(path)
    edited = [{"id": f"V_{kind}", "params": [value]}]
    return {"__identifier": name, "__type": kind, "__value": value, "defUid": UIDS[path], "realEditorValues": edited}


def _field_definition(path: str) -> Node:
    name, kind = _field_head(path)
    return {"identifier": name, "__type": kind, "type": f"F_{kind}", "uid": UIDS[path], **FIELD_DEFINITION}


def _definitions(colors: dict[str, Color]) -> Node:
    wall = {"value": 1, "identifier": "wall", "color": _hex(WALL), "groupUid": 0}
    layers = [
        {"identifier": name, "__type": kind, "type": kind, "uid": UIDS[name], "gridSize": GRID, **LAYER_DEFINITION}
        | {"intGridValues": [wall] if kind == "IntGrid" else []}
        for name, kind in LAYERS.items()
    ]
    entities = [
        {"identifier": kind, "uid": UIDS[kind], "width": GRID, "height": GRID, "color": _hex(colors[kind])}
        | dict.fromkeys(("resizableX", "resizableY", "hollow"), kind == "Room")
        | {"fieldDefs": [_field_definition(f"{kind}.{field}")] if field else [], **ENTITY_DEFINITION}
        for kind, field in ENTITIES.items()
    ]
    unused: Node = {"tilesets": [], "enums": [], "externalEnums": []}
    return {"layers": layers, "entities": entities, "levelFields": list(map(_field_definition, FIGURES)), **unused}
