"""Many games between bots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, memory, stats
from noripan._core.items import Items
from noripan.yut import _bots, _rules
from noripan.yut._rules import Rules
from noripan.yut._solution import Solution

if TYPE_CHECKING:
    from noripan._core.policies import Callback

Bot = str | Callable[..., Any]

GAMES_PER_CALL = 1 << 14  # so that the kernel's rows are still in the cache when they are split into columns


@dataclass(frozen=True)
class Result:
    """One game of `Results`.

    Attributes
    ----------
    winner : int
        The side that won.
    moves_used, turns, captures : int
        How many the game had, of all sides together.
    given_away : (float, float) or None
        For each side, the winning chance that its moves lost to the best ones, if `simulate` was asked to `judge`.
    """

    winner: int
    moves_used: int
    turns: int
    captures: int
    given_away: tuple[float, float] | None


@dataclass(frozen=True, eq=False)
class Results(Items[Result]):
    """Simulated games, as an array for each figure. An item is a `Result`.

    Attributes
    ----------
    winner : numpy.ndarray
        The side that won each game.
    moves_used, turns, captures : numpy.ndarray
        How many each game had, of all sides together.
    given_away : numpy.ndarray or None
        For each game and side, the winning chance that its moves lost to the best ones, if `simulate` was asked to
        `judge`.
    """

    winner: NDArray[np.int8]
    moves_used: NDArray[np.int32]
    turns: NDArray[np.int32]
    captures: NDArray[np.int32]
    given_away: NDArray[np.float64] | None = None

    def _item(self, index: int) -> Result:
        winner, moves, turns, captures = (
            int(column[index]) for column in (self.winner, self.moves_used, self.turns, self.captures)
        )
        lost = None if self.given_away is None else tuple(self.given_away[index].tolist())
        return Result(winner, moves, turns, captures, lost)

    def win_rate(self, side: int) -> tuple[float, float, float]:
        """Estimate how often a side wins.

        Parameters
        ----------
        side : int
            The side.

        Returns
        -------
        (float, float, float)
            Its share of the wins, and the low and high ends of the 95% interval.
        """
        wins = int(np.count_nonzero(self.winner == checks.integer("side", side, 0, _kernels.YUT_MAX_SIDES - 1)))
        return wins / max(len(self), 1), *stats.win_interval(wins, len(self))


def simulate(
    rules: Rules,
    *,
    games: int,
    seed: int,
    bots: Bot | Sequence[Bot] = ("random", "random"),
    threads: int | None = None,
    first: int = 0,
    alternate: bool = False,
    solution: Solution | None = None,
    judge: bool = False,
    skills: float | Sequence[float] = (1.0, 1.0),
) -> Results:
    """Play many games between bots.

    Parameters
    ----------
    rules : Rules
        The house rules.
    games : int
        How many to play.
    seed : int
        The seed. A game depends only on it, the other settings and its own index.
    bots : str, function or sequence of them, optional
        One bot for all, for each side, or for each player: "random", "heuristic", "search", "expert" or "perfect". In
        place of a name, a bot may be a `numba.njit` function of (game, moves, random) that returns the index of a move.
    threads : int, optional
        The most threads to use. By default, one for each core.
    first : int, optional
        The index of the first game.
    alternate : bool, optional
        Let player `i % players` start game `i`, in place of player 0.
    solution : Solution, optional
        A solution of these rules, which "perfect" and `judge` need.
    judge : bool, optional
        Add up the winning chance that each side's moves give away.
    skills : float or sequence of float, optional
        One skill for all, for each side, or for each player: from 0, which is random play, to 1, the bot at its best.
        It does not affect a bot that is a function.

    Returns
    -------
    Results
        The games, in order.

    Examples
    --------
    >>> results = simulate(Rules(), games=1000, seed=1, bots=("heuristic", "random"), alternate=True)
    >>> results.win_rate(0)[1] > 0.5
    True
    """
    bots = _bots.for_each_player(_rules.checked_rules(rules), bots, policies=True)
    seats = np.array([_bots.BOTS.get(bot, _kernels.YUT_BOT_POLICY) for bot in bots], np.int32)
    each_skill = np.array(_bots.skills_for_each_player(rules, skills))
    settings = {"bots": seats, "skills": each_skill, "alternate": alternate, **_bots.table_options(solution)}
    judge, policy = checks.flag("judge", judge), None
    if any(map(callable, bots)):
        from noripan.yut import _policy

        policy = _policy.callback(bots)
        settings["policy"] = policy.function.address
    cost = _bots.game_cost(rules, [*(bot if isinstance(bot, str) else "random" for bot in bots), *["perfect"] * judge])
    if rules.exact_finish:  # under lopsided sticks, one game can wait very long for the throw that it needs
        cost *= max(1, int(0.25 / rules.chances[1]))
    return _play_games(rules, settings, games, seed, first, threads, cost, judge, policy)


def _play_games(
    rules: Rules,
    settings: dict[str, Any],
    games: int,
    seed: int,
    first: int,
    threads: int | None,
    cost: int,
    judge: bool,
    policy: "Callback | None",
) -> Results:
    native, options = _rules.native(rules), _kernels.yut_simulate_options(**settings)
    _bots.call(_kernels.yut_simulate_games, 0, native, options, seed, 0, 0, None, np.empty(0) if judge else None)
    games, first = checks.items(checks.integer("games", games, 0, limit=True), first)
    memory.require(games * (13 + 16 * judge))
    winner = np.empty(games, np.int8)
    moves, turns, captures = (np.empty(games, np.int32) for _ in range(3))
    given_away = np.empty((games, 2)) if judge else None

    def play(options: _kernels.yut_simulate_options, context: batch.Context, start: int, stop: int) -> int:
        for at in range(start, stop, GAMES_PER_CALL):
            part = slice(at, min(at + GAMES_PER_CALL, stop))
            rows = np.empty(part.stop - at, _kernels.yut_result_dtype)
            lost = None if given_away is None else given_away[part]
            if status := _kernels.yut_simulate_games(context, native, options, seed, first + at, len(rows), rows, lost):
                return status
            winner[part], moves[part], turns[part], captures[part] = (rows[name] for name in rows.dtype.names or ())
        return 0

    def work(context: batch.Context, start: int, stop: int) -> int:
        if policy is None:
            return play(options, context, start, stop)
        with_notes = partial(_kernels.yut_simulate_options, **settings)
        return policy.run(lambda _, user: play(with_notes(user=user), context, start, stop))

    batch.run(work, games, policy.cost(cost, games) if policy else cost, threads)
    return Results(winner, moves, turns, captures, given_away)
