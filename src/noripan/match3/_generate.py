"""Levels at a target win rate: sketch one, fit its move limit, and confirm it on fresh games."""

import hashlib
from dataclasses import dataclass, replace
from functools import partial
from typing import TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from noripan._core import batch, checks, memory
from noripan._core.errors import NoSolutionError
from noripan._core.items import Items
from noripan.match3._check import is_playable, unfilled
from noripan.match3._codes import BOTS
from noripan.match3._layers import MAX_SIDE
from noripan.match3._level import DEFAULTS
from noripan.match3._report import TunedLevel, measured, nearest_limit, win_curve
from noripan.match3._simulate import simulate
from noripan.match3._sketch import sketch_level

MIN_SIDE = 5
FEWEST_MOVES, MOST_MOVES = 10, 45
SCREENING_GAMES, GAMES = 40, 1000
TOLERANCE = 0.04
SKETCHES = 300
BYTES_PER_LEVEL = 10_000


@dataclass(frozen=True, eq=False)
class TunedLevels(Items[TunedLevel]):
    """Many levels, with a row for each. An item is a `TunedLevel`.

    Attributes
    ----------
    level : ndarray of Level
        The levels.
    win_rate : ndarray of float
        The share of fresh games that the bot wins.
    interval : ndarray of float
        The two ends of each 95% interval.
    """

    level: NDArray[np.object_]
    win_rate: NDArray[np.float64]
    interval: NDArray[np.float64]

    def _item(self, index: int) -> TunedLevel:
        return TunedLevel(self.level[index], float(self.win_rate[index]), tuple(self.interval[index].tolist()))


class _Options(TypedDict, total=False):
    width: int
    height: int
    bot: str
    first: int
    threads: int | None


@overload
def generate(*, win_rate: float, seed: int, count: None = None, **options: Unpack[_Options]) -> TunedLevel: ...
@overload
def generate(*, win_rate: float, seed: int, count: int, **options: Unpack[_Options]) -> TunedLevels: ...
def generate(
    *,
    win_rate: float,
    seed: int,
    width: int = DEFAULTS.width,
    height: int = DEFAULTS.height,
    bot: str = "greedy",
    count: int | None = None,
    first: int = 0,
    threads: int | None = None,
) -> TunedLevel | TunedLevels:
    """Make symmetric levels of 10 to 45 moves that `bot` wins within 0.04 of `win_rate`, over 1,000 fresh games.

    Parameters
    ----------
    win_rate : float
        The target, from 0 to 1.
    seed : int
        Level `i` depends only on the other parameters, the seed and `i`.
    width, height : int, default 9
        The size, from 5 to 16.
    bot : {"random", "greedy", "search"}, default "greedy"
        Who plays.
    count : int, optional
        Make a batch of so many, in place of one level.
    first : int, default 0
        The index of the first level.
    threads : int, optional
        The most threads to use. By default, one for each core. The result is the same for any number.

    Returns
    -------
    TunedLevel or TunedLevels
        The level with its win rate, or with `count` a batch of them.

    Raises
    ------
    NoSolutionError
        If none of the levels that it tries meets the target.
    """
    height = checks.integer("height", height, MIN_SIDE, MAX_SIDE, limit=True)
    width = checks.integer("width", width, MIN_SIDE, MAX_SIDE, limit=True)
    win_rate, seed, bot = checks.share("win_rate", win_rate), checks.seed(seed), checks.choice("bot", bot, BOTS)
    total, first = checks.items(count, first)
    memory.require(total * BYTES_PER_LEVEL)
    made = TunedLevels(np.empty(total, object), np.empty(total), np.empty((total, 2)))

    def make(index: int) -> None:
        found = _search(f"{seed}-{first + index}", height, width, win_rate, bot)
        made.level[index], made.win_rate[index], made.interval[index] = found.level, found.win_rate, found.interval

    batch.each(make, total, threads)
    return made[0] if count is None else made


def _search(name: str, height: int, width: int, win_rate: float, bot: str) -> TunedLevel:
    for attempt in range(SKETCHES):
        key = f"{name}/{attempt}"
        level = sketch_level(key, height, width, MOST_MOVES)
        if level is None or unfilled(level).any() or not is_playable(level):
            continue
        play = partial(simulate, seed=int.from_bytes(hashlib.shake_128(key.encode()).digest(8)), bot=bot, threads=1)
        rough = win_curve(play(level, games=SCREENING_GAMES), MOST_MOVES)
        if not rough[FEWEST_MOVES] <= win_rate <= rough[MOST_MOVES]:
            continue
        level = replace(level, move_limit=min(MOST_MOVES, nearest_limit(rough, win_rate) + 8))
        curve = win_curve(play(level, games=GAMES), level.move_limit)
        limit = max(FEWEST_MOVES, nearest_limit(curve, win_rate))
        if limit < len(curve) and abs(curve[limit] - win_rate) <= TOLERANCE / 2:
            level = replace(level, move_limit=limit, name=f"level {name}")
            confirmed = measured(level, play(level, games=GAMES, first=GAMES))
            if abs(confirmed.win_rate - win_rate) <= TOLERANCE:
                return confirmed
    raise NoSolutionError(
        f"none of {SKETCHES} sketches of {width}x{height} gave the {bot} bot a win rate of {win_rate:.0%}"
    )
