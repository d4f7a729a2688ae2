"""Crosswords."""

from noripan.crossword._layout import Layout, Layouts, Slot, layout
from noripan.crossword._runs import empty_runs

__all__ = ["Layout", "Layouts", "Slot", "empty_runs", "layout"]
