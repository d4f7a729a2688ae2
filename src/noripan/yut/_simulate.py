"""Many games between bots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, memory, stats
from noripan._core.errors import InputError
from noripan._core.items import Items
from noripan.yut import _lineup, _rules
from noripan.yut._rules import Rules
from noripan.yut._solution import Solution

if TYPE_CHECKING:
    from noripan._core.policies import Callback

Bot = str | Callable[..., Any]

NANOSECONDS_A_PIECE = {"random": 200, "heuristic": 2_000, "search": 300_000, "perfect": 20_000}
GAMES_A_CALL = 1 << 14  # so that the kernel's rows are still in the cache when they are split into columns


@dataclass(frozen=True)
class Result:
    """One game of `Results`."""

    winner: int
    moves_used: int
    turns: int
    captures: int
    given_away: tuple[float, float] | None


@dataclass(frozen=True, eq=False)
class Results(Items[Result]):
    """Simulated games. `winner` is a side. `given_away` is None unless `simulate` was asked to `judge`."""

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
        """A side's share of the wins, and the low and high ends of its 95% interval."""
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
) -> Results:
    """Play games `first` onward. `bots` names one bot for all, for each side, or for each player.

    Player 0 starts, or with `alternate`, player `i % players` starts game `i`. The "perfect" bot needs a `solution`.
    So does `judge`, which adds up the winning chance that each side's moves give away.
    In place of a name, a bot may be a `numba.njit` function of (game, moves, random) that returns the index of a move.

    >>> results = simulate(Rules(), games=1000, seed=1, bots=("heuristic", "random"), alternate=True)
    >>> results.win_rate(0)[1] > 0.5
    True
    """
    bots = _lineup.for_each_player(_rules.checked_rules(rules), bots, policies=True)
    lineup = _lineup.native(rules, bots, solution, alternate=checks.flag("alternate", alternate), policies=True)
    if checks.flag("judge", judge) and solution is None:
        raise InputError("judge=True needs a solved table: pass solution=yut.solve(rules)")
    names = [*(bot if isinstance(bot, str) else "random" for bot in bots), *["perfect"] * judge]
    cost = rules.sides * rules.pieces * max(NANOSECONDS_A_PIECE[name] for name in names)
    policy = None
    if any(map(callable, bots)):
        from noripan.yut import _policy

        policy = _policy.for_yut(bots)
    return play_games(rules, lineup, games, seed, first, threads, cost, judge, policy)


def play_games(
    rules: Rules,
    lineup: NDArray[Any],
    games: int,
    seed: int,
    first: int,
    threads: int | None,
    cost: int,
    judge: bool,
    policy: "Callback | None",
) -> Results:
    games, first = checks.items(checks.integer("games", games, 0, limit=True), first)
    seed, native = checks.seed(seed), _rules.native(rules)
    memory.require(games * (13 + 16 * judge))
    winner = np.empty(games, np.int8)
    moves, turns, captures = (np.empty(games, np.int32) for _ in range(3))
    given_away = np.empty((games, 2)) if judge else None

    def play(context: batch.Context, start: int, stop: int, lineup: NDArray[Any]) -> int:
        for at in range(start, stop, GAMES_A_CALL):
            part = slice(at, min(at + GAMES_A_CALL, stop))
            rows = np.empty(part.stop - at, _kernels.yut_result_dtype)
            lost = None if given_away is None else given_away[part]
            if status := _kernels.yut_simulate(context, native, lineup, seed, first + at, len(rows), rows, lost):
                return int(status)
            winner[part], moves[part], turns[part], captures[part] = (rows[name] for name in rows.dtype.names or ())
        return 0

    def work(context: batch.Context, start: int, stop: int) -> int:
        return policy.run(lineup, partial(play, context, start, stop)) if policy else play(context, start, stop, lineup)

    if rules.exact_finish:  # under lopsided sticks, one game can wait very long for the throw that it needs
        cost *= max(1, int(0.25 / rules.chances[1]))
    batch.run(work, games, policy.cost(cost, games) if policy else cost, threads)
    return Results(winner, moves, turns, captures, given_away)
