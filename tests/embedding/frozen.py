"""A PyInstaller build, which takes minutes. `make test-platforms` runs this file."""

import subprocess

import pytest
from support import python

pytestmark = pytest.mark.subprocess

PROGRAM = """
import sys
from noripan import crossword, flood, match3, yut
from noripan.cli import main

if sys.argv[1:]:
    main()
puzzle = crossword.generate(stage=1, words="en", seed=1)
for name in ("puzzle.puz", "puzzle.xd"):
    puzzle.save(name)
    print(crossword.Puzzle.load(name).grid == puzzle.grid)
with open("words.txt", "wb") as file:
    file.write("사과\\n바나나\\n".encode("cp949"))
print(sorted(crossword.WordList.load("words.txt")) == ["바나나", "사과"], "학교" in crossword.WordList.builtin("ko"))
print(match3.Game(match3.Level.examples()["jelly"], seed=1).score, flood.Game([[0, 1]]).play(1))
print(yut.Game(yut.Rules(), seed=1).must_throw)
"""


def test_a_frozen_program_finds_the_data_the_extras_and_the_commands(tmp_path):
    (tmp_path / "game.py").write_text(PROGRAM, encoding="utf-8")
    unused = [f"--exclude-module={name}" for name in ("numba", "pandas", "scipy", "distributed", "dask", "pytest")]
    built = python("-m", "PyInstaller", *unused, "game.py", cwd=tmp_path)
    assert built.returncode == 0, built.stderr

    def printed(*arguments):
        return subprocess.check_output([tmp_path / "dist/game/game", *arguments], cwd=tmp_path, text=True)

    assert printed().split() == ["True", "True", "True", "True", "0", "1", "True"]
    printed("maps", "generate", "--seed", "1", "--count", "3", "--out", "run")
    assert (tmp_path / "run" / "part-00000000.parquet").exists()
