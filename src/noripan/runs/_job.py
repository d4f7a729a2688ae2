"""What a game must provide to be run, and the table of the jobs."""

import inspect
import json
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from noripan._core import checks, documents
from noripan._core.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

JOBS = {
    "maps.generate": "_maps.Generate",
    "maps.populate": "_maps.Populate",
    "flood.generate": "_flood.Generate",
    "match3.generate": "_match3.Generate",
    "match3.simulate": "_match3.Simulate",
    "crossword.generate": "_crossword.Generate",
    "yut.simulate": "_yut.Simulate",
}
BATCH_ARGUMENTS = ("seed", "count", "games", "first", "threads")
LATER_DEFAULTS = (("clearance", 1), ("openings", False), ("skill", 1))

Row = dict[str, Any]
Columns = dict[str, Any]


class Job(ABC):
    """A generator or simulator with its parameters fixed. `Job(**job.parameters)` makes the same job again."""

    version: ClassVar[int] = 1  # raise it whenever the same parameters and seed would give other rows
    content: ClassVar[tuple[str, ...]] = ()  # the columns that hold the item itself; all others are metrics
    formats: ClassVar[tuple[str, ...]] = ("json",)
    axes: ClassVar[tuple[str, ...]] = ()  # the metrics that best show the range of the items
    written_out: ClassVar[tuple[str, ...]] = ()  # parameters that may be given as a file, and are stored as its content
    parameters: dict[str, Any]
    shard_items: int

    def input_hashes(self) -> dict[str, str]:
        """For each parameter that names a file, a hash of its content. The file may move; the hash may not change."""
        return {}

    @abstractmethod
    def columns(self, seed: int, first: int, count: int, threads: int | None) -> Columns:
        """Arrays or lists with a row for each item; a 2-D uint8 array is a column of bytes.

        A job that drops items adds `offset`, the position of each kept one.
        """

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


def make_job(name: str, parameters: Mapping[str, Any], *, stored: bool = False) -> Job:
    module, _, kind = JOBS[checks.choice("job", name, JOBS)].partition(".")
    job_type = getattr(import_module(f"noripan.runs.{module}"), kind)
    for each in job_type.written_out if stored else ():
        if isinstance(parameters.get(each), str):
            raise InputError(f"a manifest's {each} must be written out, and not be in a file of its own")
    job: Job = job_type(**parameters)
    try:
        job.parameters = json.loads(json.dumps(job.parameters, default=lambda value: value.tolist(), allow_nan=False))
    except (AttributeError, TypeError, ValueError):
        raise InputError(f"the parameters of {name} must be plain values, not {checks.shown(job.parameters)}") from None
    return job


def input_path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"in a run, {name} must be the path of a file, which every worker can read")
    return os.path.abspath(value)


def recorded(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Without a later setting that is at its default, so that a run from before that setting is the same run."""
    return {name: value for name, value in parameters.items() if (name, value) not in LATER_DEFAULTS}


def with_defaults(function: Callable[..., Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """All of a function's own arguments, so that a default means the same whether or not it is written out."""
    known = {name: each.default for name, each in inspect.signature(function).parameters.items()}
    known = {name: default for name, default in known.items() if name not in BATCH_ARGUMENTS}
    for name in sorted(given.keys() - known.keys()):
        raise InputError(f"there is no parameter {checks.shown(name)}; this job takes {', '.join(known)}")
    for name, default in known.items():
        if default is inspect.Parameter.empty and name not in given:
            raise InputError(f"this job needs the parameter {name}")
    return known | dict(given)
