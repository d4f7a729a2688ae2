"""Wide units, and the openings of a maze, checked with SciPy."""

import json
import os
from dataclasses import asdict, replace

import numpy as np
import pytest
from scipy import ndimage
from support import drawn
from typer.testing import CliRunner

from noripan import InputError, NoSolutionError, jit, maps
from noripan.cli._maps import app
from noripan.runs._maps import Generate

from .oracle import blocked, noise, region_counts, regions

SEEDS = int(os.environ.get("NORIPAN_MAP_SEEDS", "1200"))
SYMMETRIES = [None, None, "left_right", "top_bottom", "both", "rotate_180"]
NECK = ["...#...", ".......", "...#..."]


def settings_of(name, rng, most):
    breadth = int(rng.integers(1, min(most, 4) + 1))
    return {
        "caves": {"fraction": rng.uniform(0.3, 0.8), "steps": rng.integers(6), "corridor_width": breadth},
        "rooms": {"corridor_width": breadth, "loops": rng.random(), "max_room": rng.choice([None, 4, 6])},
        "maze": {"corridor_width": breadth, "loops": rng.choice([0, 0.3]), "openings": bool(rng.integers(2))},
        "scatter": {"fraction": rng.random(), "symmetry": rng.choice(SYMMETRIES)},
    }[name]


