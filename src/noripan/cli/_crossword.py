"""`noripan crossword`."""

from noripan.cli import _shared

app = _shared.commands("Crosswords.")
