"""Saved results as tables of plain text."""

from itertools import pairwise
from typing import Any, NamedTuple

from suite import FILLS, MORE, NJIT, OURS, PEERS, PLAIN, POSTS, QUALITY

Results = dict[str, Any]
Row = dict[str, Any]  # one benchmark's results

PLATFORM_WORK = {
    "flood_fill": "Flood fill, 1024×1024 with 40% walls",
    "scatter": "Scatter a connected 64×64 map",
    "caves": "A 64×64 cave",
    "match3_play": "A match-3 move",
    "match3_scan": "Match scan, 9×9",
    "flood_solve": "Solve 14×14 Flood-It optimally",
    "crossword_fill": "Fill a 15×15 crossword from the small built-in list",
    "crossword_stage": "Make a Korean crossword stage",
    "yut_play": "A Yut move",
    "yut_solve_at_once": "Solve two-piece Yut, throws at once",
    "yut_solve_banked": "One sweep of that table with banked throws",
}
FILL_GOAL, THREADS_GOAL, GROWTH_GOAL = 3, 1.8, 15
THREADED_GOALS = ("match3.scan", "crossword.generate", "yut.solve")


class Table(NamedTuple):
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]


def markdown(table: Table) -> str:
    rows = [table.header, ("---",) * len(table.header), *table.rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows)


def duration(seconds: float) -> str:
    unit, size = next((each for each in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if seconds >= each[1]), ("ns", 1e-9))
    return f"{float(f'{seconds / size:.3g}'):,g} {unit}"


def times(ratio: float) -> str:
    """Two digits are all that a shared machine can vouch for."""
    return f"{ratio:.1f}×" if 0.995 <= ratio < 1.05 else f"{float(f'{ratio:.2g}'):,.12g}×"


def timed(quartiles: list[float]) -> str:
    low, median, high = quartiles
    return duration(median) + (f" ±{(high - low) / 2 / median:.0%}" if high > low else "")


def rows_of(results: Results, *tables: str) -> dict[str, Row]:
    return {name: row for name, row in results["benchmarks"].items() if row["table"] in tables}


def speed_up(row: Row, side: str) -> float:
    return float(row["seconds"][side][1] / row["seconds"][OURS][1])


def fastest(row: Row, *left_out: str) -> str | None:
    others = [side for side in row["seconds"] if side not in (OURS, *left_out)]
    return min(others, key=lambda side: speed_up(row, side), default=None)


