"""A job's arrays as Arrow columns, and back.

A number, a truth or a string for each item is a plain column. An array of numbers is a list in row-major order. All
else is its bytes, and bools go 8 to a byte with the first in the high bit.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from noripan._core import checks
from noripan._core.arrays import Array
from noripan._core.errors import InputError

TEXT = "str"
NUMBERS = ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "float32", "float64")


class Layout(NamedTuple):
    """What one item holds in a column."""

    dtype: str
    shape: tuple[int, ...] = ()

    @classmethod
    def of(cls, values: Array) -> "Layout":
        return cls(TEXT if values.dtype == object else values.dtype.name, values.shape[1:])

    @property
    def is_metric(self) -> bool:
        return not self.shape and self.dtype in (*NUMBERS, "bool")

    @property
    def is_list(self) -> bool:
        return bool(self.shape) and self.dtype in NUMBERS and self.dtype != "uint8"

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        bits = 1 if self.dtype == "bool" else 1024 if self.dtype == TEXT else 8 * np.dtype(self.dtype).itemsize
        return -(-math.prod(self.shape) * bits // 8)

    def __str__(self) -> str:
        return f"{self.dtype} of shape {self.shape}" if self.shape else self.dtype


def checked(name: str, given: Any, count: int) -> Array:
    """A column as an array in the machine's byte order. Strings are objects."""
    is_text = isinstance(given, list | tuple) and given and all(isinstance(each, str) for each in given)
    try:
        values = np.array(given, object) if is_text else np.asarray(given)
    except ValueError:
        raise InputError(f"the items of the column {name} must all have one shape") from None
    if values.shape[:1] != (count,):
        raise InputError(f"the column {name} must have a row for each of {count} items, not the shape {values.shape}")
    if values.dtype.kind in "UTO" and values.ndim == 1 and all(isinstance(each, str) for each in values):
        return values.astype(object)
    if values.dtype.kind not in "biufcmM" or 0 in values.shape[1:] or np.ma.is_masked(given):
        raise InputError(
            f"the column {name} must hold strings, or numbers or bools in a shape that is not empty, with none masked; "
            f"its first is {checks.shown(values[0] if count else values)}"
        )
    return values.astype(values.dtype.newbyteorder("="), copy=False)


def to_table(columns: Mapping[str, Array]) -> pa.Table:
    return pa.table({name: _to_arrow(values) for name, values in columns.items()})


def _to_arrow(values: Array) -> pa.Array:
    """Buffers are wrapped by hand because `pa.array` would import pandas, for half a second and 50 MB."""
    layout, count = Layout.of(values), len(values)
    if layout.dtype == TEXT:
        return pa.array(values.tolist(), pa.string())
    rows = values.reshape(count, math.prod(layout.shape))
    if layout.is_list:
        kind = pa.list_(pa.field("element", pa.from_numpy_dtype(values.dtype)), rows.shape[1])  # as Parquet names it
        return pa.FixedSizeListArray.from_arrays(_to_arrow(rows.ravel()), type=kind)
    if layout.is_metric:
        data = np.packbits(values, bitorder="little") if layout.dtype == "bool" else values.copy()
        return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), count, [None, pa.py_buffer(data)])
    data = np.packbits(rows, axis=1) if layout.dtype == "bool" else rows.copy().view(np.uint8)
    return pa.Array.from_buffers(pa.binary(data.shape[1]), count, [None, pa.py_buffer(np.ascontiguousarray(data))])


def from_arrow(column: pa.ChunkedArray, layout: Layout) -> Array:
    array, cells = column.combine_chunks(), math.prod(layout.shape)
    try:
        if layout.is_metric or layout.dtype == TEXT:
            values = array.to_numpy(zero_copy_only=False)
        elif layout.is_list:
            values = array.flatten().to_numpy()
        else:
            data = bytes_of(array)
            is_bits = layout.dtype == "bool" and data.shape[1] == -(-cells // 8)
            values = np.unpackbits(data, axis=1, count=cells).view(np.bool_) if is_bits else data.view(layout.dtype)
        shaped: Array = values.reshape(len(array), *layout.shape)
    except (AttributeError, TypeError, ValueError):
        raise InputError(f"the run's rows do not hold the {layout} that its manifest names") from None
    return shaped


def bytes_of(array: pa.Array) -> Array:
    """A row for each item of a column of so many bytes."""
    width = array.type.byte_width
    return np.frombuffer(array.buffers()[1], np.uint8, len(array) * width, array.offset * width).reshape(-1, width)


def metrics_of(schema: pa.Schema) -> list[str]:
    """The columns that hold one number or truth for each item."""
    return [each.name for each in schema if pa.types.is_primitive(each.type) and each.name != "index"]
