"""The stored bytes of levels and games."""

import pickle
import struct
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from embedding_support import c_program
from support import ROOT, resealed

from noripan import InputError
from noripan._core import _kernels
from noripan.match3 import Game, Level
from noripan.match3.tooling import state_of

from .random_levels import random_level

SAMPLES = ROOT / "tests" / "samples" / "match3"
SAVED = (SAMPLES / "game-v1.bytes").read_bytes()
LATER_LEVEL = (SAMPLES / "level-v2.bytes").read_bytes()
LEVELS = {
    **Level.examples(),
    "every later field": Level.load(SAMPLES / "level-v2.json"),
    "unused colors": Level(colors=7, weights=[3, 0, 2, 1, 0, 0, 0], goals={"color6": 4}),
    "a color only on the board": Level(colors=5, weights=[1, 1, 1, 1, 0], board=["5...", "....", "...."]),
}


def seen(game):
    return game.level, game.moves, str(game), game.tile_ids.tolist(), game.shuffles, game.tiles_cleared


def sections(data):
    found, at = {}, 16
    while at < len(data) - 8:
        tag, length = struct.unpack_from("<4sI", data, at)
        found[tag.decode()] = data[at + 8 : at + 8 + length]
        at += 8 + length
    return found


def changed(data=SAVED, head=None, **parts):
    kept = {tag: content for tag, content in (sections(data) | parts).items() if content is not None}
    body = b"".join(struct.pack("<4sI", tag.encode(), len(content)) + content for tag, content in kept.items())
    return resealed((head or data[:16]) + body + bytes(8))


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_loads_from_its_bytes(name, tmp_path):
    level = LEVELS[name]
    (tmp_path / "level.bytes").write_bytes(level.to_bytes())
    loaded = Level.load(tmp_path / "level.bytes")
    assert loaded == level == Level.from_bytes(bytearray(level.to_bytes())) == replace(loaded)
    assert (loaded.name, loaded.goals, loaded.gravity) == ("", level.goals, level.gravity)
    assert (loaded.kinds, loaded.spawners) == (level.kinds, level.spawners)
    assert loaded.cages.dtype == bool and np.array_equal(loaded.durability, level.durability)


@pytest.mark.parametrize(
    ("at", "value", "cause"),
    [
        (0, 3, "format version 3.*upgrade"),
        (0, 0, "not a match-3 level"),
        (4, 17, "height is 17"),
        (12, 0, "move_limit must be"),
        (31, 1, "weights must hold"),
        (59, 128, "the goal score must be"),
        (92, 1, "the level has no jelly"),
        (100 + 5 * 256 + 18, 4, r"jelly at \(1, 2\) must be from 0 to 3"),
    ],
)
def test_a_levels_damage_is_named(at, value, cause):
    data = bytearray(Level().to_bytes())
    data[at] = value
    with pytest.raises(InputError, match=cause):
        Level.from_bytes(data)


def test_a_level_of_the_wrong_length_names_its_file(tmp_path):
    (tmp_path / "cut.bytes").write_bytes(Level().to_bytes()[:-1])
    with pytest.raises(InputError, match=r"cut\.bytes: a level has 2148 bytes, not 2147"):
        Level.load(tmp_path / "cut.bytes")


def poked(tag, at, layout, value):
    content = bytearray(sections(LATER_LEVEL)[tag].ljust(at + struct.calcsize(layout), b"\0"))
    struct.pack_into(layout, content, at, value)
    return changed(LATER_LEVEL, **{tag: bytes(content)})


