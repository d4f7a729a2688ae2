"""Kinds of piece and spawners: mappings by name in a level, and records in the kernels."""

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from difflib import get_close_matches
from types import MappingProxyType
from typing import Any

import numpy as np

from noripan._core import _kernels, checks, values
from noripan._core.arrays import Array
from noripan._core.errors import InputError, LimitError, naming
from noripan.match3._codes import KNOWN_PIECES

Traits = Mapping[str, Any]

KIND, SPAWNER = _kernels.match3_kind_dtype, _kernels.match3_spawner_dtype
# Each in the order of the kernels' numbers.
CHOICES: dict[str, tuple[str | None, ...]] = {
    "where": ("tile", "cover", "floor", "buried", "edge"),
    "blast": (None, "row", "column", "cross", "area", "board"),
    "spreads": (None, "each_move", "under_matches"),
}
HITS = ("match", "beside", "blast")
FLAGS = ("falls", "swaps", "colored", "holds", "stops_blasts", "exits", "unless_hit")
REFERENCES = ("key", "becomes", "emits", "piece")
TRAITS = [name for name in KIND.names or () if name != "name"]
SPAWNER_FIELDS = [name for name in SPAWNER.names or () if name != "chosen"]


def _default(dtype: np.dtype[Any], fill: Callable[[Array, int], int]) -> Array:
    record = np.empty(1, dtype)
    fill(record, dtype.itemsize)
    return record


PLAIN_KIND = _default(KIND, _kernels.match3_kind_defaults)
PLAIN_SPAWNER = _default(SPAWNER, _kernels.match3_spawner_defaults)


def as_mapping(name: str, given: Any, example: str) -> Mapping[str, Any]:
    if not isinstance(given, Mapping):
        raise InputError(f"{name} must be a mapping such as {example}, not {checks.shown(given)}")
    return given


def as_list(name: str, given: Any, example: str) -> Sequence[Any]:
    is_list = given.ndim > 0 if isinstance(given, np.ndarray) else isinstance(given, Sequence)
    if not is_list or isinstance(given, str | bytes):
        raise InputError(f"{name} must be a list such as {example}, not {checks.shown(given)}")
    return list(given)


def as_cell(name: str, given: Any) -> values.Cell:
    """Stricter than a game's arguments, since in a file `true` is no number."""
    cell = values.cell(name, given)
    if any(isinstance(each, bool) for each in given) or isinstance(given, Set | Mapping):
        raise InputError(f"{name} must be a (row, col) pair of integers, not {checks.shown(given)}")
    return cell


def guess(key: Any, known: Collection[str]) -> str:
    return "".join(f'; did you mean "{name}"?' for name in get_close_matches(str(key)[:40], known, 1))


def require_known(key: Any, known: Collection[str], what: str) -> str:
    if not isinstance(key, str) or key not in known:
        raise InputError(f"{checks.shown(key)} is not {what}{guess(key, known)}")
    return key


def clipped(number: int, bits: int = 32) -> int:
    """A number that is too large becomes the largest that fits, and the kernel words the refusal."""
    return max(-(1 << bits - 1), min(number, (1 << bits - 1) - 1))


def thawed(value: Any) -> Any:
    """With a dict for each read-only mapping."""
    if isinstance(value, Mapping):
        return {key: thawed(each) for key, each in value.items()}
    return tuple(map(thawed, value)) if isinstance(value, tuple) else value


def is_edge(traits: Traits) -> bool:
    return traits.get("where") == "edge"


def piece_names(kinds: Collection[str]) -> list[str]:
    """By their numbers."""
    return [*KNOWN_PIECES, *kinds]


