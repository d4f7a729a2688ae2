"""Every reader refuses a damaged file with an InputError, or gives something that works.

NORIPAN_FUZZ_CASES sets the cases for each kind of file. A failure names the file that it keeps.
"""

import base64
import gzip
import io
import json
import os
import random
import re
import shutil
import traceback
import zlib
from contextlib import redirect_stdout, suppress
from dataclasses import replace

import numpy as np
import pytest
from mutations import mutate
from support import ROOT, noripan
from systems import WINDOWS

from noripan import InputError, NoSolutionError, crossword, flood, maps, match3, runs, yut
from noripan.cli import _runs as commands
from noripan.crossword import _fill

CASES = int(os.environ.get("NORIPAN_FUZZ_CASES", 60))
SAMPLES = ROOT / "tests" / "samples"
TILES = np.array([2, 1, 1] * 8, "<u4").tobytes()


def use_map(walls, out):
    assert walls.dtype == bool
    maps.measure(walls)
    maps.save(walls, out / "map.npy")
    assert np.array_equal(maps.load(out / "map.npy"), walls)


def use_map_level(level, out):
    for suffix in ("tmx", "ldtk", "png", "json"):
        level.save(out / f"level.{suffix}")
    assert maps.Level.load(out / "level.json") == level


def use_boards(puzzles, out):
    for puzzle in puzzles:
        use_flood_game(flood.Game(puzzle.board, start=puzzle.start or (0, 0), move_limit=puzzle.move_limit), out)


def use_flood_game(game, out):
    if not game.over:
        game.play((game.color + 1) % 256)
    game.save(out / "game.json")
    assert np.array_equal(flood.Game.load(out / "game.json").board, game.board)


def use_level(level, out):
    match3.check(level)
    game = match3.Game(level, seed=1)
    assert game.over or game.swap(*game.hint())
    level.save(out / "level.json")
    assert match3.Level.load(out / "level.json") == level


def use_replay(replay, out):
    replay.save(out / "replay.json")
    assert match3.Replay.load(out / "replay.json").verify() == replay.verify()


def use_words(words, out):
    assert all(isinstance(words.clue(word), str) for word in words)
    with suppress(NoSolutionError):
        crossword.fill(["..", ".#"], words, seed=1, work_budget=10_000)
    words.save(out / "words.nwl")
    assert list(crossword.WordList.load(out / "words.nwl")) == list(words)


def use_puzzle(puzzle, out):
    game = crossword.Game(puzzle, hints=len(puzzle.blanks))
    while game.hint():
        pass
    assert game.won
    puzzle.save(out / "puzzle.json")
    assert crossword.Puzzle.load(out / "puzzle.json").grid == puzzle.grid
    for suffix in ("ipuz", "xd", "puz", "html"):
        with suppress(InputError):  # not every format holds every puzzle
            puzzle.save(out / f"puzzle.{suffix}")


def use_crossword_game(game, out):
    game.save(out / "game.json")
    assert crossword.Game.load(out / "game.json").board == game.board


def use_pattern(rows, out):
    with suppress(InputError, NoSolutionError):
        crossword.fill(rows, ["cat", "toe", "dog"], seed=1, work_budget=10_000)


def use_yut_game(game, out):
    game.save(out / "game.json")
    assert str(yut.Game.load(out / "game.json")) == str(game)
    for _ in range(10):
        assert game.over or (game.throw() if game.must_throw else game.play(game.hint("heuristic")))


def use_table(solution, out):
    assert 0 <= solution.first_player_wins <= 1 and repr(solution)
    solution.save(out / "solved.table")


def use_run(run, out):
    """A manifest can be well formed and still be at odds with its shards, so each use may refuse it."""
    shutil.rmtree(out / "items", ignore_errors=True)
    for use in (
        lambda: run.item(run.first),
        lambda: commands.info(run.path),
        lambda: commands.verify(run.path, sample=1),
        lambda: commands.show(run.path),
        lambda: commands.failures(run.path),
        lambda: commands.export(run.path, str(run.first), out=out / "items"),
        lambda: commands.report(run.path, out / "report.html"),
    ):
        with suppress(InputError, NoSolutionError, commands.typer.Exit), redirect_stdout(io.StringIO()):
            use()


def sample(name):
    return lambda path: shutil.copy(SAMPLES / name, path)


def written(content):
    return lambda path: path.write_text(content, "utf-8")


def packed_tiles(compression, pack):
    data = f'<data encoding="base64" compression="{compression}">{base64.b64encode(pack(TILES)).decode()}<'
    return written(re.sub("<data[^<]*<", data, (SAMPLES / "maps/level.tmx").read_text("utf-8")))


