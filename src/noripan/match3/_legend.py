"""What pictures and text both tell of a level: a letter and a description for each kind, and its flow."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from noripan._core import _kernels
from noripan._core.values import Cell
from noripan.match3._kinds import Traits
from noripan.match3._level import Level, state_of
from noripan.match3._opened import info_of, traits_of

# One for each kind that a level can have. C is a crate, and I and O look like digits.
LETTERS = "ABDEFGHJKLMNPQRSTUVWXYZabdefgkmn"
STEPS = ((1, 0), (-1, 0), (0, -1), (0, 1))  # by direction
PHRASES = {
    "colored": "matches",
    "falls": "falls",
    "swaps": "swaps",
    "holds": "holds",
    "stops_blasts": "stops blasts",
    "exits": "exits",
    "color": "needs color {}",
    "key": "opened by {}",
    "becomes": "becomes {}",
    "blast": "blasts {}",
    "emits": "emits {}",
    "countdown": "counts down",
}
SPREADING = {"each_move": "spreads", "under_matches": "spreads under matches"}


class Mark(NamedTuple):
    """One sign of the flow. `step` is the way that things go there, and `number` pairs two ends or names a spawner."""

    what: str
    cell: Cell
    step: Cell
    number: int = 0


def is_first_version(level: Level) -> bool:
    return bool(info_of(state_of(level))["version"] == 1)


def letters_of(names: Iterable[str]) -> dict[str, str]:
    """A letter of its name, if one is free. Initials are given out first."""
    letters = dict.fromkeys(names, "")
    for choices in (lambda name: name[0].upper()[0], str.upper, lambda _: LETTERS):
        for name in [name for name, letter in letters.items() if not letter]:
            letters[name] = next(
                (each for each in choices(name) if each in LETTERS and each not in letters.values()), ""
            )
    return letters


def kind_lines(level: Level) -> dict[str, str]:
    """The name and the traits of each of its own kinds."""
    every = traits_of(state_of(level))
    return {name: f"{name}: {', '.join(_phrases(every[name], given))}" for name, given in level.kinds.items()}


def _phrases(traits: Traits, given: Traits) -> list[str]:
    found = [] if traits["where"] == "tile" else [traits["where"]]
    if traits["where"] == "tile" and not (traits["falls"] or traits["swaps"]):
        found.append("fixed")
    if traits["height"] * traits["width"] > 1:
        found.append(f"{traits['width']}x{traits['height']}")
    found += [phrase.format(traits[trait]) for trait, phrase in PHRASES.items() if traits[trait]]
    if traits["spreads"]:
        found.append(SPREADING[traits["spreads"]])
    if traits["every"] > 1:
        found.append(f"every {traits['every']} moves")
    if traits["unless_hit"]:
        found.append("rests when hit")
    if traits["hit_by"] and "hit_by" in given:
        found.append(f"hit by {' or '.join(traits['hit_by'])}")
    elif not (traits["hit_by"] or traits["key"] or traits["where"] == "buried"):
        found.append("never hit")
    return found


def spawner_lines(level: Level) -> list[str]:
    lines = []
    for spawner in level.spawners:
        found = [f"{100 * spawner['chance']:.3g}% of refills"] if "chance" in spawner else []
        if "every" in spawner:
            found.append("one each move" if spawner["every"] == 1 else f"one every {spawner['every']} moves")
        bounds = {"least": "at least {:,}", "most": "at most {:,}", "limit": "{:,} in all"}
        found += [phrase.format(spawner[field]) for field, phrase in bounds.items() if field in spawner]
        lines.append(", ".join([f"spawns {spawner['piece']}", *found]))
    return lines


def flow_marks(level: Level) -> list[Mark]:
    """Spawn cells are marked only where they may not be the top row, and exits where they can matter."""
    state, shape = state_of(level), level.cells.shape
    if is_first_version(level):
        return []
    ways = np.zeros(shape, np.uint8) if level.directions is None else level.directions * level.cells

    def marks(what: str, cells: Iterable[Sequence[int]], number: int = 0) -> list[Mark]:
        return [Mark(what, (row, col), STEPS[ways[row, col]], number) for row, col in cells]

    def flow(which: int) -> list[Cell]:
        _kernels.match3_level_flow(state, which, grid := np.empty(shape, np.uint8))
        return [(row, col) for row, col in np.argwhere(grid).tolist()]

    found = marks("direction", np.argwhere(ways).tolist())
    if found or level.portals or level.spawn_cells is not None:
        found += marks("spawn", flow(_kernels.MATCH3_FLOW_SPAWNS))
    if level.exits is not None or any(traits["exits"] for traits in traits_of(state).values()):
        found += marks("exit", flow(_kernels.MATCH3_FLOW_EXITS))
    for number, spawner in enumerate(level.spawners, 1):
        found += marks("spawner", spawner.get("cells", ()), number)
    for number, (first, second) in enumerate(level.portals, 1):
        found += marks("portal_from", [first], number) + marks("portal_to", [second], number)
    return found + _conveyor_marks(level)


def _conveyor_marks(level: Level) -> list[Mark]:
    """Where the next cell is no neighbor, the two ends are numbered."""
    found, jumps = [], 0
    for path in level.conveyors:
        pairs = list(zip(path, [*path[1:], path[0]], strict=True))
        steps = [(to[0] - cell[0], to[1] - cell[1]) for cell, to in pairs]
        for index, (cell, to) in enumerate(pairs):
            if steps[index] in STEPS:
                found.append(Mark("conveyor", cell, steps[index]))
                continue
            jumps += 1
            before, after = (
                each if each in STEPS else (0, 1) for each in (steps[index - 1], steps[(index + 1) % len(path)])
            )
            found += [Mark("jump_from", cell, before, jumps), Mark("jump_to", to, after, jumps)]
    return found
