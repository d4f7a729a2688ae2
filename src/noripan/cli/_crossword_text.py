"""Puzzles as text. Every cell takes the width of a Hangul syllable, so columns line up in any script."""

import textwrap
from collections.abc import Callable, Iterable, Sequence

from rich.cells import cell_len

from noripan._core.phrases import printable
from noripan.crossword import Entry, Game, Puzzle
from noripan.crossword.tooling import BLOCK, EMPTY, direction, givens

TILES_PER_LINE = 20


def column_name(col: int) -> str:
    return (column_name(col // 26 - 1) if col >= 26 else "") + chr(ord("a") + col % 26)


def _padded(text: str) -> str:
    return text + " " * (3 - cell_len(text))


def grid(rows: Sequence[str], *, labels: bool = False) -> str:
    """An empty blank is an underscore, and a cell with no letter a period."""
    blank = "__" if any(cell_len(letter) > 1 for letter in "".join(rows)) else "_"
    looks = {BLOCK: ".", EMPTY: blank}
    lines = ["".join(_padded(looks.get(letter, printable(letter))) for letter in row) for row in rows]
    if labels:
        heading = "   " + "".join(_padded(column_name(col)) for col in range(len(rows[0])))
        lines = [heading, *(f"{number:2} {line}" for number, line in enumerate(lines, 1))]
    return "\n".join(line.rstrip() for line in lines)


def tray(letters: Iterable[str]) -> str:
    return textwrap.fill(
        printable(" ".join(letters)), 6 + 2 * TILES_PER_LINE, initial_indent="Tray: ", subsequent_indent=" " * 6
    )


def cell_name(row: int, col: int) -> str:
    return f"{column_name(col)}{row + 1}"


def entry_name(entry: Entry) -> str:
    return f"{entry.number} {direction(entry.across)}"


def clue_lists(entries: Sequence[Entry], describe: Callable[[Entry], str]) -> str:
    lines = []
    for across in (True, False):
        listed = [entry for entry in entries if entry.across == across]
        lines += [direction(across)] * bool(listed)
        lines += [
            f"{entry.number:3} {cell_name(*entry[:2]):4}{printable(describe(entry))}".rstrip() for entry in listed
        ]
    return "\n".join(lines)


def solved(puzzle: Puzzle) -> str:
    """The whole puzzle: a stage as the player first sees it, then the solution and the words."""
    parts = [printable(puzzle.title)]
    if givens(puzzle):
        parts += [grid(Game(puzzle).board, labels=True), tray(puzzle.tray)]
    parts.append(grid(puzzle.grid, labels=True))
    parts.append(clue_lists(puzzle.entries, lambda entry: f"{entry.answer}{' (bridge)' * entry.bridge}  {entry.clue}"))
    if puzzle.unplaced:
        parts.append(f"Unplaced: {printable(', '.join(puzzle.unplaced))}")
    return "\n\n".join(filter(None, parts))
