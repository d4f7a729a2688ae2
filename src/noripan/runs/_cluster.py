"""Make a run's shards on Dask workers that reach its storage."""

import pickle
import queue
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

import pyarrow as pa

from noripan._core.errors import InputError
from noripan.runs import _rows, _shards
from noripan.runs._folder import Folder
from noripan.runs._job import Job
from noripan.runs._jobs import stored_job
from noripan.runs._manifest import NAME, Manifest, Shard
from noripan.runs._processes import pickled
from noripan.runs._store import Store, explained

TASKS_PER_THREAD = 2
CONNECT_SECONDS, WORKER_SECONDS = 10, 120

Land = Callable[[Shard, str], None]


def run(address: str, job: Job, schema: pa.Schema, folder: Folder, land: Land) -> None:
    try:
        import distributed
    except ImportError:
        raise InputError('a scheduler needs Dask: pip install "noripan[dask]"') from None
    # As bytes, so that the scheduler never needs the user's modules.
    order = pickled(
        (replace(folder.manifest, shards={}), folder.store.absolute(), schema, job.functions, dict(job.arguments))
    )
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot reach the Dask scheduler at {address}: {error}") from None
    with client:
        try:
            _feed(client, order, folder, land)
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise InputError(f"the run on {address} stopped, and the same command resumes it: {cause}") from error


def _feed(client: Any, order: bytes, folder: Folder, land: Land) -> None:
    """Keep a few tasks for each worker thread in flight. Dask itself moves those of a lost worker."""
    numbers, left = iter(missing := folder.missing()), len(missing)
    finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
    flying: set[Any] = set()
    while left:
        if not (threads := sum(client.nthreads().values())):
            client.wait_for_workers(1, WORKER_SECONDS)
            continue
        for number in islice(numbers, max(0, TASKS_PER_THREAD * threads - len(flying))):
            old = folder.manifest.shards.get(number)
            flying.add(future := client.submit(make_shard, order, number, old, client.id, pure=False))
            future.add_done_callback(finished.put)
        try:
            future = finished.get(timeout=1)
        except queue.Empty:
            continue
        land(*future.result())
        flying.remove(future)
        left -= 1


@lru_cache(maxsize=1)
def _opened(order: bytes, run_id: str) -> tuple[Job, Manifest, Store, pa.Schema]:
    """A worker loads and hashes its input files once for each time that a run is started."""
    try:
        run, store, schema, functions, arguments = pickle.loads(order)
    except (ImportError, AttributeError) as error:
        raise InputError(f"a worker cannot import your function; install its module on every worker: {error}") from None
    job = stored_job(run, functions)
    if job.record is not None:
        job.arguments, job.chunk_items = arguments, _rows.chunk_items(run.shard_items)
    with explained(f"a worker cannot reach {store}"):
        if NAME not in store.sizes():
            raise InputError(f"a worker cannot see {store}: every worker must share that path, or have its credentials")
    if not job.repeats(run):
        raise InputError(
            f"a worker has other input files or code, or a Noripan that makes other rows than {run.noripan} does"
        )
    return job, run, store, schema


def make_shard(order: bytes, number: int, old: Shard | None, run_id: str) -> tuple[Shard, str]:
    """Runs on a worker."""
    job, run, store, schema = _opened(order, run_id)
    return _shards.stage(_shards.make(job, run, store, number, old, 1), schema, run, store, number)
