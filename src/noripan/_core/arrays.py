"""Turn what users pass into the contiguous arrays that kernels read, with no value changed."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from noripan._core import memory
from noripan._core.checks import MAX_SIDE
from noripan._core.errors import InputError, LimitError
from noripan._core.values import shown

Array = NDArray[Any]
Mask = NDArray[np.bool_]

CELLS_A_COPY = 1 << 23


def integers(name: str, value: Any) -> Array:
    """An integer or bool array of any shape and layout."""
    if type(value) is np.ndarray:
        array = value
    elif np.ma.is_masked(value) if isinstance(value, np.ndarray) else False:
        raise InputError(f"{name} has masked cells; give them a value with .filled()")
    else:
        array = _from_lists(name, value)
    if array.dtype.kind not in "biu":
        if array.size == 0:
            return array.astype(np.int64)
        raise InputError(f"{name} must hold integers of up to 64 bits or bools, not {array.dtype.name}")
    return array


def numbers(name: str, value: Any) -> Array:
    """An array of integers or floats, of any shape and layout."""
    if isinstance(value, np.ndarray) and np.ma.is_masked(value):
        raise InputError(f"{name} has masked cells; give them a value with .filled()")
    if (array := _from_lists(name, value)).dtype.kind not in "biuf":
        raise InputError(f"{name} must hold numbers, not {array.dtype.name}")
    return array


def _from_lists(name: str, value: Any) -> Array:
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"{name} is ragged: its rows must all have the same length") from None
    if array.dtype.kind == "f" and isinstance(value, list | tuple) and array.size and array.max() >= 2**63:
        # NumPy reads a mix of small integers and ones past int64 as floats.
        exact = np.array(value, dtype=object)
        if all(isinstance(each, int | np.integer) and each >= 0 for each in exact.flat):
            return exact.astype(np.uint64)
    return array


def grids(name: str, value: Any, *, batched: bool = False, max_side: int = MAX_SIDE) -> Array:
    """One grid, or with `batched` a grid or a stack of them, in any layout."""
    array = integers(name, value)
    shape = array.shape
    if len(shape) != 2 and not (batched and len(shape) == 3):
        wanted = "(height, width) or (count, height, width)" if batched else "(height, width)"
        raise InputError(f"{name} must have the shape {wanted}, not {shape}")
    if array.size == 0:
        raise InputError(f"{name} is empty: its shape is {shape}")
    if shape[-1] > max_side or shape[-2] > max_side:
        raise LimitError(f"{name} is {shape[-1]}x{shape[-2]}, past the limit of {max_side}x{max_side}")
    return array


def comparable(array: Array) -> Array:
    """For kernels that only compare cells with each other and with 0, where sign and byte order make no difference."""
    flags = array.flags
    if flags.c_contiguous and flags.aligned:
        return array
    return copied(array, array.dtype)


def copied(array: Array, dtype: DTypeLike) -> Array:
    """A new contiguous array. A large one is copied in parts, because Ctrl-C cannot stop NumPy."""
    copy = memory.empty(array.shape, dtype)
    _copy(array, copy)
    return copy


def _copy(source: Array, target: Array) -> None:
    if source.size <= CELLS_A_COPY:
        target[...] = source
    elif len(source) == 1:
        _copy(source[0], target[0])
    else:
        half = len(source) // 2
        _copy(source[:half], target[:half])
        _copy(source[half:], target[half:])


def nonzero(array: Array) -> Array:
    """A byte for each cell that is nonzero where the cell is."""
    if array.itemsize == 1:
        return comparable(array)
    return copied(array, np.bool_)


def within(name: str, array: Array, low: int, high: int, dtype: DTypeLike) -> Array:
    """The values as a contiguous array of `dtype`, which may be `array` itself."""
    if array.size:
        memory.require(array.size * np.dtype(dtype).itemsize)
        least, most = int(array.min()), int(array.max())
        if least < low or most > high:
            raise InputError(f"{name} must hold values from {low} to {high}, not {least if least < low else most}")
    return comparable(array) if array.dtype == dtype else copied(array, dtype)


def cell_list(name: str, value: Any) -> NDArray[np.int32]:
    """Rows of (row, col). A number that is too large becomes the largest that fits, for the kernel to refuse."""
    cells = integers(name, list(value) if isinstance(value, set | frozenset) else value)
    if cells.shape == (0,):
        cells = cells.reshape(0, 2)
    if cells.ndim != 2 or cells.shape[1] != 2 or cells.dtype.kind == "b":
        raise InputError(f"{name} must be a list of (row, col) pairs, such as [(0, 0)], not {shown(value)}")
    return np.ascontiguousarray(cells.astype(float).clip(-(2**31), 2**31 - 1), np.int32)


def frozen(array: Array) -> Array:
    array.flags.writeable = False
    return array
