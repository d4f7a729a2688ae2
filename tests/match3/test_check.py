from dataclasses import replace

import numpy as np
import pytest

from noripan.match3 import Level, check, simulate, tooling

from .random_levels import COMBOS, SPECIALS, random_level

SIDE = 6
ROCK, NUT = {"hit_by": []}, {"falls": True, "exits": True}
KEY, GLASS = {"colored": True, "falls": True, "swaps": True}, {"where": "cover", "holds": True, "hit_by": []}
PAINT = {"where": "floor", "spreads": "under_matches"}
COLUMN = [(row, 2) for row in range(SIDE)]
MANY = 1_000_000


def at(*cells, value=1):
    grid = np.zeros((SIDE, SIDE), int)
    for cell in cells:
        grid[cell] = value
    return grid


def level(kinds=None, **fields):
    """Each kind is given with its traits and its grid."""
    kinds = kinds or {}
    pieces = {name: grid for name, (_, grid) in kinds.items()}
    traits = {name: traits for name, (traits, _) in kinds.items()}
    return Level(**{"width": SIDE, "height": SIDE, "move_limit": 10} | fields, kinds=traits, pieces=pieces)


def nut(traits=NUT, kinds=None, **fields):
    """It starts in column 2, and the only exit is in column 3."""
    return level({"nut": (traits, at((0, 2)))} | (kinds or {}), exits=at((5, 3)), goals={"nut": True}, **fields)


def wall(**traits):
    return {"wall": ({"where": "edge"} | traits, {"right": at(*COLUMN)})}


FLAWED = {
    "the portal from (5, 1) to (0, 1) closes a loop": level(portals=[((5, 1), (0, 1))]),
    "directions make a loop, which is cut: tiles stop at (1, 0)": level(
        directions=["v<....", ">^...."] + ["......"] * 4
    ),
    "no refill can reach (4, 1), (5, 1)": level({"rock": (ROCK, at((3, 1)))}),
    "no refill can reach (0, 0), (1, 0)": level(spawn_cells=at(np.s_[0, 1:])),
    "the goal nut is out of reach: nut at (0, 2) can reach no exit": nut(),
    "nut at (0, 2) can reach no": nut(NUT | {"swaps": True}, wall(), gravity="slide"),
    "nut can enter at (0, 1), and from there can reach no exit": level(
        {"nut": (NUT, at())}, exits=at((5, 0)), spawners=[{"piece": "nut", "every": 2, "cells": [(0, 0), (0, 1)]}]
    ),
    "at most 2 can be cleared; nut at (0, 2) can reach no exit": level(
        {"nut": (NUT, at((0, 2), (0, 3)))}, exits=at((5, 3)), goals={"nut": 3}
    ),
    "the level places no box, and nothing gives one": level({"box": ({}, at())}, goals={"box": 1}),
    "it asks for 2, and the level can have at most 1": level(
        {"cake": ({"height": 2, "width": 2}, at(np.s_[4:, :2]))}, goals={"cake": 2}
    ),
    "at most 7 in 10 moves": level(
        {"box": ({"falls": True}, at((0, 0)))},
        spawners=[{"piece": "box", "every": 3}, {"piece": "box", "chance": 0.5, "limit": 3}],
        goals={"box": 8},
    ),
    "at most 10 in 10 moves": level(
        {"hive": ({"emits": "bee", "every": 2}, at((5, 0), (5, 5))), "bee": ({}, at())}, goals={"bee": 11}
    ),
    "at most 6 in 10 moves": level({"moss": ({"spreads": "each_move", "every": 2}, at((5, 0)))}, goals={"moss": 7}),
    "at most 4 in 10 moves": level(
        {"egg": ({"becomes": "chick", "height": 2, "width": 2}, at(np.s_[4:, :2])), "chick": ({}, at())},
        goals={"chick": 5},
    ),
    "nothing hits rock at (5, 0)": level({"rock": (ROCK, at((5, 0)))}, goals={"rock": True}),
    "nothing hits wall at (0, 2)|(0, 3), (1, 2)|(1, 3)": level(wall(), goals={"wall": True}),
    "chest at (5, 0) needs its key, key, and the level has none": level(
        {"chest": ({"key": "key"}, at((5, 0))), "key": (KEY, at())}, goals={"blockers": True}
    ),
    "needs its key, key, and no key can be cleared": level(
        {"chest": ({"key": "key"}, at((5, 0))), "key": (KEY, at((5, 5))), "glass": (GLASS, at((5, 5)))},
        goals={"chest": True},
    ),
    "chest at (5, 0) has more layers than the 2 of its key": level(
        {"chest": ({"key": "key"}, at((5, 0), value=3)), "key": (KEY, at((0, 0), (0, 5)))}, goals={"chest": 1}
    ),
    "lamp at (5, 0) needs a match of color 2, whose weight is 0": level(
        {"lamp": ({"color": 2}, at((5, 0)))}, weights=[1, 0, 1, 1, 1, 1], goals={"lamp": True}
    ),
    "only a blast hits safe at (5, 0)": level(
        {"safe": ({"hit_by": ["blast"]}, at((5, 0)))}, specials=False, goals={"safe": True}
    ),
    "no match can clear mud at (5, 0)": level(
        {"mud": ({"where": "floor"}, at((5, 0))), "rock": (ROCK, at((5, 1), (4, 0)))}, specials=False, goals={"mud": 1}
    ),
    "jelly at (5, 0) is under glass, which is never cleared": level(
        {"glass": (GLASS, at((5, 0)))}, jelly=at((5, 0), (4, 4)), goals={"jelly": True}
    ),
    "bone at (5, 0), (5, 1) is under rock": level(
        {"bone": ({"where": "buried", "width": 2}, at((5, 0), (5, 1))), "rock": (ROCK, at((5, 1)))}, goals={"bone": 1}
    ),
    "weed at (5, 0) becomes weed again": level({"weed": ({"becomes": "weed"}, at((5, 0)))}, goals={"weed": True}),
    "paint cannot spread to (5, 5)": level(
        {"paint": (PAINT, at((0, 0))), "rock": (ROCK, at((5, 5)))}, goals={"paint": True}
    ),
    "paint can spread to at most 35 cells": level({"paint": (PAINT, at((0, 0)))}, goals={"paint": 36}),
    "the level has no paint to spread from": level({"paint": (PAINT, at())}, goals={"paint": 1}),
    "gives no homing special, and homing is off": level(goals={"line+homing": 1}),
    "gives no special, and specials is off": level(specials=False, goals={"combo": 1}),
    "gives no color special, and the board has no room": level(width=4, height=4, goals={"color": 1}),
    "are enough for 1": level(
        specials=False, special_tiles=at((0, 0), (0, 1), (3, 3), value=3), goals={"area+area": 2}
    ),
    "each takes one of the level's 10 moves": level(goals={"combo": 11}),
    "at most 36 tiles can be cleared with no refills": level(spawn_cells=at(), specials=False, goals={"tile": 37}),
    "the goal score is out of reach: it asks for 101, and no game can score more than 100": level(
        crates=at((5, 0)), scores={"tile": 0, "crate": 100, "leftover_move": 50}, goals={"score": 101}
    ),
    "star 2 is out of reach: it asks for 551, and no game can score more than 550": level(
        crates=at((5, 0)), scores={"tile": 0, "crate": 100, "leftover_move": 50}, goals={"crate": 1}, stars=[100, 551]
    ),
    "the goal score asks for 1,000,000, far past the": level(goals={"score": MANY}, move_limit=3),
    "star 2 asks for 1,000,000, far past the": level(stars=[100, MANY], move_limit=3),
}
SOUND = {
    "a swap": nut(NUT | {"swaps": True}),
    "a slide": nut(gravity="slide"),
    "a conveyor": nut(conveyors=[[(5, 2), (5, 3)]]),
    "a portal": nut(portals=[((5, 2), (0, 3))]),
    "a wall that breaks": nut(NUT | {"swaps": True}, wall(hit_by=["beside"])),
    "a rock on a conveyor": level({"rock": (ROCK, at((5, 0)))}, conveyors=[[(5, 0), (5, 1), (5, 2)]]),
    "a piece that blasts": level(
        {"safe": ({"hit_by": ["blast"]}, at((5, 0))), "keg": ({"blast": "row"}, at((5, 4)))},
        specials=False,
        goals={"blockers": True},
    ),
    "a special of a color that is never dealt": level(
        board=at((5, 0), (5, 1), (4, 2), (5, 3), value=2), weights=[1, 0, 1, 1, 1, 1], goals={"color2": 5}
    ),
    "stars for leftover moves": level(goals={"tile": 1}, scores={"leftover_move": 100_000}, stars=[900_000]),
}


