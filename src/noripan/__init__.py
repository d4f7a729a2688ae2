"""Noripan generates, checks, solves and simulates tile games at native speed."""

from noripan._core import _kernels
from noripan._core.errors import InputError, LimitError, NoSolutionError

__all__ = ["InputError", "LimitError", "NoSolutionError", "isa"]


def isa() -> str:
    """The instruction level in use: "avx2" or "baseline". Start Python with `NORIPAN_ISA=baseline` to force that."""
    return str(_kernels.isa())
