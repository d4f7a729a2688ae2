import os
from functools import partial

import numba
import numpy as np
import pytest

from noripan import InputError, LimitError, NoSolutionError, grid, maps
from noripan.jit import maps as jit

from . import player

SEEDS = int(os.environ.get("NORIPAN_LEVEL_SEEDS", 800))
SPAWNS = {"enemy": 12, "chest": (3, "dead_ends")}
KINDS = {
    "caves": maps.caves,
    "wide caves": partial(maps.caves, fraction=0.5, clearance=2),
    "rooms": maps.rooms,
    "wide rooms with loops": partial(maps.rooms, loops=1, corridor_width=3, clearance=2),
    "maze": maps.maze,
    "maze with loops": partial(maps.maze, loops=0.15),
    "scatter": partial(maps.scatter, fraction=0.4),
    "small maps": lambda width, height, **batch: maps.scatter(width=9, height=7, fraction=0.3, **batch),
}
CAVES = maps.caves(width=64, height=48, seed=1, fraction=0.5, count=40)


@pytest.mark.parametrize("kind", KINDS)
def test_every_level_is_finished_in_the_steps_that_it_reports_and_needs_every_lock(kind):
    made, count, clearance = 0, SEEDS // len(KINDS), 1 + kind.startswith("wide")
    for seed in range(count // 50):
        walls = KINDS[kind](width=64, height=48, seed=seed, count=50)
        locks = 3 if seed % 2 == 0 else 1 + seed // 2 % 5
        levels = maps.populate(walls, seed=seed, locks=locks, spawns=SPAWNS, clearance=clearance, skip_unfit=True)
        assert np.array_equal(levels.walls, walls[levels.indexes])
        for level in levels:
            player.check(level)
            assert len(level.keys) == locks and {name: len(cells) for name, cells in level.spawns.items()} == {
                "enemy": 12,
                "chest": 3,
            }
        made += len(levels)
    assert made > (0.5 if kind == "small maps" else 0.9) * count


def test_the_ends_are_far_apart_and_keys_are_off_the_direct_way():
    for level in maps.populate(CAVES, seed=2, locks=3):
        there, back = (grid.distances(level.walls, [end]) for end in (level.start, level.goal))
        assert there[level.goal] == there.max() >= 0.75 * maps.measure(level.walls).path_length
        assert all(there[key] + back[key] > there[level.goal] for key in level.keys)


def test_a_door_closes_a_loop_and_keeps_to_max_door():
    ring = np.zeros((9, 30), bool)
    ring[2:7, 2:28] = True
    assert [len(door) for door in maps.populate(ring, seed=1, locks=2, max_door=4).doors] == [4, 4]
    with pytest.raises(NoSolutionError, match=r"only 0 of 2 doors of up to 3 cells.*max_door") as caught:
        maps.populate(ring, seed=1, locks=2, max_door=3)
    assert not caught.value.proved


@pytest.mark.parametrize("shape", [(1, 8), (8, 1)])
def test_a_corridor_with_just_enough_cells_takes_its_locks(shape):
    player.check(level := maps.populate(np.zeros(shape, int), seed=1, locks=3))
    assert (level.solution_length, level.backtracking) == (7, 0)


def test_spawns_are_spread_out_away_from_the_start_and_follow_their_bias():
    spawns = {"enemy": 12, "chest": (3, "dead_ends"), "boss": (2, "far"), "rat": (2, "near")}
    for level in maps.populate(maps.maze(width=41, height=31, seed=1, count=10), seed=1, locks=2, spawns=spawns):
        steps = grid.distances(level.walls, [level.start])
        away = {name: steps[tuple(np.transpose(cells))] for name, cells in level.spawns.items()}
        assert min(map(min, away.values())) >= 10
        assert away["rat"].max() < 0.4 * steps.max() and away["boss"].min() > 0.6 * steps.max()
        assert all(level.walls[[r - 1, r + 1, r, r], [c, c, c - 1, c + 1]].sum() == 3 for r, c in level.spawns["chest"])
    for level in maps.populate(CAVES[:10], seed=1, spawns={"enemy": 12}, safe_distance=25):
        first, *others = level.spawns["enemy"]
        assert min(grid.distances(level.walls, [first])[cell] for cell in others) >= 5
        assert min(grid.distances(level.walls, [level.start])[cell] for cell in others) >= 25


def test_an_item_depends_only_on_its_map_the_seed_and_its_index():
    make = partial(maps.populate, seed=3, locks=3, spawns=SPAWNS)
    levels = make(CAVES, threads=2)
    assert list(levels[30:]) == list(make(CAVES[30:], first=30, threads=1))
    assert levels[7] == make(CAVES[7] * 256, first=7) != make(CAVES[7], first=7, seed=4)
    assert levels[7].doors == make(CAVES[7], first=7, spawns=None).doors
    assert levels.spawns["chest"][7].tolist() == list(map(list, levels[7].spawns["chest"]))


def test_an_unfit_map_is_named_or_left_out():
    stack = CAVES.copy()
    stack[[5, 30]] = False
    with pytest.raises(NoSolutionError, match="map 105 is too open"):
        maps.populate(stack, seed=1, locks=3, first=100, threads=2)
    kept = maps.populate(stack, seed=1, locks=3, skip_unfit=True)
    assert set(range(40)) - set(kept.indexes.tolist()) == {5, 30}


@pytest.mark.parametrize(
    ("walls", "settings", "error", "words"),
    [
        ([[0, 1, 0, 0]], {}, InputError, r"not connected: no way leads from \(0, \d\) to \(0, \d\)"),
        ([[1]], {}, NoSolutionError, "need 2 cells to stand on, and it has 0"),
        ([[0] * 7], {"locks": 3}, NoSolutionError, "need 8 cells"),
        ([[0] * 7], {"clearance": 2}, NoSolutionError, "it has 0"),
        ([[0] * 7], {"spawns": {"a": 3}, "safe_distance": 4}, NoSolutionError, "only 2 of 3 found a cell at least 4"),
        ([[0, 0]], {"locks": -1}, InputError, "locks must be from 0 to 64"),
        ([[0, 0]], {"max_door": 65}, LimitError, "max_door is 65"),
        ([[0, 0]], {"spawns": {"a": 10**30}}, LimitError, "a spawn's count"),
        ([[0, 0]], {"spawns": {"a": 1.5}}, InputError, "count of the spawn 'a' must be an integer"),
        ([[0, 0]], {"spawns": {"a": (1, "high")}}, InputError, "bias of the spawn 'a' must be 'anywhere' or"),
        ([[0, 0]], {"spawns": {7: 1}}, InputError, "name must be printable text"),
        ([[0, 0]], {"spawns": ["a"]}, InputError, "must map names to counts"),
    ],
)
def test_a_refusal_names_its_cause(walls, settings, error, words):
    with pytest.raises(error, match=words):
        maps.populate(walls, seed=1, **settings)


def test_jit_gives_the_same_level():
    kinds = np.array([[12, 0], [3, 1]], np.int32)
    ours = numba.njit(lambda walls, kinds: jit.populate(walls, 3, index=7, locks=3, spawns=kinds))(CAVES[7], kinds)
    levels = maps.populate(CAVES[7:8], seed=3, first=7, locks=3, spawns=SPAWNS)
    theirs = levels.start, levels.goal, levels.keys, levels.doors, levels.spawn_cells, levels.solution_length
    assert all(np.array_equal(a, b[0]) for a, b in zip(ours, (*theirs, levels.backtracking), strict=True))
