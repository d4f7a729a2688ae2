"""Compile a reference with Numba, leaving the plain one as it is."""

from functools import cache
from types import FunctionType, ModuleType


@cache
def compiled(module: ModuleType) -> ModuleType:
    """Compile a reference with Numba.

    Parameters
    ----------
    module : module
        One of the modules of `noripan.reference`.

    Returns
    -------
    module
        A copy in which every function, and every reference that it imports, is under `njit`.
    """
    from numba import njit

    twin = ModuleType(module.__name__)
    scope = vars(twin)
    for name, value in vars(module).items():
        if isinstance(value, FunctionType) and value.__module__ == module.__name__:
            copy = FunctionType(value.__code__, scope, name, value.__defaults__)
            # A call that Numba does not inline pays to count references to each array, which would slow the baseline.
            value = njit(copy, forceinline=True, error_model="numpy")
        elif isinstance(value, ModuleType) and value.__name__.startswith("noripan.reference."):
            value = compiled(value)
        scope[name] = value
    return twin
