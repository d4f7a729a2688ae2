"""Maps as NumPy files."""

import tokenize
from typing import BinaryIO

import numpy as np

from noripan._core import arrays, files, memory
from noripan._core.arrays import Mask
from noripan._core.errors import InputError

PAST_THE_END = 8  # Windows has "not enough memory" to map more than a file holds


def read(path: files.PathLike) -> Mask:
    """The file is mapped, so nothing is allocated on its header's word alone."""
    try:
        stored = np.lib.format.open_memmap(path, mode="r")
    except OSError as error:
        if getattr(error, "winerror", None) == PAST_THE_END:
            raise InputError(f"{path} is damaged: it is shorter than its header says") from None
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    except (ValueError, OverflowError, TypeError, SyntaxError, tokenize.TokenError) as error:
        raise InputError(f"{path} is damaged, or is not a .npy file of plain numbers ({error})") from None
    values = np.asarray(stored)
    if values.dtype.kind == "f":
        memory.require(4 * values.size)
        if not ((values == 0) | (values == 1)).all():
            raise InputError(f"{path} holds floats other than 0 and 1; save a bool array in which True is a wall")
        values = values == 1
    grids = arrays.grids(str(path), values, batched=True)
    walls: Mask = np.not_equal(grids, 0, out=memory.empty(grids.shape, np.bool_))
    return walls


def write_header(file: BinaryIO, shape: tuple[int, ...]) -> None:
    np.lib.format.write_array_header_1_0(file, {"descr": "|b1", "fortran_order": False, "shape": shape})


def write(walls: Mask, path: files.PathLike) -> None:
    with files.replacing(path) as file:
        write_header(file, walls.shape)
        file.write(walls.data)
