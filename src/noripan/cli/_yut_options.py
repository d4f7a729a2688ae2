"""The options by which every `noripan yut` command names its rules."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from noripan._core import checks
from noripan._core.errors import InputError

if TYPE_CHECKING:
    from noripan.yut import Rules, Solution

HOUSE_RULES = (
    "A house rule; repeat for more. teams=2, capture_throws=every|per_piece|none, finish=land, nak=0.05, "
    "exact_finish, optional_shortcuts, back_do_retraces, back_do_finishes, back_do_enters."
)
SOLVED_ON_THE_SPOT = 500_000_000  # bytes: a few seconds' work

Players = Annotated[int | None, typer.Option(help="2 to 4, or more in teams. Default: 2.")]
Pieces = Annotated[int | None, typer.Option(help="For each side, 1 to 4. Default: 4.")]
Throws = Annotated[str | None, typer.Option(help="banked (the default), or at_once to spend each throw as it falls.")]
Flat = Annotated[float | None, typer.Option(help="The chance that a stick falls flat side up. Default: 0.5.")]
BackDo = Annotated[bool | None, typer.Option("--back-do/--no-back-do", help="Default: with back-do.")]
Rule = Annotated[list[str] | None, typer.Option(metavar="NAME[=VALUE]", help=HOUSE_RULES)]
Table = Annotated[Path | None, typer.Option(help="A table from `solve`. Its rules become the defaults.")]


def parse_rules(texts: Iterable[str]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for text in texts:
        name, equals, value = (part.strip().lower() for part in text.partition("="))
        try:
            parsed = json.loads(value) if equals else True
        except (ValueError, RecursionError):
            parsed = value.replace("-", "_")
        _set_once(found, name.replace("-", "_"), parsed)
    return found


def _set_once(found: dict[str, Any], name: str, value: object) -> None:
    if found.setdefault(name, value) != value:
        raise InputError(f"{name} is given twice, as {checks.shown(found[name])} and as {checks.shown(value)}")


def settings(
    players: int | None,
    pieces: int | None,
    throws: str | None,
    flat: float | None,
    back_do: bool | None,
    rule: list[str] | None,
) -> dict[str, Any]:
    """The rules that the user gave, and no others."""
    found = parse_rules(rule or [])
    throws = throws and throws.replace("-", "_")
    for name, value in dict(players=players, pieces=pieces, throws=throws, flat=flat, back_do=back_do).items():
        if value is not None:
            _set_once(found, name, value)
    return found


def rules_from(given: dict[str, Any], table: Path | None = None) -> "Rules":
    from noripan.yut import tooling

    return tooling.rules_from_settings(given, None if table is None else tooling.table_status(table, None).rules)


def saved_rules(saved: "Rules", given: dict[str, Any], path: Path) -> "Rules":
    from noripan.yut import tooling

    if tooling.rules_from_settings(given, saved) != saved:
        raise InputError(f"{path} is a game of {saved}, and its rules cannot be changed")
    return saved


def is_quickly_solved(rules: "Rules") -> bool:
    from noripan import yut

    try:
        return yut.memory_needed(rules, threads=1) <= SOLVED_ON_THE_SPOT
    except InputError:  # these rules cannot be solved at all
        return False


def solution_for(rules: "Rules", table: Path | None, threads: int | None = None) -> "Solution":
    from noripan import yut

    if table is not None:
        return yut.Solution.load(table, rules)
    if yut.memory_needed(rules, threads=1) > SOLVED_ON_THE_SPOT:
        raise InputError(f"{rules} is too large to solve on the spot: give a --table from `noripan yut solve --out`")
    return yut.solve(rules, threads=threads)


def words(text: str) -> list[str]:
    return text.replace(",", " ").split()
