"""Make a run's shards on Dask workers that share its storage."""

import json
import queue
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from noripan._core.errors import InputError
from noripan.runs import _shards
from noripan.runs._folder import Folder
from noripan.runs._job import Job, make_job
from noripan.runs._manifest import NAME, Manifest, Shard

TASKS_A_THREAD = 2
CONNECT_SECONDS, WORKER_SECONDS = 10, 120


def run(address: str, folder: Folder, land: Callable[[Shard, str], None]) -> None:
    try:
        import distributed
    except ImportError:
        raise InputError('a scheduler needs Dask: pip install "noripan[dask]"') from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot reach the Dask scheduler at {address}: {error}") from None
    with client:
        try:
            _feed(client, folder, land)
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise InputError(f"the run on {address} stopped, and the same command resumes it: {cause}") from error


def _feed(client: Any, folder: Folder, land: Callable[[Shard, str], None]) -> None:
    """Keep a few tasks for each worker thread in flight. Dask itself moves those of a lost worker."""
    numbers, left = iter(missing := folder.missing()), len(missing)
    order, path = replace(folder.manifest, shards={}), folder.path.resolve()
    finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
    flying: set[Any] = set()
    while left:
        if not (threads := sum(client.nthreads().values())):
            client.wait_for_workers(1, WORKER_SECONDS)
            continue
        for number in islice(numbers, max(0, TASKS_A_THREAD * threads - len(flying))):
            flying.add(future := client.submit(make_shard, order, path, number, client.id, pure=False))
            future.add_done_callback(finished.put)
        try:
            future = finished.get(timeout=1)
        except queue.Empty:
            continue
        land(*future.result())
        flying.remove(future)
        left -= 1


@lru_cache(maxsize=1)
def _job_and_inputs(name: str, parameters: str, run_id: str) -> tuple[Job, dict[str, str]]:
    """A worker loads and hashes its input files once for each time that a run is started."""
    job = make_job(name, json.loads(parameters))
    return job, job.input_hashes()


def make_shard(order: Manifest, folder: Path, number: int, run_id: str) -> tuple[Shard, str]:
    """Runs on a worker."""
    job, inputs = _job_and_inputs(order.job, json.dumps(order.parameters), run_id)
    if not (folder / NAME).exists():
        raise InputError(f"a worker cannot see {folder}: every worker must share that path")
    if job.version != order.algorithm or inputs != order.inputs:
        raise InputError(
            f"a worker has other input files, or a Noripan that makes other rows than {order.noripan} does"
        )
    return _shards.stage(job, order, folder, number, 1)
