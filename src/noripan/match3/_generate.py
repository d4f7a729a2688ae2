"""Levels at a target win rate: design one, fit its move limit, and confirm it on fresh games."""

from dataclasses import dataclass, replace
from typing import TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from noripan._core import batch, checks, memory
from noripan._core.draws import Draws
from noripan._core.errors import NoSolutionError
from noripan._core.items import Items
from noripan.match3._codes import BOTS
from noripan.match3._fit import FRESH_GAMES, Aim, Search
from noripan.match3._layers import MAX_SIDE
from noripan.match3._level import DEFAULTS
from noripan.match3._mechanics import mixed
from noripan.match3._report import TunedLevel, measured
from noripan.match3._simulate import FULL_SKILL
from noripan.match3._sketch import FULL, Design

MIN_SIDE = 5
FEWEST_MOVES, MOST_MOVES = 10, 45
TOLERANCE = 0.04
DESIGNS = 1000
SMALL_BOARD = 42  # cells: under it, five colors often leave no move
# Those that version 1 of the level format holds, so that every release plays a generated level.
FIRST_MECHANICS = ("jelly", "crates", "ingredients", "cages", "spreaders", "durable", "score")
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
    skill: float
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
    skill: float = FULL_SKILL,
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
    skill : float, default 1
        From 0, which is random play, to 1, the bot at its best.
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
    aim = Aim(win_rate, FEWEST_MOVES, MOST_MOVES, bot, checks.share("skill", skill))
    total, first = checks.items(count, first)
    memory.require(total * BYTES_PER_LEVEL)
    made = TunedLevels(np.empty(total, object), np.empty(total), np.empty((total, 2)))

    def make(index: int) -> None:
        found = _search(aim, height, width, Draws(seed, first + index), f"level {seed}-{first + index}")
        made.level[index], made.win_rate[index], made.interval[index] = found.level, found.win_rate, found.interval

    batch.each(make, total, threads)
    return made[0] if count is None else made


def _search(aim: Aim, height: int, width: int, draws: Draws, name: str) -> TunedLevel:
    designs = ((_design(height, width, draws), draws.between(0, FULL)) for _ in range(DESIGNS))
    for level in Search(aim, draws).levels(designs, lambda level: True):
        confirmed = measured(replace(level, name=name), aim.play(level, FRESH_GAMES, draws.seed()))
        if abs(confirmed.win_rate - aim.win_rate) <= TOLERANCE:
            return confirmed
    raise NoSolutionError(
        f"none of {DESIGNS} designs of {width}x{height} gave the {aim.bot} bot a win rate of {aim.win_rate:.0%}"
    )


def _design(height: int, width: int, draws: Draws) -> Design:
    lead, *others = draws.shuffled(FIRST_MECHANICS)
    return Design(
        seed=draws.seed(),
        height=height,
        width=width,
        colors=draws.between(4 if height * width < SMALL_BOARD else 5, 6),
        mechanics=mixed(lead, others, draws.between(0, 1)),
        collects=draws.chance(30),
        first_version=True,
    )
