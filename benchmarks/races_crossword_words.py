"""Stages and fills against ingrid_core and blacksquare. Fills differ, so a race checks that each is valid."""

import re
from collections.abc import Sequence
from functools import cache, partial
from importlib.util import find_spec
from typing import Any

import peers
from race import DATA, OURS, Race, Side, diagonal_pattern

from noripan import crossword

SECONDS = 5  # for one fill
SEEDS = 5
PATTERNS = [path.read_text().split() for path in sorted(DATA.glob("crossword/patterns/15x15_*.txt"))]
OWN_PATTERN = diagonal_pattern(15)  # stands in when the patterns or blacksquare's words are absent
PUBLIC = bool(PATTERNS and find_spec("blacksquare"))

Grid = Sequence[str]


@cache
def top_scored() -> list[str]:
    import blacksquare

    return blacksquare.DEFAULT_WORDLIST.score_filter(1.0).words


@cache
def all_scored() -> dict[str, int]:
    """blacksquare's whole list, on the constructors' scale of 0 to 50 that it divides down to 1."""
    import blacksquare

    return {word: round(50 * score) for word, score in blacksquare.DEFAULT_WORDLIST}


def blacksquare_fill(pattern: Grid, words: Any) -> Grid | None:
    import blacksquare

    grid = blacksquare.Crossword(grid=[list(row.replace(".", " ")) for row in pattern], symmetry=None, word_list=words)
    filled = grid.fill(timeout=SECONDS, show_progress=False)
    if filled is None:
        return None
    return [
        "".join("#" if old == "#" else filled[row, col].str for col, old in enumerate(line))
        for row, line in enumerate(pattern)
    ]


def pattern_of(grid: Grid) -> list[str]:
    return [re.sub("[^#]", ".", row) for row in grid]


def entries_of(grid: Grid) -> list[str]:
    return re.findall("[^#]{2,}", "#".join([*grid, *map("".join, zip(*grid, strict=True))]))


def valid_patterns(words: crossword.WordList, grids: Sequence[Grid]) -> list[list[str]]:
    """The pattern of each grid whose entries are all words of the list. blacksquare may repeat one."""
    return [pattern_of(grid) for grid in grids if all(entry in words for entry in entries_of(grid))]


def ingrid(patterns: Sequence[Grid], words: crossword.WordList) -> dict[str, Side]:
    run = partial(peers.ingrid, patterns, dict.fromkeys(words, 50))
    side = Side(run, len(patterns), lambda result: valid_patterns(words, result[0]), lambda result: result[1])
    return {"ingrid_core": side} if peers.INGRID else {}


def stages() -> dict[str, Side]:
    """ingrid_core only fills the layouts of our first stages."""
    words, made = crossword.WordList.builtin("ko"), partial(crossword.generate, size=11, seed=1, count=2000, threads=1)
    ours = Side(made, 2000, lambda puzzles: valid_patterns(words, [puzzle.grid for puzzle in puzzles[:20]]))
    return {OURS: ours, **ingrid([pattern_of(puzzle.grid) for puzzle in made()[:20]], words)}


def our_fills(patterns: Sequence[Grid], words: crossword.WordList) -> Side:
    def run() -> list[Grid]:
        return [crossword.fill(pattern, words, seed=seed).grid for seed in range(SEEDS) for pattern in patterns]

    return Side(run, SEEDS * len(patterns), lambda grids: valid_patterns(words, grids[: len(patterns)]))


def against_ingrid() -> dict[str, Side]:
    words = crossword.WordList(top_scored()) if PUBLIC else crossword.WordList.builtin("en")
    patterns = PATTERNS if PUBLIC else [OWN_PATTERN]
    return {OURS: our_fills(patterns, words), **ingrid(patterns, words)}


def against_blacksquare() -> dict[str, Side]:
    if not PUBLIC:
        return {OURS: against_ingrid()[OURS]}
    import blacksquare

    ours, theirs = crossword.WordList(top_scored()), blacksquare.WordList(top_scored())
    patterns = [pattern for pattern in PATTERNS if blacksquare_fill(pattern, theirs)]
    return {
        OURS: our_fills(patterns, ours),
        "blacksquare": Side(
            lambda: [blacksquare_fill(pattern, theirs) for pattern in patterns],
            len(patterns),
            partial(valid_patterns, ours),
        ),
    }


def same_patterns(ours: list[Grid], theirs: list[Grid]) -> bool:
    return bool(ours) and ours == theirs


FILLS = "the ten 15x15 patterns" if PUBLIC else "a 15x15 pattern in place of the public ten"
RACES = [
    Race(
        "crossword stage, size 11 (the peer only fills)", ("ingrid_core",), stages, 50, same_patterns, not peers.INGRID
    ),
    Race(f"crossword fill, {FILLS}", ("ingrid_core",), against_ingrid, 10, same_patterns, not peers.INGRID),
    Race(
        "crossword fill, those that blacksquare fills", ("blacksquare",), against_blacksquare, 1, same_patterns, False
    ),
]