def puzzle_file(path):
    puzzle = crossword.fill(["C..", "##.", "##."], {"cat": "It purrs", "toe": "A digit"}, seed=1)
    replace(puzzle, title="Pets", notes="Small", circles=((0, 1),)).save(path)


def level_with_kinds(path):
    for name in ("level-v2.json", "kinds-v1.json"):
        shutil.copy(SAMPLES / "match3" / name, path.parent)


def run_of(job, **parameters):
    return lambda path: runs.write(job, path.parent, count=2, seed=1, threads=1, **parameters)


def load_run(path):
    return runs.Run(path.parent)


def with_header_checksum(rng, data):
    """Damage a table's header behind its checksum, which would otherwise stop nearly every case."""
    if rng.random() < 0.2:
        return mutate(rng, data)
    return with_header(mutate(rng, data.partition(b"\n")[0]), data)


def with_header(line, data):
    return (b"%s\n%08x" % (line, zlib.crc32(line))).ljust(4095) + data[4095:]


MAP, BOARDS, LEVEL = (maps.load, use_map), (flood.load_boards, use_boards), (match3.Level.load, use_level)
WORDS, PUZZLE, RUN = (crossword.WordList.load, use_words), (crossword.Puzzle.load, use_puzzle), (load_run, use_run)

# For each file: how to write a sound one, how to read it, and what must work on whatever is read.
FILES = {
    **{f"maps/{path.name}": (sample(path), *MAP) for path in sorted(SAMPLES.glob("maps/level.*"))},
    "maps/level-v1.json": (sample("maps/level-v1.json"), maps.Level.load, use_map_level),
    "maps/zlib.tmx": (packed_tiles("zlib", zlib.compress), *MAP),
    "maps/gzip.tmx": (packed_tiles("gzip", lambda data: gzip.compress(data, mtime=0)), *MAP),
    **{f"flood/{path.name}": (sample(path), *BOARDS) for path in sorted(SAMPLES.glob("flood/levels-*"))},
    "flood/descriptions.txt": (written("3x2:012120,5\n2x2c3m1:0112,3\n"), *BOARDS),
    "flood/board.csv": (written("0,1,12\n3,0,1\n"), *BOARDS),
    "flood/game.json": (sample("flood/game-v1.json"), flood.Game.load, use_flood_game),
    "flood/game.bytes": (sample("flood/game-v1.bytes"), flood.Game.load, use_flood_game),
    "match3/level.bytes": (sample("match3/level-v1.bytes"), *LEVEL),
    "match3/level.json": (sample("match3/level-v1.json"), *LEVEL),
    "match3/bingle.json": (written(json.dumps({"row": 3, "col": 4, "cells": [0] + [1] * 11})), *LEVEL),
    "match3/cookie.json": (written(json.dumps({"tiles": [[1] * 4] * 4, "moves": 5, "targetScore": 90})), *LEVEL),
    "match3/replay.json": (sample("match3/replay-v1.json"), match3.Replay.load, use_replay),
    "match3/level-v2.bytes": (sample("match3/level-v2.bytes"), *LEVEL),
    "match3/level-v2.json": (level_with_kinds, *LEVEL),
    "match3/kinds-v1.json": (level_with_kinds, lambda path: match3.Level.load(path.with_stem("level-v2")), use_level),
    "match3/replay-v2.json": (sample("match3/replay-v2.json"), match3.Replay.load, use_replay),
    "crossword/words.txt": (written("cat;50\ntoe;25\nat;10\n사과;3\n"), *WORDS),
    "crossword/words.csv": (written('word,score,clue\ncat,5,"It purrs, often"\nat,1,Near\n사과,2,과일\n'), *WORDS),
    "crossword/words.nwl": (sample("crossword/words-v1.nwl"), *WORDS),
    "crossword/stage.json": (sample("crossword/stage-v1.json"), *PUZZLE),
    **{f"crossword/puzzle.{suffix}": (puzzle_file, *PUZZLE) for suffix in ("json", "ipuz", "xd", "puz")},
    "crossword/game.json": (sample("crossword/game-v1.json"), crossword.Game.load, use_crossword_game),
    "crossword/pattern.txt": (written("C..\n##.\n##.\n"), _fill.load_pattern, use_pattern),
    "crossword/puzzle.bytes": (sample("crossword/puzzle-v1.bytes"), *PUZZLE),
    "yut/game.bytes": (sample("yut/game-v1.bytes"), yut.Game.load, use_yut_game),
    "yut/game.json": (sample("yut/game-v1.json"), yut.Game.load, use_yut_game),
    "yut/solved.table": (sample("yut/one-piece-v1.table"), yut.Solution.load, use_table),
    "maps/_manifest.json": (run_of("maps.generate", width=5, height=4, fraction=0.3, where="loops<9"), *RUN),
    "flood/_manifest.json": (run_of("flood.generate", width=4, height=3, colors=3), *RUN),
    "match3/_manifest.json": (run_of("match3.simulate", level=match3.Level(width=5, height=5, move_limit=3)), *RUN),
    "levels/_manifest.json": (run_of("match3.generate", width=5, height=5, win_rate=0.5, bot="random"), *RUN),
    "crossword/_manifest.json": (run_of("crossword.generate", size=5), *RUN),
    "own/_manifest.json": (lambda path: shutil.copytree(SAMPLES / "run-v2", path.parent, dirs_exist_ok=True), *RUN),
    "yut/_manifest.json": (run_of("yut.simulate", rules=yut.Rules(pieces=1)), *RUN),
}


