"""The five posts' algorithms in plain Python, with their faults kept.

They are the oracle of the tests and the baseline of the benchmarks, so they are lean but never tuned. Each takes and
returns NumPy arrays. `compiled(module)` gives the same source under `numba.njit`.
"""

from noripan.reference._compiled import compiled

__all__ = ["compiled"]
