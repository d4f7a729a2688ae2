import hashlib
import itertools
import os
from functools import partial

import numpy as np
import pytest
from scipy import ndimage

from noripan import InputError, LimitError, maps

from . import oracle

SEEDS = int(os.environ.get("NORIPAN_MAP_SEEDS", 4000))
SIZES = [(1, 1), (1, 2), (1, 30), (30, 1), (2, 2), (2, 19), (3, 3), (4, 9), (47, 22), (64, 64), (65, 8), (130, 70)]
DUG = [maps.caves, maps.rooms, maps.maze]


def random_settings(name, rng):
    width, height = (int(side) for side in rng.integers(1, rng.choice([12, 50, 140]), 2))
    room = max(1, min(width, height) - 2)
    breadth = int(rng.integers(1, min(room, 4) + 1))
    least = int(rng.integers(breadth, min(room, 7) + 1))
    settings = {
        "caves": {"fraction": rng.uniform(0.3, 0.7), "steps": rng.integers(7), "corridor_width": breadth},
        "rooms": {"loops": rng.random(), "corridor_width": breadth, "min_room": least, "max_room": least + 5},
        "maze": {"loops": rng.random() ** 3, "corridor_width": breadth},
        "scatter": {"fraction": rng.random(), "symmetry": rng.choice([None, "left_right", "both", "rotate_180"])},
    }
    return {"width": width, "height": height, **settings[name]}


@pytest.mark.parametrize("name", ["caves", "rooms", "maze", "scatter"])
def test_no_seed_is_disconnected(name):
    rng, generate = np.random.default_rng(7), getattr(maps, name)
    for first in range(0, SEEDS, 10):
        settings = random_settings(name, rng)
        stack = np.array([generate(**settings, seed=seed) for seed in range(first, first + 10)])
        assert stack.shape == (10, settings["height"], settings["width"])
        assert (oracle.region_counts(stack) == 1).all(), (settings, first)


@pytest.mark.parametrize(
    "generate",
    [
        *DUG,
        *(partial(maps.caves, fraction=share, steps=steps) for share in (0, 0.9, 1) for steps in (0, 3)),
        partial(maps.rooms, max_room=1, loops=1),
        partial(maps.maze, loops=1),
    ],
)
def test_every_size_is_exact_connected_and_bordered(generate):
    for width, height in SIZES:
        stack = generate(width=width, height=height, seed=3, count=40)
        assert stack.shape == (40, height, width) and stack.dtype == bool and stack.view(np.uint8).max() <= 1
        assert (oracle.region_counts(stack) == 1).all()
        assert height < 3 or stack[:, [0, -1]].all()
        assert width < 3 or stack[:, :, [0, -1]].all()


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("generate", "expected"),
    [
        (maps.caves, "12877c4e055d7be5"),
        (partial(maps.caves, fraction=0.56, steps=2, corridor_width=2), "de7fbe7a83a4e214"),
        (maps.rooms, "0f7feeed28c3e139"),
        (partial(maps.maze, loops=0.1), "aa54245ed6c4d45b"),
        (partial(maps.scatter, fraction=0.6, symmetry="both", exact=True, keep_open=(3, 3)), "f5575d5206cc3b14"),
    ],
)
def test_golden_hash(generate, expected, threads):
    stack = generate(width=71, height=30, seed=2**64 - 1, count=1000, threads=threads)
    assert hashlib.sha256(stack.tobytes()).hexdigest()[:16] == expected
    assert np.array_equal(stack[997], generate(width=71, height=30, seed=2**64 - 1, first=997))
    assert generate(width=71, height=30, seed=1, count=0).shape == (0, 30, 71)


@pytest.mark.parametrize("width", [40, 64, 65, 200])
@pytest.mark.parametrize(("fraction", "steps"), [(0.25, 1), (0.45, 4), (0.55, 3)])
def test_caves_are_the_smoothed_noise_plus_tunnels(width, fraction, steps):
    for item in range(8):
        expected = oracle.cave_noise(14, width, fraction, seed=5, item=item)
        for _ in range(steps):
            expected[1:-1, 1:-1] = (ndimage.convolve(expected.astype(int), np.ones((3, 3), int)) >= 5)[1:-1, 1:-1]
        walls = maps.caves(width=width, height=14, fraction=fraction, steps=steps, seed=5, first=item)
        assert not (walls & ~expected).any()
        assert (expected & ~walls).sum() <= (oracle.regions(expected) - 1) * (width + 14)


