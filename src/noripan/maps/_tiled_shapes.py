"""Turn Tiled's objects into cells. A point is the complex number x + yj, with y downward."""

import cmath
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noripan._core import checks, memory
from noripan._core.arrays import Mask
from noripan._core.errors import InputError
from noripan.maps._tiled_layers import MAX_CELLS, Frame
from noripan.maps._tiled_marks import Tile
from noripan.maps._tiled_parse import FARTHEST, Node, child, children, number

Points = NDArray[np.complex128]

SQUARE = np.array([0, 1, 1 + 1j, 1j])
CIRCLE = np.exp(2j * np.pi * (np.arange(256) + 0.5) / 256) / math.cos(math.pi / 256) / 2  # of diameter 1
FLIPPED_X, FLIPPED_Y = 1 << 31, 1 << 30
NEAR = 1e-6  # cells; less than this is rounding


class Shape(NamedTuple):
    points: Points
    filled: bool

    def frame(self) -> Frame:
        """The cells that it reaches into."""
        top, left = math.floor(self.points.imag.min() + NEAR), math.floor(self.points.real.min() + NEAR)
        bottom, right = math.ceil(self.points.imag.max() - NEAR), math.ceil(self.points.real.max() - NEAR)
        return Frame(top, left, max(bottom - top, 1), max(right - left, 1))


class Projection:
    """How a map's pixels become cells."""

    def __init__(self, document: Node) -> None:
        self.isometric = document["orientation"] == "isometric"
        self._document = document

    @property
    def cell(self) -> complex:
        size = _pair(self._document, "tilewidth", "tileheight")
        if min(size.real, size.imag) < 1:
            raise InputError("its tilewidth and tileheight must be at least 1, to place shapes on cells")
        return size

    def shapes(self, node: Node, tile: Tile | None, offset: complex) -> list[Shape]:
        """An object, in cells. Tiled turns it on the screen, around its position."""
        if tile is None:
            drawn = [Shape(self._to_screen(_outline(node)), not node.get("polyline"))]
        elif self.isometric:  # the picture stands upright, on the cell above its position
            drawn = [Shape(self._to_screen((SQUARE - 1 - 1j) * self.cell.imag), True)]
        else:
            drawn = _tile_object(node, tile, self.cell)
        position = self._to_screen(np.array([_pair(node, "x", "y")])) + offset
        return [Shape(self._to_cells(each.points * _turn(node) + position), each.filled) for each in drawn]

    def fits_cell(self, tile: Tile) -> bool:
        """Whether a tile's collision shapes span the center of its cell, and no other center."""
        if self.isometric or not {"tilewidth", "tileheight"} <= self._document.keys():
            return True
        shapes = _tile_object({}, tile, self.cell, "bottomleft")
        points = self._to_cells(np.concatenate([each.points for each in shapes])) + 1j
        return all(-0.5 < axis.min() <= 0.5 <= axis.max() < 1.5 for axis in (points.real, points.imag))

    def _to_screen(self, points: Points) -> Points:
        """An isometric map measures both of its axes in tile heights."""
        if not self.isometric:
            return points
        return _scaled(points * (1 + 1j), self.cell / self.cell.imag / 2)

    def _to_cells(self, points: Points) -> Points:
        cells = _scaled(points, complex(1 / self.cell.real, 1 / self.cell.imag))
        if not np.abs(cells).max() <= FARTHEST:
            raise InputError(f"a shape reaches more than {FARTHEST:,} cells away")
        return cells * (1 - 1j) if self.isometric else cells


def _pair(node: Node, x: str, y: str, default: complex = 0) -> complex:
    return complex(number(node, x, default.real), number(node, y, default.imag))


def _scaled(points: NDArray[np.inexact], by: complex) -> Points:
    return np.asarray(points.real * by.real + 1j * points.imag * by.imag)


def _turn(node: Node) -> complex:
    return cmath.rect(1, math.radians(number(node, "rotation")))


def _outline(node: Node) -> Points:
    """From the object's position, before it is turned."""
    if corners := children(node, "polygon") or children(node, "polyline"):
        return np.array([_pair(each, "x", "y") for each in corners])
    size = _pair(node, "width", "height")
    if node.get("ellipse"):
        return _scaled(CIRCLE, size) + size / 2
    if node.get("capsule"):
        side = min(size.real, size.imag)
        halves = np.sign(CIRCLE.real) + 1j * np.sign(CIRCLE.imag)
        return CIRCLE * side + _scaled(halves, (size - side * (1 + 1j)) / 2) + size / 2
    return _scaled(SQUARE, size)


