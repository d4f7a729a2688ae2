"""Many games, played by a bot."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, memory
from noripan._core.arrays import Array, Mask
from noripan._core.items import Added, Items
from noripan.match3._codes import BOTS, Outcome, bot_named, checked_bot
from noripan.match3._kinds import is_edge
from noripan.match3._level import Level, goal_indexes, require_level, state_of

# On 9x9 with six even colors. A bot tries more moves on a larger board, and few colors make long cascades.
MOVE_COSTS = {"random": 300, "greedy": 3_000, "search": 500_000}
USUAL_CELLS = 81
SLOWDOWNS = {2: 200, 3: 200, 4: 20, 5: 3}
PIECES_PER_SLOWDOWN, ROUTED_SLOWDOWN = 3, 2
POURING_CHANCE, POURING_LEAST = 0.1, 5
USUAL_BOT = bot_named(_kernels.match3_simulate_options().bot)
FULL_SKILL = _kernels.match3_simulate_options().skill
GAMES_AT_ONCE = 1 << 18
Bot = str | Callable[..., Any]
RESULT = _kernels.match3_game_info_dtype


@dataclass(frozen=True)
class Result:
    """How one game went.

    Attributes
    ----------
    won : bool
        Whether every goal was met.
    outcome : Outcome
        How it ended.
    moves_used, tiles_cleared, score, shuffles : int
        Its totals.
    goals_left : dict of str to int
        What remains of each goal.
    stars : int
        How many of the level's stars the score reached.
    """

    won: bool
    outcome: Outcome
    moves_used: int
    tiles_cleared: int
    score: int
    shuffles: int
    goals_left: dict[str, int]
    stars: Added[int] = 0

    def __post_init__(self, *added: Any) -> None:
        vars(self).update(stars=added[0])


@dataclass(frozen=True, eq=False)
class Results(Items[Result]):
    """How many games went, with a row for each. An item is a `Result`.

    Attributes
    ----------
    won : ndarray of bool
        Whether every goal was met.
    outcome : ndarray of int
        How it ended.
    moves_used, tiles_cleared, score, shuffles : ndarray of int
        Its totals.
    goals_left : ndarray of int
        What remains of each goal, in a column for each name in `goals`.
    goals : tuple of str
        The level's goals.
    thresholds : tuple of int
        The level's stars.
    """

    won: Mask
    outcome: NDArray[np.int32]
    moves_used: NDArray[np.int32]
    tiles_cleared: NDArray[np.int64]
    score: NDArray[np.int64]
    shuffles: NDArray[np.int32]
    goals_left: NDArray[np.int32]
    goals: tuple[str, ...]
    thresholds: Added[tuple[int, ...]] = ()

    def __post_init__(self, *added: Any) -> None:
        vars(self).update(thresholds=added[0])

    @property
    def stars(self) -> NDArray[np.intp]:
        """How many stars each game's score reached."""
        return np.searchsorted(self.thresholds, self.score, side="right")

    def _item(self, index: int) -> Result:
        counts = (int(array[index]) for array in (self.moves_used, self.tiles_cleared, self.score, self.shuffles))
        left = dict(zip(self.goals, self.goals_left[index].tolist(), strict=True))
        stars = bisect(self.thresholds, self.score[index])
        return Result(bool(self.won[index]), Outcome(self.outcome[index]), *counts, left, stars)  # type: ignore[call-arg, arg-type]


def simulate(
    level: Level,
    *,
    games: int,
    seed: int,
    bot: Bot = USUAL_BOT,
    skill: float = FULL_SKILL,
    first: int = 0,
    threads: int | None = None,
) -> Results:
    """Have a bot play many games to their end.

    Parameters
    ----------
    level : Level
        The level to play.
    games : int
        How many games.
    seed : int
        Game `i` has the deal of `Game(level, seed=seed, index=i)`.
    bot : {"random", "greedy", "search"} or callable, default "random"
        Who plays. It may be a `numba.njit` function of (game, board, moves, random) that returns the index of a move.
    skill : float, default 1
        From 0, which is random play, to 1, the bot at its best. A function chooses this share of the moves.
    first : int, default 0
        The index of the first game.
    threads : int, optional
        The most threads to use. By default, one for each core. The result is the same for any number.

    Returns
    -------
    Results
        A row for each game.

    Examples
    --------
    >>> results = simulate(Level(move_limit=10), games=100, seed=1)
    >>> len(results), int(results.moves_used.max()), bool(results.won.any())
    (100, 10, False)
    """
    return play_games(level, games, seed, bot, first, threads, skill=skill)


