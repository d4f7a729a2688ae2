import itertools

import numpy as np
from support import drawn, layouts_of

from noripan import grid, maps

from . import oracle


def test_counts_agree_with_their_definitions():
    for _, walls in oracle.noise(1, 500):
        found = maps.measure(walls)
        assert (found.wall_share, found.regions) == (walls.mean(), oracle.regions(walls))
        assert (found.dead_ends, found.loops) == (oracle.dead_ends(walls), oracle.loops(walls))
        assert found.chokepoints == oracle.chokepoints(walls)


def test_ends_agree_with_all_pairs_of_distances():
    short = 0
    for _, walls in oracle.noise(2, 600):
        if walls.all():
            continue
        region = oracle.largest_region(walls)
        cells, distances = [tuple(cell) for cell in np.argwhere(region).tolist()], oracle.all_distances(region)
        quick, exact = maps.measure(walls), maps.measure(walls, exact=True)
        start = distances[0].argmax()
        assert (quick.start, quick.goal) == (cells[start], cells[distances[start].argmax()])
        assert quick.path_length == quick.diameter_estimate == exact.diameter_estimate == distances[start].max()
        assert exact.path_length == distances.max() == distances[cells.index(exact.start), cells.index(exact.goal)]
        short += quick.path_length < exact.path_length
    assert short > 5


def test_a_map_with_no_floor_has_no_ends():
    assert maps.measure([[1, 1]], exact=True) == maps.Metrics(1.0, 0, 0, 0, 0, None, None, 0, 0)
    assert maps.measure([[[1, 1]]]).start.tolist() == [[-1, -1]]


def test_a_large_map_and_the_widest():
    walls = maps.maze(width=601, height=501, loops=0.01, seed=1)
    found = maps.measure(walls, exact=True)
    assert (found.loops, found.dead_ends) == (oracle.loops(walls), oracle.dead_ends(walls))
    assert found.diameter_estimate <= found.path_length == grid.distances(walls, [found.start]).max()
    assert maps.measure(np.zeros((1, 16384), bool)).chokepoints == 16382


def test_a_batch_agrees_with_its_items_in_any_layout():
    stack = np.random.default_rng(3).choice([0, 0, 0, 1, -2], (400, 17, 23))
    expected = [maps.measure(walls) for walls in stack]
    assert list(maps.measure(stack, threads=3)) == expected
    assert all(list(maps.measure(each)) == expected[:4] for each in layouts_of(stack[:4]))


def test_repair_connects_and_opens_no_spare_wall():
    for _, walls in oracle.noise(4, 600, 20):
        before = walls.copy()
        repaired = maps.repair(walls)
        assert np.array_equal(walls, before) and not (repaired & ~walls).any()
        assert oracle.regions(repaired) == min(1, oracle.regions(walls))
        assert all(oracle.regions(oracle.with_wall(repaired, cell)) > 1 for cell in np.argwhere(walls & ~repaired))


def test_repair_is_close_to_the_fewest_walls():
    def fewest(walls):
        for size in itertools.count():
            for cells in itertools.combinations(np.flatnonzero(walls), size):
                trial = walls.copy()
                trial.flat[list(cells)] = False
                if oracle.regions(trial) <= 1:
                    return size

    stack = np.random.default_rng(5).random((60, 4, 5)) < 0.6
    ours, best = np.array([((walls & ~maps.repair(walls)).sum(), fewest(walls)) for walls in stack]).T
    assert (ours <= 2 * best).all() and ours.sum() <= 1.1 * best.sum()


def test_repair_takes_the_thin_wall_and_leaves_the_border():
    walls = drawn(["########", "#.####.#", "#...#..#", "########"])
    assert np.argwhere(walls & ~maps.repair(walls)).tolist() == [[2, 4]]
    for each in np.pad(np.random.default_rng(6).random((200, 9, 9)) < 0.8, ((0,), (1,), (1,)), constant_values=True):
        assert maps.repair(each)[[0, -1]].all() and maps.repair(each)[:, [0, -1]].all()
