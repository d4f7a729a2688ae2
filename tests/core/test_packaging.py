"""The distributions work away from the checkout."""

import shutil
import tarfile
import zipfile

import pytest
from support import ROOT, python
from systems import require_c_compiler

pytestmark = [pytest.mark.subprocess, pytest.mark.rebuilds]

CHECK = """
import ctypes, pathlib, noripan
from noripan import crossword, flood, grid, maps, match3, yut
files = [noripan.get_library(static=True), noripan.get_include() + "/noripan.h"]
files += [noripan.get_include() + name for name in ("/noripan_api.pxd", "/common/rng.pxd")]
print(pathlib.Path(noripan.__file__).parents[1], grid.label([[1, 0, 1]])[1])
print(all(pathlib.Path(file).is_file() for file in files), ctypes.CDLL(noripan.get_library()).noripan_abi_version() > 0)
"""


def test_the_sdist_builds_a_wheel_that_runs_and_ships_the_c_library(tmp_path):
    """Objects are reused only where their sources match, so a file that the sdist lacks still fails the build."""
    require_c_compiler()
    built = python("-m", "build", "--no-isolation", "--sdist", "--outdir", tmp_path, ROOT)
    assert built.returncode == 0, built.stdout + built.stderr
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        sdist.extractall(tmp_path / "source", filter="data")
    (source,) = (tmp_path / "source").iterdir()
    for folder in (*ROOT.glob("build/generated"), *ROOT.glob("build/fast-*")):
        shutil.copytree(folder, source / "build" / folder.name)
    built = python("-m", "build", "--no-isolation", "--wheel", "--outdir", tmp_path, source)
    assert built.returncode == 0, built.stdout + built.stderr
    assert "-cp311-abi3-" in next(tmp_path.glob("*.whl")).name
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert "noripan/py.typed" in wheel.namelist()
        wheel.extractall(tmp_path / "site")
    assert python("-c", CHECK, cwd=tmp_path / "site").stdout == f"{tmp_path}/site 2\nTrue True\n"
