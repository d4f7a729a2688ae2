"""The C library needs no Python, and the distributions work away from the checkout."""

import subprocess
import zipfile

import numpy as np
import pytest
from support import ROOT, drawn, python

from noripan import maps

pytestmark = pytest.mark.subprocess


def test_a_c_program_gets_the_same_map_with_no_python(tmp_path):
    built = python("-m", "native", "lib", "--out", tmp_path, env={"PYTHONPATH": str(ROOT / "scripts")})
    assert built.returncode == 0, built.stderr
    flags = ["-std=c99", "-Wall", "-Werror", f"-I{tmp_path}", f"-L{tmp_path}", f"-Wl,-rpath,{tmp_path}"]
    subprocess.run(["cc", ROOT / "tests/c/context.c", *flags, "-lnoripan", "-o", tmp_path / "context"], check=True)
    printed = subprocess.check_output([tmp_path / "context"], text=True)
    assert np.array_equal(drawn(printed.split()), maps.scatter(width=20, height=20, fraction=0.7, seed=1, exact=True))


def test_the_sdist_builds_a_wheel_that_runs(tmp_path):
    built = python("-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT, env={"CFLAGS": "-O1"})
    assert built.returncode == 0, built.stdout + built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert "noripan/py.typed" in wheel.namelist()
        wheel.extractall(tmp_path / "site")
    code = "from noripan import grid; print(grid.__file__, grid.label([[1, 0, 1]])[1])"
    assert python("-c", code, cwd=tmp_path / "site").stdout == f"{tmp_path}/site/noripan/grid/__init__.py 2\n"
