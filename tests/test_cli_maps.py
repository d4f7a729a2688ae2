import json
import os
import pty
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from support import drawn, noripan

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


def test_shows_progress_on_a_terminal(tmp_path):
    ours, theirs = pty.openpty()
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
        ("--rng dotnet --seed -300000 --count 400000", "cross zero"),
    ],
)
def test_bad_input_is_one_line_and_loses_nothing(tmp_path, arguments, cause):
    (tmp_path / "kept.npy").write_text("earlier work")
    done = noripan(*GENERATE, *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1) and cause in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"kept.npy": "earlier work"}
