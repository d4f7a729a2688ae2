"""Compiled code gets from `jit.flood` what the Python API gives."""

import numpy as np

from noripan import flood, jit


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
