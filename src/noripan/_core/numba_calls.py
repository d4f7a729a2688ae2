"""Calls of the C functions from compiled code, with every argument checked against the header.

A call goes to a named symbol and not to an address, so that a user's function can be cached, and stays good in later
releases.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np
from llvmlite import binding, ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic, overload

from noripan._core import _bridge, _kernels
from noripan._core.errors import InputError

Function = TypeVar("Function", bound=Callable[..., Any])

BAD_ARGUMENT, NO_SOLUTION, MAX_SIDE = _kernels.BAD_ARGUMENT, _kernels.NO_SOLUTION, _kernels.MAX_SIDE
BYTE_POINTER = ir.IntType(8).as_pointer()
MESSAGE = types.UniTuple(types.uint64, _kernels.error_dtype.itemsize // 8)
FAILURE = types.int64, types.boolean, MESSAGE


def _symbol(name: str) -> str:
    return f"noripan_abi{_kernels.ABI_VERSION}_{name}"


for _name, _address in _kernels.ADDRESSES.items():
    binding.add_symbol(_symbol(_name), _address)


def compiled(function: Function) -> Function:
    return numba.njit(nogil=True)(function)  # type: ignore[no-any-return]


def inlined(function: Function) -> Function:
    """For a small function of arrays, which cost seven words each to pass."""
    return numba.njit(nogil=True, forceinline=True)(function)  # type: ignore[no-any-return]


def _item_type(base: str) -> Any:
    if base.startswith("noripan_"):
        return numba.from_dtype(getattr(_kernels, f"{base.removeprefix('noripan_')}_dtype"))
    return numba.from_dtype(np.dtype(base.removesuffix("_t")))


def is_none(given: Any) -> bool:
    return given == types.none or (isinstance(given, types.Omitted) and given.value is None)


def _require_pointer(given: Any, name: str, base: str, const: bool) -> None:
    """None is null, and a struct of options is a tuple from `with_options`."""
    if is_none(given) or (base.endswith("_options") and isinstance(given, types.UniTuple)):
        return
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


def require_number(given: Any, name: str, base: str) -> None:
    if base == "double" and not isinstance(given, types.Integer | types.Float):
        raise TypingError(f"{name} must be a number, not {given}")
    if base != "double" and not isinstance(given, types.Integer | types.Boolean):
        raise TypingError(f"{name} must be an integer, not {given}")


def _pointer(context: Any, builder: Any, given: Any, value: Any) -> Any:
    """None and an empty array of structs are null."""
    if is_none(given):
        return BYTE_POINTER(None)
    if isinstance(given, types.UniTuple):
        return builder.bitcast(cgutils.alloca_once_value(builder, value), BYTE_POINTER)
    array = context.make_array(given)(context, builder, value)
    data = builder.bitcast(array.data, BYTE_POINTER)
    if isinstance(given.dtype, types.Record):
        return builder.select(cgutils.is_null(builder, array.nitems), BYTE_POINTER(None), data)
    return data


def _length(context: Any, builder: Any, given: Any, value: Any) -> Any:
    if is_none(given):
        return context.get_constant(types.int64, 0)
    array = context.make_array(given)(context, builder, value)
    return context.cast(builder, builder.mul(array.nitems, array.itemsize), types.intp, types.int64)


def converted(context: Any, builder: Any, given: Any, value: Any, base: str) -> Any:
    """A number as a C type. One that is too large becomes the largest that fits, and the kernel words the refusal."""
    wanted = _item_type(base)
    if not isinstance(given, types.Integer) or not isinstance(wanted, types.Integer) or not wanted.signed:
        return context.cast(builder, value, given, wanted)
    wide = ir.IntType(65)
    number = builder.sext(value, wide) if given.signed else builder.zext(value, wide)
    number = builder.select(builder.icmp_signed("<", number, wide(wanted.minval)), wide(wanted.minval), number)
    number = builder.select(builder.icmp_signed(">", number, wide(wanted.maxval)), wide(wanted.maxval), number)
    return builder.trunc(number, context.get_value_type(wanted))


class _Failure(Exception):
    """Compiled code cannot decode a sentence. It raises this, and Python makes the real exception in its place."""

    def __new__(cls, status: int, words: tuple[int, ...]) -> Any:
        return _bridge.failure(status, np.array(words, np.uint64).tobytes().partition(b"\0")[0])


@compiled
def _raise_failure(status: int, unsolvable_is_bad: bool, words: tuple[int, ...]) -> None:
    raise _Failure(BAD_ARGUMENT if unsolvable_is_bad and status == NO_SOLUTION else status, words)


def _raise_if_negative(context: Any, builder: Any, given: Any, value: Any, name: str) -> None:
    if isinstance(given, types.Integer) and given.signed:
        with cgutils.if_unlikely(builder, cgutils.is_neg_int(builder, value)):
            context.call_conv.return_user_exc(builder, InputError, (f"{name} must be at least 0",))


def kernel(name: str, *, unsolvable_is_bad: bool = False) -> Any:
    """The function `noripan_<name>` as `_kernels` has it: arrays or None for pointers, and its failures raised.

    With `unsolvable_is_bad`, NORIPAN_NO_SOLUTION raises InputError.
    """
    result, parameters = _kernels.SIGNATURES[name]
    passed = [each for each in parameters if not each.implied]

    @intrinsic  # type: ignore[untyped-decorator]
    def call(typing_context: Any, *arguments: Any) -> Any:
        for given, each in zip(arguments, passed, strict=True):
            if each.pointer:
                _require_pointer(given, each.name, each.base, each.const)
            else:
                require_number(given, each.name, each.base)

        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            remaining = zip(signature.args[0], cgutils.unpack_tuple(builder, packed[0], len(passed)), strict=True)
            values, error, given, value = [], None, None, None
            for each in parameters:
                if each.base == "noripan_error":
                    with builder.goto_entry_block():  # alloca_once would also clear it, on every call
                        error = builder.alloca(context.get_value_type(MESSAGE))
                    values.append(builder.bitcast(error, BYTE_POINTER))
                elif each.implied:
                    values.append(_length(context, builder, given, value))
                elif each.pointer:
                    given, value = next(remaining)
                    values.append(_pointer(context, builder, given, value))
                else:
                    given, value = next(remaining)
                    if each.base == "uint64_t":
                        _raise_if_negative(context, builder, given, value, each.name.replace("first", "index"))
                    values.append(converted(context, builder, given, value, each.base))
            prototype = ir.FunctionType(context.get_value_type(_item_type(result)), [each.type for each in values])
            function = cgutils.get_or_insert_function(builder.module, prototype, _symbol(name))
            status = context.cast(builder, builder.call(function, values), _item_type(result), types.int64)
            if error is not None:
                with cgutils.if_unlikely(builder, cgutils.is_neg_int(builder, status)):
                    failure = [status, context.get_constant(types.boolean, unsolvable_is_bad), builder.load(error)]
                    raiser = numba.typeof(_raise_failure)
                    context.get_function(raiser, raiser.get_call_type(typing_context, FAILURE, {}))(builder, failure)
            return status

        return types.int64(types.StarArgTuple.from_types(arguments)), generate

    return call


@inlined
def blank(height: int, width: int, dtype: Any) -> Any:
    """An uninitialized grid for a kernel to fill. A size that the kernel will refuse gets one cell."""
    if 0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE:
        return np.empty((np.int64(height), np.int64(width)), dtype)
    return np.empty((1, 1), dtype)


def size(grid: Any) -> tuple[int, int]:
    """The height and width of one grid. Only compiled code can call it."""
    raise NotImplementedError


@overload(size)
def _size(grid):  # type: ignore[no-untyped-def]
    if not isinstance(grid, types.Array) or grid.ndim != 2:
        raise TypingError(f"a grid must be an array of the shape (height, width), not {grid}")
    return lambda grid: grid.shape
