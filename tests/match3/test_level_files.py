"""Version 2 of a level file, files of kinds, and the schema of both."""

import json
import re
from dataclasses import fields, replace

import jsonschema
import pytest
from support import ROOT

from noripan import InputError, runs
from noripan._core import _kernels
from noripan.match3 import Game, Level, Replay, _kinds, _layers, _level_files
from noripan.match3._codes import GOALS, KNOWN_GOALS

SAMPLES = ROOT / "tests" / "samples" / "match3"
SCHEMA = json.loads(_level_files.SCHEMA.read_text("utf-8"))
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
KIND, SPAWNER = (SCHEMA["$defs"][name]["properties"] for name in ("kind", "spawner"))
LEVEL, KINDS = {"format": "noripan-match3-level", "version": 2}, {"format": "noripan-match3-kinds", "version": 1}


def written(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(content))
    return path


def test_the_schema_describes_every_field_trait_and_choice():
    VALIDATOR.check_schema(SCHEMA)
    assert {each.name for each in fields(Level)} == set(_level_files.FIELDS)
    assert SCHEMA["properties"].keys() == {"$schema", "format", "version", *_level_files.FIELDS}
    assert (KIND.keys(), SPAWNER.keys()) == (set(_kinds.TRAITS), set(_kinds.SPAWNER_FIELDS))
    assert all(each["description"] for part in (SCHEMA["properties"], KIND, SPAWNER) for each in part.values())
    assert all(KIND[name]["enum"] == list(filter(None, choices)) for name, choices in _kinds.CHOICES.items())
    assert KIND["hit_by"]["items"]["enum"] == list(_kinds.HITS)
    assert {name for name in KIND if KIND[name].get("type") == "boolean"} == set(_kinds.FLAGS)
    assert SCHEMA["properties"]["spawners"]["maxItems"] == _kernels.MATCH3_MAX_SPAWNERS
    assert SCHEMA["properties"]["stars"]["maxItems"] == _kernels.MATCH3_MAX_STARS
    for name, layer in _layers.ALL_LAYERS.items():
        assert VALIDATOR.is_valid(LEVEL | {name: [layer.symbols]}) and not VALIDATOR.is_valid(LEVEL | {name: ["?"]})


def test_the_schema_has_the_kernels_ranges():
    ranges = [(name, each, {"kinds": {"a": {name: -5}}}) for name, each in KIND.items()]
    ranges += [(name, each, {"spawners": [{"piece": "row", name: -5}]}) for name, each in SPAWNER.items()]
    for name, each, content in ranges:
        if "minimum" in each:
            with pytest.raises(InputError, match=f"{name} must be from {each['minimum']} to {each['maximum']:,},"):
                Level(colors=7, **content)


@pytest.mark.parametrize(
    "path", [SAMPLES / "level-v2.json", *_level_files.EXAMPLES.glob("kinds/*")], ids=["v2", "kinds"]
)
def test_the_schema_takes_a_sound_file(path):
    VALIDATOR.validate(json.loads(path.read_text("utf-8")))


@pytest.mark.parametrize(
    "later",
    [
        *({name: {}} for name in ("scores", "kinds", "pieces")),
        *({name: []} for name in ("stars", "spawners", "portals", "conveyors")),
        *({name: ["..."]} for name in _layers.LATER_LAYERS),
        {"tap": False},
        {"gravity": "both"},
        {"goals": {"area+line": 1}},
        {"goals": {name: 0 for name in KNOWN_GOALS if name not in (*GOALS, "ingredient")}},
    ],
    ids=lambda later: next(iter(later)),
)
def test_version_1_cannot_use_what_came_later(later, tmp_path):
    first = LEVEL | later | {"version": 1}
    assert VALIDATOR.is_valid(LEVEL | later) and not VALIDATOR.is_valid(first)
    assert Level.load(written(tmp_path / "a.json", LEVEL | later)) == Level(**later)
    replay = {"format": "noripan-match3-replay", "version": 1, "level": later, "seed": 1, "moves": []}
    for load, content in ((Level.load, first), (Replay.load, replay)):
        with pytest.raises(InputError, match=r'a\.json: .* needs "version": 2'):
            load(written(tmp_path / "a.json", content))


def test_version_1_files_are_written_as_they_were_released(tmp_path):
    for load, name in ((Level.load, "level-v1.json"), (Replay.load, "replay-v1.json")):
        load(SAMPLES / name).save(tmp_path / name)
        assert (tmp_path / name).read_bytes() == (SAMPLES / name).read_bytes()


def test_a_saved_level_has_a_line_for_each_kind_and_row(tmp_path):
    level = Level.load(SAMPLES / "level-v2.json")
    level.save(tmp_path / "level.json")
    Game(level, seed=1).save(tmp_path / "replay.json")
    for path in tmp_path.iterdir():
        lines = [line.strip(" ,") for line in path.read_text("utf-8").splitlines()]
        assert {'{"얼음": {"where": "cover", "layers": 2, "holds": true}}', '".21...."', '"....2.."'} <= set(lines)


