"""Endless worlds, checked with SciPy."""

import hashlib
import os

import numpy as np
import pytest
from support import drawn
from typer.testing import CliRunner

from noripan import InputError, LimitError, jit, maps
from noripan.cli._maps import app

from .oracle import blocked, region_counts

KINDS = ["caves", "rooms", "maze", "scatter"]
SEEDS = int(os.environ.get("NORIPAN_MAP_SEEDS", "1200"))


def square(kind, side, row=0, col=0, **settings):
    return maps.chunk(kind, row=row + np.arange(side)[:, None], col=col + np.arange(side), **settings)


def stitched(chunks):
    return np.block([list(row) for row in chunks])


def rectangles(chunks, rows, cols):
    starts = np.ndindex(len(chunks) - rows + 1, len(chunks) - cols + 1)
    return np.array([stitched(chunks[row : row + rows, col : col + cols]) for row, col in starts])


def any_settings(kind, rng):
    height, width = rng.integers(1, rng.choice([5, 14, 40]), 2).tolist()
    most = min(side - 2 if kind == "rooms" and side >= 3 else side for side in (height, width))
    unit, breadth = np.minimum(rng.choice([1, 1, 2, 2, 3, 5], 2), most).tolist()
    fraction, loops = rng.choice([0, 0.4, 0.5, 0.6, 1]), rng.choice([0, 0.3, 1])
    own = {
        "caves": {"fraction": fraction, "steps": rng.integers(6), "corridor_width": breadth},
        "rooms": {"loops": loops, "corridor_width": breadth, "max_room": rng.choice([None, max(unit, breadth)])},
        "maze": {"loops": loops, "corridor_width": breadth},
        "scatter": {"fraction": fraction, "exact": bool(rng.integers(2))},
    }
    return {"width": width, "height": height, "clearance": unit, **own[kind]}


