import itertools

import numpy as np
import pytest
from support import drawn, golden, scipy_label

from noripan import InputError, NoSolutionError, maps
from noripan.reference import compiled
from noripan.reference import maps as reference


def test_dotnet_gives_the_posts_maps():
    for case in golden("maps"):
        settings = {name: case[name] for name in ("width", "height", "fraction", "seed")}
        assert np.array_equal(maps.scatter(**settings, rng="dotnet"), drawn(case["walls"]))


def test_dotnet_agrees_with_the_reference_on_new_maps():
    rng = np.random.default_rng(2)
    for _ in range(600):
        width, height, fraction, seed = *rng.integers(1, 26, 2), rng.random(), rng.integers(-(2**31), 2**31)
        walls = maps.scatter(width=width, height=height, fraction=fraction, seed=seed, rng="dotnet")
        assert np.array_equal(walls, compiled(reference).scatter(width, height, fraction, seed))


@pytest.mark.parametrize(("width", "height"), [(46, 45), (2100, 1), (3, 700), (64, 64)])
def test_dotnet_agrees_with_the_reference_where_walls_rise_in_blocks(width, height):
    for seed, fraction in enumerate([0.1, 0.4, 0.5, 1]):
        walls = maps.scatter(width=width, height=height, fraction=fraction, seed=seed, rng="dotnet")
        assert np.array_equal(walls, compiled(reference).scatter(width, height, fraction, seed))


