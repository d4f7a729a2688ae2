"""`noripan match3`."""

from noripan.cli import _shared

app = _shared.commands("Match-3.")
