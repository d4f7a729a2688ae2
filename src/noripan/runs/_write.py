"""Write a run, on threads or on a cluster."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from noripan._core import batch, checks, files
from noripan._core.errors import InputError, LimitError
from noripan._core.files import PathLike
from noripan._core.version import VERSION
from noripan.runs import _folder, _shards
from noripan.runs._job import Job, make_job
from noripan.runs._manifest import Manifest, Shard
from noripan.runs._run import Run

MAX_SHARDS = 200_000  # keeps the manifest under the size that `documents` reads


def write(
    job: str,
    out: PathLike,
    *,
    count: int,
    seed: int,
    first: int = 0,
    threads: int | None = None,
    scheduler: str | None = None,
    **parameters: Any,
) -> Run:
    """Write a job's items into a folder. The same call again resumes, and a larger `count` extends.

    No row is ever removed. After a larger `count` was begun and stopped, the earlier one works again, and the run
    then ends at the last row that was written. A lost or damaged manifest is rebuilt.

    Parameters
    ----------
    job : str
        The name of a job, such as "maps.generate".
    out : str or os.PathLike
        The folder.
    count : int
        How many items to make.
    seed : int
        The seed of all the items.
    first : int, optional
        The index of the first item.
    threads : int, optional
        How many threads may share the work. The default is one for each core.
    scheduler : str, optional
        The address of a Dask scheduler, whose workers then make the shards.
    **parameters
        The arguments of the job's own function.

    Returns
    -------
    Run
        The finished run.
    """
    if not isinstance(out, str | os.PathLike):
        raise InputError(f"out must be the path of a folder, not {checks.shown(out)}")
    files.require_path(out)
    count, first = checks.items(checks.integer("count", count, 1, limit=True), first)
    workers, task = batch.thread_count(threads), make_job(job, parameters)
    seed = checks.integer("seed", seed, -(2**31), checks.MAX_SEED)
    if count > MAX_SHARDS * task.shard_items:
        raise LimitError(
            f"a run of this job holds at most {MAX_SHARDS * task.shard_items:,} items; split it by `first`"
        )
    advance = batch.listener()
    with batch.reporting(None):
        task.columns(seed, first + count - 1, 1, 1)  # bad parameters must fail before there is a folder
        settings = task.parameters, task.input_hashes(), seed, first, count, task.shard_items
        with _folder.writing(Path(out), Manifest(job, task.version, VERSION, *settings), task) as folder:

            def land(shard: Shard, staged: str) -> None:
                folder.land(shard, staged)
                advance(shard.items)

            advance(sum(folder.manifest.span(number)[1] for number in folder.manifest.whole()))
            if scheduler is None:
                _on_threads(task, folder, land, workers)
            else:
                from noripan.runs import _cluster

                _cluster.run(scheduler, folder, land)
    return Run(out)


def _on_threads(job: Job, folder: _folder.Folder, land: Callable[[Shard, str], None], threads: int) -> None:
    """Each thread makes whole shards. When there are fewer shards than threads, the threads share each one."""
    missing = folder.missing()

    def make(number: int, threads: int) -> None:
        land(*_shards.stage(job, folder.manifest, folder.path, number, threads))

    if len(missing) < 2 * threads:
        for number in missing:
            make(number, threads)
    else:
        batch.each(lambda index: make(missing[index], 1), len(missing), threads)
