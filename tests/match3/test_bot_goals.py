"""The greedy bot pursues each sort of goal, knowing pieces only by their traits."""

import numpy as np
import pytest

from noripan.match3 import Level, Outcome, simulate

GAMES = 150


def grid(*cells):
    placed = np.zeros((9, 9), int)
    for cell in cells:
        placed[cell] = 1
    return placed


UPPER = grid((1, 1), (1, 4), (1, 7), (3, 2), (3, 6))
PLOTS = grid(np.s_[1:3, 1:3], np.s_[1:3, 6:8])
MOVING = {"falls": True, "swaps": True}
GOALS = {
    "a kind": {"kinds": {"rock": {}}, "pieces": {"rock": 3 * UPPER}, "goals": {"rock": True}},
    "what a kind becomes": {
        "kinds": {"egg": {"becomes": "chick"}, "chick": {"becomes": "hen"}, "hen": {}},
        "pieces": {"egg": UPPER},
        "goals": {"hen": 5},
    },
    "what a key opens": {
        "kinds": {"key": {"where": "cover", "holds": True}, "door": {"key": "key"}},
        "pieces": {"key": 2 * UPPER, "door": 5 * grid((8, 0))},
        "goals": {"door": True},
    },
    "buried": {
        "kinds": {"turf": {"where": "floor"}, "coin": {"where": "buried", "height": 2, "width": 2}},
        "pieces": {"turf": 2 * grid(np.s_[:, :]), "coin": PLOTS},
        "goals": {"coin": True},
    },
    "a spreading floor": {
        "kinds": {"paint": {"where": "floor", "spreads": "under_matches"}},
        "pieces": {"paint": grid((4, 3), (4, 4), (4, 5))},
        "goals": {"paint": 55},
    },
    "exits": {
        "kinds": {"boat": MOVING | {"exits": True}},
        "pieces": {"boat": grid((4, 1), (4, 2))},
        "directions": [">" * 9] * 9,
        "goals": {"boat": 2},
    },
    "a special": {"goals": {"area": 3}},
    "a combo": {"goals": {"combo": 2}},
    "countdowns": {
        "kinds": {"bomb": MOVING | {"colored": True, "countdown": 7}},
        "spawners": [{"piece": "bomb", "every": 3}],
    },
}


def successes(fields, bot):
    """With no goal, it is to last until the move limit."""
    results = simulate(Level(colors=5, move_limit=20, **fields), games=GAMES, seed=1, bot=bot, threads=1)
    return (results.outcome == (Outcome.WON if "goals" in fields else Outcome.OUT_OF_MOVES)).sum()


@pytest.mark.parametrize("name", GOALS)
def test_the_greedy_bot_beats_the_random_one(name):
    assert successes(GOALS[name], "greedy") > successes(GOALS[name], "random") + GAMES / 6
