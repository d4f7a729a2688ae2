"""`noripan yut`."""

from noripan.cli import _shared

app = _shared.commands("Yut Nori.")