def test_caves_start_with_the_fraction_asked_for():
    inside = maps.caves(width=200, height=200, fraction=0.125, steps=0, seed=1, count=10)[:, 1:-1, 1:-1]
    assert inside.mean() == pytest.approx(0.125, abs=0.003)


@pytest.mark.parametrize(("breadth", "loops"), list(itertools.product([1, 2, 3], [0, 0.25, 1])))
def test_a_maze_has_exactly_its_share_of_loops(breadth, loops):
    for width, height in [(31, 21), (32, 22), (33, 9)]:
        rows, cols = (height - 1) // (breadth + 1), (width - 1) // (breadth + 1)
        for walls in maps.maze(width=width, height=height, corridor_width=breadth, loops=loops, seed=1, count=5):
            extra = int((rows - 1) * (cols - 1) * loops + 0.5)
            assert oracle.loops(walls) == extra
            assert (~walls).sum() == rows * cols * breadth**2 + (rows * cols - 1 + extra) * breadth
            assert walls[rows * (breadth + 1) :].all() and walls[:, cols * (breadth + 1) :].all()


def test_rooms_are_floor_apart_and_of_the_size_asked_for():
    rng = np.random.default_rng(1)
    for _ in range(150):
        settings = random_settings("rooms", rng) | {"seed": 4, "count": 4}
        layouts = maps.room_layout(**settings)
        assert np.array_equal(layouts.walls, maps.rooms(**settings)) and len(layouts) == 4
        assert np.array_equal((layouts.rooms[:, :, 2] > 0).sum(axis=1), layouts.room_counts)
        for layout in layouts:
            assert (
                settings["min_room"] <= layout.rooms[:, 2:].min() <= layout.rooms[:, 2:].max() <= settings["max_room"]
            )
            covered = np.zeros_like(layout.walls)
            for row, col, height, width in layout.rooms:
                covered[row : row + height, col : col + width] = True
            assert not (covered & layout.walls).any() and ndimage.label(covered)[1] == len(layout.rooms)
            square = np.ones((settings["corridor_width"],) * 2)
            assert oracle.regions(~ndimage.binary_erosion(~layout.walls, square)) == 1


def test_rooms_have_loops_only_when_asked():
    def loops(chance):
        return [oracle.loops(walls) for walls in maps.rooms(width=70, height=70, loops=chance, seed=1, count=30)]

    assert max(loops(0)) == 0 and min(loops(1)) > 3


@pytest.mark.parametrize("generate", DUG)
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"width": 0}, "width"),
        ({"corridor_width": 0}, "corridor_width must be at least 1"),
        ({"corridor_width": 9}, "at most 8 fits"),
        ({"seed": -1}, "seed"),
        ({"threads": 0}, "threads"),
    ],
)
def test_bad_common_settings(generate, change, cause):
    with pytest.raises(InputError, match=cause):
        generate(**{"width": 20, "height": 10, "seed": 1} | change)
    with pytest.raises(LimitError):
        generate(width=20, height=10, seed=1, count=10**13)


@pytest.mark.parametrize(
    ("generate", "change", "cause"),
    [
        (maps.caves, {"steps": 10**6}, "steps"),
        (maps.caves, {"fraction": 2}, "fraction"),
        (maps.maze, {"loops": -0.1}, "loops"),
        (maps.rooms, {"min_room": 9}, "at most 8 fits"),
        (maps.rooms, {"min_room": 5, "max_room": 4}, "more than max_room"),
        (maps.rooms, {"max_room": 0}, "max_room"),
        (maps.rooms, {"corridor_width": 3, "max_room": 2}, "wider than a room"),
    ],
)
def test_settings_that_cannot_be_met(generate, change, cause):
    with pytest.raises(InputError, match=cause):
        generate(width=20, height=10, seed=1, **change)
