"""How hard a level is, and the move limit that makes it as hard as wanted.

No bot looks at the move limit, so a game under a higher limit starts with the very same moves. One batch at a high
limit therefore gives the win rate at every lower one. Scores never come from that batch: leftover moves earn points.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import batch, checks, curves, stats
from noripan._core.arrays import Array
from noripan._core.errors import InputError, NoSolutionError, warn
from noripan._core.items import Added
from noripan.match3._actions import BOOSTERS
from noripan.match3._codes import Outcome, Special
from noripan.match3._level import MAX_MOVE_LIMIT, Level, require_level
from noripan.match3._simulate import FULL_SKILL, Bot, Results, play_games, simulate

NEAR_MISS_MOVES = 2
BEST_SHARE = 0.05
CONTINUE_MOVES = 5
SKILLS = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
SPECIALS = {"row_special": Special.ROW, "area_special": Special.AREA, "color_special": Special.COLOR}


@dataclass(frozen=True, eq=False)
class Report:
    """How hard a level is. Rates are shares of all games, unless they say otherwise.

    Attributes
    ----------
    level, bot, games, skill
        The arguments of `report`, with a function's name for a bot of your own.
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
    skill: Added[float] = FULL_SKILL
    _played_by: Added[dict[str, Any] | None] = None

    def __post_init__(self, *added: Any) -> None:
        vars(self).update(star_rates=added[0], skill=added[1], _played_by=added[2])

    def _win_rate(self, level: Level, **changes: Any) -> float:
        if self._played_by is None:
            raise InputError("this report does not hold its seed; make it again with `report`")
        with batch.reporting(None):
            return float(play_games(level, **self._played_by | changes).won.mean())

    @cached_property
    def win_rate_by_skill(self) -> dict[float, float]:
        """The win rate at the skills 0, 0.2 and so on to 1, on the same deals. They are played when first asked for."""
        return {it: self.win_rate if it == self.skill else self._win_rate(self.level, skill=it) for it in SKILLS}

    @cached_property
    def win_rate_with(self) -> dict[str, float]:
        """The win rate with one purchase, on the same deals. They are played when first asked for.

        A "continue" is 5 more moves. A booster, such as "hammer", is used before the last move where it does most. A
        special, such as "area_special", is on a random tile at the start.
        """
        longer = replace(self.level, move_limit=min(self.level.move_limit + CONTINUE_MOVES, MAX_MOVE_LIMIT))
        helps = {name: {"booster": code} for name, (code, _) in BOOSTERS.items()}
        helps |= {name: {"special": code} for name, code in SPECIALS.items() if self.level.specials}
        rates = {name: self._win_rate(self.level, **options) for name, options in helps.items()}
        return {"continue": self._win_rate(longer)} | rates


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
    missed : bool
        Whether no move limit came within 0.05 of the target.
    """

    level: Level
    win_rate: float
    interval: tuple[float, float]
    missed: Added[bool] = False

    def __post_init__(self, *added: Any) -> None:
        vars(self).update(missed=added[0])


def report(
    level: Level,
    *,
    games: int = 1000,
    seed: int,
    bot: Bot = "greedy",
    skill: float = FULL_SKILL,
    threads: int | None = None,
) -> Report:
    """Measure how hard a level is.

    Parameters
    ----------
    level : Level
        The level to play.
    games : int, default 1000
        How many games.
    seed : int
        With the same seed, two versions of a level meet the same random streams.
    bot : {"random", "greedy", "search"} or callable, default "greedy"
        Who plays, as for `simulate`.
    skill : float, default 1
        From 0, which is random play, to 1, the bot at its best.
    threads : int, optional
        The most threads to use. By default, one for each core. The result is the same for any number.

    Returns
    -------
    Report
        The win rate, and what lies behind it.
    """
    games = checks.integer("games", games, 1)
    heats: list[Array] = []
    player: dict[str, Any] = {"games": games, "seed": seed, "bot": bot, "first": 0, "threads": threads, "skill": skill}
    results = play_games(level, heats=heats, **player)
    longer, limit = results, min(max(2 * level.move_limit, level.move_limit + NEAR_MISS_MOVES), MAX_MOVE_LIMIT)
    if level.goals and not results.won.all():
        with batch.reporting(None):
            longer = simulate(replace(level, move_limit=limit), **player)
    curve, wins, heat = win_curve(longer, limit), int(results.won.sum()), np.sum(heats, axis=0)
    quickest = np.sort(longer.moves_used[longer.won])[: (best := max(1, round(BEST_SHARE * games)))]
    failures = dict(zip(results.goals, (results.goals_left > 0).mean(axis=0).tolist(), strict=True))
    endings: list[Outcome] = [each for each in Outcome if each not in (Outcome.PLAYING, Outcome.EXPLODED)]
    if any(traits.get("countdown") for traits in level.kinds.values()):
        endings.append(Outcome.EXPLODED)
    stars = np.bincount(results.stars, minlength=len(level.stars) + 1) / games
    return Report(
        level=level,
        bot=name_of(bot),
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
        skill=float(skill),
        _played_by=player,
    )


def tune(
    level: Level,
    *,
    win_rate: float,
    seed: int,
    games: int = 2000,
    bot: Bot = "greedy",
    skill: float = FULL_SKILL,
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
    bot : {"random", "greedy", "search"} or callable, default "greedy"
        Who plays, as for `simulate`.
    skill : float, default 1
        From 0, which is random play, to 1, the bot at its best.
    max_moves : int, default 200
        The highest limit to consider.
    threads : int, optional
        The most threads to use. By default, one for each core. The result is the same for any number.

    Returns
    -------
    TunedLevel
        The level with that limit, and its win rate on fresh games. If even the nearest limit is more than 0.05 off,
        `missed` is set, and a `UserWarning` gives the rates on both sides.

    Raises
    ------
    NoSolutionError
        If the bot falls short of the target even with `max_moves`.
    """
    win_rate, games = checks.share("win_rate", win_rate), checks.integer("games", games, 1)
    max_moves = checks.integer("max_moves", max_moves, 1, MAX_MOVE_LIMIT)
    if not require_level(level).goals:
        raise InputError("the level has no goals, so it is never won")
    player: dict[str, Any] = {"games": games, "seed": seed, "bot": bot, "skill": skill, "threads": threads}
    curve = win_curve(simulate(replace(level, move_limit=max_moves), **player), max_moves)
    if curve[-1] < win_rate:
        raise NoSolutionError(f"the {name_of(bot)} bot wins only {curve[-1]:.1%} of games even with {max_moves} moves")
    tuned = replace(level, move_limit=nearest_limit(curve, win_rate))
    nearest = curve[tuned.move_limit]
    low, high = stats.win_interval(round(nearest * games), games)  # with few games, chance alone may part the two
    if missed := bool(abs(nearest - win_rate) > curves.TOLERANCE and not low <= win_rate <= high):
        above = max(1, int(np.searchsorted(curve, win_rate)))
        sides = " and ".join(f"{curve[limit]:.1%} at {limit}" for limit in (above - 1, above) if limit)
        warn(f"no move limit gives a win rate near {win_rate:.0%}: it is {sides}; change the level's goals")
    return replace(measured(tuned, simulate(tuned, first=games, **player)), missed=missed)


def name_of(bot: Bot) -> str:
    return bot.__name__ if callable(bot) else bot


def win_curve(results: Results, limit: int) -> NDArray[np.float64]:
    wins = np.bincount(results.moves_used[results.won], minlength=limit + 1)
    return np.asarray(wins.cumsum() / len(results))


def nearest_limit(curve: NDArray[np.float64], win_rate: float) -> int:
    return 1 + int(np.abs(curve[1:] - win_rate).argmin())


def measured(level: Level, results: Results) -> TunedLevel:
    wins = int(results.won.sum())
    return TunedLevel(level, wins / len(results), stats.win_interval(wins, len(results)))
