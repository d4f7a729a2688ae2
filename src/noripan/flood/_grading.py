"""The search for a board and a move limit that a player wins at a given rate.

One more move adds 20 points or more to a board's win rate, so most boards have no limit that is near a target. Random
boards are tried in turn, each with more games for as long as one of its limits could be.
"""

import math
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from heapq import nsmallest
from itertools import repeat
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from noripan._core import curves
from noripan._core.draws import Draws
from noripan._core.errors import NoSolutionError
from noripan.flood._generate import Level, generate, random_board
from noripan.flood._simulate import simulate

GAMES = (100, 400, 1600, 6400)  # in all, after each round. The last measures a rate to 0.6 points
AIM = 0.015  # from the target. It leaves most of curves.TOLERANCE to the chance in a user's own games
DOUBT = 1.5  # standard errors, by which a board may seem to miss and still get more games
BOARDS_PER_SHAPE, MOST_BOARDS = 100, 2000
EASY, FORGIVING_BOARDS = 0.75, 1000  # from this win rate up, so many boards are first tried for a limit over par
RUNNERS_UP = 10  # boards that get all the games, if none came within AIM
CELLS_PER_COLOR = 3  # with fewer, a random board seldom has every color


class _Deal:
    """A random board for the level of some number."""

    def __init__(self, number: int, side: int, colors: int, seed: int) -> None:
        self.number, self.side, self.colors, self.seed = number, side, colors, seed
        self.board = random_board(side, side, colors, seed)

    def has_its_colors(self) -> bool:
        found = int(np.count_nonzero(np.bincount(self.board.ravel())))
        return found >= max(2, min(self.colors, self.board.size // CELLS_PER_COLOR))

    @cached_property
    def level(self) -> Level:
        try:
            return generate(width=self.side, height=self.side, colors=self.colors, seed=self.seed)
        except NoSolutionError:
            raise NoSolutionError(
                f"the par of level {self.number:,}, of {self.side}x{self.side} with {self.colors} colors, is too hard "
                "to prove; ask for smaller boards or fewer colors"
            ) from None


@dataclass(frozen=True)
class Grader:
    """Makes the levels of one pack. `sizes` and `colors` are each the least and the most."""

    targets: NDArray[np.float64]
    seed: int
    skill: float
    sizes: tuple[int, int]
    colors: tuple[int, int]

    def level(self, index: int, taken: Container[bytes] = ()) -> tuple[Level, float]:
        """A level whose board is not among those taken, and its win rate."""
        target, draws = float(self.targets[index]), Draws(self.seed, index)
        misses: list[tuple[float, _Deal]] = []
        for side, colors, spare in self._shapes(index):
            deal = _Deal(index + 1, side, colors, draws.seed())
            if deal.board.tobytes() in taken or not deal.has_its_colors():
                continue
            limit, rate = self._best_limit(deal, target, AIM)
            if abs(rate - target) <= AIM and limit >= deal.level.par + spare:
                return replace(deal.level, move_limit=limit), rate
            misses.append((abs(rate - target), deal))
        advice = "allow larger boards or more colors, or change the curve"
        if not misses:
            raise curves.missed(index + 1, target, None, advice)
        nearest = [
            (deal, *self._best_limit(deal, target, 1)) for _, deal in nsmallest(RUNNERS_UP, misses, itemgetter(0))
        ]
        deal, limit, rate = min(nearest, key=lambda each: abs(each[2] - target))
        if abs(rate - target) > curves.TOLERANCE - AIM:
            raise curves.missed(index + 1, target, rate, advice)
        return replace(deal.level, move_limit=limit), rate

    def _shapes(self, index: int) -> Iterator[tuple[int, int, int]]:
        """Each try's side, colors and least spare moves. Boards grow fastest at a pack's start, and when they fail."""
        progress = math.sqrt(index / max(1, len(self.targets) - 1))
        side, colors = (least + round(progress * (most - least)) for least, most in (self.sizes, self.colors))
        if self.targets[index] >= EASY and colors > 2:  # with two, every move is forced
            yield from repeat((side, colors, 1), FORGIVING_BOARDS)
        for tried in range(MOST_BOARDS):
            step = tried // BOARDS_PER_SHAPE
            yield min(side + (step + 1) // 2, self.sizes[1]), min(colors + step // 2, self.colors[1]), 0

    def _best_limit(self, deal: _Deal, target: float, aim: float) -> tuple[int, float]:
        """The limit nearest to the target, and its rate. Games stop once that is clearly more than `aim` off."""
        # A limit that some game met is no less than par, so only a target near 0 needs a proof this early.
        least = deal.level.par if target <= curves.TOLERANCE else 0
        play = partial(simulate, deal.board, seed=deal.seed, skill=self.skill, threads=1)
        wins, played = np.zeros(deal.board.size, np.int64), 0
        for games in GAMES:
            # Item 0 of the seed dealt the board.
            wins += np.bincount(play(games=games - played, first=played + 1).moves_used, minlength=len(wins))
            rates, played, floor = wins.cumsum() / games, games, least or int(wins.nonzero()[0][0])
            limit = floor + int(np.abs(rates[floor:] - target).argmin())
            if abs(rates[limit] - target) > aim + DOUBT * math.sqrt(target * (1 - target) / games):
                break
        return limit, float(rates[limit])
