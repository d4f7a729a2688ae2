"""A run's rows outlast a mistaken count, a lost manifest, and other files in its folder."""

import errno
import json
import os
import pickle
import shutil
import stat

import duckdb
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from support import ROOT
from systems import symlink

from noripan import InputError, match3, runs, yut
from noripan.cli import _run_output
from noripan.cli import _runs as commands
from noripan.runs import _folder, _maps, _shards

MAPS = {"width": 13, "height": 9, "fraction": 0.4, "seed": 5}
MANIFEST = "_manifest.json"


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(_maps, "MOST_ITEMS", 100)


def write(path, count=250, **changes):
    return runs.write("maps.generate", path, count=count, **MAPS | {"threads": 1} | changes)


def contents(path):
    return {each.name: each.read_bytes() for each in path.iterdir()}


def indexes(path):
    """What every reader finds."""
    run = runs.Run(path)
    found = [index for table in run.tables() for index in table["index"].to_pylist()]
    assert found == pq.read_table(path)["index"].to_pylist() == pd.read_parquet(path)["index"].tolist()
    assert found == [index for (index,) in duckdb.sql(f"select index from '{path}/*.parquet'").fetchall()]
    assert run.rows == len(found)
    return found


def as_first_released(path):
    """Take the labels off the shards, and remove the manifest."""
    for file in path.glob("*.parquet"):
        pq.write_table(pq.read_table(file).replace_schema_metadata(), file)
    (path / MANIFEST).unlink()


@pytest.mark.parametrize(("count", "where"), [(30, []), (100, []), (130, ["dead_ends>=12"])])
def test_a_mistaken_count_killed_at_each_rename(tmp_path, monkeypatch, count, where):
    opened = write(tmp_path / "run", count, where=where)
    before, states = indexes(opened.path), []
    passing = indexes(write(tmp_path / "whole", 600, where=where).path)

    def copying(source, target, replace=os.replace):
        replace(source, target)
        states.append(shutil.copytree(opened.path, tmp_path / str(len(states))))
        assert sum(map(len, opened.tables())) == len(before)
        if len(states) == 4:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", copying)
        write(opened.path, 10**7, where=where)
    for path in [*states, opened.path]:
        held = indexes(path)
        assert len(held) >= len(before) and held == passing[: len(held)]
        assert np.array_equal(runs.Run(path).item(before[-1]), opened.item(before[-1]))
        for _ in range(2):
            run = write(path, count, where=where)
            assert run.complete and run.verify() == [] and indexes(path) == held
        with pytest.raises(InputError, match=f"run of {count} items, and cannot shrink"):
            write(path, count - 1, where=where)
        write(path, 600, where=where)
        assert contents(path) == contents(tmp_path / "whole")


def test_shards_land_in_order(tmp_path):
    run = write(tmp_path, 30)
    wanted = run._manifest
    wanted.count = 300
    schema, store = next(run.tables()).schema, run._store
    with _folder.writing(store, wanted, run._task) as folder:
        with pytest.raises(InputError, match="item 30 is not written yet"):
            runs.Run(tmp_path).item(30)
        assert runs.Run(tmp_path).verify() == ["0 of 3 shards are written"]
        for number, rows in ((2, 30), (0, 100), (1, 300)):
            made = _shards.make(run._task, folder.manifest, store, number, None, 1)
            folder.land(*_shards.stage(made, schema, folder.manifest, store, number))
            assert indexes(tmp_path) == list(range(rows))


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(bytes(500)),
        lambda file: file.write_bytes(file.read_bytes()[:200]),
        lambda file: file.write_text(file.read_text("utf-8").replace('"count": 250', '"count": 25')),
        lambda file: file.write_text(file.read_text("utf-8").replace('"seed": 5', '"seed": 6')),
    ],
)
def test_a_manifest_is_rebuilt(tmp_path, damage):
    before = contents(write(tmp_path, first=7, where="loops>1").path)
    damage(tmp_path / MANIFEST)
    with pytest.raises(InputError, match=r"fraction 0\.4, not 0\.5"):
        write(tmp_path, first=7, where="loops>1", fraction=0.5)
    write(tmp_path, first=7, where="loops>1")
    assert contents(tmp_path) == before
    damage(tmp_path / MANIFEST)
    commands.rebuild(tmp_path)
    assert json.loads((tmp_path / MANIFEST).read_text("utf-8")) | {"finished": 250} == json.loads(before[MANIFEST])


def test_rebuilding_mends_a_listed_checksum(tmp_path):
    run, file = write(tmp_path), tmp_path / MANIFEST
    file.write_text(file.read_text("utf-8").replace(run._shards[0].sha256, "0" * 64))
    commands.rebuild(tmp_path)
    assert runs.Run(tmp_path).verify() == []


def test_a_command_with_no_seed_takes_the_shards_own(tmp_path):
    (write(tmp_path).path / MANIFEST).unlink()
    with pytest.raises(InputError, match="noripan runs rebuild"):
        runs.Run(tmp_path)
    _run_output.write("maps.generate", tmp_path, 250, None, False, width=13, height=9, fraction=0.4)
    assert runs.Run(tmp_path).seed == 5


