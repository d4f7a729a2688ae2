"""Match-3 reports as a table, as JSON and as a page."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from noripan._core import pages
from noripan._core.files import PathLike
from noripan._core.phrases import counted
from noripan.match3 import Report

HEADER = ("Level", "Moves", "Win rate", "95% interval", "Best 5% use", "Near misses", "Shuffles", "Fails most")
EARLY_ENDINGS = ("no_moves", "endless", "exploded")


def overview(reports: Mapping[str, Report]) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """The header and the rows of a table. It has a column for stars if any level has them."""
    if not any(report.star_rates for report in reports.values()):
        return HEADER, [_summary(*each) for each in reports.items()]
    stars = (" / ".join(f"{rate:.0%}" for rate in report.star_rates) or "-" for report in reports.values())
    rows = [(*_summary(*each), shares) for each, shares in zip(reports.items(), stars, strict=True)]
    return (*HEADER, "Stars, from 0"), rows


def _summary(name: str, report: Report) -> tuple[str, ...]:
    goal = report.hardest_goal
    failure = f"{goal} ({report.goal_failure_rates[goal]:.0%})" if goal else "-"
    early = [
        f", {ending} ({rate:.0%})" for ending in EARLY_ENDINGS if (rate := report.outcomes.get(ending, 0)) >= 0.005
    ]
    return (
        name,
        str(report.level.move_limit),
        f"{report.win_rate:.1%}" if report.level.goals else "no goals",
        "{:.1%} to {:.1%}".format(*report.interval),
        "-" if report.best_moves is None else f"{report.best_moves:.1f}",
        f"{report.near_miss_rate:.1%}",
        f"{report.shuffles:.2f}",
        failure + "".join(early),
    )


def to_json(name: str, report: Report) -> dict[str, Any]:
    values = {each.name: getattr(report, each.name) for each in fields(report)}
    values |= {"level": name, "move_limit": report.level.move_limit}
    if report.star_rates:
        values["star_rates"] = report.star_rates
    return {key: value.round(6).tolist() if isinstance(value, np.ndarray) else value for key, value in values.items()}


def write_page(path: PathLike, reports: Mapping[str, Report], seed: int) -> None:
    any_report = next(iter(reports.values()))
    about = (
        f"{counted(any_report.games, 'game')} a level by the {any_report.bot} bot, seed {seed}. "
        "“Best 5% use” is the mean moves of the quickest 5% of games. A near miss would win with two more moves."
    )
    sections = (element for each in reports.items() for element in _section(*each))
    pages.write(path, "Match-3 levels", [pages.tag("p", about), pages.table(*overview(reports)), *sections])


def _section(name: str, report: Report) -> Iterator[Element]:
    level = report.level
    yield pages.tag("h2", f"{name}: {level.name}" if level.name else name)
    goals = ", ".join(f"{goal} is missed in {rate:.1%}" for goal, rate in report.goal_failure_rates.items())
    yield pages.tag(
        "p", f"Mean score {report.mean_score:,.0f}. " + (f"Of all games, {goals}." if goals else "No goals.")
    )
    if exploded := report.outcomes.get("exploded"):
        yield pages.tag("p", f"A countdown ends {exploded:.1%} of games.")
    if level.goals:
        curve = list(enumerate((100 * report.win_rate_by_limit).tolist()))
        series = {
            "win rate": curve[:: 1 + len(curve) // 400],
            "this limit": [(level.move_limit, 0), (level.move_limit, 100.0)],
        }
        yield pages.figure("Win rate against move limit", pages.line_plot(series, "move limit", "games won, %"))
    yield pages.figure("Moves that touch a cell, %", pages.heat_map(100 * report.swaps, level.cells))
    if report.leftovers.any():
        yield pages.figure("Losses that leave it uncleared, %", pages.heat_map(100 * report.leftovers, level.cells))
    if report.star_rates:
        shares = enumerate(zip((0, *level.stars), report.star_rates, strict=True))
        rows = ((stars, f"{score:,}", f"{rate:.1%}") for stars, (score, rate) in shares)
        yield pages.figure("Stars, won or lost", pages.table(("Stars", "From a score of", "Games"), rows))