@pytest.mark.filterwarnings("ignore::UserWarning")  # a damaged file may well be a doubtful one
@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_refused_or_works(name, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    write, load, use = FILES[name]
    (path := tmp_path / name).parent.mkdir()
    write(path)
    use(load(path), tmp_path)
    sound, damage = path.read_bytes(), with_header_checksum if path.suffix == ".table" else mutate
    faults, refusals = {}, 0
    for case in range(CASES):
        loaded = None  # a table keeps its file mapped, and Windows writes over no such file
        path.write_bytes(data := damage(random.Random(f"{name} {case}"), sound))
        try:
            try:
                loaded = load(path)
            except InputError:
                refusals += 1
            else:
                use(loaded, tmp_path)
        except Exception as error:
            (kept := tmp_path / f"case-{case}{path.suffix}").write_bytes(data)
            place = traceback.extract_tb(error.__traceback__)[-1]
            faults.setdefault((place.filename, place.lineno), f"{kept}: {error!r:.200} at {place.name}:{place.lineno}")
    assert not faults, "\n".join(faults.values())
    assert refusals


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("maps/_manifest.json", {"where": None}, "where must be conditions"),
        ("flood/_manifest.json", {"self": 1}, "no parameter 'self'"),
        ("match3/_manifest.json", {"seed": -1}, "seed must be"),
        ("yut/_manifest.json", {"count": 2**63, "shards": []}, "too large"),
    ],
)
def test_a_manifest_at_odds_with_its_job(name, changes, cause, tmp_path):
    FILES[name][0](path := tmp_path / "_manifest.json")
    document = json.loads(path.read_text("utf-8"))
    (document if changes.keys() <= document.keys() else document["parameters"]).update(changes)
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match=cause):
        load_run(path).item(0)


@pytest.mark.parametrize("path", ["a\0.npy", "NUL" if WINDOWS else "\ud800.npy", None])
@pytest.mark.parametrize(
    "function", [maps.load, yut.Solution.load, match3.Level.load, runs.Run, match3.Level().save], ids=range(5)
)
def test_a_name_that_no_file_can_have(function, path):
    with pytest.raises(InputError, match=r"cannot be the name|must be a string"):
        function(path)


def test_a_table_of_endless_sweeps(tmp_path):
    data = (SAMPLES / "yut/one-piece-v1.table").read_bytes()
    line = json.dumps(json.loads(data.partition(b"\n")[0]) | {"sweeps": float("inf")}).encode()
    (tmp_path / "table").write_bytes(with_header(line, data))
    with pytest.raises(InputError, match="damaged"):
        yut.Solution.load(tmp_path / "table")


def test_a_large_damaged_file_is_not_given_to_the_slow_parser(tmp_path, monkeypatch):
    monkeypatch.delattr("json5.loads")
    (tmp_path / "game.json").write_text('{"board": [' + "1, " * 30_000)
    with pytest.raises(InputError, match="line 1: not valid JSON"):
        flood.Game.load(tmp_path / "game.json")


@pytest.mark.subprocess
def test_text_that_the_terminal_cannot_show(tmp_path):
    text = (SAMPLES / "run-v1/_manifest.json").read_text("utf-8")
    (tmp_path / "_manifest.json").write_text(text.replace("native", "\\ud800가"), "utf-8")
    assert "\\ud800\\uac00" in noripan("runs", "info", tmp_path, env={"PYTHONIOENCODING": "ascii"}).stdout
