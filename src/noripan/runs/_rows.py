"""Ask a job for rows: a chunk at a time, around the items that fail, and through its filter."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from noripan._core import batch, checks
from noripan._core.errors import InputError, NoSolutionError, warn
from noripan.runs import _columns
from noripan.runs._job import MADE, Job

PARTS = 32  # into which a range that fails is split
CHUNKS_PER_THREAD = 8
LONGEST_CAUSE = 300
TRIALS = 64  # if so many items from all over a run fail, it is not begun
SECONDS_PER_SHARD, BYTES_PER_SHARD, MOST_ITEMS, CHUNKS_PER_SHARD = 2.0, 1 << 23, 1 << 17, 32
SECONDS_TO_TIME = 0.02


@dataclass
class Rows:
    tables: list[pa.Table] = field(default_factory=list)  # in the order of their indexes
    failures: dict[int, str] = field(default_factory=dict)
    error: Exception | None = None  # that of the first failure

    def add(self, more: "Rows") -> None:
        self.tables += more.tables
        self.failures |= more.failures
        self.error = self.error or more.error

    def described(self) -> str:
        """Equal for equal rows, NaN included."""
        return repr([row for table in self.tables for row in table.to_pylist()])


def make(job: Job, seed: int, spans: Sequence[range], threads: int | None) -> Rows:
    threads = batch.thread_count(threads)
    share = sum(map(len, spans)) // (CHUNKS_PER_THREAD * threads) if threads > 1 else job.chunk_items
    chunks = list(_split(spans, max(1, min(job.chunk_items, share))))
    made: dict[int, Rows] = {}
    batch.each(lambda at: made.update({at: _around_failures(job, seed, chunks[at])}), len(chunks), threads)
    rows = Rows()
    for at in range(len(chunks)):
        rows.add(made[at])
    return rows


def _split(spans: Iterable[range], size: int) -> Iterable[range]:
    return (span[at : at + size] for span in spans for at in range(0, len(span), size))


def _around_failures(job: Job, seed: int, span: range) -> Rows:
    batch.check_canceled()
    try:
        columns = job.columns(seed, span.start, len(span))
    except Exception as error:
        if (cause := job.cause(error)) is None:
            raise
        if len(span) == 1:
            cause = " ".join(cause.split())[:LONGEST_CAUSE].encode(errors="backslashreplace").decode()
            return Rows([], {span.start: cause}, error)
        rows = Rows()
        for part in _split([span], -(-len(span) // PARTS)):
            rows.add(_around_failures(job, seed, part))
        return rows
    index = np.arange(len(span), dtype=np.uint64) + np.uint64(span.start)
    made = columns.pop(MADE, None)
    rows = Rows([_filtered(job, {"index": index if made is None else index[made], **columns})])
    for each in () if made is None else index[~made].tolist():
        rows.add(_around_failures(job, seed, range(each, each + 1)))
    return rows


def _filtered(job: Job, given: dict[str, object]) -> pa.Table:
    columns = {
        name: np.array(each, object) if isinstance(each, list) else np.asarray(each) for name, each in given.items()
    }
    if job.conditions:
        metrics = [name for name, values in columns.items() if _columns.Layout.of(values).is_metric]
        tests = [
            each.passes(columns[checks.choice("a filter's metric", each.metric, metrics)]) for each in job.conditions
        ]
        passes = np.logical_and.reduce(tests)
        columns = {name: values[passes] for name, values in columns.items()}
    return _columns.to_table(columns)


def try_out(job: Job, seed: int, span: range, threads: int) -> pa.Schema:
    """Make an item or a few, so that what cannot work fails before there is a folder. Returns the rows' schema."""
    spread = sorted({span[at * (len(span) - 1) // (TRIALS - 1)] for at in range(TRIALS)})
    tried, waiting = Rows(), [spread.pop(), *spread]
    while waiting and not tried.tables:
        size = threads if tried.failures else 1
        tried.add(make(job, seed, [range(each, each + 1) for each in waiting[:size]], threads))
        del waiting[:size]
        if type(tried.error).__module__.startswith("numba.") and not tried.tables:  # each try would take seconds
            raise InputError(f"{job.name} does not compile: {tried.error}") from tried.error
    if tried.error is not None and not tried.tables:
        if isinstance(tried.error, NoSolutionError) and (tried.error.proved or len(tried.failures) == 1):
            raise tried.error
        kind = NoSolutionError if isinstance(tried.error, NoSolutionError) else InputError
        index, cause = next(iter(tried.failures.items()))
        raise kind(f"{job.name} made none of {len(tried.failures)} items tried; item {index}: {cause}") from tried.error
    if job.record is not None:
        _size_shards(job, seed, span)
    return tried.tables[0].schema


def _size_shards(job: Job, seed: int, span: range) -> None:
    """Time a user's function on more and more items, and see whether one of them is the same when it is made alone."""
    assert job.record is not None
    size = sum(each.size for each in job.record.columns.values())
    most, count, seconds, rows = min(MOST_ITEMS, max(1, BYTES_PER_SHARD // size)), 1, 0.0, Rows()
    while count == 1 or (seconds < SECONDS_TO_TIME and count < min(len(span), most // CHUNKS_PER_SHARD)):
        count, started = 2 * count, time.perf_counter()
        rows = make(job, seed, [span[:count]], 1)
        seconds = time.perf_counter() - started
    fitting = min(most, max(1, int(SECONDS_PER_SHARD * len(span[:count]) / max(seconds, 1e-9))))
    job.shard_items = 1 << fitting.bit_length() - 1
    job.chunk_items = chunk_items(job.shard_items)
    if len(span) > 1 and rows.tables and len(last := rows.tables[-1][-1:]):
        index = last["index"][0].as_py()
        if make(job, seed, [range(index, index + 1)], 1).described() != Rows([last]).described():
            warn(
                f"{job.name} gives another item {index} alone than among others, so its run cannot be verified or "
                "repeated: an item must depend only on the parameters, the seed and its own index"
            )


def chunk_items(shard_items: int) -> int:
    return max(1, shard_items // CHUNKS_PER_SHARD)
