"""No command replaces its own input, a saved game unasked, or a read-only file."""

import errno
import json
import os
from pathlib import Path

import numpy as np
import pytest
from support import noripan
from systems import WINDOWS, symlink

from noripan import InputError, crossword, flood, maps, match3, yut
from noripan._core import files

BOARD = "012\n120\n201\n"
SPELLINGS = ["./board.txt", "sub/../board.txt", "soft.txt", "hard.txt", "here/board.txt"]
SPELLINGS += ["BOARD.TXT", "board.txt.", r".\board.txt"] if WINDOWS else []
NEW_GAMES = ["flood play --size 6x6", "match3 play", "yut play", "crossword play --stage 1"]


@pytest.fixture
def inputs(run):
    Path("board.txt").write_text(BOARD)
    Path("words.txt").write_text("apple\npear\nplum\n")
    level = match3.Level.examples()["jelly"]
    level.save("level.json")
    match3.Game(level, seed=1).save("replay.json")
    crossword.generate(stage=1, seed=1).save("puzzle.json")
    np.save("map.npy", np.zeros((8, 8), bool))
    yut.solve(yut.Rules(pieces=1), checkpoint="one.table")


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "flood play board.txt --save board.txt",
        "flood play board.txt --save board.txt --overwrite",
        "flood solve board.txt --gif board.txt",
        "match3 simulate level.json --games 1000000000 --html level.json",
        "match3 tune level.json --out level.json",
        "match3 verify replay.json --gif replay.json",
        "match3 verify replay.json --level level.json --gif level.json",
        "match3 play level.json --save level.json --overwrite",
        "yut play --table one.table --save one.table --overwrite",
        "crossword play puzzle.json --save puzzle.json --overwrite",
        "crossword convert puzzle.json --out puzzle.json",
        "crossword words words.txt --out words.txt",
        "maps generate --size 8x8 --fixed-walls map.npy --out map.npy",
    ],
)
def test_an_input_is_refused_before_the_work(run, inputs, line):
    before = contents()
    done = run(line)
    assert (done.status, done.out) == (2, "") and contents() == before
    assert done.err.splitlines()[-1].startswith("noripan: cannot write") and "an input" in done.err


@pytest.mark.parametrize("name", SPELLINGS)
def test_under_any_spelling(run, name):
    Path("board.txt").write_bytes(BOARD.encode())
    os.mkdir("sub")
    if name.startswith(("soft", "here")):
        symlink("board.txt", "soft.txt")
        symlink(".", "here")
    os.link("board.txt", "hard.txt")
    assert "an input" in run(f"flood solve board.txt --gif {name}").err
    assert "an input" in run(f"flood solve {name} --gif board.txt").err
    assert run("flood play board.txt", f"save {name}\nsave --overwrite {name}\n").out.count("an input") == 2
    assert set(contents().values()) == {BOARD.encode()}


@pytest.mark.subprocess
def test_standard_input_is_an_input(tmp_path):
    (path := tmp_path / "board.txt").write_text(BOARD)
    with path.open() as file:
        done = noripan("flood", "solve", "-", "--gif", path, stdin=file)
    assert done.returncode == 2 and "an input" in done.stderr and path.read_text("utf-8") == BOARD


def test_a_file_that_an_input_names_is_an_input(run):
    tiles = [{"id": 1, "properties": [{"name": "solid", "type": "bool", "value": True}]}]
    Path("tiles.tmj").write_text(json.dumps({"name": "tiles", "tilecount": 2, "tiles": tiles}))
    layer = {"type": "tilelayer", "name": "map", "width": 3, "height": 1, "data": [1, 2, 1]}
    tiled = {"width": 3, "height": 1, "orientation": "orthogonal", "layers": [layer]}
    Path("map.tmj").write_text(json.dumps(tiled | {"tilesets": [{"firstgid": 1, "source": "tiles.tmj"}]}))
    before = contents()
    assert "an input" in run("maps repair map.tmj --out tiles.tmj").err and contents() == before


def test_a_program_replaces_what_it_names(run):
    run("flood play --size 6x6 --save game.json")
    game = flood.Game.load("game.json")
    game.play(game.hint())
    game.save("game.json")
    assert flood.Game.load("game.json").moves == game.moves


@pytest.mark.parametrize("play", NEW_GAMES)
def test_a_new_game_replaces_a_saved_one_only_when_asked(run, play):
    assert run(f"{play} --seed 1 --save game.json").status == 0
    first = contents()
    refused = run(f"{play} --seed 2 --save game.json")
    assert refused.status == 2 and "--overwrite" in refused.err and "--load game.json" in refused.err
    assert "save --overwrite game.json" in run(f"{play} --seed 2", "save game.json\n").out
    assert contents() == first
    assert run(f"{play} --seed 2 --save game.json --overwrite").status == 0 and contents() != first
    assert "Saved" in run(f"{play} --seed 1", "save --overwrite game.json\n").out and contents() == first


@pytest.mark.parametrize("play", NEW_GAMES)
def test_a_game_replaces_its_own_saves(run, play):
    assert run(f"{play} --seed 1", "save a.json\nsave ./a.json\n").out.count("Saved") == 2
    resume = f"{play.split()[0]} play --load a.json"
    assert run(f"{resume} --save ./a.json").status == 0 and "Saved" in run(resume, "save a.json\n").out
    Path("empty.json").touch()
    assert run(f"{resume} --save empty.json").status == 0
    assert run(f"{resume} --save empty.json").status == 2


def test_tables_runs_and_examples_are_taken_up_again(run):
    solve = "yut solve --pieces 1 --out one.table"
    assert run(f"{solve} --timeout 0").status == 1
    os.chmod("one.table", 0o444)
    assert "read-only" in run(solve).err
    os.chmod("one.table", 0o644)
    assert run(solve).status == 0
    os.chmod("one.table", 0o444)
    assert run(solve).status == 0
    for count in (2, 4):
        assert run(f"maps generate --seed 1 --count {count} --out run").status == 0
        assert run("match3 examples --out levels").status == 0
        assert run("runs export run 0-1 --out items").status == 0


@pytest.mark.parametrize("name", ["kept.txt", "soft.txt", "missing/../kept.txt"])
def test_a_read_only_file_stays(run, name):
    Path("kept.txt").write_text("kept")
    os.chmod("kept.txt", 0o444)
    if name == "soft.txt":
        symlink("kept.txt", name)
    assert "read-only" in run("flood generate --count 1000000000 --out kept.txt").err
    assert "read-only" in run("yut play --seed 1 --save kept.txt --overwrite").err
    with pytest.raises(InputError, match="read-only"):
        maps.save(np.zeros((2, 2), bool), name)
    assert set(contents().values()) == {b"kept"}


@pytest.mark.parametrize(("call", "number"), [("chmod", errno.EPERM), ("fsync", errno.EINVAL)])
def test_writing_needs_neither_chmod_nor_fsync(tmp_path, monkeypatch, call, number):
    def refuse(*arguments, **options):
        raise OSError(number, os.strerror(number))

    (path := tmp_path / "private").touch(0o600)
    mode = path.stat().st_mode
    monkeypatch.setattr(os, call, refuse)
    with files.replacing(path) as file:
        file.write(b"new")
    assert path.read_bytes() == b"new" and path.stat().st_mode == mode
    assert list(tmp_path.iterdir()) == [path]
