"""The report, as two pages of the manual and as one HTML page. Both come from the same sections."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

import report_tables as tables
from matplotlib.figure import Figure
from report_tables import Results, Row, Table, fastest, rows_of, speed_up, times
from suite import CALLS, COSTS, FILLS, MEMORY, MORE, PLAIN, POSTS, QUALITY

from noripan._core import pages, plots

FIRST_PAGE, SECOND_PAGE = "benchmarks", "benchmarks-details"
OPENINGS = {
    FIRST_PAGE: """# Benchmarks

    How much faster Noripan is than [the posts](../README.md#the-posts) that it started from, and than the fastest
    other program that we know for each job. Every time is for one item on one thread. A speed-up is the other side's
    time over ours. [More benchmarks](benchmarks-details.md) has other inputs, growth, threads and overheads.""",
    SECOND_PAGE: """# More benchmarks

    These come from the same run as [the main report](benchmarks.md), which has the method. Jobs that take minutes
    are in [Long jobs](benchmarks-long.md).""",
}
TEXTS = {
    "posts": """Each post's algorithm is written lean in Python, and also compiled by Numba. "One call" is a Python loop
    with a call for each grid, on every side, so most of its time is the call itself. "In a batch" is one call for
    thousands of grids; for the flood fill, that is a compiled loop on both sides. Accessibility asks whether all the
    floor can be reached, and the empty-run search how much room a crossing word has. All results are checked equal.""",
    "peers": """Both sides are driven the same way: a batch against a batch, or a Python loop against a Python loop.
    The last column says what was checked, and how the work differs where it does. "Numba" is our lean reference under
    Numba: the post's algorithm, or for match-3 a plain engine of the same game. "OpenCV in place" paints a copy of the
    grid, which is quicker than its mask. To scatter is to add walls at random while the floor stays connected, and
    maedn is another race game of Yut's family.""",
    "losses": """Every row of either page on which another side is faster. A plain copy does less work: it shows how far
    we are from the speed of memory.""",
    "quality": """Ten 15×15 patterns, filled from blacksquare's 304,661 words, which are scored from 0 to 50. A score is
    the mean of a fill's words, so 50 is the best. Ours are means of five seeds, and a filler gives up after 5 seconds.
    Orca takes no account of scores. It is made to list every fill, and here spends its time on ones that repeat a
    word.""",
    "platforms": """One C program, with the vector instructions of a current PC (AVX2), with the 128-bit ones that every
    x86-64 and ARM CPU has (baseline), and as WebAssembly under Node. All give the same results. It has its own inputs
    and takes the least of five turns, so its times differ from those above. ARM was checked, and not timed.""",
    "method": """[Repeat the benchmarks](walk-benchmarks.md) has the commands. The sides get the same seeded inputs, and
    warm-up is left out. They take turns for five laps: a time is the median lap, ± half the range between the laps'
    quartiles. A time with no ± had one lap. The machine is shared, and its speed swings by up to half between runs, so
    trust the ratios more than the times. A peer's time leaves out its start and the loading of its words. The Flood-It
    boards are the sets pc19 and floodtest1000, from ColorFill (github.com/smack42/ColorFill) and
    terminal-flood (github.com/Flolle/terminal-flood),
    the path queries from Moving AI (movingai.com), and the crossword patterns from Phil (github.com/keiranking/Phil),
    ingrid_core (github.com/rf-/ingrid_core) and puzpy (github.com/alexdej/puzpy).""",
    "goals": """What we aim for, and what this run measured.""",
    "more": """As on the main page, for inputs that it leaves out.""",
    "fills": """The ten patterns again, with only the 112,036 words that score 50, so that every fill is as good. The
    main page has the pattern on which our lead over the fastest peer is the median.""",
    "growth": """The time for one cell, at sizes that each have ten times the cells of the last. "Worst step" is the
    most that a whole map's time grows from one size to the next, where 10× would be in proportion. Peak memory is that
    of the whole process, with Python and the inputs.""",
    "sizes": """Fills are from the built-in English list, where the search for better scores takes most of the time.
    The size is that of a board, of a batch, or for Yut Nori the number of pieces.""",
    "threads": """The gain is the time on one thread over the time on two.""",
    "calls": """What a game pays to make one call a move. The yardstick does other work, and shows the scale.""",
    "costs": """Each row is beside a plainer case of our own. A run is a folder of [stored items](runs.md).""",
    "memory": """A copy does less work, and is the least that any code could take.""",
}


@dataclass(frozen=True)
class Section:
    page: str
    key: str
    title: str
    table: Table
    chart: Figure | None = None

    @property
    def text(self) -> str:
        return " ".join(TEXTS[self.key].split())


