"""Make, write and read Parquet shards."""

import hashlib
import secrets
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from noripan._core import files, text
from noripan._core.errors import InputError
from noripan.runs import _labels
from noripan.runs._job import Job
from noripan.runs._manifest import Manifest, Shard

STAGED = ".noripan-*.partial"  # also the temporary files of `files.replacing`


def make_table(job: Job, seed: int, first: int, count: int, threads: int | None) -> pa.Table:
    columns = job.columns(seed, first, count, threads)
    index = np.asarray(columns.pop("offset", np.arange(count)), np.uint64) + np.uint64(first)
    return pa.table({name: _to_arrow(values) for name, values in {"index": index, **columns}.items()})


def _to_arrow(values: Any) -> pa.Array:
    """Buffers are wrapped by hand because `pa.array` would import pandas, for half a second and 50 MB."""
    if not isinstance(values, np.ndarray):
        return pa.array(values, pa.string())
    kind = pa.binary(values.shape[1]) if values.ndim == 2 else pa.from_numpy_dtype(values.dtype)
    data = np.packbits(values, bitorder="little") if values.dtype == np.bool_ else np.ascontiguousarray(values)
    return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(data)])


def stage(job: Job, run: Manifest, folder: Path, number: int, threads: int) -> tuple[Shard, str]:
    """Make a shard under a temporary name, and return that. Only the holder of the run's lock puts it in place."""
    first, items = run.span(number)
    table = make_table(job, run.seed, first, items, threads)
    metrics = [name for name in table.column_names[1:] if name not in job.content]
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(
        sink,
        table.schema,
        use_dictionary=metrics,
        column_encoding={"index": "DELTA_BINARY_PACKED"},
        write_statistics=["index", *metrics],
        compression="zstd",
        compression_level=-1,
    ) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata(_labels.metadata(run, number))
    data = _labels.seal(sink.getvalue())
    name = STAGED.replace("*", secrets.token_hex(8))
    try:
        with open(folder / name, "xb") as file:
            file.write(data)
            files.sync(file)
    except OSError as error:
        raise InputError(f"cannot write a shard in {folder}: {error.strerror}") from error
    return Shard(number, items, len(table), len(data), hashlib.sha256(data).hexdigest()), name


def read(folder: Path, run: Manifest, shard: Shard) -> pa.Table:
    """A shard's rows, only if its checksum holds. If it has grown since it was listed, its label vouches for them."""
    data = text.read_bytes(file := folder / shard.name)
    if hashlib.sha256(data).hexdigest() == shard.sha256:
        return parse(data, file)
    if label := _labels.read(data):
        its_run, grown = label
        if its_run.same_shards(run) and grown.number == shard.number and grown.items > shard.items:
            return parse(data, file).slice(0, shard.rows)
    raise InputError(f"{file} fails its checksum; delete it, and run the command that made it again")


def parse(data: bytes, file: Path) -> pa.Table:
    try:
        return pq.ParquetFile(pa.BufferReader(data)).read(use_threads=False).replace_schema_metadata()
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{file} is not sound Parquet: {error}") from None
