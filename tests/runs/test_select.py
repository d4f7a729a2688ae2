"""Selections, against plain Python on the same rows."""

import io

import numpy as np
import pandas as pd
import pytest
from generators import noise

from noripan import InputError, runs
from noripan.cli import _runs as commands
from noripan.runs import _maps


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(_maps, "MOST_ITEMS", 100)


def write(path, count=450, **settings):
    return runs.write(
        "maps.generate", path, count=count, seed=5, **{"width": 13, "height": 9, "fraction": 0.4} | settings
    )


def first_of_each(run, indexes, grid=lambda item: item):
    seen, firsts = set(), []
    for index in indexes:
        cells = grid(run.item(index))
        if (cells.shape, cells.tobytes()) not in seen:
            firsts.append(index)
            forms = (np.rot90(side, turns) for side in (cells, cells.T) for turns in range(4))
            seen |= {(form.shape, form.tobytes()) for form in forms}
    return firsts


@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 4), (5, 2), (9, 1)])
def test_mirrored_and_turned_maps_are_duplicates(tmp_path, width, height):
    run = write(tmp_path, width=width, height=height, fraction=0.3)
    assert run.select(distinct=True).tolist() == first_of_each(run, range(450))
    ranked = pd.read_parquet(tmp_path).query("wall_share > 0").sort_values(["goal_col", "index"])["index"].tolist()
    assert run.select("wall_share>0", distinct=True, best="-goal_col").tolist() == first_of_each(run, ranked)


def test_duplicates_of_other_jobs(tmp_path):
    run = runs.write(noise, tmp_path / "own", count=300, seed=1, shape=(3, 3))
    assert run.select(distinct=True).tolist() == first_of_each(run, range(300), lambda item: item["walls"])
    run = runs.write("flood.generate", tmp_path / "flood", count=300, seed=1, width=2, height=2, colors=3)
    boards = [run.item(index).board for index in range(300)]  # only a transpose leaves the start in its corner
    assert len(run.select(distinct=True)) == len({min(each.tobytes(), each.T.tobytes()) for each in boards})
    run = runs.write("crossword.generate", tmp_path / "words", count=20, seed=1, size=6)
    assert len(run.select(distinct=True)) == 20
    run = runs.write(
        "flood.simulate", tmp_path / "games", count=99, seed=1, board=np.eye(5, dtype=int) + np.arange(5) % 3, skill=0
    )
    assert len(run.select(distinct=True)) == pd.read_parquet(run.path)["moves_used"].nunique()


def test_filters_and_the_best(tmp_path):
    run, frame = write(tmp_path, first=2**64 - 450), pd.read_parquet(tmp_path)
    passing = frame.query("path_length >= 20 and dead_ends < 12")
    assert run.select(["path_length>=2e1", "dead_ends<12"]).tolist() == passing["index"].tolist() != []
    assert run.select(count=3).tolist() == frame["index"][:3].tolist()
    best = frame.sort_values(["path_length", "index"], ascending=[False, True])["index"][:25].tolist()
    assert run.select(best="path_length", count=25).tolist() == best
    assert run.select("loops>999", distinct=True, spread=("loops", "dead_ends"), count=5).tolist() == []


def test_a_spread_covers_both_ranges(tmp_path):
    points = np.random.default_rng(1).beta(1, 3, (20_000, 2))
    points[7] = np.nan

    def crowded(seed, first, count):
        x, y = points[first : first + count].T
        return {"x": x, "y": y, "is_odd": np.arange(first, first + count) % 2 == 1}

    run = runs.write(crowded, tmp_path, count=len(points), seed=1)
    chosen = run.select(spread=("x", "y"), count=100)
    gaps = np.linalg.norm(np.delete(points, 7, 0)[:, None] - points[chosen], axis=2).min(axis=1)
    assert len(set(chosen.tolist())) == 100 and gaps.max() < 0.15 and points[chosen].mean() > 0.35
    assert (run.select(spread=("x", "y"), count=100, best="is_odd") % 2).mean() > 0.9
    assert len(run.select(spread=("is_odd", "is_odd"), count=10, where="is_odd==true")) == 10
    assert run.select(best="x", count=1).tolist() == [np.nanargmax(points[:, 0])]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"best": "walls"}, "best must be"),
        ({"best": "loops; drop table rows"}, "best must be"),
        ({"where": "lops>1"}, "loops"),
        ({"count": 0}, "count"),
        ({"distinct": "wals"}, "walls"),
        ({"spread": ("loops", "dead_ends")}, "needs a count"),
    ],
)
def test_bad_selections(tmp_path, settings, cause):
    with pytest.raises(InputError, match=cause):
        write(tmp_path, 5).select(**settings)


def test_commands_take_selections_and_ranges_with_gaps(tmp_path, capsys, monkeypatch):
    run = write(tmp_path / "run", where="dead_ends>=12")
    kept = run.select().tolist()
    gap = min({*range(450)} - {*kept})

    def exported(name, *arguments, **settings):
        commands.export(run.path, *arguments, out=tmp_path / name, **settings)
        return sorted(int(each.stem) for each in (tmp_path / name).iterdir())

    assert exported("range", "0-199, 150 - 310") == [index for index in kept if index <= 310]
    assert exported("all", "all") == kept
    assert exported("best", best="loops", count=4) == sorted(run.select(best="loops", count=4).tolist())
    with pytest.raises(InputError, match=f"item {gap} did not pass"):
        exported("none", f"{kept[0]},{gap}")
    assert not (tmp_path / "none").exists()
    capsys.readouterr()
    commands.select(run.path, "200-449", best="-loops", count=3)
    monkeypatch.setattr("sys.stdin", io.StringIO(printed := capsys.readouterr().out))
    commands.show(run.path, "-")
    shown = [line.split()[1] for line in capsys.readouterr().out.splitlines() if line.startswith("index")]
    assert shown == printed.split() == [str(each) for each in run.select("index>=200", best="-loops", count=3)]
