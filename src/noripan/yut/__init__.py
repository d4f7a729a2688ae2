"""Yut Nori: rules, bots, simulation and an exact solver."""

from noripan.yut._advice import rank_moves
from noripan.yut._game import Game
from noripan.yut._position import Event, EventKind, Move, Position
from noripan.yut._rules import Rules
from noripan.yut._simulate import Result, Results, simulate
from noripan.yut._solution import Solution
from noripan.yut._solve import Progress, memory_needed, solve

__all__ = [
    "Event",
    "EventKind",
    "Game",
    "Move",
    "Position",
    "Progress",
    "Result",
    "Results",
    "Rules",
    "Solution",
    "memory_needed",
    "rank_moves",
    "simulate",
    "solve",
]