def test_a_later_level_has_the_sections_of_the_manual():
    tags = "BASE RULE KIND PIEC TIME DIRS SPAW EXIT PORT CONV GIVE PNTS STAR GOAL"
    assert LATER_LEVEL[:12] == b"NORIM3LV\2\0\0\0" and " ".join(parts := sections(LATER_LEVEL)) == tags
    assert struct.unpack("<5i", parts["RULE"]) == (1, 1, 10, 30, 200) and len(parts["KIND"]) == 7 * (48 + 20 * 4)
    assert struct.unpack("<4i", parts["PORT"]) == (5, 0, 1, 6) and len(parts["GIVE"]) == 8 + 6 * 4 + 16 * 16


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (changed(LATER_LEVEL, head=b"NORIM3LV\3\0\0\0\0\0\0\0"), "format version 3.*upgrade"),
        (changed(LATER_LEVEL, RULE=None), "lacks the section RULE"),
        *((poked(tag, len(content), "B", 0), "bytes|length") for tag, content in sections(LATER_LEVEL).items()),
        (poked("KIND", 0, "48s", b""), "the name of kind 0 must have"),
        (poked("KIND", 0, "48s", b"a" * 48), "the name of kind 0 must have"),
        (poked("KIND", 0, "48s", b"log"), "the kind log needs another name"),
        (poked("KIND", 48, "<i", 9), "the kind 얼음: where must be from 0 to 4"),
        (poked("GIVE", 8, "<i", 99), "spawner 0.*piece"),
        (poked("PNTS", 0, "<q", 1), r"points\[0\] is set, and score can earn none"),
        (poked("PNTS", 8 * 60, "<q", 1), r"points\[60\] is set, and the level has nothing of that index"),
        (poked("GOAL", 8 * 49, "<q", 1), r"goals\[60\] is set, and the level has nothing of that index"),
        (changed(LATER_LEVEL, CONV=sections(LATER_LEVEL)["CONV"][:32]), r"conveyors lead to \(2, 3\), and not on"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_later_levels_damage_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        Level.from_bytes(data)


def test_a_game_loads_whatever_order_its_host_gave_the_conveyors():
    links = sections(LATER_LEVEL)["CONV"]
    level = changed(LATER_LEVEL, CONV=links[:16] + links[32:] + links[16:32])
    saved = (SAMPLES / "game-v2.bytes").read_bytes()
    game = Game.from_bytes(data := changed(saved, LEVL=level))
    assert game.score == Game.from_bytes(saved).score and game.level.to_bytes() == level
    assert game.to_bytes() == pickle.loads(pickle.dumps(game)).to_bytes() == data


def test_random_levels_survive_every_round_trip(tmp_path):
    for seed in range(20):
        level = random_level(np.random.default_rng(seed), new=True)
        level.save(tmp_path / "level.json")
        loaded = Level.from_bytes(level.to_bytes())
        copies = (
            Level.load(tmp_path / "level.json", encoding="utf-8"),
            pickle.loads(pickle.dumps(level)),
            replace(level),
        )
        assert {loaded, replace(loaded), *copies} == {level}, seed


def test_the_sample_holds_what_the_manual_says():
    game, parts = Game.load(SAMPLES / "game-v1.bytes"), sections(SAVED)
    assert SAVED[:12] == b"NORIMAT3\1\0\0\0" and list(parts) == ["LEVL", "DEAL", "BORD", "MOVE"]
    assert parts["LEVL"] == (SAMPLES / "level-v1.bytes").read_bytes() == Level.from_bytes(SAVED).to_bytes()
    assert struct.unpack("<QQ", parts["DEAL"]) == (2**63 + 5, 3) == (game.replay().seed, game.replay().index)
    assert parts["BORD"] == game.replay().board.tobytes() and parts["MOVE"] == np.uint8(game.moves).tobytes()
    assert (game.moves_used, game.score, game.to_bytes()) == (6, 1780, SAVED)


@pytest.mark.parametrize("name", LEVELS)
def test_a_loaded_game_goes_on_and_back_as_the_saved_one(name):
    game = Game(LEVELS[name], seed=3, index=1)
    while game.moves_used < 4 and (move := game.hint("random")):
        game.swap(*move[::-1])
    loaded = Game.from_bytes(game.to_bytes())
    assert seen(loaded) == seen(game)
    move = loaded.undo()
    assert move == game.undo()
    assert loaded.swap(*move) == game.swap(*move) and seen(loaded) == seen(game)


def test_truncation_and_flipped_bytes_are_refused():
    for at in range(len(SAVED)):
        for data in (SAVED[:at], SAVED[:at] + bytes([SAVED[at] ^ 1]) + SAVED[at + 1 :]):
            with pytest.raises(InputError):
                Game.from_bytes(data)


def test_a_flipped_byte_under_a_right_checksum_is_refused_or_is_a_sound_game():
    loaded = 0
    for at in range(len(SAVED) - 8):
        try:
            game = Game.from_bytes(resealed(SAVED[:at] + bytes([SAVED[at] ^ 1]) + SAVED[at + 1 :]))
        except InputError:
            continue
        loaded += 1
        assert game.replay().verify().result.score == game.score
    assert 0 < loaded < len(SAVED) - 500


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (changed(BOOS=b""), "a section BOOS.*upgrade"),
        (changed(head=b"NORIMAT3\3\0\0\0\0\0\0\0"), "format version 3.*upgrade"),
        (changed(head=b"NORIFLOD\1\0\0\0\0\0\0\0"), "not a saved match-3 game"),
        (Level().to_bytes(), "not a saved match-3 game"),
        *((changed(**{tag: None}), f"lacks the section {tag}") for tag in ("LEVL", "DEAL", "MOVE")),
        *((changed(**{tag: sections(SAVED)[tag] + b"\0"}), "wrong length") for tag in ("DEAL", "BORD", "MOVE")),
        (changed(BORD=b""), "wrong length"),
        (changed(LEVL=SAVED), "not a match-3 level: its kind is MAT3"),
        (changed(BORD=b"\11" * len(sections(SAVED)["BORD"])), r"board at \(0, 0\) must be"),
        (changed(MOVE=sections(SAVED)["MOVE"][:8] + b"\0\0\5\5"), "move 2 of the saved game is illegal"),
        (changed(MOVE=bytes(4000)), "more moves than its level allows"),
        ("text", "must be bytes"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_games_damage_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        Game.from_bytes(data)


def test_an_optional_section_is_passed_over():
    assert Game.from_bytes(changed(note=b"hello")).to_bytes() == SAVED


def test_a_game_refuses_any_level_but_its_own():
    game, moves = Game(Level(width=12, height=12), seed=1), bytearray(4 * _kernels.MATCH3_MAX_LEGAL_MOVES)
    assert _kernels.match3_game_legal_moves(state_of(Level(width=12, height=12)), game, moves) > 0
    for other in (Level(width=5, height=5), Level(width=12, height=12, move_limit=31)):
        with pytest.raises(InputError, match="another level"):
            _kernels.match3_game_legal_moves(state_of(other), game, moves)
        with pytest.raises(InputError, match="another level"):
            _kernels.match3_game_load(None, state_of(other), game.to_bytes(), None)


@pytest.mark.subprocess
def test_c_and_python_load_each_others_saves(tmp_path):
    program = c_program(tmp_path, ROOT / "tests" / "match3" / "resume.c")
    game = Game.from_bytes(SAVED)
    game.undo()
    game.swap(*game.hint())
    saved_in_c = subprocess.check_output([program], input=SAVED)
    assert saved_in_c == game.to_bytes() and seen(Game.from_bytes(saved_in_c)) == seen(game)
