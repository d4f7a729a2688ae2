"""The bots by name, and what they take to the kernels."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from noripan._core import _kernels, batch, checks
from noripan._core.errors import InputError
from noripan.yut import _position, _rules
from noripan.yut._rules import Rules
from noripan.yut._table_file import Status, Table

BOTS = {
    "random": _kernels.YUT_BOT_RANDOM,
    "heuristic": _kernels.YUT_BOT_HEURISTIC,
    "search": _kernels.YUT_BOT_SEARCH,
    "expert": _kernels.YUT_BOT_EXPERT,
    "perfect": _kernels.YUT_BOT_PERFECT,
}
NANOSECONDS_PER_PIECE = {"random": 200, "heuristic": 2_000, "search": 300_000, "expert": 300_000, "perfect": 20_000}

# The kernels name their options, and a Python caller is told of its own arguments.
_PYTHON_WORDS = {
    "the table": "the solution",
    "set options.table": "pass solution=yut.solve(rules)",
    "given_away": "judge=True",
}


class SolvedTable:
    """What a game needs of a `Solution`."""

    def __init__(self, status: Status, table: Table) -> None:
        self._status = status
        self._table = table


def for_each_player(rules: Rules, bots: Any, *, policies: bool = False) -> tuple[Any, ...]:
    """From one name for everyone, or one for each side, or one for each player. With `policies`, a function will do."""
    if isinstance(bots, str) or callable(bots):
        bots = [bots]
    if not isinstance(bots, Sequence):
        raise InputError(f"bots must be a name or a list of names, not {checks.shown(bots)}")
    names = [bot if policies and callable(bot) else checks.choice("a bot", bot, BOTS) for bot in bots]
    return seated(rules, "bot", names)


def skills_for_each_player(rules: Rules, skills: Any) -> tuple[float, ...]:
    """From one skill for everyone, or one for each side, or one for each player."""
    if isinstance(skills, np.ndarray):
        skills = skills.tolist()
    if isinstance(skills, str) or not isinstance(skills, Sequence):
        skills = [skills]
    return seated(rules, "skill", [checks.share("a skill", skill) for skill in skills])


def seated(rules: Rules, noun: str, given: list[Any]) -> tuple[Any, ...]:
    if len(set(given)) == 1 and len(given) <= rules.players:
        given = given[:1]
    elif len(given) not in (rules.sides, rules.players):
        each = f"each of the {rules.teams} teams, or " if rules.teams else ""
        raise InputError(f"name one {noun} for {each}each of the {rules.players} players, not {len(given)}")
    return tuple(given[player % len(given)] for player in range(rules.players))


def table_options(solution: SolvedTable | None) -> dict[str, Any]:
    """The keywords that give a solution to a struct of options."""
    if solution is None:
        return {}
    if not isinstance(solution, SolvedTable):
        raise InputError(f"solution must come from yut.solve or yut.Solution.load, not {checks.shown(solution)}")
    rules = _rules.native(solution._status.rules)._bytes()
    return {"table": solution._table, "table_size": solution._table.nbytes, "table_rules": rules}


def call(kernel: Any, cost: int, *arguments: object) -> int:
    """`batch.call`, for a kernel that may refuse a solution, or the lack of one."""
    try:
        return batch.call(kernel, cost, *arguments)
    except InputError as error:
        sentence = str(error)
        for theirs, ours in _PYTHON_WORDS.items():
            sentence = sentence.replace(theirs, ours)
        raise type(error)(sentence) from None


def game_cost(rules: Rules, bots: Iterable[str]) -> int:
    """The nanoseconds of a game, roughly."""
    return rules.sides * rules.pieces * max(NANOSECONDS_PER_PIECE[bot] for bot in bots)


def search_cost(game: _position.Memory) -> int:
    """Only a rich turn can take long to search to its end."""
    _, _, _, _, owed, _, bank, *_ = _position.info_of(game).item()
    return batch.TOO_LONG_TO_BLOCK if sum(bank.tolist()) + owed > 2 else 0
