"""What the first release pickled loads, and plays on as the same game made today does."""

import dataclasses
import pickle

import numpy as np
import pytest

from noripan import crossword, flood, maps, match3, yut

from .records import FIRST_RELEASE, SAMPLES

RULES = yut.Rules(players=3, flat=0.6, back_do_retraces=True)


def unpickled(name):
    return pickle.loads((FIRST_RELEASE / "pickles" / f"{name}.pickle").read_bytes())


def level():
    return match3.Level.load(SAMPLES / "match3" / "level-v1.json")


def puzzle():
    stored = crossword.Puzzle.load(SAMPLES / "crossword" / "stage-v1.json")
    return dataclasses.replace(stored, blanks=((0, 0), (0, 2), (2, 2)), tray=("장", "수", "가"), title="길")


def test_a_flood_game():
    old, board = unpickled("flood-game"), flood.generate(width=8, height=6, colors=4, seed=1).board
    new = flood.Game(board, start=(2, 3), move_limit=20)
    for color in range(4):
        new.play(color)
    assert (old.moves, old.start, old.move_limit) == ((0, 1, 2, 3), (2, 3), 20)
    assert np.array_equal(old.board, new.board) and old.undo() == new.undo() == 3
    while not new.over:
        color = old.hint()
        assert old.play(color) == new.play(color) and np.array_equal(old.owned, new.owned)
    assert old.won and old.moves == new.moves


def test_a_match3_game():
    old, new = unpickled("match3-game"), match3.Game(level(), seed=2, index=3)
    for _ in range(4):
        new.swap(*new.legal_moves()[0])
    assert (old.level, old.moves, old.score) == (new.level, new.moves, new.score)
    assert np.array_equal(old.tile_ids, new.tile_ids) and old.clone().undo() == new.moves[-1]
    while moves := new.legal_moves():
        assert old.legal_moves() == moves and old.swap(*moves[-1]) == new.swap(*moves[-1])
    assert (old.outcome, old.score, old.goals_left) == (new.outcome, new.score, new.goals_left)
    assert old.replay().verify() == new.replay().verify()


def test_a_match3_level():
    old = unpickled("match3-level")
    assert old == level() and str(match3.Game(old, seed=1)) == str(match3.Game(level(), seed=1))


def test_a_crossword_game():
    old = unpickled("crossword-game")
    assert (old.puzzle, old.board, old.tray, old.hints_left) == (puzzle(), ("가로.", "##영", "##수"), ("장",), 1)
    assert not old.is_movable((0, 0)) and old.remove((2, 2)) == "수"
    assert [entry.answer for entry in old.place((0, 2), "수")] == ["가로수"]
    assert old.hint() == (2, 2) and old.won and old.hints_left == 0


def test_a_crossword_puzzle():
    old = unpickled("crossword-puzzle")
    assert old == puzzle() and crossword.Game(old).board == (".로.", "##영", "##.")


def test_a_word_list():
    old = unpickled("crossword-words")
    assert list(old) == ["학교", "TOE", "ACE", "CAT", "TACT"] and "CAT" in old and "DOG" not in old
    assert crossword.fill(["C..", "##.", "##."], old, seed=1).grid == ("CAT", "##O", "##E")


def yut_step(game):
    return game.throw() if game.must_throw else game.play(game.legal_moves()[0])


def test_a_yut_game():
    old, new = unpickled("yut-game"), yut.Game(RULES, seed=4, index=1)
    for _ in range(31):
        yut_step(new)
    assert old.rules == RULES and old.position == new.position
    assert old.position.pieces == ((0, 0, 0, 0), (0, 0, 0, 3), (2, 4, 5, 7))
    while not new.over:
        assert new.must_throw or old.hint("random") == new.hint("random")
        assert yut_step(old) == yut_step(new)
    assert old.winner == new.winner


def test_yut_rules():
    old = unpickled("yut-rules")
    assert old == RULES and yut.Game(old, seed=1).throw() == yut.Game(RULES, seed=1).throw()


def test_a_yut_solution():
    old = unpickled("yut-solution")
    assert old.rules == yut.Rules(pieces=1) and old.first_player_wins == pytest.approx(0.509730, abs=1e-6)
    assert old.best_move(yut.Position(((0,), (0,)), bank=(2, 5), owed=0)) == yut.Move(5, 0, 5)


def test_a_map_editor():
    old = unpickled("maps-editor")
    new = maps.Editor(maps.scatter(width=9, height=7, fraction=0.2, seed=5), keep_open=[(3, 4)])
    for at in range(7):
        new.place((at, at))
    assert np.array_equal(old.walls, new.walls) and np.array_equal(old.placeable, new.placeable)
    for cell in np.ndindex(7, 9):
        assert (old.remove(cell), old.place(cell)) == (new.remove(cell), new.place(cell))
    assert np.array_equal(old.walls, new.walls) and not old.walls[3, 4]