def test_large_parameters_are_packed(tmp_path):
    run = write(tmp_path, 2, width=200, height=200, fixed_floor=np.eye(200, dtype=bool))
    (tmp_path / MANIFEST).unlink()
    commands.rebuild(tmp_path)
    assert runs.Run(tmp_path).parameters == run.parameters and run._shards[0].size < 30_000


def test_rebuilding_lists_no_damaged_or_foreign_shard(tmp_path, capsys):
    before = contents(write(path := tmp_path / "run").path)
    data = bytearray(before["part-00000001.parquet"])
    data[500] ^= 1
    (path / "part-00000001.parquet").write_bytes(data)
    (path / MANIFEST).unlink()
    commands.rebuild(path)
    assert runs.Run(path).rows == 150 and "damaged" in capsys.readouterr().out
    assert contents(write(path).path) == before
    shutil.copy(write(tmp_path / "other", seed=6).path / "part-00000001.parquet", path)
    (path / MANIFEST).unlink()
    with pytest.raises(InputError, match="different runs"):
        commands.rebuild(path)


def test_a_newer_manifest_is_not_rebuilt(tmp_path):
    file = write(tmp_path).path / MANIFEST
    file.write_text(file.read_text("utf-8").replace('"version": 1', '"version": 9'))
    for attempt in (write, commands.rebuild):
        with pytest.raises(InputError, match="upgrade"):
            attempt(tmp_path)


@pytest.mark.parametrize("count", [30, 250])
def test_unlabelled_shards_are_rebuilt_by_their_command_alone(tmp_path, count):
    as_first_released(write(tmp_path).path)
    before = contents(tmp_path)
    with pytest.raises(InputError, match="give the command"):
        commands.rebuild(tmp_path)
    for changes in ({"seed": 6}, {"first": 1}, {"first": 500}, {"where": "dead_ends>=12"}, {"width": 12}):
        with pytest.raises(InputError, match="nor does this command"):
            write(tmp_path, **changes)
    assert contents(tmp_path) == before
    assert write(tmp_path, count).verify() == [] and indexes(tmp_path) == list(range(250))


@pytest.mark.parametrize("lost", [False, True])
def test_the_version_1_sample_comes_back(tmp_path, lost):
    file = shutil.copytree(ROOT / "tests/samples/run-v1", tmp_path / "run") / MANIFEST
    file.write_text(json.dumps(json.loads(file.read_text("utf-8")) | {"count": 10**9, "shards": []}))
    if lost:
        file.unlink()
    assert write(file.parent, 20).verify() == [] and indexes(file.parent) == list(range(20))


@pytest.mark.parametrize("name", ["run", "link"])
def test_what_is_written_into_a_run_is_out_of_its_readers_way(tmp_path, monkeypatch, name):
    write(path := tmp_path / "run")
    if name == "link":
        symlink(path, tmp_path / name)
    monkeypatch.chdir(path)
    commands.report(path, tmp_path / name / "report.html")
    commands.report(write(tmp_path / "other").path, path / "pages" / "other.html")
    commands.show(path, out=path / "_sheet.png")
    commands.export(path, "3", out=type(path)("items"))
    assert all((path / name).exists() for name in ("_report.html", "_pages/other.html", "_sheet.png", "_items/3.txt"))
    assert write(path, 300).verify() == [] and indexes(path) == list(range(300))


@pytest.mark.parametrize("code", [errno.EINVAL, errno.ENOTSUP, errno.EACCES])
def test_a_folder_that_refuses_fsync(tmp_path, monkeypatch, code):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fsync)
    assert write(tmp_path).verify() == []


def through_pickle(value):
    buffers = []
    data = pickle.dumps(value, 5, buffer_callback=buffers.append)
    return pickle.loads(data, buffers=[memoryview(b"." + bytes(each))[1:] for each in buffers])


@pytest.mark.parametrize(
    ("job", "parameters"),
    [
        ("maps.generate", {"width": 9, "height": 7, "fraction": 0.4}),
        ("flood.generate", {"width": 4, "height": 3, "colors": 3}),
        ("match3.generate", {"width": 5, "height": 5, "win_rate": 0.5, "bot": "random"}),
        ("match3.simulate", {"level": match3.Level(width=5, height=5, move_limit=3)}),
        ("crossword.generate", {"size": 5}),
        ("yut.simulate", {"rules": yut.Rules(pieces=1)}),
    ],
)
def test_a_run_and_what_it_gives_survive_pickling(tmp_path, monkeypatch, job, parameters):
    monkeypatch.chdir(tmp_path)
    run = runs.write(job, "run", count=2, seed=1, **parameters)
    item, (table,) = run.item(1), run.tables()
    copy, tables = through_pickle(run), through_pickle(run.tables())
    monkeypatch.chdir("run")
    assert copy.verify(sample=1) == [] and list(tables) == [table] == [through_pickle(table)]
    assert repr(copy.item(1)) == repr(item) == repr(through_pickle(item))
