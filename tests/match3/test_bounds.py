"""Levels that are made never to come to rest end each move all the same, and no game is large."""

import numpy as np
import pytest

from noripan._core import _kernels
from noripan.match3 import Game, Level, Outcome
from noripan.match3.tooling import act, state_of

from .random_levels import random_actions

SIDE = 6
EVERYWHERE = np.ones((SIDE, SIDE), int)
CHECKERS = np.indices((SIDE, SIDE)).sum(0) % 2
CORNER = np.pad([[1]], (0, SIDE - 1))
WHIRL = ["v<<<<<", "vv<<<^", "vvv<^^", "vv>^^^", "v>>>^^", ">>>>>^"]
DROP = {"falls": True, "swaps": True, "exits": True}
CHUTES = ["...#.#", "...###", "...###", "...###"]  # the column of one cell is a spawn cell and an exit
AGAIN = {"becomes": "again", "key": "again", "hit_by": ["beside", "blast"]}
RESTLESS = {
    "circles of portals": {"portals": [((SIDE - 1, col), (0, col)) for col in range(SIDE)], "gravity": "both"},
    "a circle through every column": {
        "portals": [((SIDE - 1, col), (0, (col + 1) % SIDE)) for col in range(SIDE)],
        "spawn_cells": CORNER,
        "gravity": "slide",
    },
    "circles of directions": {"directions": WHIRL, "gravity": "slide", "spawn_cells": CORNER},
    "a circle of slides": {"directions": ["v^v^v^"] * SIDE, "gravity": "both", "spawn_cells": CORNER},
    "a spawner on an exit": {"cells": CHUTES, "spawners": [{"piece": "ingredient", "chance": 1}]},
    "a least that is never reached": {
        "cells": CHUTES,
        "kinds": {"drop": DROP},
        "spawners": [{"piece": "drop", "least": 1000}] * 16,
        "exits": np.array([[cell == "." for cell in row] for row in CHUTES]),
    },
    "replacements on exits": {"goals": {"ingredients": 10**9}, "exits": EVERYWHERE},
    "a spawner of its own key": {
        "kinds": {"drop": DROP | {"key": "drop", "blast": "board"}},
        "spawners": [{"piece": "drop", "chance": 1}],
    },
    "only specials": {"spawners": [{"piece": "area", "chance": 1}], "colors": 2},
    "a piece that becomes and keys itself": {"kinds": {"again": AGAIN}, "pieces": {"again": CORNER}},
    "board blasts that set each other off": {
        "kinds": {name: {"where": "floor", "blast": "board", "becomes": name} for name in ("a", "b")},
        "pieces": {"a": CHECKERS, "b": 1 - CHECKERS},
    },
    "a cover that comes back over a match": {
        "kinds": {"film": {"where": "cover", "becomes": "film"}},
        "pieces": {"film": EVERYWHERE},
    },
    "two colors on a conveyor": {"colors": 2, "width": 9, "height": 9, "conveyors": [[(4, col) for col in range(9)]]},
}
ENDLESS = {name for name in RESTLESS if "itself" in name or "blasts" in name or "cover" in name or "two" in name}


@pytest.mark.parametrize("name", RESTLESS)
def test_each_move_of_a_restless_level_ends(name):
    size = {} if "cells" in RESTLESS[name] else {"width": SIDE, "height": SIDE}
    level = Level(**{"colors": 4, "move_limit": 6, **size, **RESTLESS[name]})
    rng, outcomes, counts = np.random.default_rng(1), set(), []
    for seed in range(2):
        game = Game(level, seed=seed)
        for action in random_actions(rng, game):
            events = act(game, action)
            assert all(event.wave <= 256 for event in events[-1:])
            counts.append(len(events))
        outcomes.add(game.outcome)
    assert 0 < max(counts) <= 256 * 8 * level.cells.sum()  # a few for each cell in each wave
    assert Outcome.ENDLESS in outcomes or name not in ENDLESS


def crowded_level(edges):
    """With 32 kinds, and the most of all else that takes room."""
    places = ["edge"] * edges + ["cover", "floor", "tile"] * 10
    kinds = {f"kind{n}": {"where": place, "layers": 8} for n, place in enumerate(places[:30])}
    bomb = {"colored": True, "falls": True, "countdown": 99, "layers": 8}
    spawners = [{"piece": "bomb", "chance": 0.001}] * 16
    return Level(kinds=kinds | {"bomb": bomb, "coin": {"where": "buried"}}, spawners=spawners, tap=True)


def test_a_live_game_with_32_kinds_is_under_4096_bytes():
    game = Game(crowded_level(edges=4), seed=1)
    while not game.over:
        game.swap(*game.hint("random"), events=False)
    assert game.moves_used == game.level.move_limit and game._copy_memory().nbytes < 4096


def test_without_its_history_a_game_is_as_small_when_its_kinds_are_edges():
    """An edge takes twice the room of any other kind."""
    level, options = crowded_level(edges=30), _kernels.match3_game_options(history=False)
    assert 0 < _kernels.match3_game_start(options, state_of(level), 1, 0, None) < 4096
