"""The layers of a Tiled map, taken out of their groups, and the tiles that they hold."""

import base64
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noripan._core import checks, memory
from noripan._core.errors import InputError, LimitError
from noripan.maps._tiled_marks import GID_BITS, mark_of
from noripan.maps._tiled_parse import Node, children, number

Gids = NDArray[np.uint32]

MAX_CELLS = 4 * checks.MAX_SIDE**2  # in all layers
MAX_DEPTH = 100
BLOCK = 1 << 20  # cells that are counted in one step


class Frame(NamedTuple):
    """A rectangle of cells, in Tiled's coordinates."""

    top: int
    left: int
    height: int
    width: int


class Layer(NamedTuple):
    """A layer of tiles or objects, with what it inherits from its groups."""

    node: Node
    names: tuple[str, ...]  # of its groups, and last its own
    wall: bool | None
    offset: complex  # in pixels

    def __str__(self) -> str:
        return repr("/".join(self.names)[-80:])

    @property
    def has_tiles(self) -> bool:
        return self.node.get("type") == "tilelayer"

    def is_called(self, name: str) -> bool:
        """By its own name, or a path such as "Level 1/Walls"."""
        return name in (self.names[-1], "/".join(self.names))

    def is_in(self, group: str) -> bool:
        return group in self.names[:-1] or "/".join(self.names).startswith(f"{group}/")


def layers_of(group: Layer) -> Iterator[Layer]:
    if len(group.names) > MAX_DEPTH:
        raise InputError("its groups are nested too deeply")
    for node in children(group.node, "layers"):
        wall = mark_of(node, named=True)
        offset = group.offset + complex(number(node, "offsetx"), number(node, "offsety"))
        layer = Layer(node, (*group.names, str(node.get("name", ""))), group.wall if wall is None else wall, offset)
        if node.get("type") in ("tilelayer", "objectgroup"):
            yield layer
        yield from layers_of(layer)


def require_few(cells: int) -> None:
    checks.integer("the number of tiles in all layers", cells, 0, MAX_CELLS, limit=True)


def around(frames: list[Frame]) -> Frame:
    top, left = min(each.top for each in frames), min(each.left for each in frames)
    bottom, right = max(each.top + each.height for each in frames), max(each.left + each.width for each in frames)
    return Frame(top, left, bottom - top, right - left)


def drawn_parts(document: Node, layers: list[Layer]) -> list[Frame]:
    """Where an infinite map has tiles. Tiled pads its chunks, and does not keep such a map's size up to date."""
    chunks = [(layer, *each) for layer in layers for each in _chunks(layer)]
    require_few(sum(frame.height * frame.width for _, frame, _ in chunks))
    if chunks and (whole := around([each[1] for each in chunks])) == (0, 0, *map(document.get, ("height", "width"))):
        return [whole]
    parts = []
    for layer, frame, data in chunks:
        cells = _decoded(layer, data, frame)
        if len(rows := np.flatnonzero(cells.any(1)).tolist()):
            cols = np.flatnonzero(cells.any(0)).tolist()
            parts.append(
                Frame(frame.top + rows[0], frame.left + cols[0], rows[-1] - rows[0] + 1, cols[-1] - cols[0] + 1)
            )
    return parts


def _chunks(layer: Layer) -> Iterator[tuple[Frame, Any]]:
    for chunk in children(layer.node, "chunks"):
        size = checks.size(chunk.get("height"), chunk.get("width"))
        yield Frame(int(number(chunk, "y")), int(number(chunk, "x")), *size), chunk.get("data")


def gids(layer: Layer, frame: Frame, infinite: bool) -> Gids:
    if not infinite:
        return _decoded(layer, layer.node.get("data"), frame)
    memory.require(8 * frame.height * frame.width)
    cells = np.zeros((frame.height, frame.width), np.uint32)
    for part, data in _chunks(layer):
        rows, cols = np.nonzero(chunk := _decoded(layer, data, part))
        cells[rows + (part.top - frame.top), cols + (part.left - frame.left)] = chunk[rows, cols]
    return cells


def counted(cells: Gids) -> Counter[int]:
    """How often each tile occurs, and under 0 how many cells are empty."""
    counts: Counter[int] = Counter()
    for start in range(0, cells.size, BLOCK):
        found, times = np.unique(cells.ravel()[start : start + BLOCK], return_counts=True)
        counts.update(dict(zip(found.tolist(), times.tolist(), strict=True)))
    return counts


def _decoded(layer: Layer, data: Any, frame: Frame) -> Gids:
    name, height, width = f"the layer {layer}", frame.height, frame.width
    memory.require(20 * (cells := height * width))
    if layer.node.get("encoding") == "base64":
        values = np.frombuffer(_unpacked(name, data, layer.node.get("compression"), 4 * cells), "<u4")
    else:
        values = _numbers(name, data)
    if len(values) != cells:
        raise InputError(f"{name} has {len(values):,} tiles, and a {width}x{height} map needs {cells:,}")
    plain: Gids = values & GID_BITS
    return plain.reshape(height, width)


def _numbers(name: str, data: Any) -> Gids:
    try:
        if isinstance(data, str):
            data = [int(word) for word in data.replace(",", " ").split()]
        if all(type(each) is int and 0 <= each < 2**32 for each in data):
            return np.array(data, np.uint32)
    except (ValueError, TypeError):
        pass
    raise InputError(f"{name} must hold tile numbers from 0 to {2**32 - 1}")


def _unpacked(name: str, data: Any, compression: Any, size: int) -> bytes:
    """Never more than the map's size, whatever the stream would expand to."""
    if compression not in (None, "", "zlib", "gzip", "zstd"):
        raise InputError(f"{name} is compressed by {checks.shown(compression)}, and not by zlib, gzip or zstd")
    try:
        raw = base64.b64decode("".join(str(data).split()), validate=True)
        if compression:
            raw = (_from_zstd if compression == "zstd" else _from_zlib)(raw, size + 1)
    except (ValueError, zlib.error) as error:
        raise InputError(f"{name} is damaged: {error}") from None
    if len(raw) > size:
        raise LimitError(f"{name} expands past the {size // 4:,} tiles of its map")
    return raw[: len(raw) // 4 * 4]


def _from_zlib(packed: bytes, most: int) -> bytes:
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # or gzip's header
    raw = stream.decompress(packed, most)
    if len(raw) < most and not stream.eof:
        raise ValueError("it is cut short")
    return raw


def _from_zstd(packed: bytes, most: int) -> bytes:
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True).read(most)
    except zstandard.ZstdError as error:
        raise ValueError(error) from None
