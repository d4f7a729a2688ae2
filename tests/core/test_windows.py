"""What only Windows forbids: some names, and replacing a file that is open."""

import ctypes
import time

import numpy as np
import pytest
from systems import WINDOWS

import noripan
from noripan import InputError, maps, runs, yut
from noripan._core import _kernels, files

pytestmark = pytest.mark.skipif(not WINDOWS, reason="it is about Windows itself")

WALLS = np.eye(3, dtype=bool)


@pytest.mark.parametrize("name", ["NUL", "nul", "what?.txt", "a|b.txt"])
def test_a_name_that_windows_keeps_or_forbids_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError), files.replacing(name):
        pass
    with pytest.raises(InputError):
        runs.write("maps.generate", name, count=1, seed=1, width=6, height=6, fraction=0.4)
    assert not list(tmp_path.iterdir())


def test_a_write_waits_for_a_reader(tmp_path, monkeypatch):
    maps.save(WALLS, path := tmp_path / "map.txt")
    with path.open() as reader:
        monkeypatch.setattr(time, "sleep", lambda seconds: reader.close())
        maps.save(~WALLS, path)
    assert np.array_equal(maps.load(path), ~WALLS)


def test_a_loaded_table_keeps_its_file_and_a_loaded_map_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "SECONDS_FOR_READERS", 0)
    (solved := yut.solve(yut.Rules(pieces=1))).save(path := tmp_path / "one.table")
    loaded = yut.Solution.load(path)
    with pytest.raises(InputError, match=r"has one\.table open"):
        solved.save(path)
    assert list(tmp_path.iterdir()) == [path]
    del loaded
    solved.save(path)
    maps.save(WALLS, path := tmp_path / "map.npy")
    maps.save(maps.load(path), path)


def test_the_dll_exports_every_function():
    library = ctypes.CDLL(noripan.get_library())
    assert all(hasattr(library, f"noripan_{name}") for name in _kernels.ADDRESSES)
    assert library.noripan_abi_version() == _kernels.ABI_VERSION
