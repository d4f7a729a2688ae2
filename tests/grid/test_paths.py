import math

import numba
import numpy as np
import pytest
from scipy import ndimage
from scipy.sparse import coo_array, csgraph
from support import public_data

from noripan import InputError, LimitError, NoSolutionError, grid, jit, maps


def fits(walls, clearance):
    origin = -(clearance // 2)
    return ~ndimage.maximum_filter(np.asarray(walls) != 0, clearance, mode="constant", cval=True, origin=origin)


def lengths_by_scipy(walls, sources, connectivity=4, costs=None, clearance=1):
    free = np.pad(fits(walls, clearance), 1)
    weights = np.pad(np.ones(walls.shape) if costs is None else costs, 1)
    cells, edges = np.arange(free.size).reshape(free.shape), []
    rows, cols = free.nonzero()
    for down, across in ((d, a) for d in (-1, 0, 1) for a in (-1, 0, 1) if 0 < abs(d) + abs(a) <= connectivity // 4):
        legal = free[rows + down, cols + across] & free[rows + down, cols] & free[rows, cols + across]
        here, there = (rows[legal], cols[legal]), (rows[legal] + down, cols[legal] + across)
        edges.append((weights[there] * math.hypot(down, across), cells[here], cells[there]))
    values, starts, ends = map(np.concatenate, zip(*edges, strict=True))
    graph = coo_array((values, (starts, ends)), shape=(free.size, free.size))
    found = csgraph.dijkstra(graph, indices=[cells[row + 1, col + 1] for row, col in sources], min_only=True)
    return np.where(np.isfinite(found) & free.ravel(), found, -1).reshape(free.shape)[1:-1, 1:-1]


def walked(path, free, connectivity=4, costs=None):
    """The length of a path, every step of which must be legal."""
    (rows, cols), steps = path.T, np.abs(np.diff(path, axis=0))
    assert free[rows, cols].all() and free[rows[1:], cols[:-1]].all() and free[rows[:-1], cols[1:]].all()
    assert (steps.max(axis=1, initial=0) == 1).all() and (steps.sum(axis=1) <= connectivity // 4).all()
    return (np.hypot(*steps.T) * (1 if costs is None else costs[rows[1:], cols[1:]])).sum()


def random_case(seed):
    rng = np.random.default_rng(seed)
    height, width = rng.integers(1, rng.choice([8, 40, 130]), 2)
    walls = rng.random((height, width)) < rng.choice([0, 0.01, 0.05, 0.2, 0.35])
    for _ in range(rng.integers(8)):
        row, col = rng.integers(height), rng.integers(width)
        walls[row : row + rng.choice([1, 30]), col : col + rng.choice([1, 2, 30])] = True
    options = {"connectivity": int(rng.choice([4, 8, 8])), "clearance": int(rng.choice([1, 1, 1, 2, 3]))}
    if rng.random() < 0.3:
        options["costs"] = rng.choice([0.25, 1, 1.5, 9], walls.shape)
    return walls.astype(rng.choice([bool, np.int8, np.uint16, np.int32, np.int64])), options, rng


@pytest.mark.parametrize("part", range(4))
def test_paths_and_distances_agree_with_scipy(part):
    for seed in range(part, 400, 4):
        walls, options, rng = random_case(seed)
        start, *goals = map(tuple, rng.integers(walls.shape, size=(25, 2)).tolist())
        expected, free = lengths_by_scipy(walls, [start], **options), fits(walls, options["clearance"])
        np.testing.assert_allclose(grid.distances(walls, [start], **options), expected)
        np.testing.assert_allclose(grid.distances(walls, goals, **options), lengths_by_scipy(walls, goals, **options))
        found = grid.shortest_path(walls, start, goals, **options)
        np.testing.assert_allclose(found.length, [expected[goal] for goal in goals])
        for goal, path in zip(goals[:8], found, strict=False):
            if expected[goal] < 0:
                assert path is None
                with pytest.raises(NoSolutionError):
                    grid.shortest_path(walls, start, goal, **options)
            else:
                assert path[[0, -1]].tolist() == [list(start), list(goal)]
                length = walked(path, free, options["connectivity"], options.get("costs"))
                assert length == pytest.approx(expected[goal])
                assert np.array_equal(path, grid.shortest_path(walls, start, goal, **options))


@pytest.mark.parametrize(
    ("name", "scenarios"),
    [("arena", "arena.map"), ("random-32-32-10", "random-32-32-10-random-1"), ("maze512-32-9", "maze512-32-9.map")],
)
def test_every_published_scenario(name, scenarios):
    rows = np.loadtxt(public_data(f"maps/{scenarios}.scen"), skiprows=1, usecols=(5, 4, 7, 6, 8))
    ends = rows[:, :4].astype(int)
    found = grid.shortest_path(maps.load(public_data(f"maps/{name}.map")), ends[:, :2], ends[:, 2:], connectivity=8)
    np.testing.assert_allclose(found.length, rows[:, 4], atol=1e-3)


@pytest.mark.parametrize("connectivity", [4, 8])
def test_paths_longer_than_the_usual_room(connectivity):
    walls = np.zeros((401, 400), bool)
    walls[1::2] = True
    walls[1::4, -1] = walls[3::4, 0] = False
    path = grid.shortest_path(walls, (0, 0), (400, 399), connectivity=connectivity)
    assert len(path) == (~walls).sum() > 1 << 16
    goals = [(0, 5), (400, 399), (1, 0), (200, 0)] * 3
    one, three = (grid.shortest_path(walls, (0, 0), goals, connectivity=connectivity, threads=n) for n in (1, 3))
    assert np.array_equal(one[9], path) and one[2] is None and len(one[1:3]) == len(one[1:3].length) == 2
    assert all(map(np.array_equal, one, three)) and len(grid.shortest_path(walls, [], [])) == 0


def test_a_near_goal_reads_only_the_cells_near_it():
    walls, costs = np.zeros((300, 300), bool), np.full((300, 300), np.nan)
    costs[:20, :20] = 1
    assert len(grid.shortest_path(walls, (5, 5), (8, 9), costs=costs)) == 8
    with pytest.raises(InputError, match=r"the cost of the floor at \(\d+, \d+\) must be above 0"):
        grid.shortest_path(walls, (5, 5), (80, 9), costs=costs)


def test_stacks():
    walls, costs = maps.caves(width=30, height=20, seed=1, count=40), np.arange(1, 601).reshape(20, 30)
    starts = maps.measure(walls).start
    for options in ({}, {"clearance": 2}, {"costs": costs}, {"connectivity": 8, "costs": walls + 0.5}):
        own = [options | ({"costs": walls[i] + 0.5} if "connectivity" in options else {}) for i in range(40)]
        found = grid.distances(walls, starts[:, None], threads=2, **options)
        assert found.dtype == (np.float64 if "costs" in options else np.int32)
        assert all(np.array_equal(found[i], grid.distances(walls[i], [starts[i]], **own[i])) for i in range(40))
    assert np.array_equal(grid.distances(walls, [(9, 9)])[7], grid.distances(walls[7], [(9, 9)]))


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"connectivity": 6}, InputError, "connectivity must be 4 or 8"),
        ({"clearance": 0}, InputError, "clearance"),
        ({"clearance": 10**9}, LimitError, "clearance"),
        ({"clearance": 4}, NoSolutionError, r"4x4 cells does not fit with its top left at the start \(0, 0\)"),
        ({"clearance": 2}, NoSolutionError, r"walls part \(0, 0\) from \(0, 3\) for a unit of 2x2"),
        ({"costs": [[1]]}, InputError, "costs must have the shape of walls"),
        ({"costs": "cheap"}, InputError, "costs must hold numbers"),
        ({"costs": np.zeros((2, 5))}, InputError, "above 0"),
        ({"costs": np.full((2, 5), np.inf)}, InputError, "is a wall"),
        ({"goal": [(0, 0), (2, 0)]}, InputError, r"goal\[1\] \(2, 0\) is outside"),
        ({"start": [(0, 0)] * 2, "goal": [(0, 0)] * 3}, InputError, "start has 2 cells, and goal has 3"),
    ],
)
def test_errors(change, error, message):
    with pytest.raises(error, match=message):
        grid.shortest_path(**{"walls": np.array([[0, 0, 1, 0, 0], [0] * 5]), "start": (0, 0), "goal": (0, 3)} | change)


def test_jit_takes_the_same_options():
    @numba.njit
    def search(walls, start, goal, costs):
        return (
            jit.grid.shortest_path(walls, start, goal, costs, connectivity=8),
            jit.grid.lengths(walls, [start], connectivity=8),
            jit.grid.distances(walls, [start], clearance=2),
        )

    walls, costs = maps.caves(width=40, height=30, seed=1), np.random.default_rng(1).random((30, 40)) + 0.1
    start, goal = maps.measure(walls).start, maps.measure(walls).goal
    path, lengths, steps = search(walls, start, goal, costs)
    assert np.array_equal(path, grid.shortest_path(walls, start, goal, costs=costs, connectivity=8))
    assert np.array_equal(lengths, grid.distances(walls, [start], connectivity=8))
    assert np.array_equal(steps, grid.distances(walls, [start], clearance=2))
    with pytest.raises(InputError, match="shape"):
        search(walls, start, goal, costs[:5])
