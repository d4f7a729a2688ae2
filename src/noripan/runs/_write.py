"""Write a run, on threads, on processes or on a cluster."""

import logging
import os
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import pyarrow as pa

from noripan._core import batch, checks
from noripan._core.errors import InputError, warn
from noripan._core.files import PathLike
from noripan._core.version import VERSION
from noripan.runs import _folder, _processes, _rows, _shards
from noripan.runs._function import Own
from noripan.runs._job import Job
from noripan.runs._jobs import make_job
from noripan.runs._manifest import Manifest, Shard
from noripan.runs._places import open_store
from noripan.runs._run import Run

log = logging.getLogger("noripan")


def write(
    job: str | Callable[..., Any],
    out: PathLike,
    *,
    count: int | None = None,
    seed: int,
    first: int = 0,
    threads: int | None = None,
    scheduler: str | None = None,
    processes: int | None = None,
    keep: int | None = None,
    version: str | int | None = None,
    **parameters: Any,
) -> Run:
    """Write a job's items into a folder. The same call again resumes, and a larger `count` extends.

    No row is ever removed. After a larger `count` was begun and stopped, the earlier one works again, and the run
    then ends at the last row that was written. A lost or damaged manifest is rebuilt. An item that cannot be made is
    recorded with its cause: see `Run.failures`.

    Parameters
    ----------
    job : str or callable
        The name of a job, such as "maps.generate". Or your own `function(seed, first, count, **parameters)`, plain or
        `numba.njit`, which returns a dict or a named tuple of arrays with a row for each item. Item `i` must depend
        only on the parameters, the seed and `i`.
    out : str or os.PathLike
        The folder, or its fsspec URL, such as "s3://bucket/maps".
    count : int, optional
        How many items to draw. With `keep` it is the most, and may be left out.
    seed : int
        The seed of all the items.
    first : int, optional
        The index of the first item.
    threads : int, optional
        How many threads may share the work. The default is one for each core.
    scheduler : str, optional
        The address of a Dask scheduler, whose workers then make the shards.
    processes : int, optional
        Call your function in so many processes. That is for one that holds the GIL.
    keep : int, optional
        Draw until the run has so many rows.
    version : str or int, optional
        Your function's version, which you change when its rows do. The default is a hash of its code.
    **parameters
        The arguments of the job's own function, which are recorded. And `where`: a condition on a column or several,
        such as "path_length>=80". Only the items that pass are stored.

    Returns
    -------
    Run
        The finished run.

    Raises
    ------
    NoSolutionError
        If nearly all items fail, or `keep` finds none that pass for very long. The rows so far stay.

    Examples
    --------
    >>> import tempfile
    >>> import numpy as np
    >>> def squares(seed, first, count, power=2):
    ...     return {"value": np.arange(first, first + count) ** power}
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write(squares, folder, seed=1, where="value>50", keep=3).item(10)
    {'index': 10, 'value': 100}
    """
    if not isinstance(out, str | os.PathLike):
        raise InputError(f"out must be the path of a folder, not {checks.shown(out)}")
    store, keep = open_store(out), None if keep is None else checks.integer("keep", keep, 1, limit=True)
    if count is None and keep is None:
        raise InputError("a run needs a count of items to draw, or a number of them to keep")
    least, first = checks.items(keep if count is None else checks.integer("count", count, 1, limit=True), first)
    workers, task = batch.thread_count(threads), make_job(job, parameters, None if version is None else str(version))
    seed = checks.integer("seed", seed, -(2**31), checks.MAX_SEED)
    if processes is not None:
        workers = checks.integer("processes", processes, 1, batch.MAX_THREADS)
        if not isinstance(task, Own) or scheduler is not None:
            raise InputError("processes is for a function of your own, with no scheduler; threads share a built-in job")
    advance = batch.listener()
    with batch.reporting(None), ExitStack() as stack:
        schema = _rows.try_out(task, seed, range(first, first + least), workers)
        if isinstance(task, Own):
            task.shard_items = max(task.shard_items, -(-least // _folder.MAX_SHARDS))
        wanted = Manifest(task.name, task.version, VERSION, task.parameters, task.input_hashes(), seed, first, least, 1)
        wanted.function, wanted.shard_items = task.record, task.shard_items
        _folder.require_room(wanted)
        folder = stack.enter_context(_folder.writing(store, wanted, task, keep, endless=count is None))
        if processes is not None and isinstance(task, Own):
            stack.enter_context(_processes.calling_in(workers, task))

        def land(shard: Shard, staged: str) -> None:
            folder.land(shard, staged)
            advance(shard.items if keep is None else shard.rows)

        whole = [folder.manifest.shards[number] for number in folder.manifest.whole()]
        advance(sum(shard.items if keep is None else shard.rows for shard in whole))
        if scheduler is None:
            _on_threads(task, schema, folder, land, workers)
        else:
            from noripan.runs import _cluster

            _cluster.run(scheduler, task, schema, folder, land)
    run = Run(out, function=task.functions)
    if run.failed:
        index, cause = next(run.failures())
        log.warning("%s of %s items could not be made; item %d: %s", f"{run.failed:,}", f"{run.count:,}", index, cause)
    if keep is not None and run.rows < keep:
        warn(f"only {run.rows:,} of {run.count:,} items passed, and not {keep:,}; a larger count draws more")
    return run


def _on_threads(
    job: Job, schema: pa.Schema, folder: _folder.Folder, land: Callable[[Shard, str], None], threads: int
) -> None:
    """Each thread makes whole shards. When there are few shards, or any may be the last, the threads share each one."""
    missing, order, olds = folder.missing(), replace(folder.manifest, shards={}), dict(folder.manifest.shards)
    cores = threading.Semaphore(threads)

    def make(number: int, threads: int) -> None:
        with cores:
            rows = _shards.make(job, order, folder.store, number, olds.get(number), threads)
        land(*_shards.stage(rows, schema, order, folder.store, number))

    alone = len(missing) if len(missing) < 2 * threads else int(folder.keep is not None)
    for number in missing[:alone]:
        make(number, threads)
    if rest := missing[alone:]:
        spare = threads if folder.store.waits else 0  # they make shards while others are being sent
        batch.each(lambda index: make(rest[index], 1), len(rest), min(threads + spare, batch.MAX_THREADS))
