"""Numba imports this module by name to load a function that it cached under the first release, so it must exist."""
