"""Compiled code gets from `jit.yut` what the Python API gives."""

import numpy as np
import pytest
from numba.core.errors import TypingError

from noripan import InputError, jit, yut


def test_yut():
    rules = yut.Rules(players=3)
    ours, theirs = jit.yut.start(jit.yut.prepare(rules), 5, 1), yut.Game(rules, seed=5, index=1)
    while jit.yut.winner(ours) < 0:
        assert (jit.yut.player(ours), jit.yut.side(ours)) == (theirs.player, theirs.side)
        assert all(jit.yut.banked(ours, steps) == theirs.bank.count(steps) for steps in range(-1, 6))
        if jit.yut.must_throw(ours):
            events, expected = jit.yut.throw(ours), theirs.throw()
        else:
            move = jit.yut.legal_moves(ours)[jit.yut.hint(ours, jit.yut.EXPERT, 0.5)]
            events, expected = jit.yut.play(ours, move), theirs.play(theirs.hint("expert", skill=0.5))
        assert events.tolist() == expected
        for side, stations in enumerate(theirs.position.pieces):
            assert [jit.yut.pieces(ours, side, at) for at in range(31)] == np.bincount(stations, minlength=31).tolist()
    assert jit.yut.winner(ours) == theirs.winner
    with pytest.raises(InputError, match=r"cannot play .*: the game is over"):
        jit.yut.play(ours, move)


def test_only_a_game_passes_for_one():
    game = jit.yut.start(jit.yut.prepare(yut.Rules()), 1)
    assert game.nbytes == len(yut.Game(yut.Rules(), seed=1)._copy_memory())
    with pytest.raises(InputError, match="must be all the memory"):
        jit.yut.legal_moves(np.zeros_like(game))
    with pytest.raises(TypingError, match=r"must come from jit\.yut\.start"):
        jit.yut.legal_moves(np.zeros(100))
