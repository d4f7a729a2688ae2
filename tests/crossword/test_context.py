"""The kernels as a C caller meets them: a failing allocator, the cancel flag, and bad arguments."""

import numpy as np
import pytest
from support import Heap

from noripan._core import _kernels
from noripan.crossword import WordList

LETTERS, LENGTHS = np.array([*map(ord, "CATTOEBUS")], np.uint32), np.full(3, 3, np.uint8)


def english():
    buffer = np.frombuffer(WordList.builtin("en").to_bytes(), np.uint8)
    return buffer, len(buffer)


def build(context, letters=LETTERS, lengths=LENGTHS, spare=0):
    out = np.empty(_kernels.crossword_words_capacity(3, 9) + spare, np.uint8)
    return _kernels.crossword_words_build(context, letters, lengths, LENGTHS, 3, out, len(out))


def generate(context, options=(8, 3, 4, 50, 50), words=None):
    outputs = np.empty(64, np.uint32), np.empty(64, np.uint8), np.empty(64, np.uint32)
    options = np.array([options], _kernels.crossword_options_dtype)
    return _kernels.crossword_generate(context, *(words or english()), options, 1, 0, 1, *outputs)


def fill(context, cell=1, flags=0, height=24):
    grid = np.full((24, 24), cell, np.uint32)
    grid[1::2] = grid[:, 7::8] = 0  # enough long slots to outgrow the first stack
    grid = np.tile(grid, (2, 2))
    return _kernels.crossword_fill(context, *english(), 2 * height, 48, flags, 1, grid)


def arrange(context, letters=LETTERS, effort=10**5):
    outputs = np.empty(81, np.uint32), np.empty(3, np.uint8)
    return _kernels.crossword_arrange(context, letters, LENGTHS, 3, *english(), 9, 9, effort, 1, *outputs)


def check(context):
    return _kernels.crossword_words_check(context, *english())


@pytest.mark.parametrize("kernel", [build, check, generate, fill, arrange])
def test_every_allocation_may_fail(kernel):
    heap = Heap()
    assert kernel(heap.context) == kernel(None) >= 0
    assert heap.calls >= (4 if kernel is fill else 1) and not heap.blocks
    for failing in range(1, heap.calls + 1):
        heap = Heap(failing)
        assert kernel(heap.context) == _kernels.NO_MEMORY and not heap.blocks


@pytest.mark.parametrize("kernel", [build, check, generate, fill, arrange])
@pytest.mark.parametrize(("field", "status"), [("cancel", "CANCELED"), ("budget", "BUDGET_SPENT")])
def test_a_call_can_be_stopped(kernel, field, status):
    context = np.zeros(1, _kernels.context_dtype)
    context[field] = 1
    assert kernel(context) == getattr(_kernels, status)


def test_bad_arguments():
    repeated, surrogates = np.tile(LETTERS[:3], 3), np.full(9, 0xD800, np.uint32)
    statuses = [
        *(kernel(None, letters) for kernel in (build, arrange) for letters in (None, repeated, surrogates)),
        build(None, lengths=np.array([1, 4, 4], np.uint8)),
        build(None, spare=-1),
        *(
            generate(None, options)
            for options in [(1, 3, 4, 50, 50), (8, 5, 4, 50, 50), (8, 3, 4, 0, 50), (8, 3, 4, 9, 101)]
        ),
        *(generate(None, words=words) for words in [(None, 0), (english()[0], 400), (english()[0][1:], 400)]),
        fill(None, cell=7),
        fill(None, flags=2),
        fill(None, height=33),
        arrange(None, effort=0),
        _kernels.crossword_place(np.zeros(1, _kernels.crossword_game_dtype), 0, 0),
        _kernels.crossword_hint(None, -1),
        _kernels.crossword_words_get(*english(), 3, 2**31 - 1, 5, LETTERS.copy()),
    ]
    assert statuses == [_kernels.BAD_ARGUMENT] * len(statuses)
