"""What a pack's page shows of crosswords."""

from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from noripan._core import pages, plots
from noripan._core.pages import tag
from noripan.crossword import _contents
from noripan.crossword._puzzle import Puzzle

CELL = 24  # pixels
SHOWN, BLANK = ("#34495e", "#fff"), ("#fdf6e3", "#a04000")  # a cell's color, and its letter's
MOST_USED = 10


def summary(stages: Sequence[Puzzle], difficulty: NDArray[np.float64]) -> Iterator[Element]:
    uses = Counter(entry.answer for stage in stages for entry in stage.entries)
    unclued = sum(not entry.clue for stage in stages for entry in stage.entries)
    yield tag(
        "p",
        f"The stages have {uses.total():,} entries, of {len(uses):,} distinct words, and {unclued:,} have no clue. "
        "Difficulty runs from 0 to 1. It grows with the blanks, with how many must be filled before another is forced, "
        "and with how rare the words are.",
    )
    sizes = {"blanks": [len(stage.blanks) for stage in stages], "words": [len(stage.entries) for stage in stages]}
    yield pages.figure("Difficulty", plots.curves({"": difficulty.tolist()}, "stage", "difficulty"))
    yield pages.figure("Size", plots.curves(sizes, "stage", "in the stage"))
    counts = np.bincount(list(uses.values()), minlength=2)[1:]
    edges = (np.arange(len(counts) + 1) + 0.5).tolist()
    yield pages.figure("How often a word comes", plots.histogram(edges, counts.tolist(), "stages with it", "words"))
    yield tag("p", "Most used: " + ", ".join(f"{word} ({count})" for word, count in uses.most_common(MOST_USED)) + ".")
    yield tag("p", "Below, letters on dark cells are shown to the player, and those on light cells are in the tray.")


def stage(puzzle: Puzzle) -> Iterator[Element]:
    picture = tag("svg", width=CELL * puzzle.width + 1, height=CELL * puzzle.height + 1, role="img")
    blanks = set(puzzle.blanks)
    for is_blank, (color, ink) in enumerate((SHOWN, BLANK)):
        cells = [cell for cell in _contents.letter_cells(puzzle.grid) if (cell in blanks) == is_blank]
        squares = "".join(f"M{CELL * col + 0.5} {CELL * row + 0.5}h{CELL}v{CELL}h-{CELL}z" for row, col in cells)
        picture.append(tag("path", d=squares, fill=color, stroke="#999"))
        letters = tag("g", fill=ink, font_size=15, text_anchor="middle")
        letters.extend(tag("text", puzzle.grid[row][col], x=CELL * col + 12, y=CELL * row + 18) for row, col in cells)
        picture.append(letters)
    yield picture
    entries = (tag("li", f"{entry.answer}: {entry.clue}" if entry.clue else entry.answer) for entry in puzzle.entries)
    counts = f"{len(puzzle.entries)} words, {len(puzzle.blanks)} blanks"
    yield tag("details", tag("summary", counts), tag("ul", *entries))
