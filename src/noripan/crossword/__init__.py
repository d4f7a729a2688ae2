"""Crosswords: game stages, layouts of your own words, and fills of block patterns."""

from noripan.crossword._arrange import arrange
from noripan.crossword._contents import Entry
from noripan.crossword._empty_runs import empty_runs
from noripan.crossword._fill import fill
from noripan.crossword._game import Game
from noripan.crossword._generate import Puzzles, generate
from noripan.crossword._layout import Layout, Layouts, Slot, layout
from noripan.crossword._pack import Pack, pack
from noripan.crossword._puzzle import Puzzle
from noripan.crossword._words import WordList

__all__ = [
    "Entry",
    "Game",
    "Layout",
    "Layouts",
    "Pack",
    "Puzzle",
    "Puzzles",
    "Slot",
    "WordList",
    "arrange",
    "empty_runs",
    "fill",
    "generate",
    "layout",
    "pack",
]
