"""Regions, distances and paths on any grid."""

from noripan.grid._paths import Paths, distances, shortest_path
from noripan.grid._regions import flood_fill, is_connected, label

__all__ = ["Paths", "distances", "flood_fill", "is_connected", "label", "shortest_path"]
