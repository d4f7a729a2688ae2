"""The manifest of a run: what it was asked to make, and the shards that have landed."""

import json
import re
from collections.abc import Iterable
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, get_origin

import numpy as np

from noripan._core import checks, documents, text
from noripan._core.errors import InputError
from noripan.runs import _code
from noripan.runs._columns import TEXT, Layout
from noripan.runs._store import Store

FORMAT, VERSION = "noripan-run", 2
# Parquet readers skip names that start with "_" or ".".
NAME = "_manifest.json"
# Parameters that decide only whether an item can be made. When one is raised, the failed items are tried again.
BUDGETS = {"flood.generate": ("attempts", "work_budget", "memory_budget")}


class DamagedManifest(InputError):
    """Lost or unreadable, and so to be rebuilt. One from a newer release is neither."""


@dataclass(frozen=True)
class Shard:
    number: int
    items: int  # drawn
    rows: int  # kept
    size: int
    sha256: str
    failed: int = 0
    effort: str = ""  # the budgets under which they failed

    @property
    def name(self) -> str:
        return f"part-{self.number:08}.parquet"


@dataclass
class Record:
    """What a run knows of a user's generator."""

    version: str
    declared: bool  # whether the user gave the version
    columns: dict[str, Layout]
    forms: dict[str, str]  # of the parameters that are lists in JSON: "tuple", or the dtype of an array

    @classmethod
    def checked(cls, document: Any, source: object) -> "Record":
        record = cls(**typed(cls, document, source))
        try:
            record.columns = {name: Layout(dtype, tuple(shape)) for name, (dtype, shape) in record.columns.items()}
            for dtype, shape in record.columns.values():
                if (dtype != TEXT and np.dtype(str(dtype)).kind not in "biufcmM") or not all(
                    each > 0 for each in shape
                ):
                    raise ValueError
        except (TypeError, ValueError, SyntaxError):
            raise InputError(f'{source} is damaged: "columns" are not types and shapes') from None
        return record


