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


@pytest.mark.parametrize("options", [{"corridor_width": 5}, {"max_room": 3}, {"min_room": 12}, {"min_room": None}])
def test_rooms_choose_the_sides_that_python_does(options):
    assert np.array_equal(jit.maps.rooms(40, 40, 1, **options), maps.rooms(width=40, height=40, seed=1, **options))


def test_an_option_of_the_header_is_a_documented_keyword_with_the_kernels_refusal():
    mirrored = maps.scatter(width=9, height=7, fraction=0.4, seed=1, symmetry="left_right", keep_open=(0, 1))
    assert np.array_equal(jit.maps.scatter(9, 7, 0.4, 1, symmetry=1, keep_row=0, keep_col=1), mirrored)
    assert "keep_row : int, optional\n    The row of a cell that stays open." in jit.maps.scatter.__doc__
    with pytest.raises(InputError, match=r'^symmetry "rotate_90" needs a square map, not 9x7$'):
        jit.maps.scatter(9, 7, 0.4, 1, symmetry=5)
