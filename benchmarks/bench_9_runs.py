"""Writing a run against making the same rows in memory, on S3 against a disk, and on Dask against threads."""

import atexit
import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
from suite import COSTS, OURS, Benchmark, Side

from noripan import jit, maps, runs

MAPS = {"width": 32, "height": 32, "fraction": 0.4, "seed": 1}
COUNT, CHUNK = 12 << 15, 2048


class Made(NamedTuple):
    walls: Any
    dead_ends: Any


@numba.njit(nogil=True)
def own(seed: int, first: int, count: int, width: int, height: int, fraction: float) -> Made:
    made = Made(np.empty((count, height, width), np.bool_), np.empty(count, np.int32))
    for row in range(count):
        made.walls[row] = jit.maps.scatter(width, height, fraction, seed, first + row)
        made.dead_ends[row] = jit.maps.measure(made.walls[row]).dead_ends
    return made


def scratch() -> str:
    atexit.register(shutil.rmtree, folder := tempfile.mkdtemp(), ignore_errors=True)
    return folder


def written(job: Any = "maps.generate", place: str = "", cpu: bool = False, **options: Any) -> Side:
    """With `cpu`, its time is this process's CPU time, which leaves out a server's."""
    place = place or scratch()

    def write() -> tuple[runs.Run, float]:
        started = time.process_time()
        made = runs.write(job, f"{place}/{secrets.token_hex(4)}", count=COUNT, **MAPS, **options)
        return made, time.process_time() - started

    def dead_ends(result: tuple[runs.Run, float]) -> int:
        return sum(int(table["dead_ends"].to_numpy().sum()) for table in result[0].tables())

    return Side(write, COUNT, dead_ends, (lambda result: result[1]) if cpu else None)


def in_memory(chunk: Callable[[int], Any]) -> Side:
    def make() -> int:
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(lambda first: int(chunk(first).dead_ends.sum()), range(0, COUNT, CHUNK)))

    return Side(make, COUNT)


def to_disk() -> dict[str, Side]:
    def chunk(first: int) -> Any:
        return maps.measure(maps.scatter(**MAPS, first=first, count=CHUNK, threads=1), threads=1)

    return {OURS: written(threads=2), "in memory": in_memory(chunk)}


def own_to_disk() -> dict[str, Side]:
    return {OURS: written(own, threads=2), "in memory": in_memory(lambda first: own(first=first, count=CHUNK, **MAPS))}


def to_s3() -> dict[str, Side]:
    from s3_server import Server

    server = Server(Path(scratch()))
    os.environ.update(server.environment)
    server.start()
    atexit.register(server.kill)
    return {OURS: written(place="s3://runs", cpu=True, threads=2), "to disk": written(cpu=True, threads=2)}


def on_dask() -> dict[str, Side]:
    from distributed import LocalCluster

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    atexit.register(cluster.close)
    ours = written(scheduler=cluster.scheduler_address)
    return {OURS: ours, "two threads": written(threads=2)}


def run(name: str, beside: str, sides: Callable[[], dict[str, Side]]) -> Benchmark:
    return Benchmark(COSTS, f"A 32×32 map in a run, {name}", (beside,), sides, int.__eq__, slow=True)


BENCHMARKS = [
    run("on two threads", "in memory", to_disk),
    run("by a user's Numba function", "in memory", own_to_disk),
    *([run("to S3, in CPU time", "to disk", to_s3)] if shutil.which("weed") else []),
    *([run("on two Dask workers", "two threads", on_dask)] if find_spec("distributed") else []),
]
