"""Level files: ours, and those of the BingleStarter and CookieCrunch tutorials.

The content of a level is its fields by name, as `Level` takes them.
"""

import os
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from noripan._core import arrays, checks, documents, states, text
from noripan._core.errors import InputError, naming
from noripan._core.files import PathLike, require_path
from noripan.match3._layers import LAYERS, MAX_SIDE, to_rows

FORMAT, VERSION = "noripan-match3-level", 1
DATA = Path(__file__).parent / "data"
SCHEMA = DATA / "level.schema.json"
SETTINGS = ("name", "colors", "weights", "move_limit", "specials", "homing", "gravity", "goals")
FIELDS = [*SETTINGS, "width", "height", *LAYERS]
WHITESPACE = ord("\t")  # the lowest byte that text starts with


def example_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "levels").glob("*.json"))}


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
    documents.require_format(document, path, FORMAT, VERSION)
    with naming(path):
        return checked_content(
            {key: value for key, value in document.items() if key not in ("format", "version", "$schema")}
        )


def save(level: Any, path: PathLike) -> None:
    documents.write(path, FORMAT, VERSION, to_content(level))


def checked_content(content: Any) -> dict[str, Any]:
    if not isinstance(content, dict):
        raise InputError(f"a level must be a JSON object, not {checks.shown(content)}")
    for key in sorted(content.keys() - FIELDS):
        guesses = "".join(f'; did you mean "{name}"?' for name in get_close_matches(key[:40], FIELDS, 1))
        raise InputError(f"{checks.shown(key)} is not a field of a level{guesses}")
    return content


def to_content(level: Any) -> dict[str, Any]:
    """The settings, and the layers that are in use."""
    content = {name: getattr(level, name) for name in SETTINGS}
    content["goals"] = dict(level.goals)
    for name, layer in LAYERS.items():
        if name == "cells" or (getattr(level, name) != layer.default).any():
            content[name] = to_rows(name, getattr(level, name))
    return {name: value for name, value in content.items() if value not in (None, "")}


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
