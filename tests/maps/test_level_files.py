import json
import os
from pathlib import Path

import numpy as np
import pytest
import pytiled_parser
import pytmx
from support import ROOT
from typer.testing import CliRunner

from noripan import InputError, NoSolutionError, maps, runs
from noripan.cli import _maps

SPAWNS = {"007": 2, "wall": 2, '<적 & "co">': (2, "far"), "none": 0}
LEVEL = maps.populate(maps.room_layout(width=40, height=30, seed=1, loops=1), seed=1, locks=2, spawns=SPAWNS)
SAMPLE = ROOT / "tests" / "samples" / "maps" / "level-v1.json"
PLACES = sorted(
    [("start", "start", LEVEL.start), ("goal", "goal", LEVEL.goal)]
    + [("key", lock, cell) for lock, cell in enumerate(LEVEL.keys)]
    + [("door", lock, cell) for lock, door in enumerate(LEVEL.doors) for cell in door]
    + [("spawn", name, cell) for name, cells in LEVEL.spawns.items() for cell in cells]
)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("suffix", ["json", "tmx", "tmj", "png"])
def test_the_walls_of_a_level_load_as_a_map(tmp_path, suffix):
    LEVEL.save(path := tmp_path / f"level.{suffix}")
    assert np.array_equal(maps.load(path), LEVEL.walls)