@pytest.mark.parametrize("flaw", FLAWED)
def test_a_flaw_is_named(flaw):
    assert flaw in "\n".join(check(FLAWED[flaw]))


@pytest.mark.parametrize("way", SOUND)
def test_any_way_to_a_goal_is_enough(way):
    assert check(SOUND[way]) == []


def false_alarms(level, games=10):
    """Ask for just what a bot has done, of everything that can be counted, and then for all of each kind."""
    counted = ["score", "tile", "color1", "color2", "line", "special", "combo"]
    counted += [name for name in tooling.traits(level) if name in ("crate", "cage", "spreader")]
    counted += [*SPECIALS, *COMBOS, *level.kinds, *(["color5"] if level.colors >= 5 else [])]
    spawned = {spawner["piece"] for spawner in level.spawners}
    replaced = [name for name, traits in level.kinds.items() if traits.get("exits") and name not in spawned]
    counted = [name for name in counted if name not in replaced]  # how many of those come depends on the goal
    played = simulate(replace(level, goals=dict.fromkeys(counted, MANY)), games=games, seed=1)
    done = dict(zip(played.goals, (MANY - played.goals_left.min(axis=0)).tolist(), strict=True))
    flaws = check(replace(level, goals=done, stars=[done["score"]] if done["score"] else []))
    everything = dict.fromkeys(level.kinds, True) | {"jelly": level.jelly.any(), "blockers": level.crates.any()}
    for goals in (level.goals, everything | {"tile": MANY}):
        played = simulate(variant := replace(level, goals=goals, stars=()), games=games, seed=1, bot="greedy")
        met = tuple(
            f"the goal {goal} " for goal, left in zip(played.goals, played.goals_left.T, strict=True) if not left.all()
        )
        flaws += [flaw for flaw in check(variant) if flaw.startswith(met)]
    return [flaw for flaw in flaws if "out of reach" in flaw or "far past" in flaw]


def test_what_a_bot_does_is_not_out_of_reach():
    rng = np.random.default_rng(1)
    for _ in range(12):
        made = random_level(rng)
        assert false_alarms(made) == [], tooling.to_content(made)
