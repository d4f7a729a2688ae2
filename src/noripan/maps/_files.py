"""Load and save maps. Each format is in its own module, which is imported when a file of its kind is met."""

from collections.abc import Iterable
from pathlib import Path

from numpy.typing import ArrayLike

from noripan._core import arrays, checks, files, memory, tables
from noripan._core.arrays import Mask
from noripan._core.errors import InputError
from noripan._core.files import PathLike

TEXT, TILED = (".txt", ".csv", ".tsv", ".map"), (".tmx", ".tmj", ".json")
SUFFIXES = (*TEXT, ".npy", ".png", *TILED)


@memory.guarded
def load(
    path: PathLike,
    *,
    wall_tiles: Iterable[str | int] | None = None,
    layer: str | None = None,
    scale: int | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> Mask:
    """Read a map, in the format that its suffix names.

    Parameters
    ----------
    path : str or os.PathLike
        A .txt, .csv, .tsv, .map, .npy, .png, .tmx, .tmj or .json file.
    wall_tiles : iterable of str or int, optional
        The tiles of a text or Tiled file that are walls. All others are then floor.
    layer : str, optional
        The one layer of a Tiled file to read.
    scale : int, optional
        The side of a cell in a picture, in pixels.
    encoding : str, optional
        The encoding of a text or Tiled file, such as "cp1251". By default it is detected.
    header : bool, optional
        Whether a table has labels to leave out: a first row of column names, a first column of row numbers, or both.
        By default clear labels are left out, and doubtful ones are read as cells with a `UserWarning`.

    Returns
    -------
    numpy.ndarray of bool
        The map, with True for a wall. A .npy file may hold a stack of them.
    """
    suffix = suffix_of(path)
    _refuse_unused(suffix, wall_tiles=(wall_tiles, TEXT + TILED), layer=(layer, TILED), scale=(scale, (".png",)))
    _refuse_unused(suffix, header=(header, TEXT))
    if wall_tiles is not None and not isinstance(wall_tiles, Iterable):
        raise InputError(f"wall_tiles must be a list of tiles, such as [2, 5] or '#T', not {checks.shown(wall_tiles)}")
    tiles = None if wall_tiles is None else {str(tile) for tile in wall_tiles}
    if suffix in TEXT:
        from noripan.maps import _text

        return _text.read(path, tiles, tables.checked_header(header), encoding)
    if suffix in TILED:
        from noripan.maps import _tiled_read

        return _tiled_read.read(path, tiles, layer, encoding)
    if suffix == ".png":
        from noripan.maps import _png

        return _png.read(path, scale)
    from noripan.maps import _npy

    return _npy.read(path)


@memory.guarded
def save(
    walls: ArrayLike,
    path: PathLike,
    *,
    start: checks.Cell | None = None,
    goal: checks.Cell | None = None,
    scale: int | None = None,
) -> None:
    """Write a map, whole or not at all, in the format that the suffix names.

    Parameters
    ----------
    walls : array_like
        A grid in which any nonzero cell is a wall. A .npy file also takes a stack.
    path : str or os.PathLike
        The file. A Tiled map gets a tileset image beside it.
    start, goal : (int, int), optional
        The cells of a Tiled map's start and goal objects. By default they are far apart.
    scale : int, optional
        The side of a cell in a picture, in pixels. The default is one.
    """
    suffix = suffix_of(path)
    _refuse_unused(suffix, start=(start, TILED), goal=(goal, TILED), scale=(scale, (".png",)))
    grid = arrays.nonzero(arrays.grids("walls", walls, batched=suffix == ".npy")).astype(bool, copy=False)
    if suffix in TEXT:
        from noripan.maps import _text

        _text.write(grid, path, suffix)
    elif suffix in TILED:
        from noripan.maps import _tiled_write

        _tiled_write.write(grid, Path(path), start, goal)
    elif suffix == ".png":
        from noripan.maps import _png

        _png.write(grid, path, 1 if scale is None else scale)
    else:
        from noripan.maps import _npy

        _npy.write(grid, path)


def suffix_of(path: PathLike) -> str:
    files.require_path(path)
    if (suffix := Path(path).suffix.lower()) not in SUFFIXES:
        raise InputError(f"cannot tell a map format from the name {path}: use {', '.join(SUFFIXES)}")
    return suffix


def _refuse_unused(suffix: str, **options: tuple[object, tuple[str, ...]]) -> None:
    for name, (value, suffixes) in options.items():
        if value is not None and suffix not in suffixes:
            raise InputError(f"{name} is for {', '.join(suffixes)} files, not {suffix}")
