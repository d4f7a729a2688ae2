"""Fit a population of model players to the win rates that a studio saw.

A model player is a bot, a skill and a pace: one of pace 1.2 does in 10 moves what the bot does in 12. No bot looks at
the move limit, so one batch at a high limit gives every pace. A level's win rate is that of a mixture of these players,
and the mixture is the one under which the wins that were seen are likeliest.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import batch, checks, packs
from noripan._core.errors import InputError
from noripan.match3._codes import checked_bot
from noripan.match3._level import MAX_MOVE_LIMIT, Level, require_level
from noripan.match3._report import win_curve
from noripan.match3._simulate import Bot, simulate

SKILLS = (0.0, 0.25, 0.5, 0.7, 1.0)
PACES = (0.5, 0.7, 0.85, 1.0, 1.2, 1.45, 1.75, 2.1)
FEWEST_LEVELS = 5
FOLDS = 10
GAMES = 400
STEPS = 1000  # of expectation-maximization
EVEN_ATTEMPTS = 100  # at so many, chance moves a seen win rate about as far as the model errs
Rates = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Calibration:
    """Model players who, together, win as often as the real ones did.

    Attributes
    ----------
    error : float
        The mean absolute error in a level's win rate, when the level plays no part in the fit.
    held_out : ndarray of float
        Those predictions, one for each level, from 10-fold cross-validation.
    population : dict of (bot, float, float) to float
        The share of each model player, by its bot, skill and pace. At a pace of 1.2 it needs a sixth fewer moves than
        the bot. Many populations fit about as well, so this one is no finding about people.
    """

    error: float
    held_out: Rates
    population: dict[tuple[Bot, float, float], float] = field(repr=False)
    _games: int = field(repr=False)
    _seed: int = field(repr=False)

    def predict(self, level: Level, *, threads: int | None = None) -> float:
        """Predict how often the real players win a level.

        Parameters
        ----------
        level : Level
            A level with goals.
        threads : int, optional
            The most threads to use. By default, one for each core. The result is the same for any number.

        Returns
        -------
        float
            The share of attempts that are won.
        """
        bots = list(dict.fromkeys(bot for bot, _, _ in self.population))
        rates = _model_rates(_with_goals("the level", level), bots, self._games, self._seed, threads)
        return float(np.clip(rates @ list(self.population.values()), 0, 1))


def calibrate(
    levels: Iterable[Level],
    win_rates: ArrayLike,
    *,
    seed: int,
    attempts: ArrayLike | None = None,
    bots: Sequence[Bot] = ("greedy",),
    games: int = GAMES,
    threads: int | None = None,
) -> Calibration:
    """Fit model players to the win rates of real ones, so as to predict those of new levels.

    Parameters
    ----------
    levels : iterable of Level
        At least 5 levels, as they were played. Some dozens give a far better fit.
    win_rates : array_like
        The share of attempts that were won at each.
    seed : int
        The seed of the games.
    attempts : array_like, optional
        How many attempts each rate is from, so that a level with few counts for less.
    bots : sequence of str or callable, default ("greedy",)
        The bots that the players are made of, as `simulate` takes them. "search" is over 100 times slower.
    games : int, default 400
        How many games each bot plays on a level, at each of 5 skills.
    threads : int, optional
        The most threads to use. By default, one for each core. The result is the same for any number.

    Returns
    -------
    Calibration
        It predicts a level's win rate, and states its own error.

    Examples
    --------
    >>> levels = [replace(Level.examples()["jelly"], move_limit=moves) for moves in (10, 14, 18, 22, 26, 30)]
    >>> players = calibrate(levels, [0.02, 0.1, 0.25, 0.42, 0.58, 0.7], seed=1)
    >>> players.error < 0.05, 0.25 < players.predict(replace(levels[0], move_limit=20)) < 0.42
    (True, True)
    """
    if isinstance(levels, Level | str) or not isinstance(levels, Iterable):
        raise InputError(f"levels must be a sequence of levels, not {checks.shown(levels)}")
    played = [_with_goals(f"levels[{index}]", level) for index, level in enumerate(levels)]
    seen, games = packs.shares("a win rate", win_rates), checks.integer("games", games, 1)
    counts = np.full(len(seen), np.inf) if attempts is None else _counts(attempts)
    if not len(played) == len(seen) == len(counts):
        more = "" if attempts is None else f" and {len(counts):,} numbers of attempts"
        raise InputError(f"there are {len(played):,} levels, and {len(seen):,} win rates{more}")
    if len(played) < FEWEST_LEVELS:
        raise InputError(f"a calibration needs at least {FEWEST_LEVELS} levels, not {len(played)}")
    given = [bots] if isinstance(bots, str) or not isinstance(bots, Iterable) else bots
    if not (bots := list(dict.fromkeys(bot if callable(bot) else checked_bot(bot) for bot in given))):
        raise InputError("bots must name at least one bot")
    rates, advance = np.empty((len(played), len(bots) * len(SKILLS) * len(PACES))), batch.listener()
    for index, level in enumerate(played):
        with batch.reporting(None):
            rates[index] = _model_rates(level, bots, games, seed, threads)
        advance(1)

    weights, folds = 1 / (1 + EVEN_ATTEMPTS / counts), np.arange(len(played)) % FOLDS
    # A row for each fold, without that fold's levels, and a last row with them all.
    mixtures = _mixtures(rates, seen, weights * (folds != np.arange(FOLDS + 1)[:, None]))
    held_out = np.einsum("lp,lp->l", rates, mixtures[folds])
    population = dict(zip(product(bots, SKILLS, PACES), mixtures[-1].tolist(), strict=True))
    return Calibration(float(np.abs(held_out - seen).mean()), held_out, population, games, seed)


def _with_goals(name: str, level: Level) -> Level:
    if not require_level(level).goals:
        raise InputError(f"{name} has no goals, so it is never won")
    return level


def _counts(attempts: ArrayLike) -> Rates:
    return np.array([checks.integer("attempts", each, 1) for each in np.array(attempts, object, ndmin=1)], np.float64)


def _model_rates(level: Level, bots: Sequence[Bot], games: int, seed: int, threads: int | None) -> Rates:
    """The win rate of each model player."""
    limit = min(int(level.move_limit * max(PACES)) + 1, MAX_MOVE_LIMIT)
    longer, moves = replace(level, move_limit=limit), level.move_limit * np.array(PACES)
    curves = (
        win_curve(simulate(longer, games=games, seed=seed, bot=bot, skill=skill, threads=threads), limit)
        for bot, skill in product(bots, SKILLS)
    )
    return np.concatenate([np.interp(moves, np.arange(limit + 1), curve) for curve in curves])


def _mixtures(rates: Rates, seen: Rates, weights: Rates) -> Rates:
    """The likeliest shares of the players, for each row of weights of the levels."""
    wins = rates.clip(1e-4, 1 - 1e-4)
    weights = weights / weights.sum(axis=1, keepdims=True)
    shares = np.full((len(weights), wins.shape[1]), 1 / wins.shape[1])
    for _ in range(STEPS):
        expected = shares @ wins.T
        shares *= (weights * seen / expected) @ wins + (weights * (1 - seen) / (1 - expected)) @ (1 - wins)
    return shares
