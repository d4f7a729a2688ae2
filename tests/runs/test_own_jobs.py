"""Runs of users' functions and bots."""

import json
import os
import pickle
import sys
from functools import partial

import duckdb
import generators
import numba
import numpy as np
import polars as pl
import pyarrow.parquet as pq
import pytest
from generators import last_move, last_swap, noise, slow, tiles
from support import ROOT, noripan, python
from systems import WINE

from noripan import InputError, NoSolutionError, flood, maps, match3, runs, yut
from noripan.cli import _runs as commands
from noripan.runs import _folder, _rows


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(_rows, "MOST_ITEMS", 64)
    monkeypatch.setattr(_rows, "SECONDS_PER_SHARD", 1e9)


def contents(path):
    return {each.name: each.read_bytes() for each in path.iterdir()}


def indexes(run):
    return [index for table in run.tables() for index in table["index"].to_pylist()]


@pytest.mark.parametrize("shape", [(), (1,), (9,), (3, 5), (2, 3, 4)])
def test_arrays_come_back_as_they_went_in(tmp_path, shape):
    kinds = ["bool", "uint8", "int8", ">i2", "uint64", "float16", "float32", "float64", "complex64", "datetime64[s]"]
    values = np.random.default_rng(1).integers(0, 100, (70, *shape))
    whole = {f"c{at}": np.asfortranarray(values % (2 if at == 0 else 101)).astype(k) for at, k in enumerate(kinds)}
    whole["c7"][5], whole["c4"][5] = np.nan, 2**64 - 1

    def stored(seed, first, count):
        return {name: each[first : first + count] for name, each in whole.items()}

    assert runs.write(stored, tmp_path / "run", count=70, seed=1).verify(sample=70) == []
    run = runs.Run(tmp_path / "run")
    for suffix in "npz", "json":
        commands.export(run.path, "5", out=tmp_path / "items", suffix=suffix)
    saved = dict(np.load(tmp_path / "items" / "5.npz"))
    json.loads((tmp_path / "items" / "5.json").read_text("utf-8"), parse_constant=pytest.fail)
    for name, each in whole.items():
        for index, value in (5, run.item(5)[name]), (69, run.item(69)[name]), (5, saved[name]):
            np.testing.assert_array_equal(value, each[index])
            assert np.shape(value) == shape and (not shape or value.dtype.name == each.dtype.name)
    commands.report(run.path, tmp_path / "report.html")
    assert len(run.select(distinct="c2")) == len(np.unique(values, axis=0))


def test_other_tools_read_it_and_bools_are_packed(tmp_path):
    run = runs.write(tiles, tmp_path, count=100, seed=1)
    frame = pl.read_parquet(tmp_path / "*.parquet")
    assert frame["walls"][3] == bytes([0b11100000, 0]) and frame["heights"][3].to_list() == [3, 4, 5, 6]
    assert duckdb.sql(f"select max(heights[4]) from '{tmp_path}/*.parquet'").fetchall() == [(102,)]
    assert (run.job, run.item(99)["name"], len(pq.read_table(tmp_path))) == ("generators:tiles", "tile 99", 100)


@pytest.mark.parametrize(("function", "parameters"), [(tiles, {"unlucky": (0, 70)}), (noise, {"shape": (3, 7)})])
def test_extending_gives_the_same_files_on_any_threads(tmp_path, function, parameters):
    runs.write(function, tmp_path / "whole", count=400, seed=1, threads=1, **parameters)
    for count, threads in (30, 2), (100, 1), (400, 3):
        runs.write(function, tmp_path / "grown", count=count, seed=1, threads=threads, **parameters)
    assert contents(tmp_path / "grown") == contents(tmp_path / "whole")
    (tmp_path / "grown" / "_manifest.json").unlink()
    commands.rebuild(tmp_path / "grown")
    again = runs.Run(tmp_path / "grown", function=function)
    assert again._repeats() and again.verify(sample=400) == [] and again.failed == len(parameters.get("unlucky", ()))


