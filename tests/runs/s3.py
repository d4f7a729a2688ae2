"""Runs on a real S3 server. `make test-platforms` runs this file."""

import json
import os
import time
from contextlib import ExitStack

import polars as pl
import pytest
from generators import tiles
from s3_server import SECRET, Server
from support import ROOT, noripan
from systems import started

from noripan import runs

COUNT = 4_000_000
COMMAND = ["match3", "simulate", "jelly", "--bot", "random", "--seed", "1", "--count", str(COUNT), "--out"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    with pytest.MonkeyPatch.context() as patch:
        for name, value in server.environment.items():
            patch.setenv(name, value)
        try:
            server.start()
            yield server
        finally:
            server.kill()


def shards(server, name):
    return server.files.glob(f"runs/{name}/*.parquet")


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None, "the process ended first"
        time.sleep(0.02)


def test_a_killed_writer_and_a_restarted_server(server, tmp_path):
    url = "s3://runs/games"
    with started("-m", "noripan", *COMMAND, url, "--threads", 1, cwd=tmp_path) as writer:
        wait_for(lambda: shards(server, "games"), writer)
        second = noripan(*COMMAND, url, cwd=tmp_path)
        assert second.returncode == 2 and "another process is writing s3://runs/games" in second.stderr
    landed = len(shards(server, "games"))
    stopped = runs.Run(url)
    assert 0 < stopped.rows == sum(map(len, stopped.tables())) < COUNT
    with started("-m", "noripan", *COMMAND, url, "--threads", 1, cwd=tmp_path) as writer:
        wait_for(lambda: len(shards(server, "games")) > landed + 1, writer)
        server.kill()
        server.start()
        assert writer.wait(600) in (0, 2)  # the client's own retries may outlast the restart
    done = noripan(*COMMAND, url, cwd=tmp_path)
    assert done.returncode == 0 and not list(tmp_path.iterdir()), done.stderr
    assert noripan(*COMMAND, tmp_path / "disk").returncode == 0
    expected = {each.name: each.read_bytes() for each in (tmp_path / "disk").iterdir() if each.name != "_lock"}
    assert {name.rpartition("/")[2]: server.files.cat(name) for name in server.files.ls(url)} == expected
    assert runs.Run(url).verify() == []


def test_dask_workers_with_no_shared_disk(server, tmp_path):
    found = tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", found]
    with ExitStack() as stack:
        scheduler = stack.enter_context(started("-m", "distributed.cli.dask_scheduler", "--port", 0, *local))
        wait_for(lambda: found.exists() and found.read_text("utf-8").endswith("}"), scheduler)
        for name in "ab":
            (tmp_path / name).mkdir()
            environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT / "tests"), str(ROOT / "src")])}
            worker = "distributed.cli.dask_worker", "--nthreads", 1, "--no-nanny", "--local-directory", ".", *local
            stack.enter_context(started("-m", *worker, cwd=tmp_path / name, env=environment))
        settings = {"scheduler": json.loads(found.read_text("utf-8"))["address"], "where": "count>3", "unlucky": (9,)}
        for keep in 1000, 300_000:
            run = runs.write(tiles, "s3://runs/tiles", seed=1, keep=keep, **settings)
    assert (run.rows, run.failed, run.verify()) == (300_000, 1, []) and not list(tmp_path.rglob("*.parquet"))
    assert pl.scan_parquet("s3://runs/tiles/*.parquet").select(pl.len()).collect().item() == 300_000


def test_mistakes_name_their_cause_and_no_key(server, monkeypatch):
    command = "maps", "generate", "--count", 5, "--seed", 1, "--out"
    done = noripan(*command, "s3://runs/ready")
    assert done.returncode == 2 and "is a file" in done.stderr
    done = noripan(*command, f"s3://key:{SECRET}@runs/maps")
    assert done.returncode == 2 and SECRET not in done.stderr
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong-secret")
    done = noripan(*command, "s3://runs/maps")
    assert done.returncode == 2 and "s3://runs/maps" in done.stderr and "wrong-secret" not in done.stderr
    assert len(done.stderr.splitlines()) == 1
