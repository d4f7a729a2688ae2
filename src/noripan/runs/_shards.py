"""Make, write and read Parquet shards."""

import hashlib

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan.runs import _columns, _labels, _rows
from noripan.runs._job import Job
from noripan.runs._manifest import Manifest, Shard
from noripan.runs._store import Store, explained


def make(job: Job, run: Manifest, store: Store, number: int, old: Shard | None, threads: int) -> _rows.Rows:
    """A shard's rows. Those of its `old` file are kept, so only new items, and perhaps failed ones, are made."""
    first, items = run.span(number)
    rows, spans = _rows.Rows(), [range(first, first + items)]
    if old is not None:
        with explained(f"cannot read {store.name_of(old.name)}"):
            data = store.read(old.name)
        if hashlib.sha256(data).hexdigest() == old.sha256:
            rows = _rows.Rows([parse(data, old.name)], _labels.failures(data, first) if old.failed else {})
            again = [] if old.effort == run.effort else sorted(rows.failures)
            spans = [*(range(each, each + 1) for each in again), spans[0][old.items :]]
    more = _rows.make(job, run.seed, spans, threads)
    if len(spans) > 1:
        rows.failures.clear()
    rows.add(more)
    return rows


def stage(rows: _rows.Rows, schema: pa.Schema, run: Manifest, store: Store, number: int) -> tuple[Shard, str]:
    """Write a shard under a temporary name, and return that. Only the holder of the run's lock puts it in place."""
    table = pa.concat_tables(rows.tables or [schema.empty_table()])
    if np.any(np.diff(indexes(table).view(np.int64)) < 0):
        table = table.sort_by("index")
    table, metrics, sink = table.combine_chunks(), _columns.metrics_of(schema), pa.BufferOutputStream()
    with pq.ParquetWriter(
        sink,
        schema,
        use_dictionary=metrics,
        column_encoding={"index": "DELTA_BINARY_PACKED"},
        write_statistics=["index", *metrics],
        compression="zstd",
        compression_level=-1,
    ) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata(_labels.metadata(run, number, rows.failures))
    data = _labels.seal(sink.getvalue())
    with explained(f"cannot write a shard in {store}"):
        name = store.stage(data)
    failed = len(rows.failures), run.effort if rows.failures else ""
    return Shard(number, run.span(number)[1], len(table), len(data), hashlib.sha256(data).hexdigest(), *failed), name


def indexes(table: pa.Table) -> Array:
    return (
        _columns.bytes_of(table["index"].combine_chunks()).view(np.uint64)[:, 0]
        if len(table)
        else np.empty(0, np.uint64)
    )


def read(store: Store, run: Manifest, shard: Shard) -> pa.Table:
    """A shard's rows, only if its checksum holds."""
    table = parse(contents(store, run, shard), store.name_of(shard.name))
    last = np.uint64(run.span(shard.number)[0] + shard.items - 1)
    return table if len(table) == shard.rows else table[: int(np.searchsorted(indexes(table), last, "right"))]


def contents(store: Store, run: Manifest, shard: Shard) -> bytes:
    """If it has grown since it was listed, its label vouches for it."""
    with explained(f"cannot read {store.name_of(shard.name)}"):
        data = store.read(shard.name)
    if hashlib.sha256(data).hexdigest() == shard.sha256:
        return data
    if label := _labels.read(data):
        its_run, grown = label
        is_later = grown.items > shard.items or (grown.items == shard.items and grown.effort != shard.effort)
        if its_run.same_shards(run) and grown.number == shard.number and is_later:
            return data
    raise InputError(
        f"{store.name_of(shard.name)} fails its checksum; delete it, and run the command that made it again"
    )


def parse(data: bytes, name: str) -> pa.Table:
    try:
        return pq.ParquetFile(pa.BufferReader(data)).read(use_threads=False).replace_schema_metadata()
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{name} is not sound Parquet: {error}") from None