def test_a_compiled_function_gives_up_the_gil(tmp_path):
    assert runs.write(noise, tmp_path, count=1, seed=1)._task.call.targetoptions["nogil"]
    assert not noise.targetoptions.get("nogil")


def defined(body, **names):
    exec(f"def made(seed, first, count):\n    {body}", space := {"np": np, "__name__": "mine", **names})
    return space["made"]


def test_a_changed_function_is_not_resumed(tmp_path):
    body = "return {'x': np.arange(first, first + count) * FACTOR}"
    runs.write(defined(body, FACTOR=2), tmp_path, count=10, seed=1)
    runs.write(defined(f"# a comment\n\n    {body}", FACTOR=2), tmp_path, count=20, seed=1)
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"function version '(\w+)', not") as refusal:
        runs.write(changed := defined(body.replace("FACTOR", "2")), tmp_path, count=30, seed=1)
    with pytest.raises(InputError, match="no longer gives the rows"):
        runs.write(defined(body, FACTOR=3), tmp_path, count=30, seed=1)
    with pytest.raises(InputError, match="not made with generators:tiles"):
        runs.Run(tmp_path, function=tiles)
    assert contents(tmp_path) == before and runs.Run(tmp_path, function=defined(body, FACTOR=3)).verify()
    version = str(refusal.value).split("'")[1]
    assert runs.write(changed, tmp_path, count=30, seed=1, version=version).rows == 30
    with pytest.raises(InputError, match="not '2'"):
        runs.write(changed, tmp_path, count=30, seed=1, version=2)


def test_reading_runs_no_code_of_the_manifest(tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("raise SystemExit('imported')")
    monkeypatch.syspath_prepend(tmp_path)
    made = runs.write(tiles, tmp_path / "a", count=3, seed=1)
    played = runs.write("match3.simulate", tmp_path / "b", count=3, seed=1, level=match3.Level(), bot=last_swap)
    raced = runs.write("yut.simulate", tmp_path / "c", count=3, seed=1, rules=yut.Rules(), bots=last_move)
    for run in made, played, raced:
        file = run.path / "_manifest.json"
        file.write_text(file.read_text("utf-8").replace("generators:", "planted:"))
        assert pickle.loads(pickle.dumps(runs.Run(run.path))).verify() == []
        commands.info(run.path), commands.show(run.path), commands.select(run.path, distinct=True)
        commands.report(run.path, tmp_path / "report.html")
    assert "planted" not in sys.modules


def test_bots(tmp_path):
    level = match3.Level.examples()["jelly"]
    for count in 5, 9:
        run = runs.write("match3.simulate", tmp_path / "a", count=count, seed=2, level=level, bot=last_swap)
    assert run.item(8).verify().result == match3.simulate(level, games=9, seed=2, bot=last_swap)[8]
    assert run.verify() == [] and run._repeats()
    with pytest.raises(InputError, match="need its bot, generators:last_swap"):
        runs.Run(run.path).item(8)
    with pytest.raises(InputError, match="bot of hash"):
        other = numba.njit(lambda game, board, moves, random: 0)
        runs.write("match3.simulate", run.path, count=9, seed=2, level=level, bot=other)
    settings = {"seed": 2, "rules": yut.Rules(), "bots": ("heuristic", last_move)}
    run = runs.write("yut.simulate", tmp_path / "b", count=9, **settings)
    assert next(run.tables())["turns"].to_pylist() == yut.simulate(games=9, **settings).turns.tolist()
    assert run._repeats() and run.verify() == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return [1]", "must return a dict"),
        ("return {'index': [1] * count}", "cannot name a column"),
        ("return {'a b': [1] * count}", "cannot name a column"),
        ("return {'a': [1] * count, 'A': [1] * count}", "more than case"),
        ("return {'a': 1}", "a row for each of 1 items"),
        ("return {'a': [None] * count}", "must hold strings, or numbers"),
        ("return {'a': np.zeros((count, 0))}", "not empty"),
        ("return {'a': np.zeros((count, count))}", r"was float64 of shape \(1,\), and from item 0 on"),
        ("return {'a': 1 / 0}", "made none of 9 items tried; item 8: ZeroDivisionError"),
    ],
)
def test_what_cannot_be_stored_leaves_no_folder(tmp_path, body, cause):
    with pytest.raises(InputError, match=cause):
        runs.write(defined(body), tmp_path / "run", count=9, seed=1)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("job", "settings", "cause"),
    [
        (tiles, {"colour": 1}, "colour"),
        (tiles, {"where": "cont>1"}, "count"),
        (tiles, {"where": "walls>1"}, "a filter's metric"),
        (tiles, {"unlucky": {1}}, "plain values"),
        (tiles, {"count": None}, "needs a count"),
        ("generators:tiles", {}, "the function itself"),
        ("crossword.generate", {"processes": 2}, "function of your own"),
        ("crossword.generate", {"version": 2}, "function of your own"),
    ],
)
def test_bad_arguments_leave_no_folder(tmp_path, job, settings, cause):
    with pytest.raises(InputError, match=cause):
        runs.write(job, tmp_path / "run", **{"count": 9, "seed": 1} | settings)
    assert not (tmp_path / "run").exists()


