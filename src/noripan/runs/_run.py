"""Read a run."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from noripan._core import batch, checks, conditions
from noripan._core.errors import InputError
from noripan._core.files import PathLike
from noripan.runs import _code, _labels, _rows, _select, _shards, _survey
from noripan.runs._job import Job, Row
from noripan.runs._jobs import stored_job
from noripan.runs._manifest import Manifest, Shard
from noripan.runs._places import open_store
from noripan.runs._store import Store, explained


class Run:
    """A folder that `write` made. Reading it never imports or runs code that it names.

    Parameters
    ----------
    path : str or os.PathLike
        The folder, or its fsspec URL. It is kept as the attribute `path`.
    function : callable or sequence of them, optional
        Your own generator or bots that made it. With them, `verify` makes items again, and a bot's game has a replay.

    Attributes
    ----------
    job : str
        The name of the job, such as "maps.generate", or of your function, as "module:function".
    parameters : dict
        The job's parameters, with their defaults written out.
    seed, first, count : int
        What was asked for. `count` is larger if the run kept the rows of a larger one that was stopped.
    rows : int
        How many items are stored. A filter, a failure, or a run that was stopped, leaves fewer than `count`.
    failed : int
        How many items could not be made.
    complete : bool
        Whether every shard is written.
    """

    _functions: Sequence[_code.Function] = ()
    _last_read: tuple[Shard, pa.Table] | None = None
    failed = 0  # in a pickle from before there were failures

    def __init__(self, path: PathLike, *, function: Callable[..., Any] | Sequence[Callable[..., Any]] = ()) -> None:
        self._store = store = open_store(path)
        self.path: Any = store.place
        self._functions = [function] if callable(function) else function
        if not isinstance(self._functions, Sequence) or not all(map(callable, self._functions)):
            raise InputError(f"function must be a function or several, not {checks.shown(function)}")
        with explained(f"cannot read the run {store}"):
            self._manifest = manifest = Manifest.load(store)
            if not manifest.complete:
                _survey.catch_up(store, manifest)
        self._shards = [manifest.shards[number] for number in sorted(manifest.shards)]
        self.job, self.parameters, self.seed = manifest.job, manifest.parameters, manifest.seed
        self.first, self.count = manifest.first, manifest.count
        self.rows = sum(shard.rows for shard in self._shards)
        self.failed = sum(shard.failed for shard in self._shards)
        self.complete = manifest.complete
        for each in self._functions:
            if _code.find(_code.name_of(each), self._task.functions) is None:
                raise InputError(f"{store} was not made with {_code.name_of(each)}")

    def __repr__(self) -> str:
        return f"Run({str(self._store)!r})"

    def __getstate__(self) -> dict[str, Any]:
        """Without the job's word list, table or functions, and with a path that holds in any working folder."""
        left_out = "_task", "_store", "_functions", "_last_read"
        state = {name: value for name, value in vars(self).items() if name not in left_out}
        return state | {"path": self._store.absolute().place}

    @cached_property
    def _store(self) -> Store:
        return open_store(self.path)

    @cached_property
    def _task(self) -> Job:
        return stored_job(self._manifest, self._functions)

    def tables(self) -> Iterator[pa.Table]:
        """Read the rows in order, a shard at a time.

        Returns
        -------
        iterator of pyarrow.Table
            A table for each shard.
        """
        return map(partial(_shards.read, self._store.absolute(), self._manifest), self._shards)

    def item(self, index: int) -> Any:
        """Read one item.

        Parameters
        ----------
        index : int
            The item's index, from `first` on.

        Returns
        -------
        object
            The item as its game gives it: a map, a level, a puzzle or a replay. Any other is a dict of its columns,
            with each array in the shape and type that it had.
        """
        (row,) = self._rows([index])
        return self._task.item(row, self.seed)

    def failures(self) -> Iterator[tuple[int, str]]:
        """List the items that could not be made.

        Returns
        -------
        iterator of (int, str)
            Each one's index and cause, in order.
        """
        for shard in self._shards:
            yield from sorted(self._failures_in(shard).items())

    def select(
        self,
        where: str | Iterable[str] = (),
        *,
        distinct: bool | str = False,
        best: str | None = None,
        count: int | None = None,
        spread: tuple[str, str] | None = None,
    ) -> NDArray[np.uint64]:
        """Choose rows, in bounded memory.

        Parameters
        ----------
        where : str or iterable of str, optional
            Conditions that a row must meet, such as "path_length>=80".
        distinct : bool or str, optional
            Keep only the first, or the best, of equal items. Grids that differ by a turn or a mirror are equal. The
            name of a column compares that one alone.
        best : str, optional
            A metric, whose highest values come first. With a leading "-", its lowest do.
        count : int, optional
            The most rows to choose.
        spread : (str, str), optional
            Two metrics, over whose ranges the `count` rows lie as evenly as they can.

        Returns
        -------
        numpy.ndarray of uint64
            The indexes of the chosen rows: the best first, or else in order.

        Examples
        --------
        >>> import tempfile
        >>> from noripan import runs
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     run = runs.write("maps.generate", folder, count=500, seed=1, width=3, height=3, fraction=0.2)
        ...     len(run.select(distinct=True)), len(run.select("dead_ends>0", best="path_length", count=5))
        (3, 5)
        """
        return self._select(_select.Choice(conditions.parse_all(where), distinct, best, count, spread))

    def verify(self, *, sample: int = 16) -> list[str]:
        """Check every checksum, and generate some items again if that can be done.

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
        whole = manifest.whole()
        faults = [] if self.complete else [f"{len(whole):,} of {manifest.shard_count:,} shards are written"]
        known = {shard.name for shard in self._shards}
        if self.complete:
            with explained(f"cannot read the run {self._store}"):
                names = sorted(name for name in self._store.sizes() if name.endswith(".parquet"))
            faults += [f"{name} is not part of the run" for name in names if name not in known]
        chosen = set()
        if checks.integer("sample", sample, 0) and self._repeats():
            drawn = random.sample(range(manifest.extent), min(sample, manifest.extent))
            chosen = {self.first + offset for offset in drawn}
        advance = batch.listener()
        for shard in self._shards:
            first, count = manifest.span(shard.number)[0], shard.items
            try:
                table = _shards.read(self._store, manifest, shard)
            except InputError as error:
                faults.append(str(error))
                continue
            with batch.reporting(None):
                for index in sorted(index for index in chosen if first <= index < first + count):
                    if len(stored := _find(table, index)) or not shard.failed or shard.number in whole:
                        again = _rows.make(self._task, self.seed, [range(index, index + 1)], 1)
                        if again.described() != _rows.Rows([stored]).described():
                            faults.append(f"item {index} differs from what its seed gives")
            advance(count)
        return faults

    def _repeats(self) -> bool:
        """Whether this release, with the input files and the functions as they are now, makes the run's rows."""
        job = self._task  # parameters that make no job are an error, and not a change of release
        try:
            return job.repeats(self._manifest)
        except InputError:
            return False

    def _select(self, choice: _select.Choice) -> NDArray[np.uint64]:
        if choice.count is not None:
            checks.integer("count", choice.count, 1)
        shards = [each for each in self._shards if choice.reaches(self._manifest.span(each.number)[0], each.items)]
        return _select.select(choice, self._task, shards, partial(_shards.read, self._store, self._manifest))

    def _failures_in(self, shard: Shard) -> dict[int, str]:
        if not shard.failed:
            return {}
        first = self._manifest.span(shard.number)[0]
        found = _labels.failures(_shards.contents(self._store, self._manifest, shard), first)
        return {index: cause for index, cause in found.items() if index < first + shard.items}

    def _shard_of(self, index: int) -> Shard:
        index = checks.integer("index", index, self.first, self.first + self.count - 1)
        number, offset = divmod(index - self.first, self._manifest.shard_items)
        if (shard := self._manifest.shards.get(number)) is None or offset >= shard.items:
            raise InputError(f"item {index} is not written yet; run the command that made {self._store} again")
        return shard

    def _rows(self, indexes: Iterable[int]) -> Iterator[Row]:
        for shard, group in groupby(indexes, self._shard_of):
            if (last := self._last_read) is None or last[0] != shard:
                self._last_read = last = shard, _shards.read(self._store, self._manifest, shard)
            for index in map(int, group):
                if not len(found := _find(last[1], index)):
                    cause = self._failures_in(shard).get(index)
                    why = "did not pass the run's filter" if cause is None else f"could not be made: {cause}"
                    raise InputError(f"item {index} {why}")
                yield from self._task.rows(found)

    def _first_rows(self, count: int) -> list[Row]:
        rows: list[Row] = []
        for table in filter(len, self.tables()):
            rows += self._task.rows(table[: count - len(rows)])
            if len(rows) == count:
                break
        return rows


def _find(table: pa.Table, index: int) -> pa.Table:
    """The row of that index, or none."""
    indexes = _shards.indexes(table)
    return table[slice(*(int(np.searchsorted(indexes, np.uint64(index), side)) for side in ("left", "right")))]
