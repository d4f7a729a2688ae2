"""The manifest of a run: what it was asked to make, and the shards that have landed."""

from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, get_origin

from noripan._core import checks, documents
from noripan._core.errors import InputError

FORMAT, VERSION = "noripan-run", 1
# Parquet readers skip names that start with "_" or ".".
NAME = "_manifest.json"


@dataclass(frozen=True)
class Shard:
    number: int
    items: int  # drawn
    rows: int  # kept
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return f"part-{self.number:08}.parquet"


@dataclass
class Manifest:
    """Shard n holds the items from `first + n * shard_items`. Only the last may be short."""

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

    @property
    def shard_count(self) -> int:
        return -(-self.count // self.shard_items)

    def span(self, number: int) -> tuple[int, int]:
        """The first item of a shard, and how many it holds."""
        return self.first + number * self.shard_items, min(self.shard_items, self.count - number * self.shard_items)

    def save(self, folder: Path) -> None:
        shards = [asdict(self.shards[number]) for number in sorted(self.shards)]
        documents.write(folder / NAME, FORMAT, VERSION, vars(self) | {"shards": shards})

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        path = folder / NAME
        if not path.exists():
            raise InputError(f"{folder} is not a run: it has no {NAME}")
        document = documents.read(path, FORMAT, VERSION)
        if not isinstance(listed := document.get("shards"), list):
            raise InputError(f'{path} is damaged: "shards" is not a list')
        shards = {shard.number: shard for shard in (Shard(**_typed(Shard, each, path)) for each in listed)}
        manifest = cls(**_typed(cls, document | {"shards": shards}, path))
        checks.integer(f'{path}: "shard_items"', manifest.shard_items, 1)
        if manifest.first + manifest.count > 2**64 or manifest.count > checks.MAX_COUNT:
            raise InputError(f'{path} is damaged: "first" and "count" are too large')
        for number, shard in shards.items():
            if not shard.rows <= shard.items == manifest.span(number)[1] or shard.items == 0:
                raise InputError(f"{path} is damaged: shard {number} does not fit the run's count")
        return manifest


def _typed(kind: type, values: Any, path: Path) -> dict[str, Any]:
    for each in fields(kind):
        value = values.get(each.name) if isinstance(values, dict) else None
        if type(value) is not (get_origin(each.type) or each.type):
            raise InputError(f'{path} is damaged: "{each.name}" is {checks.shown(value)}')
        if isinstance(value, int):
            checks.integer(f'{path}: "{each.name}"', value, -(2**31) if each.name == "seed" else 0, checks.MAX_SEED)
    return {each.name: values[each.name] for each in fields(kind)}