@pytest.mark.parametrize("kind", KINDS)
def test_no_seed_parts_a_rectangle(kind):
    """Every place of a larger rectangle lies in one of these, so they stand for all."""
    rng = np.random.default_rng(1)
    for seed in range(SEEDS // 12):
        settings = any_settings(kind, rng)
        row, col = rng.choice([-2, -1, 10**15, -(2**63), 2**63 - 3], 2).tolist()
        chunks = square(kind, 3, row, col, seed=seed, **settings)
        for shape in (1, 1), (1, 2), (2, 1), (2, 2):
            stack = rectangles(chunks, *shape)
            assert (region_counts(stack) == 1).all(), (seed, settings, shape)
            assert (region_counts(blocked(stack, settings["clearance"])) == 1).all(), (seed, settings, shape)


@pytest.mark.parametrize("kind", KINDS)
def test_a_chunk_depends_on_its_position_alone(kind):
    settings = {"width": 33, "height": 20, "seed": 2**64 - 1, "clearance": 2}
    rows, cols = np.random.default_rng(1).integers(-(2**63), 2**63, (2, 60))
    batch = maps.chunk(kind, row=rows, col=cols, **settings, threads=3)
    assert len({each.tobytes() for each in batch}) == 60
    for index in (59, 0, 31):
        assert np.array_equal(maps.chunk(kind, row=int(rows[index]), col=cols[index], **settings), batch[index])
    assert np.array_equal(jit.maps.chunk(kind, rows[0], cols[0], 33, 20, np.uint64(2**64 - 1), clearance=2), batch[0])
    assert maps.chunk(kind, row=[], col=0, **settings).shape == (0, 20, 33)


def by_line(cells, side):
    """The mean of each row or column of a chunk, over a whole world."""
    return (cells.mean(axis=0).reshape(-1, side).mean(axis=0) + cells.mean(axis=1).reshape(-1, side).mean(axis=0)) / 2


@pytest.mark.parametrize(("settings", "slack"), [({}, 0.015), ({"fraction": 0.52}, 0.03), ({"steps": 12}, 0.015)])
def test_caves_show_no_seam(settings, slack):
    """No line of a chunk stands out in its share of walls, of tunnels, or of cells that differ from the line before."""
    walls = stitched(square("caves", 24, -12, -12, width=32, height=32, seed=1, **settings))
    up, down, left, right = (np.roll(walls, step, axis) for axis in (0, 1) for step in (1, -1))
    edges = [(walls != left)[:, 32:].mean(axis=0), (walls != up)[32:].mean(axis=1)]
    tunnels = ~walls & (up & down | left & right)
    for profile in by_line(walls, 32), by_line(tunnels, 32), np.reshape(edges, (-1, 32)).mean(axis=0):
        assert np.abs(profile - profile.mean()).max() < slack


def test_caves_are_one_field_whatever_the_size_of_a_chunk():
    small = stitched(square("caves", 6, -3, -3, width=25, height=20, seed=1))
    large = stitched(square("caves", 2, -1, -1, width=75, height=60, seed=1))
    assert (small != large).mean() < 0.015


@pytest.mark.parametrize("side", [2, 3, 16, 17])
def test_a_maze_has_single_walls_on_one_lattice(side):
    chunks = square("maze", 4, -2, -2, width=side, height=side, seed=1)
    walls = stitched(chunks)
    assert walls[::2, ::2].all() and not walls[1::2, 1::2].any()
    assert not maps.measure(chunks.reshape(-1, side, side)).loops.any()


def test_an_exact_scatter_has_its_share_of_walls():
    chunks = square("scatter", 4, width=20, height=15, seed=1, fraction=0.6, exact=True)
    assert (chunks.sum(axis=(2, 3)) == 180).all()


@pytest.mark.parametrize(
    ("kind", "digest"),
    [
        ("caves", "fe0816fbec834976"),
        ("rooms", "0a7e4714c4f86bf1"),
        ("maze", "c9a3e96270de43db"),
        ("scatter", "9adf07a25814e7c6"),
    ],
)
def test_chunks_never_change(kind, digest):
    found = hashlib.sha256()
    for seed in range(60):
        found.update(square(kind, 2, -1, 2**40, seed=seed, **pinned_settings(kind, seed)).tobytes())
    assert found.hexdigest()[:16] == digest


def pinned_settings(kind, n):
    own = {
        "caves": {"fraction": 0.4 + n % 5 / 16, "steps": n % 7, "corridor_width": 1 + n // 20},
        "rooms": {"loops": n % 5 / 4, "corridor_width": 1 + n // 20, "max_room": 4 + n % 7},
        "maze": {"loops": n % 5 / 8, "corridor_width": 1 + n // 20},
        "scatter": {"fraction": n % 5 / 4, "exact": n % 7 < 3},
    }
    return {"width": 6 + 7 * n % 71, "height": 6 + 5 * n % 37, "clearance": max(1, n % 4), **(own[kind] if n else {})}


@pytest.mark.parametrize(
    ("kind", "changes", "error", "message"),
    [
        ("dungeon", {}, InputError, "kind must be 'scatter' or"),
        ("maze", {"fraction": 0.4}, InputError, "fraction is only for chunks of scatter or caves"),
        ("caves", {"loops": 0.4}, InputError, "loops is only for"),
        ("caves", {"fraction": float("nan")}, InputError, "fraction must be a number from"),
        ("caves", {"clearance": 9}, InputError, "clearance is 9, and at most 8 fits in 8x8"),
        ("rooms", {"clearance": 7}, InputError, "clearance is 7, and at most 6 fits"),
        ("maze", {"width": 0}, InputError, "width must be from 1"),
        ("maze", {"width": 4097}, LimitError, "width is 4097, past the limit"),
        ("maze", {"row": 2**63}, InputError, "row must be from"),
        ("maze", {"row": [2**63]}, InputError, "row must hold values from"),
        ("maze", {"col": 0.5}, InputError, "col must be an integer"),
        ("maze", {"row": [1, 2], "col": [1, 2, 3]}, InputError, "broadcast"),
        ("maze", {"row": np.zeros((10**6, 1), int), "col": np.zeros(10**6, int)}, LimitError, "memory"),
    ],
)
def test_refusals(kind, changes, error, message):
    with pytest.raises(error, match=message):
        maps.chunk(kind, **{"row": 0, "col": 0, "width": 8, "height": 8, "seed": 1} | changes)


def test_the_command_stitches_a_rectangle(tmp_path):
    line = "world --kind rooms --size 20x12 --rows -1..0 --cols 5..6 --seed 1 --clearance 2"
    expected = stitched(square("rooms", 2, -1, 5, width=20, height=12, seed=1, clearance=2))
    assert np.array_equal(drawn(CliRunner().invoke(app, line).stdout.split()), expected)
    CliRunner().invoke(app, [*line.split(), "--out", str(tmp_path / "world.png")])
    assert np.array_equal(maps.load(tmp_path / "world.png"), expected)
    assert "--rows must be" in str(CliRunner().invoke(app, "world --rows 3..1").exception)
