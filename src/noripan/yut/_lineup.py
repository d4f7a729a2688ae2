"""Which bot plays for each player, as the kernels take it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks
from noripan._core.errors import InputError
from noripan.yut import _table_file
from noripan.yut._rules import Rules

if TYPE_CHECKING:
    from noripan.yut._game import Game
    from noripan.yut._solution import Solution

BOTS = {
    "random": _kernels.YUT_BOT_RANDOM,
    "heuristic": _kernels.YUT_BOT_HEURISTIC,
    "search": _kernels.YUT_BOT_SEARCH,
    "perfect": _kernels.YUT_BOT_PERFECT,
}


def for_each_player(rules: Rules, bots: Any, *, policies: bool = False) -> tuple[Any, ...]:
    """From one name for everyone, or one for each side, or one for each player. With `policies`, a function will do."""
    if isinstance(bots, str) or callable(bots):
        bots = [bots]
    if not isinstance(bots, Sequence):
        raise InputError(f"bots must be a name or a list of names, not {checks.shown(bots)}")
    names = [bot if policies and callable(bot) else checks.choice("a bot", bot, BOTS) for bot in bots]
    if len(set(names)) == 1 and len(names) <= rules.players:
        names = names[:1]
    elif len(names) not in (rules.sides, rules.players):
        each = f"each of the {rules.teams} teams, or " if rules.teams else ""
        raise InputError(f"name one bot for {each}each of the {rules.players} players, not {len(names)}")
    return tuple(names[player % len(names)] for player in range(rules.players))


def native(
    rules: Rules, bots: Any, solution: "Solution | None", *, alternate: bool = False, policies: bool = False
) -> NDArray[Any]:
    """The struct points into the solution's table, which the caller must keep alive."""
    from noripan.yut._solution import Solution

    names = for_each_player(rules, bots, policies=policies)
    lineup = np.zeros(1, _kernels.yut_lineup_dtype)
    lineup["bots"][0, : rules.players] = [BOTS.get(name, _kernels.YUT_BOT_POLICY) for name in names]
    lineup["alternate"] = alternate
    if solution is not None:
        if not isinstance(solution, Solution):
            raise InputError(f"solution must come from yut.solve or yut.Solution.load, not {checks.shown(solution)}")
        _table_file.require_same_game(solution.rules, rules, "the solution")
        lineup["table"], lineup["table_bytes"] = solution._table.ctypes.data, solution._table.nbytes
    elif "perfect" in names:
        raise InputError("the perfect bot needs a solved table: pass solution=yut.solve(rules)")
    return lineup


def search_cost(game: "Game") -> int:
    """Only a rich turn can take long to search exactly."""
    return batch.TOO_LONG_TO_BLOCK if len(game.bank) + int(game._state["owed"]) > 2 else 0