def median_fill(results: Results, peer: str | None = None) -> dict[str, Row]:
    """The pattern on which our lead over a peer, or else over the fastest, is the median. It is the lower of two."""

    def lead(row: Row) -> float:
        side = peer or fastest(row)
        return speed_up(row, side) if side in row["seconds"] else float("inf")

    rows = sorted(rows_of(results, FILLS).values(), key=lead)
    return {"Fill a 15×15 crossword, the median pattern": rows[(len(rows) - 1) // 2]} if rows else {}


def headlines(results: Results) -> dict[str, Row]:
    return rows_of(results, PEERS) | median_fill(results)


def posts_table(results: Results) -> Table:
    def against(row: Row, side: str) -> tuple[str, str]:
        return (timed(row["seconds"][side]), times(speed_up(row, side))) if side in row["seconds"] else ("", "")

    header = "Work", "Noripan", "The post under Numba", "Speed-up", "The post in Python", "Speed-up"
    rows = rows_of(results, POSTS).items()
    return Table(header, [(name, timed(r["seconds"][OURS]), *against(r, NJIT), *against(r, PLAIN)) for name, r in rows])


def peers_table(rows: dict[str, Row]) -> Table:
    table = Table(("Work", "Noripan", "Fastest peer", "Its time", "Speed-up", "Compared"), [])
    for name, row in rows.items():
        side, ours = fastest(row), timed(row["seconds"][OURS])
        missing = [each for each in row["others"] if each not in (*row["seconds"], *row["gave_up"])]
        note = "; ".join([row["checked"]] * bool(side) + [f"{each} is not installed" for each in missing])
        theirs = (side, timed(row["seconds"][side]), times(speed_up(row, side))) if side else ("", "", "")
        table.rows.append((name, ours, *theirs, note))
    return table


def beside_table(rows: dict[str, Row]) -> Table:
    """Against a yardstick, which does other work."""
    table = Table(("Work", "Time", "Beside", "Its time", "Ours takes"), [])
    for name, row in rows.items():
        if side := fastest(row):
            ratio = f"{times(1 / speed_up(row, side))} as long"
            table.rows.append((name, timed(row["seconds"][OURS]), side, timed(row["seconds"][side]), ratio))
    return table


def losses_table(results: Results, yardsticks: str) -> Table:
    table = Table(("Work", "Noripan", "Beaten by", "Its time", "It is"), [])
    for name, row in rows_of(results, POSTS, PEERS, MORE, FILLS, QUALITY, yardsticks).items():
        if (side := fastest(row)) and speed_up(row, side) < 1:
            title = f"Fill a 15×15 crossword: {name.lower()}" if row["table"] in (FILLS, QUALITY) else name
            lead = f"{times(1 / speed_up(row, side))} as fast"
            table.rows.append((title, timed(row["seconds"][OURS]), side, timed(row["seconds"][side]), lead))
    return table


def fills_table(results: Results, which: str) -> Table:
    def cell(row: Row, side: str) -> str:
        if side not in row["seconds"]:
            return "gave up" if side in row["gave_up"] else "not installed"
        return duration(row["seconds"][side][1]) + f", score {row['scores'][side]:.1f}" * (which == QUALITY)

    rows = rows_of(results, which)
    sides = next(((OURS, *row["others"]) for row in rows.values()), ())
    cells = [(name.partition(",")[0], *(cell(row, side) for side in sides)) for name, row in rows.items()]
    return Table(("Grid", *sides), cells)


def platforms_table(seconds: dict[str, dict[str, float]]) -> Table:
    table = Table(("Work", *next(iter(seconds.values()), ())), [])
    for work, (first, *others) in ((work, each.values()) for work, each in seconds.items()):
        slower = (f"{duration(other)} ({other / first:.1f}× as long)" for other in others)
        table.rows.append((PLATFORM_WORK[work], duration(first), *slower))
    return table


def growth(found: dict[str, Any]) -> float:
    """The most that the time grows from one map to the next, which has ten times the cells."""
    return float(max(10 * large / small for (*_, small), (*_, large) in pairwise(found["sizes"])))


def growth_table(results: Results) -> Table:
    cells = {name: found for name, found in results["workloads"].items() if found["item"] == "cell"}
    labels = next(([label for _, label, _ in found["sizes"]] for found in cells.values()), [])
    rows = [
        (name, *(duration(each) for *_, each in found["sizes"]), times(growth(found)), _memory(found))
        for name, found in cells.items()
    ]
    return Table(("Call", *labels, "Worst step", "Peak memory"), rows)


def sizes_table(results: Results) -> Table:
    table = Table(("Call", "Time is for one", "Time at each size", "Peak memory"), [])
    for name, found in results["workloads"].items():
        if found["item"] != "cell":
            sizes = "; ".join(f"{label}: {duration(seconds)}" for _, label, seconds in found["sizes"])
            table.rows.append((name, found["item"], sizes, _memory(found)))
    return table


def _memory(found: dict[str, Any]) -> str:
    return f"{found['peak_bytes'] / 1e6:,.0f} MB"


def threads_table(results: Results) -> Table:
    table = Table(("Call", "Time is for one", "Size", "One thread", "Two threads", "Gain"), [])
    for name, found in results["workloads"].items():
        if "threads" in found:
            label, one, two = found["threads"]
            table.rows.append((name, found["item"], label, duration(one), duration(two), times(one / two)))
    return table


def goals_table(results: Results) -> Table:
    def line(work: str, measure: str, goal: float, found: float, met: bool) -> tuple[str, ...]:
        return work, measure, times(goal), f"{found:,.0f}×" if found > 100 else f"{found:.3g}×", ("no", "yes")[met]

    leads = [
        (name, row, fastest(row, PLAIN), row["goal"]) for name, row in results["benchmarks"].items() if row["goal"]
    ]
    leads += [(name, row, "blacksquare", FILL_GOAL) for name, row in median_fill(results, "blacksquare").items()]
    rows = [
        line(name, f"speed-up over {side}", goal, speed_up(row, side), speed_up(row, side) >= goal)
        for name, row, side, goal in leads
        if side in row["seconds"]
    ]
    if workloads := results["workloads"]:
        gains = {name: workloads[name]["threads"][1] / workloads[name]["threads"][2] for name in THREADED_GOALS}
        rows += [line(name, "gain on two threads", THREADS_GOAL, x, x >= THREADS_GOAL) for name, x in gains.items()]
        step = growth(workloads["maps.scatter"])
        rows.append(
            line("maps.scatter", "time at ten times the cells, at most", GROWTH_GOAL, step, step <= GROWTH_GOAL)
        )
    return Table(("Work", "Measure", "Goal", "Measured", "Met"), rows)
