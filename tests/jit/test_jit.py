"""Compiled code in a process of its own: Numba's cache, and the examples."""

from importlib import import_module

import pytest
from support import ROOT, python

from noripan import match3


@pytest.mark.subprocess
def test_a_cached_parallel_function_loads_in_a_new_process(tmp_path):
    (script := tmp_path / "user.py").write_text("""
from numba import njit, prange
from noripan import jit, match3

@njit(cache=True, parallel=True)
def total(level, games):
    score = jit.match3.score(jit.match3.start(level, 1, 0))
    for index in prange(games):
        game = jit.match3.start(level, 1, index)
        while not jit.match3.over(game):
            jit.match3.swap(game, jit.match3.legal_moves(game)[0])
        score += jit.match3.score(game)
    return score

print(total(jit.match3.prepare(match3.Level()), 20), sum(total.stats.cache_hits.values()))
""")
    score = 0
    for index in range(20):
        game = match3.Game(match3.Level(), seed=1, index=index)
        while not game.over:
            game.swap(*game.legal_moves()[0])
        score += game.score
    for hits in (0, 1):
        done = python(script)
        assert (done.stdout, done.stderr) == (f"{score} {hits}\n", "")


@pytest.mark.subprocess
@pytest.mark.parametrize(("name", "words"), [("numba_maps", "200 of 200 are connected"), ("numba_bot", "lookahead")])
def test_the_examples_run(name, words, tmp_path):
    done = python(ROOT / "examples" / f"{name}.py", 200, env={"NUMBA_CACHE_DIR": str(tmp_path)})
    assert words in done.stdout and not done.stderr


@pytest.mark.parametrize("name", ["_native", "crossword", "flood", "grid", "maps", "match3", "yut"])
def test_the_modules_that_the_first_releases_caches_name_still_import(name):
    assert import_module(f"noripan.jit.{name}").__name__ == f"noripan.jit.{name}"
