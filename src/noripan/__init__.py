"""Noripan generates, checks, solves and simulates tile games at native speed."""

import sys
from pathlib import Path

from noripan._core import _kernels
from noripan._core.errors import InputError, LimitError, NoSolutionError

__all__ = ["InputError", "LimitError", "NoSolutionError", "get_include", "get_library", "isa"]

_NATIVE = Path(__file__).parent / "_native"


def isa() -> str:
    """Name the instruction level in use. Start Python with `NORIPAN_ISA=baseline` to force the portable one.

    Returns
    -------
    str
        "avx2" or "baseline".
    """
    return str(_kernels.isa())


def get_include() -> str:
    """Find `noripan.h` and the `.pxd` files, for the include paths of a C compiler and of Cython.

    Returns
    -------
    str
        The folder.
    """
    return str(_NATIVE)


def get_library(*, static: bool = False) -> str:
    """Find the C library, which needs no Python.

    Parameters
    ----------
    static : bool, optional
        Give the static library in place of the shared one.

    Returns
    -------
    str
        The file.
    """
    shared = {"darwin": "libnoripan.dylib", "win32": "noripan.dll"}.get(sys.platform, "libnoripan.so")
    return str(_NATIVE / ("libnoripan.a" if static else shared))
