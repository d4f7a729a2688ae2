"""Many level files at once, among which may lie the files that serve them."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from noripan._core import documents, files, packs
from noripan._core.errors import InputError
from noripan.match3._kind_files import FORMAT as KINDS_FORMAT
from noripan.match3._level import Level

SCHEMA_SUFFIX = ".schema.json"


def load_levels(names: Iterable[str], load: Callable[[str], Level], encoding: str | None) -> dict[str, Level]:
    """Schemas and files of kinds are passed over, so that `levels/*.json` names the levels."""
    levels, refusals = {}, []
    for name in names:
        try:
            levels[name] = load(name)
        except InputError as error:
            if not _serves_levels(name, encoding):
                raise
            refusals.append(error)
    if not levels:
        raise refusals[0]
    return levels


def _serves_levels(name: str, encoding: str | None) -> bool:
    if name.endswith(SCHEMA_SUFFIX):
        return True
    with suppress(InputError):
        return os.path.isfile(name) and documents.read_json(name, encoding).get("format") == KINDS_FORMAT
    return False


def load_folder(folder: files.PathLike, encoding: str | None) -> dict[str, Level]:
    """Its JSON files by their paths, with level2 before level10."""
    files.require_path(folder)
    try:
        names = [name for name in os.listdir(folder) if name.lower().endswith(".json") and not name.startswith(".")]
    except OSError as error:
        raise InputError(f"cannot read the folder {folder}: {error.strerror}") from None
    paths = [str(Path(folder, name)) for name in sorted(names, key=_natural) if name != packs.DOCUMENT]
    if not paths:
        raise InputError(f"{folder} has no level in a .json file")
    return load_levels(paths, lambda path: Level.load(path, encoding=encoding), encoding)


def _natural(name: str) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", Path(name).stem.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], name
