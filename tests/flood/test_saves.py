"""A game's stored bytes, against a writer that follows docs/flood.md and shares nothing with the kernels."""

import struct
import subprocess

import numpy as np
import pytest
from embedding_support import c_program
from support import ROOT, resealed

from noripan import InputError, flood

from .support import position

SAMPLE = ROOT / "tests" / "samples" / "flood" / "game-v1.bytes"
BOARD = [[0, 1, 2], [1, 1, 0], [2, 0, 200]]


def board_section(height=3, width=3, row=1, col=1):
    return struct.pack("<4I", height, width, row, col) + np.array(BOARD, np.uint8).tobytes()


def archive(kind=b"FLOD", version=1, extra=b"", **changes):
    sections = {"BORD": board_section(), "LIMT": struct.pack("<Q", 4), "MOVE": b"\2", "hint": b"\1\0\0\0\0\xc8"}
    parts = (
        tag.encode() + struct.pack("<I", len(content)) + content
        for tag, content in (sections | changes).items()
        if content is not None
    )
    return resealed(b"NORI" + kind + struct.pack("<II", version, 0) + b"".join(parts) + extra + bytes(8))


def test_the_sample_is_as_specified():
    game = flood.Game.load(SAMPLE)
    assert (game.start, game.move_limit, game.moves, game.hint()) == ((1, 1), 4, (2,), 0)
    assert game.board.tolist() == [[0, 2, 2], [2, 2, 0], [2, 0, 200]]
    assert SAMPLE.read_bytes() == archive() == game.to_bytes()
    assert game.undo() == 2 and game.board.tolist() == BOARD


def test_any_game_loads_with_its_past_and_its_hints():
    rng = np.random.default_rng(1)
    for side in (1, 2, 7, 12, 200):
        game = flood.Game(rng.integers(0, 5, (side, side + 1)), start=(side // 2, 1), move_limit=side % 2 * 99 or None)
        for color in rng.integers(0, 6, 12):
            game.play(game.hint() or 0 if side < 64 and color == 5 else color)
        loaded = flood.Game.from_bytes(bytearray(game.to_bytes()))
        assert loaded.to_bytes() == game.to_bytes() and position(loaded) == position(game)
        while game.moves:
            assert loaded.undo() == game.undo() and position(loaded) == position(game)


def test_a_remembered_finish_is_followed_without_a_search():
    game = flood.Game.from_bytes(archive(MOVE=b"", hint=b"\0\0\0\0\0\xc8\2"))
    other = flood.Game.from_bytes(archive(MOVE=b"", hint=b"\0\0\0\0\2\0\xc8"))
    assert (game.hint(), other.hint()) == (0, 2)
    game.play(0)
    assert game.hint() == 200 and game.undo() == 0 == game.hint()


def test_cut_or_changed_bytes_are_refused():
    data = archive()
    for at in range(len(data)):
        for damaged in (data[:at], data + bytes(at + 1), data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :]):
            with pytest.raises(InputError):
                flood.Game.from_bytes(damaged)


def test_resealed_damage_is_refused_or_gives_a_game_by_the_rules():
    data, loaded = archive(), 0
    for at in range(len(data) - 8):
        for flip in (1, 2, 0x20, 0x80, 0xFF):
            try:
                game = flood.Game.from_bytes(resealed(data[:at] + bytes([data[at] ^ flip]) + data[at + 1 :]))
            except InputError:
                continue
            moves, seen = game.moves, position(game)
            while game.moves:
                game.undo()
            twin = flood.Game(game.board, start=game.start, move_limit=game.move_limit)
            for color in moves:
                twin.play(color)
            assert position(twin) == seen
            loaded += 1
    assert loaded > 50


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"kind": b"YUTG"}, "not a saved Flood-It game: its kind is YUTG"),
        ({"version": 2}, "version 2.*upgrade"),
        ({"RULE": b""}, "section RULE.*upgrade"),
        ({"extra": b"MOVE\0\0\0\0"}, "comes twice"),
        ({"BORD": None}, "lacks the section BORD"),
        ({"MOVE": None}, "lacks the section MOVE"),
        ({"BORD": board_section(height=0)}, "no board has its size"),
        ({"BORD": board_section(width=2**31)}, "no board has its size"),
        ({"BORD": board_section(width=16384)}, "wrong length"),
        ({"BORD": board_section(row=3)}, "start is outside"),
        ({"MOVE": b"\1"}, "color already owned"),
        ({"MOVE": b"\2\0\2\0\2"}, "limit does not fit"),
        ({"LIMT": b"\xff" * 8}, "limit does not fit"),
        ({"LIMT": b"\4"}, "wrong length"),
        ({"hint": b"\2\0\0\0\0\xc8"}, "hint does not fit"),
        ({"hint": b"\1"}, "hint does not fit"),
        ({"hint": b"\1\0\0\0\0"}, "hint does not finish"),
        ({"hint": b"\1\0\0\0\7\0\xc8"}, "hint does not finish"),
    ],
)
def test_a_fault_is_named(tmp_path, changes, message):
    (tmp_path / "game.bytes").write_bytes(archive(**changes))
    with pytest.raises(InputError, match=f"game.bytes.*{message}"):
        flood.Game.load(tmp_path / "game.bytes")


def test_an_unknown_optional_section_is_passed_over():
    assert flood.Game.from_bytes(archive(note=b"later")).to_bytes() == archive()


@pytest.mark.subprocess
def test_c_and_python_load_each_others_saves(tmp_path):
    board = flood.generate(width=9, height=7, colors=5, seed=1).board
    game = flood.Game(board, start=(3, 4), move_limit=2000)
    for color in (0, 1, 2, 3):
        game.play(color)
    saved = subprocess.check_output(c_program(tmp_path, ROOT / "tests/flood/play_on.c"), input=game.to_bytes())
    game.undo()
    for move in range(1000):
        game.play(100 + move % 2)
    game.play(game.hint())
    assert saved == game.to_bytes() and position(flood.Game.from_bytes(saved)) == position(game)
