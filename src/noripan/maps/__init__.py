"""Maps whose floor is always one region, and tools for any map. A map is a bool array, and True is a wall."""

from noripan.maps._caves import caves
from noripan.maps._chunks import chunk
from noripan.maps._editor import Editor
from noripan.maps._files import load, save
from noripan.maps._level import Level, Levels
from noripan.maps._maze import maze, maze_openings
from noripan.maps._measure import Metrics, MetricsBatch, measure, repair
from noripan.maps._populate import populate
from noripan.maps._rooms import RoomLayout, RoomLayouts, room_layout, rooms
from noripan.maps._scatter import scatter

__all__ = [
    "Editor",
    "Level",
    "Levels",
    "Metrics",
    "MetricsBatch",
    "RoomLayout",
    "RoomLayouts",
    "caves",
    "chunk",
    "load",
    "maze",
    "maze_openings",
    "measure",
    "populate",
    "repair",
    "room_layout",
    "rooms",
    "save",
    "scatter",
]
