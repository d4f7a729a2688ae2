"""Match-3."""

from noripan.match3._scan import MatchType, match_types, run_lengths, scan

__all__ = ["MatchType", "match_types", "run_lengths", "scan"]
