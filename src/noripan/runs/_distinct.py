"""For each row, bytes that are equal for duplicates, be they mirrored or turned."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from noripan._core import batch
from noripan._core.arrays import Array
from noripan.runs import _columns
from noripan.runs._job import Job

BYTES_AT_ONCE = 1 << 19  # of unpacked grids, so that they stay in the cache


def least_forms(job: Job, table: pa.Table, names: Sequence[str]) -> pa.ChunkedArray:
    """The least of the forms that the named grids take when they are turned and mirrored together."""
    size = sum(grid.nbytes for grid in job.grids(table[:1]).values())
    parts, step = [], max(1, BYTES_AT_ONCE // size)
    for start in range(0, len(table), step):
        batch.check_canceled()
        grids = job.grids(table[start : start + step])
        forms = map(_as_strings, _forms([grids[name] for name in names]))
        least = next(forms).copy()
        for form in forms:
            np.copyto(least, form, where=form < least)
        parts.append(_columns.to_table({"form": least.view(np.uint8).reshape(len(least), -1)})["form"].chunk(0))
    return pa.chunked_array(parts)


def _forms(grids: list[Array]) -> Iterator[list[Array]]:
    """A grid that is not square has four forms, since the other four have another shape."""
    sides = [grids]
    if all(grid.shape[1] == grid.shape[2] for grid in grids):
        sides.append([np.ascontiguousarray(grid.swapaxes(1, 2)) for grid in grids])
    for side in sides:
        for form in side, [np.ascontiguousarray(grid[:, :, ::-1]) for grid in side]:
            yield form
            yield [grid[:, ::-1] for grid in form]


def _as_strings(grids: list[Array]) -> Array:
    rows = [np.ascontiguousarray(grid).reshape(len(grid), -1) for grid in grids]
    joined = np.hstack([np.packbits(row, axis=1) if row.dtype == np.bool_ else row.view(np.uint8) for row in rows])
    return joined.view(f"S{joined.shape[1]}")[:, 0]
