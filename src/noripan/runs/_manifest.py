"""The manifest of a run: what it was asked to make, and the shards that have landed."""

from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, get_origin

from noripan._core import checks, documents, files
from noripan._core.errors import InputError

FORMAT, VERSION = "noripan-run", 1
# Parquet readers skip names that start with "_" or ".".
NAME = "_manifest.json"


class DamagedManifest(InputError):
    """Lost or unreadable, and so to be rebuilt. One from a newer release is neither."""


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

    @property
    def shard_count(self) -> int:
        return -(-self.count // self.shard_items)

    def span(self, number: int) -> tuple[int, int]:
        """The first item of a shard, and how many it holds."""
        return self.first + number * self.shard_items, min(self.shard_items, self.count - number * self.shard_items)

    def whole(self) -> set[int]:
        """The shards that hold all of their items."""
        return {number for number, shard in self.shards.items() if shard.items == self.span(number)[1]}

    @property
    def complete(self) -> bool:
        return len(self.whole()) == self.shard_count

    def identity(self) -> dict[str, object]:
        """All that decides the rows."""
        identity = {"job": self.job, "algorithm version": self.algorithm, "seed": self.seed, "first": self.first}
        identity |= {name: value for name, value in self.parameters.items() if name not in self.inputs}
        return identity | {f"{name} of hash": digest for name, digest in self.inputs.items()}

    def same_shards(self, other: "Manifest") -> bool:
        return self.shard_items == other.shard_items and self.identity() == other.identity()

    def save(self, folder: Path) -> None:
        shards = [asdict(self.shards[number]) for number in sorted(self.shards)]
        files.updating(folder / NAME)
        documents.write(folder / NAME, FORMAT, VERSION, vars(self) | {"shards": shards})

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        path, document = folder / NAME, {}
        try:
            if not path.exists():
                raise InputError(f"{folder} is not a run: it has no {NAME}")
            documents.require_format(document := documents.read_json(path), path, FORMAT, VERSION)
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
            mend = f"; `noripan runs rebuild {folder}` makes the manifest again from the shards"
            raise DamagedManifest(f"{error}{mend if any(folder.glob('part-*.parquet')) else ''}") from None

    @classmethod
    def checked(cls, document: dict[str, Any], shards: list[Shard], source: object) -> "Manifest":
        listed = {shard.number: shard for shard in shards}
        manifest = cls(**typed(cls, {"finished": 0} | document | {"shards": listed}, source))
        checks.integer(f'{source}: "shard_items"', manifest.shard_items, 1)
        if manifest.first + manifest.count > 2**64 or manifest.count > checks.MAX_COUNT:
            raise InputError(f'{source} is damaged: "first" and "count" are too large')
        for shard in shards:
            if not shard.rows <= shard.items <= manifest.span(shard.number)[1] or shard.items == 0:
                raise InputError(f"{source} is damaged: shard {shard.number} does not fit the run's count")
        if "finished" not in document and manifest.complete:
            manifest.finished = manifest.count
        return manifest


def typed(kind: type, values: Any, source: object) -> dict[str, Any]:
    for each in fields(kind):
        value = values.get(each.name) if isinstance(values, dict) else None
        if type(value) is not (get_origin(each.type) or each.type):
            raise InputError(f'{source} is damaged: "{each.name}" is {checks.shown(value)}')
        if isinstance(value, int):
            checks.integer(f'{source}: "{each.name}"', value, -(2**31) if each.name == "seed" else 0, checks.MAX_SEED)
    return {each.name: values[each.name] for each in fields(kind)}