def _tile_object(node: Node, tile: Tile, cell: complex, alignment: str | None = None) -> list[Shape]:
    """The tile's collision shapes or else its whole picture, stretched and flipped as the object is."""
    own = _pair(tile.node, "imagewidth", "imageheight", _pair(tile.tileset, "tilewidth", "tileheight", cell))
    own = _pair(tile.node, "width", "height", own)
    own = complex(max(own.real, 1), max(own.imag, 1))
    size, gid = _pair(node, "width", "height") or own, int(number(node, "gid"))
    if (alignment := alignment or str(tile.tileset.get("objectalignment", "unspecified"))) == "unspecified":
        alignment = "bottomleft"
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
    stretch = complex(size.real / own.real, size.imag / own.imag)
    flip = complex(-1 if gid & FLIPPED_X else 1, -1 if gid & FLIPPED_Y else 1)
    center = own / 2 - complex(across * own.real, down * own.imag) + _pair(child(tile.tileset, "tileoffset"), "x", "y")
    shapes = []
    for each in tile.shapes or [{"width": own.real, "height": own.imag}]:
        points = _outline(each) * _turn(each) + _pair(each, "x", "y")
        shapes.append(Shape(_scaled(_scaled(points - own / 2, flip) + center, stretch), not each.get("polyline")))
    return shapes


def paint(walls: Mask, frame: Frame, shapes: list[Shape]) -> int:
    """Make a wall of each cell whose center is in a shape.

    A line, or a shape too thin to hold a center, takes the cells that it crosses. Returns how many of those did so.
    """
    work = thin = 0
    for shape in shapes:
        whole = shape.frame()
        top, left = max(whole.top, frame.top), max(whole.left, frame.left)
        height = min(whole.top + whole.height, frame.top + frame.height) - top
        width = min(whole.left + whole.width, frame.left + frame.width) - left
        if height <= 0 or width <= 0:
            continue
        work += (cost := height * width + 40 * len(shape.points) * (height + width))
        checks.integer("the number of cells under all shapes", work, 0, 4 * MAX_CELLS, limit=True)
        memory.require(3 * cost)
        points = shape.points - complex(left, top)
        cells = _inside(points, height, width) if shape.filled else None
        if cells is None or not cells.any():
            cells = _crossed(points, shape.filled, height, width)
            if shape.filled and (height, width) != whole[2:] and min(whole[2:]) > 1:
                continue  # a shape beside the map, which only laps over its edge
            thin += bool(cells.any())
        walls[top - frame.top :, left - frame.left :][:height, :width] |= cells
    return thin


def _inside(points: Points, height: int, width: int) -> Mask:
    """A center is inside if an odd number of edges pass to its left."""
    starts, ends, centers = points, np.roll(points, 1), np.arange(height) + 0.5 + NEAR
    rows, edges = np.nonzero((starts.imag <= centers[:, None]) != (ends.imag <= centers[:, None]))
    start, step = starts[edges], (ends - starts)[edges]
    across = start.real + (centers[rows] - start.imag) / step.imag * step.real
    flips = np.zeros((height, width + 1), np.bool_)
    np.logical_xor.at(flips, (rows, np.ceil(across - 0.5 - 2 * NEAR).clip(0, width).astype(np.intp)), True)
    return np.logical_xor.accumulate(flips, axis=1)[:, :width]


def _crossed(points: Points, closed: bool, height: int, width: int) -> Mask:
    """Each edge is cut at the grid's lines, and the middle of each piece names a cell."""
    cells = np.zeros((height, width), np.bool_)
    if closed:  # drawn in a little, so that an edge on a grid line counts for the inner side
        points = np.append(points, points[0]) * (1 - NEAR) + points.mean() * NEAR
    for start, step in zip(points[:-1], np.diff(points), strict=True):
        axes = (start.real, step.real, width), (start.imag, step.imag, height)
        cuts = [(np.arange(count + 1) - at) / by for at, by, count in axes if abs(by) > NEAR]
        times = np.unique(np.concatenate([[0, 1], *cuts]).clip(0, 1))
        middles = start + step * (times[:-1] + times[1:]) / 2
        rows, cols = np.floor(middles.imag).astype(np.int64), np.floor(middles.real).astype(np.int64)
        within = (rows >= 0) & (rows < height) & (cols >= 0) & (cols < width)
        cells[rows[within], cols[within]] = True
    return cells