@pytest.mark.parametrize("scale", [1, 3, 4, 5, 7, 8, 11])
def test_no_mark_hides_a_wall_at_any_scale(tmp_path, scale):
    level = maps.populate(maps.maze(width=1600 // scale, height=9, seed=1), seed=1, locks=12, spawns={"a": 30})
    level.save(path := tmp_path / "level.png")
    assert np.array_equal(maps.load(path), level.walls)


def test_json_holds_the_whole_level(tmp_path):
    LEVEL.save(path := tmp_path / "level.json")
    assert maps.Level.load(path) == LEVEL and len(LEVEL.rooms) > 3
    maps.Level.load(SAMPLE).save(path)
    assert path.read_text("utf-8") == SAMPLE.read_text("utf-8")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "upgrade Noripan"),
        ({"goal": [0, 0]}, r"goal \(0, 0\) is a wall"),
        ({"keys": [[1, 1]]}, r"keys\[0\] and start are both at"),
        ({"doors": []}, "each key must have one door"),
        ({"walls": ["..", "."]}, r"walls\[1\] must be text"),
        ({"rooms": [[1, 1, 9, 1]]}, r"height of rooms\[0\]"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause(tmp_path, change, words):
    (path := tmp_path / "level.json").write_text(json.dumps(json.loads(SAMPLE.read_bytes()) | change))
    with pytest.raises(InputError, match=words):
        maps.Level.load(path)


@pytest.mark.parametrize("suffix", ["tmx", "tmj"])
def test_another_reader_of_tiled_finds_everything(tmp_path, suffix):
    LEVEL.save(path := tmp_path / f"level.{suffix}")
    read = pytiled_parser.parse_map(path)
    _, rooms, places = read.layers
    found = [
        (each.class_, int(each.properties["lock"]) if each.properties else each.name, each.coordinates[::-1])
        for each in places.tiled_objects
    ]
    assert sorted((kind, name, (y // 16, x // 16)) for kind, name, (y, x) in found) == PLACES
    assert [[*each.coordinates[::-1], *each.size[::-1]] for each in rooms.tiled_objects] == (LEVEL.rooms * 16).tolist()
    assert read.properties["solution_length"] == LEVEL.solution_length


def test_ldtk_holds_everything(tmp_path):
    LEVEL.save(path := tmp_path / "level.ldtk")
    project = json.loads(path.read_bytes())
    places, rooms, walls = project["levels"][0]["layerInstances"]
    assert np.array_equal(np.reshape(walls["intGridCsv"], (walls["__cHei"], walls["__cWid"])), LEVEL.walls)
    found, defined = [], {each["uid"]: each["identifier"] for each in project["defs"]["entities"]}
    for each in places["entityInstances"]:
        kind, fields = defined[each["defUid"]].lower(), each["fieldInstances"]
        found.append((kind, fields[0]["__value"] if fields else kind, tuple(each["__grid"][::-1])))
    assert sorted(found) == PLACES and len(rooms["entityInstances"]) == len(LEVEL.rooms)
    assert len({each["iid"] for each in places["entityInstances"]}) == len(PLACES)


@pytest.mark.skipif("NORIPAN_LDTK_SCHEMA" not in os.environ, reason="NORIPAN_LDTK_SCHEMA names no JSON_SCHEMA.json")
def test_ldtk_follows_the_published_schema(tmp_path):
    import jsonschema

    validator = jsonschema.Draft7Validator(json.loads(Path(os.environ["NORIPAN_LDTK_SCHEMA"]).read_bytes()))
    LEVEL.save(path := tmp_path / "level.ldtk")
    validator.validate(project := json.loads(path.read_bytes()))
    del project["levels"][0]["layerInstances"][0]["entityInstances"][0]["px"]
    assert not validator.is_valid(project)


def generate(*arguments):
    fixed = ["generate", "--kind", "caves", "--size", "40x30", "--seed", "1"]
    return CliRunner().invoke(_maps.app, [*fixed, *map(str, arguments)], catch_exceptions=False)


def expected(count):
    walls = maps.caves(width=40, height=30, seed=1, count=count)
    levels = maps.populate(walls, seed=1, locks=3, spawns={"enemy": 5, "a": (1, "far")}, max_door=5, skip_unfit=True)
    assert len(levels) < count
    return {int(index): it for index, it in zip(levels.indexes, levels, strict=True) if it.solution_length >= 110}


WISHES = "--locks", 3, "--spawn", "enemy=5", "--spawn", "a=1:far", "--max-door", 5, "--where", "solution_length>=110"


def test_the_command_writes_exactly_count_files_and_overwrites_nothing(tmp_path):
    wanted = dict(list(expected(60).items())[:8])
    for _ in range(2):
        generate(*WISHES, "--count", 8, "--format", "tmx", "--out", tmp_path)
        assert {path.name for path in tmp_path.iterdir()} == {f"{index}.tmx" for index in wanted}
    for index, level in wanted.items():
        path = tmp_path / f"{index}.tmx"
        assert np.array_equal(maps.load(path), level.walls) and pytiled_parser.parse_map(path).map_size == (40, 30)
        assert pytmx.TiledMap(str(path)).get_object_by_name("a").y // 16 == level.spawns["a"][0][0]
    (tmp_path / f"{min(wanted)}.tmx").unlink()
    path.write_text("mine")
    with pytest.raises(InputError, match="exists, and is not overwritten"):
        generate(*WISHES, "--count", 8, "--format", "tmx", "--out", tmp_path)
    assert path.read_text() == "mine" and len(list(tmp_path.iterdir())) == 7


def test_a_run_drops_unfit_maps_and_gives_its_levels_back(tmp_path):
    generate(*WISHES, "--count", 60, "--out", tmp_path / "run")
    run, wanted = runs.Run(tmp_path / "run"), expected(60)
    assert run.rows == len(wanted) and {index: run.item(index) for index in wanted} == wanted and not run.verify()
    settings = {"kind": "rooms", "width": 40, "height": 30, "loops": 1, "locks": 2, "spawns": SPAWNS}
    assert runs.write("maps.populate", tmp_path / "rooms", count=1, seed=1, **settings).item(0) == LEVEL
    failures = dict(run.failures())
    assert failures and not failures.keys() & wanted.keys() and all("locks" in cause for cause in failures.values())
    with pytest.raises(NoSolutionError):
        runs.write("maps.populate", tmp_path / "none", count=2, seed=1, **settings | {"locks": 64})


def test_the_command_prints_levels_and_says_why_it_makes_none():
    text = generate("--locks", 1, "--spawn", "enemy=5").stdout
    assert [text.count(letter) for letter in "SGa1"] == [1, 1, 1, 5] and "A" in text
    assert len(json.loads(generate("--locks", 1, "--json").stdout)["doors"]) == 1
    with pytest.raises(NoSolutionError, match="20 of 20 maps took no level, as map 19 is too open"):
        generate("--locks", 3, "--fraction", 0, "--patience", 20)
    with pytest.raises(InputError, match="backtracking is a metric of levels"):
        generate("--where", "backtracking>3")
    with pytest.raises(InputError, match="--spawn must be such as"):
        generate("--spawn", "enemy")
