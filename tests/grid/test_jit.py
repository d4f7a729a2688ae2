"""Compiled code gets from `jit.grid` what the Python API gives, and is refused what the kernels would misread."""

import numpy as np
import pytest
from numba import njit
from numba.core.errors import TypingError

from noripan import InputError, NoSolutionError, grid, jit, maps

WALLS = maps.scatter(width=13, height=9, fraction=0.4, seed=1)
NOISE = np.random.default_rng(1).integers(0, 3, (9, 13))


def test_grids():
    assert np.array_equal(jit.grid.flood_fill(NOISE, (2, 3), 8), grid.flood_fill(NOISE, (2, 3), connectivity=8))
    assert jit.grid.is_connected(WALLS) and not jit.grid.is_connected(NOISE > 0)
    np.testing.assert_equal(jit.grid.label(WALLS), grid.label(WALLS))
    floor = np.argwhere(~WALLS)
    assert np.array_equal(jit.grid.distances(WALLS, floor[::20]), grid.distances(WALLS, floor[::20]))
    ends = tuple(floor[0].tolist()), tuple(floor[-1].tolist())
    assert np.array_equal(jit.grid.shortest_path(WALLS, *ends), grid.shortest_path(WALLS, *ends))
    with pytest.raises(NoSolutionError, match="no path"):
        jit.grid.shortest_path(np.array([[False, True, False]]), (0, 0), (0, 2))


@pytest.mark.parametrize(
    ("walls", "message"),
    [
        (NOISE, "walls must be an array of uint8 or bool"),
        (WALLS[:, ::2], "walls must be C-contiguous"),
        (np.asfortranarray(WALLS), "walls must be C-contiguous"),
        (WALLS[None], r"the shape \(height, width\)"),
    ],
)
def test_a_wrong_dtype_or_layout_does_not_compile(walls, message):
    with pytest.raises(TypingError, match=message):
        njit(lambda walls: jit.grid.is_connected(walls))(walls)


def test_floats_do_not_compile():
    with pytest.raises(TypingError, match="cells must be an array of integers"):
        jit.grid.flood_fill(NOISE / 2, (0, 0), 4)
    with pytest.raises(TypingError, match="row must be an integer"):
        jit.grid.flood_fill(NOISE, (0.5, 0), 4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: jit.grid.flood_fill(NOISE, (2**32, 0), 4), "start .2147483647 or more, 0. is outside"),
        (lambda: jit.grid.is_connected(WALLS[:0]), "walls is empty"),
        (lambda: jit.grid.distances(WALLS, np.array([[2**32, 0]])), "outside the grid"),
    ],
)
def test_bad_values_are_refused_and_never_wrapped(call, message):
    with pytest.raises(InputError, match=message):
        call()
