"""How hard a level is, and the move limit that makes it as hard as wanted.

No bot looks at the move limit, so a game under a higher limit starts with the very same moves. One batch at a high
limit therefore gives the win rate at every lower one. Scores never come from that batch: leftover moves earn points.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import batch, checks, stats
from noripan._core.arrays import Array
from noripan._core.errors import InputError, NoSolutionError
from noripan._core.items import Added
from noripan.match3._codes import Outcome
from noripan.match3._level import MAX_MOVE_LIMIT, Level, require_level
from noripan.match3._simulate import Results, play_games, simulate

NEAR_MISS_MOVES = 2
BEST_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class Report:
    """How hard a level is. Rates are shares of all games, unless they say otherwise.

    Attributes
    ----------
    level, bot, games
        The arguments of `report`.
    win_rate : float
        The share of games won.
    interval : (float, float)
        Its 95% interval.
    win_rate_by_limit : ndarray of float
        The win rate at each move limit, from 0 up to twice the level's.
    best_moves : float or None
        The mean moves of the quickest 5% of games, if that many win within twice the limit.
    near_miss_rate : float
        The games that were lost, and that at most two more moves would win.
    shuffles, mean_score : float
        The means of a game.
    outcomes : dict of str to float
        The share of each `Outcome`, by its name in lower case. Only a level with a countdown has "exploded".
    goal_failure_rates : dict of str to float
        How often each goal is missed.
    hardest_goal : str or None
        The goal that is missed most.
    swaps : ndarray of float
        For each cell, the share of moves that touch it.
    leftovers : ndarray of float
        For each cell, the share of lost games that leave a floor, a blocker or a piece with a timer on it.
    star_rates : tuple of float
        The share of games whose score reaches no star, exactly one, and so on. It is empty for a level with no stars.
    """

    level: Level
    bot: str
    games: int
    win_rate: float
    interval: tuple[float, float]
    win_rate_by_limit: NDArray[np.float64]
    best_moves: float | None
    near_miss_rate: float
    shuffles: float
    mean_score: float
    outcomes: dict[str, float]
    goal_failure_rates: dict[str, float]
    hardest_goal: str | None
    swaps: NDArray[np.float64]
    leftovers: NDArray[np.float64]
    star_rates: Added[tuple[float, ...]] = ()

    def __post_init__(self, *added: Any) -> None:
        vars(self).update(star_rates=added[0])


@dataclass(frozen=True)
class TunedLevel:
    """A level, measured on games that played no part in choosing it or its move limit.

    Attributes
    ----------
    level : Level
        The level.
    win_rate : float
        The share of those games that the bot wins.
    interval : (float, float)
        Its 95% interval.
    """

    level: Level
    win_rate: float
    interval: tuple[float, float]


def report(level: Level, *, games: int = 1000, seed: int, bot: str = "greedy", threads: int | None = None) -> Report:
    """Measure how hard a level is.

    Parameters
    ----------
    level : Level
        The level to play.
    games : int, default 1000
        How many games.
    seed : int
        With the same seed, two versions of a level meet the same random streams.
    bot : {"random", "greedy", "search"}, default "greedy"
        Who plays.
    threads : int, optional
        The most threads to use. By default, one for each core. The result is the same for any number.

    Returns
    -------
    Report
        The win rate, and what lies behind it.
    """
    games = checks.integer("games", games, 1)
    heats: list[Array] = []
    results = play_games(level, games, seed, bot, 0, threads, heats)
    longer, limit = results, min(max(2 * level.move_limit, level.move_limit + NEAR_MISS_MOVES), MAX_MOVE_LIMIT)
    if level.goals and not results.won.all():
        with batch.reporting(None):
            longer = simulate(replace(level, move_limit=limit), games=games, seed=seed, bot=bot, threads=threads)
    curve, wins, heat = win_curve(longer, limit), int(results.won.sum()), np.sum(heats, axis=0)
    quickest = np.sort(longer.moves_used[longer.won])[: (best := max(1, round(BEST_SHARE * games)))]
    failures = dict(zip(results.goals, (results.goals_left > 0).mean(axis=0).tolist(), strict=True))
    endings: list[Outcome] = [each for each in Outcome if each not in (Outcome.PLAYING, Outcome.EXPLODED)]
    if any(traits.get("countdown") for traits in level.kinds.values()):
        endings.append(Outcome.EXPLODED)
    stars = np.bincount(results.stars, minlength=len(level.stars) + 1) / games
    return Report(
        level=level,
        bot=bot,
        games=games,
        win_rate=wins / games,
        interval=stats.win_interval(wins, games),
        win_rate_by_limit=curve,
        best_moves=float(quickest.mean()) if len(quickest) == best else None,
        near_miss_rate=float(
            (longer.won & ~results.won & (longer.moves_used <= level.move_limit + NEAR_MISS_MOVES)).mean()
        ),
        shuffles=float(results.shuffles.mean()),
        mean_score=float(results.score.mean()),
        outcomes={each.name.lower(): float((results.outcome == each).mean()) for each in endings},
        goal_failure_rates=failures,
        hardest_goal=max(failures, key=failures.__getitem__) if any(failures.values()) else None,
        swaps=heat[0] / max(1, results.moves_used.sum()),
        leftovers=heat[1] / max(1, games - wins),
        star_rates=tuple(stars.tolist()) if level.stars else (),
    )


def tune(
    level: Level,
    *,
    win_rate: float,
    seed: int,
    games: int = 2000,
    bot: str = "greedy",
    max_moves: int = 200,
    threads: int | None = None,
) -> TunedLevel:
    """Find the move limit whose win rate is nearest to a target.

    Parameters
    ----------
    level : Level
        A level with goals.
    win_rate : float
        The target, from 0 to 1.
    seed : int
        The seed of the games.
    games : int, default 2000
        How many games choose the limit. As many again measure it.
    bot : {"random", "greedy", "search"}, default "greedy"
        Who plays.
    max_moves : int, default 200
        The highest limit to consider.
    threads : int, optional
        The most threads to use. By default, one for each core. The result is the same for any number.

    Returns
    -------
    TunedLevel
        The level with that limit, and its win rate on fresh games.

    Raises
    ------
    NoSolutionError
        If the bot falls short of the target even with `max_moves`.
    """
    win_rate, games = checks.share("win_rate", win_rate), checks.integer("games", games, 1)
    max_moves = checks.integer("max_moves", max_moves, 1, MAX_MOVE_LIMIT)
    if not require_level(level).goals:
        raise InputError("the level has no goals, so it is never won")
    results = simulate(replace(level, move_limit=max_moves), games=games, seed=seed, bot=bot, threads=threads)
    curve = win_curve(results, max_moves)
    if curve[-1] < win_rate:
        raise NoSolutionError(f"the {bot} bot wins only {curve[-1]:.1%} of games even with {max_moves} moves")
    tuned = replace(level, move_limit=nearest_limit(curve, win_rate))
    return measured(tuned, simulate(tuned, games=games, seed=seed, bot=bot, first=games, threads=threads))


def win_curve(results: Results, limit: int) -> NDArray[np.float64]:
    wins = np.bincount(results.moves_used[results.won], minlength=limit + 1)
    return np.asarray(wins.cumsum() / len(results))


def nearest_limit(curve: NDArray[np.float64], win_rate: float) -> int:
    return 1 + int(np.abs(curve[1:] - win_rate).argmin())


def measured(level: Level, results: Results) -> TunedLevel:
    wins = int(results.won.sum())
    return TunedLevel(level, wins / len(results), stats.win_interval(wins, len(results)))
