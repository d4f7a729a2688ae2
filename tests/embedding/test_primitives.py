"""Each form of the kernels' primitives agrees with plain loops."""

import subprocess

import pytest
from embedding_support import STRICT
from support import ROOT
from systems import require_c_compiler

import noripan

FLAGS = {"baseline": [], "avx2": ["-DNORIPAN_AVX2", "-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]}


@pytest.mark.subprocess
@pytest.mark.parametrize("level", FLAGS)
@pytest.mark.parametrize("name", ["primitives.c", "game_primitives.c"])
def test_the_primitives_agree_with_plain_loops(tmp_path, level, name):
    require_c_compiler()
    if level not in {"baseline", noripan.isa()}:
        pytest.skip("this run has no AVX2")
    source, program = ROOT / "tests/c" / name, tmp_path / "program"
    subprocess.run(["cc", *STRICT, *FLAGS[level], f"-I{ROOT / 'kernels'}", source, "-o", program], check=True)
    done = subprocess.run([program], capture_output=True, text=True, check=False)
    assert (done.stdout, done.returncode) == ("", 0)
