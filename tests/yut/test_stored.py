"""A game's stored bytes."""

import struct
from contextlib import suppress
from random import Random

import pytest
from support import ROOT, resealed

from noripan import InputError
from noripan.yut import Game, Position, Rules

from .model import random_rules
from .released import raw_game

SAMPLE = ROOT / "tests" / "samples" / "yut" / "game-v1.bytes"
RULES = Rules(players=4, teams=2, flat=0.6, nak=0.05, capture_throws="per_piece", back_do_retraces=True)
POSITION = Position([[0, 0, 5, 16], [3, 3, 23, 30]], 3, [4], 1, [(16, 25), (23, 27)])


def step(game):
    return game.throw() if game.must_throw else game.play(game.hint("random"))


def with_section(data, section):
    return resealed(data[:-8] + section + data[-8:])


def test_the_sample_is_as_the_manual_says():
    data, game = SAMPLE.read_bytes(), Game.load(SAMPLE)
    assert (game.rules, game.position) == (RULES, POSITION)
    assert data == game.to_bytes() == Game(RULES, seed=7, position=POSITION).to_bytes()
    rules = struct.pack("<4sI5B2d", b"RULE", 21, 4, 2, 4, 2, 2 | 4, 0.6, 0.05)
    pieces = [0, 0, 0, 0, 5, 0, 16, 1, 3, 0, 3, 0, 23, 2, 30, 0]
    position = struct.pack("<4sI24B", b"POSN", 24, 3, 1, 0, 0, 0, 0, 1, 0, *pieces)
    assert data.startswith(struct.pack("<8s2I", b"NORIYUTG", 1, len(data)) + rules + position + b"RAND\x20\0\0\0")


def test_every_moment_of_a_game_loads_as_it_was():
    random = Random(2)
    for seed in range(25):
        game = Game(random_rules(random), seed=seed)
        for _ in range(400):
            loaded = Game.from_bytes(game.to_bytes())
            assert loaded.rules == game.rules and raw_game(loaded).tobytes() == raw_game(game).tobytes()
            if game.over:
                break
            assert step(loaded) == step(game)


def test_a_turn_that_captures_took_past_the_limit_of_a_position_loads():
    rules = Rules(capture_throws="per_piece", throws="at_once")
    game = Game(rules, seed=1, position=Position([[1, 0, 0, 0], [3] * 4], 0, [2], 15))
    game.play((2, 1, 3))
    assert Game.from_bytes(game.to_bytes()).position.owed == 19


def test_any_cut_or_flipped_byte_is_refused():
    data = SAMPLE.read_bytes()
    for at in range(len(data)):
        for bad in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]):
            with pytest.raises(InputError, match="the data"):
                Game.from_bytes(bad)


def test_resealed_damage_is_refused_or_is_a_sound_game():
    data, loaded = SAMPLE.read_bytes(), 0
    for at in range(len(data) - 8):
        for flip in (1, 4, 16, 128):
            game = None
            with suppress(InputError):
                game = Game.from_bytes(resealed(data[:at] + bytes([data[at] ^ flip]) + data[at + 1 :]))
            if game is not None:
                loaded += 1
                assert [len(side) for side in game.position.pieces] == [game.rules.pieces] * game.rules.sides
                assert Game.from_bytes(game.to_bytes()).position == game.position
                assert game.over or step(game)
    assert 0 < loaded < 3 * len(data)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: with_section(data, b"MORE\0\0\0\0"), "section MORE.*upgrade"),
        (lambda data: with_section(data, data[16:45]), "comes twice"),
        (lambda data: resealed(data[:8] + b"\2" + data[9:]), "version 2.*upgrade"),
        (lambda data: resealed(data.replace(b"YUTG", b"FLOD")), "not a saved Yut game"),
        (lambda data: resealed(data.replace(b"RAND", b"rand")), "lacks the section RAND"),
        (lambda data: resealed(data[:26] + b"\5" + data[27:]), "damaged: pieces must be from 1 to 4"),
        (lambda data: resealed(data[:-24] + bytes(24)), "damaged: .*all zero"),
        (lambda data: resealed(data.replace(b"\5\0\x10\1", b"\3\0\x10\1")), "damaged: two sides"),
        (lambda data: resealed(data[:54] + bytes(7) + data[61:]), "damaged: no turn stops"),
    ],
)
def test_each_fault_is_named(damage, cause):
    with pytest.raises(InputError, match=cause):
        Game.from_bytes(damage(SAMPLE.read_bytes()))


def test_an_optional_section_is_passed_over():
    data = SAMPLE.read_bytes()
    assert Game.from_bytes(with_section(data, b"note\2\0\0\0hi")).to_bytes() == data