def kind_records(given: Any) -> Array:
    kinds = as_mapping("kinds", given, '{"ice": {"where": "cover"}}')
    if len(kinds) > _kernels.MATCH3_MAX_KINDS:
        raise LimitError(f"the level has {len(kinds)} kinds, past the limit of {_kernels.MATCH3_MAX_KINDS}")
    records = np.repeat(PLAIN_KIND, len(kinds))
    for record, name in zip(records, kinds, strict=True):
        if not isinstance(name, str) or not name.isprintable() or not 0 < len(name.encode()) < record["name"].nbytes:
            most = record["name"].nbytes - 1
            raise InputError(f"a kind's name must be printable text of 1 to {most} bytes, not {checks.shown(name)}")
        record["name"].view(np.uint8)[: len(name.encode())] = list(name.encode())
        with naming(f"the kind {name}"):
            for trait, value in as_mapping("its traits", kinds[name], '{"layers": 2}').items():
                _write(record, require_known(trait, TRAITS, "a trait"), value, piece_names(kinds))
    return records


def spawner_records(given: Any, names: list[str], shape: tuple[int, int]) -> Array:
    spawners = as_list("spawners", given, '[{"piece": "area", "chance": 0.02}]')
    if len(spawners) > _kernels.MATCH3_MAX_SPAWNERS:
        raise LimitError(f"the level has {len(spawners)} spawners, past the limit of {_kernels.MATCH3_MAX_SPAWNERS}")
    records = np.repeat(PLAIN_SPAWNER, len(spawners))
    for index, (record, spawner) in enumerate(zip(records, spawners, strict=True)):
        with naming(f"spawner {index}"):
            for field, value in as_mapping("it", spawner, '{"piece": "area", "chance": 0.02}').items():
                if require_known(field, SPAWNER_FIELDS, "a field of a spawner") != "cells":
                    _write(record, field, value, names)
                elif value is not None:
                    record["chosen"] = True
                    for cell in as_list("cells", value, "[[0, 4]]"):
                        record["cells"][checks.cell("cells", as_cell("each of cells", cell), *shape)] = True
            if not record["piece"]:
                raise InputError('it needs a "piece"')
    return records


def _write(record: Any, field: str, value: Any, names: list[str]) -> None:
    if value is None:
        return
    if field in CHOICES:
        record[field] = CHOICES[field].index(checks.choice(field, value, [each for each in CHOICES[field] if each]))
    elif field in REFERENCES:
        record[field] = names.index(require_known(value, names[1:], f"a special or a kind, as {field} must be"))
    elif field == "hit_by":
        hits = as_list(field, value, '["match", "blast"]')
        record[field] = sum({1 << HITS.index(checks.choice(field, each, HITS)) for each in hits})
    elif field == "chance":
        record[field] = values.real(field, value)
    else:
        record[field] = values.flag(field, value) if field in FLAGS else clipped(values.integer(field, value))


def _read(record: Any, field: str, names: list[str]) -> Any:
    value = record[field].tolist()
    if field in CHOICES:
        return CHOICES[field][value]
    if field in REFERENCES:
        return names[value] if value else None
    if field == "hit_by":
        return tuple(name for place, name in enumerate(HITS) if value >> place & 1)
    if field == "cells":
        return tuple(map(tuple, np.argwhere(record[field]).tolist()))
    return bool(value) if field in FLAGS else value


def name_of(record: Any) -> str:
    return str(record["name"].tobytes().partition(b"\0")[0].decode(errors="replace"))


def all_traits(record: Any, names: list[str]) -> dict[str, Any]:
    return {trait: _read(record, trait, names) for trait in TRAITS}


def kinds_in(records: Array) -> Mapping[str, Traits]:
    """Each with the traits in which it is not plain."""
    names = piece_names([name_of(record) for record in records])
    return MappingProxyType({name_of(record): _changed(record, PLAIN_KIND, TRAITS, names) for record in records})


def spawners_in(records: Array, names: list[str]) -> tuple[Traits, ...]:
    fields = ["piece", *(name for name in SPAWNER_FIELDS if name not in ("piece", "cells"))]
    return tuple(
        MappingProxyType(
            {**_changed(record, PLAIN_SPAWNER, fields, names)}
            | ({"cells": _read(record, "cells", names)} if record["chosen"] else {})
        )
        for record in records
    )


def _changed(record: Any, plain: Array, fields: list[str], names: list[str]) -> Traits:
    return MappingProxyType({each: _read(record, each, names) for each in fields if record[each] != plain[each][0]})
