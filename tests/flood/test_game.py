import json

import numpy as np
import pytest
from support import ROOT, digits, golden

from noripan import InputError, flood
from noripan.reference import flood as reference

from .support import brute_force


def test_golden_games():
    for case in golden("flood"):
        game = flood.Game(digits(case["board"]))
        assert np.array_equal(game.owned, digits(case["initial_selected"]))
        for color, step in zip(case["moves"], case["steps"], strict=True):
            game.play(color)
            assert np.array_equal(game.board, digits(step["board"]))
            assert np.array_equal(game.owned, digits(step["selected"]))
        assert game.won


def test_any_start_agrees_with_the_reference():
    rng = np.random.default_rng(1)
    for _ in range(60):
        colors = rng.choice(256, 4).tolist()
        board = rng.choice(colors, rng.integers(1, 12, 2))
        start = tuple(rng.integers(board.shape))
        game, selected = flood.Game(board, start=start), np.zeros(board.shape, bool)
        reference.play(board, selected, board[start], *start)
        for color in rng.choice(colors, 15):
            before = selected.sum()
            reference.play(board, selected, color, *start)
            assert game.play(color) == selected.sum() - before
            assert np.array_equal(game.board, board) and game.won == selected.all()


def test_the_owned_color_changes_nothing():
    game = flood.Game([[0, 1]], move_limit=1)
    assert (game.play(0), game.moves, game.over, game.board.tolist()) == (0, (), False, [[0, 1]])


def test_the_move_limit_ends_the_game():
    game = flood.Game([[0, 1, 2]], move_limit=1)
    game.play(1)
    assert game.over and not game.won
    with pytest.raises(InputError, match="move limit is 1"):
        game.play(2)


def test_a_game_keeps_its_own_board():
    board = np.array([[0, 1, 2]], np.uint8)
    game = flood.Game(board)
    board[:] = game.board[:] = 9
    assert game.play(1) == 1


def test_undo_restores_every_earlier_position():
    rng = np.random.default_rng(2)
    game, history = flood.Game(rng.integers(0, 4, (6, 7)), start=(3, 3), move_limit=12), []
    while not game.over:
        history.append((game.board.tolist(), game.owned.tolist(), game.moves, game.color))
        game.play((game.color + rng.integers(1, 5)) % 5)
    for position in reversed(history):
        last = game.color
        assert game.undo() == last and not game.over
        assert (game.board.tolist(), game.owned.tolist(), game.moves, game.color) == position
    with pytest.raises(InputError, match="no move to undo"):
        game.undo()


def test_a_hint_is_a_best_move_from_any_position():
    rng = np.random.default_rng(3)
    for _ in range(20):
        game = flood.Game(rng.integers(0, 4, (5, 5)), start=(2, 1))
        while (hint := game.hint()) is not None:
            needed = brute_force(game.board, game.start)
            game.play(hint)
            assert brute_force(game.board, game.start) == needed - 1
            if rng.random() < 0.4:
                game.undo()
                game.play(rng.integers(5))
        assert game.won


def test_a_wasted_move_adds_no_color_for_the_hint():
    game = flood.Game([[0, *range(1, 35), 0]])
    game.play(99)
    assert game.hint() == 1


def test_a_saved_game_goes_on(tmp_path):
    game = flood.Game.load(ROOT / "tests" / "samples" / "flood" / "game-v1.json")
    assert (game.start, game.move_limit, game.moves) == ((1, 1), 4, (2,))
    assert game.board.tolist() == [[0, 2, 2], [2, 2, 0], [2, 0, 200]]
    game.save(tmp_path / "game.json")
    assert (tmp_path / "game.json").read_text("utf-8") == (
        ROOT / "tests" / "samples" / "flood" / "game-v1.json"
    ).read_text("utf-8")
    assert game.undo() == 2 and game.board.tolist() == [[0, 1, 2], [1, 1, 0], [2, 0, 200]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "upgrade"),
        ({"moves": 3}, "moves must be a list"),
        ({"moves": [0, 1, 0, 1, 0]}, "move limit is 4"),
        ({"board": [[0], [1, 2]]}, "ragged"),
        ({"start": [9, 9]}, "outside"),
        ({"limit": 3}, "'limit' is unknown"),
    ],
)
def test_a_damaged_save_names_its_fault(tmp_path, change, message):
    document = json.loads((ROOT / "tests" / "samples" / "flood" / "game-v1.json").read_text("utf-8"))
    (tmp_path / "game.json").write_text(json.dumps(document | change))
    with pytest.raises(InputError, match=f"game.json.*{message}"):
        flood.Game.load(tmp_path / "game.json")
