from collections import deque

import numpy as np
import pytest
from support import layouts_of, scipy_label

from noripan import InputError, NoSolutionError, grid, maps

SIDES = [1, 2, 3, 7, 8, 9, 16, 17, 31, 63, 64, 65, 128, 131]


def random_walls(seed, count):
    """Noise at many densities, and corridors with a few gaps, in sizes around the word and tile edges."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        walls = rng.random(rng.choice(SIDES, 2)) < rng.choice([0, 0.02, 0.3, 0.4, 0.6, 0.95, 1])
        if rng.random() < 0.3:
            walls[:] = (rng.random(len(walls)) < 0.5)[:, None]
            walls ^= rng.random(walls.shape) < 0.02
        yield rng, walls


@pytest.mark.parametrize("connectivity", [4, 8])
def test_regions_agree_with_scipy(connectivity):
    for rng, walls in random_walls(connectivity, 1500):
        labels, count = scipy_label(~walls, connectivity)
        found, found_count = grid.label(~walls, connectivity=connectivity)
        assert found.dtype == np.int32 and found_count == count and np.array_equal(found, labels)
        assert grid.is_connected(walls, connectivity=connectivity) is (count <= 1)
        start = tuple(rng.integers(walls.shape))
        regions = scipy_label(walls == walls[start], connectivity)[0]
        assert np.array_equal(grid.flood_fill(walls, start, connectivity=connectivity), regions == regions[start])


def test_distances_agree_with_a_plain_search():
    for rng, walls in random_walls(3, 200):
        sources = [tuple(rng.integers(walls.shape).tolist()) for _ in range(rng.choice([0, 1, 2, 5, 6000]))]
        expected = np.full(walls.shape, -1)
        queue = deque((cell, 0) for cell in sources)
        while queue:
            (row, col), steps = queue.popleft()
            if 0 <= row < len(walls) and 0 <= col < walls.shape[1] and not walls[row, col] and expected[row, col] < 0:
                expected[row, col] = steps
                queue += [((row + r, col + c), steps + 1) for r, c in ((0, 1), (1, 0), (0, -1), (-1, 0))]
        found = grid.distances(walls, sources)
        assert found.dtype == np.int32 and np.array_equal(found, expected)


@pytest.mark.parametrize("turned", [False, True])
def test_a_serpentine_is_one_long_corridor(turned):
    walls = np.zeros((201, 300), bool)
    walls[1::2] = True
    walls[1::4, -1] = walls[3::4, 0] = False
    walls = walls.T if turned else walls
    assert np.array_equal(grid.flood_fill(walls, (100, 100)), ~walls)
    assert grid.distances(walls, [(0, 0)]).max() == (~walls).sum() - 1


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_a_batch_agrees_with_its_items(threads):
    stack = maps.scatter(width=19, height=21, fraction=0.3, seed=1, count=6000)
    stack[:, 5, 5] = True
    expected = [scipy_label(~walls)[1] == 1 for walls in stack]
    assert grid.is_connected(stack, threads=threads).tolist() == expected
    assert set(expected) == {True, False}


def test_a_fill_does_not_wrap_around_the_edge():
    assert grid.flood_fill([[0, 1, 0]], (0, 0)).tolist() == [[True, False, False]]


def test_a_lone_center_is_one_component():
    assert grid.label([[0, 0, 0], [0, 1, 0], [0, 0, 0]])[1] == 1


def test_blocks_that_touch_at_a_corner_join_only_at_connectivity_8():
    blocks = np.kron(np.eye(2, dtype=int), np.ones((8, 8), int))
    assert [grid.label(blocks, connectivity=way)[1] for way in (4, 8)] == [2, 1]
    assert [grid.flood_fill(blocks, (0, 0), connectivity=way).sum() for way in (4, 8)] == [64, 128]


def test_every_array_layout_gives_the_same_answers():
    cells = np.random.default_rng(0).choice([0, 0, 0, 1, -2], (23, 37))
    cells[0, 0] = 0

    def answers(array):
        return grid.flood_fill(array, (0, 0)), *grid.label(array), grid.distances(array, [(0, 0)])

    for array in layouts_of(cells):
        assert all(map(np.array_equal, answers(array), answers(cells)))
        assert np.array_equal(array, cells)


@pytest.mark.parametrize("high", [2**8, 2**16, 2**32, 2**63])
def test_values_keep_their_full_width(high):
    assert grid.flood_fill([[1, high + 1]], (0, 0)).tolist() == [[True, False]]
    assert not grid.is_connected([[0, high, 0]])
    assert grid.label([[high]])[1] == 1
    assert grid.distances([[0, high]], [(0, 0)]).tolist() == [[0, -1]]


def test_a_shortest_path_walks_on_floor_in_the_fewest_steps():
    found = 0
    for rng, walls in random_walls(5, 300):
        start, goal = (tuple(rng.integers(walls.shape).tolist()) for _ in range(2))
        steps = grid.distances(walls, [start])[goal]
        if steps < 0:
            with pytest.raises(NoSolutionError, match="no path") as caught:
                grid.shortest_path(walls, start, goal)
            assert caught.value.proved
            continue
        path = grid.shortest_path(walls, start, goal)
        assert len(path) == steps + 1 and (tuple(path[0]), tuple(path[-1])) == (start, goal)
        assert not walls[tuple(path.T)].any() and (np.abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()
        found += 1
    assert found > 50
    with pytest.raises(InputError, match=r"goal .* outside"):
        grid.shortest_path([[0]], (0, 0), (0, 1))
