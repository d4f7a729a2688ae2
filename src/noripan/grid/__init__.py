"""Regions, distances and paths on any grid."""

from noripan.grid._regions import distances, flood_fill, is_connected, label, shortest_path

__all__ = ["distances", "flood_fill", "is_connected", "label", "shortest_path"]
