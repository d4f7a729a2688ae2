"""Write more maps than fit in memory to one file."""

import math
import shutil
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from noripan._core import files
from noripan._core.arrays import Mask
from noripan._core.errors import InputError, LimitError
from noripan.maps import _npy

Chunks = Iterable[tuple[list[int], Mask]]


def write_chunks(path: Path, shape: tuple[int, int, int], chunks: Chunks) -> None:
    """Write stacks of maps, each with its items' indexes, that add up to `shape`."""
    suffix = path.suffix.lower()
    if suffix == ".npy":
        _write_array(path, shape, chunks)
    elif suffix == ".png":
        _write_sheet(path, shape, chunks)
    else:
        raise InputError(f"{path} cannot hold {shape[0]:,} maps: use .npy, or .png for a contact sheet")


def _write_array(path: Path, shape: tuple[int, int, int], chunks: Chunks) -> None:
    with files.replacing(path) as file:
        if (size := math.prod(shape)) > (free := shutil.disk_usage(path.parent).free):
            raise LimitError(
                f"{path} would take {size / 2**20:,.0f} MiB, and its disk has {free / 2**20:,.0f} MiB free"
            )
        _npy.write_header(file, shape)
        for _, stack in chunks:
            file.write(stack.data)


def _write_sheet(path: Path, shape: tuple[int, int, int], chunks: Chunks) -> None:
    from noripan._core import pictures
    from noripan.maps import _png

    pictures.require_room(*shape)
    with files.replacing(path) as file:
        indexes, stacks = zip(*chunks, strict=True)
        _png.write_sheet(file, np.concatenate(stacks), [str(index) for part in indexes for index in part])
