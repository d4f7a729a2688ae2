"""A game as compiled code holds it: what a policy is given, and what `noripan.jit.match3` plays."""

from typing import NamedTuple

from noripan._core.arrays import Array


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
