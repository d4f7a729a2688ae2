"""Give a compiled function a keyword for each field of a struct of options, with the kernel's default and its words."""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any, TypeVar

from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic

from noripan._core._bridge import Options
from noripan._core.numba_calls import compiled, converted, inlined, is_none, require_number

Result = TypeVar("Result")

DOC_TYPES = {"int64_t": "int", "uint64_t": "int", "double": "float", "flag": "bool"}


def with_options(
    kind: type[Options], *, omit: tuple[str, ...] = (), **fixed: Any
) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Decorate `body(options, ...)`, where `options` is the struct as `kernel` takes it.

    The result takes the body's other parameters, and then the fields that are not among them, in the header's order.
    A parameter with a field's name sets that field too. Pointers, the fields in `omit`, and those given a `fixed` value
    get no keyword.
    """
    start = kind(**fixed)
    names = [name for name, (_, base) in kind._fields.items() if base != "pointer" and name not in (*omit, *fixed)]

    def decorate(body: Callable[..., Result]) -> Callable[..., Result]:
        _, *own = inspect.signature(body).parameters.values()
        added = [name for name in names if name not in (each.name for each in own)]
        parameters = ", ".join([*(each.name for each in own), *added])
        passed = "".join(f", {each.name}" for each in own)
        scope: dict[str, Any] = {"_body": inlined(body), "_pack": _packer(start, names), "__name__": body.__module__}
        exec(f"def {body.__name__}({parameters}): return _body(_pack({', '.join(names)}){passed})", scope)
        function = scope[body.__name__]
        defaults = [each.default for each in own if each.default is not each.empty]
        function.__defaults__ = (*defaults, *(getattr(start, name) for name in added))
        function.__doc__ = _documented(inspect.getdoc(body) or "", kind, added)
        return compiled(function)  # type: ignore[no-any-return]

    return decorate


def _documented(doc: str, kind: type[Options], names: list[str]) -> str:
    entries = "".join(
        f"\n{name} : {DOC_TYPES[kind._fields[name][1]]}, optional\n"
        + textwrap.fill(kind._docs[name], 116, initial_indent="    ", subsequent_indent="    ")
        for name in names
    )
    return doc.replace("\n\nReturns\n", f"{entries}\n\nReturns\n", 1)


def _packer(start: Options, names: list[str]) -> Any:
    """A struct travels as a tuple of its words, so it needs no memory, and a cached caller keeps the size it knew."""
    words = memoryview(start._bytes()).cast("q").tolist()
    packed = types.UniTuple(types.int64, len(words))

    @intrinsic  # type: ignore[untyped-decorator]
    def pack(typing_context: Any, *values: Any) -> Any:
        for name, given in zip(names, values, strict=True):
            if not is_none(given):
                require_number(given, name, start._fields[name][1])
            elif getattr(start, name) is not None:
                raise TypingError(f"{name} must be a number, not None")

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            parts = [context.get_constant(types.int64, word) for word in words]
            unpacked = cgutils.unpack_tuple(builder, arguments[0], len(names))
            for name, given, value in zip(names, signature.args[0], unpacked, strict=True):
                offset, base = start._fields[name]
                if not is_none(given):
                    number = converted(context, builder, given, value, "int64_t" if base == "flag" else base)
                    parts[offset // 8] = builder.bitcast(number, parts[0].type)
            return context.make_tuple(builder, packed, parts)

        return packed(types.StarArgTuple.from_types(values)), generate

    return pack
