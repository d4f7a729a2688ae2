import hashlib
import json
import shutil

import duckdb
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from support import ROOT

from noripan import InputError, crossword, flood, maps, match3, runs, yut
from noripan.runs import _jobs, _maps, _report, _rows

MAPS = {"width": 13, "height": 9, "fraction": 0.4, "seed": 5}
LEVEL = match3.Level.examples()["everything"]
SAMPLE = ROOT / "tests" / "samples" / "run-v1"


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(_maps, "MOST_ITEMS", 100)


def write_maps(path, count=450, **changes):
    return runs.write("maps.generate", path, count=count, **MAPS | changes)


def contents(path):
    return {each.name: each.read_bytes() for each in path.iterdir()}


def same_level(ours, theirs):
    return np.array_equal(ours.board, theirs.board) and ours.solution == theirs.solution


JOBS = {
    "maps.generate": (
        {"kind": "caves", "width": 20, "height": 11},
        lambda kind, **rest: maps.caves(**rest),
        np.array_equal,
    ),
    "maps.populate": (
        {"kind": "maze", "width": 15, "height": 11, "locks": 2},
        lambda kind, locks, width, height, **batch: maps.populate(
            maps.maze(width=width, height=height, **batch), locks=locks, **batch
        ),
        lambda ours, theirs: ours == theirs,
    ),
    "maps.chunk": (
        {"kind": "rooms", "width": 24, "height": 20, "across": 5, "row": -1},
        lambda across, row, first, **rest: maps.chunk(row=row + first // across, col=first % across, **rest),
        np.array_equal,
    ),
    "flood.simulate": (
        {"board": [[0, 1, 2, 3], [2, 3, 0, 1], [1, 0, 3, 2]], "skill": 0.2, "move_limit": 7},
        lambda **settings: flood.simulate(games=1, **settings)[0],
        lambda row, result: (row["won"], row["moves_used"]) == (result.won, result.moves_used),
    ),
    "match3.rate_deals": (
        {"level": match3.Level.examples()["jelly"], "games": 20},
        lambda **settings: match3.rate_deals(deals=1, **settings)[0],
        lambda row, rate: row["win_rate"] == rate,
    ),
    "flood.generate": ({"width": 7, "height": 5, "colors": 5, "start": (2, 3)}, flood.generate, same_level),
    "match3.generate": ({"win_rate": 0.5}, match3.generate, lambda level, tuned: level == tuned.level),
    "match3.simulate": (
        {"level": LEVEL, "bot": "greedy"},
        lambda **settings: match3.simulate(games=1, **settings)[0],
        lambda replay, result: replay.verify().result == result,
    ),
    "crossword.generate": ({"stage": 300, "words": "en"}, crossword.generate, lambda ours, theirs: ours == theirs),
    "yut.simulate": (
        {"rules": yut.Rules(players=3), "bots": "heuristic"},
        lambda **settings: yut.simulate(games=1, **settings)[0],
        lambda row, result: (row["winner"], row["turns"]) == (result.winner, result.turns),
    ),
}


@pytest.mark.parametrize("job", _jobs.JOBS)
def test_every_job_stores_what_its_game_makes(job, tmp_path):
    parameters, make, same = JOBS[job]
    run = runs.write(job, tmp_path / "run", count=4, first=10, seed=3, **parameters)
    assert (run.complete, run.rows, run.verify(sample=2)) == (True, 4, [])
    assert same(run.item(12), make(seed=3, first=12, **parameters))
    (row,) = run._rows([12])
    for suffix in run._task.formats:
        run._task.export(row, run.seed, tmp_path / f"item.{suffix}")
        assert (tmp_path / f"item.{suffix}").stat().st_size
    _report.write_report(run, tmp_path / "report.html", None)
    assert "4 rows from 4 items" in (tmp_path / "report.html").read_text("utf-8")


def test_other_tools_read_the_folder_as_it_is(tmp_path):
    write_maps(tmp_path)
    walls = maps.scatter(**MAPS, count=450)
    frame = pd.read_parquet(tmp_path)
    assert frame["index"].tolist() == list(range(450)) == pq.read_table(tmp_path)["index"].to_pylist()
    assert np.array_equal(np.unpackbits(np.frombuffer(frame["walls"][449], np.uint8))[:117], walls[449].flat)
    total = duckdb.sql(f"select sum(dead_ends) from '{tmp_path}/*.parquet'").fetchall()
    assert total == [(maps.measure(walls).dead_ends.sum(),)]


@pytest.mark.parametrize("threads", [1, 2, 9])
def test_extending_gives_the_same_files_on_any_threads(tmp_path, threads):
    write_maps(tmp_path / "whole", threads=1)
    for count in (30, 200, 250, 450, 450):
        write_maps(tmp_path / "grown", count, threads=threads, exact=False)
    assert contents(tmp_path / "grown") == contents(tmp_path / "whole")


def test_resuming_makes_only_what_is_missing(tmp_path):
    write_maps(tmp_path)
    before, inodes = contents(tmp_path), {each.name: each.stat().st_ino for each in tmp_path.glob("*0.parquet")}
    (tmp_path / "part-00000002.parquet").unlink()
    write_maps(tmp_path)
    assert contents(tmp_path) == before and all((tmp_path / name).stat().st_ino == inodes[name] for name in inodes)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"seed": 6}, "seed 5, not 6"),
        ({"fraction": 0.5}, "fraction 0.4, not 0.5"),
        ({"first": 1}, "first 0"),
        ({"where": "loops>1"}, "where"),
        ({"count": 449}, "cannot shrink"),
    ],
)
def test_another_run_is_refused(tmp_path, changes, cause):
    write_maps(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(InputError, match=cause):
        write_maps(tmp_path, **changes)
    assert contents(tmp_path) == before


def test_a_folder_that_is_not_a_run_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for path, cause in ((tmp_path, "not a run"), (tmp_path / "notes.txt", "is a file")):
        with pytest.raises(InputError, match=cause):
            write_maps(path)
    assert contents(tmp_path) == {"notes.txt": b"mine"}


@pytest.mark.parametrize(
    "changes", [{"fraction": 2}, {"fraction": float("nan")}, {"colour": 1}, {"seed": -1}, {"count": 0}]
)
def test_bad_parameters_leave_no_folder(tmp_path, changes):
    with pytest.raises(InputError, match=next(iter(changes))):
        write_maps(tmp_path / "run", **changes)
    assert not (tmp_path / "run").exists()


def test_a_word_list_may_move_but_not_change(tmp_path):
    words, stages = list(crossword.WordList.builtin("ko")), {"count": 3, "seed": 1, "size": 8}
    for name, kept in (("a", words), ("b", words), ("c", words[1:])):
        (tmp_path / name).write_text("\n".join(kept), "utf-8")
    for name in "ab":
        runs.write("crossword.generate", tmp_path / "run", words=tmp_path / name, **stages)
    with pytest.raises(InputError, match="words of hash"):
        runs.write("crossword.generate", tmp_path / "run", words=tmp_path / "c", **stages)
    (tmp_path / "b").unlink()
    assert runs.Run(tmp_path / "run").item(2).width == 8


def test_a_level_file_in_a_named_encoding_makes_the_same_run(tmp_path):
    level, file = match3.Level(width=5, height=5, move_limit=3, name="Уровень"), tmp_path / "level.json"
    level.save(file)
    file.write_bytes(file.read_text("utf-8").encode("cp1251"))
    runs.write("match3.simulate", tmp_path / "a", count=2, seed=1, level=level)
    runs.write("match3.simulate", tmp_path / "b", count=2, seed=1, level=file, encoding="cp1251")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_a_filter_keeps_the_items_that_pass(tmp_path):
    run = write_maps(tmp_path, where=["dead_ends>=12"])
    passed = np.flatnonzero(maps.measure(maps.scatter(**MAPS, count=450)).dead_ends >= 12).tolist()
    assert pq.read_table(tmp_path)["index"].to_pylist() == passed and 0 < run.rows < 450 and run.verify() == []


def test_verify_finds_damage_and_other_rows(tmp_path):
    write_maps(tmp_path)
    manifest = tmp_path / "_manifest.json"
    manifest.write_text(manifest.read_text("utf-8").replace('"seed": 5', '"seed": 6'))
    shard = tmp_path / "part-00000001.parquet"
    shard.write_bytes(shard.read_bytes().replace(b"walls", b"wallz"))
    faults = " ".join(runs.Run(tmp_path).verify())
    assert "part-00000001.parquet fails its checksum" in faults and "differs from what its seed gives" in faults


@pytest.mark.parametrize(
    ("key", "value"), [("count", "9"), ("count", 7), ("shard_items", 0), ("shards", [1]), ("version", 3)]
)
def test_a_damaged_manifest_is_refused(tmp_path, key, value):
    write_maps(tmp_path)
    manifest = tmp_path / "_manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text("utf-8")) | {key: value}))
    with pytest.raises(InputError, match="_manifest"):
        runs.Run(tmp_path)


ROW_HASHES = {
    "maps.generate": (1, "31b5f91320e7f55e"),
    "maps.populate": (1, "0aab4aeb836af00a"),
    "maps.chunk": (1, "3d96977426df7d28"),
    "flood.simulate": (1, "d6fe56df52b0150d"),
    "match3.rate_deals": (1, "d915cf40daa54df6"),
    "flood.generate": (1, "b897c9c602472e20"),
    "match3.generate": (2, "701c9a04b4234bba"),
    "match3.simulate": (1, "060cc72edf7ba057"),
    "crossword.generate": (2, "a81f42b5252fbcc2"),
    "yut.simulate": (1, "dc6b12bb378bd170"),
}


@pytest.mark.parametrize("name", _jobs.JOBS)
def test_other_rows_need_a_higher_algorithm_version(name):
    """When this fails, raise the job's `version`, and renew its entry here."""
    job = _jobs.make_job(name, JOBS[name][0])
    rows = _rows.make(job, 1, [range(2 if name == "match3.generate" else 40)], 1).described()
    assert (job.version, hashlib.sha256(rows.encode()).hexdigest()[:16]) == ROW_HASHES[name]


def test_the_version_1_sample_opens_and_extends(tmp_path):
    run = runs.Run(shutil.copytree(SAMPLE, tmp_path / "run"))
    assert run.verify() == [] and np.array_equal(run.item(7), maps.scatter(**MAPS, first=7))
    assert write_maps(run.path, 30).rows == 30


def test_an_older_algorithm_reads_but_does_not_resume(tmp_path, monkeypatch):
    write_maps(tmp_path)
    monkeypatch.setattr(_maps.Generate, "version", 2)
    monkeypatch.setattr(maps, "measure", lambda walls, measure=maps.measure, **_: measure(~walls))
    assert runs.Run(tmp_path).verify() == []
    with pytest.raises(InputError, match="algorithm version 1, not 2"):
        write_maps(tmp_path, 500)


@pytest.mark.parametrize(("most_hashes", "tolerance"), [(10**6, 1e-6), (2000, 0.04)])
def test_the_share_of_duplicates(tmp_path, monkeypatch, most_hashes, tolerance):
    monkeypatch.setattr(_report, "MOST_HASHES", most_hashes)
    run = write_maps(tmp_path, 8000, width=4, height=5, fraction=0.3)
    duplicates = _report.Duplicates(run.rows, ("walls",))
    for table in run.tables():
        duplicates.add(table)
    share = float(duplicates.sentence().split()[1].rstrip("%")) / 100
    assert share == pytest.approx(pd.read_parquet(tmp_path)["walls"].duplicated().mean(), abs=tolerance)


def test_verify_refuses_parameters_that_make_no_job(tmp_path):
    write_maps(tmp_path)
    manifest = tmp_path / "_manifest.json"
    manifest.write_text(manifest.read_text("utf-8").replace('"scatter"', '"swamp"'))
    with pytest.raises(InputError, match="kind"):
        runs.Run(tmp_path).verify()
