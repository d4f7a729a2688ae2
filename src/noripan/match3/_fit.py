"""Bring designs to a win rate, on as few games as will do.

One batch gives the win rate at every limit up to its own. A few games steer a design's load until the target falls
in the range of moves, and only a level that still has a limit near the target gets the next, larger batch.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from noripan._core.draws import Draws
from noripan.match3._check import check
from noripan.match3._codes import Outcome
from noripan.match3._level import Level
from noripan.match3._report import win_curve
from noripan.match3._simulate import Results, simulate
from noripan.match3._sketch import FULL, Design

SCREENING_GAMES = 40
# The games that each stage adds, and how near all those so far must come to the target.
STAGES = ((260, 0.03), (640, 0.021), (1100, 0.014))
FRESH_GAMES = 1000
LOADS = 4  # that one design is tried at
HEAVIEST = 4 * FULL
BASE_LOAD = 40  # a game's length goes roughly as the load plus this
SPARE_MOVES = 4  # past the screening's guess at the limit
MOST_SHUFFLES = 0.6  # in a game: more, and a board feels cramped


@dataclass(frozen=True)
class Aim:
    win_rate: float
    fewest: int
    most: int
    bot: str
    skill: float

    def play(self, level: Level, games: int, seed: int) -> Results:
        return simulate(level, games=games, seed=seed, bot=self.bot, skill=self.skill, threads=1)

    def nearest(self, curve: NDArray[np.float64]) -> tuple[int, float]:
        """The best limit in the range, and how far its win rate is from the target."""
        gaps = np.abs(curve[self.fewest : self.most + 1] - self.win_rate)
        return self.fewest + int(gaps.argmin()), float(gaps.min())

    def best_limit(self, level: Level, games: int, seed: int) -> tuple[Level, float]:
        """The level with that limit, and its win rate."""
        curve = win_curve(self.play(replace(level, move_limit=self.most), games, seed), self.most)
        limit, _ = self.nearest(curve)
        return replace(level, move_limit=limit), float(curve[limit])


class Search:
    """`closest` is the sound level that came nearest, for when none meets the aim."""

    def __init__(self, aim: Aim, draws: Draws) -> None:
        self.aim, self.draws = aim, draws
        self.closest: Level | None = None
        self._least_gap = 2.0

    def levels(self, designs: Iterable[tuple[Design, int]], is_wanted: Callable[[Level], bool]) -> Iterator[Level]:
        """Those that meet the aim, from designs that each come with a load to start at."""
        for design, load in designs:
            if (level := self._fitted(design, load, is_wanted)) is not None:
                yield level

    def _fitted(self, design: Design, load: int, is_wanted: Callable[[Level], bool]) -> Level | None:
        aim, tried = self.aim, set()
        wished = self.draws.between(aim.fewest, aim.most)
        for _ in range(LOADS):
            level = design.level(load, aim.most)
            if level is None or level in tried or not is_wanted(level):
                break
            tried.add(level)
            results = aim.play(level, SCREENING_GAMES, self.draws.seed())
            if not _plays_well(results):
                break
            curve = win_curve(results, aim.most)
            needed = _moves_needed(curve, aim.win_rate)
            if aim.fewest <= needed <= aim.most:
                if check(level):
                    break
                if (found := self._confirmed(level, min(aim.most, needed + SPARE_MOVES))) is not None:
                    return None if check(found) else found
                load += self.draws.choice((-4, 4))
            else:
                self._note(level, aim.nearest(curve)[1], SCREENING_GAMES)
                load = (load + BASE_LOAD) * wished // needed - BASE_LOAD
            load = min(max(load, design.lightest), HEAVIEST)
        return None

    def _confirmed(self, level: Level, limit: int) -> Level | None:
        wins, played = np.zeros(limit + 1), 0
        for games, tolerance in STAGES:
            results = self.aim.play(replace(level, move_limit=limit), games, self.draws.seed())
            wins = wins[: limit + 1] + np.bincount(results.moves_used[results.won], minlength=limit + 1).cumsum()
            played += games
            best, gap = self.aim.nearest(wins / played)
            if gap > tolerance:
                self._note(level, gap, played)
                return None
            limit = min(limit, best + 1)
        return replace(level, move_limit=best)

    def _note(self, level: Level, gap: float, games: int) -> None:
        """The fewer the games, the less a small gap is believed."""
        gap += 1 / np.sqrt(games)
        if gap < self._least_gap and not check(replace(level, move_limit=self.aim.fewest)):
            self.closest, self._least_gap = level, gap


def _plays_well(results: Results) -> bool:
    stalled = (results.outcome == Outcome.NO_MOVES) | (results.outcome == Outcome.ENDLESS)
    return not stalled.any() and results.shuffles.mean() <= MOST_SHUFFLES


def _moves_needed(curve: NDArray[np.float64], win_rate: float) -> int:
    """Past the curve's end it is a guess, of up to twice the moves."""
    most = len(curve) - 1
    if curve[-1] < win_rate:
        return most + 1 + int(most * (1 - curve[-1] / win_rate))
    return max(1, int(np.searchsorted(curve, win_rate)) if win_rate else int(np.count_nonzero(curve == 0)) - 1)
