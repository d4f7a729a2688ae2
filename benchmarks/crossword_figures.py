"""The crossword figures of docs/benchmarks-long.md: packs, arranged lists, and loading a large list."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from suite import DATA

from noripan import crossword

LISTS = [("en20", None), ("en50", None), ("ko50", None), ("ko20", "ko"), ("ko50", "ko")]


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
    for report in (report_stages, report_arranging, report_loading):
        report()
        sys.stdout.flush()
