"""The source bundle, built as its users build it. To be quick, only cross_platforms.py optimizes it."""

import os
import platform
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from embedding_support import RUNNER, c_program, check_vectors, native
from support import ROOT, drawn

import noripan
from noripan import maps
from noripan._core.version import VERSION

pytestmark = [pytest.mark.subprocess, pytest.mark.skipif(sys.platform != "linux", reason="it uses GNU's tools")]
needs_cmake = pytest.mark.skipif(not (shutil.which("cmake") and shutil.which("pkg-config")), reason="CMake is missing")
CAVES = ROOT / "tests/c/caves.c"


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    native("bundle", "--out", folder := tmp_path_factory.mktemp("bundle"))
    return folder


def output(*command, **options):
    return subprocess.check_output(command, text=True, stderr=subprocess.STDOUT, **options)


def check_cave(program):
    assert np.array_equal(drawn(output(program).split()), maps.caves(width=32, height=32, seed=1))


def cmake_project(folder, finding, *settings):
    folder.mkdir()
    (folder / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.18)\nproject(game C)\n{finding}\n"
        f"add_executable(game {CAVES})\ntarget_link_libraries(game noripan::noripan)\n"
    )
    output("cmake", "-S", folder, "-B", folder / "build", *settings)
    output("cmake", "--build", folder / "build")
    return folder / "build"


@pytest.mark.rebuilds
def test_it_needs_only_a_compiler_and_gives_every_hash_at_each_level(bundle, tmp_path):
    assert output("cc", "-Wall", "-Wextra", f"-I{bundle}", RUNNER, *bundle.glob("*.c"), "-lm", cwd=tmp_path) == ""
    check_vectors([tmp_path / "a.out"], tmp_path)


@pytest.mark.rebuilds
def test_it_holds_no_path_of_the_machine_that_made_it(bundle):
    texts = {path.name: path.read_text(encoding="utf-8") for path in bundle.iterdir()}
    assert {"noripan.h", "noripan.c", "CMakeLists.txt", "LICENSE"} < set(texts)
    assert [name for name, text in texts.items() if str(ROOT) in text or "Python.h" in text] == []


@pytest.mark.rebuilds
def test_it_refuses_flags_that_would_change_results(bundle):
    done = subprocess.run(["cc", "-ffast-math", "-E", bundle / "noripan_yut.c"], capture_output=True, text=True)
    assert done.returncode and "results would change under -ffast-math" in done.stderr


@needs_cmake
@pytest.mark.rebuilds
def test_cmake_adds_it_installs_it_and_finds_it(bundle, tmp_path):
    built = cmake_project(tmp_path / "adding", f"add_subdirectory({bundle} noripan)")
    check_cave(built / "game")

    output("cmake", "--install", built, "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved")
    finding = f"find_package(noripan {VERSION} REQUIRED)"
    check_cave(cmake_project(tmp_path / "finding", finding, f"-DCMAKE_PREFIX_PATH={prefix}") / "game")

    search = os.environ | {"PKG_CONFIG_PATH": str(next(prefix.rglob("pkgconfig")))}
    output("cc", CAVES, *output("pkg-config", "--cflags", "--libs", "noripan", env=search).split(), cwd=tmp_path)
    check_cave(tmp_path / "a.out")


def test_a_static_program_takes_only_what_it_calls(tmp_path):
    program = c_program(tmp_path, CAVES, "-Wl,--gc-sections", static=True)
    check_cave(program)
    assert program.stat().st_size < 100_000


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86-64 has these instructions")
def test_no_level_uses_pdep_or_pext_which_are_slow_before_zen_3():
    instructions = set(re.findall(r":\t(\w+)", output("objdump", "-d", "--no-show-raw-insn", noripan.get_library())))
    assert instructions & {"pdep", "pext", "vpand"} == {"vpand"}


def test_a_kernel_that_uses_python_stops_the_build(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    from native.plain_c import Kernels

    (tmp_path / "bad.pyx").write_text("cdef public int noripan_bad(int a, int b) noexcept nogil:\n    return a // b\n")
    output(sys.executable, "-m", "cython", "-3", tmp_path / "bad.pyx")
    with pytest.raises(SystemExit, match="the kernel function noripan_bad uses Python"):
        Kernels().add("bad", (tmp_path / "bad.c").read_text())
