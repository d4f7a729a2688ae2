import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from support import drawn, noripan
from systems import posix_only

from noripan import maps

pytestmark = pytest.mark.subprocess

GENERATE = ["maps", "generate", "--size", "12x7", "--fraction", "0.4", "--seed", "1"]


def expected(**batch):
    return maps.scatter(width=12, height=7, fraction=0.4, seed=1, **batch)


def test_prints_maps():
    done = noripan(*GENERATE, "--count", 2)
    assert np.array_equal([drawn(text.split()) for text in done.stdout.split("\n\n")], expected(count=2))
    assert done.stderr == ""


def test_prints_json():
    items = [json.loads(line) for line in noripan(*GENERATE, "--json", "--count", 2, "--first", 5).stdout.splitlines()]
    assert [item["index"] for item in items] == [5, 6]
    assert np.array_equal([drawn(item["walls"]) for item in items], expected(count=2, first=5))


def test_tells_a_random_seed():
    done = noripan("maps", "generate")
    assert noripan("maps", "generate", "--seed", done.stderr.split()[1]).stdout == done.stdout


def test_writes_an_array_in_chunks(tmp_path):
    assert noripan(*GENERATE, "--count", 250_000, "--out", tmp_path / "maps.npy").returncode == 0
    assert np.array_equal(np.load(tmp_path / "maps.npy"), expected(count=250_000))


def test_writes_a_sheet(tmp_path):
    noripan(*GENERATE, "--count", 3, "--out", tmp_path / "maps.png")
    with Image.open(tmp_path / "maps.png") as sheet:
        pixels = np.array(sheet)
    assert np.array_equal(pixels[10 : 10 + 7 * 16 : 16, 10 : 10 + 12 * 16 : 16], expected())


@posix_only
def test_shows_progress_on_a_terminal(tmp_path):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "noripan", *GENERATE, "--count", "50", "--out", tmp_path / "maps.npy"]
    subprocess.run(command, stderr=theirs, env=os.environ | {"TERM": "xterm"}, check=True)
    assert b"50/50" in os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--size 32", "WIDTHxHEIGHT"),
        ("--size 0x4", "width"),
        ("--size 99999x4", "limit"),
        ("--fraction nan --out kept.npy", "fraction"),
        ("--fraction half", "--fraction"),
        ("--count 0", "--count"),
        ("--colour red", "--colour"),
        ("--out maps.bmp", ".npy"),
        ("--out missing/maps.npy", "No such file"),
        ("--count 1000000 --out maps.png", "at most"),
        ("--count 1000000000000000 --out kept.npy", "disk"),
        ("--kind dungeon", "caves"),
        ("--kind maze", "--fraction is for --kind scatter or caves"),
        ("--kind caves --corridor-width 0", "corridor_width"),
        ("--count 2 --out maps.tmx", "cannot hold 2 maps"),
        ("--keep-open 3", "ROW,COL"),
        ("--where length>3", "path_length"),
        ("--where __import__('os').mkdir('made')>0", "one metric, one comparison"),
        ("--rng dotnet --seed -300000 --count 400000", "cross zero"),
    ],
)
def test_bad_input_is_one_line_and_loses_nothing(tmp_path, arguments, cause):
    (tmp_path / "kept.npy").write_text("earlier work")
    done = noripan(*GENERATE, *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1) and cause in done.stderr
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == {"kept.npy": "earlier work"}


@pytest.mark.parametrize(
    ("kind", "name", "settings"),
    [
        ("caves", "a.png", {"steps": 2, "fraction": 0.5}),
        ("rooms", "a.tmx", {"max_room": 5, "corridor_width": 2}),
        ("maze", "a.map", {"loops": 0.5}),
    ],
)
def test_one_map_of_each_kind_loads_back(tmp_path, kind, name, settings):
    options = [f"--{key.replace('_', '-')}={value}" for key, value in settings.items()]
    noripan("maps", "generate", "--kind", kind, "--seed", 3, "--size", "30x20", *options, "--out", tmp_path / name)
    assert np.array_equal(maps.load(tmp_path / name), getattr(maps, kind)(width=30, height=20, seed=3, **settings))


def test_a_filter_keeps_the_first_maps_that_pass():
    done = noripan(*GENERATE, "--json", "--count", 30, "--where", "path_length>=24", "--where", " dead_ends < 9 ")
    stack = expected(count=5000)
    found = maps.measure(stack)
    passing = np.flatnonzero((found.path_length >= 24) & (found.dead_ends < 9))[:30]
    items = [json.loads(line) for line in done.stdout.splitlines()]
    assert [item["index"] for item in items] == passing.tolist()
    assert np.array_equal([drawn(item["walls"]) for item in items], stack[passing])
    assert done.stderr.startswith(f"kept 30 of {passing[-1] + 1:,} maps (")


def test_a_filter_that_nothing_meets_gives_up(tmp_path):
    done = noripan(*GENERATE, "--count", 2, "--where", "regions>1", "--out", tmp_path / "a.npy")
    assert done.returncode == 1 and "200,000 in a row failed regions>1 (seen: regions 1 to 1)" in done.stderr
    assert not list(tmp_path.iterdir())


def test_check_repair_and_measure(tmp_path):
    (tmp_path / "a.txt").write_text(".#...\n##..#\n..#..\n")
    done = noripan("maps", "check", "a.txt", "--out", "a.png", cwd=tmp_path)
    assert done.returncode == 1 and "a: 2 cells at row 2, column 0" in done.stdout
    assert done.stdout.endswith("b#...\n##..#\naa#..\n")
    with Image.open(tmp_path / "a.png") as picture:
        assert len(picture.getcolors()) == 4
    assert "diagram" in noripan("maps", "check", "a.png", cwd=tmp_path).stderr
    assert noripan("maps", "repair", "a.txt", "--out", "a.txt", cwd=tmp_path).returncode == 2
    done = noripan("maps", "repair", "a.txt", "--out", "b.csv", "--json", cwd=tmp_path)
    assert len(json.loads(done.stdout)["opened"]) == 2
    done = noripan("maps", "check", "b.csv", "--json", cwd=tmp_path)
    assert (done.returncode, json.loads(done.stdout)) == (0, {"connected": True, "regions": 1, "cut_off": []})
    assert json.loads(noripan("maps", "measure", "a.txt", "--json", cwd=tmp_path).stdout)["regions"] == 3