@pytest.mark.parametrize(("side", "count"), [(46, 500), (253, 5), (254, 5), (510, 2), (512, 2)])
def test_walls_raised_in_blocks_are_those_tried_one_by_one(side, count):
    for fraction in (0.45, 1):
        settings = {"width": side, "height": side, "fraction": fraction, "seed": 4, "count": count}
        assert np.array_equal(maps.scatter(**settings), maps.scatter(**settings, keep_open=(side // 2, side // 2)))


@pytest.mark.parametrize("seed", [-8, 0, 2**31 - 9])
def test_dotnet_items_use_seed_plus_index(seed):
    settings = {"width": 9, "height": 7, "fraction": 0.5, "rng": "dotnet"}
    stack = maps.scatter(**settings, seed=seed, first=3, count=6)
    assert np.array_equal(stack, [maps.scatter(**settings, seed=seed + item) for item in range(3, 9)])


@pytest.mark.parametrize("rng", ["native", "dotnet"])
@pytest.mark.parametrize("exact", [False, True])
def test_maps_are_connected_and_keep_their_center(rng, exact):
    sizes = [(1, 1), (1, 2), (1, 30), (30, 1), (2, 2), (2, 19), (5, 5), (47, 22), (300, 290)]
    for (width, height), fraction in itertools.product(sizes, [0, 0.01, 0.4, 0.7, 0.95, 1]):
        cells, count = width * height, 2 if width > 100 else 30
        stack = maps.scatter(width=width, height=height, fraction=fraction, seed=5, rng=rng, exact=exact, count=count)
        assert stack.shape == (count, height, width) and stack.dtype == bool
        assert not stack[:, height // 2, width // 2].any()
        assert all(scipy_label(~walls)[1] == 1 for walls in stack)
        if exact:
            assert (stack.sum(axis=(1, 2)) == min(int(cells * fraction + 0.5), cells - 1)).all()


def test_many_seeds_never_cut_off_a_room():
    for seed in range(10_000):
        assert scipy_label(~maps.scatter(width=47, height=22, fraction=0.6, seed=seed))[1] == 1


def test_every_cell_but_the_center_is_equally_likely():
    share = maps.scatter(width=5, height=5, fraction=0.04, seed=3, exact=True, count=48_000).mean(axis=0)
    assert np.delete(share, 12) == pytest.approx(1 / 24, abs=0.004)


def test_neighboring_seeds_share_no_item():
    stack = np.concatenate([maps.scatter(width=12, height=12, fraction=0.4, seed=seed, count=99) for seed in range(99)])
    assert len({walls.tobytes() for walls in stack}) == len(stack)


IMAGES = {
    "left_right": [np.fliplr],
    "top_bottom": [np.flipud],
    "both": [np.fliplr, np.flipud],
    "rotate_180": [np.flip],
    "rotate_90": [np.rot90],
}


@pytest.mark.parametrize("rng", ["native", "dotnet"])
@pytest.mark.parametrize("exact", [False, True])
def test_keeping_the_center_open_is_the_plain_scatter(rng, exact):
    """The two take different kernels, and each has its own way for small and large maps."""
    sizes = [(1, 1), (1, 9), (2, 2), (13, 8), (64, 64), (15, 31), (126, 60), (200, 170), (300, 290), (520, 515)]
    for (width, height), fraction in itertools.product(sizes, [0.1, 0.4, 0.8, 1]):
        count = 2 if width > 100 else 37
        settings = {"width": width, "height": height, "fraction": fraction, "rng": rng, "exact": exact, "count": count}
        kept = maps.scatter(**settings, seed=2, keep_open=(height // 2, width // 2))
        assert np.array_equal(kept, maps.scatter(**settings, seed=2))


def test_another_cell_can_be_the_one_kept_open():
    walls = maps.scatter(width=9, height=6, fraction=1, exact=True, keep_open=(5, 0), seed=1)
    assert np.argwhere(~walls).tolist() == [[5, 0]]


@pytest.mark.parametrize("symmetry", IMAGES)
def test_symmetric_maps_are_connected(symmetry):
    sizes = [(1, 1), (2, 2), (3, 3), (12, 12), (21, 21)] + [(1, 8), (9, 2), (20, 13)] * (symmetry != "rotate_90")
    for (width, height), fraction in itertools.product(sizes, [0, 0.4, 1]):
        stack = maps.scatter(width=width, height=height, fraction=fraction, symmetry=symmetry, seed=1, count=60)
        for walls in stack:
            assert scipy_label(~walls)[1] == 1 and not walls[height // 2, width // 2]
            assert all(np.array_equal(walls, image(walls)) for image in IMAGES[symmetry])
        assert width < 12 or fraction != 0.4 or 0.3 < stack.mean() < 0.4
    counts = maps.scatter(width=21, height=21, fraction=0.7, exact=True, symmetry=symmetry, seed=1, count=60).sum(
        (1, 2)
    )
    assert 309 - 4 < counts.min() <= counts.max() <= 309


@pytest.mark.parametrize("symmetry", [None, *IMAGES])
def test_fixed_cells_hold_or_are_refused(symmetry):
    rng, made = np.random.default_rng(1), 0
    for _ in range(150):
        marks = rng.random((11, 11))
        floor, fixed = marks < 0.02, marks > rng.uniform(0.6 if symmetry is None else 0.85, 1)
        settings = {"width": 11, "height": 11, "fraction": 0.9, "symmetry": symmetry, "seed": 1, "count": 5}
        try:
            stack = maps.scatter(**settings, fixed_floor=floor, fixed_walls=fixed)
        except InputError as error:
            assert "both" in str(error)
            assert symmetry or len(set(scipy_label(~fixed)[0][floor])) > 1
            continue
        made += 1
        assert stack[:, fixed].all() and not stack[:, floor].any()
        assert all(scipy_label(~walls)[1] == 1 for walls in stack)
    assert made > 50


def test_a_sealed_center_is_walled_up_and_counts_as_walls():
    fixed = drawn([".......", "..###..", "..#.#..", "..###..", "......."])
    stack = maps.scatter(width=7, height=5, fraction=0.4, exact=True, fixed_walls=fixed, seed=1, count=50)
    assert stack[:, 2, 3].all() and (stack.sum(axis=(1, 2)) == 14).all()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"fixed_walls": drawn([".#."] * 2), "fixed_floor": drawn(["#.#", "..."])}, r"part \(0, 0\) from \(0, 2\)"),
        ({"fixed_walls": drawn([".#."] * 2), "symmetry": "left_right"}, "no connected map"),
        ({"fixed_walls": drawn(["#..", "..."]), "keep_open": (0, 2), "symmetry": "both"}, "both floor and wall"),
        ({"fixed_walls": np.ones((2, 3), int)}, "whole map"),
        ({"fixed_floor": [[1]]}, "shape"),
        ({"fixed_floor": np.ones((2, 3), int), "exact": True}, "exactly 3 walls"),
        ({"keep_open": (2, 0)}, "outside"),
        ({"symmetry": "rotate_90"}, "square"),
        ({"symmetry": "mirror"}, "left_right"),
    ],
)
def test_fixed_cells_that_cannot_be_met(settings, cause):
    with pytest.raises(InputError, match=cause):
        maps.scatter(width=3, height=2, fraction=0.5, seed=1, **settings)


def test_an_exact_count_that_would_part_fixed_floor():
    with pytest.raises(NoSolutionError, match="ran out of places"):
        maps.scatter(width=9, height=1, fraction=0.3, exact=True, fixed_floor=drawn(["#.......#"]), seed=1)
