import itertools

import numpy as np
import pytest
from support import drawn, golden, scipy_label

from noripan import maps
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
