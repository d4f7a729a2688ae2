"""A bad level names the piece, the field and the cell."""

import re

import pytest

from noripan import InputError, LimitError
from noripan.match3 import Level

FALLS, EDGE, LARGE = {"falls": True}, {"where": "edge"}, {"height": 2, "width": 2}
AREAS = {"piece": "area", "chance": 0.1}


def refused(cause, **fields):
    with pytest.raises(InputError, match=re.escape(cause)):
        Level(**fields)


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        (None, "its traits must be a mapping"),
        ({"layer": 2}, "'layer' is not a trait; did you mean \"layers\"?"),
        ({"where": "over"}, "where must be 'tile' or"),
        ({"layers": True}, "layers must be an integer"),
        ({"falls": "no"}, "falls must be True or False"),
        ({"hit_by": "blast"}, "hit_by must be a list"),
        ({"hit_by": ["bomb"]}, "hit_by must be 'match' or"),
        ({"becomes": "crat"}, "'crat' is not a special or a kind, as becomes must be; did you mean \"crate\"?"),
        ({"layers": 0}, "layers must be from 1 to 8, not 0"),
        ({"layers": 2**32 + 1}, "layers must be from 1 to 8"),
        ({"height": 17}, "height must be from 1 to 16"),
        ({"width": 0}, "width must be from 1 to 16"),
        ({"emits": "row", "every": 100}, "every must be from 1 to 99"),
        ({"color": 7}, "color must be from 0 to 6"),
        ({"countdown": -1}, "countdown must be from 0 to 99"),
        ({"where": "floor", "falls": True}, "falls, swaps, colored, exits, emits and countdown need where"),
        ({"holds": True}, "holds needs where"),
        ({"where": "floor", "stops_blasts": True}, "stops_blasts is only for"),
        (LARGE | FALLS, "with a height or width over 1"),
        (LARGE | EDGE, "with a height or width over 1"),
        ({"exits": True}, "exits needs falls"),
        ({"colored": True, "hit_by": ["blast"]}, 'colored needs "match"'),
        ({"hit_by": ["match"]}, 'hit_by has "match", and with no color'),
        ({"where": "cover", "hit_by": ["blast"]}, 'with no "match" in hit_by it hides'),
        ({"where": "cover", "color": 1, "hit_by": ["match"]}, 'color does not go with "match"'),
        ({"color": 1, "hit_by": ["blast"]}, 'color needs "match" or "beside"'),
        ({"key": "area"}, "key must be a kind"),
        ({"where": "buried", "layers": 2}, "what is buried is cleared by being bare"),
        (EDGE | {"blast": "row"}, "an edge takes neither"),
        ({"spreads": "under_matches"}, "only a floor that nothing hits"),
        (EDGE | {"spreads": "each_move"}, "spreads is only for"),
        ({"emits": "row", "countdown": 3}, "it has one timer"),
        ({"every": 2}, "every needs emits"),
        ({"unless_hit": True}, "unless_hit needs emits"),
        ({"becomes": "wall"}, "becomes is wall, and only a level's start has edges"),
        ({"emits": "cake"}, "emits is cake, which must have one cell"),
    ],
)
def test_a_bad_kind(traits, cause):
    refused(f"the kind 얼음: {cause}", kinds={"얼음": traits, "wall": EDGE, "cake": LARGE})


@pytest.mark.parametrize("name", ["", "a\nb", "a\0b", "가" * 16, "\ud800", 3])
def test_a_name_that_no_kind_can_have(name):
    refused("a kind's name must be printable text of 1 to 47 bytes", kinds={name: {}})


@pytest.mark.parametrize("name", ["crate", "ingredient", "area", "color7", "line+area", "score"])
def test_a_name_that_is_taken(name):
    refused(f"the kind {name} needs another name", kinds={name: {}})


