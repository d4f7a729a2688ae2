"""Compiled code gets from `jit.flood` what the Python API gives."""

import numpy as np
import pytest

from noripan import InputError, NoSolutionError, flood, jit


def test_flood():
    level = flood.generate(width=8, height=6, colors=4, seed=3, first=2, par=9)
    board, solution = jit.flood.generate(8, 6, 4, 3, 2, 9)
    assert np.array_equal(board, level.board) and tuple(solution) == level.solution
    moves, bound = jit.flood.solve(board)
    ours, theirs = jit.flood.start(board), flood.Game(board)
    untouched = jit.flood.clone(ours)
    for color in moves.tolist():
        assert not jit.flood.won(ours) and jit.flood.play(ours, color) == theirs.play(color)
        assert np.array_equal(jit.flood.board_of(ours), theirs.board)
    assert jit.flood.won(ours) and len(moves) == bound == 9 and not jit.flood.won(untouched)


def test_a_game_plays_by_the_kernels_rules():
    board = np.array([[0, 1, 2]], np.uint8)
    game = jit.flood.start(board, move_limit=5001)
    assert not any(jit.flood.play(game, color) for color in (0, *(8, 9) * 2500))
    assert jit.flood.play(game, 1) == 1 and jit.flood.owned(game).tolist() == [[True, True, False]]
    assert np.array_equal(game.colors, board)
    with pytest.raises(InputError, match="the move limit is 5001"):
        jit.flood.play(game, 2)


def test_searches_take_the_kernels_options():
    board = flood.generate(width=14, height=14, colors=6, seed=1).board
    moves, bound = jit.flood.solve(board, (2, 3), True, 300, beam=2)
    expected = flood.solve(board, start=(2, 3), mode="fast", work_budget=300, beam=2)
    assert (tuple(moves), bound) == (expected.moves, expected.lower_bound)
    with pytest.raises(InputError, match="work_budget must be at least 1, not -1"):
        jit.flood.solve(board, (2, 3), True, -1, beam=2)
    assert np.array_equal(jit.flood.generate(14, 14, 6, 1, 0, -1)[0], board)
    with pytest.raises(NoSolutionError, match="none needs more than 8 moves"):
        jit.flood.generate(5, 5, 2, 1, 0, 9)
