"""Replays with taps, boosters and additions."""

import json
import pickle
from collections import deque
from dataclasses import replace

import pytest
from support import resealed

from noripan import InputError
from noripan.match3 import Game, Level, Replay, tooling

LEVEL = Level(width=6, height=6, move_limit=3, tap=True, special_tiles=["+....."] + ["......"] * 5)
ACTIONS = (
    ("add_special", "color"),
    ("add_moves", 70_000),
    ((0, 0), (0, 0)),
    ("hammer", (2, 3)),
    ("hammer", (5, 5)),
    ("row", (1, 0)),
    ("column", (0, 4)),
    ("color", (3, 3)),
    ("free_swap", (2, 2), (2, 3)),
    ("shuffle",),
    ("add_moves", 2),
)
CELL_ACTIONS = [
    lambda cell: (cell, (0, 1)),
    lambda cell: ((0, 1), cell),
    lambda cell: (cell, cell),
    lambda cell: ("hammer", cell),
    lambda cell: ("row", cell),
    lambda cell: ("free_swap", (0, 1), cell),
]


def seen(game):
    return game.moves, game.tile_ids.tolist(), game.board.tolist(), game.score, game.moves_used, game.to_bytes()


def test_every_action_is_saved_verified_and_undone(tmp_path):
    game, before = Game(LEVEL, seed=1, index=4), []
    for action in ACTIONS:
        before.append(seen(game))
        tooling.act(game, action)
    assert game.moves == ACTIONS
    game.save(tmp_path / "game.json")
    verdict = Replay.load(tmp_path / "game.json").verify()
    assert verdict.valid and (verdict.result.score, verdict.result.moves_used) == (game.score, 1)
    once = dict.fromkeys(("color_special", "row", "column", "color", "free_swap", "shuffle"), 1)
    assert verdict.boosters == once | {"hammer": 2, "moves": 70_002}
    for copy in (Game.load(tmp_path / "game.json"), Game.from_bytes(game.to_bytes()), pickle.loads(pickle.dumps(game))):
        assert seen(copy) == seen(game)
        for action, state in zip(ACTIONS[::-1], before[::-1], strict=True):
            assert copy.undo() == action and seen(copy) == state


def test_a_verdict_counts_only_what_came_before_the_illegal_move():
    moves = [("shuffle",), ((0, 0), (0, 0)), ("add_special", "row"), ("hammer", (0, 0))]
    verdict = Replay(level=LEVEL, seed=1, moves=moves).verify()
    assert (verdict.illegal_move, verdict.boosters) == (2, {"shuffle": 1})


@pytest.mark.parametrize(
    "number", [-1, -16, 6, 15, 16, 17, 96, 112, 128, 255, 256, 257, 2**32, 2**32 + 1, 2**64, 10**30]
)
def test_a_cell_off_the_board_is_never_another_action(number):
    game = Game(LEVEL, seed=1)
    for action in (make(cell) for make in CELL_ACTIONS for cell in ((number, 0), (0, number), (number, 1))):
        verdict = Replay(level=LEVEL, seed=1, moves=[action]).verify()
        assert (verdict.illegal_move, verdict.boosters, verdict.result.score) == (0, {}, 0)
        assert "outside" in verdict.reason
        with pytest.raises(InputError, match="outside"):
            tooling.act(game, action)
    assert game.moves == ()


@pytest.mark.parametrize("count", [0, -1, 1_000_000, 2**24, 2**24 + 1, 2**32 + 1, 10**30])
def test_moves_cannot_be_added_past_their_range(count):
    verdict = Replay(level=LEVEL, seed=1, moves=[("add_moves", count)]).verify()
    assert (verdict.illegal_move, verdict.boosters) == (0, {}) and verdict.reason


@pytest.mark.parametrize(
    ("action", "reason"),
    [(((3, 3), (3, 3)), "no special to tap"), (("hammer", (5, 5)), "booster finds nothing to act on")],
)
def test_an_action_with_no_effect_is_illegal(action, reason):
    level = replace(LEVEL, cells=["......"] * 5 + [".....#"])
    assert reason in Replay(level=level, seed=1, moves=[action]).verify().reason


@pytest.mark.parametrize(
    "entry",
    [
        *(None, [], "shuffle", [[0, 0]], [[0, 0], [0, 1], [0, 2]], [[0, 0], [0, 1.0]], [[0, 0], [0, True]]),
        *(["bomb", [0, 0]], ["hammer"], ["hammer", 0, 0], ["hammer", [True, 0]], ["shuffle", [0, 0]]),
        *(["add_moves"], ["add_moves", True], ["add_moves", "5"], ["add_special", 1], ["add_special", "ingredient"]),
    ],
    ids=str,
)
def test_a_malformed_entry_is_named(entry):
    with pytest.raises(InputError, match="at move 1: "):
        Replay(level=LEVEL, seed=1, moves=[["shuffle"], entry])


def test_moves_may_be_any_sequence():
    assert Replay(level=LEVEL, seed=1, moves=deque([[[0, 0], [0, 1]]])).moves == (((0, 0), (0, 1)),)


def test_a_booster_needs_version_2(tmp_path):
    game, path = Game(Level(), seed=1), tmp_path / "game.json"
    for version in (1, 2):
        game.save(path)
        assert json.loads(path.read_text("utf-8"))["version"] == version == game.to_bytes()[8]
        game.use("shuffle")
    path.write_text(path.read_text("utf-8").replace('"version": 2', '"version": 1'))
    with pytest.raises(InputError, match='shuffle needs "version": 2'):
        Replay.load(path)


def test_stored_bytes_are_a_replay_whose_moves_are_not_trusted(tmp_path):
    game = Game(LEVEL, seed=2**64 - 1, index=3, board=[[1] + [0] * 5] + [[0] * 6] * 5)
    game.add_special("row"), game.add_moves(300), game.swap(*game.hint()), game.use("shuffle")
    (tmp_path / "game.bytes").write_bytes(data := game.to_bytes())
    replay = Replay.load(tmp_path / "game.bytes")
    assert (replay.seed, replay.index, replay.moves, replay.board[0, 0]) == (2**64 - 1, 3, game.moves, 1)
    assert replay.verify() == game.replay().verify()
    assert replay.verify().boosters == {"row_special": 1, "moves": 300, "shuffle": 1}
    forged = Replay.from_bytes(resealed(data[:-12] + bytes([0, 0, 5, 5]) + data[-8:])).verify()
    assert (forged.illegal_move, forged.result.moves_used) == (3, 1) and "not neighbors" in forged.reason
    for action in ([0x90, 0, 0, 0], [0x71, 1, 0, 0], [0x80, 9, 0, 0], [0x80, 0, 0, 0]):
        with pytest.raises(InputError, match="no action"):
            Replay.from_bytes(resealed(data[:-12] + bytes(action) + data[-8:]))


def test_a_board_that_fixes_nothing_deals_as_none_does():
    """Stored bytes give such a board back as none."""
    assert (Game(LEVEL, seed=1, board=[[0] * 6] * 6).board == Game(LEVEL, seed=1).board).all()
