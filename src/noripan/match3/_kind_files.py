"""Files of kinds, which many levels share."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from noripan._core import checks, documents
from noripan._core.errors import InputError, naming
from noripan.match3._codes import KNOWN_PIECES
from noripan.match3._kinds import REFERENCES, as_mapping, require_known

FORMAT, VERSION = "noripan-match3-kinds", 1


def gathered(content: Mapping[str, Any], folder: Path = Path(), encoding: str | None = None) -> dict[str, Any]:
    """A level's kinds: those that it writes out, and those of its files that it names, directly or through another."""
    sources = content["kinds"] if isinstance(content["kinds"], list | tuple) else [content["kinds"]]
    kinds: dict[str, Any] = {}
    waiting = list(_names_in(content))
    for source in sources:
        if isinstance(source, Mapping):
            found = source
            waiting += source
        elif isinstance(source, str | os.PathLike):
            found = _read(folder / source, encoding)
        else:
            raise InputError(
                f"kinds must be a mapping, the path of a file or a list of those, not {checks.shown(source)}"
            )
        for name in found.keys() & kinds.keys():
            raise InputError(f"the kind {name} is defined twice; give one of them another name")
        kinds |= found
    named = set()
    while waiting:
        if isinstance(name := waiting.pop(), str) and name not in named:
            named.add(name)
            waiting += _references(kinds.get(name))
    for name in sorted(named - kinds.keys()):
        if isinstance(content.get("pieces"), Mapping) and name in content["pieces"] and name not in KNOWN_PIECES:
            require_known(name, kinds, "one of the level's kinds, as a name in pieces must be")
    return {name: traits for name, traits in kinds.items() if name in named}


def _read(path: Path, encoding: str | None) -> Mapping[str, Any]:
    document = documents.read(path, FORMAT, VERSION, encoding)
    with naming(path):
        for key in document:
            require_known(key, ("format", "version", "$schema", "kinds"), "a field of a file of kinds")
        return as_mapping("kinds", document.get("kinds"), '{"ice": {"where": "cover"}}')


def _names_in(content: Mapping[str, Any]) -> Iterator[Any]:
    """What is malformed is left for the level to refuse."""
    for field in ("pieces", "goals", "scores"):
        if isinstance(content.get(field), Mapping):
            yield from content[field]
    if isinstance(content.get("spawners"), list | tuple):
        for spawner in content["spawners"]:
            yield from _references(spawner)


def _references(traits: Any) -> list[Any]:
    return [traits.get(field) for field in REFERENCES] if isinstance(traits, Mapping) else []
