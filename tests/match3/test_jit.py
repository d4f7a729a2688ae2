"""Compiled code gets from `jit.match3` what the Python API gives, and is refused what the kernels would misread."""

import numpy as np
import pytest
from conformance import level_with_pieces

from noripan import InputError, jit, match3

NOISE = np.random.default_rng(1).integers(0, 3, (9, 13))


def test_scan():
    assert np.array_equal(jit.match3.scan(NOISE), match3.scan(NOISE))


@pytest.mark.parametrize("events", [False, True])
def test_match3(events):
    m3, level = jit.match3, match3.Level.examples()["everything"]
    ours, theirs = m3.start(m3.prepare(level), 4, 2, events), match3.Game(level, seed=4, index=2)
    first = m3.clone(ours)
    assert not m3.swap(ours, np.uint8([0, 0, 5, 5]))
    while not m3.over(ours):
        assert m3.legal_moves(ours).tolist() == [[*a, *b] for a, b in theirs.legal_moves()]
        move, expected = m3.hint(ours), theirs.swap(*theirs.hint())
        if events and theirs.moves_used % 2:
            assert m3.swap_events(ours, move)[["kind", "wave", "tile"]].tolist() == [each[:3] for each in expected]
            assert np.array_equal(m3.tile_ids(ours), theirs.tile_ids)
        else:
            assert m3.swap(ours, move)
        assert np.array_equal(m3.layer(ours), theirs.board) and np.array_equal(m3.layer(ours, m3.JELLY), theirs.jelly)
    assert (m3.score(ours), m3.tiles_cleared(ours)) == (theirs.score, theirs.tiles_cleared)
    assert (m3.outcome(ours), m3.moves_used(ours), m3.moves_used(first)) == (theirs.outcome, theirs.moves_used, 0)
    assert m3.goals_left(ours).sum() == sum(theirs.goals_left.values())


def test_pieces_boosters_and_goals():
    m3, level = jit.match3, level_with_pieces()
    ours, theirs = m3.start(m3.prepare(level), 4, 2, False), match3.Game(level, seed=4, index=2)
    m3.add_moves(ours, 2), theirs.add_moves(2)
    assert m3.add_special(ours, match3.Special.AREA)
    cell = theirs.add_special("area")[0].cell
    assert m3.tap(ours, *cell) and theirs.tap(cell)
    assert m3.use(ours, m3.USE_ROW, 7, 0, 0, 0) and theirs.use("row", (7, 0))
    assert m3.use(ours, m3.USE_FREE_SWAP, 0, 0, 0, 1) and theirs.use("free_swap", (0, 0), (0, 1))
    assert not m3.use(ours, m3.USE_HAMMER, 3, 4, 0, 0)
    while moves := theirs.legal_moves():
        assert m3.legal_moves(ours).tolist() == [[*a, *b] for a, b in moves]
        ours = m3.clone(ours)
        assert m3.swap(ours, m3.legal_moves(ours)[-1]) and theirs.swap(*moves[-1])
        for kind, layers in enumerate(theirs.pieces.values()):
            sides = [m3.pieces(ours, kind, below) for below in (False, True)]
            assert np.array_equal(sides if layers.ndim == 3 else sides[0], layers)
        assert np.array_equal(m3.timers(ours), theirs.timers)
        assert m3.goals_left(ours)[[1, 8, 11, 12, 13, 14]].tolist() == [*theirs.goals_left.values()]
    assert (m3.outcome(ours), m3.stars(ours), m3.moves_left(ours)) == (theirs.outcome, theirs.stars, theirs.moves_left)
    assert len(m3.goals_left(ours)) == 15 and theirs.stars
    for kind in (-1, len(level.kinds)):
        with pytest.raises(InputError, match="kind must be a place"):
            m3.pieces(ours, kind, False)


def test_a_guess_changes_only_the_refills():
    m3 = jit.match3
    game = m3.start(m3.prepare(match3.Level()), 4, 0, False)
    twins = m3.clone(game), m3.guess(game, 1), m3.guess(game, 1), m3.guess(game, 2)
    assert len({m3.layer(twin).tobytes() for twin in twins}) == 1
    assert all(m3.swap(twin, m3.hint(game)) for twin in twins)
    assert len({m3.layer(twin).tobytes() for twin in twins}) == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: jit.match3.start(jit.match3.prepare(match3.Level())[:0], 1, 0, False), "level must be all the memory"),
    ],
)
def test_bad_values_are_refused_and_never_wrapped(call, message):
    with pytest.raises(InputError, match=message):
        call()
