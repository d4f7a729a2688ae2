"""Many games, played by a bot."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, memory
from noripan._core.arrays import Array, Mask
from noripan._core.items import Items
from noripan.match3._codes import BOTS, GOALS, Outcome
from noripan.match3._level import Level, require_level

if TYPE_CHECKING:
    from noripan._core.policies import Callback

# On 9x9 with six even colors. A bot tries more moves on a larger board, and few colors make long cascades.
MOVE_COSTS = {"random": 300, "greedy": 3_000, "search": 500_000}
USUAL_CELLS = 81
SLOWDOWNS = {2: 200, 3: 200, 4: 20, 5: 3}


@dataclass(frozen=True)
class Result:
    won: bool
    outcome: Outcome
    moves_used: int
    tiles_cleared: int
    score: int
    shuffles: int
    goals_left: dict[str, int]


@dataclass(frozen=True, eq=False)
class Results(Items[Result]):
    """A row for each game. `goals_left` has a column for each name in `goals`."""

    won: Mask
    outcome: NDArray[np.int32]
    moves_used: NDArray[np.int32]
    tiles_cleared: NDArray[np.int64]
    score: NDArray[np.int64]
    shuffles: NDArray[np.int32]
    goals_left: NDArray[np.int32]
    goals: tuple[str, ...]

    def _item(self, index: int) -> Result:
        counts = (int(array[index]) for array in (self.moves_used, self.tiles_cleared, self.score, self.shuffles))
        left = dict(zip(self.goals, self.goals_left[index].tolist(), strict=True))
        return Result(bool(self.won[index]), Outcome(self.outcome[index]), *counts, left)  # type: ignore[call-arg, arg-type]


def simulate(
    level: Level,
    *,
    games: int,
    seed: int,
    bot: str | Callable[..., Any] = "random",
    first: int = 0,
    threads: int | None = None,
) -> Results:
    """Play games `first` onward to their end with the "random", "greedy" or "search" bot.

    `bot` may also be a `numba.njit` function of (game, board, moves, random) that returns the index of a move.

    >>> results = simulate(Level(move_limit=10), games=100, seed=1)
    >>> len(results), int(results.moves_used.max()), bool(results.won.any())
    (100, 10, False)
    """
    if not callable(bot):
        return play_games(level, games, seed, bot, first, threads, None)
    from noripan.match3 import _policy

    policy = _policy.for_match3(bot, require_level(level)._prepared)
    return play_games(level, games, seed, "random", first, threads, None, policy)


def slowdown(level: Level) -> int:
    """Roughly how many usual moves one move of this level costs."""
    return (
        SLOWDOWNS.get(2 if level.weights else level.colors, 1) * max(1, level.width * level.height // USUAL_CELLS) ** 2
    )


def checked_bot(bot: object) -> str:
    return checks.choice("bot", bot, BOTS)


def _player(bot: str) -> Array:
    player = np.zeros(1, _kernels.match3_bot_dtype)
    player["kind"] = BOTS[checked_bot(bot)]
    return player


def moves_played(level: Level, bot: str, seed: int, index: int) -> Any:
    """The moves of one game of `simulate`, as pairs of cells."""
    moves = np.empty((level.move_limit, 2, 2), np.uint8)
    arguments = level._prepared, _player(bot), seed, index, moves
    return moves[: batch.call(_kernels.match3_moves_played, batch.TOO_LONG_TO_BLOCK, *arguments)]


def play_games(
    level: Level,
    games: int,
    seed: int,
    bot: str,
    first: int,
    threads: int | None,
    heats: list[Array] | None,
    policy: "Callback | None" = None,
) -> Results:
    """With `heats`, each part of the batch appends the kernel's two heat grids to it. A `policy` plays for `bot`."""
    level, seed = require_level(level), checks.seed(seed)
    games, first = checks.items(checks.integer("games", games, 0, limit=True), first)
    player = _player(bot)
    memory.require(games * (_kernels.match3_result_dtype.itemsize + 4 * len(level.goals) + 1))
    records = np.empty(games, _kernels.match3_result_dtype)

    def work(context: batch.Context, start: int, stop: int) -> int:
        heat = None
        if heats is not None:
            heats.append(heat := np.zeros((2, level.height, level.width), np.int64))
        rest = seed, first + start, stop - start, records[start:], heat

        def play(player: Array) -> int:
            return int(_kernels.match3_simulate(context, level._prepared, player, *rest))

        return policy.run(player, play) if policy else play(player)

    cost = (level.move_limit + 5) * MOVE_COSTS[bot] * slowdown(level)
    batch.run(work, games, policy.cost(cost, games) if policy else cost, threads)
    return Results(
        won=records["outcome"] == Outcome.WON,
        goals_left=records["goals_left"][:, [GOALS.index(name) for name in level.goals]],
        goals=tuple(level.goals),
        **{name: records[name] for name in ("outcome", "moves_used", "tiles_cleared", "score", "shuffles")},
    )
