"""The crossword figures that a race does not show: each pattern, each list, and peak memory."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import peers
from race import DATA
from races_crossword_words import PATTERNS, SECONDS, SEEDS, Grid, all_scored, blacksquare_fill, entries_of, top_scored

from noripan import NoSolutionError, crossword

SCOWL = Path("/usr/share/dict/scowl")
LISTS = [("en20", None), ("en50", None), ("ko50", None), ("ko20", "ko"), ("ko50", "ko")]


def scowl() -> list[str]:
    files = [SCOWL / f"{kind}-words.{size}" for size in (10, 20, 35, 40, 50) for kind in ("english", "american")]
    words = " ".join(file.read_text("utf-8") for file in files).split()
    return [word for word in words if word.isascii() and word.isalpha() and word.islower()]


def our_fill(pattern: list[str], words: crossword.WordList) -> str:
    try:
        crossword.fill(pattern, words, seed=1, work_budget=SECONDS * 6 * 10**8)
    except NoSolutionError as error:
        return "none exists" if error.proved else "gave up"
    return "filled"


def their_fill(pattern: list[str], words: Any) -> str:
    return "filled" if blacksquare_fill(pattern, words) else "gave up"


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    result = job()
    return 1000 * (time.process_time() - start), result


def report_stages() -> None:
    for name, seeds in (("ko", 10_000), ("en", 500)):
        crossword.generate(words=name, seed=0)
        times = [timed(partial(crossword.generate, size=11, words=name, seed=seed))[0] for seed in range(seeds)]
        batch, _ = timed(partial(crossword.generate, size=11, words=name, seed=1, count=seeds, threads=1))
        print(
            f"stage {name}: median {statistics.median(times):.3f} ms, most {max(times):.2f}, batch {batch / seeds:.3f}"
        )
        print(f"pack {name}: {timed(partial(crossword.pack, levels=1000, seed=1, words=name))[0]:.0f} ms")


def report_fills() -> None:
    def row(label: str, job: Callable[[list[str]], str]) -> None:
        results = [timed(partial(job, pattern)) for pattern in PATTERNS]
        print(f"{label}:", ", ".join(f"{ms:.0f} ms {outcome}" for ms, outcome in results))

    if SCOWL.exists():
        row("SCOWL", partial(our_fill, words=crossword.WordList(scowl())))
    if find_spec("blacksquare"):
        import blacksquare

        row(f"{len(top_scored()):,} top-scored", partial(our_fill, words=crossword.WordList(top_scored())))
        row("blacksquare", partial(their_fill, words=blacksquare.WordList(top_scored())))


def report_fill_quality() -> None:
    """With blacksquare's whole list: each filler's mean score, its words under the top score, and its time."""
    if not find_spec("blacksquare"):
        return
    import blacksquare

    scores = all_scored()
    words, top = crossword.WordList(scores), max(scores.values())

    def ours(pattern: Grid, seed: int) -> Grid:
        return crossword.fill(pattern, words, seed=seed).grid

    def cell(runs: list[tuple[float, Grid | None]]) -> str:
        fills = [[scores[entry] for entry in entries_of(grid)] for _, grid in runs if grid]
        if not fills:
            return "gave up"
        mean, lower = np.mean(fills), np.mean(np.sum(np.less(fills, top), axis=1))
        return f"{mean:.1f}, {lower:.0f} lower, {statistics.mean(ms for ms, _ in runs):,.0f} ms"

    print(f"| Pattern | Noripan, {SEEDS} seeds | blacksquare | ingrid_core |")
    for number, pattern in enumerate(PATTERNS, 1):
        cells = [cell([timed(partial(ours, pattern, seed)) for seed in range(SEEDS)])]
        cells.append(cell([timed(partial(blacksquare_fill, pattern, blacksquare.DEFAULT_WORDLIST))]))
        if peers.INGRID:
            (grid,), seconds = peers.ingrid([pattern], scores)
            cells.append(cell([(1000 * seconds, grid)]))
        print(f"| {number} | {' | '.join(cells)} |", flush=True)


def report_arranging() -> None:
    crossword.WordList.builtin("ko")
    for name, bridges in LISTS:
        path = DATA / f"crossword/layout_lists/{name}.txt"
        results = [timed(partial(crossword.arrange, path, seed=seed, bridges=bridges)) for seed in range(5)]
        added = [sum(entry.bridge for entry in puzzle.entries) for _, puzzle in results]
        placed = min(len(puzzle.entries) - count for (_, puzzle), count in zip(results, added, strict=True))
        density = min(len(puzzle.blanks) / (puzzle.width * puzzle.height) for _, puzzle in results)
        slowest = max(ms for ms, _ in results)
        print(
            f"{name}, worst of 5 seeds: {placed} placed, {max(added)} bridges, density {density:.2f}, {slowest:.0f} ms"
        )


def report_loading() -> None:
    rng = np.random.default_rng(1)
    rows = rng.integers(ord("A"), ord("Z") + 1, (520_000, 15), np.uint8).view("S15").ravel().tolist()
    words = list(dict.fromkeys(row[: 4 + index % 12].decode() for index, row in enumerate(rows)))[:500_000]
    program = (
        "import sys, time; from noripan import crossword; start = time.perf_counter();"
        "words = crossword.WordList.load(sys.argv[1]); seconds = time.perf_counter() - start;"
        "print(words, f'{seconds:.2f} s', *(line for line in open('/proc/self/status') if 'VmHWM' in line), end='')"
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words.txt")
        path.write_text("".join(f"{word};{index % 100}\n" for index, word in enumerate(words)))
        subprocess.run([sys.executable, "-c", program, path], check=True)


if __name__ == "__main__":
    for report in (report_stages, report_fills, report_fill_quality, report_arranging, report_loading):
        report()
        sys.stdout.flush()
