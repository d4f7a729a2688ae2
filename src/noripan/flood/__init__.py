"""Flood-It: play, solve, and make levels with a proven par."""

from noripan.flood._boards import Puzzle, load_boards
from noripan.flood._game import Game
from noripan.flood._generate import Level, Levels, generate
from noripan.flood._pictures import save_gif
from noripan.flood._solve import Solution, Solutions, solve

__all__ = ["Game", "Level", "Levels", "Puzzle", "Solution", "Solutions", "generate", "load_boards", "save_gif", "solve"]
