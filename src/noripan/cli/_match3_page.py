"""Match-3 reports as a table, as JSON and as a page."""

import base64
import io
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from noripan._core import pages, plots
from noripan._core.files import PathLike
from noripan._core.phrases import counted
from noripan.match3 import Game, Report, tooling

HEADER = ("Level", "Moves", "Win rate", "95% interval", "Best 5% use", "Near misses", "Shuffles", "Fails most")
EARLY_ENDINGS = ("no_moves", "endless", "exploded")
MOST_WHAT_IFS = 12  # levels on a page that get them unasked; they take 15 times the games
PICTURE_WIDTH = 300

Table = tuple[tuple[str, ...], list[tuple[str, ...]]]


def overview(reports: Mapping[str, Report]) -> Table:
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


def what_if_tables(reports: Mapping[str, Report]) -> Iterator[Table]:
    winnable = {name: report for name, report in reports.items() if report.level.goals}
    if winnable:
        by_skill = {name: report.win_rate_by_skill for name, report in winnable.items()}
        header = "Win rate at skill", *(f"{skill:g}" for skill in next(iter(by_skill.values())))
        yield header, [(name, *(f"{rate:.0%}" for rate in rates.values())) for name, rates in by_skill.items()]
        helps = list(dict.fromkeys(each for report in winnable.values() for each in report.win_rate_with))
        gains = [(name, *(_gain(report, each) for each in helps)) for name, report in winnable.items()]
        yield ("Points gained by", *helps), gains


def _gain(report: Report, help_name: str) -> str:
    rate = report.win_rate_with.get(help_name)
    return "-" if rate is None else f"{100 * (rate - report.win_rate):+.1f}"


def to_json(name: str, report: Report, what_if: bool) -> dict[str, Any]:
    values = {each.name: getattr(report, each.name) for each in fields(report)}
    values |= {"level": name, "move_limit": report.level.move_limit, "skill": report.skill}
    if what_if:
        values |= {"win_rate_by_skill": report.win_rate_by_skill, "win_rate_with": report.win_rate_with}
    if report.star_rates:
        values["star_rates"] = report.star_rates
    return {key: value.round(6).tolist() if isinstance(value, np.ndarray) else value for key, value in values.items()}


def write_page(path: PathLike, reports: Mapping[str, Report], seed: int, what_if: bool) -> None:
    any_report = next(iter(reports.values()))
    about = (
        f"{counted(any_report.games, 'game')} a level by the {any_report.bot} bot at skill "
        f"{any_report.skill:g}, seed {seed}. "
        "“Best 5% use” is the mean moves of the quickest 5% of games. A near miss would win with two more moves."
    )
    body = [pages.tag("p", about)]
    if len(reports) > 1:
        rates = [100 * report.win_rate for report in reports.values()]
        body.append(pages.figure("Win rate, in the order below", plots.curves({"": rates}, "level", "games won, %")))
    body.append(pages.table(*overview(reports)))
    if not (what_if := what_if or len(reports) <= MOST_WHAT_IFS):
        body.append(pages.tag("p", "With --what-if, each level also shows other skills, a continue and boosters."))
    sections = (element for each in reports.items() for element in _section(*each, seed, what_if))
    pages.write(path, "Match-3 levels", [*body, *sections])


def _layout(report: Report, seed: int) -> Element:
    picture, data = tooling.draw(Game(report.level, seed=seed)), io.BytesIO()
    picture.thumbnail((2 * PICTURE_WIDTH, 4 * PICTURE_WIDTH))
    picture.convert("RGB").quantize().save(data, "PNG")
    source = f"data:image/png;base64,{base64.b64encode(data.getvalue()).decode()}"
    return pages.tag("img", src=source, width=PICTURE_WIDTH, alt="The first deal", style="image-rendering: auto")


def _what_if(report: Report) -> Iterator[Element]:
    curve = [(skill, 100 * rate) for skill, rate in report.win_rate_by_skill.items()]
    yield pages.figure("Win rate against skill", plots.line_plot({"": curve}, "skill", "games won, %"))
    rows = ((name.replace("_", " "), f"{rate:.1%}", _gain(report, name)) for name, rate in report.win_rate_with.items())
    note = "A continue is 5 more moves. A booster is used before the last move, and a special is there from the start."
    table = pages.table(("With one", "Win rate", "Points"), rows)
    yield pages.figure("What help is worth", table, pages.tag("small", note))


def _section(name: str, report: Report, seed: int, what_if: bool) -> Iterator[Element]:
    level = report.level
    yield pages.tag("h2", f"{name}: {level.name}" if level.name else name)
    goals = ", ".join(f"{goal} is missed in {rate:.1%}" for goal, rate in report.goal_failure_rates.items())
    yield pages.tag(
        "p", f"Mean score {report.mean_score:,.0f}. " + (f"Of all games, {goals}." if goals else "No goals.")
    )
    if exploded := report.outcomes.get("exploded"):
        yield pages.tag("p", f"A countdown ends {exploded:.1%} of games.")
    yield pages.figure("The first deal", _layout(report, seed))
    if level.goals:
        curve = list(enumerate((100 * report.win_rate_by_limit).tolist()))
        series = {
            "win rate": curve[:: 1 + len(curve) // 400],
            "this limit": [(level.move_limit, 0), (level.move_limit, 100.0)],
        }
        yield pages.figure("Win rate against move limit", plots.line_plot(series, "move limit", "games won, %"))
        yield from _what_if(report) if what_if else ()
    yield pages.figure("Moves that touch a cell, %", plots.heat_map(100 * report.swaps, level.cells))
    if report.leftovers.any():
        yield pages.figure("Losses that leave it uncleared, %", plots.heat_map(100 * report.leftovers, level.cells))
    if report.star_rates:
        shares = enumerate(zip((0, *level.stars), report.star_rates, strict=True))
        rows = ((stars, f"{score:,}", f"{rate:.1%}") for stars, (score, rate) in shares)
        yield pages.figure("Stars, won or lost", pages.table(("Stars", "From a score of", "Games"), rows))
