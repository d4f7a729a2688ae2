"""`noripan.crossword` for compiled code. A letter is a code point, and 0 is none."""

import numpy as np

from noripan._core import _kernels, arrays
from noripan._core.arrays import Array
from noripan.crossword import _words
from noripan.jit._native import blank, checked, compiled, kernel

__all__ = ["generate", "layout", "prepare"]

_max_slots, _layout = kernel("crossword_max_slots"), kernel("crossword_layout")
_defaults, _generate = kernel("crossword_stage_defaults"), kernel("crossword_generate")
_OPTIONS = _kernels.crossword_stage_options_dtype


def prepare(words: _words.Words) -> Array:
    """A word list, or its name or path, in the form that `generate` takes. Call this from Python."""
    buffer, length = _words.resolve(words)._handle
    return arrays.frozen(np.frombuffer(buffer, np.uint8, length))


@compiled
def layout(size: int, seed: int, index: int = 0, min_length: int = 3, max_length: int = 4) -> tuple[Array, Array]:
    """The marks, and a row of (row, col, length, across) for each slot."""
    slots = np.empty((checked(_max_slots(size), "size must be from 2 to 64"), 4), np.int8)
    marks, used = blank(size, size, np.int8), np.empty(1, np.int32)
    status = _layout(None, size, min_length, max_length, seed, index, 1, marks, slots, used)
    checked(status, "min_length must be from 2 to size and to max_length, and seed and index at least 0")
    return marks, slots[: used[0]]


@compiled
def generate(words: Array, stage: int, seed: int, index: int = 0) -> tuple[Array, Array, Array]:
    """A stage's grid, the mask of its blanks, and its tray."""
    options = np.zeros(1, _OPTIONS)
    checked(_defaults(words, words.nbytes, stage, options), "words must come from prepare, and stage be at least 0")
    side = options["size"][0]
    grid, blanks, tray = blank(side, side, np.uint32), blank(side, side, np.bool_), np.empty(side * side, np.uint32)
    status = _generate(None, words, words.nbytes, options, seed, index, 1, grid, blanks, tray)
    checked(status, "seed and index must be at least 0")
    return grid, blanks, tray[: blanks.sum()]