def test_a_saved_replay_survives_a_tool_that_sorts_keys(tmp_path):
    replay, path = Replay.load(SAMPLES / "replay-v2.json"), tmp_path / "replay.json"
    replay.save(path)
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")), sort_keys=True))
    assert Replay.load(path).level == replay.level


def test_a_timer_past_9_is_saved(tmp_path):
    level = Level(kinds={"bomb": {"countdown": 5}}, pieces={"bomb": ["x.."]}, timers=[[25, 0, 0]])
    level.save(tmp_path / "level.json")
    assert Level.load(tmp_path / "level.json").timers.tolist() == [[25, 0, 0]]


def test_a_level_takes_the_kinds_that_it_names_from_beside_its_own_file(tmp_path):
    kinds = {f"spare{i}": {} for i in range(40)} | {"egg": {"becomes": "chick"}, "chick": {}, "log": {"falls": True}}
    written(tmp_path / "shared" / "kinds.json", KINDS | {"kinds": kinds})
    content = {"kinds": ["../shared/kinds.json", {"nest": {"emits": "egg"}}], "scores": {"spare7": 5}}
    content["spawners"] = [{"piece": "log", "least": 1}]
    level = Level.load(written(tmp_path / "levels" / "a.json", LEVEL | content))
    assert list(level.kinds) == ["spare7", "egg", "chick", "log", "nest"]
    assert level == Level(**content | {"kinds": [tmp_path / "shared" / "kinds.json", content["kinds"][1]]})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read .*kinds.json"),
        (LEVEL, "kinds.json is not a noripan-match3-kinds file"),
        (KINDS, "kinds.json: kinds must be a mapping"),
        (KINDS | {"version": 2, "kinds": {}}, "kinds.json has format version 2.*upgrade"),
        (KINDS | {"kinds": "kinds.json"}, "kinds.json: kinds must be a mapping"),
        (KINDS | {"kinds": {}, "colors": 5}, "kinds.json: 'colors' is not a field of a file of kinds"),
        (KINDS | {"kinds": {"icy": {}}}, "'ice' is not one of the level's kinds.*did you mean \"icy\""),
        (KINDS | {"kinds": {"ice": {"layers": 9}}}, "the kind ice: layers must be"),
    ],
)
def test_a_bad_file_of_kinds(content, cause, tmp_path):
    if content:
        written(tmp_path / "kinds.json", content)
        assert not VALIDATOR.is_valid(content) or content is LEVEL or "icy" in content["kinds"]
    with pytest.raises(InputError, match=f"a.json: .*{cause}"):
        Level.load(written(tmp_path / "a.json", LEVEL | {"kinds": "kinds.json", "pieces": {"ice": ["x"]}}))


@pytest.mark.parametrize("as_list", [False, True])
def test_no_replay_or_run_opens_a_file_that_it_names(as_list, tmp_path, monkeypatch):
    named = str(written(tmp_path / "kinds.json", KINDS | {"kinds": {"a": {}}}))
    level = Level(width=5, height=5, move_limit=2, kinds=named, scores={"a": 1})
    Game(level, seed=1).save(replay := tmp_path / "replay.json")
    runs.write("match3.simulate", tmp_path / "run", count=1, seed=1, threads=1, level=level)
    assert runs.Run(tmp_path / "run").item(0) and Replay.load(replay).level == level
    monkeypatch.delattr("noripan.match3._kind_files._read")
    for path, load in ((replay, Replay.load), (tmp_path / "run/_manifest.json", lambda p: runs.Run(p.parent).item(0))):
        document = json.loads(path.read_text("utf-8"))
        holder = document.get("parameters", document)
        holder["level"]["kinds"] = [named] if as_list else named
        with pytest.raises(InputError, match="must be written out"):
            load(written(path, document))
        holder["level"] = str(SAMPLES / "level-v2.json")
        with pytest.raises(InputError, match=r"level must be (a JSON object|written out)"):
            load(written(path, document))


def test_every_later_field_tells_levels_apart():
    level = Level.load(SAMPLES / "level-v2.json")
    changes = {"tap": False, "scores": {}, "stars": (), "spawners": (), "portals": (), "conveyors": (), "pieces": {}}
    changes |= dict.fromkeys(_layers.LATER_LAYERS) | {"kinds": {**level.kinds, "log": {"falls": True}}}
    assert changes.keys() == set(_level_files.LATER_FIELDS)
    changes["pieces"] = {**level.pieces, "paint": level.pieces["paint"][::-1]}
    assert len({level, *(replace(level, **{name: value}) for name, value in changes.items())}) == 1 + len(changes)


def test_the_manual_names_each_example_of_version_2():
    page = (ROOT / "docs" / "match3-pieces.md").read_text("utf-8")
    rows = re.findall(r"^\|.*\|(.*)\|$", page.partition("## Mechanics")[2].partition("## ")[0], re.MULTILINE)
    later = {name for name, path in _level_files.example_paths().items() if '"version": 2' in path.read_text("utf-8")}
    assert set(re.findall(r"`(\w+)`", " ".join(rows))) == later