def rate_deals(
    level: Level,
    *,
    deals: int,
    games: int,
    seed: int,
    bot: Bot = "greedy",
    skill: float = FULL_SKILL,
    first: int = 0,
    threads: int | None = None,
) -> NDArray[np.float64]:
    """Find each deal's own win rate, so that a game can serve an easy or a hard one.

    Parameters
    ----------
    level : Level
        The level to play.
    deals : int
        How many deals.
    games : int
        How many times each is played. Its opening board is the same each time, and the refills are not.
    seed : int
        Deal `i` is that of `Game(level, seed=seed, index=i)`.
    bot : {"random", "greedy", "search"} or callable, default "greedy"
        Who plays, as for `simulate`.
    skill : float, default 1
        From 0, which is random play, to 1, the bot at its best.
    first : int, default 0
        The index of the first deal.
    threads : int, optional
        The most threads to use. By default, one for each core. The result is the same for any number.

    Returns
    -------
    ndarray of float
        The share of games won, for each deal.

    Examples
    --------
    >>> rates = rate_deals(Level.examples()["jelly"], deals=20, games=50, seed=1)
    >>> rates.shape, bool(rates.min() < rates.max())
    ((20,), True)
    """
    games, deals = checks.integer("games", games, 1, limit=True), checks.integer("deals", deals, 0, limit=True)
    first = checks.integer("first", first, 0, max(0, 2**64 // games - max(deals, 1)))
    rates, step = memory.empty((deals,), np.float64), max(1, GAMES_AT_ONCE // games)
    for start in range(0, max(deals, 1), step):
        count, index = min(step, deals - start) * games, (first + start) * games
        played = play_games(level, count, seed, bot, index, threads, skill=skill, games_per_deal=games)
        rates[start : start + step] = played.won.reshape(-1, games).mean(axis=1)
    return rates


def slowdown(level: Level) -> int:
    """Roughly how many usual moves one move of this level costs."""
    cascades = SLOWDOWNS.get(2 if level.weights or _feeds_itself(level) else level.colors, 1)
    grids = level.directions, level.spawn_cells, level.exits
    routed = level.portals or level.conveyors or any(grid is not None for grid in grids)
    routed = routed or any(map(is_edge, level.kinds.values()))
    pieces = 1 + (len(level.kinds) + len(level.spawners)) // PIECES_PER_SLOWDOWN + (ROUTED_SLOWDOWN if routed else 0)
    return cascades * pieces * max(1, level.width * level.height // USUAL_CELLS) ** 2


def _feeds_itself(level: Level) -> bool:
    """Whether pieces may keep a cascade going: they pour in and then blast or leave, or come back as they hit."""
    for spawner in level.spawners:
        traits = level.kinds.get(spawner["piece"])  # None for a special or an ingredient
        lively = traits is None or traits.keys() & {"blast", "exits", "becomes"}
        if lively and (spawner.get("chance", 0) >= POURING_CHANCE or spawner.get("least", 0) >= POURING_LEAST):
            return True
    left = {traits.get("becomes") for traits in level.kinds.values()}
    return any(
        name in left and "becomes" in traits and traits.keys() & {"blast", "key"}
        for name, traits in level.kinds.items()
    )


def moves_played(level: Level, bot: Bot, skill: float, seed: int, index: int) -> Any:
    """The moves of one game of `simulate`, as pairs of cells."""
    moves, counts = np.empty((level.move_limit, 2, 2), np.uint8), []

    def play(**player: Any) -> int:
        arguments = _kernels.match3_simulate_options(skill=skill, **player), state_of(level), seed, index
        counts.append(
            batch.call(_kernels.match3_simulate_moves, batch.TOO_LONG_TO_BLOCK, *arguments, moves, len(moves))
        )
        return counts[0]

    if callable(bot):
        from noripan.match3._policy import for_match3

        for_match3(bot, level).run(lambda function, user: play(policy=function, user=user))
    else:
        play(bot=BOTS[checked_bot(bot)])
    return moves[: counts[0]]


def play_games(
    level: Level,
    games: int,
    seed: int,
    bot: Bot,
    first: int,
    threads: int | None,
    heats: list[Array] | None = None,
    **settings: Any,
) -> Results:
    """With `heats`, each part of the batch appends the kernel's two heat grids to it. `settings` are its options."""
    level, seed = require_level(level), checks.seed(seed)
    games, first = checks.items(checks.integer("games", games, 0, limit=True), first)
    policy = None
    if callable(bot):
        from noripan.match3._policy import for_match3

        policy, bot = for_match3(bot, level), "random"
    options = _kernels.match3_simulate_options(bot=BOTS[bot := checked_bot(bot)], **settings)
    columns = list(goal_indexes(level))
    goal_count = max(columns, default=-1) + 1
    memory.require(games * (RESULT.itemsize + 4 * (goal_count + len(columns)) + 1))
    records, goals_left = np.empty(games, RESULT), np.empty((games, goal_count), np.int32)

    def work(context: batch.Context, start: int, stop: int) -> int:
        heat = None
        if heats is not None:
            heats.append(heat := np.zeros((2, level.height, level.width), np.int64))
        outputs = records[start:], RESULT.itemsize, goals_left[start:], goal_count, heat
        rest = state_of(level), seed, first + start, stop - start, *outputs

        def play_policy(function: int, user: int) -> int:
            player = _kernels.match3_simulate_options(policy=function, user=user, **settings)
            return _kernels.match3_simulate_games(context, player, *rest)

        return policy.run(play_policy) if policy else _kernels.match3_simulate_games(context, options, *rest)

    cost = (level.move_limit + 5) * MOVE_COSTS[bot] * slowdown(level)
    batch.run(work, games, policy.cost(cost, games) if policy else cost, threads)
    return Results(
        won=records["outcome"] == Outcome.WON,
        goals_left=goals_left[:, columns],
        goals=tuple(level.goals),
        thresholds=tuple(level.stars),
        **{name: records[name] for name in ("outcome", "moves_used", "tiles_cleared", "score", "shuffles")},
    )
