"""Compiled code gets from `jit.maps` what the Python API gives, and is refused what the kernels would misread."""

from dataclasses import asdict

import numpy as np
import pytest

from noripan import InputError, jit, maps

WALLS = maps.scatter(width=13, height=9, fraction=0.4, seed=1)
NOISE = np.random.default_rng(1).integers(0, 3, (9, 13))


@pytest.mark.parametrize("name", ["scatter", "caves", "rooms", "maze"])
def test_generators(name):
    settings = {"width": 31, "height": 17, "seed": 2**64 - 1, **({"fraction": 0.3} if name == "scatter" else {})}
    assert np.array_equal(getattr(jit.maps, name)(index=5, **settings), getattr(maps, name)(first=5, **settings))


def test_metrics_repair_and_the_editor():
    assert jit.maps.measure(WALLS)._asdict() == asdict(maps.measure(WALLS))
    assert np.array_equal(jit.maps.repair(NOISE > 0), maps.repair(NOISE > 0))
    ours, theirs = jit.maps.edit(WALLS), maps.Editor(WALLS)
    for cell in np.ndindex(WALLS.shape):
        assert jit.maps.can_place(ours, cell) == theirs.can_place(cell)
        assert (jit.maps.remove(ours, cell) or jit.maps.place(ours, cell)) == (
            theirs.remove(cell) or theirs.place(cell)
        )
    assert np.array_equal(jit.maps.walls_of(ours), theirs.walls)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: jit.maps.scatter(8, 8, 0.5, -1), "seed must be at least 0"),
        (lambda: jit.maps.scatter(8, 10**9, 0.5, 1), "height is 1000000000, past the limit"),
        (lambda: jit.maps.edit(NOISE > 0), "one region"),
        (lambda: jit.maps.place(jit.maps.edit(WALLS), (9, 0)), "is outside the grid"),
    ],
)
def test_bad_values_are_refused_and_never_wrapped(call, message):
    with pytest.raises(InputError, match=message):
        call()
