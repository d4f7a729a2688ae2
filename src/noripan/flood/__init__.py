"""Flood-It."""

from noripan.flood._game import Game

__all__ = ["Game"]
