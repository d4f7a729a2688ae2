"""Level files: ours, and those of the BingleStarter and CookieCrunch tutorials.

The content of a level is its fields by name, as `Level` takes them.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from noripan._core import arrays, checks, documents, states, text
from noripan._core.errors import InputError, naming
from noripan._core.files import PathLike, require_path
from noripan.match3 import _kind_files
from noripan.match3._codes import GOALS, KNOWN_GOALS
from noripan.match3._goals import in_order
from noripan.match3._kinds import require_known, thawed
from noripan.match3._layers import ALL_LAYERS, LATER_LAYERS, LAYERS, MAX_SIDE, PIECES, SIDES, to_rows
from noripan.match3._opened import info_of

FORMAT, VERSION = "noripan-match3-level", 2
DATA = Path(__file__).parent / "data"
EXAMPLES, SCHEMA = DATA / "levels", DATA / "level.schema.json"
SETTINGS = ("name", "colors", "weights", "move_limit", "specials", "homing", "gravity", "goals")
LATER_SETTINGS = ("tap", "scores", "stars", "kinds", "spawners", "portals", "conveyors")
LATER_FIELDS = (*LATER_SETTINGS, *LATER_LAYERS, "pieces")
FIELDS = [*SETTINGS, "width", "height", *LAYERS, *LATER_FIELDS]
WHITESPACE = ord("\t")  # the lowest byte that text starts with


def example_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(EXAMPLES.glob("*.json"))}


def stored_bytes(path: PathLike) -> bytes | None:
    """The content of a file that starts as a level's bytes do, with a small version number, or as a game's do."""
    require_path(path)
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                if 0 < int.from_bytes(file.read(4), "little") < WHITESPACE:
                    return text.read_bytes(path, documents.MAX_BYTES)
    return states.stored_bytes(path)


def read(path: PathLike, encoding: str | None = None) -> dict[str, Any]:
    document = documents.read_json(path, encoding)
    for keys, convert in (({"row", "col", "cells"}, _bingle_starter), ({"tiles"}, _cookie_crunch)):
        if "format" not in document and keys <= document.keys():
            with naming(path):
                return convert(document)
    version = documents.require_format(document, path, FORMAT, VERSION)
    with naming(path):
        content = {key: value for key, value in document.items() if key not in ("format", "version", "$schema")}
        require_version(version, later_uses(checked_content(content)))
        if "kinds" in content:
            content["kinds"] = _kind_files.gathered(content, Path(path).parent, encoding)
    return content


def later_uses(content: dict[str, Any]) -> Iterator[str]:
    """What version 1 does not have."""
    yield from (name for name in LATER_FIELDS if name in content)
    if content.get("gravity") == "both":
        yield '"both" gravity'
    if isinstance(goals := content.get("goals"), dict):
        yield from (f"the goal {name}" for name in goals if in_order(name) in KNOWN_GOALS and name not in GOALS)


def require_version(version: int, later: Iterable[str]) -> None:
    """A file's version tells which releases can read it, so it must be true."""
    if version == 1 and (use := next(iter(later), None)):
        raise InputError(f'{use} needs "version": 2, and the file says 1')


def version_of(level: Any) -> int:
    """The first that can hold it, so that older releases read what they can play."""
    return int(info_of(level._state)["version"])


def save(level: Any, path: PathLike) -> None:
    documents.write(path, FORMAT, version_of(level), to_content(level))


def checked_content(content: Any) -> dict[str, Any]:
    if not isinstance(content, dict):
        raise InputError(f"a level must be a JSON object, not {checks.shown(content)}")
    for key in sorted(content):
        require_known(key, FIELDS, "a field of a level")
    return content


def to_content(level: Any) -> dict[str, Any]:
    """The settings, and the layers that are in use."""
    content = {name: thawed(getattr(level, name)) for name in SETTINGS}
    if version_of(level) > 1:
        content |= {name: thawed(getattr(level, name)) for name in LATER_SETTINGS if getattr(level, name)}
    for name, layer in ALL_LAYERS.items():
        grid = getattr(level, name)
        if grid is not None and (name in ("cells", *LATER_LAYERS) or (grid != layer.default).any()):
            content[name] = to_rows(layer, grid)
    if pieces := {name: _rows_of(grid) for name, grid in level.pieces.items() if grid.any()}:
        content["pieces"] = documents.Lines(pieces)
    if level.kinds:  # their order is a rule of the game, and many tools keep the order only of a list
        content["kinds"] = [{name: traits} for name, traits in content["kinds"].items()]
    return {name: value for name, value in content.items() if value not in (None, "")}


def _rows_of(pieces: Any) -> Any:
    if pieces.ndim == 2:
        return to_rows(PIECES, pieces)
    return documents.Lines(
        {side: to_rows(PIECES, grid) for side, grid in zip(SIDES, pieces, strict=True) if grid.any()}
    )


def _bingle_starter(document: dict[str, Any]) -> dict[str, Any]:
    height, width = (checks.integer(key, document[key], 1, MAX_SIDE, limit=True) for key in ("row", "col"))
    cells = arrays.integers("cells", document["cells"])
    if cells.shape != (height * width,):
        raise InputError(f"cells must be a flat list of row * col = {height * width} numbers, and has {cells.size}")
    return {"cells": cells.reshape(height, width)}


def _cookie_crunch(document: dict[str, Any]) -> dict[str, Any]:
    return {
        "cells": arrays.grids("tiles", document["tiles"], max_side=MAX_SIDE),
        "move_limit": checks.integer("moves", document.get("moves"), 1),
        "goals": {"score": checks.integer("targetScore", document.get("targetScore"), 0)},
        "specials": False,
    }