@pytest.mark.parametrize("name", ["caves", "rooms", "maze", "scatter"])
def test_no_seed_parts_the_places_or_the_floor(name):
    rng = np.random.default_rng(1)
    for seed in range(SEEDS // 12):
        height, width = rng.integers(2, rng.choice([8, 48]), 2).tolist()
        most = min(side if name == "scatter" or side < 3 else side - 2 for side in (height, width))
        unit = min(int(rng.integers(2, 5)), most)
        settings = {"width": width, "height": height, "seed": seed, "clearance": unit, **settings_of(name, rng, most)}
        stack = getattr(maps, name)(**settings, count=12)
        assert (region_counts(stack) == 1).all() and (region_counts(blocked(stack, unit)) == 1).all(), settings
        if name != "scatter" and min(height, width) >= 3 and not settings.get("openings"):
            assert stack[:, [0, -1]].all() and stack[:, :, [0, -1]].all(), settings


def test_caves_keep_their_shape():
    narrow, wide = (maps.caves(width=64, height=48, seed=1, count=30, clearance=unit) for unit in (1, 2))
    assert (region_counts(blocked(narrow, 2)) > 1).any()
    assert not (wide & ~narrow).any() and (wide != narrow).mean() < 0.03


@pytest.mark.parametrize("unit", [2, 3])
def test_an_exact_scatter_stops_only_when_every_wall_would_cut(unit):
    size = {"width": 9, "height": 8, "clearance": unit}
    for seed in range(20):
        most = 0
        for count in range(1, 72):
            try:
                walls = maps.scatter(**size, seed=seed, fraction=count / 72, exact=True)
            except (NoSolutionError, InputError):
                break
            most = count
            assert walls.sum() == count and regions(walls) == regions(blocked(walls, unit)) == 1
        assert not walls[4 : 4 + unit, 4 : 4 + unit].any()
        for cell in np.argwhere(~walls) if most < 72 - unit**2 else ():
            tried = walls.copy()
            tried[tuple(cell)] = True
            assert regions(tried) > 1 or regions(blocked(tried, unit)) > 1 or blocked(tried, unit)[4, 4]


def test_scatter_keeps_fixed_cells():
    pillar, ring = np.zeros((2, 12, 14), bool)
    pillar[4:8, 5:9], ring[0] = True, True
    size = {"width": 14, "height": 12, "fraction": 0.9, "seed": 1, "clearance": 2, "count": 50}
    stack = maps.scatter(**size, fixed_walls=pillar, fixed_floor=ring, keep_open=(11, 13))
    assert stack[:, pillar].all() and not stack[:, ring].any() and not stack[:, 10:, 12:].any()
    assert (region_counts(stack) == 1).all() and (region_counts(blocked(stack, 2)) == 1).all()


def test_measure_sees_the_map_as_the_unit_does():
    for rng, walls in noise(3, 200):
        walls &= rng.random(walls.shape) < 0.3
        unit = int(rng.integers(1, 5))
        expected = replace(maps.measure(blocked(walls, unit), exact=True), wall_share=walls.mean())
        assert maps.measure(walls, clearance=unit, exact=True) == expected


def test_a_wide_maze_has_dead_ends_for_its_unit():
    wide = maps.maze(width=31, height=22, seed=1, corridor_width=2)
    narrow = maps.measure(maps.maze(width=21, height=15, seed=1))
    assert maps.measure(wide).dead_ends == 0 < narrow.dead_ends == maps.measure(wide, clearance=2).dead_ends


def test_repair_joins_places_and_floor_and_keeps_a_border():
    for rng, walls in noise(4, 500, 24):
        unit, framed = int(rng.integers(1, 5)), rng.random() < 0.5
        walls = ndimage.binary_dilation(walls & (rng.random(walls.shape) < 0.4), iterations=1) if framed else walls
        walls = np.pad(walls, int(framed), constant_values=True)
        repaired = maps.repair(walls, clearance=unit)
        assert not (repaired & ~walls).any() and regions(repaired) == min(regions(walls), 1)
        assert min(regions(blocked(walls, unit)), 1) <= regions(blocked(repaired, unit)) <= 1
        assert np.array_equal(maps.repair(repaired, clearance=unit), repaired)
        assert not framed or (repaired[[0, -1]].all() and repaired[:, [0, -1]].all())


@pytest.mark.parametrize("unit", [1, 2])
def test_repair_takes_a_stack(unit):
    stack = np.random.default_rng(1).random((40, 30, 33)) < 0.4
    expected = [maps.repair(walls, clearance=unit) for walls in stack]
    assert np.array_equal(maps.repair(stack * 256, clearance=unit, threads=3), expected)


def test_openings_are_where_they_are_said_to_be():
    rng = np.random.default_rng(1)
    for seed in range(300):
        height, width = rng.integers(1, 16, 2).tolist()
        most = min(side if side < 3 else side - 2 for side in (height, width))
        breadth, unit = rng.integers(1, most + 1, 2).tolist()
        shape = {"width": width, "height": height, "corridor_width": breadth, "clearance": unit}
        closed, opened = (maps.maze(**shape, seed=seed, openings=flag) for flag in (False, True))
        places = np.argwhere(~blocked(opened, unit))
        assert regions(blocked(opened, unit)) == 1 and not (opened & ~closed).any()
        lowest = places[places[:, 0] == height - unit]
        entrance, way_out = maps.maze_openings(**shape)
        assert entrance == (0, places[0, 1]) == tuple(places[0])
        if height >= 3:
            assert way_out == tuple(lowest[0]) and (~opened[[0, -1]]).sum(axis=1).tolist() == [max(breadth, unit)] * 2
        else:
            assert list(way_out) in lowest.tolist()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: maps.caves(width=9, height=4, seed=1, clearance=3), "clearance is 3, and at most 2 fits"),
        (lambda: maps.maze(width=9, height=9, seed=1, clearance=0), "clearance must be at least 1"),
        (lambda: maps.rooms(width=30, height=30, seed=1, clearance=4, max_room=3), "clearance is 4, which is wider"),
        (lambda: maps.scatter(width=9, height=1, fraction=1, seed=1, clearance=2), "at most 1 fits"),
        (lambda: maps.scatter(width=9, height=9, fraction=1, seed=1, clearance=1.0), "clearance must be an integer"),
        (
            lambda: maps.scatter(width=7, height=3, fraction=1, seed=1, clearance=2, fixed_walls=drawn(NECK)),
            "2 regions",
        ),
        (lambda: maps.measure([[0]], clearance=-1), "clearance must be from 1"),
        (lambda: maps.repair([[0]], clearance=2**70), "clearance is .* past the limit"),
        (lambda: maps.maze_openings(width=3, height=3, corridor_width=2), "corridor_width is 2"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_compiled_code_gets_the_same():
    walls = maps.caves(width=30, height=20, seed=1)
    assert np.array_equal(jit.maps.repair(walls, clearance=3), maps.repair(walls, clearance=3))
    assert jit.maps.measure(walls, clearance=3)._asdict() == asdict(maps.measure(walls, clearance=3))
    assert jit.maps.maze_openings(12, 12, clearance=2) == maps.maze_openings(width=12, height=12, clearance=2)


def test_a_run_records_the_new_settings_only_when_they_are_used():
    size = {"kind": "maze", "width": 16, "height": 13}
    assert Generate(**size, clearance=1).parameters == {**size, "where": [], "loops": 0, "corridor_width": 1}
    job = Generate(**size, clearance=2, openings=True)
    assert job.parameters["clearance"] == 2 and job.parameters["openings"]
    assert (job.columns(1, 0, 3)["chokepoints"] > 20).all()


def test_commands(tmp_path):
    (neck := tmp_path / "neck.txt").write_text("\n".join(NECK))

    def run(command, *words):
        return CliRunner().invoke(app, [command, str(neck), *words])

    checked = run("check", "--clearance=2")
    assert checked.exit_code == 1 and "for a 2x2 unit" in checked.stdout and "...#aa." in checked.stdout
    assert "no room for a 4x4 unit" in run("check", "--clearance=4").stdout
    assert len(json.loads(run("repair", "--clearance=2", "--json").stdout)["opened"]) == 1
    assert json.loads(run("measure", "--clearance=2", "--json").stdout)["regions"] == 2
    line = "generate --kind maze --size 16x13 --seed 1 --clearance 2 --openings --where dead_ends>1"
    expected = maps.maze(width=16, height=13, seed=1, clearance=2, openings=True)
    assert np.array_equal(drawn(CliRunner().invoke(app, line).stdout.split()), expected)
