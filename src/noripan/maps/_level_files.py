"""Save levels. Each format is in its own module, which is imported when a file of its kind is asked for."""

from pathlib import Path

from noripan._core import files
from noripan._core.errors import InputError
from noripan.maps._level_things import Content

FORMATS = ("json", "tmx", "tmj", "ldtk", "png")


def suffix_of(path: files.PathLike) -> str:
    files.require_path(path)
    if (suffix := Path(path).suffix.lower())[1:] not in FORMATS:
        raise InputError(f"cannot tell a level format from the name {path}: use .{', .'.join(FORMATS)}")
    return suffix


def save(level: Content, path: files.PathLike) -> None:
    content = encoded(level, suffix := suffix_of(path))
    with files.replacing(path) as file:
        file.write(content)
        if suffix in (".tmx", ".tmj"):
            from noripan.maps import _tiled_write

            _tiled_write.write_tileset_image(Path(path).parent)


def encoded(level: Content, suffix: str, *, embed_image: bool = False) -> bytes:
    if suffix == ".json":
        from noripan.maps import _level_json

        return _level_json.encoded(level)
    if suffix == ".ldtk":
        from noripan.maps import _ldtk

        return _ldtk.encoded(level)
    if suffix == ".png":
        from noripan.maps import _level_picture

        return _level_picture.encoded(level)
    from noripan.maps import _tiled_write

    return _tiled_write.encoded_level(level, suffix, embed_image=embed_image)
