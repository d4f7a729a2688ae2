"""Whatever stops a run, the same command finishes it with the rows of an undisturbed one."""

import builtins
import errno
import io
import itertools
import json
import os
import signal
import time
from contextlib import ExitStack

import psutil
import pyarrow.parquet as pq
import pytest
from support import noripan
from systems import CTRL_C_OR_SIGTERM, KILL, posix_only, started, stop

from noripan import InputError, runs
from noripan.runs import _maps

COUNT = 1_500_000
COMMAND = ["match3", "simulate", "jelly", "--bot", "random", "--seed", "1", "--count", str(COUNT), "--out"]


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None, "the process ended first"
        time.sleep(0.005)


def shards(path):
    return {each.name: each.read_bytes() for each in path.glob("*.parquet")}


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    path = tmp_path_factory.mktemp("undisturbed")
    assert noripan(*COMMAND, path).returncode == 0
    return shards(path)


@pytest.mark.subprocess
def test_killed_and_interrupted_writers(tmp_path, undisturbed):
    for how in (KILL, signal.SIGINT, KILL):
        before = len(shards(tmp_path))  # a new one shows that the writer has the lock
        with started("-m", "noripan", *COMMAND, tmp_path, "--threads", 2) as writer:
            wait_for(lambda before=before: len(list(tmp_path.glob("*.parquet"))) > before, writer)
            (paused := psutil.Process(writer.pid)).suspend()
            second = noripan(*COMMAND, tmp_path)
            assert second.returncode == 2 and "another process" in second.stderr
            stop(writer, how)
            if how != KILL:
                paused.resume()
            assert (writer.wait() == 130) == (how != KILL)
        assert not runs.Run(tmp_path).complete and 0 < len(pq.read_table(tmp_path)) < COUNT
    assert noripan(*COMMAND, tmp_path).returncode == 0
    assert shards(tmp_path) == undisturbed and not list(tmp_path.glob(".*"))


@posix_only
def test_the_lock_is_the_one_that_the_first_release_takes(tmp_path):
    import fcntl

    with open(tmp_path / "_lock", "ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with pytest.raises(InputError, match="another process"):
            runs.write("maps.generate", tmp_path, count=1, seed=1, width=6, height=6, fraction=0.4)


@pytest.mark.subprocess
@pytest.mark.parametrize("how", [*CTRL_C_OR_SIGTERM, KILL])
def test_a_mistaken_count_is_stopped(tmp_path, how):
    command = ["match3", "simulate", "jelly", "--bot", "random", "--out", tmp_path, "--count"]
    assert noripan(*command, 1000).returncode == 0
    before = pq.read_table(tmp_path)
    with started("-m", "noripan", *command, 10**9, "--threads", 2) as writer:
        wait_for((tmp_path / "part-00000001.parquet").exists, writer)
        stop(writer, how)
        writer.wait()
    rows, after = runs.Run(tmp_path).rows, pq.read_table(tmp_path)
    assert after["index"].to_pylist() == list(range(rows)) and after.slice(0, 1000) == before
    assert f"holds {rows:,} rows: the 1,000 asked for" in noripan(*command, 1000).stdout
    assert runs.Run(tmp_path).verify() == [] and not list(tmp_path.glob(".*"))


@pytest.mark.subprocess
def test_a_dask_cluster_that_loses_a_worker(tmp_path, undisturbed):
    run, found = tmp_path / "run", tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", found]
    with ExitStack() as stack:
        scheduler = stack.enter_context(started("-m", "distributed.cli.dask_scheduler", "--port", 0, *local))
        wait_for(lambda: found.exists() and found.read_text("utf-8").endswith("}"), scheduler)
        worker = ["distributed.cli.dask_worker", "--nthreads", 1, "--no-nanny", "--local-directory", tmp_path, *local]
        workers = [stack.enter_context(started("-m", *worker)) for _ in range(2)]
        address = json.loads(found.read_text("utf-8"))["address"]
        writer = stack.enter_context(started("-m", "noripan", *COMMAND, run, "--scheduler", address))
        wait_for(lambda: len(list(run.glob("*.parquet"))) >= 3, writer)
        workers[0].kill()
        assert writer.wait(300) == 0
    assert shards(run) == undisturbed and runs.Run(run).verify() == []


class FullDisk(io.BufferedWriter):
    def write(self, data):
        super().write(memoryview(data)[:10])
        raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("stays_full", [False, True])
def test_failing_each_write_in_turn(tmp_path, monkeypatch, stays_full):
    monkeypatch.setattr(_maps, "MOST_ITEMS", 10)

    def write(path):
        for count in (15, 35):
            run = runs.write("maps.generate", path, count=count, seed=1, threads=1, width=6, height=6, fraction=0.4)
        return run

    expected = shards(write(tmp_path / "whole").path)
    for failing in itertools.count():
        calls = itertools.count()

        def fails(failing=failing, calls=calls):
            call = next(calls)
            return call == failing or (stays_full and call > failing)

        def flaky(function):
            def call(*arguments):
                if fails():
                    raise OSError(errno.ENOSPC, "No space left on device")
                return function(*arguments)

            return call

        def flaky_open(path, mode="r", *arguments, real=open, **options):
            return (
                FullDisk(io.FileIO(path, "x")) if mode == "xb" and fails() else real(path, mode, *arguments, **options)
            )

        path = tmp_path / str(failing)
        with monkeypatch.context() as patch:
            for name in ("fsync", "replace"):
                patch.setattr(os, name, flaky(getattr(os, name)))
            patch.setattr(builtins, "open", flaky_open)
            patch.setattr(io, "open", flaky_open)
            try:
                write(path)
                break
            except InputError as error:
                assert "No space" in str(error)
        assert all(len(pq.read_table(each)) in (5, 10) for each in path.glob("*.parquet"))
        run = runs.write("maps.generate", path, count=35, seed=1, width=6, height=6, fraction=0.4)
        assert shards(path) == expected and run.verify() == []
    assert failing > 25
