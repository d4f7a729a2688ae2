"""Read a run."""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from noripan._core import batch, checks, files
from noripan._core.errors import InputError
from noripan._core.files import PathLike
from noripan.runs import _shards, _survey
from noripan.runs._job import Job, Row, make_job
from noripan.runs._manifest import Manifest, Shard


class Run:
    """A folder that `write` made.

    Parameters
    ----------
    path : str or os.PathLike
        The folder. It is kept as the attribute `path`.

    Attributes
    ----------
    job : str
        The name of the job, such as "maps.generate".
    parameters : dict
        The job's parameters, with their defaults written out.
    seed, first, count : int
        What was asked for. `count` is larger if the run kept the rows of a larger one that was stopped.
    rows : int
        How many items are stored. A filter, or a run that was stopped, leaves fewer than `count`.
    complete : bool
        Whether every shard is written.
    """

    def __init__(self, path: PathLike) -> None:
        files.require_path(path)
        self.path = Path(path)
        self._manifest = manifest = Manifest.load(self.path)
        if not manifest.complete:
            _survey.catch_up(self.path, manifest)
        self._shards = [manifest.shards[number] for number in sorted(manifest.shards)]
        self.job, self.parameters, self.seed = manifest.job, manifest.parameters, manifest.seed
        self.first, self.count = manifest.first, manifest.count
        self.rows = sum(shard.rows for shard in self._shards)
        self.complete = manifest.complete

    def __repr__(self) -> str:
        return f"Run({str(self.path)!r})"

    def __getstate__(self) -> dict[str, Any]:
        """Without the job's word list or table, and with a path that holds in any working folder."""
        return {name: value for name, value in vars(self).items() if name != "_task"} | {"path": self.path.absolute()}

    @cached_property
    def _task(self) -> Job:
        return make_job(self.job, self.parameters, stored=True)

    def tables(self) -> Iterator[pa.Table]:
        """Read the rows in order, a shard at a time.

        Returns
        -------
        iterator of pyarrow.Table
            A table for each shard.
        """
        return map(partial(_shards.read, self.path.absolute(), self._manifest), self._shards)

    def item(self, index: int) -> Any:
        """Read one item.

        Parameters
        ----------
        index : int
            The item's index, from `first` on.

        Returns
        -------
        object
            The item as its game gives it: a map, a level, a puzzle or a replay. A Yut game is its row.
        """
        (row,) = self._rows([index])
        return self._task.item(row, self.seed)

    def verify(self, *, sample: int = 16) -> list[str]:
        """Check every checksum, and generate some items again.

        Parameters
        ----------
        sample : int, optional
            How many items to generate again.

        Returns
        -------
        list of str
            A sentence for each fault.
        """
        manifest = self._manifest
        written = f"{len(manifest.whole()):,} of {manifest.shard_count:,} shards are written"
        faults = [] if self.complete else [written]
        known = {shard.name for shard in self._shards}
        if self.complete:
            strays = sorted(path.name for path in self.path.glob("*.parquet") if path.name not in known)
            faults += [f"{name} is not part of the run" for name in strays]
        chosen = set()
        if checks.integer("sample", sample, 0) and self._repeats():
            end = max((manifest.span(each.number)[0] + each.items for each in self._shards), default=self.first)
            chosen = set(random.sample(range(self.first, end), min(sample, end - self.first)))
        advance = batch.listener()
        for shard in self._shards:
            first, count = manifest.span(shard.number)[0], shard.items
            try:
                table = _shards.read(self.path, manifest, shard)
            except InputError as error:
                faults.append(str(error))
                continue
            with batch.reporting(None):
                for index in sorted(index for index in chosen if first <= index < first + count):
                    if _find(table, index) != _shards.make_table(self._task, self.seed, index, 1, 1).to_pylist():
                        faults.append(f"item {index} differs from what its seed gives")
            advance(count)
        return faults

    def _repeats(self) -> bool:
        """Whether this release, with the input files as they are now, makes the run's rows."""
        job = self._task  # parameters that make no job are an error, and not a change of release
        try:
            return job.version == self._manifest.algorithm and job.input_hashes() == self._manifest.inputs
        except InputError:
            return False

    def _shard_of(self, index: int) -> Shard:
        index = checks.integer("index", index, self.first, self.first + self.count - 1)
        number, offset = divmod(index - self.first, self._manifest.shard_items)
        if (shard := self._manifest.shards.get(number)) is None or offset >= shard.items:
            raise InputError(f"item {index} is not written yet; run the command that made {self.path} again")
        return shard

    def _rows(self, indexes: Iterable[int]) -> Iterator[Row]:
        for shard, group in groupby(indexes, self._shard_of):
            table = _shards.read(self.path, self._manifest, shard)
            for index in group:
                if not (found := _find(table, index)):
                    raise InputError(f"item {index} did not pass the run's filter")
                yield found[0]

    def _first_rows(self, count: int) -> list[Row]:
        rows: list[Row] = []
        for table in self.tables():
            rows += table.slice(0, count - len(rows)).to_pylist()
            if len(rows) == count:
                break
        return rows


def _find(table: pa.Table, index: int) -> list[Row]:
    at = int(np.searchsorted(table["index"].to_numpy(), np.uint64(index)))
    return [row for row in table.slice(at, 1).to_pylist() if row["index"] == index]
