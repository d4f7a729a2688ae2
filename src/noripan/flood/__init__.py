"""Flood-It: play, solve, simulate, and make levels and packs with a proven par."""

from noripan.flood._boards import Puzzle, load_boards
from noripan.flood._game import Game
from noripan.flood._generate import Level, Levels, generate
from noripan.flood._pack import Pack, pack
from noripan.flood._pictures import save_gif
from noripan.flood._simulate import Result, Results, simulate
from noripan.flood._solve import Solution, Solutions, solve

__all__ = [
    "Game",
    "Level",
    "Levels",
    "Pack",
    "Puzzle",
    "Result",
    "Results",
    "Solution",
    "Solutions",
    "generate",
    "load_boards",
    "pack",
    "save_gif",
    "simulate",
    "solve",
]
