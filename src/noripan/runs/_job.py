"""What a run needs of a generator, be it a game's or a user's."""

import inspect
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

import pyarrow as pa

from noripan._core import checks, documents
from noripan._core.arrays import Array
from noripan._core.conditions import Condition
from noripan._core.errors import InputError, NoSolutionError
from noripan.runs import _code
from noripan.runs._code import Function
from noripan.runs._manifest import Manifest, Record

if TYPE_CHECKING:
    from PIL.Image import Image

BATCH_ARGUMENTS = ("seed", "count", "games", "first", "threads")
LATER_DEFAULTS = (("clearance", 1), ("openings", False), ("skill", 1))
MADE = "#made"  # a job may add this column, of bools for all the items, and leave the false ones out of the others

Row = dict[str, Any]
Columns = dict[str, Any]


class Job(ABC):
    """A generator or simulator with its parameters fixed. A game's is made again by `Job(**job.parameters)`."""

    version: ClassVar[int] = 1  # raise it whenever the same parameters and seed would give other rows
    content: ClassVar[tuple[str, ...]] = ()  # the columns that hold the item itself
    formats: ClassVar[tuple[str, ...]] = ("json",)
    axes: ClassVar[tuple[str, ...]] = ()  # the metrics that best show the range of the items
    written_out: ClassVar[tuple[str, ...]] = ()  # parameters that may be given as a file, and are stored as its content
    takes_bots: ClassVar[tuple[str, ...]] = ()  # parameters that may hold users' functions
    name: str
    parameters: dict[str, Any]
    shard_items: int
    chunk_items = 1 << 20  # the most that `columns` is asked for
    conditions: Sequence[Condition] = ()
    record: Record | None = None  # of a user's generator
    arguments: Mapping[str, Any] = MappingProxyType({})  # and its parameters as the user gave them
    functions: Sequence[Function] = ()  # the user's own
    missing: Sequence[str] = ()  # the names of those that it needs, and was not given

    @abstractmethod
    def columns(self, seed: int, first: int, count: int) -> Columns:
        """Arrays with a row for each item, or lists of strings."""

    def cause(self, error: Exception) -> str | None:
        """Why an item could not be made, or None for an error that must stop the run."""
        return str(error) if isinstance(error, NoSolutionError) else None

    def input_hashes(self) -> dict[str, str]:
        """For each parameter that names a file or a bot, a hash of it. It may move; the hash may not change."""
        return {}

    def repeats(self, run: Manifest) -> bool:
        """Whether it makes the rows of a run that has its parameters."""
        if self.missing or self.version != run.algorithm or self.record != run.function:
            return False
        return self.input_hashes() == run.inputs

    def rows(self, table: pa.Table) -> list[Row]:
        rows: list[Row] = table.to_pylist()
        return rows

    def grids(self, table: pa.Table) -> dict[str, Array]:
        """The stacks of cells that tell items apart, and that turn and mirror together."""
        return {}

    def item(self, row: Row, seed: int) -> Any:
        """The item as its game's own API gives it."""
        return row

    def text(self, row: Row, seed: int) -> str:
        """The item's content, for a terminal."""
        return ""

    def sheet(self, rows: list[Row], seed: int) -> "Image | None":
        return None

    def export(self, row: Row, seed: int, path: Path) -> None:
        """Write an item in the format that the suffix names, one of `formats`."""
        documents.write(path, "noripan-run-row", 1, {"parameters": self.parameters, "seed": seed, **row})

    def named_bots(self, bots: Sequence[Any], builtin: Callable[[Any], str]) -> list[str]:
        """The names under which these are recorded. It notes the user's own among them."""
        self.functions = [bot for bot in bots if callable(bot)]
        self.missing = [bot.name for bot in bots if isinstance(bot, Absent)]
        return [
            bot.name if isinstance(bot, Absent) else _code.name_of(bot) if callable(bot) else builtin(bot)
            for bot in bots
        ]


class Absent:
    """Stands for a bot that a manifest names, and the reader did not give."""

    def __init__(self, name: str) -> None:
        self.name = name


def input_path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"in a run, {name} must be the path of a file, which every worker can read")
    return os.path.abspath(value)


def recorded(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Without a later setting that is at its default, so that a run from before that setting is the same run."""
    return {name: value for name, value in parameters.items() if (name, value) not in LATER_DEFAULTS}


def with_defaults(
    function: Callable[..., Any], given: Mapping[str, Any], batch: Sequence[str] = BATCH_ARGUMENTS
) -> dict[str, Any]:
    """All of a function's own arguments, so that a default means the same whether or not it is written out."""
    known = {name: each.default for name, each in inspect.signature(function).parameters.items() if name not in batch}
    for name in sorted(given.keys() - known.keys()):
        raise InputError(f"there is no parameter {checks.shown(name)}; this job takes {', '.join(known)}")
    for name, default in known.items():
        if default is inspect.Parameter.empty and name not in given:
            raise InputError(f"this job needs the parameter {name}")
    return known | dict(given)
