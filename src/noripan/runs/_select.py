"""Choose rows. Shards go one at a time into a DuckDB table of a few numbers a row, which spills to the disk."""

import math
import os
import tempfile
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa

from noripan._core import batch, checks
from noripan._core.arrays import Array
from noripan._core.conditions import Condition
from noripan._core.errors import InputError
from noripan.runs import _columns, _distinct, _shards
from noripan.runs._job import Job
from noripan.runs._manifest import Shard

MEMORY, MOST_THREADS = "400MB", 4
FINEST = 1024  # the most cells along each metric of a spread
SCRAMBLE = "* 2654435761 % 4294967296"  # puts neighboring cells far apart in an order


@dataclass(frozen=True)
class Choice:
    where: Sequence[Condition] = ()
    distinct: bool | str = False
    best: str | None = None
    count: int | None = None
    spread: Sequence[str] | None = None
    within: Sequence[range] | None = None  # in order, and apart

    def among(self, spans: Sequence[range]) -> "Choice":
        joined: list[range] = []
        for span in sorted(spans, key=lambda span: span.start):
            last = joined.pop() if joined and span.start <= joined[-1].stop else span
            joined.append(range(last.start, max(last.stop, span.stop)))
        return replace(self, within=joined)

    def reaches(self, first: int, count: int) -> bool:
        if self.within is None:
            return True
        at = bisect_left(self.within, first + 1, key=lambda span: span.stop)
        return at < len(self.within) and self.within[at].start < first + count


def select(choice: Choice, job: Job, shards: Sequence[Shard], read: Callable[[Shard], pa.Table]) -> Array:
    import duckdb

    if not (shards := [shard for shard in shards if shard.rows]):
        return np.empty(0, np.uint64)
    sample = read(shards[0])[:1]
    numbers = _numbers(choice, _columns.metrics_of(sample.schema))
    grids, others = _identifying(choice.distinct, job, sample)
    threads = min(batch.thread_count(None), MOST_THREADS)
    settings: dict[str, Any] = {"memory_limit": MEMORY, "threads": threads}
    advance = batch.listener()

    def add(at: int) -> None:
        if not len(table := _passing(read(shards[at]), choice, numbers)):
            return
        columns = {"item": table["index"]} | {alias: table[name] for alias, name in numbers.items()}
        parts = [_distinct.least_forms(job, table, grids)] if grids else [table[name] for name in others]
        columns |= {f"part{at}": part for at, part in enumerate(parts)}
        joined = "part0" if grids else f"[{', '.join(f'part{at}::varchar' for at in range(len(parts)))}]::varchar"
        picked = ["item", *numbers, *[f"md5_number({joined})"] * bool(parts)]
        with database.cursor() as cursor:
            cursor.register("shard", pa.table(columns))
            cursor.execute(f"insert into rows select {', '.join(picked)} from shard")
        advance(shards[at].rows)

    try:
        with (
            tempfile.TemporaryDirectory() as scratch,
            duckdb.connect(os.path.join(scratch, "rows"), config=settings) as database,
        ):
            database.execute("set enable_progress_bar = false; set preserve_insertion_order = false")
            kinds = {
                alias: "double" if pa.types.is_floating(sample[name].type) else "hugeint"
                for alias, name in numbers.items()
            }
            kinds |= {"form": "uhugeint"} if grids or others else {}
            database.execute(f"create table rows (item ubigint{''.join(f', {k} {v}' for k, v in kinds.items())})")
            with batch.reporting(None):
                batch.each(add, len(shards), threads)
            return _query(database, choice)
    except duckdb.Error as error:
        raise InputError(f"the selection failed: {str(error).partition(chr(10))[0]}") from error


