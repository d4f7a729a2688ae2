"""What the commands and runs need of maps, and users do not. Nothing here is promised to stay."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from noripan._core.arrays import Array, Mask
from noripan.maps._caves import caves
from noripan.maps._chunks import KINDS as CHUNK_KINDS
from noripan.maps._files import save, suffix_of
from noripan.maps._filter import METRICS, Condition, Search
from noripan.maps._maze import maze
from noripan.maps._measure import blocked
from noripan.maps._rooms import rooms
from noripan.maps._scatter import scatter
from noripan.maps._streams import Chunks, write_chunks
from noripan.maps._text import to_text

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["CHUNK_KINDS", "METRICS", "Chunks", "Condition", "Search", "blocked", "suffix_of", "to_text", "write_chunks"]

KINDS: dict[str, Callable[..., Mask]] = {"scatter": scatter, "caves": caves, "rooms": rooms, "maze": maze}


def save_to_look_at(walls: Mask, path: Path) -> None:
    """As `save`, with a picture made large enough to see."""
    scale = None
    if suffix_of(path) == ".png":
        from noripan.maps import _png

        scale = _png.fitting_scale(walls.shape)
    save(walls, path, scale=scale)


def contact_sheet(stack: Mask, captions: Sequence[str]) -> "Image":
    from noripan.maps import _png

    return _png.contact_sheet(stack, captions)


def write_regions(path: Path, walls: Mask, cut_off: Array) -> None:
    from noripan.maps import _png

    _png.write_regions(path, walls, cut_off)
