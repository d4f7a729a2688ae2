"""Small calls of every game, from many threads at once and many times over.

NORIPAN_LEAK_CALLS sets the number of calls that the leak test makes in all.
"""

import ctypes
import gc
import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from systems import WINDOWS

from noripan import InputError, NoSolutionError, crossword, flood, grid, maps, match3, yut

BOARDS = np.random.default_rng(1).integers(0, 3, (64, 7, 7))
LEVEL = replace(match3.Level.examples()["everything"], move_limit=2)
WORDS = crossword.WordList(a + b + c for a in "abc" for b in "abc" for c in ("", "a", "b", "c"))
RULES = yut.Rules(pieces=1)
solved = cache(lambda: yut.solve(RULES))


def flood_game(seed):
    game = flood.Game(BOARDS[seed])
    return game.play((game.color + 1) % 3), game.board, game.undo()


def match3_game(seed):
    game = match3.Game(LEVEL, seed=seed)
    return game.swap(*game.hint()), game.board


def crossword_game(seed):
    game = crossword.Game(crossword.generate(size=4, words=WORDS, seed=seed))
    return game.hint(), game.board


def yut_game(seed):
    game = yut.Game(RULES, seed=seed)
    return game.throw(), game.legal_moves()


def refusals(seed):
    with pytest.raises(InputError) as refused:
        grid.flood_fill(BOARDS[seed], (9, 9))
    with suppress(NoSolutionError):
        crossword.fill(["z.", ".."], WORDS, seed=seed)
    return str(refused.value)


# The level, the word list and the solved table are shared by all threads.
CALLS = {
    "flood_fill": lambda seed: grid.flood_fill(BOARDS[seed], (3, 3)),
    "is_connected": lambda seed: grid.is_connected(BOARDS[seed]),
    "label": lambda seed: grid.label(BOARDS[seed]),
    "distances": lambda seed: grid.distances(BOARDS[seed], [(3, 3)]),
    "scatter": lambda seed: maps.scatter(width=9, height=9, fraction=0.4, seed=seed, exact=True),
    "caves": lambda seed: maps.caves(width=12, height=12, seed=seed),
    "rooms": lambda seed: maps.rooms(width=16, height=16, seed=seed),
    "maze": lambda seed: maps.maze(width=9, height=9, seed=seed),
    "measure": lambda seed: maps.measure(BOARDS[seed]),
    "repair": lambda seed: maps.repair(BOARDS[seed]),
    "flood.Game": flood_game,
    "flood.solve": lambda seed: flood.solve(BOARDS[seed]),
    "flood.generate": lambda seed: flood.generate(width=5, height=5, colors=3, seed=seed),
    "scan": lambda seed: match3.scan(BOARDS[seed]),
    "match_types": lambda seed: match3.match_types(BOARDS[seed]),
    "match3.Game": match3_game,
    "match3.simulate": lambda seed: match3.simulate(LEVEL, games=1, seed=seed),
    "crossword.layout": lambda seed: crossword.layout(size=6, seed=seed),
    "crossword.Game": crossword_game,
    "crossword.fill": lambda seed: crossword.fill(["..", ".."], WORDS, seed=seed, work_budget=10**6),
    "yut.Game": yut_game,
    "yut.simulate": lambda seed: yut.simulate(RULES, games=1, seed=seed, bots="perfect", solution=solved()),
    "refusals": refusals,
}
# These stay in their kernels long enough to overlap.
LONGER_CALLS = {
    "scatter batch": lambda seed: maps.scatter(width=64, height=64, fraction=0.4, seed=seed, count=40, threads=2),
    "flood batch": lambda seed: flood.generate(width=9, height=9, colors=4, seed=seed, count=4, threads=2).par,
    "match3 batch": lambda seed: match3.simulate(LEVEL, games=200, seed=seed, bot="greedy", threads=2).score,
    "crossword batch": lambda seed: crossword.generate(size=8, seed=seed, count=20, threads=2).grid,
    "arrange": lambda seed: crossword.arrange(["cat", "trout", "bee", "otter"], seed=seed, effort=10**6),
    "yut batch": lambda seed: yut.simulate(yut.Rules(), games=1000, seed=seed, bots="heuristic", threads=2).turns,
}


def test_many_threads_agree_with_one():
    jobs = [(call, seed) for call in (CALLS | LONGER_CALLS).values() for seed in range(16)]

    def result(job):
        return pickle.dumps(job[0](job[1]))

    alone, usual = list(map(result, jobs)), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(result, jobs)) == alone
    finally:
        sys.setswitchinterval(usual)


class HeapInfo(ctypes.Structure):
    _fields_ = (("counts", ctypes.c_size_t * 4), ("mapped", ctypes.c_size_t), ("spare", ctypes.c_size_t * 2))
    _fields_ += (("used", ctypes.c_size_t), ("free", ctypes.c_size_t * 2))


def glibc():
    if WINDOWS or not hasattr(library := ctypes.CDLL(None), "mallinfo2") or hasattr(library, "__asan_init"):
        pytest.skip("this needs glibc's own heap, and its mallinfo2")
    library.mallinfo2.restype = HeapInfo
    return library


def bytes_held():
    """What the C heap has given out, and the least that Python's own small blocks can take."""
    library = glibc()
    gc.collect()
    heap = library.mallinfo2()
    return heap.used + heap.mapped + 16 * sys.getallocatedblocks()


def leaks(call, times):
    """Caches fill up and then stop growing, and a leak of the smallest block goes on in every round."""
    for _ in range(3):
        before = bytes_held()
        for seed in range(times):
            call(seed % len(BOARDS))
        if bytes_held() - before < min(8 * times, 20_000):
            return False
    return True


@pytest.mark.parametrize("name", CALLS)
def test_calls_leak_nothing(name):
    gc.freeze()  # spares each collection the objects of all other tests
    try:
        assert not leaks(CALLS[name], -(-int(os.environ.get("NORIPAN_LEAK_CALLS", 9000)) // len(CALLS)))
    finally:
        gc.unfreeze()


def test_a_leak_would_be_seen():
    malloc = glibc().malloc
    assert leaks(lambda seed: malloc(8), 400)