def _numbers(choice: Choice, metrics: list[str]) -> dict[str, str]:
    """The metrics that the query needs, under names of its own."""
    for condition in choice.where:
        checks.choice("a filter's metric", condition.metric, ["index", *metrics])
    numbers = {}
    if choice.best is not None:
        name = choice.best.removeprefix("-") if isinstance(choice.best, str) else choice.best
        numbers["worth"] = checks.choice("best", name, metrics)
    if choice.spread is not None:
        if not isinstance(choice.spread, list | tuple) or len(choice.spread) != 2 or choice.count is None:
            raise InputError("spread must name two metrics, and needs a count")
        numbers |= {
            alias: checks.choice("spread", name, metrics) for alias, name in zip("xy", choice.spread, strict=True)
        }
    return numbers


def _identifying(distinct: bool | str, job: Job, sample: pa.Table) -> tuple[list[str], list[str]]:
    """The grids that tell rows apart, or else the other columns that do."""
    if not isinstance(distinct, str):
        if not checks.flag("distinct", distinct):
            return [], []
        grids = list(job.grids(sample))
        return grids, [] if grids else list(job.content) or sample.column_names[1:]
    name = checks.choice("distinct", distinct, sample.column_names[1:])
    return ([name], []) if name in job.grids(sample) else ([], [name])


def _passing(table: pa.Table, choice: Choice, numbers: dict[str, str]) -> pa.Table:
    """A row that has no number to be ranked or placed by is left out."""
    tests = [each.passes(table[each.metric].to_numpy()) for each in choice.where]
    for alias, name in numbers.items():
        values = table[name].to_numpy()
        tests.append(~np.isnan(values) if alias == "worth" else np.isfinite(values))
    if choice.within is not None:
        starts, lasts = np.array([(span.start, span.stop - 1) for span in choice.within], np.uint64).T
        at = np.searchsorted(lasts, indexes := _shards.indexes(table))
        tests.append((at < len(starts)) & (indexes >= starts[np.minimum(at, len(starts) - 1)]))
    passes = np.logical_and.reduce(tests)
    return table if np.all(passes) else table.filter(passes)


def _query(database: Any, choice: Choice) -> Array:
    order = "item" if choice.best is None else f"worth {'asc' if choice.best.startswith('-') else 'desc'}, item"
    source = "rows"
    if choice.distinct:
        repeated = "form in (select form from rows group by form having count(*) > 1)"
        later = f"row_number() over (partition by form order by {order}) > 1"
        database.execute(f"create table copies as select item from rows where {repeated} qualify {later}")
        source = "(select * from rows anti join copies using (item))"
    limit = "" if choice.count is None else f"limit {choice.count}"
    if choice.spread is not None and choice.count is not None:
        cell = _cell(database, source, choice.count)
        turn = f"row_number() over (partition by {cell} order by {order})"
        source = f"(select *, {turn} as turn from {source} order by turn, ({cell}) {SCRAMBLE} {limit})"
    return np.asarray(database.execute(f"select item from {source} order by {order} {limit}").fetchnumpy()["item"])


def _cell(database: Any, source: str, count: int) -> str:
    """A row's cell in a grid over both metrics' ranges. The grid is just fine enough that `count` cells hold a row."""
    fine = []
    for name in "xy":  # in halves, so that no difference overflows
        low, high = database.execute(f"select min({name}) / 2, max({name}) / 2 from {source}").fetchone()
        share = f"({name} / 2 - '{low or 0!r}'::double) / '{(high or 0) - (low or 0) or 1!r}'::double"
        fine.append(f"least(floor({share} * {FINEST}), {FINEST - 1})::bigint")
    x, y = database.execute(f"select distinct {fine[0]} as x, {fine[1]} as y from {source}").fetchnumpy().values()

    def filled(side: int) -> int:
        return len(np.unique(x * side // FINEST * side + y * side // FINEST))

    sides = range(min(math.isqrt(count - 1) + 1, FINEST), FINEST + 1)
    side = sides[min(bisect_left(sides, min(count, len(x)), key=filled), len(sides) - 1)]
    return f"{fine[0]} * {side} // {FINEST} * {side} + {fine[1]} * {side} // {FINEST}"
