import numpy as np
import pytest
from support import digits, golden

from noripan import InputError, flood
from noripan.reference import flood as reference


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
