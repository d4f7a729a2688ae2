"""Regions and distances on any grid."""

from noripan.grid._regions import distances, flood_fill, is_connected, label

__all__ = ["distances", "flood_fill", "is_connected", "label"]
