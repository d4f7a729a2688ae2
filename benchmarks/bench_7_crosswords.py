"""Stages and fills against blacksquare, ingrid_core and Orca. Fills differ, so each is checked to be valid."""

import atexit
import os
import re
import tempfile
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.util import find_spec
from operator import itemgetter
from pathlib import Path
from statistics import mean
from typing import Any

import peers
from suite import DATA, FILLS, OURS, PEERS, QUALITY, Benchmark, Side, diagonal_pattern

from noripan import crossword

SECONDS = 5  # for one fill
SEEDS = 5
PATTERNS = [path.read_text().split() for path in sorted(DATA.glob("crossword/patterns/15x15_*.txt"))]
FILLERS = ("blacksquare", "ingrid_core", "Orca")
VALID = "other fills, all valid"

Grid = Sequence[str]


@cache
def scores_of(name: str) -> dict[str, int]:
    """A built-in list, "all" of blacksquare's on the scale of 0 to 50 that it divides down to 1, or its "top" ones."""
    if name in ("ko", "en"):
        return dict.fromkeys(crossword.WordList.builtin(name), 50)
    import blacksquare

    return {word: round(50 * score) for word, score in blacksquare.DEFAULT_WORDLIST if name == "all" or score == 1}


@cache
def our_list(name: str) -> crossword.WordList:
    return crossword.WordList(scores_of(name))


@cache
def list_file(name: str) -> Path:
    handle, path = tempfile.mkstemp(".dict")
    atexit.register(os.remove, path)
    with open(handle, "w", encoding="utf-8") as file:
        file.writelines(f"{word};{score}\n" for word, score in scores_of(name).items())
    return Path(path)


@cache
def blacksquare_list(name: str) -> Any:
    import blacksquare

    return blacksquare.DEFAULT_WORDLIST if name == "all" else blacksquare.WordList([*scores_of(name)])


def blacksquare_fill(pattern: Grid, name: str) -> Grid | None:
    import blacksquare

    cells = [list(row.replace(".", " ")) for row in pattern]
    grid = blacksquare.Crossword(grid=cells, symmetry=None, word_list=blacksquare_list(name))
    if (filled := grid.fill(timeout=SECONDS, show_progress=False)) is None:
        return None
    return [
        "".join("#" if old == "#" else filled[row, col].str for col, old in enumerate(line))
        for row, line in enumerate(pattern)
    ]


def pattern_of(grid: Grid) -> list[str]:
    return [re.sub("[^#]", ".", row) for row in grid]


def entries_of(grid: Grid) -> list[str]:
    return re.findall("[^#]{2,}", "#".join([*grid, *map("".join, zip(*grid, strict=True))]))


def are_valid(name: str, ours: list[Grid], theirs: list[Grid]) -> bool:
    """All have the same patterns, and only words of the list. blacksquare may repeat one."""
    listed = all(entry in scores_of(name) for grid in (*ours, *theirs) for entry in entries_of(grid))
    return listed and [*map(pattern_of, ours[: len(theirs)])] == [*map(pattern_of, theirs)]


def stages() -> dict[str, Side]:
    """ingrid_core only fills the layouts of our first stages, and its time leaves out its start."""
    made = partial(crossword.generate, size=11, seed=1, count=2000, threads=1)
    sides = {OURS: Side(made, 2000, lambda puzzles: [puzzle.grid for puzzle in puzzles[:10]])}
    patterns = [pattern_of(puzzle.grid) for puzzle in made()[:10]]

    def fill_all() -> list[Any]:
        return list(zip(*(peers.ingrid(pattern, list_file("ko"), SECONDS) for pattern in patterns), strict=True))

    theirs = Side(fill_all, len(patterns), itemgetter(0), lambda result: sum(result[1]))
    return sides | ({"ingrid_core": theirs} if peers.INGRID else {})


def fills(pattern: Grid, name: str) -> dict[str, Side]:
    """Every side has its list loaded beforehand."""

    def ours() -> list[Grid]:
        return [crossword.fill(pattern, our_list(name), seed=seed).grid for seed in range(SEEDS)]

    def score(grids: list[Grid]) -> float:
        return mean(scores_of(name)[entry] for grid in grids for entry in entries_of(grid))

    def program(fill: Callable[..., Any]) -> Side:
        return Side(partial(fill, pattern, list_file(name), SECONDS), 1, lambda done: done[:1], itemgetter(1), score)

    sides = {OURS: Side(ours, SEEDS, score=score)}
    if name != "en":
        sides["blacksquare"] = Side(partial(blacksquare_fill, pattern, name), 1, lambda grid: [grid], score=score)
    programs = {"ingrid_core": (peers.INGRID, peers.ingrid), "Orca": (peers.ORCA, peers.orca)}
    return sides | {peer: program(fill) for peer, (command, fill) in programs.items() if command}


def filling(table: str, title: str, pattern: Grid, name: str) -> Benchmark:
    sides, agree = partial(fills, pattern, name), partial(are_valid, name)
    return Benchmark(table, title, FILLERS, sides, agree, VALID, slow=bool(PATTERNS))


TOP, ALL = ("top", "all") if find_spec("blacksquare") else ("en", "en")
NAMED = {f"Pattern {n}": each for n, each in enumerate(PATTERNS, 1)} or {"Our own pattern": diagonal_pattern(15)}
BENCHMARKS = [
    Benchmark(
        PEERS,
        "Make an 11×11 Korean crossword stage",
        ("ingrid_core",),
        stages,
        partial(are_valid, "ko"),
        "it only fills our layouts; all valid",
        slow=bool(peers.INGRID),
    ),
    *(filling(FILLS, f"{title}, best words", pattern, TOP) for title, pattern in NAMED.items()),
    *(filling(QUALITY, f"{title}, all words", pattern, ALL) for title, pattern in NAMED.items()),
]
