"""Compiled code gets from `jit.yut` what the Python API gives."""

import numpy as np
import pytest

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
            move = jit.yut.legal_moves(ours)[jit.yut.hint(ours, jit.yut.HEURISTIC)]
            events, expected = jit.yut.play(ours, move), theirs.play(theirs.hint("heuristic"))
        assert events.tolist() == expected
        for side, stations in enumerate(theirs.position.pieces):
            assert [jit.yut.pieces(ours, side, at) for at in range(31)] == np.bincount(stations, minlength=31).tolist()
    assert jit.yut.winner(ours) == theirs.winner
    with pytest.raises(InputError, match="not legal"):
        jit.yut.play(ours, move)