def speed_up_chart(rows: dict[str, Row]) -> Figure | None:
    leads = [(name, side, speed_up(row, side)) for name, row in rows.items() if (side := fastest(row, PLAIN))]
    if not leads:
        return None
    names, sides, ratios = zip(*leads, strict=True)
    with plots.drawing(9, 0.8 + 0.28 * len(leads), layout="constrained") as axes:
        colors = [pages.SERIES_COLORS[ratio < 1] for ratio in ratios]
        bars = axes.barh(names, [ratio - 1 for ratio in ratios], left=1, color=colors, log=True)
        axes.bar_label(bars, [f"{times(ratio)} {side}" for ratio, side in zip(ratios, sides, strict=True)], padding=4)
        axes.set(xlabel="speed-up, on a logarithmic scale", xlim=(min(1, min(ratios) / 3), max(ratios) ** 1.3 * 1.5))
        axes.set_ylim(len(leads) - 0.5, -0.5)
        axes.xaxis.set_major_formatter(lambda ratio, _: f"{ratio:,g}×")
        axes.xaxis.set_minor_formatter("")
        axes.grid(axis="y", visible=False)
    return axes.figure


def growth_chart(results: Results) -> Figure | None:
    cells = {name: found["sizes"] for name, found in results["workloads"].items() if found["item"] == "cell"}
    if not cells:
        return None
    with plots.drawing(9, 4, layout="constrained") as axes:
        for place, (name, sizes) in enumerate(cells.items()):
            style = "o-" if place < len(pages.SERIES_COLORS) else "s--"
            axes.semilogy([label for _, label, _ in sizes], [1e9 * seconds for *_, seconds in sizes], style, label=name)
        axes.set_ylabel("ns for one cell")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return axes.figure


def sections(results: Results) -> list[Section]:
    first, second, headlines = FIRST_PAGE, SECOND_PAGE, tables.headlines(results)
    about = Table(("What", "Version"), [("Measured on", results["date"]), *results["machine"].items()])
    posts = tables.posts_table(results), speed_up_chart(rows_of(results, POSTS))
    found = [
        Section(first, "posts", "The four hot paths", *posts),
        Section(first, "peers", "Against the fastest peer", tables.peers_table(headlines), speed_up_chart(headlines)),
        Section(first, "losses", "Where we lose", tables.losses_table(results, MEMORY)),
        Section(first, "quality", "Crossword fills: time and quality", tables.fills_table(results, QUALITY)),
        Section(first, "platforms", "Platforms", tables.platforms_table(results["platforms"])),
        Section(first, "method", "Method", about),
        Section(second, "goals", "Goals", tables.goals_table(results)),
        Section(second, "more", "Other inputs", tables.peers_table(rows_of(results, MORE))),
        Section(second, "fills", "Crossword fills from the best words", tables.fills_table(results, FILLS)),
        Section(second, "growth", "Growth with the map", tables.growth_table(results), growth_chart(results)),
        Section(second, "sizes", "Growth of the games", tables.sizes_table(results)),
        Section(second, "threads", "Threads", tables.threads_table(results)),
        Section(second, "calls", "The cost of a call", tables.beside_table(rows_of(results, CALLS))),
        Section(second, "costs", "The cost of a feature", tables.beside_table(rows_of(results, COSTS))),
        Section(second, "memory", "Beside the speed of memory", tables.beside_table(rows_of(results, MEMORY))),
    ]
    return [section for section in found if section.table.rows]


def write_page(results: Results, path: Path) -> None:
    body = []
    for section in sections(results):
        body += [pages.tag("h2", section.title), pages.tag("p", re.sub(r"\[(.+?)\]\(.+?\)", r"\1", section.text))]
        body += [plots.image(section.chart, section.title)] if section.chart else []
        body.append(pages.table(*section.table))
    pages.write(path, "Noripan benchmarks", body)


def write_docs(results: Results, folder: Path) -> None:
    texts = {page: [re.sub(r"\n +", "\n", opening)] for page, opening in OPENINGS.items()}
    for section in sections(results):
        texts[section.page].append(f"## {section.title}")
        if section.chart:
            (folder / f"benchmarks-{section.key}.svg").write_bytes(plots.svg(section.chart))
            texts[section.page].append(f"![{section.title}](benchmarks-{section.key}.svg)")
        texts[section.page] += [
            textwrap.fill(section.text, 120, break_on_hyphens=False),
            tables.markdown(section.table),
        ]
    for page, parts in texts.items():
        (folder / f"{page}.md").write_text("\n\n".join(parts) + "\n", encoding="utf-8")
