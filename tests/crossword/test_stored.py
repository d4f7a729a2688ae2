"""The stored bytes of puzzles and games."""

import json
import pickle
import re
import struct
import subprocess
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest
from embedding_support import c_program
from support import ROOT, resealed

from noripan import InputError, crossword
from noripan._core import _kernels, states
from noripan.crossword import Entry, Game, Puzzle

SAMPLES = ROOT / "tests/samples/crossword"
PUZZLE = Puzzle(
    grid=("가로수", "##영", "##장"),
    entries=(
        Entry(0, 0, True, "가로등수", "도로를 따라 심은 나무", 1),
        Entry(0, 2, False, "수영장", "A pool 🏊", 7, True),
    ),
    blanks=((2, 2), (0, 0), (0, 2)),
    tray=("장", "수", "가"),
    unplaced=("학교", "BEE"),
    title="길",
    author="Noripan",
    copyright="©",
    notes="One\nTwo\0",
    circles=((1, 2),),
    rebus={(0, 1): "로등"},
)
KINDS = pytest.mark.parametrize(("kind", "name"), [(Puzzle, "puzzle-v1.bytes"), (Game, "game-v1.bytes")])


def played():
    game = Game(PUZZLE, hints=2)
    game.place((0, 2), "장")
    game.place((2, 2), "수")
    game.remove((0, 2))
    game.hint()
    return game


def position(game):
    return game.puzzle, game.board, game.tray, game.hints_left, [game.is_movable(cell) for cell in game.puzzle.blanks]


def sections(data):
    found, at = {}, 16
    while at < len(data) - 8:
        tag, length = struct.unpack_from("<4sI", data, at)
        found[tag.decode()], at = data[at + 8 : at + 8 + length], at + 8 + length
    return found


def changed(data, **contents):
    """With these sections added, replaced or, for None, left out."""
    kept = [(tag, content) for tag, content in (sections(data) | contents).items() if content is not None]
    body = b"".join(struct.pack("<4sI", tag.encode(), len(content)) + content for tag, content in kept)
    return resealed(data[:16] + body + bytes(8))


def texts(*items):
    ends = [len(b"".join(items[: index + 1])) for index in range(len(items))]
    return struct.pack(f"<{1 + len(items)}I", len(items), *ends) + b"".join(items)


def moves(*records):
    return b"".join(struct.pack("<BHH", *record) for record in records)


def test_the_samples_open():
    assert Puzzle.load(SAMPLES / "puzzle-v1.bytes") == PUZZLE
    game = Game.load(SAMPLES / "game-v1.bytes")
    assert position(game) == (PUZZLE, ("가로.", "##영", "##수"), ("장",), 1, [True, False, True])


def test_the_sections_are_as_documented():
    data = PUZZLE.to_bytes()
    assert data[:12] == b"NORIXWPZ\1\0\0\0" and sections(data) == {
        "GRID": struct.pack("<2I", 3, 3) + "가로수\0\0영\0\0장".encode("utf-32-le"),
        "BLNK": bytes([1, 0, 1, 0, 0, 0, 0, 0, 1]),
        "TRAY": "장수가".encode("utf-32-le"),
        "ENTR": struct.pack("<h4Bh4B", 1, 0, 0, 3, 1, 7, 0, 2, 3, 0),
        "BRDG": b"\0\1",
        "ORDR": struct.pack("<3I", 8, 0, 2),
        "CIRC": struct.pack("<I", 5),
        "CLUE": texts(*(entry.clue.encode() for entry in PUZZLE.entries)),
        "REBS": texts(b"", "로등".encode()),
        "UNPL": texts("학교".encode(), b"BEE"),
        "TITL": texts("길".encode()),
        "AUTH": texts(b"Noripan"),
        "COPY": texts("©".encode()),
        "NOTE": texts(b"One\nTwo\0"),
    }
    saved, history = played().to_bytes(), moves((0, 2, 0), (0, 8, 1), (1, 2, 0), (2, 0, 2))
    assert saved[:12] == b"NORIXWGM\1\0\0\0" and sections(saved) == {"PUZZ": data, "HINT": b"\2\0\0\0", "MOVE": history}


def test_every_kind_of_puzzle_loads_as_it_was_saved():
    rows = tuple("".join(chr(0xAC00 + 64 * row + col) for col in range(64)) for row in range(64))
    cells = tuple((row, col) for row in range(64) for col in range(64))
    for puzzle in [
        *crossword.generate(stage=900, words="en", seed=1, count=3),
        crossword.generate(size=30, seed=1),
        crossword.arrange(["가습기", "소비자", "x"], seed=1, bridges="ko", effort=10**6),
        crossword.fill(["C..", "##.", "##."], {"cat": "It purrs", "toe": "A digit"}, seed=1),
        Puzzle(rows, (), cells, tuple("".join(rows))),
        Puzzle(("#",), (), (), ()),
    ]:
        assert Puzzle.from_bytes(memoryview(b"?" + puzzle.to_bytes())[1:]) == puzzle
        assert position(Game.from_bytes(Game(puzzle).to_bytes())) == position(Game(puzzle))


def test_a_loaded_game_keeps_its_moves(tmp_path):
    played().save(tmp_path / "a.json")
    Game.from_bytes(played().to_bytes()).save(tmp_path / "b.json")
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


def test_a_game_without_history_never_grows_and_saves_its_position(tmp_path):
    state = states.filled(partial(_kernels.crossword_game_load, None, played().to_bytes()))
    assert len(state) <= len(PUZZLE.to_bytes()) + 15 * 9 + 48
    for _ in range(100):
        _kernels.crossword_game_place(state, 2, 2, 1)
    game = Game.from_bytes(states.filled(partial(_kernels.crossword_game_save, state)))
    game.save(tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_bytes())["moves"] == [["hint", 0, 0], ["place", 2, 2, "수"]]
    assert position(game) == position(played())


