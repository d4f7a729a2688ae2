"""`noripan flood`."""

from noripan.cli import _shared

app = _shared.commands("Flood-It.")
