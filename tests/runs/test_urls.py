"""Runs at URLs, on fsspec's file system in memory. s3.py tries a real server."""

import pickle
import secrets
import sys
import time
import traceback
from dataclasses import replace
from pathlib import Path

import fsspec
import pytest
from fsspec.implementations.memory import MemoryFileSystem
from support import noripan

from noripan import InputError, flood, maps, runs
from noripan.cli import _run_output
from noripan.cli import _runs as commands
from noripan.runs import _claim, _folder, _maps, _shards

MEMORY = fsspec.filesystem("memory")


@pytest.fixture
def url(monkeypatch, tmp_path):
    monkeypatch.setattr(_maps, "MOST_ITEMS", 100)
    monkeypatch.setattr(_claim, "SECONDS_BETWEEN_BEATS", 0.01)
    monkeypatch.chdir(tmp_path)
    return f"memory://{secrets.token_hex(4)}/maps"


def write(place, count=450):
    return runs.write("maps.generate", place, count=count, seed=5, width=13, height=9, fraction=0.4)


def contents(url):
    return {name.rpartition("/")[2]: data for name, data in MEMORY.cat(MEMORY.ls(url, detail=False)).items()}


def test_a_run_at_a_url_has_the_files_of_one_on_a_disk(url, tmp_path):
    for count in 30, 450:
        run = write(url, count)
    assert not list(tmp_path.iterdir()) and run.path == url and pickle.loads(pickle.dumps(run)).verify() == []
    write((tmp_path / "disk").as_uri())
    assert contents(url) == {each.name: each.read_bytes() for each in (tmp_path / "disk").glob("[!_]*")} | {
        "_manifest.json": (tmp_path / "disk" / "_manifest.json").read_bytes()
    }
    MEMORY.rm(f"{url}/_manifest.json")
    commands.rebuild(folder := _run_output.path(url))
    commands.export(folder, out=Path("best"), best="loops", count=1)
    commands.report(folder, Path("report.html"))
    assert len(list(Path("best").iterdir())) == 1 and runs.Run(url).rows == 450


def test_what_is_not_a_run_is_left_alone(url):
    MEMORY.pipe(f"{url}/notes.txt", b"mine")
    for place, cause in (url, "holds other files"), (f"{url}/notes.txt", "is a file"):
        with pytest.raises(InputError, match=cause):
            write(place)
    assert contents(url) == {"notes.txt": b"mine"}


def test_a_second_writer_is_refused(url):
    run = write(url, 30)
    with _folder.writing(run._store, run._manifest, run._task), pytest.raises(InputError, match="another process"):
        write(url)
    assert write(url).rows == 450 and not any(name.startswith("_lock") for name in contents(url))


@pytest.mark.parametrize("silent", [0, 3600])
def test_a_silent_writer_is_taken_over_and_does_no_harm(url, monkeypatch, silent):
    monkeypatch.setattr(_claim, "SECONDS_TO_LAPSE", silent or 0.1)
    run = write(url, 30)
    store, schema, wanted = run._store, next(run.tables()).schema, replace(run._manifest, count=50)
    with pytest.raises(InputError, match="taken over"), _folder.writing(store, wanted, run._task) as folder:
        store._claim._ended.set()
        store._claim._beating.join()
        store.create(store._claim._name + _claim.BEAT, str(time.time() - silent).encode())
        after = contents(write(url).path)
        rows = _shards.make(run._task, folder.manifest, store, 0, None, 1)
        folder.land(*_shards.stage(rows, schema, folder.manifest, store, 0))
    assert after.items() <= contents(url).items() and runs.Run(url).verify() == []


def test_failing_each_request_in_turn(url, monkeypatch):
    monkeypatch.setattr(_claim, "SECONDS_TO_LAPSE", 0)
    monkeypatch.setattr(_claim, "SECONDS_BETWEEN_BEATS", 60)
    expected = contents(write(url, 150).path)
    for failing in range(1000):
        place, left = write(f"{url}{failing}", 30).path, [failing]

        def flaky(method, left=left):
            def call(*arguments, **settings):
                left[0] -= 1
                if left[0] == -1:
                    raise RuntimeError("no answer")
                return method(*arguments, **settings)

            return call

        with monkeypatch.context() as patch:
            for name in "ls", "cat_file", "pipe_file", "cp_file", "rm_file":
                patch.setattr(MemoryFileSystem, name, flaky(getattr(MemoryFileSystem, name)))
            try:
                write(place, 150)
            except InputError as error:
                assert "no answer" in str(error)
        assert runs.Run(place).rows >= 30 and contents(write(place, 150).path) == expected
        if left[0] >= 0:
            break
    assert 20 < failing < 999


def test_credentials_stay_out_of_files_and_messages(url, monkeypatch):
    secret = "hunter%2F2"
    place = url.replace("://", f"://someone:{secret}@") + f"?token={secret}x"
    run = write(place, 30)
    assert repr(run) == f"Run({url!r})" and not any(b"hunter" in data for data in contents(place).values())

    def refuse(self, path, **settings):
        raise PermissionError(f"no access to {path} with hunter/2")

    monkeypatch.setattr(MemoryFileSystem, "ls", refuse)
    for attempt in write, runs.Run(place).verify, lambda place: maps.save([[0]], place):
        with pytest.raises(InputError) as refusal:
            attempt() if hasattr(attempt, "__self__") else attempt(place)
        assert "hunter" not in "".join(traceback.format_exception(refusal.value)).replace('with hunter/2")', "")


def test_a_scheme_without_its_package_says_what_to_install(url, monkeypatch):
    monkeypatch.setitem(sys.modules, "s3fs", None)
    monkeypatch.setitem(sys.modules, "gcsfs", None)
    monkeypatch.setattr(sys.modules["fsspec.registry"], "_registry", {})
    monkeypatch.setattr(sys.modules["fsspec.registry"], "registry", sys.modules["fsspec.registry"]._registry)
    for place, cause in (
        ("s3://b/maps", r'pip install "noripan\[s3\]"'),
        ("gs://b/maps", "gcsfs"),
        ("s4://b", "not known"),
    ):
        with pytest.raises(InputError, match=cause):
            write(place)


def test_no_url_becomes_a_local_folder(url, tmp_path):
    pack = flood.pack(levels=1, seed=1)
    for attempt in write, pack.save, lambda path: maps.save([[0]], path / "map.txt"):
        with pytest.raises(InputError, match="is a URL"):
            attempt(Path(url))
    assert not list(tmp_path.iterdir())


@pytest.mark.subprocess
@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("maps generate --count 2 --out memory://b/run", 0),
        ("crossword generate --count 2 --out memory://b/run", 0),
        ("maps generate --count 2 --format txt --out memory://b/run", 2),
        ("maps generate --out memory://b/map.txt", 2),
        ("flood pack --levels 1 --out memory://b/pack", 2),
        ("match3 examples --out memory://b/levels", 2),
    ],
)
def test_no_command_makes_a_local_folder_of_a_url(tmp_path, command, status):
    done = noripan(*command.split(), cwd=tmp_path)
    assert done.returncode == status and not list(tmp_path.iterdir())
    assert "is a URL" in done.stderr if status else "memory://b/run holds 2 rows" in done.stdout
