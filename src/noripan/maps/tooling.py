"""What the commands and runs need of maps, and users do not. Nothing here is promised to stay."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from noripan._core import files
from noripan._core.arrays import Array, Mask
from noripan.maps._caves import caves
from noripan.maps._chunks import KINDS as CHUNK_KINDS
from noripan.maps._files import SUFFIXES, TILED, save, suffix_of
from noripan.maps._filter import LEVEL_METRICS, METRICS, Search, parse_condition
from noripan.maps._level import Level, level_of
from noripan.maps._level_files import FORMATS as LEVEL_FORMATS
from noripan.maps._level_files import encoded
from noripan.maps._level_files import suffix_of as level_suffix_of
from noripan.maps._level_json import content_of as level_content
from noripan.maps._level_maker import LevelMaker
from noripan.maps._level_things import TILESET_IMAGE, things_of
from noripan.maps._maze import maze
from noripan.maps._measure import blocked
from noripan.maps._populate import BIASES, kinds_of
from noripan.maps._rooms import rooms
from noripan.maps._scatter import scatter
from noripan.maps._streams import Chunks, write_chunks
from noripan.maps._text import to_text

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["CHUNK_KINDS", "METRICS", "Chunks", "Search", "blocked", "suffix_of", "to_text", "write_chunks"]
__all__ += ["parse_condition"]
__all__ += ["BIASES", "LEVEL_FORMATS", "LEVEL_METRICS", "TILESET_IMAGE", "LevelMaker", "kinds_of", "level_content"]
__all__ += ["level_of", "level_suffix_of"]

FORMATS = tuple(suffix[1:] for suffix in SUFFIXES)
LOCK_LETTERS = "abcdefhijklmnopqrtuvwxyz"
KINDS: dict[str, Callable[..., Mask]] = {"scatter": scatter, "caves": caves, "rooms": rooms, "maze": maze}


def save_to_look_at(walls: Mask, path: Path) -> None:
    """As `save`, with a picture made large enough to see."""
    scale = None
    if suffix_of(path) == ".png":
        from noripan.maps import _png

        scale = _png.fitting_scale(walls.shape)
    save(walls, path, scale=scale)


def stage(item: Any, path: Path, *, embed_image: bool) -> None:
    """Write a map or a level into a scratch folder. With `embed_image`, a .tmx file needs no other beside it."""
    if path.suffix in TILED and embed_image and not isinstance(item, Level):
        from noripan.maps import _tiled_write

        path.write_bytes(_tiled_write.encoded(item, path.suffix, None, None, embed_image=True))
    elif not isinstance(item, Level):
        save_to_look_at(item, path)
    elif path.suffix == ".tmj":
        item.save(path)
    else:
        path.write_bytes(encoded(item, path.suffix, embed_image=embed_image))


def level_text(level: Level) -> str:
    """S is the start and G the goal, a small letter is a key and its capital the door, and a digit is a spawn."""
    rows, names = [list(row) for row in to_text(level.walls).split()], list(level.spawns)
    for thing in things_of(level):
        if thing.lock is None:
            letter = str((names.index(thing.name) + 1) % 10) if thing.kind == "spawn" else thing.kind[0].upper()
        else:
            letter = LOCK_LETTERS[thing.lock % len(LOCK_LETTERS)]
        for row, col in thing.cells:
            rows[row][col] = letter.upper() if thing.kind == "door" else letter
    return "".join("".join(row) + "\n" for row in rows)


def level_sheet(levels: Sequence[Level], captions: Sequence[str]) -> "Image":
    from noripan.maps import _level_picture

    return _level_picture.sheet(levels, captions)


def write_level_sheet(path: Path, levels: Sequence[Level], captions: Sequence[str]) -> None:
    from noripan.maps import _png

    with files.replacing(path) as file:
        _png.save(level_sheet(levels, captions), file, "figure 1")


def contact_sheet(stack: Mask, captions: Sequence[str]) -> "Image":
    from noripan.maps import _png

    return _png.contact_sheet(stack, captions)


def write_regions(path: Path, walls: Mask, cut_off: Array) -> None:
    from noripan.maps import _png

    _png.write_regions(path, walls, cut_off)
