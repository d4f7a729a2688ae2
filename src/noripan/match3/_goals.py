"""Goals and points by name, and by the kernels' indexes."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from noripan._core import _kernels, checks, values
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan.match3._codes import CLEAR_ALL_GOALS, KNOWN_GOALS, KNOWN_PIECES
from noripan.match3._kinds import as_mapping, clipped, guess, require_known

ALL_OF_THEM: int = _kernels.MATCH3_ALL_OF_THEM
FIRST_KIND = _kernels.MATCH3_GOAL_PIECE + _kernels.MATCH3_PIECE_INGREDIENT
# The entries of a score table that are options of their own.
POINT_OPTIONS = {"tile": "tile_points", "cascade": "cascade_points", "leftover_move": "move_points"}


def goal_indexes(kinds: Collection[str], colors: int) -> dict[str, int]:
    """Of every goal that a level can have, in the kernels' order."""
    found: dict[str, int] = {}
    for index, name in enumerate([*KNOWN_GOALS, *kinds]):
        if not colors < index <= _kernels.MATCH3_MAX_COLORS and name != KNOWN_PIECES[_kernels.MATCH3_PIECE_INGREDIENT]:
            found.setdefault(name, index)
    return found


def named_goals(given: object, indexes: Mapping[str, int]) -> dict[str, int]:
    """The goals that are set, in the kernels' order."""
    goals: dict[str, int] = {}
    for name, amount in _by_names("goals", given, '{"score": 5000}', indexes).items():
        if name not in indexes:
            known = (
                f"score, one of the level's colors, blockers, a special, a combo or a kind, not {checks.shown(name)}"
            )
            raise InputError(f"a goal must be {known}{guess(name, indexes)}")
        is_flag = name in CLEAR_ALL_GOALS or (indexes[name] >= FIRST_KIND and isinstance(amount, bool | np.bool_))
        goals[name] = (values.flag if is_flag else values.integer)(f"the goal {name}", amount)
    return {name: goals[name] for name in indexes if goals.get(name)}


def named_points(given: object, indexes: Mapping[str, int]) -> dict[str, int]:
    known = [*POINT_OPTIONS, *(name for name in indexes if name not in ("score", "blockers"))]
    scores: dict[str, int] = {}
    for name, points in _by_names("scores", given, '{"area": 120}', indexes).items():
        if name in POINT_OPTIONS and indexes.get(name, 0) >= FIRST_KIND:
            raise InputError(f"{name} in scores is a setting, so the kind {name} needs another name")
        scores[require_known(name, known, "a thing that scores")] = values.integer(f"the points for {name}", points)
    return scores


def _by_names(field: str, given: object, example: str, indexes: Mapping[str, int]) -> dict[Any, Any]:
    found = {}
    for key, value in as_mapping(field, given, example).items():
        if (name := key if key in indexes else in_order(key)) in found:
            raise InputError(f"{field} has the combo {name} twice, once each way round")
        found[name] = value
    return found


def in_order(name: Any) -> Any:
    """A combo may name its specials either way round."""
    turned = "+".join(reversed(name.split("+"))) if isinstance(name, str) else None
    return turned if turned in KNOWN_GOALS else name


def goal_amounts(goals: Mapping[str, int], indexes: Mapping[str, int]) -> Array:
    """Only True means all of a kind, though the kernels write that as -1."""
    amounts = np.zeros(_kernels.MATCH3_ALL_GOALS, np.int64)
    for name, amount in goals.items():
        if indexes[name] >= FIRST_KIND and (amount is True or amount == ALL_OF_THEM):
            amounts[indexes[name]] = ALL_OF_THEM if amount is True else checks.integer(f"the goal {name}", amount, 0)
        else:
            amounts[indexes[name]] = clipped(amount, 64)
    return amounts


def point_options(scores: Mapping[str, int], indexes: Mapping[str, int]) -> dict[str, Any]:
    points = np.zeros(_kernels.MATCH3_ALL_GOALS, np.int64)
    for name in scores.keys() - POINT_OPTIONS.keys():
        points[indexes[name]] = clipped(scores[name], 64)
    options = {option: scores[name] for name, option in POINT_OPTIONS.items() if name in scores}
    return options | {"points": points, "point_count": len(points)}


def by_name(amounts: Sequence[int], indexes: Mapping[str, int]) -> dict[str, int]:
    found = {name: amounts[index] for name, index in indexes.items() if index < len(amounts) and amounts[index]}
    return {name: True if amount == ALL_OF_THEM else amount for name, amount in found.items()}
