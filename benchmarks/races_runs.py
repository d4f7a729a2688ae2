"""Writing a run against making the same rows in memory, and on two Dask workers against two threads."""

import atexit
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import Any

from race import OURS, Race, Side

from noripan import maps, runs

MAPS = {"width": 32, "height": 32, "fraction": 0.4, "seed": 1}
COUNT, CHUNK = 12 << 15, 2048


def written(**options: Any) -> Side:
    scratch = tempfile.TemporaryDirectory()
    atexit.register(scratch.cleanup)

    def write() -> runs.Run:
        return runs.write("maps.generate", tempfile.mkdtemp(dir=scratch.name), count=COUNT, **MAPS, **options)

    return Side(write, COUNT, lambda run: sum(int(table["dead_ends"].to_numpy().sum()) for table in run.tables()))


def in_memory() -> int:
    def chunk(first: int) -> int:
        return int(maps.measure(maps.scatter(**MAPS, first=first, count=CHUNK, threads=1), threads=1).dead_ends.sum())

    with ThreadPoolExecutor(2) as pool:
        return sum(pool.map(chunk, range(0, COUNT, CHUNK)))


def to_disk() -> dict[str, Side]:
    return {OURS: written(threads=2), "in memory": Side(in_memory, COUNT)}


def on_dask() -> dict[str, Side]:
    from distributed import LocalCluster

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    atexit.register(cluster.close)
    ours = written(scheduler=cluster.scheduler_address)
    return {OURS: ours, "two threads": written(threads=2)}


RACES = [
    Race(
        "a run of 32x32 maps on two threads",
        ("in memory",),
        to_disk,
        0.8,
        int.__eq__,
        quick=False,
    )
]
if find_spec("distributed"):
    RACES.append(
        Race("a run of 32x32 maps on two Dask workers", ("two threads",), on_dask, 0.75, int.__eq__, quick=False)
    )
