"""One page on a run: its metrics, its range, its duplicates and some of its items. Memory stays bounded."""

import base64
import io
import json
import os
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from xml.etree.ElementTree import Element

import numpy as np
import pyarrow as pa

from noripan._core import batch, checks, pages, plots
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan._core.files import PathLike
from noripan.runs import _columns
from noripan.runs._run import Run

BINS, SAMPLES = 40, 12
MOST_HASHES = 2_000_000


def write_report(run: Run, path: PathLike, axes: Sequence[str] | None) -> None:
    if run.rows == 0:
        raise InputError(f"{run._store} has no rows")
    ranges = _ranges(run)
    varied = [name for name, (low, high) in ranges.items() if low < high]
    if axes is None:
        axes = [*(name for name in run._task.axes if name in varied), *varied, *ranges]
        axes = list(dict.fromkeys(axes))[:2]
    axes = [checks.choice("a metric", name, ranges) for name in axes] if len(axes) == 2 else []
    edges = {name: _edges(*each) for name, each in ranges.items()}
    counts = {name: np.zeros(len(each) - 1, np.int64) for name, each in edges.items()}
    joint, sums = np.zeros([len(counts[name]) for name in axes], np.int64), dict.fromkeys(ranges, 0.0)
    duplicates = Duplicates(run.rows, run._task.content)
    for table in filter(len, run.tables()):
        values = _metrics(table)
        finite = {name: np.isfinite(values[name]) for name in ranges}
        bins = {name: np.searchsorted(edges[name][1:-1], values[name], "right") for name in ranges}
        for name in ranges:
            counts[name] += np.bincount(bins[name][finite[name]], minlength=len(counts[name]))
            sums[name] += values[name].sum(dtype=np.float64, where=finite[name])
        if axes:
            cells = (bins[axes[0]] * joint.shape[1] + bins[axes[1]])[finite[axes[0]] & finite[axes[1]]]
            joint += np.bincount(cells, minlength=joint.size).reshape(joint.shape)
        duplicates.add(table)
        batch.listener()(len(table))

    summary = (
        (name, *(f"{each:,.6g}" for each in (low, sums[name] / counts[name].sum(), high)), f"{counts[name].sum():,}")
        for name, (low, high) in ranges.items()
    )
    state = f"{run.rows:,} rows from {run.count:,} items{'' if run.complete else ' (unfinished)'}, seed {run.seed}."
    body = [
        pages.tag("p", f"{state} {duplicates.sentence()}"),
        pages.tag("p", pages.tag("code", json.dumps(run.parameters, ensure_ascii=False))),
        pages.tag("h2", "Metrics"),
        pages.table(("Metric", "Least", "Mean", "Most", "Rows with a number"), summary),
        *(
            pages.figure(name, plots.histogram(edges[name].tolist(), counts[name].tolist(), name, "items"))
            for name in varied
        ),
    ]
    if axes:
        plot = plots.density(edges[axes[0]].tolist(), edges[axes[1]].tolist(), joint, *axes)
        body += [pages.tag("h2", "Range"), pages.figure("Darker is commoner", plot)]
    if run.failed:
        failures = pages.table(("Item", "Cause"), islice(run.failures(), SAMPLES))
        body += [pages.tag("h2", f"Failures: {run.failed:,} items could not be made"), failures]
    name = os.path.basename(os.path.realpath(str(run._store)))
    pages.write(path, f"{name}: {run.job}", [*body, pages.tag("h2", "First items"), *_samples(run)])


class Duplicates:
    """Equal items hash alike, so keeping one hash value in n keeps all or none of an item's copies."""

    def __init__(self, rows: int, content: tuple[str, ...]) -> None:
        self._content, self._one_in = content, -(-rows // MOST_HASHES)
        self._hashes: list[Array] = []

    def add(self, table: pa.Table) -> None:
        if self._content:
            column = table[self._content[0]].combine_chunks()
            if pa.types.is_fixed_size_list(column.type):
                items = [row.tobytes() for row in column.flatten().to_numpy().reshape(len(column), -1)]
            else:
                items = column.cast(pa.binary()).to_pylist()
            self._hashes.append(
                np.array([hash(each) for each in items if zlib.crc32(each) % self._one_in == 0], np.int64)
            )

    def sentence(self) -> str:
        if not self._content:
            return ""
        hashes = np.concatenate(self._hashes)
        share = 1 - len(np.unique(hashes)) / len(hashes) if len(hashes) else 0
        how = f", estimated from one distinct item in {self._one_in:,}" if self._one_in > 1 else ""
        return f"Duplicates: {share:.4%} of rows repeat an earlier one{how}."


def _metrics(table: pa.Table) -> dict[str, Array]:
    found = {name: table[name].to_numpy() for name in _columns.metrics_of(table.schema)}
    return {name: each.view(np.uint8) if each.dtype == np.bool_ else each for name, each in found.items()}


def _ranges(run: Run) -> dict[str, tuple[float, float]]:
    """Of the values that are finite."""
    ranges: dict[str, tuple[float, float]] = {}
    for table in run.tables():
        for name, values in _metrics(table).items():
            if len(values := values[np.isfinite(values)]):
                low, high = ranges.get(name, (np.inf, -np.inf))
                ranges[name] = min(low, values.min().item()), max(high, values.max().item())
    return ranges


def _edges(low: float, high: float) -> Array:
    """For integers, every bin holds the same number of values."""
    if isinstance(low, int):
        step = (int(high) - low) // BINS + 1
        return np.array(range(low, int(high) + step + 1, step), np.float64) - 0.5
    return np.linspace(low, high if high > low else low + 1, BINS + 1)


def _samples(run: Run) -> Iterator[Element]:
    rows, job = run._first_rows(SAMPLES), run._task
    if (sheet := job.sheet(rows, run.seed)) is not None:
        sheet.save(png := io.BytesIO(), "PNG")
        source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
        yield pages.tag("img", src=source, alt="The first items", style="max-height: 700px")
    names = [name for name in rows[0] if not isinstance(rows[0][name], bytes | np.ndarray)]
    shown = (
        [f"{row[name]:.4g}" if isinstance(row[name], float) else str(row[name])[:120] for name in names] for row in rows
    )
    yield pages.table(names, shown)