def test_the_c_program_in_the_docs(tmp_path):
    source = re.search(r"```c\n(.*?)```", (ROOT / "docs/crossword-bytes.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "play.c").write_text(source)
    program = c_program(tmp_path, tmp_path / "play.c")
    (tmp_path / "puzzle").write_bytes(PUZZLE.to_bytes())
    printed = subprocess.check_output([program, tmp_path / "puzzle", tmp_path / "game"], encoding="utf-8")
    assert printed == "1 Across: 도로를 따라 심은 나무\n7 Down: A pool 🏊\n"
    game = Game(PUZZLE)
    game.hint()
    assert (tmp_path / "game").read_bytes() == game.to_bytes()
    assert position(Game.load(tmp_path / "game")) == position(game)


@KINDS
def test_damage_is_refused_or_leaves_something_sound(kind, name):
    data, accepted = (SAMPLES / name).read_bytes(), 0
    for at in range(len(data)):
        flips = [data[:at] + bytes([data[at] ^ flip]) + data[at + 1 :] for flip in (1, 128)]
        for damaged in (data[:at], *flips):
            with pytest.raises(InputError):
                kind.from_bytes(damaged)
        for damaged in (*flips, data[: max(at, 24)]):
            try:
                loaded = kind.from_bytes(resealed(damaged))
            except InputError:
                continue
            accepted += 1
            game = loaded if kind is Game else Game(loaded, hints=9)
            with suppress(InputError):
                game.hint()
            assert position(Game.from_bytes(game.to_bytes())) == position(game)
    assert accepted > 16  # more than the flips in the checksum


@KINDS
def test_later_releases_and_other_kinds(kind, name, tmp_path):
    data = (SAMPLES / name).read_bytes()
    assert kind.from_bytes(changed(data, more=b"?")).to_bytes() == data
    other = played().to_bytes() if kind is Puzzle else PUZZLE.to_bytes()
    for wrong, cause in [
        (changed(data, MORE=b"?"), "section MORE.*upgrade"),
        (resealed(data[:8] + b"\2" + data[9:]), "version 2.*upgrade"),
        (other, "its kind is XW"),
        (resealed(data[:4] + b"ELSE" + data[8:]), "its kind is ELSE"),
    ]:
        (tmp_path / "bad.json").write_bytes(wrong)
        with pytest.raises(InputError, match=rf"bad\.json: .*{cause}"):
            kind.load(tmp_path / "bad.json")
    with pytest.raises(InputError, match="must be bytes"):
        kind.from_bytes("text")


def test_a_game_keeps_the_sections_of_its_puzzle_that_it_does_not_know():
    data = changed(played().to_bytes(), PUZZ=changed(PUZZLE.to_bytes(), more=b"?"))
    assert Game.from_bytes(data).to_bytes() == data


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ({"GRID": None}, "lacks the section GRID"),
        ({"GRID": struct.pack("<2I", 65, 1) + bytes(260)}, "a side"),
        ({"TRAY": "장수수".encode("utf-32-le")}, "tray must hold"),
        ({"ENTR": struct.pack("<h4B", 1, 0, 1, 2, 1) * 2}, "whole run"),
        ({"ENTR": struct.pack("<h4B", 1, 0, 0, 3, 1) * 2}, "repeats"),
        ({"ORDR": struct.pack("<3I", 0, 0, 2)}, "each blank once"),
        ({"CIRC": struct.pack("<I", 9)}, "circles"),
        ({"CLUE": texts(b"a", b"b", b"c")}, "too many texts"),
        ({"REBS": texts(b"", b"", b"", b"AB")}, "block"),
        *(({"TITL": texts(bytes.fromhex(bad))}, "UTF-8") for bad in ("80", "c080", "eda080", "f4908080", "ea")),
    ],
)
def test_a_puzzles_content_is_checked(contents, cause):
    with pytest.raises(InputError, match=f"damaged.*{cause}"):
        Puzzle.from_bytes(changed(PUZZLE.to_bytes(), **contents))


@pytest.mark.parametrize(
    "records",
    [
        [(0, 1, 0)],
        [(0, 0, 3)],
        [(3, 0, 0)],
        [(1, 0, 0)],
        [(2, 0, 0)],
        [(0, 0, 2), (2, 0, 2)],
        [(2, 0, 2), (0, 2, 2)],
        [(2, 0, 2), (2, 2, 1), (2, 8, 0)],
    ],
)
def test_a_saved_move_must_be_legal(records):
    with pytest.raises(InputError, match="not legal"):
        Game.from_bytes(changed(played().to_bytes(), MOVE=moves(*records)))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"entries": (Entry(0, 0, True, "OTHER", "", 1),)}, "the grid has no 'OTHER' Across"),
        ({"entries": (Entry(1, 2, False, "영장", "", 1),)}, "whole run"),
        ({"entries": (Entry(0, 2, False, "수영장", "", 10**6),)}, "number"),
        ({"entries": ("word",)}, "must be an Entry"),
        ({"title": "\ud800"}, "UTF-8"),
        ({"tray": ("장수", "가")}, "one letter"),
        ({"notes": None}, "strings"),
        ({"circles": ((3, 3),)}, "outside"),
        ({"blanks": (*PUZZLE.blanks, (0, 0))}, "distinct"),
    ],
)
def test_a_puzzle_that_cannot_be_stored_still_plays_and_pickles(change, cause):
    game = Game(puzzle := replace(PUZZLE, **change))
    assert game.hint() == (0, 0) and position(pickle.loads(pickle.dumps(game))) == position(game)
    for each in (puzzle, game):
        with pytest.raises(InputError, match=cause):
            each.to_bytes()
