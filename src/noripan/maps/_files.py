"""Maps as text, NumPy files and pictures."""

import math
import shutil
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from noripan._core import files
from noripan._core.arrays import Mask
from noripan._core.errors import InputError, LimitError

FLOOR, WALL = (236, 230, 216), (52, 61, 78)


def to_text(walls: Mask) -> str:
    """A line for each row, with '#' for a wall and '.' for floor."""
    text = np.full((len(walls), walls.shape[1] + 1), ord("\n"), np.uint8)
    text[:, :-1] = np.where(walls, np.uint8(ord("#")), np.uint8(ord(".")))
    return text.tobytes().decode()


def write_stream(path: Path, shape: tuple[int, ...], chunks: Iterable[Mask], first: int) -> None:
    """Write stacks of maps that add up to `shape`, the first of them being item `first`."""
    suffix = path.suffix.lower()
    if suffix == ".npy":
        _write_array(path, shape, chunks)
    elif suffix == ".png":
        _write_sheet(path, shape, chunks, first)
    else:
        raise InputError(f"cannot tell a format from {path}: use .npy or .png")


def _write_array(path: Path, shape: tuple[int, ...], chunks: Iterable[Mask]) -> None:
    with files.replacing(path) as file:
        if (size := math.prod(shape)) > (free := shutil.disk_usage(path.parent).free):
            raise LimitError(
                f"{path} would take {size / 2**20:,.0f} MiB, and its disk has {free / 2**20:,.0f} MiB free"
            )
        np.lib.format.write_array_header_1_0(file, {"descr": "|b1", "fortran_order": False, "shape": shape})
        for chunk in chunks:
            file.write(chunk.data)


def _write_sheet(path: Path, shape: tuple[int, ...], chunks: Iterable[Mask], first: int) -> None:
    from noripan._core import pictures

    count = math.prod(shape[:-2])
    pictures.require_room(count, *shape[-2:])
    with files.replacing(path) as file:
        captions = [str(first + index) for index in range(count)]
        pictures.contact_sheet(np.concatenate(list(chunks)), (FLOOR, WALL), captions).save(file, "PNG")