@dataclass
class Manifest:
    """Shard n holds the items from `first + n * shard_items`. It is short while it is the last, or waits to grow."""

    job: str
    algorithm: int
    noripan: str
    parameters: dict[str, Any]
    inputs: dict[str, str]
    seed: int
    first: int
    count: int
    shard_items: int
    shards: dict[int, Shard] = field(default_factory=dict)
    finished: int = 0  # the last count that was asked for and reached; a smaller one is refused
    function: Record | None = None

    @property
    def shard_count(self) -> int:
        return -(-self.count // self.shard_items)

    def span(self, number: int) -> tuple[int, int]:
        """The first item of a shard, and how many it holds."""
        return self.first + number * self.shard_items, min(self.shard_items, self.count - number * self.shard_items)

    @property
    def extent(self) -> int:
        """How many items there are up to the end of the last shard."""
        return max((number * self.shard_items + shard.items for number, shard in self.shards.items()), default=0)

    def budgets(self) -> dict[str, object]:
        return {name: self.parameters.get(name) for name in BUDGETS.get(self.job, ())}

    @property
    def effort(self) -> str:
        return " ".join(map(json.dumps, self.budgets().values()))

    def whole(self) -> set[int]:
        """The shards that hold all of their items that can be made."""
        effort = self.effort
        tried = (shard for shard in self.shards.values() if not shard.failed or shard.effort == effort)
        return {shard.number for shard in tried if shard.items == self.span(shard.number)[1]}

    @property
    def complete(self) -> bool:
        return len(self.whole()) == self.shard_count

    def identity(self) -> dict[str, object]:
        """All that decides the rows."""
        identity: dict[str, object] = {"job": _code.own_name(self.job), "algorithm version": self.algorithm}
        if self.function is not None:
            identity["function version"] = self.function.version
            identity["the columns"] = ", ".join(self.function.columns)
            identity |= {f"the column {name} as": str(layout) for name, layout in self.function.columns.items()}
        identity |= {"seed": self.seed, "first": self.first}
        apart = self.inputs.keys() | self.budgets()
        identity |= {
            f"parameter {name}" if name in identity else name: value
            for name, value in self.parameters.items()
            if name not in apart
        }
        return identity | {f"{name} of hash": digest for name, digest in self.inputs.items()}

    def same_shards(self, other: "Manifest") -> bool:
        return self.shard_items == other.shard_items and self.identity() == other.identity()

    def save(self, store: Store) -> None:
        """As version 1, unless it holds more than that can."""
        listed = (self.shards[number] for number in sorted(self.shards))
        shards = [
            {k: v for k, v in vars(shard).items() if shard.failed or k not in ("failed", "effort")} for shard in listed
        ]
        content = {name: value for name, value in vars(self).items() if name != "function"} | self.own_fields()
        version = VERSION if self.function or any(shard.failed for shard in self.shards.values()) else 1
        store.replace(NAME, documents.encoded(FORMAT, version, content | {"shards": shards}))

    def own_fields(self) -> dict[str, Any]:
        return {} if self.function is None else {"function": vars(self.function)}

    @classmethod
    def load(cls, store: Store) -> "Manifest":
        path, document = store.name_of(NAME), {}
        try:
            document = documents.json_object(text.decode(store.read(NAME, documents.MAX_BYTES), path), path)
            documents.require_format(document, path, FORMAT, VERSION)
            if not isinstance(listed := document.get("shards"), list):
                raise InputError(f'{path} is damaged: "shards" is not a list')
            return cls.checked(document, [Shard(**typed(Shard, each, path)) for each in listed], path)
        except InputError as error:
            if (
                document.get("format") == FORMAT
                and type(version := document.get("version")) is int
                and version > VERSION
            ):
                raise
            cause = error if NAME in (names := store.sizes()) else f"{store} is not a run: it has no {NAME}"
            mend = f"; `noripan runs rebuild {store}` makes the manifest again from the shards"
            raise DamagedManifest(f"{cause}{mend if shard_files(names) else ''}") from None

    @classmethod
    def checked(cls, document: dict[str, Any], shards: list[Shard], source: object) -> "Manifest":
        listed = {shard.number: shard for shard in shards}
        manifest = cls(**typed(cls, document | {"shards": listed}, source))
        if _code.is_named(manifest.job):
            manifest.function = Record.checked(document.get("function"), source)
        checks.integer(f'{source}: "shard_items"', manifest.shard_items, 1)
        if manifest.first + manifest.count > 2**64 or manifest.count > checks.MAX_COUNT:
            raise InputError(f'{source} is damaged: "first" and "count" are too large')
        for shard in shards:
            if not shard.rows + shard.failed <= shard.items <= manifest.span(shard.number)[1] or shard.items == 0:
                raise InputError(f"{source} is damaged: shard {shard.number} does not fit the run's count")
        if "finished" not in document and manifest.complete:
            manifest.finished = manifest.count
        return manifest


def shard_files(names: Iterable[str]) -> dict[int, str]:
    return {int(found[1]): name for name in sorted(names) if (found := re.fullmatch(r"part-([0-9]{8})\.parquet", name))}


def typed(kind: type, values: Any, source: object) -> dict[str, Any]:
    """The fields of a dataclass from JSON, but for those that may be None."""
    found = {}
    for each in (each for each in fields(kind) if each.default is not None):
        default = None if each.default is MISSING else each.default
        found[each.name] = value = values.get(each.name, default) if isinstance(values, dict) else None
        if type(value) is not (get_origin(each.type) or each.type):
            raise InputError(f'{source} is damaged: "{each.name}" is {checks.shown(value)}')
        if type(value) is int:
            checks.integer(f'{source}: "{each.name}"', value, -(2**31) if each.name == "seed" else 0, checks.MAX_SEED)
    return found
