"""Match-3: scans, a headless engine, bots, and tools that measure and tune levels."""

from noripan.match3._calibrate import Calibration, calibrate
from noripan.match3._check import check
from noripan.match3._codes import Event, EventKind, Outcome, Special
from noripan.match3._game import Game
from noripan.match3._generate import TunedLevels, generate
from noripan.match3._level import Level
from noripan.match3._pack import Pack, pack
from noripan.match3._replay import Replay, Verdict
from noripan.match3._report import Report, TunedLevel, report, tune
from noripan.match3._scan import MatchType, match_types, run_lengths, scan
from noripan.match3._simulate import Result, Results, rate_deals, simulate

__all__ = [
    "Calibration",
    "Event",
    "EventKind",
    "Game",
    "Level",
    "MatchType",
    "Outcome",
    "Pack",
    "Replay",
    "Report",
    "Result",
    "Results",
    "Special",
    "TunedLevel",
    "TunedLevels",
    "Verdict",
    "calibrate",
    "check",
    "generate",
    "match_types",
    "pack",
    "rate_deals",
    "report",
    "run_lengths",
    "scan",
    "simulate",
    "tune",
]
