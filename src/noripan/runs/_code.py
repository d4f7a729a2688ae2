"""The names and versions of users' functions. A run records them, and never looks a function up by its name."""

import hashlib
import inspect
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from types import CodeType
from typing import Any

Function = Callable[..., Any]


def plain(function: Any) -> Any:
    """The Python function within a compiled, a decorated or a partial one."""
    inner = function.func if isinstance(function, partial) else getattr(function, "py_func", function)
    inner = inspect.unwrap(inner)
    return inner if inner is function else plain(inner)


def name_of(function: Function) -> str:
    named = found if hasattr(found := plain(function), "__qualname__") else type(found)
    return f"{named.__module__}:{named.__qualname__}"


def is_named(name: object) -> bool:
    """Whether a job or a bot is a user's function."""
    return isinstance(name, str) and ":" in name


def own_name(name: str) -> str:
    """Without the module, which is `__main__` for a script and another when the same file is imported."""
    return name.rpartition(":")[2]


def find(name: str, functions: Iterable[Function]) -> Function | None:
    """The one of that name among those that the user gave."""
    alike = [each for each in functions if own_name(name_of(each)) == own_name(name)]
    return min(alike, key=lambda each: name_of(each) != name, default=None)


def version_of(*functions: Function | str) -> str:
    """A hash of their bytecode, which comments and blank lines do not change. A built-in bot counts by its name."""
    codes = tuple(each if isinstance(each, str) else _bytecode(plain(each)) for each in functions)
    return hashlib.sha256(_described(codes).encode()).hexdigest()[:12]


def _bytecode(function: Any) -> CodeType | None:
    return getattr(function if hasattr(function, "__code__") else type(function).__call__, "__code__", None)


def _described(value: object) -> str:
    if isinstance(value, CodeType):
        return _described((value.co_code, value.co_names, value.co_consts))
    if isinstance(value, tuple):
        return f"({', '.join(map(_described, value))})"
    return ascii(sorted(map(_described, value)) if isinstance(value, frozenset) else value)


def without_gil(function: Function) -> Function:
    """A `numba.njit` function is compiled again with `nogil`, so that threads can share it."""
    options = getattr(function, "targetoptions", {})
    return _compiled_again(function) if options.get("nopython") and not options.get("nogil") else function


@lru_cache(maxsize=16)
def _compiled_again(function: Any) -> Any:
    import numba

    declared = [] if function._can_compile else [function.nopython_signatures]
    return numba.jit(*declared, locals=function.locals, **function.targetoptions | {"nogil": True})(function.py_func)
