"""Saved results as a page and as Markdown. Both come from one list of sections."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from race import OURS

from noripan._core import files, pages

Results = dict[str, Any]

METHOD = (
    "Each row is one run on one thread, unless it names more. Every side gets the same seeded inputs, its result is "
    "checked against ours, and JIT warm-up is left out. Where the work differs, the row's name says how. The sides "
    "take turns for five laps, or three in a quick run. A time is the median lap for one item, ± half the range "
    "between the laps' quartiles; plain Python runs once. ColorFill and ingrid_core are timed by their own clocks, "
    "which leave out their start-up and loading. “njit” and “plain” are the post's own algorithm, from "
    "noripan.reference. A goal is the least speed-up wanted over the fastest rival that is not plain Python; under 1, "
    "it allows us to be that much slower."
)
SOURCES = (
    "The board sets pc19 and floodtest1000 come from ColorFill (github.com/smack42/ColorFill, commit 682869c) and "
    "terminal-flood (github.com/Flolle/terminal-flood, a7ea646). The ten crossword patterns come from Phil "
    "(github.com/keiranking/Phil, 28720cc), ingrid_core (github.com/rf-/ingrid_core, 9be1660) and puzpy "
    "(github.com/alexdej/puzpy, 795689f), and are filled with blacksquare's top-scored words. They are read from "
    "NORIPAN_DATA, and seeded inputs stand in when that is absent. The commands of ColorFill and ingrid_core go in "
    "NORIPAN_COLORFILL and NORIPAN_INGRID, and a Python with tile-match-gym in NORIPAN_TILE_MATCH_PYTHON. "
    "blacksquare and open_spiel are used when installed, and the C# row needs Mono."
)
REFERENCES = ("njit", "plain")


@dataclass
class Section:
    title: str
    text: str
    header: tuple[str, ...] = ()
    rows: list[tuple[str, ...]] = field(default_factory=list)
    plots: list[Element] = field(default_factory=list)


def _unit(seconds: float) -> tuple[str, float]:
    return next((each for each in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if seconds >= each[1]), ("ns", 1e-9))


def duration(seconds: float) -> str:
    unit, scale = _unit(seconds)
    return f"{float(f'{seconds / scale:.3g}'):g} {unit}"


def times(ratio: float) -> str:
    return f"{float(f'{ratio:.3g}'):,.12g}×"


def _timed(quartiles: list[float]) -> str:
    low, median, high = quartiles
    return duration(median) + (f" ±{(high - low) / 2 / median:.0%}" if high > low else "")


def speed_ups(race: dict[str, Any]) -> dict[str, float]:
    ours = race["seconds"][OURS][1]
    return {side: quartiles[1] / ours for side, quartiles in race["seconds"].items() if side != OURS}


def _race_row(name: str, race: dict[str, Any]) -> tuple[str, ...]:
    ratios = speed_ups(race)
    shown = {side: f"{_timed(race['seconds'][side])}: {times(ratio)}" for side, ratio in ratios.items()}
    peers = sorted((side for side in ratios if side not in REFERENCES), key=ratios.__getitem__)
    others = [f"{side} {shown[side]}" for side in peers[:1]] + [f"{side} is missing" for side in race["missing"]]
    judged, goal = [ratio for side, ratio in ratios.items() if side != "plain"], ""
    if race["target"]:
        verdict = "not measured" if not judged else "met" if min(judged) >= race["target"] else "MISSED"
        goal = f"{times(race['target'])} {verdict}"
    return name, _timed(race["seconds"][OURS]), "; ".join(others), *(shown.get(side, "") for side in REFERENCES), goal


def sections(results: Results) -> Iterator[Section]:
    races = {name: race for name, race in results["races"].items() if OURS in race["seconds"]}
    yield Section(
        "Machine",
        f"Measured on {results['date']} by {results['command']}. {SOURCES}",
        ("What", "Version"),
        list(results["machine"].items()),
    )
    header = ("Work", "Noripan", "Fastest peer or yardstick", "njit", "plain", "Goal")
    rows = [_race_row(*each) for each in races.items()]
    yield Section("Races", METHOD, header, rows)
    missed = [(row[0], row[-1]) for row in rows if "MISSED" in row[-1]]
    lost = [
        (name, f"{side} is {times(1 / ratio)} as fast")
        for name, race in races.items()
        for side, ratio in speed_ups(race).items()
        if ratio < 1 and (race["target"] or 1) >= 1
    ]
    text = "Goals missed, and faster rivals. A row whose goal is under 1 compares unlike work, and counts by its goal."
    yield Section(
        "Where we lose", text if missed + lost else "Nowhere, in this run.", ("Work", "How"), sorted(missed + lost)
    )
    if results["workloads"]:
        yield _scaling(results["workloads"])


def _scaling(workloads: dict[str, Any]) -> Section:
    section = Section(
        "Size, threads, instruction level and memory",
        "Noripan alone. The last three columns are at the largest size, and a gain compares medians of calls that took "
        "turns. Peak memory is the whole process, with Python, NumPy and the inputs.",
        ("Work", "Time at each size", "Threads' gain", "Gain over baseline", "Peak memory"),
    )
    gains = {}
    for name, found in workloads.items():
        sizes = ", ".join(f"{size:,}: {duration(seconds)}" for size, seconds in found["by_size"])
        gain = [(threads, found["by_threads"][0][1] / seconds) for threads, seconds in found["by_threads"]]
        level = times(found["level_gain"]) if found["level_gain"] else ""
        threads = ", ".join(f"{count}: {times(ratio)}" for count, ratio in gain[1:])
        section.rows.append(
            (
                f"{name}, a {found['item']}",
                f"{found['axis']} {sizes}",
                threads,
                level,
                f"{found['peak_bytes'] / 1e6:,.0f} MB",
            )
        )
        unit, scale = _unit(min(seconds for _, seconds in found["by_size"]))
        points = [(size, seconds / scale) for size, seconds in found["by_size"]]
        section.plots.append(
            pages.figure(name, pages.line_plot({"": points}, found["axis"], f"{unit} a {found['item']}", log=True))
        )
        if len(gain) > 1:
            gains[name] = gain
    names = list(gains)
    for start in range(0, len(names), 6):
        plot = pages.line_plot({name: gains[name] for name in names[start : start + 6]}, "threads", "gain", log=True)
        section.plots.append(pages.figure("Threads", plot))
    return section


def write_page(results: Results, path: Path) -> None:
    body = []
    for section in sections(results):
        body += [pages.tag("h2", section.title), pages.tag("p", section.text)]
        body += [pages.table(section.header, section.rows), *section.plots] if section.rows else []
    pages.write(path, "Noripan benchmarks", body)


def write_markdown(results: Results, path: Path) -> None:
    lines = [
        "# Benchmarks\n",
        "`make bench` writes this page, and the same data with plots to `out/bench/report.html`.",
        "`make bench-quick` leaves out the slow rows and this page.",
        "`python benchmarks/run.py --compare OLD.json NEW.json` shows regressions.",
    ]
    for section in sections(results):
        lines.append(f"\n## {section.title}\n\n{section.text}\n")
        rows = [section.header, ("---",) * len(section.header), *section.rows] if section.rows else []
        lines += ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    with files.replacing(path) as file:
        file.write(("\n".join(lines) + "\n").encode())


def regressions(old: Results, new: Results, tolerance: float) -> Iterator[tuple[str, str, str, str, str, bool]]:
    """A race has regressed when its median is past the tolerance and the two runs' quartiles do not overlap.

    The rivals' change is shown too, because a busier machine slows every side.
    """
    for name, race in new["races"].items():
        was, now = old["races"].get(name, {}).get("seconds", {}), race["seconds"]
        changes = {side: now[side][1] / was[side][1] - 1 for side in now.keys() & was.keys()}
        if (change := changes.pop(OURS, None)) is not None:
            theirs = f"{statistics.median(changes.values()):+.0%}" if changes else ""
            regressed = change > tolerance and now[OURS][0] > was[OURS][2]
            yield name, _timed(was[OURS]), _timed(now[OURS]), f"{change:+.0%}", theirs, regressed
