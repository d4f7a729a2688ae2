"""Compiled code gets from `jit.crossword` what the Python API gives."""

import numpy as np
import pytest

from noripan import InputError, crossword, jit


def test_crosswords():
    marks, slots = jit.crossword.layout(9, 1, 4)
    made = crossword.layout(size=9, seed=1, first=4, count=1)
    assert np.array_equal(marks, made.marks[0]) and np.array_equal(slots, made.slots[0, : made.slot_counts[0]])
    letters, blanks, tray = jit.crossword.generate(jit.crossword.prepare("ko"), 50, 1, 2)
    puzzle = crossword.generate(stage=50, seed=1, first=2)
    assert ["".join(chr(code) if code else "#" for code in row) for row in letters] == list(puzzle.grid)
    assert tuple(map(chr, tray)) == puzzle.tray and list(zip(*blanks.nonzero(), strict=True)) == list(puzzle.blanks)


def test_options_and_refusals_are_the_kernels():
    cw = jit.crossword
    letters, _, _ = cw.generate(cw.prepare("ko"), 0, 1, size=6, min_length=2)
    assert np.array_equal(letters, crossword.generate(seed=1, size=6, min_length=2, count=1).grid[0])
    assert np.array_equal(cw.layout(9, 1, 0, 3, 100)[0], crossword.layout(size=9, seed=1, max_length=64).marks)
    with pytest.raises(InputError, match="size must be from 3 to 64, not 2"):
        cw.layout(2, 1, 0, 3, 100)


def test_a_crossword_game():
    cw, puzzle = jit.crossword, crossword.generate(stage=50, seed=1)
    letters, blanks, tray = cw.generate(cw.prepare("ko"), 50, 1)
    ours, theirs = cw.start(letters, blanks, tray, 1), crossword.Game(puzzle, hints=1)
    untouched, last = cw.clone(ours), puzzle.blanks[-1]
    assert cw.remove(ours, last) == -1
    cw.place(ours, last, 2)
    assert cw.board_of(ours)[last] == tray[2] and cw.remove(ours, last) == 2
    fixed = cw.hint(ours)
    assert fixed == theirs.hint()
    with pytest.raises(InputError, match="no hints"):
        cw.hint(ours)
    with pytest.raises(InputError, match="outside"):
        cw.place(ours, (0, 8), 0)
    with pytest.raises(InputError, match="a letter for each blank"):
        cw.start(letters, blanks, tray[1:].copy())
    tiles = tray.tolist()
    for cell in puzzle.blanks:
        tile = tiles.index(letters[cell])
        tiles[tile] = 0
        if cell != fixed:
            assert cw.place(ours, cell, tile) == bool(theirs.place(cell, chr(letters[cell])))
    assert cw.won(ours) and np.array_equal(cw.board_of(ours), letters) and not cw.won(untouched)
