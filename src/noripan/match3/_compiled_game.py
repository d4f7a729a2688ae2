"""A game as compiled code holds it: what a policy is given, and what `noripan.jit.match3` plays."""

from typing import NamedTuple

import numpy as np

from noripan._core import _kernels, arrays
from noripan._core.arrays import Array
from noripan.match3._level import Level, goal_indexes, state_of

# Describing a level reads all its stored bytes, which is too slow for each call. So its sizes follow its opaque bytes,
# at these places from the end, and the indexes of its later goals come before them.
HEIGHT, WIDTH, KIND_COUNT, LATER_COUNT = range(-4, 0)
LATER_GOALS = HEIGHT - (_kernels.MATCH3_ALL_GOALS - _kernels.MATCH3_GOALS)


class Game(NamedTuple):
    """What `start` gives. Read it through the functions of `noripan.jit.match3`.

    Attributes
    ----------
    level, state : ndarray
        The opaque bytes of the level and of the game.
    tiles : ndarray
        Empty unless the game reports events.
    """

    level: Array
    state: Array
    tiles: Array


Game.__module__ = "noripan.jit.match3"  # where users find it, and where Numba's caches look for it


def later_goals(level: Level) -> list[int]:
    """The kernels' indexes of its goals past those of version 1."""
    return [index for index in goal_indexes(level) if index >= _kernels.MATCH3_GOALS]


def prepared(level: Level) -> Array:
    """A level as compiled code holds it."""
    later, sizes = later_goals(level), np.zeros(-LATER_GOALS, np.uint8)
    sizes[: len(later)], sizes[HEIGHT:] = later, (level.height, level.width, len(level.kinds), len(later))
    return arrays.frozen(np.concatenate([state_of(level), sizes]))
