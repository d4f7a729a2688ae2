"""The conformance vectors on ARM64 under qemu and on Windows under Wine. `make test-platforms` runs this file."""

import os
import subprocess

import conformance
import pytest
from embedding_support import STRICT, native
from support import ROOT

import noripan

pytestmark = pytest.mark.subprocess


def cross_built(compiler, folder, *linking):
    native("lib", "--out", folder, env={"CC": compiler})
    source, program = ROOT / "tests/vectors/run.c", folder / "run.exe"
    subprocess.run([compiler, *STRICT, f"-I{folder}", source, f"-L{folder}", *linking, "-o", program], check=True)
    return program


def test_arm64(tmp_path):
    program = cross_built("aarch64-linux-gnu-gcc", tmp_path, "-lnoripan", f"-Wl,-rpath,{tmp_path}")
    command = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", program]
    assert conformance.program_hashes(command, tmp_path) == ("baseline", conformance.expected())


def test_x86_64_with_no_avx(tmp_path):
    program = cross_built("cc", tmp_path, "-lnoripan", f"-Wl,-rpath,{tmp_path}")
    command = ["qemu-x86_64", "-cpu", "core2duo", program]
    assert conformance.program_hashes(command, tmp_path) == ("baseline", conformance.expected())


@pytest.mark.parametrize("linking", ["-lnoripan", "-l:libnoripan.a"], ids=["dll", "static"])
def test_windows_at_each_level(tmp_path, linking):
    program = cross_built("x86_64-w64-mingw32-gcc", tmp_path, linking)
    wine = os.environ | {"WINEDEBUG": "-all", "WINEPREFIX": str(ROOT / "build" / "wine")}
    for level in {noripan.isa(), "baseline"}:
        found = conformance.program_hashes(["wine", program], tmp_path, wine | {"NORIPAN_ISA": level})
        assert found == (level, conformance.expected())


def test_one_unity_package_holds_each_platform(tmp_path):
    for compiler in ("cc", "x86_64-w64-mingw32-gcc"):
        native("unity", "--out", tmp_path, env={"CC": compiler})
    assert "Standalone: Linux64" in (tmp_path / "Plugins/Linux/x86_64/libnoripan.so.meta").read_text()
    assert "Standalone: Win64" in (tmp_path / "Plugins/Windows/x86_64/noripan.dll.meta").read_text()
    dump = ["x86_64-w64-mingw32-objdump", "-p", tmp_path / "Plugins/Windows/x86_64/noripan.dll"]
    imported = {line.split()[-1] for line in subprocess.check_output(dump, text=True).split("\n") if "DLL Name" in line}
    assert imported == {"KERNEL32.dll", "msvcrt.dll"}
