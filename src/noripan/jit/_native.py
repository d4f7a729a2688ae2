"""Calls of the C functions from compiled code, with every argument checked against the header.

A call goes to a named symbol and not to an address, so that a user's function can be cached. The name has the ABI
version in it.
"""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np
from llvmlite import binding, ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic, overload

from noripan._core import _kernels
from noripan._core.errors import InputError, LimitError, NoSolutionError

Function = TypeVar("Function", bound=Callable[..., Any])

BAD_ARGUMENT, NO_MEMORY, NO_SOLUTION = _kernels.BAD_ARGUMENT, _kernels.NO_MEMORY, _kernels.NO_SOLUTION
BUDGET_SPENT, MAX_SIDE = _kernels.BUDGET_SPENT, _kernels.MAX_SIDE
STALE_CACHE = -1000  # a status of our own
BYTE_POINTER = ir.IntType(8).as_pointer()

# LLVM ends the process at a symbol that it lacks. So the names of earlier versions lead here, and then to an error.
_refuse = ctypes.CFUNCTYPE(ctypes.c_int64)(lambda: STALE_CACHE)


def _symbol(name: str, version: int) -> str:
    return f"noripan_abi{version}_{name}"


for _name, _address in _kernels.ADDRESSES.items():
    binding.add_symbol(_symbol(_name, _kernels.ABI_VERSION), _address)
    for _version in range(1, _kernels.ABI_VERSION):
        binding.add_symbol(_symbol(_name, _version), ctypes.cast(_refuse, ctypes.c_void_p).value)


def compiled(function: Function) -> Function:
    return numba.njit(nogil=True)(function)  # type: ignore[no-any-return]


def inlined(function: Function) -> Function:
    """For a small function of arrays, which cost seven words each to pass."""
    return numba.njit(nogil=True, forceinline=True)(function)  # type: ignore[no-any-return]


def _item_type(base: str) -> Any:
    if base.startswith("noripan_"):
        return numba.from_dtype(getattr(_kernels, f"{base.removeprefix('noripan_')}_dtype"))
    return numba.from_dtype(np.dtype(base.removesuffix("_t")))


def _require_array(given: Any, name: str, base: str, const: bool) -> None:
    item = getattr(given, "dtype", None)
    if base == "void":
        wanted, fits = "integers or bools", isinstance(item, types.Integer | types.Boolean)
    elif base == "uint8_t":
        wanted, fits = "uint8 or bool", item in (types.uint8, types.boolean)
    else:
        wanted, fits = base.removesuffix("_t"), item == _item_type(base)
    if not isinstance(given, types.Array) or not fits:
        raise TypingError(f"{name} must be an array of {wanted}, not {given}")
    if given.layout != "C" or not given.aligned:
        raise TypingError(f"{name} must be C-contiguous and aligned, not {given}; pass a .copy() of it")
    if not const and not given.mutable:
        raise TypingError(f"{name} is read-only; change a copy of it")


def _require_number(given: Any, name: str, base: str) -> None:
    if base == "double" and not isinstance(given, types.Integer | types.Float):
        raise TypingError(f"{name} must be a number, not {given}")
    if base != "double" and not isinstance(given, types.Integer | types.Boolean):
        raise TypingError(f"{name} must be an integer, not {given}")


def _pointer(context: Any, builder: Any, given: Any, value: Any) -> Any:
    """None and an empty array of structs are null."""
    if given == types.none:
        return BYTE_POINTER(None)
    array = context.make_array(given)(context, builder, value)
    data = builder.bitcast(array.data, BYTE_POINTER)
    if isinstance(given.dtype, types.Record):
        return builder.select(cgutils.is_null(builder, array.nitems), BYTE_POINTER(None), data)
    return data


def _fits(context: Any, builder: Any, given: Any, wanted: Any, value: Any) -> Any:
    """Whether an integer keeps its value in the parameter's type."""
    if not isinstance(given, types.Integer) or not isinstance(wanted, types.Integer):
        return cgutils.true_bit
    wide = ir.IntType(65)
    narrowed = context.cast(builder, value, given, wanted)
    before = builder.sext(value, wide) if given.signed else builder.zext(value, wide)
    after = builder.sext(narrowed, wide) if wanted.signed else builder.zext(narrowed, wide)
    return builder.icmp_signed("==", before, after)


def kernel(name: str) -> Any:
    """The function `noripan_<name>`, taking arrays or None for pointers. A number out of range is a bad argument."""
    result, parameters = _kernels.SIGNATURES[name]

    @intrinsic  # type: ignore[untyped-decorator]
    def call(typing_context: Any, *arguments: Any) -> Any:
        for given, (label, base, pointer, const) in zip(arguments, parameters, strict=True):
            if not pointer:
                _require_number(given, label, base)
            elif given != types.none:
                _require_array(given, label, base, const)

        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            values, fit = [], cgutils.true_bit
            unpacked = cgutils.unpack_tuple(builder, packed[0], len(parameters))
            for given, value, (_, base, pointer, _) in zip(signature.args[0], unpacked, parameters, strict=True):
                if pointer:
                    values.append(_pointer(context, builder, given, value))
                else:
                    values.append(context.cast(builder, value, given, _item_type(base)))
                    fit = builder.and_(fit, _fits(context, builder, given, _item_type(base), value))
            returned = context.get_value_type(_item_type(result))
            prototype = ir.FunctionType(returned, [value.type for value in values])
            function = cgutils.get_or_insert_function(builder.module, prototype, _symbol(name, _kernels.ABI_VERSION))
            status = cgutils.alloca_once_value(builder, returned(BAD_ARGUMENT))
            with builder.if_then(fit, likely=True):
                builder.store(builder.call(function, values), status)
            return context.cast(builder, builder.load(status), _item_type(result), types.int64)

        return types.int64(types.StarArgTuple.from_types(arguments)), generate

    return call


@compiled
def checked(status: int, complaint: str) -> int:
    """Raise for a failure. `complaint` says what a bad argument can have been."""
    if status < 0:
        _fail(status, complaint)
    return status


@compiled
def _fail(status: int, complaint: str) -> None:
    if status == STALE_CACHE:
        raise InputError("this function was cached under an earlier Noripan; delete its .nbi and .nbc files")
    if status == NO_MEMORY:
        raise LimitError("the kernel ran out of memory")
    if status == NO_SOLUTION:
        raise NoSolutionError("the search found nothing")
    if status == BUDGET_SPENT:
        raise NoSolutionError("the search ran out of budget")
    raise InputError(complaint)


@compiled
def blank(height: int, width: int, dtype: Any) -> Any:
    """An uninitialized grid."""
    if not (0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE):
        raise InputError("a grid's sides must be from 1 to 16,384")
    return np.empty((np.int64(height), np.int64(width)), dtype)


def size(grid: Any) -> tuple[int, int]:
    """The height and width of one grid. Only compiled code can call it."""
    raise NotImplementedError


@overload(size)
def _size(grid):  # type: ignore[no-untyped-def]
    if not isinstance(grid, types.Array) or grid.ndim != 2:
        raise TypingError(f"a grid must be an array of the shape (height, width), not {grid}")

    def measure(grid):  # type: ignore[no-untyped-def]
        if not (0 < grid.shape[0] <= MAX_SIDE and 0 < grid.shape[1] <= MAX_SIDE):
            raise InputError("a grid's sides must be from 1 to 16,384")
        return grid.shape

    return measure
