"""The kernels and the games, for code that `numba.njit` compiles. docs/numba.md lists them."""

from noripan.jit import crossword, flood, grid, maps, match3, yut

__all__ = ["crossword", "flood", "grid", "maps", "match3", "yut"]