@pytest.mark.parametrize(
    ("traits", "grid", "others", "cause"),
    [
        ({}, [".9"], {}, "a at (0, 1) is '9'"),
        ({}, [[0, 9]], {}, "a at (0, 1) must be from 0 to 8"),
        ({}, [[0, 257]], {}, "a at (0, 1) must be from 0 to 8"),
        ({}, ".x", {}, "a must be a list of rows"),
        ({}, [".x"], {"cells": ["..."]}, "a is 2x1, and the level is 3x1"),
        ({}, [".x"], {"cells": [".#"]}, "a at (0, 1) is on a hole"),
        ({}, [".x"], {"crates": [".1"]}, "a at (0, 1) shares its place with crate"),
        ({}, [".x"], {"special_tiles": [".+"]}, "a at (0, 1) shares its place with special_tiles"),
        ({}, [".x"], {"durability": [".2"]}, "a at (0, 1) shares its place with durability"),
        ({}, [".x"], {"board": [".1"]}, "board at (0, 1) colors a cell that can hold no color"),
        ({}, [".x"], {"timers": [".3"]}, "timers at (0, 1) is on no piece that emits or counts down"),
        ({}, {"right": ["x."]}, {}, "a takes one grid"),
        ({"countdown": 5}, [".x"], {"timers": [[0, 100]]}, "timers at (0, 1) must be from 0 to 99"),
        ({"where": "floor"}, [".x"], {"jelly": [".1"]}, "a at (0, 1) shares its place with jelly"),
        (LARGE, ["xx", "x."], {}, "a at (1, 0) must be the bottom left of a block 2 high and 2 wide"),
        (LARGE, ["12", "11"], {}, "with the same layers all over"),
        (LARGE, ["xx", "xx"], {"conveyors": [[(1, 0), (1, 1)]]}, "a at (1, 0) is too large for the conveyor"),
        (EDGE, ["x."], {}, 'a is an edge, and needs grids for "right", "below" or both'),
        (EDGE, {"left": ["x."]}, {}, "a is an edge"),
        (EDGE, {"right": ["x."], "below": ["."]}, {}, "a has grids of two sizes"),
        (EDGE, {"right": [".x"]}, {}, "a at (0, 1) has no cell to its right"),
        (EDGE, {"below": [".x"]}, {}, "a at (0, 1) has no cell below it"),
        (EDGE, {"right": [[17, 0], [0, 0]]}, {}, "a at (0, 0) must be from 0 to 8"),
        (EDGE, {"below": ["?.", ".."]}, {}, "a (below) at (0, 0) is '?'"),
    ],
)
def test_a_piece_out_of_place(traits, grid, others, cause):
    refused(cause, kinds={"a": traits}, pieces={"a": grid}, **others)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"piece": None}, 'spawner 1: it needs a "piece"'),
        ({"piece": "tile"}, "spawner 1: 'tile' is not a special or a kind"),
        ({"piece": "crate"}, "spawner 1 of crate: piece must be a special, or a kind that falls"),
        ({"rate": 1}, "spawner 1: 'rate' is not a field of a spawner"),
        ({"chance": "5%"}, "spawner 1: chance must be a number"),
        ({"chance": 5}, "spawner 1 of area: chance must be from 0 to 1"),
        ({"chance": float("nan")}, "spawner 1 of area: chance must be from 0 to 1"),
        *(({name: -1}, f"spawner 1 of area: {name} must be from 0") for name in ("every", "least", "most", "limit")),
        ({"most": -(2**40)}, "spawner 1 of area: most must be from 0"),
        ({"least": 3, "most": 2}, "spawner 1 of area: least is 3, above its most of 2"),
        ({"chance": 0}, "spawner 1 of area would give nothing"),
        ({"cells": [0, 4]}, "spawner 1: each of cells must be a (row, col) pair"),
        ({"cells": [(-1, 4)]}, "spawner 1: cells (-1, 4) is outside the grid"),
        ({"cells": [(4, 4)]}, "cells at (4, 4) is no spawn cell, in spawner 1 of area"),
    ],
)
def test_a_bad_spawner(changes, cause):
    refused(cause, spawners=[AREAS, AREAS | changes])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kinds": 3}, "kinds must be a mapping, the path of a file or a list of those"),
        ({"kinds": [{"a": {}}, {"a": {}}]}, "the kind a is defined twice"),
        ({"kinds": {"ice": {}}, "pieces": {"icy": ["x"]}}, "'icy' is not one of the level's kinds"),
        ({"pieces": {"crate": ["x"]}}, "place crate with the layer crates"),
        ({"kinds": {"stone": {}}, "goals": {"stoen": 1}}, "not 'stoen'; did you mean \"stone\"?"),
        ({"goals": {"line": True}}, "the goal line must be an integer"),
        ({"goals": {"line": -1}}, "the goal line must be from 0"),
        ({"goals": {"combo": 2**64}}, "the goal combo must be from 0"),
        ({"kinds": {"a": {}}, "goals": {"a": -1}}, "the goal a must be at least 0"),
        ({"goals": {"crate": 3}}, "the level has no crate"),
        ({"goals": {"line+area": 1, "area+line": 2}}, "goals has the combo line+area twice"),
        ({"scores": {"line+area": 1, "area+line": 2}}, "scores has the combo line+area twice"),
        ({"scores": {"blockers": 1}}, "'blockers' is not a thing that scores"),
        ({"kinds": {"cascade": {}}, "scores": {"cascade": 1}}, "the kind cascade needs another name"),
        *(({"scores": {name: -1}}, f"points for {name} must be") for name in ("tile", "leftover_move", "area")),
        ({"scores": {"cascade": 2**32}}, "the points for cascade must be from 0 to 1,000,000"),
        ({"stars": [0]}, "star 1 is 0"),
        ({"stars": [5, 5]}, "stars must be above 0 and rise, and star 2 is 5"),
        ({"stars": "123"}, "stars must be a list"),
        ({"tap": "no"}, "tap must be True or False"),
        ({"spawners": AREAS}, "spawners must be a list"),
        ({"spawners": [AREAS] * 16, "goals": {"ingredients": 1}}, "the goal ingredients needs a spawner"),
        ({"directions": ["v?"]}, "directions at (0, 1) is '?'"),
        ({"directions": [[0, 4]]}, "directions at (0, 1) must be from 0 to 3"),
        ({"cells": [".#"], "exits": [".x"]}, "exits at (0, 1) is on a hole"),
        ({"spawn_cells": [[0, 2]]}, "spawn_cells at (0, 1) must be from 0 to 1"),
        ({"portals": [[(0, 0)]]}, "portals[0] must have the cell that tiles leave"),
        ({"portals": [(0, 0), (1, 1)]}, "each cell of portals must be a (row, col) pair"),
        ({"portals": [[(0, 0), (True, 1)]]}, "each cell of portals must be a (row, col) pair"),
        ({"portals": [[(0, 0), (9, 1)]]}, "portals (9, 1) is outside the grid"),
        ({"portals": [[(0, 0), (2**32, 1)]]}, "is outside the grid"),
        ({"portals": [[(0, 0), (0, 1)]], "cells": [".#"]}, "portals at (0, 1) is on a hole"),
        ({"portals": [[(1, 1), (1, 1)]]}, "portals lead from (1, 1) to the same cell"),
        ({"portals": [[(8, 0), (0, 1)], [(8, 0), (0, 2)]]}, "portals lead from (8, 0) twice"),
        ({"portals": [[(8, 0), (0, 1)], [(8, 2), (0, 1)]]}, "portals lead to (0, 1) twice"),
        ({"conveyors": [[(0, 0)]]}, "conveyors[0] must have 2 cells or more"),
        ({"conveyors": [[(0, 0), (0, 1), (0, 0)]]}, "conveyors lead from (0, 0) twice"),
    ],
)
def test_a_bad_field(fields, cause):
    refused(cause, **fields)


@pytest.mark.parametrize(
    "fields",
    [{"kinds": {f"k{i}": {} for i in range(33)}}, {"spawners": [AREAS] * 17}, {"stars": range(1, 10)}],
    ids=lambda fields: next(iter(fields)),
)
def test_too_many(fields):
    with pytest.raises(LimitError, match="past the limit"):
        Level(**fields)
