"""Obstacle maps whose floor is always one region. A map is a bool array, and True is a wall."""

from noripan.maps._scatter import scatter

__all__ = ["scatter"]