def test_items_that_depend_on_their_batch_are_named(tmp_path):
    with pytest.warns(UserWarning, match="alone than among others"):
        runs.write(defined("return {'x': np.random.default_rng(first).random(count)}"), tmp_path, count=9, seed=1)


def test_failed_items_are_recorded_and_passed_over(tmp_path, caplog):
    unlucky = [*range(60, 200), 299]
    run = runs.write(partial(tiles, unlucky=unlucky), tmp_path / "run", count=300, seed=1)
    assert dict(run.failures()) == dict.fromkeys(unlucky, "ValueError: unlucky") and "141 of 300" in caplog.text
    assert indexes(run) == sorted({*range(300)} - {*unlucky}) == pq.read_table(run.path)["index"].to_pylist()
    assert run.complete and run.verify(sample=300) == []
    with pytest.raises(InputError, match="item 299 could not be made: ValueError: unlucky"):
        run.item(299)
    commands.report(run.path, tmp_path / "report.html")
    assert "141 items could not be made" in (tmp_path / "report.html").read_text("utf-8")


def test_a_run_stops_when_nearly_all_fail(tmp_path):
    with pytest.raises(NoSolutionError, match=r"with 1 rows .* 255 of 256 items failed: ValueError: unlucky"):
        runs.write(tiles, tmp_path, count=2000, seed=1, threads=1, unlucky=list(range(1, 1999)))
    assert indexes(runs.Run(tmp_path)) == [0]


def test_a_fault_of_the_machine_is_no_failed_item(tmp_path):
    body = "if first <= 70 < first + count: open('no such file')\n    return {'x': [1] * count}"
    with pytest.raises(InputError, match="No such file"):
        runs.write(defined(body), tmp_path, count=100, seed=1)
    assert runs.Run(tmp_path).failed == 0


@pytest.mark.parametrize(("name", "low", "high"), [("attempts", 3, 2000), ("work_budget", 30, 10**6)])
def test_a_larger_budget_tries_the_failed_items_again(tmp_path, name, low, high):
    settings = {"width": 8, "height": 8, "colors": 5, "par": 12, "seed": 1, "count": 60}
    before = runs.write("flood.generate", tmp_path, **settings, **{name: low})
    made = indexes(before)
    assert 0 < before.failed == 60 - before.rows and "level" in next(before.failures())[1]
    with pytest.raises(InputError, match="may rise"):
        runs.write("flood.generate", tmp_path, **settings, **{name: low - 1})
    run, levels = runs.write("flood.generate", tmp_path, **settings, **{name: high}), flood.generate(**settings)
    assert (run.failed, indexes(run), run.verify(sample=60)) == (0, list(range(60)), [])
    assert before.item(made[-1]).solution == levels[made[-1]].solution


def test_keep_draws_until_enough_pass(tmp_path):
    def write(path, **settings):
        return runs.write(tiles, tmp_path / path, seed=1, where="count==7", unlucky=[23, 500], **settings)

    passing = [index for index in range(7, 2000, 16) if index != 23]
    for keep, threads in (1, 1), (2, 2), (40, 2), (40, 1):
        run = write("kept", keep=keep, threads=threads)
        assert indexes(run) == passing[:keep] and run.count == passing[keep - 1] + 1 and run.complete
    write("counted", count=run.count)
    assert contents(tmp_path / "kept") == contents(tmp_path / "counted")
    (run.path / "part-00000001.parquet").unlink()
    assert write("kept", keep=40).rows == write("kept", keep=3).rows == 40
    assert contents(tmp_path / "kept") == contents(tmp_path / "counted")
    with pytest.warns(UserWarning, match="only 5 of 100 items passed"):
        write("few", keep=9, count=100)


def test_keep_gives_up_on_a_filter_that_nothing_passes(tmp_path, monkeypatch):
    monkeypatch.setattr(_folder, "PATIENCE", 3)
    with pytest.raises(NoSolutionError, match="none of the last 192 items passed"):
        runs.write(tiles, tmp_path, seed=1, where="count>99", keep=1)


@pytest.mark.subprocess
@pytest.mark.filterwarnings("ignore:.*alone than among others")
@pytest.mark.skipif(WINE, reason="there loky waits for ever on the empty message that wakes its pool")
def test_processes(tmp_path):
    with pytest.raises(InputError, match="a process of generators:slow ended"):
        runs.write(slow, tmp_path / "crashed", count=300, seed=1, processes=2, crash_at=200)
    table = pq.read_table(runs.write(slow, tmp_path / "run", count=300, seed=1, processes=2).path)
    assert (
        table["square"].to_pylist() == [i * i for i in range(300)] and os.getpid() not in table["process"].to_pylist()
    )
    run = runs.write(lambda *batch: tiles(*batch, unlucky=[5]), tmp_path / "closure", count=9, seed=1, processes=1)
    assert list(run.failures()) == [(5, "ValueError: unlucky")]


@pytest.mark.subprocess
def test_the_commands(tmp_path):
    def run(*words):
        return noripan("runs", *words, cwd=os.path.dirname(generators.__file__))

    out = tmp_path / "run"
    done = run(
        "write",
        "generators:tiles",
        "--out",
        out,
        "--keep",
        5,
        "--where",
        "count>2",
        "--set",
        "unlucky=[40]",
        "--seed",
        1,
    )
    assert "holds 5 rows, kept of 8 drawn" in done.stdout, done.stderr
    assert "that needs --function generators:tiles" in run("verify", out).stdout
    assert "is sound" in run("verify", out, "--function", "generators:tiles").stdout
    run("export", out, "all", "--out", tmp_path / "maps", "--format", "txt")
    assert maps.load(tmp_path / "maps" / "7.txt").sum() == 7
    assert "cannot be loaded" in run("write", "generators:lost", "--out", out, "--count", 1).stderr


@pytest.mark.subprocess
def test_the_example_spreads_its_maps(tmp_path):
    done = python(ROOT / "examples" / "evolve_maps.py", "--count", 60, "--out", tmp_path / "run")
    table = pq.read_table(tmp_path / "run")
    lengths, run = table["path_length"].to_numpy(), runs.Run(tmp_path / "run")
    assert done.returncode == 0 and (tmp_path / "run" / "_sheet.png").exists(), done.stderr
    assert lengths.tolist() == maps.measure([run.item(i)["walls"] for i in range(60)]).path_length.tolist()
    assert np.ptp(lengths) > 2 * np.ptp(
        maps.measure(maps.scatter(width=16, height=16, fraction=0.3, seed=1, count=60)).path_length
    )
